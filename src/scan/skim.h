// Looks at text many times as fast as scanning it, to tell whether it can be passed over. Compiled
// for each instruction set after its header in simd/, which gives it top_bits_of_block().
#ifndef LLTOK_SCAN_SKIM_H
#define LLTOK_SCAN_SKIM_H

#include "scan/kernel.h"
#include "simd/marks.h"

/// Whether a byte outside strings and comments calls for the scanner: it could start a block
/// comment, or is worth a warning, or starts a symbol's name where those matter.
ALWAYS_INLINE bool is_notable(uint8_t byte, bool stops_at_sigils) {
    bool is_unprintable = ((int8_t)(byte + 1) <= ' ') & (byte != '\n') & (byte != '\t');
    bool is_sigil = ((byte | 1) == '%') | (byte == '@'); // `$` comes just before `%`.
    return is_unprintable | (byte == '/') | (stops_at_sigils & is_sigil);
}

/// By the lexer's rules: the size of the first line with its LF, if that is not in a string and
/// nothing notable comes before it. Otherwise 0.
static size_t skim_line(const uint8_t *text, size_t size, bool stops_at_sigils) {
    bool in_string = false, in_comment = false;
    for (size_t at = 0; at < size; at++) {
        uint8_t byte = text[at];
        if (byte == '\n')
            return in_string ? 0 : at + 1;
        in_comment = byte != '\r' && (in_comment || (byte == ';' && !in_string));
        in_string ^= byte == '"' && !in_comment;
        if (!in_string && !in_comment && byte != '\r' && is_notable(byte, stops_at_sigils))
            return 0;
    }
    return 0;
}

ALWAYS_INLINE uint64_t prefix_xor(uint64_t bits) {
#pragma GCC unroll 6
    for (int shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

/// Whole lines, as far as the parity of quotes vouches for them. It knows nothing of comments: one
/// with an even number of quotes does no harm, and any other stops it.
ALWAYS_INLINE struct skimmed skim_blocks(const uint8_t *text, size_t size, bool stops_at_sigils) {
    size_t line_count = 0, at = 0, end = 0;
    for (uint64_t parity = 0; at + BLOCK_SIZE < size; at += BLOCK_SIZE) {
        uint8_t quotes[BLOCK_SIZE], line_ends[BLOCK_SIZE], notables[BLOCK_SIZE];
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            uint8_t byte = text[at + i];
            bool is_cr = byte == '\r', is_before_lf = text[at + i + 1] == '\n';
            quotes[i] = mark_if(byte == '"');
            // A CR alone ends a comment but no line, so it is marked as both, and always stops.
            line_ends[i] = mark_if((byte == '\n') | (is_cr & !is_before_lf));
            notables[i] = mark_if(is_notable(byte, stops_at_sigils) & !(is_cr & is_before_lf));
        }
        uint64_t string = prefix_xor(top_bits_of_block(quotes)) ^ parity;
        uint64_t lines = top_bits_of_block(line_ends), notable = top_bits_of_block(notables);
        uint64_t stops = (lines & (string | notable)) | (notable & ~string);
        if (UNLIKELY(stops)) {
            line_count += count_ones(lines & low_ones(lowest_one(stops)));
            end = lowest_one(stops);
            break;
        }
        line_count += count_ones(lines);
        parity = (uint64_t)((int64_t)string >> 63);
    }
    end = line_count > 0 ? at + end : 0;
    while (end > 0 && text[end - 1] != '\n')
        end--;
    return (struct skimmed){end, line_count};
}

PASS struct skimmed skim(const uint8_t *text, size_t size, bool stops_at_sigils) {
    struct skimmed total = {0, 0};
    for (;;) {
        const uint8_t *rest = text + total.size;
        struct skimmed quick = stops_at_sigils ? skim_blocks(rest, size - total.size, true)
                                               : skim_blocks(rest, size - total.size, false);
        size_t line = skim_line(rest + quick.size, size - total.size - quick.size, stops_at_sigils);
        total.size += quick.size + line;
        total.line_feeds += quick.line_feeds + (line > 0);
        if (line == 0)
            return total;
    }
}

/// Three bytes of the needle pick the places to compare.
PASS size_t find_needle(const uint8_t *text, size_t size, const uint8_t *needle,
                        size_t needle_size) {
    const size_t middle = needle_size / 2, last = needle_size - 1;
    const uint8_t wanted[] = {needle[0], needle[middle], needle[last]};
    size_t at = 0;
    for (; at + last + BLOCK_SIZE <= size; at += BLOCK_SIZE) {
        uint8_t marks[BLOCK_SIZE];
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            marks[i] = mark_if((text[at + i] == wanted[0]) & (text[at + i + middle] == wanted[1]) &
                               (text[at + i + last] == wanted[2]));
        for (uint64_t places = top_bits_of_block(marks); UNLIKELY(places); places &= places - 1)
            if (memcmp(text + at + lowest_one(places), needle, needle_size) == 0)
                return at + lowest_one(places);
    }
    for (; at + last < size; at++)
        if (text[at] == wanted[0] && memcmp(text + at, needle, needle_size) == 0)
            return at;
    return size;
}

#endif
