// The vector layer for any CPU, through SIMDe: see stage1.h. It asks for no byte shuffle, which
// baseline x86-64 and others lack.
#ifndef LLTOK_SIMD_PORTABLE_H
#define LLTOK_SIMD_PORTABLE_H

#include "simd/single_lane.h"
#include "simd/window.h"

#include <simde/x86/sse2.h>

/// One bit of each of 64 bytes.
ALWAYS_INLINE uint64_t gather_bit(const uint8_t *bytes, int bit) {
    uint64_t mask = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < BLOCK_SIZE; at += 16) {
        simde__m128i on_top = simde_mm_slli_epi16(simde_mm_loadu_si128(bytes + at), 7 - bit);
        mask |= (uint64_t)(uint16_t)simde_mm_movemask_epi8(on_top) << at;
    }
    return mask;
}

ALWAYS_INLINE void classify_block(const uint8_t *text, uint64_t *planes, size_t stride) {
    uint8_t classes[BLOCK_SIZE];
#pragma GCC unroll 64
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        classes[i] = lltok_byte_class[text[i]];
#pragma GCC unroll 4
    for (size_t plane = 0; plane < PLANE_COUNT; plane++)
        planes[plane * stride] = gather_bit(classes, (int)plane);
}

ALWAYS_INLINE size_t pack_positions(uint64_t mask, size_t base, uint16_t *out) {
    size_t count = 0;
    for (; mask; mask &= mask - 1)
        out[count++] = (uint16_t)(base + lowest_one(mask));
    return count;
}

ALWAYS_INLINE size_t pack_starts(const uint64_t *mask, size_t base, const uint8_t *text,
                                 uint16_t *start, uint8_t *first) {
    size_t count = 0;
    for (uint64_t rest = *mask; rest; rest &= rest - 1, count++) {
        start[count] = (uint16_t)(base + lowest_one(rest));
        first[count] = text[lowest_one(rest)];
    }
    return count;
}

ALWAYS_INLINE size_t pack_ends(const uint64_t *mask, size_t base, const uint64_t *low_bits,
                               const uint64_t *high_bits, uint16_t *end) {
    size_t count = 0;
    for (uint64_t rest = *mask; rest; rest &= rest - 1, count++) {
        size_t at = lowest_one(rest);
        end[count] =
            (uint16_t)((base + at) * 4 + (*high_bits >> at & 1) * 2 + (*low_bits >> at & 1));
    }
    return count;
}

ALWAYS_INLINE void look_up_block(const uint8_t *table, const uint8_t *in, uint8_t *out) {
#pragma GCC unroll 16
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        out[i] = table[min_size(in[i], 127)];
}

ALWAYS_INLINE uint64_t top_bits_of_block(const uint8_t *bytes) {
    return gather_bit(bytes, 7);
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
