#include "corpus/dataset/survey.h"

#include "corpus/dataset/ties.h"
#include "stream/entity/each.h"
#include "stream/outline/outline.h"
#include "tools/match/matcher.h"

static void on_symbol(void *context, const lltok_symbol *symbol) {
    struct survey *self = context;
    if (symbol->kind != LLTOK_SYMBOL_FUNCTION || !symbol->defined)
        return;
    // A module goes on after a stray brace, and so has the rest of the function.
    enum body_end end = lltok_outline_body_end(self->outline);
    bool is_cut_short = is_by_function(self->recipe) ? end != BODY_IS_WHOLE : end == BODY_IS_OPEN;
    struct finding finding = {
        {symbol->instructions, symbol->line, symbol->offset, symbol->length, is_cut_short},
        .matches = !self->pattern,
        .tie = lltok_tie_of_name(self->recipe, symbol->name, symbol->name_size, symbol->linkage,
                                 symbol->numbered)};
    if (!buffer_append(&self->findings, &finding, sizeof finding))
        self->failure = LLTOK_ERROR_MEMORY;
}

lltok_status lltok_survey_open(struct survey *self, const struct recipe *recipe) {
    *self = (struct survey){.recipe = recipe, .pattern = recipe->pattern};
    lltok_status status =
        lltok_outline_new(recipe->edition, on_symbol, NULL, NULL, self, &self->outline);
    if (status != LLTOK_OK || !self->pattern)
        return status;
    if (!(self->syntax = lltok_syntax_new()) || !(self->matcher = lltok_matcher_new()) ||
        lltok_splitter_new(recipe->edition, &self->splitter) != LLTOK_OK)
        return LLTOK_ERROR_MEMORY;
    return lltok_splitter_set_option(self->splitter, LLTOK_SPLITTER_KINDS,
                                     1 << LLTOK_SYMBOL_FUNCTION);
}

void lltok_survey_close(struct survey *self) {
    lltok_outline_free(self->outline);
    buffer_free(&self->findings);
    lltok_splitter_free(self->splitter);
    lltok_syntax_free(self->syntax);
    lltok_matcher_free(self->matcher);
}

static lltok_status search(struct survey *self, const lltok_entity *function, bool *matches) {
    if (!lltok_is_worth_parsing(self->matcher, self->pattern, function, self->syntax))
        return LLTOK_OK;
    const lltok_match *match = NULL;
    lltok_status status = lltok_syntax_parse(self->syntax, function);
    if (status == LLTOK_OK)
        status = lltok_matcher_start(self->matcher, self->pattern, self->syntax);
    if (status != LLTOK_OK)
        return status;
    status = lltok_matcher_next(self->matcher, &match);
    *matches = status == LLTOK_OK;
    return status == LLTOK_ERROR_RANGE ? STATUS_TOO_MANY_FITS : status < 0 ? status : LLTOK_OK;
}

/// The splitter ends each function at the batch where the outline does.
static lltok_status search_function(void *survey, const lltok_entity *entity) {
    struct survey *self = survey;
    if (!entity->defined || self->searched == ITEM_COUNT(struct finding, self->findings))
        return LLTOK_OK;
    return search(self, entity, &ITEMS(struct finding, self->findings)[self->searched++].matches);
}

lltok_status lltok_survey_add(struct survey *self, const lltok_batch *batch) {
    if (self->taken == ITEM_COUNT(struct finding, self->findings))
        self->findings.size = self->taken = self->searched = 0;
    lltok_status status =
        batch ? lltok_outline_add(self->outline, batch) : lltok_outline_finish(self->outline);
    if (self->failure)
        return self->failure;
    return status == LLTOK_OK && self->pattern
               ? for_each_entity(self->splitter, batch, search_function, self)
               : status;
}

bool lltok_survey_next(struct survey *self, struct finding *finding) {
    if (self->taken == ITEM_COUNT(struct finding, self->findings))
        return false;
    *finding = ITEMS(struct finding, self->findings)[self->taken++];
    return true;
}
