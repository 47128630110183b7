// Stops the reading of inputs early, from any thread: to cancel it, or because of a failure.
#ifndef LLTOK_CORPUS_INPUT_HALT_H
#define LLTOK_CORPUS_INPUT_HALT_H

#include <lltok/base.h>

#include <stdatomic.h>
#include <stdbool.h>

/// A status of this layer, beyond those of the library.
enum { INPUT_CANCELLED = -101 };

struct halt {
    _Atomic lltok_status status; ///< LLTOK_OK until the first call of halt_with().
    int wake[2];                 ///< A pipe that becomes readable then, or else -1.
};

/// One that needs no halt_close(), but does not end a wait for a pipe or a child.
#define HALT_THAT_WAITS {.wake = {-1, -1}}

/// Makes one that also ends such waits. False, with errno set, if there is no descriptor left.
bool halt_open(struct halt *halt);
void halt_close(struct halt *halt);

/// `status` is a failure. Only the first one counts.
void halt_with(struct halt *halt, lltok_status status);

static inline bool is_halted(const struct halt *halt) {
    return halt->status != LLTOK_OK;
}

static inline bool ends_waits(const struct halt *halt) {
    return halt->wake[0] >= 0;
}

/// Halts for that reason, and returns false.
static inline bool short_of_memory(struct halt *halt) {
    halt_with(halt, LLTOK_ERROR_MEMORY);
    return false;
}

/// Returns `succeeded`, and halts if that is false.
static inline bool allocated(struct halt *halt, bool succeeded) {
    return succeeded || short_of_memory(halt);
}

/// Waits until a descriptor can be read, for at most so long; either may be -1. False once halted.
bool wait_unless_halted(const struct halt *halt, int descriptor, int milliseconds);

#endif
