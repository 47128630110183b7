// The patterns that the user gives, compiled.
#ifndef LLTOK_CLI_FLAGS_GIVEN_PATTERNS_H
#define LLTOK_CLI_FLAGS_GIVEN_PATTERNS_H

#include <lltok/match.h>

#include "support/must.h"

/// Ends the program if the pattern is wrong, with a caret under the place. `name` says in that
/// message where the text is from. `flags` are those of lltok_pattern_new().
/// Each of the conditions, which end with a NULL or are NULL, is added as a `where`.
lltok_pattern *compile_pattern(const char *name, const char *text, uint32_t flags,
                               const char *const *conditions);

/// The same for the text of a file, or of standard input for `-`.
lltok_pattern *compile_pattern_file(const char *path, uint32_t flags,
                                    const char *const *conditions);

#endif
