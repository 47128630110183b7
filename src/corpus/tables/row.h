// A table is a list of fields, and a row is a cell for each. This folder decides what the cells
// hold. cli/output/record.h writes them as text, and corpus/arrow/rows.h as Arrow columns.
//
// Nothing here exits or prints: a function that returns false is short of memory.
#ifndef LLTOK_CORPUS_TABLES_ROW_H
#define LLTOK_CORPUS_TABLES_ROW_H

#include "support/buffer.h"
#include "support/string_ref.h"

enum cell_type {
    CELL_TEXT,
    CELL_TEXTS,
    CELL_PAIRS, ///< Of a key and a value, which are two list items.
    CELL_NUMBER,
    CELL_BOOLEAN,
    CELL_MARK, ///< A boolean that text leaves out where it is false.
    CELL_IDS,
    // There are so many tokens that their fields have narrower types.
    CELL_KIND,
    CELL_LENGTH,
};

struct field {
    const char *name;
    enum cell_type type;
};

/// Some of a table's fields: a bit for each, by its index.
typedef uint32_t field_set;
enum { MOST_FIELDS = 20, ALL_FIELDS = (1 << MOST_FIELDS) - 1 };

struct cell {
    bool present;
    const void *data; ///< Bytes, list items or ids. It is borrowed.
    uint64_t value;   ///< How many bytes, texts, pairs or ids, or else the number or boolean.
};

#define NO_CELL ((struct cell){0})

ALWAYS_INLINE struct cell number_cell(uint64_t number) {
    return (struct cell){true, NULL, number};
}

/// For text or a list.
ALWAYS_INLINE struct cell cell_of(const void *data, size_t count) {
    return (struct cell){true, data, count};
}

/// For items that have only their sizes so far, and whose bytes lie end to end in `text`.
static inline struct cell list_cell(struct buffer *items, const struct buffer *text) {
    struct string_ref *item = ITEMS(struct string_ref, *items);
    const size_t count = ITEM_COUNT(struct string_ref, *items);
    for (size_t i = 0, start = 0; i < count; start += item[i++].size)
        item[i].data = text->data + start;
    return cell_of(item, count);
}

ALWAYS_INLINE struct cell only_if(bool present, struct cell cell) {
    cell.present = present;
    return cell;
}

/// Absent if `string` is NULL.
ALWAYS_INLINE struct cell string_cell(const char *string) {
    return string ? cell_of(string, strlen(string)) : NO_CELL;
}

#endif
