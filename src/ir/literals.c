// Constants that are one token.
#include "ir/constants.h"
#include "ir/report.h"
#include "support/ascii.h"

#include <inttypes.h>
#include <stdio.h>

static ir_id make_integer(struct ir *ir, ir_id type, int64_t value) {
    return value == 0
               ? make_plain_constant(ir, CONSTANT_ZERO, type)
               : intern_with_number(&ir->pool, (struct item){.tag = CONSTANT_INTEGER, .type = type},
                                    NULL, (uint64_t)value);
}

bool lltok_integer_of(const struct ir *ir, ir_id id, int64_t *value) {
    const struct item *item = item_at(ir, id);
    if (immediate_of(id) == IMMEDIATE_NUMBER)
        *value = payload_of(id);
    else if (item->tag == CONSTANT_INTEGER)
        *value = (int64_t)number_of(item);
    else if (item->tag == CONSTANT_ZERO && is_scalar_of(ir, item->type, CLASS_INTEGER | CLASS_BYTE))
        *value = 0;
    else
        return false;
    return true;
}

struct scalar_type lltok_scalar_type_of(const struct ir *ir, ir_id type) {
    const struct item *lane = item_at(ir, lane_type(ir, type));
    if (lane->tag == TYPE_INTEGER || lane->tag == TYPE_BYTE)
        return (struct scalar_type){LLTOK_KIND_INTEGER_TYPE, (uint32_t)number_of(lane)};
    return (struct scalar_type){lane->tag == TYPE_POINTER ? LLTOK_WORD_ptr
                                : lane->tag == TYPE_FLOAT ? lane->word
                                                          : 0,
                                0};
}

bool lltok_number_of_constant(const struct ir *ir, ir_id constant, struct number *number) {
    const struct item *item = item_at(ir, constant);
    item = item->tag == CONSTANT_SPLAT ? item_at(ir, item->parts[0]) : item;
    const struct scalar_type type = lltok_scalar_type_of(ir, item->type);
    char digits[1 + MOST_DIGITS + 1];
    switch (item->tag) {
    case CONSTANT_ZERO:
        return lltok_read_number(LLTOK_WORD_zeroinitializer, "", 0, type, number);
    case CONSTANT_INTEGER:
        snprintf(digits, sizeof digits, "%" PRId64, (int64_t)number_of(item));
        return lltok_read_number(LLTOK_KIND_INTEGER_LITERAL, digits, strlen(digits), type, number);
    case CONSTANT_NUMBER:
        memcpy(number, data_of(item), item->size);
        return true;
    default:
        return false;
    }
}

/// `read_as` is the type whose rounding or wrapping the token gets.
static ir_id make_number(struct view *view, uint32_t token, ir_id type,
                         struct scalar_type read_as) {
    struct ir *ir = view->ir;
    const char *text = token_text(entity_of(view), token);
    const uint32_t length = token_length(entity_of(view), token);
    struct number number;
    if (!lltok_read_number(kind_at(view, token), text, length, read_as, &number))
        return lltok_intern_item(
            &ir->pool, (struct item){.tag = CONSTANT_SPELLED, .type = type, .size = length}, NULL,
            text);
    const struct natural *magnitude = &number.magnitude;
    const uint64_t low_bits = (uint64_t)limb_at(magnitude, 1) << LIMB_BITS | limb_at(magnitude, 0);
    if (read_as.width > 0 && magnitude->count <= 2 && low_bits - number.negative <= INT64_MAX)
        return make_integer(ir, type, (int64_t)(number.negative ? -low_bits : low_bits));
    if (number.class == NUMBER_FLOAT && magnitude->count == 0 && !number.negative)
        return make_plain_constant(ir, CONSTANT_ZERO, type);
    return lltok_intern_item(&ir->pool,
                             (struct item){.tag = CONSTANT_NUMBER,
                                           .type = type,
                                           .size = (uint32_t)size_of_number(&number)},
                             NULL, &number);
}

