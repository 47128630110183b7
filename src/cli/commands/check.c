#include "cli/causes.h"
#include "cli/command.h"

#include "support/locator.h"

#include <wchar.h>

/// Of the source line, this many bytes are shown before a finding, and as many from it on.
enum { CONTEXT = 60 };

struct check {
    enum format format;
    bool found_errors;
};

/// It waits to be written until the rest of its line has come, perhaps in a later batch.
struct finding {
    struct position position;
    lltok_kind kind;
    uint32_t length;
    size_t before, after; ///< Bytes of `line` before the token, and from it on.
    char line[2 * CONTEXT + 1];
};

struct check_state {
    struct buffer out;
    struct buffer waiting; ///< Of struct finding.
    struct buffer tail;    ///< The last CONTEXT bytes before the batch.
    const char *name;
    bool found_errors;
};

static const char *severity_of(const struct finding *finding) {
    return finding->kind == LLTOK_KIND_PLAIN_WORD ? "warning" : "error";
}

static void put_cause(struct buffer *out, const struct finding *finding) {
    put_string(out, cause_of_token(finding->kind));
    if (finding->kind != LLTOK_KIND_PLAIN_WORD && finding->kind != LLTOK_KIND_ERROR_STRAY_BYTE)
        return;
    put_string(out, " '");
    put_escaped(out, finding->line + finding->before, min_size(finding->length, CONTEXT),
                STYLE_TERMINAL);
    put_string(out, finding->length > CONTEXT ? "...'" : "'");
}

/// In columns of a terminal.
static size_t width_of(const char *text) {
    wchar_t wide[8 * CONTEXT];
    size_t count = mbstowcs(wide, text, COUNT_OF(wide));
    int width = count < COUNT_OF(wide) ? wcswidth(wide, count) : -1;
    return width < 0 ? strlen(text) : (size_t)width;
}

/// Moves a clipped end by `step` until it splits no UTF-8 character.
static size_t character_edge(const char *line, size_t at, int step) {
    for (int moved = 0; moved < 3 && (line[at] & 0xC0) == 0x80; moved++)
        at += (size_t)step;
    return at;
}

/// Where the part of the line that is worth showing starts.
static size_t first_shown(const struct finding *finding) {
    if (finding->position.column - 1 > finding->before)
        return character_edge(finding->line, 0, 1);
    bool starts_text = finding->position.offset == finding->before;
    return starts_text && finding->before >= 3 && memcmp(finding->line, "\xEF\xBB\xBF", 3) == 0 ? 3
                                                                                                : 0;
}

static void put_source_line(struct buffer *out, struct finding *finding) {
    size_t first = first_shown(finding);
    size_t size = finding->after > CONTEXT
                      ? character_edge(finding->line, finding->before + CONTEXT, -1)
                      : finding->before + finding->after;
    for (size_t i = 0; i < size; i++)
        if (finding->line[i] == '\t')
            finding->line[i] = ' ';
    size_t start = out->size;
    put_string(out, finding->position.column - 1 > finding->before ? "  ..." : "  ");
    put_escaped(out, finding->line + first, finding->before - first, STYLE_TERMINAL);
    size_t caret = width_of(as_string(out) + start);
    put_escaped(out, finding->line + finding->before, size - finding->before, STYLE_TERMINAL);
    put_string(out, finding->after > CONTEXT ? "...\n" : "\n");
    pad(out, out->size, caret);
    put_string(out, "^\n");
}

static void put_finding(const struct check *check, struct check_state *self,
                        struct finding *finding) {
    struct buffer *out = &self->out;
    if (check->format == FORMAT_TEXT) {
        put_place(out, self->name, finding->position.line, finding->position.column);
        put_format(out, "%s: ", severity_of(finding));
        put_cause(out, finding);
        put_string(out, "\n");
        put_source_line(out, finding);
        return;
    }
    struct buffer cause = {0};
    put_cause(&cause, finding);
    struct record record = {.out = out, .format = check->format};
    record_string(&record, "file", self->name);
    record_number(&record, "offset", finding->position.offset);
    record_number(&record, "length", finding->length);
    record_number(&record, "line", finding->position.line);
    record_number(&record, "column", finding->position.column);
    record_string(&record, "kind", lltok_kind_name(finding->kind));
    record_string(&record, "severity", severity_of(finding));
    record_text(&record, "cause", cause.data, cause.size);
    record_end(&record);
    buffer_free(&cause);
}

