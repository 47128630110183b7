// Reads a pattern that is spelled as a function.
#include "syntax/syntax.h"
#include "tools/match/compare.h"
#include "tools/match/proof.h"

static bool refuse_operand(struct proof *self, uint32_t operand, const char *cause) {
    return lltok_refuse(self->builder, self->syntax->operand_first[operand],
                        self->syntax->operand_end[operand], "%s", cause);
}

static bool check_result(struct proof *self, uint32_t result) {
    const lltok_entity *entity = self->syntax->entity;
    uint32_t name = result == LLTOK_NONE ? LLTOK_NONE : self->syntax->local_token[result];
    if (name == LLTOK_NONE)
        return true;
    uint32_t first = LLTOK_NONE;
    lltok_status status =
        lltok_syntax_find_local(self->syntax, entity->token_kind[name], token_text(entity, name),
                                token_length(entity, name), &first);
    return check_memory(self->builder, status == LLTOK_OK) &&
           (first == result || first == LLTOK_NONE ||
            lltok_refuse(self->builder, name, name + 1, "this name is defined twice"));
}

/// Also those that the root does not use, since a mistake in one may have cut it off.
static bool check_statements(struct proof *self) {
    const lltok_syntax *syntax = self->syntax;
    for (uint32_t statement = 0; statement < syntax->statement_count; statement++) {
        uint32_t opcode = syntax->statement_opcode[statement];
        if (opcode != LLTOK_NONE && syntax->entity->token_kind[opcode] == LLTOK_KIND_PLAIN_WORD &&
            syntax->statement_kind[statement] != LLTOK_STATEMENT_DEBUG_RECORD)
            return lltok_add_opcode(self->builder, &(struct node){0}, opcode);
        if (syntax->statement_kind[statement] == LLTOK_STATEMENT_OPAQUE)
            return refuse_statement(self, statement, "this is not a well-formed instruction");
        if (!check_result(self, syntax->statement_result[statement]))
            return false;
    }
    return true;
}

bool lltok_find_node(struct proof *self, uint32_t statement, uint32_t *node) {
    if ((*node = node_of(self, statement)) != LLTOK_NONE)
        return true;
    *node = self->builder->graph->node_count;
    if (!lltok_add_node(self->builder, self->syntax->statement_opcode[statement]))
        return false;
    self->statements[*node] = statement;
    const uint32_t result = self->syntax->statement_result[statement];
    size_t size = 0;
    const char *name = result == LLTOK_NONE ? NULL : lltok_name_of_local(self, result, &size);
    return !name || lltok_name_part(self->builder, name, size, *node);
}

const char *lltok_name_of_local(struct proof *self, uint32_t local, size_t *size) {
    const uint32_t number = lltok_syntax_local_number(self->syntax, local);
    *size = (size_t)(write_decimal(self->digits, number) - self->digits);
    return number != LLTOK_NONE || self->syntax->local_token[local] == LLTOK_NONE
               ? self->digits
               : lltok_spell_name(&self->builder->evaluator, self->syntax->entity,
                                  self->syntax->local_token[local], size);
}

static bool read_parameter(struct proof *self, uint32_t local, struct term *term) {
    size_t size = 0;
    const char *name = lltok_name_of_local(self, local, &size);
    return lltok_make_variable(self->builder, term, name, size, term->value.first);
}

static bool read_term(struct proof *self, uint32_t operand, struct term *term) {
    const lltok_syntax *syntax = self->syntax;
    struct token_range type = type_of_operand(syntax, operand);
    *term = (struct term){.type = self->has_exact_types ? type : (struct token_range){0},
                          .value = value_of_operand(syntax, operand)};
    uint32_t local = syntax->operand_local[operand];
    if (syntax->operand_role[operand] == LLTOK_OPERAND_BLOCK)
        return true;
    if (local == LLTOK_NONE && first_kind(term->value) == LLTOK_KIND_PLAIN_WORD)
        return refuse_operand(self, operand, "expected a constant, or a name with its `%`");
    if (local == LLTOK_NONE && part_of(first_kind(term->value)) != PART_LOCAL)
        return lltok_make_constant(self->builder, term, type);
    if (local == LLTOK_NONE || syntax->local_kind[local] == LLTOK_LOCAL_BLOCK)
        return refuse_operand(self, operand, "this is neither a parameter nor a result");
    if (syntax->local_kind[local] == LLTOK_LOCAL_PARAMETER)
        return read_parameter(self, local, term);
    term->kind = TERM_NODE;
    return lltok_find_node(self, syntax->local_row[local], &term->index);
}