static ir_id integer_at(struct view *view, uint32_t token, ir_id type) {
    const uint32_t width = (uint32_t)number_of(item_at(view->ir, type));
    uint64_t number = 0;
    const bool is_small = lltok_number_at(view, token, ID_LIMIT - 1, &number);
    if (!view->keeps_values)
        return is_small ? make_immediate(IMMEDIATE_NUMBER, (uint32_t)number) : NO_ID;
    if (is_small && (width > ID_BITS || number >> (width - 1) == 0))
        return make_integer(view->ir, type, (int64_t)number);
    return make_number(view, token, type, (struct scalar_type){LLTOK_KIND_INTEGER_TYPE, width});
}

/// `1.000000e-01`
static bool is_printed_decimal(const char *text, size_t length) {
    const size_t sign = *text == '-';
    const size_t digits = sign + strlen("0.000000");
    return length > digits && text[sign + 1] == '.' && memchr(text + digits, 'e', length - digits);
}

/// The type that the letter after `0x` stands for, or 0.
static lltok_kind type_of_bits(const char *text) {
    static const char LETTERS[] = "HKLMR";
    static const lltok_kind TYPES[] = {LLTOK_WORD_half, LLTOK_WORD_x86_fp80, LLTOK_WORD_fp128,
                                       LLTOK_WORD_ppc_fp128, LLTOK_WORD_bfloat};
    const char *letter =
        text[0] == '0' && text[1] == 'x' ? memchr(LETTERS, text[2], COUNT_OF(TYPES)) : NULL;
    return letter ? TYPES[letter - LETTERS] : 0;
}

/// Says how LLVM would print the nearest value that a float narrower than a double has.
static bool refuse_inexact(struct view *view, uint32_t token, ir_id type) {
    enum { FRACTION_BITS = 52, BIAS = 1023 };
    struct number number;
    char nearest[sizeof "; the nearest is 0x0123456789ABCDEF"] = "";
    if (lltok_read_number(LLTOK_KIND_FLOAT_LITERAL, token_text(entity_of(view), token),
                          token_length(entity_of(view), token),
                          (struct scalar_type){item_at(view->ir, type)->word, 0}, &number) &&
        number.class == NUMBER_FLOAT && number.magnitude.count == 1 &&
        lltok_fits_float_type(&number, item_at(view->ir, type)->word)) {
        const uint32_t top = bit_length(&number.magnitude) - 1;
        const uint64_t fraction = (uint64_t)number.magnitude.limbs[0] << (FRACTION_BITS - top);
        const int64_t exponent = (int64_t)number.exponent + top + BIAS;
        snprintf(nearest, sizeof nearest, "; the nearest is 0x%016" PRIX64,
                 (uint64_t)number.negative << 63 | (uint64_t)exponent << FRACTION_BITS |
                     (fraction & low_ones(FRACTION_BITS)));
    }
    return lltok_complain(view, RULE_INVALID_CONSTANT, span_of_token(token),
                          "%t cannot hold %k exactly%s", type, token, nearest);
}

/// Up to LLVM 22, any other float is a double, which a narrower type must hold exactly.
static bool fits_as_double(struct view *view, uint32_t token, ir_id type) {
    const char *text = token_text(entity_of(view), token);
    const size_t length = token_length(entity_of(view), token);
    const lltok_kind word = item_at(view->ir, type)->word;
    const bool is_narrow = number_of(item_at(view->ir, type)) < 64;
    struct number number;
    if (word == LLTOK_WORD_double || !view->report ||
        is_letter(text[*text == '+' || *text == '-']) ||
        (is_narrow &&
         lltok_read_number(LLTOK_KIND_FLOAT_LITERAL, text, length, (struct scalar_type){0},
                           &number) &&
         lltok_fits_float_type(&number, word)))
        return true;
    // LLVM 23 rounds decimals, and prints them so.
    if (!lltok_is_plain_hex(text, length) &&
        (is_printed_decimal(text, length) || lltok_first_release(view->ir) >= LLVM(23)))
        return true;
    return is_narrow
               ? refuse_inexact(view, token, type)
               : lltok_complain(view, RULE_INVALID_CONSTANT, span_of_token(token),
                                "a constant of type %t must be written as its bits, not as %k",
                                type, token);
}

