// Reads the plainest instructions from the column of kinds alone, with no syntax to fill. Where it
// gives an answer and the instruction is well formed, parsing gives the same.
#ifndef LLTOK_SYNTAX_GLANCE_H
#define LLTOK_SYNTAX_GLANCE_H

#include "syntax/shapes.h"

struct glance {
    uint32_t count;
    const lltok_kind *values[4]; ///< Each is one token: a local or an integer.
};

/// The name that is written before an opcode, or else NULL.
ALWAYS_INLINE const lltok_kind *glance_at_result(const lltok_kind *opcode) {
    const lltok_kind *equal = opcode - 1 - (part_of(opcode[-1]) == PART_MODIFIER);
    return *equal == LLTOK_KIND_EQUAL && part_of(equal[-1]) == PART_LOCAL ? equal - 1 : NULL;
}

ALWAYS_INLINE bool is_plain_value(const lltok_kind *at) {
    return is_used_local(at) || *at == LLTOK_KIND_INTEGER_LITERAL;
}

/// `at` is the token after the opcode's flags. False if the operands are not that plain.
ALWAYS_INLINE bool glance_at_operands(lltok_kind opcode, const lltok_kind *at,
                                      struct glance *glance) {
    if (is_binary(opcode)) {
        at += shape_of_opcode(opcode) == SHAPE_COMPARE;
        *glance = (struct glance){2, {at + 1, at + 3}};
        return has_trait(*at, LLTOK_TRAIT_TYPE) && is_plain_value(at + 1) &&
               at[2] == LLTOK_KIND_COMMA && is_plain_value(at + 3);
    }
    if (shape_of_opcode(opcode) != SHAPE_LIST && shape_of_opcode(opcode) != SHAPE_CAST)
        return false;
    if (at[1] == LLTOK_KIND_COMMA) // A type alone.
        at += 2;
    for (glance->count = 0; glance->count < COUNT_OF(glance->values); at += 3) {
        if (!has_trait(*at, LLTOK_TRAIT_TYPE) || !is_plain_value(at + 1))
            return false;
        glance->values[glance->count++] = at + 1;
        if (at[2] != LLTOK_KIND_COMMA)
            return at[2] != LLTOK_KIND_PLAIN_WORD && !has_trait(at[2], LLTOK_TRAIT_ATOMIC);
        if (starts_attachment(at + 3) ||
            (at[3] == LLTOK_WORD_align && (at[5] != LLTOK_KIND_COMMA || starts_attachment(at + 6))))
            return true;
    }
    return false;
}

#endif
