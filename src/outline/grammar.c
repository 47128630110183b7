#include "outline/grammar.h"

static bool is_operator(lltok_kind opcode) {
    return is_binary(opcode) || opcode == LLTOK_WORD_fneg || opcode == LLTOK_WORD_getelementptr ||
           opcode == LLTOK_WORD_select ||
           is_between(opcode, LLTOK_WORD_trunc, LLTOK_WORD_addrspacecast) ||
           is_between(opcode, LLTOK_WORD_extractelement, LLTOK_WORD_insertvalue);
}

static enum part part_by_traits(lltok_kind kind) {
    uint64_t traits = lltok_kind_traits(kind);
    if (traits & LLTOK_TRAIT_INSTRUCTION)
        return is_operator(kind) ? PART_OPERATOR : PART_OPCODE;
    if (traits & (LLTOK_TRAIT_FLAG | LLTOK_TRAIT_PREDICATE))
        return PART_MODIFIER;
    if (traits & LLTOK_TRAIT_TYPE)
        return PART_TYPE;
    if (traits & LLTOK_TRAIT_LABEL)
        return PART_LABEL;
    if (traits & LLTOK_TRAIT_ATTRIBUTE)
        return PART_FILLER;
    if (traits & LLTOK_TRAIT_ATTRIBUTE_ARGUMENT)
        return PART_ATTRIBUTE_ARGUMENT;
    return lltok_kind_base(kind) == LLTOK_KIND_METADATA_NAME ? PART_METADATA_NAME : PART_OTHER;
}

static const uint8_t LISTED_PARTS[KIND_ROOM] = {
    [LLTOK_KIND_GLOBAL_NAME] = PART_GLOBAL,
    [LLTOK_KIND_GLOBAL_ID] = PART_GLOBAL,
    [LLTOK_KIND_LOCAL_NAME] = PART_LOCAL,
    [LLTOK_KIND_LOCAL_ID] = PART_LOCAL,
    [LLTOK_KIND_COMMA] = PART_COMMA,

    [LLTOK_KIND_LEFT_PAREN] = PART_OPENER,
    [LLTOK_KIND_LEFT_BRACKET] = PART_OPENER,
    [LLTOK_KIND_LEFT_BRACE] = PART_OPENER,
    [LLTOK_KIND_LESS] = PART_OPENER,
    [LLTOK_KIND_RIGHT_PAREN] = PART_CLOSER,
    [LLTOK_KIND_RIGHT_BRACKET] = PART_CLOSER,
    [LLTOK_KIND_RIGHT_BRACE] = PART_CLOSER,
    [LLTOK_KIND_GREATER] = PART_CLOSER,

    [LLTOK_WORD_target] = PART_TYPE,
    [LLTOK_WORD_within] = PART_TYPE,
    [LLTOK_WORD_from] = PART_TYPE,
    [LLTOK_WORD_unwind] = PART_OPERATOR, // An instruction up to LLVM 3.0.
    [LLTOK_WORD_elementwise] = PART_MODIFIER,

    [LLTOK_KIND_STAR] = PART_FILLER,
    [LLTOK_WORD_addrspace] = PART_FILLER,
    [LLTOK_KIND_INTEGER_LITERAL] = PART_FILLER,
    [LLTOK_KIND_STRING_LITERAL] = PART_FILLER, // With the next: "key"="value"
    [LLTOK_KIND_EQUAL] = PART_FILLER,
    [LLTOK_KIND_PLAIN_WORD] = PART_FILLER, // Most words that a release adds are attributes.
};

void lltok_grammar_init(struct grammar *grammar) {
    for (size_t kind = 0; kind < KIND_ROOM; kind++)
        grammar->parts[kind] =
            LISTED_PARTS[kind] ? LISTED_PARTS[kind] : (uint8_t)part_by_traits((lltok_kind)kind);
}

bool lltok_operator_stands_alone(const struct grammar *grammar, const lltok_kind *at) {
    if (*at == LLTOK_WORD_unwind)
        return at[1] != LLTOK_WORD_label && at[1] != LLTOK_WORD_to &&
               at[1] != LLTOK_KIND_STRING_LITERAL;
    if (at[-1] == LLTOK_KIND_LEFT_PAREN || part_of(grammar, at[-1]) == PART_ATTRIBUTE_ARGUMENT)
        return false; // nofpclass(inf sub)
    const lltok_kind *before = at - 1;
    while (before > at - LOOKBEHIND && part_of(grammar, *before) == PART_MODIFIER)
        before--;
    // A constant expression has its operands in parentheses, and no type starts with one.
    const lltok_kind *after = at + 1;
    while (after < at + LOOKAHEAD && part_of(grammar, *after) == PART_MODIFIER)
        after++;
    return *before != LLTOK_WORD_atomicrmw && *after != LLTOK_KIND_LEFT_PAREN;
}

static enum entity entity_assigned_to(const struct grammar *grammar, const lltok_kind *at) {
    switch (*at) {
    case LLTOK_KIND_GLOBAL_NAME:
    case LLTOK_KIND_GLOBAL_ID:
        return ENTITY_GLOBAL;
    case LLTOK_KIND_LOCAL_NAME:
    case LLTOK_KIND_LOCAL_ID:
        return at[2] == LLTOK_WORD_type ? ENTITY_TYPE : ENTITY_NONE;
    case LLTOK_KIND_COMDAT_NAME:
        return at[2] == LLTOK_WORD_comdat ? ENTITY_COMDAT : ENTITY_NONE;
    case LLTOK_KIND_METADATA_ID:
    case LLTOK_KIND_SUMMARY_ID:
    case LLTOK_WORD_source_filename:
        return ENTITY_ANNOTATION;
    case LLTOK_WORD_deplibs:
        return ENTITY_DIRECTIVE;
    default:
        return part_of(grammar, *at) == PART_METADATA_NAME ? ENTITY_ANNOTATION : ENTITY_NONE;
    }
}

static bool is_banner(const lltok_kind *at) {
    return at[1] == LLTOK_KIND_STAR && at[2] == LLTOK_KIND_STAR && at[3] == LLTOK_KIND_PLAIN_WORD &&
           at[4] == LLTOK_KIND_PLAIN_WORD;
}

enum entity lltok_entity_at(const struct grammar *grammar, const lltok_kind *at) {
    switch (*at) {
    case LLTOK_WORD_define:
    case LLTOK_WORD_declare:
        return ENTITY_FUNCTION;
    case LLTOK_WORD_attributes:
        return at[1] == LLTOK_KIND_ATTRIBUTE_GROUP_ID ? ENTITY_ANNOTATION : ENTITY_NONE;
    case LLTOK_WORD_target:
        return at[1] == LLTOK_WORD_triple || at[1] == LLTOK_WORD_datalayout ? ENTITY_DIRECTIVE
                                                                            : ENTITY_NONE;
    case LLTOK_WORD_module:
        return at[1] == LLTOK_WORD_asm ? ENTITY_DIRECTIVE : ENTITY_NONE;
    case LLTOK_WORD_uselistorder:
    case LLTOK_WORD_uselistorder_bb:
        return ENTITY_USE_LIST;
    case LLTOK_KIND_STAR:
        return is_banner(at) ? ENTITY_BANNER : ENTITY_NONE;
    default:
        return at[1] == LLTOK_KIND_EQUAL ? entity_assigned_to(grammar, at) : ENTITY_NONE;
    }
}
