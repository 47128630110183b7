#include "cli/output/printer.h"

#include <lltok/check.h>

#include "cli/output/annotator.h"
#include "cli/output/colour.h"
#include "cli/output/skipped_lines.h"
#include "stream/log/colours.h"
#include "tools/rewrite/parts.h"

#include <inttypes.h>

/// A module's stand-alone functions can add up to many times its size. So when a text has ended and
/// this much is waiting to be written, the rest is made only when it can be written at once.
enum { MOST_WAITING = 16 << 20, WORTH_WRITING = 1 << 18 };

static const char **given_strips;
static int normalizes, stands_alone, recurses, completes;
static bool has_failed_to_complete;

const struct poptOption REWRITE_FLAGS[] = {
    {"strip", 0, POPT_ARG_ARGV, &given_strips, 0,
     "leave out any of debug, comments, metadata, attributes and names", "WHAT,..."},
    {"normalize", 0, POPT_ARG_NONE, &normalizes, 0, "print the normal form", NULL},
    {"standalone", 0, POPT_ARG_NONE, &stands_alone, 0, "add all that is needed to make a module",
     NULL},
    {"recursive", 0, POPT_ARG_NONE, &recurses, 0, "the same, with the bodies of callees", NULL},
    {"complete", 0, POPT_ARG_NONE, &completes, 0, "declare what a fragment lacks to be a module",
     NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)COLOUR_FLAGS, 0, NULL, NULL},
    POPT_TABLEEND};

uint32_t given_rewrite_flags(void) {
    // In the order of their bits.
    static const char *const STRIPS[] = {"debug",      "comments", "metadata",
                                         "attributes", "names",    NULL};
    uint32_t flags = (normalizes ? LLTOK_REWRITE_NORMALIZE : 0) |
                     (stands_alone || recurses ? LLTOK_REWRITE_STANDALONE : 0) |
                     (recurses ? LLTOK_REWRITE_RECURSIVE : 0) |
                     (completes ? LLTOK_REWRITE_COMPLETE : 0);
    for (const char **list = given_strips; list && *list; list++)
        for (char *rest = (char *)*list; rest;) // popt has copied it.
            flags |= (uint32_t)LLTOK_STRIP_DEBUG << choose("--strip", strsep(&rest, ","), STRIPS);
    return flags;
}

static lltok_rewriter *new_rewriter(const struct print_job *job) {
    lltok_rewriter *rewriter = NULL;
    must(lltok_rewriter_new(job->invocation->job.edition, job->flags, &rewriter) == LLTOK_OK);
    return rewriter;
}

/// With these flags, the output for a part of the input, such as the first dump of a log, would
/// pass for the whole answer.
static bool makes_whole_modules(uint32_t flags) {
    return flags & (LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_COMPLETE) ||
           (flags & (LLTOK_REWRITE_NORMALIZE | LLTOK_REWRITE_EACH)) == LLTOK_REWRITE_NORMALIZE;
}

uint64_t prepare_printing(const struct print_job *job, struct consumer *consumer) {
    choose_colours(job->invocation);
    lltok_rewriter *rewriter = new_rewriter(job);
    uint64_t kinds = lltok_rewriter_kinds(rewriter);
    lltok_rewriter_free(rewriter);
    if ((job->flags & LLTOK_REWRITE_STANDALONE) && job->invocation->format == FORMAT_TEXT)
        consumer->refusal_of_logs = "this is a log of several dumps, which do not make one module; "
                                    "`--format jsonl` gives a row for each";
    if (completes && !(job->flags & LLTOK_REWRITE_STANDALONE))
        consumer->refusal_of_logs = "this is a log of several dumps, which do not make one module; "
                                    "`--unit function --format jsonl` completes each function";
    // The normal form has no banners, so nothing would part the dumps.
    if ((job->flags & LLTOK_REWRITE_NORMALIZE) &&
        !(job->flags & (LLTOK_REWRITE_EACH | LLTOK_REWRITE_STANDALONE)))
        consumer->refusal_of_logs = "this is a log of several dumps, which do not make one module; "
                                    "`--unit function` normalizes each function";
    if (kinds)
        consumer->cuts = CUT_NOWHERE;
    return kinds;
}

int status_of_printing(int status_of_reading) {
    return has_failed_to_complete ? EXIT_TROUBLE : status_of_reading;
}

struct printout {
    const struct print_job *job;
    struct buffer file;
    lltok_rewriter *rewriter;
    bool has_ended, is_last_stretch, has_warned;
    struct skipped_lines skipped;
    struct annotator annotator;
    struct painter painter;
    struct buffer scratch;
    struct buffer row; ///< The text of a document, where the output is rows or must be checked.
    lltok_checker *checker;
    struct buffer out, warnings;
};

