// Linked into the command by bench/commit-share, to tell how much of its CPU time is spent in the
// ordered commit, which one thread at a time can be in.
#include "input/tokenizer.h"

#include <stdio.h>
#include <time.h>

static double committing;

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): the linker's names.
void __real_tokenizer_commit(struct tokenizer *self, struct input_outcome *total);

/// The thread's own clock takes a system call to read, which would be most of what is measured.
void __wrap_tokenizer_commit(struct tokenizer *self, struct input_outcome *total) {
    double start = seconds_on(CLOCK_MONOTONIC);
    __real_tokenizer_commit(self, total);
    committing += seconds_on(CLOCK_MONOTONIC) - start;
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)

__attribute__((destructor)) static void report(void) {
    double share = committing / seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    fprintf(stderr, "%5.2f%% in the commit, which allows %2.0f x on 64 cores", 100 * share,
            1 / (share + (1 - share) / 64));
}
