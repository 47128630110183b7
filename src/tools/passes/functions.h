// The inside of a follower. follower.c tracks the dumps, and functions.c what is in each.
#ifndef LLTOK_TOOLS_PASSES_FUNCTIONS_H
#define LLTOK_TOOLS_PASSES_FUNCTIONS_H

#include "tools/passes/follower.h"
#include "tools/passes/globals.h"
#include "tools/passes/pipeline.h"

/// A run of a pass. Its names are numbers in the follower's `words`.
struct run {
    struct place banner; ///< Its line is 0 for no run.
    uint32_t pass, loop;
    enum scope scope;
};

struct function {
    struct history history;
    uint32_t name; ///< In the follower's `names`.
    bool is_numbered, is_wanted, is_lowered;
    uint64_t dump;    ///< The number of the latest that has shown it.
    uint64_t changes; ///< The follower's count at that time.
    enum scope shown_as;
    uint32_t first_loop_pass; ///< Each loop starts with it. LLTOK_NONE before the first.
    struct run pending; ///< A dump before this pass is the latest, so the next shows its work.
    uint32_t matches;
    struct buffer runs; ///< Of struct run_count.
};

struct dump {
    uint64_t number;
    struct buffer text; ///< Of its banner.
    struct title title;
    struct run run;
    /// That of a loop whose banner names none, until the module shows a change in another.
    const struct function *guessed_function;
    bool has_ir, is_module, is_over, is_cut;
    bool tells_change;   ///< It is printed only because the pass has changed something.
    bool names_function; ///< A function has been reported as changed.
};

struct follower {
    struct listener listener;
    lltok_status failure;
    struct omissions omissions;
    struct dump dump;
    struct pipeline pipeline;
    struct buffer gap;
    struct interner words, names;
    struct buffer functions; ///< Pointers, by name.
    struct function *latest; ///< The one that the latest dump was about.
    struct globals globals;
    lltok_syntax *syntax;
    lltok_matcher *matcher;

    uint32_t module_count;
    uint64_t changes; ///< Counts all that may have renumbered the module.
    uint64_t changes_at_module;
    struct run before_module;     ///< The module pass that the latest dump came before.
    struct run before_call_graph; ///< Or the pass on a part of the call graph.
    bool has_seen_module;
    bool has_seen_call_graph; ///< Since the last module pass. Those remove functions unseen.
    bool has_seen_start;      ///< So the log is one of -print-changed.
    bool prints_all;          ///< So it is not.
    bool shows_loop_simplify;

    // With `keeps_modules`, a module's dump is followed only once all its text is here. Each buffer
    // is empty unless its dump is of a module.
    struct buffer module_text, earlier_module_text;
    uint64_t module_line;
    struct buffer preamble; ///< As in struct outcome.
};

/// Notes a failure, and returns whether there was none.
static inline bool succeeds(struct follower *self, lltok_status status) {
    if (status < 0 && self->failure == LLTOK_OK)
        self->failure = status;
    return status >= 0;
}

static inline bool has_memory(struct follower *self, bool is_allocated) {
    return is_allocated || succeeds(self, LLTOK_ERROR_MEMORY);
}

static inline size_t count_functions(const struct follower *self) {
    return ITEM_COUNT(struct function *, self->functions);
}

static inline struct function *function_at(const struct follower *self, size_t number) {
    return ITEMS(struct function *, self->functions)[number];
}

static inline bool is_known(const struct follower *self, struct string_ref name) {
    return lltok_find_interned(&self->names, name.data, name.size) != NOT_INTERNED;
}

/// The number of the empty string, in `words`.
enum { NO_WORDS = 0 };

/// Adds the function if it is new. NULL if memory is short.
struct function *find_function(struct follower *self, struct string_ref name, bool is_numbered);

/// Reports the runs that are pending, and starts on another module.
void forget_functions(struct follower *self);

/// Completes the outcome, and passes it on if it is wanted. `function` may be NULL.
void report_run(struct follower *self, struct function *function, struct run run,
                struct outcome outcome);

/// For a run of which the log has no dump.
void report_unseen(struct follower *self, struct function *function, struct run run,
                   struct verdict verdict);

/// For those that the dump of a module lacks.
void report_removed_functions(struct follower *self, struct run run);

void follow_function(struct follower *self, const lltok_entity *entity, struct string_ref comment);
void follow_loop(struct follower *self, struct function *function, const lltok_entity *entity);

#endif
