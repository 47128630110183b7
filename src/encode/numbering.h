// Numbers names from 0, in the order in which they first appear, for edition 1's normal form.
#ifndef LLTOK_ENCODE_NUMBERING_H
#define LLTOK_ENCODE_NUMBERING_H

#include "support/interner.h"

/// All zeros is an empty one.
struct numbering {
    uint32_t count;
    /// uint32_t: a number plus one, or 0. Ids such as `%7` index it, unless they are too large.
    struct buffer by_id;
    struct interner names;
    struct buffer by_name; ///< uint32_t: the number of each of those.
};

// Each of these sets `*out_of_memory` if it fails.

/// Forgets all names, and makes ids below `table_size` quick.
static inline void restart_numbering(struct numbering *self, size_t table_size,
                                     bool *out_of_memory) {
    interner_clear(&self->names);
    self->count = 0;
    self->by_name.size = self->by_id.size = 0;
    *out_of_memory |= !buffer_append_padded(&self->by_id, NULL, 0, table_size * sizeof(uint32_t));
    self->by_id.size = *out_of_memory ? 0 : table_size * sizeof(uint32_t);
}

static inline uint32_t number_name(struct numbering *self, const char *name, size_t size,
                                   bool *out_of_memory) {
    int64_t index = lltok_intern(&self->names, name, size);
    if (index >= 0 && (size_t)index < ITEM_COUNT(uint32_t, self->by_name))
        return ITEMS(uint32_t, self->by_name)[index];
    *out_of_memory |= index < 0 || !buffer_append(&self->by_name, &self->count, sizeof self->count);
    return self->count++;
}

ALWAYS_INLINE bool is_quick_id(const struct numbering *self, uint64_t id) {
    return id < ITEM_COUNT(uint32_t, self->by_id);
}

ALWAYS_INLINE uint32_t number_quick_id(struct numbering *self, uint64_t id) {
    uint32_t *slot = &ITEMS(uint32_t, self->by_id)[id];
    self->count += *slot == 0;
    *slot = (uint32_t)pick(*slot == 0, self->count, *slot);
    return *slot - 1;
}

static inline void free_numbering(struct numbering *self) {
    buffer_free(&self->by_id);
    buffer_free(&self->by_name);
    interner_free(&self->names);
}

#endif
