#include "cli/colour.h"
#include "cli/flags.h"
#include "cli/given_patterns.h"
#include "cli/match_rows.h"
#include "cli/match_totals.h"
#include "cli/symbol_names.h"
#include "cli/wanted_names.h"
#include "match/filter.h"

static const char **given_texts, **given_files, **given_functions;
static const char *given_limit, *given_variable;
static int wants_counts, wants_files, has_exact_types;

struct sought {
    lltok_pattern *pattern;
    const char *label; ///< Its text, or the name of its file.
    uint32_t tallied;  ///< The variable of --tally.
};

struct grep {
    struct entity_job job;
    struct buffer patterns; ///< Of struct sought.
    struct wanted_names *functions;
    struct match_totals totals;
};

/// A match, kept until those of all patterns are known.
struct found {
    uint32_t root, pattern, statement_count, variable_count;
    size_t lists; ///< Where its statements start in `lists`. The variables' operands follow.
};

struct grep_state {
    struct entity_reader reader;
    lltok_matcher *matcher;
    struct name_matcher function_matcher;
    struct buffer found, lists;
    struct match_writer writer;
    struct journal journal;
    uint64_t in_input; ///< The input has at least this many matches so far.
};

static const struct grep *grep_of(const struct grep_state *self) {
    return (const struct grep *)self->reader.job;
}

static void note(struct grep_state *self, enum event_kind kind) {
    add_event(&grep_of(self)->totals, &self->journal, kind, &self->reader.out);
}

/// False if the search was given up.
static bool search(struct grep_state *self, uint32_t pattern) {
    if (!self->matcher)
        must((self->matcher = lltok_matcher_new()) != NULL);
    const struct sought *sought = &ITEMS(struct sought, grep_of(self)->patterns)[pattern];
    lltok_status status = lltok_matcher_start(self->matcher, sought->pattern, self->reader.syntax);
    for (const lltok_match *match = NULL;
         status == LLTOK_OK && (status = lltok_matcher_next(self->matcher, &match)) == LLTOK_OK;) {
        struct found found = {match->root, pattern, match->statement_count, match->variable_count,
                              ITEM_COUNT(uint32_t, self->lists)};
        put(&self->found, &found, sizeof found);
        put(&self->lists, match->statements, match->statement_count * sizeof(uint32_t));
        put(&self->lists, match->variable_operand, match->variable_count * sizeof(uint32_t));
    }
    must(status != LLTOK_ERROR_MEMORY);
    return status == LLTOK_END;
}

static void note_failure(struct grep_state *self, const char *label) {
    put_format(&self->journal.notes,
               "line %llu: gave up on @%s, where `%s` fits in too many ways to try them all; "
               "repeat fewer variables, or use fewer commutative instructions",
               (unsigned long long)self->reader.entity->line, self->reader.entity->name, label);
    note(self, EVENT_FAILURE);
}

static int compare_found(const void *left, const void *right) {
    const struct found *a = left, *b = right;
    return a->root != b->root ? (a->root > b->root) - (a->root < b->root)
                              : (a->pattern > b->pattern) - (a->pattern < b->pattern);
}

static lltok_match match_at(const struct grep_state *self, size_t index) {
    const struct found *found = &ITEMS(struct found, self->found)[index];
    const uint32_t *list = ITEMS(uint32_t, self->lists) + found->lists;
    return (lltok_match){found->root, found->statement_count, list, found->variable_count,
                         list + found->statement_count};
}

