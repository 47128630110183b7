#include "dag/string_set.h"

#include "kinds/hash.h"

struct text set_string(const struct string_set *set, size_t number) {
    const size_t *ends = ITEMS(size_t, set->ends);
    size_t start = number ? ends[number - 1] : 0;
    return ends[number] > start ? text_of(set->bytes.data + start, ends[number] - start) : NO_TEXT;
}

/// The slot that holds the string, or else the one that would.
static size_t *slot_for(const struct string_set *set, struct text string) {
    for (uint64_t probe = XXH3_64bits(string.start, size_of(string));; probe++) {
        size_t *slot = &set->slots[probe & (set->slot_count - 1)];
        if (!*slot || same_text(set_string(set, *slot - 1), string))
            return slot;
    }
}

size_t set_find(const struct string_set *set, struct text string) {
    size_t slot = set->count ? *slot_for(set, string) : 0;
    return slot ? slot - 1 : set->count;
}

static void grow(struct string_set *set) {
    free(set->slots);
    set->slot_count = max_size(2 * set->slot_count, 32);
    set->slots = must_allocate(set->slot_count * sizeof *set->slots);
    for (size_t number = 0; number < set->count; number++)
        *slot_for(set, set_string(set, number)) = number + 1;
}

size_t set_add(struct string_set *set, struct text string) {
    if (2 * set->count >= set->slot_count)
        grow(set);
    size_t *slot = slot_for(set, string);
    if (!*slot) {
        put_text(&set->bytes, string);
        put(&set->ends, &set->bytes.size, sizeof set->bytes.size);
        *slot = ++set->count;
    }
    return *slot - 1;
}

void set_free(struct string_set *set) {
    buffer_free(&set->bytes);
    buffer_free(&set->ends);
    free(set->slots);
    *set = (struct string_set){0};
}
