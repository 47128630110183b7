// The input layer: every input form, scanned on many threads, with results in input order.
#ifndef LLTOK_INPUT_INPUT_H
#define LLTOK_INPUT_INPUT_H

#include "input/consumer.h"
#include "input/options.h"

struct input_job {
    struct input_options inputs;
    size_t threads;

    // The scanner's settings, which must be valid.
    lltok_edition edition;
    const char *kernel; ///< NULL for the fastest.
    uint64_t max_token_size;

    /// Tells of an input that cannot be read whole. Calls are ordered with those of commit().
    void (*report)(const char *name, const char *cause);
    /// Tells, at most once for a text, why the answer for it is doubtful. Ordered in the same way.
    void (*warn)(const char *name, const char *cause);
};

struct input_outcome {
    uint64_t texts; ///< Those that could be opened.
    uint64_t faults;
};

struct input_outcome read_inputs(const struct input_job *job, const struct consumer *consumer);

#endif
