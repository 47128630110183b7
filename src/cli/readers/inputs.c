#include "cli/readers/inputs.h"

#include "cli/flags/flags.h"
#include "cli/system/progress.h"

static const struct invocation *current;
static struct consumer own; ///< The command's.
static int worst_status;

// Messages.

static void report_failure(void *context, const char *name, const char *cause) {
    (void)context;
    output_flush();
    complain("%s: %s", name, cause);
}

void warn_of_input(void *context, const char *name, const char *cause) {
    (void)context;
    output_flush();
    complain("%s: warning: %s", name, cause);
}

void report_warnings(struct buffer *warnings) {
    for (size_t at = 0; at < warnings->size;) {
        const char *name = warnings->data + at, *cause = name + strlen(name) + 1;
        warn_of_input(NULL, name, cause);
        at = (size_t)(cause - warnings->data) + strlen(cause) + 1;
    }
    warnings->size = 0;
}

struct buffer *start_message(struct command_state *self) {
    if (self->messages.size > 0)
        put(&self->messages, "", 1);
    put(&self->messages, &self->out.size, sizeof self->out.size);
    return &self->messages;
}

static void write_results(struct command_state *self) {
    size_t written = 0;
    for (size_t at = 0, place = 0; at < self->messages.size; written = place) {
        const char *message = as_string(&self->messages) + at + sizeof place;
        memcpy(&place, message - sizeof place, sizeof place);
        if (place > written)
            output_write(self->out.data + written, place - written);
        output_flush();
        complain("%s", message);
        at += sizeof place + strlen(message) + 1;
    }
    self->messages.size = 0;
    buffer_drop(&self->out, written);
    output_drain(&self->out);
}

// The callbacks around the command's own.

static void fill_in(struct command_state *self, const char *file) {
    self->invocation = current;
    self->format = current->format;
    self->file = file;
    self->names.wanted = current->names;
    self->functions.wanted = current->functions;
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    struct command_state *self = state;
    fill_in(self, stretch->name);
    self->stretch = stretch;
    start_stretch(&self->facts, stretch);
    if (own.begin)
        own.begin(context, state, stretch);
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct command_state *self = state;
    self->entity = entity;
    self->position = start_of_entity(entity);
    return own.take_entity(state, entity);
}

static lltok_status take_module(void *state, struct ir *ir) {
    struct fact_lister *facts = &((struct command_state *)state)->facts;
    return own.take_entity ? list_entities(facts, ir, own.entity_kinds, take_entity, state)
                           : list_symbols(facts, ir, current->job.edition, own.take_symbol, state);
}

static size_t held(const void *state) {
    const struct command_state *self = state;
    return self->out.size + self->messages.size + (own.held ? own.held(state) : 0);
}

static void commit(void *context, void *state) {
    struct command_state *self = state;
    if (own.commit)
        own.commit(context, state);
    write_results(self);
    report_warnings(&self->facts.warnings);
    commit_matches(&self->names);
    commit_matches(&self->functions);
    worst_status = self->status > worst_status ? self->status : worst_status;
}

static void help_write(void *context) {
    (void)context;
    output_help_write();
}

static void release(void *state) {
    struct command_state *self = state;
    if (own.release)
        own.release(state);
    FREE_BUFFERS(&self->out, &self->messages);
    name_matcher_free(&self->names);
    name_matcher_free(&self->functions);
    fact_lister_free(&self->facts);
    lltok_syntax_free(self->syntax);
}

void *new_state(const char *file) {
    void *state = must_allocate(own.state_size);
    fill_in(state, file);
    return state;
}

void finish_state(void *state) {
    commit(own.context, state);
    release(state);
    free(state);
}

// Reading.

struct input_outcome consume_any_inputs(const struct invocation *invocation,
                                        const struct consumer *consumer) {
    current = invocation;
    own = *consumer;
    own.state_size = max_size(own.state_size, sizeof(struct command_state));
    struct consumer whole = own;
    whole.begin = begin;
    whole.take_entity = own.take_entity ? take_entity : NULL;
    whole.held = held;
    whole.commit = commit;
    whole.after_commits = own.after_commits ? own.after_commits : help_write;
    whole.release = release;
    if (invocation->needs_facts)
        take_whole_modules(&whole, take_module);

    struct input_job job = invocation->job;
    job.reporter = (struct reporter){report_failure, warn_of_input, NULL};
    if (!invocation->quiet)
        progress_start(&job.inputs);
    job.inputs.supplier = parquet_supplier_new(&invocation->parquet, &invocation->job.inputs);
    must(job.inputs.supplier != NULL);
    struct input_outcome outcome = read_inputs(&job, &whole);
    parquet_supplier_free(job.inputs.supplier);
    progress_stop();
    must(outcome.status != LLTOK_ERROR_MEMORY);
    return outcome;
}

static void complain_of_no_input(const struct input_options *inputs) {
    struct buffer wanted = {0}, places = {0};
    if (inputs->paths && inputs->paths[0])
        put_format(&places, "%s%s", inputs->paths[0], inputs->paths[1] ? " and the rest" : "");
    else
        put_format(&places, "the list %s", inputs->files_from);
    complain("found no input in %s: looked for %s%s, also in archives%s", as_string(&places),
             inputs->includes ? list_choices(&wanted, "", inputs->includes)
                              : list_choices(&wanted, "*", inputs->suffixes),
             inputs->includes        ? ""
             : inputs->wants_parquet ? ", compressed or not, and for *.parquet"
                                     : ", compressed or not",
             inputs->excludes ? ", except what --exclude names" : "");
    FREE_BUFFERS(&wanted, &places);
}

int status_of_inputs(const struct invocation *invocation, struct input_outcome outcome) {
    if (outcome.texts == 0 && outcome.faults == 0)
        complain_of_no_input(&invocation->job.inputs);
    return outcome.texts == 0 || outcome.faults > 0 ? EXIT_TROUBLE : EXIT_SUCCESS;
}

int consume_inputs(struct invocation *invocation, const struct consumer *consumer) {
    invocation->outcome = consume_any_inputs(invocation, consumer);
    return status_of_inputs(invocation, invocation->outcome);
}

int status_of_results(void) {
    return worst_status;
}
