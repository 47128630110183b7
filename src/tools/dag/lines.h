// Cuts a log, which comes a few bytes at a time, into lines. All zeros is the start of a log.
#ifndef LLTOK_TOOLS_DAG_LINES_H
#define LLTOK_TOOLS_DAG_LINES_H

#include "support/must.h"
#include "support/string_ref.h"

#define LONGEST_LINE_MIB 16
enum { LONGEST_LINE = LONGEST_LINE_MIB << 20 };

struct lines {
    struct buffer held; ///< The start of a line that has not ended yet.
    uint64_t ended;
    bool after_carriage_return;
    bool skipping; ///< The line was too long, and has been given out already.
};

struct line {
    struct string_ref untrimmed; ///< Without colour codes and a byte order mark.
    struct string_ref text;      ///< Also without blanks at either end.
    uint64_t number;
    bool too_long; ///< Then `text` is only its start.
};

/// Takes bytes until there is a line, which lasts until the next call. False if they run out first.
bool next_line(struct lines *lines, struct string_ref *bytes, struct line *line);

#endif
