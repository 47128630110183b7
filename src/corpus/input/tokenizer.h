// A pipeline and a consumer's state, working through the chunks of one lane after another.
#ifndef LLTOK_CORPUS_INPUT_TOKENIZER_H
#define LLTOK_CORPUS_INPUT_TOKENIZER_H

#include "corpus/input/input.h"
#include "corpus/input/pipeline.h"

struct lane;
struct pool;

struct tokenizer {
    struct pipeline pipeline; ///< First, so that each converts to the other.
    struct pool *pool;
    struct lane *lane;            ///< The last whose chunk it has scanned.
    uint64_t text_number;         ///< In the lane's source.
    struct input_outcome outcome; ///< Since the last commit.
    bool failed;                  ///< The rest of the text is to be skipped.
    /// A stretch that starts at a cut is scanned from the line given for it, which may be wrong.
    bool began_at_cut;
    uint64_t assumed_first_line;
};

/// NULL if memory is short.
struct tokenizer *tokenizer_new(struct pool *pool);
/// NULL is allowed.
void tokenizer_free(struct tokenizer *self);

/// `line` is the first of the lane's chunk, in case that starts at a cut and no stretch is open.
void tokenizer_scan(struct tokenizer *self, struct lane *lane, uint64_t line);

#endif
