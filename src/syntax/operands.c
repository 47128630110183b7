#include "syntax/operands.h"

#include "stream/entity/entity.h"
#include "syntax/forks.h"

static bool opens_aggregate(lltok_kind kind) {
    return part_of(kind) == PART_OPENER && kind != LLTOK_KIND_LEFT_PAREN;
}

const lltok_kind *lltok_read_any_type(struct syntax *self, const lltok_kind *at) {
    if (is_used_local(at)) {
        add_name(self, at++, LLTOK_NAME_TYPE);
    } else if (opens_aggregate(*at)) {
        at = lltok_read_brackets(self, at);
    } else if (has_trait(*at, LLTOK_TRAIT_TYPE) || *at == LLTOK_WORD_target) {
        at++;
    } else {
        fail(self, at, WANT_TYPE);
        if (*at != LLTOK_WORD_opaque && !is_unknown_word(at))
            return NULL;
        at++;
    }
    while (at && continues_type(*at))
        at = *at == LLTOK_KIND_LEFT_PAREN  ? lltok_read_brackets(self, at)
             : *at == LLTOK_WORD_addrspace ? read_word(self, at)
                                           : at + 1;
    return at;
}

/// `asm sideeffect "text", "constraints"`
static const lltok_kind *read_assembly(struct syntax *self, const lltok_kind *at) {
    do
        at++;
    while (*at == LLTOK_WORD_sideeffect || *at == LLTOK_WORD_alignstack ||
           *at == LLTOK_WORD_inteldialect || *at == LLTOK_WORD_unwind || is_unknown_word(at));
    at =
        expect(self, expect_as(self, at, LLTOK_KIND_STRING_LITERAL, WANT_STRING), LLTOK_KIND_COMMA);
    return expect_as(self, at, LLTOK_KIND_STRING_LITERAL, WANT_STRING);
}

/// `getelementptr inbounds inrange(0, 8) (...)`
static const lltok_kind *read_expression(struct syntax *self, const lltok_kind *at) {
    for (at++; at && (part_of(*at) == PART_MODIFIER || *at == LLTOK_WORD_true ||
                      *at == LLTOK_WORD_false);)
        at = *at == LLTOK_WORD_inrange ? read_word(self, at) : at + 1;
    return expect(self, at, LLTOK_KIND_LEFT_PAREN) ? lltok_read_brackets(self, at) : NULL;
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
        return is_instruction(at) ? fail(self, at, WANT_VALUE) : read_expression(self, at);
    switch (*at) {
    case LLTOK_KIND_INTEGER_LITERAL:
    case LLTOK_KIND_FLOAT_LITERAL:
        return at + 1;
    case LLTOK_WORD_c:
        return expect_as(self, at + 1, LLTOK_KIND_STRING_LITERAL, WANT_STRING);
    case LLTOK_WORD_asm:
        return read_assembly(self, at);
    case LLTOK_WORD_blockaddress:
    case LLTOK_WORD_splat:
    case LLTOK_WORD_ptrauth:
        return read_word(self, at);
    default:
        if (has_trait(*at, LLTOK_TRAIT_CONSTANT))
            return at + 1; // Parentheses after `null` are the arguments of a call.
        fail(self, at, WANT_VALUE);
        return is_unknown_word(at) ? read_word(self, at) : NULL;
    }
}

const lltok_kind *lltok_read_address_space(struct syntax *self, const lltok_kind *at) {
    if (!at || *at != LLTOK_WORD_addrspace)
        return at;
    const lltok_kind *end = expect(self, at + 1, LLTOK_KIND_LEFT_PAREN);
    if (end && *end == LLTOK_KIND_STRING_LITERAL)
        end++;
    else
        end = expect_as(self, end, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER);
    end = expect(self, end, LLTOK_KIND_RIGHT_PAREN);
    return add_property(self, PROPERTY_ADDRESS_SPACE, (struct range){at, end}, at + 2);
}

static bool is_word_of_fork(const struct syntax *self, const lltok_kind *at, uint32_t trait) {
    const lltok_entity *entity = self->view.entity;
    return UNLIKELY(*at == LLTOK_KIND_PLAIN_WORD) &&
           lltok_trait_in_forks(token_text(entity, token_at(self, at)),
                                token_length(entity, token_at(self, at))) == trait;
}

const lltok_kind *lltok_read_convention(struct syntax *self, const lltok_kind *at) {
    if (!at || !(has_trait(*at, LLTOK_TRAIT_CALLING_CONVENTION) ||
                 is_word_of_fork(self, at, LLTOK_TRAIT_CALLING_CONVENTION)))
        return at;
    const lltok_kind *end = *at == LLTOK_WORD_cc
                                ? expect_as(self, at + 1, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER)
                            : *at == LLTOK_WORD_riscv_vls_cc ? read_word(self, at)
                                                             : at + 1;
    return add_property(self, PROPERTY_CONVENTION, (struct range){at, end},
                        at + (*at == LLTOK_WORD_cc));
}

/// It might be a type or a constant instead, if nothing of the kind is to come after it.
static bool is_unknown_attribute(const lltok_kind *at) {
    return is_unknown_word(at) && part_of(at[1]) != PART_COMMA && at[1] != LLTOK_KIND_RIGHT_PAREN &&
           !(has_trait(at[1], LLTOK_TRAIT_NAME) && at[2] == LLTOK_KIND_LEFT_PAREN);
}

const lltok_kind *lltok_read_attributes(struct syntax *self, const lltok_kind *at, uint8_t role) {
    const lltok_kind *first = at;
    while (at) {
        if (has_trait(*at, LLTOK_TRAIT_ATTRIBUTE)) {
            bool takes_number = *at == LLTOK_WORD_align && at[1] == LLTOK_KIND_INTEGER_LITERAL;
            at = takes_number ? at + 2 : read_word(self, at);
        } else if (*at == LLTOK_KIND_ATTRIBUTE_GROUP_ID) {
            add_name(self, at++, LLTOK_NAME_ATTRIBUTES);
        } else if (*at == LLTOK_KIND_STRING_LITERAL) {
            at += at[1] == LLTOK_KIND_EQUAL && at[2] == LLTOK_KIND_STRING_LITERAL ? 3 : 1;
        } else if (is_word_of_fork(self, at, LLTOK_TRAIT_ATTRIBUTE)) {
            at++;
        } else if (has_trait(*at, LLTOK_TRAIT_CALLING_CONVENTION) || is_unknown_attribute(at)) {
            fail(self, at, WANT_ATTRIBUTE);
            at = *at == LLTOK_WORD_cc ? lltok_read_convention(self, at) : read_word(self, at);
        } else {
            break;
        }
    }
    return role && at != first ? add_property(self, role, (struct range){first, at}, first) : at;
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
    return is_written_out ? lltok_read_brackets(self, at + 1) : fail(self, at, WANT_METADATA);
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

const lltok_kind *lltok_read_use_order(struct syntax *self, const lltok_kind *at) {
    const lltok_kind *first = expect(self, at, LLTOK_KIND_COMMA);
    at = expect(self, first, LLTOK_KIND_LEFT_BRACE);
    while ((at = expect_as(self, at, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER)) &&
           *at == LLTOK_KIND_COMMA)
        at++;
    at = expect(self, at, LLTOK_KIND_RIGHT_BRACE);
    return add_property(self, PROPERTY_USE_ORDER, (struct range){first, at}, first);
}
