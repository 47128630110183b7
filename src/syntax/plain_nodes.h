// Half of a debug build is nodes, whose tokens have few sequences of kinds. Each such shape is
// parsed once, and after that recognized.
//
// A node is plain if the parser accepts it for its kinds alone, and it holds no type or constant.
// Only an undefined name can then be wrong in it.
#ifndef LLTOK_SYNTAX_PLAIN_NODES_H
#define LLTOK_SYNTAX_PLAIN_NODES_H

#include "syntax/nodes.h"

/// The shapes that have been parsed. Start with zeros.
struct node_shapes {
    struct node_shape *slots;
    struct term_parser parser;
};

/// Takes the kinds after `!0 =`. If the node is plain, it stores a bit for each that is a node's
/// name. False may also mean that the node is long, or that memory is short.
bool lltok_is_plain_node(struct node_shapes *self, const lltok_kind *kinds, size_t count,
                         uint64_t *names);

static inline void node_shapes_free(struct node_shapes *self) {
    free(self->slots);
    self->slots = NULL;
    term_parser_free(&self->parser);
}

#endif
