// The consumer of `print` and `extract`, which takes entities through the rewriter to the output.
#ifndef LLTOK_CLI_READERS_PRINTER_H
#define LLTOK_CLI_READERS_PRINTER_H

#include <lltok/rewrite.h>

#include "cli/readers/inputs.h"

struct print_job {
    uint32_t flags; ///< The rewriter's.
    uint64_t kinds; ///< Of the definitions that may be chosen, by the invocation's `names`.
    /// Writes a document's row. The passage has all of its text.
    void (*put_row)(struct command_state *state, const lltok_passage *passage);
};

struct consumer print_consumer(const struct invocation *invocation, struct print_job given);

#endif
