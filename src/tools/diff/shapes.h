// The shape of a line is the sum of the hashes of its parts, each with its place among the
// operands. So the order of a variable's properties, or of attachments, does not count.
#ifndef LLTOK_TOOLS_DIFF_SHAPES_H
#define LLTOK_TOOLS_DIFF_SHAPES_H

#include "tools/diff/differ.h"

/// What a line is made of: a head, a statement, or a case of a `switch`.
struct line_syntax {
    struct span tokens;
    uint32_t first_operand, end_operand;
    struct properties properties;
    lltok_kind opcode, predicate;
    uint64_t seed;   ///< The shape of all else that tells it from other lines.
    bool is_unknown; ///< The parser does not know it, so it goes by its tokens.
    bool declares_intrinsic;
};

/// Works out the shapes of the lines that a view has parsed. Only the version's `view` has lines in
/// the listing, and so locals and facets.
struct shaper {
    struct version *version;
    struct view *view;
    struct buffer *mentions;
    lltok_syntax *attachments; ///< Those of unknown lines. NULL until there is such a line.

    // Of the present line.
    const struct line_syntax *line;
    uint64_t shape, place;
    uint32_t next_name;
    bool ignores_attributes, has_facets;
    bool has_unknown_part;
};

/// All of the view's entity that is before its body.
struct line_syntax syntax_of_head(const struct view *view);

/// Appends the line's mentions, and its facets. The shape is final only if no row is awaited.
uint64_t hash_shape(struct shaper *self, const struct line_syntax *line);

void add_facet(struct version *self, const char *name, size_t size, uint64_t hash);

/// The symbol that one of the syntax's names stands for, unless it is a local or the entity's own.
ALWAYS_INLINE symbol_id symbol_of_name(const struct view *view, uint32_t name) {
    return view->syntax->name_role[name] >= LLTOK_NAME_GLOBAL
               ? symbol_at(view, view->syntax->name_token[name])
               : NO_SYMBOL;
}

#endif
