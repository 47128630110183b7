// Where a function's statements stand to each other: blocks, dominance, loops and writes to memory.
//
// An answer of LLTOK_NONE is unknown, as where a branch leads to a block that the text lacks.
#ifndef LLTOK_TOOLS_MATCH_RELATIONS_H
#define LLTOK_TOOLS_MATCH_RELATIONS_H

#include "tools/match/operands.h"

/// All zeros is an empty one. It works out each table when that is first needed.
struct relations {
    const lltok_syntax *syntax;
    int64_t *budget; ///< A question that walks over blocks takes 1 for each.
    bool has_flow, has_loops, has_writes;
    bool out_of_memory;
    struct relation_tables *tables;
};

static inline void start_relations(struct relations *self, const lltok_syntax *syntax,
                                   int64_t *budget) {
    *self = (struct relations){.syntax = syntax, .tables = self->tables};
    self->budget = budget;
}

void lltok_free_relations(struct relations *self);

static inline uint32_t block_of(const lltok_syntax *syntax, uint32_t statement) {
    return last_within(syntax->block_statements, syntax->block_count, statement);
}

/// Any call may write, except those of the intrinsics for debug information and arithmetic.
bool lltok_may_write(const lltok_syntax *syntax, uint32_t statement);

uint32_t lltok_loop_depth(struct relations *self, uint32_t statement);

/// Whether each path to `b` passes `a` before it.
uint32_t lltok_statement_dominates(struct relations *self, uint32_t a, uint32_t b);

/// Whether each path to `b` takes the first or the second edge of a conditional branch.
uint32_t lltok_edge_dominates(struct relations *self, uint32_t branch, uint32_t edge, uint32_t b);

/// Whether `a` dominates `b`, and nothing may write on any path from `a` to `b`.
uint32_t lltok_no_write_between(struct relations *self, uint32_t a, uint32_t b);

/// The nearest statement that dominates this one and may write, or else LLTOK_NONE.
uint32_t lltok_write_before(struct relations *self, uint32_t statement);

/// The terminator of the nearest other block that dominates this statement, or else LLTOK_NONE.
uint32_t lltok_terminator_before(struct relations *self, uint32_t statement);

#endif
