// Reads the runs of ids that spell a token's bytes, a block at a time.
#ifndef LLTOK_TOOLS_ENCODE_BYTE_IDS_H
#define LLTOK_TOOLS_ENCODE_BYTE_IDS_H

#include "tools/encode/vocabulary.h"

#include <simde/x86/sse2.h>

enum { ID_BLOCK = 16 };

ALWAYS_INLINE bool is_byte_id(uint16_t id) {
    return id >= FIRST_BYTE_ID && id < FIRST_NUMBER_ID;
}

/// Counts the byte ids that come first, up to a block of them, and stores their bytes. `out` has
/// room for a block.
ALWAYS_INLINE size_t narrow_byte_ids(char *out, const uint16_t *ids, size_t count) {
    if (UNLIKELY(count < ID_BLOCK)) {
        size_t done = 0;
        for (; done < count && is_byte_id(ids[done]); done++)
            out[done] = (char)(ids[done] - FIRST_BYTE_ID);
        return done;
    }
    simde__m128i first = simde_mm_set1_epi16(FIRST_BYTE_ID);
    simde__m128i low = simde_mm_sub_epi16(simde_mm_loadu_si128((const void *)ids), first);
    simde__m128i high = simde_mm_sub_epi16(simde_mm_loadu_si128((const void *)(ids + 8)), first);
    simde_mm_storeu_si128((void *)out, simde_mm_packus_epi16(low, high));
    simde__m128i excess =
        simde_mm_packus_epi16(simde_mm_srli_epi16(low, 8), simde_mm_srli_epi16(high, 8));
    return lowest_one(~(uint64_t)(unsigned)simde_mm_movemask_epi8(
        simde_mm_cmpeq_epi8(excess, simde_mm_setzero_si128())));
}

/// How many byte ids come first.
ALWAYS_INLINE size_t count_byte_ids(const uint16_t *ids, const uint16_t *end) {
    char unused[ID_BLOCK];
    size_t count = 0, more = 0;
    do
        count += more = narrow_byte_ids(unused, ids + count, (size_t)(end - ids) - count);
    while (more == ID_BLOCK);
    return count;
}

/// A bit for each of a block of ids that is a byte's, or else is `other`.
ALWAYS_INLINE uint32_t mark_byte_ids_or(const uint16_t *ids, uint16_t other) {
    simde__m128i marks[2];
    for (size_t i = 0; i < 2; i++) {
        const simde__m128i half = simde_mm_loadu_si128((const void *)(ids + 8 * i));
        const simde__m128i excess =
            simde_mm_srli_epi16(simde_mm_sub_epi16(half, simde_mm_set1_epi16(FIRST_BYTE_ID)), 8);
        marks[i] = simde_mm_or_si128(simde_mm_cmpeq_epi16(excess, simde_mm_setzero_si128()),
                                     simde_mm_cmpeq_epi16(half, simde_mm_set1_epi16((short)other)));
    }
    return (uint32_t)simde_mm_movemask_epi8(simde_mm_packs_epi16(marks[0], marks[1]));
}

#endif
