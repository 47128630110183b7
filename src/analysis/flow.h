// A function's control flow graph, and its dominators. They need no types, so a function that has
// only its `view` will do.
#ifndef LLTOK_ANALYSIS_FLOW_H
#define LLTOK_ANALYSIS_FLOW_H

#include "ir/function.h"
#include "lex/kinds/classes.h"

struct block_list {
    const uint32_t *first, *end;
};

/// All zeros is an empty one. It can be filled many times. Blocks are the syntax's.
struct flow {
    uint32_t block_count;
    /// An edge comes once for each time that a terminator names its target. The edges of a block
    /// end where those of the next start.
    uint32_t *first_successor, *successors;
    uint32_t *first_predecessor, *predecessors;

    uint32_t reachable_count;
    uint32_t *preorder; ///< The reachable blocks, as a depth-first search finds them.
    uint32_t
        *dominator; ///< The immediate one. LLTOK_NONE for the entry and for unreachable blocks.
    /// A block dominates those whose `tree_first` is from its own up to its `tree_end`. Both are 0
    /// for an unreachable block.
    uint32_t *tree_first, *tree_end;

    struct buffer memory;
};

/// The block's terminator, or LLTOK_NONE if it has none.
ALWAYS_INLINE uint32_t lltok_terminator_of(const struct function *function, uint32_t block) {
    const lltok_syntax *syntax = function->view->syntax;
    const uint32_t first = syntax->block_statements[block];
    uint32_t end = syntax->block_statements[block + 1];
    while (end > first && UNLIKELY(syntax->statement_kind[end - 1] == LLTOK_STATEMENT_USE_LIST))
        end--;
    const uint32_t opcode = end > first ? syntax->statement_opcode[end - 1] : LLTOK_NONE;
    return opcode != LLTOK_NONE && is_terminator(kind_at(function->view, opcode)) ? end - 1
                                                                                  : LLTOK_NONE;
}

/// The block that an operand names, or LLTOK_NONE.
ALWAYS_INLINE uint32_t block_of_operand(const struct function *function, uint32_t operand) {
    const lltok_syntax *syntax = function->view->syntax;
    const uint32_t local = syntax->operand_local[operand];
    return syntax->operand_role[operand] == LLTOK_OPERAND_BLOCK && local != LLTOK_NONE &&
                   syntax->local_kind[local] == LLTOK_LOCAL_BLOCK
               ? syntax->local_row[local]
               : LLTOK_NONE;
}

/// Whether an operand of a terminator is the block that it unwinds to.
static inline bool is_unwind_target(const struct function *function, uint32_t terminator,
                                    uint32_t operand) {
    const struct property *unwind =
        property_in(properties_of_statement(function, terminator), PROPERTY_UNWIND);
    return unwind && unwind->end == function->view->syntax->operand_type_first[operand];
}

/// Whether every block has a terminator, each of whose targets is a block. Otherwise a flow would
/// lack edges.
bool lltok_has_known_flow(const struct function *function);

/// Takes time near to linear. False if memory is short.
bool lltok_find_flow(struct flow *self, const struct function *function);

static inline void flow_free(struct flow *self) {
    buffer_free(&self->memory);
}

ALWAYS_INLINE struct block_list successors_of(const struct flow *self, uint32_t block) {
    return (struct block_list){self->successors + self->first_successor[block],
                               self->successors + self->first_successor[block + 1]};
}

ALWAYS_INLINE struct block_list predecessors_of(const struct flow *self, uint32_t block) {
    return (struct block_list){self->predecessors + self->first_predecessor[block],
                               self->predecessors + self->first_predecessor[block + 1]};
}

ALWAYS_INLINE bool is_reachable(const struct flow *self, uint32_t block) {
    return self->tree_end[block] > 0;
}

/// As in LLVM, each block dominates itself and all that are unreachable.
ALWAYS_INLINE bool dominates(const struct flow *self, uint32_t a, uint32_t b) {
    return !is_reachable(self, b) ||
           (self->tree_first[a] <= self->tree_first[b] && self->tree_first[b] < self->tree_end[a]);
}

#endif
