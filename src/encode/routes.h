// Which flags send an encoder's input through the rewriter.
#ifndef LLTOK_ENCODE_ROUTES_H
#define LLTOK_ENCODE_ROUTES_H

#include <lltok/encode.h>

/// Then a document can depend on any part of its module, so the input must come uncut.
static inline bool encodes_rewritten_text(lltok_edition edition, uint32_t flags) {
    return flags & LLTOK_ENCODE_STANDALONE ||
           (flags & LLTOK_ENCODE_NORMALIZE && edition > LLTOK_EDITION_1);
}

#endif
