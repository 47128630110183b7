// What the banner of a dump says, in the wording of either pass manager.
#ifndef LLTOK_TOOLS_PASSES_TITLE_H
#define LLTOK_TOOLS_PASSES_TITLE_H

#include "stream/log/log_lines.h"
#include "support/interner.h"
#include "support/string_ref.h"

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
    uint64_t number; ///< Of the run, as -print-after-pass-number shows it. Otherwise 0.
    struct string_ref pass;
    struct string_ref target; ///< All that the pass ran on, as it is written.
    struct string_ref
        functions; ///< For SCOPE_CALL_GRAPH there may be several, with `, ` between them.
    struct string_ref loop;
    bool is_invalidated; ///< The pass has deleted what it ran on, so the dump is the whole module.
};

/// `is_comment` is as in struct banner.
struct title read_title(struct string_ref text, bool is_comment);

/// Names are printed without quotes, so that of a function can look like a loop or a call graph.
/// If the title's whole target is this function's name, it is taken for that.
void settle_target(struct title *title, struct string_ref function);

/// Takes the shortest of the `known` names off the start of a call graph's list, since names may
/// have commas too. Without one, it takes what is before the first comma.
struct string_ref take_listed_name(const struct interner *known, struct string_ref *list);

/// Whether the function is among the title's.
bool lists_function(const struct title *title, struct string_ref function);

#endif
