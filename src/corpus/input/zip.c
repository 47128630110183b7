#include "corpus/input/zip.h"

#include "support/buffer.h"

#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// The signatures of the records, and the sizes of their fixed parts.
#define HEADER "PK\3\4"
#define ENTRY "PK\1\2"
#define END_64 "PK\6\6"
#define LOCATOR "PK\6\7"
#define END "PK\5\6"
enum { HEADER_SIZE = 30, ENTRY_SIZE = 46, END_64_SIZE = 56, LOCATOR_SIZE = 20, END_SIZE = 22 };
enum { SIGNATURE_SIZE = 4, LONGEST_FIELD = 0xFFFF };

static bool is(const char *record, const char *signature) {
    return memcmp(record, signature, SIGNATURE_SIZE) == 0;
}

static uint64_t number_at(const char *bytes, size_t size) {
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return little_endian(number);
}

static size_t header_name_size(const char *header) {
    return number_at(header + 26, 2);
}

static size_t entry_name_size(const char *entry) {
    return number_at(entry + 28, 2);
}

static size_t entry_size(const char *entry) {
    return ENTRY_SIZE + entry_name_size(entry) + number_at(entry + 30, 2) +
           number_at(entry + 32, 2);
}

static size_t end_size(const char *end) {
    return END_SIZE + number_at(end + 20, 2);
}

enum { SIZE_AT = 24, STORED_SIZE_AT = 20, OFFSET_AT = 42 };

/// One of those three numbers of an entry. A number that is all ones has moved to the extra field
/// of zip64, which holds those that have moved, in that order.
static uint64_t entry_number(const char *entry, size_t field) {
    static const size_t FIELDS[] = {SIZE_AT, STORED_SIZE_AT, OFFSET_AT};
    uint64_t number = number_at(entry + field, 4);
    size_t place = 0;
    for (size_t i = 0; i < COUNT_OF(FIELDS) && FIELDS[i] != field; i++)
        place += number_at(entry + FIELDS[i], 4) == UINT32_MAX ? 8 : 0;
    const char *extra = entry + ENTRY_SIZE + entry_name_size(entry);
    for (size_t at = 0; number == UINT32_MAX && at + 4 + place + 8 <= number_at(entry + 30, 2);
         at += 4 + number_at(extra + at + 2, 2))
        if (number_at(extra + at, 2) == 1)
            return number_at(extra + at + 4 + place, 8);
    return number;
}

static uint64_t entry_offset(const char *entry) {
    return entry_number(entry, OFFSET_AT);
}

/// Some writers let offsets wrap around at 4 GiB, and some spell one of the names with backslashes.
static uint64_t fingerprint(uint64_t offset, const char *name, size_t size) {
    uint64_t hash = (uint32_t)offset;
    for (size_t done = 0, count; done < size; done += count) {
        char part[64];
        count = min_size(size - done, sizeof part);
        for (size_t i = 0; i < count; i++)
            part[i] = (char)(name[done + i] == '\\' ? '/' : name[done + i]);
        hash = XXH3_64bits_withSeed(part, count, hash);
    }
    return hash;
}

static uint64_t header_fingerprint(const char *header, uint64_t offset) {
    return fingerprint(offset, header + HEADER_SIZE, header_name_size(header));
}

static uint64_t entry_fingerprint(const char *entry) {
    return fingerprint(entry_offset(entry), entry + ENTRY_SIZE, entry_name_size(entry));
}

static bool is_padding(char byte) {
    return byte == '\0' || byte == '\n' || byte == '\r';
}

// A whole file.

/// NULL if the file has no such bytes, or memory is short.
static const char *read_at(int descriptor, uint64_t offset, size_t size, struct buffer *buffer) {
    if (offset > INT64_MAX || !buffer_reserve(buffer, size))
        return NULL;
    char *bytes = buffer->data;
    return pread(descriptor, bytes, size, (off_t)offset) == (ssize_t)size ? bytes : NULL;
}

struct range {
    uint64_t start, end;
};

