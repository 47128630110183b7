#include "corpus/input/skip.h"

#include "support/position.h"

/// Scanning a shorter range costs less than stopping and starting the consumer.
enum { WORTH_SKIPPING = 256 };

static size_t find(const struct skipper *self, size_t from, const char *needle, size_t size) {
    return from + self->skimmer->find((const uint8_t *)self->text + from, self->size - from,
                                      (const uint8_t *)needle, size);
}

/// A backslash after the quote that opens a name, which could spell anything. `from` is in no name.
static size_t find_escaped_name(const struct skipper *self, size_t from) {
    const char *at = self->text + from, *const end = self->text + self->size;
    for (const char *backslash; at && (backslash = memchr(at, '\\', (size_t)(end - at)));) {
        const char *quote = memrchr(at, '"', (size_t)(backslash - at));
        if (quote && quote > self->text &&
            (quote[-1] == '@' || quote[-1] == '%' || quote[-1] == '$'))
            return (size_t)(backslash - self->text);
        at = memchr(backslash, '"', (size_t)(end - backslash));
    }
    return self->size;
}

static size_t find_first_needle(struct skipper *self, size_t from) {
    const struct interner *needles = self->needles;
    size_t first = self->size, count = interned_count(needles);
    for (size_t i = 0; i <= count; i++) {
        size_t size = 0;
        const char *needle = i < count ? interned_string(needles, i, &size) : NULL;
        if (self->found[i] <= from)
            self->found[i] =
                1 + (i < count ? find(self, from, needle, size) : find_escaped_name(self, from));
        first = min_size(first, self->found[i] - 1);
    }
    return first;
}

/// The next cut at which a range may start. Without needles, only metadata is worth a try.
static size_t find_start(const struct skipper *self, bool has_needles) {
    size_t from = self->searched;
    if (from == 0 && self->starts_at_cut && (has_needles || *self->text == '!'))
        return 0;
    return find_entity_cut_after(self->text, self->size,
                                 has_needles ? from : find(self, from, "\n!", 2));
}

/// Whether no brace is open at `end`, which is a line's start in the text that was skimmed.
static bool is_outside_braces(const struct skipper *self, const char *text, size_t end,
                              struct skimmed whole) {
    struct skimmed rest = self->skimmer->skim((const uint8_t *)text + end, whole.size - end, false);
    return end + rest.size == whole.size && rest.open_braces == whole.open_braces;
}

bool next_skipped_range(struct skipper *self, struct skipped_range *range) {
    bool has_needles = are_few_needles(self->needles);
    while (self->searched < self->size) {
        size_t start = find_start(self, has_needles);
        size_t limit = has_needles ? find_first_needle(self, start) : self->size;
        self->searched = limit + 1;
        if (limit - start < WORTH_SKIPPING)
            continue;
        const char *text = self->text + start;
        size_t size = self->size - start;
        if (limit != self->limit)
            self->cut_before_limit =
                limit == self->size && self->ends_at_cut
                    ? limit
                    : start + find_cut_before(text, size, limit - start, CUT_AT_ENTITIES);
        self->limit = limit;
        limit = max_size(self->cut_before_limit, start);
        struct skimmed plain =
            self->skimmer->skim((const uint8_t *)text, limit - start, !has_needles);
        size_t end = plain.size;
        if (start + end < limit) {
            self->searched = start + end + 1;
            end = find_cut_before(text, size, end, CUT_AT_ENTITIES);
        }
        if (end >= WORTH_SKIPPING && is_outside_braces(self, text, end, plain)) {
            *range = (struct skipped_range){start, start + end,
                                            plain.line_feeds -
                                                count_line_feeds(text + end, plain.size - end)};
            return true;
        }
    }
    return false;
}
