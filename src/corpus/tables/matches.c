#include "corpus/tables/matches.h"

#include "lex/kinds/hash.h"
#include "tools/match/filter.h"
#include "tools/match/matcher.h"

#include <inttypes.h>
#include <stdio.h>

/// A match, kept until those of all patterns are known.
struct found {
    uint32_t root, pattern, statement_count, variable_count;
    size_t lists; ///< Where its statements start in `lists`. The variables' operands follow.
    const char *source;
    const uint8_t *variable_kind;
};

static bool keep(struct match_lister *self, uint32_t pattern, const lltok_match *match) {
    struct found found = {match->root,
                          pattern,
                          match->statement_count,
                          match->variable_count,
                          ITEM_COUNT(uint32_t, self->lists),
                          match->source,
                          match->variable_kind};
    return buffer_append(&self->found, &found, sizeof found) &&
           buffer_append(&self->lists, match->statements,
                         match->statement_count * sizeof(uint32_t)) &&
           buffer_append(&self->lists, match->variable_operand,
                         match->variable_count * sizeof(uint32_t));
}

static bool write_warning(struct match_lister *self, struct token_range decimal, uint32_t root) {
    struct position position = start_of_entity(self->syntax->entity);
    move_to_token(&position, self->syntax->entity, self->syntax->statement_first[root]);
    const int length = (int)token_length(decimal.entity, decimal.first);
    const size_t most = 200 + (size_t)length;
    if (!buffer_reserve(&self->warning, most))
        return false;
    self->warning.size = (size_t)snprintf(
        self->warning.data, most,
        "line %" PRIu64 " has the bits of %.*s as a negative number, and so does not match; to "
        "match by bits, write it in hexadecimal",
        position.line, length, token_text(decimal.entity, decimal.first));
    return true;
}

/// Searches again with decimals taken as bits, for a root that is not among those from `next` on.
static lltok_status explain_signed_miss(struct match_lister *self, uint32_t pattern, size_t next) {
    const struct token_range decimal = lltok_signed_miss(self->matcher);
    if (is_empty_range(decimal) || self->given_up)
        return LLTOK_OK;
    lltok_status status =
        lltok_matcher_start(self->matcher, self->patterns[pattern].pattern, self->syntax);
    lltok_match_decimals_by_bits(self->matcher);
    for (const lltok_match *match = NULL;
         status == LLTOK_OK && (status = lltok_matcher_next(self->matcher, &match)) == LLTOK_OK;
         next++)
        if (next == ITEM_COUNT(struct found, self->found) ||
            ITEMS(struct found, self->found)[next].root != match->root)
            return write_warning(self, decimal, match->root) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
    return status == LLTOK_ERROR_MEMORY ? status : LLTOK_OK;
}

static lltok_status search(struct match_lister *self, uint32_t pattern) {
    const size_t first = ITEM_COUNT(struct found, self->found);
    lltok_status status =
        lltok_matcher_start(self->matcher, self->patterns[pattern].pattern, self->syntax);
    for (const lltok_match *match = NULL;
         status == LLTOK_OK && (status = lltok_matcher_next(self->matcher, &match)) == LLTOK_OK;)
        if (!keep(self, pattern, match))
            return LLTOK_ERROR_MEMORY;
    if (status == LLTOK_ERROR_RANGE)
        self->given_up = &self->patterns[pattern];
    return status == LLTOK_END || status == LLTOK_ERROR_RANGE
               ? explain_signed_miss(self, pattern, first)
               : status;
}

bool list_callee_needles(const struct labelled_pattern *patterns, size_t count,
                         struct interner *needles) {
    for (size_t i = 0; i < count; i++) {
        const struct interner *own = lltok_callee_needles(patterns[i].pattern);
        for (size_t j = 0, size = 0; j < interned_count(own); j++) {
            const char *needle = interned_string(own, j, &size);
            if (lltok_intern(needles, needle, size) == NOT_INTERNED)
                return false;
        }
    }
    return true;
}

static int compare_found(const void *left, const void *right) {
    const struct found *a = left, *b = right;
    return a->root != b->root ? (a->root > b->root) - (a->root < b->root)
                              : (a->lists > b->lists) - (a->lists < b->lists);
}