/// False unless the records at the end of the file count from its start.
static bool find_directory(int descriptor, struct buffer *scratch, struct range *directory) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || facts.st_size < END_SIZE)
        return false;
    size_t size =
        min_size((size_t)facts.st_size, END_64_SIZE + LOCATOR_SIZE + END_SIZE + LONGEST_FIELD);
    uint64_t tail_start = (uint64_t)facts.st_size - size;
    const char *tail = read_at(descriptor, tail_start, size, scratch);
    if (!tail)
        return false;
    size_t at = size - END_SIZE;
    while (at > 0 && !is(tail + at, END))
        at--;
    if (!is(tail + at, END))
        return false;
    for (size_t after = at + end_size(tail + at); after < size; after++)
        if (!is_padding(tail[after]))
            return false;
    bool is_64 = at >= END_64_SIZE + LOCATOR_SIZE && is(tail + at - LOCATOR_SIZE, LOCATOR);
    at -= is_64 ? END_64_SIZE + LOCATOR_SIZE : 0;
    directory->start = is_64 ? number_at(tail + at + 48, 8) : number_at(tail + at + 16, 4);
    directory->end = tail_start + at;
    return directory->start <= directory->end &&
           directory->end - directory->start ==
               (is_64 ? number_at(tail + at + 40, 8) : number_at(tail + at + 12, 4));
}

/// Leaves the member's header in `scratch`.
static bool has_member_of(int descriptor, const char *entry, struct buffer *scratch) {
    uint64_t offset = entry_offset(entry);
    const char *header = read_at(descriptor, offset, HEADER_SIZE + entry_name_size(entry), scratch);
    return header && is(header, HEADER) && header_name_size(header) == entry_name_size(entry) &&
           header_fingerprint(header, offset) == entry_fingerprint(entry);
}

static struct zip_member member_of(const char *entry, const char *header) {
    enum { DEFLATE = 8, ENCRYPTED = 0x2041, SIZES_FOLLOW = 8 };
    uint64_t flags = number_at(entry + 8, 2) | number_at(header + 6, 2);
    uint32_t crc = (uint32_t)number_at(entry + 16, 4);
    return (struct zip_member){
        entry + ENTRY_SIZE,
        entry_name_size(entry),
        entry_offset(entry) + HEADER_SIZE + header_name_size(header) + number_at(header + 28, 2),
        entry_number(entry, STORED_SIZE_AT),
        entry_number(entry, SIZE_AT),
        crc,
        number_at(entry + 10, 2) == DEFLATE && number_at(header + 8, 2) == DEFLATE &&
            !(flags & ENCRYPTED) && ((flags & SIZES_FOLLOW) || number_at(header + 14, 4) == crc)};
}

bool is_sound_zip(int descriptor) {
    return visit_zip_members(descriptor, NULL, NULL);
}

bool visit_zip_members(int descriptor, zip_visitor *visit, void *context) {
    struct buffer entries = {0}, scratch = {0};
    struct range rest = {0};
    bool is_sound = find_directory(descriptor, &scratch, &rest);
    uint64_t first_member = rest.start;
    while (is_sound && rest.start < rest.end) {
        const char *entry = read_at(descriptor, rest.start, ENTRY_SIZE, &entries);
        if (entry)
            entry = read_at(descriptor, rest.start, entry_size(entry), &entries);
        is_sound = entry && is(entry, ENTRY) && has_member_of(descriptor, entry, &scratch);
        if (is_sound) {
            first_member = min_size(first_member, entry_offset(entry));
            rest.start += entry_size(entry);
            struct zip_member member = member_of(entry, scratch.data);
            is_sound = !visit || visit(context, &member);
        }
    }
    buffer_free(&entries);
    buffer_free(&scratch);
    return is_sound && first_member <= SIGNATURE_SIZE; // The mark of a split zip may come first.
}

// A stream.

/// The reader is never further than this past the start of a record.
enum { LOOK_BACK = ENTRY_SIZE + 3 * LONGEST_FIELD };

struct zip_stream {
    struct stream stream;
    struct buffer recent;
    int64_t recent_start, passed_on; ///< The start is negative while it is in an earlier zip.
    uint64_t balance; ///< The fingerprints of the members, less those of the directory's entries.
};

static int64_t recent_end(const struct zip_stream *self) {
    return self->recent_start + (int64_t)self->recent.size;
}

