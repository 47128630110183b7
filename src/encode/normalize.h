// Edition 1's normal form: a symbol without what two compilations of the same code would differ in.
//
// Its ids are frozen, for damaged text too. So it keeps a reading of statements of its own, which
// must not be improved, and which nothing else may use.
#ifndef LLTOK_ENCODE_NORMALIZE_H
#define LLTOK_ENCODE_NORMALIZE_H

#include <lltok/entities.h>

#include "encode/numbering.h"
#include "kinds/grammar.h"

/// Start with zeros and the two options.
struct normalizer {
    bool kinds_only;
    bool hides_own_name;
    struct numbering values, metadata;
    struct buffer name;
};

/// Appends the ids of a symbol's tokens, which are given as a batch too. False if memory is short.
bool lltok_normalize(struct normalizer *normalizer, const lltok_entity *symbol,
                     const lltok_batch *tokens, struct buffer *ids);

void lltok_normalizer_free(struct normalizer *normalizer);

#endif
