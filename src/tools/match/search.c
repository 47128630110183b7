// The search has two steps for each root.
//
// The first asks in which orders each node fits a statement, as if no variable or node were named
// twice. Its answers are remembered, so it takes time in proportion to nodes times statements.
//
// The second goes through the nodes, binds them and the variables, and checks what is named twice,
// and at last any condition. It goes back only to nodes that share a name and fit in several
// orders. With many of those, the problem is as hard as any, so this step has a budget.
//
// NOLINTBEGIN(misc-no-recursion): both go no deeper than there are nodes and entries.
#include "tools/match/search.h"

/// Each root adds this to the budget for each term.
enum { BUDGET_FOR_TERM = 64 };

/// What the first step knows of a statement, with a bit for each node.
struct fit {
    uint64_t known, as_written, swapped;
};

static const lltok_syntax *syntax_of(const struct search *self) {
    return self->work->comparer.syntax;
}

static unsigned find_orders(struct search *self, uint32_t node, uint32_t statement);

ALWAYS_INLINE bool term_fits(struct search *self, const struct term *term, uint32_t operand) {
    return lltok_compare_term(&self->work->comparer, term, operand) &&
           (term->kind != TERM_NODE || !term->binds ||
            find_orders(self, term->index, statement_of_operand(syntax_of(self), operand)));
}

static bool bind_variable(struct workspace *work, struct binder binder, uint32_t operand) {
    if (!binder.binds)
        return lltok_is_same_binding(&work->comparer, binder.variable,
                                     work->bindings[binder.variable], operand);
    work->bindings[binder.variable] = operand;
    return true;
}

static bool bind_type(struct workspace *work, struct binder binder, uint32_t operand) {
    return operand != LLTOK_NONE &&
           !is_empty_range(type_of_operand(work->comparer.syntax, operand)) &&
           bind_variable(work, binder, operand);
}

/// A binding that a failed attempt leaves behind is made again before anything reads it.
ALWAYS_INLINE bool bind_term(struct search *self, const struct term *term, uint32_t operand) {
    struct workspace *work = self->work;
    work->budget--;
    if (UNLIKELY(term->type_variable.is_used) && !bind_type(work, term->type_variable, operand))
        return false;
    if (term->kind == TERM_NODE) {
        uint32_t statement = statement_of_operand(syntax_of(self), operand);
        if (term->binds)
            work->bound[term->index] = statement;
        return work->bound[term->index] == statement;
    }
    return term->kind != TERM_VARIABLE ||
           bind_variable(work, (struct binder){true, term->binds, term->index}, operand);
}

// The entries of a phi.

struct phi {
    struct phi_entries entries;
    struct search *search;
    uint32_t node;
    const struct term *terms;
    uint32_t terms_in_entry; ///< 2 if it names the block.
    uint32_t first_operand;
    bool spends_budget;
    uint64_t shared; ///< A bit for each entry of the node that shares a name.
    struct pairing pairing;
};

static bool is_phi(const struct search *self, uint32_t statement) {
    return opcode_at(syntax_of(self), statement) == LLTOK_WORD_phi;
}

static bool entry_fits(void *context, uint32_t wanted, uint32_t found) {
    const struct phi *phi = context;
    phi->search->work->budget -= phi->spends_budget;
    for (uint32_t i = 0; i < phi->terms_in_entry; i++)
        if (!term_fits(phi->search, &phi->terms[wanted * phi->terms_in_entry + i],
                       phi->first_operand + 2 * found + i))
            return false;
    return true;
}

static bool bind_entry(const struct phi *phi, uint32_t wanted) {
    for (uint32_t i = 0; i < phi->terms_in_entry; i++)
        if (!bind_term(phi->search, &phi->terms[wanted * phi->terms_in_entry + i],
                       phi->first_operand + 2 * phi->pairing.partners[wanted] + i))
            return false;
    return true;
}

