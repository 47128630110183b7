// Scans a text to a plain list of tokens, checking on the way all that the API promises of batches.
#ifndef LLTOK_TESTS_SCAN_H
#define LLTOK_TESTS_SCAN_H

#include <lltok/lltok.h>

#include "tests/support/files.h"

struct token {
    uint64_t offset;
    uint32_t length;
    uint32_t kind;
};

struct scan_plan {
    const char *kernel;    ///< NULL for the default.
    lltok_edition edition; ///< 0 for edition 1.
    bool comments;
    size_t max_token_size; ///< 0 for the default.
    size_t first_cut;      ///< The size of the first feed; 0 for the same as the others.
    size_t feed_size;      ///< 0 for all that is left.
    bool guard_start;      ///< Each feed touches a guard page: at its end, unless this is set.
    bool late_last;        ///< LLTOK_LAST comes with an empty feed of its own.
    void (*visit)(void *context, const lltok_batch *batch); ///< May be NULL.
    void *context;
};

struct scan {
    struct token *tokens;
    size_t count;
    lltok_status status;
    uint64_t end_offset; ///< Where the scan ended or failed.
    uint64_t by_reference;
};

static inline lltok_edition edition_of(struct scan_plan plan) {
    return plan.edition ? plan.edition : LLTOK_EDITION_1;
}

/// The caller frees `tokens`.
struct scan scan_text(const char *text, size_t size, struct scan_plan plan);

#endif
