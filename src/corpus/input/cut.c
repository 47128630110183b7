#include "corpus/input/cut.h"

#include "lex/kinds/lines.h"

#include <simde/x86/sse2.h>

enum { STEP = 64 };

/// Whether an LF in the next STEP bytes comes before a byte that line_starts_entity() may accept.
/// Most of a function's body has none. This reads one byte more.
static bool may_cut_in(const char *text) {
    simde__m128i found = simde_mm_setzero_si128();
    for (const char *at = text; at < text + STEP; at += sizeof found) {
        const simde__m128i next = simde_mm_loadu_si128((const void *)(at + 1));
        const simde__m128i is_sigil =
            simde_mm_or_si128(simde_mm_cmpeq_epi8(next, simde_mm_set1_epi8('@')),
                              simde_mm_cmpeq_epi8(next, simde_mm_set1_epi8('!')));
        found = simde_mm_or_si128(
            found,
            simde_mm_and_si128(
                simde_mm_cmpeq_epi8(simde_mm_loadu_si128((const void *)at),
                                    simde_mm_set1_epi8('\n')),
                simde_mm_or_si128(is_sigil, simde_mm_cmpeq_epi8(next, simde_mm_set1_epi8('d')))));
    }
    return simde_mm_movemask_epi8(found);
}

size_t find_cut_before(const char *text, size_t size, size_t end, enum cuts cuts) {
    while (cuts != CUT_NOWHERE) {
        while (cuts == CUT_AT_ENTITIES && end >= STEP && end < size &&
               !may_cut_in(text + end - STEP))
            end -= STEP;
        const char *line_feed = memrchr(text, '\n', end);
        if (!line_feed)
            break;
        end = (size_t)(line_feed - text);
        if (cuts == CUT_AT_LINES || line_starts_entity(line_feed + 1, size - end - 1))
            return end + 1;
    }
    return 0;
}

size_t find_entity_cut_after(const char *text, size_t size, size_t start) {
    for (;;) {
        while (size - start > STEP && !may_cut_in(text + start))
            start += STEP;
        const char *line_feed = memchr(text + start, '\n', size - start);
        if (!line_feed)
            return size;
        start = (size_t)(line_feed + 1 - text);
        if (line_starts_entity(line_feed + 1, size - start))
            return start;
    }
}
