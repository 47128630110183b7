#include "stream/entity/each.h"

#include "lex/scan/scanner.h"

struct splitting {
    lltok_splitter *splitter;
    entity_taker *on_entity;
    void *context;
};

static lltok_status split_batch(void *splitting, const lltok_batch *batch) {
    const struct splitting *self = splitting;
    return for_each_entity(self->splitter, batch, self->on_entity, self->context);
}

lltok_status lltok_split_text(lltok_edition edition, const char *text, size_t size,
                              struct position start, uint64_t kinds, entity_taker *on_entity,
                              void *context) {
    struct splitting self = {.on_entity = on_entity, .context = context};
    lltok_scanner *scanner = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_status status = batch ? lltok_scanner_new(edition, &scanner) : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_OK)
        status = lltok_splitter_new(edition, &self.splitter);
    if (status == LLTOK_OK) {
        lltok_splitter_set_option(self.splitter, LLTOK_SPLITTER_KINDS, kinds);
        lltok_scanner_restart(scanner, start);
        status = for_each_batch(scanner, batch, text, size, LLTOK_LAST, split_batch, &self);
    }
    if (status == LLTOK_OK)
        status = split_batch(&self, NULL);
    lltok_splitter_free(self.splitter);
    lltok_scanner_free(scanner);
    lltok_batch_free(batch);
    return status;
}
