#include "corpus/input/pieces.h"

enum {
    QUEUE_SIZE = 128,
    /// Of one piece. The blocks of `xz -T` and the frames of pzstd fit, at their default levels.
    MOST_READ_AHEAD = 32 << 20,
    /// Each thread may hold one piece, and more while they come to less than this.
    BYTES_FOR_SMALL_PIECES = 2 << 20,
    SMALL_BUFFER = 2 * FILE_BLOCK_SIZE,
};

struct queued_piece {
    struct pieces *pieces;
    struct piece piece;
    bool is_running;
    atomic_bool is_wanted;
    bool is_whole; ///< The bytes are all, and the stream is closed.
    struct stream *stream;
    struct buffer bytes; ///< Taken from the stream already.
    size_t bytes_held;
};

struct pieces {
    struct whole_file file;
    struct input_progress *progress;
    const struct piece_format *format;
    void *context;
    struct pieces *next;

    size_t taken, claimed, found; ///< Counts of pieces. None is over the next.
    uint64_t queued_size;
    struct queued_piece queue[QUEUE_SIZE];
};

static struct read_ahead *shared_by(const struct pieces *pieces) {
    return pieces->file.options->read_ahead;
}

static struct stream *open_piece(const struct pieces *pieces, struct piece piece) {
    struct stream *stored = range_stream(pieces->file.descriptor, piece.offset, piece.size,
                                         pieces->progress, pieces->file.options->halt);
    return stored ? pieces->format->unpack(stored, piece) : NULL;
}

static bool has_room(const struct read_ahead *shared, size_t pieces, uint64_t bytes) {
    return pieces < shared->threads || bytes < shared->threads * BYTES_FOR_SMALL_PIECES;
}

// Other threads.

struct queued_piece *read_ahead_claim(struct read_ahead *shared) {
    struct queued_piece *queued = NULL;
    pthread_mutex_lock(&shared->lock);
    struct pieces *pieces = shared->files;
    while (pieces && pieces->claimed == pieces->found)
        pieces = pieces->next;
    if (pieces && has_room(shared, shared->pieces_held, shared->bytes_held)) {
        queued = &pieces->queue[pieces->claimed++ % QUEUE_SIZE];
        queued->is_running = true;
        shared->pieces_held++;
        if (shared->spares.size > 0) {
            shared->spares.size -= sizeof queued->bytes;
            memcpy(&queued->bytes, shared->spares.data + shared->spares.size, sizeof queued->bytes);
        }
    }
    pthread_mutex_unlock(&shared->lock);
    return queued;
}

/// Where memory is short it stops early, which leaves the rest to the reader.
void read_ahead_piece(struct queued_piece *queued) {
    struct read_ahead *shared = shared_by(queued->pieces);
    struct buffer *bytes = &queued->bytes;
    queued->stream = open_piece(queued->pieces, queued->piece);
    while (queued->stream && !queued->is_wanted && bytes->size < MOST_READ_AHEAD &&
           buffer_reserve(bytes, FILE_BLOCK_SIZE)) {
        struct string_ref block = stream_take(queued->stream, FILE_BLOCK_SIZE);
        buffer_append(bytes, block.data, block.size);
        if (block.size > 0)
            continue;
        queued->is_whole = !queued->stream->fault[0];
        break;
    }
    if (queued->is_whole) { // The next piece finds the decompressor's memory in the cache.
        stream_close(queued->stream);
        queued->stream = NULL;
    }
    pthread_mutex_lock(&shared->lock);
    queued->is_running = false;
    shared->bytes_held += queued->bytes_held = max_size(bytes->capacity, 1);
    pthread_cond_broadcast(&shared->paused);
    pthread_mutex_unlock(&shared->lock);
}

void read_ahead_free(struct read_ahead *shared) {
    for (size_t i = 0; i < ITEM_COUNT(struct buffer, shared->spares); i++)
        buffer_free(&ITEMS(struct buffer, shared->spares)[i]);
    buffer_free(&shared->spares);
}

// The reader.

struct piece_stream {
    struct stream stream;
    struct read_ahead *shared;
    struct buffer bytes;
    size_t bytes_held; ///< 0 unless another thread has been at the piece.
    bool gave_bytes;
};

/// Keeps the buffer for another piece, since new memory takes longer to touch than to fill.
static void return_reader(struct read_ahead *shared, struct buffer *bytes, size_t *bytes_held) {
    if (*bytes_held == 0)
        return;
    pthread_mutex_lock(&shared->lock);
    shared->pieces_held--;
    shared->bytes_held -= *bytes_held;
    bytes->size = *bytes_held = 0;
    if ((ITEM_COUNT(struct buffer, shared->spares) < shared->threads ||
         bytes->capacity <= SMALL_BUFFER) &&
        buffer_append(&shared->spares, bytes, sizeof *bytes))
        *bytes = (struct buffer){0};
    pthread_mutex_unlock(&shared->lock);
    buffer_free(bytes);
}

