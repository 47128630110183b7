// A function, or a loop's blocks, as one dump prints it.
//
// Numbers such as `!1`, `#2` and `@3` belong to the module. They move when another function
// changes, and differ between the dump of a module and that of a function. A stable hash leaves
// them out.
#ifndef LLTOK_TOOLS_PASSES_COPY_H
#define LLTOK_TOOLS_PASSES_COPY_H

#include <lltok/syntax.h>

#include "tools/passes/hashes.h"

struct block_hashes {
    uint64_t stable;
    uint64_t shape; ///< Without the locals and the comments too.
};

struct copy {
    struct buffer text; ///< With the comment on its attributes. TEXT_OVERRUN zeros follow.
    uint64_t line;
    uint64_t exact;  ///< The hash of its text.
    uint64_t stable; ///< Here it matters which of the module's numbers are equal.
    struct buffer blocks;
    uint32_t first_exit; ///< Among a loop's blocks. Their count if it has none.
    uint32_t instructions;
    uint32_t matches; ///< Of the follower's pattern. LLTOK_NONE if a loop alone cannot tell.
    uint32_t owners;
    bool is_loop;
};

/// `comment` is the line before the entity, with its line feed, or is empty. NULL if memory is
/// short.
struct copy *copy_new(const lltok_syntax *syntax, struct string_ref comment);

/// Makes the caller an owner too. NULL is allowed, here and in copy_free().
struct copy *copy_share(const struct copy *self);
void copy_free(struct copy *self);

bool has_text_of(const struct copy *self, const lltok_entity *entity, struct string_ref comment);

/// As a block's, for a whole entity.
uint64_t stable_hash(const lltok_syntax *syntax);

static inline size_t count_blocks(const struct copy *self) {
    return ITEM_COUNT(struct block_hashes, self->blocks);
}

static inline const struct block_hashes *block_at(const struct copy *self, size_t index) {
    return &ITEMS(struct block_hashes, self->blocks)[index];
}

#endif
