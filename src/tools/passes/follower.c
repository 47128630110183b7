#include "tools/passes/follower.h"

#include "stream/entity/each.h"
#include "stream/entity/entity.h"
#include "support/take.h"
#include "tools/passes/functions.h"

/// LLVM lists fewer of a call graph's functions, and puts dots for the rest.
enum { LONGEST_LIST = 16 };

/// The banner's own line end, a blank line and a comment. A diff leaves more lines that are not IR.
enum { MOST_LINES_BEFORE_IR = 3 };

struct follower *follower_new(struct listener listener) {
    struct follower *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->listener = listener;
    if ((self->syntax = lltok_syntax_new()) && (self->matcher = lltok_matcher_new()) &&
        lltok_intern(&self->words, "", 0) == NO_WORDS)
        return self;
    follower_finish(self, &(struct omissions){0});
    return NULL;
}

void follower_set_context(struct follower *self, void *context) {
    self->listener.context = context;
}

static void forget_module(struct follower *self) {
    forget_functions(self);
    forget_earlier_globals(&self->globals);
    lltok_matcher_forget_aliases(self->matcher);
    self->has_seen_module = false;
    self->before_module.banner.line = self->before_call_graph.banner.line = 0;
    self->earlier_module_text.size = self->preamble.size = 0;
}

// Dumps.

static void end_module(struct follower *self) {
    const struct dump *dump = &self->dump;
    struct run run = dump->title.moment == MOMENT_BEFORE ? self->before_module : dump->run;
    report_removed_functions(self, dump->title.moment == MOMENT_START ? (struct run){0} : run);
    struct verdict verdict =
        judge_globals(&self->globals, self->changes == self->changes_at_module);
    has_memory(self, !self->globals.out_of_memory);
    if (dump->tells_change)
        verdict = (struct verdict){true, self->has_seen_start || self->has_seen_module, NULL};
    if (verdict.changed && !dump->names_function && dump->title.moment != MOMENT_START &&
        run.scope == SCOPE_MODULE)
        report_run(self, NULL, run, (struct outcome){.verdict = verdict});
    self->changes_at_module = self->changes += verdict.changed;
    self->has_seen_module = true;
    self->has_seen_call_graph &= dump->run.scope != SCOPE_MODULE;
}

static bool promises_ir(const struct dump *dump) {
    enum moment moment = dump->title.moment;
    return moment == MOMENT_START || moment == MOMENT_BEFORE || moment == MOMENT_AFTER;
}

static void end_dump(struct follower *self) {
    const struct dump *dump = &self->dump;
    enum moment moment = dump->title.moment;
    if (!promises_ir(dump))
        return;
    if (dump->is_module && !dump->is_cut)
        end_module(self);
    if (dump->has_ir) {
        struct buffer spare = self->earlier_module_text;
        self->earlier_module_text = self->module_text;
        self->module_text = spare;
    }
    self->module_text.size = 0;
    bool is_before_module = moment == MOMENT_BEFORE && dump->run.scope == SCOPE_MODULE;
    self->before_module = is_before_module ? dump->run : (struct run){0};
    bool is_before_call_graph = moment == MOMENT_BEFORE && dump->run.scope == SCOPE_CALL_GRAPH;
    self->before_call_graph = is_before_call_graph ? dump->run : (struct run){0};
    self->omissions.read_dumps += dump->has_ir && moment != MOMENT_START;
    // These scopes may well be empty, as under -filter-print-funcs.
    bool may_be_empty = dump->title.scope == SCOPE_MODULE ||
                        dump->title.scope == SCOPE_CALL_GRAPH || dump->title.is_invalidated;
    if (dump->has_ir || (may_be_empty && !dump->tells_change))
        return;
    if (self->omissions.unreadable_dumps++ == 0)
        self->omissions.unreadable = dump->run.banner;
    self->omissions.has_diffs |=
        dump->tells_change &&
        count_line_feeds(self->gap.data, self->gap.size) > MOST_LINES_BEFORE_IR;
}

