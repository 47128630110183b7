// A scanner and a consumer's state, working through chunks.
#ifndef LLTOK_CORPUS_INPUT_TOKENIZER_H
#define LLTOK_CORPUS_INPUT_TOKENIZER_H

#include "corpus/input/input.h"
#include "corpus/input/skip.h"
#include "corpus/input/source.h"
#include "corpus/input/stages.h"
#include "stream/log/damage.h"
#include "stream/log/log_filter.h"

/// How a tokenizer keeps step with the other threads.
struct sequencer {
    /// Called after each batch with `must_wait` false, and before a message with it true. Only the
    /// latter has to wait until all earlier results are out. False stops the work on the chunk.
    bool (*synchronize)(struct sequencer *sequencer, bool must_wait);
    void (*offer_results)(struct sequencer *sequencer); ///< As in struct stretch.
    struct source *source;
};

struct tokenizer {
    const struct input_job *job;
    const struct consumer *consumer;
    void *state;
    lltok_scanner *scanner;
    lltok_batch *batch;
    struct stages stages;
    struct input_outcome outcome; ///< Since the last commit.

    // For a text that needs the log filter.
    struct log_filter log_filter;
    uint64_t dumps;

    // While a chunk is scanned.
    struct sequencer *sequencer;
    uint64_t text_number;

    struct stretch stretch;
    bool in_stretch;
    enum ending ending; ///< Of the last stretch.
    bool failed;        ///< The rest of the text is to be skipped.
    bool has_damage;    ///< In this stretch, so there is no need to look for more.
    struct buffer name;
    /// A stretch that starts at a cut is scanned from the line given for it, which may be wrong.
    bool began_at_cut;
    uint64_t assumed_first_line, line_correction;
    uint64_t next_offset, next_line; ///< After the last bytes fed, and the last scanned.
    struct damage_finder damage_finder;
};

/// The job must have a halt. NULL if memory is short.
struct tokenizer *tokenizer_new(const struct input_job *job, const struct consumer *consumer);
/// NULL is allowed.
void tokenizer_free(struct tokenizer *self);

/// `line` is the chunk's first, in case it starts at a cut and no stretch is open.
void tokenizer_scan(struct tokenizer *self, const struct chunk *chunk, uint64_t line,
                    struct sequencer *sequencer);

/// Corrects the line given for the cut at which the tokenizer began.
void tokenizer_set_first_line(struct tokenizer *self, uint64_t line);

/// Ends the stretch if the chunk, just scanned, ends at a cut that no token, comment or pair
/// of braces spans.
void tokenizer_try_to_rest(struct tokenizer *self, const struct chunk *chunk);

void tokenizer_commit(struct tokenizer *self, struct input_outcome *total);

#endif
