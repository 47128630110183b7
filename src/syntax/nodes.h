// What a metadata node's tokens tell without a parse, since a debug build has millions of nodes.
#ifndef LLTOK_SYNTAX_NODES_H
#define LLTOK_SYNTAX_NODES_H

#include <string.h>

#include "lex/kinds/classes.h"
#include "syntax/terms.h"

/// Where the node of `!0 = ...` or `!name = ...` starts.
enum { NODE_START = 2 };

/// The word of `!{...}`, where other nodes have one such as LLTOK_NODE_DIFile.
enum { NODE_TUPLE = LLTOK_KIND_EXCLAIM };

ALWAYS_INLINE bool starts_metadata(lltok_kind kind) {
    return has_trait(kind, LLTOK_TRAIT_METADATA) || kind == LLTOK_KIND_EXCLAIM;
}

/// Whether the tokens are `!DIExpression()`, as they are in most debug records.
static inline bool is_empty_expression(const lltok_entity *entity, uint32_t first, uint32_t end) {
    static const lltok_kind KINDS[] = {LLTOK_NODE_DIExpression, LLTOK_KIND_LEFT_PAREN,
                                       LLTOK_KIND_RIGHT_PAREN};
    return end - first == COUNT_OF(KINDS) &&
           memcmp(entity->token_kind + first, KINDS, sizeof KINDS) == 0;
}

// The rest take the entity of a numbered node.

/// The token that has the node's word.
ALWAYS_INLINE uint32_t token_of_node(const lltok_entity *node) {
    const lltok_kind first = node->token_kind[NODE_START];
    return (uint32_t)NODE_START + (first == LLTOK_WORD_distinct || first == LLTOK_WORD_metadata);
}

ALWAYS_INLINE lltok_kind word_of_node(const lltok_entity *node) {
    return node->token_kind[token_of_node(node)];
}

static inline bool is_distinct_node(const lltok_entity *node) {
    return node->token_kind[NODE_START] == LLTOK_WORD_distinct;
}

/// The first item of a tuple if that is a node's name, as in `!{!1, i32 0}`. Else LLTOK_NONE.
ALWAYS_INLINE uint32_t leading_node_of_tuple(const lltok_entity *node) {
    const uint32_t item = token_of_node(node) + 2;
    return word_of_node(node) == NODE_TUPLE && node->token_kind[item] == LLTOK_KIND_METADATA_ID
               ? item
               : LLTOK_NONE;
}

/// For a node with fields that the parser has accepted: the token of a field's value, or 0 if the
/// field is absent. LLTOK_NONE if the value has several tokens, or follows a nested node.
uint32_t lltok_find_field_value(const lltok_entity *node, lltok_kind field);

#endif
