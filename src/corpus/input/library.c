#include "corpus/input/library.h"

#include "support/ascii.h"
#include "support/buffer.h"

#include <limits.h>
#include <unistd.h>

enum { MAGIC_SIZE = 8, NAME_SIZE = 16, SIZE_AT = 48, END_AT = 58, HEADER_SIZE = 60 };

struct library {
    struct stream stream;
    bool seeks, is_thin;
    uint64_t left; ///< Of the current member.
    uint64_t end;  ///< Of the current member, as an offset in the library.
    bool is_padded;
    struct buffer header, long_names, name;
};

struct member {
    struct stream stream;
    struct library *library;
};

/// Only `stream` tells of the fault, and the library ends.
static struct string_ref fail(struct library *self, struct stream *stream, const char *cause) {
    const char *deeper_cause = self->stream.below->fault;
    self->stream.ended = true;
    return stream_fail(stream, "%s", *deeper_cause ? deeper_cause : cause);
}

/// The next bytes of the current member.
static struct string_ref take(struct library *self, struct stream *stream, uint64_t most) {
    most = most < self->left ? most : self->left;
    if (most == 0)
        return (struct string_ref){"", 0};
    struct string_ref block =
        stream_take(self->stream.below, most < SIZE_MAX ? (size_t)most : SIZE_MAX);
    self->left -= block.size;
    return block.size ? block : fail(self, stream, CORRUPT "the library ends too soon");
}

static struct string_ref read_member(struct stream *stream) {
    return take(((struct member *)stream)->library, stream, UINT64_MAX);
}

/// Fills the buffer with so many bytes of the current member, and a NUL after them.
static bool take_into(struct library *self, struct buffer *buffer, uint64_t size) {
    buffer->size = 0;
    do {
        struct string_ref block = take(self, &self->stream, size - buffer->size);
        if (!buffer_append_padded(buffer, block.data, block.size, 1))
            fail(self, &self->stream, NO_MEMORY);
    } while (buffer->size < size && !self->stream.ended);
    return !self->stream.ended;
}

static void skip_member(struct library *self) {
    if (self->seeks && self->left > FILE_BLOCK_SIZE &&
        descriptor_stream_seek(self->stream.below, (int64_t)self->left, SEEK_CUR) >= 0)
        self->left = 0;
    while (take(self, &self->stream, UINT64_MAX).size > 0)
        continue;
    if (self->is_padded)
        stream_take(self->stream.below, 1);
}

/// False at the end of the library.
static bool read_header(struct library *self) {
    struct string_ref first = stream_take(self->stream.below, 1);
    if (first.size == 0) {
        fail(self, &self->stream, ""); // What lies beneath may have one.
        return false;
    }
    char header[HEADER_SIZE + 1] = {*first.data};
    self->left = HEADER_SIZE - 1;
    if (!take_into(self, &self->header, self->left))
        return false;
    memcpy(header + 1, self->header.data, HEADER_SIZE - 1);
    if (!is_digit(header[SIZE_AT]) || strcmp(header + END_AT, "`\n") != 0) {
        fail(self, &self->stream, CORRUPT "a member's header cannot be read");
        return false;
    }
    self->left = strtoull(header + SIZE_AT, NULL, 10);
    self->end += self->end % 2 + HEADER_SIZE + self->left;
    self->is_padded = self->left % 2;
    size_t size = NAME_SIZE;
    while (size > 0 && header[size - 1] == ' ')
        size--;
    self->name.size = 0;
    if (!buffer_append_padded(&self->name, header, size, 1))
        fail(self, &self->stream, NO_MEMORY);
    return !self->stream.ended;
}

/// BSD has `#1/` and the size of a name that starts the data. The others have `/` and the place of
/// a name in their table, where a line feed or a NUL ends it.
static bool resolve_name(struct library *self) {
    bool is_in_data = strncmp(self->name.data, "#1/", 3) == 0 && is_digit(self->name.data[3]);
    if (!is_in_data && self->name.data[0] != '/')
        return true;
    uint64_t number = strtoull(self->name.data + (is_in_data ? 3 : 1), NULL, 10);
    if (is_in_data && number <= self->left && number < PATH_MAX)
        return take_into(self, &self->name, number);
    if (is_in_data || number >= self->long_names.size) {
        fail(self, &self->stream, CORRUPT "a member's name cannot be read");
        return false;
    }
    const char *name = self->long_names.data + number;
    size_t size = 0;
    while (size < PATH_MAX && name[size] && name[size] != '\n')
        size++;
    self->name.size = 0;
    if (!buffer_append_padded(&self->name, name, size, 1))
        fail(self, &self->stream, NO_MEMORY);
    return !self->stream.ended;
}

/// False for a table, and at the end.
static bool find_member(struct library *self) {
    skip_member(self);
    if (self->stream.ended || !read_header(self))
        return false;
    if (strcmp(self->name.data, "//") == 0) {
        take_into(self, &self->long_names, self->left);
        return false;
    }
    if ((self->name.data[0] == '/' && !is_digit(self->name.data[1])) || !resolve_name(self))
        return false;
    if (self->name.size > 0 && self->name.data[self->name.size - 1] == '/')
        self->name.data[--self->name.size] = '\0';
    if (self->is_thin)
        self->left = self->is_padded = false;
    return strncmp(self->name.data, "__.SYMDEF", strlen("__.SYMDEF")) != 0;
}

struct stream *next_library_member(struct stream *library, const char **name) {
    struct library *self = (struct library *)library;
    while (!library->ended && !find_member(self))
        continue;
    struct member *member = library->ended ? NULL : malloc(sizeof *member);
    if (member)
        *member = (struct member){{.produce = read_member}, self};
    else if (!library->ended)
        stream_fail(library, NO_MEMORY);
    *name = self->name.data;
    return (struct stream *)member;
}

static void release_library(struct stream *stream) {
    struct library *self = (struct library *)stream;
    buffer_free(&self->header);
    buffer_free(&self->long_names);
    buffer_free(&self->name);
}

struct stream *library_stream(struct stream *below, bool seeks) {
    struct library *self = stream_allocate(sizeof *self, below);
    if (!self)
        return NULL;
    self->stream.release = release_library;
    self->seeks = seeks;
    self->is_thin = memcmp(stream_peek(below).data, "!<thin>\n", MAGIC_SIZE) == 0;
    self->left = self->end = MAGIC_SIZE; // It is skipped as a member would be.
    return &self->stream;
}

bool is_thin(const struct stream *library) {
    return ((const struct library *)library)->is_thin;
}

uint64_t offset_of_member(const struct stream *library) {
    const struct library *self = (const struct library *)library;
    return self->end - self->left;
}
