// The search has two steps for each root.
//
// The first asks in which orders each node fits a statement, as if no variable or node were named
// twice. Its answers are remembered, so it takes time in proportion to nodes times statements.
//
// The second goes through the nodes, binds them and the variables, and checks what is named twice.
// It goes back only to nodes that are tied and fit in both orders. With many of those, the problem
// is as hard as any, so this step has an allowance.
//
// NOLINTBEGIN(misc-no-recursion): both go no deeper than there are nodes.
#include "match/compare.h"

/// The second step may visit this many terms in a function, and each term this often for each root.
enum { ALLOWANCE_FOR_FUNCTION = 1 << 18, ALLOWANCE_FOR_TERM = 64 };

/// What the first step knows of a statement, with a bit for each node.
struct fit {
    uint64_t known, as_written, swapped;
};

struct lltok_matcher {
    struct comparer comparer;
    lltok_status status;
    uint32_t next_root;
    int64_t allowance;
    struct buffer fits;                             ///< Of struct fit, by statement.
    struct buffer bindings;                         ///< uint32_t: an operand for each variable.
    uint32_t bound[MOST_NODES], sorted[MOST_NODES]; ///< Statements.
    lltok_match match;
};

/// The operand that a term stands for. A callee keeps its place.
ALWAYS_INLINE uint32_t operand_for(const lltok_syntax *syntax, struct operand_list operands,
                                   uint32_t term, unsigned order) {
    if (order == AS_WRITTEN)
        return operands.first + term * operands.stride;
    bool has_callee = syntax->operand_role[operands.first] == LLTOK_OPERAND_CALLEE;
    return operands.first + (has_callee ? (3 - term) % 3 : 1 - term);
}

static unsigned find_orders(lltok_matcher *self, uint32_t node, uint32_t statement);

static bool fits_in_order(lltok_matcher *self, const struct node *node,
                          struct operand_list operands, unsigned order) {
    const lltok_syntax *syntax = self->comparer.syntax;
    for (uint32_t i = 0; i < count_terms(node); i++) {
        const struct term *term = &terms_of(node)[i];
        uint32_t operand = operand_for(syntax, operands, i, order);
        if (!lltok_compare_term(&self->comparer, term, operand) ||
            (term->kind == TERM_NODE && term->binds &&
             !find_orders(self, term->index, statement_of_operand(syntax, operand))))
            return false;
    }
    return true;
}

static unsigned find_orders(lltok_matcher *self, uint32_t node, uint32_t statement) {
    struct fit *fit = &ITEMS(struct fit, self->fits)[statement];
    const uint64_t bit = UINT64_C(1) << node;
    if (fit->known & bit)
        return (fit->as_written & bit ? AS_WRITTEN : 0U) | (fit->swapped & bit ? SWAPPED : 0U);
    fit->known |= bit;
    const struct node *wanted = &self->comparer.pattern->nodes[node];
    unsigned orders = lltok_compare_node(&self->comparer, wanted, statement);
    if (!orders)
        return 0;
    struct operand_list operands =
        list_operands(self->comparer.syntax, statement, wanted->has_blocks, 0);
    if ((orders & AS_WRITTEN) && fits_in_order(self, wanted, operands, AS_WRITTEN)) {
        fit->as_written |= bit;
        if (!wanted->is_tied)
            return AS_WRITTEN;
    }
    if ((orders & SWAPPED) && fits_in_order(self, wanted, operands, SWAPPED))
        fit->swapped |= bit;
    return find_orders(self, node, statement);
}

/// A binding that a failed attempt leaves behind is made again before anything reads it.
static bool bind_terms(lltok_matcher *self, const struct node *node, struct operand_list operands,
                       unsigned order) {
    const lltok_syntax *syntax = self->comparer.syntax;
    uint32_t *bindings = ITEMS(uint32_t, self->bindings);
    self->allowance -= count_terms(node) + 1;
    for (uint32_t i = 0; i < count_terms(node); i++) {
        const struct term *term = &terms_of(node)[i];
        uint32_t operand = operand_for(syntax, operands, i, order);
        if (term->kind == TERM_NODE) {
            uint32_t statement = statement_of_operand(syntax, operand);
            if (!term->binds && self->bound[term->index] != statement)
                return false;
            self->bound[term->index] = statement;
        } else if (term->kind == TERM_VARIABLE && term->binds) {
            bindings[term->index] = operand;
        } else if (term->kind == TERM_VARIABLE &&
                   !lltok_is_same_value(&self->comparer, bindings[term->index], operand)) {
            return false;
        }
    }
    return true;
}

