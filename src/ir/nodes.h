// The fields of metadata nodes, and the nodes that are attached to things.
#ifndef LLTOK_IR_NODES_H
#define LLTOK_IR_NODES_H

#include "ir/debug_info.h"
#include "ir/view.h"

/// Takes the entity of a numbered node.
static inline bool is_debug_node(const lltok_entity *node) {
    const uint32_t word = token_of_node(node);
    return word < node->token_count && lltok_is_debug_info(DEBUG_NODE, token_text(node, word) + 1,
                                                           token_length(node, word) - 1);
}

/// Stores the values of some fields of a node or a node's name, and NO_ID for each that is absent
/// or `null`. Returns the node's word, or 0 if it is no node or has an error. It interns only those
/// values, and so is several times as fast as resolve_node(). The view moves to the node.
lltok_kind lltok_read_fields(struct view *view, ir_id node, const lltok_kind *fields, size_t count,
                             ir_id *values);

/// The first item of a module flag, which says how it is merged.
enum { FIRST_BEHAVIOR = 1, REQUIRE_BEHAVIOR = 3, LAST_BEHAVIOR = 8 };

/// False unless a field's value is a number from 0 up to `most`. An absent field is 0.
bool lltok_number_in_field(const struct ir *ir, ir_id value, uint32_t most, uint32_t *number);

/// Stores the span of each operand or field of the view's node, and returns how many there are. For
/// a variable, whose head must have been parsed, those are the elements of its initializer, each
/// with its type. There are none if it has an error.
size_t lltok_list_items(struct view *view, struct buffer *items);

/// The operand that attaches a node with this name to a statement, or to the entity itself for
/// LLTOK_NONE. The syntax must be that of the view's entity. LLTOK_NONE if there is none.
uint32_t lltok_find_attachment(struct view *view, const lltok_syntax *syntax, uint32_t statement,
                               const char *name);

/// As lltok_bytes_at() for such an operand's name, but it copies only one that has an escape.
ALWAYS_INLINE const char *name_of_attachment(struct view *view, const lltok_syntax *syntax,
                                             uint32_t operand, size_t *size) {
    const uint32_t token = syntax->operand_first[operand];
    const char *name = token_text(entity_of(view), token) + 1;
    *size = token_length(entity_of(view), token) - 1;
    // `dbg` is by far the commonest. An escape takes three bytes, so it would start such a name.
    const bool has_escape =
        *size <= strlen("dbg") ? *name == '\\' : memchr(name, '\\', *size) != NULL;
    return has_escape ? lltok_bytes_at(view, token, size) : name;
}

/// With any comma before it.
static inline struct span span_of_attachment(const lltok_syntax *syntax, uint32_t operand) {
    return (struct span){with_comma_before(syntax->entity, syntax->operand_first[operand]),
                         syntax->operand_end[operand]};
}

/// Without its name.
static inline struct span span_of_node(const lltok_syntax *syntax, uint32_t operand) {
    return (struct span){syntax->operand_first[operand] + 1, syntax->operand_end[operand]};
}

/// The node that such an operand attaches, or its name.
ir_id lltok_attached_node(struct view *view, const lltok_syntax *syntax, uint32_t operand);

#endif
