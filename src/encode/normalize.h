// Encodes a symbol without what two compilations of the same code would differ in.
#ifndef LLTOK_ENCODE_NORMALIZE_H
#define LLTOK_ENCODE_NORMALIZE_H

#include <lltok/outline.h>

#include "kinds/grammar.h"
#include "support/interner.h"

/// Start with zeros and the two options.
struct normalizer {
    bool kinds_only;
    bool hides_own_name;
    struct interner values, metadata;
    struct buffer name;
};

/// Appends the ids of a symbol's tokens, which come from a backlog. False if memory is short.
bool lltok_normalize(struct normalizer *normalizer, const lltok_symbol *symbol,
                     const lltok_batch *tokens, struct buffer *ids);

void lltok_normalizer_free(struct normalizer *normalizer);

#endif
