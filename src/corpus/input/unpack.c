#include "corpus/input/unpack.h"

#include "corpus/input/frames.h"
#include "corpus/input/zip.h"
#include "corpus/input/zip_members.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

enum { TAR_BLOCK_SIZE = 512 };

/// The data of libarchive's current entry.
struct entry_stream {
    struct stream stream;
    struct unpacker *unpacker;
    la_int64_t delivered;
    struct string_ref next; ///< Read already, but waiting behind a hole of a sparse file.
    la_int64_t next_offset;
    bool at_last_block;
};

struct unpacker {
    struct entry_stream unpacked; ///< For a stream that is no archive.
    struct archive *archive;
    struct archive_entry *entry; ///< The first member, until it is handed out.
    struct zip_members *zip_members;
    enum content content;
    bool seeks, finished;
    la_int64_t supplied, padding_start; ///< The bytes from there to `supplied` are zeros.
};

static struct string_ref fail(struct stream *stream, const struct unpacker *unpacker) {
    const char *deeper_cause = unpacker->unpacked.stream.below->fault;
    if (*deeper_cause)
        return stream_fail(stream, "%s", deeper_cause);
    if (!unpacker->archive)
        return stream_fail(stream, NO_MEMORY);
    const char *cause = archive_error_string(unpacker->archive);
    return stream_fail(stream, CORRUPT "%s", cause ? cause : "cannot unpack it");
}

static la_ssize_t supply(struct archive *archive, void *unpacker, const void **data) {
    struct unpacker *self = unpacker;
    struct stream *below = self->unpacked.stream.below;
    struct string_ref block = stream_take(below, SIZE_MAX);
    size_t unpadded = block.size;
    while (unpadded > 0 && block.data[unpadded - 1] == 0)
        unpadded--;
    if (unpadded > 0)
        self->padding_start = self->supplied + (la_int64_t)unpadded;
    self->supplied += (la_int64_t)block.size;
    *data = block.data;
    if (block.size > 0 || !below->fault[0])
        return (la_ssize_t)block.size;
    archive_set_error(archive, EIO, "cannot read");
    return -1;
}

/// libarchive takes a damaged start of a further bzip2 stream for the end of the data.
static bool leaves_data_unread(struct unpacker *self) {
    la_int64_t used = archive_filter_bytes(self->archive, -1);
    for (const void *data; self->padding_start <= used && supply(self->archive, self, &data) > 0;)
        continue;
    return self->padding_start > used;
}

/// archive_read_data() would fill the holes too, but it drops the bytes before an error.
static struct string_ref read_entry(struct stream *stream) {
    static const char zeros[4096];
    struct entry_stream *self = (struct entry_stream *)stream;
    while (self->next.size == 0 && !self->at_last_block) {
        const void *data = NULL;
        int status = archive_read_data_block(self->unpacker->archive, &data, &self->next.size,
                                             &self->next_offset);
        self->unpacker->finished |= status == ARCHIVE_FATAL;
        if (status < ARCHIVE_OK)
            return fail(stream, self->unpacker);
        self->next.data = data;
        self->at_last_block = status == ARCHIVE_EOF;
        if (self->at_last_block && stream->below && leaves_data_unread(self->unpacker))
            return stream_fail(stream, CORRUPT "other data follows the compressed stream");
    }
    struct string_ref block = self->next;
    if (self->delivered < self->next_offset)
        block = (struct string_ref){
            zeros, min_size(sizeof zeros, (size_t)(self->next_offset - self->delivered))};
    else
        self->next.size = 0;
    self->delivered += (la_int64_t)block.size;
    return block;
}

static la_int64_t seek(struct archive *archive, void *unpacker, la_int64_t offset, int whence) {
    (void)archive;
    struct stream *below = ((struct unpacker *)unpacker)->unpacked.stream.below;
    int64_t position = descriptor_stream_seek(below, offset, whence);
    return position < 0 ? ARCHIVE_FATAL : position;
}

static void release_unpacker(struct stream *stream) {
    archive_read_free(((struct unpacker *)stream)->archive);
    zip_members_free(((struct unpacker *)stream)->zip_members);
}

static int family_of(const struct unpacker *self) {
    return self->archive ? archive_format(self->archive) & ARCHIVE_FORMAT_BASE_MASK : 0;
}

static bool is_streamed_zip(const struct unpacker *self) {
    return self->content == CONTENT_ZIP && !self->seeks;
}

/// Only what the first bytes point to, since libarchive has guesses of its own.
static void choose_formats(struct archive *archive, enum content content) {
    switch (content) {
    case CONTENT_ZIP:
        archive_read_support_format_zip(archive);
        return;
    case CONTENT_7Z:
        archive_read_support_format_7zip(archive);
        return;
    case CONTENT_LZMA:
        archive_read_support_filter_lzma(archive);
        break;
    case CONTENT_COMPRESSED:
        archive_read_support_filter_zstd(archive);
        archive_read_support_filter_xz(archive);
        archive_read_support_filter_bzip2(archive);
        archive_read_support_filter_lz4(archive);
        archive_read_support_filter_lzip(archive);
        break;
    default:
        archive_read_support_format_tar(archive);
        // Otherwise all that follows the first end mark, or a block lost to zeros, is dropped.
        archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1");
    }
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
}

