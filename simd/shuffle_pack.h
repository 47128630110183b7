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

/// Loading a byte of a mask takes one instruction, where shifting it out of a register takes three.
ALWAYS_INLINE size_t eighth_of(const uint64_t *mask, size_t eighth) {
    return ((const volatile uint8_t *)mask)[eighth];
}

ALWAYS_INLINE size_t pack_starts(const uint64_t *mask, size_t base, const uint8_t *text,
                                 uint16_t *start, uint8_t *first) {
    simde__m128i bases = simde_mm_set1_epi16((int16_t)base);
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t eighth = 0; eighth < 8; eighth++) {
        size_t bits = eighth_of(mask, eighth);
        simde__m128i ones = load_half(lltok_ones_of[bits]);
        store_widened(start + count, ones, bases);
        simde_mm_storeu_si64(first + count,
                             simde_mm_shuffle_epi8(load_half(text + 8 * eighth), ones));
        bases = simde_mm_add_epi16(bases, simde_mm_set1_epi16(8));
        count += count_ones(bits);
    }
    return count;
}

/// Lists the bytes of `values` that two eighths of the mask pick, each plus `base`.
ALWAYS_INLINE size_t pack_quarter(const uint64_t *mask, size_t quarter, simde__m128i values,
                                  size_t base, uint16_t *out) {
    simde__m128i bases = simde_mm_set1_epi16((int16_t)base);
    size_t low = eighth_of(mask, 2 * quarter);
    size_t high = eighth_of(mask, 2 * quarter + 1);
    store_widened(out, simde_mm_shuffle_epi8(values, load_half(lltok_ones_of[low])), bases);
    values = simde_mm_unpackhi_epi64(values, values);
    store_widened(out + count_ones(low),
                  simde_mm_shuffle_epi8(values, load_half(lltok_ones_of[high])), bases);
    return count_ones(low) + count_ones(high);
}

ALWAYS_INLINE size_t pack_positions(uint64_t mask, size_t base, uint16_t *out) {
    simde__m128i bases = simde_mm_set1_epi16((int16_t)base);
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t eighth = 0; eighth < 8; eighth++, mask >>= 8) {
        store_widened(out + count, load_half(lltok_ones_of[mask & 0xFF]), bases);
        bases = simde_mm_add_epi16(bases, simde_mm_set1_epi16(8));
        count += count_ones(mask & 0xFF);
    }
    return count;
}

#endif
