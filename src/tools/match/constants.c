#include "tools/match/constants.h"

#include "ir/constants.h"
#include "ir/evaluate.h"
#include "ir/function.h"
#include "lex/kinds/editions.h"
#include "tools/match/operands.h"

static bool make_view(struct evaluator *self) {
    struct ir *ir = lltok_new_ir(NEWEST_EDITION);
    if (ir && (self->view = lltok_new_view(ir)))
        return self->view->accepts_shorthand = true;
    lltok_free_ir(ir);
    self->out_of_memory = true;
    return false;
}

/// A view of the entity, or NULL if memory is short.
static struct view *view_of(struct evaluator *self, const lltok_entity *entity) {
    if (self->entity == entity)
        return self->view;
    if (!self->view && !make_view(self))
        return NULL;
    if (!self->entity) {
        lltok_clear_ir(self->view->ir);
        self->view->ir->is_excerpt = true;
    }
    view_borrowed_entity(self->view, self->entity = entity);
    return self->view;
}

void lltok_free_evaluator(struct evaluator *self) {
    struct ir *ir = self->view ? self->view->ir : NULL;
    lltok_free_view(self->view);
    lltok_free_ir(ir);
    buffer_free(&self->ids);
    buffer_free(&self->result_types);
}

static struct span span_of(struct token_range range) {
    return (struct span){range.first, range.end};
}

/// What `ir` cannot evaluate, such as metadata or a malformed type, goes by its spelling.
static ir_id or_spelling(struct evaluator *self, ir_id id, struct token_range range) {
    id = id ? id : lltok_join_tokens(self->view, CONSTANT_SPELLED, span_of(range));
    self->out_of_memory |= lacks_memory(self->view->ir);
    return id;
}

/// Fills an empty column with zeros. NULL if memory is short.
static ir_id *column_of(struct evaluator *self, struct buffer *column, size_t count) {
    if (column->size == 0 && buffer_reserve(column, count * sizeof(ir_id)))
        memset(column->data, 0, column->size = count * sizeof(ir_id));
    self->out_of_memory |= column->size == 0;
    return column->size > 0 ? ITEMS(ir_id, *column) : NULL;
}

// Syntax.

const char *lltok_spell_name(struct evaluator *self, const lltok_entity *entity, uint32_t token,
                             size_t *size) {
    const char *text = token_text(entity, token);
    *size = token_length(entity, token) - 1;
    if ((text[1] != '"' && text[1] != '0') || !view_of(self, entity))
        return text + 1;
    text = lltok_bytes_at(self->view, token, size);
    self->out_of_memory |= lacks_memory(self->view->ir);
    return text;
}

const lltok_syntax *lltok_details_of(struct evaluator *self, const lltok_syntax *syntax,
                                     uint32_t statement) {
    const struct view *view = view_of(self, syntax->entity);
    if (view &&
        lltok_parse_instruction(view->syntax, syntax->entity, syntax->statement_opcode[statement],
                                PARSE_DETAILS) == LLTOK_OK)
        return view->syntax;
    self->out_of_memory = true;
    return NULL;
}

struct longest_term {
    struct term term; ///< It ends where it starts, until there is one.
    bool has_any_term;
};

static void keep_longest(void *context, const struct term *term) {
    struct longest_term *longest = context;
    longest->has_any_term = true;
    if (term->first == longest->term.first)
        longest->term = *term;
}

/// Stores the longest term that starts at the range's first token.
static struct reading read_term(struct evaluator *self, enum goal goal, struct token_range range,
                                struct term *term) {
    struct longest_term longest = {.term = {.first = range.first, .end = range.first}};
    uint32_t error = range.first;
    if (view_of(self, range.entity)) {
        struct term_parser *parser = &self->view->terms;
        parser->on_term = keep_longest;
        parser->context = &longest;
        parser->reported = UINT32_MAX;
        lltok_parse_terms(parser, range.entity, goal, range.first, range.end);
        self->out_of_memory |= parser->out_of_memory;
        parser->out_of_memory = false;
        parser->context = NULL;
        error = parser->error.token;
    }
    *term = longest.term;
    return (struct reading){term->end, error, longest.has_any_term};
}

struct reading lltok_read_type_from(struct evaluator *self, const lltok_entity *entity,
                                    uint32_t first) {
    return read_term(self, GOAL_TYPE, (struct token_range){entity, first, entity->token_count},
                     &(struct term){0});
}

struct reading lltok_read_constant_from(struct evaluator *self, const lltok_entity *entity,
                                        uint32_t first) {
    return read_term(self, GOAL_VALUE, (struct token_range){entity, first, entity->token_count},
                     &(struct term){0});
}

// Types.

/// NO_ID if no type is written.
static ir_id type_of(struct evaluator *self, struct token_range type) {
    struct view *view = is_empty_range(type) ? NULL : view_of(self, type.entity);
    return view ? or_spelling(self, type_at(view, span_of(type)), type) : NO_ID;
}

bool lltok_are_same_type(struct evaluator *self, struct token_range a, struct token_range b) {
    return type_of(self, a) == type_of(self, b);
}

bool lltok_returns_type(struct evaluator *self, struct token_range function,
                        struct token_range result) {
    const ir_id wanted = type_of(self, result), id = type_of(self, function);
    return id && tag_at(self->view->ir, id) == TYPE_FUNCTION &&
           item_at(self->view->ir, id)->parts[0] == wanted;
}

