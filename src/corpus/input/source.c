#include "corpus/input/source.h"

#include "stream/log/log_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { USUAL_TEXT_PER_BITCODE = 4 };
enum { MOST_SEGMENTS = 256, CUT_SEARCH_STEP = 4096, CACHE_LINE = 64 };

/// A stream whose aliases are read ahead is held in memory up to this size, and else copied.
enum { MOST_HELD_WHOLE = 4 << 20 };

/// Read with pread(). Mapping was no faster, and raises a signal if the file shrinks.
struct shared_file {
    int descriptor;
    uint64_t size;
    atomic_size_t users;
    bool is_copy; ///< Of a stream.
    struct aliases *aliases;
};

static void leave_file(struct shared_file *file) {
    if (atomic_fetch_sub(&file->users, 1) == 1) {
        close(file->descriptor);
        release_aliases(file->aliases);
        free(file);
    }
}

/// The first string is the empty one, which also stands for one that there was no memory for.
static size_t add_string(struct chunk *chunk, const char *string, struct halt *halt) {
    size_t offset = chunk->strings.size;
    return allocated(halt, buffer_append(&chunk->strings, string, strlen(string) + 1)) ? offset : 0;
}

static struct halt *halt_of(const struct source *source) {
    return source->texts.options->halt;
}

static bool append(const struct source *source, struct buffer *buffer, const void *bytes,
                   size_t size) {
    return allocated(halt_of(source), buffer_append(buffer, bytes, size));
}

static enum cuts cuts_in_text(const struct source *source) {
    return source->needs_log_filter ? CUT_NOWHERE : source->cuts;
}

static bool sniffs_for_logs(const struct source *source) {
    return source->consumer->reading != READ_AS_LEXED;
}

static bool first_block_needs_log_filter(const struct stream *stream) {
    _Static_assert((size_t)SNIFFED_SIZE == FILE_BLOCK_SIZE, "a file is sniffed as a pipe is");
    char block[FILE_BLOCK_SIZE];
    size_t head_size = stream->unread_head.size;
    memcpy(block, stream->unread_head.data, head_size);
    memcpy(block + head_size, stream->unread.data, sizeof block - head_size);
    return lltok_needs_log_filter(block, sizeof block);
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
    source->file = malloc(sizeof *source->file);
    if (!source->file)
        return; // It is read as a stream.
    *source->file = (struct shared_file){
        .descriptor = texts->descriptor, .size = (uint64_t)facts.st_size, .users = 1};
    source->needs_log_filter |= sniffs_for_logs(source) && first_block_needs_log_filter(stream);
    texts->owns_descriptor = false;
    if (texts->options->progress)
        texts->options->progress->stored_bytes -= FILE_BLOCK_SIZE; // It is read again.
}

static bool open_text(struct source *source) {
    source->exhausted = !texts_next(&source->texts);
    if (source->exhausted)
        return false;
    source->in_text = true;
    source->needs_log_filter = source->consumer->reading == READ_AS_LOG;
    source->text_number++;
    source->offset = source->after_cut.size = 0;
    share_if_large(source);
    return true;
}

/// Looks for a cut past the chunk size in small reads, since other threads wait meanwhile.
static void claim_range(struct source *source, struct chunk *chunk, struct segment *segment) {
    struct slice *slice = &segment->slice;
    struct shared_file *file = source->file;
    const size_t chunk_size = source->job->chunk_size;
    slice->last = file->size - slice->offset <= chunk_size + chunk_size / 2;
    if (source->consumer->wants_aliases && slice->first && !slice->last)
        file->aliases = read_aliases(
            source->job, source->consumer,
            (struct whole_text){NULL, file->descriptor, file->size, source->needs_log_filter});
    segment->aliases = share_aliases(file->aliases);
    slice->size = slice->last ? (size_t)(file->size - slice->offset) : chunk_size;
    for (size_t at = slice->size; cuts_in_text(source) != CUT_NOWHERE && !slice->last &&
                                  !chunk->ends_at_cut && at < 2 * chunk_size;
         at += CUT_SEARCH_STEP) {
        char window[CUT_SEARCH_STEP];
        uint64_t from = min_size(slice->offset + at, file->size);
        ssize_t size = pread(file->descriptor, window, min_size(sizeof window, file->size - from),
                             (off_t)from);
        size_t cut = find_cut(window, size > 0 ? (size_t)size : 0, source->cuts);
        chunk->ends_at_cut = cut > 0;
        slice->size = cut ? at + cut : slice->size;
    }
    file->users++;
    chunk->unread_file = file;
}

