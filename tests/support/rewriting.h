// Drives a rewriter over a whole text, as a caller would.
#ifndef LLTOK_TESTS_REWRITING_H
#define LLTOK_TESTS_REWRITING_H

#include <lltok/rewrite.h>

#include "support/bits.h"

struct rewriting {
    uint32_t flags;
    size_t feed_size; ///< 0 for the whole text.
    void (*visit)(void *context, const lltok_passage *passage);
    void *context;

    lltok_scanner *scanner;
    lltok_batch *batch;
    lltok_splitter *splitter;
    lltok_rewriter *rewriter;
};

static inline lltok_status visit_passages(struct rewriting *self) {
    const lltok_passage *passage = NULL;
    lltok_status status = LLTOK_OK;
    while ((status = lltok_rewriter_next(self->rewriter, &passage)) == LLTOK_OK)
        self->visit(self->context, passage);
    return status;
}

/// Every defined function is chosen.
static inline lltok_status rewrite_entities(struct rewriting *self) {
    const lltok_entity *entity = NULL;
    lltok_status status = LLTOK_OK;
    while (status >= 0 && (status = lltok_splitter_next(self->splitter, &entity)) == LLTOK_OK) {
        lltok_rewriter_add(self->rewriter, entity,
                           entity->kind == LLTOK_SYMBOL_FUNCTION && entity->defined);
        status = visit_passages(self);
    }
    return status;
}

static inline lltok_status feed_rewriter(struct rewriting *self, const char *text, size_t size) {
    lltok_splitter_set_option(self->splitter, LLTOK_SPLITTER_KINDS,
                              lltok_rewriter_kinds(self->rewriter) | 1 << LLTOK_SYMBOL_FUNCTION);
    lltok_status status = LLTOK_NEED_INPUT;
    for (size_t step = 0; status == LLTOK_NEED_INPUT; text += step, size -= step) {
        step = self->feed_size ? min_size(self->feed_size, size) : size;
        lltok_feed(self->scanner, text, step, step == size ? LLTOK_LAST : 0);
        while ((status = lltok_next(self->scanner, self->batch)) == LLTOK_OK) {
            lltok_splitter_add(self->splitter, self->batch);
            if ((status = rewrite_entities(self)) < 0)
                return status;
        }
    }
    lltok_splitter_finish(self->splitter);
    if (status < 0 || (status = rewrite_entities(self)) < 0)
        return status;
    lltok_rewriter_finish(self->rewriter);
    return visit_passages(self);
}

/// Set the first four fields. Returns LLTOK_OK or the first failure.
static inline lltok_status rewrite_text(struct rewriting self, const char *text, size_t size) {
    self.batch = lltok_batch_new();
    lltok_status status =
        self.batch ? lltok_scanner_new(LLTOK_EDITION_2, &self.scanner) : LLTOK_ERROR_MEMORY;
    status = status ? status : lltok_splitter_new(LLTOK_EDITION_2, &self.splitter);
    status = status ? status : lltok_rewriter_new(LLTOK_EDITION_2, self.flags, &self.rewriter);
    status = status ? status : feed_rewriter(&self, text, size);
    lltok_rewriter_free(self.rewriter);
    lltok_splitter_free(self.splitter);
    lltok_scanner_free(self.scanner);
    lltok_batch_free(self.batch);
    return status == LLTOK_END ? LLTOK_OK : status;
}

#endif
