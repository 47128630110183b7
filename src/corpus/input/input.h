// The input layer: every input form, scanned on many threads, with results in input order.
//
// It never exits or prints, and has no state outside a call. To pull results rather than be called
// with them, see puller.h.
#ifndef LLTOK_CORPUS_INPUT_INPUT_H
#define LLTOK_CORPUS_INPUT_INPUT_H

#include "corpus/input/consumer.h"
#include "corpus/input/options.h"

#include <locale.h>

/// Calls are ordered with those of the consumer's commit().
struct reporter {
    /// Tells of an input that cannot be read whole.
    void (*fail)(void *context, const char *name, const char *cause);
    /// Tells why the answer may be wrong or partial.
    void (*warn)(void *context, const char *name, const char *cause);
    void *context;
};

struct input_job {
    struct input_options inputs;
    struct reporter reporter;
    size_t threads;
    size_t chunk_size; ///< 0 for the default, which suits consumers that hold little.
    locale_t locale;   ///< For names in archives and for globs, or else 0 for the process's.

    // The scanner's settings, which must be valid.
    lltok_edition edition;
    const char *kernel; ///< NULL for the fastest.
    uint64_t max_token_size;
    bool comments;
};

struct input_outcome {
    uint64_t texts; ///< Those that could be opened.
    uint64_t faults;
    uint64_t native_modules, llvm_dis_modules; ///< Those of bitcode, by what printed them.
    /// LLTOK_ERROR_MEMORY, or what was given to halt_with(), if the reading ended early. What was
    /// committed before that is right.
    lltok_status status;
};

/// One with the job's settings. NULL if memory is short.
lltok_scanner *new_scanner(const struct input_job *job);

/// When it returns, no thread, child or descriptor of its own is left.
struct input_outcome read_inputs(const struct input_job *given, const struct consumer *consumer);

#endif
