#ifndef LLTOK_TESTS_FILES_H
#define LLTOK_TESTS_FILES_H

#include "support/buffer.h"

#include <stdio.h>

/// Ends the program, saying `what` failed, unless the condition holds.
static inline void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

/// The whole file, with a NUL after it.
struct buffer read_file(const char *path);

/// A copy of the bytes that touches an unreadable page, at its end or else at its start. It is
/// valid until the next call.
const char *guarded_copy(const char *bytes, size_t size, bool guard_end);

#endif
