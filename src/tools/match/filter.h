// Which words of a pattern are the most telling, so that they can be looked for first.
#ifndef LLTOK_TOOLS_MATCH_FILTER_H
#define LLTOK_TOOLS_MATCH_FILTER_H

#include <lltok/match.h>

#include "support/interner.h"

struct graph;

/// Adds strings, none empty, so that the unescaped text of any function with a match holds one of
/// them. False if memory is short.
bool lltok_list_pattern_needles(const lltok_pattern *pattern, struct interner *needles);

/// Fills the pattern's `callees`. False if memory is short.
bool lltok_note_callees(lltok_pattern *pattern, const struct graph *graph);

/// Strings, one of which is in each name that the pattern seeks a call of. Intrinsics have no
/// aliases, and are left out.
const struct interner *lltok_callee_needles(const lltok_pattern *pattern);

#endif
