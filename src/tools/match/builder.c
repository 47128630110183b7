#include "tools/match/builder.h"

#include "lex/kinds/editions.h"
#include "tools/match/globals.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 4, 0))) static bool
refuse(struct builder *self, size_t offset, size_t length, const char *format, va_list arguments) {
    self->error->offset = offset;
    self->error->length = length;
    vsnprintf(self->error->cause, sizeof self->error->cause, format, arguments);
    self->status = self->evaluator.out_of_memory ? LLTOK_ERROR_MEMORY : LLTOK_ERROR_ARGUMENT;
    return false;
}

bool lltok_refuse_text(struct builder *self, size_t offset, size_t length, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    refuse(self, offset, length, format, arguments);
    va_end(arguments);
    return false;
}

bool lltok_refuse(struct builder *self, uint32_t first, uint32_t end, const char *format, ...) {
    const lltok_entity *entity = self->entity;
    size_t length = 0;
    lltok_entity_text(entity, first, (uint32_t)min_size(end, entity->token_count), &length);
    va_list arguments;
    va_start(arguments, format);
    refuse(self,
           self->offset + entity->offset + (length > 0 ? entity->token_start[first] : entity->size),
           length, format, arguments);
    va_end(arguments);
    return false;
}

struct node *lltok_add_node(struct builder *self, uint32_t token) {
    if (self->graph->node_count < MOST_NODES)
        return &self->graph->nodes[self->graph->node_count++];
    lltok_refuse(self, token, token + 1, "a pattern can have at most %d instructions", MOST_NODES);
    return NULL;
}

bool lltok_add_term(struct builder *self, struct node *node, struct term term, uint32_t token) {
    if (has_kind(&node->opcodes, LLTOK_WORD_phi) && count_entries(node) == MOST_ENTRIES)
        return lltok_refuse(self, token, token + 1, "a pattern's `phi` can have at most %d entries",
                            MOST_ENTRIES);
    self->graph->term_count++;
    return check_memory(self, buffer_append(&node->terms, &term, sizeof term));
}

static bool is_opcode(lltok_kind kind) {
    return has_trait(kind, LLTOK_TRAIT_INSTRUCTION);
}

bool lltok_add_opcode(struct builder *self, struct node *node, uint32_t token) {
    lltok_kind kind = self->entity->token_kind[token];
    if (is_opcode(kind)) {
        add_kind(&node->opcodes, kind);
        add_kind(&node->opcodes, kind_in_edition(kind, LLTOK_EDITION_1));
        return true;
    }
    if (kind != LLTOK_KIND_PLAIN_WORD && !has_trait(kind, LLTOK_TRAIT_KEYWORD))
        return lltok_refuse(self, token, token + 1, "expected an opcode, such as `add`");
    const char *word = token_text(self->entity, token);
    size_t size = token_length(self->entity, token);
    if (lltok_is_min_or_max(word, size))
        return lltok_refuse(self, token, token + 1,
                            "unknown opcode `%.*s`; the intrinsic is `call @llvm.%.*s(X, Y)`",
                            QUOTED(self, token), QUOTED(self, token));
    return lltok_refuse(self, token, token + 1, "unknown opcode `%.*s`; the nearest is `%s`",
                        QUOTED(self, token), lltok_nearest_word(word, size, is_opcode, SIZE_MAX));
}

void lltok_add_predicate(struct node *node, lltok_kind predicate) {
    add_kind(&node->predicates, predicate);
    add_kind(&node->swapped_predicates, lltok_swapped_predicate(predicate));
    node->has_predicates = true;
}

static bool is_known_word(lltok_kind kind) {
    return has_trait(kind, LLTOK_TRAIT_FLAG | LLTOK_TRAIT_PREDICATE | LLTOK_TRAIT_CONSTANT |
                               LLTOK_TRAIT_TYPE);
}

bool lltok_refuse_flag(struct builder *self, uint32_t token) {
    const char *nearest = lltok_nearest_word(token_text(self->entity, token),
                                             token_length(self->entity, token), is_known_word, 1);
    return nearest
               ? lltok_refuse(self, token, token + 1, "unknown word `%.*s`; the nearest is `%s`",
                              QUOTED(self, token), nearest)
               : lltok_refuse(self, token, token + 1,
                              "unknown word `%.*s`; a variable starts with a capital letter",
                              QUOTED(self, token));
}

// Names and conditions.

bool lltok_name_part(struct builder *self, const char *name, size_t size, uint32_t node) {
    const int64_t index = lltok_intern(&self->parts, name, size);
    if (index >= 0 && index < MOST_NODES)
        self->part_nodes[index] = (uint8_t)node;
    return check_memory(self, index >= 0 && index < MOST_NODES);
}

