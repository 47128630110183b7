#include "corpus/input/pool.h"

#include <inttypes.h>
#include <stdio.h>

// What the pipeline calls.

static void offer_results(const struct stretch *stretch) {
    struct lane *lane = ((const struct tokenizer *)stretch)->lane;
    const size_t most = lane->pool->consumer->most_offered;
    if (lane->verdict == LEADS || (most > 0 && lane_held(lane) >= most))
        lane_synchronize(lane, false);
}

static lltok_status after_batch(struct pipeline *pipeline) {
    return lane_synchronize(((struct tokenizer *)pipeline)->lane, false) ? LLTOK_OK : STOPPED;
}

/// Several tokenizers may find damage in one text, and only the first is told.
static lltok_status warn_of_damage(struct pipeline *pipeline, struct damage damage) {
    const struct tokenizer *self = (const struct tokenizer *)pipeline;
    damage.position.line -= pipeline->line_correction;
    if (!lane_synchronize(self->lane, true))
        return STOPPED;
    damage.position.line += pipeline->line_correction; // It is known by now.
    struct source *source = &self->lane->queued->source;
    if (source->damaged_text != self->text_number) {
        const struct reporter *reporter = &self->pool->job->reporter;
        char text[DAMAGE_WARNING_SIZE];
        lltok_describe_damage(damage, text);
        reporter->warn(reporter->context, pipeline->stretch.name, text);
    }
    source->damaged_text = self->text_number;
    return LLTOK_OK;
}

// Making and freeing.

struct tokenizer *tokenizer_new(struct pool *pool) {
    struct tokenizer *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (struct tokenizer){.pipeline = {.stretch.offer_results = offer_results,
                                            .consumer = pool->consumer,
                                            .state = calloc(1, pool->consumer->state_size),
                                            .after_batch = after_batch,
                                            .on_damage = warn_of_damage},
                               .pool = pool};
    if (self->pipeline.state && pipeline_open(&self->pipeline, pool->job))
        return self;
    tokenizer_free(self);
    return NULL;
}

void tokenizer_free(struct tokenizer *self) {
    if (!self)
        return;
    struct pipeline *pipeline = &self->pipeline;
    if (pipeline->state && pipeline->consumer->release)
        pipeline->consumer->release(pipeline->state);
    pipeline_close(pipeline);
    free(pipeline->state);
    free(self);
}

// Chunks. Each function that returns false says that the work has been stopped.

/// `fault` may be empty, and so may `warnings`, which are whole lines.
static bool report(struct tokenizer *self, const char *name, const char *fault,
                   const char *warnings) {
    const struct reporter *reporter = &self->pool->job->reporter;
    if ((*fault || *warnings) && !lane_synchronize(self->lane, true))
        return false;
    for (char line[FAULT_SIZE]; next_warning(&warnings, line);)
        reporter->warn(reporter->context, name, line);
    if (*fault) {
        reporter->fail(reporter->context, name, fault);
        self->outcome.faults++;
        self->failed = true;
        self->lane->queued->source.abandoned_text = self->text_number;
    }
    return true;
}

static bool scan_slice(struct tokenizer *self, const struct slice *slice, const char *fault,
                       const char *warnings) {
    struct pipeline *pipeline = &self->pipeline;
    if (!pipeline->in_stretch) {
        self->began_at_cut = !slice->first;
        self->assumed_first_line = slice->line;
        self->outcome.texts += slice->first;
    }
    const lltok_status status = pipeline_feed(pipeline, slice);
    if (status == STOPPED || !allocated(self->pool->halt, status != LLTOK_ERROR_MEMORY))
        return false;
    // A message waits for its turn, which also settles its line. And a text's last part must be
    // joined before its state goes on to another text.
    if ((status < 0 || (pipeline->stretch.is_part && !pipeline->in_stretch)) &&
        !lane_synchronize(self->lane, true))
        return false;
    if (status != LLTOK_ERROR_TOO_LONG)
        return report(self, slice->name, status < 0 ? pipeline_cause(pipeline, status) : fault,
                      warnings);
    char cause[FAULT_SIZE];
    snprintf(cause, sizeof cause,
             "the token at line %" PRIu64 ", column %" PRIu64 " (offset %" PRIu64
             ") is longer than %" PRIu64 " bytes; close its quote or raise --max-token-size",
             pipeline->next_line, pipeline->batch->column, pipeline->batch->offset,
             pipeline->max_token_size);
    return report(self, slice->name, cause, warnings);
}

