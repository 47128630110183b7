#include "cli/output/diff_summary.h"

#include "cli/output/chart.h"
#include "cli/output/colour.h"

enum { WIDTH = 9 };

// The table.

static void put_changes(struct buffer *out, uint64_t gained, uint64_t lost) {
    struct buffer net = {0};
    put_string(&net, gained > lost ? "+" : gained < lost ? "-" : "");
    put_count(&net, gained > lost ? gained - lost : lost - gained, 0);
    put_count(out, gained, WIDTH);
    put_count(out, lost, WIDTH);
    put_format(out, "%*s  ", WIDTH, as_string(&net));
    buffer_free(&net);
}

static void put_counts(struct buffer *out, const struct difference *difference) {
    put_count(out, difference->instructions[OLD], WIDTH);
    put_count(out, difference->instructions[NEW], WIDTH);
    put_changes(out, difference->gained, difference->lost);
}

void add_to_table(struct diff_table *self, const struct difference *difference, const char *place) {
    struct buffer row = {0};
    put_counts(&row, difference);
    put_format(&row, "%-7s  %s\n", difference->change, place);
    ranking_add(&self->rows, difference->gained + difference->lost, row.data, row.size);
    buffer_free(&row);
    for (enum side side = OLD; side < SIDES; side++)
        self->total.instructions[side] += difference->instructions[side];
    self->total.gained += difference->gained;
    self->total.lost += difference->lost;
    self->changed_functions += difference->instructions[OLD] && difference->instructions[NEW];
    self->annotated_functions += difference->is_only_in_annotations;
}

void finish_table(struct diff_table *self, struct buffer *out) {
    if (self->rows.added == 0)
        return;
    put_format(out, "%*s%*s%*s%*s%*s\n", WIDTH, "old", WIDTH, "new", WIDTH, "gained", WIDTH, "lost",
               WIDTH, "net");
    ranking_finish(&self->rows, out);
    put_counts(out, &self->total);
    put_string(out, "in all that differs\n");
    struct ranking opcodes = {.wanted = SIZE_MAX};
    struct buffer row = {0};
    for (lltok_kind kind = 0; kind < KIND_ROOM; kind++, row.size = 0) {
        const uint64_t *counts = self->opcodes[kind];
        if (counts[OLD] + counts[NEW] == 0)
            continue;
        put_format(&row, "%*s", 2 * WIDTH, "");
        put_changes(&row, counts[NEW], counts[OLD]);
        put_format(&row, "%s\n", lltok_kind_spelling(kind) ? lltok_kind_spelling(kind) : "unknown");
        ranking_add(&opcodes, counts[OLD] + counts[NEW], row.data, row.size);
    }
    put_string(out, opcodes.added ? "\n" : "");
    ranking_finish(&opcodes, out);
    buffer_free(&row);
    put_string(out, "\nFunctions where only attributes or metadata changed: ");
    put_count(out, self->annotated_functions, 0);
    put_string(out, " of ");
    put_count(out, self->changed_functions, 0);
    put_string(out, "\n");
}

// Groups.

/// The edits of one kind and one subject. Its example is the shortest.
struct group {
    uint32_t description, kind; ///< General edits are of one kind whatever their subject.
    enum verb verb;
    uint64_t count, size;
    struct buffer place, lines[SIDES];
};

/// A key is the verb, the object, a NUL and any subject.
static uint32_t number_key(struct interner *keys, const struct buffer *key) {
    const int64_t number = lltok_intern(keys, key->data, key->size);
    must(number != NOT_INTERNED);
    return (uint32_t)number;
}

/// Each run of spaces and line ends becomes one space.
static void put_as_one_line(struct buffer *line, struct diff_text text) {
    for (const char *byte = text.text; text.size-- > 0; byte++) {
        const bool is_space = *byte && strchr(" \t\r\n", *byte);
        if (!is_space || (line->size > 0 && line->data[line->size - 1] != ' '))
            put(line, is_space ? " " : byte, 1);
    }
}

void add_to_group(struct edit_groups *self, const struct edit *edit, const char *place) {
    self->key.size = 0;
    put(&self->key, &(char){(char)edit->verb}, 1);
    put(&self->key, edit->object, strlen(edit->object) + 1);
    const size_t general_size = self->key.size;
    put_string(&self->key, edit->subject);
    const uint32_t number = number_key(&self->descriptions, &self->key);
    if (number == ITEM_COUNT(struct group, self->groups)) {
        self->key.size = edit->is_general ? general_size : self->key.size;
        put(&self->groups,
            &(struct group){number, number_key(&self->kinds, &self->key), .verb = edit->verb},
            sizeof(struct group));
    }
    struct group *group = &ITEMS(struct group, self->groups)[number];
    const size_t size = edit->lines[OLD].size + edit->lines[NEW].size + strlen(place);
    if (group->count++ > 0 && size >= group->size)
        return;
    group->size = size;
    group->place.size = group->lines[OLD].size = group->lines[NEW].size = 0;
    put_string(&group->place, place);
    for (enum side side = OLD; side < SIDES; side++) {
        put_as_one_line(&group->lines[side], edit->lines[side]);
        put_string(&group->lines[side], edit->attributes[side].size > 0 ? " ; " : "");
        put_as_one_line(&group->lines[side], edit->attributes[side]);
    }
}

