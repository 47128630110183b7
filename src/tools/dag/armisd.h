// What is known of the ARM back end's nodes.
#ifndef LLTOK_TOOLS_DAG_ARMISD_H
#define LLTOK_TOOLS_DAG_ARMISD_H

#include "support/take.h"

struct armisd_facts {
    unsigned position; ///< 0 if LLVM 14 lacks the node. Then `memory` says nothing.
    bool memory;
};

static inline bool is_armisd(struct string_ref opcode) {
    return starts_with(opcode, "ARMISD::");
}

/// NULL for an opcode that armisd.def lacks.
const struct armisd_facts *armisd_find(struct string_ref opcode);

#endif
