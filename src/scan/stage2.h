// Stage 2: from pieces to tokens. Compiled for each instruction set after its header in simd/,
// from which it also needs these:
//
//   look_up_block()       64 bytes through a table of 128
//   top_bits_of_block()   64 bytes to a mask
//   pack_positions()      a mask to the list of its ones
//
// Real IR has five to seven bytes a token, so one mispredicted branch a token would cost more than
// all the rest. Each pass therefore lists the tokens that need more work, and leaves them to a
// later loop that does one thing.
#ifndef LLTOK_SCAN_STAGE2_H
#define LLTOK_SCAN_STAGE2_H

#include "kinds/keywords.h"
#include "scan/kernel.h"
#include "scan/reference.h"
#include "scan/settle.h"
#include "scan/shapes.h"
#include "simd/stage1.h"

/// A bit for each of the 64 tokens from `first` on that is below `count`.
ALWAYS_INLINE uint64_t below(size_t first, size_t count) {
    return count - first < BLOCK_SIZE ? low_ones(count - first) : UINT64_MAX;
}

struct word_counts {
    size_t short_words;
    size_t long_words;
};

/// Fills all three columns, and lists the words by length. It runs on the lists rather than on the
/// text, so a register holds several times as many tokens.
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
            uint16_t length = (uint16_t)((end >> ENDING_BITS) - start);
            tokens->start[first + i] = start;
            tokens->length[first + i] = length;
            shapes[i] |= end & ENDING_ODD;
            are_long[i] = (int16_t)length > SHORT_WORD ? 0xFF : 0;
        }
        look_up_block(shape_of, shapes, shapes);
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            tokens->kind[first + i] = shapes[i] & (LISTED - 1);
        uint64_t words = top_bits_of_block(shapes) & below(first, count);
        uint64_t long_ones = top_bits_of_block(are_long);
        listed.short_words +=
            pack_positions(words & ~long_ones, first, work->short_words + listed.short_words);
        listed.long_words +=
            pack_positions(words & long_ones, first, work->long_words + listed.long_words);
    }
    return listed;
}

/// Picks without a branch, which compilers do not promise for `?:`.
ALWAYS_INLINE lltok_kind either(bool first_one, lltok_kind first, lltok_kind second) {
    return second ^ ((first ^ second) & -(lltok_kind)first_one);
}

PASS void look_up_short_words(const uint8_t *text, const uint16_t *words, size_t count,
                              struct columns *restrict tokens) {
    enum { STEP = 128 };
    uint64_t hashes[STEP];
    for (size_t first = 0; first < count; first += STEP, words += STEP) {
        size_t n = min_size(STEP, count - first);
        for (size_t i = 0; i < n; i++)
            hashes[i] =
                short_key(load_eight(text + tokens->start[words[i]]), tokens->length[words[i]]);
        for (size_t i = 0; i < round_up(n, 8); i++)
            hashes[i] = short_hash(hashes[i], SHORT_SEED);
        for (size_t i = 0; i < n; i++) {
            uint64_t found = probe_short_word(hashes[i]);
            lltok_kind *kind = &tokens->kind[words[i]];
            *kind = either(found < SHORT_SLOTS, (lltok_kind)found, *kind);
        }
    }
}

ALWAYS_INLINE bool spells(const struct long_word *word, const uint8_t *text, size_t length) {
    uint64_t same = 0;
#pragma GCC unroll 3
    for (size_t at = 0; at < 48; at += 16) {
        simde__m128i equal = simde_mm_cmpeq_epi8(simde_mm_loadu_si128(text + at),
                                                 simde_mm_loadu_si128(word->spelling + at));
        same |= (uint64_t)(uint16_t)simde_mm_movemask_epi8(equal) << at;
    }
    return (word->length == length) & (lowest_one(~same) >= length);
}

