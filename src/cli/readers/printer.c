#include "cli/readers/printer.h"

#include <lltok/check.h>

#include "cli/flags/flags.h"
#include "cli/output/colour.h"
#include "cli/output/document_writer.h"
#include "cli/output/readable.h"
#include "tools/rewrite/parts.h"

#include <inttypes.h>
#include <stdatomic.h>

/// A module's stand-alone functions can add up to many times its size. So a thread that has made
/// this much waits for its turn to write.
enum { MOST_WAITING = 16 << 20, WORTH_WRITING = 1 << 18 };

static struct print_job job;
/// The one that said which entities are needed. The first state takes it over.
static lltok_rewriter *_Atomic spare_rewriter;

struct printer {
    struct command_state base;
    lltok_rewriter *rewriter;
    lltok_checker *checker;
    struct document_writer writer;
    bool has_ended, is_last_stretch, has_warned;
};

static bool completes(void) {
    return job.flags & LLTOK_REWRITE_COMPLETE;
}

static lltok_rewriter *new_rewriter(const struct invocation *invocation) {
    lltok_rewriter *rewriter = atomic_exchange(&spare_rewriter, NULL);
    must(rewriter || lltok_rewriter_new(invocation->job.edition, job.flags, &rewriter) == LLTOK_OK);
    return rewriter;
}

// From passages to the output.

/// A text gets one such message. Where a valid module was asked for, it is a failure.
static struct buffer *start_warning(struct printer *self) {
    self->has_warned = true;
    if (completes())
        self->base.status = EXIT_TROUBLE;
    return start_message(&self->base);
}

/// Completing only adds declarations, so an undefined value or text that is not IR stays an error.
static void check_completed(struct printer *self, struct buffer *text) {
    const lltok_diagnostic *error = NULL;
    if (!self->checker)
        self->checker = lltok_checker_new();
    must(self->checker &&
         lltok_check(self->checker, as_string(text), text->size, &error) == LLTOK_OK);
    if (error)
        put_format(start_warning(self),
                   "%s: the result is no valid module; at its line %" PRIu64 ", column %" PRIu64
                   ": %s",
                   self->base.file, error->line, error->column, error->message);
}

static void warn_of_missing(struct printer *self, const lltok_passage *passage) {
    if (completes())
        put_format(start_warning(self),
                   "%s:%" PRIu64 ":%" PRIu64 ": nothing tells how to define %s", self->base.file,
                   passage->missing_line, passage->missing_column, passage->missing);
    else
        put_format(start_warning(self),
                   "%s: warning: %s does not stand alone, for want of a definition of %s",
                   self->base.file, passage->name, passage->missing);
}

static void end_document(struct printer *self, lltok_passage passage) {
    if (self->base.format != FORMAT_TEXT) {
        passage.text = as_string(&self->writer.text);
        passage.size = self->writer.text.size;
        job.put_row(&self->base, &passage);
    } else if (passage.name &&
               !(job.flags & (LLTOK_REWRITE_NORMALIZE | LLTOK_REWRITE_STANDALONE))) {
        put_string(&self->base.out, "\n");
    }
}

static void put_passage(struct printer *self, const lltok_passage *passage) {
    // Each module is a document, but a log is one with all its dumps.
    const bool may_end =
        self->has_ended ? self->is_last_stretch : !self->writer.skipped.is_filtered;
    const bool ends_document = passage->name || (passage->ends_document && may_end);
    write_passage(&self->writer, passage->text, passage->size, ends_document);
    if (ends_document)
        end_document(self, *passage);
    if (passage->missing && !self->has_warned)
        warn_of_missing(self, passage);
    if (ends_document && completes() && !self->has_warned)
        check_completed(self, &self->writer.text);
    if (ends_document)
        self->writer.text.size = 0;
}

static void take_passages(struct printer *self) {
    const lltok_passage *passage = NULL;
    lltok_status status = LLTOK_OK;
    while ((status = lltok_rewriter_next(self->rewriter, &passage)) == LLTOK_OK) {
        put_passage(self, passage);
        if (self->base.out.size >= WORTH_WRITING)
            self->base.stretch->offer_results(self->base.stretch);
    }
    if (status == LLTOK_ERROR_RANGE)
        give_up("%s: a definition of 4 GiB or more is too large to rewrite", self->base.file);
    if (status < 0)
        give_up("%s: %s", self->base.file, lltok_status_message(status));
}

