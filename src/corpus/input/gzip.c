#include "corpus/input/gzip.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

struct inflater {
    struct stream stream;
    bool is_gzip, in_stream;
    uint64_t size_left; ///< This and the CRC are what a zip says.
    uint32_t crc;
    struct inflate_state state;
    uint8_t block[FILE_BLOCK_SIZE];
};

static bool has_input(struct inflater *self) {
    if (self->state.avail_in == 0) {
        struct string_ref block = stream_take(self->stream.below, FILE_BLOCK_SIZE);
        self->state.next_in = (uint8_t *)block.data; // ISA-L only reads it.
        self->state.avail_in = (uint32_t)block.size;
    }
    return self->state.avail_in > 0;
}

static void fail(struct inflater *self, int status) {
    const char *deeper_cause = self->stream.below->fault;
    if (status == ISAL_END_INPUT && *deeper_cause)
        stream_fail(&self->stream, "%s", deeper_cause);
    else
        stream_fail(&self->stream, CORRUPT "%s: %s", self->is_gzip ? "gzip" : "zip",
                    status == ISAL_END_INPUT            ? "unexpected end"
                    : status == ISAL_INCORRECT_CHECKSUM ? "wrong checksum or length"
                    : status == ISAL_INVALID_WRAPPER    ? "a header is damaged"
                                                        : "the compressed data is damaged");
}

// The header of gzip, by RFC 1952. ISA-L 2.30 misreads one with a checksum that spans two blocks.

/// Little-endian. The stream fails if it ends first.
static uint32_t take_number(struct inflater *self, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++, self->state.avail_in--) {
        if (!has_input(self)) {
            fail(self, ISAL_END_INPUT);
            return 0;
        }
        self->crc = crc32_gzip_refl(self->crc, self->state.next_in, 1);
        number |= (uint32_t)*self->state.next_in++ << 8 * (i % 4);
    }
    return number;
}

static void read_header(struct inflater *self) {
    enum { HAS_CRC = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16, RESERVED = 0xE0 };
    self->crc = 0;
    uint32_t start = take_number(self, 4), flags = start >> 24;
    if ((start & 0xFFFFFF) != 0x088B1F || (flags & RESERVED)) {
        fail(self, ISAL_INVALID_WRAPPER);
        return;
    }
    take_number(self, 6);
    if (flags & HAS_EXTRA)
        take_number(self, take_number(self, 2));
    for (uint32_t string = HAS_NAME; string <= HAS_COMMENT; string *= 2)
        while ((flags & string) && take_number(self, 1) != 0)
            continue;
    uint32_t crc = self->crc & UINT16_MAX;
    if ((flags & HAS_CRC) && take_number(self, 2) != crc)
        fail(self, ISAL_INVALID_WRAPPER);
}

static void start_gzip(struct inflater *self) {
    struct inflate_state *state = &self->state;
    for (; has_input(self) && *state->next_in == 0; state->avail_in--)
        state->next_in++;
    if (state->avail_in == 0) {
        stream_fail(&self->stream, "%s", self->stream.below->fault); // Empty if all is well.
        return;
    }
    read_header(self);
    isal_inflate_reset(state);
    self->in_stream = true;
}

// The data.

static void inflate_some(struct inflater *self) {
    struct inflate_state *state = &self->state;
    bool had_input = has_input(self); // Without any, ISA-L may still hold output.
    int status = isal_inflate(state);
    self->in_stream = state->block_state != ISAL_BLOCK_FINISH;
    if (status != ISAL_DECOMP_OK)
        fail(self, status);
    else if (self->in_stream && !had_input && state->avail_out > 0)
        fail(self, ISAL_END_INPUT);
}

static void check_member(struct inflater *self, size_t size) {
    if (size > self->size_left ||
        (!self->in_stream && (size < self->size_left || self->state.crc != self->crc)))
        fail(self, ISAL_INCORRECT_CHECKSUM);
    self->size_left -= size;
    self->stream.ended |= !self->in_stream;
}

/// The bytes before a fault are still handed out.
static struct string_ref read_inflated(struct stream *stream) {
    struct inflater *self = (struct inflater *)stream;
    struct inflate_state *state = &self->state;
    state->next_out = self->block;
    state->avail_out = sizeof self->block;
    while (state->avail_out == sizeof self->block && !stream->ended &&
           (self->in_stream || self->is_gzip))
        (self->in_stream ? inflate_some : start_gzip)(self);
    size_t size = sizeof self->block - state->avail_out;
    if (!self->is_gzip)
        check_member(self, size);
    return (struct string_ref){(const char *)self->block, size};
}

static struct inflater *new_inflater(struct stream *below, bool is_gzip) {
    struct inflater *self = malloc(sizeof *self); // Small members touch little of it.
    if (!self) {
        stream_close(below);
        return NULL;
    }
    self->stream = (struct stream){.produce = read_inflated, .below = below};
    self->is_gzip = is_gzip;
    self->in_stream = !is_gzip;
    isal_inflate_init(&self->state);
    self->state.crc_flag = is_gzip ? ISAL_GZIP_NO_HDR_VER : ISAL_GZIP_NO_HDR;
    return self;
}

struct stream *gzip_stream(struct stream *below) {
    return (struct stream *)new_inflater(below, true);
}

struct stream *deflated_stream(struct stream *below, uint64_t size, uint32_t crc) {
    struct inflater *self = new_inflater(below, false);
    if (self) {
        self->size_left = size;
        self->crc = crc;
    }
    return (struct stream *)self;
}
