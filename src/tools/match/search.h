// The search for one graph of a pattern in one function.
#ifndef LLTOK_TOOLS_MATCH_SEARCH_H
#define LLTOK_TOOLS_MATCH_SEARCH_H

#include "tools/match/compare.h"
#include "tools/match/phi.h"
#include "tools/match/relations.h"

/// The latest way in which a node that shares no name has fitted a `phi`. Many roots may share
/// that.
struct known_pairing {
    uint32_t statement;
    struct pairing pairing;
};

/// What the searches for all graphs share.
struct workspace {
    struct comparer comparer;
    struct relations relations;
    bool lacks_bits;            ///< A condition has met a constant that is too wide for it.
    int64_t budget;             ///< Once it is not above 0, a failed attempt proves nothing.
    uint32_t *bindings;         ///< An operand for each variable.
    uint32_t bound[MOST_NODES]; ///< A statement for each node.
};

/// All zeros is an empty one.
struct search {
    const struct graph *graph;
    struct workspace *work;
    struct buffer fits;     ///< By statement.
    struct buffer pairings; ///< Of struct known_pairing, by node.
};

/// False if memory is short.
bool lltok_search_start(struct search *self, const struct graph *graph, struct workspace *work);

/// On success the workspace has the graph's variables and nodes.
bool lltok_matches_at(struct search *self, uint32_t root);

/// Whether the graph's condition is true of what the workspace has.
bool lltok_meets_condition(struct workspace *work, const struct graph *graph);

static inline void search_free(struct search *self) {
    buffer_free(&self->fits);
    buffer_free(&self->pairings);
}

#endif
