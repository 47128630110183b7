// The table of tokens. There is a row for every six bytes of input, so each column of a batch is
// written in one tight loop.
#include "arrow/table.h"
#include "kinds/foreign_names.h"
#include "tables/tokens.h"

#include <simde/x86/sse2.h>

enum { STEP = 16 };

struct token_state {
    struct table_state table;
    bool is_new_file;
    struct buffer line_feeds, scratch;
};

/// Counts so many more items of a buffer, and returns the first. NULL if memory is short.
static void *extend(struct buffer *buffer, size_t count, size_t item_size) {
    if (!buffer_reserve(buffer, count * item_size))
        return NULL;
    buffer->size += count * item_size;
    return buffer->data + buffer->size - count * item_size;
}

// Each of these is false if memory is short.

static bool add_files(struct token_state *self, struct column *column, size_t count) {
    struct strings *names = &column->strings;
    if ((self->is_new_file || string_count(names) == 0) &&
        !strings_add(names, self->table.file, strlen(self->table.file)))
        return false;
    self->is_new_file = false;
    uint32_t *indexes = extend(&column->values, count, sizeof *indexes);
    const uint32_t index = (uint32_t)string_count(names) - 1;
    for (size_t i = 0; indexes && i < count; i++)
        indexes[i] = index;
    return indexes != NULL;
}

static bool add_offsets(struct column *column, const lltok_batch batch) {
    uint64_t *offsets = extend(&column->values, batch.count, sizeof *offsets);
    for (size_t i = 0; offsets && i < batch.count; i++)
        offsets[i] = batch.offset + batch.start[i];
    return offsets != NULL;
}

static bool add_kinds(struct column *column, const lltok_batch batch, const uint16_t *index_of) {
    if (!index_of)
        return buffer_append(&column->values, batch.kind, batch.count * sizeof *batch.kind);
    uint16_t *indexes = extend(&column->values, batch.count, sizeof *indexes);
    for (size_t i = 0; indexes && i < batch.count; i++)
        indexes[i] = index_of[batch.kind[i]];
    return indexes != NULL;
}

/// A copy of a fixed size is one instruction, so all but the last few tokens start with one.
static bool add_texts(struct strings *strings, const lltok_batch batch) {
    uint32_t *ends = extend(&strings->offsets, batch.count, sizeof *ends);
    if (!ends || !buffer_reserve(&strings->bytes, batch.size + STEP))
        return false;
    size_t size = strings->bytes.size, far_from_end = batch.count, i = 0;
    char *bytes = strings->bytes.data;
    while (far_from_end > 0 && (size_t)batch.start[far_from_end - 1] + STEP > batch.size)
        far_from_end--;
    for (; i < far_from_end; i++) {
        const char *text = batch.text + batch.start[i];
        size_t length = batch.length[i];
        memcpy(bytes + size, text, STEP);
        if (UNLIKELY(length > STEP))
            memcpy(bytes + size, text, length);
        ends[i] = (uint32_t)(size += length);
    }
    for (; i < batch.count; i++) {
        memcpy(bytes + size, batch.text + batch.start[i], batch.length[i]);
        ends[i] = (uint32_t)(size += batch.length[i]);
    }
    strings->bytes.size = size;
    return true;
}

/// A bit for each LF among 64 bytes.
ALWAYS_INLINE uint64_t mark_line_feeds(const char *text) {
    uint64_t marks = 0;
    for (size_t at = 0; at < 64; at += STEP) {
        simde__m128i found = simde_mm_cmpeq_epi8(simde_mm_loadu_si128((const void *)(text + at)),
                                                 simde_mm_set1_epi8('\n'));
        marks |= (uint64_t)(unsigned)simde_mm_movemask_epi8(found) << at;
    }
    return marks;
}

/// Lists the places of the LFs before `end`, and then one that is past every token.
static bool list_line_feeds(struct buffer *places, const char *text, size_t end) {
    enum { BLOCK = 64, USUAL_MOST = 3 };
    places->size = 0;
    for (size_t at = 0; at < end; at += BLOCK) {
        if (!buffer_reserve(places, (BLOCK + USUAL_MOST) * sizeof(uint32_t)))
            return false;
        char last[BLOCK] = "";
        uint64_t marks =
            mark_line_feeds(end - at >= BLOCK ? text + at : memcpy(last, text + at, end - at));
        uint32_t *first = (void *)(places->data + places->size), *place = first;
        do { // Always so many, since a branch on their count could not be predicted.
            for (size_t i = 0; i < USUAL_MOST; i++) {
                *place = (uint32_t)(at + lowest_one(marks | UINT64_C(1) << 63));
                place += marks != 0;
                marks &= marks - 1;
            }
        } while (UNLIKELY(marks));
        places->size += (size_t)(place - first) * sizeof *place;
    }
    return buffer_append(places, &(uint32_t){UINT32_MAX}, sizeof(uint32_t));
}

