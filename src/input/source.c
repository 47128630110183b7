#include "input/source.h"

#include "support/must.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_PARTS = 256, CUT_SEARCH_STEP = 4096 };

/// Read with pread() and not mapped, so that a file that shrinks raises no signal.
struct shared_file {
    int descriptor;
    uint64_t size;
    atomic_size_t users;
};

static void leave_file(struct shared_file *file) {
    if (atomic_fetch_sub(&file->users, 1) == 1) {
        close(file->descriptor);
        free(file);
    }
}

static size_t add_note(struct chunk *chunk, const char *string) {
    size_t offset = chunk->notes.size;
    put(&chunk->notes, string, strlen(string) + 1);
    return offset;
}

/// Takes the descriptor over if the text is a file that its first block did not exhaust.
static void share_if_large(struct source *source) {
    struct texts *texts = &source->texts;
    const struct stream *stream = texts->stream;
    struct stat facts;
    if (!texts->is_plain_file || !stream ||
        stream->unread_head.size + stream->unread.size < FILE_BLOCK_SIZE ||
        fstat(texts->descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        facts.st_size < FILE_BLOCK_SIZE)
        return;
    source->file = must_allocate(sizeof *source->file);
    *source->file = (struct shared_file){texts->descriptor, (uint64_t)facts.st_size, 1};
    texts->owns_descriptor = false;
    if (texts->options->progress)
        texts->options->progress->stored_bytes -= FILE_BLOCK_SIZE; // It is read again.
}

static bool open_text(struct source *source) {
    source->exhausted = !texts_next(&source->texts);
    if (source->exhausted)
        return false;
    source->in_text = true;
    source->text_number++;
    source->offset = source->after_cut.size = 0;
    share_if_large(source);
    return true;
}

/// Looks for a cut past the chunk size in small reads, since other threads wait meanwhile.
static void claim_range(struct source *source, struct chunk *chunk, struct part *part) {
    struct shared_file *file = source->file;
    part->last = file->size - part->offset <= source->chunk_size + source->chunk_size / 2;
    part->size = part->last ? (size_t)(file->size - part->offset) : source->chunk_size;
    for (size_t at = part->size; source->cuts != CUT_NOWHERE && !part->last &&
                                 !chunk->ends_at_cut && at < 2 * source->chunk_size;
         at += CUT_SEARCH_STEP) {
        char window[CUT_SEARCH_STEP];
        uint64_t from = min_size(part->offset + at, file->size);
        ssize_t size = pread(file->descriptor, window, min_size(sizeof window, file->size - from),
                             (off_t)from);
        size_t cut = find_cut(window, size > 0 ? (size_t)size : 0, source->cuts);
        chunk->ends_at_cut = cut > 0;
        part->size = cut ? at + cut : part->size;
    }
    file->users++;
    chunk->unread_file = file;
}

/// A text of up to the chunk size is never split.
static void read_part(struct source *source, struct chunk *chunk, struct part *part) {
    struct stream *stream = source->texts.stream;
    size_t start = chunk->bytes.size;
    put(&chunk->bytes, source->after_cut.data, source->after_cut.size);
    source->after_cut.size = 0;
    for (size_t wanted = source->chunk_size; wanted > 0 && !part->last;) {
        struct block block = stream_take(stream, wanted);
        put(&chunk->bytes, block.data, block.size);
        wanted -= block.size;
        part->last = block.size == 0;
    }
    part->size = chunk->bytes.size - start;
    size_t cut = part->last ? 0 : find_cut(chunk->bytes.data + start, part->size, source->cuts);
    if (cut) {
        put(&source->after_cut, chunk->bytes.data + start + cut, part->size - cut);
        chunk->bytes.size = start + cut;
        chunk->ends_at_cut = true;
        part->size = cut;
    }
    if (part->last && stream->fault[0])
        part->fault = add_note(chunk, stream->fault);
}

static void add_part(struct source *source, struct chunk *chunk) {
    struct part part = {.offset = source->offset,
                        .name = add_note(chunk, source->texts.name.data),
                        .first = source->offset == 0};
    if (!source->texts.stream) {
        part.fault = add_note(chunk, source->texts.fault);
        part.unopened = part.last = true;
    } else if (source->abandoned_text == source->text_number) {
        part.last = true;
    } else {
        (source->file ? claim_range : read_part)(source, chunk, &part);
    }
    if (chunk->parts.size == 0)
        chunk->first_text = source->text_number;
    put(&chunk->parts, &part, sizeof part);
    source->offset += part.size;
    source->in_text = !part.last;
    if (part.last && source->file) {
        leave_file(source->file);
        source->file = NULL;
    }
}

void source_fill(struct source *source, struct chunk *chunk) {
    chunk->bytes.size = chunk->parts.size = chunk->notes.size = 0;
    add_note(chunk, "");
    chunk->starts_at_cut = source->at_cut;
    chunk->ends_at_cut = false;
    while (source->in_text || open_text(source)) {
        add_part(source, chunk);
        if (source->in_text || chunk->unread_file || chunk->bytes.size >= source->chunk_size ||
            ITEM_COUNT(struct part, chunk->parts) == MOST_PARTS)
            break;
    }
    source->at_cut = chunk->ends_at_cut;
}

void source_free(struct source *source) {
    texts_free(&source->texts);
    buffer_free(&source->after_cut);
}

static void read_range(struct chunk *chunk, struct part *part) {
    char *bytes = room(&chunk->bytes, part->size);
    size_t done = 0;
    while (done < part->size) {
        ssize_t size = pread(chunk->unread_file->descriptor, bytes + done, part->size - done,
                             (off_t)(part->offset + done));
        if (size <= 0) {
            part->fault = add_note(chunk, size ? strerror(errno) : "it shrank while it was read");
            break;
        }
        done += (size_t)size;
    }
    chunk->bytes.size += part->size = done;
}

void chunk_load(struct chunk *chunk, struct input_progress *progress) {
    struct part *parts = ITEMS(struct part, chunk->parts);
    size_t count = ITEM_COUNT(struct part, chunk->parts);
    if (chunk->unread_file) {
        read_range(chunk, &parts[count - 1]);
        leave_file(chunk->unread_file);
        chunk->unread_file = NULL;
        if (progress)
            progress->stored_bytes += parts[count - 1].size;
    }
    if (progress && count > 0) {
        progress->text_bytes += chunk->bytes.size;
        progress->texts += count - !parts[0].first;
    }
}

void chunk_free(struct chunk *chunk) {
    buffer_free(&chunk->bytes);
    buffer_free(&chunk->parts);
    buffer_free(&chunk->notes);
}
