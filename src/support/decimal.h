#ifndef LLTOK_SUPPORT_DECIMAL_H
#define LLTOK_SUPPORT_DECIMAL_H

#include "support/bits.h"

enum { MOST_DIGITS = 20 };

/// Several times as fast as printf. Writes no NUL, and returns the end of the digits.
static inline char *write_decimal(char *out, uint64_t number) {
    size_t count = 1;
    for (uint64_t limit = 10; count < MOST_DIGITS && number >= limit; limit *= 10)
        count++;
    char *at = out + count;
    for (; number >= 10; number /= 100) {
        unsigned pair = (unsigned)(number % 100);
        *--at = (char)('0' + pair % 10);
        *--at = (char)('0' + pair / 10);
    }
    if (at > out)
        *out = (char)('0' + number);
    return out + count;
}

#endif
