// Quick tests that a function must pass if a graph has a match in it.
#ifndef LLTOK_TOOLS_MATCH_MAY_MATCH_H
#define LLTOK_TOOLS_MATCH_MAY_MATCH_H

#include "tools/match/compare.h"

/// Looks only at the kinds of its tokens.
bool lltok_has_opcodes(const lltok_entity *entity, const struct graph *graph);

/// Parses the instructions with those opcodes into `scratch`, one at a time. That must be the
/// comparer's syntax.
bool lltok_has_instructions(struct comparer *comparer, lltok_syntax *scratch,
                            const lltok_entity *entity, const struct graph *graph);

#endif
