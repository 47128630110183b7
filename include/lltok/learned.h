// A learned vocabulary, applied by longest match. docs/encoding.md has the rules, which give the
// ids that Hugging Face's `tokenizers` gives with a file from `python -m lltok.learn`.
//
// A learned vocabulary never changes, so threads can share it.
#ifndef LLTOK_LEARNED_H
#define LLTOK_LEARNED_H

#include <lltok/encode.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lltok_learned lltok_learned;

/// What an id stands for. Its layout is final.
typedef struct lltok_learned_entry {
    const char *text; ///< Plain bytes, and not the letters that tokenizer.json has for them.
    size_t size;
    bool special; ///< It is found in a text before all others, and decoding can skip it.
} lltok_learned_entry;

/// Entry `i` gets the id `i`, and is copied. More than 65,536 entries, or one that is empty or over
/// 256 bytes, is LLTOK_ERROR_RANGE. Two equal entries, or a byte that has no plain entry of its
/// own, is LLTOK_ERROR_ARGUMENT. On failure `*learned` is NULL.
LLTOK_API lltok_status lltok_learned_new(const lltok_learned_entry *entries, size_t count,
                                         lltok_learned **learned);

/// Frees a learned vocabulary; NULL is allowed.
LLTOK_API void lltok_learned_free(lltok_learned *learned);

/// Stores the ids of any bytes, and their number. `ids` must have room for `size` of them. A text
/// may be given in parts that end in line feeds.
LLTOK_API lltok_status lltok_learned_encode(const lltok_learned *learned, const char *text,
                                            size_t size, uint16_t *ids, size_t *count);

/// Flags of lltok_learned_decode().
enum { LLTOK_DECODE_SKIP_SPECIAL = 1 };

/// Writes the text that the ids stand for. If an id is outside the vocabulary, it is
/// LLTOK_ERROR_RANGE and nothing is written.
LLTOK_API lltok_status lltok_learned_decode(const lltok_learned *learned, const uint16_t *ids,
                                            size_t count, uint32_t flags,
                                            lltok_text_callback *on_text, void *context);

#ifdef __cplusplus
}
#endif

#endif
