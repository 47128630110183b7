// Writes the calls of a linked call graph: as rows, for people, or as a Graphviz graph.
#ifndef LLTOK_CLI_OUTPUT_CALL_ROWS_H
#define LLTOK_CLI_OUTPUT_CALL_ROWS_H

#include "cli/output/readable.h"
#include "corpus/tables/calls.h"

struct call_style {
    enum format format;
    field_set shown;       ///< Text and graphs go by it too.
    bool draws_intrinsics; ///< They would crowd most graphs.
};

struct name name_of_node(const struct call_graph *graph, const struct call_node *node);

/// Writes to the output, with any header, and returns how many calls were not passed over.
size_t write_calls(const struct call_graph *graph, struct call_style style);

#endif
