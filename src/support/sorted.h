// Searches in ascending numbers.
#ifndef LLTOK_SUPPORT_SORTED_H
#define LLTOK_SUPPORT_SORTED_H

#include <stdint.h>

/// The index of the last that is at most `limit`, or else 0.
static inline uint32_t last_within(const uint32_t *numbers, uint32_t count, uint64_t limit) {
    uint32_t low = 0;
    for (; count > 1; count -= count / 2)
        low += numbers[low + count / 2] <= limit ? count / 2 : 0;
    return low;
}

/// How many are below `limit`.
static inline uint32_t count_below(const uint32_t *numbers, uint32_t count, uint64_t limit) {
    return count > 0 && *numbers < limit ? last_within(numbers, count, limit - 1) + 1 : 0;
}

#endif
