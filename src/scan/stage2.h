// Stage 2: from candidates to tokens. Compiled for each instruction set after its header in simd/,
// and after words_generic.h or words_avx512.h, which have the passes that differ between them. The
// header in simd/ also gives it equal_bytes(), a bit for each of 32 bytes that two texts share.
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

/// Hashing and comparing are separate loops, so that many table loads are in flight at
/// once.
PASS void look_up_long_words(const struct window_job *job, struct workspace *restrict work,
                             size_t count, struct columns *restrict tokens) {
    const uint8_t *text = job->text;
    const size_t kind_limit = job->kind_limit;
    for (size_t i = 0; i < count; i++) {
        size_t token = work->long_words[i];
        work->long_slots[i] = long_word_slot(text + tokens->start[token], tokens->length[token]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t token = work->long_words[i];
        const struct long_word *word = &lltok_long_words[lltok_long_slots[work->long_slots[i]]];
        uint64_t unequal = ~(uint64_t)equal_bytes(text + tokens->start[token], word->spelling);
        uint64_t misfit =
            (unequal & low_ones(word->length)) | (word->length ^ tokens->length[token]);
        tokens->kind[token] = (lltok_kind)pick((misfit == 0) & (word->kind < kind_limit),
                                               word->kind, tokens->kind[token]);
    }
}

/// UNSETTLED if the candidate is not exactly one token.
static lltok_kind ask_reference(const struct window_job *job, size_t start, size_t length) {
    if (is_space(job->text[start]))
        return UNSETTLED;
    struct reader reader = {.text = job->text, .size = job->size, .kind_limit = job->kind_limit};
    struct lexeme lexeme = lltok_read_token(&reader, start);
    return !reader.starved && lexeme.end == start + length ? lexeme.kind : UNSETTLED;
}

/// Stops at the first irregular candidate. The masks may be wrong from there on (after `/*`, say),
/// and compilers print none, so the rest of the window is dropped rather than repaired.
PASS void settle_tokens(const struct window_job *job, const uint16_t *list, size_t count,
                        struct columns *restrict tokens, struct window_result *result) {
    const uint8_t *text = job->text;
    for (size_t i = 0; i < count; i++) {
        size_t start = tokens->start[list[i]];
        size_t length = tokens->length[list[i]];
        lltok_kind kind = settle_candidate(text + start, length, job->kind_limit);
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
PASS void count_lines(const struct window *window, struct window_result *result) {
    const uint64_t *line_feeds = window->line_feeds;
    size_t block = result->size / BLOCK_SIZE;
    size_t rest = result->size % BLOCK_SIZE;
    uint64_t last = rest ? line_feeds[block] & low_ones(rest) : 0;
    size_t count = count_ones(last);
    uint64_t in_strings = rest ? last & window->strings[block] : 0;
    for (size_t i = 0; i < block; i++) {
        count += count_ones(line_feeds[i]);
        in_strings |= line_feeds[i] & window->strings[i];
    }
    result->string_spans_lines = in_strings != 0;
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
    find_candidates(window, job->text, round_up(job->size, GROUP_SIZE), job->comments);

    // A candidate that reaches the end of the text may go on, and is left to the next window.
    size_t count = window->ended;
    if (count > 0 && (size_t)(window->end[count - 1] >> CLOSING_BITS) >= job->size)
        count--;

    struct word_counts words = shape_tokens(work, count, tokens);
    look_up_long_words(job, work, words.long_words, tokens);
    size_t unsettled = look_up_short_words(job, work, words.short_words, count, tokens);
    struct window_result result = {.count = count};
    settle_tokens(job, work->unsettled, unsettled, tokens, &result);

    bool took_all = result.count == window->started;
    result.size = took_all ? job->size : window->start[result.count];
    result.in_comment = took_all && window->in_comment;
    count_lines(window, &result);
    return result;
}

#endif
