// The public pattern: finds out which spelling a text has, and prepares what was read for matching.
#include "lex/kinds/editions.h"
#include "lex/scan/reference.h"
#include "stream/entity/each.h"
#include "tools/match/builder.h"
#include "tools/match/filter.h"

#include <stdio.h>

static lltok_status add_batch(void *splitter, const lltok_batch *batch) {
    return lltok_splitter_add(splitter, batch);
}

/// Makes a splitter that holds all the entities of the text.
static lltok_status split(const char *text, size_t size, lltok_splitter **splitter) {
    lltok_scanner *scanner = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_status status = lltok_splitter_new(NEWEST_EDITION, splitter);
    if (status == LLTOK_OK)
        status = batch ? lltok_scanner_new(NEWEST_EDITION, &scanner) : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_OK)
        status = for_each_batch(scanner, batch, text, size, LLTOK_LAST, add_batch, *splitter);
    lltok_scanner_free(scanner);
    lltok_batch_free(batch);
    return status == LLTOK_OK ? lltok_splitter_finish(*splitter) : status;
}

static bool is_defined_function(const lltok_entity *entity) {
    return entity->kind == LLTOK_SYMBOL_FUNCTION && entity->defined;
}

/// Where a graph is spelled.
struct range {
    size_t offset, size;
};

struct sources {
    struct range ranges[MOST_GRAPHS];
    size_t count;
};

static bool add_source(struct builder *self, struct sources *sources) {
    if (sources->count == MOST_GRAPHS)
        return lltok_refuse(self, 0, 1, "a proof can have at most %d sources", MOST_GRAPHS);
    sources->ranges[sources->count++] = (struct range){self->entity->offset, self->entity->size};
    return true;
}

/// Finds the functions that are named `src...`, or else the first one, or else the only entity.
static bool choose_sources(struct builder *self, lltok_splitter *splitter,
                           struct sources *sources) {
    struct range first_function = {0}, first_stray = {0}, first_other = {0};
    size_t count = 0;
    for (; lltok_splitter_next(splitter, &self->entity) == LLTOK_OK; count++) {
        const lltok_entity *entity = self->entity;
        struct range *first = is_defined_function(entity)          ? &first_function
                              : entity->kind == LLTOK_ENTITY_STRAY ? &first_stray
                                                                   : &first_other;
        if (first->size == 0)
            *first = (struct range){entity->offset, entity->size};
        if (is_defined_function(entity) && strncmp(entity->name, "src", strlen("src")) == 0 &&
            !add_source(self, sources))
            return false;
    }
    const char *cause =
        count == 0 ? "the pattern is empty"
        : first_stray.size > 0 && count > 1
            ? "this is outside any function; a pattern is functions, or one nested instruction"
        : first_stray.size + first_function.size == 0
            ? "this is no instruction, and no function is defined"
            : NULL;
    if (cause) {
        snprintf(self->error->cause, sizeof self->error->cause, "%s", cause);
        const struct range blamed = first_stray.size > 0 ? first_stray : first_other;
        self->error->offset = blamed.offset;
        self->error->length = blamed.size;
        self->status = LLTOK_ERROR_ARGUMENT;
        return false;
    }
    if (sources->count == 0)
        sources->ranges[sources->count++] = first_function.size > 0 ? first_function : first_stray;
    return true;
}

// Shared names: those that stand twice, or in a condition. A table has a byte for each node, and
// then for each variable.

enum { IS_BOUND = 1, IS_SHARED = 2 };

/// NULL if the term has neither a variable nor a node.
static uint8_t *state_of(uint8_t *states, const struct term *term) {
    return term->kind == TERM_NODE       ? &states[term->index]
           : term->kind == TERM_VARIABLE ? &states[MOST_NODES + term->index]
                                         : NULL;
}

/// Returns whether this use is the first.
static bool note_use(uint8_t *state) {
    const bool binds = !(*state & IS_BOUND);
    *state |= binds ? IS_BOUND : IS_SHARED;
    return binds;
}

static void note_binder(uint8_t *states, struct binder *binder) {
    binder->binds = binder->is_used && note_use(&states[MOST_NODES + binder->variable]);
}

static bool is_shared(const uint8_t *states, struct binder binder) {
    return binder.is_used && states[MOST_NODES + binder.variable] & IS_SHARED;
}

/// Sets `binds`, in the order in which the search binds.
static void note_uses(struct graph *graph, uint8_t *states) {
    states[0] = IS_BOUND;
    for (struct node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        note_binder(states, &node->predicate_variable);
        note_binder(states, &node->type_variable);
        for (uint32_t i = 0; i < count_terms(node); i++) {
            struct term *term = &terms_of(node)[i];
            note_binder(states, &term->type_variable);
            term->binds = state_of(states, term) && note_use(state_of(states, term));
        }
    }
    for (size_t i = 0; i < count_steps(graph); i++) {
        const struct step *step = &ITEMS(struct step, graph->steps)[i];
        if (is_name(step))
            states[(step->operation == DO_VARIABLE ? MOST_NODES : 0) + step->index] |= IS_SHARED;
    }
}

