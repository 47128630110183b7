// A row for each thing that differs between two modules. The command and Python add fields to it.
#ifndef LLTOK_CORPUS_TABLES_DIFFERENCES_H
#define LLTOK_CORPUS_TABLES_DIFFERENCES_H

#include "corpus/tables/row.h"
#include "tools/diff/diff.h"

enum { DIFFERENCE_FIELD_COUNT = 9 };

#define DIFFERENCE_FIELDS                                                                          \
    {"kind", CELL_TEXT}, {"name", CELL_TEXT}, {"change", CELL_TEXT}, {"old_line", CELL_NUMBER},    \
        {"new_line", CELL_NUMBER}, {"old_instructions", CELL_NUMBER},                              \
        {"new_instructions", CELL_NUMBER}, {"gained", CELL_NUMBER}, {                              \
        "lost", CELL_NUMBER                                                                        \
    }

static inline void fill_difference_cells(const struct difference *found, struct cell *cells) {
    const struct cell own[DIFFERENCE_FIELD_COUNT] = {
        string_cell(found->kind),
        only_if(found->name.sigil, cell_of(found->name.bytes, found->name.size)),
        string_cell(found->change),
        only_if(found->lines[OLD], number_cell(found->lines[OLD])),
        only_if(found->lines[NEW], number_cell(found->lines[NEW])),
        number_cell(found->instructions[OLD]),
        number_cell(found->instructions[NEW]),
        number_cell(found->gained),
        number_cell(found->lost)};
    memcpy(cells, own, sizeof own);
}

#endif
