#include "cli/readers/log_reader.h"

#include "cli/readers/dump_files.h"

static struct log_job job;

// While one thread reads the files of a dump directory.
static const char *const *dump_files;
static struct log dump_log;

static struct log start_log(struct log_reader *self, const char *file) {
    struct listener listener = job.listener;
    listener.context = self;
    struct log log = {.follower = follower_new(listener), .file = file};
    must(log.follower != NULL);
    return log;
}

static void continue_dump_log(struct log_reader *self) {
    self->log = &dump_log;
    follower_set_context(dump_log.follower, self);
}

static void begin_file(struct log_reader *self) {
    const char *file = self->base.file, *member = strrchr(file, ':');
    if (dump_files) {
        // The follower needs a name that outlasts the file.
        while (dump_files[1] && strcmp(*dump_files, file) != 0)
            dump_files++;
        dump_log.file = *dump_files;
        continue_dump_log(self);
        return;
    }
    if (is_dump_file(file) || (member && is_dump_file(member + 1)))
        give_up("%s: the files of a dump directory cannot be put in order in an archive; unpack it",
                file);
    self->own_log = start_log(self, file);
    self->log = &self->own_log;
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context;
    struct log_reader *self = state;
    if (stretch->starts_text)
        begin_file(self);
    if (stretch->banner) // A failure comes back with the next entity, or at the end.
        follow_banner(self->log->follower, stretch->banner,
                      (struct place){self->log->file, stretch->line});
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    return follow_entity(((struct log_reader *)state)->log->follower, entity);
}

static void report_omissions(struct command_state *self, const struct omissions *omissions) {
    static const char *const LABELS[] = {"", "warning: ", "note: "};
    struct omission_message messages[MOST_OMISSION_MESSAGES];
    for (size_t i = 0, count = describe_omissions(omissions, messages); i < count; i++) {
        if (messages[i].gravity == OMISSION_FAILS)
            self->status = EXIT_TROUBLE;
        put_format(start_message(self), "%s: %s%s",
                   messages[i].file ? messages[i].file : self->file, LABELS[messages[i].gravity],
                   messages[i].text);
    }
}

static void finish_log(struct log_reader *self, bool has_failed) {
    struct omissions omissions;
    lltok_status status = follower_finish(self->log->follower, &omissions);
    must(status == LLTOK_OK || has_failed);
    job.end_log(self, omissions.unreadable_dumps == 0);
    if (!has_failed)
        report_omissions(&self->base, &omissions);
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    if (ending != ENDS_AT_CUT && !dump_files)
        finish_log(state, ending == ENDS_IN_FAULT);
}

static struct input_outcome read_dump_log(struct invocation round, const struct consumer *consumer,
                                          const struct dump_log *log) {
    if (log->clash) {
        output_flush();
        complain("%s: another dump has the same number, so the folder mixes two compilations; "
                 "give each an empty folder",
                 log->clash);
        return (struct input_outcome){.faults = 1};
    }
    dump_log = start_log(NULL, NULL);
    round.job.threads = 1;
    round.job.inputs.paths = dump_files = ITEMS(const char *, log->paths);
    round.job.inputs.files_from = NULL;
    struct input_outcome outcome = consume_any_inputs(&round, consumer);
    struct log_reader *last = new_state(log->name.data);
    continue_dump_log(last);
    finish_log(last, outcome.faults > 0);
    finish_state(last);
    dump_files = NULL;
    return outcome;
}

int read_logs(const struct invocation *invocation, struct log_job given, struct consumer consumer) {
    job = given;
    consumer.cuts = CUT_NOWHERE;
    consumer.reading = READ_AS_LOG;
    consumer.needs_lines = true;
    consumer.entity_kinds = UINT64_MAX;
    consumer.begin = begin;
    consumer.take_entity = take_entity;
    consumer.end = end;

    struct invocation round = *invocation;
    struct dump_files found;
    collect_dump_files(&found, &round.job.inputs);
    struct input_outcome total = consume_any_inputs(&round, &consumer);
    round.job.inputs.supplier = NULL;
    for (struct dump_log log = {0}; next_dump_log(&found, &log);) {
        struct input_outcome outcome = read_dump_log(round, &consumer, &log);
        total.texts += outcome.texts;
        total.faults += outcome.faults;
    }
    dump_files_free(&found);
    const int status = status_of_inputs(invocation, total);
    output_flush();
    return status != EXIT_SUCCESS ? status : status_of_results();
}
