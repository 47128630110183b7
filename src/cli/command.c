#include "cli/command.h"

#include "cli/system/progress.h"
#include "tools/demangle/demangle.h"

const char *const IR_SUFFIXES[] = {".ll", ".bc", NULL};

static void report(void *context, const char *name, const char *cause) {
    (void)context;
    output_flush();
    complain("%s: %s", name, cause);
}

void warn_of_input(void *context, const char *name, const char *cause) {
    (void)context;
    output_flush();
    complain("%s: warning: %s", name, cause);
}

static const char *listed(struct buffer *out, const char *prefix, const char *const *items) {
    for (const char *const *item = items; *item; item++)
        put_format(out, "%s%s%s", item == items ? "" : item[1] ? ", " : " or ", prefix, *item);
    return as_string(out);
}

static void complain_of_no_input(const struct input_options *inputs) {
    struct buffer wanted = {0}, places = {0};
    if (inputs->paths && inputs->paths[0])
        put_format(&places, "%s%s", inputs->paths[0], inputs->paths[1] ? " and the rest" : "");
    else
        put_format(&places, "the list %s", inputs->files_from);
    complain("found no input in %s: looked for %s%s, also in archives%s", as_string(&places),
             inputs->includes ? listed(&wanted, "", inputs->includes)
                              : listed(&wanted, "*", inputs->suffixes),
             inputs->includes        ? ""
             : inputs->wants_parquet ? ", compressed or not, and for *.parquet"
                                     : ", compressed or not",
             inputs->excludes ? ", except what --exclude names" : "");
    buffer_free(&wanted);
    buffer_free(&places);
}

static void write_output(void *context) {
    (void)context;
    output_help_write();
}

struct input_outcome consume_any_inputs(const struct invocation *invocation,
                                        const struct consumer *given) {
    struct consumer consumer = *given;
    if (!consumer.after_commits)
        consumer.after_commits = write_output;
    struct input_job job = invocation->job;
    job.reporter = (struct reporter){report, warn_of_input, NULL};
    if (!invocation->quiet)
        progress_start(&job.inputs);
    job.inputs.supplier = parquet_supplier_new(&invocation->parquet, &invocation->job.inputs);
    must(job.inputs.supplier != NULL);
    struct input_outcome outcome = read_inputs(&job, &consumer);
    parquet_supplier_free(job.inputs.supplier);
    progress_stop();
    must(outcome.status != LLTOK_ERROR_MEMORY);
    return outcome;
}

int judge_inputs(const struct invocation *invocation, struct input_outcome outcome) {
    if (outcome.texts == 0 && outcome.faults == 0)
        complain_of_no_input(&invocation->job.inputs);
    return outcome.texts == 0 || outcome.faults > 0 ? EXIT_TROUBLE : EXIT_SUCCESS;
}

int consume_inputs(struct invocation *invocation, const struct consumer *given) {
    invocation->outcome = consume_any_inputs(invocation, given);
    return judge_inputs(invocation, invocation->outcome);
}

size_t choose(const char *flag, const char *value, const char *const *choices) {
    for (size_t i = 0; choices[i]; i++)
        if (!value || strcmp(value, choices[i]) == 0)
            return i;
    static struct buffer list;
    give_up("%s %s: expected %s", flag, value, listed(&list, "", choices));
}

void require_demangler(const char *flag) {
    if (!can_demangle())
        give_up("%s: this lltok was built without LLVM's demangling library (llvm-dev)", flag);
}

void write_header(const struct invocation *invocation, const char *columns) {
    if (!is_table(invocation->format))
        return;
    bool is_csv = invocation->format == FORMAT_CSV;
    for (; *columns; columns++)
        output_write(*columns != ' ' ? columns : is_csv ? "," : "\t", 1);
    output_write(is_csv ? "\r\n" : "\n", is_csv ? 2 : 1);
}

void write_header_of(const struct invocation *invocation, const struct field *fields, size_t count,
                     field_set shown) {
    struct buffer names = {0};
    for (size_t i = 0; i < count; i++) {
        if (shown >> i & 1) {
            put_string(&names, names.size > 0 ? " " : "");
            put_string(&names, fields[i].name);
        }
    }
    write_header(invocation, as_string(&names));
    buffer_free(&names);
}

size_t held_results(const void *state) {
    return ((const struct buffer *)state)->size;
}

void write_results(void *context, void *state) {
    (void)context;
    output_drain(state);
}
