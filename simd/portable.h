// The vector layer for any CPU, through SIMDe: see stage1.h. It asks for no byte shuffle, which
// baseline x86-64 and others lack.
#ifndef LLTOK_SIMD_PORTABLE_H
#define LLTOK_SIMD_PORTABLE_H

#include "simd/single_lane.h"
#include "simd/table_lists.h"

#include <simde/x86/sse2.h>

/// The table for a byte's place among eight has its class there, in each of the four planes.
ALWAYS_INLINE void classify_block(const uint8_t *text, uint64_t *planes, size_t stride) {
    const volatile uint8_t *bytes = text; // Loading each byte is quicker than shifting it out.
    uint32_t eighths[8];
#pragma GCC unroll 8
    for (size_t eighth = 0; eighth < 8; eighth++) {
        eighths[eighth] = 0;
#pragma GCC unroll 8
        for (size_t place = 0; place < 8; place++)
            eighths[eighth] |= lltok_class_bits[place][bytes[8 * eighth + place]];
    }
    // Three rounds of interleaving turn eight rows of four bytes into four rows of eight.
    simde__m128i low = simde_mm_loadu_si128((const void *)eighths);
    simde__m128i high = simde_mm_loadu_si128((const void *)(eighths + 4));
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        simde__m128i interleaved = simde_mm_unpacklo_epi8(low, high);
        high = simde_mm_unpackhi_epi8(low, high);
        low = interleaved;
    }
    simde_mm_storeu_si64(&planes[0], low);
    simde_mm_storeu_si64(&planes[stride], simde_mm_unpackhi_epi64(low, low));
    simde_mm_storeu_si64(&planes[2 * stride], high);
    simde_mm_storeu_si64(&planes[3 * stride], simde_mm_unpackhi_epi64(high, high));
}

ALWAYS_INLINE uint64_t top_bits_of_block(const uint8_t *bytes) {
    uint64_t mask = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < BLOCK_SIZE; at += 16)
        mask |= (uint64_t)(unsigned)simde_mm_movemask_epi8(simde_mm_loadu_si128(bytes + at)) << at;
    return mask;
}

ALWAYS_INLINE uint32_t equal_bytes(const void *a, const void *b) {
    uint32_t mask = 0;
#pragma GCC unroll 2
    for (size_t at = 0; at < 32; at += 16) {
        simde__m128i same = simde_mm_cmpeq_epi8(simde_mm_loadu_si128((const char *)a + at),
                                                simde_mm_loadu_si128((const char *)b + at));
        mask |= (uint32_t)simde_mm_movemask_epi8(same) << at;
    }
    return mask;
}

#endif
