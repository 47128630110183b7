// Rows are written a run at a time. A run is a stretch of plain bytes, so it lies within a line, in
// which offsets and columns differ in their last three digits alone. Within one, a row is nothing
// but copies from prepared text, small tables and the input.
#include "cli/output/token_rows.h"

#include "cli/output/plain.h"
#include "corpus/tables/tokens.h"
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

/// Text that ends with a number, but for the number's last three digits.
struct stem {
    struct buffer text;
    size_t before_number; ///< The size of what comes before the number.
    uint64_t base;        ///< The number, if those digits are zeros.
    const struct small_number *last_digits;
};

/// A walk through the text of a batch. Places count from the start of the batch.
struct walk {
    size_t stop; ///< The next byte that is not plain.
    uint64_t line;
    uint64_t before_line; ///< The place of column 0, which may wrap below 0.
    struct stem offset;   ///< From the start of the row.
    struct stem column;   ///< From the end of the length, so it holds the line too.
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
        record_cell(&record, (struct field){"kind", CELL_TEXT},
                    string_cell(name_of((lltok_kind)kind)));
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
    if (number < THOUSAND)
        return write_small(at, &rows->numbers[number]);
    return write_small(write_decimal(at, number / THOUSAND), &rows->with_zeros[number % THOUSAND]);
}

/// The stem's text must have room for a number and SPARE more.
ALWAYS_INLINE void set_stem(struct stem *stem, const struct token_rows *rows, uint64_t number) {
    stem->base = 0;
    stem->last_digits = rows->numbers;
    stem->text.size = stem->before_number;
    if (number >= THOUSAND) {
        stem->base = number - number % THOUSAND;
        stem->last_digits = rows->with_zeros;
        end_at(&stem->text, write_decimal(stem->text.data + stem->text.size, number / THOUSAND));
    }
}

/// Near the end of the batch every byte is a stop, so that no copy from a run reads beyond it.
ALWAYS_INLINE size_t next_stop(const lltok_batch *batch, size_t from, enum style style) {
    for (; from + 2 * (size_t)VECTOR_SIZE <= batch->size; from += VECTOR_SIZE) {
        unsigned others = mark_not_plain(load_vector(batch->text + from), style);
        if (others)
            return from + lowest_one(others);
    }
    return from;
}

/// Moves on to the run that `start` is in, and returns a place that its tokens end before.
ALWAYS_INLINE size_t start_run(struct walk *walk, const struct token_rows *rows,
                               const lltok_batch *batch, size_t start,
                               const struct layout *layout) {
    for (; walk->stop < start; walk->stop = next_stop(batch, walk->stop + 1, layout->style)) {
        if (batch->text[walk->stop] == '\n') {
            walk->line++;
            walk->before_line = walk->stop;
        }
    }
    uint64_t offset = batch->offset + start, column = start - walk->before_line;
    if (UNLIKELY(offset - walk->offset.base >= THOUSAND))
        set_stem(&walk->offset, rows, offset);
    char *text = walk->column.text.data;
    char *at = write_number(write_string(text, layout->before_line), rows, walk->line);
    walk->column.before_number = (size_t)(write_string(at, layout->before_column) - text);
    set_stem(&walk->column, rows, column);
    size_t last_digits = max_size(offset - walk->offset.base, column - walk->column.base);
    return min_size(walk->stop + 1, start + THOUSAND - last_digits);
}

/// Writes a row up to its text. The token must start in the run.
ALWAYS_INLINE char *write_fields(char *at, const struct walk *walk, const struct token_rows *rows,
                                 const lltok_batch *batch, size_t token, bool is_short,
                                 const struct layout *layout) {
    const struct stem *offset = &walk->offset, *column = &walk->column;
    const struct buffer *kind = &rows->kinds[batch->kind[token]];
    size_t start = batch->start[token], length = batch->length[token];
    at = write_in_steps(at, offset->text.data, offset->text.size, SPARE);
    at = write_small(at, &offset->last_digits[start + (batch->offset - offset->base)]);
    at = write_string(at, layout->before_length);
    at = is_short ? write_small(at, &rows->numbers[length]) : write_number(at, rows, length);
    at = write_in_steps(at, column->text.data, column->text.size, layout->line_step);
    at = write_small(at, &column->last_digits[start - (walk->before_line + column->base)]);
    return write_in_steps(at, kind->data, kind->size, layout->kind_step);
}

/// Keywords get no prepared text, since telling them from names is an unpredictable branch.
ALWAYS_INLINE char *write_plain_text(char *at, const char *text, size_t length,
                                     const struct layout *layout) {
    at = write_string(at, layout->before_text);
    if (layout->format == FORMAT_CSV) {
        *at = '\'';
        at += needs_guard(*text);
    }
    return write_string(write_in_steps(at, text, length, VECTOR_SIZE), layout->after_text);
}

static void put_any_text(struct buffer *out, enum format format, const char *text, size_t length) {
    struct record record = {.out = out, .format = format, .fields = 1};
    record_cell(&record, TOKEN_FIELDS[TOKEN_TEXT], cell_of(text, length));
    record_end(&record);
}

/// The batch and the walk are copies, so the compiler knows that no write to the output hits them.
ALWAYS_INLINE void put_rows(struct buffer *out, const struct token_rows *rows, struct walk walk,
                            const lltok_batch batch, const struct layout *layout) {
    // No row takes more than this for each byte of its token.
    size_t most = walk.offset.before_number + rows->longest_kind + 4 * (size_t)MOST_DIGITS + SPARE;
    walk.stop = next_stop(&batch, 0, layout->style);
    for (size_t token = 0; token < batch.count;) {
        size_t start = batch.start[token], limit = start_run(&walk, rows, &batch, start, layout);
        char *at = room(out, (limit - start) * most + SPARE);
        if (UNLIKELY(start + batch.length[token] >= limit)) {
            end_at(out, write_fields(at, &walk, rows, &batch, token, false, layout));
            put_any_text(out, layout->format, batch.text + start, batch.length[token]);
            token++;
            continue;
        }
        do {
            const char *text = batch.text + batch.start[token];
            size_t length = batch.length[token];
            at = write_fields(at, &walk, rows, &batch, token, true, layout);
            at = write_plain_text(at, text, length, layout);
        } while (++token < batch.count && (size_t)batch.start[token] + batch.length[token] < limit);
        end_at(out, at);
    }
}

void put_token_rows(struct buffer *out, const struct token_rows *rows, const char *file,
                    const lltok_batch *batch) {
    struct walk walk = {.line = batch->line, .before_line = -batch->column};
    struct record record = {.out = &walk.offset.text, .format = rows->format};
    record_cell(&record, TOKEN_FIELDS[TOKEN_FILE], string_cell(file));
    record_field(&record, "offset");
    walk.offset.before_number = walk.offset.text.size;
    room(&walk.offset.text, MOST_DIGITS + SPARE);
    room(&walk.column.text, 2 * (size_t)(MOST_DIGITS + SPARE));
    set_stem(&walk.offset, rows, batch->offset);
    if (rows->format == FORMAT_TSV)
        put_rows(out, rows, walk, *batch, &TSV);
    else if (rows->format == FORMAT_CSV)
        put_rows(out, rows, walk, *batch, &CSV);
    else
        put_rows(out, rows, walk, *batch, &JSONL);
    FREE_BUFFERS(&walk.offset.text, &walk.column.text);
}
