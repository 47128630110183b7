// Finds what a line of a log says about a dump, whatever a build tool has put before it.
#ifndef LLTOK_DAG_LANDMARK_H
#define LLTOK_DAG_LANDMARK_H

#include "dag/text.h"

enum landmark_kind {
    LANDMARK_NONE,
    LANDMARK_NODE,     ///< The text should be a node.
    LANDMARK_FAILURE,  ///< The text follows `Cannot select:`.
    LANDMARK_FUNCTION, ///< The text follows `In function:`, which ends a dump.
    LANDMARK_TITLE,    ///< A dump of -debug starts. The text is its function, or empty.
    LANDMARK_SIZE,     ///< `SelectionDAG has N nodes:`, with or without a title before it.
};

struct landmark {
    enum landmark_kind kind;
    struct text text;
};

/// The first in the line. Within a dump, less is enough to take a line for a node.
struct landmark find_landmark(struct text line, bool in_dump);

#endif
