#include "corpus/input/frames.h"

#include "corpus/input/unpack.h"

#include <lzma.h>
#include <unistd.h>

enum {
    /// Starting a decompressor is slow, so small frames go together until they are this large.
    SMALLEST_PIECE = 256 << 10,
    /// Finding a frame's end means reading all through it, and a larger one gains little.
    LARGEST_FRAME = 32 << 20,
    MOST_INDEX_MEMORY = 64 << 20,
};

struct frames {
    struct stream stream;
    struct pieces *pieces;
    struct stream *piece;
    int descriptor;
    uint64_t size;

    struct piece next_frames; ///< For zstd. It is empty after the last.
    lzma_index *index;        ///< For xz.
    lzma_index_iter block;
};

// zstd.

/// Little-endian. It is all ones past the end of the file.
static uint64_t number_at(const struct frames *self, uint64_t offset, size_t size) {
    uint64_t number = 0;
    return pread(self->descriptor, &number, size, (off_t)offset) == (ssize_t)size
               ? little_endian(number)
               : UINT64_MAX;
}

static bool is_skippable(uint64_t magic) {
    return magic >> 4 == 0x184D2A5;
}

static bool is_frame(uint64_t magic) {
    return magic == 0xFD2FB528;
}

/// By RFC 8878. libzstd can only tell this of a frame that is in memory. The end of the file stands
/// for that of a frame which is too large or is damaged.
static uint64_t end_of_frame(const struct frames *self, uint64_t start) {
    enum { MAGIC_SIZE = 4, BLOCK_HEADER_SIZE = 3, RUN_BLOCK = 1 };
    static const uint8_t DICTIONARY_SIZES[] = {0, 1, 2, 4}, CONTENT_SIZES[] = {0, 2, 4, 8};
    uint64_t head = number_at(self, start, 8), magic = head & UINT32_MAX, flags = head >> 32 & 0xFF;
    if (is_skippable(magic))
        return start + 8 + (head >> 32);
    bool is_one_segment = flags >> 5 & 1, has_checksum = flags >> 2 & 1;
    // A frame has a byte for its window, unless it is one segment, whose size then takes at least
    // one.
    uint64_t at = start + MAGIC_SIZE + 1 + DICTIONARY_SIZES[flags & 3] + CONTENT_SIZES[flags >> 6] +
                  (!is_one_segment || flags >> 6 == 0);
    while (is_frame(magic) && at - start < LARGEST_FRAME) {
        uint64_t block = number_at(self, at, BLOCK_HEADER_SIZE);
        if (block == UINT64_MAX || block == 0)
            break;
        at += BLOCK_HEADER_SIZE + ((block >> 1 & 3) == RUN_BLOCK ? 1 : block >> 3);
        if (block & 1)
            return at + (has_checksum ? 4 : 0);
    }
    return self->size;
}

/// A piece ends only where a sound frame follows. Anything else is for the decompressor to judge.
static struct piece frames_from(const struct frames *self, uint64_t start) {
    uint64_t end = start;
    while (end < self->size && (end - start < SMALLEST_PIECE || !is_frame(number_at(self, end, 4))))
        end = end_of_frame(self, end);
    return (struct piece){.offset = start, .size = (end < self->size ? end : self->size) - start};
}

static bool find_frames(void *context, struct piece *piece) {
    struct frames *self = context;
    *piece = self->next_frames;
    self->next_frames = frames_from(self, piece->offset + piece->size);
    return piece->size > 0;
}

static struct stream *unpack_frames(struct stream *stored, struct piece piece) {
    (void)piece;
    return decompressing_stream(stored, CONTENT_COMPRESSED, NULL);
}

// xz.

/// Reads the index of each stream in the file. False if any is damaged, or liblzma is before 5.4.
static bool read_index(struct frames *self) {
#if LZMA_VERSION >= 50040002
    lzma_stream lzma = LZMA_STREAM_INIT;
    lzma_ret status = lzma_file_info_decoder(&lzma, &self->index, MOST_INDEX_MEMORY, self->size);
    uint8_t bytes[4096];
    for (uint64_t at = 0; status == LZMA_OK || status == LZMA_SEEK_NEEDED;) {
        at = status == LZMA_SEEK_NEEDED ? lzma.seek_pos : at - lzma.avail_in;
        ssize_t size = pread(self->descriptor, bytes, sizeof bytes, (off_t)at);
        if (size <= 0)
            break;
        at += (size_t)size;
        lzma.next_in = bytes;
        lzma.avail_in = (size_t)size;
        status = lzma_code(&lzma, LZMA_RUN);
    }
    lzma_end(&lzma);
#endif
    return self->index != NULL;
}

static bool find_block(void *context, struct piece *piece) {
    lzma_index_iter *next = &((struct frames *)context)->block;
    if (lzma_index_iter_next(next, LZMA_INDEX_ITER_BLOCK))
        return false;
    *piece = (struct piece){next->block.compressed_file_offset, next->block.total_size,
                            next->block.uncompressed_size, next->stream.flags->check};
    return true;
}

struct xz_block {
    struct stream stream;
    lzma_stream lzma;
    lzma_block header;
    struct piece piece;
    uint8_t bytes[FILE_BLOCK_SIZE];
};