static ir_id float_at(struct view *view, uint32_t token, ir_id type) {
    const lltok_kind word = item_at(view->ir, type)->word;
    const lltok_kind own = type_of_bits(token_text(entity_of(view), token));
    // LLVM converts the bits of a narrow float to any wider one that is no wider than a double.
    const bool widens = (own == LLTOK_WORD_half || own == LLTOK_WORD_bfloat) &&
                        (word == LLTOK_WORD_float || word == LLTOK_WORD_double);
    if (own && own != word && !widens)
        return lltok_complain(view, RULE_INVALID_CONSTANT, span_of_token(token),
                              "%k has the bits of %w, but its type is %t", token, own, type);
    if ((!own && !fits_as_double(view, token, type)) || !view->keeps_values)
        return NO_ID;
    return make_number(view, token, type, (struct scalar_type){word, 0});
}

/// NULL if the type suits the word. Otherwise what the word is.
static const char *misfit_of_literal(struct ir *ir, lltok_kind word, ir_id type) {
    const enum tag tag = tag_at(ir, type);
    switch (word) {
    case LLTOK_KIND_INTEGER_LITERAL:
        return tag == TYPE_INTEGER || tag == TYPE_BYTE ? NULL : "an integer";
    case LLTOK_KIND_FLOAT_LITERAL:
        return tag == TYPE_FLOAT ? NULL : "a float";
    case LLTOK_WORD_true:
    case LLTOK_WORD_false:
        return type == ir->word_types[LLTOK_WORD_i1] ? NULL : "an 'i1'";
    case LLTOK_WORD_null:
        return tag == TYPE_POINTER ? NULL : "a pointer";
    case LLTOK_WORD_none:
        return tag == TYPE_TOKEN ? NULL : "a token";
    default:
        return is_first_class(ir, type) && tag != TYPE_LABEL && tag != TYPE_METADATA ? NULL
                                                                                     : "a value";
    }
}

ir_id lltok_literal_at(struct view *view, uint32_t token, ir_id type) {
    struct ir *ir = view->ir;
    const lltok_kind word = kind_at(view, token);
    if (!type)
        return NO_ID;
    if (UNLIKELY(view->accepts_shorthand) && tag_at(ir, type) == TYPE_INTEGER &&
        lltok_is_plain_hex(token_text(entity_of(view), token),
                           token_length(entity_of(view), token)))
        return integer_at(view, token, type);
    const char *misfit = misfit_of_literal(ir, word, type);
    if (misfit)
        return lltok_complain(view, RULE_INVALID_CONSTANT, span_of_token(token),
                              "%k is %s, so it cannot have type %t", token, misfit, type);
    if (word == LLTOK_KIND_INTEGER_LITERAL)
        return integer_at(view, token, type);
    if (word == LLTOK_KIND_FLOAT_LITERAL)
        return float_at(view, token, type);
    if (word == LLTOK_WORD_true)
        return make_integer(ir, type, -1);
    return make_plain_constant(ir,
                               word == LLTOK_WORD_undef    ? CONSTANT_UNDEF
                               : word == LLTOK_WORD_poison ? CONSTANT_POISON
                                                           : CONSTANT_ZERO,
                               type);
}

ir_id lltok_string_at(struct view *view, uint32_t token) {
    size_t size = 0;
    const char *bytes = lltok_bytes_at(view, token, &size);
    return lltok_intern_item(
        &view->ir->pool, (struct item){.tag = ITEM_STRING, .size = (uint32_t)size}, NULL, bytes);
}

ir_id lltok_join_tokens(struct view *view, enum tag tag, struct span span) {
    view->bytes.size = 0;
    for (uint32_t token = span.first; token < span.end; token++)
        view->ir->out_of_memory |= !buffer_append(&view->bytes, token_text(entity_of(view), token),
                                                  token_length(entity_of(view), token));
    return lltok_intern_item(&view->ir->pool,
                             (struct item){.tag = (uint8_t)tag, .size = (uint32_t)view->bytes.size},
                             NULL, view->bytes.data);
}
