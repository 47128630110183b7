// The text and tokens that the outline has been given, and may yet report as a symbol.
#ifndef LLTOK_ENCODE_BACKLOG_H
#define LLTOK_ENCODE_BACKLOG_H

#include <lltok/scanner.h>

#include "support/buffer.h"

/// All zeros is an empty one.
struct backlog {
    struct buffer text;
    uint64_t offset;     ///< Of the text, in the input.
    struct buffer kinds; ///< With LOOKBEHIND more before them, and LOOKAHEAD zeros after.
    struct buffer starts, lengths;
    size_t passed; ///< Tokens before this one will not be asked for again.
};

/// LLTOK_ERROR_RANGE if the backlog would reach 4 GiB.
lltok_status lltok_backlog_add(struct backlog *backlog, const lltok_batch *batch);

/// A stretch from a token's start to a token's end, after any that was taken before, as a batch.
/// Its text is padded for spell.h, and its kinds for grammar.h.
lltok_batch lltok_backlog_take(struct backlog *backlog, uint64_t offset, uint64_t length);

/// Forgets all before the offset.
void lltok_backlog_drop(struct backlog *backlog, uint64_t offset);

void lltok_backlog_clear(struct backlog *backlog);
void lltok_backlog_free(struct backlog *backlog);

#endif
