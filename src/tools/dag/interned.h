// The interner, for views of text.
#ifndef LLTOK_TOOLS_DAG_INTERNED_H
#define LLTOK_TOOLS_DAG_INTERNED_H

#include "support/interner.h"
#include "support/must.h"
#include "support/string_ref.h"

/// The text's number, old or new.
static inline size_t intern_text(struct interner *interner, struct string_ref text) {
    int64_t number = lltok_intern(interner, text.data, text.size);
    must(number != NOT_INTERNED);
    return (size_t)number;
}

static inline bool is_interned(const struct interner *interner, struct string_ref text) {
    return lltok_find_interned(interner, text.data, text.size) != NOT_INTERNED;
}

/// Lasts until the next text is added.
static inline struct string_ref interned_text(const struct interner *interner, size_t number) {
    size_t size;
    const char *start = interned_string(interner, number, &size);
    return (struct string_ref){start, size};
}

#endif
