#include <lltok/values.h>

#include "support/ascii.h"
#include "support/string_ref.h"

/// Cuts the sigil or the colon off a token. False if the token is too short to have one.
static bool strip_marks(lltok_kind kind, struct string_ref *span) {
    if (!span->data || span->size < 2)
        return false;
    uint64_t traits = lltok_kind_traits(lltok_kind_base(kind));
    span->data += (traits & LLTOK_TRAIT_NAME) != 0;
    span->size -= (traits & (LLTOK_TRAIT_NAME | LLTOK_TRAIT_LABEL)) != 0;
    return true;
}

static size_t unescape(struct string_ref span, char *bytes) {
    const char *at = span.data, *end = at + span.size;
    char *out = bytes;
    for (const char *backslash; (backslash = memchr(at, '\\', (size_t)(end - at)));) {
        memcpy(out, at, (size_t)(backslash - at));
        out += backslash - at;
        at = backslash + 1;
        if (end - at >= 2 && is_hex_digit(at[0]) && is_hex_digit(at[1])) {
            *out++ = (char)(hex_value(at[0]) << 4 | hex_value(at[1]));
            at += 2;
        } else {
            *out++ = '\\';
            at += at < end && *at == '\\';
        }
    }
    memcpy(out, at, (size_t)(end - at));
    return (size_t)(out - bytes + (end - at));
}

static bool has_bytes(lltok_kind base) {
    return base == LLTOK_KIND_GLOBAL_NAME || base == LLTOK_KIND_LOCAL_NAME ||
           base == LLTOK_KIND_COMDAT_NAME || base == LLTOK_KIND_METADATA_NAME ||
           base == LLTOK_KIND_LABEL_NAME || base == LLTOK_KIND_STRING_LITERAL;
}

lltok_status lltok_value_bytes(lltok_kind kind, const char *text, size_t length, char *bytes,
                               size_t *size) {
    struct string_ref span = {text, length};
    if (!bytes || !size || !has_bytes(lltok_kind_base(kind)) || !strip_marks(kind, &span))
        return LLTOK_ERROR_ARGUMENT;
    if (span.size >= 2 && *span.data == '"')
        span = (struct string_ref){span.data + 1, span.size - 2};
    *size = unescape(span, bytes);
    return LLTOK_OK;
}

static lltok_status read_decimal(struct string_ref digits, uint64_t *value) {
    uint64_t number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.data[i]))
            return LLTOK_ERROR_ARGUMENT;
        if (__builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, digits.data[i] - '0', &number))
            return LLTOK_ERROR_RANGE;
    }
    *value = number;
    return LLTOK_OK;
}

static bool has_id(lltok_kind kind) {
    return kind == LLTOK_KIND_GLOBAL_ID || kind == LLTOK_KIND_LOCAL_ID ||
           kind == LLTOK_KIND_METADATA_ID || kind == LLTOK_KIND_ATTRIBUTE_GROUP_ID ||
           kind == LLTOK_KIND_SUMMARY_ID || kind == LLTOK_KIND_LABEL_ID;
}

lltok_status lltok_value_id(lltok_kind kind, const char *text, size_t length, uint64_t *id) {
    struct string_ref span = {text, length};
    if (!id || !has_id(kind) || !strip_marks(kind, &span))
        return LLTOK_ERROR_ARGUMENT;
    return read_decimal(span, id);
}

struct integer {
    uint64_t magnitude;
    bool negative;
};

/// A signed literal of any length fits if the bits above its lowest 64 only repeat its sign.
static lltok_status read_hex(struct string_ref digits, bool is_signed, struct integer *integer) {
    uint64_t bits = 0;
    bool negative = false;
    for (size_t i = 0; i < digits.size; i++) {
        if (!is_hex_digit(digits.data[i]))
            return LLTOK_ERROR_ARGUMENT;
        if (negative ? bits >> 59 != 0x1F : bits >> 60 != 0)
            return LLTOK_ERROR_RANGE;
        bits = bits << 4 | hex_value(digits.data[i]);
        if (is_signed && !negative && bits != 0) {
            negative = true;
            bits |= ~low_ones(highest_one(bits));
        }
    }
    *integer = (struct integer){negative ? -bits : bits, negative};
    return LLTOK_OK;
}

static lltok_status read_integer(lltok_kind kind, const char *text, size_t length,
                                 struct integer *integer) {
    if (kind != LLTOK_KIND_INTEGER_LITERAL || !text || length == 0)
        return LLTOK_ERROR_ARGUMENT;
    if (length > 3 && (*text == 's' || *text == 'u'))
        return read_hex((struct string_ref){text + 3, length - 3}, *text == 's', integer);
    bool minus = *text == '-';
    lltok_status status =
        read_decimal((struct string_ref){text + minus, length - minus}, &integer->magnitude);
    integer->negative = minus && integer->magnitude != 0;
    return status;
}

lltok_status lltok_value_signed(lltok_kind kind, const char *text, size_t length, int64_t *value) {
    struct integer integer = {0};
    lltok_status status = value ? read_integer(kind, text, length, &integer) : LLTOK_ERROR_ARGUMENT;
    if (status != LLTOK_OK)
        return status;
    if (integer.magnitude - integer.negative > INT64_MAX)
        return LLTOK_ERROR_RANGE;
    *value = (int64_t)(integer.negative ? -integer.magnitude : integer.magnitude);
    return LLTOK_OK;
}

lltok_status lltok_value_unsigned(lltok_kind kind, const char *text, size_t length,
                                  uint64_t *value) {
    struct integer integer = {0};
    lltok_status status = value ? read_integer(kind, text, length, &integer) : LLTOK_ERROR_ARGUMENT;
    if (status != LLTOK_OK)
        return status;
    if (integer.negative)
        return LLTOK_ERROR_RANGE;
    *value = integer.magnitude;
    return LLTOK_OK;
}

lltok_status lltok_value_width(lltok_kind kind, const char *text, size_t length, uint32_t *bits) {
    lltok_kind base = lltok_kind_base(kind);
    uint64_t width = 0;
    if ((base != LLTOK_KIND_INTEGER_TYPE && base != LLTOK_KIND_BYTE_TYPE) || !text || !bits ||
        length < 2 || read_decimal((struct string_ref){text + 1, length - 1}, &width) != LLTOK_OK)
        return LLTOK_ERROR_ARGUMENT;
    *bits = (uint32_t)width;
    return LLTOK_OK;
}
