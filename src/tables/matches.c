#include "tables/matches.h"

#include <inttypes.h>
#include <stdio.h>

/// A match, kept until those of all patterns are known.
struct found {
    uint32_t root, pattern, statement_count, variable_count;
    size_t lists; ///< Where its statements start in `lists`. The variables' operands follow.
};

static bool keep(struct match_lister *self, uint32_t pattern, const lltok_match *match) {
    struct found found = {match->root, pattern, match->statement_count, match->variable_count,
                          ITEM_COUNT(uint32_t, self->lists)};
    return buffer_append(&self->found, &found, sizeof found) &&
           buffer_append(&self->lists, match->statements,
                         match->statement_count * sizeof(uint32_t)) &&
           buffer_append(&self->lists, match->variable_operand,
                         match->variable_count * sizeof(uint32_t));
}

static lltok_status search(struct match_lister *self, uint32_t pattern) {
    if (!self->matcher && !(self->matcher = lltok_matcher_new()))
        return LLTOK_ERROR_MEMORY;
    lltok_status status =
        lltok_matcher_start(self->matcher, self->patterns[pattern].pattern, self->syntax);
    for (const lltok_match *match = NULL;
         status == LLTOK_OK && (status = lltok_matcher_next(self->matcher, &match)) == LLTOK_OK;)
        if (!keep(self, pattern, match))
            return LLTOK_ERROR_MEMORY;
    if (status == LLTOK_ERROR_RANGE)
        self->given_up = &self->patterns[pattern];
    return status == LLTOK_END || status == LLTOK_ERROR_RANGE ? LLTOK_OK : status;
}

static int compare_found(const void *left, const void *right) {
    const struct found *a = left, *b = right;
    return a->root != b->root ? (a->root > b->root) - (a->root < b->root)
                              : (a->pattern > b->pattern) - (a->pattern < b->pattern);
}

lltok_status find_matches(struct match_lister *self, const struct labelled_pattern *patterns,
                          size_t count, const lltok_entity *entity, lltok_syntax **syntax) {
    self->patterns = patterns;
    self->syntax = NULL;
    self->given_up = NULL;
    self->position = start_of_entity(entity);
    self->count = self->found.size = self->lists.size = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!lltok_pattern_may_match(patterns[i].pattern, entity))
            continue;
        lltok_status status = self->syntax ? LLTOK_OK : parse_into(syntax, entity);
        self->syntax = *syntax;
        if (status != LLTOK_OK || (status = search(self, i)) != LLTOK_OK)
            return status;
    }
    self->count = ITEM_COUNT(struct found, self->found);
    if (count > 1 && self->count > 1)
        qsort(self->found.data, self->count, sizeof(struct found), compare_found);
    return LLTOK_OK;
}

lltok_match match_at(const struct match_lister *self, size_t index) {
    const struct found *found = &ITEMS(struct found, self->found)[index];
    const uint32_t *list = ITEMS(uint32_t, self->lists) + found->lists;
    return (lltok_match){found->root, found->statement_count, list, found->variable_count,
                         list + found->statement_count};
}

const struct labelled_pattern *pattern_at(const struct match_lister *self, size_t index) {
    return &self->patterns[ITEMS(struct found, self->found)[index].pattern];
}

bool append_binding(struct buffer *out, const lltok_syntax *syntax, const lltok_match *match,
                    uint32_t variable) {
    uint32_t operand = match->variable_operand[variable];
    return append_tokens(out, syntax->entity, syntax->operand_first[operand],
                         syntax->operand_end[operand]);
}

/// The text may move while it grows, so the values learn their places at the end.
static bool fill_bindings(struct match_lister *self, const lltok_match *match,
                          const lltok_pattern *pattern) {
    size_t count = 2 * (size_t)match->variable_count, start = self->text.size;
    if (!buffer_reserve(&self->items, count * sizeof(struct list_item)))
        return false;
    struct list_item *items = ITEMS(struct list_item, self->items), *item = items;
    for (uint32_t variable = 0; variable < match->variable_count; variable++) {
        const char *name = lltok_pattern_variable(pattern, variable);
        size_t before = self->text.size;
        if (!append_binding(&self->text, self->syntax, match, variable))
            return false;
        *item++ = (struct list_item){name, strlen(name)};
        *item++ = (struct list_item){NULL, self->text.size - before};
    }
    for (size_t i = 1; i < count; start += items[i].size, i += 2)
        items[i].bytes = self->text.data + start;
    self->cells[MATCH_BINDINGS] = cell_of(items, match->variable_count);
    return true;
}

bool fill_match(struct match_lister *self, const char *file, size_t index) {
    const lltok_syntax *syntax = self->syntax;
    const lltok_match match = match_at(self, index);
    self->text.size = 0;
    if (!buffer_reserve(&self->text, 0) ||
        !append_local(&self->text, syntax, syntax->statement_result[match.root]))
        return false;
    size_t result_size = self->text.size, length = 0;
    if (!fill_bindings(self, &match, pattern_at(self, index)->pattern))
        return false;
    const uint32_t first = syntax->statement_first[match.root];
    struct position start = move_to_token(&self->position, syntax->entity, first);
    lltok_entity_text(syntax->entity, first, syntax->statement_end[match.root], &length);
    self->cells[MATCH_FILE] = string_cell(file);
    self->cells[MATCH_FUNCTION] = name_cell(syntax->entity);
    self->cells[MATCH_LINE] = number_cell(start.line);
    self->cells[MATCH_OFFSET] = number_cell(start.offset);
    self->cells[MATCH_LENGTH] = number_cell(length);
    self->cells[MATCH_RESULT] = only_if(result_size > 0, cell_of(self->text.data, result_size));
    self->cells[MATCH_PATTERN] = string_cell(pattern_at(self, index)->label);
    return true;
}

bool append_why_given_up(struct buffer *out, const struct match_lister *self) {
    const lltok_entity *entity = self->syntax->entity;
    size_t most = 200 + entity->name_size + strlen(self->given_up->label);
    if (!buffer_reserve(out, most))
        return false;
    out->size += (size_t)snprintf(
        out->data + out->size, most,
        "line %" PRIu64 ": gave up on @%s, where `%s` fits in too many ways to try them all; "
        "repeat fewer variables, or use fewer commutative instructions",
        entity->line, entity->name, self->given_up->label);
    return true;
}

void match_lister_free(struct match_lister *self) {
    lltok_matcher_free(self->matcher);
    buffer_free(&self->found);
    buffer_free(&self->lists);
    buffer_free(&self->text);
    buffer_free(&self->items);
}
