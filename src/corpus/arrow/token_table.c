// The table of tokens. There is a row for every six bytes of input, so each column of a batch is
// written in one tight loop.
#include "corpus/arrow/table.h"
#include "corpus/tables/tokens.h"
#include "lex/kinds/foreign_names.h"

#include <simde/x86/sse2.h>

enum { STEP = 16 };

struct token_state {
    struct table_state table;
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

/// A dictionary would be smaller. But a stream cannot know all its files beforehand, and pyarrow
/// cannot group by a column whose batches have different dictionaries.
static bool add_files(struct strings *strings, const char *file, size_t count) {
    const size_t size = strlen(file), start = strings->bytes.size, total = size * count;
    uint32_t *ends = extend(&strings->offsets, count, sizeof *ends);
    char *bytes = extend(&strings->bytes, count, size);
    if (!ends || !bytes)
        return false;
    for (size_t i = 0; i < count; i++)
        ends[i] = (uint32_t)(start + (i + 1) * size);
    memcpy(bytes, file, size); // NOLINT(bugprone-not-null-terminated-result)
    for (size_t done = size; done < total; done *= 2)
        memcpy(bytes + done, bytes, min_size(done, total - done));
    return true;
}

static bool add_offsets(struct column *column, const lltok_batch batch) {
    uint64_t *offsets = extend(&column->values, batch.count, sizeof *offsets);
    if (!offsets)
        return false;
#pragma GCC unroll 4
    for (size_t i = 0; i < batch.count; i++)
        offsets[i] = batch.offset + batch.start[i];
    return true;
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
#pragma GCC unroll 4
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
    enum { BLOCK = 64, SPAN = 16 << 10 };
    places->size = 0;
    size_t at = 0;
    while (end - at >= BLOCK) {
        if (!buffer_reserve(places, (SPAN + 1) * sizeof(uint32_t)))
            return false;
        uint32_t *place = (void *)(places->data + places->size);
        for (size_t last = min_size(at + SPAN, end) - BLOCK; at <= last; at += BLOCK) {
            uint64_t marks = mark_line_feeds(text + at);
            do { // Two at a time, since a branch on their count could not be predicted.
                for (size_t i = 0; i < 2; i++) {
                    *place = (uint32_t)at + lowest_one(marks | UINT64_C(1) << 63);
                    place += marks != 0;
                    marks &= marks - 1;
                }
            } while (marks);
        }
        places->size = (size_t)((char *)place - places->data);
    }
    for (; at < end; at++)
        if (text[at] == '\n' && !buffer_append(places, &(uint32_t){(uint32_t)at}, sizeof(uint32_t)))
            return false;
    return buffer_append(places, &(uint32_t){UINT32_MAX}, sizeof(uint32_t));
}

/// Writes the places of eight tokens as if all were on the line, and returns how many are.
ALWAYS_INLINE size_t place_eight(uint64_t *lines, uint64_t *columns, const uint32_t *starts,
                                 simde__m128i line, uint32_t before, uint32_t after) {
    const simde__m128i origin = simde_mm_set1_epi32((int32_t)before),
                       zero = simde_mm_setzero_si128();
    const simde__m128i width = simde_mm_set1_epi32((int32_t)(after - before));
    simde__m128i past[2];
    for (size_t half = 0; half < 2; half++) {
        simde__m128i four =
            simde_mm_sub_epi32(simde_mm_loadu_si128((const void *)(starts + 4 * half)), origin);
        past[half] = simde_mm_cmpgt_epi32(four, width);
        simde_mm_storeu_si128((void *)(columns + 4 * half), simde_mm_unpacklo_epi32(four, zero));
        simde_mm_storeu_si128((void *)(columns + 4 * half + 2),
                              simde_mm_unpackhi_epi32(four, zero));
        simde_mm_storeu_si128((void *)(lines + 4 * half), line);
        simde_mm_storeu_si128((void *)(lines + 4 * half + 2), line);
    }
    return lowest_one((unsigned)simde_mm_movemask_epi8(simde_mm_packs_epi32(past[0], past[1])) |
                      1U << 16) /
           2;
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
    size_t passed = 1;
    // The vectors compare signed numbers, and the last line has no end to compare with.
    for (size_t last = batch.size <= INT32_MAX ? ITEM_COUNT(uint32_t, self->line_feeds) - 1 : 0;
         passed < last && i + 8 <= batch.count;) {
        size_t count = place_eight(lines + i, columns + i, batch.start + i,
                                   simde_mm_set1_epi64x((int64_t)(batch.line + passed)),
                                   line_feeds[passed - 1], line_feeds[passed]);
        i += count;
        passed += count < 8;
    }
    for (; i < batch.count; passed++) {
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
    return (!is_shown(shape, TOKEN_FILE) ||
            add_files(&all[TOKEN_FILE].strings, self->table.file, batch->count)) &&
           (!is_shown(shape, TOKEN_OFFSET) || add_offsets(&all[TOKEN_OFFSET], *batch)) &&
           (!is_shown(shape, TOKEN_LENGTH) ||
            buffer_append(&all[TOKEN_LENGTH].values, batch->length,
                          batch->count * sizeof *batch->length)) &&
           (!has_places || add_lines_and_columns(self, rows, *batch)) &&
           (!is_shown(shape, TOKEN_KIND) || add_kinds(&all[TOKEN_KIND], *batch, kind_indexes)) &&
           (!is_shown(shape, TOKEN_TEXT) || add_texts(&all[TOKEN_TEXT].strings, *batch));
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
    consumer->take = take;
    consumer->release = release;
    return name_kinds(reader);
}

const struct table TOKEN_TABLE = {"tokens",   TOKEN_FIELDS, TOKEN_FIELD_COUNT,
                                  ALL_FIELDS, prepare,      NULL};
