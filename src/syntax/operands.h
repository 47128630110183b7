// Reads types, attributes and values.
//
// Each function takes the token to start at, and returns the token after what it has read, or NULL
// if the text has another shape. None reads past the start of the next statement, so a statement
// that fails costs no more than its own length.
#ifndef LLTOK_SYNTAX_OPERANDS_H
#define LLTOK_SYNTAX_OPERANDS_H

#include "syntax/brackets.h"

ALWAYS_INLINE bool is_unknown_word(const lltok_kind *at) {
    return UNLIKELY(*at == LLTOK_KIND_PLAIN_WORD) && !lltok_is_unknown_opcode(at);
}

ALWAYS_INLINE bool is_used_local(const lltok_kind *at) {
    return part_of(*at) == PART_LOCAL && at[1] != LLTOK_KIND_EQUAL;
}

/// A word, and any arguments in parentheses.
ALWAYS_INLINE const lltok_kind *read_word(struct syntax *self, const lltok_kind *at) {
    return at[1] == LLTOK_KIND_LEFT_PAREN ? lltok_read_brackets(self, at + 1) : at + 1;
}

const lltok_kind *lltok_read_any_type(struct syntax *self, const lltok_kind *at);
const lltok_kind *lltok_read_constant(struct syntax *self, const lltok_kind *at);

ALWAYS_INLINE bool continues_type(lltok_kind kind) {
    return (kind == LLTOK_KIND_STAR) | (kind == LLTOK_KIND_LEFT_PAREN) |
           (kind == LLTOK_WORD_addrspace);
}

ALWAYS_INLINE const lltok_kind *read_type(struct syntax *self, const lltok_kind *at) {
    return (has_trait(*at, LLTOK_TRAIT_TYPE) & !continues_type(at[1]))
               ? at + 1
               : lltok_read_any_type(self, at);
}

/// Those of a parameter, a result or a function, and calling conventions. There may be none.
const lltok_kind *lltok_read_attributes(struct syntax *self, const lltok_kind *at);

/// Adds the value as an operand, whose type has been read. `name_role` is that of a local.
ALWAYS_INLINE const lltok_kind *read_value(struct syntax *self, const lltok_kind *at,
                                           struct range type, uint8_t role, uint8_t name_role) {
    uint32_t name = LLTOK_NONE;
    const lltok_kind *end = at + 1;
    if (is_used_local(at))
        name = add_name(self, at, name_role);
    else if (*at != LLTOK_KIND_INTEGER_LITERAL && !(end = lltok_read_constant(self, at)))
        return NULL;
    add_operand(self, role, type, (struct range){at, end}, name);
    return end;
}

/// `label %a` gets the role of a block, whichever is given.
ALWAYS_INLINE const lltok_kind *read_typed_value(struct syntax *self, const lltok_kind *at,
                                                 uint8_t role) {
    struct range type = {at, read_type(self, at)};
    return type.end
               ? read_value(self, type.end, type,
                            *at == LLTOK_WORD_label ? LLTOK_OPERAND_BLOCK : role, LLTOK_NAME_LOCAL)
               : NULL;
}

ALWAYS_INLINE void add_type_operand(struct syntax *self, struct range type) {
    add_operand(self, LLTOK_OPERAND_TYPE, type, (struct range){type.end, type.end}, LLTOK_NONE);
}

/// A node, a string, or a typed value that stands for itself. It adds no operand.
const lltok_kind *lltok_read_metadata(struct syntax *self, const lltok_kind *at);

ALWAYS_INLINE bool starts_attachment(const lltok_kind *at) {
    return part_of(*at) == PART_METADATA_NAME && at[1] != LLTOK_KIND_LEFT_PAREN;
}

/// Adds `!dbg !12` as an operand.
const lltok_kind *lltok_read_attachment(struct syntax *self, const lltok_kind *at);

#endif