/// True once the finding has all that it will show of its line.
static bool extend(struct finding *finding, const lltok_batch *batch) {
    for (size_t at = (size_t)(finding->position.offset + finding->after - batch->offset);
         finding->after <= CONTEXT; at++) {
        if (at == batch->size)
            return false;
        if (batch->text[at] == '\n' || batch->text[at] == '\r')
            break;
        finding->line[finding->before + finding->after++] = batch->text[at];
    }
    return true;
}

/// Writes the findings that are complete. Without a batch, all are.
static void settle(const struct check *check, struct check_state *self, const lltok_batch *batch) {
    struct finding *findings = ITEMS(struct finding, self->waiting);
    size_t written = 0;
    for (size_t i = 0; i < ITEM_COUNT(struct finding, self->waiting); i++)
        if (!batch || extend(&findings[i], batch))
            put_finding(check, self, &findings[written++]);
    buffer_drop(&self->waiting, written * sizeof *findings);
}

static void add_finding(struct check_state *self, const lltok_batch *batch, size_t token,
                        struct position position) {
    struct finding finding = {position, batch->kind[token], batch->length[token], 0, 0, {0}};
    finding.before = min_size(position.column - 1, CONTEXT);
    size_t own = min_size(finding.before, batch->start[token]);
    size_t earlier = finding.before - own;
    if (earlier > 0)
        memcpy(finding.line, self->tail.data + self->tail.size - earlier, earlier);
    memcpy(finding.line + earlier, batch->text + batch->start[token] - own, own);
    put(&self->waiting, &finding, sizeof finding);
    self->found_errors |= finding.kind != LLTOK_KIND_PLAIN_WORD;
}

static void begin(void *context, void *state, const char *name, bool starts_text) {
    (void)context;
    (void)starts_text;
    ((struct check_state *)state)->name = name;
}

static bool is_finding(lltok_kind kind) {
    return (kind == LLTOK_KIND_PLAIN_WORD) |
           ((kind >= LLTOK_KIND_ERROR_STRAY_BYTE) & (kind <= LLTOK_KIND_ERROR_INTEGER_WIDTH));
}

static void take(void *context, void *state, const lltok_batch *batch) {
    struct check_state *self = state;
    struct locator locator = locator_of(batch);
    for (size_t token = 0; token < batch->count; token++)
        if (UNLIKELY(is_finding(batch->kind[token])))
            add_finding(self, batch, token, locate(&locator, token));
    settle(context, self, batch);
    size_t kept = min_size(batch->size, CONTEXT);
    put(&self->tail, batch->text + batch->size - kept, kept);
    buffer_drop(&self->tail, self->tail.size - min_size(self->tail.size, CONTEXT));
}

static void end(void *context, void *state, enum ending ending) {
    (void)ending;
    settle(context, state, NULL);
}

static void commit(void *context, void *state) {
    struct check_state *self = state;
    ((struct check *)context)->found_errors |= self->found_errors;
    output_drain(&self->out);
}

static void release(void *state) {
    struct check_state *self = state;
    buffer_free(&self->out);
    buffer_free(&self->waiting);
    buffer_free(&self->tail);
}

static int run(struct invocation *invocation) {
    struct check check = {.format = invocation->format};
    write_header(invocation, "file offset length line column kind severity cause");
    int status = consume_inputs(invocation, &(struct consumer){
                                                .context = &check,
                                                .state_size = sizeof(struct check_state),
                                                .cuts = CUT_AT_LINES,
                                                .needs_lines = true,
                                                .begin = begin,
                                                .take = take,
                                                .end = end,
                                                .held = held_results,
                                                .commit = commit,
                                                .release = release,
                                            });
    return status == EXIT_SUCCESS && check.found_errors ? EXIT_FINDINGS : status;
}

const struct command check_command = {
    .name = "check",
    .audience = FOR_ENGINEERS,
    .summary = "Report lexical errors, and warn of unknown words",
    .examples = "  lltok check a.ll\n"
                "  lltok check --format jsonl corpus/ -o findings.jsonl\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .run = run,
};
