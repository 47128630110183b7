// What documents are compared by. It comes from the fixed ids, so no learned vocabulary changes it.
#ifndef LLTOK_DATASET_FINGERPRINT_H
#define LLTOK_DATASET_FINGERPRINT_H

#include "dataset/mask.h"
#include "dataset/recipe.h"
#include "dataset/signature.h"
#include "encode/hash.h"

/// All zeros is a new one.
struct fingerprinter {
    struct masker masker;
    struct buffer scratch;
};

XXH128_hash_t lltok_hash_of(const uint16_t *ids, size_t count);

/// Duplicates have the same key. `signature` may be NULL. False if memory is short.
bool lltok_fingerprint(struct fingerprinter *self, const struct recipe *recipe, const uint16_t *ids,
                       size_t count, XXH128_hash_t *key, struct signature *signature);

static inline void fingerprinter_free(struct fingerprinter *self) {
    masker_free(&self->masker);
    buffer_free(&self->scratch);
}

#endif
