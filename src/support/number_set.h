// Gives distinct numbers an index each, from 0, in the order in which they first appear. It is an
// interner for numbers, and several times as fast as one for strings.
#ifndef LLTOK_SUPPORT_NUMBER_SET_H
#define LLTOK_SUPPORT_NUMBER_SET_H

#include "support/buffer.h"

#define NOT_IN_SET UINT32_MAX

/// All zeros is an empty one. It must not be moved while it holds numbers.
struct number_set {
    struct buffer slots; ///< Of struct number_slot. Their count is a power of two.
    uint32_t count;
};

struct number_slot {
    uint32_t number;
    uint32_t index; ///< NOT_IN_SET if the slot is empty.
};

/// The slot that holds the number, or else the empty one where it belongs. The set's address is a
/// seed that no input can be made to collide under.
ALWAYS_INLINE struct number_slot *slot_of_number(const struct number_set *self, uint32_t number) {
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15), mixed = (number + (uintptr_t)self) * odd;
    const size_t mask = ITEM_COUNT(struct number_slot, self->slots) - 1;
    for (size_t i = (size_t)((mixed ^ mixed >> 32) * odd >> 32);; i++) {
        struct number_slot *slot = &ITEMS(struct number_slot, self->slots)[i & mask];
        if (slot->number == number || slot->index == NOT_IN_SET)
            return slot;
    }
}

/// The number's index, or NOT_IN_SET.
ALWAYS_INLINE uint32_t find_number(const struct number_set *self, uint32_t number) {
    return self->count > 0 ? slot_of_number(self, number)->index : NOT_IN_SET;
}

/// Adds a number that is not in the set, and returns its index. NOT_IN_SET if memory is short.
uint32_t lltok_add_number(struct number_set *self, uint32_t number);

/// Forgets the numbers and keeps the memory, in constant time.
static inline void number_set_clear(struct number_set *self) {
    self->slots.size = self->count = 0;
}

#endif
