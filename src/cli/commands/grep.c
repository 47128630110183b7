#include "cli/flags/flags.h"
#include "cli/flags/given_patterns.h"
#include "cli/output/colour.h"
#include "cli/output/match_rows.h"
#include "cli/output/match_totals.h"
#include "cli/output/readable.h"
#include "cli/readers/inputs.h"
#include "tools/match/filter.h"

static const char **given_texts, **given_files, **given_functions, **given_conditions;
static const char *given_limit, *given_variable;
static int wants_counts, wants_files, has_exact_types, seeks_root_only, wants_source;

/// What --tally shows for the matches of a source that lacks the variable.
static const char NO_SUCH_VARIABLE[] = "(none)";

static struct buffer patterns; ///< Of struct labelled_pattern, whose label is its text or its file.
static struct buffer tallied;  ///< uint32_t: the variable of --tally in each.
static struct match_totals totals;

struct grep_state {
    struct command_state base;
    struct match_lister matches;
    struct buffer lines; ///< For locate_matches().
    struct journal journal;
    uint64_t in_input; ///< The input has at least this many matches so far.
};

static void note(struct grep_state *self, enum event_kind kind) {
    add_event(&totals, &self->journal, kind, &self->base.out);
}

static struct columns columns_of_matches(void) {
    return COLUMNS(MATCH_FIELDS, USUAL_MATCH_FIELDS | (wants_source ? MATCH_SOURCE_FIELDS : 0));
}

static void put_match(struct grep_state *self, size_t index) {
    struct command_state *base = &self->base;
    struct match_lister *matches = &self->matches;
    const lltok_match match = match_at(matches, index);
    if (wants_source)
        fill_source(&base->facts, base->syntax, match.root, matches->cells + MATCH_SOURCE);
    if (base->format != FORMAT_TEXT) {
        must(fill_match(matches, base->file, index));
        put_record(&base->out, base->format, columns_of_matches(), matches->cells);
        return;
    }
    if (index == 0)
        locate_matches(&self->lines, matches);
    const char *label = label_at(matches, index);
    must(label != NULL);
    put_readable_match(&base->out, base->file, matches, &match, ITEMS(uint64_t, self->lines),
                       ITEM_COUNT(struct labelled_pattern, patterns) > 1 || match.source ? label
                                                                                         : NULL);
}

static void note_tallied_value(struct grep_state *self, size_t index) {
    const lltok_match match = match_at(&self->matches, index);
    const uint32_t variable =
        ITEMS(uint32_t, tallied)[pattern_at(&self->matches, index) - self->matches.patterns];
    if (match.variable_operand[variable] == LLTOK_NONE)
        put_string(&self->journal.notes, NO_SUCH_VARIABLE);
    else
        must(append_binding(&self->journal.notes, &self->matches, &match, variable));
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct grep_state *self = state;
    if (!entity->defined || !is_wanted_name(&self->base.functions, name_of_entity(entity)) ||
        self->in_input >= totals.limit)
        return LLTOK_OK;
    self->matches.aliases = self->base.stretch->aliases;
    const lltok_status status =
        find_matches(&self->matches, ITEMS(struct labelled_pattern, patterns),
                     ITEM_COUNT(struct labelled_pattern, patterns), entity, &self->base.syntax);
    if (status < 0)
        return status;
    if (self->matches.given_up) {
        must(append_why_given_up(&self->journal.notes, &self->matches));
        note(self, EVENT_FAILURE);
    }
    if (self->matches.warning.size > 0) {
        put_string(&self->journal.notes, self->matches.warning.data);
        note(self, EVENT_WARNING);
    }
    for (size_t i = 0; i < self->matches.count && self->in_input < totals.limit; i++) {
        if (totals.report == REPORT_MATCHES)
            put_match(self, i);
        else if (totals.report == REPORT_TALLY)
            note_tallied_value(self, i);
        note(self, EVENT_MATCHES);
        self->in_input++;
    }
    return LLTOK_OK;
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context;
    struct grep_state *self = state;
    // With more threads, another may have started a new input since this one's last stretch.
    if (stretch->starts_text || self->base.invocation->job.threads > 1)
        self->in_input = 0;
    if (stretch->starts_text) {
        put_string(&self->journal.notes, stretch->name);
        note(self, EVENT_START);
    }
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    if (ending != ENDS_AT_CUT)
        note(state, EVENT_END);
}

static size_t held(const void *state) {
    return size_of_journal(&((const struct grep_state *)state)->journal);
}

static void commit(void *context, void *state) {
    (void)context;
    struct grep_state *self = state;
    commit_journal(&totals, &self->journal, &self->base.out);
}

static void release(void *state) {
    struct grep_state *self = state;
    match_lister_free(&self->matches);
    buffer_free(&self->lines);
    journal_free(&self->journal);
}

// Flags.

static void add_pattern(lltok_pattern *pattern, const char *label) {
    put(&patterns, &(struct labelled_pattern){pattern, label}, sizeof(struct labelled_pattern));
    if (!given_variable)
        return;
    uint32_t variable = 0;
    for (const char *name; (name = lltok_pattern_variable(pattern, variable)); variable++)
        if (strcmp(name, given_variable + (*given_variable == '%')) == 0)
            break;
    if (!lltok_pattern_variable(pattern, variable))
        give_up("--tally %s: `%s` has no such variable", given_variable, label);
    put(&tallied, &variable, sizeof variable);
}

