#include "syntax/operands.h"

static bool opens_aggregate(lltok_kind kind) {
    return part_of(kind) == PART_OPENER && kind != LLTOK_KIND_LEFT_PAREN;
}

const lltok_kind *lltok_read_any_type(struct syntax *self, const lltok_kind *at) {
    if (is_used_local(at))
        add_name(self, at++, LLTOK_NAME_TYPE);
    else if (opens_aggregate(*at))
        at = lltok_read_brackets(self, at);
    else if (has_trait(*at, LLTOK_TRAIT_TYPE) || *at == LLTOK_WORD_target ||
             *at == LLTOK_WORD_opaque || is_unknown_word(at))
        at++;
    else
        return NULL;
    while (at && continues_type(*at))
        at = *at == LLTOK_KIND_LEFT_PAREN  ? lltok_read_brackets(self, at)
             : *at == LLTOK_WORD_addrspace ? read_word(self, at)
                                           : at + 1;
    return at;
}

/// `asm sideeffect "text", "constraints"`
static const lltok_kind *read_assembly(const lltok_kind *at) {
    do
        at++;
    while (*at == LLTOK_WORD_sideeffect || *at == LLTOK_WORD_alignstack ||
           *at == LLTOK_WORD_inteldialect || *at == LLTOK_WORD_unwind || is_unknown_word(at));
    return *at == LLTOK_KIND_STRING_LITERAL && at[1] == LLTOK_KIND_COMMA &&
                   at[2] == LLTOK_KIND_STRING_LITERAL
               ? at + 3
               : NULL;
}

/// `getelementptr inbounds inrange(0, 8) (...)`
static const lltok_kind *read_expression(struct syntax *self, const lltok_kind *at) {
    for (at++; at && part_of(*at) == PART_MODIFIER;)
        at = *at == LLTOK_WORD_inrange ? read_word(self, at) : at + 1;
    return at && *at == LLTOK_KIND_LEFT_PAREN ? lltok_read_brackets(self, at) : NULL;
}

const lltok_kind *lltok_read_constant(struct syntax *self, const lltok_kind *at) {
    at += (*at == LLTOK_WORD_dso_local_equivalent || *at == LLTOK_WORD_no_cfi) &&
          part_of(at[1]) == PART_GLOBAL;
    if (part_of(*at) == PART_GLOBAL) {
        add_name(self, at, LLTOK_NAME_GLOBAL);
        return at + 1;
    }
    if (opens_aggregate(*at))
        return lltok_read_brackets(self, at);
    if (part_of(*at) == PART_OPERATOR)
        return is_instruction(at) ? NULL : read_expression(self, at);
    switch (*at) {
    case LLTOK_KIND_INTEGER_LITERAL:
    case LLTOK_KIND_FLOAT_LITERAL:
        return at + 1;
    case LLTOK_WORD_c:
        return at[1] == LLTOK_KIND_STRING_LITERAL ? at + 2 : NULL;
    case LLTOK_WORD_asm:
        return read_assembly(at);
    case LLTOK_WORD_blockaddress:
    case LLTOK_WORD_splat:
    case LLTOK_WORD_ptrauth:
        return read_word(self, at);
    default: // Parentheses after `null` are the arguments of a call.
        return has_trait(*at, LLTOK_TRAIT_CONSTANT) ? at + 1
               : is_unknown_word(at)                ? read_word(self, at)
                                                    : NULL;
    }
}

/// It might be a type or a constant instead, if nothing of the kind is to come after it.
static bool is_unknown_attribute(const lltok_kind *at) {
    return is_unknown_word(at) && part_of(at[1]) != PART_COMMA && at[1] != LLTOK_KIND_RIGHT_PAREN &&
           !(has_trait(at[1], LLTOK_TRAIT_NAME) && at[2] == LLTOK_KIND_LEFT_PAREN);
}

const lltok_kind *lltok_read_attributes(struct syntax *self, const lltok_kind *at) {
    while (at) {
        if (has_trait(*at, LLTOK_TRAIT_ATTRIBUTE | LLTOK_TRAIT_CALLING_CONVENTION)) {
            bool takes_number = *at == LLTOK_WORD_align || *at == LLTOK_WORD_cc;
            at = takes_number && at[1] == LLTOK_KIND_INTEGER_LITERAL ? at + 2 : read_word(self, at);
        } else if (*at == LLTOK_KIND_ATTRIBUTE_GROUP_ID) {
            add_name(self, at++, LLTOK_NAME_ATTRIBUTES);
        } else if (*at == LLTOK_KIND_STRING_LITERAL) {
            at += at[1] == LLTOK_KIND_EQUAL && at[2] == LLTOK_KIND_STRING_LITERAL ? 3 : 1;
        } else if (*at == LLTOK_WORD_addrspace || is_unknown_attribute(at)) {
            at = read_word(self, at);
        } else {
            break;
        }
    }
    return at;
}

static const lltok_kind *read_node(struct syntax *self, const lltok_kind *at) {
    at += *at == LLTOK_WORD_distinct;
    if (*at == LLTOK_KIND_METADATA_ID) {
        add_name(self, at, LLTOK_NAME_METADATA);
        return at + 1;
    }
    if (*at == LLTOK_KIND_EXCLAIM && at[1] == LLTOK_KIND_STRING_LITERAL)
        return at + 2;
    bool is_written_out = *at == LLTOK_KIND_EXCLAIM ? at[1] == LLTOK_KIND_LEFT_BRACE
                                                    : part_of(*at) == PART_METADATA_NAME &&
                                                          at[1] == LLTOK_KIND_LEFT_PAREN;
    return is_written_out ? lltok_read_brackets(self, at + 1) : NULL;
}

const lltok_kind *lltok_read_metadata(struct syntax *self, const lltok_kind *at) {
    if (has_trait(*at, LLTOK_TRAIT_METADATA) || *at == LLTOK_KIND_EXCLAIM ||
        *at == LLTOK_WORD_distinct)
        return read_node(self, at);
    if (!(at = read_type(self, at)))
        return NULL;
    if (!is_used_local(at))
        return lltok_read_constant(self, at);
    add_name(self, at, LLTOK_NAME_LOCAL_MENTION);
    return at + 1;
}

const lltok_kind *lltok_read_attachment(struct syntax *self, const lltok_kind *at) {
    const lltok_kind *end = read_node(self, at + 1);
    if (end)
        add_operand(self, LLTOK_OPERAND_ATTACHMENT, (struct range){at, at}, (struct range){at, end},
                    LLTOK_NONE);
    return end;
}
