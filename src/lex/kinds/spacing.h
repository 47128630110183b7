// The spaces in IR that is written from tokens alone. Tokens get one between them, except where
// LLVM prints none and leaving it out cannot join them into another token.
#ifndef LLTOK_LEX_KINDS_SPACING_H
#define LLTOK_LEX_KINDS_SPACING_H

#include "lex/kinds/classes.h"

static inline bool takes_arguments(lltok_kind kind) {
    return has_trait(kind, LLTOK_TRAIT_NAME | LLTOK_TRAIT_ATTRIBUTE) ||
           kind == LLTOK_WORD_addrspace || kind == LLTOK_WORD_comdat ||
           kind == LLTOK_WORD_inrange || kind == LLTOK_KIND_STRING_LITERAL ||
           kind == LLTOK_WORD_blockaddress || lltok_kind_base(kind) == LLTOK_KIND_DEBUG_RECORD;
}

/// For the first token of a line in a function.
ALWAYS_INLINE bool is_indented_in_body(lltok_kind kind) {
    return (kind != LLTOK_KIND_RIGHT_BRACE) & (part_of(kind) != PART_LABEL);
}

enum { JOINS_NEXT = 1, JOINS_PREVIOUS = 2, MAY_JOIN_NEXT = 4, MAY_JOIN_PREVIOUS = 8 };

static const uint8_t JOINING[KIND_ROOM] = {
    [LLTOK_KIND_LEFT_PAREN] = JOINS_NEXT | MAY_JOIN_PREVIOUS,
    [LLTOK_KIND_LEFT_BRACKET] = JOINS_NEXT,
    [LLTOK_KIND_LESS] = JOINS_NEXT,
    [LLTOK_KIND_ERROR_HEX_PREFIX] = JOINS_NEXT, // Apart from its `x`, the `0` would be a number.
    [LLTOK_KIND_COMMA] = JOINS_PREVIOUS,
    [LLTOK_KIND_STAR] = JOINS_PREVIOUS,
    [LLTOK_KIND_RIGHT_PAREN] = JOINS_PREVIOUS,
    [LLTOK_KIND_RIGHT_BRACKET] = JOINS_PREVIOUS,
    [LLTOK_KIND_GREATER] = JOINS_PREVIOUS,
    [LLTOK_KIND_HASH] = MAY_JOIN_NEXT,
    [LLTOK_KIND_EXCLAIM] = MAY_JOIN_NEXT,
    [LLTOK_KIND_STRING_LITERAL] = MAY_JOIN_NEXT | MAY_JOIN_PREVIOUS,
};

static inline bool joins_as_a_pair(lltok_kind before_previous, lltok_kind previous,
                                   lltok_kind kind) {
    switch (kind) {
    case LLTOK_KIND_LEFT_PAREN:
        return takes_arguments(previous);
    case LLTOK_KIND_LEFT_BRACE:
        return previous == LLTOK_KIND_EXCLAIM;
    case LLTOK_KIND_EQUAL:
        return previous == LLTOK_KIND_STRING_LITERAL;
    case LLTOK_KIND_STRING_LITERAL:
        return previous == LLTOK_KIND_EXCLAIM || previous == LLTOK_WORD_c ||
               (previous == LLTOK_KIND_EQUAL && before_previous == LLTOK_KIND_STRING_LITERAL);
    default:
        return previous == LLTOK_KIND_HASH && lltok_kind_base(kind) == LLTOK_KIND_DEBUG_RECORD;
    }
}

/// Whether a token follows the previous one without a space.
ALWAYS_INLINE bool joins(lltok_kind before_previous, lltok_kind previous, lltok_kind kind) {
    unsigned joining = (JOINING[previous] & (JOINS_NEXT | MAY_JOIN_NEXT)) |
                       (JOINING[kind] & (JOINS_PREVIOUS | MAY_JOIN_PREVIOUS));
    if (UNLIKELY(joining >= MAY_JOIN_NEXT) && !(joining & (JOINS_NEXT | JOINS_PREVIOUS)))
        return joins_as_a_pair(before_previous, previous, kind);
    return joining != 0;
}

#endif
