#include "corpus/dataset/fingerprint.h"

XXH128_hash_t lltok_hash_of(const uint16_t *ids, size_t count) {
    XXH3_state_t state;
    XXH3_128bits_reset(&state);
    hash_add_ids(&state, ids, count);
    return XXH3_128bits_digest(&state);
}

bool lltok_fingerprint(struct fingerprinter *self, const struct recipe *recipe, const uint16_t *ids,
                       size_t count, XXH128_hash_t *key, struct signature *signature) {
    if (recipe->masks_names) {
        self->masker = self->masker ? self->masker : lltok_new_masker();
        const struct buffer *masked =
            self->masker ? lltok_mask_ids(self->masker, ids, count) : NULL;
        if (!masked)
            return false;
        ids = ITEMS(uint16_t, *masked);
        count = ITEM_COUNT(uint16_t, *masked);
    }
    *key = lltok_hash_of(ids, count);
    return !signature ||
           lltok_sign(ids, count, sought_similarity(recipe), &self->scratch, signature);
}
