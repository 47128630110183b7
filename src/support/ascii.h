// The byte classes of LLVM IR's lexical rules. They take any int, and never depend on the locale.
#ifndef LLTOK_SUPPORT_ASCII_H
#define LLTOK_SUPPORT_ASCII_H

#include "support/bits.h"

ALWAYS_INLINE bool is_digit(int byte) {
    return (unsigned)(byte - '0') < 10;
}

ALWAYS_INLINE bool is_letter(int byte) {
    return (unsigned)((byte | 0x20) - 'a') < 26;
}

ALWAYS_INLINE bool is_hex_digit(int byte) {
    return is_digit(byte) | ((unsigned)((byte | 0x20) - 'a') < 6);
}

ALWAYS_INLINE bool is_word_byte(int byte) {
    return is_letter(byte) | is_digit(byte) | (byte == '_');
}

ALWAYS_INLINE bool is_name_byte(int byte) {
    return is_word_byte(byte) | (byte == '-') | (byte == '$') | (byte == '.');
}

ALWAYS_INLINE bool is_line_end(int byte) {
    return byte == '\n' || byte == '\r';
}

ALWAYS_INLINE bool is_space(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\0' || is_line_end(byte);
}

/// `byte` must be a hex digit.
ALWAYS_INLINE unsigned hex_value(int byte) {
    return (unsigned)(is_digit(byte) ? byte - '0' : (byte | 0x20) - 'a' + 10);
}

#endif
