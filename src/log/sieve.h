// Sifts the IR out of a compiler's log, or out of coloured text, before it is scanned.
//
// In a log, the lines that are not IR become spaces, so positions stay those of the file. Colour
// codes in IR are taken out, so positions are those of the text without them. Any other text comes
// out as it went in.
#ifndef LLTOK_LOG_SIEVE_H
#define LLTOK_LOG_SIEVE_H

#include <lltok/base.h>

#include "log/log_lines.h"
#include "support/buffer.h"

enum {
    SNIFFED_SIZE = 1 << 16,
    LONGEST_PREAMBLE = 4 << 20, ///< A log must have a banner or a diagnostic this early.
};

/// False for a text that starts as plain IR does, which is spared the sieve. It looks at the first
/// SNIFFED_SIZE bytes.
bool lltok_needs_sieve(const char *text, size_t size);

/// Each callback returns LLTOK_OK to go on. Any other status ends the sifting, and is passed back.
struct sieve_sink {
    void *context;
    lltok_status (*text)(void *context, const char *text, size_t size);
    /// What follows is to be read by itself, whatever the text before it has left open.
    lltok_status (*start_dump)(void *context, const struct banner *banner);
    /// The dump, which has had no token yet, is a loop's blocks. This may be NULL, and so may
    /// `function`.
    lltok_status (*start_loop)(void *context, const char *function, size_t size);
};

enum sieve_place {
    SIEVE_IN_PREAMBLE, ///< The text is held back, until it is known whether it is a log.
    SIEVE_IN_NO_LOG,
    SIEVE_AFTER_BANNER,
    SIEVE_BEFORE_LOOP, ///< A comment has announced one.
    SIEVE_BETWEEN_ENTITIES,
    SIEVE_IN_ENTITY,
    SIEVE_IN_FUNCTION,
    SIEVE_IN_LOOP,
};

/// All zeros at the start of a text.
struct sieve {
    enum sieve_place place;
    bool found_ir; ///< A line has started an entity or a loop.
    bool is_past_start, is_in_long_line, keeps_line;
    size_t searched; ///< Of the preamble.
    struct buffer waiting, plain_line, out, function;
};

/// Takes the next bytes of the text, which may be cut anywhere. Without a sink, it only
/// finds out whether there is IR.
lltok_status lltok_sift(struct sieve *self, const char *bytes, size_t size, bool is_last,
                        const struct sieve_sink *sink);

/// Frees what the sieve holds, and readies it for another text.
void lltok_sieve_clear(struct sieve *self);

#endif
