// Reads a pattern in the nested spelling:
//
//   instruction = ["tail"] opcode {"|" opcode} {["!"] flag | predicate {"|" predicate}}
//                 [type [","]] operands ["to" type]
//   operands    = [operand {"," operand}] [[","] "..."] | operand ["(" operands ")"]    for a call
//   operand     = [type] (value | "[" value "," value "]")                              for a phi
//   value       = {"oneuse"} ("_" | variable | constant | glob | "(" part ")")
//   part        = [variable "="] (instruction | value)
//
// A predicate and a type may each be a variable too. The parser of IR reads types and constants.
//
// NOLINTBEGIN(misc-no-recursion): each level adds a node or a parenthesis, and both are limited.
#include "tools/match/nested.h"

enum { DEEPEST = 4 * MOST_NODES };

static bool is_word(const struct parser *self, uint32_t token, const char *word) {
    return self->kinds[token] == LLTOK_KIND_PLAIN_WORD &&
           token_length(self->entity, token) == strlen(word) &&
           memcmp(token_text(self->entity, token), word, strlen(word)) == 0;
}

static bool take_word(struct parser *self, const char *word) {
    return is_word(self, self->at, word) && ++self->at;
}

static struct token_range range_from(const struct parser *self, uint32_t first) {
    return (struct token_range){self->entity, first, self->at};
}

static struct reading try_type(const struct parser *self) {
    return lltok_read_type_from(&self->builder->evaluator, self->entity, self->at);
}

static struct reading try_constant(const struct parser *self) {
    return lltok_read_constant_from(&self->builder->evaluator, self->entity, self->at);
}

// Types.

/// The type is empty if there is none.
static bool read_type(struct parser *self, struct token_range *type) {
    const uint32_t first = self->at;
    const struct reading found = try_type(self), constant = try_constant(self);
    // It was meant as a type if the parser gets further so. But `<0, 1>` lacks its types.
    if (found.end == first && constant.end == first &&
        found.error > constant.error + (self->kinds[found.error] != LLTOK_KIND_PLAIN_WORD))
        return lltok_refuse(self->builder, found.error, found.error + 1,
                            "a type must be written out as in IR; `T` matches any");
    self->at = names_type(self, first) && precedes_operand(self) ? first + 1 : found.end;
    *type = range_from(self, first);
    return true;
}

static bool is_named_type(struct token_range type) {
    return is_one_token(type) && part_of(first_kind(type)) == PART_LOCAL;
}

static bool refuse_local(struct parser *self, uint32_t token) {
    return lltok_refuse(self->builder, token, token + 1,
                        "a name with `%%` is a type here; write a variable as `X`");
}

// Values.

static bool read_instruction(struct parser *self, struct term *term);

/// Returns the size of a name with wildcards that starts here, and else 0.
static size_t measure_glob(const struct parser *self) {
    if (peek(self) == 0 || *token_text(self->entity, self->at) != '@')
        return 0;
    const char *text = token_text(self->entity, self->at), *at = text + 1;
    bool has_wildcard = false;
    for (const char *end = self->entity->text + self->entity->size;
         at < end && (is_name_byte(*at) || *at == '*' || *at == '?'); at++)
        has_wildcard |= !is_name_byte(*at);
    return has_wildcard ? (size_t)(at - text) : 0;
}

static bool read_glob(struct parser *self, struct term *term) {
    const char *text = token_text(self->entity, self->at);
    size_t size = measure_glob(self);
    while (peek(self) != 0 && token_text(self->entity, self->at) < text + size)
        self->at++;
    return lltok_make_glob(self->builder, term, text + 1, size - 1);
}

/// A malformed one counts. An opcode starts one only as in `inttoptr (i64 1 to ptr)`.
static bool starts_constant(const struct parser *self) {
    const struct reading found = try_constant(self);
    if (has_trait(peek(self), LLTOK_TRAIT_INSTRUCTION))
        return found.has_parts;
    return part_of(peek(self)) != PART_LOCAL && (found.end > self->at || found.error > self->at);
}

static bool read_constant(struct parser *self, struct term *term) {
    const uint32_t first = self->at;
    const struct reading found = try_constant(self);
    if (found.end > first) {
        self->at = found.end;
        term->value = range_from(self, first);
        return lltok_make_constant(self->builder, term, term->type);
    }
    if (self->kinds[found.error] == LLTOK_KIND_PLAIN_WORD)
        return lltok_refuse(self->builder, found.error, found.error + 1,
                            "a constant must be written out; `C` matches any, vectors too");
    if (self->kinds[found.error] == 0 && found.has_parts)
        return REFUSE(self, "this constant is not closed");
    return lltok_refuse(self->builder, first, found.error + 1,
                        "write this constant as in IR, with a type before each element");
}

