#include "cli/output/encode_summary.h"

#include "cli/output/chart.h"
#include "cli/system/terminal.h"

#include <inttypes.h>

enum { NAME_WIDTH = 26, COUNT_WIDTH = 13, LONGEST_BAR = 30 };

/// Ends a line whose name starts at `start`. Without `largest` it has no bar.
static void put_figures(struct buffer *out, size_t start, uint64_t count, uint64_t total,
                        uint64_t largest) {
    if (out->size - start < NAME_WIDTH)
        pad(out, start, NAME_WIDTH);
    put_count(out, count, COUNT_WIDTH);
    put_format(out, " %5.1f%%", total ? 100 * (double)count / (double)total : 0);
    for (uint64_t i = 0; largest && i * largest < count * LONGEST_BAR; i++)
        put_string(out, i ? "#" : " #");
    put_string(out, "\n");
}

static void put_line(struct buffer *out, const char *name, uint64_t count, uint64_t total) {
    size_t start = out->size;
    put_format(out, "  %s", name);
    put_figures(out, start, count, total, 0);
}

static void put_dropped(struct buffer *out, const struct manifest *manifest) {
    static const char *const REASONS[UNREADABLE] = {[CUT_SHORT] = "cut short",
                                                    [INVALID] = "in invalid modules",
                                                    [UNMATCHED] = "without the pattern",
                                                    [TOO_SHORT] = "too short",
                                                    [TOO_LONG] = "too long",
                                                    [EXCLUDED] = "like the test set",
                                                    [DUPLICATE] = "duplicates",
                                                    [NEAR_DUPLICATE] = "near-duplicates"};
    uint64_t total = manifest->documents;
    for (enum fate fate = CUT_SHORT; fate < UNREADABLE; fate++)
        total += manifest->dropped[fate];
    size_t start = out->size;
    for (enum fate fate = CUT_SHORT; fate < UNREADABLE; fate++) {
        if (!shows_count(&manifest->recipe, fate, manifest->dropped[fate]))
            continue;
        if (out->size == start) {
            put_string(out, "\nDropped, of ");
            put_count(out, total, 0);
            put_string(out, " documents\n");
        }
        put_line(out, REASONS[fate], manifest->dropped[fate], total);
    }
}

static void put_splits(struct buffer *out, const struct manifest *manifest) {
    const struct splits *splits = &manifest->splits;
    if (splits->count > 0)
        put_string(out, "\nSplits\n");
    for (size_t i = 0; i < splits->count; i++)
        put_line(out, splits->names[i], splits->documents[i], manifest->documents);
}

/// There is at least one document.
static void put_lengths(struct buffer *out, const uint64_t *lengths, uint64_t total) {
    size_t first = 0, end = LENGTH_CLASSES;
    while (lengths[first] == 0)
        first++;
    while (lengths[end - 1] == 0)
        end--;
    uint64_t largest = 0;
    for (size_t bit = first; bit < end; bit++)
        largest = lengths[bit] > largest ? lengths[bit] : largest;
    put_string(out, "\nIds in a document\n");
    for (size_t bit = first; bit < end; bit++) {
        size_t start = out->size;
        put_string(out, "  ");
        put_count(out, bit ? UINT64_C(1) << bit : 0, 0);
        put_string(out, " to ");
        put_count(out, (UINT64_C(2) << bit) - 1, 0);
        put_figures(out, start, lengths[bit], total, largest);
    }
}

void print_encode_summary(const char *folder, const struct store_writer *writer) {
    const struct manifest *manifest = &writer->manifest;
    complain("%s: documents: %" PRIu64 ", ids: %" PRIu64 ", duplicates dropped: %" PRIu64, folder,
             manifest->documents, manifest->ids, manifest->dropped[DUPLICATE]);
    struct buffer out = {0};
    put_dropped(&out, manifest);
    put_splits(&out, manifest);
    if (manifest->documents > 0)
        put_lengths(&out, writer->lengths, manifest->documents);
    fputs(as_string(&out), stderr);
    buffer_free(&out);
}
