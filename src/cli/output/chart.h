// Counts by name, as a bar chart or for programs.
#ifndef LLTOK_CLI_OUTPUT_CHART_H
#define LLTOK_CLI_OUTPUT_CHART_H

#include "cli/output/escape.h"
#include "support/interner.h"

struct bar {
    const char *name; ///< Any text: it is escaped where it is written.
    uint64_t count;
    uint64_t members; ///< How many amounts a histogram has added up in it.
};

/// Puts the largest first, and equal ones in the order of their names.
void sort_bars(struct bar *bars, size_t count);

/// Adds up amounts by name. All zeros is an empty one.
struct histogram {
    struct interner names;
    struct buffer bars;
};

/// Returns the name's number, which counts from 0 in the order in which names first come.
size_t add_to_histogram(struct histogram *self, const char *name, size_t size, uint64_t amount);

/// There are as many bars as names. Nothing may be added afterwards.
const struct bar *sort_histogram(struct histogram *self);

void histogram_free(struct histogram *self);

// These take sorted bars.
void put_chart(struct buffer *out, const char *title, const struct bar *bars, size_t count);
void put_json_counts(struct buffer *out, const struct bar *bars, size_t count);

/// For long names, which go last. It shows the `most` largest bars under the totals of all.
/// `counted` and `members` head those two columns.
void put_summed_chart(struct buffer *out, const char *counted, const char *members,
                      const struct bar *bars, size_t count, size_t most);

/// With commas between the thousands, right-aligned.
void put_count(struct buffer *out, uint64_t count, int width);

#endif