static bool read_value(struct parser *self, struct term *term);
static bool read_either(struct parser *self, struct term *term);

/// `L = load P`. The name is known from here on, since a `phi` inside the part may use it.
static bool read_named_part(struct parser *self, struct term *term) {
    struct builder *builder = self->builder;
    const uint32_t token = self->at, node = builder->graph->node_count;
    const char *name = token_text(self->entity, token);
    const size_t size = token_length(self->entity, token);
    if (lltok_find_interned(&builder->pattern->variables, name, size) != NOT_INTERNED ||
        lltok_find_interned(&builder->parts, name, size) != NOT_INTERNED)
        return REFUSE(self, "this name is taken; name an instruction where it first stands");
    if (interned_count(&builder->parts) == MOST_NODES)
        return REFUSE(self, "a pattern can have at most %d named parts", MOST_NODES);
    self->at += 2;
    return lltok_name_part(builder, name, size, node) && read_either(self, term) &&
           ((term->kind == TERM_NODE && term->index == node && builder->graph->node_count > node) ||
            lltok_refuse(builder, token, self->at, "only an instruction can be given a name"));
}

static bool read_variable(struct parser *self, struct term *term) {
    const uint32_t token = self->at++;
    const char *name = token_text(self->entity, token);
    const size_t size = token_length(self->entity, token);
    const int64_t part = lltok_find_interned(&self->builder->parts, name, size);
    if (peek(self) == LLTOK_KIND_EQUAL)
        return REFUSE(self, "a named instruction goes in parentheses, as in `(L = load P)`");
    if (part == NOT_INTERNED)
        return lltok_make_variable(self->builder, term, name, size, token);
    term->kind = TERM_NODE;
    term->index = self->builder->part_nodes[part];
    return true;
}

/// Where both an instruction and a value may stand. A misspelled opcode counts as an instruction.
static bool read_either(struct parser *self, struct term *term) {
    if (is_variable(self, self->at) && self->kinds[self->at + 1] == LLTOK_KIND_EQUAL)
        return read_named_part(self, term);
    bool is_value = peek(self) == LLTOK_KIND_LEFT_PAREN || is_word(self, self->at, "oneuse") ||
                    is_word(self, self->at, "_") || starts_constant(self) || measure_glob(self) ||
                    (is_variable(self, self->at) && ends_operand(self->kinds[self->at + 1]));
    return is_value ? read_value(self, term) : read_instruction(self, term);
}

static bool refuse_value(struct parser *self) {
    lltok_kind kind = peek(self);
    if (has_trait(kind, LLTOK_TRAIT_INSTRUCTION))
        return REFUSE(self, "an instruction that is an operand goes in parentheses");
    if (kind == LLTOK_KIND_PLAIN_WORD)
        return lltok_refuse_flag(self->builder, self->at);
    if (part_of(kind) == PART_LOCAL)
        return refuse_local(self, self->at);
    if (has_trait(kind, LLTOK_TRAIT_KEYWORD))
        return REFUSE(self, "`%.*s` has no place here; expected an operand",
                      QUOTED(self->builder, self->at));
    return REFUSE(self, "expected an operand: a variable, `_`, a constant or an instruction in "
                        "parentheses");
}

static bool read_value(struct parser *self, struct term *term) {
    while (take_word(self, "oneuse"))
        term->wants_one_use = true;
    if (peek(self) == LLTOK_KIND_LEFT_PAREN) {
        if (++self->depth > DEEPEST)
            return REFUSE(self, "parentheses can be nested at most %d deep", DEEPEST);
        self->at++;
        bool is_good = read_either(self, term) &&
                       (take(self, LLTOK_KIND_RIGHT_PAREN) || REFUSE(self, "expected `,` or `)`"));
        self->depth--;
        return is_good;
    }
    if (take_word(self, "_"))
        return true;
    if (is_variable(self, self->at))
        return read_variable(self, term);
    if (term->wants_one_use)
        return REFUSE(self, "expected an instruction in parentheses after `oneuse`");
    return measure_glob(self)      ? read_glob(self, term)
           : starts_constant(self) ? read_constant(self, term)
                                   : refuse_value(self);
}

// Instructions.

static bool calls(lltok_kind opcode) {
    return is_call(opcode);
}

static bool does_not_call(lltok_kind opcode) {
    return !is_call(opcode);
}

static bool may_take_integers(lltok_kind opcode) {
    return lltok_opcodes[opcode].from != CLASS_FLOAT;
}

