// Turns masks into lists with 16-byte shuffles, a byte of the mask at a time, for the instruction
// sets that cannot compress a vector: see stage1.h.
#ifndef LLTOK_SIMD_SHUFFLE_PACK_H
#define LLTOK_SIMD_SHUFFLE_PACK_H

#include "simd/window.h"
#include "support/bits.h"

#include <simde/x86/sse4.1.h>

ALWAYS_INLINE simde__m128i load_half(const void *bytes) {
    return simde_mm_cvtsi64_si128((int64_t)load_eight(bytes));
}

ALWAYS_INLINE void store_widened(uint16_t *out, simde__m128i bytes, simde__m128i base) {
    simde_mm_storeu_si128(out, simde_mm_add_epi16(simde_mm_cvtepu8_epi16(bytes), base));
}

/// With `text`, also lists the byte at each position.
ALWAYS_INLINE size_t pack_starts(uint64_t mask, size_t base, const uint8_t *text, uint16_t *start,
                                 uint8_t *first) {
    simde__m128i bases = simde_mm_set1_epi16((int16_t)base);
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < BLOCK_SIZE; at += 8) {
        size_t bits = mask >> at & 0xFF;
        simde__m128i ones = load_half(lltok_ones_of[bits]);
        store_widened(start + count, ones, bases);
        if (text) {
            int64_t bytes =
                simde_mm_cvtsi128_si64(simde_mm_shuffle_epi8(load_half(text + at), ones));
            memcpy(first + count, &bytes, sizeof bytes);
        }
        bases = simde_mm_add_epi16(bases, simde_mm_set1_epi16(8));
        count += count_ones(bits);
    }
    return count;
}

ALWAYS_INLINE size_t pack_positions(uint64_t mask, size_t base, uint16_t *out) {
    return pack_starts(mask, base, NULL, out, NULL);
}

/// Lists the `values` that the mask picks, each plus `base`.
ALWAYS_INLINE size_t pack_values(uint64_t mask, size_t base, const uint8_t *values, uint16_t *out) {
    simde__m128i bases = simde_mm_set1_epi16((int16_t)base);
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < BLOCK_SIZE; at += 8) {
        size_t bits = mask >> at & 0xFF;
        store_widened(out + count,
                      simde_mm_shuffle_epi8(load_half(values + at), load_half(lltok_ones_of[bits])),
                      bases);
        count += count_ones(bits);
    }
    return count;
}

#endif