static void follow_unchanged(struct follower *self) {
    struct title title = self->dump.title;
    const struct verdict unchanged = {false, true, NULL};
    self->omissions.unchanged_runs += title.scope == SCOPE_MODULE;
    for (size_t i = 0; title.scope == SCOPE_MODULE && i < count_functions(self); i++)
        if (function_at(self, i)->history.whole)
            report_unseen(self, function_at(self, i), self->dump.run, unchanged);
    bool is_list = title.scope == SCOPE_CALL_GRAPH;
    for (int left = is_list ? LONGEST_LIST : 1; left > 0 && title.functions.size > 0; left--) {
        struct string_ref name =
            is_list ? take_listed_name(&self->names, &title.functions) : title.functions;
        if (is_list && !is_known(self, name))
            continue;
        struct function *function = self->latest = find_function(self, name, false);
        if (!function)
            return;
        if (title.scope != SCOPE_LOOP) {
            function->first_loop_pass = LLTOK_NONE;
        } else if (function->first_loop_pass == LLTOK_NONE ||
                   function->first_loop_pass == self->dump.run.pass) {
            function->first_loop_pass = self->dump.run.pass;
            remember_loop(&function->history, NULL, false);
        }
        if (function->is_lowered)
            continue;
        self->omissions.unchanged_runs++;
        report_unseen(self, function, self->dump.run, unchanged);
    }
}

/// The banner does not say what was deleted. For a loop pass, that is in the latest function.
static void follow_invalidation(struct follower *self) {
    struct string_ref pass = self->dump.title.pass;
    if (!self->latest || !contains(pass, "Loop") || contains(pass, "PassManager"))
        return;
    self->dump.run.scope = SCOPE_LOOP;
    remember_loop(&self->latest->history, NULL, true);
    report_unseen(self, self->latest, self->dump.run, (struct verdict){true, true, NULL});
    self->changes++;
}

static void follow_machine_code(struct follower *self) {
    struct title *title = &self->dump.title;
    struct function *function =
        title->scope == SCOPE_FUNCTION ? find_function(self, title->functions, false) : NULL;
    if (function)
        function->is_lowered = true;
    self->omissions.machine_dumps++;
    title->moment = MOMENT_OTHER;
}

static uint32_t add_words(struct follower *self, struct string_ref words) {
    int64_t number = lltok_intern(&self->words, words.data, words.size);
    return has_memory(self, number != NOT_INTERNED) ? (uint32_t)number : NO_WORDS;
}

/// Under -print-module-scope, the legacy pass manager names its target after the banner. It does
/// not say whose a loop is, so that is taken for one of the function that the dump before was
/// about.
static void take_legacy_target(struct follower *self, struct string_ref suffix,
                               bool follows_function) {
    struct dump *dump = &self->dump;
    if (take(&suffix, " (function: ") && take_last(&suffix, ")") && suffix.size > 0) {
        dump->title.scope = SCOPE_FUNCTION;
        dump->title.functions = suffix;
    } else if (take(&suffix, " (loop: ") && follows_function && self->latest) {
        dump->title.scope = SCOPE_LOOP;
        dump->guessed_function = self->latest;
    }
    dump->run.scope = dump->title.scope;
}