static void printout_free(struct printout *self) {
    lltok_rewriter_free(self->rewriter);
    lltok_checker_free(self->checker);
    skipped_lines_free(&self->skipped);
    annotator_free(&self->annotator);
    painter_free(&self->painter);
    struct buffer *buffers[] = {&self->file, &self->scratch, &self->row, &self->out,
                                &self->warnings};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    free(self);
}

// From passages to the output.

static bool writes_rows(const struct printout *self) {
    return self->job->invocation->format != FORMAT_TEXT;
}

static void put_finished_ir(struct printout *self, const char *text, size_t size) {
    // LLVM refuses a byte order mark.
    if (completes && self->row.size == 0 && size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3, size -= 3;
    if (writes_rows(self) || completes)
        put(&self->row, text, size);
    if (!writes_rows(self))
        put_ir(&self->painter, &self->out, text, size);
}

static void put_text(void *printout, const char *text, size_t size, bool is_ir) {
    struct printout *self = printout;
    self->scratch.size = 0;
    if (is_ir && self->job->demangles) {
        annotate(&self->annotator, &self->scratch, text, size);
        put_finished_ir(self, as_string(&self->scratch), self->scratch.size);
    } else if (is_ir || writes_rows(self) || writes_verbatim()) {
        put_finished_ir(self, text, size);
    } else {
        size = copy_without_colours(room(&self->scratch, size), text, size);
        put_coloured(&self->out, COLOUR_NONE, self->scratch.data, size);
    }
}

/// Completing only adds declarations, so an undefined value or text that is not IR stays an error.
static void check_completed(struct printout *self) {
    const lltok_diagnostic *error = NULL;
    if (!self->checker)
        self->checker = lltok_checker_new();
    must(self->checker &&
         lltok_check(self->checker, as_string(&self->row), self->row.size, &error) == LLTOK_OK);
    if (!error)
        return;
    self->has_warned = true;
    put_format(&self->warnings,
               "%s: the result is no valid module; at its line %" PRIu64 ", column %" PRIu64 ": %s",
               self->file.data, error->line, error->column, error->message);
    put(&self->warnings, "", 1);
}

static void end_document(struct printout *self, const lltok_passage *passage) {
    self->scratch.size = 0;
    finish_annotating(&self->annotator, &self->scratch);
    put_finished_ir(self, as_string(&self->scratch), self->scratch.size);
    if (completes && !self->has_warned)
        check_completed(self);
    if (writes_rows(self)) {
        struct record record = {.out = &self->out, .format = self->job->invocation->format};
        lltok_passage whole = *passage;
        whole.text = as_string(&self->row);
        whole.size = self->row.size;
        self->job->record_document(self->job, &record, self->file.data, &whole);
        record_end(&record);
    } else if (passage->name &&
               !(self->job->flags & (LLTOK_REWRITE_NORMALIZE | LLTOK_REWRITE_STANDALONE))) {
        put_string(&self->out, "\n");
    }
    self->row.size = 0;
}

static void warn_of_missing(struct printout *self, const lltok_passage *passage) {
    self->has_warned = true;
    if (completes)
        put_format(&self->warnings, "%s:%" PRIu64 ":%" PRIu64 ": nothing tells how to define %s",
                   self->file.data, passage->missing_line, passage->missing_column,
                   passage->missing);
    else
        put_format(&self->warnings,
                   "%s: warning: %s does not stand alone, for want of a definition of %s",
                   self->file.data, passage->name, passage->missing);
    put(&self->warnings, "", 1);
}

static void put_passage(struct printout *self, const lltok_passage *passage) {
    if (passage->missing && !self->has_warned)
        warn_of_missing(self, passage);
    // Each module is a document, but a log is one with all its dumps.
    const bool may_end = self->has_ended ? self->is_last_stretch : !self->skipped.is_filtered;
    bool ends_document = passage->name || (passage->ends_document && may_end);
    restore_lines(&self->skipped, passage->text, passage->size, ends_document, put_text, self);
    if (ends_document)
        end_document(self, passage);
}

/// Returns whether it has taken all. Results are offered through the stretch, unless that is NULL.
static bool take_passages(struct printout *self, size_t most_waiting,
                          const struct stretch *stretch) {
    const lltok_passage *passage = NULL;
    lltok_status status = LLTOK_OK;
    while (self->out.size < most_waiting &&
           (status = lltok_rewriter_next(self->rewriter, &passage)) == LLTOK_OK) {
        put_passage(self, passage);
        if (stretch && self->out.size >= WORTH_WRITING)
            stretch->offer_results(stretch);
    }
    if (status == LLTOK_ERROR_RANGE)
        give_up("%s: a definition of 4 GiB or more is too large to rewrite", self->file.data);
    if (status < 0)
        give_up("%s: %s", self->file.data, lltok_status_message(status));
    return status != LLTOK_OK;
}

// The consumer's side.

void printer_begin(struct printer *self, const struct print_job *job,
                   const struct stretch *stretch) {
    self->stretch = stretch;
    if (!self->printout) {
        self->printout = must_allocate(sizeof *self->printout);
        *self->printout = (struct printout){.job = job, .rewriter = new_rewriter(job)};
    }
    struct printout *printout = self->printout;
    printout->file.size = 0;
    put(&printout->file, stretch->name, strlen(stretch->name) + 1);
    lltok_set_part(printout->rewriter, stretch->is_part);
    printout->has_ended = printout->is_last_stretch = false;
    if (stretch->starts_text) {
        skipped_lines_free(&printout->skipped);
        printout->has_warned = false;
        printout->row.size = 0;
    }
}

void printer_add(struct printer *self, const lltok_entity *entity, bool is_chosen) {
    struct printout *printout = self->printout;
    if (printout->job->flags != LLTOK_REWRITE_EACH) {
        lltok_rewriter_add(printout->rewriter, entity, is_chosen);
        take_passages(printout, SIZE_MAX, self->stretch);
    } else if (is_chosen) { // The rewriter would only copy it.
        put_passage(printout, &(lltok_passage){entity->text, entity->size, true, entity->numbered,
                                               entity->kind, entity->name, entity->name_size,
                                               entity->offset, entity->line, NULL, 0, 0});
    }
}

void printer_add_bytes(struct printer *self, const char *bytes, size_t size) {
    put_finished_ir(self->printout, bytes, size);
}

void printer_note_original(struct printer *self, const char *bytes, size_t size) {
    note_original(&self->printout->skipped, bytes, size);
    restore_lines(&self->printout->skipped, "", 0, false, put_text, self->printout);
}

void printer_note_filtered(struct printer *self, const lltok_batch *batch) {
    note_filtered(&self->printout->skipped, batch);
}

void printer_end(struct printer *self, enum ending ending) {
    struct printout *printout = self->printout;
    if (self->stretch->is_part || ending == ENDS_BEFORE_PART)
        return;
    // A row, or a module, that lacks its end would pass for a whole one.
    printout->is_last_stretch =
        ending == ENDS_TEXT || (ending == ENDS_IN_FAULT && !writes_rows(printout));
    printout->has_ended = true;
    lltok_rewriter_finish(printout->rewriter);
    if (ending == ENDS_IN_FAULT && makes_whole_modules(printout->job->flags))
        return;
    if (!take_passages(printout, ending == ENDS_TEXT ? MOST_WAITING : SIZE_MAX, self->stretch)) {
        put(&self->postponed, &self->printout, sizeof(struct printout *));
        self->printout = NULL;
    }
}

void printer_join(struct printer *self, struct printer *part) {
    lltok_join_part(self->printout->rewriter, part->printout->rewriter);
    take_passages(self->printout, SIZE_MAX, self->stretch);
}

size_t printer_held(const struct printer *self) {
    if (self->postponed.size > 0)
        return MOST_WAITING;
    return self->printout ? self->printout->out.size + lltok_size_of_part(self->printout->rewriter)
                          : 0;
}

static void write_out(struct printout *self) {
    output_drain(&self->out);
    if (self->warnings.size > 0)
        output_flush();
    has_failed_to_complete |= completes && self->warnings.size > 0;
    for (size_t at = 0; at < self->warnings.size; at += strlen(self->warnings.data + at) + 1)
        complain("%s", self->warnings.data + at);
    self->warnings.size = 0;
}

static void free_postponed(struct printer *self) {
    for (size_t i = 0; i < ITEM_COUNT(struct printout *, self->postponed); i++)
        printout_free(ITEMS(struct printout *, self->postponed)[i]);
    buffer_free(&self->postponed);
}

void printer_commit(struct printer *self) {
    for (size_t i = 0; i < ITEM_COUNT(struct printout *, self->postponed); i++) {
        struct printout *printout = ITEMS(struct printout *, self->postponed)[i];
        for (bool is_done = false; !is_done; output_help_write()) {
            is_done = take_passages(printout, WORTH_WRITING, NULL);
            write_out(printout);
        }
    }
    free_postponed(self);
    if (self->printout)
        write_out(self->printout);
}

void printer_release(struct printer *self) {
    free_postponed(self);
    if (self->printout)
        printout_free(self->printout);
}
