#include "cli/output/annotator.h"

#include "cli/output/escape.h"
#include "stream/outline/names.h"
#include "support/ascii.h"
#include "tools/demangle/demangle.h"

struct annotation {
    size_t start, size;
    uint64_t line; ///< The last on which it is, plus one.
};

static struct annotation *annotation_of(struct annotator *self, lltok_kind kind, const char *text,
                                        size_t length) {
    self->name.size = 0;
    must(append_name(&self->name, kind, text, length));
    int64_t number = lltok_intern(&self->names, self->name.data, self->name.size);
    must(number != NOT_INTERNED);
    if ((size_t)number == ITEM_COUNT(struct annotation, self->annotations)) {
        struct annotation annotation = {.start = self->comments.size};
        if (demangle(&self->demangled, self->name.data, self->name.size, DEMANGLED_WHOLE)) {
            put_string(&self->comments, " ; ");
            put_escaped(&self->comments, self->demangled.data, self->demangled.size,
                        STYLE_TERMINAL);
        }
        annotation.size = self->comments.size - annotation.start;
        put(&self->annotations, &annotation, sizeof annotation);
    }
    return &ITEMS(struct annotation, self->annotations)[number];
}

static void end_line(struct annotator *self, struct buffer *out) {
    put(out, self->pending.data, self->pending.size);
    self->pending.size = 0;
    self->line++;
}

static void annotate_batch(void *annotator, struct buffer *out, const lltok_batch *batch) {
    struct annotator *self = annotator;
    size_t done = 0;
    for (size_t i = 0, at = 0; i <= batch->count; i++) {
        size_t gap_end = i < batch->count ? batch->start[i] : batch->size;
        for (; self->pending.size > 0 && at < gap_end; at++) {
            if (is_line_end(batch->text[at])) {
                put(out, batch->text + done, at - done);
                end_line(self, out);
                done = at;
            }
        }
        if (i == batch->count)
            break;
        at = gap_end + batch->length[i];
        if (batch->kind[i] != LLTOK_KIND_GLOBAL_NAME && batch->kind[i] != LLTOK_KIND_COMDAT_NAME)
            continue;
        struct annotation *annotation =
            annotation_of(self, batch->kind[i], batch->text + gap_end, batch->length[i]);
        if (annotation->size > 0 && annotation->line != self->line + 1)
            put(&self->pending, self->comments.data + annotation->start, annotation->size);
        annotation->line = self->line + 1;
    }
    put(out, batch->text + done, batch->size - done);
}

void annotate(struct annotator *self, struct buffer *out, const char *text, size_t size) {
    size_t done = rescan(&self->rescanner, out, text, size, annotate_batch, self);
    put(out, text + done, size - done);
}

void finish_annotating(struct annotator *self, struct buffer *out) {
    end_line(self, out);
    interner_clear(&self->names);
    self->annotations.size = self->comments.size = 0;
}

void annotator_free(struct annotator *self) {
    rescanner_free(&self->rescanner);
    interner_free(&self->names);
    FREE_BUFFERS(&self->annotations, &self->comments, &self->pending, &self->name,
                 &self->demangled);
}
