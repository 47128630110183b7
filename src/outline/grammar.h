// The little of IR's grammar that an outline needs, as questions about a token and its neighbours.
//
// Each takes a pointer into an array of kinds without comments, which reaches LOOKBEHIND before it
// and LOOKAHEAD after it, with zeros beyond the text. No answer depends on anything across
// `define`, `declare`, `@name =` or `!0 =`, so threads can share a text that is cut before those.
// None looks ahead across a `}`, so a function is known to end as soon as it does.
#ifndef LLTOK_OUTLINE_GRAMMAR_H
#define LLTOK_OUTLINE_GRAMMAR_H

#include "kinds/room.h"
#include "kinds/spans.h"

enum { LOOKBEHIND = 4, LOOKAHEAD = 5 };

/// A kind's part of speech.
enum part {
    PART_OTHER,
    PART_OPCODE,   ///< Only ever starts an instruction.
    PART_OPERATOR, ///< An opcode that constant expressions or other instructions use too.
    PART_MODIFIER, ///< Stands beside an opcode: `tail`, `nsw`, `eq`.
    PART_TYPE,     ///< Also `within` and `from`, since a value follows them.
    PART_FILLER,   ///< May stand between a type and its value: `noundef`, `align`, `8`, `*`.
    PART_ATTRIBUTE_ARGUMENT,
    PART_LABEL,
    PART_GLOBAL,
    PART_LOCAL,
    PART_METADATA_NAME,
    PART_COMMA,
    PART_OPENER,
    PART_CLOSER,
};

struct grammar {
    uint8_t parts[KIND_ROOM];
};

void lltok_grammar_init(struct grammar *grammar);

ALWAYS_INLINE enum part part_of(const struct grammar *grammar, lltok_kind kind) {
    return grammar->parts[kind];
}

ALWAYS_INLINE bool is_terminator(lltok_kind opcode) {
    return (opcode <= LLTOK_WORD_callbr) | (opcode == LLTOK_WORD_unwind);
}

ALWAYS_INLINE bool is_call(lltok_kind opcode) {
    return opcode == LLTOK_WORD_call || opcode == LLTOK_WORD_invoke || opcode == LLTOK_WORD_callbr;
}

/// Whether two operands share one type, as in `add i32 %a, %b`.
ALWAYS_INLINE bool is_binary(lltok_kind opcode) {
    return is_between(opcode, LLTOK_WORD_add, LLTOK_WORD_xor) ||
           is_between(opcode, LLTOK_WORD_icmp, LLTOK_WORD_fcmp);
}

/// Whether an operator with no `=` before it is an instruction all the same.
bool lltok_operator_stands_alone(const struct grammar *grammar, const lltok_kind *at);

/// Whether the token is the opcode of an instruction.
ALWAYS_INLINE bool is_instruction(const struct grammar *grammar, const lltok_kind *at) {
    enum part part = part_of(grammar, *at);
    if ((part == PART_OPCODE) | ((part == PART_OPERATOR) & (at[-1] == LLTOK_KIND_EQUAL)))
        return true;
    return part == PART_OPERATOR && lltok_operator_stands_alone(grammar, at);
}

/// Whether an instruction or a debug record, of any release, can start with this kind.
ALWAYS_INLINE bool can_start_statement(const struct grammar *grammar, lltok_kind kind) {
    enum part part = part_of(grammar, kind);
    return (part == PART_LOCAL) | (part == PART_OPCODE) | (part == PART_OPERATOR) |
           (part == PART_MODIFIER) | (kind == LLTOK_KIND_HASH) | (kind == LLTOK_KIND_PLAIN_WORD);
}

/// Tells `entry:` from the `line:` of a debug location and the `argmem:` of an attribute.
ALWAYS_INLINE bool is_block_label(const struct grammar *grammar, const lltok_kind *at) {
    return part_of(grammar, *at) == PART_LABEL && can_start_statement(grammar, at[1]) &&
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
enum entity lltok_entity_at(const struct grammar *grammar, const lltok_kind *at);

#endif
