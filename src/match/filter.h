// Which words of a pattern are the most telling, so that they can be looked for first.
#ifndef LLTOK_MATCH_FILTER_H
#define LLTOK_MATCH_FILTER_H

#include <lltok/match.h>

#include "support/interner.h"

/// Fills the pattern's `by_rarity`.
void lltok_sort_by_rarity(lltok_pattern *pattern);

/// Adds strings, none empty, so that the unescaped text of any function with a match holds one of
/// them. False if memory is short.
bool lltok_list_pattern_needles(const lltok_pattern *pattern, struct interner *needles);

#endif
