// Google Benchmark for C.
#ifndef LLTOK_BENCH_SHIM_H
#define LLTOK_BENCH_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct measurement {
    /// Does the work once, and returns the tokens that it found.
    size_t (*run)(const void *context);
    const void *context;
    size_t bytes;
    size_t tokens;       ///< Set by shim_run().
    double best_seconds; ///< Set by shim_run(), and 0 if a filter left this one out.
};

/// Takes Google Benchmark's own flags out of the arguments. `help` is called for --help.
void shim_initialize(int *argc, char **argv, void (*help)(void));

/// The measurement must stay where it is until shim_run() returns. The name is copied.
void shim_add(const char *name, struct measurement *measurement);

/// Runs all measurements, each `rounds` times, in random order.
void shim_run(int rounds);

#ifdef __cplusplus
}
#endif

#endif
