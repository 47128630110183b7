// What the banner of a dump says, in the wording of either pass manager.
#ifndef LLTOK_CLI_PASSES_TITLE_H
#define LLTOK_CLI_PASSES_TITLE_H

#include "log/log_lines.h"

struct words {
    const char *text;
    size_t size;
};

enum moment {
    MOMENT_OTHER, ///< Such as a pass that was ignored.
    MOMENT_START,
    MOMENT_BEFORE,
    MOMENT_AFTER,
    MOMENT_UNCHANGED,   ///< After a pass, with no dump.
    MOMENT_INVALIDATED, ///< After a pass that has deleted its loop or the like, with no dump.
};

enum scope { SCOPE_UNKNOWN, SCOPE_MODULE, SCOPE_CALL_GRAPH, SCOPE_FUNCTION, SCOPE_LOOP };

/// Its words point into the banner's text.
struct title {
    enum moment moment;
    enum scope scope;
    struct words pass;
    struct words functions; ///< For SCOPE_CALL_GRAPH there may be several, with `, ` between them.
    struct words loop;
    bool is_invalidated; ///< The pass has deleted what it ran on, so the dump is the whole module.
};

struct title read_title(struct words text);

/// Takes the first function off a title's list.
struct words take_function(struct title *title);

bool contains(struct words words, const char *text);

/// Takes `InstCombinePass` also as `instcombine`, and `Loop Strength Reduction (loop-reduce)` by
/// either of its parts.
bool is_pass_named(struct words pass, const char *name);

#endif
