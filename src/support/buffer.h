// A growable array of bytes. All zeros is an empty one.
#ifndef LLTOK_SUPPORT_BUFFER_H
#define LLTOK_SUPPORT_BUFFER_H

#include "support/bits.h"

#include <stdlib.h>

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

/// Makes room for `extra` more bytes. False, with nothing changed, if memory is short.
static inline bool buffer_reserve(struct buffer *buffer, size_t extra) {
    if (buffer->data && extra <= buffer->capacity - buffer->size)
        return true;
    size_t capacity = max_size(buffer->size + extra, buffer->capacity + buffer->capacity / 2 + 256);
    char *data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

static inline bool buffer_append(struct buffer *buffer, const void *bytes, size_t size) {
    if (size == 0)
        return true;
    if (!buffer_reserve(buffer, size))
        return false;
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

/// Also puts `padding` zeros after the bytes, without counting them.
static inline bool buffer_append_padded(struct buffer *buffer, const void *bytes, size_t size,
                                        size_t padding) {
    if (!buffer_reserve(buffer, size + padding))
        return false;
    memset(buffer->data + buffer->size + size, 0, padding);
    return buffer_append(buffer, bytes, size);
}

/// Removes the first `size` bytes.
static inline void buffer_drop(struct buffer *buffer, size_t size) {
    if (size > 0)
        memmove(buffer->data, buffer->data + size, buffer->size - size);
    buffer->size -= size;
}

/// The buffer as an array of `type`.
#define ITEMS(type, buffer) ((type *)(void *)(buffer).data)
#define ITEM_COUNT(type, buffer) ((buffer).size / sizeof(type))

static inline void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}

/// Takes the addresses of any number of buffers.
#define FREE_BUFFERS(...) buffers_free((struct buffer *[]){__VA_ARGS__, NULL})

static inline void buffers_free(struct buffer *const *buffers) {
    for (; *buffers; buffers++)
        buffer_free(*buffers);
}

#endif
