#include "corpus/input/stretches.h"

#include "lex/scan/scanner.h"
#include "support/locator.h"

lltok_scanner *new_scanner(const struct input_job *job) {
    lltok_scanner *scanner = NULL;
    if (lltok_scanner_new(job->edition, &scanner) != LLTOK_OK)
        return NULL;
    if (job->kernel)
        lltok_scanner_set_kernel(scanner, job->kernel);
    lltok_scanner_set_option(scanner, LLTOK_OPTION_COMMENTS, job->comments);
    lltok_scanner_set_option(scanner, LLTOK_OPTION_MAX_TOKEN_SIZE, job->max_token_size);
    return scanner;
}

// Beginning and ending.

static void begin_stretch(struct tokenizer *self, struct position start, bool starts_text) {
    lltok_scanner_restart(self->scanner, start);
    damage_finder_reset(&self->damage_finder);
    self->in_stretch = true;
    self->stretch.starts_text = starts_text;
    self->stretch.line = start.line;
    if (self->consumer->begin)
        self->consumer->begin(self->consumer->context, self->state, &self->stretch);
    self->stretch.banner = NULL;
}

bool begin_segment(struct tokenizer *self, const char *name, const struct segment *segment,
                   uint64_t line) {
    self->began_at_cut = !segment->first;
    self->assumed_first_line = segment->first ? 1 : line;
    self->line_correction = 0;
    self->has_damage = false;
    self->outcome.texts += segment->first;
    self->name.size = 0;
    if (!buffer_append_padded(&self->name, name, strlen(name), 1))
        return false;
    self->stretch.name = self->name.data;
    self->stretch.is_part = !segment->first && self->consumer->join;
    self->stretch.is_filtered =
        segment->needs_log_filter && self->consumer->reading >= READ_FILTERED;
    if (segment->needs_log_filter) {
        lltok_log_filter_clear(&self->log_filter);
        self->dumps = 0;
    }
    begin_stretch(self, (struct position){segment->offset, self->assumed_first_line, 1},
                  segment->first);
    return true;
}

lltok_status end_stretch(struct tokenizer *self, enum ending ending) {
    if (ending == ENDS_IN_FAULT)
        stages_abandon(&self->stages);
    else if (stages_add(&self->stages, NULL) != LLTOK_OK)
        return self->stages.failure;
    if (self->consumer->end)
        self->consumer->end(self->consumer->context, self->state, ending);
    self->in_stretch = false;
    self->ending = ending;
    return LLTOK_OK;
}

// Damage.

/// Only the first damage of a text is told.
static lltok_status warn_of(struct tokenizer *self, struct damage damage) {
    if (!damage.cause || self->has_damage)
        return LLTOK_OK;
    self->has_damage = true;
    if (self->consumer->reading == READ_TO_CHECK && lltok_is_unpaired(damage))
        return LLTOK_OK;
    damage.position.line -= self->line_correction;
    if (!self->sequencer->synchronize(self->sequencer, true))
        return STOPPED;
    damage.position.line += self->line_correction; // It is known by now.
    struct source *source = self->sequencer->source;
    if (source->damaged_text != self->text_number) {
        char text[DAMAGE_WARNING_SIZE];
        lltok_describe_damage(damage, text);
        self->job->reporter.warn(self->job->reporter.context, self->name.data, text);
    }
    source->damaged_text = self->text_number;
    return LLTOK_OK;
}

static bool looks_for_damage(const struct tokenizer *self) {
    return self->consumer->reading != READ_AS_LEXED && !self->has_damage;
}

bool can_end_stretch(const struct tokenizer *self) {
    return !looks_for_damage(self) || self->damage_finder.open_braces == 0;
}

// Scanning. Each function returns LLTOK_OK, STOPPED or a failure.

static lltok_status synchronize(struct tokenizer *self) {
    return self->sequencer->synchronize(self->sequencer, false) ? LLTOK_OK : STOPPED;
}

static lltok_status show_batch(struct tokenizer *self) {
    const struct consumer *consumer = self->consumer;
    if (consumer->take)
        consumer->take(consumer->context, self->state, self->batch);
    lltok_status status = stages_add(&self->stages, self->batch);
    if (status == LLTOK_OK && looks_for_damage(self))
        status = warn_of(self, lltok_find_damage(&self->damage_finder, self->batch));
    return status ? status : synchronize(self);
}

static lltok_status scan(struct tokenizer *self, const char *bytes, size_t size, bool last) {
    lltok_scanner *scanner = self->scanner;
    lltok_status status = LLTOK_OK;
    lltok_feed(scanner, bytes, size, last ? LLTOK_LAST : 0);
    while (status == LLTOK_OK) {
        status = lltok_next(scanner, self->batch);
        self->next_line = self->batch->line += self->line_correction;
        if (status == LLTOK_OK)
            status = show_batch(self);
    }
    if (status == LLTOK_END && looks_for_damage(self))
        return warn_of(self,
                       lltok_find_damage_at_end(&self->damage_finder, batch_position(self->batch)));
    return status == LLTOK_NEED_INPUT || status == LLTOK_END ? LLTOK_OK : status;
}

