// Holds what one log shows of each function, and finds the run at which another log first differs.
//
// Runs are paired by their pass and their ordinal, so the two pipelines need not be the same.
#ifndef LLTOK_TOOLS_PASSES_BASELINE_H
#define LLTOK_TOOLS_PASSES_BASELINE_H

#include "tools/passes/follower.h"

/// Where a function first differs.
struct divergence {
    struct function_name function;
    struct string_ref pass;
    uint32_t ordinal;
    struct place old_banner, new_banner; ///< A line is 0 where that log has no such run.
    /// The function or its loop after the run, or NULL where it is gone or has never been.
    const struct copy *old_copy, *new_copy;
};

/// It starts as zeros but for the first three, and must not be moved.
struct baseline {
    void *context;
    /// For copies whose texts differ. It may find them equal all the same.
    bool (*are_equal)(void *context, const struct copy *old, const struct copy *new);
    void (*report)(void *context, const struct divergence *divergence);

    struct interner words; ///< The names of files, functions and passes.
    struct interner function_keys, run_keys;
    struct buffer functions, runs; ///< By the numbers of those keys.
};

// These two take the outcomes of the old log, and then of the new. False if memory is short.
bool baseline_add(struct baseline *self, const struct outcome *outcome);
bool baseline_compare(struct baseline *self, const struct outcome *outcome);

/// Reports the functions that the old log goes on to change, or that only it has.
void baseline_finish(struct baseline *self);

void baseline_free(struct baseline *self);

#endif
