#include "scan/spelling.h"

enum { WIDEST_TYPE = 1 << 23 };

#define STARTS_WITH(prefix)                                                                        \
    (length >= sizeof(prefix) - 1 && memcmp(word, prefix, sizeof(prefix) - 1) == 0)

static lltok_kind family_of(const uint8_t *word, size_t length) {
    if (STARTS_WITH("DIFlag"))
        return LLTOK_KIND_DEBUG_FLAG;
    if (STARTS_WITH("DISPFlag"))
        return LLTOK_KIND_SUBPROGRAM_FLAG;
    if (STARTS_WITH("DW_TAG_"))
        return LLTOK_KIND_DWARF_TAG;
    if (STARTS_WITH("DW_OP_"))
        return LLTOK_KIND_DWARF_OPERATION;
    if (STARTS_WITH("DW_ATE_"))
        return LLTOK_KIND_DWARF_ENCODING;
    if (STARTS_WITH("DW_VIRTUALITY_"))
        return LLTOK_KIND_DWARF_VIRTUALITY;
    if (STARTS_WITH("DW_LANG_"))
        return LLTOK_KIND_DWARF_LANGUAGE;
    if (STARTS_WITH("DW_LNAME_"))
        return LLTOK_KIND_DWARF_LANGUAGE_NAME;
    if (STARTS_WITH("DW_CC_"))
        return LLTOK_KIND_DWARF_CONVENTION;
    if (STARTS_WITH("DW_MACINFO_"))
        return LLTOK_KIND_DWARF_MACRO;
    if (STARTS_WITH("DW_APPLE_ENUM_KIND_"))
        return LLTOK_KIND_DWARF_ENUM_KIND;
    if (STARTS_WITH("DW_LLVM_LANG_DIALECT_"))
        return LLTOK_KIND_DWARF_DIALECT;
    if (STARTS_WITH("CSK_"))
        return LLTOK_KIND_CHECKSUM_KIND;
    return LLTOK_KIND_PLAIN_WORD;
}

/// A letter, "0x" and hex digits.
static bool is_hex_word(const uint8_t *word, size_t length) {
    if (length < 4 || word[1] != '0' || word[2] != 'x')
        return false;
    for (size_t i = 3; i < length; i++)
        if (!is_hex_digit(word[i]))
            return false;
    return true;
}

lltok_kind lltok_unlisted_word_kind(const uint8_t *word, size_t length, size_t kind_limit) {
    switch (word[0]) {
    case 'C':
    case 'D': {
        lltok_kind family = family_of(word, length);
        return family < kind_limit ? family : LLTOK_KIND_PLAIN_WORD;
    }
    case 's':
    case 'u':
        return is_hex_word(word, length) ? LLTOK_KIND_INTEGER_LITERAL : LLTOK_KIND_PLAIN_WORD;
    case 'f':
        return is_hex_word(word, length) ? LLTOK_KIND_FLOAT_LITERAL : LLTOK_KIND_PLAIN_WORD;
    case 'b':
        return lltok_is_type_width(word + 1, length - 1) ? LLTOK_KIND_BYTE_TYPE
                                                         : LLTOK_KIND_PLAIN_WORD;
    default:
        return LLTOK_KIND_PLAIN_WORD;
    }
}

bool lltok_is_type_width(const uint8_t *digits, size_t count) {
    uint32_t width = 0;
    for (size_t i = 0; i < count; i++) {
        width = width * 10 + (uint32_t)(digits[i] - '0');
        if (!is_digit(digits[i]) || width > WIDEST_TYPE)
            return false;
    }
    return width > 0;
}

bool lltok_overflows_half(const uint8_t *digits, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t next = value * 16 + hex_value(digits[i]);
        if (next < value)
            return false; // LLVM notices this overflow, and takes the value for 0.
        value = next;
    }
    return value > UINT16_MAX;
}

bool lltok_holds_nul(const uint8_t *body, size_t length) {
    if (memchr(body, '\0', length))
        return true;
    const uint8_t *end = body + length;
    for (const uint8_t *at = body; (at = memchr(at, '\\', (size_t)(end - at))) && end - at > 2;) {
        if (at[1] == '0' && at[2] == '0')
            return true;
        at += at[1] == '\\' ? 2 : 1;
    }
    return false;
}
