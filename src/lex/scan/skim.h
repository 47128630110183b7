// Looks at text many times as fast as scanning it, to tell whether it can be passed over. Compiled
// for each instruction set after skim_generic.h or skim_avx512.h, which turn blocks into masks.
#ifndef LLTOK_LEX_SCAN_SKIM_H
#define LLTOK_LEX_SCAN_SKIM_H

#include "lex/kinds/lines.h"
#include "lex/scan/kernel.h"

/// Whether a byte outside strings and comments calls for the scanner: it could start a block
/// comment, or is worth a warning, or starts a symbol's name where those matter.
ALWAYS_INLINE bool is_notable(uint8_t byte, bool stops_at_sigils) {
    bool is_unprintable = ((int8_t)(byte + 1) <= ' ') & (byte != '\n') & (byte != '\t');
    bool is_sigil = ((byte | 1) == '%') | (byte == '@'); // `$` comes just before `%`.
    return is_unprintable | (byte == '/') | (stops_at_sigils & is_sigil);
}

ALWAYS_INLINE bool is_brace(uint8_t byte) {
    return (byte == '{') | (byte == '}');
}

/// A brace on such a line is worth a warning, if one from before it is still open.
ALWAYS_INLINE bool may_define(const uint8_t *line, size_t size) {
    return has_at((const char *)line, size, 0, "define");
}

/// By the lexer's rules: the size of the first line with its LF, if that is not in a string and
/// nothing notable comes before it. Otherwise 0, and `open_braces` stays as it is.
static size_t skim_line(const uint8_t *text, size_t size, bool stops_at_sigils,
                        size_t *open_braces) {
    size_t braces = *open_braces;
    if (braces > 0 && may_define(text, size))
        return 0;
    bool in_string = false, in_comment = false;
    for (size_t at = 0; at < size; at++) {
        uint8_t byte = text[at];
        if (byte == '\n') {
            *open_braces = in_string ? *open_braces : braces;
            return in_string ? 0 : at + 1;
        }
        in_comment = byte != '\r' && (in_comment || (byte == ';' && !in_string));
        in_string ^= byte == '"' && !in_comment;
        if (in_string || in_comment || byte == '\r')
            continue;
        if (is_notable(byte, stops_at_sigils) || (byte == '}' && braces-- == 0))
            return 0;
        braces += byte == '{';
    }
    return 0;
}

struct braces {
    size_t open, open_before_line;
    size_t end; ///< After the last one. `open_before_line` is for the line of that one.
};

/// One past the last LF or `;` before `end`. It is no more than `start` if none is in between.
ALWAYS_INLINE size_t after_line_feed_or_semicolon(const uint8_t *text, size_t start, size_t end) {
    for (; end > start && end >= BLOCK_SIZE; end -= BLOCK_SIZE) {
        uint64_t found = mask_of_either(text + end - BLOCK_SIZE, '\n', ';');
        if (found)
            return end - BLOCK_SIZE + highest_one(found) + 1;
    }
    while (end > start && text[end - 1] != '\n' && text[end - 1] != ';')
        end--;
    return end;
}

/// False if the brace may be in a comment, or may be worth a warning.
ALWAYS_INLINE bool count_brace(struct braces *braces, const uint8_t *text, size_t at) {
    size_t line = after_line_feed_or_semicolon(text, braces->end, at);
    bool is_first = line > braces->end;
    size_t open = braces->open + 1 - (size_t)(text[at] - '{');
    // One test for the usual case, since the next brace could be of any kind.
    if (UNLIKELY((open == SIZE_MAX) | (is_first & ((text[line - is_first] == ';') |
                                                   ((braces->open > 0) & (text[line] == 'd'))))))
        return false;
    *braces = (struct braces){open, is_first ? braces->open : braces->open_before_line, at + 1};
    return true;
}

ALWAYS_INLINE uint64_t prefix_xor(uint64_t bits) {
#ifdef __PCLMUL__ // It is the product with all ones, without carries.
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((int64_t)bits), _mm_set1_epi8(-1), 0));
#else
#pragma GCC unroll 6
    for (int shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
#endif
}

/// Whole lines, as far as the parity of quotes vouches for them. It knows nothing of comments: one
/// with an even number of quotes does no harm, and any other stops it.
ALWAYS_INLINE struct skimmed skim_blocks(const uint8_t *text, size_t size, bool stops_at_sigils,
                                         bool has_tabs_or_crlf, size_t open_braces) {
    if (open_braces > 0 && may_define(text, size))
        return (struct skimmed){0, 0, open_braces};
    struct braces braces = {open_braces, open_braces, 0};
    size_t line_count = 0, at = 0, end = 0;
    for (uint64_t parity = 0; at + BLOCK_SIZE < size; at += BLOCK_SIZE) {
        const struct skim_masks masks = mask_block(text + at, stops_at_sigils, has_tabs_or_crlf);
        uint64_t string = prefix_xor(masks.quotes) ^ parity;
        uint64_t lines = masks.line_ends, notable = ~masks.ordinary;
        uint64_t stops = (lines & (string | notable)) | (notable & ~string);
        while (UNLIKELY(stops) && !(string >> lowest_one(stops) & 1) &&
               is_brace(text[at + lowest_one(stops)]) &&
               count_brace(&braces, text, at + lowest_one(stops)))
            stops &= stops - 1;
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
    return (struct skimmed){end, line_count,
                            braces.end > end ? braces.open_before_line : braces.open};
}

PASS struct skimmed skim(const uint8_t *text, size_t size, bool stops_at_sigils) {
    struct skimmed total = {0, 0, 0};
    // Allowing for those takes time, so it starts only after a line that has had one.
    for (bool has_tabs_or_crlf = false;;) {
        const uint8_t *rest = text + total.size;
        size_t left = size - total.size;
        size_t open = total.open_braces;
        struct skimmed quick = has_tabs_or_crlf
                                   ? skim_blocks(rest, left, stops_at_sigils, true, open)
                               : stops_at_sigils ? skim_blocks(rest, left, true, false, open)
                                                 : skim_blocks(rest, left, false, false, open);
        total.open_braces = quick.open_braces;
        size_t line =
            skim_line(rest + quick.size, left - quick.size, stops_at_sigils, &total.open_braces);
        total.size += quick.size + line;
        total.line_feeds += quick.line_feeds + (line > 0);
        if (line == 0)
            return total;
        has_tabs_or_crlf = has_tabs_or_crlf || memchr(rest + quick.size, '\t', line) ||
                           memchr(rest + quick.size, '\r', line);
    }
}

/// Three bytes of the needle pick the places to compare.
PASS size_t find_needle(const uint8_t *text, size_t size, const uint8_t *needle,
                        size_t needle_size) {
    const size_t middle = needle_size / 2, last = needle_size - 1;
    const uint8_t wanted[] = {needle[0], needle[middle], needle[last]};
    size_t at = 0;
    for (; at + last + BLOCK_SIZE <= size; at += BLOCK_SIZE) {
        for (uint64_t places = mask_of_three(text + at, middle, last, wanted); UNLIKELY(places);
             places &= places - 1)
            if (memcmp(text + at + lowest_one(places), needle, needle_size) == 0)
                return at + lowest_one(places);
    }
    for (; at + last < size; at++)
        if (text[at] == wanted[0] && memcmp(text + at, needle, needle_size) == 0)
            return at;
    return size;
}

static const struct skimmer SKIMMER = {skim, find_needle};

#endif