static bool write_all(int descriptor, struct string_ref bytes) {
    for (ssize_t size = 0; bytes.size > 0; bytes.data += size, bytes.size -= (size_t)size)
        if ((size = write(descriptor, bytes.data, bytes.size)) < 0)
            return false;
    return true;
}

/// Makes a file without a name of the text, whose `start` has been taken from the stream already.
static bool copy_to_file(struct source *source, struct string_ref start) {
    struct stream *stream = source->texts.stream;
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : "/tmp";
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lltok-XXXXXX", folder);
    struct shared_file copy = {
        .descriptor = mkostemp(path, O_CLOEXEC), .users = 1, .is_copy = true};
    bool is_good = copy.descriptor >= 0 && unlink(path) == 0;
    for (struct string_ref block = start; is_good && block.size > 0;) {
        copy.size += block.size;
        if ((is_good = write_all(copy.descriptor, block)))
            block = stream_take(stream, SIZE_MAX);
    }
    if (is_good && (source->file = malloc(sizeof copy))) {
        *source->file = copy;
        return true;
    }
    stream_fail(stream, "cannot copy it to %s, to read it twice: %s; set TMPDIR", folder,
                strerror(errno));
    if (copy.descriptor >= 0)
        close(copy.descriptor);
    return false;
}

/// A text of up to the chunk size is never split.
static void read_segment(struct source *source, struct chunk *chunk, struct segment *segment) {
    struct slice *slice = &segment->slice;
    struct stream *stream = source->texts.stream;
    size_t start = chunk->bytes.size;
    if (!append(source, &chunk->bytes, source->after_cut.data, source->after_cut.size))
        return;
    source->after_cut.size = 0;
    bool sniffs = sniffs_for_logs(source) && slice->first;
    bool needs_whole = source->consumer->wants_aliases;
    const size_t least = needs_whole ? MOST_HELD_WHOLE : sniffs ? SNIFFED_SIZE : 0;
    for (size_t wanted = max_size(source->job->chunk_size, least); wanted > 0 && !slice->last;) {
        struct string_ref block = stream_take(stream, wanted);
        if (!append(source, &chunk->bytes, block.data, block.size))
            return;
        wanted -= block.size;
        slice->last = block.size == 0;
    }
    slice->size = chunk->bytes.size - start;
    if (sniffs && slice->size > 0)
        source->needs_log_filter |= lltok_needs_log_filter(chunk->bytes.data + start, slice->size);
    if (needs_whole && !slice->last) {
        if (copy_to_file(source, (struct string_ref){chunk->bytes.data + start, slice->size})) {
            chunk->bytes.size = start;
            claim_range(source, chunk, segment);
            return;
        }
        slice->last = true;
    }
    size_t cut =
        slice->last ? 0 : find_cut(chunk->bytes.data + start, slice->size, cuts_in_text(source));
    if (cut) {
        append(source, &source->after_cut, chunk->bytes.data + start + cut, slice->size - cut);
        chunk->bytes.size = start + cut;
        chunk->ends_at_cut = true;
        slice->size = cut;
    }
}

static void add_segment(struct source *source, struct chunk *chunk) {
    struct segment segment = {.start = chunk->bytes.size,
                              .slice = {.offset = source->offset, .first = source->offset == 0},
                              .name = add_string(chunk, source->texts.name.data, halt_of(source))};
    if (source->texts.cells)
        segment.cells = add_string(chunk, source->texts.cells, halt_of(source));
    if (source->texts.bitcode) {
        segment.bitcode = share_bitcode(source->texts.bitcode);
        segment.module = source->texts.module;
        segment.slice.last = true;
        chunk->unprinted_size +=
            segment.bitcode->bytes.size / segment.bitcode->module_count * USUAL_TEXT_PER_BITCODE;
    } else if (!source->texts.stream) {
        *(source->texts.is_passed_over ? &segment.warnings : &segment.fault) =
            add_string(chunk, source->texts.fault, halt_of(source));
        segment.unopened = segment.slice.last = true;
    } else if (source->abandoned_text == source->text_number) {
        segment.slice.last = true;
    } else {
        (source->file ? claim_range : read_segment)(source, chunk, &segment);
        if (segment.slice.last && source->texts.stream->fault[0])
            segment.fault = add_string(chunk, source->texts.stream->fault, halt_of(source));
    }
    segment.slice.starts_at_cut = !segment.slice.first && chunk->starts_at_cut;
    segment.slice.ends_at_cut = chunk->ends_at_cut;
    segment.slice.needs_log_filter = source->needs_log_filter;
    if (chunk->segments.size == 0)
        chunk->first_text = source->text_number;
    if (!append(source, &chunk->segments, &segment, sizeof segment)) {
        release_aliases(segment.aliases);
        release_bitcode(segment.bitcode);
    }
    source->offset += segment.slice.size;
    source->in_text = !segment.slice.last;
    if (segment.slice.last && source->file) {
        leave_file(source->file);
        source->file = NULL;
    }
}