static void report_matches(struct grep_state *self) {
    const struct grep *grep = grep_of(self);
    const size_t count = ITEM_COUNT(struct found, self->found);
    const bool has_several = ITEM_COUNT(struct sought, grep->patterns) > 1;
    const enum report report = grep->totals.report;
    const bool is_readable = report == REPORT_MATCHES && grep->totals.format == FORMAT_TEXT;
    if (has_several)
        qsort(self->found.data, count, sizeof(struct found), compare_found);
    if (is_readable) {
        start_function(&self->writer, self->reader.syntax);
        for (size_t i = 0; i < count; i++) {
            lltok_match match = match_at(self, i);
            note_match(&self->writer, &match);
        }
        locate_matches(&self->writer, &self->reader);
    }
    for (size_t i = 0; i < count && self->in_input < grep->totals.limit; i++, self->in_input++) {
        const struct sought *sought =
            &ITEMS(struct sought, grep->patterns)[ITEMS(struct found, self->found)[i].pattern];
        lltok_match match = match_at(self, i);
        if (is_readable)
            put_readable_match(&self->writer, &self->reader, &match,
                               has_several ? sought->label : NULL);
        else if (report == REPORT_MATCHES)
            put_match_row(&self->writer, &self->reader, &match, sought->pattern, sought->label);
        else if (report == REPORT_TALLY)
            put_binding(&self->journal.notes, self->reader.syntax, &match, sought->tallied);
        note(self, EVENT_MATCHES);
    }
}

static void on_entity(void *state, const lltok_entity *entity) {
    struct grep_state *self = state;
    const struct grep *grep = grep_of(self);
    if (!entity->defined || self->in_input >= grep->totals.limit ||
        (grep->functions &&
         !is_wanted_name(grep->functions, &self->function_matcher, name_of_entity(entity))))
        return;
    const struct sought *patterns = ITEMS(struct sought, grep->patterns), *failed = NULL;
    bool is_parsed = false;
    self->found.size = self->lists.size = 0;
    for (uint32_t i = 0; i < ITEM_COUNT(struct sought, grep->patterns); i++) {
        if (!lltok_pattern_may_match(patterns[i].pattern, entity))
            continue;
        is_parsed = is_parsed || parse_entity(&self->reader);
        failed = search(self, i) ? failed : &patterns[i];
    }
    if (failed)
        note_failure(self, failed->label);
    if (self->found.size > 0)
        report_matches(self);
}

static void begin(void *context, void *state, const char *name, bool starts_text) {
    struct grep_state *self = state;
    entity_reader_begin(context, state, name, starts_text);
    // With more threads, another may have started a new input since this one's last stretch.
    if (starts_text || self->reader.job->invocation->job.threads > 1)
        self->in_input = 0;
    if (starts_text) {
        put_string(&self->journal.notes, name);
        note(self, EVENT_START);
    }
}

static void end(void *context, void *state, enum ending ending) {
    entity_reader_end(context, state, ending);
    if (ending != ENDS_AT_CUT)
        note(state, EVENT_END);
}

static size_t held(const void *state) {
    return held_results(state) + size_of_journal(&((const struct grep_state *)state)->journal);
}

static void commit(void *context, void *state) {
    struct grep_state *self = state;
    commit_journal(&((struct grep *)context)->totals, &self->journal, &self->reader.out);
}

static void release(void *state) {
    struct grep_state *self = state;
    lltok_matcher_free(self->matcher);
    name_matcher_free(&self->function_matcher);
    buffer_free(&self->found);
    buffer_free(&self->lists);
    match_writer_free(&self->writer);
    journal_free(&self->journal);
    entity_reader_release(state);
}

// Flags.

static void add_pattern(struct grep *grep, lltok_pattern *pattern, const char *label) {
    put(&grep->patterns, &(struct sought){pattern, label, 0}, sizeof(struct sought));
    if (!given_variable)
        return;
    uint32_t variable = 0;
    for (const char *name; (name = lltok_pattern_variable(pattern, variable)); variable++)
        if (strcmp(name, given_variable + (*given_variable == '%')) == 0)
            break;
    if (!lltok_pattern_variable(pattern, variable))
        give_up("--tally %s: `%s` has no such variable", given_variable, label);
    ITEMS(struct sought, grep->patterns)
    [ITEM_COUNT(struct sought, grep->patterns) - 1].tallied = variable;
}

static size_t count_dashes(const char *const *paths) {
    size_t count = 0;
    for (; paths && *paths; paths++)
        count += strcmp(*paths, "-") == 0;
    return count;
}

