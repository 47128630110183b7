#include "syntax/shapes.h"

#include "outline/roles.h"

/// Passes over a token that must be there.
ALWAYS_INLINE const lltok_kind *expect(const lltok_kind *at, lltok_kind kind) {
    return at && *at == kind ? at + 1 : NULL;
}

ALWAYS_INLINE const lltok_kind *read_untyped(struct syntax *self, const lltok_kind *at,
                                             struct range type, uint8_t role) {
    return at ? read_value(self, at, type, role, LLTOK_NAME_LOCAL) : NULL;
}

ALWAYS_INLINE const lltok_kind *read_typed(struct syntax *self, const lltok_kind *at) {
    return at ? read_typed_value(self, at, LLTOK_OPERAND_VALUE) : NULL;
}

ALWAYS_INLINE const lltok_kind *read_lone_type(struct syntax *self, const lltok_kind *at) {
    const lltok_kind *end = at ? read_type(self, at) : NULL;
    if (end)
        add_type_operand(self, (struct range){at, end});
    return end;
}

/// A typed value, or a type alone if a comma or the next statement follows it.
ALWAYS_INLINE const lltok_kind *read_item(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    if (!type.end)
        return NULL;
    bool is_alone = *type.end == LLTOK_KIND_COMMA ||
                    (!is_used_local(type.end) && *type.end != LLTOK_KIND_INTEGER_LITERAL &&
                     (*type.end == LLTOK_KIND_RIGHT_BRACE || lltok_starts_afresh(type.end)));
    if (!is_alone)
        return read_untyped(self, type.end, type,
                            *at == LLTOK_WORD_label ? LLTOK_OPERAND_BLOCK : LLTOK_OPERAND_VALUE);
    add_type_operand(self, type);
    return type.end;
}

/// Orderings and scopes, and words that a later release may put at the end of an instruction.
ALWAYS_INLINE const lltok_kind *read_trailing_words(struct syntax *self, const lltok_kind *at) {
    while (at && UNLIKELY(has_trait(*at, LLTOK_TRAIT_ATOMIC) || is_unknown_word(at)))
        at = read_word(self, at);
    return at;
}

ALWAYS_INLINE const lltok_kind *read_list(struct syntax *self, const lltok_kind *at) {
    at = read_trailing_words(self, read_item(self, at));
    while (at && *at == LLTOK_KIND_COMMA) {
        if (at[1] == LLTOK_WORD_align) {
            at = expect(at + 2, LLTOK_KIND_INTEGER_LITERAL);
        } else if (starts_attachment(at + 1)) {
            break;
        } else if (at[1] == LLTOK_KIND_INTEGER_LITERAL) {
            at = read_untyped(self, at + 1, (struct range){at + 1, at + 1}, LLTOK_OPERAND_INDEX);
        } else if (at[1] == LLTOK_WORD_addrspace) {
            at = read_word(self, at + 1);
        } else {
            at = read_trailing_words(self, read_item(self, at + 1));
        }
    }
    return at;
}

ALWAYS_INLINE const lltok_kind *read_pair(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    at = read_untyped(self, type.end, type, LLTOK_OPERAND_VALUE);
    return read_untyped(self, expect(at, LLTOK_KIND_COMMA), type, LLTOK_OPERAND_VALUE);
}

static const lltok_kind *read_phi(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    for (at = type.end; at && *at == LLTOK_KIND_LEFT_BRACKET;) {
        at = expect(read_untyped(self, at + 1, type, LLTOK_OPERAND_VALUE), LLTOK_KIND_COMMA);
        at = read_untyped(self, at, (struct range){at, at}, LLTOK_OPERAND_BLOCK);
        at = expect(at, LLTOK_KIND_RIGHT_BRACKET);
        if (!at || *at != LLTOK_KIND_COMMA || at[1] != LLTOK_KIND_LEFT_BRACKET)
            break;
        at++;
    }
    return at;
}

ALWAYS_INLINE const lltok_kind *read_argument(struct syntax *self, const lltok_kind *at,
                                              uint8_t role) {
    struct range type = {at, read_type(self, at)};
    if (!type.end)
        return NULL;
    if (*at == LLTOK_WORD_metadata) {
        struct range value = {type.end, lltok_read_metadata(self, type.end)};
        if (value.end)
            add_operand(self, role, type, value, LLTOK_NONE);
        return value.end;
    }
    at = part_of(*type.end) == PART_LOCAL ? type.end : lltok_read_attributes(self, type.end);
    return read_untyped(self, at, type,
                        role == LLTOK_OPERAND_VALUE && *type.first == LLTOK_WORD_label
                            ? LLTOK_OPERAND_BLOCK
                            : role);
}

