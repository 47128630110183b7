#include "tools/match/compare.h"

#include "syntax/syntax.h"
#include "tools/match/globals.h"

// Terms.

/// Its token, or LLTOK_NONE.
static uint32_t find_global(const lltok_syntax *syntax, uint32_t operand) {
    const struct token_range value = value_of_operand(syntax, operand);
    if (is_one_token(value) || syntax->operand_role[operand] != LLTOK_OPERAND_CALLEE)
        return part_of(first_kind(value)) == PART_GLOBAL ? value.first : LLTOK_NONE;
    for (uint32_t name = last_within(syntax->name_token, syntax->name_count, value.first);
         name < syntax->name_count && syntax->name_token[name] < value.end; name++)
        if (syntax->name_role[name] == LLTOK_NAME_CALLEE && syntax->name_token[name] > value.first)
            return syntax->name_token[name];
    return LLTOK_NONE;
}

struct global_name lltok_global_in(struct evaluator *evaluator, const lltok_syntax *syntax,
                                   uint32_t operand) {
    const uint32_t token = find_global(syntax, operand);
    struct global_name name = {0};
    if (token != LLTOK_NONE) {
        name.bytes = lltok_spell_name(evaluator, syntax->entity, token, &name.size);
        name.numbered = syntax->entity->token_kind[token] == LLTOK_KIND_GLOBAL_ID;
    }
    return name;
}

static bool fits_name(const struct comparer *self, const struct term *term,
                      struct global_name name) {
    size_t size = 0;
    const char *wanted = interned_string(&self->pattern->strings, term->index, &size);
    if (term->kind == TERM_GLOB)
        return lltok_fits_glob(wanted, name.bytes, name.size) ||
               lltok_fits_glob(wanted, name.bytes, lltok_size_without_types(name.bytes, name.size));
    return name.size >= size && memcmp(name.bytes, wanted, size) == 0 &&
           name.numbered == (first_kind(term->value) == LLTOK_KIND_GLOBAL_ID) &&
           lltok_size_without_types(name.bytes, name.size) == size;
}

/// A callee also has the names that it is an alias of.
static bool has_name(struct comparer *self, const struct term *term, uint32_t operand) {
    struct global_name name = lltok_global_in(&self->evaluator, self->syntax, operand);
    if (!name.bytes)
        return false;
    int64_t alias = NO_ALIAS;
    if (self->aliases && self->syntax->operand_role[operand] == LLTOK_OPERAND_CALLEE)
        self->evaluator.out_of_memory |= !find_alias(self->aliases, self->syntax->entity->offset,
                                                     name, &self->alias_key, &alias);
    // A chain that is longer than there are names has come round in a circle.
    for (size_t steps = 0; !fits_name(self, term, name); steps++)
        if (!follow_alias(self->aliases, &alias, &name) ||
            steps == interned_count(&self->aliases->keys) || --*self->budget <= 0)
            return false;
    return true;
}

/// Whether a term such as `0xF0` spells the bits of this negative integer.
static bool has_bits(struct comparer *self, const struct term *term, uint32_t operand,
                     const struct number *number) {
    const struct token_range type = type_of_operand(self->syntax, operand);
    struct number bits;
    return term->top_bit == lltok_width_of_type(&self->evaluator, type) &&
           lltok_number_of(&self->evaluator, type, term->value, &bits) &&
           is_same_number(&bits, number);
}

static bool has_number(struct comparer *self, const struct term *term, uint32_t operand) {
    struct number number, bits;
    if (!lltok_number_of_operand(&self->evaluator, self->syntax, operand, &number))
        return false;
    if (term->kind == TERM_HEX && number.class >= NUMBER_FLOAT)
        return lltok_number_of(&self->evaluator, (struct token_range){0}, term->value, &bits) &&
               is_same_number(&bits, &number);
    if (term->top_bit > 0 && number.class == NUMBER_INTEGER && number.negative) {
        if (!has_bits(self, term, operand, &number))
            return false;
        self->signed_miss = term->kind == TERM_NUMBER ? term : self->signed_miss;
        return term->kind == TERM_HEX || self->takes_bits;
    }
    size_t size = 0;
    const char *wanted = interned_string(&self->pattern->strings, term->index, &size);
    return size == size_of_number(&number) && memcmp(wanted, &number, size) == 0;
}

