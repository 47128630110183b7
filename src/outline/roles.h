// Tells types from values, and callees from other globals, by where they stand.
//
// A value comes right after its type, or in one of a few places that are listed here. Any other
// `%name` is a type.
#ifndef LLTOK_OUTLINE_ROLES_H
#define LLTOK_OUTLINE_ROLES_H

#include "kinds/grammar.h"

enum role {
    ROLE_NONE,
    ROLE_INSTRUCTION,
    ROLE_TYPE,
    ROLE_VALUE,         ///< Also a block.
    ROLE_FOREIGN_BLOCK, ///< A block of the function that is named two tokens before.
    ROLE_GLOBAL,
    ROLE_CALLEE,
};

/// All zeros at the start of an entity.
struct syntax {
    uint64_t depth; ///< Of brackets of any shape, within the instruction.
    /// `after_type` outside each bracket. Deeper than its bits reach there are only constants.
    uint64_t outer_after_type;
    lltok_kind opcode;
    bool after_type;
    bool in_incoming; ///< The open bracket is that of a phi's `[ %value, %block ]`.
};

ALWAYS_INLINE uint64_t bit_at_depth(const struct syntax *syntax) {
    return syntax->depth < 64 ? UINT64_C(1) << syntax->depth : 0;
}

ALWAYS_INLINE void open_bracket(struct syntax *syntax, const lltok_kind *at) {
    if (syntax->depth == 0)
        syntax->in_incoming = syntax->opcode == LLTOK_WORD_phi && *at == LLTOK_KIND_LEFT_BRACKET &&
                              (syntax->after_type || at[-1] == LLTOK_KIND_COMMA);
    syntax->outer_after_type &= ~bit_at_depth(syntax);
    syntax->outer_after_type |= syntax->after_type ? bit_at_depth(syntax) : 0;
    syntax->depth++;
    syntax->after_type = false;
}

/// Parentheses belong to what is before them. Other brackets make a type, or else a constant.
ALWAYS_INLINE void close_bracket(struct syntax *syntax, const lltok_kind *at) {
    syntax->depth -= syntax->depth > 0;
    syntax->after_type =
        *at != LLTOK_KIND_RIGHT_PAREN || (syntax->outer_after_type & bit_at_depth(syntax));
}

ALWAYS_INLINE enum role role_of_local(const struct syntax *syntax, const lltok_kind *at) {
    if (at[1] == LLTOK_KIND_EQUAL)
        return at[2] == LLTOK_WORD_type ? ROLE_TYPE : ROLE_VALUE;
    if (UNLIKELY(at[-1] ==
                 LLTOK_WORD_metadata)) // It wraps a typed value, or is a parameter's type.
        return at[1] == LLTOK_KIND_COMMA || at[1] == LLTOK_KIND_RIGHT_PAREN ? ROLE_VALUE
                                                                            : ROLE_TYPE;
    if (syntax->after_type || (syntax->in_incoming && syntax->depth == 1))
        return ROLE_VALUE;
    bool follows_global = at[-1] == LLTOK_KIND_COMMA && part_of(at[-2]) == PART_GLOBAL;
    bool is_block = at[-3] == LLTOK_WORD_uselistorder_bb ||
                    (at[-3] == LLTOK_KIND_LEFT_PAREN && at[-4] == LLTOK_WORD_blockaddress);
    return follows_global && is_block ? ROLE_FOREIGN_BLOCK : ROLE_TYPE;
}

ALWAYS_INLINE bool is_callee(const struct syntax *syntax, const lltok_kind *at) {
    return syntax->depth == 0 && is_call(syntax->opcode) && at[1] == LLTOK_KIND_LEFT_PAREN &&
           at[-1] != LLTOK_WORD_dso_local_equivalent && at[-1] != LLTOK_WORD_no_cfi;
}

/// Must be shown each token of an entity in turn.
ALWAYS_INLINE enum role next_role(struct syntax *syntax, const lltok_kind *at) {
    enum role role = ROLE_NONE;
    switch (part_of(*at)) {
    case PART_FILLER:
        return ROLE_NONE;
    case PART_TYPE:
        syntax->after_type = true;
        return ROLE_NONE;
    case PART_COMMA:
        syntax->after_type = (syntax->depth == 0) & is_binary(syntax->opcode);
        return ROLE_NONE;
    case PART_OPENER:
        open_bracket(syntax, at);
        return ROLE_NONE;
    case PART_CLOSER:
        close_bracket(syntax, at);
        return ROLE_NONE;
    case PART_OPCODE:
    case PART_OPERATOR:
        if (is_instruction(at)) {
            *syntax = (struct syntax){.opcode = *at};
            role = ROLE_INSTRUCTION;
        }
        break;
    case PART_GLOBAL:
        role = is_callee(syntax, at) ? ROLE_CALLEE : ROLE_GLOBAL;
        break;
    case PART_LOCAL:
        role = role_of_local(syntax, at);
        break;
    default:
        break;
    }
    syntax->after_type = role == ROLE_TYPE;
    return role;
}

#endif