static void read_patterns(struct grep *grep, const struct invocation *invocation) {
    const struct input_options *inputs = &invocation->job.inputs;
    const uint32_t flags = has_exact_types ? LLTOK_PATTERN_EXACT_TYPES : 0;
    const char *operand[] = {invocation->operand, NULL};
    for (const char **text = given_texts ? given_texts : operand; *text; text++)
        add_pattern(grep, compile_pattern("pattern", *text, strlen(*text), flags), *text);
    if (count_dashes(given_files) + count_dashes(inputs->paths) +
            count_dashes((const char *[]){inputs->files_from, NULL}) >
        1)
        give_up("standard input can be read only once");
    for (const char **file = given_files; file && *file; file++)
        add_pattern(grep, compile_pattern_file(*file, flags), *file);
}

static struct match_totals choose_totals(const struct invocation *invocation) {
    if (given_variable && (wants_counts || wants_files))
        give_up("--tally cannot be combined with --count or -l");
    const struct input_options *inputs = &invocation->job.inputs;
    struct match_totals totals = {
        .report = given_variable ? REPORT_TALLY
                  : wants_files  ? REPORT_FILES
                  : wants_counts ? REPORT_COUNTS
                                 : REPORT_MATCHES,
        .format = invocation->format,
        .limit = !given_limit                    ? UINT64_MAX
                 : strcmp(given_limit, "0") == 0 ? 0
                                                 : parse_number("-m", given_limit, INT64_MAX),
        .only_path = !inputs->files_from && !inputs->paths[1] ? inputs->paths[0] : NULL};
    if (wants_files && totals.limit > 1)
        totals.limit = 1;
    return totals;
}

static int run(struct invocation *invocation) {
    static struct grep grep; // Where a leak checker sees it, if a wrong flag ends the program.
    grep.job = (struct entity_job){invocation, 1 << LLTOK_SYMBOL_FUNCTION | 1 << LLTOK_ENTITY_LOOP,
                                   on_entity};
    read_patterns(&grep, invocation);
    grep.totals = choose_totals(invocation);
    choose_colours(invocation);
    if (given_functions)
        grep.functions = wanted_names_new(given_functions, WANT_GLOBS);
    const struct sought *patterns = ITEMS(struct sought, grep.patterns);
    const size_t count = ITEM_COUNT(struct sought, grep.patterns);
    struct interner needles = {0};
    for (size_t i = 0; i < count; i++)
        must(lltok_list_pattern_needles(patterns[i].pattern, &needles));

    struct consumer consumer = entity_consumer(&grep.job);
    consumer.state_size = sizeof(struct grep_state);
    consumer.needles = &needles;
    consumer.begin = begin;
    consumer.end = end;
    consumer.held = held;
    consumer.commit = commit;
    consumer.release = release;
    static const char *const COLUMNS[] = {[REPORT_MATCHES] = MATCH_COLUMNS,
                                          [REPORT_COUNTS] = "file count",
                                          [REPORT_FILES] = "file",
                                          [REPORT_TALLY] = "value count"};
    write_header(invocation, COLUMNS[grep.totals.report]);
    int status = consume_inputs(invocation, &consumer);
    finish_totals(&grep.totals, given_variable);

    interner_free(&needles);
    for (size_t i = 0; i < count; i++)
        lltok_pattern_free(patterns[i].pattern);
    buffer_free(&grep.patterns);
    if (grep.functions)
        wanted_names_free(grep.functions);
    return status != EXIT_SUCCESS || grep.totals.has_failed ? EXIT_TROUBLE
           : grep.totals.has_matches                        ? EXIT_SUCCESS
                                                            : EXIT_FINDINGS;
}

const struct command grep_command = {
    .name = "grep",
    .audience = FOR_ENGINEERS,
    .summary = "Find a pattern of instructions",
    .examples = "  lltok grep 'select (icmp eq (and X, C), 0), _, _' corpus/\n"
                "  lltok grep -f proof.ll --count corpus.tar.zst\n"
                "  lltok grep --tally C 'icmp eq|ne (and X, C), 0' corpus/\n"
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
            {"exact-types", 0, POPT_ARG_NONE, &has_exact_types, 0,
             "the types in a pattern's function must match too", NULL},
            {"function", 0, POPT_ARG_ARGV, &given_functions, 0,
             "only in functions with such a name; may be repeated", "GLOB"},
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
