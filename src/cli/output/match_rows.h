// Writes the matches of one function, for people.
#ifndef LLTOK_CLI_OUTPUT_MATCH_ROWS_H
#define LLTOK_CLI_OUTPUT_MATCH_ROWS_H

#include "corpus/tables/matches.h"

/// Fills `lines` with a uint64_t for each statement: its line, or 0 if no match has it.
void locate_matches(struct buffer *lines, const struct match_lister *matches);

/// `label` names the pattern, or is NULL. The lister's cells say where the root is in the source.
void put_readable_match(struct buffer *out, const char *file, const struct match_lister *matches,
                        const lltok_match *match, const uint64_t *lines, const char *label);

#endif