/// Scans a module's text in slices, so that no consumer is handed all of it at once.
static bool scan_pieces(struct tokenizer *self, struct slice slice,
                        const struct module_text *text) {
    const struct pool *pool = self->pool;
    const struct string_ref *pieces = ITEMS(struct string_ref, text->pieces);
    const size_t count = ITEM_COUNT(struct string_ref, text->pieces);
    struct aliases *aliases = NULL;
    for (size_t i = 0; i < count && pool->consumer->wants_aliases && !aliases; i++)
        aliases = read_aliases(pool->job, pool->consumer,
                               (struct whole_text){pieces[i].data, -1, pieces[i].size, false});
    slice.aliases = aliases;
    bool goes_on = true;
    for (size_t i = 0, start = 0; i < count && goes_on && !self->failed;) {
        const struct string_ref piece = pieces[i];
        const size_t end = find_entity_cut_after(
            piece.data, piece.size, min_size(start + pool->job->chunk_size, piece.size));
        slice.bytes = piece.data + start;
        slice.size = end - start;
        slice.starts_at_cut = start > 0;
        slice.ends_at_cut = end < piece.size;
        slice.last = end == piece.size && ++i == count;
        goes_on = scan_slice(self, &slice, "", slice.first ? text->warnings : "");
        start = slice.ends_at_cut ? end : 0;
        slice.offset += slice.size;
        slice.first = false;
    }
    release_aliases(aliases);
    if (pool->job->inputs.progress)
        pool->job->inputs.progress->text_bytes += slice.offset;
    return goes_on;
}

static bool scan_module(struct tokenizer *self, struct slice slice, const struct segment *segment) {
    if (is_halted(self->pool->halt))
        return false;
    struct module_text text;
    print_module(segment->bitcode, segment->module, &text);
    bool goes_on = false;
    if (text.pieces.size > 0) {
        self->outcome.native_modules += !text.is_from_llvm_dis;
        self->outcome.llvm_dis_modules += text.is_from_llvm_dis;
        goes_on = scan_pieces(self, slice, &text);
    } else {
        self->outcome.texts += !*text.fault; // An index was read well, though it has no text.
        goes_on = report(self, slice.name, text.fault, text.warnings);
    }
    module_text_free(&text);
    return goes_on;
}

static bool scan_segment(struct tokenizer *self, const struct chunk *chunk,
                         const struct segment *segment, uint64_t line) {
    const char *strings = chunk->strings.data, *fault = strings + segment->fault;
    struct slice slice = segment->slice;
    slice.bytes = slice.size ? chunk->bytes.data + segment->start : "";
    slice.breaks_off = *fault;
    slice.name = strings + segment->name;
    slice.cells = strings + segment->cells;
    slice.line = line;
    slice.aliases = segment->aliases;
    if (segment->unopened)
        return report(self, slice.name, fault, strings + segment->warnings);
    return segment->bitcode ? scan_module(self, slice, segment)
                            : scan_slice(self, &slice, fault, "");
}

void tokenizer_scan(struct tokenizer *self, struct lane *lane, uint64_t line) {
    const struct chunk *chunk = &lane->chunk;
    self->lane = lane;
    for (size_t i = 0; i < ITEM_COUNT(struct segment, chunk->segments); i++) {
        const struct segment *segment = &ITEMS(struct segment, chunk->segments)[i];
        self->text_number = chunk->first_text + i;
        if (!self->failed && !scan_segment(self, chunk, segment, line))
            return;
        self->failed &= !segment->slice.last;
    }
}
