// Numbers distinct strings from 0, in the order in which they first appear.
#ifndef LLTOK_SUPPORT_INTERNER_H
#define LLTOK_SUPPORT_INTERNER_H

#include "support/buffer.h"

enum { NOT_INTERNED = -1 };

/// All zeros is an empty one. It must not be moved while it holds strings.
struct interner {
    struct buffer slots;   ///< uint32_t: a number plus one, or 0. Their count is a power of two.
    struct buffer entries; ///< Of struct interned.
    struct buffer bytes;   ///< The strings, each with a NUL after it.
};

struct interned {
    uint64_t end : 48; ///< In `bytes`, past the NUL. The next string starts there.
    uint64_t tag : 16; ///< Some bits of the hash, which spare most comparisons.
};

/// Adds a copy of the string if it is new, and returns its number. NOT_INTERNED if memory is short.
int64_t lltok_intern(struct interner *self, const char *string, size_t size);

/// The string's number, or NOT_INTERNED.
int64_t lltok_find_interned(const struct interner *self, const char *string, size_t size);

/// Forgets the strings and keeps the memory, in constant time.
static inline void interner_clear(struct interner *self) {
    self->slots.size = self->entries.size = self->bytes.size = 0;
}

static inline void interner_free(struct interner *self) {
    buffer_free(&self->slots);
    buffer_free(&self->entries);
    buffer_free(&self->bytes);
}

static inline size_t interned_count(const struct interner *self) {
    return ITEM_COUNT(struct interned, self->entries);
}

/// Valid until the next string is added. `size` may be NULL.
static inline const char *interned_string(const struct interner *self, size_t number,
                                          size_t *size) {
    const struct interned *entry = &ITEMS(struct interned, self->entries)[number];
    size_t start = number > 0 ? (size_t)entry[-1].end : 0;
    if (size)
        *size = (size_t)entry->end - start - 1;
    return self->bytes.data + start;
}

#endif
