// The public pattern: finds out which spelling a text has, and prepares what was read for matching.
#include "kinds/editions.h"
#include "match/builder.h"
#include "match/filter.h"
#include "support/position.h"

#include <stdio.h>

/// Gives the pattern a splitter that holds all the entities of the text.
static lltok_status split(lltok_pattern *pattern, const char *text, size_t size) {
    lltok_splitter_free(pattern->splitter);
    lltok_scanner *scanner = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_status status = lltok_splitter_new(NEWEST_EDITION, &pattern->splitter);
    if (status == LLTOK_OK)
        status = batch ? lltok_scanner_new(NEWEST_EDITION, &scanner) : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_OK)
        status = lltok_feed(scanner, text, size, LLTOK_LAST);
    while (status == LLTOK_OK && (status = lltok_next(scanner, batch)) == LLTOK_OK)
        status = lltok_splitter_add(pattern->splitter, batch);
    lltok_scanner_free(scanner);
    lltok_batch_free(batch);
    return status == LLTOK_END ? lltok_splitter_finish(pattern->splitter) : status;
}

static bool is_defined_function(const lltok_entity *entity) {
    return entity->kind == LLTOK_SYMBOL_FUNCTION && entity->defined;
}

/// Leaves the splitter at `@src`, or else at the first defined function, or else at the only
/// entity. An entity lasts only until the next is taken, so the text is split twice.
static bool choose_entity(struct builder *self, const char *text, size_t size) {
    lltok_pattern *pattern = self->pattern;
    if ((self->status = split(pattern, text, size)) != LLTOK_OK)
        return false;
    size_t count = 0, chosen = 0, best = 0;
    for (; lltok_splitter_next(pattern->splitter, &self->entity) == LLTOK_OK; count++) {
        size_t rank = is_defined_function(self->entity)
                          ? 2 + (strcmp(self->entity->name, "src") == 0)
                          : self->entity->kind != LLTOK_ENTITY_STRAY;
        chosen = rank > best ? count : chosen;
        best = max_size(rank, best);
    }
    if (count == 0) {
        snprintf(self->error->cause, sizeof self->error->cause, "the pattern is empty");
        self->status = LLTOK_ERROR_ARGUMENT;
        return false;
    }
    self->status = split(pattern, text, size);
    for (size_t i = 0; i <= chosen && self->status == LLTOK_OK; i++)
        self->status = lltok_splitter_next(pattern->splitter, &self->entity);
    return self->status == LLTOK_OK &&
           (best != 1 ||
            lltok_refuse(self, 0, 1, "this is no instruction, and no function is defined"));
}

/// Where a term's variable or node has its place in a table of both. NULL if it has neither.
static uint8_t *count_of(uint8_t *counts, const struct term *term) {
    return term->kind == TERM_NODE       ? &counts[term->index]
           : term->kind == TERM_VARIABLE ? &counts[MOST_NODES + term->index]
                                         : NULL;
}

/// Sets `binds` and `is_tied`.
static bool find_ties(struct builder *self) {
    lltok_pattern *pattern = self->pattern;
    uint8_t *counts = calloc(MOST_NODES + interned_count(&pattern->variables), 1); // Up to 2.
    if (!check_memory(self, counts != NULL))
        return false;
    counts[0] = 1;
    struct node *const end = pattern->nodes + pattern->node_count;
    for (struct node *node = pattern->nodes; node < end; node++) {
        for (uint32_t i = 0; i < count_terms(node); i++) {
            uint8_t *count = count_of(counts, &terms_of(node)[i]);
            if (count) {
                terms_of(node)[i].binds = *count == 0;
                *count = *count == 0 ? 1 : 2;
            }
        }
    }
    for (struct node *node = end; node-- > pattern->nodes;) {
        for (uint32_t i = 0; i < count_terms(node); i++) {
            const struct term *term = &terms_of(node)[i];
            const uint8_t *count = count_of(counts, term);
            node->is_tied |= (count && *count > 1) ||
                             (term->kind == TERM_NODE && pattern->nodes[term->index].is_tied);
        }
    }
    free(counts);
    return true;
}

static void compile(struct builder *self, const char *text, size_t size, uint32_t flags) {
    if (!choose_entity(self, text, size))
        return;
    bool is_read = is_defined_function(self->entity)
                       ? lltok_read_function_pattern(self, flags & LLTOK_PATTERN_EXACT_TYPES)
                       : lltok_read_nested_pattern(self);
    if (is_read && find_ties(self))
        lltok_sort_by_rarity(self->pattern);
}

lltok_status lltok_pattern_new(const char *text, size_t size, uint32_t flags,
                               lltok_pattern **pattern, lltok_pattern_error *error) {
    lltok_pattern_error found = {.line = 1, .column = 1};
    struct builder builder = {.status = LLTOK_ERROR_ARGUMENT, .error = &found};
    if (pattern && (text || size == 0) && !(flags & ~(uint32_t)LLTOK_PATTERN_EXACT_TYPES)) {
        size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; // Of byte order.
        text = size > 0 ? text : "";
        if (check_memory(&builder, (builder.pattern = calloc(1, sizeof **pattern)) != NULL))
            compile(&builder, text + mark, size - mark, flags);
        struct position position = FIRST_POSITION;
        position_advance(&position, text, found.offset += mark);
        found.line = position.line;
        found.column = position.column;
    }
    buffer_free(&builder.speller.names);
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
    for (uint32_t node = 0; node < pattern->node_count; node++)
        buffer_free(&pattern->nodes[node].terms);
    interner_free(&pattern->variables);
    interner_free(&pattern->strings);
    lltok_splitter_free(pattern->splitter);
    free(pattern);
}

const char *lltok_pattern_variable(const lltok_pattern *pattern, uint32_t variable) {
    return pattern && variable < interned_count(&pattern->variables)
               ? interned_string(&pattern->variables, variable, NULL)
               : NULL;
}