/// Whether a type and a comma come before its operands.
static bool starts_with_type(lltok_kind opcode) {
    return lltok_opcodes[opcode].starts_with_type || opcode == LLTOK_WORD_landingpad;
}

static bool has_types_of_its_own(lltok_kind opcode) {
    return !is_binary(opcode) && opcode != LLTOK_WORD_phi;
}

static bool has_target_type(lltok_kind opcode) {
    return shape_of_opcode(opcode) == SHAPE_CAST;
}

static bool read_term(struct parser *self, struct node *node, struct token_range type) {
    struct term term = {.type = type};
    if (!is_empty_range(type) && names_type(self, type.first)) {
        term.type = (struct token_range){0};
        if (!lltok_make_binder(self->builder, &term.type_variable, type.first, LLTOK_VARIABLE_TYPE))
            return false;
    }
    if (peek(self) == LLTOK_KIND_INTEGER_LITERAL && !any_opcode(node, may_take_integers))
        return REFUSE(self, "this operand is a float, so it needs a point, as in `2.0`");
    return read_value(self, &term) && lltok_add_term(self->builder, node, term, self->at - 1);
}

/// `[A, B]`, and not an array or its type.
static bool starts_incoming_pair(const struct parser *self, const struct node *node) {
    return has_kind(&node->opcodes, LLTOK_WORD_phi) && peek(self) == LLTOK_KIND_LEFT_BRACKET &&
           try_type(self).end == self->at && try_constant(self).end == self->at;
}

static bool expect(struct parser *self, lltok_kind kind) {
    return take(self, kind) || REFUSE(self, "expected `%s`", lltok_kind_spelling(kind));
}

static bool read_operand(struct parser *self, struct node *node, struct token_range type) {
    if (count_terms(node) == 0)
        node->has_blocks = starts_incoming_pair(self, node);
    if (!node->has_blocks)
        return read_term(self, node, type);
    return expect(self, LLTOK_KIND_LEFT_BRACKET) && read_term(self, node, type) &&
           expect(self, LLTOK_KIND_COMMA) && read_term(self, node, (struct token_range){0}) &&
           expect(self, LLTOK_KIND_RIGHT_BRACKET);
}

static bool read_operand_type(struct parser *self, const struct node *node,
                              struct token_range *type) {
    *type = (struct token_range){0};
    return starts_incoming_pair(self, node) || read_type(self, type);
}

/// There is at least one, or `...`. If the first has a type, that has been read.
static bool read_operands(struct parser *self, struct node *node, struct token_range type) {
    struct token_range shared =
        any_opcode(node, has_types_of_its_own) ? (struct token_range){0} : type;
    for (;;) {
        if (is_empty_range(type) && (node->is_open = take(self, LLTOK_KIND_ELLIPSIS)))
            return peek(self) != LLTOK_KIND_COMMA || REFUSE(self, "nothing can follow `...`");
        if (is_named_type(type) && ends_operand(peek(self)))
            return refuse_local(self, type.first);
        if (!read_operand(self, node, is_empty_range(type) ? shared : type))
            return false;
        if (!take(self, LLTOK_KIND_COMMA) && peek(self) != LLTOK_KIND_ELLIPSIS)
            return true;
        if (!read_operand_type(self, node, &type))
            return false;
    }
}

static bool read_call(struct parser *self, struct node *node, struct token_range type) {
    if (!read_term(self, node, type))
        return false;
    node->is_open = !take(self, LLTOK_KIND_LEFT_PAREN);
    if (node->is_open || take(self, LLTOK_KIND_RIGHT_PAREN))
        return true;
    return read_type(self, &type) && read_operands(self, node, type) &&
           (take(self, LLTOK_KIND_RIGHT_PAREN) || REFUSE(self, "expected `,` or `)`"));
}

/// The variable in `load T, P`, and then the first type that is written.
static bool read_first_type(struct parser *self, struct node *node, struct token_range *type) {
    *type = (struct token_range){0};
    const lltok_kind next = peek(self) ? self->kinds[self->at + 1] : 0;
    if (names_type(self, self->at) && any_opcode(node, calls) && next == LLTOK_KIND_LEFT_PAREN)
        return true; // It is the callee.
    if (names_type(self, self->at) && any_opcode(node, starts_with_type) &&
        (next == LLTOK_KIND_COMMA || has_kind(&node->opcodes, LLTOK_WORD_alloca))) {
        if (!lltok_make_binder(self->builder, &node->type_variable, self->at++,
                               LLTOK_VARIABLE_TYPE))
            return false;
        take(self, LLTOK_KIND_COMMA);
    }
    return read_operand_type(self, node, type);
}

