// Counts by name, as a bar chart or for programs.
#ifndef LLTOK_CLI_CHART_H
#define LLTOK_CLI_CHART_H

#include "cli/escape.h"

struct bar {
    const char *name; ///< Ours, so it needs no escaping.
    uint64_t count;
};

/// Puts the largest first, and returns how many are not 0.
size_t sort_bars(struct bar *bars, size_t count);

// These take sorted bars.
void put_chart(struct buffer *out, const char *title, const struct bar *bars, size_t count);
void put_json_counts(struct buffer *out, const struct bar *bars, size_t count);

/// With commas between the thousands, right-aligned.
void put_count(struct buffer *out, uint64_t count, int width);

#endif
