// A place in an input, and how text moves it.
#ifndef LLTOK_SUPPORT_POSITION_H
#define LLTOK_SUPPORT_POSITION_H

#include "support/bits.h"

struct position {
    uint64_t offset;
    uint64_t line;
    uint64_t column;
};

#define FIRST_POSITION ((struct position){.offset = 0, .line = 1, .column = 1})

/// Moves over `size` bytes that hold `line_feeds` LFs, the last of them just before `last_line`.
static inline void position_jump(struct position *position, size_t size, size_t line_feeds,
                                 size_t last_line) {
    position->offset += size;
    position->line += line_feeds;
    position->column = line_feeds ? size - last_line + 1 : position->column + size;
}

static inline void position_advance(struct position *position, const char *text, size_t size) {
    size_t line_feeds = 0;
    size_t last_line = 0;
    for (const char *found; (found = memchr(text + last_line, '\n', size - last_line));) {
        line_feeds++;
        last_line = (size_t)(found - text) + 1;
    }
    position_jump(position, size, line_feeds, last_line);
}

#endif
