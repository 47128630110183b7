#include "corpus/tables/passes.h"
#include "cli/flags/flags.h"
#include "cli/flags/given_patterns.h"
#include "cli/output/hunks.h"
#include "cli/output/pass_runs.h"
#include "cli/readers/log_reader.h"
#include "tools/passes/pass_names.h"

#include <inttypes.h>

static const char **given_functions, **given_conditions;
static const char *given_before, *given_after, *given_pattern;
static int shows_diffs, is_standalone, compares;

static const struct poptOption FLAGS[] = {
    {"function", 0, POPT_ARG_ARGV, &given_functions, 0,
     "only this function's history; repeat it for more", "NAME"},
    {"diff", 0, POPT_ARG_NONE, &shows_diffs, 0, "show each change", NULL},
    {"after", 0, POPT_ARG_STRING, &given_after, 0,
     "print the functions after each run of this pass, or with --diff its changes; PASS:N is its "
     "Nth run on a function",
     "PASS"},
    {"before", 0, POPT_ARG_STRING, &given_before, 0, "the same, before the pass", "PASS"},
    {"standalone", 0, POPT_ARG_NONE, &is_standalone, 0,
     "print each as a module, and with --before the line that runs the pass on it", NULL},
    {"blame", 0, POPT_ARG_STRING, &given_pattern, 0,
     "only the runs that change how often this pattern of `grep` matches", "PATTERN"},
    {"where", 0, POPT_ARG_ARGV, &given_conditions, 0,
     "with --blame, only matches for which this expression of C is true; may be repeated",
     "EXPRESSION"},
    {"compare", 0, POPT_ARG_NONE, &compares, 0,
     "show the first run after which each function differs between two logs", NULL},
    {"glob", 0, POPT_ARG_NONE, &has_globs, 0, "take *, ? and [...] in names as wildcards", NULL},
    {"demangle", 0, POPT_ARG_NONE, &demangles, 0, "also take and show C++ and Rust names", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)UNIFIED_FLAGS, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)COLOUR_FLAGS, 0, NULL, NULL},
    POPT_TABLEEND};

static const char *const LOG_SUFFIXES[] = {".log", ".txt", NULL};

/// What a reading has come across.
struct findings {
    bool has_pass;    ///< A run of the pass that was asked for.
    bool has_results; ///< One that was shown, or where two logs differ.
    bool has_matches; ///< Of the pattern, in any dump.
};

static struct run_style style;
static struct string_ref wanted_pass; ///< Empty for all.
static uint32_t wanted_ordinal;       ///< 0 for all.
static struct findings findings;

struct passes_state {
    struct log_reader reader;
    struct run_writer writer;
    struct findings findings;
};

static bool wants(void *state, const struct function_name *function) {
    return is_wanted_name(&((struct command_state *)state)->functions, name_of_function(function));
}

static void commit(void *context, void *state) {
    (void)context;
    const struct passes_state *self = state;
    findings.has_pass |= self->findings.has_pass;
    findings.has_results |= self->findings.has_results;
    findings.has_matches |= self->findings.has_matches;
}

static void release(void *state) {
    run_writer_free(&((struct passes_state *)state)->writer);
}

static const struct consumer CONSUMER = {
    .state_size = sizeof(struct passes_state), .commit = commit, .release = release};

// The runs in each log.

static bool is_asked_for(const struct outcome *outcome) {
    if (wanted_pass.size > 0 && !is_pass_named(outcome->pass, wanted_pass))
        return false;
    if (!outcome->function)
        return !given_functions && !given_pattern && wanted_ordinal == 0 &&
               style.text < SHOW_BEFORE;
    return wanted_ordinal == 0 || wanted_ordinal == outcome->ordinal;
}

