// Finds the plain bytes of a text: those that a style leaves as they are, without decoding them.
#ifndef LLTOK_CLI_PLAIN_H
#define LLTOK_CLI_PLAIN_H

#include "cli/escape.h"

#include <simde/x86/sse2.h>

enum { VECTOR_SIZE = 16 };

ALWAYS_INLINE bool is_plain(uint8_t byte, enum style style) {
    if (byte == '\\' || byte == '"')
        return style < (byte == '"' ? STYLE_CSV : STYLE_TSV);
    return byte >= ' ' && byte <= '~';
}

/// How many bytes at the start of the vector are plain.
ALWAYS_INLINE size_t count_plain_in(simde__m128i bytes, enum style style) {
    // Adding 1 makes DEL negative, like all that is not ASCII.
    simde__m128i others = simde_mm_cmpgt_epi8(simde_mm_set1_epi8(' ' + 1),
                                              simde_mm_add_epi8(bytes, simde_mm_set1_epi8(1)));
    if (!is_plain('\\', style))
        others = simde_mm_or_si128(others, simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8('\\')));
    if (!is_plain('"', style))
        others = simde_mm_or_si128(others, simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8('"')));
    return lowest_one((unsigned)simde_mm_movemask_epi8(others) | 1U << VECTOR_SIZE);
}

/// Copies VECTOR_SIZE bytes, and returns how many at their start are plain.
ALWAYS_INLINE size_t copy_vector(char *to, const char *from, enum style style) {
    simde__m128i bytes = simde_mm_loadu_si128((const void *)from);
    simde_mm_storeu_si128((void *)to, bytes);
    return count_plain_in(bytes, style);
}

#endif
