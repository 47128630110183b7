// Finds the lines and columns of a batch's tokens, in one pass over its text.
#ifndef LLTOK_SUPPORT_LOCATOR_H
#define LLTOK_SUPPORT_LOCATOR_H

#include <lltok/scanner.h>

#include "support/position.h"

struct locator {
    const lltok_batch *batch;
    struct position position;
};

static inline struct position batch_position(const lltok_batch *batch) {
    return (struct position){batch->offset, batch->line, batch->column};
}

static inline struct locator locator_of(const lltok_batch *batch) {
    return (struct locator){batch, batch_position(batch)};
}

/// `token` must not be less than in the call before.
static inline struct position locate(struct locator *locator, size_t token) {
    const lltok_batch *batch = locator->batch;
    size_t from = (size_t)(locator->position.offset - batch->offset);
    position_advance(&locator->position, batch->text + from, batch->start[token] - from);
    return locator->position;
}

#endif
