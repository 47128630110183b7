#include "cli/flags/flags.h"
#include "cli/output/call_rows.h"
#include "cli/readers/inputs.h"

static const char **given_starts, **given_ends;
static int wants_source;

struct calls_state {
    struct command_state base;
    struct call_graph graph;
};

static lltok_status take_module(void *state, struct ir *ir) {
    struct calls_state *self = state;
    return gather_calls(&self->base.facts, ir, wants_source, &self->graph);
}

static void commit(void *context, void *state) {
    must(lltok_move_calls(context, &((struct calls_state *)state)->graph));
}

static void release(void *state) {
    lltok_free_call_graph(&((struct calls_state *)state)->graph);
}

struct choice {
    const struct call_graph *graph;
    struct name_matcher matcher;
};

static bool is_chosen(void *context, const struct call_node *node) {
    struct choice *self = context;
    return is_wanted_name(&self->matcher, name_of_node(self->graph, node));
}

/// False if no function has any of the names.
static bool follow(struct call_graph *graph, enum direction direction, const char *const *names) {
    if (!names)
        return true;
    struct choice choice = {graph, {.wanted = wanted_names_new(names, true)}};
    must(lltok_follow_calls(graph, direction, is_chosen, &choice));
    commit_matches(&choice.matcher);
    const bool has_any = report_unmatched(choice.matcher.wanted, "definition or call");
    name_matcher_free(&choice.matcher);
    wanted_names_free(choice.matcher.wanted);
    return has_any;
}

static int run(struct invocation *invocation) {
    struct call_graph graph = {0};
    struct consumer consumer = {.context = &graph,
                                .state_size = sizeof(struct calls_state),
                                .commit = commit,
                                .release = release};
    take_whole_modules(&consumer, take_module);
    int status = consume_inputs(invocation, &consumer);
    must(lltok_link_calls(&graph));
    const bool has_starts = follow(&graph, FROM_NODES, given_starts);
    const bool has_ends = follow(&graph, TO_NODES, given_ends);

    const struct call_style style = {invocation->format,
                                     USUAL_CALL_FIELDS | (wants_source ? CALL_SOURCE_FIELDS : 0) |
                                         (demangles ? DEMANGLED_CALL_FIELDS : 0),
                                     given_ends != NULL};
    if (write_calls(&graph, style) == 0 && (given_starts || given_ends) && status == EXIT_SUCCESS) {
        if (has_starts && has_ends)
            complain("found no call on such a path");
        status = EXIT_FINDINGS;
    }
    struct buffer warning = {0};
    must(append_warning_of_ambiguity(&warning, &graph));
    report_warnings(&warning);
    buffer_free(&warning);
    lltok_free_call_graph(&graph);
    return status;
}

const struct command calls_command = {
    .name = "calls",
    .audience = FOR_TOOL_AUTHORS,
    .summary = "List or draw the call graph, with names resolved as by a linker",
    .examples = "  lltok calls --source --format jsonl build/\n"
                "  lltok calls --from main --to malloc build/\n"
                "  lltok calls --to 'parse_*' --demangle --format dot build/ | dot -Tsvg > a.svg\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS | 1 << FORMAT_DOT,
    .flags =
        (const struct poptOption[]){
            {"from", 0, POPT_ARG_ARGV, &given_starts, 0,
             "only calls that such a function leads to; may be repeated", "GLOB"},
            {"to", 0, POPT_ARG_ARGV, &given_ends, 0,
             "only calls that lead to such a function; may be repeated", "GLOB"},
            {"source", 0, POPT_ARG_NONE, &wants_source, 0, "show where each call is in the source",
             NULL},
            {"demangle", 0, POPT_ARG_NONE, &demangles, 0, "also take and show C++ and Rust names",
             NULL},
            POPT_TABLEEND},
    .run = run,
};
