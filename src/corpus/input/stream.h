// A sequence of bytes that arrives in blocks. Streams stack: a file, its decompression, a member
// of the archive in that, the member's disassembly.
#ifndef LLTOK_CORPUS_INPUT_STREAM_H
#define LLTOK_CORPUS_INPUT_STREAM_H

#include "corpus/input/magic.h"
#include "corpus/input/options.h"
#include "support/buffer.h"
#include "support/string_ref.h"

#include <stdbool.h>
#include <stddef.h>

enum { FAULT_SIZE = 512, FILE_BLOCK_SIZE = 1 << 16 };

/// The fault of a stream that could not allocate.
#define NO_MEMORY "out of memory"
/// That of a stream that was halted. It is never reported.
#define HALTED "halted"

/// The first member of each kind of stream, which is allocated with malloc(). A function that makes
/// one returns NULL if that fails, and has then closed the stream that it was to take over.
struct stream {
    /// The next block, valid until the next call. It is empty at the end and after stream_fail().
    struct string_ref (*produce)(struct stream *stream);
    void (*release)(struct stream *stream); ///< May be NULL.
    struct stream *below;                   ///< Closed with this one. May be NULL.

    struct string_ref unread_head, unread;
    bool peeked, ended;
    char fault[FAULT_SIZE]; ///< Empty unless the stream ended early.
    /// What a program that made the stream has warned of, in whole lines. Known at the end.
    const char *warnings;
    char head[HEAD_SIZE];
};

/// Records why the stream ends, unless that is known already, and returns an empty block.
__attribute__((format(printf, 2, 3))) struct string_ref stream_fail(struct stream *stream,
                                                                    const char *format, ...);

/// The first HEAD_SIZE bytes, or all if there are fewer. Call it before taking any.
struct string_ref stream_peek(struct stream *stream);

/// Up to `most` further bytes, valid until the next call. Empty at the end.
struct string_ref stream_take(struct stream *stream, size_t most);

/// Appends all the rest to `bytes`. False if the stream has a fault then.
bool stream_take_all(struct stream *stream, struct buffer *bytes);

/// The format of what stream_peek() gives.
struct format format_in(struct stream *stream);

/// NULL is allowed.
void stream_close(struct stream *stream);

/// Zeroed memory for a kind of stream, with `below` set.
void *stream_allocate(size_t size, struct stream *below);

/// Opens a file for descriptor_stream(), without waiting for the writer of a named pipe if the halt
/// must be able to end that wait.
int open_for_stream(const char *path, const struct halt *halt);

/// Reads from a descriptor, which stays open. `progress` may be NULL.
struct stream *descriptor_stream(int descriptor, struct input_progress *progress,
                                 const struct halt *halt);

/// Reads that part of a regular file, and leaves the descriptor's position alone.
struct stream *range_stream(int descriptor, uint64_t offset, uint64_t size,
                            struct input_progress *progress, const struct halt *halt);

/// Reads bytes that outlast it.
struct stream *memory_stream(struct string_ref bytes, const struct halt *halt);

/// As lseek(), for a stream that descriptor_stream() made.
int64_t descriptor_stream_seek(struct stream *stream, int64_t offset, int whence);

#endif