static void read_patterns(const struct invocation *invocation) {
    const uint32_t flags = (has_exact_types ? LLTOK_PATTERN_EXACT_TYPES : 0U) |
                           (seeks_root_only ? LLTOK_PATTERN_ROOT_ONLY : 0U);
    for (const char *const *text = given_texts ? given_texts : invocation->operand; *text; text++)
        add_pattern(compile_pattern("pattern", *text, flags, given_conditions), *text);
    reserve_standard_input(given_files);
    for (const char **file = given_files; file && *file; file++)
        add_pattern(compile_pattern_file(*file, flags, given_conditions), *file);
}

static void choose_totals(const struct invocation *invocation) {
    if (given_variable && (wants_counts || wants_files))
        give_up("--tally cannot be combined with --count or -l");
    if (wants_source && (given_variable || wants_counts || wants_files))
        give_up("--source cannot be combined with --tally, --count or -l");
    totals = (struct match_totals){.report = given_variable ? REPORT_TALLY
                                             : wants_files  ? REPORT_FILES
                                             : wants_counts ? REPORT_COUNTS
                                                            : REPORT_MATCHES,
                                   .format = invocation->format,
                                   .limit = !given_limit ? UINT64_MAX
                                            : strcmp(given_limit, "0") == 0
                                                ? 0
                                                : parse_number("-m", given_limit, INT64_MAX),
                                   .only_path = invocation->only_path};
    if (wants_files && totals.limit > 1)
        totals.limit = 1;
}

static int run(struct invocation *invocation) {
    static struct interner needles, callees;
    read_patterns(invocation);
    choose_totals(invocation);
    choose_colours(invocation);
    invocation->functions = wanted_names_new(given_functions, true);
    invocation->needs_facts = wants_source;
    const size_t count = ITEM_COUNT(struct labelled_pattern, patterns);
    for (size_t i = 0; i < count; i++)
        must(lltok_list_pattern_needles(ITEMS(struct labelled_pattern, patterns)[i].pattern,
                                        &needles));
    must(list_callee_needles(ITEMS(struct labelled_pattern, patterns), count, &callees));

    struct consumer consumer = entity_consumer(BODIES, take_entity);
    consumer.state_size = sizeof(struct grep_state);
    // A function that is asked for must be seen even if it has no match, or it would seem absent.
    consumer.needles = given_functions ? needles_of(invocation->functions) : &needles;
    consumer.wants_aliases = interned_count(&callees) > 0;
    consumer.alias_needles = &callees;
    consumer.begin = begin;
    consumer.end = end;
    consumer.held = held;
    consumer.commit = commit;
    consumer.release = release;
    write_header(invocation->format, totals.report == REPORT_MATCHES
                                         ? columns_of_matches()
                                         : columns_of_totals(totals.report));
    const int status = consume_inputs(invocation, &consumer);
    finish_totals(&totals, given_variable);
    if (status != EXIT_SUCCESS)
        return status;
    report_unmatched(invocation->functions, "definition");
    return totals.has_failed ? EXIT_TROUBLE : totals.has_matches ? EXIT_SUCCESS : EXIT_FINDINGS;
}

const struct command grep_command = {
    .name = "grep",
    .audience = FOR_ENGINEERS,
    .summary = "Find a pattern of instructions",
    .examples = "  lltok grep 'select (icmp eq (and X, C), 0), _, _' corpus/\n"
                "  lltok grep -f proof.ll --count corpus.tar.zst\n"
                "  lltok grep --tally C 'icmp eq|ne (and X, C), 0' corpus/\n"
                "  lltok grep 'lshr X, C' --where 'C == width(X) - 1' corpus/\n"
                "  lltok grep -e 'shl nuw nsw' -e 'call @llvm.masked.*(...)' -l corpus/\n"
                "  lltok grep 'store (add (oneuse (load P)), 1), P' --function 'parse_*' a.ll\n",
    .operand = "PATTERN",
    .operand_flags = {&given_texts, &given_files},
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags =
        (const struct poptOption[]){
            {"pattern", 'e', POPT_ARG_ARGV, &given_texts, 0,
             "in place of the first argument; repeat it for more patterns", "PATTERN"},
            {"file", 'f', POPT_ARG_ARGV, &given_files, 0,
             "a pattern in a file, such as a function @src; may be repeated", "FILE"},
            {"where", 0, POPT_ARG_ARGV, &given_conditions, 0,
             "only matches for which this expression of C is true; may be repeated", "EXPRESSION"},
            {"exact-types", 0, POPT_ARG_NONE, &has_exact_types, 0,
             "the types in a pattern's function must match too", NULL},
            {"root-only", 0, POPT_ARG_NONE, &seeks_root_only, 0,
             "of a pattern's function, seek only what its root uses", NULL},
            {"function", 0, POPT_ARG_ARGV, &given_functions, 0,
             "only in functions with such a name; may be repeated", "GLOB"},
            {"source", 0, POPT_ARG_NONE, &wants_source, 0, "show where each match is in the source",
             NULL},
            {"count", 'c', POPT_ARG_NONE, &wants_counts, 0,
             "only the number of matches in each input", NULL},
            {"files-with-matches", 'l', POPT_ARG_NONE, &wants_files, 0,
             "only the names of the inputs that have a match", NULL},
            {"max-count", 'm', POPT_ARG_STRING, &given_limit, 0,
             "only the first N matches of each input", "N"},
            {"tally", 0, POPT_ARG_STRING, &given_variable, 0,
             "count the matches by what this variable matched", "VARIABLE"},
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)COLOUR_FLAGS, 0, NULL, NULL},
            POPT_TABLEEND},
    .run = run,
};
