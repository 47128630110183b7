// Turns a mask into the list of its ones through a table, a byte of the mask at a time.
#ifndef LLTOK_SIMD_TABLE_PACK_H
#define LLTOK_SIMD_TABLE_PACK_H

#include "simd/classes.h"
#include "support/bits.h"

typedef uint16_t eight_positions __attribute__((vector_size(16)));

/// Byte `i` is how many ones the mask has in its bytes up to `i`.
ALWAYS_INLINE uint64_t running_counts(uint64_t mask) {
    return ones_in_each_byte(mask) * 0x0101010101010101U;
}

/// Stores eight elements for each byte and advances by the true count, since a loop over the bits
/// would mispredict. Counts come from the mask and not from a table: many cloud CPUs hold each load
/// back until the addresses of all earlier stores are known, and that took twice as long.
ALWAYS_INLINE uint16_t *pack_positions(uint64_t mask, eight_positions base, uint16_t *out) {
    size_t count = 0;
#pragma GCC unroll 8
    for (unsigned shift = 0; shift < 64; shift += 8, base += 8) {
        size_t row = rotate_right(mask, shift - 4) & 0xFF0; // The byte, times the size of a row.
        eight_positions positions;
        memcpy(&positions, __builtin_assume_aligned((const char *)lltok_ones_of + row, 16),
               sizeof positions);
        positions += base;
        memcpy(out + count, &positions, sizeof positions);
        count = HAS_POPCOUNT ? count + count_ones(row) : running_counts(mask) >> shift & 0xFF;
    }
    return out + count;
}

#endif
