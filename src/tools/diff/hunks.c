// Writes a difference in the unified format, with the files' own text and line numbers.
#include "lex/kinds/lines.h"
#include "tools/diff/differ.h"

#include <inttypes.h>
#include <stdio.h>

enum { PAGE = 4096 };

uint64_t line_number_of(struct version *self, const char *at) {
    const size_t offset = (size_t)(at - self->text.text), page = offset / PAGE;
    for (size_t known; (known = COUNT(uint64_t, self->line_counts)) <= page;)
        PUSH(self->differ, self->line_counts, uint64_t,
             known == 0 ? max_size(self->text.line, 1)
                        : ITEMS(uint64_t, self->line_counts)[known - 1] +
                              count_line_feeds(self->text.text + (known - 1) * PAGE, PAGE));
    return ITEMS(uint64_t, self->line_counts)[page] +
           count_line_feeds(self->text.text + page * PAGE, offset % PAGE);
}

struct diff_text show_line(const struct version *self, const struct line *line) {
    const char *text = self->text.text;
    size_t from = (size_t)(text_of_line(self, line) - text), to = from + line->size, indent = from;
    while (indent > 0 && (text[indent - 1] == ' ' || text[indent - 1] == '\t'))
        indent--;
    from = indent == 0 || text[indent - 1] == '\n' ? indent : from;
    const size_t after = skip_blanks(text, self->text.size, to);
    if (has_at(text, self->text.size, after, ";"))
        for (to = after; to < self->text.size && !is_line_end(text[to]);)
            to++;
    return (struct diff_text){text + from, .size = to - from};
}

/// Its head needs the counts of its lines, so it goes through them twice.
struct hunk {
    struct differ *differ;
    struct buffer *out; ///< NULL while the lines are counted.
    const char *first[SIDES];
    bool is_before[SIDES];  ///< It has no line, and goes before the first.
    uint64_t counts[SIDES]; ///< In lines of the files.
};

/// Even one line can be too long to hold twice.
static void write_line(struct hunk *self, char mark, const char *text, size_t size) {
    enum { SLICE = 1 << 16 };
    struct differ *differ = self->differ;
    PUSH(differ, *self->out, char, mark);
    for (size_t at = 0; at < size; at += SLICE) {
        require(differ, buffer_append(self->out, text + at, min_size(size - at, SLICE)));
        if (self->out->size >= SLICE && differ->options.drain)
            differ->options.drain(self->out);
    }
    PUSH(differ, *self->out, char, '\n');
}

static void add_text(struct hunk *self, struct diff_text text, char mark) {
    for (size_t at = 0, end = 0; at <= text.size; at = end + 1) {
        const char *line_feed = memchr(text.text + at, '\n', text.size - at);
        end = line_feed ? (size_t)(line_feed - text.text) : text.size;
        if (self->out)
            write_line(self, mark, text.text + at,
                       end - at - (end > at && text.text[end - 1] == '\r'));
        self->counts[OLD] += mark != '+';
        self->counts[NEW] += mark != '-';
    }
}

/// A label takes in the empty line before it.
static struct diff_text show_step(const struct differ *self, struct step step, enum side side) {
    const struct version *version = &self->versions[side];
    const struct line *line = line_at(&version->listing, step.lines[side]);
    struct diff_text shown = show_line(version, line);
    const size_t from = (size_t)(shown.text - version->text.text);
    const size_t blank = from > 2 && shown.text[-2] == '\r' ? 2 : 1;
    if (line->role == LINE_LABEL && from > blank && shown.text[-1] == '\n' &&
        *(shown.text - blank - 1) == '\n')
        shown = (struct diff_text){shown.text - blank, .size = shown.size + blank};
    return shown;
}

static bool is_kept(struct step step) {
    return step.lines[OLD] != LLTOK_NONE && step.lines[NEW] != LLTOK_NONE;
}

