#ifndef LLTOK_SUPPORT_DECIMAL_H
#define LLTOK_SUPPORT_DECIMAL_H

#include "support/bits.h"

enum { MOST_DIGITS = 20 };

#define TEN_PAIRS(tens)                                                                            \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

static inline size_t count_digits(uint64_t number) {
    size_t count = 1;
    for (; number >= 10000; number /= 10000)
        count += 4;
    return count + (number >= 10) + (number >= 100) + (number >= 1000);
}

/// Several times as fast as printf. Writes no NUL, and returns the end of the digits.
static inline char *write_decimal(char *out, uint64_t number) {
    static const char PAIRS[] = TEN_PAIRS("0") TEN_PAIRS("1") TEN_PAIRS("2") TEN_PAIRS("3")
        TEN_PAIRS("4") TEN_PAIRS("5") TEN_PAIRS("6") TEN_PAIRS("7") TEN_PAIRS("8") TEN_PAIRS("9");
    char *end = out + count_digits(number);
    for (char *at = end; number >= 100; number /= 100)
        memcpy(at -= 2, &PAIRS[2 * (number % 100)], 2);
    if (number >= 10)
        memcpy(out, &PAIRS[2 * number], 2);
    else
        *out = (char)('0' + number);
    return end;
}

#undef TEN_PAIRS

/// From one to eight digits, all at once. Eight bytes must be readable.
ALWAYS_INLINE uint32_t read_short_decimal(const char *digits, size_t count) {
    uint64_t value = load_eight(digits) << (64 - 8 * count) & 0x0F0F0F0F0F0F0F0FU;
    value = (value * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FFU;
    value = (value * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(value * (UINT64_C(10000) << 32 | 1) >> 32);
}

#endif
