// Rows of results in the formats that programs and spreadsheets read.
#ifndef LLTOK_CLI_OUTPUT_RECORD_H
#define LLTOK_CLI_OUTPUT_RECORD_H

#include "cli/output/escape.h"
#include "corpus/tables/row.h"

enum format {
    FORMAT_TEXT,
    FORMAT_TSV,
    FORMAT_CSV,
    FORMAT_JSONL,
    FORMAT_JSON,
    FORMAT_DOT,
    FORMAT_COUNT
};

/// Whether rows are cells under a header, rather than named fields.
static inline bool is_table(enum format format) {
    return format == FORMAT_TSV || format == FORMAT_CSV;
}

/// The fields of a kind of row, and those of them that are written.
struct columns {
    const struct field *fields;
    size_t count;
    field_set shown;
    field_set nullable; ///< JSON leaves out any other absent cell. In a table, all are empty.
};

#define COLUMNS(fields, shown) ((struct columns){fields, COUNT_OF(fields), shown, 0})

/// Writes the first row to the output, if the format is TSV or CSV.
void write_header(enum format format, struct columns columns);

/// A row of a table, or else a JSON object on a line, that is written piece by piece. Start with
/// `out` and `format` set.
struct record {
    struct buffer *out;
    enum format format;
    size_t fields;
};

// The value of a field that record_field() has started. In a table, a list is one cell, where
// commas part the items and an item's own comma is `\x2c`, and pairs are a list of `KEY=VALUE`. No
// item may be empty.
void record_text(struct record *record, const char *name, const char *bytes, size_t size);
void record_list(struct record *record, const char *name, const struct string_ref *items,
                 size_t count);
void record_pairs(struct record *record, const struct string_ref *items, size_t count);

// The rest is inline, so that the size of each name is known where it is copied.

/// Starts a field whose value the caller writes.
ALWAYS_INLINE void record_field(struct record *record, const char *name) {
    struct buffer *out = record->out;
    size_t size = strlen(name);
    bool is_first = record->fields++ == 0;
    char *at = room(out, size + sizeof ",\"\":");
    if (is_table(record->format)) {
        *at = record->format == FORMAT_TSV ? '\t' : ',';
        out->size += !is_first;
        return;
    }
    *at++ = is_first ? '{' : ',';
    end_at(out, write_string(write_string(write_string(at, "\""), name), "\":"));
}

ALWAYS_INLINE void record_cell(struct record *record, struct field field, struct cell cell) {
    const bool is_absent = !cell.present || (field.type == CELL_MARK && !cell.value);
    if (!is_absent || is_table(record->format))
        record_field(record, field.name);
    if (is_absent)
        return;
    if (field.type == CELL_TEXT)
        record_text(record, field.name, cell.data, cell.value);
    else if (field.type == CELL_TEXTS)
        record_list(record, field.name, cell.data, cell.value);
    else if (field.type == CELL_PAIRS)
        record_pairs(record, cell.data, cell.value);
    else if (field.type == CELL_NUMBER)
        put_number(record->out, cell.value);
    else
        put_string(record->out, cell.value ? "true" : "false");
}

/// The cells from `first` up to `end`. The loop is unrolled, so each field is a constant.
ALWAYS_INLINE void record_cells(struct record *record, struct columns columns, size_t first,
                                size_t end, const struct cell *cells) {
#pragma GCC unroll 20
    for (size_t i = first; i < end; i++) {
        if (columns.nullable >> i & 1 && !cells[i].present && !is_table(record->format)) {
            record_field(record, columns.fields[i].name);
            put_string(record->out, "null");
        } else if (columns.shown >> i & 1) {
            record_cell(record, columns.fields[i], cells[i]);
        }
    }
}

ALWAYS_INLINE void record_end(struct record *record) {
    if (record->format == FORMAT_TSV)
        put_string(record->out, "\n");
    else
        put(record->out, record->format == FORMAT_CSV ? "\r\n" : "}\n", 2);
}

/// A whole row. There is a cell for each field, shown or not.
ALWAYS_INLINE void put_record(struct buffer *out, enum format format, struct columns columns,
                              const struct cell *cells) {
    struct record record = {.out = out, .format = format};
    record_cells(&record, columns, 0, columns.count, cells);
    record_end(&record);
}

/// Whether a CSV cell that starts with this ASCII byte gets an apostrophe before it. A spreadsheet
/// may trim a space, and guarding the apostrophe itself lets a reader undo the guard.
static inline bool needs_guard(char first) {
    return (first == '=') | (first == '+') | (first == '-') | (first == '@') | (first == ' ') |
           (first == '\'');
}

#endif
