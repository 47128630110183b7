// A kernel is both stages, compiled for one instruction set. It scans one window at a time and
// keeps nothing between windows: the next one starts where the last whole token ended.
#ifndef LLTOK_LEX_SCAN_KERNEL_H
#define LLTOK_LEX_SCAN_KERNEL_H

#include "lex/scan/batch.h"
#include "lex/scan/skimmer.h"
#include "lex/scan/word_cache.h"

struct workspace {
    struct window window;
    /// The tokens that a later pass has to look at.
    _Alignas(64) uint16_t short_words[LIST_SIZE];
    uint16_t long_words[LIST_SIZE];
    struct word_cache cache;

    // For words_generic.h.
    uint8_t guesses[LIST_SIZE];

    // For words_avx512.h.
    uint16_t unsettled[LIST_SIZE];
    uint64_t is_short_word[LIST_SIZE / BLOCK_SIZE]; ///< A bit for each token.
};

struct word_counts {
    size_t short_words;
    size_t long_words;
};

/// A bit for each of the 64 indexes from `first` on that is below `count`.
ALWAYS_INLINE uint64_t bits_below(size_t first, size_t count) {
    return count - first < BLOCK_SIZE ? low_ones(count - first) : UINT64_MAX;
}

struct window_job {
    /// Starts between tokens or in a skipped comment. Spaces pad it to a multiple of GROUP_SIZE,
    /// and OVERRUN more bytes can be read.
    const uint8_t *text;
    size_t size;       ///< At most WINDOW_SIZE.
    size_t kind_limit; ///< Words from here on are of a later edition, and miss the tables.
    bool comments;
    bool in_comment;
};

struct window_result {
    size_t count;
    size_t size; ///< Bytes dealt with: up to the first candidate that is irregular or may go on.
    size_t line_feeds;
    size_t last_line;
    size_t by_reference; ///< Tokens that stage 2 had to ask the reference lexer about.
    bool in_comment;
    bool irregular;
    bool string_spans_lines;
};

typedef struct window_result scan_window_function(struct workspace *workspace,
                                                  const struct window_job *job,
                                                  struct columns *tokens);

struct kernel {
    const char *name;
    scan_window_function *scan_window; ///< NULL leaves everything to the reference lexer.
    /// Stage 1 by itself, for benchmarks.
    void (*find_candidates)(struct window *window, const uint8_t *text, size_t size, bool comments);
    const struct skimmer *skimmer;
};

/// Each is defined only on its own architecture.
extern const struct kernel lltok_avx512_kernel, lltok_avx2_kernel, lltok_neon_kernel,
    lltok_portable_kernel;

/// The kernels that this machine runs, the fastest at index 0. NULL past the last.
const struct kernel *lltok_usable_kernel(size_t index);

/// NULL if this machine runs no kernel of that name.
const struct kernel *lltok_find_kernel(const char *name);

#endif
