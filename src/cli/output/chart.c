#include "cli/output/chart.h"

#include "support/decimal.h"

enum { BARS_SHOWN = 20, LONGEST_BAR = 30, NAME_WIDTH = 22, COUNT_WIDTH = 15 };
enum { LONGEST_SUMMED_BAR = 12, MEMBERS_WIDTH = 10 };

static int compare_bars(const void *left, const void *right) {
    const struct bar *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->name, b->name);
}

void sort_bars(struct bar *bars, size_t count) {
    if (count > 0)
        qsort(bars, count, sizeof *bars, compare_bars);
}

size_t add_to_histogram(struct histogram *self, const char *name, size_t size, uint64_t amount) {
    const int64_t number = lltok_intern(&self->names, name, size);
    must(number != NOT_INTERNED);
    if ((size_t)number == ITEM_COUNT(struct bar, self->bars))
        put(&self->bars, &(struct bar){0}, sizeof(struct bar));
    ITEMS(struct bar, self->bars)[number].count += amount;
    ITEMS(struct bar, self->bars)[number].members++;
    return (size_t)number;
}

const struct bar *sort_histogram(struct histogram *self) {
    struct bar *bars = ITEMS(struct bar, self->bars);
    for (size_t i = 0; i < interned_count(&self->names); i++)
        bars[i].name = interned_string(&self->names, i, NULL);
    sort_bars(bars, interned_count(&self->names));
    return bars;
}

void histogram_free(struct histogram *self) {
    interner_free(&self->names);
    buffer_free(&self->bars);
}

void put_count(struct buffer *out, uint64_t count, int width) {
    char digits[MOST_DIGITS] = {0}, grouped[2 * MOST_DIGITS] = {0};
    size_t length = (size_t)(write_decimal(digits, count) - digits);
    for (size_t i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            grouped[at++] = ',';
        grouped[at++] = digits[i];
    }
    put_format(out, "%*s", width, grouped);
}

static void put_share(struct buffer *out, uint64_t count, uint64_t total) {
    put_count(out, count, COUNT_WIDTH);
    put_format(out, " %5.1f%% ", total ? 100 * (double)count / (double)total : 0);
}

/// `longest` is the length for the largest count.
static void put_bar(struct buffer *out, uint64_t count, uint64_t largest, uint64_t longest) {
    for (uint64_t i = 0; i * largest < count * longest; i++)
        put_string(out, "#");
}

void put_chart(struct buffer *out, const char *title, const struct bar *bars, size_t count) {
    if (count == 0)
        return;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += bars[i].count;
    put_format(out, "\n%s (%zu of %zu)\n", title, min_size(count, BARS_SHOWN), count);
    for (const struct bar *bar = bars; bar < bars + min_size(count, BARS_SHOWN); bar++) {
        put_string(out, "  ");
        size_t start = out->size;
        put_escaped(out, bar->name, strlen(bar->name), STYLE_TERMINAL);
        if (out->size - start < NAME_WIDTH)
            pad(out, start, NAME_WIDTH);
        put_share(out, bar->count, total);
        put_bar(out, bar->count, bars[0].count, LONGEST_BAR);
        put_string(out, "\n");
    }
}

/// All of a line but the name. Without `largest`, it has no bar.
static void put_figures(struct buffer *out, struct bar sum, uint64_t total, uint64_t largest) {
    put_share(out, sum.count, total);
    size_t start = out->size;
    put_bar(out, largest ? sum.count : 0, largest, LONGEST_SUMMED_BAR);
    pad(out, start, LONGEST_SUMMED_BAR + 1);
    put_count(out, sum.members, MEMBERS_WIDTH);
    put_string(out, "  ");
}

void put_summed_chart(struct buffer *out, const char *counted, const char *members,
                      const struct bar *bars, size_t count, size_t most) {
    struct bar all = {0};
    for (size_t i = 0; i < count; i++) {
        all.count += bars[i].count;
        all.members += bars[i].members;
    }
    const int between = (int)strlen(" 100.0% ") + LONGEST_SUMMED_BAR + 1;
    put_format(out, "%*s%*s  name\n", COUNT_WIDTH, counted, between + MEMBERS_WIDTH, members);
    put_figures(out, all, all.count, 0);
    put_format(out, "(all %zu)\n", count);
    for (const struct bar *sum = bars; sum < bars + min_size(count, most); sum++) {
        put_figures(out, *sum, all.count, bars[0].count);
        put_escaped(out, sum->name, strlen(sum->name), STYLE_TERMINAL);
        put_string(out, "\n");
    }
}

void put_json_counts(struct buffer *out, const struct bar *bars, size_t count) {
    put_string(out, "{");
    for (size_t i = 0; i < count; i++) {
        put_string(out, i ? ",\"" : "\"");
        put_escaped(out, bars[i].name, strlen(bars[i].name), STYLE_JSON);
        put_string(out, "\":");
        put_number(out, bars[i].count);
    }
    put_string(out, "}");
}
