// The extents of metadata and of a function's head, for those who need no more than that. Nothing
// here needs a parse. Each function takes a pointer into an entity's kinds.
#ifndef LLTOK_SYNTAX_EXTENTS_H
#define LLTOK_SYNTAX_EXTENTS_H

#include "syntax/operands.h"

/// The attachment whose name is here, with any comma before it. Its end is NULL if there is none.
ALWAYS_INLINE struct range attachment_at(const lltok_kind *at) {
    struct range range = {at - (at[-1] == LLTOK_KIND_COMMA), NULL};
    const lltok_kind *node = at + 1 + (at[1] == LLTOK_WORD_distinct);
    if (*node == LLTOK_KIND_METADATA_ID)
        range.end = node + 1;
    else if (*node == LLTOK_KIND_EXCLAIM
                 ? node[1] == LLTOK_KIND_LEFT_BRACE
                 : part_of(*node) == PART_METADATA_NAME && node[1] == LLTOK_KIND_LEFT_PAREN)
        range.end = lltok_skip_brackets(node + 1);
    return range;
}

/// The end of the debug record whose `#` is here, or NULL.
ALWAYS_INLINE const lltok_kind *debug_record_end(const lltok_kind *at) {
    return at[1] != 0 && at[2] == LLTOK_KIND_LEFT_PAREN ? lltok_skip_brackets(at + 2) : NULL;
}

/// For the word `metadata`: the global whose first argument or parameter it starts, or NULL.
ALWAYS_INLINE const lltok_kind *callee_before(const lltok_kind *at) {
    return at[-1] == LLTOK_KIND_LEFT_PAREN && part_of(at[-2]) == PART_GLOBAL ? at - 2 : NULL;
}

/// The `!` or `!DIFile` that starts what a metadata entity defines.
ALWAYS_INLINE const lltok_kind *node_of(const lltok_entity *entity) {
    const lltok_kind *at = entity->token_kind + 2;
    return at + (*at == LLTOK_WORD_distinct || *at == LLTOK_WORD_metadata);
}

/// For a type's entity. A few others end as a function type does, such as `ptr addrspace(1)`.
ALWAYS_INLINE bool may_define_function_type(const lltok_entity *entity) {
    return entity->token_kind[entity->token_count - 1] == LLTOK_KIND_RIGHT_PAREN;
}

/// An item is an operand of `!{...}`, or a field such as `line: 2`. After the last, `first` is
/// NULL.
struct range lltok_first_item(const lltok_kind *node);
struct range lltok_next_item(struct range item);

/// The next `@f` from here on whose block is named, as in `blockaddress(@f, %a)`. Else `end`.
const lltok_kind *lltok_find_block_owner(const lltok_kind *at, const lltok_kind *end);

/// The bare word `comdat` in a global's or a function's head, or NULL.
const lltok_kind *lltok_find_own_comdat(const lltok_entity *entity);

/// The brace that opens a function's body, or else the end of the entity.
const lltok_kind *lltok_find_body(const lltok_entity *function);

#endif
