// Parses one node: `ID: type{,type} = opcode [flags] [details] operands [, location]`.
#ifndef LLTOK_TOOLS_DAG_NODE_H
#define LLTOK_TOOLS_DAG_NODE_H

#include "support/must.h"
#include "support/take.h"

/// Views of the parsed text. Start with zeros; the buffers are used again by each parse.
struct node {
    struct string_ref text;
    struct string_ref id;
    struct string_ref types; ///< With commas between them.
    struct string_ref opcode;
    struct buffer operands; ///< Of struct string_ref.
    /// Of struct string_ref, in order: the node's id, its operands' without their result numbers,
    /// and the addresses in details.
    struct buffer ids;
    bool assembly_is_next; ///< While parsing: the next symbol is the text of inline assembly.
};

/// An address or `tN`.
ALWAYS_INLINE bool take_id(struct string_ref *text) {
    struct string_ref rest = *text;
    bool found = take(&rest, "0x") ? take_while(&rest, is_hex_digit)
                                   : take(&rest, "t") && take_while(&rest, is_digit);
    if (found)
        *text = rest;
    return found;
}

/// `ID: types = `, which tells a node from other text. Sets `id` and `types`.
bool take_node_head(struct string_ref *text, struct node *node);

/// Whether the text holds the quote that ends inline assembly, and the operand that follows that.
bool has_end_of_assembly(struct string_ref text);

/// NULL if all of the text is one node, else what is wrong with it. A comment with the node's
/// address is left out of its text.
const char *parse_node(struct string_ref text, struct node *node);

void node_free(struct node *node);

#endif