/// A name that is already of another kind is blamed at `token`.
static bool add_variable(struct builder *self, const char *name, size_t size, uint8_t kind,
                         uint32_t token, uint32_t *variable) {
    struct buffer *kinds = &self->pattern->variable_kinds;
    const int64_t index = lltok_intern(&self->pattern->variables, name, size);
    *variable = (uint32_t)index;
    if (!check_memory(self, index != NOT_INTERNED && !self->evaluator.out_of_memory &&
                                lltok_intern(&self->variables, name, size) != NOT_INTERNED &&
                                (*variable < kinds->size || buffer_append(kinds, &kind, 1))))
        return false;
    return ITEMS(uint8_t, *kinds)[index] == kind ||
           lltok_refuse(self, token, token + 1,
                        "a variable stands for a value, a type or a predicate, and not for two");
}

bool lltok_make_binder(struct builder *self, struct binder *binder, uint32_t token, uint8_t kind) {
    const char *name = token_text(self->entity, token);
    const size_t size = token_length(self->entity, token);
    binder->is_used = true;
    return lltok_find_interned(&self->parts, name, size) == NOT_INTERNED
               ? add_variable(self, name, size, kind, token, &binder->variable)
               : lltok_refuse(self, token, token + 1, "this is the name of an instruction");
}

bool lltok_find_variable(const struct builder *self, const char *name, size_t size,
                         uint32_t *variable) {
    *variable = (uint32_t)lltok_find_interned(&self->pattern->variables, name, size);
    return lltok_find_interned(&self->variables, name, size) != NOT_INTERNED;
}

bool lltok_add_step(struct builder *self, struct step step, uint16_t *index) {
    *index = (uint16_t)count_steps(self->graph);
    return *index < MOST_STEPS
               ? check_memory(self, buffer_append(&self->graph->steps, &step, sizeof step))
               : lltok_refuse_text(self, 0, 0,
                                   "a pattern's conditions can have at most %d operations",
                                   MOST_STEPS);
}

bool lltok_join_conditions(struct builder *self, size_t before) {
    uint16_t last = (uint16_t)(count_steps(self->graph) - 1);
    return before == 0 ||
           lltok_add_step(
               self, (struct step){.operation = DO_BOTH, .parts = {(uint16_t)(before - 1), last}},
               &last);
}

// Terms.

static bool make_term(struct builder *self, struct term *term, enum term_kind kind,
                      const void *bytes, size_t size) {
    const int64_t index = lltok_intern(&self->pattern->strings, bytes, size);
    term->kind = kind;
    term->index = (uint32_t)index;
    return check_memory(self, index != NOT_INTERNED && !self->evaluator.out_of_memory);
}

bool lltok_make_variable(struct builder *self, struct term *term, const char *name, size_t size,
                         uint32_t token) {
    term->kind = TERM_VARIABLE;
    term->wants_literal = names_constant(name, size);
    return add_variable(self, name, size, LLTOK_VARIABLE_VALUE, token, &term->index);
}

bool lltok_make_glob(struct builder *self, struct term *term, const char *glob, size_t size) {
    return make_term(self, term, TERM_GLOB, glob, size);
}

bool lltok_make_constant(struct builder *self, struct term *term, struct token_range type) {
    lltok_kind first = first_kind(term->value);
    if (part_of(first) == PART_GLOBAL) {
        size_t size = 0;
        const char *name =
            lltok_spell_name(&self->evaluator, self->entity, term->value.first, &size);
        return make_term(self, term, TERM_GLOBAL, name, lltok_size_without_types(name, size));
    }
    const char *text = token_text(self->entity, term->value.first);
    const size_t length = token_length(self->entity, term->value.first);
    struct number number;
    if (is_empty_range(type) && lltok_is_plain_hex(text, length) &&
        lltok_read_hex_integer(text, length, &number)) {
        term->top_bit = bit_length(&number.magnitude);
        return make_term(self, term, TERM_HEX, &number, size_of_number(&number));
    }
    if (lltok_number_of(&self->evaluator, type, term->value, &number)) {
        if (is_empty_range(type) && first == LLTOK_KIND_INTEGER_LITERAL && !number.negative)
            term->top_bit = bit_length(&number.magnitude);
        return make_term(self, term, TERM_NUMBER, &number, size_of_number(&number));
    }
    term->kind = TERM_CONSTANT;
    return check_memory(self, !self->evaluator.out_of_memory);
}
