#include "cli/chart.h"

#include "support/decimal.h"

enum { BARS_SHOWN = 20, LONGEST_BAR = 30, NAME_WIDTH = 22, COUNT_WIDTH = 15 };

static int compare_bars(const void *left, const void *right) {
    const struct bar *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->name, b->name);
}

size_t sort_bars(struct bar *bars, size_t count) {
    qsort(bars, count, sizeof *bars, compare_bars);
    while (count > 0 && bars[count - 1].count == 0)
        count--;
    return count;
}

void put_count(struct buffer *out, uint64_t count, int width) {
    char digits[MOST_DIGITS], grouped[2 * MOST_DIGITS] = {0};
    size_t length = (size_t)(write_decimal(digits, count) - digits);
    for (size_t i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            grouped[at++] = ',';
        grouped[at++] = digits[i];
    }
    put_format(out, "%*s", width, grouped);
}

void put_chart(struct buffer *out, const char *title, const struct bar *bars, size_t count) {
    if (count == 0)
        return;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += (double)bars[i].count;
    put_format(out, "\n%s (%zu of %zu)\n", title, min_size(count, BARS_SHOWN), count);
    for (const struct bar *bar = bars; bar < bars + min_size(count, BARS_SHOWN); bar++) {
        put_format(out, "  %-*s", NAME_WIDTH, bar->name);
        put_count(out, bar->count, COUNT_WIDTH);
        put_format(out, " %5.1f%% ", 100 * (double)bar->count / total);
        for (uint64_t i = 0; i * bars[0].count < bar->count * LONGEST_BAR; i++)
            put_string(out, "#");
        put_string(out, "\n");
    }
}

void put_json_counts(struct buffer *out, const struct bar *bars, size_t count) {
    put_string(out, "{");
    for (size_t i = 0; i < count; i++) {
        put_format(out, "%s\"%s\":", i ? "," : "", bars[i].name);
        put_number(out, bars[i].count);
    }
    put_string(out, "}");
}
