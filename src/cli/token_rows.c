#include "cli/token_rows.h"

#include "cli/plain.h"
#include "support/decimal.h"

/// A copy of a fixed size is a few instructions, and one of the exact size is a call. So prepared
/// text is copied in whole steps, and has this many spare bytes after it, as has the output.
enum { SPARE = 64 };

enum { THOUSAND = 1000 };

struct small_number {
    char digits[3];
    uint8_t size;
};

struct token_rows {
    enum format format;
    struct small_number numbers[THOUSAND];
    struct small_number with_zeros[THOUSAND]; ///< The last three digits of a larger number.
    size_t longest_kind;
    size_t kind_limit;
    struct buffer kinds[]; ///< Each kind's field, with what comes before it.
};

/// The text between a row's values, and the steps that suit the sizes of its fields.
struct layout {
    enum format format;
    enum style style;
    const char *before_length, *before_line, *before_column, *before_text, *after_text;
    size_t line_step, kind_step;
};

static const struct layout TSV = {FORMAT_TSV, STYLE_TSV, "\t", "\t", "\t", "\t", "\n", 16, 32};
static const struct layout CSV = {FORMAT_CSV, STYLE_CSV, ",", ",", ",", ",\"", "\"\r\n", 16, 32};
static const struct layout JSONL = {
    FORMAT_JSONL, STYLE_JSON, ",\"length\":", ",\"line\":", ",\"column\":", ",\"text\":\"", "\"}\n",
    32,           32};

/// A row up to the last three digits of its offset. It changes once in a thousand bytes.
struct row_start {
    struct buffer text;
    size_t before_offset; ///< The size of what never changes.
    uint64_t thousands;   ///< The offset without those three digits' worth.
    const struct small_number *last_digits;
};

/// The line that the last token started in. Both ends count from the start of the batch.
struct current_line {
    uint64_t number;
    uint64_t before_start; ///< So that the column is a difference. It may wrap below 0.
    size_t end;
    char text[2 * SPARE]; ///< All between the length and the column.
    size_t size;
};

struct token_rows *token_rows_new(enum format format, lltok_edition edition,
                                  const char *(*name_of)(lltok_kind)) {
    size_t limit = lltok_kind_limit(edition);
    struct token_rows *rows = must_allocate(sizeof *rows + limit * sizeof *rows->kinds);
    rows->format = format;
    rows->kind_limit = limit;
    for (size_t number = 0; number < THOUSAND; number++) {
        struct small_number *bare = &rows->numbers[number], *full = &rows->with_zeros[number];
        char digits[MOST_DIGITS];
        bare->size = (uint8_t)(write_decimal(digits, number) - digits);
        memcpy(bare->digits, digits, bare->size);
        *full = (struct small_number){{'0', '0', '0'}, 3};
        memcpy(full->digits + 3 - bare->size, digits, bare->size);
    }
    for (size_t kind = 1; kind < limit; kind++) {
        struct record record = {.out = &rows->kinds[kind], .format = format, .fields = 1};
        record_string(&record, "kind", name_of((lltok_kind)kind));
        room(record.out, SPARE);
        rows->longest_kind = max_size(rows->longest_kind, record.out->size);
    }
    return rows;
}

void token_rows_free(struct token_rows *rows) {
    for (size_t kind = 1; rows && kind < rows->kind_limit; kind++)
        buffer_free(&rows->kinds[kind]);
    free(rows);
}

ALWAYS_INLINE char *write_in_steps(char *at, const char *text, size_t size, size_t step) {
    memcpy(at, text, step);
    for (size_t done = step; done < size; done += step)
        memcpy(at + done, text + done, step);
    return at + size;
}

ALWAYS_INLINE char *write_small(char *at, const struct small_number *number) {
    size_t size = number->size;
    memcpy(at, number, sizeof *number);
    return at + size;
}

ALWAYS_INLINE char *write_number(char *at, const struct token_rows *rows, uint64_t number) {
    return UNLIKELY(number >= THOUSAND) ? write_decimal(at, number)
                                        : write_small(at, &rows->numbers[number]);
}

static void move_row_start(struct row_start *start, const struct token_rows *rows,
                           uint64_t offset) {
    start->thousands = offset - offset % THOUSAND;
    start->last_digits = offset < THOUSAND ? rows->numbers : rows->with_zeros;
    start->text.size = start->before_offset;
    if (offset >= THOUSAND)
        put_number(&start->text, offset / THOUSAND);
    room(&start->text, SPARE);
}

