#include "corpus/input/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

struct string_ref stream_fail(struct stream *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!stream->fault[0])
        vsnprintf(stream->fault, sizeof stream->fault, format, arguments);
    va_end(arguments);
    stream->ended = true;
    return (struct string_ref){"", 0};
}

static struct string_ref split_off(struct string_ref *block, size_t most) {
    struct string_ref front = {block->data, min_size(block->size, most)};
    block->data += front.size;
    block->size -= front.size;
    return front;
}

struct string_ref stream_take(struct stream *stream, size_t most) {
    if (stream->unread_head.size > 0)
        return split_off(&stream->unread_head, most);
    if (stream->unread.size == 0 && !stream->ended)
        stream->unread = stream->produce(stream);
    if (stream->unread.size > 0)
        return split_off(&stream->unread, most);
    stream->ended = true;
    return (struct string_ref){"", 0};
}

struct string_ref stream_peek(struct stream *stream) {
    if (stream->peeked)
        return stream->unread_head;
    stream->peeked = true;
    size_t size = 0;
    for (struct string_ref block;
         size < HEAD_SIZE && (block = stream_take(stream, HEAD_SIZE - size)).size;
         size += block.size)
        memcpy(stream->head + size, block.data, block.size);
    return stream->unread_head = (struct string_ref){stream->head, size};
}

bool stream_take_all(struct stream *stream, struct buffer *bytes) {
    for (struct string_ref block; (block = stream_take(stream, SIZE_MAX)).size > 0;) {
        if (!buffer_append(bytes, block.data, block.size)) {
            stream_fail(stream, NO_MEMORY);
            break;
        }
    }
    return !stream->fault[0];
}

struct format format_in(struct stream *stream) {
    const struct string_ref head = stream_peek(stream);
    return format_of(head.data, head.size);
}

void stream_close(struct stream *stream) {
    while (stream) {
        struct stream *below = stream->below;
        if (stream->release)
            stream->release(stream);
        free(stream);
        stream = below;
    }
}

void *stream_allocate(size_t size, struct stream *below) {
    struct stream *stream = calloc(1, size);
    if (stream)
        stream->below = below;
    else
        stream_close(below);
    return stream;
}

struct memory_stream {
    struct stream stream;
    struct string_ref rest;
    const struct halt *halt;
};

static struct string_ref read_memory(struct stream *stream) {
    struct memory_stream *self = (struct memory_stream *)stream;
    return is_halted(self->halt) ? stream_fail(stream, HALTED)
                                 : split_off(&self->rest, FILE_BLOCK_SIZE);
}

struct stream *memory_stream(struct string_ref bytes, const struct halt *halt) {
    struct memory_stream *self = malloc(sizeof *self);
    if (self)
        *self = (struct memory_stream){{.produce = read_memory}, bytes, halt};
    return (struct stream *)self;
}

int open_for_stream(const char *path, const struct halt *halt) {
    return open(path, O_RDONLY | O_CLOEXEC | (ends_waits(halt) ? O_NONBLOCK : 0));
}

struct descriptor_stream {
    struct stream stream;
    int descriptor;
    struct input_progress *progress;
    const struct halt *halt;
    uint64_t offset, size_left; ///< For a range.
    char block[FILE_BLOCK_SIZE];
};

static struct string_ref read_descriptor(struct stream *stream) {
    struct descriptor_stream *self = (struct descriptor_stream *)stream;
    ssize_t size = -1;
    for (bool waits = ends_waits(self->halt); size < 0; waits = true) {
        if (waits && !wait_unless_halted(self->halt, self->descriptor, -1))
            return stream_fail(stream, HALTED);
        size = read(self->descriptor, self->block, sizeof self->block);
        if (size < 0 && errno != EINTR && errno != EAGAIN)
            return stream_fail(stream, "%s", strerror(errno));
    }
    if (self->progress)
        self->progress->stored_bytes += (size_t)size;
    return (struct string_ref){self->block, (size_t)size};
}

struct stream *descriptor_stream(int descriptor, struct input_progress *progress,
                                 const struct halt *halt) {
    struct descriptor_stream *self = malloc(sizeof *self); // Small files touch little of it.
    if (!self)
        return NULL;
    self->stream = (struct stream){.produce = read_descriptor};
    self->descriptor = descriptor;
    self->progress = progress;
    self->halt = halt;
    return &self->stream;
}

static struct string_ref read_range(struct stream *stream) {
    struct descriptor_stream *self = (struct descriptor_stream *)stream;
    if (is_halted(self->halt))
        return stream_fail(stream, HALTED);
    if (self->size_left == 0)
        return (struct string_ref){"", 0};
    size_t wanted = self->size_left < sizeof self->block ? self->size_left : sizeof self->block;
    ssize_t size = pread(self->descriptor, self->block, wanted, (off_t)self->offset);
    if (size <= 0)
        return stream_fail(stream, "%s", size ? strerror(errno) : CORRUPT "the file ends too soon");
    self->offset += (size_t)size;
    self->size_left -= (size_t)size;
    if (self->progress)
        self->progress->stored_bytes += (size_t)size;
    return (struct string_ref){self->block, (size_t)size};
}

struct stream *range_stream(int descriptor, uint64_t offset, uint64_t size,
                            struct input_progress *progress, const struct halt *halt) {
    struct descriptor_stream *self = (void *)descriptor_stream(descriptor, progress, halt);
    if (self) {
        self->stream.produce = read_range;
        self->offset = offset;
        self->size_left = size;
    }
    return (struct stream *)self;
}

int64_t descriptor_stream_seek(struct stream *stream, int64_t offset, int whence) {
    if (whence == SEEK_CUR)
        offset -= (int64_t)(stream->unread_head.size + stream->unread.size);
    stream->unread_head.size = stream->unread.size = 0;
    stream->ended = stream->fault[0];
    return lseek(((struct descriptor_stream *)stream)->descriptor, offset, whence);
}
