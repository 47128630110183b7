// Bytes that something else owns, with their count. They need not end in a NUL.
#ifndef LLTOK_SUPPORT_STRING_REF_H
#define LLTOK_SUPPORT_STRING_REF_H

#include "support/buffer.h"

struct string_ref {
    const char *data;
    size_t size;
};

#define EMPTY_STRING ((struct string_ref){"", 0})

static inline struct string_ref string_from(const char *terminated) {
    return (struct string_ref){terminated, strlen(terminated)};
}

static inline struct string_ref string_between(const char *start, const char *end) {
    return (struct string_ref){start, (size_t)(end - start)};
}

static inline struct string_ref string_in(const struct buffer *buffer) {
    return (struct string_ref){buffer->data ? buffer->data : "", buffer->size};
}

static inline const char *end_of_string(struct string_ref string) {
    return string.data + string.size;
}

static inline bool same_string(struct string_ref a, struct string_ref b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

#endif
