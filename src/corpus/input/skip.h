// Finds the ranges of a text that cannot matter to a consumer, so that they need not be scanned.
//
// A range runs from one cut to another. If the first cut is in no token and no braces, then
// neither is the second, and nothing between them would have raised a warning.
#ifndef LLTOK_CORPUS_INPUT_SKIP_H
#define LLTOK_CORPUS_INPUT_SKIP_H

#include "corpus/input/consumer.h"
#include "lex/scan/skimmer.h"

/// Each costs a pass over the text, and scanning it costs about twenty.
enum { MOST_NEEDLES = 12 };

static inline bool are_few_needles(const struct interner *needles) {
    return needles && interned_count(needles) <= MOST_NEEDLES;
}

/// `needles` are the consumer's, or those that stand in for them in a text with aliases.
static inline bool can_skip(const struct consumer *consumer, const struct interner *needles) {
    const uint64_t kinds = consumer->entity_kinds;
    const bool wants_only_symbols = kinds && !(kinds & ~(uint64_t)(ALL_SYMBOLS | BODIES));
    return consumer->cuts == CUT_AT_ENTITIES && (wants_only_symbols || are_few_needles(needles));
}

/// Start with the first six set, and zeros.
struct skipper {
    const struct interner *needles; ///< Without few of them, only metadata is skipped.
    const struct skimmer *skimmer;
    const char *text;
    size_t size;
    /// The end of a text is no cut: its last entity is scanned, to see that it is whole.
    bool starts_at_cut, ends_at_cut;

    size_t searched;
    size_t limit, cut_before_limit; ///< Several ranges may share the search for that cut.
    /// One past where each needle, and last an escape, was found. 0 before the first search.
    size_t found[MOST_NEEDLES + 1];
};

struct skipped_range {
    size_t start, end;
    size_t line_feeds;
};

/// False after the last.
bool next_skipped_range(struct skipper *self, struct skipped_range *range);

#endif
