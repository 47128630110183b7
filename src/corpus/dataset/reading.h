// How the input layer must read for a maker. Only its users need that layer.
#ifndef LLTOK_CORPUS_DATASET_READING_H
#define LLTOK_CORPUS_DATASET_READING_H

#include "corpus/dataset/maker.h"
#include "corpus/input/consumer.h"
#include "tools/match/filter.h"

/// For makers that take parts whenever the recipe allows.
static inline void set_reading(struct consumer *consumer, const struct recipe *recipe) {
    bool needs_all = encodes_rewritten_text(recipe->flags) || recipe->valid_only;
    bool can_be_cut = !needs_all && (is_by_function(recipe) || !needs_whole_documents(recipe));
    consumer->cuts = can_be_cut ? CUT_AT_ENTITIES : CUT_NOWHERE;
    consumer->needs_lines = is_by_function(recipe);
    consumer->entity_kinds = is_by_function(recipe) ? BODIES : 0;
    consumer->reading = encodes_plain_modules(recipe) ? READ_WITH_WARNINGS : READ_FILTERED;
    consumer->refusal_of_logs = refusal_of_logs(recipe);
    consumer->alias_needles = recipe->pattern ? lltok_callee_needles(recipe->pattern) : NULL;
    consumer->wants_aliases = recipe->pattern && interned_count(consumer->alias_needles) > 0;
}

static inline enum maker_ending maker_ending_of(enum ending ending) {
    static const enum maker_ending ENDINGS[] = {[ENDS_AT_CUT] = INPUT_GOES_ON,
                                                [ENDS_BEFORE_PART] = INPUT_PAUSES,
                                                [ENDS_TEXT] = INPUT_ENDS,
                                                [ENDS_IN_FAULT] = INPUT_FAILS};
    return ENDINGS[ending];
}

#endif
