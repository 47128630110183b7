#include "corpus/input/tokenizer.h"

#include "corpus/input/stretches.h"

#include <inttypes.h>
#include <stdio.h>

/// A consumer that holds whole texts would otherwise fill the memory with one that is not IR.
enum { MOST_HELD_WITHOUT_IR = 64 << 20 };

static void offer_results(const struct stretch *stretch) {
    const struct tokenizer *self =
        (const void *)((const char *)stretch - offsetof(struct tokenizer, stretch));
    self->sequencer->offer_results(self->sequencer);
}

struct tokenizer *tokenizer_new(const struct input_job *job, const struct consumer *consumer) {
    struct tokenizer *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (struct tokenizer){.job = job,
                               .consumer = consumer,
                               .state = calloc(1, max_size(consumer->state_size, 1)),
                               .scanner = new_scanner(job),
                               .stretch.offer_results = offer_results,
                               .batch = lltok_batch_new()};
    if (self->state && self->scanner && self->batch &&
        stages_open(&self->stages, job->edition, consumer, self->state))
        return self;
    tokenizer_free(self);
    return NULL;
}

void tokenizer_free(struct tokenizer *self) {
    if (!self)
        return;
    if (self->state && self->consumer->release)
        self->consumer->release(self->state);
    stages_close(&self->stages);
    lltok_scanner_free(self->scanner);
    lltok_log_filter_clear(&self->log_filter);
    lltok_batch_free(self->batch);
    buffer_free(&self->name);
    free(self->state);
    free(self);
}

void tokenizer_set_first_line(struct tokenizer *self, uint64_t line) {
    uint64_t correction = self->began_at_cut ? line - self->assumed_first_line : 0;
    self->next_line += correction - self->line_correction;
    self->damage_finder.first_open_brace.line += correction - self->line_correction;
    self->line_correction = correction;
}

// Messages.

static void pass_on_warnings(struct tokenizer *self, const char *name, const char *lines) {
    while (*lines) {
        char line[FAULT_SIZE];
        size_t size = strcspn(lines, "\n");
        snprintf(line, sizeof line, "%.*s", (int)size, lines);
        self->job->reporter.warn(self->job->reporter.context, name, line);
        lines += size + (lines[size] == '\n');
    }
}

static void report(struct tokenizer *self, const char *name, lltok_status status,
                   const char *cause) {
    char text[FAULT_SIZE];
    snprintf(text, sizeof text,
             "the token at line %" PRIu64 ", column %" PRIu64 " (offset %" PRIu64
             ") is longer than %" PRIu64 " bytes; close its quote or raise --max-token-size",
             self->next_line, self->batch->column, self->batch->offset, self->job->max_token_size);
    if (status == REFUSED_LOG)
        cause = self->consumer->refusal_of_logs;
    else if (status == LLTOK_ERROR_RANGE)
        cause = "a definition of 4 GiB or more is too large for this job";
    else if (status == LOG_WITHOUT_IR)
        cause = "this is a log or other output, and has no IR in it";
    else if (status == IR_TOO_LATE)
        cause = "this is not LLVM IR, or there is none in its first 64 MiB";
    else if (status < 0)
        cause = status == LLTOK_ERROR_TOO_LONG ? text : lltok_status_message(status);
    self->job->reporter.fail(self->job->reporter.context, name, cause);
    self->outcome.faults++;
}

// Segments and chunks.

static bool is_ir_too_late(const struct tokenizer *self, const struct segment *segment) {
    const struct consumer *consumer = self->consumer;
    return self->next_offset > MOST_HELD_WITHOUT_IR && consumer->cuts == CUT_NOWHERE &&
           consumer->reading != READ_AS_LEXED && consumer->reading != READ_AS_LOG &&
           segment->needs_log_filter && !self->log_filter.found_ir;
}

/// The strings of a segment.
struct notes {
    const char *name, *cells, *fault, *warnings;
};

/// False if the work has been stopped, here and in the next two.
static bool scan_segment(struct tokenizer *self, struct notes notes, const struct segment *segment,
                         const char *bytes, uint64_t line) {
    const char *name = notes.name, *fault = notes.fault;
    lltok_status status = LLTOK_OK;
    if (!segment->unopened) {
        self->stretch.cells = notes.cells;
        self->stretch.aliases = segment->aliases;
        if (!self->in_stretch &&
            !allocated(self->job->inputs.halt, begin_segment(self, name, segment, line)))
            return false;
        self->next_offset = segment->offset + segment->size;
        self->has_damage |= *fault; // The fault will say more than a quote that it leaves open.
        status = scan_bytes(self, segment, bytes, segment->last || *fault);
        if (status == STOPPED)
            return false;
        if (status == LLTOK_OK && is_ir_too_late(self, segment))
            status = IR_TOO_LATE;
        if (segment->last && !*fault && status == LLTOK_OK)
            status = end_stretch(self, ENDS_TEXT);
        if (*fault || status < 0)
            end_stretch(self, ENDS_IN_FAULT);
        if (!allocated(self->job->inputs.halt, status != LLTOK_ERROR_MEMORY))
            return false;
    }
    bool has_failed = *fault || status != LLTOK_OK;
    // A text's last part must be joined before its state goes on to another text.
    bool ends_part = self->stretch.is_part && !self->in_stretch;
    if ((has_failed || *notes.warnings || ends_part) &&
        !self->sequencer->synchronize(self->sequencer, true))
        return false;
    pass_on_warnings(self, name, notes.warnings);
    if (!has_failed)
        return true;
    report(self, name, status, fault);
    self->failed = true;
    self->sequencer->source->abandoned_text = self->text_number;
    return true;
}

