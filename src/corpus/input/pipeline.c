#include "corpus/input/pipeline.h"

#include "corpus/input/skip.h"
#include "ir/reader.h"
#include "lex/scan/scanner.h"
#include "stream/entity/alias_chains.h"
#include "stream/entity/entity.h"
#include "stream/outline/outline.h"
#include "support/locator.h"

/// A consumer that holds whole texts would otherwise fill the memory with one that is not IR.
enum { MOST_HELD_WITHOUT_IR = 64 << 20 };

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

// The stages.

bool pipeline_open(struct pipeline *self, const struct input_job *job) {
    const struct consumer *consumer = self->consumer;
    self->max_token_size = job->max_token_size;
    if (!self->scanner) {
        self->scanner = new_scanner(job);
        self->batch = lltok_batch_new();
    }
    if (!self->scanner || !self->batch)
        return false;
    if ((consumer->take_symbol || consumer->take_instruction) &&
        lltok_outline_new(job->edition, consumer->take_symbol, consumer->take_instruction, NULL,
                          self->state, &self->outline) != LLTOK_OK)
        return false;
    if (consumer->take_entity) {
        if (lltok_splitter_new(job->edition, &self->splitter) != LLTOK_OK)
            return false;
        lltok_splitter_set_option(self->splitter, LLTOK_SPLITTER_KINDS, consumer->entity_kinds);
    }
    if (consumer->take_module)
        self->modules = lltok_new_module_reader(job->edition, consumer->take_module, self->state);
    if (self->modules && consumer->reading == READ_TO_CHECK)
        lltok_expect_check(self->modules);
    return !consumer->take_module || self->modules;
}

void pipeline_close(struct pipeline *self) {
    lltok_scanner_free(self->scanner);
    lltok_batch_free(self->batch);
    lltok_outline_free(self->outline);
    lltok_splitter_free(self->splitter);
    lltok_free_module_reader(self->modules);
    lltok_log_filter_clear(&self->log_filter);
    buffer_free(&self->name);
}

/// Takes the next batch, or with NULL the end of the stretch.
static lltok_status add_to_stages(struct pipeline *self, const lltok_batch *batch) {
    if (!self->failure && self->outline)
        self->failure =
            batch ? lltok_outline_add(self->outline, batch) : lltok_outline_finish(self->outline);
    if (!self->failure && self->splitter)
        self->failure =
            for_each_entity(self->splitter, batch, self->consumer->take_entity, self->state);
    if (!self->failure && self->modules)
        self->failure =
            batch ? lltok_read_modules(self->modules, batch) : lltok_finish_modules(self->modules);
    return self->failure;
}

/// The consumer still gets the last entity, but not the last module.
static void abandon_stages(struct pipeline *self) {
    if (self->outline)
        lltok_outline_finish(self->outline);
    if (self->splitter && self->failure)
        lltok_splitter_finish(self->splitter);
    else if (self->splitter)
        for_each_entity(self->splitter, NULL, self->consumer->take_entity, self->state);
    if (self->modules)
        lltok_abandon_modules(self->modules);
    self->failure = LLTOK_OK;
}

// Stretches.

static void begin_stretch(struct pipeline *self, struct position start, bool starts_text) {
    lltok_scanner_restart(self->scanner, start);
    damage_finder_reset(&self->damage_finder);
    self->in_stretch = true;
    self->stretch.starts_text = starts_text;
    self->stretch.line = start.line;
    if (self->consumer->begin)
        self->consumer->begin(self->consumer->context, self->state, &self->stretch);
    self->stretch.banner = NULL;
}

/// False if memory is short.
static bool begin_at_slice(struct pipeline *self, const struct slice *slice) {
    self->line_correction = self->dumps = self->name.size = 0;
    self->has_damage = false;
    if (!buffer_append_padded(&self->name, slice->name, strlen(slice->name), 1))
        return false;
    self->stretch.name = self->name.data;
    self->stretch.is_part = !slice->first && self->consumer->join;
    self->stretch.is_filtered = slice->needs_log_filter && self->consumer->reading >= READ_FILTERED;
    if (slice->needs_log_filter)
        lltok_log_filter_clear(&self->log_filter);
    begin_stretch(self, (struct position){slice->offset, slice->first ? 1 : slice->line, 1},
                  slice->first);
    return true;
}

/// After a failure the stretch is still open, and has to be ended in a fault.
static lltok_status end_stretch(struct pipeline *self, enum ending ending) {
    if (ending == ENDS_IN_FAULT)
        abandon_stages(self);
    else if (add_to_stages(self, NULL) != LLTOK_OK)
        return self->failure;
    if (self->consumer->end)
        self->consumer->end(self->consumer->context, self->state, ending);
    self->in_stretch = false;
    self->ending = ending;
    return LLTOK_OK;
}

