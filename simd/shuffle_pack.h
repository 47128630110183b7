// Turns masks into lists with 16-byte shuffles, a byte of the mask at a time, for the instruction
// sets that cannot compress a vector: see stage1.h.
#ifndef LLTOK_SIMD_SHUFFLE_PACK_H
#define LLTOK_SIMD_SHUFFLE_PACK_H

#include "simd/window.h"
#include "support/bits.h"

#include <simde/x86/avx2.h>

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

/// A quarter of a mask: 16 bits, packed as two lists of up to eight.
struct quarter {
    simde__m128i ones; ///< The positions of the ones, as a shuffle's indexes.
    size_t low_count, high_count;
};

ALWAYS_INLINE struct quarter quarter_of(const uint64_t *mask, size_t quarter) {
    size_t low = eighth_of(mask, 2 * quarter);
    size_t high = eighth_of(mask, 2 * quarter + 1);
    simde__m128i ones = simde_mm_insert_epi64(load_half(lltok_ones_of[low]),
                                              (int64_t)load_eight(lltok_high_ones_of[high]), 1);
    return (struct quarter){ones, count_ones(low), count_ones(high)};
}

/// Adds `base` to 16 bytes, and stores the first eight at `low` and the others at `high`.
ALWAYS_INLINE void store_halves_widened(uint16_t *low, uint16_t *high, simde__m128i bytes,
                                        size_t base) {
    simde__m256i words = simde_mm256_add_epi16(simde_mm256_cvtepu8_epi16(bytes),
                                               simde_mm256_set1_epi16((int16_t)base));
    simde_mm_storeu_si128(low, simde_mm256_castsi256_si128(words));
    simde_mm_storeu_si128(high, simde_mm256_extracti128_si256(words, 1));
}

ALWAYS_INLINE size_t pack_starts(const uint64_t *mask, size_t base, const uint8_t *text,
                                 uint16_t *start, uint8_t *first) {
    size_t count = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        struct quarter part = quarter_of(mask, i);
        size_t middle = count + part.low_count;
        simde__m128i bytes = simde_mm_shuffle_epi8(simde_mm_loadu_si128(text + 16 * i), part.ones);
        simde_mm_storeu_si64(first + count, bytes);
        simde_mm_storeh_pi((void *)(first + middle), simde_mm_castsi128_ps(bytes));
        store_halves_widened(start + count, start + middle,
                             simde_mm_add_epi8(part.ones, simde_mm_set1_epi8((int8_t)(16 * i))),
                             base);
        count = middle + part.high_count;
    }
    return count;
}

/// Lists the bytes of `values` that a quarter of the mask picks, each plus `base`.
ALWAYS_INLINE size_t pack_quarter(const uint64_t *mask, size_t quarter, simde__m128i values,
                                  size_t base, uint16_t *out) {
    struct quarter part = quarter_of(mask, quarter);
    store_halves_widened(out, out + part.low_count, simde_mm_shuffle_epi8(values, part.ones), base);
    return part.low_count + part.high_count;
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
