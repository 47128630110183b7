// Where a text may be cut, so that two threads can work on it.
#ifndef LLTOK_INPUT_CUT_H
#define LLTOK_INPUT_CUT_H

#include <stddef.h>

/// Each cut is a guess, since a line may start inside a string or a block comment.
enum cuts {
    CUT_NOWHERE,
    CUT_AT_LINES,
    /// Before `define`, `declare`, `@name =` or `!0 =`, where the outline always starts afresh.
    CUT_AT_ENTITIES,
};

/// The offset of the last cut, which follows an LF. 0 if there is none.
size_t find_cut(const char *text, size_t size, enum cuts cuts);

#endif
