#include "support/number_set.h"

enum { FIRST_SIZE = 128 * sizeof(struct number_slot), SMALL_TABLE = 64 << 10 };

/// The old slots wait behind the new ones while they are put back.
static bool grow(struct number_set *self) {
    const size_t old_size = self->slots.size;
    const size_t size = max_size((old_size < SMALL_TABLE ? 4 : 2) * old_size, FIRST_SIZE);
    if (!buffer_reserve(&self->slots, size))
        return false;
    const struct number_slot *old = memcpy(self->slots.data + size, self->slots.data, old_size);
    memset(self->slots.data, 0xFF, size);
    self->slots.size = size;
    for (size_t i = 0; i < old_size / sizeof *old; i++)
        if (old[i].index != NOT_IN_SET)
            *slot_of_number(self, old[i].number) = old[i];
    return true;
}

uint32_t lltok_add_number(struct number_set *self, uint32_t number) {
    if (2 * (size_t)self->count >= ITEM_COUNT(struct number_slot, self->slots) && !grow(self))
        return NOT_IN_SET;
    *slot_of_number(self, number) = (struct number_slot){number, self->count};
    return self->count++;
}