static bool find_shared_names(struct builder *self) {
    struct graph *graph = self->graph;
    uint8_t *states = calloc(MOST_NODES + interned_count(&self->pattern->variables), 1);
    if (!check_memory(self, states != NULL))
        return false;
    note_uses(graph, states);
    for (struct node *node = graph->nodes + graph->node_count; node-- > graph->nodes;) {
        node->is_shared =
            is_shared(states, node->predicate_variable) || is_shared(states, node->type_variable);
        for (uint32_t i = 0; i < count_terms(node); i++) {
            struct term *term = &terms_of(node)[i];
            const uint8_t *state = state_of(states, term);
            term->is_shared = (state && *state & IS_SHARED) ||
                              is_shared(states, term->type_variable) ||
                              (term->kind == TERM_NODE && graph->nodes[term->index].is_shared);
            node->is_shared |= term->is_shared;
        }
    }
    free(states);
    return true;
}

// Compiling.

/// Where the word `where` first stands, or else the size.
static size_t find_conditions(const char *text, size_t size) {
    struct reader reader = {.text = (const uint8_t *)text, .size = size};
    for (size_t at = 0, end = 0; at < size; at = end) {
        end = is_space(text[at]) ? at + 1 : lltok_read_token(&reader, at).end;
        if (end - at == strlen("where") && memcmp(text + at, "where", end - at) == 0)
            return at;
    }
    return size;
}

/// An entity lasts only until the next is taken, so each graph splits its own part of the text.
static bool add_graph(struct builder *self, const char *text, struct range range, uint32_t flags) {
    struct graph **link = self->graph ? &self->graph->next : &self->pattern->graphs;
    struct graph *graph = self->graph = *link = calloc(1, sizeof *graph);
    self->offset = range.offset;
    interner_clear(&self->variables);
    interner_clear(&self->parts);
    restart_evaluator(&self->evaluator);
    if (!check_memory(self, graph != NULL) ||
        (self->status = split(text + range.offset, range.size, &graph->splitter)) != LLTOK_OK ||
        (self->status = lltok_splitter_next(graph->splitter, &self->entity)) != LLTOK_OK)
        return false;
    return is_defined_function(self->entity) ? lltok_read_function_pattern(self, flags)
                                             : lltok_read_nested_pattern(self);
}

static void compile(struct builder *self, const char *text, size_t size, uint32_t flags) {
    struct sources sources = {0};
    lltok_splitter *splitter = NULL;
    const size_t conditions = find_conditions(text, size);
    self->status = split(text, conditions, &splitter);
    bool is_good = self->status == LLTOK_OK && choose_sources(self, splitter, &sources);
    lltok_splitter_free(splitter);
    for (size_t i = 0; is_good && i < sources.count; i++) {
        if (!add_graph(self, text, sources.ranges[i], flags) ||
            !lltok_read_conditions(self, text, conditions, size) || !find_shared_names(self) ||
            !check_memory(self, lltok_note_callees(self->pattern, self->graph)))
            return;
        self->graph->name = sources.count > 1 ? self->entity->name : NULL;
    }
}

lltok_status lltok_pattern_new(const char *text, size_t size, uint32_t flags,
                               lltok_pattern **pattern, lltok_pattern_error *error) {
    lltok_pattern_error found = {.line = 1, .column = 1};
    struct builder builder = {.status = LLTOK_ERROR_ARGUMENT, .error = &found};
    if (pattern && (text || size == 0) &&
        !(flags & ~(uint32_t)(LLTOK_PATTERN_EXACT_TYPES | LLTOK_PATTERN_ROOT_ONLY))) {
        size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; // Of byte order.
        text = size > 0 ? text : "";
        if (check_memory(&builder, (builder.pattern = calloc(1, sizeof **pattern)) != NULL))
            compile(&builder, text + mark, size - mark, flags);
        struct position position = FIRST_POSITION;
        position_advance(&position, text, found.offset += mark);
        found.line = position.line;
        found.column = position.column;
    }
    lltok_free_evaluator(&builder.evaluator);
    interner_free(&builder.variables);
    interner_free(&builder.parts);
    if (builder.status != LLTOK_OK) {
        lltok_pattern_free(builder.pattern);
        if (!*found.cause)
            snprintf(found.cause, sizeof found.cause, "%s", lltok_status_message(builder.status));
        if (error)
            *error = found;
    }
    if (pattern)
        *pattern = builder.status == LLTOK_OK ? builder.pattern : NULL;
    return builder.status;
}

void lltok_pattern_free(lltok_pattern *pattern) {
    if (!pattern)
        return;
    for (struct graph *graph; (graph = pattern->graphs); free(graph)) {
        pattern->graphs = graph->next;
        for (uint32_t node = 0; node < graph->node_count; node++)
            buffer_free(&graph->nodes[node].terms);
        buffer_free(&graph->steps);
        lltok_splitter_free(graph->splitter);
    }
    interner_free(&pattern->variables);
    interner_free(&pattern->strings);
    interner_free(&pattern->callees);
    buffer_free(&pattern->variable_kinds);
    free(pattern);
}

const char *lltok_pattern_variable(const lltok_pattern *pattern, uint32_t variable) {
    return pattern && variable < interned_count(&pattern->variables)
               ? interned_string(&pattern->variables, variable, NULL)
               : NULL;
}
