// The id of the type, the constant or the metadata that some of an entity's tokens spell. Each
// function reports what is wrong in them, and then returns NO_ID.
#ifndef LLTOK_IR_EVALUATE_H
#define LLTOK_IR_EVALUATE_H

#include "ir/types.h"

/// Interning a large constant or a node costs time and memory, which a check can spare.
enum evaluation {
    FIND_ERRORS, ///< The result is NO_ID, or an immediate for a small integer.
    FIND_VALUE,
};

/// Where the id of this text is kept. It is NO_ID if the text has not been read in this role
/// lately.
ir_id *lltok_recall_text(struct view *view, struct span span, uint32_t role);

ir_id lltok_evaluate_type(struct view *view, struct span span);

ALWAYS_INLINE ir_id type_at(struct view *view, struct span span) {
    const ir_id type = view->ir->word_types[kind_at(view, span.first)];
    return LIKELY((type != NO_ID) & (span.end == span.first + 1)) ? type
                                                                  : lltok_evaluate_type(view, span);
}

/// The type may be NO_ID. The result then has one only if the constant is an expression.
struct value lltok_constant_at(struct view *view, ir_id type, struct span span,
                               enum evaluation evaluation);

/// The goal is one of those for metadata. A node that is given by its name stays a name.
ir_id lltok_metadata_at(struct view *view, enum goal goal, struct span span,
                        enum evaluation evaluation);

/// For a view of a named type.
ir_id lltok_read_type_definition(struct view *view);

/// What `!0` or `!name` stands for, or NO_ID.
ir_id lltok_node_named(struct ir *ir, symbol_id symbol);

/// The same for a name as an immediate. Any other id is returned as it is.
static inline ir_id resolve_node(struct ir *ir, ir_id id) {
    return immediate_of(id) == IMMEDIATE_NODE_NAME ? lltok_node_named(ir, payload_of(id)) : id;
}

#endif
