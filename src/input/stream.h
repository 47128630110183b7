// A sequence of bytes that arrives in blocks. Streams stack: a file, its decompression, a member
// of the archive in that, the member's disassembly.
#ifndef LLTOK_INPUT_STREAM_H
#define LLTOK_INPUT_STREAM_H

#include "input/magic.h"
#include "input/options.h"

#include <stdbool.h>
#include <stddef.h>

enum { FAULT_SIZE = 512, FILE_BLOCK_SIZE = 1 << 16 };

struct block {
    const char *data;
    size_t size;
};

/// The first member of each kind of stream, which is allocated with malloc().
struct stream {
    /// The next block, valid until the next call. It is empty at the end and after stream_fail().
    struct block (*produce)(struct stream *stream);
    void (*release)(struct stream *stream); ///< May be NULL.
    struct stream *below;                   ///< Closed with this one. May be NULL.

    struct block unread_head, unread;
    bool peeked, ended;
    char fault[FAULT_SIZE]; ///< Empty unless the stream ended early.
    char head[HEAD_SIZE];
};

/// Records why the stream ends, unless that is known already, and returns an empty block.
__attribute__((format(printf, 2, 3))) struct block stream_fail(struct stream *stream,
                                                               const char *format, ...);

/// The first HEAD_SIZE bytes, or all if there are fewer. Call it before taking any.
struct block stream_peek(struct stream *stream);

/// Up to `most` further bytes, valid until the next call. Empty at the end.
struct block stream_take(struct stream *stream, size_t most);

/// NULL is allowed.
void stream_close(struct stream *stream);

/// Reads from a descriptor, which stays open.
struct stream *descriptor_stream(int descriptor, struct input_progress *progress);

/// As lseek(), for a stream that descriptor_stream() made.
int64_t descriptor_stream_seek(struct stream *stream, int64_t offset, int whence);

#endif
