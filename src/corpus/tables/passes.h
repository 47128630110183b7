// A row for each run of a pass on a function.
#ifndef LLTOK_CORPUS_TABLES_PASSES_H
#define LLTOK_CORPUS_TABLES_PASSES_H

#include "corpus/tables/row.h"
#include "tools/passes/follower.h"

enum {
    RUN_FILE,
    RUN_PASS,
    RUN_FUNCTION,
    RUN_LINE,
    RUN_CHANGED,
    RUN_INSTRUCTIONS,
    RUN_CERTAIN,
    RUN_LOOP,
    RUN_ORDINAL,
    RUN_BEFORE,
    RUN_AFTER,
    RUN_DEMANGLED,
    RUN_TEXT,
    RUN_FIELD_COUNT
};

static const struct field RUN_FIELDS[RUN_FIELD_COUNT] = {
    {"file", CELL_TEXT},       {"pass", CELL_TEXT},       {"function", CELL_TEXT},
    {"line", CELL_NUMBER},     {"changed", CELL_BOOLEAN}, {"instructions", CELL_NUMBER},
    {"certain", CELL_BOOLEAN}, {"loop", CELL_TEXT},       {"run", CELL_NUMBER},
    {"before", CELL_NUMBER},   {"after", CELL_NUMBER},    {"demangled", CELL_TEXT},
    {"text", CELL_TEXT},
};

enum {
    USUAL_RUN_FIELDS = (1 << RUN_ORDINAL) - 1,
    BLAME_FIELDS = 1 << RUN_ORDINAL | 1 << RUN_BEFORE | 1 << RUN_AFTER,
};

/// Whether the run has changed the number of the pattern's matches, or is the first to show any.
static inline bool is_to_blame(const struct outcome *outcome) {
    return outcome->before.matches != outcome->after.matches;
}

/// Whether the log settles that this run did it, and none before it.
static inline bool is_blame_certain(const struct outcome *outcome) {
    return outcome->verdict.is_certain && (outcome->is_comparable || outcome->is_of_loop ||
                                           outcome->is_removed || outcome->is_first);
}

/// Fills all but the last two cells. With `blames`, `certain` is about the matches.
static inline void fill_run(struct cell cells[RUN_FIELD_COUNT], const struct outcome *outcome,
                            bool blames) {
    // This is what LLVM's banners call a module.
    struct string_ref function =
        outcome->function ? outcome->function->words : string_from("[module]");
    struct string_ref loop = outcome->loop.size > 0 ? outcome->loop : string_from("?");
    cells[RUN_FILE] = string_cell(outcome->banner.file);
    cells[RUN_PASS] = cell_of(outcome->pass.data, outcome->pass.size);
    cells[RUN_FUNCTION] = cell_of(function.data, function.size);
    cells[RUN_LINE] = number_cell(outcome->banner.line);
    cells[RUN_CHANGED] = number_cell(outcome->verdict.changed);
    cells[RUN_INSTRUCTIONS] = only_if(outcome->copy || outcome->is_removed,
                                      number_cell(outcome->copy ? outcome->copy->instructions : 0));
    cells[RUN_CERTAIN] =
        number_cell(blames ? is_blame_certain(outcome) : outcome->verdict.is_certain);
    cells[RUN_LOOP] =
        only_if(outcome->is_of_loop || outcome->loop.size > 0, cell_of(loop.data, loop.size));
    cells[RUN_ORDINAL] = only_if(outcome->function, number_cell(outcome->ordinal));
    cells[RUN_BEFORE] = only_if(blames && (!outcome->is_first || outcome->verdict.changed),
                                number_cell(outcome->before.matches));
    cells[RUN_AFTER] = only_if(blames, number_cell(outcome->after.matches));
}

#endif