PASS void look_up_long_words(const uint8_t *text, const uint16_t *words, size_t count,
                             struct columns *restrict tokens) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *spelling = text + tokens->start[words[i]];
        size_t length = tokens->length[words[i]];
        const struct long_word *word = long_word_candidate(spelling, length);
        lltok_kind *kind = &tokens->kind[words[i]];
        *kind = either(spells(word, spelling, length), word->kind, *kind);
    }
}

PASS size_t list_unsettled(const struct columns *tokens, size_t count, uint16_t *restrict list) {
    size_t listed = 0;
    for (size_t first = 0; first < count; first += BLOCK_SIZE) {
        uint8_t are_unsettled[BLOCK_SIZE];
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            are_unsettled[i] = tokens->kind[first + i] == UNSETTLED ? 0xFF : 0;
        listed += pack_positions(top_bits_of_block(are_unsettled) & below(first, count), first,
                                 list + listed);
    }
    return listed;
}

/// UNSETTLED if the piece is not exactly one token.
static lltok_kind ask_reference(const struct window_job *job, size_t start, size_t length) {
    if (is_space(job->text[start]))
        return UNSETTLED;
    struct reader reader = {.text = job->text, .size = job->size};
    struct lexeme lexeme = lltok_read_token(&reader, start);
    return !reader.starved && lexeme.end == start + length ? lexeme.kind : UNSETTLED;
}

/// Stops at the first irregular piece. The masks may be wrong from there on (after `/*`, say), and
/// compilers print none, so the rest of the window is dropped rather than repaired.
PASS void settle_tokens(const struct window_job *job, const uint16_t *list, size_t count,
                        struct columns *restrict tokens, struct window_result *result) {
    const uint8_t *text = job->text;
    for (size_t i = 0; i < count; i++) {
        size_t start = tokens->start[list[i]];
        size_t length = tokens->length[list[i]];
        lltok_kind kind = settle_piece(text + start, length);
        if (UNLIKELY(kind == UNSETTLED)) {
            kind = ask_reference(job, start, length);
            if (kind == UNSETTLED) {
                result->count = list[i];
                result->irregular = true;
                return;
            }
            result->by_reference++;
        }
        tokens->kind[list[i]] = kind;
    }
}

/// Counts the lines in the first `result->size` bytes.
PASS void count_lines(const uint64_t *line_feeds, struct window_result *result) {
    size_t block = result->size / BLOCK_SIZE;
    size_t rest = result->size % BLOCK_SIZE;
    uint64_t last = rest ? line_feeds[block] & low_ones(rest) : 0;
    size_t count = count_ones(last);
    for (size_t i = 0; i < block; i++)
        count += count_ones(line_feeds[i]);
    if (count == 0)
        return;
    while (!last)
        last = line_feeds[--block];
    result->line_feeds = count;
    result->last_line = block * BLOCK_SIZE + highest_one(last) + 1;
}

static struct window_result scan_window(struct workspace *work, const struct window_job *job,
                                        struct columns *tokens) {
    struct window *window = &work->window;
    window->in_comment = job->in_comment;
    find_pieces(window, job->text, round_up(job->size, GROUP_SIZE), job->comments);

    // A piece that reaches the end of the text may go on, and is left to the next window.
    size_t count = window->ended;
    if (count > 0 && (size_t)(window->end[count - 1] >> ENDING_BITS) >= job->size)
        count--;

    struct word_counts words = shape_tokens(work, count, tokens);
    look_up_short_words(job->text, work->short_words, words.short_words, tokens);
    look_up_long_words(job->text, work->long_words, words.long_words, tokens);
    struct window_result result = {.count = count};
    settle_tokens(job, work->unsettled, list_unsettled(tokens, count, work->unsettled), tokens,
                  &result);

    bool took_all = result.count == window->started;
    result.size = took_all ? job->size : window->start[result.count];
    result.in_comment = took_all && window->in_comment;
    count_lines(window->line_feeds, &result);
    return result;
}

#endif
