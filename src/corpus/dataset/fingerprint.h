// What documents are compared by. It comes from the fixed ids, so no learned vocabulary changes it.
#ifndef LLTOK_CORPUS_DATASET_FINGERPRINT_H
#define LLTOK_CORPUS_DATASET_FINGERPRINT_H

#include "corpus/dataset/recipe.h"
#include "corpus/dataset/signature.h"
#include "tools/encode/hash.h"
#include "tools/encode/masked_ids.h"

/// All zeros is a new one.
struct fingerprinter {
    struct masker *masker; ///< Once it is needed.
    struct buffer scratch;
};

XXH128_hash_t lltok_hash_of(const uint16_t *ids, size_t count);

/// Duplicates have the same key. `signature` may be NULL. False if memory is short.
bool lltok_fingerprint(struct fingerprinter *self, const struct recipe *recipe, const uint16_t *ids,
                       size_t count, XXH128_hash_t *key, struct signature *signature);

static inline void fingerprinter_free(struct fingerprinter *self) {
    lltok_free_masker(self->masker);
    self->masker = NULL;
    buffer_free(&self->scratch);
}

#endif
