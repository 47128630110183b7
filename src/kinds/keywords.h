// Finds the kind of a fixed spelling in the generated tables.
#ifndef LLTOK_KINDS_KEYWORDS_H
#define LLTOK_KINDS_KEYWORDS_H

#include <lltok/kinds.h>

#include "kinds/hash.h"
#include "kinds/seeds.h"

#pragma GCC visibility push(hidden)
/// Each entry is a word's hash XOR its kind. An empty slot holds its own index, which reads as kind
/// 0.
extern const uint64_t lltok_short_words[SHORT_SLOTS];
/// Indexes into lltok_long_words, whose row 0 matches nothing.
extern const uint16_t lltok_long_slots[LONG_SLOTS];
extern const struct long_word lltok_long_words[];
#pragma GCC visibility pop

/// The word's kind; on a miss SHORT_SLOTS or more, or very rarely 0. One load does it all: words
/// that share a slot agree in the low bits of their hashes, so a small result means that the
/// hashes, and with them the words, are equal.
ALWAYS_INLINE uint64_t probe_short_word(uint64_t hash) {
    return lltok_short_words[hash % SHORT_SLOTS] ^ hash;
}

/// The kind of a word of over SHORT_WORD bytes, else `otherwise`. Up to 16 bytes the ends are the
/// whole word, and nothing here branches.
ALWAYS_INLINE lltok_kind long_word_kind(const uint8_t *text, size_t length, lltok_kind otherwise) {
    uint64_t head = load_eight(text);
    uint64_t tail = load_eight(text + length - 8);
    const struct long_word *word =
        &lltok_long_words[lltok_long_slots[long_hash(head, tail, length, LONG_SEED) % LONG_SLOTS]];
    uint64_t difference = (word->head ^ head) | (word->tail ^ tail) | (word->length ^ length);
    if (UNLIKELY(pick(difference == 0, length, 0) > 16))
        difference = memcmp(word->spelling, text, length) != 0;
    return (lltok_kind)pick(difference == 0, word->kind, otherwise);
}

/// The kind with this spelling, else `otherwise`. Reads nothing past the text.
static inline lltok_kind fixed_kind(const uint8_t *text, size_t length, lltok_kind otherwise) {
    if (length > SHORT_WORD)
        return long_word_kind(text, length, otherwise);
    uint64_t bytes = 0;
    for (size_t i = 0; i < length; i++)
        bytes |= (uint64_t)text[i] << (8 * i);
    uint64_t found = probe_short_word(short_hash(short_key(bytes, length), SHORT_SEED));
    return found != 0 && found < SHORT_SLOTS ? (lltok_kind)found : otherwise;
}

#endif
