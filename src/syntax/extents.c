#include "syntax/extents.h"

static struct range item_at(const lltok_kind *first) {
    const lltok_kind *at = first;
    while (at && *at != 0 && *at != LLTOK_KIND_COMMA && part_of(*at) != PART_CLOSER)
        at = part_of(*at) == PART_OPENER ? lltok_skip_brackets(at) : at + 1;
    return at && at > first ? (struct range){first, at} : (struct range){0};
}

struct range lltok_first_item(const lltok_kind *node) {
    return *node != 0 && part_of(node[1]) == PART_OPENER ? item_at(node + 2) : (struct range){0};
}

struct range lltok_next_item(struct range item) {
    return *item.end == LLTOK_KIND_COMMA ? item_at(item.end + 1) : (struct range){0};
}

ALWAYS_INLINE bool names_a_block(lltok_kind kind) {
    return (kind == LLTOK_WORD_blockaddress) | (kind == LLTOK_WORD_uselistorder_bb);
}

const lltok_kind *lltok_find_block_owner(const lltok_kind *at, const lltok_kind *end) {
    for (; (at += count_up_to(names_a_block, at, (size_t)(end - at))) < end; at++) {
        const lltok_kind *owner = at + 1 + (*at == LLTOK_WORD_blockaddress);
        if (end - owner > 2 && is_named_block(owner + 2))
            return owner;
    }
    return end;
}

const lltok_kind *lltok_find_body(const lltok_entity *function) {
    const lltok_kind *at = function->token_kind, *end = at + function->token_count;
    while (at < end && (*at != LLTOK_KIND_LEFT_BRACE || !lltok_starts_afresh(at + 1)))
        at++;
    return at;
}

ALWAYS_INLINE bool is_comdat(lltok_kind kind) {
    return kind == LLTOK_WORD_comdat;
}

const lltok_kind *lltok_find_own_comdat(const lltok_entity *entity) {
    const lltok_kind *at = entity->token_kind;
    const lltok_kind *end =
        entity->kind == LLTOK_SYMBOL_FUNCTION ? lltok_find_body(entity) : at + entity->token_count;
    at += count_up_to(is_comdat, at, (size_t)(end - at));
    return at < end && at[1] != LLTOK_KIND_LEFT_PAREN ? at : NULL;
}
