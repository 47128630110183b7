// Where entities, blocks and instructions start, as questions about a token and its neighbours.
//
// Each takes a pointer into an array of kinds without comments, which reaches LOOKBEHIND before it
// and LOOKAHEAD after it, with zeros beyond the text. No answer depends on anything across
// `define`, `declare`, `@name =` or `!0 =`, so threads can share a text that is cut before those.
// None looks ahead across a `}`, so a function is known to end as soon as it does.
#ifndef LLTOK_KINDS_GRAMMAR_H
#define LLTOK_KINDS_GRAMMAR_H

#include "kinds/classes.h"
#include "kinds/spans.h"

enum { LOOKBEHIND = 4, LOOKAHEAD = 5 };

/// Whether an operator with no `=` before it is an instruction all the same.
bool lltok_operator_stands_alone(const lltok_kind *at);

/// Whether the token is the opcode of an instruction.
ALWAYS_INLINE bool is_instruction(const lltok_kind *at) {
    enum part part = part_of(*at);
    if ((part == PART_OPCODE) | ((part == PART_OPERATOR) & (at[-1] == LLTOK_KIND_EQUAL)))
        return true;
    return part == PART_OPERATOR && lltok_operator_stands_alone(at);
}

/// Whether a word that no edition knows stands where only an opcode can, in a function's body.
bool lltok_is_unknown_opcode(const lltok_kind *at);

/// Whether an instruction or a debug record, of any release, can start with this kind.
ALWAYS_INLINE bool can_start_statement(lltok_kind kind) {
    enum part part = part_of(kind);
    return (part == PART_LOCAL) | (part == PART_OPCODE) | (part == PART_OPERATOR) |
           (part == PART_MODIFIER) | (kind == LLTOK_KIND_HASH) | (kind == LLTOK_KIND_PLAIN_WORD);
}

/// Tells `entry:` from the `line:` of a debug location and the `argmem:` of an attribute.
ALWAYS_INLINE bool is_block_label(const lltok_kind *at) {
    return part_of(*at) == PART_LABEL && can_start_statement(at[1]) &&
           at[-1] != LLTOK_KIND_LEFT_PAREN && at[-1] != LLTOK_KIND_COMMA;
}

/// What a module is made of. Each entity runs up to the next, but a function only to its brace.
enum entity {
    ENTITY_NONE,
    ENTITY_FUNCTION,
    ENTITY_GLOBAL, ///< A variable, an alias or an ifunc.
    ENTITY_TYPE,
    ENTITY_COMDAT,
    ENTITY_ANNOTATION, ///< Metadata, an attribute group, a summary entry or the source's name.
    ENTITY_DIRECTIVE,  ///< The target, or assembly.
    ENTITY_USE_LIST,   ///< These also occur inside functions.
    ENTITY_BANNER,     ///< `*** IR Dump ...` in a pass log.
};

/// The entity that starts at the token, if any.
enum entity lltok_entity_at(const lltok_kind *at);

#endif
