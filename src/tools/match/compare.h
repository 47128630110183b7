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
    struct buffer alias_key, qualifiers;
    int64_t *budget; ///< Each step along a chain of aliases takes 1.
    /// A decimal without a type, such as 255, that has met its own bits as a negative number.
    const struct term *signed_miss;
    bool takes_bits; ///< Such a decimal matches them.
};

static inline void comparer_free(struct comparer *self) {
    lltok_free_evaluator(&self->evaluator);
    buffer_free(&self->alias_key);
    buffer_free(&self->qualifiers);
}

enum { QUALIFIES_ATOMIC = 1, QUALIFIES_SPACE = 2, QUALIFIES_CLAUSE = 4, QUALIFIES_CLEANUP = 8 };

/// Makes `out` the text of the statement's qualifiers of these sorts. Returns the sorts that it
/// has.
uint32_t lltok_list_qualifiers(struct evaluator *evaluator, const lltok_syntax *syntax,
                               uint32_t statement, uint32_t sorts, struct buffer *out);

/// The name of the global that the operand is, or that it casts to call it. Otherwise its bytes are
/// NULL. They last until the evaluator's next use.
struct global_name lltok_global_in(struct evaluator *evaluator, const lltok_syntax *syntax,
                                   uint32_t operand);

/// Goes by all but the terms. 0 if the statement is no such instruction.
unsigned lltok_compare_node(struct comparer *self, const struct node *node, uint32_t statement);

/// Goes by all but what the term's variable or node stands for.
bool lltok_compare_term(struct comparer *self, const struct term *term, uint32_t operand);

bool lltok_is_same_value(struct comparer *self, uint32_t operand, uint32_t other);

/// Whether two operands give the variable the same value, type or predicate, whichever it takes.
bool lltok_is_same_binding(struct comparer *self, uint32_t variable, uint32_t operand,
                           uint32_t other);

/// Whether the statement has a result with one use.
bool lltok_has_one_use(const lltok_syntax *syntax, uint32_t statement);

#endif
