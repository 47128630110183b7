// Lets several rewriters share the normal form of one module.
//
// Parsing and editing an entity takes most of the time, and needs nothing of its module. So a part
// is a rewriter that only does that, for some entities from the middle of an input. The rewriter
// that has the input's start then joins the parts in order. It takes each entity as it would have
// taken the original, but copies the edited text. So no result depends on where the input was cut.
#ifndef LLTOK_TOOLS_REWRITE_PARTS_H
#define LLTOK_TOOLS_REWRITE_PARTS_H

#include <lltok/rewrite.h>

#include <stdbool.h>

/// Whether an input can be rewritten in parts with these flags.
static inline bool rewrites_in_parts(uint32_t flags) {
    return flags & LLTOK_REWRITE_NORMALIZE &&
           !(flags &
             (LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_RECURSIVE | LLTOK_REWRITE_COMPLETE)) &&
           (flags & LLTOK_REWRITE_EACH || !(flags & LLTOK_STRIP_ATTRIBUTES));
}

/// Says whether the entities that come next are a part. One has no passages, and is not finished.
void lltok_set_part(lltok_rewriter *self, bool is_part);

/// The bytes that a part holds, or 0.
size_t lltok_size_of_part(const lltok_rewriter *part);

/// In place of adding the part's entities. Both must have the same flags and alphabet. Taking all
/// passages then empties the part, which can go on.
void lltok_join_part(lltok_rewriter *self, lltok_rewriter *part);

#endif
