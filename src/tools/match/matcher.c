// The public matcher: tries each graph of the pattern at each root in turn.
#include "tools/match/matcher.h"

#include "tools/match/may_match.h"
#include "tools/match/search.h"

/// What the searches may spend in a function, besides what each root adds.
enum { BUDGET_FOR_FUNCTION = 1 << 21 };

struct lltok_matcher {
    struct workspace work;
    lltok_status status;
    bool met_wide_constant;
    struct buffer searches; ///< Of struct search. Those past `search_count` only keep their memory.
    size_t search_count;
    struct kind_set root_opcodes;
    uint32_t root;
    size_t next_search; ///< At that root.
    struct buffer bindings;
    struct aliases aliases;
    uint32_t sorted[MOST_NODES]; ///< Statements.
    lltok_match match;
};

/// Two nodes may have matched one statement.
static uint32_t sort_statements(lltok_matcher *self, const struct graph *graph) {
    const uint32_t *bound = self->work.bound;
    uint32_t count = 0;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        uint32_t place = 0;
        while (place < count && self->sorted[place] < bound[node])
            place++;
        if (place < count && self->sorted[place] == bound[node])
            continue;
        for (uint32_t i = count++; i > place; i--)
            self->sorted[i] = self->sorted[i - 1];
        self->sorted[place] = bound[node];
    }
    return count;
}

/// The next statement with one of the opcodes, or else the count of statements.
static uint32_t find_root(const lltok_syntax *syntax, const struct kind_set *wanted,
                          uint32_t statement) {
    const uint32_t *opcodes = syntax->statement_opcode;
    const lltok_kind *kinds = syntax->entity->token_kind;
    while (statement < syntax->statement_count &&
           (opcodes[statement] == LLTOK_NONE || !has_kind(wanted, kinds[opcodes[statement]])))
        statement++;
    return statement;
}

/// Returns whether the next search matches at the root. A failure goes into the status.
static bool try_search(lltok_matcher *self) {
    struct search *search = &ITEMS(struct search, self->searches)[self->next_search++];
    if (self->search_count > 1) // A graph binds only its own variables.
        memset(self->work.bindings, 0xFF, self->match.variable_count * sizeof(uint32_t));
    self->work.lacks_bits = false;
    const bool matches = lltok_matches_at(search, self->root);
    if (self->work.comparer.evaluator.out_of_memory || self->work.relations.out_of_memory)
        self->status = LLTOK_ERROR_MEMORY;
    else if (!matches && (self->work.budget <= 0 || self->work.lacks_bits))
        self->status = LLTOK_ERROR_RANGE;
    if (self->status == LLTOK_ERROR_RANGE)
        self->met_wide_constant = self->work.lacks_bits;
    if (!matches || self->status != LLTOK_OK)
        return false;
    self->match.root = self->root;
    self->match.statement_count = sort_statements(self, search->graph);
    self->match.source = search->graph->name;
    return true;
}

lltok_status lltok_matcher_next(lltok_matcher *matcher, const lltok_match **match) {
    if (!matcher || !match)
        return LLTOK_ERROR_ARGUMENT;
    *match = NULL;
    const lltok_syntax *syntax = matcher->work.comparer.syntax;
    while (matcher->status == LLTOK_OK && !*match) {
        if (matcher->next_search == matcher->search_count) {
            matcher->root++;
            matcher->next_search = 0;
        }
        matcher->root = find_root(syntax, &matcher->root_opcodes, matcher->root);
        if (matcher->root == syntax->statement_count)
            matcher->status = LLTOK_END;
        else if (try_search(matcher))
            *match = &matcher->match;
    }
    return matcher->status;
}

static bool add_search(lltok_matcher *self, const struct graph *graph) {
    if (self->search_count == ITEM_COUNT(struct search, self->searches) &&
        !buffer_append(&self->searches, &(struct search){0}, sizeof(struct search)))
        return false;
    for (size_t i = 0; i < COUNT_OF(self->root_opcodes.bits); i++)
        self->root_opcodes.bits[i] |= graph->nodes[0].opcodes.bits[i];
    return lltok_search_start(&ITEMS(struct search, self->searches)[self->search_count++], graph,
                              &self->work);
}

static void start_comparer(struct workspace *work, const lltok_pattern *pattern,
                           const lltok_syntax *syntax) {
    work->comparer.pattern = pattern;
    work->comparer.syntax = syntax;
    work->comparer.budget = &work->budget;
    work->comparer.signed_miss = NULL;
    work->comparer.takes_bits = false;
    restart_evaluator(&work->comparer.evaluator);
    work->budget = BUDGET_FOR_FUNCTION;
}

