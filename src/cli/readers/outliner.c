#include "cli/readers/outliner.h"

void outliner_begin(void *context, void *state, const struct stretch *stretch) {
    struct outliner *self = state;
    self->job = context;
    self->file = stretch->name;
}

void outliner_release(void *state) {
    buffer_free(&((struct outliner *)state)->out);
}

struct consumer outline_consumer(struct outline_job *job) {
    return (struct consumer){.context = job,
                             .state_size = sizeof(struct outliner),
                             .cuts = CUT_AT_ENTITIES,
                             .reading = READ_FILTERED,
                             .entity_kinds = ALL_SYMBOLS,
                             .needs_lines = true,
                             .begin = outliner_begin,
                             .take_symbol = job->on_symbol,
                             .take_instruction = job->on_instruction,
                             .held = held_results,
                             .commit = write_results,
                             .release = outliner_release};
}
