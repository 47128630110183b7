#include "tools/match/compare.h"

#include "tools/match/globals.h"

/// The global that the operand is, or that it casts to call it. Otherwise LLTOK_NONE.
static uint32_t find_global(const lltok_syntax *syntax, uint32_t operand) {
    const uint32_t first = syntax->operand_first[operand];
    enum part part = part_of(syntax->entity->token_kind[first]);
    if (part != PART_OPERATOR || syntax->operand_role[operand] != LLTOK_OPERAND_CALLEE)
        return part == PART_GLOBAL ? first : LLTOK_NONE;
    uint32_t name = 0;
    for (uint32_t high = syntax->name_count; name < high;) {
        uint32_t middle = name + (high - name) / 2;
        if (syntax->name_token[middle] < first)
            name = middle + 1;
        else
            high = middle;
    }
    for (; name < syntax->name_count && syntax->name_token[name] < syntax->operand_end[operand];
         name++)
        if (syntax->name_role[name] == LLTOK_NAME_CALLEE)
            return syntax->name_token[name];
    return LLTOK_NONE;
}

static bool fits_name(const struct comparer *self, const struct term *term,
                      struct global_name name) {
    size_t size = 0;
    const char *wanted = interned_string(&self->pattern->strings, term->index, &size);
    if (term->kind == TERM_GLOB)
        return lltok_fits_glob(wanted, name.bytes, name.size) ||
               lltok_fits_glob(wanted, name.bytes, lltok_size_without_types(name.bytes, name.size));
    return name.size >= size && memcmp(name.bytes, wanted, size) == 0 &&
           name.numbered == (*kinds_of(term->value) == LLTOK_KIND_GLOBAL_ID) &&
           lltok_size_without_types(name.bytes, name.size) == size;
}

/// A callee also has the names that it is an alias of.
static bool has_name(struct comparer *self, const struct term *term, uint32_t operand) {
    const lltok_entity *entity = self->syntax->entity;
    uint32_t token = find_global(self->syntax, operand);
    if (token == LLTOK_NONE)
        return false;
    struct global_name name = {.numbered = entity->token_kind[token] == LLTOK_KIND_GLOBAL_ID};
    name.bytes = lltok_spell_name(&self->evaluator, entity, token, &name.size);
    int64_t alias = NO_ALIAS;
    if (self->aliases && self->syntax->operand_role[operand] == LLTOK_OPERAND_CALLEE)
        self->evaluator.out_of_memory |=
            !find_alias(self->aliases, entity->offset, name, &self->alias_key, &alias);
    // A chain that is longer than there are names has come round in a circle.
    for (size_t steps = 0; !fits_name(self, term, name); steps++)
        if (!follow_alias(self->aliases, &alias, &name) ||
            steps == interned_count(&self->aliases->keys) || --*self->allowance <= 0)
            return false;
    return true;
}

static bool has_number(struct comparer *self, const struct term *term, struct phrase type,
                       struct phrase value) {
    struct number number;
    if (!lltok_number_of(&self->evaluator, type, value, &number))
        return term->kind == TERM_ZERO && *kinds_of(value) == LLTOK_WORD_zeroinitializer;
    if (term->kind == TERM_ZERO)
        return number.magnitude.count == 0 && !number.negative && number.class != NUMBER_INFINITY;
    struct number bits;
    if (term->kind == TERM_HEX && number.class >= NUMBER_FLOAT)
        return lltok_number_of(&self->evaluator, (struct phrase){0}, term->value, &bits) &&
               is_same_number(&bits, &number);
    if (term->top_bit > 0 && number.class == NUMBER_INTEGER && number.negative) {
        const bool has_bits = lltok_has_bits(term->value, term->top_bit,
                                             lltok_scalar_type_of(&self->evaluator, type), &number);
        if (has_bits && term->kind == TERM_NUMBER)
            self->signed_miss = term;
        return has_bits && (term->kind == TERM_HEX || self->takes_bits);
    }
    size_t size = 0;
    const char *wanted = interned_string(&self->pattern->strings, term->index, &size);
    return size == size_of_number(&number) && memcmp(wanted, &number, size) == 0;
}