static void take_banner(struct follower *self, const struct banner *banner, struct place place) {
    struct dump *dump = &self->dump;
    if (banner->is_machine_code && !dump->has_ir) {
        follow_machine_code(self);
        return;
    }
    end_dump(self);
    const bool follows_function = dump->title.scope >= SCOPE_FUNCTION;
    *dump = (struct dump){.number = dump->number + 1, .text = dump->text};
    dump->text.size = self->gap.size = 0;
    if (!has_memory(self,
                    buffer_append(&dump->text, banner->title, banner->title_size) &&
                        buffer_append_padded(&dump->text, banner->suffix, banner->suffix_size, 1)))
        return;
    const struct title *title = &dump->title;
    dump->title =
        read_title((struct string_ref){dump->text.data, banner->title_size}, banner->is_comment);
    if (title->moment == MOMENT_OTHER)
        return;
    if (starts_pipeline(&self->pipeline, title))
        forget_module(self);
    if (is_known(self, title->target))
        settle_target(&dump->title, title->target);
    dump->run = (struct run){place, add_words(self, title->pass), add_words(self, title->loop),
                             title->scope};
    self->shows_loop_simplify |=
        contains(title->pass, "LoopSimplifyPass") || contains(title->pass, "natural loops");
    self->has_seen_start |= title->moment == MOMENT_START;
    self->has_seen_call_graph |= title->scope == SCOPE_CALL_GRAPH;
    dump->tells_change = title->moment == MOMENT_AFTER && title->scope != SCOPE_UNKNOWN &&
                         !banner->is_comment && !self->prints_all;
    take_legacy_target(self, drop_first(string_in(&dump->text), banner->title_size),
                       follows_function);
    if (title->moment == MOMENT_UNCHANGED)
        follow_unchanged(self);
    else if (title->moment == MOMENT_INVALIDATED)
        follow_invalidation(self);
}

// Entities.

static const char MODULE_ID[] = "; ModuleID = ";

/// Collects the comments before an entity, of which only the end matters.
static void add_to_gap(struct follower *self, const lltok_entity *part) {
    enum { LONGEST_GAP = 1 << 16 };
    size_t size = min_size(part->size, LONGEST_GAP);
    if (self->gap.size > 2 * (size_t)LONGEST_GAP)
        buffer_drop(&self->gap, self->gap.size - LONGEST_GAP);
    has_memory(self, buffer_append_padded(&self->gap, part->text + part->size - size, size, 1));
}

/// The gap's last line, if it spells out a function's attributes, which are otherwise only a
/// number.
static struct string_ref attributes_comment(const struct follower *self) {
    struct string_ref gap = string_in(&self->gap);
    if (gap.size == 0 || gap.data[gap.size - 1] != '\n')
        return EMPTY_STRING;
    const char *line_feed = memrchr(gap.data, '\n', gap.size - 1);
    struct string_ref line =
        string_between(line_feed ? line_feed + 1 : gap.data, gap.data + gap.size);
    return starts_with(line, "; Function Attrs:") ? line : EMPTY_STRING;
}

/// A log may cover several modules, and may end with the compiler's own output.
static void notice_module(struct follower *self) {
    const char *id = find_in(string_in(&self->gap), MODULE_ID);
    if (!id)
        return;
    self->dump.is_over |= self->dump.has_ir;
    if (self->dump.is_over)
        return;
    if (is_new_module_id(&self->pipeline, (struct string_ref){id, strcspn(id, "\r\n")}))
        forget_module(self);
    self->dump.is_module = true;
    lltok_matcher_forget_aliases(self->matcher); // The dump lists them before its functions.
    self->preamble.size = 0;
    if (self->dump.run.scope == SCOPE_UNKNOWN)
        self->dump.run.scope = SCOPE_MODULE;
}

static void add_to_preamble(struct follower *self, const lltok_entity *entity) {
    if (entity->kind == LLTOK_ENTITY_DIRECTIVE || entity->kind == LLTOK_SYMBOL_TYPE)
        has_memory(self, buffer_append(&self->preamble, entity->text, entity->size) &&
                             buffer_append(&self->preamble, "\n", 1));
}

/// LLVM simplifies a function's loops before any loop pass runs on it. Only a log that shows this
/// step vouches for the latest function; in another, the loop may be the next function's.
static struct function *function_of_loop(struct follower *self) {
    if (self->dump.title.functions.size > 0)
        return find_function(self, self->dump.title.functions, false);
    if (self->shows_loop_simplify && self->latest)
        return self->latest;
    if (self->omissions.unnamed_loop.line == 0)
        self->omissions.unnamed_loop = self->dump.run.banner;
    return find_function(self, string_from("?"), false);
}

