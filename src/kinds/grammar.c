#include "kinds/grammar.h"

bool lltok_operator_stands_alone(const lltok_kind *at) {
    if (*at == LLTOK_WORD_unwind)
        return at[1] != LLTOK_WORD_label && at[1] != LLTOK_WORD_to &&
               at[1] != LLTOK_KIND_STRING_LITERAL;
    if (at[-1] == LLTOK_KIND_LEFT_PAREN || part_of(at[-1]) == PART_ATTRIBUTE_ARGUMENT)
        return false; // nofpclass(inf sub)
    const lltok_kind *before = at - 1;
    while (before > at - LOOKBEHIND && part_of(*before) == PART_MODIFIER)
        before--;
    // A constant expression has its operands in parentheses, and no type starts with one.
    const lltok_kind *after = at + 1;
    while (after < at + LOOKAHEAD && part_of(*after) == PART_MODIFIER)
        after++;
    return *before != LLTOK_WORD_atomicrmw && *after != LLTOK_KIND_LEFT_PAREN;
}

static enum entity entity_assigned_to(const lltok_kind *at) {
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
        return part_of(*at) == PART_METADATA_NAME ? ENTITY_ANNOTATION : ENTITY_NONE;
    }
}

static bool is_banner(const lltok_kind *at) {
    return at[1] == LLTOK_KIND_STAR && at[2] == LLTOK_KIND_STAR && at[3] == LLTOK_KIND_PLAIN_WORD &&
           at[4] == LLTOK_KIND_PLAIN_WORD;
}

enum entity lltok_entity_at(const lltok_kind *at) {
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
        return at[1] == LLTOK_KIND_EQUAL ? entity_assigned_to(at) : ENTITY_NONE;
    }
}
