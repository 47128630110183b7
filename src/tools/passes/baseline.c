#include "tools/passes/baseline.h"

/// A run in the old log. Its names are numbers in `words`.
struct old_run {
    uint32_t file, pass, ordinal;
    uint32_t next; ///< The function's next run, or LLTOK_NONE.
    uint64_t line;
    struct copy *copy; ///< Runs that change nothing share one.
    bool changed, is_certain, is_first, is_removed;
};

struct old_function {
    uint32_t name;
    bool is_numbered, has_diverged;
    uint32_t unpaired, last; ///< Runs: the first that the new log has not come past, and the last.
    const struct copy *agreed; ///< The whole function, as both logs last had it.
};

static struct old_run *run_at(const struct baseline *self, size_t index) {
    return &ITEMS(struct old_run, self->runs)[index];
}

static struct string_ref words_at(const struct baseline *self, uint32_t number) {
    struct string_ref words = {0};
    words.data = interned_string(&self->words, number, &words.size);
    return words;
}

static bool add_words(struct baseline *self, struct string_ref words, uint32_t *number) {
    int64_t found = lltok_intern(&self->words, words.data, words.size);
    *number = (uint32_t)found;
    return found != NOT_INTERNED;
}

struct run_key {
    uint32_t module, function, pass, ordinal;
};

/// Adds the function if it is new. NULL if memory is short.
static struct old_function *find_function(struct baseline *self, const struct outcome *outcome,
                                          struct run_key *key) {
    *key = (struct run_key){.module = outcome->module, .ordinal = outcome->ordinal};
    if (!add_words(self, outcome->function->words, &key->function) ||
        !add_words(self, outcome->pass, &key->pass) ||
        !buffer_reserve(&self->functions, sizeof(struct old_function)))
        return NULL;
    const uint32_t name[] = {key->module, key->function};
    int64_t number = lltok_intern(&self->function_keys, (const char *)name, sizeof name);
    if (number == (int64_t)ITEM_COUNT(struct old_function, self->functions)) {
        struct old_function function = {.name = key->function,
                                        .is_numbered = outcome->function->is_numbered,
                                        .unpaired = LLTOK_NONE,
                                        .last = LLTOK_NONE};
        buffer_append(&self->functions, &function, sizeof function);
    }
    return number == NOT_INTERNED ? NULL : &ITEMS(struct old_function, self->functions)[number];
}

bool baseline_add(struct baseline *self, const struct outcome *outcome) {
    if (!outcome->function)
        return true;
    struct run_key key;
    struct old_function *function = find_function(self, outcome, &key);
    struct old_run run = {.pass = key.pass,
                          .ordinal = key.ordinal,
                          .next = LLTOK_NONE,
                          .line = outcome->banner.line,
                          .changed = outcome->verdict.changed,
                          .is_certain = outcome->verdict.is_certain,
                          .is_first = outcome->is_first,
                          .is_removed = outcome->is_removed};
    const uint32_t index = (uint32_t)ITEM_COUNT(struct old_run, self->runs);
    if (!function || !add_words(self, string_from(outcome->banner.file), &run.file) ||
        !buffer_reserve(&self->runs, sizeof run) ||
        lltok_intern(&self->run_keys, (const char *)&key, sizeof key) != index)
        return false;
    const struct copy *copy = outcome->after.copy;
    const struct copy *earlier =
        function->last == LLTOK_NONE ? NULL : run_at(self, function->last)->copy;
    run.copy = copy_share(copy && earlier && copy->stable == earlier->stable ? earlier : copy);
    *(function->last == LLTOK_NONE ? &function->unpaired : &run_at(self, function->last)->next) =
        index;
    function->last = index;
    return buffer_append(&self->runs, &run, sizeof run);
}

/// The first run that made a change, from the function's unpaired one up to `end`, or NULL.
static const struct old_run *find_change(const struct baseline *self,
                                         const struct old_function *function, uint32_t end) {
    for (uint32_t i = function->unpaired; i < end; i = run_at(self, i)->next)
        if (run_at(self, i)->changed || run_at(self, i)->is_first || run_at(self, i)->is_removed)
            return run_at(self, i);
    return NULL;
}

