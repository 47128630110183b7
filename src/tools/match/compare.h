// Compares a pattern's terms and nodes with a function's operands and statements, each by itself.
#ifndef LLTOK_TOOLS_MATCH_COMPARE_H
#define LLTOK_TOOLS_MATCH_COMPARE_H

#include "stream/entity/alias_chains.h"
#include "tools/match/operands.h"
#include "tools/match/pattern.h"

struct comparer {
    const lltok_pattern *pattern;
    const lltok_syntax *syntax;
    struct evaluator evaluator;
    const struct aliases *aliases; ///< Of the function's text, or NULL.
    struct buffer alias_key;
    int64_t *allowance; ///< Each step along a chain of aliases takes 1.
    /// A decimal without a type, such as 255, that has met its own bits as a negative number.
    const struct term *signed_miss;
    bool takes_bits; ///< Such a decimal matches them.
};

/// The orders in which a node's terms can stand for a statement's operands, as bits.
enum { AS_WRITTEN = 1, SWAPPED = 2 };

/// Goes by all but the terms. 0 if the statement is no such instruction.
unsigned lltok_compare_node(struct comparer *self, const struct node *node, uint32_t statement);

/// Goes by all but what the term's variable or node stands for.
bool lltok_compare_term(struct comparer *self, const struct term *term, uint32_t operand);

bool lltok_is_same_value(struct comparer *self, uint32_t operand, uint32_t other);
bool lltok_is_same_type(struct comparer *self, uint32_t operand, uint32_t other);

/// Whether two operands give the variable the same value, type or predicate, whichever it takes.
bool lltok_is_same_binding(struct comparer *self, uint32_t variable, uint32_t operand,
                           uint32_t other);

/// Whether the statement has a result with one use.
bool lltok_has_one_use(const lltok_syntax *syntax, uint32_t statement);

#endif
