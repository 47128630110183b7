// Turns masks into lists through a table, a byte of the mask at a time, for the instruction sets
// that cannot compress a vector: see stage1.h.
//
// Only positions are listed. Shuffling first bytes and closings into the lists too costs more than
// fetching them later.
#ifndef LLTOK_SIMD_TABLE_PACK_H
#define LLTOK_SIMD_TABLE_PACK_H

#include "simd/window.h"
#include "support/bits.h"

enum { END_SHIFT = 0 };

typedef uint16_t eight_positions __attribute__((vector_size(16)));

/// Stores eight elements, and returns the end of those that count.
ALWAYS_INLINE uint16_t *pack_byte(size_t mask, eight_positions base, uint16_t *out) {
    eight_positions positions;
    memcpy(&positions, __builtin_assume_aligned(lltok_ones_of[mask], 16), sizeof positions);
    positions += base;
    memcpy(out, &positions, sizeof positions);
    return (uint16_t *)(void *)((char *)out + lltok_size_of_ones[mask][0]);
}

/// Loading a byte of a mask takes one instruction, where shifting it out of a register takes two.
ALWAYS_INLINE size_t byte_of(const uint64_t *mask, size_t byte) {
    return (
        (const volatile uint8_t *)mask)[byte ^ (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 : 0)];
}

ALWAYS_INLINE uint16_t *pack_positions(const uint64_t *mask, size_t first, uint16_t *out) {
    eight_positions base = (eight_positions){0} + (uint16_t)first;
#pragma GCC unroll 8
    for (size_t byte = 0; byte < 8; byte++, base += 8)
        out = pack_byte(byte_of(mask, byte), base, out);
    return out;
}

/// Stores a fixed number of elements for each byte and advances by the true count, since a loop
/// over the bits would mispredict once a block.
PASS void list_candidates(struct window *window, const uint8_t *text, size_t blocks) {
    (void)text;
    uint16_t *start = window->start, *end = window->end;
    eight_positions base = {0};
    for (size_t block = 0; block < blocks; block++) {
        window->ended_before[block] = end;
#pragma GCC unroll 8
        for (size_t byte = 0; byte < 8; byte++, base += 8) {
            start = pack_byte(byte_of(&window->starts[block], byte), base, start);
            end = pack_byte(byte_of(&window->ends[block], byte), base, end);
        }
    }
    window->started = (size_t)(start - window->start);
    window->ended = (size_t)(end - window->end);
}

#endif