void chunk_release_bitcode(struct chunk *chunk) {
    for (size_t i = 0; i < ITEM_COUNT(struct segment, chunk->segments); i++) {
        release_bitcode(ITEMS(struct segment, chunk->segments)[i].bitcode);
        ITEMS(struct segment, chunk->segments)[i].bitcode = NULL;
    }
}

static void empty_chunk(struct chunk *chunk) {
    chunk_release_bitcode(chunk);
    for (size_t i = 0; i < ITEM_COUNT(struct segment, chunk->segments); i++)
        release_aliases(ITEMS(struct segment, chunk->segments)[i].aliases);
    chunk->bytes.size = chunk->segments.size = chunk->strings.size = chunk->unprinted_size = 0;
}

void source_fill(struct source *source, struct chunk *chunk) {
    empty_chunk(chunk);
    add_string(chunk, "", halt_of(source));
    chunk->starts_at_cut = source->at_cut;
    chunk->ends_at_cut = false;
    while (source->in_text || open_text(source)) {
        add_segment(source, chunk);
        if (source->in_text || chunk->unread_file ||
            chunk->bytes.size + chunk->unprinted_size >= source->job->chunk_size ||
            ITEM_COUNT(struct segment, chunk->segments) == MOST_SEGMENTS)
            break;
    }
    source->at_cut = chunk->ends_at_cut;
    // Finding the end now frees the last input, and spares the next source a wait.
    if (!source->in_text && !has_more_in_path(&source->texts) &&
        !has_unopened_paths(&source->texts))
        open_text(source);
    source->exhausted |= is_halted(halt_of(source));
}

void source_free(struct source *source) {
    if (source->file)
        leave_file(source->file);
    texts_free(&source->texts);
    buffer_free(&source->after_cut);
}

static void read_range(struct chunk *chunk, struct segment *segment, struct halt *halt) {
    struct slice *slice = &segment->slice;
    if (!allocated(halt, buffer_reserve(&chunk->bytes, slice->size + CACHE_LINE)))
        return;
    // On AMD's Zen 3, the system copies several times as slowly unless both sides are aligned
    // alike.
    segment->start += (slice->offset - (uintptr_t)chunk->bytes.data - segment->start) % CACHE_LINE;
    char *bytes = chunk->bytes.data + segment->start;
    size_t done = 0;
    while (done < slice->size) {
        ssize_t size = pread(chunk->unread_file->descriptor, bytes + done, slice->size - done,
                             (off_t)(slice->offset + done));
        if (size <= 0) {
            segment->fault =
                add_string(chunk, size ? strerror(errno) : "it shrank while it was read", halt);
            break;
        }
        done += (size_t)size;
    }
    slice->size = done;
    chunk->bytes.size = segment->start + done;
}

void chunk_load(struct chunk *chunk, const struct input_job *job, const struct consumer *consumer) {
    const struct input_options *options = &job->inputs;
    struct input_progress *progress = is_halted(options->halt) ? NULL : options->progress;
    struct segment *segments = ITEMS(struct segment, chunk->segments);
    size_t count = ITEM_COUNT(struct segment, chunk->segments);
    if (chunk->unread_file) {
        if (!is_halted(options->halt))
            read_range(chunk, &segments[count - 1], options->halt);
        if (progress && !chunk->unread_file->is_copy)
            progress->stored_bytes += segments[count - 1].slice.size;
        leave_file(chunk->unread_file);
        chunk->unread_file = NULL;
    }
    for (size_t i = 0; consumer->wants_aliases && i < count; i++) {
        struct segment *whole = &segments[i];
        if (whole->slice.first && whole->slice.last && whole->slice.size > 0 &&
            !is_halted(options->halt))
            whole->aliases =
                read_aliases(job, consumer,
                             (struct whole_text){chunk->bytes.data + whole->start, -1,
                                                 whole->slice.size, whole->slice.needs_log_filter});
    }
    if (progress && count > 0) {
        size_t size = 0;
        for (size_t i = 0; i < count; i++)
            size += segments[i].slice.size;
        progress->text_bytes += size;
        progress->texts += count - !segments[0].slice.first;
    }
}

void chunk_free(struct chunk *chunk) {
    empty_chunk(chunk);
    buffer_free(&chunk->bytes);
    buffer_free(&chunk->segments);
    buffer_free(&chunk->strings);
}
