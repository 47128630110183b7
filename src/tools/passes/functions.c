#include "tools/passes/functions.h"

#include "support/take.h"
#include "tools/match/matcher.h"

struct run_count {
    uint32_t pass, count;
};

static struct string_ref words_at(const struct interner *words, uint32_t number) {
    struct string_ref found = {0};
    found.data = interned_string(words, number, &found.size);
    return found;
}

static struct function_name name_of(const struct follower *self, const struct function *function) {
    return (struct function_name){words_at(&self->names, function->name), function->is_numbered};
}

struct function *find_function(struct follower *self, struct string_ref name, bool is_numbered) {
    int64_t number = lltok_find_interned(&self->names, name.data, name.size);
    if (number != NOT_INTERNED)
        return function_at(self, (size_t)number);
    struct function *function = malloc(sizeof *function);
    if (!has_memory(self, function && buffer_reserve(&self->functions, sizeof(struct function *)) &&
                              lltok_intern(&self->names, name.data, name.size) != NOT_INTERNED)) {
        free(function);
        return NULL;
    }
    *function = (struct function){.name = (uint32_t)count_functions(self),
                                  .is_numbered = is_numbered,
                                  .first_loop_pass = LLTOK_NONE};
    buffer_append(&self->functions, (const void *)&function, sizeof(struct function *));
    struct function_name wanted = name_of(self, function);
    function->is_wanted = self->listener.wants(self->listener.context, &wanted);
    return function;
}

void forget_functions(struct follower *self) {
    for (size_t i = 0; i < count_functions(self); i++) {
        struct function *function = function_at(self, i);
        report_unseen(self, function, function->pending, (struct verdict){0});
        remember_function(&function->history, NULL);
        buffer_free(&function->runs);
        free(function);
    }
    self->module_count += count_functions(self) > 0;
    buffer_free(&self->functions);
    interner_free(&self->names);
    self->dump.guessed_function = self->latest = NULL;
}

// Reports.

/// The function's latest copy, unless a loop pass has changed it since.
static const struct copy *current_copy(const struct function *function) {
    return function->history.is_stale ? NULL : function->history.whole;
}

static struct snapshot latest_snapshot(const struct follower *self,
                                       const struct function *function) {
    const struct copy *copy = current_copy(function);
    return (struct snapshot){copy, copy ? string_in(&self->earlier_module_text) : EMPTY_STRING, 0};
}

/// A pipeline has about a hundred kinds of pass.
static uint32_t count_run(struct follower *self, struct function *function, uint32_t pass) {
    struct run_count *counts = ITEMS(struct run_count, function->runs);
    for (size_t i = ITEM_COUNT(struct run_count, function->runs); i-- > 0;)
        if (counts[i].pass == pass)
            return ++counts[i].count;
    has_memory(self, buffer_append(&function->runs, &(struct run_count){pass, 1}, sizeof *counts));
    return 1;
}

/// A loop's matches count only against those of the same loop. Any other change in their number
/// shows in the next whole copy.
static uint32_t count_matches_after(const struct function *function,
                                    const struct outcome *outcome) {
    const struct copy *copy = outcome->copy, *earlier = outcome->verdict.earlier;
    if (outcome->is_removed)
        return 0;
    if (copy && !copy->is_loop)
        return copy->matches;
    if (!copy || !earlier || !earlier->is_loop || copy->matches == LLTOK_NONE ||
        earlier->matches == LLTOK_NONE)
        return function->matches;
    return (uint32_t)max_size(function->matches + copy->matches, earlier->matches) -
           earlier->matches;
}

void report_run(struct follower *self, struct function *function, struct run run,
                struct outcome outcome) {
    self->dump.names_function |= outcome.verdict.changed;
    if (function) {
        outcome.before.matches = function->matches;
        outcome.after.matches = function->matches = count_matches_after(function, &outcome);
    }
    if (run.banner.line == 0 || (function && !function->is_wanted))
        return;
    struct function_name name = function ? name_of(self, function) : (struct function_name){0};
    outcome.function = function ? &name : NULL;
    outcome.module = self->module_count;
    outcome.ordinal = function ? count_run(self, function, run.pass) : 0;
    outcome.pass = words_at(&self->words, run.pass);
    outcome.loop = words_at(&self->words, run.loop);
    outcome.banner = run.banner;
    outcome.scope = run.scope;
    outcome.preamble = string_in(&self->preamble);
    if (self->failure == LLTOK_OK)
        succeeds(self, self->listener.report(self->listener.context, &outcome));
}