static bool looks_for_damage(const struct pipeline *self) {
    return self->consumer->reading != READ_AS_LEXED && !self->has_damage;
}

/// Whether all up to the offset is scanned, which it is not inside a string or a comment. Nor may a
/// brace be open, since the search for damage would then miss how it pairs.
static bool can_end_stretch_at(const struct pipeline *self, uint64_t offset) {
    return self->batch->offset == offset &&
           (!looks_for_damage(self) || self->damage_finder.open_braces == 0);
}

void pipeline_end_at_cut(struct pipeline *self) {
    if (self->in_stretch && can_end_stretch_at(self, self->next_offset))
        end_stretch(self, self->consumer->join ? ENDS_BEFORE_PART : ENDS_AT_CUT);
}

void pipeline_correct_lines(struct pipeline *self, uint64_t correction) {
    self->next_line += correction - self->line_correction;
    self->damage_finder.first_open_brace.line += correction - self->line_correction;
    self->line_correction = correction;
}

// Scanning. Each function returns LLTOK_OK, STOPPED or a failure.

static lltok_status warn_of(struct pipeline *self, struct damage damage) {
    if (!damage.cause || self->has_damage)
        return LLTOK_OK;
    self->has_damage = true;
    if (!self->on_damage || (self->consumer->reading == READ_TO_CHECK && lltok_is_unpaired(damage)))
        return LLTOK_OK;
    return self->on_damage(self, damage);
}

static lltok_status after_batch(struct pipeline *self) {
    return self->after_batch ? self->after_batch(self) : LLTOK_OK;
}

static lltok_status show_batch(struct pipeline *self) {
    const struct consumer *consumer = self->consumer;
    if (consumer->take)
        consumer->take(consumer->context, self->state, self->batch);
    lltok_status status = add_to_stages(self, self->batch);
    if (status == LLTOK_OK && looks_for_damage(self))
        status = warn_of(self, lltok_find_damage(&self->damage_finder, self->batch));
    return status ? status : after_batch(self);
}

static lltok_status scan(struct pipeline *self, const char *bytes, size_t size, bool last) {
    lltok_status status = LLTOK_OK;
    lltok_feed(self->scanner, bytes, size, last ? LLTOK_LAST : 0);
    while (status == LLTOK_OK) {
        status = lltok_next(self->scanner, self->batch);
        self->next_line = self->batch->line += self->line_correction;
        if (status == LLTOK_OK)
            status = show_batch(self);
    }
    if (status == LLTOK_END && looks_for_damage(self))
        return warn_of(self,
                       lltok_find_damage_at_end(&self->damage_finder, batch_position(self->batch)));
    return status == LLTOK_NEED_INPUT || status == LLTOK_END ? LLTOK_OK : status;
}

static lltok_status scan_filtered(void *pipeline, const char *text, size_t size) {
    return scan(pipeline, text, size, false);
}

static lltok_status start_dump(void *pipeline, const struct banner *banner) {
    struct pipeline *self = pipeline;
    if (++self->dumps > 1 && self->consumer->refusal_of_logs)
        return REFUSED_LOG;
    lltok_status status = scan(self, "", 0, true);
    if (status == LLTOK_OK)
        status = end_stretch(self, ENDS_AT_CUT);
    if (status != LLTOK_OK)
        return status;
    self->stretch.banner = banner;
    begin_stretch(self, batch_position(self->batch), false);
    if (self->modules)
        lltok_expect_dump(self->modules);
    return LLTOK_OK;
}

static lltok_status start_loop(void *pipeline, const char *function, size_t size) {
    const struct pipeline *self = pipeline;
    if (self->outline)
        lltok_outline_start_loop(self->outline, function, size);
    if (self->splitter)
        lltok_splitter_start_loop(self->splitter, function, size);
    if (self->modules)
        lltok_expect_loop(self->modules, function, size);
    return LLTOK_OK;
}

static lltok_status warn_of_line(void *pipeline, const char *cause) {
    struct pipeline *self = pipeline;
    // Until then, the batch may still be at another text's end.
    const lltok_status status = scan(self, "", 0, false);
    return status ? status : warn_of(self, (struct damage){cause, batch_position(self->batch)});
}

