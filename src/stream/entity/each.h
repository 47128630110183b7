// The two loops of the pipeline: from text to batches, and from batches to entities.
//
// Each returns LLTOK_OK when it has run dry. Any other status from a callback ends the loop, and
// is returned.
#ifndef LLTOK_STREAM_ENTITY_EACH_H
#define LLTOK_STREAM_ENTITY_EACH_H

#include <lltok/entities.h>

#include "support/position.h"

/// Kinds of entity, as for LLTOK_SPLITTER_KINDS.
enum {
    ALL_SYMBOLS = (2 << LLTOK_SYMBOL_COMDAT) - 1,
    BODIES = 1 << LLTOK_SYMBOL_FUNCTION | 1 << LLTOK_ENTITY_LOOP, ///< These have statements.
};

typedef lltok_status batch_taker(void *context, const lltok_batch *batch);
typedef lltok_status entity_taker(void *context, const lltok_entity *entity);

/// Feeds the scanner. `flags` are those of lltok_feed().
static inline lltok_status for_each_batch(lltok_scanner *scanner, lltok_batch *batch,
                                          const char *text, size_t size, uint32_t flags,
                                          batch_taker *on_batch, void *context) {
    lltok_status status = lltok_feed(scanner, text, size, flags);
    while (status == LLTOK_OK) {
        status = lltok_next(scanner, batch);
        if (status != LLTOK_OK)
            return status < 0 ? status : LLTOK_OK;
        status = on_batch(context, batch);
    }
    return status;
}

/// Adds a batch, or with NULL ends the input, and takes the entities that are then whole.
static inline lltok_status for_each_entity(lltok_splitter *splitter, const lltok_batch *batch,
                                           entity_taker *on_entity, void *context) {
    lltok_status status =
        batch ? lltok_splitter_add(splitter, batch) : lltok_splitter_finish(splitter);
    while (status == LLTOK_OK) {
        const lltok_entity *entity = NULL;
        status = lltok_splitter_next(splitter, &entity);
        if (status != LLTOK_OK)
            return status < 0 ? status : LLTOK_OK;
        status = on_entity(context, entity);
    }
    return status;
}

/// Both, for a whole text in memory. `kinds` is as for LLTOK_SPLITTER_KINDS.
lltok_status lltok_split_text(lltok_edition edition, const char *text, size_t size,
                              struct position start, uint64_t kinds, entity_taker *on_entity,
                              void *context);

#endif
