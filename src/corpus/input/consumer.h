// What a caller takes from the input layer. Each text goes down one pipeline, which runs only as
// far as the consumer takes something from it:
//
//   bytes -> log filter -> scanner -+-> outline: symbols and instructions
//                                   +-> splitter: entities
//                                   +-> reader of modules
#ifndef LLTOK_CORPUS_INPUT_CONSUMER_H
#define LLTOK_CORPUS_INPUT_CONSUMER_H

#include "corpus/input/cut.h"
#include "stream/entity/each.h"
#include "stream/log/log_lines.h"
#include "support/interner.h"

#include <stdbool.h>

enum ending {
    ENDS_AT_CUT,      ///< Or before a log's next dump.
    ENDS_BEFORE_PART, ///< At a cut, for a consumer that has join().
    ENDS_TEXT,
    ENDS_IN_FAULT, ///< The rest of the text is lost, and a report follows.
};

/// How a text is taken. Each adds to the one before it, but the last two are alternatives.
enum reading {
    READ_AS_LEXED,      ///< The tokens are those that LLVM's lexer sees.
    READ_WITH_WARNINGS, ///< A text that seems damaged or not IR gets a warning.
    READ_FILTERED,      ///< Logs and coloured text go through the log filter, as the stages need.
    READ_AS_LOG,        ///< So does a text that starts as a module, and it need not have any IR.
    /// The modules will be checked, so quotes, comments and braces that do not pair get no warning.
    READ_TO_CHECK,
};

struct aliases;
struct ir;

/// A part of a text that one state is shown. It lasts, and is kept up to date, until end().
struct stretch {
    const char *name;
    bool starts_text; ///< Otherwise it starts at a cut or at a dump.
    bool is_part;     ///< It starts at a cut, and the consumer has join().
    bool is_filtered; ///< The text goes through the log filter.
    /// Each dump of a log is a stretch. This is NULL for any other, and once begin() has returned.
    const struct banner *banner;
    uint64_t line;                 ///< Its first, which is the banner's.
    const char *cells;             ///< As in struct found_path, or else "". Not for end().
    const struct aliases *aliases; ///< Of the whole text, with `wants_aliases`. May be NULL.
    /// For a callback that makes many results: commits those so far, if it is their turn and they
    /// are worth it. It waits for their turn only at the consumer's `most_offered`.
    void (*offer_results)(const struct stretch *self);
};

/// A consumer has many states, each used by one thread at a time. A state is shown stretches of
/// text (begin, take..., end) and holds its results until they are committed or discarded.
struct consumer {
    void *context;     ///< Shared by all threads: only commit() may change it.
    size_t state_size; ///< Not 0. A state starts as zeros.
    enum cuts cuts;
    enum reading reading;
    /// If this is set, a log with more than one dump is a fault, with this cause.
    const char *refusal_of_logs;
    bool needs_lines; ///< Otherwise batches have wrong line numbers.

    // The entities that matter. With CUT_AT_ENTITIES, others may be skipped, as if the text were
    // cut there.
    uint64_t entity_kinds; ///< Those that take_entity() gets. Without that, 0 stands for all.
    /// If this is set, only entities matter that hold one of these strings, as it is or in a name
    /// that has escapes.
    const struct interner *needles;

    bool wants_aliases; ///< Each text's are read ahead. See aliases.h.
    /// If this is set, only aliases matter that lead to a name with one of these strings.
    const struct interner *alias_needles;

    // Each of these may be NULL. Offsets and lines are those of the whole text. A callback that
    // returns a failure makes that the text's fault.
    void (*begin)(void *context, void *state, const struct stretch *stretch);
    lltok_status (*take_bytes)(void *state, const char *bytes, size_t size);
    void (*take)(void *context, void *state, const lltok_batch *batch);
    void (*take_symbol)(void *state, const lltok_symbol *symbol);
    void (*take_instruction)(void *state, const lltok_instruction *instruction);
    lltok_status (*take_entity)(void *state, const lltok_entity *entity);
    lltok_status (*take_module)(void *state, struct ir *module); ///< Needs CUT_NOWHERE.
    void (*end)(void *context, void *state, enum ending ending);

    /// How many bytes commit() would free. NULL for a consumer whose results do not grow.
    size_t (*held)(const void *state);
    /// Passes the results on. Calls come one at a time and in input order, also within a stretch.
    void (*commit)(void *context, void *state);
    /// May be set with CUT_NOWHERE. While threads are idle, a text is then cut at entities after
    /// all. `state` has read the start of the text. It is given the state of each later part in
    /// order, as far as that has got, and then end() once more. Calls are ordered with commit().
    void (*join)(void *state, void *part);
    /// Does work that commits have left over, such as writing. Many threads call it at once, and
    /// one does after each commit. May be NULL.
    void (*after_commits)(void *context);
    /// Frees what a state owns. This also discards a wrong guess's results. May be NULL.
    void (*release)(void *state);
    /// How much a state should hold before it is committed within a chunk. 0 for the default, with
    /// which results go out while they are still in cache.
    size_t worth_committing;
    size_t most_offered; ///< A state that holds this much waits in offer_results(). 0 for no limit.
};

#endif