static void follow_ir(struct follower *self, const lltok_entity *entity) {
    struct dump *dump = &self->dump;
    if (entity->kind == LLTOK_ENTITY_LOOP) {
        struct function *function = function_of_loop(self);
        // In -print-changed=diff, a removed label looks like the start of a loop.
        self->omissions.has_diffs |= *entity->text == '-';
        if (!function || *entity->text == '-')
            return;
        follow_loop(self, function, entity);
    } else if (entity->kind != LLTOK_SYMBOL_FUNCTION || !entity->defined) {
        if (!dump->is_module)
            return;
        if (is_of_new_module(&self->pipeline, entity))
            forget_module(self);
        if (self->listener.keeps_modules)
            add_to_preamble(self, entity);
        if (self->listener.pattern)
            succeeds(self, lltok_matcher_add_alias(self->matcher, entity));
        add_global(&self->globals, self->syntax, entity, attributes_comment(self));
    } else if (!((const struct entity *)entity)->is_cut_short) {
        follow_function(self, entity, attributes_comment(self));
    } else {
        dump->is_cut = true;
        if (self->omissions.cut.line == 0)
            self->omissions.cut = (struct place){dump->run.banner.file, entity->line};
    }
    dump->has_ir = true;
}

static lltok_status take_entity(void *follower, const lltok_entity *entity) {
    struct follower *self = follower;
    if (entity->kind == LLTOK_ENTITY_GAP) {
        add_to_gap(self, entity);
        return self->failure;
    }
    notice_module(self);
    if (!self->dump.is_over)
        follow_ir(self, entity);
    self->gap.size = 0;
    return self->failure;
}

// Modules that are kept.

/// Starts to hold the dump back if this is the first entity of a module.
static void hold_module(struct follower *self, const lltok_entity *entity) {
    const char *id = find_in(string_in(&self->gap), MODULE_ID);
    if (!id || self->dump.has_ir || entity->kind == LLTOK_ENTITY_GAP)
        return;
    struct string_ref start = string_between(id, self->gap.data + self->gap.size);
    self->module_line = entity->line - count_line_feeds(start.data, start.size);
    has_memory(self, buffer_append(&self->module_text, start.data, start.size));
    self->gap.size = 0;
}

static void follow_held_module(struct follower *self) {
    struct buffer *text = &self->module_text;
    if (text->size == 0 || self->failure != LLTOK_OK)
        return;
    const char *compiler_output = find_in(string_in(text), "\n; ModuleID = ");
    text->size = compiler_output ? (size_t)(compiler_output + 1 - text->data) : text->size;
    succeeds(self, lltok_split_text(self->listener.edition, text->data, text->size,
                                    (struct position){0, self->module_line, 1}, UINT64_MAX,
                                    take_entity, self));
}

// The steps.

lltok_status follow_banner(struct follower *self, const struct banner *banner, struct place place) {
    follow_held_module(self);
    if (self->failure == LLTOK_OK)
        take_banner(self, banner, place);
    return self->failure;
}

lltok_status follow_entity(struct follower *self, const lltok_entity *entity) {
    if (!promises_ir(&self->dump) || self->failure != LLTOK_OK)
        return self->failure;
    if (self->listener.keeps_modules && self->module_text.size == 0)
        hold_module(self, entity);
    if (self->module_text.size == 0)
        return take_entity(self, entity);
    has_memory(self, buffer_append(&self->module_text, entity->text, entity->size));
    return self->failure;
}

lltok_status follower_finish(struct follower *self, struct omissions *omissions) {
    follow_held_module(self);
    end_dump(self);
    forget_module(self);
    *omissions = self->omissions;
    lltok_status status = self->failure;
    buffer_free(&self->dump.text);
    buffer_free(&self->gap);
    buffer_free(&self->preamble);
    buffer_free(&self->module_text);
    buffer_free(&self->earlier_module_text);
    globals_free(&self->globals);
    interner_free(&self->words);
    lltok_syntax_free(self->syntax);
    lltok_matcher_free(self->matcher);
    free(self);
    return status;
}
