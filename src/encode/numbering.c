#include "encode/numbering.h"

#include "outline/names.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 256 };

struct entry {
    size_t start; ///< In `names`.
    uint32_t size;
    uint32_t hash;
};

static uint32_t *slot_of(const struct numbering *self, struct entry wanted) {
    size_t mask = ITEM_COUNT(uint32_t, self->slots) - 1;
    for (size_t i = wanted.hash;; i++) {
        uint32_t *slot = &ITEMS(uint32_t, self->slots)[i & mask];
        if (*slot == 0)
            return slot;
        const struct entry *entry = &ITEMS(struct entry, self->entries)[*slot - 1];
        if (entry->hash == wanted.hash && entry->size == wanted.size &&
            memcmp(self->names.data + entry->start, self->names.data + wanted.start, wanted.size) ==
                0)
            return slot;
    }
}

static bool grow(struct numbering *self) {
    size_t size = max_size(4 * self->slots.size, FIRST_SLOTS * sizeof(uint32_t));
    if (!buffer_reserve(&self->slots, size - self->slots.size))
        return false;
    memset(self->slots.data, 0, size);
    self->slots.size = size;
    for (uint32_t i = 0; i < ITEM_COUNT(struct entry, self->entries); i++)
        *slot_of(self, ITEMS(struct entry, self->entries)[i]) = i + 1;
    return true;
}

bool lltok_number_name(struct numbering *self, lltok_kind kind, const char *text, size_t length,
                       uint32_t *number) {
    size_t count = ITEM_COUNT(struct entry, self->entries), start = self->names.size;
    if ((2 * count >= ITEM_COUNT(uint32_t, self->slots) && !grow(self)) ||
        !append_name(&self->names, kind, text, length))
        return false;
    size_t size = self->names.size - start;
    // The address is a seed that no input can be made to collide under. One bit tells %1 from %"1".
    uint64_t hash = XXH3_64bits_withSeed(self->names.data + start, size, (uintptr_t)self);
    struct entry entry = {start, (uint32_t)size, (uint32_t)hash ^ is_numbered(kind)};
    uint32_t *slot = slot_of(self, entry);
    if (*slot != 0)
        self->names.size = start;
    else if (buffer_append(&self->entries, &entry, sizeof entry))
        *slot = (uint32_t)count + 1;
    *number = *slot - 1;
    return *slot != 0;
}

void lltok_numbering_clear(struct numbering *self) {
    self->slots.size = self->entries.size = self->names.size = 0;
}

void lltok_numbering_free(struct numbering *self) {
    buffer_free(&self->slots);
    buffer_free(&self->entries);
    buffer_free(&self->names);
}
