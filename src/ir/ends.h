// Says where a module ends, in a text that holds several: files that were joined, the sections of a
// `split-file` test, a listing with headings, or dumps.
#ifndef LLTOK_IR_ENDS_H
#define LLTOK_IR_ENDS_H

#include <lltok/kinds.h>

#include "support/bits.h"

/// What a text has had so far. Start with zeros.
struct module_ends {
    bool joins_excerpts; ///< If the caller sets it, an excerpt belongs to the module before it.
    bool has_sections, has_headings;

    // Of the latest module.
    bool has_definitions; ///< The caller sets it at any entity but a directive.
    uint8_t directives;
};

enum boundary {
    BOUNDARY_NONE,
    BOUNDARY_MODULE,  ///< A module starts here.
    BOUNDARY_EXCERPT, ///< A part of one does.
    BOUNDARY_SECTION, ///< A file does, whose name does not say that it is IR.
};

/// Takes each comment that starts a line, without its LF, and with its offset in the text. The
/// directives before it need not have been taken yet.
enum boundary lltok_boundary_at_comment(struct module_ends *self, const char *line, size_t size,
                                        uint64_t offset, bool follows_tokens);

/// The same for all the comments between two entities. Returns where in the gap a module starts, or
/// SIZE_MAX if none does.
size_t lltok_boundary_in_gap(struct module_ends *self, const char *gap, size_t size,
                             uint64_t offset, bool follows_tokens);

/// Takes each directive, whose text comes after `gap_size` bytes of spaces and comments. Returns
/// where in those a module starts, or SIZE_MAX if none does.
size_t lltok_boundary_at_directive(struct module_ends *self, const char *gap, size_t gap_size,
                                   size_t size);

/// For a reader that skips, and joins excerpts. In a text that starts with these bytes, all that
/// can end a module holds one of the strings. The list ends with NULL.
const char *const *lltok_boundary_needles(const char *start, size_t size);

/// Forgets the latest module, after a comment has ended it.
static inline void start_next_module(struct module_ends *self) {
    self->has_definitions = false;
    self->directives = 0;
}

/// For the text of a directive: `source_filename`, `triple`, `datalayout`, or else 0.
lltok_kind lltok_word_of_directive(const char *text, size_t size);

#endif
