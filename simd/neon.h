// The vector layer for NEON on AArch64: see stage1.h. Masks stay in general registers, where there
// are 31 of them and a shift comes free with each logical operation.
#ifndef LLTOK_SIMD_NEON_H
#define LLTOK_SIMD_NEON_H

#include "simd/single_lane.h"
#include "simd/table_lists.h"

#include <simde/arm/neon.h>

ALWAYS_INLINE simde_uint8x16x4_t load_table(const uint8_t *table) {
    return (simde_uint8x16x4_t){{simde_vld1q_u8(table), simde_vld1q_u8(table + 16),
                                 simde_vld1q_u8(table + 32), simde_vld1q_u8(table + 48)}};
}

/// Looks 16 bytes up in a table of 128. Bytes from 128 up give 0.
ALWAYS_INLINE simde_uint8x16_t look_up_ascii(const uint8_t *table, simde_uint8x16_t bytes) {
    simde_uint8x16_t low = simde_vqtbl4q_u8(load_table(table), bytes);
    return simde_vqtbx4q_u8(low, load_table(table + 64),
                            simde_veorq_u8(bytes, simde_vdupq_n_u8(64)));
}

/// In each byte, the bit of its place among eight.
ALWAYS_INLINE simde_uint8x16_t own_bits(void) {
    return simde_vreinterpretq_u8_u64(simde_vdupq_n_u64(0x8040201008040201U));
}

/// NEON has no move-mask. This weights one bit of 64 bytes by place and sums pairwise. One more
/// pairwise sum gives the mask, and can finish two masks at once.
ALWAYS_INLINE simde_uint8x16_t gather_bit(const simde_uint8x16_t quarters[4], unsigned bit) {
    simde_uint8x16_t bits[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        bits[i] =
            simde_vandq_u8(simde_vtstq_u8(quarters[i], simde_vdupq_n_u8((uint8_t)bit)), own_bits());
    return simde_vpaddq_u8(simde_vpaddq_u8(bits[0], bits[1]), simde_vpaddq_u8(bits[2], bits[3]));
}

ALWAYS_INLINE void classify_block(const uint8_t *text, uint64_t *planes, size_t stride) {
    simde_uint8x16_t classes[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        classes[i] = look_up_ascii(lltok_byte_class, simde_vld1q_u8(text + 16 * i));
#pragma GCC unroll 2
    for (size_t plane = 0; plane < PLANE_COUNT; plane += 2) {
        simde_uint64x2_t pair = simde_vreinterpretq_u64_u8(
            simde_vpaddq_u8(gather_bit(classes, 1U << plane), gather_bit(classes, 2U << plane)));
        planes[plane * stride] = simde_vgetq_lane_u64(pair, 0);
        planes[(plane + 1) * stride] = simde_vgetq_lane_u64(pair, 1);
    }
}

ALWAYS_INLINE uint64_t top_bits_of_block(const uint8_t *bytes) {
    simde_uint8x16_t quarters[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        quarters[i] = simde_vld1q_u8(bytes + 16 * i);
    simde_uint8x16_t sums = gather_bit(quarters, 0x80);
    return simde_vgetq_lane_u64(simde_vreinterpretq_u64_u8(simde_vpaddq_u8(sums, sums)), 0);
}

ALWAYS_INLINE uint32_t equal_bytes(const void *a, const void *b) {
    simde_uint8x16_t halves[2];
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++)
        halves[i] = simde_vandq_u8(simde_vceqq_u8(simde_vld1q_u8((const uint8_t *)a + 16 * i),
                                                  simde_vld1q_u8((const uint8_t *)b + 16 * i)),
                                   own_bits());
    simde_uint8x16_t sums = simde_vpaddq_u8(halves[0], halves[1]);
    sums = simde_vpaddq_u8(sums, sums);
    return simde_vgetq_lane_u32(simde_vreinterpretq_u32_u8(simde_vpaddq_u8(sums, sums)), 0);
}

#endif
