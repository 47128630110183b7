// Takes a segment's bytes through the log filter, the skipper and the scanner to the consumer, one
// stretch at a time. tokenizer.c goes through the segments of a chunk, and reports their faults.
#ifndef LLTOK_CORPUS_INPUT_STRETCHES_H
#define LLTOK_CORPUS_INPUT_STRETCHES_H

#include "corpus/input/tokenizer.h"

/// Besides the library's statuses: the sequencer has stopped the work, or the text is a log that
/// the consumer refuses.
enum {
    STOPPED = LLTOK_END + 1,
    REFUSED_LOG = INPUT_CANCELLED - 1,
    LOG_WITHOUT_IR = REFUSED_LOG - 1,
    IR_TOO_LATE = LOG_WITHOUT_IR - 1
};

/// Begins a stretch at the segment's start. False if memory is short.
bool begin_segment(struct tokenizer *self, const char *name, const struct segment *segment,
                   uint64_t line);

/// Returns LLTOK_OK, STOPPED or a failure.
lltok_status scan_bytes(struct tokenizer *self, const struct segment *segment, const char *bytes,
                        bool last);

/// False inside braces, since the search for damage would then miss how they pair.
bool can_end_stretch(const struct tokenizer *self);

/// After a failure the stretch is still open, and has to be ended in a fault.
lltok_status end_stretch(struct tokenizer *self, enum ending ending);

#endif