static bool read_more(struct zip_stream *self) {
    if (self->recent.size > 4 * (size_t)LOOK_BACK) {
        self->recent_start = recent_end(self) - LOOK_BACK;
        buffer_drop(&self->recent, self->recent.size - LOOK_BACK);
    }
    struct string_ref block = stream_take(self->stream.below, FILE_BLOCK_SIZE);
    if (buffer_append(&self->recent, block.data, block.size))
        return block.size > 0;
    stream_fail(self->stream.below, NO_MEMORY);
    self->stream.below->unread.size = 0;
    return false;
}

/// NULL past the end. They are valid until the next call.
static const char *bytes_at(struct zip_stream *self, int64_t position, size_t size) {
    while (recent_end(self) < position + (int64_t)size)
        if (!read_more(self))
            return NULL;
    return position < self->recent_start ? NULL
                                         : self->recent.data + (position - self->recent_start);
}

static struct string_ref pass_on(struct stream *stream) {
    struct zip_stream *self = (struct zip_stream *)stream;
    const char *bytes = bytes_at(self, self->passed_on, 1);
    if (!bytes)
        return stream_fail(stream, "%s", stream->below->fault); // Empty if all is well.
    struct string_ref block = {bytes, (size_t)(recent_end(self) - self->passed_on)};
    self->passed_on = recent_end(self);
    return block;
}

static void release_zip(struct stream *stream) {
    buffer_free(&((struct zip_stream *)stream)->recent);
}

struct stream *zip_stream(struct stream *below) {
    struct stream *stream = stream_allocate(sizeof(struct zip_stream), below);
    if (stream) {
        stream->produce = pass_on;
        stream->release = release_zip;
    }
    return stream;
}

/// Skips what lies between records, as libarchive does.
static int64_t next_record(struct zip_stream *self, int64_t position) {
    position = position < self->recent_start ? self->recent_start : position;
    for (const char *record; (record = bytes_at(self, position, SIGNATURE_SIZE)); position++)
        if (is(record, HEADER) || is(record, ENTRY) || is(record, END_64) || is(record, END))
            break;
    return position;
}

void zip_note_member(struct stream *stream, int64_t position) {
    struct zip_stream *self = (struct zip_stream *)stream;
    position = next_record(self, position);
    const char *header = bytes_at(self, position, HEADER_SIZE);
    if (header && (header = bytes_at(self, position, HEADER_SIZE + header_name_size(header))))
        self->balance += header_fingerprint(header, (uint64_t)position);
}

static bool is_next(struct zip_stream *self, int64_t position, const char *signature) {
    const char *record = bytes_at(self, position, SIGNATURE_SIZE);
    return record && is(record, signature);
}

/// Returns the position after the directory. One that the end of the input cuts is not judged.
static int64_t read_directory(struct zip_stream *self, int64_t position) {
    const char *record = NULL;
    for (; is_next(self, position, ENTRY); position += (int64_t)entry_size(record)) {
        record = bytes_at(self, position, ENTRY_SIZE);
        if (!record || !(record = bytes_at(self, position, entry_size(record))))
            return recent_end(self);
        self->balance -= entry_fingerprint(record);
    }
    if (is_next(self, position, END_64) && (record = bytes_at(self, position, END_64_SIZE)))
        position += 12 + (int64_t)number_at(record + 4, 4) + LOCATOR_SIZE;
    if (!(record =
              bytes_at(self, position, is_next(self, position, END_64) ? END_64_SIZE : END_SIZE)))
        return recent_end(self);
    if (!is(record, END))
        stream_fail(&self->stream, CORRUPT "the zip's directory is damaged");
    else if (self->balance != 0)
        stream_fail(&self->stream,
                    CORRUPT "the zip's directory names other members than the zip holds");
    return position + (int64_t)end_size(record);
}

bool zip_finish(struct stream *stream, int64_t position) {
    struct zip_stream *self = (struct zip_stream *)stream;
    position = read_directory(self, next_record(self, position));
    const char *next = NULL;
    while ((next = bytes_at(self, position, 1)) && is_padding(*next))
        position++;
    if (next && !stream->fault[0] &&
        (is_next(self, position, HEADER) || is_next(self, position, END))) {
        self->recent_start -= position;
        self->passed_on = 0;
        stream->unread.size = 0;
        stream->ended = false;
        return true;
    }
    stream_fail(stream, "%s", stream->below->fault);
    if (next)
        stream_fail(stream, CORRUPT "other data follows the zip");
    return false;
}
