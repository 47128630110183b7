// The masks that skim.h needs, as loops that become vector code. The vector layer in simd/ gives it
// top_bits_of_block().
#ifndef LLTOK_LEX_SCAN_SKIM_GENERIC_H
#define LLTOK_LEX_SCAN_SKIM_GENERIC_H

#include "lex/scan/kernel.h"
#include "simd/marks.h"

ALWAYS_INLINE bool is_ordinary(uint8_t byte, bool stops_at_sigils) {
    bool is_space_to_z = (int8_t)(byte + INT8_MAX - 'z') >= ' ' + INT8_MAX - 'z';
    bool is_sigil = ((byte | 1) == '%') | (byte == '@');
    return (is_space_to_z ^ ((byte == '/') | (stops_at_sigils & is_sigil))) | (byte == '|');
}

/// It reads one byte past the block.
ALWAYS_INLINE struct skim_masks mask_block(const uint8_t *block, bool stops_at_sigils,
                                           bool has_tabs_or_crlf) {
    uint8_t quotes[BLOCK_SIZE], line_ends[BLOCK_SIZE], ordinary[BLOCK_SIZE];
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        uint8_t byte = block[i];
        bool is_cr = byte == '\r', is_lf = byte == '\n';
        bool is_crlf = has_tabs_or_crlf & is_cr & (block[i + 1] == '\n');
        bool is_tab = has_tabs_or_crlf & (byte == '\t');
        quotes[i] = mark_if(byte == '"');
        line_ends[i] = mark_if(is_lf | (is_cr ^ is_crlf));
        ordinary[i] = mark_if(is_ordinary(byte, stops_at_sigils) | is_lf | is_crlf | is_tab);
    }
    return (struct skim_masks){top_bits_of_block(quotes), top_bits_of_block(line_ends),
                               top_bits_of_block(ordinary)};
}

ALWAYS_INLINE uint64_t mask_of_either(const uint8_t *block, uint8_t one, uint8_t other) {
    uint8_t marks[BLOCK_SIZE];
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        marks[i] = mark_if((block[i] == one) | (block[i] == other));
    return top_bits_of_block(marks);
}

/// The places that have the first wanted byte, and the other two at those distances.
ALWAYS_INLINE uint64_t mask_of_three(const uint8_t *block, size_t middle, size_t last,
                                     const uint8_t wanted[3]) {
    uint8_t marks[BLOCK_SIZE];
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        marks[i] = mark_if((block[i] == wanted[0]) & (block[i + middle] == wanted[1]) &
                           (block[i + last] == wanted[2]));
    return top_bits_of_block(marks);
}

#endif
