// The masks of skim_generic.h for AVX-512, whose mask registers compilers use badly in such loops.
#ifndef LLTOK_LEX_SCAN_SKIM_AVX512_H
#define LLTOK_LEX_SCAN_SKIM_AVX512_H

#include "lex/scan/kernel.h"
#include "simd/avx512.h"

ALWAYS_INLINE uint64_t mask_of(const uint8_t *block, uint8_t byte) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(block), _mm512_set1_epi8((char)byte));
}

ALWAYS_INLINE struct skim_masks mask_block(const uint8_t *block, bool stops_at_sigils,
                                           bool has_tabs_or_crlf) {
    const uint64_t one = 1, sigils = stops_at_sigils, tab = has_tabs_or_crlf;
    // The ordinary bytes below `@`, and those from there up to 127.
    const uint64_t low =
        UINT64_MAX << ' ' ^ one << '/' ^ one << '\n' ^ tab << '\t' ^ sigils << '$' ^ sigils << '%';
    const uint64_t high = UINT64_MAX >> (127 - 'z') ^ one << ('|' - '@') ^ sigils;
    const __m512i bytes = _mm512_loadu_si512(block);
    const __m512i found =
        _mm512_permutex2var_epi8(_mm512_movm_epi8(low), bytes, _mm512_movm_epi8(high));
    const uint64_t cr = mask_of(block, '\r');
    const uint64_t crlf = has_tabs_or_crlf ? cr & mask_of(block + 1, '\n') : 0;
    return (struct skim_masks){mask_of(block, '"'), mask_of(block, '\n') | (cr ^ crlf),
                               _mm512_movepi8_mask(_mm512_andnot_si512(bytes, found)) | crlf};
}

ALWAYS_INLINE uint64_t mask_of_either(const uint8_t *block, uint8_t one, uint8_t other) {
    return mask_of(block, one) | mask_of(block, other);
}

ALWAYS_INLINE __m512i differences(const uint8_t *block, uint8_t byte) {
    return _mm512_loadu_si512(block) ^ _mm512_set1_epi8((char)byte);
}

ALWAYS_INLINE uint64_t mask_of_three(const uint8_t *block, size_t middle, size_t last,
                                     const uint8_t wanted[3]) {
    const __m512i any = differences(block, wanted[0]) | differences(block + middle, wanted[1]) |
                        differences(block + last, wanted[2]);
    return _mm512_cmpeq_epi8_mask(any, _mm512_setzero_si512());
}

#endif
