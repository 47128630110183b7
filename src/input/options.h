// Which inputs to read, and how.
#ifndef LLTOK_INPUT_OPTIONS_H
#define LLTOK_INPUT_OPTIONS_H

#include <stdatomic.h>
#include <stdint.h>
#include <sys/stat.h>

/// Counted once a chunk or block, for a thread that shows progress.
struct input_progress {
    _Atomic uint64_t texts;
    _Atomic uint64_t text_bytes;
    _Atomic uint64_t stored_bytes; ///< Before decompression.
};

/// Lists end with NULL, and may themselves be NULL.
struct input_options {
    const char *const *paths; ///< "-" is standard input.
    const char *files_from;
    const char *const *suffixes; ///< What to look for in folders and archives, such as ".ll".
    const char *const *includes; ///< Globs that take the place of `suffixes`.
    const char *const *excludes;
    const char *llvm_dis;      ///< NULL for the newest on PATH.
    const struct stat *output; ///< A file that must not be an input, or NULL.
    struct input_progress *progress;
};

#endif