/// Scans a module's text in slices, so that no consumer is handed all of it at once.
static bool scan_pieces(struct tokenizer *self, struct notes notes, struct segment slice,
                        const struct module_text *text) {
    const struct block *pieces = ITEMS(struct block, text->pieces);
    size_t count = ITEM_COUNT(struct block, text->pieces);
    size_t slice_size = self->sequencer->source->chunk_size;
    for (size_t i = 0; i < count && self->consumer->wants_aliases && !slice.aliases; i++)
        slice.aliases =
            read_aliases(self->job, self->consumer,
                         (struct whole_text){pieces[i].data, -1, pieces[i].size, false});
    bool goes_on = true;
    for (size_t i = 0, start = 0; i < count && goes_on && !self->failed;) {
        struct block piece = pieces[i];
        size_t end =
            find_entity_cut_after(piece.data, piece.size, min_size(start + slice_size, piece.size));
        slice.size = end - start;
        slice.starts_at_cut = start > 0;
        slice.ends_at_cut = end < piece.size;
        slice.last = end == piece.size && ++i == count;
        notes.warnings = slice.first ? text->warnings : "";
        goes_on = scan_segment(self, notes, &slice, piece.data + start, 1);
        start = slice.ends_at_cut ? end : 0;
        slice.offset += slice.size;
        slice.first = false;
    }
    release_aliases(slice.aliases);
    if (self->job->inputs.progress)
        self->job->inputs.progress->text_bytes += slice.offset;
    return goes_on;
}

static bool scan_module(struct tokenizer *self, struct notes notes, const struct segment *segment) {
    if (is_halted(self->job->inputs.halt))
        return false;
    struct module_text text;
    print_module(segment->bitcode, segment->module, &text);
    bool goes_on = false;
    if (text.pieces.size > 0) {
        self->outcome.native_modules += !text.is_from_llvm_dis;
        self->outcome.llvm_dis_modules += text.is_from_llvm_dis;
        goes_on = scan_pieces(self, notes, *segment, &text);
    } else {
        self->outcome.texts += !*text.fault; // An index was read well, though it has no text.
        notes.fault = text.fault;
        notes.warnings = text.warnings;
        goes_on = scan_segment(self, notes, &(struct segment){.unopened = true}, "", 1);
    }
    module_text_free(&text);
    return goes_on;
}

void tokenizer_scan(struct tokenizer *self, const struct chunk *chunk, uint64_t line,
                    struct sequencer *sequencer) {
    self->sequencer = sequencer;
    for (size_t i = 0; i < ITEM_COUNT(struct segment, chunk->segments); i++) {
        const struct segment *segment = &ITEMS(struct segment, chunk->segments)[i];
        const char *bytes = segment->size ? chunk->bytes.data + segment->start : "";
        self->text_number = chunk->first_text + i;
        const char *strings = chunk->notes.data;
        struct notes notes = {strings + segment->name, strings + segment->cells,
                              strings + segment->fault, strings + segment->warnings};
        if (!self->failed && !(segment->bitcode ? scan_module(self, notes, segment)
                                                : scan_segment(self, notes, segment, bytes, line)))
            return;
        self->failed &= !segment->last;
    }
}

void tokenizer_try_to_rest(struct tokenizer *self, const struct chunk *chunk) {
    if (self->in_stretch && chunk->ends_at_cut && self->batch->offset == self->next_offset &&
        can_end_stretch(self))
        end_stretch(self, self->consumer->join ? ENDS_BEFORE_PART : ENDS_AT_CUT);
}

void tokenizer_commit(struct tokenizer *self, struct input_outcome *total) {
    self->consumer->commit(self->consumer->context, self->state);
    total->texts += self->outcome.texts;
    total->faults += self->outcome.faults;
    total->native_modules += self->outcome.native_modules;
    total->llvm_dis_modules += self->outcome.llvm_dis_modules;
    self->outcome = (struct input_outcome){0};
}