void report_unseen(struct follower *self, struct function *function, struct run run,
                   struct verdict verdict) {
    struct snapshot latest = latest_snapshot(self, function);
    report_run(self, function, run,
               (struct outcome){.verdict = verdict,
                                .copy = run.scope == SCOPE_LOOP ? NULL : latest.copy,
                                .is_of_loop = run.scope == SCOPE_LOOP,
                                .before = latest,
                                .after = latest});
}

void report_removed_functions(struct follower *self, struct run run) {
    for (size_t i = 0; i < count_functions(self); i++) {
        struct function *function = function_at(self, i);
        if (!function->history.whole || function->dump == self->dump.number)
            continue;
        struct run blamed = function->pending.banner.line ? function->pending : run;
        bool is_certain = blamed.scope == SCOPE_MODULE && !self->has_seen_call_graph;
        report_run(self, function, blamed,
                   (struct outcome){.verdict = {is_certain, is_certain, function->history.whole},
                                    .is_removed = true,
                                    .before = latest_snapshot(self, function)});
        remember_function(&function->history, NULL);
        function->pending.banner.line = 0;
        self->changes++;
    }
}

// Copies.

static bool is_target(const struct follower *self, const struct function *function) {
    return !self->dump.is_module || self->dump.title.scope <= SCOPE_MODULE ||
           function == self->dump.guessed_function ||
           lists_function(&self->dump.title, name_of(self, function).words);
}

static void settle_run(struct follower *self, struct string_ref function) {
    struct dump *dump = &self->dump;
    enum scope seemed = dump->title.scope;
    settle_target(&dump->title, function);
    if (dump->title.scope != seemed) {
        dump->run.scope = dump->title.scope;
        dump->run.loop = NO_WORDS;
    }
}

/// The run whose work the dump shows in this function.
static struct run take_credit(struct follower *self, struct function *function) {
    struct run pending = function->pending, none = {0};
    struct run run = is_target(self, function) ? self->dump.run : none;
    bool is_before = self->dump.title.moment == MOMENT_BEFORE;
    function->pending = is_before ? run : none;
    function->dump = self->dump.number;
    function->is_lowered = false;
    if (self->dump.title.moment == MOMENT_START)
        return none;
    return !is_before                                       ? run
           : function->history.whole || pending.banner.line ? pending
                                                            : self->before_module;
}

/// A pass on a part of the call graph may change its callers too, which a whole module then shows.
static struct run run_on_call_graph(const struct follower *self) {
    const struct dump *dump = &self->dump;
    if (dump->title.moment == MOMENT_BEFORE)
        return self->before_call_graph;
    return dump->title.moment == MOMENT_AFTER && dump->run.scope == SCOPE_CALL_GRAPH
               ? dump->run
               : (struct run){0};
}

/// Trusts a banner that says the IR changed, even if the dumps look equal.
static struct verdict heed_banner(struct follower *self, struct verdict verdict, struct run run) {
    const struct title *title = &self->dump.title;
    bool is_alone = title->scope > SCOPE_CALL_GRAPH ||
                    (title->scope == SCOPE_CALL_GRAPH &&
                     (!contains(title->functions, ", ") || is_known(self, title->functions)));
    if (run.banner.line > 0 && is_alone && title->is_invalidated)
        return (struct verdict){true, true, verdict.earlier};
    if (run.banner.line > 0 && is_alone && self->dump.tells_change)
        return (struct verdict){true, self->has_seen_start || verdict.earlier, verdict.earlier};
    return verdict;
}

static uint32_t count_matches(struct follower *self) {
    uint32_t count = 0;
    lltok_status status = lltok_matcher_start(self->matcher, self->listener.pattern, self->syntax);
    for (const lltok_match *match = NULL;
         status == LLTOK_OK && (status = lltok_matcher_next(self->matcher, &match)) == LLTOK_OK;)
        count++;
    if (status != LLTOK_ERROR_RANGE)
        succeeds(self, status);
    else if (self->omissions.uncounted.line == 0)
        self->omissions.uncounted =
            (struct place){self->dump.run.banner.file, self->syntax->entity->line};
    // A loop's dump lacks the blocks around it.
    return self->syntax->entity->kind == LLTOK_ENTITY_LOOP && lltok_has_used_flow(self->matcher)
               ? LLTOK_NONE
               : count;
}

/// NULL after a failure.
static struct copy *take_copy(struct follower *self, const struct function *function,
                              const lltok_entity *entity, struct string_ref comment) {
    if (!succeeds(self, lltok_syntax_parse(self->syntax, entity)))
        return NULL;
    struct copy *copy = copy_new(self->syntax, comment);
    if (has_memory(self, copy != NULL) && copy && self->listener.pattern && function->is_wanted)
        copy->matches = count_matches(self);
    return copy;
}

