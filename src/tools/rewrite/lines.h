// Takes comments and whole lines out of text, so that no empty line or stray space is left.
#ifndef LLTOK_TOOLS_REWRITE_LINES_H
#define LLTOK_TOOLS_REWRITE_LINES_H

#include "support/ascii.h"
#include "support/buffer.h"

/// Text that is being written at the end of a buffer.
struct page {
    struct buffer *out;
    size_t start;     ///< Nothing before this is looked at or taken back.
    bool starts_line; ///< Whether `start` is the start of a line.
    bool out_of_memory;
};

ALWAYS_INLINE void page_put(struct page *page, const char *from, const char *to) {
    page->out_of_memory |= !buffer_append(page->out, from, (size_t)(to - from));
}

ALWAYS_INLINE const char *skip_indent(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

/// The end of the comment that starts here, between tokens, or else `at`.
const char *lltok_comment_end(const char *at, const char *end);

/// Where the next line starts, if this one has no more than spaces and a line comment. Else NULL.
const char *lltok_skip_line_end(const char *at, const char *end);

/// Something was left out, and the text goes on at `at`. Takes its line too if nothing else is on
/// it, and else the spaces on one side of it. Returns where the text goes on then.
const char *lltok_close_up(struct page *page, const char *at, const char *end);

/// Copies the text between two tokens, without the comments that start with `prefix`.
void lltok_put_without_comments(struct page *page, const char *at, const char *end,
                                const char *prefix);

// In gaps.c.

/// All zeros at the start of an input.
struct gap_writer {
    bool has_written, is_in_line;
    bool follows_hole;      ///< The entity before was left out.
    const char *empty_line; ///< Stood before entities that were left out, and may still be due.
};

enum gap_end { BEFORE_ENTITY, BEFORE_HOLE, AT_END };

/// `flags` are the rewriter's. False if memory is short.
bool lltok_write_gap(struct gap_writer *self, uint32_t flags, const char *text, size_t size,
                     enum gap_end what_follows, struct buffer *out);

#endif