/// `call i32 @printf(...)` finds a call that spells out the function's whole type.
static bool has_type(struct comparer *self, struct token_range wanted, uint32_t operand) {
    const struct token_range type = type_of_operand(self->syntax, operand);
    return lltok_are_same_type(&self->evaluator, wanted, type) ||
           (self->syntax->operand_role[operand] == LLTOK_OPERAND_CALLEE &&
            lltok_returns_type(&self->evaluator, type, wanted));
}

bool lltok_has_one_use(const lltok_syntax *syntax, uint32_t statement) {
    uint32_t local = statement == LLTOK_NONE ? LLTOK_NONE : syntax->statement_result[statement];
    if (local == LLTOK_NONE)
        return false;
    uint32_t uses = 0; // Counting them all for each of many users would take quadratic time.
    for (uint32_t name = syntax->local_first_use[local]; name != LLTOK_NONE && uses < 2;
         name = syntax->name_next_use[name])
        uses += syntax->name_role[name] == LLTOK_NAME_LOCAL;
    return uses == 1;
}

bool lltok_compare_term(struct comparer *self, const struct term *term, uint32_t operand) {
    const lltok_syntax *syntax = self->syntax;
    if ((!is_empty_range(term->type) && !has_type(self, term->type, operand)) ||
        (term->wants_one_use && !lltok_has_one_use(syntax, statement_of_operand(syntax, operand))))
        return false;
    if (term->kind == TERM_NODE)
        return statement_of_operand(syntax, operand) != LLTOK_NONE;
    if (term->kind <= TERM_VARIABLE && !term->wants_literal)
        return true;
    if (syntax->operand_local[operand] != LLTOK_NONE)
        return false;
    switch (term->kind) {
    case TERM_VARIABLE:
        return lltok_is_literal(&self->evaluator, syntax, operand);
    case TERM_NUMBER:
    case TERM_HEX:
        return has_number(self, term, operand);
    case TERM_GLOBAL:
    case TERM_GLOB:
        return has_name(self, term, operand);
    default:
        return lltok_is_constant(&self->evaluator, syntax, operand, term->value);
    }
}

bool lltok_is_same_value(struct comparer *self, uint32_t operand, uint32_t other) {
    const lltok_syntax *syntax = self->syntax;
    if (operand == other)
        return true;
    if ((syntax->operand_local[operand] & syntax->operand_local[other]) != LLTOK_NONE)
        return syntax->operand_local[operand] == syntax->operand_local[other];
    return lltok_are_same_constant(&self->evaluator, syntax, operand, other);
}

bool lltok_is_same_binding(struct comparer *self, uint32_t variable, uint32_t operand,
                           uint32_t other) {
    switch (kind_of_variable(self->pattern, variable)) {
    case LLTOK_VARIABLE_TYPE:
        return lltok_are_same_type(&self->evaluator, type_of_operand(self->syntax, operand),
                                   type_of_operand(self->syntax, other));
    case LLTOK_VARIABLE_PREDICATE:
        return predicate_from(self->syntax, operand) == predicate_from(self->syntax, other);
    default:
        return lltok_is_same_value(self, operand, other);
    }
}

// Nodes.

/// 0 for a property that patterns ignore.
static uint32_t sort_of_qualifier(const lltok_entity *entity, const struct property *property) {
    switch (property->role) {
    case PROPERTY_SCOPE:
    case PROPERTY_ORDERING:
        return QUALIFIES_ATOMIC;
    case PROPERTY_ADDRESS_SPACE:
        return QUALIFIES_SPACE;
    case PROPERTY_CLAUSE:
        return entity->token_kind[property->value] == LLTOK_WORD_cleanup ? QUALIFIES_CLEANUP
                                                                         : QUALIFIES_CLAUSE;
    default:
        return 0;
    }
}

