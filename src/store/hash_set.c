#include "store/hash_set.h"

#include "support/must.h"

static bool is_zero(XXH128_hash_t hash) {
    return (hash.low64 | hash.high64) == 0;
}

static XXH128_hash_t *slot_of(const struct hash_set *set, XXH128_hash_t hash) {
    for (uint64_t i = hash.low64;; i++) {
        XXH128_hash_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (is_zero(*slot) || XXH128_isEqual(*slot, hash))
            return slot;
    }
}

static void grow(struct hash_set *set) {
    struct hash_set old = *set;
    set->slot_count = max_size(2 * old.slot_count, 1024);
    set->slots = must_allocate(set->slot_count * sizeof *set->slots);
    for (size_t i = 0; i < old.slot_count; i++)
        if (!is_zero(old.slots[i]))
            *slot_of(set, old.slots[i]) = old.slots[i];
    free(old.slots);
}

bool hash_set_add(struct hash_set *set, XXH128_hash_t hash) {
    if (is_zero(hash)) {
        bool is_new = !set->has_zero;
        set->has_zero = true;
        return is_new;
    }
    if (4 * set->count >= 3 * set->slot_count)
        grow(set);
    XXH128_hash_t *slot = slot_of(set, hash);
    if (!is_zero(*slot))
        return false;
    *slot = hash;
    set->count++;
    return true;
}

void hash_set_free(struct hash_set *set) {
    free(set->slots);
}
