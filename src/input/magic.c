#include "input/magic.h"

#include "support/bits.h"

static const struct magic {
    const char *bytes;
    enum content content;
} MAGICS[] = {
    {"\xFF\xFE", CONTENT_UTF_16},
    {"\xFE\xFF", CONTENT_UTF_16},
    {"BC\xC0\xDE", CONTENT_BITCODE},
    {"\xDE\xC0\x17\x0B", CONTENT_BITCODE}, // In Apple's wrapper.
    {"\x1F\x8B", CONTENT_GZIP},
    {"\x28\xB5\x2F\xFD", CONTENT_COMPRESSED},
    {"\xFD\x37zXZ", CONTENT_COMPRESSED},
    {"BZh", CONTENT_COMPRESSED},
    {"PK\3\4", CONTENT_ZIP},
};

/// pzstd starts with one.
static bool is_skippable_zstd_frame(struct block head) {
    return head.size >= 4 && head.data[0] >> 4 == 5 &&
           memcmp(head.data + 1, "\x2A\x4D\x18", 3) == 0;
}

static bool has_control_bytes(struct block head) {
    unsigned char found = 0;
    for (size_t i = 0; i < head.size; i++) {
        unsigned char byte = (unsigned char)head.data[i];
        found |= (byte < ' ') & (byte != '\n') & (byte != '\r') & (byte != '\t');
    }
    return found;
}

enum content content_of(struct stream *stream) {
    struct block head = stream_peek(stream);
    for (const struct magic *magic = MAGICS; magic < MAGICS + COUNT_OF(MAGICS); magic++)
        if (head.size >= strlen(magic->bytes) &&
            memcmp(head.data, magic->bytes, strlen(magic->bytes)) == 0)
            return magic->content;
    if (is_skippable_zstd_frame(head))
        return CONTENT_COMPRESSED;
    return has_control_bytes(head) ? CONTENT_BINARY : CONTENT_TEXT;
}

bool ends_in_magic(struct stream *stream) {
    struct block head = stream_peek(stream);
    for (const struct magic *magic = MAGICS; magic < MAGICS + COUNT_OF(MAGICS); magic++)
        if (head.size < strlen(magic->bytes) && memcmp(head.data, magic->bytes, head.size) == 0)
            return true;
    return false;
}