lltok_status find_matches(struct match_lister *self, const struct labelled_pattern *patterns,
                          size_t count, const lltok_entity *entity, lltok_syntax **syntax) {
    self->patterns = patterns;
    self->syntax = NULL;
    self->given_up = NULL;
    self->position = start_of_entity(entity);
    self->count = self->found.size = self->lists.size = self->hashes.size = self->warning.size = 0;
    if ((!self->matcher && !(self->matcher = lltok_matcher_new())) ||
        (!*syntax && !(*syntax = lltok_syntax_new())))
        return LLTOK_ERROR_MEMORY;
    lltok_match_through_aliases(self->matcher, self->aliases);
    for (uint32_t i = 0; i < count; i++) {
        if (self->syntax
                ? !lltok_pattern_may_match(patterns[i].pattern, entity)
                : !lltok_is_worth_parsing(self->matcher, patterns[i].pattern, entity, *syntax))
            continue;
        lltok_status status = self->syntax ? LLTOK_OK : lltok_syntax_parse(*syntax, entity);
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
    return (lltok_match){found->root,           found->statement_count,        list,
                         found->variable_count, list + found->statement_count, found->source,
                         found->variable_kind};
}

const struct labelled_pattern *pattern_at(const struct match_lister *self, size_t index) {
    return &self->patterns[ITEMS(struct found, self->found)[index].pattern];
}

const char *label_at(struct match_lister *self, size_t index) {
    const char *label = pattern_at(self, index)->label, *source = match_at(self, index).source;
    if (!source)
        return label;
    self->label.size = 0;
    return buffer_append(&self->label, label, strlen(label)) &&
                   buffer_append(&self->label, ":@", 2) &&
                   buffer_append(&self->label, source, strlen(source) + 1)
               ? self->label.data
               : NULL;
}

/// Hashes each operand's value and type once, however many matches bind it.
static bool append_shortened(struct buffer *out, struct match_lister *self, struct token_range text,
                             size_t slot) {
    enum { SHOWN = 64 };
    const lltok_syntax *syntax = self->syntax;
    const uint32_t first = text.first, *starts = syntax->entity->token_start;
    const size_t start = out->size, all = 2 * sizeof(uint64_t) * syntax->operand_count;
    if (self->hashes.size == 0) {
        if (!buffer_reserve(&self->hashes, all))
            return false;
        memset(self->hashes.data, 0, self->hashes.size = all);
    }
    uint64_t *hash = &ITEMS(uint64_t, self->hashes)[slot];
    if (*hash == 0) {
        if (!append_tokens(out, syntax->entity, first, text.end))
            return false;
        *hash = XXH3_64bits(out->data + start, out->size - start) | 1;
        out->size = start;
    }
    uint32_t end = first;
    while (end + 1 < text.end && starts[end + 1] - starts[first] <= SHOWN)
        end++;
    char tail[32];
    int size = snprintf(tail, sizeof tail, " ... %016" PRIx64, *hash);
    return append_tokens(out, syntax->entity, first, end) && buffer_append(out, tail, (size_t)size);
}

bool append_binding(struct buffer *out, struct match_lister *self, const lltok_match *match,
                    uint32_t variable) {
    const lltok_syntax *syntax = self->syntax;
    const uint32_t operand = match->variable_operand[variable];
    if (match->variable_kind[variable] == LLTOK_VARIABLE_PREDICATE) {
        const char *word = lltok_kind_spelling(predicate_from(syntax, operand));
        return !word || buffer_append(out, word, strlen(word));
    }
    const bool is_type = match->variable_kind[variable] == LLTOK_VARIABLE_TYPE;
    const struct token_range text = (is_type ? type_of_operand : value_of_operand)(syntax, operand);
    const bool is_in_root = operand >= syntax->statement_operands[match->root] &&
                            operand < syntax->statement_operands[match->root + 1];
    size_t size = 0;
    lltok_entity_text(syntax->entity, text.first, text.end, &size);
    return is_in_root || size <= LONGEST_SHARED_TEXT
               ? append_tokens(out, syntax->entity, text.first, text.end)
               : append_shortened(out, self, text, 2 * (size_t)operand + is_type);
}

/// The text may move while it grows, so the values learn their places at the end.
static bool fill_bindings(struct match_lister *self, const lltok_match *match,
                          const lltok_pattern *pattern) {
    size_t count = 2 * (size_t)match->variable_count, start = self->text.size;
    if (!buffer_reserve(&self->items, count * sizeof(struct string_ref)))
        return false;
    struct string_ref *items = ITEMS(struct string_ref, self->items), *item = items;
    for (uint32_t variable = 0; variable < match->variable_count; variable++) {
        const char *name = lltok_pattern_variable(pattern, variable);
        size_t before = self->text.size;
        if (match->variable_operand[variable] == LLTOK_NONE)
            continue;
        if (!append_binding(&self->text, self, match, variable))
            return false;
        *item++ = (struct string_ref){name, strlen(name)};
        *item++ = (struct string_ref){NULL, self->text.size - before};
    }
    count = (size_t)(item - items);
    for (size_t i = 1; i < count; start += items[i].size, i += 2)
        items[i].data = self->text.data + start;
    self->cells[MATCH_BINDINGS] = cell_of(items, count / 2);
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
    const char *label = label_at(self, index);
    self->cells[MATCH_PATTERN] = string_cell(label);
    return label != NULL;
}

bool append_why_given_up(struct buffer *out, const struct match_lister *self) {
    const lltok_entity *entity = self->syntax->entity;
    size_t most = 200 + entity->name_size + strlen(self->given_up->label);
    if (!buffer_reserve(out, most))
        return false;
    out->size += (size_t)snprintf(
        out->data + out->size, most, "line %" PRIu64 ": gave up on @%s, where `%s` %s",
        entity->line, entity->name, self->given_up->label,
        lltok_met_wide_constant(self->matcher)
            ? "meets a constant of over 256 bits; start the condition with `width(C) <= 256 &&`"
            : "fits in too many ways to try them all; repeat fewer variables, or use fewer "
              "commutative instructions");
    return true;
}

void match_lister_free(struct match_lister *self) {
    lltok_matcher_free(self->matcher);
    buffer_free(&self->found);
    buffer_free(&self->lists);
    buffer_free(&self->text);
    buffer_free(&self->items);
    buffer_free(&self->label);
    buffer_free(&self->hashes);
    buffer_free(&self->warning);
}
