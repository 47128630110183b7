// Allocation for programs, which have nothing better to do than stop when memory is short.
// The library never uses this.
#ifndef LLTOK_SUPPORT_MUST_H
#define LLTOK_SUPPORT_MUST_H

#include "support/string_ref.h"

#include <stdio.h>

enum { EXIT_FINDINGS = 1, EXIT_TROUBLE = 2 };

static inline void must(bool allocated) {
    if (UNLIKELY(!allocated)) {
        fputs("lltok: out of memory\n", stderr);
        exit(EXIT_TROUBLE);
    }
}

/// Zeroed memory.
static inline void *must_allocate(size_t size) {
    void *memory = calloc(1, max_size(size, 1));
    must(memory != NULL);
    return memory;
}

static inline char *must_copy(const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(must_allocate(size), string, size);
}

/// Makes room for `extra` more bytes, and returns where they go.
static inline char *room(struct buffer *buffer, size_t extra) {
    must(buffer_reserve(buffer, extra));
    return buffer->data + buffer->size;
}

static inline void put(struct buffer *buffer, const void *bytes, size_t size) {
    must(buffer_append(buffer, bytes, size));
}

static inline void put_string(struct buffer *buffer, const char *string) {
    put(buffer, string, strlen(string));
}

static inline void put_string_ref(struct buffer *buffer, struct string_ref string) {
    put(buffer, string.data, string.size);
}

/// Puts a NUL after the bytes without counting it.
static inline const char *as_string(struct buffer *buffer) {
    *room(buffer, 1) = '\0';
    return buffer->data;
}

#endif
