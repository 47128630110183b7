// The passes of stage 2 that give tokens their shape and look short words up, for instruction sets
// without compress and expand. They need these from the header in simd/:
//
//   look_up_block()       64 bytes through a table of 128
//   top_bits_of_block()   64 bytes to a mask
//   pack_positions()      a mask to the list of its ones
#ifndef LLTOK_SCAN_WORDS_GENERIC_H
#define LLTOK_SCAN_WORDS_GENERIC_H

#include "kinds/keywords.h"
#include "scan/kernel.h"
#include "scan/shapes.h"

/// Fills all three columns, and lists the words by length. It runs on the lists rather than on the
/// text, so a register holds several times as many tokens. Compilers vectorize the inner loops.
PASS struct word_counts shape_tokens(struct workspace *restrict work, size_t count,
                                     struct columns *restrict tokens) {
    const struct window *window = &work->window;
    struct word_counts listed = {0, 0};
    for (size_t first = 0; first < count; first += BLOCK_SIZE) {
        uint8_t shapes[BLOCK_SIZE];
        uint8_t are_long[BLOCK_SIZE];
        look_up_block(row_of_first_byte, window->first + first, shapes);
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            uint16_t start = window->start[first + i];
            uint16_t end = window->end[first + i];
            uint16_t length = (uint16_t)((end >> CLOSING_BITS) - start);
            tokens->start[first + i] = start;
            tokens->length[first + i] = length;
            shapes[i] |= end & CLOSING_ODD;
            are_long[i] = (int16_t)length > SHORT_WORD ? 0xFF : 0;
        }
        look_up_block(shape_of, shapes, shapes);
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            tokens->kind[first + i] = shapes[i] & (LISTED - 1);
        uint64_t words = top_bits_of_block(shapes) & tokens_below(first, count);
        uint64_t long_ones = top_bits_of_block(are_long);
        listed.short_words +=
            pack_positions(words & ~long_ones, first, work->short_words + listed.short_words);
        listed.long_words +=
            pack_positions(words & long_ones, first, work->long_words + listed.long_words);
    }
    return listed;
}

PASS size_t list_unsettled(const struct columns *tokens, size_t count, uint16_t *restrict list) {
    size_t listed = 0;
    for (size_t first = 0; first < count; first += BLOCK_SIZE) {
        uint8_t are_unsettled[BLOCK_SIZE];
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            are_unsettled[i] = tokens->kind[first + i] == UNSETTLED ? 0xFF : 0;
        uint64_t unsettled = top_bits_of_block(are_unsettled) & tokens_below(first, count);
        if (unsettled)
            listed += pack_positions(unsettled, first, list + listed);
    }
    return listed;
}

/// Returns how many of the `count` tokens are still unsettled, and lists them.
PASS size_t look_up_short_words(const struct window_job *job, struct workspace *restrict work,
                                size_t words, size_t count, struct columns *restrict tokens) {
    const uint8_t *text = job->text;
    const size_t kind_limit = job->kind_limit;
#pragma GCC unroll 2
    for (size_t i = 0; i < words; i++) {
        size_t token = work->short_words[i];
        uint64_t key = short_key(load_eight(text + tokens->start[token]), tokens->length[token]);
        uint64_t found = probe_short_word(short_hash(key, SHORT_SEED));
        tokens->kind[token] = (lltok_kind)pick(found < kind_limit, found, tokens->kind[token]);
    }
    return list_unsettled(tokens, count, work->unsettled);
}

#endif