/// -print-after-all of old releases has the banners of -print-changed, and gives itself away here.
static void note_repetition(struct follower *self) {
    if (self->dump.tells_change && !self->has_seen_start &&
        self->dump.title.scope == SCOPE_FUNCTION) {
        self->prints_all = true;
        self->dump.tells_change = false;
    }
}

void follow_function(struct follower *self, const lltok_entity *entity, struct string_ref comment) {
    struct string_ref name = {entity->name, entity->name_size};
    struct function *function = find_function(self, name, entity->numbered);
    // What follows a dump may print a function too, as `print<memoryssa>` does.
    struct dump *dump = &self->dump;
    dump->is_over = function && dump->has_ir &&
                    (function->dump == dump->number ||
                     (!dump->is_module && dump->title.scope == SCOPE_FUNCTION));
    if (!function || dump->is_over)
        return;
    settle_run(self, name);
    struct history *history = &function->history;
    enum scope shown_as = self->dump.is_module ? SCOPE_MODULE : self->dump.title.scope;
    bool is_repeated = history->whole && has_text_of(history->whole, entity, comment);
    if (is_repeated && !history->loop && !self->dump.is_module)
        note_repetition(self);
    bool numbers_hold = shown_as != SCOPE_MODULE && shown_as == function->shown_as &&
                        function->changes == self->changes;
    struct copy *copy =
        is_repeated ? copy_share(history->whole) : take_copy(self, function, entity, comment);
    if (!copy)
        return;

    struct outcome outcome = {.verdict = judge_function(history, copy, numbers_hold),
                              .copy = copy,
                              .is_comparable = current_copy(function),
                              .is_first = !history->whole,
                              .before = latest_snapshot(self, function),
                              .after = {copy, string_in(&self->module_text), 0}};
    has_memory(self, !history->out_of_memory);
    if (outcome.is_first && self->has_seen_module)
        outcome.verdict = (struct verdict){true, !self->has_seen_call_graph, NULL};
    if (dump->guessed_function && outcome.verdict.changed && dump->title.moment == MOMENT_AFTER)
        dump->guessed_function = function;
    struct run run = take_credit(self, function);
    outcome.verdict = heed_banner(self, outcome.verdict, run);
    bool is_side_effect =
        run.banner.line == 0 && dump->is_module && outcome.verdict.changed && !outcome.is_first;
    report_run(self, function, is_side_effect ? run_on_call_graph(self) : run, outcome);

    self->changes += outcome.verdict.changed || !outcome.verdict.is_certain;
    remember_function(history, copy);
    function->changes = self->changes;
    function->shown_as = shown_as;
    if (run.scope != SCOPE_LOOP)
        function->first_loop_pass = LLTOK_NONE;
    if (is_target(self, function))
        self->latest = function;
}

void follow_loop(struct follower *self, struct function *function, const lltok_entity *entity) {
    struct history *history = &function->history;
    self->dump.run.scope = SCOPE_LOOP;
    if (function->first_loop_pass == LLTOK_NONE)
        function->first_loop_pass = self->dump.run.pass;
    bool is_same_loop = function->first_loop_pass != self->dump.run.pass;
    struct copy *copy = take_copy(self, function, entity, EMPTY_STRING);
    if (!copy)
        return;

    struct outcome outcome = {.verdict = judge_loop(history, copy, is_same_loop),
                              .copy = copy,
                              .is_of_loop = true,
                              .is_first = !history->whole,
                              .before = latest_snapshot(self, function)};
    if (!outcome.before.copy && is_same_loop)
        outcome.before.copy = history->loop;
    bool changed = outcome.verdict.changed;
    struct run run = take_credit(self, function);
    if (self->dump.title.moment == MOMENT_BEFORE && run.scope == SCOPE_LOOP && !is_same_loop) {
        report_unseen(self, function, run, (struct verdict){0});
    } else {
        outcome.verdict.is_certain &= changed || run.scope == SCOPE_LOOP;
        outcome.verdict = heed_banner(self, outcome.verdict, run);
        changed = outcome.verdict.changed;
        outcome.after.copy = changed || !current_copy(function) ? copy : history->whole;
        report_run(self, function, run, outcome);
    }
    self->changes += changed;
    remember_loop(history, copy, changed);
    has_memory(self, !history->out_of_memory);
    self->latest = function;
}
