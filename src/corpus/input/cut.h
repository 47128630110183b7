// Where a text may be cut, so that two threads can work on it.
#ifndef LLTOK_CORPUS_INPUT_CUT_H
#define LLTOK_CORPUS_INPUT_CUT_H

#include <stddef.h>

/// Each cut is a guess, since a line may start inside a string or a block comment.
enum cuts {
    CUT_NOWHERE,
    CUT_AT_LINES,
    /// Before `define`, `declare`, `@name =` or `!0 =`, where the outline needs no earlier text.
    CUT_AT_ENTITIES,
};

/// The offset of the last cut up to `end`, which follows an LF. 0 if there is none.
size_t find_cut_before(const char *text, size_t size, size_t end, enum cuts cuts);

static inline size_t find_cut(const char *text, size_t size, enum cuts cuts) {
    return find_cut_before(text, size, size, cuts);
}

/// The first cut at an entity past `start`, or else `size`.
size_t find_entity_cut_after(const char *text, size_t size, size_t start);

#endif
