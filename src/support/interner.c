#include "support/interner.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 256 };

/// The address is a seed that no input can be made to collide under.
static uint32_t hash_of(const struct interner *self, const char *string, size_t size) {
    return (uint32_t)XXH3_64bits_withSeed(string, size, (uintptr_t)self);
}

/// The slot that holds the string, or else the empty one where it belongs.
ALWAYS_INLINE uint32_t *slot_of(const struct interner *self, const char *string, size_t size,
                                uint32_t hash) {
    size_t mask = ITEM_COUNT(uint32_t, self->slots) - 1;
    for (size_t i = hash;; i++) {
        uint32_t *slot = &ITEMS(uint32_t, self->slots)[i & mask];
        if (*slot == 0)
            return slot;
        const struct interned *entry = &ITEMS(struct interned, self->entries)[*slot - 1];
        if (entry->hash == hash && entry->size == size &&
            (size == 0 || memcmp(self->bytes.data + entry->start, string, size) == 0))
            return slot;
    }
}

static bool grow(struct interner *self) {
    size_t size = max_size(2 * self->slots.size, FIRST_SLOTS * sizeof(uint32_t));
    if (!buffer_reserve(&self->slots, size - self->slots.size))
        return false;
    memset(self->slots.data, 0, size);
    self->slots.size = size;
    for (uint32_t i = 0; i < interned_count(self); i++) {
        const struct interned *entry = &ITEMS(struct interned, self->entries)[i];
        *slot_of(self, self->bytes.data + entry->start, entry->size, entry->hash) = i + 1;
    }
    return true;
}

int64_t lltok_intern(struct interner *self, const char *string, size_t size) {
    size_t count = interned_count(self);
    if (size > UINT32_MAX || count == UINT32_MAX ||
        (2 * count >= ITEM_COUNT(uint32_t, self->slots) && !grow(self)))
        return NOT_INTERNED;
    struct interned entry = {self->bytes.size, (uint32_t)size, hash_of(self, string, size)};
    uint32_t *slot = slot_of(self, string, size, entry.hash);
    if (*slot == 0) {
        if (!buffer_append_padded(&self->bytes, string, size, 1) ||
            !buffer_append(&self->entries, &entry, sizeof entry))
            return NOT_INTERNED;
        self->bytes.size++;
        *slot = (uint32_t)count + 1;
    }
    return *slot - 1;
}

int64_t lltok_find_interned(const struct interner *self, const char *string, size_t size) {
    if (interned_count(self) == 0)
        return NOT_INTERNED;
    return (int64_t)*slot_of(self, string, size, hash_of(self, string, size)) - 1;
}