// The consumer.

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context;
    struct printer *self = state;
    if (!self->rewriter) {
        self->rewriter = new_rewriter(self->base.invocation);
        self->writer.out = self->base.format == FORMAT_TEXT ? &self->base.out : NULL;
        self->writer.is_for_llvm = completes();
    }
    lltok_set_part(self->rewriter, stretch->is_part);
    self->has_ended = self->is_last_stretch = false;
    if (stretch->starts_text) {
        skipped_lines_free(&self->writer.skipped);
        self->has_warned = false;
        self->writer.text.size = 0;
    }
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct printer *self = state;
    const bool is_chosen = job.kinds >> entity->kind & 1 && entity->defined &&
                           is_wanted_name(&self->base.names, name_of_entity(entity));
    if (job.flags != LLTOK_REWRITE_EACH) {
        lltok_rewriter_add(self->rewriter, entity, is_chosen);
        take_passages(self);
    } else if (is_chosen) { // The rewriter would only copy it.
        put_passage(self, &(lltok_passage){entity->text, entity->size, true, entity->numbered,
                                           entity->kind, entity->name, entity->name_size,
                                           entity->offset, entity->line, NULL, 0, 0});
    }
    return LLTOK_OK;
}

static lltok_status copy_bytes(void *state, const char *bytes, size_t size) {
    write_as_it_is(&((struct printer *)state)->writer, bytes, size);
    return LLTOK_OK;
}

static lltok_status take_original(void *state, const char *bytes, size_t size) {
    struct printer *self = state;
    if (self->base.stretch->is_filtered) {
        note_original(&self->writer.skipped, bytes, size);
        write_passage(&self->writer, "", 0, false);
    }
    return LLTOK_OK;
}

static void take_filtered(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct printer *self = state;
    if (self->base.stretch->is_filtered)
        note_filtered(&self->writer.skipped, batch);
}

/// Then the output for a part of the input, such as the first dump of a log, would pass for the
/// whole answer.
static bool makes_whole_modules(void) {
    return job.flags & (LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_COMPLETE) ||
           (job.flags & (LLTOK_REWRITE_NORMALIZE | LLTOK_REWRITE_EACH)) == LLTOK_REWRITE_NORMALIZE;
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    struct printer *self = state;
    if (self->base.stretch->is_part || ending == ENDS_BEFORE_PART)
        return;
    // A row, or a module, that lacks its end would pass for a whole one.
    self->is_last_stretch =
        ending == ENDS_TEXT || (ending == ENDS_IN_FAULT && self->base.format == FORMAT_TEXT);
    self->has_ended = true;
    lltok_rewriter_finish(self->rewriter);
    if (ending != ENDS_IN_FAULT || !makes_whole_modules())
        take_passages(self);
}

static void join(void *state, void *part) {
    lltok_join_part(((struct printer *)state)->rewriter, ((struct printer *)part)->rewriter);
    take_passages(state);
}

static size_t held(const void *state) {
    const struct printer *self = state;
    return self->rewriter ? lltok_size_of_part(self->rewriter) : 0;
}

static void release(void *state) {
    struct printer *self = state;
    lltok_rewriter_free(self->rewriter);
    lltok_checker_free(self->checker);
    document_writer_free(&self->writer);
}

/// NULL if a log of several dumps can be printed.
static const char *refusal_of_logs(enum format format) {
#define REFUSAL "this is a log of several dumps, which do not make one module; "
    if (job.flags & LLTOK_REWRITE_STANDALONE)
        return format == FORMAT_TEXT ? REFUSAL "`--format jsonl` gives a row for each" : NULL;
    // The normal form has no banners, so nothing would part the dumps.
    if ((job.flags & LLTOK_REWRITE_NORMALIZE) && !(job.flags & LLTOK_REWRITE_EACH))
        return REFUSAL "`--unit function` normalizes each function";
    return completes() ? REFUSAL "`--unit function --format jsonl` completes each function" : NULL;
}

struct consumer print_consumer(const struct invocation *invocation, struct print_job given) {
    job = given;
    choose_colours(invocation);
    spare_rewriter = new_rewriter(invocation);
    const uint64_t needed_kinds = lltok_rewriter_kinds(spare_rewriter);

    struct consumer consumer = entity_consumer(job.kinds | needed_kinds, take_entity);
    consumer.state_size = sizeof(struct printer);
    consumer.cuts = needed_kinds ? CUT_NOWHERE : CUT_AT_ENTITIES;
    consumer.refusal_of_logs = refusal_of_logs(invocation->format);
    consumer.begin = begin;
    consumer.end = end;
    consumer.join = !invocation->names && rewrites_in_parts(job.flags) ? join : NULL;
    consumer.held = held;
    consumer.most_offered = MOST_WAITING;
    consumer.release = release;
    if (!job.flags && !demangles && (writes_verbatim() || invocation->format != FORMAT_TEXT)) {
        consumer.reading = READ_AS_LEXED;
        consumer.take_bytes = copy_bytes;
        consumer.take_entity = NULL;
    } else if (!(job.flags &
                 (LLTOK_REWRITE_EACH | LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_NORMALIZE))) {
        // A whole input keeps the lines that the log filter skips.
        consumer.take_bytes = take_original;
        consumer.take = take_filtered;
    }
    return consumer;
}