/// Ends the counting.
static void write_head(struct hunk *self, const char *prefix, const char *heading,
                       struct buffer *out) {
    struct differ *differ = self->differ;
    uint64_t first[SIDES] = {0};
    for (enum side side = OLD; side < SIDES; side++)
        if (self->first[side])
            first[side] =
                line_number_of(&differ->versions[side], self->first[side]) - self->is_before[side];
    const size_t most = 128 + strlen(heading);
    require(differ, buffer_reserve(out, most));
    out->size += (size_t)snprintf(out->data + out->size, most,
                                  "@@ -%" PRIu64 ",%" PRIu64 " +%" PRIu64 ",%" PRIu64 " @@%s%s\n",
                                  first[OLD], self->counts[OLD], first[NEW], self->counts[NEW],
                                  prefix, heading);
    self->out = out;
}

/// The steps are all kept or all changed. The old lines come first.
static void add_run(struct hunk *self, const struct step *first, const struct step *end) {
    for (enum side side = OLD; side < SIDES; side++) {
        for (const struct step *step = first; step < end; step++) {
            if (step->lines[side] == LLTOK_NONE ||
                (side == OLD && is_kept(*step) && self->first[OLD]))
                continue;
            const struct version *version = &self->differ->versions[side];
            const struct line *line = line_at(&version->listing, step->lines[side]);
            // Indentation and comments add nothing to the counts.
            const struct diff_text shown =
                self->out || !self->first[side] || line->role == LINE_LABEL
                    ? show_step(self->differ, *step, side)
                    : (struct diff_text){text_of_line(version, line), .size = line->size};
            self->first[side] = self->first[side] ? self->first[side] : shown.text;
            if (side == NEW || !is_kept(*step))
                add_text(self, shown, "-+ "[side + is_kept(*step)]);
        }
    }
}

static void add_steps(struct hunk *self, size_t first, size_t end) {
    const struct step *steps = ITEMS(struct step, self->differ->steps);
    for (size_t run = first, next = first; run < end; run = next) {
        for (next++; next < end && is_kept(steps[next]) == is_kept(steps[run]);)
            next++;
        add_run(self, steps + run, steps + next);
    }
}

static void add_causes(struct hunk *self) {
    for (enum side side = OLD; side < SIDES; side++) {
        const struct version *version = &self->differ->versions[side];
        for (struct mentions at = mentions_in(&version->causes); at.first < at.end; at.first++) {
            const char *text = text_of_row(version->ir, *at.first);
            self->first[side] = self->first[side] ? self->first[side] : text;
            add_text(self, (struct diff_text){text, .size = row_at(version->ir, *at.first)->size},
                     "-+"[side]);
        }
    }
}

static void write_hunk(struct differ *self, size_t first, size_t end, const char *heading,
                       struct buffer *out) {
    const struct step *steps = ITEMS(struct step, self->steps);
    struct hunk hunk = {.differ = self};
    add_steps(&hunk, first, end);
    // As in diff, a side without lines gives the line before the place.
    for (enum side side = OLD; side < SIDES; side++) {
        if (hunk.first[side] || (first == 0 && end == COUNT(struct step, self->steps)))
            continue;
        const struct diff_text near = show_step(self, steps[first > 0 ? first - 1 : end], side);
        hunk.first[side] = near.text + (first > 0 ? near.size : 0);
        hunk.is_before[side] = first == 0;
    }
    write_head(&hunk, *heading ? " " : "", heading, out);
    add_steps(&hunk, first, end);
}

void lltok_write_hunks(struct differ *self, const char *heading, struct buffer *out) {
    const struct step *steps = ITEMS(struct step, self->steps);
    const size_t count = COUNT(struct step, self->steps), context = self->options.context;
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        if (is_kept(steps[first]))
            continue;
        for (size_t i = first; i < count && i - last <= 2 * context + 1; i++)
            last = is_kept(steps[i]) ? last : i;
        write_hunk(self, first - min_size(first, context), min_size(last + 1 + context, count),
                   heading, out);
    }
    struct hunk causes = {.differ = self};
    add_causes(&causes);
    if (causes.first[OLD] || causes.first[NEW]) {
        write_head(&causes, " used by ", *heading ? heading : "the module", out);
        add_causes(&causes);
    }
}
