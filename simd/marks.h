// Turns an array of marks into a list of indexes.
//
// Testing tokens one by one costs more than scanning them did. A loop that only stores a mark for
// each becomes vector code on any target, and the few that are marked are then visited.
#ifndef LLTOK_SIMD_MARKS_H
#define LLTOK_SIMD_MARKS_H

#include "simd/table_pack.h"

#include <simde/x86/sse2.h>

enum { MARKS_OVERRUN = 64 };

ALWAYS_INLINE uint8_t mark_if(bool condition) {
    return condition ? UINT8_MAX : 0;
}

/// `marks` and `indexes` have room for MARKS_OVERRUN more. Returns how many indexes there are.
ALWAYS_INLINE size_t list_marked(uint8_t *marks, size_t count, uint16_t *restrict indexes) {
    memset(marks + count, 0, MARKS_OVERRUN);
    uint16_t *next = indexes;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t bits = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < 64; i += 16)
            bits |= (uint64_t)(unsigned)simde_mm_movemask_epi8(
                        simde_mm_loadu_si128((const void *)(marks + first + i)))
                    << i;
        next = pack_positions(bits, (eight_positions){0} + (uint16_t)first, next);
    }
    return (size_t)(next - indexes);
}

#endif