/// "zext gains nneg", or for several groups "load (5) and store (2) lose !tbaa".
static void put_description(struct buffer *out, const struct edit_groups *self,
                            const struct group *groups, size_t count) {
    enum { MOST_SUBJECTS = 3 };
    static const char *const VERBS[][2] = {
        [VERB_LOSES] = {"loses ", "lose "},
        [VERB_CHANGES] = {"changes ", "change "},
        [VERB_GAINS] = {"gains ", "gain "},
        [VERB_REMOVED] = {"removed"},
        [VERB_ADDED] = {"added"},
        [VERB_HAS_OTHER_OPERANDS] = {"has other operands", "have other operands"},
        [VERB_MOVED] = {"moved or replaced", "moved or replaced"}};
    const char *object = interned_string(&self->descriptions, groups->description, NULL) + 1;
    const size_t named = count > MOST_SUBJECTS ? MOST_SUBJECTS - 1 : count;
    for (size_t i = 0; i < named; i++) {
        put_string(out, i == 0 ? "" : i + 1 == count ? " and " : ", ");
        put_string(out, interned_string(&self->descriptions, groups[i].description, NULL) + 1 +
                            strlen(object) + 1);
        if (count > 1) {
            put_string(out, " (");
            put_count(out, groups[i].count, 0);
            put_string(out, ")");
        }
    }
    put_format(out, "%s %s%s", named < count ? " and others" : "", VERBS[groups->verb][count > 1],
               object);
}

static void put_group(struct buffer *out, enum format format, const char *description,
                      struct group *group) {
    if (format != FORMAT_TEXT) {
        const struct buffer old = group->lines[OLD], new = group->lines[NEW];
        put_record(out, format, COLUMNS(EDIT_GROUP_FIELDS, ALL_FIELDS),
                   (struct cell[]){number_cell(group->count), string_cell(description),
                                   string_cell(as_string(&group->place)),
                                   only_if(old.size, cell_of(old.data, old.size)),
                                   only_if(new.size, cell_of(new.data, new.size))});
        return;
    }
    start_colour(out, COLOUR_HEADING);
    put_count(out, group->count, WIDTH);
    put_string(out, "  ");
    put_escaped(out, description, strlen(description), STYLE_TERMINAL);
    end_colour(out, COLOUR_HEADING);
    put_format(out, ", as in %s\n", as_string(&group->place));
    for (enum side side = OLD; side < SIDES; side++) {
        if (group->lines[side].size == 0)
            continue;
        put_format(out, "%*s  %c ", WIDTH, "", "-+"[side]);
        put_coloured(out, side == OLD ? COLOUR_REMOVED : COLOUR_ADDED, group->lines[side].data,
                     group->lines[side].size);
        put_string(out, "\n");
    }
}

/// By kind, and then the commonest first.
static int compare_groups(const void *left, const void *right) {
    const struct group *a = left, *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->description > b->description) - (a->description < b->description);
}

void finish_groups(struct edit_groups *self, enum format format, struct buffer *out) {
    struct group *groups = ITEMS(struct group, self->groups);
    const size_t count = ITEM_COUNT(struct group, self->groups);
    struct ranking causes = {.wanted = SIZE_MAX}, effects = causes;
    struct buffer row = {0}, description = {0};
    if (count > 0)
        qsort(groups, count, sizeof *groups, compare_groups);
    for (size_t first = 0, end = 0; first < count; first = end) {
        struct group *commonest = &groups[first];
        uint64_t total = 0;
        for (; end < count && groups[end].kind == commonest->kind; end++)
            total += groups[end].count;
        row.size = description.size = 0;
        put_description(&description, self, commonest, end - first);
        commonest->count = total;
        put_group(&row, format, as_string(&description), commonest);
        ranking_add(commonest->verb < VERB_HAS_OTHER_OPERANDS ? &causes : &effects, total, row.data,
                    row.size);
    }
    ranking_finish(&causes, out);
    ranking_finish(&effects, out);
    for (size_t i = 0; i < count; i++) {
        FREE_BUFFERS(&groups[i].place, &groups[i].lines[OLD], &groups[i].lines[NEW]);
    }
    FREE_BUFFERS(&row, &description, &self->key, &self->groups);
    interner_free(&self->kinds);
    interner_free(&self->descriptions);
}