/// Binds the terms of this node and of all after it.
static bool bind_from(lltok_matcher *self, uint32_t node) {
    const lltok_syntax *syntax = self->comparer.syntax;
    if (node == self->comparer.pattern->node_count)
        return true;
    const struct node *wanted = &self->comparer.pattern->nodes[node];
    unsigned orders = find_orders(self, node, self->bound[node]);
    struct operand_list operands = list_operands(syntax, self->bound[node], wanted->has_blocks, 0);
    if (orders == (AS_WRITTEN | SWAPPED) &&
        lltok_is_same_value(&self->comparer, operand_for(syntax, operands, 1, AS_WRITTEN),
                            operand_for(syntax, operands, 1, SWAPPED)))
        orders = AS_WRITTEN;
    for (unsigned order = AS_WRITTEN; order <= SWAPPED && self->allowance > 0; order++)
        if ((orders & order) && bind_terms(self, wanted, operands, order) &&
            bind_from(self, node + 1))
            return true;
    return false;
}

// NOLINTEND(misc-no-recursion)

static bool matches_at(lltok_matcher *self, uint32_t root) {
    const lltok_pattern *pattern = self->comparer.pattern;
    if (!find_orders(self, 0, root) ||
        (pattern->root_wants_one_use && !lltok_has_one_use(self->comparer.syntax, root)))
        return false;
    self->allowance += (int64_t)ALLOWANCE_FOR_TERM * (pattern->node_count + pattern->term_count);
    self->bound[0] = root;
    if (bind_from(self, 0))
        return true;
    self->status = self->allowance > 0 ? self->status : LLTOK_ERROR_RANGE;
    return false;
}

/// Two nodes may have matched one statement.
static uint32_t sort_statements(lltok_matcher *self) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < self->comparer.pattern->node_count; node++) {
        uint32_t place = 0;
        while (place < count && self->sorted[place] < self->bound[node])
            place++;
        if (place < count && self->sorted[place] == self->bound[node])
            continue;
        for (uint32_t i = count++; i > place; i--)
            self->sorted[i] = self->sorted[i - 1];
        self->sorted[place] = self->bound[node];
    }
    return count;
}

/// The next statement with one of the root's opcodes, or else the count of statements.
static uint32_t find_root(const lltok_syntax *syntax, const struct node *root, uint32_t statement) {
    const uint32_t *opcodes = syntax->statement_opcode;
    const lltok_kind *kinds = syntax->entity->token_kind;
    while (
        statement < syntax->statement_count &&
        (opcodes[statement] == LLTOK_NONE || !has_kind(&root->opcodes, kinds[opcodes[statement]])))
        statement++;
    return statement;
}

lltok_status lltok_matcher_next(lltok_matcher *matcher, const lltok_match **match) {
    if (!matcher || !match)
        return LLTOK_ERROR_ARGUMENT;
    *match = NULL;
    const lltok_syntax *syntax = matcher->comparer.syntax;
    while (matcher->status == LLTOK_OK) {
        uint32_t root = find_root(syntax, matcher->comparer.pattern->nodes, matcher->next_root);
        if (root == syntax->statement_count)
            return matcher->status = LLTOK_END;
        matcher->next_root = root + 1;
        bool matches = matches_at(matcher, root);
        if (matcher->comparer.speller.out_of_memory)
            return matcher->status = LLTOK_ERROR_MEMORY;
        if (matches) {
            matcher->match.root = root;
            matcher->match.statement_count = sort_statements(matcher);
            *match = &matcher->match;
            break;
        }
    }
    return matcher->status;
}

lltok_status lltok_matcher_start(lltok_matcher *matcher, const lltok_pattern *pattern,
                                 const lltok_syntax *syntax) {
    if (!matcher || !pattern || !syntax)
        return LLTOK_ERROR_ARGUMENT;
    const size_t variables = interned_count(&pattern->variables);
    const size_t fits_size = syntax->statement_count * sizeof(struct fit);
    if (!buffer_reserve(&matcher->fits, fits_size) ||
        !buffer_reserve(&matcher->bindings, variables * sizeof(uint32_t)))
        return matcher->status = LLTOK_ERROR_MEMORY;
    memset(matcher->fits.data, 0, fits_size);
    matcher->comparer =
        (struct comparer){pattern, syntax, {matcher->comparer.speller.names, false}};
    matcher->next_root = 0;
    matcher->allowance = ALLOWANCE_FOR_FUNCTION;
    matcher->match = (lltok_match){.statements = matcher->sorted,
                                   .variable_count = (uint32_t)variables,
                                   .variable_operand = ITEMS(uint32_t, matcher->bindings)};
    matcher->status = syntax->statement_count > 0 ? LLTOK_OK : LLTOK_END;
    return LLTOK_OK;
}

lltok_matcher *lltok_matcher_new(void) {
    lltok_matcher *matcher = calloc(1, sizeof *matcher);
    if (matcher)
        matcher->status = LLTOK_ERROR_STATE;
    return matcher;
}

void lltok_matcher_free(lltok_matcher *matcher) {
    if (matcher) {
        buffer_free(&matcher->comparer.speller.names);
        buffer_free(&matcher->fits);
        buffer_free(&matcher->bindings);
    }
    free(matcher);
}