ALWAYS_INLINE size_t line_end_from(const lltok_batch *batch, size_t from) {
    const char *line_feed = memchr(batch->text + from, '\n', batch->size - from);
    return line_feed ? (size_t)(line_feed - batch->text) : batch->size;
}

/// Moves on to the line that holds `start`.
ALWAYS_INLINE void move_line(struct current_line *line, const lltok_batch *batch, size_t start,
                             const struct layout *layout) {
    while (start > line->end) {
        line->number++;
        line->before_start = line->end;
        line->end = line_end_from(batch, line->end + 1);
    }
    char *at = write_decimal(write_string(line->text, layout->before_line), line->number);
    line->size = (size_t)(write_string(at, layout->before_column) - line->text);
}

/// Ends the row of a short and plain token, as most are. NULL for any other. Keywords get no
/// prepared text of their own, since telling them from names would be an unpredictable branch.
ALWAYS_INLINE char *write_plain_text(char *at, const char *text, size_t length,
                                     const struct layout *layout) {
    at = write_string(at, layout->before_text);
    if (layout->format == FORMAT_CSV) {
        *at = '\'';
        at += needs_guard(*text);
    }
    if (UNLIKELY(copy_vector(at, text, layout->style) < length))
        return NULL;
    return write_string(at + length, layout->after_text);
}

static void put_any_text(struct buffer *out, enum format format, const char *text, size_t length) {
    struct record record = {.out = out, .format = format, .fields = 1};
    record_text(&record, "text", text, length);
    record_end(&record);
}

ALWAYS_INLINE void put_rows(struct buffer *out, const struct token_rows *rows,
                            struct row_start *row_start, const lltok_batch *given,
                            const struct layout *layout) {
    const lltok_batch batch = *given; // A copy, which writes to the output cannot change.
    const size_t longest_row =
        row_start->before_offset + rows->longest_kind + 4 * (size_t)(MOST_DIGITS + SPARE);
    struct current_line line = {
        .number = batch.line, .before_start = -batch.column, .end = line_end_from(&batch, 0)};
    move_line(&line, &batch, 0, layout);
    char *at = room(out, longest_row);
    const char *last_start = out->data + out->capacity - longest_row;

    for (size_t token = 0; token < batch.count; token++) {
        size_t start = batch.start[token], length = batch.length[token];
        const struct buffer *kind = &rows->kinds[batch.kind[token]];
        uint64_t offset = batch.offset + start;
        if (UNLIKELY(offset - row_start->thousands >= THOUSAND))
            move_row_start(row_start, rows, offset);
        if (UNLIKELY(start > line.end))
            move_line(&line, &batch, start, layout);

        at = write_in_steps(at, row_start->text.data, row_start->text.size, SPARE);
        at = write_small(at, &row_start->last_digits[offset - row_start->thousands]);
        at = write_number(write_string(at, layout->before_length), rows, length);
        at = write_in_steps(at, line.text, line.size, layout->line_step);
        at = write_number(at, rows, start - line.before_start);
        at = write_in_steps(at, kind->data, kind->size, layout->kind_step);

        const char *text = batch.text + start;
        char *end =
            start + VECTOR_SIZE <= batch.size ? write_plain_text(at, text, length, layout) : NULL;
        if (UNLIKELY(!end || end > last_start)) {
            end_at(out, at);
            put_any_text(out, layout->format, text, length);
            end = room(out, longest_row);
            last_start = out->data + out->capacity - longest_row;
        }
        at = end;
    }
    end_at(out, at);
}

void put_token_rows(struct buffer *out, const struct token_rows *rows, const char *file,
                    const lltok_batch *batch) {
    if (batch->count == 0)
        return;
    struct row_start start = {0};
    struct record record = {.out = &start.text, .format = rows->format};
    record_string(&record, "file", file);
    record_field(&record, "offset");
    start.before_offset = start.text.size;
    move_row_start(&start, rows, batch->offset);
    if (rows->format == FORMAT_TSV)
        put_rows(out, rows, &start, batch, &TSV);
    else if (rows->format == FORMAT_CSV)
        put_rows(out, rows, &start, batch, &CSV);
    else
        put_rows(out, rows, &start, batch, &JSONL);
    buffer_free(&start.text);
}
