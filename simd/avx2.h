// The vector layer for AVX2: see stage1.h.
#ifndef LLTOK_SIMD_AVX2_H
#define LLTOK_SIMD_AVX2_H

#include "simd/shuffle_pack.h"

#include <simde/x86/avx2.h>

typedef uint64_t lanes __attribute__((vector_size(32)));
enum { LANE_COUNT = 4 };

ALWAYS_INLINE bool lanes_any(lanes value) {
    return !simde_mm256_testz_si256((simde__m256i)value, (simde__m256i)value);
}

ALWAYS_INLINE lanes lanes_shift_up(lanes value, lanes earlier) {
    simde__m256i middle =
        simde_mm256_permute2x128_si256((simde__m256i)earlier, (simde__m256i)value, 0x21);
    return value << 1 | (lanes)simde_mm256_alignr_epi8((simde__m256i)value, middle, 8) >> 63;
}

ALWAYS_INLINE unsigned lanes_top_bits(lanes value) {
    return (unsigned)_mm256_movemask_pd((__m256d)value); // SIMDe 0.7 makes a loop of this one.
}

ALWAYS_INLINE unsigned lanes_all_ones(lanes value) {
    return lanes_top_bits((lanes)(value == UINT64_MAX));
}

ALWAYS_INLINE lanes lanes_from_bits(unsigned bits) {
    const lanes own_bit = {1, 2, 4, 8};
    return (lanes)((own_bit & bits) == own_bit);
}

#include "simd/wide_lanes.h"

ALWAYS_INLINE simde__m256i look_up_nibbles(const uint8_t *table, simde__m256i indexes) {
    return simde_mm256_shuffle_epi8(simde_mm256_broadcastsi128_si256(simde_mm_loadu_si128(table)),
                                    indexes);
}

ALWAYS_INLINE uint32_t top_bits(simde__m256i bytes) {
    return (uint32_t)simde_mm256_movemask_epi8(bytes);
}

/// A byte's low nibble picks a column of the table, and its high nibble a bit of that column.
/// A shuffle gives 0 for bytes from 128 up, which is their class.
ALWAYS_INLINE void classify_block(const uint8_t *text, uint64_t *planes, size_t stride) {
    static const uint8_t row_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 1, 1, 1, 1, 1, 1, 1};
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        simde__m256i bytes = simde_mm256_loadu_si256(text + 32 * half);
        simde__m256i high =
            simde_mm256_and_si256(simde_mm256_srli_epi16(bytes, 4), simde_mm256_set1_epi8(15));
        simde__m256i row = look_up_nibbles(row_bits, high);
#pragma GCC unroll 4
        for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
            simde__m256i column = look_up_nibbles(lltok_class_planes[plane], bytes);
            uint32_t mask =
                top_bits(simde_mm256_cmpeq_epi8(simde_mm256_and_si256(column, row), row));
            memcpy((char *)&planes[plane * stride] + half * sizeof mask, &mask, sizeof mask);
        }
    }
}

/// 0xFF in each byte whose bit is set in that half of the mask.
ALWAYS_INLINE simde__m256i spread_bits(const uint64_t *mask, size_t half) {
    const uint64_t each = 0x0101010101010101U;
    const lanes own_byte = (lanes){0, each, 2 * each, 3 * each} + 4 * each * half;
    const lanes own_bit = (lanes){0} + 0x8040201008040201U;
    simde__m256i bytes =
        simde_mm256_shuffle_epi8(simde_mm256_set1_epi64x((int64_t)*mask), (simde__m256i)own_byte);
    return simde_mm256_cmpeq_epi8(simde_mm256_and_si256(bytes, (simde__m256i)own_bit),
                                  (simde__m256i)own_bit);
}

ALWAYS_INLINE size_t pack_ends(const uint64_t *mask, size_t base, const uint64_t *low_bits,
                               const uint64_t *high_bits, uint16_t *end) {
    size_t count = 0;
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        lanes ramp =
            ((lanes){0, 8, 16, 24} + 32 * half) * 0x0101010101010101U + 0x0706050403020100U;
        simde__m256i ends =
            simde_mm256_sub_epi8((simde__m256i)(ramp * 2), spread_bits(high_bits, half));
        ends = simde_mm256_sub_epi8(simde_mm256_add_epi8(ends, ends), spread_bits(low_bits, half));
        count += pack_quarter(mask, 2 * half, simde_mm256_castsi256_si128(ends),
                              base << CLOSING_BITS, end + count);
        count += pack_quarter(mask, 2 * half + 1, simde_mm256_extracti128_si256(ends, 1),
                              base << CLOSING_BITS, end + count);
    }
    return count;
}

/// One shuffle for each row of 16: adding with saturation sets the top bit, which makes a shuffle
/// give 0, for every byte of another row.
ALWAYS_INLINE void look_up_block(const uint8_t *table, const uint8_t *in, uint8_t *out) {
#pragma GCC unroll 2
    for (size_t at = 0; at < BLOCK_SIZE; at += 32) {
        simde__m256i bytes = simde_mm256_loadu_si256(in + at);
        simde__m256i found = simde_mm256_setzero_si256();
#pragma GCC unroll 8
        for (size_t row = 0; row < 128; row += 16) {
            simde__m256i column = simde_mm256_adds_epu8(bytes, simde_mm256_set1_epi8(0x70));
            found = simde_mm256_or_si256(found, look_up_nibbles(table + row, column));
            bytes = simde_mm256_sub_epi8(bytes, simde_mm256_set1_epi8(16));
        }
        simde_mm256_storeu_si256(out + at, found);
    }
}

ALWAYS_INLINE uint64_t top_bits_of_block(const uint8_t *bytes) {
    return top_bits(simde_mm256_loadu_si256(bytes)) |
           (uint64_t)top_bits(simde_mm256_loadu_si256(bytes + 32)) << 32;
}

ALWAYS_INLINE uint32_t equal_bytes(const void *a, const void *b) {
    return top_bits(simde_mm256_cmpeq_epi8(simde_mm256_loadu_si256(a), simde_mm256_loadu_si256(b)));
}

#endif
