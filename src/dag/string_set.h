// Numbers distinct strings from 0, in the order in which they come. All zeros is an empty set.
#ifndef LLTOK_DAG_STRING_SET_H
#define LLTOK_DAG_STRING_SET_H

#include "dag/text.h"

struct string_set {
    size_t count;
    struct buffer bytes;
    struct buffer ends; ///< Of size_t: where each string ends in `bytes`.
    size_t *slots;      ///< A string's number plus one, or 0.
    size_t slot_count;
};

/// The string's number, or `count` if the set lacks it.
size_t set_find(const struct string_set *set, struct text string);

/// The string's number, old or new.
size_t set_add(struct string_set *set, struct text string);

/// Lasts until the next set_add().
struct text set_string(const struct string_set *set, size_t number);

/// Leaves an empty set.
void set_free(struct string_set *set);

#endif