static void release_piece(struct stream *stream) {
    struct piece_stream *self = (struct piece_stream *)stream;
    return_reader(self->shared, &self->bytes, &self->bytes_held);
}

static struct string_ref read_piece(struct stream *stream) {
    struct piece_stream *self = (struct piece_stream *)stream;
    if (!self->gave_bytes && self->bytes.size > 0) {
        self->gave_bytes = true;
        return (struct string_ref){self->bytes.data, self->bytes.size};
    }
    release_piece(stream);
    if (!stream->below)
        return (struct string_ref){"", 0};
    struct string_ref block = stream_take(stream->below, SIZE_MAX);
    return block.size > 0 ? block : stream_fail(stream, "%s", stream->below->fault);
}

struct pieces *pieces_new(struct whole_file file, struct input_progress *progress,
                          const struct piece_format *format, void *context) {
    struct pieces *pieces = calloc(1, sizeof *pieces);
    if (!pieces)
        return NULL;
    pieces->file = file;
    pieces->progress = progress;
    pieces->format = format;
    pieces->context = context;
    struct read_ahead *shared = shared_by(pieces);
    pthread_mutex_lock(&shared->lock);
    struct pieces **last = &shared->files; // Earlier inputs are helped first.
    while (*last)
        last = &(*last)->next;
    *last = pieces;
    pthread_mutex_unlock(&shared->lock);
    return pieces;
}

/// Returns how many pieces have been found in all. Other threads do not know of the new ones yet.
static size_t find_pieces(struct pieces *pieces) {
    size_t found = pieces->found;
    // The first is for the reader itself.
    for (struct piece piece;
         found - pieces->taken < QUEUE_SIZE &&
         (found == pieces->taken ||
          has_room(shared_by(pieces), found - pieces->taken - 1, pieces->queued_size)) &&
         pieces->format->find(pieces->context, &piece);
         found++) {
        pieces->queue[found % QUEUE_SIZE] = (struct queued_piece){.pieces = pieces, .piece = piece};
        pieces->queued_size += piece.size;
    }
    return found;
}

/// With the lock held.
static void take_over(struct read_ahead *shared, struct queued_piece *queued) {
    queued->is_wanted = true;
    while (queued->is_running)
        pthread_cond_wait(&shared->paused, &shared->lock);
}

bool pieces_next(struct pieces *pieces, struct stream **stream) {
    struct read_ahead *shared = shared_by(pieces);
    size_t found = find_pieces(pieces);
    if (found == pieces->taken)
        return false;
    struct queued_piece *queued = &pieces->queue[pieces->taken++ % QUEUE_SIZE];
    pieces->queued_size -= queued->piece.size;
    pthread_mutex_lock(&shared->lock);
    pieces->found = found;
    pieces->claimed = max_size(pieces->claimed, pieces->taken);
    take_over(shared, queued);
    bool has_work = pieces->claimed < found;
    pthread_mutex_unlock(&shared->lock);
    if (has_work)
        shared->wake(shared->context);

    if (!queued->stream && !queued->is_whole)
        queued->stream = open_piece(pieces, queued->piece);
    struct piece_stream *self =
        queued->stream || queued->is_whole ? stream_allocate(sizeof *self, queued->stream) : NULL;
    *stream = (struct stream *)self;
    if (!self) {
        return_reader(shared, &queued->bytes, &queued->bytes_held);
        return true;
    }
    self->stream.produce = read_piece;
    self->stream.release = release_piece;
    self->shared = shared;
    self->bytes = queued->bytes;
    self->bytes_held = queued->bytes_held;
    return true;
}

void pieces_free(struct pieces *pieces) {
    if (!pieces)
        return;
    struct read_ahead *shared = shared_by(pieces);
    pthread_mutex_lock(&shared->lock);
    struct pieces **link = &shared->files;
    while (*link != pieces)
        link = &(*link)->next;
    *link = pieces->next;
    for (size_t i = pieces->taken; i < pieces->claimed; i++)
        take_over(shared, &pieces->queue[i % QUEUE_SIZE]);
    pthread_mutex_unlock(&shared->lock);
    for (size_t i = pieces->taken; i < pieces->claimed; i++) {
        struct queued_piece *queued = &pieces->queue[i % QUEUE_SIZE];
        stream_close(queued->stream);
        return_reader(shared, &queued->bytes, &queued->bytes_held);
    }
    free(pieces);
}
