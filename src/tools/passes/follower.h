// Follows a log from dump to dump, and says what each pass did to each function.
//
//   title       what a banner says
//   pipeline    where the log goes on to another module
//   copy        a function as one dump has it
//   history     whether a copy is a change, and `globals` the same for the rest of a module
//   functions   which run gets the credit
//
// `baseline` compares the outcomes of two logs, and `replay` makes a test of one.
#ifndef LLTOK_TOOLS_PASSES_FOLLOWER_H
#define LLTOK_TOOLS_PASSES_FOLLOWER_H

#include <lltok/match.h>

#include "tools/passes/history.h"
#include "tools/passes/omissions.h"
#include "tools/passes/title.h"

struct function_name {
    struct string_ref words; ///< Unescaped, or a number's digits. A NUL follows.
    bool is_numbered;
};

/// A function as it is before or after a run.
struct snapshot {
    /// The whole function, or else the pass's loop. NULL if the log shows neither.
    const struct copy *copy;
    struct string_ref module; ///< With `keeps_modules`, its whole module if the log shows that.
    uint32_t matches;         ///< Of the pattern, as far as the log tells.
};

/// One run of a pass, as it concerns one function. It lasts until report() returns.
struct outcome {
    struct string_ref pass, loop; ///< The loop is empty if the banner names none.
    struct place banner;
    enum scope scope;
    const struct function_name *function; ///< NULL for a change outside the module's functions.
    uint32_t module;                      ///< Counts the log's modules from 0.
    uint32_t ordinal;                     ///< Counts this pass's runs on this function from 1.
    struct verdict verdict;
    const struct copy *copy; ///< The latest of the function or loop, or NULL if there is none.
    bool is_of_loop;         ///< The pass ran on a loop, of which the log has no more.
    bool is_comparable;      ///< No loop pass has changed the function since the earlier copy.
    bool is_removed;
    bool is_first; ///< The log has shown nothing of the function before.
    struct snapshot before, after;
    /// With `keeps_modules`, the target and the types of the latest module that the log has shown.
    struct string_ref preamble;
};

/// The follower's user, which gets `context` back.
struct listener {
    void *context;
    bool (*wants)(void *context, const struct function_name *function);
    /// A failure ends the following.
    lltok_status (*report)(void *context, const struct outcome *outcome);
    lltok_edition edition;
    const lltok_pattern *pattern; ///< Its matches are counted. May be NULL.
    bool keeps_modules;
};

struct follower;

/// NULL if memory is short.
struct follower *follower_new(struct listener listener);

/// For a log that goes on in another file.
void follower_set_context(struct follower *self, void *context);

// After a failure, each of these returns it again.

lltok_status follow_banner(struct follower *self, const struct banner *banner, struct place place);

/// Takes all entities, with the gaps.
lltok_status follow_entity(struct follower *self, const lltok_entity *entity);

/// Reports the last outcomes, and frees the follower.
lltok_status follower_finish(struct follower *self, struct omissions *omissions);

#endif
