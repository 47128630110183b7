#include "input/tokenizer.h"

#include "support/must.h"

#include <inttypes.h>

struct tokenizer *tokenizer_new(const struct input_job *job, const struct consumer *consumer) {
    struct tokenizer *self = must_allocate(sizeof *self);
    *self = (struct tokenizer){.job = job,
                               .consumer = consumer,
                               .state = must_allocate(consumer->state_size),
                               .batch = lltok_batch_new()};
    must(self->batch && lltok_scanner_new(job->edition, &self->scanner) == LLTOK_OK);
    if (job->kernel)
        lltok_scanner_set_kernel(self->scanner, job->kernel);
    lltok_scanner_set_option(self->scanner, LLTOK_OPTION_COMMENTS, consumer->comments);
    lltok_scanner_set_option(self->scanner, LLTOK_OPTION_MAX_TOKEN_SIZE, job->max_token_size);
    return self;
}

void tokenizer_discard(struct tokenizer *self) {
    if (self->consumer->release)
        self->consumer->release(self->state);
    memset(self->state, 0, self->consumer->state_size);
    self->outcome = (struct input_outcome){0};
    self->in_stretch = self->failed = false;
}

void tokenizer_free(struct tokenizer *self) {
    tokenizer_discard(self);
    lltok_scanner_free(self->scanner);
    lltok_batch_free(self->batch);
    buffer_free(&self->name);
    free(self->state);
    free(self);
}

void tokenizer_set_first_line(struct tokenizer *self, uint64_t line) {
    if (self->began_at_cut) {
        self->next_line += line - 2 - self->line_base;
        self->line_base = line - 2;
    }
}

static void begin_stretch(struct tokenizer *self, const char *name, const struct part *part,
                          uint64_t line) {
    lltok_scanner_reset(self->scanner);
    self->offset_base = self->line_base = 0;
    self->in_stretch = true;
    self->began_at_cut = !part->first;
    if (self->began_at_cut) {
        // Only at the very start is a byte order mark skipped.
        lltok_feed(self->scanner, "\n", 1, 0);
        while (lltok_next(self->scanner, self->batch) == LLTOK_OK)
            continue;
        self->offset_base = part->offset - 1;
        tokenizer_set_first_line(self, line);
    }
    self->outcome.texts += part->first;
    self->name.size = 0;
    put_string(&self->name, name);
    self->consumer->begin(self->consumer->context, self->state, as_string(&self->name),
                          part->first);
}

static void end_stretch(struct tokenizer *self, enum ending ending) {
    if (self->consumer->end)
        self->consumer->end(self->consumer->context, self->state, ending);
    self->in_stretch = false;
}

/// LLTOK_OK means that the pacer has stopped the work.
static lltok_status feed(struct tokenizer *self, const char *bytes, size_t size, bool last,
                         struct pacer *pacer) {
    const struct consumer *consumer = self->consumer;
    if (consumer->take_bytes) {
        consumer->take_bytes(consumer->context, self->state, bytes, size);
        return pacer->keep_pace(pacer, false) ? LLTOK_NEED_INPUT : LLTOK_OK;
    }
    lltok_feed(self->scanner, bytes, size, last ? LLTOK_LAST : 0);
    for (;;) {
        lltok_status status = lltok_next(self->scanner, self->batch);
        self->batch->offset += self->offset_base;
        self->next_line = self->batch->line += self->line_base;
        if (status != LLTOK_OK)
            return status;
        consumer->take(consumer->context, self->state, self->batch);
        if (!pacer->keep_pace(pacer, false))
            return LLTOK_OK;
    }
}

static void report(struct tokenizer *self, const char *name, lltok_status status,
                   const char *cause) {
    char text[FAULT_SIZE];
    snprintf(text, sizeof text,
             "the token at line %" PRIu64 ", column %" PRIu64 " (offset %" PRIu64
             ") is longer than %" PRIu64 " bytes; close its quote or raise --max-token-size",
             self->next_line, self->batch->column, self->batch->offset, self->job->max_token_size);
    self->job->report(name, status == LLTOK_ERROR_TOO_LONG ? text
                            : status < 0                   ? lltok_status_message(status)
                                                           : cause);
    self->outcome.faults++;
}

/// False if the pacer has stopped the work.
static bool scan_part(struct tokenizer *self, const struct chunk *chunk, const struct part *part,
                      const char *bytes, uint64_t line, struct pacer *pacer) {
    const char *name = chunk->notes.data + part->name;
    const char *fault = chunk->notes.data + part->fault;
    lltok_status status = LLTOK_END;
    if (!part->unopened) {
        if (!self->in_stretch)
            begin_stretch(self, name, part, line);
        self->next_offset = part->offset + part->size;
        status = feed(self, bytes, part->size, part->last || *fault, pacer);
        if (status == LLTOK_OK)
            return false;
        if (part->last || *fault || status < 0)
            end_stretch(self, *fault || status < 0 ? ENDS_IN_FAULT : ENDS_TEXT);
    }
    if (!*fault && status >= 0)
        return true;
    if (!pacer->keep_pace(pacer, true))
        return false;
    report(self, name, status, fault);
    self->failed = true;
    pacer->source->abandoned_text =
        chunk->first_text + (uint64_t)(part - ITEMS(struct part, chunk->parts));
    return true;
}

void tokenizer_scan(struct tokenizer *self, const struct chunk *chunk, uint64_t line,
                    struct pacer *pacer) {
    size_t start = 0;
    for (size_t i = 0; i < ITEM_COUNT(struct part, chunk->parts); i++) {
        const struct part *part = &ITEMS(struct part, chunk->parts)[i];
        const char *bytes = part->size ? chunk->bytes.data + start : "";
        if (!self->failed && !scan_part(self, chunk, part, bytes, line, pacer))
            return;
        self->failed &= !part->last;
        start += part->size;
    }
}

void tokenizer_try_to_rest(struct tokenizer *self, const struct chunk *chunk) {
    if (self->in_stretch && chunk->ends_at_cut && self->batch->offset == self->next_offset)
        end_stretch(self, ENDS_AT_CUT);
}

void tokenizer_commit(struct tokenizer *self, struct input_outcome *total) {
    self->consumer->commit(self->consumer->context, self->state);
    total->texts += self->outcome.texts;
    total->faults += self->outcome.faults;
    self->outcome = (struct input_outcome){0};
}
