// Reads two files, folders or archives, and gives their texts in pairs.
#ifndef LLTOK_CLI_READERS_FILE_PAIRS_H
#define LLTOK_CLI_READERS_FILE_PAIRS_H

#include "cli/readers/inputs.h"
#include "tools/diff/diff.h"

struct file_pairs {
    const struct invocation *invocation;
    /// A file that only one side has is paired with NULL, and with an empty text.
    void (*on_pair)(struct file_pairs *self, const char *const files[SIDES],
                    const struct diff_text texts[SIDES]);
    bool has_many_files;
    bool failed;                      ///< A fault has been reported.
    struct buffer spare_texts[SIDES]; ///< The memory of the last pair, for the next.
};

/// The invocation must have two paths.
void read_file_pairs(struct file_pairs *self);

#endif
