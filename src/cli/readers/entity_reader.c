#include "cli/readers/entity_reader.h"

#include "cli/output/fact_text.h"

void check_entity_status(const struct entity_reader *self, lltok_status status) {
    if (status == LLTOK_ERROR_RANGE)
        give_up("%s: a definition of 4 GiB or more is too large for this command", self->file);
    if (status < 0)
        give_up("%s: %s", self->file, lltok_status_message(status));
}

void entity_reader_begin(void *context, void *state, const struct stretch *stretch) {
    struct entity_reader *self = state;
    self->job = context;
    self->stretch = stretch;
    self->file = stretch->name;
    start_stretch(&self->facts, stretch);
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct entity_reader *self = state;
    self->entity = entity;
    self->position = start_of_entity(entity);
    self->job->on_entity(self, entity);
    return LLTOK_OK;
}

static lltok_status take_module(void *state, struct ir *ir) {
    struct entity_reader *self = state;
    return list_entities(&self->facts, ir, self->job->kinds, take_entity, self);
}

void read_whole_modules(struct consumer *consumer) {
    take_whole_modules(consumer, take_module);
}

void entity_reader_commit(void *context, void *state) {
    write_results(context, state);
    report_warnings(&((struct entity_reader *)state)->facts.warnings);
}

void entity_reader_release(void *state) {
    struct entity_reader *self = state;
    buffer_free(&self->out);
    lltok_syntax_free(self->syntax);
    fact_lister_free(&self->facts);
}

struct consumer entity_consumer(struct entity_job *job) {
    return (struct consumer){.context = job,
                             .state_size = sizeof(struct entity_reader),
                             .cuts = CUT_AT_ENTITIES,
                             .reading = READ_FILTERED,
                             .needs_lines = true,
                             .begin = entity_reader_begin,
                             .take_entity = take_entity,
                             .entity_kinds = job->kinds,
                             .held = held_results,
                             .commit = entity_reader_commit,
                             .release = entity_reader_release};
}

const lltok_syntax *parse_entity(struct entity_reader *self) {
    check_entity_status(self, parse_into(&self->syntax, self->entity));
    return self->syntax;
}

struct position locate_token(struct entity_reader *self, uint32_t token) {
    return move_to_token(&self->position, self->entity, token);
}
