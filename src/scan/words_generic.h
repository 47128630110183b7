// The passes of stage 2 that find kinds, for instruction sets without compress and expand. They
// need these from the header in simd/:
//
//   top_bits_of_block()   64 bytes to a mask
//   equal_bytes()         a bit for each of 32 bytes that two texts share
//   pack_positions()      a mask to the list of its ones
//
// The quick passes only remember or guess. settle_token() has the rules, and the last word.
#ifndef LLTOK_SCAN_WORDS_GENERIC_H
#define LLTOK_SCAN_WORDS_GENERIC_H

#include "kinds/keywords.h"
#include "scan/settle.h"
#include "support/marks.h"

/// What settle_token() works on.
struct settling {
    const struct window_job *job;
    struct workspace *work;
    struct columns *tokens;
    struct window_result *result;
};

ALWAYS_INLINE enum closing closing_at(const struct window *window, size_t end) {
    size_t block = end / BLOCK_SIZE, bit = end % BLOCK_SIZE;
    return (window->closings[0][block] >> bit & 1) | (window->closings[1][block] >> bit & 1) << 1;
}

ALWAYS_INLINE lltok_kind settle_token(const struct settling *self, size_t token,
                                      enum closing closing) {
    size_t start = self->tokens->start[token], length = self->tokens->length[token];
    const uint8_t *text = self->job->text + start;
    uint8_t shape = shape_of[row_of_first_byte[min_size(*text, 127)] | closing];
    lltok_kind kind = shape & (LISTED - 1);
    if (shape & LISTED)
        kind = padded_fixed_kind(text, length, self->job->kind_limit, kind);
    if (kind == UNSETTLED && token < self->result->count)
        kind = look_closer(self->job, start, length, token, self->result);
    return self->tokens->kind[token] = kind;
}

/// Out of line, so that the loops that call it keep their registers.
PASS void learn_word(const struct settling *self, size_t token) {
    size_t start = self->tokens->start[token], length = self->tokens->length[token];
    enum closing closing = closing_at(&self->work->window, start + length);
    if (closing == CLOSING_ODD) // settle_exceptions() comes to it.
        return;
    lltok_kind kind = settle_token(self, token, closing);
    if (kind == UNSETTLED || length > LONGEST_CACHED)
        return;
    const uint8_t *word = self->job->text + start;
    struct word_cache *cache = &self->work->cache;
    if (length <= SHORT_WORD) {
        uint64_t key = short_key(load_eight(word), length);
        cache->short_words[short_cache_slot(key)] = (struct cached_short_word){key, kind};
    } else {
        struct cached_long_word *cached = &cache->long_words[long_cache_slot(word, length)];
        memcpy(cached->spelling, word, LONGEST_CACHED);
        cached->length = (uint32_t)length;
        cached->kind = kind;
    }
}

/// Looks each token's first two bytes up in a table, as if it closed in the usual way.
PASS void guess_kinds(const uint8_t *text, const uint16_t *starts, size_t count,
                      uint8_t *restrict guesses) {
    for (size_t first = 0; first < count; first += 16, starts += 16, guesses += 16)
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++) {
            const uint8_t *token = text + starts[i];
            ((volatile uint8_t *)guesses)[i] =
                ((const uint8_t *)lltok_guessed_kinds)[token[0] | token[1] << 8];
        }
}

/// Fills all three columns, and lists by length the tokens without a guess, which are mostly words.
/// Compilers vectorize the inner loop.
PASS struct word_counts fill_columns(struct workspace *restrict work, size_t count,
                                     struct columns *restrict tokens) {
    const struct window *window = &work->window;
    uint16_t *short_words = work->short_words, *long_words = work->long_words;
    for (size_t first = 0; first < count; first += BLOCK_SIZE) {
        uint8_t are_words[BLOCK_SIZE], are_long[BLOCK_SIZE];
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            uint16_t start = window->start[first + i];
            uint16_t length = (uint16_t)(window->end[first + i] - start);
            tokens->start[first + i] = start;
            tokens->length[first + i] = length;
            tokens->kind[first + i] = work->guesses[first + i];
            are_words[i] = mark_if(work->guesses[first + i] == UNSETTLED);
            are_long[i] = mark_if((int16_t)length > SHORT_WORD);
        }
        uint64_t words = top_bits_of_block(are_words) & tokens_below(first, count);
        uint64_t long_ones = top_bits_of_block(are_long);
        short_words = pack_positions(&(uint64_t){words & ~long_ones}, first, short_words);
        long_words = pack_positions(&(uint64_t){words & long_ones}, first, long_words);
    }
    return (struct word_counts){(size_t)(short_words - work->short_words),
                                (size_t)(long_words - work->long_words)};
}

PASS void recall_short_words(const struct settling *self, size_t count) {
    const uint8_t *text = self->job->text;
    const struct workspace *work = self->work;
    struct columns *tokens = self->tokens;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        size_t token = work->short_words[i];
        uint64_t key = short_key(load_eight(text + tokens->start[token]), tokens->length[token]);
        const struct cached_short_word *cached = &work->cache.short_words[short_cache_slot(key)];
        if (UNLIKELY(cached->key != key))
            learn_word(self, token);
        else
            tokens->kind[token] = cached->kind;
    }
}

PASS void recall_long_words(const struct settling *self, size_t count) {
    const uint8_t *text = self->job->text;
    const struct workspace *work = self->work;
    struct columns *tokens = self->tokens;
    for (size_t i = 0; i < count; i++) {
        size_t token = work->long_words[i], length = tokens->length[token];
        const uint8_t *word = text + tokens->start[token];
        const struct cached_long_word *cached =
            &work->cache.long_words[long_cache_slot(word, length)];
        if (UNLIKELY(cached->length != length ||
                     lowest_one(~(uint64_t)equal_bytes(word, cached->spelling)) < length))
            learn_word(self, token);
        else
            tokens->kind[token] = cached->kind;
    }
}

/// Floats, numbered labels, strings with escapes and the like, whose guesses are wrong.
PASS void settle_exceptions(const struct settling *self, size_t blocks) {
    const struct window *window = &self->work->window;
    uint8_t listed[WINDOW_BLOCKS + 1];
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t block = 0; block < blocks; block++) {
        listed[count] = (uint8_t)block;
        count += window->exceptions[block] != 0;
    }
    for (size_t i = 0; i < count; i++) {
        size_t block = listed[i], first = (size_t)(window->ended_before[block] - window->end);
        for (uint64_t rest = window->exceptions[block]; rest; rest &= rest - 1) {
            size_t bit = lowest_one(rest);
            size_t token = first + count_ones(window->ends[block] & low_ones(bit));
            if (token >= self->result->count)
                return;
            settle_token(self, token,
                         window->closings[0][block] >> bit & 1 ? CLOSING_ODD : CLOSING_COLON);
        }
    }
}

ALWAYS_INLINE void find_kinds(const struct window_job *job, struct workspace *work,
                              struct columns *tokens, struct window_result *result) {
    struct settling settling = {job, work, tokens, result};
    // Lists hold leftovers past their end, which must not lead outside the text.
    memset(work->window.start + work->window.started, 0, 16 * sizeof(uint16_t));
    guess_kinds(job->text, work->window.start, result->count, work->guesses);
    struct word_counts words = fill_columns(work, result->count, tokens);
    recall_short_words(&settling, words.short_words);
    recall_long_words(&settling, words.long_words);
    settle_exceptions(&settling, round_up(job->size, GROUP_SIZE) / BLOCK_SIZE);
}

#endif