static void start_phi(struct phi *phi, struct search *self, uint32_t node, uint32_t statement) {
    const lltok_syntax *syntax = syntax_of(self);
    const struct node *wanted = &self->graph->nodes[node];
    const uint32_t first = list_operands(syntax, statement, false, 0).first;
    uint32_t end = syntax->statement_operands[statement + 1];
    while (end > first && syntax->operand_role[end - 1] == LLTOK_OPERAND_ATTACHMENT)
        end--;
    *phi = (struct phi){.entries = {count_entries(wanted), (end - first) / 2, entry_fits, phi},
                        .search = self,
                        .node = node,
                        .terms = terms_of(wanted),
                        .terms_in_entry = 1U + wanted->has_blocks,
                        .first_operand = first};
    for (uint32_t i = 0; i < count_terms(wanted); i++)
        phi->shared |= (uint64_t)phi->terms[i].is_shared << i / phi->terms_in_entry;
}

static bool phi_fits(struct search *self, uint32_t node, uint32_t statement) {
    struct phi phi;
    start_phi(&phi, self, node, statement);
    if (!lltok_pair_entries(&phi.entries, 0, &phi.pairing))
        return false;
    struct known_pairing *known = ITEMS(struct known_pairing, self->pairings);
    known[node] = (struct known_pairing){statement, phi.pairing};
    return true;
}

static bool bind_from(struct search *self, uint32_t node);

static bool bind_other_entries(const struct phi *phi) {
    for (uint32_t wanted = 0; wanted < phi->entries.wanted; wanted++)
        if (!(phi->shared >> wanted & 1))
            bind_entry(phi, wanted);
    return bind_from(phi->search, phi->node + 1);
}

/// Tries each partner for the entries that share a name and are `left`. Any one will do for the
/// others.
static bool bind_shared_entries(struct phi *phi, uint64_t left) {
    struct workspace *work = phi->search->work;
    if (!left) {
        struct phi complete = *phi;
        return lltok_pair_entries(&phi->entries, phi->shared, &complete.pairing) &&
               bind_other_entries(&complete);
    }
    const uint32_t wanted = lowest_one(left);
    for (uint32_t found = 0; found < phi->entries.found && work->budget > 0; found++) {
        if (!entry_fits(phi, wanted, found) ||
            find_owner(&phi->entries, &phi->pairing, found) != LLTOK_NONE)
            continue;
        phi->pairing.partners[wanted] = found;
        if (bind_entry(phi, wanted) && bind_shared_entries(phi, left & (left - 1)))
            return true;
        phi->pairing.partners[wanted] = LLTOK_NONE;
    }
    return false;
}

static bool bind_phi(struct search *self, uint32_t node, uint32_t statement) {
    const struct known_pairing *known = &ITEMS(struct known_pairing, self->pairings)[node];
    struct phi phi;
    start_phi(&phi, self, node, statement);
    if (!phi.shared && known->statement == statement) {
        phi.pairing = known->pairing;
        return bind_other_entries(&phi);
    }
    phi.spends_budget = true;
    memset(&phi.pairing, 0xFF, sizeof phi.pairing); // LLTOK_NONE
    return self->work->budget > 0 && bind_shared_entries(&phi, phi.shared);
}

// The first step.

static bool fits_in_order(struct search *self, const struct node *node,
                          struct operand_list operands, unsigned order) {
    for (uint32_t i = 0; i < count_terms(node); i++)
        if (!term_fits(self, &terms_of(node)[i], operand_for(syntax_of(self), operands, i, order)))
            return false;
    return true;
}

static unsigned try_orders(struct search *self, uint32_t node, uint32_t statement) {
    const lltok_syntax *syntax = syntax_of(self);
    const struct node *wanted = &self->graph->nodes[node];
    const unsigned orders = lltok_compare_node(&self->work->comparer, wanted, statement);
    if (!orders)
        return 0;
    if (is_phi(self, statement))
        return phi_fits(self, node, statement) ? AS_WRITTEN : 0;
    struct operand_list operands = list_operands(syntax, statement, wanted->has_blocks, 0);
    const bool as_written =
        (orders & AS_WRITTEN) && fits_in_order(self, wanted, operands, AS_WRITTEN);
    if (!(orders & SWAPPED) || (as_written && !wanted->is_shared) ||
        !fits_in_order(self, wanted, operands, SWAPPED))
        return as_written ? AS_WRITTEN : 0;
    if (!as_written)
        return SWAPPED;
    return !wanted->predicate_variable.is_used &&
                   lltok_is_same_value(&self->work->comparer,
                                       operand_for(syntax, operands, 1, AS_WRITTEN),
                                       operand_for(syntax, operands, 1, SWAPPED))
               ? AS_WRITTEN
               : AS_WRITTEN | SWAPPED;
}

