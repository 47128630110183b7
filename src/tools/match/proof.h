// What the two readers of a pattern that is spelled as a function share. One reads the root and
// what it uses, and the other the remaining instructions, which are the proof's premises.
#ifndef LLTOK_TOOLS_MATCH_PROOF_H
#define LLTOK_TOOLS_MATCH_PROOF_H

#include "support/decimal.h"
#include "tools/match/builder.h"
#include "tools/match/operands.h"

struct proof {
    struct builder *builder;
    lltok_syntax *syntax;
    bool has_exact_types;
    uint32_t statements[MOST_NODES]; ///< By node.
    uint32_t read_nodes;
    uint32_t ret; ///< The statement that returns the root.
    char digits[MOST_DIGITS];
};

static inline bool refuse_statement(struct proof *self, uint32_t statement, const char *cause) {
    return lltok_refuse(self->builder, self->syntax->statement_first[statement],
                        self->syntax->statement_end[statement], "%s", cause);
}

/// LLTOK_NONE if the statement has none.
static inline uint32_t node_of(const struct proof *self, uint32_t statement) {
    for (uint32_t node = 0; node < self->builder->graph->node_count; node++)
        if (self->statements[node] == statement)
            return node;
    return LLTOK_NONE;
}

/// Stores the node of a statement, which it adds if there is none yet.
bool lltok_find_node(struct proof *self, uint32_t statement, uint32_t *node);

/// Fills in the nodes that were added, and adds those that they use.
bool lltok_read_new_nodes(struct proof *self);

/// Without its sigil. It lasts until the next call.
const char *lltok_name_of_local(struct proof *self, uint32_t local, size_t *size);

/// Makes nodes and conditions of the instructions that the root does not use, or refuses them.
bool lltok_read_premises(struct proof *self);

#endif
