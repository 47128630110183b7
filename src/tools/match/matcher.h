// What the other tools may ask of a matcher, beyond <lltok/match.h>.
#ifndef LLTOK_TOOLS_MATCH_MATCHER_H
#define LLTOK_TOOLS_MATCH_MATCHER_H

#include <lltok/match.h>

#include "tools/match/operands.h"

/// As lltok_pattern_may_match(), but it rules out more: it parses the instructions that have the
/// pattern's opcodes into `scratch`. It ends any search.
bool lltok_is_worth_parsing(lltok_matcher *matcher, const lltok_pattern *pattern,
                            const lltok_entity *entity, lltok_syntax *scratch);

struct aliases;

/// The matcher follows these aliases from now on, in place of its own. They are those of a whole
/// text, and may be NULL.
void lltok_match_through_aliases(lltok_matcher *matcher, const struct aliases *aliases);

/// Whether a condition has depended on the function's control flow, since the matcher's start.
bool lltok_has_used_flow(const lltok_matcher *matcher);

/// Whether the cause of its latest LLTOK_ERROR_RANGE was a constant that is too wide for a
/// condition.
bool lltok_met_wide_constant(const lltok_matcher *matcher);

/// The token of a decimal such as 255 that has met its bits as a negative number, such as `i8 -1`,
/// since the search started. It is empty if there is none.
struct token_range lltok_signed_miss(const lltok_matcher *matcher);

/// Until it is started again, the search that has just been started lets such decimals match.
void lltok_match_decimals_by_bits(lltok_matcher *matcher);

#endif