/// All that follows the flags and predicates, up to any `to`.
static bool read_rest(struct parser *self, struct node *node) {
    struct token_range type;
    if (!read_first_type(self, node, &type))
        return false;
    bool is_last = ends_operand(peek(self)) && peek(self) != LLTOK_KIND_COMMA;
    if (is_named_type(type) && is_last && !has_kind(&node->opcodes, LLTOK_WORD_alloca))
        return refuse_local(self, type.first);
    if (!is_empty_range(type) && !node->type_variable.is_used && !names_type(self, type.first) &&
        (any_opcode(node, starts_with_type) || (has_kind(&node->opcodes, LLTOK_WORD_ret) &&
                                                first_kind(type) == LLTOK_WORD_void && is_last))) {
        if (is_last || peek(self) == LLTOK_KIND_ELLIPSIS || take(self, LLTOK_KIND_COMMA)) {
            node->type = type;
            if (!read_type(self, &type))
                return false;
        } else if (is_one_token(type) && first_kind(type) != LLTOK_WORD_ptr) {
            return REFUSE(self, "expected `,` after the type");
        }
    }
    if (is_last || take(self, LLTOK_KIND_ELLIPSIS)) {
        node->is_open = true;
        return is_empty_range(type) ||
               lltok_add_term(self->builder, node, (struct term){.type = type}, type.first);
    }
    return any_opcode(node, calls) ? read_call(self, node, type) : read_operands(self, node, type);
}

static bool read_target_type(struct parser *self, struct node *node) {
    if (is_variable(self, self->at))
        return lltok_make_binder(self->builder, &node->type_variable, self->at++,
                                 LLTOK_VARIABLE_TYPE);
    return read_type(self, &node->type) &&
           (!is_empty_range(node->type) || REFUSE(self, "expected a type"));
}

/// A pattern that nothing could match is a mistake.
static bool check_arity(struct parser *self, const struct node *node, uint32_t first) {
    const uint32_t count = count_terms(node);
    struct arity arity = {0};
    lltok_kind last = 0;
    for (lltok_kind opcode = 0; (opcode = next_opcode(node, opcode)); last = opcode) {
        arity = lltok_arity_of(opcode);
        if (count <= arity.most && (count >= arity.least || node->is_open))
            return true;
    }
    uint32_t limit = count > arity.most ? arity.most : arity.least;
    return lltok_refuse(self->builder, first, self->at, "`%s` has %s%u operand%s, not %u%s",
                        lltok_kind_spelling(last),
                        arity.least == arity.most ? ""
                        : count > arity.most      ? "at most "
                                                  : "at least ",
                        limit, limit == 1 ? "" : "s", count,
                        count < limit ? "; write `_` for any one, or `...` for the rest" : "");
}

static bool read_instruction(struct parser *self, struct term *term) {
    const uint32_t first = self->at;
    term->kind = TERM_NODE;
    term->index = self->builder->graph->node_count;
    struct node *node = lltok_add_node(self->builder, first);
    if (!node || !lltok_read_words(self, node))
        return false;
    if (any_opcode(node, calls) && any_opcode(node, does_not_call) && !ends_operand(peek(self)) &&
        peek(self) != LLTOK_KIND_ELLIPSIS)
        return lltok_refuse(
            self->builder, first, self->at,
            "a call has its operands in another form, so these cannot share theirs");
    if (!read_rest(self, node))
        return false;
    if (any_opcode(node, has_target_type) && take(self, LLTOK_WORD_to) &&
        !read_target_type(self, node))
        return false;
    // What else follows is the better cause, if a comma is missing.
    return (peek(self) != 0 && peek(self) != LLTOK_KIND_RIGHT_PAREN) ||
           check_arity(self, node, first);
}

bool lltok_read_nested_pattern(struct builder *self) {
    struct parser parser = {self, self->entity, self->entity->token_kind, 0, 0};
    if (part_of(peek(&parser)) == PART_LOCAL && parser.kinds[1] == LLTOK_KIND_EQUAL)
        return REFUSE(&parser, "put named instructions in a function that returns the root, or "
                               "nest them, as in `add (L = load P), L`");
    struct term root = {0};
    if (!read_either(&parser, &root))
        return false;
    if (root.kind != TERM_NODE)
        return lltok_refuse(self, 0, parser.at, "expected an instruction, such as `add X, 1`");
    if (peek(&parser) == LLTOK_KIND_RIGHT_PAREN)
        return REFUSE(&parser, "this parenthesis closes nothing");
    self->graph->root_wants_one_use = root.wants_one_use;
    return peek(&parser) == 0 || REFUSE(&parser, "expected `,` or the end of the pattern");
}

// NOLINTEND(misc-no-recursion)
