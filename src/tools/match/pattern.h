// The inside of a pattern: a graph for each source, a node for each instruction, and a term for
// each operand.
#ifndef LLTOK_TOOLS_MATCH_PATTERN_H
#define LLTOK_TOOLS_MATCH_PATTERN_H

#include <lltok/match.h>

#include "support/interner.h"
#include "tools/match/constants.h"
#include "tools/match/words.h"

enum { MOST_NODES = 64, MOST_ENTRIES = 64, MOST_GRAPHS = 256, MOST_ABSENT_FLAGS = 8 };

enum term_kind {
    TERM_ANY,
    TERM_VARIABLE, ///< Its index is in `variables`.
    TERM_NODE,     ///< Its index is in `nodes`.
    TERM_NUMBER,   ///< Its index is in `strings`, where the bytes of a struct number are.
    TERM_HEX,    ///< `0x10` without a type: the integer at its index, or any number with its bits.
    TERM_GLOBAL, ///< Its index is in `strings`. An intrinsic's name is there without its types.
    TERM_GLOB,   ///< Its index is in `strings`.
    TERM_CONSTANT, ///< Any other. It is evaluated with the type of the operand that it meets.
};

/// A variable for a type or a predicate. All zeros for none.
struct binder {
    bool is_used;
    bool binds; ///< As for a term.
    uint32_t variable;
};

struct term {
    enum term_kind kind;
    uint32_t index;
    struct token_range type, value; ///< The type is empty if any will do.
    struct binder type_variable;
    uint32_t top_bit; ///< Of a positive integer without a type, counted from 1. Otherwise 0.
    bool wants_literal, wants_one_use;
    /// It is the first to name its variable or node, in the order of the nodes. Others compare.
    bool binds;
    bool is_shared; ///< As for a node.
};

/// How the statement of a node is found.
enum placing {
    AS_OPERAND,       ///< It is the root, or a term of an earlier node binds it.
    AS_WRITE_BEFORE,  ///< It is the last write that dominates its anchor.
    AS_BRANCH_BEFORE, ///< It ends a block that dominates the root.
    ANYWHERE,
};

struct node {
    uint8_t placing, anchor;
    struct kind_set opcodes; ///< With that of a plain word, if some edition lacks one of them.
    struct kind_set predicates, swapped_predicates;
    bool has_predicates;
    struct flag_set flags;
    struct flag_set absent_flags[MOST_ABSENT_FLAGS]; ///< Some flag of each must be missing.
    uint32_t absent_count;
    struct binder type_variable, predicate_variable;
    /// The type that is written alone, as in `load i8,` and `to i8`. Empty if any will do.
    struct token_range type;
    /// A bit for each sort of qualifier that must be as in the pattern. Those are an ordering with
    /// its scope, an address space, and the words of a `landingpad`.
    uint32_t qualifier_sorts;
    uint32_t qualifiers; ///< In `strings`, as lltok_list_qualifiers() gives them.
    struct buffer terms; ///< A callee is the first.
    bool is_open;        ///< More operands may follow those of the terms.
    bool has_blocks;     ///< For a `phi`: each value's term has that of a block after it.
    /// It, or a node below it, names something that is named twice or in a condition. Then a way in
    /// which it fits may fail because of the rest of the pattern.
    bool is_shared;
};

struct graph {
    struct graph *next;
    lltok_splitter *splitter; ///< Owns the name, and the tokens that phrases point to.
    const char *name;         ///< NULL if it is the pattern's only one.
    bool root_wants_one_use;
    uint32_t node_count, term_count;
    /// The root is the first, and each other comes after the one that binds it.
    struct node nodes[MOST_NODES];
    struct buffer steps; ///< Of its condition, whose outermost is the last. Empty if it has none.
};

struct lltok_pattern {
    struct graph *graphs;
    struct interner variables, strings;
    struct interner callees;      ///< As lltok_callee_needles() gives them.
    struct buffer variable_kinds; ///< A byte for each.
};

static inline uint8_t kind_of_variable(const lltok_pattern *pattern, uint32_t variable) {
    return ITEMS(uint8_t, pattern->variable_kinds)[variable];
}

/// Calls with 0, and then with each result, give the node's opcodes, and at last 0.
static inline lltok_kind next_opcode(const struct node *node, lltok_kind after) {
    return next_kind(&node->opcodes, after ? after : LLTOK_KIND_PLAIN_WORD);
}

static inline uint32_t count_terms(const struct node *node) {
    return (uint32_t)ITEM_COUNT(struct term, node->terms);
}

/// Those of a `phi`.
static inline uint32_t count_entries(const struct node *node) {
    return count_terms(node) / (1U + node->has_blocks);
}

static inline struct term *terms_of(const struct node *node) {
    return ITEMS(struct term, node->terms);
}

#endif