/// If the stretch is not filtered, the log filter only finds out whether there is any IR.
static lltok_status scan_log(struct pipeline *self, const struct slice *slice, bool last) {
    const bool filters = self->stretch.is_filtered;
    const struct log_sink sink = {self, scan_filtered, start_dump, start_loop, warn_of_line};
    lltok_status status = lltok_filter_log(&self->log_filter, slice->bytes, slice->size, last,
                                           filters ? &sink : NULL);
    if (status == LLTOK_OK && !self->log_filter.found_ir && last &&
        self->consumer->reading != READ_AS_LOG)
        status = self->modules && self->log_filter.place != LOG_NOT_FOUND
                     ? LOG_WITHOUT_IR // Blanked, it would pass for an empty module.
                     : warn_of(self, NO_IR_DAMAGE);
    if (status == LLTOK_OK && (!filters || last))
        status = scan(self, slice->bytes, filters ? 0 : slice->size, last);
    if (status == LLTOK_OK && !self->log_filter.found_ir &&
        self->next_offset > MOST_HELD_WITHOUT_IR && self->consumer->cuts == CUT_NOWHERE &&
        self->consumer->reading != READ_AS_LOG)
        return IR_TOO_LATE;
    return status;
}

static const struct interner *needles_for(const struct pipeline *self, const struct slice *slice) {
    if (!slice->aliases)
        return self->consumer->needles;
    return interned_count(&slice->aliases->needles) > 0 ? &slice->aliases->needles : NULL;
}

/// Scans what can matter to the consumer. Each range in between ends a stretch, as a cut does.
static lltok_status scan_and_skip(struct pipeline *self, const struct slice *slice, bool last) {
    struct skipper skipper = {.needles = needles_for(self, slice),
                              .skimmer = lltok_skimmer_of(self->scanner),
                              .text = slice->bytes,
                              .size = slice->size,
                              .starts_at_cut = slice->first || slice->starts_at_cut,
                              .ends_at_cut = slice->ends_at_cut};
    size_t fed = 0;
    // Only scanning finds a token that is over the limit.
    const bool may_skip = skipper.skimmer && slice->size <= self->max_token_size;
    for (struct skipped_range range; may_skip && next_skipped_range(&skipper, &range);) {
        lltok_status status = scan(self, slice->bytes + fed, range.start - fed, false);
        if (status != LLTOK_OK)
            return status;
        fed = range.start;
        if (!can_end_stretch_at(self, slice->offset + fed))
            continue;
        fed = range.end;
        const uint64_t line = self->next_line - self->line_correction + range.line_feeds;
        if ((status = end_stretch(self, ENDS_AT_CUT)) != LLTOK_OK)
            return status;
        begin_stretch(self, (struct position){slice->offset + fed, line, 1}, false);
    }
    return scan(self, slice->bytes + fed, slice->size - fed, last);
}

static lltok_status scan_slice(struct pipeline *self, const struct slice *slice) {
    const struct consumer *consumer = self->consumer;
    const bool last = slice->last || slice->breaks_off;
    lltok_status status = consumer->take_bytes
                              ? consumer->take_bytes(self->state, slice->bytes, slice->size)
                              : LLTOK_OK;
    if (status == LLTOK_OK && slice->first && looks_for_damage(self))
        status = warn_of(self, lltok_find_odd_line_ends(slice->bytes, slice->size));
    if (status != LLTOK_OK)
        return status;
    if (!consumer->take && !self->outline && !self->splitter && !self->modules)
        return after_batch(self);
    if (slice->needs_log_filter)
        return scan_log(self, slice, last);
    return can_skip(consumer, needles_for(self, slice))
               ? scan_and_skip(self, slice, last)
               : scan(self, slice->bytes, slice->size, last);
}

lltok_status pipeline_feed(struct pipeline *self, const struct slice *slice) {
    self->stretch.cells = slice->cells;
    self->stretch.aliases = slice->aliases;
    if (!self->in_stretch && !begin_at_slice(self, slice))
        return LLTOK_ERROR_MEMORY;
    self->next_offset = slice->offset + slice->size;
    self->has_damage |= slice->breaks_off; // The fault says more than a quote that it leaves open.
    lltok_status status = scan_slice(self, slice);
    if (status == LLTOK_OK && slice->last && !slice->breaks_off)
        status = end_stretch(self, ENDS_TEXT);
    if (status < 0 || (status == LLTOK_OK && slice->breaks_off))
        end_stretch(self, ENDS_IN_FAULT);
    return status;
}

const char *pipeline_cause(const struct pipeline *self, lltok_status failure) {
    switch (failure) {
    case REFUSED_LOG:
        return self->consumer->refusal_of_logs;
    case LOG_WITHOUT_IR:
        return "this is a log or other output, and has no IR in it";
    case IR_TOO_LATE:
        return "this is not LLVM IR, or there is none in its first 64 MiB";
    case LLTOK_ERROR_RANGE:
        return "a definition of 4 GiB or more is too large for this job";
    default:
        return lltok_status_message(failure);
    }
}
