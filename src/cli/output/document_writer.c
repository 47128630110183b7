#include "cli/output/document_writer.h"

#include "cli/flags/flags.h"
#include "cli/output/colour.h"
#include "stream/log/colours.h"

void write_as_it_is(struct document_writer *self, const char *text, size_t size) {
    // LLVM refuses a byte order mark.
    if (self->is_for_llvm && self->text.size == 0 && size >= 3 &&
        memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3, size -= 3;
    if (!self->out || self->is_for_llvm)
        put(&self->text, text, size);
    if (self->out)
        put_ir(&self->rescanner, self->out, text, size);
}

static void write_restored(void *writer, const char *text, size_t size, bool is_ir) {
    struct document_writer *self = writer;
    self->scratch.size = 0;
    if (is_ir && demangles) {
        annotate(&self->annotator, &self->scratch, text, size);
        write_as_it_is(self, as_string(&self->scratch), self->scratch.size);
    } else if (is_ir || !self->out || writes_verbatim()) {
        write_as_it_is(self, text, size);
    } else {
        size = copy_without_colours(room(&self->scratch, size), text, size);
        put_coloured(self->out, COLOUR_NONE, self->scratch.data, size);
    }
}

void write_passage(struct document_writer *self, const char *text, size_t size,
                   bool ends_document) {
    restore_lines(&self->skipped, text, size, ends_document, write_restored, self);
    if (!ends_document)
        return;
    self->scratch.size = 0;
    finish_annotating(&self->annotator, &self->scratch);
    write_as_it_is(self, as_string(&self->scratch), self->scratch.size);
}

void document_writer_free(struct document_writer *self) {
    skipped_lines_free(&self->skipped);
    annotator_free(&self->annotator);
    rescanner_free(&self->rescanner);
    FREE_BUFFERS(&self->text, &self->scratch);
}