bool lltok_is_worth_parsing(lltok_matcher *matcher, const lltok_pattern *pattern,
                            const lltok_entity *entity, lltok_syntax *scratch) {
    struct workspace *work = &matcher->work;
    matcher->status = LLTOK_ERROR_STATE;
    start_comparer(work, pattern, scratch);
    work->comparer.takes_bits = true; // Only the search can warn of a match that a sign loses.
    for (const struct graph *graph = pattern->graphs; graph; graph = graph->next)
        if (lltok_has_opcodes(entity, graph) &&
            lltok_has_instructions(&work->comparer, scratch, entity, graph))
            return true;
    return work->comparer.evaluator.out_of_memory || work->budget <= 0;
}

lltok_status lltok_matcher_start(lltok_matcher *matcher, const lltok_pattern *pattern,
                                 const lltok_syntax *syntax) {
    if (!matcher || !pattern || !syntax)
        return LLTOK_ERROR_ARGUMENT;
    const size_t variables = interned_count(&pattern->variables);
    if (!buffer_reserve(&matcher->bindings, variables * sizeof(uint32_t)))
        return matcher->status = LLTOK_ERROR_MEMORY;
    struct workspace *work = &matcher->work;
    start_comparer(work, pattern, syntax);
    start_relations(&work->relations, syntax, &work->budget);
    work->bindings = ITEMS(uint32_t, matcher->bindings);
    memset(work->bindings, 0xFF, variables * sizeof(uint32_t)); // LLTOK_NONE
    matcher->search_count = matcher->next_search = matcher->root = 0;
    matcher->root_opcodes = (struct kind_set){0};
    for (const struct graph *graph = pattern->graphs; graph && syntax->statement_count > 0;
         graph = graph->next)
        if ((!pattern->graphs->next || lltok_has_opcodes(syntax->entity, graph)) &&
            !add_search(matcher, graph))
            return matcher->status = LLTOK_ERROR_MEMORY;
    matcher->match = (lltok_match){.statements = matcher->sorted,
                                   .variable_count = (uint32_t)variables,
                                   .variable_operand = work->bindings,
                                   .variable_kind = ITEMS(uint8_t, pattern->variable_kinds)};
    matcher->status = matcher->search_count > 0 ? LLTOK_OK : LLTOK_END;
    return LLTOK_OK;
}

bool lltok_met_wide_constant(const lltok_matcher *matcher) {
    return matcher->met_wide_constant;
}

void lltok_match_through_aliases(lltok_matcher *matcher, const struct aliases *aliases) {
    matcher->work.comparer.aliases = aliases;
}

lltok_status lltok_matcher_add_alias(lltok_matcher *matcher, const lltok_entity *entity) {
    if (!matcher || !entity)
        return LLTOK_ERROR_ARGUMENT;
    lltok_match_through_aliases(matcher, &matcher->aliases);
    return lltok_add_alias(&matcher->aliases, entity) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

void lltok_matcher_forget_aliases(lltok_matcher *matcher) {
    if (!matcher)
        return;
    lltok_match_through_aliases(matcher, NULL);
    lltok_free_aliases(&matcher->aliases);
}

struct token_range lltok_signed_miss(const lltok_matcher *matcher) {
    const struct term *term = matcher->work.comparer.signed_miss;
    return term ? term->value : (struct token_range){0};
}

void lltok_match_decimals_by_bits(lltok_matcher *matcher) {
    matcher->work.comparer.takes_bits = true;
}

lltok_matcher *lltok_matcher_new(void) {
    lltok_matcher *matcher = calloc(1, sizeof *matcher);
    if (matcher)
        matcher->status = LLTOK_ERROR_STATE;
    return matcher;
}

void lltok_matcher_free(lltok_matcher *matcher) {
    if (!matcher)
        return;
    for (size_t i = 0; i < ITEM_COUNT(struct search, matcher->searches); i++)
        search_free(&ITEMS(struct search, matcher->searches)[i]);
    buffer_free(&matcher->searches);
    comparer_free(&matcher->work.comparer);
    lltok_free_relations(&matcher->work.relations);
    buffer_free(&matcher->bindings);
    lltok_free_aliases(&matcher->aliases);
    free(matcher);
}

bool lltok_has_used_flow(const lltok_matcher *matcher) {
    return matcher->work.relations.has_flow;
}
