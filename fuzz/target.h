// Each other file here but replay.c checks properties of any bytes, for libFuzzer or for replay.c.
#ifndef LLTOK_FUZZ_TARGET_H
#define LLTOK_FUZZ_TARGET_H

#include "support/must.h"
#include "tests/support/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// With a NUL after it, which LLLexer needs.
static inline struct buffer terminated_copy(const uint8_t *data, size_t size) {
    struct buffer text = {0};
    put(&text, data, size);
    as_string(&text);
    return text;
}

/// For random choices that depend on the input alone.
static inline uint64_t seed_of(const uint8_t *data, size_t size) {
    uint64_t seed = size;
    for (size_t i = 0; i < size; i++)
        seed = seed * 31 + data[i];
    return seed;
}

/// Frees the second.
static inline void require_same(struct buffer expected, struct buffer actual, const char *what) {
    require(expected.size == actual.size &&
                (actual.size == 0 || memcmp(expected.data, actual.data, actual.size) == 0),
            what);
    buffer_free(&actual);
}

#endif
