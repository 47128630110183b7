// What a kernel offers those who pass over text without scanning it. skim.h has the code.
#ifndef LLTOK_LEX_SCAN_SKIMMER_H
#define LLTOK_LEX_SCAN_SKIMMER_H

#include "support/bits.h"

struct skimmed {
    size_t size;
    size_t line_feeds;
    size_t open_braces; ///< At its end.
};

/// One bit for each byte of a block.
struct skim_masks {
    uint64_t quotes;
    /// A CR alone ends a comment but no line. It is here and is not ordinary, so it always stops.
    uint64_t line_ends;
    /// LF, and what is printable but for `/`, braces and any sigils that stop. `~` is left out too.
    uint64_t ordinary;
};

struct skimmer {
    /// From the start of a line that is in no token and no braces, passes over the whole lines that
    /// end in no token, and hold nothing that is worth a warning.
    struct skimmed (*skim)(const uint8_t *text, size_t size, bool stops_at_sigils);
    /// The offset of the first occurrence, or else `size`. The needle is not empty.
    size_t (*find)(const uint8_t *text, size_t size, const uint8_t *needle, size_t needle_size);
};

#endif