static unsigned find_orders(struct search *self, uint32_t node, uint32_t statement) {
    struct fit *fit = &ITEMS(struct fit, self->fits)[statement];
    const uint64_t bit = UINT64_C(1) << node;
    if (!(fit->known & bit)) {
        fit->known |= bit;
        const unsigned orders = try_orders(self, node, statement);
        fit->as_written |= orders & AS_WRITTEN ? bit : 0;
        fit->swapped |= orders & SWAPPED ? bit : 0;
    }
    return (fit->as_written & bit ? AS_WRITTEN : 0U) | (fit->swapped & bit ? SWAPPED : 0U);
}

// The second step.

static bool bind_in_order(struct search *self, const struct node *node, uint32_t statement,
                          unsigned order) {
    const lltok_syntax *syntax = syntax_of(self);
    const struct operand_list operands = list_operands(syntax, statement, node->has_blocks, 0);
    if ((node->predicate_variable.is_used &&
         !(syntax->statement_predicate[statement] &&
           bind_variable(self->work, node->predicate_variable,
                         operand_for(syntax, operands, 0, order)))) ||
        (node->type_variable.is_used &&
         !bind_type(self->work, node->type_variable, find_lone_type(syntax, statement))))
        return false;
    for (uint32_t i = 0; i < count_terms(node); i++)
        if (!bind_term(self, &terms_of(node)[i], operand_for(syntax, operands, i, order)))
            return false;
    return true;
}

static bool bind_at(struct search *self, uint32_t node, uint32_t statement) {
    const unsigned orders = find_orders(self, node, statement);
    for (unsigned order = AS_WRITTEN; order <= SWAPPED && self->work->budget > 0; order++)
        if ((orders & order) && bind_in_order(self, &self->graph->nodes[node], statement, order) &&
            bind_from(self, node + 1))
            return true;
    return false;
}

/// For a store or a branch, which no other node uses. Start with LLTOK_NONE, which is also the end.
static uint32_t next_candidate(struct search *self, const struct node *node, uint32_t last) {
    struct workspace *work = self->work;
    const uint32_t anchor = work->bound[node->anchor];
    switch (node->placing) {
    case AS_WRITE_BEFORE:
        return last == LLTOK_NONE ? lltok_write_before(&work->relations, anchor) : LLTOK_NONE;
    case AS_BRANCH_BEFORE:
        return lltok_terminator_before(&work->relations, last == LLTOK_NONE ? anchor : last);
    default:
        work->budget -= last % 16 == 0;
        return last + 1 < syntax_of(self)->statement_count ? last + 1 : LLTOK_NONE;
    }
}

/// Binds the terms of this node and of all after it.
static bool bind_from(struct search *self, uint32_t node) {
    struct workspace *work = self->work;
    if (node == self->graph->node_count)
        return self->graph->steps.size == 0 || lltok_meets_condition(work, self->graph);
    const struct node *wanted = &self->graph->nodes[node];
    if (LIKELY(wanted->placing == AS_OPERAND))
        return is_phi(self, work->bound[node]) ? bind_phi(self, node, work->bound[node])
                                               : bind_at(self, node, work->bound[node]);
    for (uint32_t at = LLTOK_NONE;
         work->budget > 0 && (at = next_candidate(self, wanted, at)) != LLTOK_NONE;)
        if (bind_at(self, node, work->bound[node] = at))
            return true;
    return false;
}

// NOLINTEND(misc-no-recursion)

bool lltok_matches_at(struct search *self, uint32_t root) {
    const struct graph *graph = self->graph;
    if (!find_orders(self, 0, root) ||
        (graph->root_wants_one_use && !lltok_has_one_use(syntax_of(self), root)))
        return false;
    self->work->budget += (int64_t)BUDGET_FOR_TERM * (graph->node_count + graph->term_count);
    self->work->bound[0] = root;
    return bind_from(self, 0);
}

bool lltok_search_start(struct search *self, const struct graph *graph, struct workspace *work) {
    const size_t size = work->comparer.syntax->statement_count * sizeof(struct fit);
    if (!buffer_reserve(&self->fits, size) ||
        !buffer_reserve(&self->pairings, graph->node_count * sizeof(struct known_pairing)))
        return false;
    memset(self->fits.data, 0, size);
    self->graph = graph;
    self->work = work;
    return true;
}
