// Makes a test of a pass's run: a module, and the pipeline with which `opt` does the same to it.
#ifndef LLTOK_TOOLS_PASSES_REPLAY_H
#define LLTOK_TOOLS_PASSES_REPLAY_H

#include "tools/passes/follower.h"

struct replay {
    struct string_ref pipeline; ///< For `opt -passes=`. Empty if it is not known. It has no quote.
    /// What else the pass goes by, which a dump does not hold. NULL ends the list.
    const char *needs[4];
};

struct replay replay_of(const struct outcome *outcome);

/// Appends as much of the module as the pass looks at. `snapshot` is one of the outcome's, and must
/// hold a whole function. `missing` gets the first name that has no definition, if there is one.
lltok_status append_module(struct buffer *out, lltok_edition edition, const struct outcome *outcome,
                           const struct snapshot *snapshot, struct buffer *missing);

#endif
