// Reads the logs of passes. It follows each, and tells what it could not read.
#ifndef LLTOK_CLI_READERS_LOG_READER_H
#define LLTOK_CLI_READERS_LOG_READER_H

#include "cli/readers/inputs.h"
#include "tools/passes/follower.h"

struct log {
    struct follower *follower;
    const char *file;                ///< The one that is being read.
    uint64_t runs, changes, guesses; ///< For the command to count.
};

struct log_job {
    struct listener listener; ///< Its context is the command's state.
    /// Is called at the end of each log, whose dumps could all be read if it `is_whole`.
    void (*end_log)(void *state, bool is_whole);
};

/// The start of the command's state. Its `file` names the log, which may have many files.
struct log_reader {
    struct command_state base;
    struct log own_log, *log;
};

/// As consume_inputs(), for a consumer that has only a state, commit() and release(). The files of
/// each dump directory are read as one log, after the other inputs.
int read_logs(const struct invocation *invocation, struct log_job given, struct consumer consumer);

#endif