/// An empty answer must not pass for a module.
static void check_module(struct passes_state *self, const struct outcome *outcome) {
    const struct copy *copy = given_before ? outcome->before.copy : outcome->after.copy;
    bool is_whole = copy && !copy->is_loop, is_gone = outcome->is_removed && given_after;
    if (is_gone || (is_whole && self->writer.missing.size == 0))
        return;
    self->reader.base.status = EXIT_TROUBLE;
    put_format(
        start_message(&self->reader.base),
        "%s: line %" PRIu64 ": the log lacks %s for this run; %s", outcome->banner.file,
        outcome->banner.line, is_whole ? as_string(&self->writer.missing) : "the whole function",
        outcome->is_first && given_before ? "add -print-before-all" : "add -print-module-scope");
}

static lltok_status show_run(void *state, const struct outcome *outcome) {
    struct passes_state *self = state;
    if (!is_asked_for(outcome))
        return LLTOK_OK;
    self->findings.has_pass = true;
    self->findings.has_matches |= outcome->after.matches > 0;
    if (given_pattern && !is_to_blame(outcome))
        return LLTOK_OK;
    self->findings.has_results = true;
    struct log *log = self->reader.log;
    log->runs++;
    log->changes += outcome->verdict.changed;
    log->guesses += !outcome->verdict.is_certain;
    self->writer.style = &style;
    put_run(&self->writer, &self->reader.base.out, outcome);
    if (is_standalone)
        check_module(self, outcome);
    return LLTOK_OK;
}

static void show_tally(void *state, bool is_whole) {
    struct log_reader *reader = state;
    struct buffer *out = &reader->base.out;
    const struct log *log = reader->log;
    if (!is_whole || log->runs == 0 || style.format != FORMAT_TEXT || style.text >= SHOW_BEFORE ||
        style.blames)
        return;
    put_escaped(out, reader->base.file, strlen(reader->base.file), STYLE_TERMINAL);
    put_format(out, ": %" PRIu64 " of %" PRIu64 " runs made a change", log->changes, log->runs);
    if (log->guesses > 0)
        put_format(out, "; the log leaves %" PRIu64 " in doubt", log->guesses);
    put_string(out, "\n");
}

// Two logs, which one thread reads.

static struct baseline baseline;
static size_t log_count; ///< Of the side that is being read.

static void count_log(void *state, bool is_whole) {
    (void)state, (void)is_whole;
    log_count++;
}

static void refuse_second_log(const struct command_state *state) {
    if (log_count > 0)
        give_up("%s: --compare takes one log on each side, and this is a second", state->file);
}