/// Both come from one pass. If only one is shown, the other is written to scratch memory.
static bool add_lines_and_columns(struct token_state *self, struct rows *rows,
                                  const lltok_batch batch) {
    struct buffer *line_values = &rows->columns[TOKEN_LINE].values,
                  *column_values = &rows->columns[TOKEN_COLUMN].values;
    self->scratch.size = 0;
    uint64_t *lines = extend(is_shown(rows->shape, TOKEN_LINE) ? line_values : &self->scratch,
                             batch.count, sizeof *lines);
    uint64_t *columns = extend(is_shown(rows->shape, TOKEN_COLUMN) ? column_values : &self->scratch,
                               batch.count, sizeof *columns);
    if (!lines || !columns ||
        !list_line_feeds(&self->line_feeds, batch.text, batch.start[batch.count - 1]))
        return false;
    const uint32_t *line_feeds = ITEMS(uint32_t, self->line_feeds);
    size_t i = 0;
    for (; i < batch.count && batch.start[i] < line_feeds[0]; i++) {
        lines[i] = batch.line;
        columns[i] = batch.column + batch.start[i];
    }
    for (size_t passed = 1; i < batch.count; passed++) {
        const uint32_t before = line_feeds[passed - 1], after = line_feeds[passed];
        for (; i < batch.count && batch.start[i] < after; i++) {
            lines[i] = batch.line + passed;
            columns[i] = batch.start[i] - before;
        }
    }
    return true;
}

static bool add_tokens(struct token_state *self, struct rows *rows, const lltok_batch *batch) {
    const struct shape *shape = rows->shape;
    const uint16_t *kind_indexes = ITEMS(uint16_t, self->table.reader->kind_indexes);
    struct column *all = rows->columns;
    bool has_places = is_shown(shape, TOKEN_LINE) || is_shown(shape, TOKEN_COLUMN);
    return (!is_shown(shape, TOKEN_FILE) || add_files(self, &all[TOKEN_FILE], batch->count)) &&
           (!is_shown(shape, TOKEN_OFFSET) || add_offsets(&all[TOKEN_OFFSET], *batch)) &&
           (!is_shown(shape, TOKEN_LENGTH) ||
            buffer_append(&all[TOKEN_LENGTH].values, batch->length,
                          batch->count * sizeof *batch->length)) &&
           (!has_places || add_lines_and_columns(self, rows, *batch)) &&
           (!is_shown(shape, TOKEN_KIND) || add_kinds(&all[TOKEN_KIND], *batch, kind_indexes)) &&
           (!is_shown(shape, TOKEN_TEXT) || add_texts(&all[TOKEN_TEXT].strings, *batch));
}

static void begin(void *context, void *state, const char *name, bool starts_text) {
    table_begin(context, state, name, starts_text);
    ((struct token_state *)state)->is_new_file = true;
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct rows *rows = batch->count > 0 ? table_rows(state) : NULL;
    if (rows && table_allocated(state, add_tokens(state, rows, batch)))
        rows->count += batch->count;
}

static void release(void *state) {
    buffer_free(&((struct token_state *)state)->line_feeds);
    buffer_free(&((struct token_state *)state)->scratch);
    table_release(state);
}

/// With our own names, a kind is its own index. Other lexers have one name for several kinds.
static bool name_kinds(struct table_reader *reader) {
    static const char *(*const NAMERS[])(lltok_kind) = {lltok_kind_name, kind_llvm_name,
                                                        kind_llir_name};
    const enum kind_names scheme = reader->request.kind_names;
    struct strings *kinds = &reader->shape->kinds;
    struct interner names = {0};
    bool succeeded = strings_start(kinds);
    for (size_t kind = 0; succeeded && kind < lltok_kind_limit(reader->request.job.edition);
         kind++) {
        const char *name = kind > 0 ? NAMERS[scheme]((lltok_kind)kind) : "";
        int64_t index =
            scheme == KINDS_OF_LLTOK ? (int64_t)kind : lltok_intern(&names, name, strlen(name));
        succeeded =
            index != NOT_INTERNED &&
            ((size_t)index < string_count(kinds) || strings_add(kinds, name, strlen(name))) &&
            (scheme == KINDS_OF_LLTOK ||
             buffer_append(&reader->kind_indexes, &(uint16_t){(uint16_t)index}, sizeof(uint16_t)));
    }
    interner_free(&names);
    return succeeded;
}

static bool prepare(struct table_reader *reader, struct consumer *consumer) {
    consumer->state_size = sizeof(struct token_state);
    consumer->cuts = CUT_AT_LINES;
    consumer->needs_lines = is_shown(reader->shape, TOKEN_LINE);
    consumer->comments = reader->request.comments;
    consumer->begin = begin;
    consumer->take = take;
    consumer->release = release;
    return name_kinds(reader);
}

const struct table TOKEN_TABLE = {"tokens", TOKEN_FIELDS, TOKEN_FIELD_COUNT, ALL_FIELDS, prepare};
