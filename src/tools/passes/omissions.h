// What a follower could not read in a log, and the messages that say so.
#ifndef LLTOK_TOOLS_PASSES_OMISSIONS_H
#define LLTOK_TOOLS_PASSES_OMISSIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The file's name is the listener's, and lasts as long as the follower.
struct place {
    const char *file;
    uint64_t line; ///< 0 for none.
};

/// A place is that of the first such dump.
struct omissions {
    uint64_t read_dumps, unchanged_runs, machine_dumps, unreadable_dumps;
    struct place unreadable, cut;
    bool has_diffs;            ///< An unreadable dump may be one of -print-changed=diff.
    struct place uncounted;    ///< The pattern fits in too many ways to count its matches.
    struct place unnamed_loop; ///< The log does not tell its function, which is then called `?`.
};

enum gravity { OMISSION_FAILS, OMISSION_WARNS, OMISSION_IS_NOTED };

struct omission_message {
    enum gravity gravity;
    const char *file; ///< NULL for the log as a whole.
    char text[256];
};

enum { MOST_OMISSION_MESSAGES = 5 };

/// Returns how many messages there are.
size_t describe_omissions(const struct omissions *self,
                          struct omission_message messages[MOST_OMISSION_MESSAGES]);

#endif