static lltok_status add_old_run(void *state, const struct outcome *outcome) {
    refuse_second_log(state);
    return baseline_add(&baseline, outcome) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

static lltok_status compare_new_run(void *state, const struct outcome *outcome) {
    refuse_second_log(state);
    return baseline_compare(&baseline, outcome) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

static bool are_copies_equal(void *writer, const struct copy *old, const struct copy *new) {
    return !values_differ(writer, old, new);
}

static void show_divergence(void *writer, const struct divergence *divergence) {
    struct buffer out = {0};
    findings.has_results = true;
    put_divergence(writer, &out, divergence);
    output_finish(&out);
}

static int compare_logs(const struct invocation *invocation, struct listener listener) {
    static struct run_writer writer;
    writer.style = &style;
    baseline = (struct baseline){&writer, are_copies_equal, .report = show_divergence};
    int status = EXIT_SUCCESS;
    for (size_t side = 0; side < 2 && status == EXIT_SUCCESS; side++) {
        struct invocation one = *invocation;
        one.job.threads = 1;
        one.job.inputs.paths = (const char *[]){invocation->job.inputs.paths[side], NULL};
        listener.report = side == 0 ? add_old_run : compare_new_run;
        log_count = 0;
        status = read_logs(&one, (struct log_job){listener, count_log}, CONSUMER);
    }
    if (status == EXIT_SUCCESS)
        baseline_finish(&baseline);
    baseline_free(&baseline);
    run_writer_free(&writer);
    return status;
}

// Flags.

static void check_flags(const struct invocation *invocation) {
    const struct input_options *inputs = &invocation->job.inputs;
    if (given_before && given_after)
        give_up("--before cannot be combined with --after");
    if (is_standalone && (shows_diffs || !(given_before || given_after)))
        give_up("--standalone needs --before or --after, and no --diff");
    if (given_conditions && !given_pattern)
        give_up("--where needs --blame");
    if (compares && (given_before || given_after || given_pattern))
        give_up("--compare cannot be combined with --before, --after or --blame");
    if (compares && (inputs->files_from || !inputs->paths[1] || inputs->paths[2]))
        give_up("--compare needs two logs: the old and the new");
}

static void choose_pass(const char *given) {
    const char *colon = strrchr(given, ':');
    wanted_pass = string_from(given);
    if (colon && colon[1] && colon[1 + strspn(colon + 1, "0123456789")] == '\0') {
        wanted_pass = string_between(given, colon);
        wanted_ordinal = (uint32_t)parse_number("the N of PASS:N", colon + 1, UINT32_MAX);
    }
    if (wanted_pass.size == 0)
        give_up("%s: expected the name of a pass", given_before ? "--before" : "--after");
}

/// Explains an answer that is empty. As for `diff`, logs that differ give 1.
static int status_of_findings(const struct invocation *invocation, const char *given_pass) {
    if (!report_unmatched(invocation->functions, "function"))
        return EXIT_FINDINGS;
    if (given_pass && !findings.has_pass) {
        complain("%s: found no run of this pass; `--format tsv` lists the names that the log uses",
                 given_pass);
        return EXIT_FINDINGS;
    }
    if (given_pattern && !findings.has_results) {
        complain("found no run that changes how often the pattern matches%s",
                 given_pass             ? ""
                 : findings.has_matches ? "; it matches from the start"
                                        : "; it matches nowhere");
        return EXIT_FINDINGS;
    }
    return compares && findings.has_results ? EXIT_FINDINGS : EXIT_SUCCESS;
}

static int run(struct invocation *invocation) {
    static struct listener listener = {.wants = wants, .report = show_run};
    const char *given_pass = given_before ? given_before : given_after;
    check_flags(invocation);
    choose_colours(invocation);
    given_context(); // A mistake in it must show even if nothing has changed.
    if (given_pass)
        choose_pass(given_pass);
    if (given_pattern)
        listener.pattern = compile_pattern("pattern", given_pattern, 0, given_conditions);
    listener.edition = invocation->job.edition;
    listener.keeps_modules = is_standalone;
    invocation->functions = wanted_names_new(given_functions, has_globs);
    style = (struct run_style){.format = invocation->format,
                               .edition = invocation->job.edition,
                               .text = shows_diffs    ? SHOW_DIFF
                                       : given_before ? SHOW_BEFORE
                                       : given_after  ? SHOW_AFTER
                                                      : SHOW_NO_TEXT,
                               .is_standalone = is_standalone,
                               .blames = given_pattern,
                               .shows_ordinals = given_pattern || given_before || is_standalone ||
                                                 wanted_ordinal > 0};
    (compares ? write_divergence_header : write_run_header)(&style);
    const int status =
        compares ? compare_logs(invocation, listener)
                 : read_logs(invocation, (struct log_job){listener, show_tally}, CONSUMER);
    return status == EXIT_SUCCESS ? status_of_findings(invocation, given_pass) : status;
}

const struct command passes_command = {
    .name = "passes",
    .audience = FOR_ENGINEERS,
    .summary = "Show which passes changed which functions, from a compiler's log",
    .examples = "  opt -O2 -print-after-all -disable-output a.ll 2>&1 | lltok passes -\n"
                "  lltok passes --function main --diff a.log\n"
                "  lltok passes --blame 'select C, X, Y' a.log\n"
                "  lltok passes --function main --before instcombine:2 --standalone a.log\n"
                "  lltok passes --compare old.log new.log\n",
    .suffixes = LOG_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = FLAGS,
    .run = run,
};
