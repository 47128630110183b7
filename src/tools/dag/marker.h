// Finds what a line of a log says about a dump, whatever a build tool has put before it.
#ifndef LLTOK_TOOLS_DAG_MARKER_H
#define LLTOK_TOOLS_DAG_MARKER_H

#include "tools/dag/lines.h"

enum marker_kind {
    MARKER_NONE,
    MARKER_NODE,        ///< The text should be a node.
    MARKER_TRACE,       ///< A node as -debug shows it in passing, as after `Morphed node:`.
    MARKER_GLOBAL_ISEL, ///< GlobalISel has failed.
    MARKER_FAILURE,     ///< The text follows `Cannot select:`.
    MARKER_FUNCTION,    ///< The text follows `In function:`, which ends a dump.
    MARKER_TITLE,       ///< A dump of -debug starts. The text is its function, or empty.
    MARKER_SIZE,        ///< `SelectionDAG has N nodes:`, with or without a title before it.
};

struct marker {
    enum marker_kind kind;
    struct string_ref text;
    size_t words_before; ///< In its line, those that start with a letter.
    size_t indent;       ///< The spaces just before it.
};

/// The first in the line. Within a dump, less is enough to take a line for a node.
struct marker find_marker(const struct line *line, bool in_dump);

#endif
