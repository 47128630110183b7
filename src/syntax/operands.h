// Finds where types, attributes and values end, and lists operands.
//
// Each function takes the token to start at, and returns the token after what it has read. If the
// text has another shape it lists an error and returns NULL. None reads past the start of the next
// statement, so a statement that fails costs no more than its own length.
//
// An unknown word is an error too, but reading goes on: it may be a later release's.
#ifndef LLTOK_SYNTAX_OPERANDS_H
#define LLTOK_SYNTAX_OPERANDS_H

#include "syntax/brackets.h"

ALWAYS_INLINE bool is_unknown_word(const lltok_kind *at) {
    return UNLIKELY(*at == LLTOK_KIND_PLAIN_WORD) && !lltok_is_unknown_opcode(at);
}

ALWAYS_INLINE bool is_used_local(const lltok_kind *at) {
    return part_of(*at) == PART_LOCAL && at[1] != LLTOK_KIND_EQUAL;
}

/// Passes over a token that must be there. Like all that take a NULL, it then fails quietly.
ALWAYS_INLINE const lltok_kind *expect_as(struct syntax *self, const lltok_kind *at,
                                          lltok_kind kind, unsigned wanted) {
    return !at ? NULL : LIKELY(*at == kind) ? at + 1 : fail(self, at, wanted);
}

ALWAYS_INLINE const lltok_kind *expect(struct syntax *self, const lltok_kind *at, lltok_kind kind) {
    return expect_as(self, at, kind, kind);
}

/// A word, and any arguments in parentheses.
ALWAYS_INLINE const lltok_kind *read_word(struct syntax *self, const lltok_kind *at) {
    return at[1] == LLTOK_KIND_LEFT_PAREN ? lltok_read_brackets(self, at + 1) : at + 1;
}

/// A word that is a property by itself.
ALWAYS_INLINE const lltok_kind *read_word_as(struct syntax *self, const lltok_kind *at,
                                             uint8_t role) {
    return add_property(self, role, (struct range){at, at + 1}, at);
}

/// `align 4`
ALWAYS_INLINE const lltok_kind *read_alignment(struct syntax *self, const lltok_kind *at) {
    const lltok_kind *end = expect_as(self, at + 1, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER);
    return add_property(self, PROPERTY_ALIGNMENT, (struct range){at, end}, at + 1);
}

// These three read nothing if there is no such thing, and take a NULL.
const lltok_kind *lltok_read_address_space(struct syntax *self, const lltok_kind *at);
const lltok_kind *lltok_read_convention(struct syntax *self, const lltok_kind *at);
/// The role may be 0 for those of an argument, which lie between its type and its value.
const lltok_kind *lltok_read_attributes(struct syntax *self, const lltok_kind *at, uint8_t role);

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

/// Adds the value as an operand, whose type has been read. `name_role` is that of a local.
ALWAYS_INLINE const lltok_kind *read_value(struct syntax *self, const lltok_kind *at,
                                           struct range type, uint8_t role, uint8_t name_role) {
    uint32_t name = LLTOK_NONE;
    const lltok_kind *end = at + 1;
    if (is_used_local(at))
        name = add_name(self, at, name_role);
    else if (UNLIKELY(part_of(*type.first) == PART_LOCAL) && type.first + 1 == at &&
             (part_of(*at) == PART_COMMA || part_of(*at) == PART_CLOSER ||
              lltok_is_statement_boundary(at)))
        return fail(self, type.first, WANT_TYPE); // It was the value, as in `add %a, 1`.
    else if (UNLIKELY(role == LLTOK_OPERAND_BLOCK) && *at == 0)
        return fail(self, at, WANT_BLOCK);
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

/// `{ 1, 0 }`, from the comma before it.
const lltok_kind *lltok_read_use_order(struct syntax *self, const lltok_kind *at);

#endif