static lltok_status scan_filtered(void *tokenizer, const char *text, size_t size) {
    struct tokenizer *self = tokenizer;
    return scan(self, text, size, false);
}

static lltok_status finish_filtered(struct tokenizer *self) {
    return scan(self, "", 0, true);
}

static lltok_status start_dump(void *tokenizer, const struct banner *banner) {
    struct tokenizer *self = tokenizer;
    if (self->consumer->refusal_of_logs && ++self->dumps > 1)
        return REFUSED_LOG;
    lltok_status status = finish_filtered(self);
    if (status == LLTOK_OK)
        status = end_stretch(self, ENDS_AT_CUT);
    if (status == LLTOK_OK) {
        self->stretch.banner = banner;
        begin_stretch(self, batch_position(self->batch), false);
        stages_expect_dump(&self->stages);
    }
    return status;
}

static lltok_status start_loop(void *tokenizer, const char *function, size_t size) {
    stages_expect_loop(&((struct tokenizer *)tokenizer)->stages, function, size);
    return LLTOK_OK;
}

static lltok_status warn_of_line(void *tokenizer, const char *cause) {
    struct tokenizer *self = tokenizer;
    lltok_status status =
        scan_filtered(self, "", 0); // The batch may still be at another text's end.
    return status ? status : warn_of(self, (struct damage){cause, batch_position(self->batch)});
}

static lltok_status scan_through_log_filter(struct tokenizer *self, const char *bytes, size_t size,
                                            bool last) {
    bool filters = self->stretch.is_filtered;
    struct log_sink sink = {self, scan_filtered, start_dump, start_loop, warn_of_line};
    lltok_status status =
        lltok_filter_log(&self->log_filter, bytes, size, last, filters ? &sink : NULL);
    if (status == LLTOK_OK && last && !self->log_filter.found_ir &&
        self->consumer->reading != READ_AS_LOG)
        status = self->consumer->take_module && filters && self->log_filter.place != LOG_NOT_FOUND
                     ? LOG_WITHOUT_IR // Blanked, it would pass for an empty module.
                     : warn_of(self, NO_IR_DAMAGE);
    if (status == LLTOK_OK && filters && last)
        status = finish_filtered(self);
    if (status == LLTOK_OK && !filters)
        status = scan(self, bytes, size, last);
    return status;
}

/// Scans what can matter to the consumer. Each passage in between ends a stretch, as a cut does.
static lltok_status scan_and_skip(struct tokenizer *self, const struct segment *segment,
                                  const char *bytes, bool last) {
    struct skipper skipper = {.consumer = self->consumer,
                              .skimmer = lltok_skimmer_of(self->scanner),
                              .text = bytes,
                              .size = segment->size,
                              .starts_at_cut = segment->first || segment->starts_at_cut,
                              .ends_at_cut = segment->ends_at_cut};
    size_t fed = 0;
    // Only scanning finds a token that is over the limit.
    bool may_skip = skipper.skimmer && segment->size <= self->job->max_token_size;
    for (struct passage passage; may_skip && next_passage(&skipper, &passage);) {
        lltok_status status = scan(self, bytes + fed, passage.start - fed, false);
        if (status != LLTOK_OK)
            return status;
        fed = passage.start;
        if (self->batch->offset != segment->offset + fed || !can_end_stretch(self))
            continue; // It starts inside a string, a comment or braces.
        fed = passage.end;
        uint64_t line = self->next_line - self->line_correction + passage.line_feeds;
        if ((status = end_stretch(self, ENDS_AT_CUT)) != LLTOK_OK)
            return status;
        begin_stretch(self, (struct position){segment->offset + fed, line, 1}, false);
    }
    return scan(self, bytes + fed, segment->size - fed, last);
}

lltok_status scan_bytes(struct tokenizer *self, const struct segment *segment, const char *bytes,
                        bool last) {
    const struct consumer *consumer = self->consumer;
    const lltok_status status =
        consumer->take_bytes ? consumer->take_bytes(self->state, bytes, segment->size) : LLTOK_OK;
    if (status != LLTOK_OK)
        return status;
    if (!consumer->take && !needs_stages(consumer))
        return synchronize(self);
    if (segment->first && looks_for_damage(self) &&
        warn_of(self, lltok_find_odd_line_ends(bytes, segment->size)) == STOPPED)
        return STOPPED;
    if (segment->needs_log_filter)
        return scan_through_log_filter(self, bytes, segment->size, last);
    // The needles do not find the calls of aliases.
    return can_skip(consumer) && !segment->aliases ? scan_and_skip(self, segment, bytes, last)
                                                   : scan(self, bytes, segment->size, last);
}