static bool read_words(struct proof *self, struct node *node, uint32_t statement) {
    const lltok_syntax *syntax = self->syntax;
    const lltok_kind *kinds = syntax->entity->token_kind;
    uint32_t opcode = syntax->statement_opcode[statement];
    lltok_kind predicate = syntax->statement_predicate[statement];
    if (predicate && !lltok_takes_predicate(kinds[opcode], predicate))
        return refuse_statement(self, statement, "this comparison has no such predicate");
    if (predicate)
        lltok_add_predicate(node, predicate);
    for (uint32_t flag = 0; (flag = lltok_syntax_next_flag(syntax, statement, flag)) != LLTOK_NONE;
         flag++)
        if (!add_flag(&node->flags, kinds[flag]))
            return lltok_refuse_flag(self->builder, flag);
    node->flags.bits &= ~(uint32_t)FLAGS_OF_TAIL;
    return lltok_add_opcode(self->builder, node, opcode);
}

static bool read_qualifiers(struct proof *self, struct node *node, uint32_t statement) {
    struct builder *builder = self->builder;
    const lltok_syntax *details = lltok_details_of(&builder->evaluator, self->syntax, statement);
    const struct property *bundle = details ? find_property(details, PROPERTY_BUNDLE) : NULL;
    if (bundle)
        return lltok_refuse(builder, bundle->first, bundle->end,
                            "an operand bundle cannot be sought; remove it");
    struct buffer text = {0};
    node->qualifier_sorts =
        lltok_list_qualifiers(&builder->evaluator, self->syntax, statement, UINT32_MAX, &text);
    // The address space of an `alloca` is in the type of its result, also where it is not written.
    if (self->has_exact_types && opcode_at(self->syntax, statement) == LLTOK_WORD_alloca)
        node->qualifier_sorts |= QUALIFIES_SPACE;
    const int64_t index =
        lltok_intern(&builder->pattern->strings, text.size > 0 ? text.data : "", text.size);
    node->qualifiers = (uint32_t)index;
    buffer_free(&text);
    return check_memory(builder, index != NOT_INTERNED && !builder->evaluator.out_of_memory);
}

static bool read_node(struct proof *self, struct node *node, uint32_t statement) {
    if (!read_words(self, node, statement) || !read_qualifiers(self, node, statement))
        return false;
    uint32_t lone_type = find_lone_type(self->syntax, statement);
    if (self->has_exact_types && lone_type != LLTOK_NONE)
        node->type = type_of_operand(self->syntax, lone_type);
    struct operand_list operands = list_operands(self->syntax, statement, false, UINT32_MAX);
    struct term term;
    for (uint32_t i = 0; i < operands.count; i++)
        if (!read_term(self, operands.first + i * operands.stride, &term) ||
            !lltok_add_term(self->builder, node, term, term.value.first))
            return false;
    return true;
}

bool lltok_read_new_nodes(struct proof *self) {
    struct graph *graph = self->builder->graph;
    for (; self->read_nodes < graph->node_count; self->read_nodes++)
        if (!read_node(self, &graph->nodes[self->read_nodes], self->statements[self->read_nodes]))
            return false;
    return true;
}

/// The statement whose result a `ret` returns, or else LLTOK_NONE.
static uint32_t find_returned(const lltok_syntax *syntax, uint32_t ret) {
    const uint32_t operand = syntax->statement_operands[ret];
    return operand < syntax->statement_operands[ret + 1] ? statement_of_operand(syntax, operand)
                                                         : LLTOK_NONE;
}

/// The root is what the first block returns, or else the only result that any `ret` does.
static bool add_root(struct proof *self) {
    const lltok_syntax *syntax = self->syntax;
    uint32_t found = LLTOK_NONE;
    for (uint32_t statement = 0; statement < syntax->statement_count; statement++) {
        if (opcode_at(syntax, statement) != LLTOK_WORD_ret)
            continue;
        if (found != LLTOK_NONE && find_returned(syntax, statement) == LLTOK_NONE)
            continue;
        if (found != LLTOK_NONE && find_returned(syntax, found) != LLTOK_NONE)
            return refuse_statement(self, statement,
                                    "a pattern has one root, and so one `ret` of a result");
        found = statement;
        if (statement < syntax->block_statements[1])
            break;
    }
    if (found == LLTOK_NONE)
        return lltok_refuse(self->builder, 0, 1, "this function has no `ret` to give it a root");
    self->ret = found;
    uint32_t root = find_returned(syntax, found), node = 0;
    return root != LLTOK_NONE
               ? lltok_find_node(self, root, &node)
               : refuse_statement(self, found,
                                  "the function must return the result of an instruction, which "
                                  "is the pattern's root");
}

bool lltok_read_function_pattern(struct builder *self, uint32_t flags) {
    lltok_syntax *syntax = lltok_syntax_new();
    struct proof proof = {
        .builder = self, .syntax = syntax, .has_exact_types = flags & LLTOK_PATTERN_EXACT_TYPES};
    const bool is_good =
        check_memory(self, syntax && lltok_syntax_parse(syntax, self->entity) == LLTOK_OK) &&
        check_statements(&proof) && add_root(&proof) && lltok_read_new_nodes(&proof) &&
        ((flags & LLTOK_PATTERN_ROOT_ONLY) || lltok_read_premises(&proof));
    lltok_syntax_free(syntax);
    return is_good;
}