static struct string_ref fail_block(struct xz_block *self, lzma_ret status) {
    if (self->stream.below->fault[0])
        return stream_fail(&self->stream, "%s", self->stream.below->fault);
    return stream_fail(&self->stream, status == LZMA_MEM_ERROR ? NO_MEMORY
                                      : status == LZMA_OPTIONS_ERROR
                                          ? CORRUPT "xz: a block has unknown options"
                                          : CORRUPT "xz: a block is damaged");
}

/// The bytes before a fault are still handed out.
static struct string_ref read_block(struct stream *stream) {
    struct xz_block *self = (struct xz_block *)stream;
    lzma_stream *lzma = &self->lzma;
    lzma->next_out = self->bytes;
    lzma->avail_out = sizeof self->bytes;
    lzma_ret status = LZMA_OK;
    while (status == LZMA_OK && lzma->avail_out > 0) {
        if (lzma->avail_in == 0) {
            struct string_ref stored = stream_take(stream->below, SIZE_MAX);
            lzma->next_in = (const uint8_t *)stored.data;
            lzma->avail_in = stored.size;
        }
        status = lzma_code(lzma, LZMA_RUN);
    }
    stream->ended = status != LZMA_OK;
    if (stream->ended &&
        (status != LZMA_STREAM_END || lzma_block_total_size(&self->header) != self->piece.size ||
         self->header.uncompressed_size != self->piece.unpacked_size))
        fail_block(self, status);
    return (struct string_ref){(const char *)self->bytes, sizeof self->bytes - lzma->avail_out};
}

static void release_block(struct stream *stream) {
    lzma_end(&((struct xz_block *)stream)->lzma);
}

static lzma_ret start_block(struct xz_block *self) {
    // The stream of a range gives FILE_BLOCK_SIZE bytes at first, which is more than any header.
    struct string_ref stored = stream_take(self->stream.below, SIZE_MAX);
    const uint8_t *bytes = (const uint8_t *)stored.data;
    lzma_filter filters[LZMA_FILTERS_MAX + 1];
    self->header = (lzma_block){.header_size = lzma_block_header_size_decode(*bytes),
                                .check = (lzma_check)self->piece.check,
                                .filters = filters};
    if (*bytes == 0 || self->header.header_size > stored.size)
        return LZMA_DATA_ERROR;
    lzma_ret status = lzma_block_header_decode(&self->header, NULL, bytes);
    if (status != LZMA_OK)
        return status;
    status = lzma_block_decoder(&self->lzma, &self->header);
    for (const lzma_filter *filter = filters; filter->id != LZMA_VLI_UNKNOWN; filter++)
        free(filter->options);
    self->header.filters = NULL;
    self->lzma.next_in = bytes + self->header.header_size;
    self->lzma.avail_in = stored.size - self->header.header_size;
    return status;
}

static struct stream *unpack_block(struct stream *stored, struct piece piece) {
    struct xz_block *self = stream_allocate(sizeof *self, stored);
    if (!self)
        return NULL;
    self->stream.produce = read_block;
    self->stream.release = release_block;
    self->piece = piece;
    lzma_ret status = start_block(self);
    if (status != LZMA_OK)
        fail_block(self, status);
    return &self->stream;
}

// Both.

static struct string_ref read_frames(struct stream *stream) {
    struct frames *self = (struct frames *)stream;
    for (;;) {
        if (!self->piece && !pieces_next(self->pieces, &self->piece))
            return (struct string_ref){"", 0};
        if (!self->piece)
            return stream_fail(stream, NO_MEMORY);
        struct string_ref block = stream_take(self->piece, SIZE_MAX);
        if (block.size > 0)
            return block;
        if (self->piece->fault[0])
            return stream_fail(stream, "%s", self->piece->fault);
        stream_close(self->piece);
        self->piece = NULL;
    }
}

static void release_frames(struct stream *stream) {
    struct frames *self = (struct frames *)stream;
    stream_close(self->piece);
    pieces_free(self->pieces);
    lzma_index_end(self->index, NULL);
}

/// NULL unless there are several pieces.
static const struct piece_format *find_format(struct frames *self) {
    static const struct piece_format ZSTD = {find_frames, unpack_frames};
    static const struct piece_format XZ = {find_block, unpack_block};
    uint64_t magic = number_at(self, 0, 4);
    if (is_frame(magic) || is_skippable(magic)) {
        self->next_frames = frames_from(self, 0);
        return self->next_frames.size < self->size ? &ZSTD : NULL;
    }
    if (magic != 0x587A37FD || !read_index(self) || lzma_index_block_count(self->index) < 2)
        return NULL;
    lzma_index_iter_init(&self->block, self->index);
    return &XZ;
}

struct stream *frames_stream(struct stream *below, struct whole_file file) {
    struct stat facts;
    if (fstat(file.descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        facts.st_size < FILE_BLOCK_SIZE)
        return below;
    struct frames *self = stream_allocate(sizeof *self, below);
    if (!self)
        return NULL;
    self->stream.produce = read_frames;
    self->stream.release = release_frames;
    self->descriptor = file.descriptor;
    self->size = (uint64_t)facts.st_size;
    const struct piece_format *format = find_format(self);
    struct input_progress *progress = file.options->progress;
    if (format && (self->pieces = pieces_new(file, progress, format, self))) {
        if (progress)
            progress->stored_bytes -= FILE_BLOCK_SIZE; // It is read again.
        return &self->stream;
    }
    self->stream.below = NULL;
    stream_close(&self->stream);
    return below;
}