/// From after the opening bracket. The cases of a `switch` have no commas between them.
static const lltok_kind *read_arguments(struct syntax *self, const lltok_kind *at,
                                        lltok_kind closer, uint8_t role) {
    while (at && *at != closer) {
        at = *at == LLTOK_KIND_ELLIPSIS ? at + 1 : read_argument(self, at, role);
        if (at && *at == LLTOK_KIND_COMMA)
            at++;
    }
    return expect(at, closer);
}

static const lltok_kind *read_bracketed_values(struct syntax *self, const lltok_kind *at) {
    return read_arguments(self, expect(at, LLTOK_KIND_LEFT_BRACKET), LLTOK_KIND_RIGHT_BRACKET,
                          LLTOK_OPERAND_VALUE);
}

static const lltok_kind *read_table(struct syntax *self, const lltok_kind *at) {
    at = expect(read_typed(self, at), LLTOK_KIND_COMMA);
    return read_bracketed_values(self, at && *at == LLTOK_WORD_label ? read_typed(self, at) : at);
}

/// `to label %a`, `unwind label %b`, `unwind to caller` and `[label %c]`, in any order.
static const lltok_kind *read_targets(struct syntax *self, const lltok_kind *at) {
    while (at) {
        if (*at == LLTOK_KIND_LEFT_BRACKET)
            at = read_bracketed_values(self, at);
        else if (*at == LLTOK_WORD_unwind && at[1] == LLTOK_WORD_to)
            at = expect(at + 2, LLTOK_WORD_caller);
        else if ((*at == LLTOK_WORD_to || *at == LLTOK_WORD_unwind) && at[1] == LLTOK_WORD_label)
            at = read_typed(self, at + 1);
        else
            break;
    }
    return at;
}

/// `[ "name"(ptr %a), ... ]`, from after the bracket.
static const lltok_kind *read_bundles(struct syntax *self, const lltok_kind *at) {
    while (at && *at == LLTOK_KIND_STRING_LITERAL) {
        at = read_arguments(self, expect(at + 1, LLTOK_KIND_LEFT_PAREN), LLTOK_KIND_RIGHT_PAREN,
                            LLTOK_OPERAND_BUNDLE);
        if (at && *at == LLTOK_KIND_COMMA)
            at++;
    }
    return expect(at, LLTOK_KIND_RIGHT_BRACKET);
}

/// Gives the role of a callee to the global that casts wrap, among the names from `name` on.
static void find_cast_callee(struct syntax *self, struct range callee, uint32_t name) {
    struct role_finder finder = {.opcode = LLTOK_WORD_call};
    const lltok_kind *at = callee.first;
    while (at < callee.end && next_role(&finder, at) != ROLE_CAST_CALLEE)
        at++;
    for (; name < self->names.rows.count; name++)
        if (self->names.token[name] == token_at(self, at))
            self->names.role[name] = LLTOK_NAME_CALLEE;
}

static const lltok_kind *read_callee(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    if (!(at = type.end))
        return NULL;
    if (part_of(*at) == PART_GLOBAL) {
        add_name(self, at, LLTOK_NAME_CALLEE);
        add_operand(self, LLTOK_OPERAND_CALLEE, type, (struct range){at, at + 1}, LLTOK_NONE);
        return at + 1;
    }
    uint32_t first_name = self->names.rows.count;
    const lltok_kind *end = read_untyped(self, at, type, LLTOK_OPERAND_CALLEE);
    if (end && part_of(*at) == PART_OPERATOR)
        find_cast_callee(self, (struct range){at, end}, first_name);
    return end;
}

static const lltok_kind *read_call(struct syntax *self, const lltok_kind *at, lltok_kind opcode) {
    at = part_of(*at) == PART_TYPE ? at : lltok_read_attributes(self, at);
    at = expect(at ? read_callee(self, at) : NULL, LLTOK_KIND_LEFT_PAREN);
    at = read_arguments(self, at, LLTOK_KIND_RIGHT_PAREN, LLTOK_OPERAND_ARGUMENT);
    at = lltok_read_attributes(self, at);
    if (at && *at == LLTOK_KIND_LEFT_BRACKET)
        at = read_bundles(self, at + 1);
    return is_terminator(opcode) ? read_targets(self, at) : at;
}

