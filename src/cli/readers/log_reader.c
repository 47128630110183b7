#include "cli/readers/log_reader.h"

#include "cli/readers/dump_files.h"

static struct log start_log(struct log_reader *self) {
    struct listener listener = self->job->listener;
    listener.context = self;
    struct log log = {.follower = follower_new(listener)};
    must(log.follower != NULL);
    return log;
}

static void begin_file(struct log_reader *self) {
    struct log_job *job = self->job;
    if (job->dump_files) {
        // The follower needs a name that outlasts the file.
        while (job->dump_files[1] && strcmp(*job->dump_files, self->name) != 0)
            job->dump_files++;
        self->log = &job->dump_log;
        self->log->file = *job->dump_files;
        follower_set_context(self->log->follower, self);
        return;
    }
    const char *member = strrchr(self->name, ':');
    if (is_dump_file(self->name) || (member && is_dump_file(member + 1)))
        give_up("%s: the files of a dump directory cannot be put in order in an archive; unpack it",
                self->name);
    self->own_log = start_log(self);
    self->own_log.file = self->name;
    self->log = &self->own_log;
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    struct log_reader *self = state;
    self->job = context;
    self->name = stretch->name;
    if (stretch->starts_text)
        begin_file(self);
    if (stretch->banner) // A failure comes back with the next entity, or at the end.
        follow_banner(self->log->follower, stretch->banner,
                      (struct place){self->log->file, stretch->line});
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    return follow_entity(((struct log_reader *)state)->log->follower, entity);
}

struct buffer *start_message(struct log_reader *self, const char *file) {
    if (self->messages.size > 0)
        put(&self->messages, "", 1);
    put_format(&self->messages, "%s: ", file);
    return &self->messages;
}

static void tell_of_omissions(struct log_reader *self, const struct omissions *omissions) {
    static const char *const LABELS[] = {"", "warning: ", "note: "};
    struct omission_message messages[MOST_OMISSION_MESSAGES];
    for (size_t i = 0, count = describe_omissions(omissions, messages); i < count; i++) {
        self->failed |= messages[i].gravity == OMISSION_FAILS;
        put_format(start_message(self, messages[i].file ? messages[i].file : self->name), "%s%s",
                   LABELS[messages[i].gravity], messages[i].text);
    }
}

static void finish_log(struct log_reader *self, bool has_failed) {
    struct omissions omissions;
    lltok_status status = follower_finish(self->log->follower, &omissions);
    must(status == LLTOK_OK || has_failed);
    if (!has_failed)
        tell_of_omissions(self, &omissions);
    self->job->end_log(self, omissions.unreadable_dumps == 0);
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    struct log_reader *self = state;
    if (ending != ENDS_AT_CUT && self->log == &self->own_log)
        finish_log(self, ending == ENDS_IN_FAULT);
}

void log_reader_commit(void *context, void *state) {
    struct log_reader *self = state;
    write_results(context, state);
    ((struct log_job *)context)->failed |= self->failed;
    as_string(&self->messages);
    for (size_t at = 0; at < self->messages.size; at += strlen(self->messages.data + at) + 1) {
        output_flush();
        complain("%s", self->messages.data + at);
    }
    self->messages.size = 0;
}

void log_reader_release(void *state) {
    struct log_reader *self = state;
    buffer_free(&self->out);
    buffer_free(&self->messages);
}

struct consumer log_consumer(struct log_job *job) {
    return (struct consumer){.context = job,
                             .state_size = sizeof(struct log_reader),
                             .cuts = CUT_NOWHERE,
                             .reading = READ_AS_LOG,
                             .needs_lines = true,
                             .begin = begin,
                             .take_entity = take_entity,
                             .entity_kinds = UINT64_MAX,
                             .end = end,
                             .held = held_results,
                             .commit = log_reader_commit,
                             .release = log_reader_release};
}

static struct input_outcome read_dump_log(const struct invocation *invocation,
                                          const struct consumer *consumer,
                                          const struct dump_log *log) {
    if (log->clash) {
        output_flush();
        complain("%s: another dump has the same number, so the folder mixes two compilations; "
                 "give each an empty folder",
                 log->clash);
        return (struct input_outcome){.faults = 1};
    }
    struct log_job *job = consumer->context;
    struct log_reader *last = must_allocate(consumer->state_size);
    *last = (struct log_reader){.job = job, .name = log->name.data, .log = &job->dump_log};
    job->dump_log = start_log(last);
    struct invocation round = *invocation;
    round.job.threads = 1;
    round.job.inputs.paths = job->dump_files = ITEMS(const char *, log->paths);
    round.job.inputs.files_from = NULL;
    round.job.inputs.supplier = NULL;
    struct input_outcome outcome = consume_any_inputs(&round, consumer);
    follower_set_context(job->dump_log.follower, last);
    finish_log(last, outcome.faults > 0);
    consumer->commit(job, last);
    consumer->release(last);
    free(last);
    job->dump_files = NULL;
    return outcome;
}

int read_logs(const struct invocation *invocation, const struct consumer *consumer) {
    struct invocation first = *invocation;
    struct dump_files dump_files;
    collect_dump_files(&dump_files, &first.job.inputs);
    struct input_outcome total = consume_any_inputs(&first, consumer);
    for (struct dump_log log = {0}; next_dump_log(&dump_files, &log);) {
        struct input_outcome outcome = read_dump_log(&first, consumer, &log);
        total.texts += outcome.texts;
        total.faults += outcome.faults;
    }
    dump_files_free(&dump_files);
    int status = judge_inputs(invocation, total);
    output_flush();
    return ((struct log_job *)consumer->context)->failed ? EXIT_TROUBLE : status;
}
