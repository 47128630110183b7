// Hashes of 64 bits, which stand in for the text of earlier dumps, and sets of them.
#ifndef LLTOK_TOOLS_PASSES_HASHES_H
#define LLTOK_TOOLS_PASSES_HASHES_H

#include "support/interner.h"
#include "support/string_ref.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static inline uint64_t hash_string(uint64_t hash, struct string_ref words) {
    return XXH3_64bits_withSeed(words.data, words.size, hash);
}

static inline uint64_t hash_pair(uint64_t hash, uint64_t value) {
    return XXH3_64bits((uint64_t[]){hash, value}, 2 * sizeof value);
}

/// The same for either kind of line end.
static inline uint64_t hash_lines(uint64_t hash, struct string_ref text) {
    if (!memchr(text.data, '\r', text.size))
        return hash_string(hash, text);
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset_withSeed(&state, hash);
    for (const char *at = text.data, *end = end_of_string(text); at < end;) {
        const char *cr = memchr(at, '\r', (size_t)(end - at));
        XXH3_64bits_update(&state, at, (size_t)((cr ? cr : end) - at));
        at = cr ? cr + 1 : end;
    }
    return XXH3_64bits_digest(&state);
}

/// All zeros is an empty one. It must not be moved while it holds hashes.
struct hash_set {
    struct interner hashes;
    bool out_of_memory; ///< A hash is missing for that reason.
};

static inline void add_hash(struct hash_set *self, uint64_t hash) {
    self->out_of_memory |=
        lltok_intern(&self->hashes, (const char *)&hash, sizeof hash) == NOT_INTERNED;
}

static inline bool has_hash(const struct hash_set *self, uint64_t hash) {
    return lltok_find_interned(&self->hashes, (const char *)&hash, sizeof hash) != NOT_INTERNED;
}

/// Empties it. False if a hash was missing.
static inline bool hash_set_free(struct hash_set *self) {
    bool was_whole = !self->out_of_memory;
    interner_free(&self->hashes);
    self->out_of_memory = false;
    return was_whole;
}

#endif