static struct divergence at_old_run(const struct baseline *self,
                                    const struct old_function *function,
                                    const struct old_run *run) {
    return (struct divergence){.function = {words_at(self, function->name), function->is_numbered},
                               .pass = words_at(self, run->pass),
                               .ordinal = run->ordinal,
                               .old_banner = {words_at(self, run->file).data, run->line},
                               .old_copy = run->copy};
}

/// A loop cannot be compared with a whole function. Then it counts if only one of the runs made a
/// change.
static bool differ(const struct baseline *self, const struct old_run *run,
                   const struct outcome *outcome) {
    const struct copy *old = run->copy, *new = outcome->after.copy;
    if (old && new && old->is_loop == new->is_loop)
        return old->stable != new->stable && !self->are_equal(self->context, old, new);
    return run->is_certain && outcome->verdict.is_certain &&
           run->changed != outcome->verdict.changed;
}

/// For a run that both logs have. False if the function is still the same in both.
static bool find_divergence(const struct baseline *self, const struct old_function *function,
                            const struct outcome *outcome, uint32_t index,
                            struct divergence *found) {
    const struct old_run *run = run_at(self, index);
    if (run->is_removed == outcome->is_removed && !differ(self, run, outcome))
        return false;
    const struct old_run *extra = outcome->is_first ? NULL : find_change(self, function, index);
    *found = at_old_run(self, function, extra ? extra : run);
    found->new_banner = extra ? (struct place){0} : outcome->banner;
    found->new_copy = extra ? outcome->before.copy : outcome->after.copy;
    return true;
}

bool baseline_compare(struct baseline *self, const struct outcome *outcome) {
    if (!outcome->function)
        return true;
    struct run_key key;
    struct old_function *function = find_function(self, outcome, &key);
    if (!function || function->has_diverged)
        return function;
    if (outcome->is_removed && function->last != LLTOK_NONE &&
        run_at(self, function->last)->is_removed) {
        function->unpaired = LLTOK_NONE; // Logs show a removal late, so its run says little.
        return true;
    }
    struct divergence divergence = {*outcome->function,
                                    outcome->pass,
                                    outcome->ordinal,
                                    .new_banner = outcome->banner,
                                    .old_copy = function->agreed,
                                    .new_copy = outcome->after.copy};
    int64_t index = lltok_find_interned(&self->run_keys, (const char *)&key, sizeof key);
    if (index == NOT_INTERNED) {
        function->has_diverged =
            outcome->verdict.changed || outcome->is_removed || function->last == LLTOK_NONE;
    } else if (index >= function->unpaired) {
        const struct old_run *run = run_at(self, (size_t)index);
        function->has_diverged =
            find_divergence(self, function, outcome, (uint32_t)index, &divergence);
        function->unpaired = run->next;
        function->agreed = run->copy && !run->copy->is_loop ? run->copy : function->agreed;
    } else { // The old log ran it before another pass that both have run by now.
        function->has_diverged = outcome->verdict.changed;
    }
    if (function->has_diverged)
        self->report(self->context, &divergence);
    return true;
}

void baseline_finish(struct baseline *self) {
    for (size_t i = 0; i < ITEM_COUNT(struct old_function, self->functions); i++) {
        const struct old_function *function = &ITEMS(struct old_function, self->functions)[i];
        const struct old_run *run =
            function->has_diverged ? NULL : find_change(self, function, LLTOK_NONE);
        if (!run)
            continue;
        struct divergence divergence = at_old_run(self, function, run);
        divergence.new_copy = function->agreed;
        self->report(self->context, &divergence);
    }
}

void baseline_free(struct baseline *self) {
    for (size_t i = 0; i < ITEM_COUNT(struct old_run, self->runs); i++)
        copy_free(run_at(self, i)->copy);
    interner_free(&self->words);
    interner_free(&self->function_keys);
    interner_free(&self->run_keys);
    buffer_free(&self->functions);
    buffer_free(&self->runs);
}