uint32_t lltok_list_qualifiers(struct evaluator *evaluator, const lltok_syntax *syntax,
                               uint32_t statement, uint32_t sorts, struct buffer *out) {
    const lltok_syntax *details = lltok_details_of(evaluator, syntax, statement);
    uint32_t found = 0;
    out->size = 0;
    for (struct properties all = details ? properties_of(details) : (struct properties){0};
         all.first != all.end; all.first++) {
        const uint32_t sort = sort_of_qualifier(syntax->entity, all.first) & sorts;
        if (!sort)
            continue;
        const char *text = token_text(syntax->entity, all.first->value);
        const size_t length = token_length(syntax->entity, all.first->value);
        found |= sort;
        if (!(length == 1 && *text == '0')) // That address space need not be written.
            evaluator->out_of_memory |= !buffer_append(out, text, length);
    }
    return found;
}

static bool has_qualifiers(struct comparer *self, const struct node *node, uint32_t statement) {
    size_t size = 0;
    const char *wanted = interned_string(&self->pattern->strings, node->qualifiers, &size);
    lltok_list_qualifiers(&self->evaluator, self->syntax, statement, node->qualifier_sorts,
                          &self->qualifiers);
    return self->qualifiers.size == size &&
           (size == 0 || memcmp(self->qualifiers.data, wanted, size) == 0);
}

/// To an older edition, a newer opcode is a plain word.
static bool spells_opcode(const struct node *node, const lltok_syntax *syntax, uint32_t statement) {
    const uint32_t token = syntax->statement_opcode[statement];
    const lltok_kind opcode =
        lltok_kind_spelled(token_text(syntax->entity, token), token_length(syntax->entity, token));
    return opcode != LLTOK_KIND_PLAIN_WORD && has_kind(&node->opcodes, opcode);
}

static bool has_flags(const struct node *node, const lltok_syntax *syntax, uint32_t statement) {
    if (!node->flags.bits && node->absent_count == 0)
        return true;
    const struct flag_set flags = flags_at(syntax, statement);
    for (uint32_t i = 0; i < node->absent_count; i++)
        if (includes_flags(flags, node->absent_flags[i]))
            return false;
    return includes_flags(flags, node->flags);
}

static bool calls_commutative(struct comparer *self, uint32_t callee) {
    const struct global_name name = lltok_global_in(&self->evaluator, self->syntax, callee);
    return name.bytes && lltok_is_commutative_intrinsic(name.bytes, name.size);
}

static bool is_one(struct comparer *self, uint32_t operand) {
    struct number number;
    return lltok_number_of(&self->evaluator, (struct token_range){0},
                           value_of_operand(self->syntax, operand), &number) &&
           number.class == NUMBER_INTEGER && !number.negative && bit_length(&number.magnitude) == 1;
}

unsigned lltok_compare_node(struct comparer *self, const struct node *node, uint32_t statement) {
    const lltok_syntax *syntax = self->syntax;
    const lltok_kind opcode = opcode_at(syntax, statement);
    if (!has_kind(&node->opcodes, opcode) || !has_flags(node, syntax, statement) ||
        (opcode == LLTOK_KIND_PLAIN_WORD && !spells_opcode(node, syntax, statement)))
        return 0;
    const uint32_t terms = count_terms(node);
    struct operand_list operands = list_operands(syntax, statement, node->has_blocks, terms + 3);
    // An `alloca` without a count has the count 1.
    if (opcode == LLTOK_WORD_alloca && terms == 0 && operands.count == 1)
        operands.count -= is_one(self, operands.first);
    if (node->is_open ? operands.count < terms : operands.count != terms)
        return 0;
    if (!is_empty_range(node->type)) {
        uint32_t lone_type = find_lone_type(syntax, statement);
        if (lone_type == LLTOK_NONE || !has_type(self, node->type, lone_type))
            return 0;
    }
    if (node->qualifier_sorts && !has_qualifiers(self, node, statement))
        return 0;
    const lltok_kind predicate = syntax->statement_predicate[statement];
    if (node->has_predicates)
        return (has_kind(&node->predicates, predicate) ? AS_WRITTEN : 0U) |
               (has_kind(&node->swapped_predicates, predicate) ? SWAPPED : 0U);
    bool commutes = predicate || has_trait(opcode, LLTOK_TRAIT_COMMUTATIVE) ||
                    (is_call(opcode) && terms > 1 && operands.count == 3 &&
                     calls_commutative(self, operands.first));
    return commutes ? AS_WRITTEN | SWAPPED : AS_WRITTEN;
}