/// `call i32 @printf(...)` finds a call that spells out the function's whole type.
static bool has_type(struct comparer *self, struct phrase wanted, uint32_t operand) {
    struct phrase type = type_of_operand(self->syntax, operand);
    uint32_t end = type.first + (wanted.end - wanted.first);
    if (self->syntax->operand_role[operand] == LLTOK_OPERAND_CALLEE && end < type.end &&
        type.entity->token_kind[end] == LLTOK_KIND_LEFT_PAREN &&
        type.entity->token_kind[end - 1] != LLTOK_WORD_addrspace)
        type.end = end;
    return lltok_same_tokens(&self->evaluator, wanted, type);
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
    if ((!is_empty(term->type) && !has_type(self, term->type, operand)) ||
        (term->wants_one_use && !lltok_has_one_use(syntax, statement_of_operand(syntax, operand))))
        return false;
    if (term->kind == TERM_NODE)
        return statement_of_operand(syntax, operand) != LLTOK_NONE;
    if (term->kind <= TERM_VARIABLE && !term->wants_literal)
        return true;
    if (syntax->operand_local[operand] != LLTOK_NONE)
        return false;
    struct phrase type = type_of_operand(syntax, operand),
                  value = value_of_operand(syntax, operand);
    switch (term->kind) {
    case TERM_VARIABLE:
        return lltok_is_literal(&self->evaluator, type, value);
    case TERM_NUMBER:
    case TERM_HEX:
    case TERM_ZERO:
        return has_number(self, term, type, value);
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
    struct phrase a = value_of_operand(syntax, operand), b = value_of_operand(syntax, other);
    if (has_trait(*kinds_of(a), LLTOK_TRAIT_NAME))
        return lltok_same_tokens(&self->evaluator, a, b);
    return lltok_is_same_type(self, operand, other) &&
           lltok_are_same_constant(&self->evaluator, syntax, operand, other);
}

bool lltok_is_same_type(struct comparer *self, uint32_t operand, uint32_t other) {
    return lltok_same_tokens(&self->evaluator, type_of_operand(self->syntax, operand),
                             type_of_operand(self->syntax, other));
}

bool lltok_is_same_binding(struct comparer *self, uint32_t variable, uint32_t operand,
                           uint32_t other) {
    switch (kind_of_variable(self->pattern, variable)) {
    case LLTOK_VARIABLE_TYPE:
        return lltok_is_same_type(self, operand, other);
    case LLTOK_VARIABLE_PREDICATE:
        return predicate_from(self->syntax, operand) == predicate_from(self->syntax, other);
    default:
        return lltok_is_same_value(self, operand, other);
    }
}

/// To an older edition, a newer opcode is a plain word.
static bool spells_opcode(const struct node *node, const lltok_entity *entity, uint32_t token) {
    size_t length = token_length(entity, token);
    for (lltok_kind opcode = 0; (opcode = next_opcode(node, opcode));)
        if (strlen(lltok_kind_spelling(opcode)) == length &&
            memcmp(lltok_kind_spelling(opcode), token_text(entity, token), length) == 0)
            return true;
    return false;
}

static bool has_flags(const lltok_syntax *syntax, uint32_t statement, flag_set wanted) {
    for (uint32_t flag = 0;
         wanted && (flag = lltok_syntax_next_flag(syntax, statement, flag)) != LLTOK_NONE; flag++)
        wanted &= ~lltok_flags_of(syntax->entity->token_kind[flag]);
    return !wanted;
}

static bool calls_commutative(struct comparer *self, uint32_t callee) {
    uint32_t token = find_global(self->syntax, callee);
    size_t size = 0;
    const char *name = token == LLTOK_NONE
                           ? ""
                           : lltok_spell_name(&self->evaluator, self->syntax->entity, token, &size);
    return lltok_is_commutative_intrinsic(name, size);
}

static bool is_one(struct comparer *self, uint32_t operand) {
    const lltok_syntax *syntax = self->syntax;
    struct number number;
    return lltok_number_of(&self->evaluator, (struct phrase){0}, value_of_operand(syntax, operand),
                           &number) &&
           number.class == NUMBER_INTEGER && !number.negative && bit_length(&number.magnitude) == 1;
}

unsigned lltok_compare_node(struct comparer *self, const struct node *node, uint32_t statement) {
    const lltok_syntax *syntax = self->syntax;
    if (syntax->statement_kind[statement] != LLTOK_STATEMENT_INSTRUCTION)
        return 0;
    const uint32_t token = syntax->statement_opcode[statement];
    const lltok_kind opcode = syntax->entity->token_kind[token];
    if (!has_kind(&node->opcodes, opcode) || !has_flags(syntax, statement, node->flags) ||
        (opcode == LLTOK_KIND_PLAIN_WORD && !spells_opcode(node, syntax->entity, token)))
        return 0;
    for (uint32_t i = 0; i < node->absent_count; i++)
        if (has_flags(syntax, statement, node->absent_flags[i]))
            return 0;
    const uint32_t terms = count_terms(node);
    struct operand_list operands = list_operands(syntax, statement, node->has_blocks, terms + 3);
    // An `alloca` without a count has the count 1.
    if (opcode == LLTOK_WORD_alloca && terms == 0 && operands.count == 1)
        operands.count -= is_one(self, operands.first);
    if (node->is_open ? operands.count < terms : operands.count != terms)
        return 0;
    if (!is_empty(node->type)) {
        uint32_t lone_type = find_lone_type(syntax, statement);
        if (lone_type == LLTOK_NONE || !has_type(self, node->type, lone_type))
            return 0;
    }
    if (!is_empty(node->qualifiers) &&
        !lltok_same_tokens(&self->evaluator, node->qualifiers, find_qualifiers(syntax, statement)))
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