static const lltok_kind *read_landing_pad(struct syntax *self, const lltok_kind *at) {
    for (at = read_lone_type(self, at); at;) {
        if (*at == LLTOK_WORD_cleanup)
            at++;
        else if (*at == LLTOK_WORD_catch || *at == LLTOK_WORD_filter ||
                 *at == LLTOK_WORD_personality) // Its place up to LLVM 3.6.
            at = read_typed(self, at + 1);
        else
            break;
    }
    return at;
}

static const lltok_kind *read_funclet(struct syntax *self, const lltok_kind *at) {
    if (*at != LLTOK_WORD_within && *at != LLTOK_WORD_from)
        return NULL;
    at++;
    return read_targets(self, read_untyped(self, at, (struct range){at, at}, LLTOK_OPERAND_VALUE));
}

ALWAYS_INLINE const lltok_kind *read_operands(struct syntax *self, const lltok_kind *at,
                                              lltok_kind opcode, lltok_kind *predicate) {
    switch (shape_of_opcode(opcode)) {
    case SHAPE_COMPARE:
        if (!has_trait(*at, LLTOK_TRAIT_PREDICATE) && *at != LLTOK_WORD_true &&
            *at != LLTOK_WORD_false)
            return NULL;
        *predicate = *at;
        return read_pair(self, at + 1);
    case SHAPE_BINARY:
        return read_pair(self, at);
    case SHAPE_CAST:
        return read_lone_type(self, expect(read_typed(self, at), LLTOK_WORD_to));
    case SHAPE_RETURN:
        if (*at == LLTOK_WORD_void && !continues_type(at[1]))
            return read_lone_type(self, at);
        return read_typed(self, at);
    case SHAPE_CALL:
        return read_call(self, at, opcode);
    case SHAPE_PHI:
        return read_phi(self, at);
    case SHAPE_TABLE:
        return read_table(self, at);
    case SHAPE_LANDING_PAD:
        return read_landing_pad(self, at);
    case SHAPE_FUNCLET:
        return read_funclet(self, at);
    case SHAPE_BARE:
        return read_trailing_words(self, at);
    default:
        if (UNLIKELY(opcode == LLTOK_KIND_PLAIN_WORD || opcode == LLTOK_WORD_unwind) &&
            (*at == LLTOK_KIND_RIGHT_BRACE || *at == LLTOK_KIND_COMMA || lltok_starts_afresh(at)))
            return at;
        return read_list(self, at);
    }
}

const lltok_kind *lltok_read_instruction(struct syntax *self, const lltok_kind *opcode,
                                         lltok_kind *predicate) {
    const lltok_kind *at = opcode + 1;
    while (is_flag(*opcode, at))
        at++;
    at = read_operands(self, at, *opcode, predicate);
    while (at && *at == LLTOK_KIND_COMMA)
        at = starts_attachment(at + 1) ? lltok_read_attachment(self, at + 1) : NULL;
    return at;
}

const lltok_kind *lltok_read_debug_record(struct syntax *self, const lltok_kind *at) {
    at++;
    do {
        at++; // The parenthesis, or a comma.
        if (has_trait(*at, LLTOK_TRAIT_METADATA) || *at == LLTOK_KIND_EXCLAIM) {
            struct range node = {at, lltok_read_metadata(self, at)};
            if (node.end)
                add_operand(self, LLTOK_OPERAND_VALUE, (struct range){at, at}, node, LLTOK_NONE);
            at = node.end;
        } else {
            struct range type = {at, read_type(self, at)};
            at = type.end ? read_value(self, type.end, type, LLTOK_OPERAND_VALUE,
                                       LLTOK_NAME_LOCAL_MENTION)
                          : NULL;
        }
    } while (at && *at == LLTOK_KIND_COMMA);
    return expect(at, LLTOK_KIND_RIGHT_PAREN);
}

const lltok_kind *lltok_read_use_list(struct syntax *self, const lltok_kind *at) {
    struct range type = {at + 1, read_type(self, at + 1)};
    at = type.end ? read_value(self, type.end, type, LLTOK_OPERAND_VALUE, LLTOK_NAME_LOCAL_MENTION)
                  : NULL;
    at = expect(at, LLTOK_KIND_COMMA);
    return at && *at == LLTOK_KIND_LEFT_BRACE ? lltok_read_brackets(self, at) : NULL;
}