static uint32_t width_of_lanes(const struct evaluator *self, ir_id type) {
    return type ? (uint32_t)lltok_bits_of_type(self->view->ir, lane_type(self->view->ir, type)) : 0;
}

uint32_t lltok_width_of_type(struct evaluator *self, struct token_range type) {
    return width_of_lanes(self, type_of(self, type));
}

static void find_result_types(struct evaluator *self, const lltok_syntax *syntax, ir_id *types) {
    struct view *view = view_of(self, syntax->entity);
    struct function function = {0};
    const bool is_read = view &&
                         lltok_parse(view->syntax, entity_of(view), PARSE_DETAILS) == LLTOK_OK &&
                         lltok_read_function(&function, view);
    self->out_of_memory |= !is_read;
    for (uint32_t i = 0; is_read && i < syntax->statement_count; i++)
        types[i] = i < view->syntax->statement_count ? function.statements[i].type : NO_ID;
    function_free(&function);
    if (view)
        view->local_types = NULL;
}

/// A use has the type written, even where only the body of a named type would give it.
uint32_t lltok_width_of_result(struct evaluator *self, const lltok_syntax *syntax,
                               uint32_t statement) {
    const uint32_t local = syntax->statement_result[statement];
    for (uint32_t name = local == LLTOK_NONE ? LLTOK_NONE : syntax->local_first_use[local];
         name != LLTOK_NONE; name = syntax->name_next_use[name]) {
        const uint32_t use =
            last_within(syntax->operand_first, syntax->operand_count, syntax->name_token[name]);
        if (syntax->operand_count > 0 && syntax->operand_local[use] == local)
            return syntax->operand_role[use] == LLTOK_OPERAND_CALLEE
                       ? 0
                       : lltok_width_of_type(self, type_of_operand(syntax, use));
    }
    const bool is_known = self->result_types.size > 0;
    ir_id *types = column_of(self, &self->result_types, syntax->statement_count);
    if (types && !is_known)
        find_result_types(self, syntax, types);
    return types ? width_of_lanes(self, types[statement]) : 0;
}

// Constants.

static ir_id constant_of(struct evaluator *self, struct token_range type,
                         struct token_range value) {
    const ir_id id = type_of(self, type);
    struct view *view = view_of(self, value.entity);
    return view ? or_spelling(self, lltok_constant_at(view, id, span_of(value), FIND_VALUE).id,
                              value)
                : NO_ID;
}

/// Many matches may share a long constant, so each is evaluated once.
static ir_id constant_of_operand(struct evaluator *self, const lltok_syntax *syntax,
                                 uint32_t operand) {
    const struct token_range value = value_of_operand(syntax, operand);
    ir_id *ids = is_one_token(value) ? NULL : column_of(self, &self->ids, syntax->operand_count);
    if (ids && ids[operand])
        return ids[operand];
    const ir_id id = constant_of(self, type_of_operand(syntax, operand), value);
    if (ids)
        ids[operand] = id;
    return id;
}

bool lltok_number_of(struct evaluator *self, struct token_range type, struct token_range value,
                     struct number *number) {
    if (!is_one_token(value)) { // A vector's lanes have their types written.
        const ir_id vector = constant_of(self, (struct token_range){0}, value);
        return vector && lltok_number_of_constant(self->view->ir, vector, number);
    }
    const ir_id id = type_of(self, type);
    return lltok_read_number(
        first_kind(value), token_text(value.entity, value.first),
        token_length(value.entity, value.first),
        id ? lltok_scalar_type_of(self->view->ir, id) : (struct scalar_type){0}, number);
}

bool lltok_number_of_operand(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand,
                             struct number *number) {
    const struct token_range value = value_of_operand(syntax, operand);
    if (is_one_token(value))
        return lltok_number_of(self, type_of_operand(syntax, operand), value, number);
    const ir_id id = constant_of_operand(self, syntax, operand);
    return id && lltok_number_of_constant(self->view->ir, id, number);
}

bool lltok_is_literal(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand) {
    const struct token_range value = value_of_operand(syntax, operand);
    struct term term = {0};
    if (read_term(self, GOAL_VALUE, value, &term).end != value.end)
        return false;
    if (term.kind != TERM_SPLAT)
        return term.kind == TERM_LITERAL || (term.kind >= TERM_BYTES && term.kind <= TERM_VECTOR);
    // That of a scalable vector is short for a `shufflevector` expression.
    const ir_id vector = type_of(self, type_of_operand(syntax, operand));
    return !(item_at(self->view->ir, vector)->marks & TERM_IS_SCALABLE);
}

bool lltok_is_constant(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand,
                       struct token_range value) {
    return constant_of_operand(self, syntax, operand) ==
           constant_of(self, type_of_operand(syntax, operand), value);
}

bool lltok_are_same_constant(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand,
                             uint32_t other) {
    const struct token_range a = value_of_operand(syntax, operand),
                             b = value_of_operand(syntax, other);
    // A name is one value whatever type stands before it, which for a callee is not its own.
    if (is_one_token(a) && has_trait(first_kind(a), LLTOK_TRAIT_NAME) && view_of(self, a.entity)) {
        const bool is_same = symbol_at(self->view, a.first) == symbol_at(self->view, b.first);
        self->out_of_memory |= lacks_memory(self->view->ir);
        return is_same && is_one_token(b);
    }
    return lltok_are_same_type(self, type_of_operand(syntax, operand),
                               type_of_operand(syntax, other)) &&
           constant_of_operand(self, syntax, operand) == constant_of_operand(self, syntax, other);
}