/// Starts libarchive, or starts it anew.
static bool open_archive(struct unpacker *self) {
    archive_read_free(self->archive);
    self->archive = archive_read_new();
    if (!self->archive)
        return false;
    choose_formats(self->archive, self->content);
    if (self->seeks)
        archive_read_set_seek_callback(self->archive, seek);
    return archive_read_open(self->archive, self, NULL, supply, NULL) >= ARCHIVE_WARN;
}

/// libarchive takes a tar that stops between two members for a whole one.
static bool lacks_end_mark(const struct unpacker *self) {
    return family_of(self) == ARCHIVE_FORMAT_TAR &&
           archive_filter_bytes(self->archive, 0) <
               archive_read_header_position(self->archive) + TAR_BLOCK_SIZE;
}

/// As archive_read_next_header(), but it goes on from one zip to the next.
static int next_zip_header(struct unpacker *self) {
    struct stream *zip = self->unpacked.stream.below;
    for (;;) {
        int status = archive_read_next_header(self->archive, &self->entry);
        int64_t position = archive_read_header_position(self->archive);
        if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
            zip_note_member(zip, position);
        if (status != ARCHIVE_EOF || !zip_finish(zip, position))
            return status;
        if (!open_archive(self))
            return ARCHIVE_FATAL;
    }
}

/// A warning, as about a name's encoding, leaves the entry readable.
static bool read_header(struct unpacker *self) {
    int status = is_streamed_zip(self) ? next_zip_header(self)
                                       : archive_read_next_header(self->archive, &self->entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        return true;
    self->entry = NULL;
    self->finished = self->unpacked.stream.ended = true;
    // Checksums come last, so whatever lies beneath an archive is read to its end.
    struct stream *below = self->unpacked.stream.below;
    while (status == ARCHIVE_EOF && below->below && stream_take(below, SIZE_MAX).size > 0)
        continue;
    if (status != ARCHIVE_EOF || below->fault[0])
        fail(&self->unpacked.stream, self);
    else if (lacks_end_mark(self))
        stream_fail(&self->unpacked.stream, CORRUPT "the archive has no end mark");
    return false;
}

static struct unpacker *new_unpacker(struct stream *below, enum content content, bool seeks) {
    if (content == CONTENT_ZIP && !seeks)
        below = zip_stream(below);
    struct unpacker *self = below ? stream_allocate(sizeof *self, below) : NULL;
    if (!self)
        return NULL;
    self->unpacked.stream.produce = read_entry;
    self->unpacked.stream.release = release_unpacker;
    self->unpacked.unpacker = self;
    self->content = content;
    self->seeks = seeks;
    if (open_archive(self)) {
        read_header(self);
    } else {
        self->finished = true;
        fail(&self->unpacked.stream, self);
    }
    return self;
}

struct stream *decompressing_stream(struct stream *below, enum content content,
                                    const struct whole_file *file) {
    struct stream *frames = file ? frames_stream(below, *file) : below;
    if (frames != below)
        return frames;
    struct unpacker *self = new_unpacker(below, content, false);
    if (self && self->archive && archive_filter_count(self->archive) < 2)
        fail(&self->unpacked.stream, self);
    return (struct stream *)self;
}

struct stream *archive_stream(struct stream *below, enum content content,
                              const struct whole_file *file) {
    struct unpacker *self = new_unpacker(below, content, file != NULL);
    if (self && file && content == CONTENT_ZIP)
        self->zip_members = zip_members_new(*file);
    return (struct stream *)self;
}

bool is_archive(const struct stream *stream) {
    int family = family_of((const struct unpacker *)stream);
    return family != 0 && family != ARCHIVE_FORMAT_RAW && family != ARCHIVE_FORMAT_EMPTY;
}

struct stream *next_member(struct stream *archive, const char **name) {
    struct unpacker *self = (struct unpacker *)archive;
    while (!self->finished && (self->entry || read_header(self))) {
        struct archive_entry *entry = self->entry;
        self->entry = NULL;
        *name = archive_entry_pathname(entry);
        struct stream *inflated = zip_members_next(self->zip_members, *name);
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)) {
            stream_close(inflated);
            continue;
        }
        if (inflated)
            return inflated;
        if (!*name) {
            stream_fail(archive, "a member's name is not in the encoding that it claims");
            continue;
        }
        struct entry_stream *member = malloc(sizeof *member);
        if (!member) {
            stream_fail(archive, NO_MEMORY);
            return NULL;
        }
        *member = (struct entry_stream){.stream = {.produce = read_entry}, .unpacker = self};
        if (archive_entry_is_encrypted(entry))
            stream_fail(&member->stream, "it is encrypted");
        return &member->stream;
    }
    return NULL;
}
