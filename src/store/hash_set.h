// The hashes of the documents seen so far.
#ifndef LLTOK_STORE_HASH_SET_H
#define LLTOK_STORE_HASH_SET_H

#include "encode/hash.h"

/// All zeros is an empty one.
struct hash_set {
    XXH128_hash_t *slots; ///< Zeros where empty.
    size_t slot_count;    ///< A power of two.
    size_t count;
    bool has_zero;
};

/// False if the hash was there already.
bool hash_set_add(struct hash_set *set, XXH128_hash_t hash);

void hash_set_free(struct hash_set *set);

#endif
