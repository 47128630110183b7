#include "corpus/input/stages.h"

#include "ir/reader.h"
#include "stream/entity/each.h"
#include "stream/entity/entity.h"
#include "stream/outline/outline.h"

bool stages_open(struct stages *self, lltok_edition edition, const struct consumer *consumer,
                 void *state) {
    *self = (struct stages){.consumer = consumer, .state = state};
    if ((consumer->take_symbol || consumer->take_instruction) &&
        lltok_outline_new(edition, consumer->take_symbol, consumer->take_instruction, NULL, state,
                          &self->outline) != LLTOK_OK)
        return false;
    if (consumer->take_entity) {
        if (lltok_splitter_new(edition, &self->splitter) != LLTOK_OK)
            return false;
        lltok_splitter_set_option(self->splitter, LLTOK_SPLITTER_KINDS, consumer->entity_kinds);
    }
    if (consumer->take_module)
        self->modules = lltok_new_module_reader(edition, consumer->take_module, state);
    if (self->modules && consumer->reading == READ_TO_CHECK)
        lltok_expect_check(self->modules);
    return !consumer->take_module || self->modules;
}

void stages_close(struct stages *self) {
    lltok_outline_free(self->outline);
    lltok_splitter_free(self->splitter);
    lltok_free_module_reader(self->modules);
}

void stages_expect_dump(struct stages *self) {
    if (self->modules)
        lltok_expect_dump(self->modules);
}

void stages_expect_loop(struct stages *self, const char *function, size_t size) {
    if (self->outline)
        lltok_outline_start_loop(self->outline, function, size);
    if (self->splitter)
        lltok_splitter_start_loop(self->splitter, function, size);
    if (self->modules)
        lltok_expect_loop(self->modules, function, size);
}

static lltok_status add_to_outline(struct stages *self, const lltok_batch *batch) {
    if (!self->outline)
        return LLTOK_OK;
    return batch ? lltok_outline_add(self->outline, batch) : lltok_outline_finish(self->outline);
}

static lltok_status add_to_splitter(struct stages *self, const lltok_batch *batch) {
    if (!self->splitter)
        return LLTOK_OK;
    return for_each_entity(self->splitter, batch, self->consumer->take_entity, self->state);
}

static lltok_status add_to_modules(struct stages *self, const lltok_batch *batch) {
    if (!self->modules)
        return LLTOK_OK;
    return batch ? lltok_read_modules(self->modules, batch) : lltok_finish_modules(self->modules);
}

lltok_status stages_add(struct stages *self, const lltok_batch *batch) {
    if (self->failure == LLTOK_OK)
        self->failure = add_to_outline(self, batch);
    if (self->failure == LLTOK_OK)
        self->failure = add_to_splitter(self, batch);
    if (self->failure == LLTOK_OK)
        self->failure = add_to_modules(self, batch);
    return self->failure;
}

void stages_abandon(struct stages *self) {
    add_to_outline(self, NULL);
    if (self->failure == LLTOK_OK)
        add_to_splitter(self, NULL);
    else if (self->splitter)
        lltok_splitter_finish(self->splitter);
    if (self->modules)
        lltok_abandon_modules(self->modules);
    self->failure = LLTOK_OK;
}
