// Compares two versions of some modules by their values: blind to names, numbers, spellings and the
// order of definitions and blocks. A differ is for one thread, and can be used many times.
#ifndef LLTOK_TOOLS_DIFF_DIFF_H
#define LLTOK_TOOLS_DIFF_DIFF_H

#include <lltok/kinds.h>

#include "support/buffer.h"

enum side { OLD, NEW, SIDES };

/// TEXT_OVERRUN more bytes must be readable after the text.
struct diff_text {
    const char *text;
    size_t size;
    uint64_t line; ///< That of its first byte. 0 stands for 1.
    bool is_loop;  ///< A dump that has only a loop's blocks.
};

struct diff_name {
    char sigil; ///< 0 for all that has no name.
    bool is_numbered;
    const char *bytes; ///< A NUL follows them.
    size_t size;
};

/// One definition that differs.
struct difference {
    const char *kind, *change; ///< Such as "function" and "added".
    struct diff_name name;
    uint64_t lines[SIDES]; ///< Where it starts, or 0 on a side that lacks it.
    uint64_t instructions[SIDES], gained, lost;
    bool is_only_in_annotations; ///< Its code is the same without attributes and metadata.
    bool is_only_in_text;        ///< Two dumps have the same values.
};

enum verb {
    VERB_LOSES,
    VERB_CHANGES,
    VERB_GAINS,
    VERB_REMOVED,
    VERB_ADDED,
    // These two mostly follow from other edits.
    VERB_HAS_OTHER_OPERANDS,
    VERB_MOVED, ///< One like it is added in another place of the definition.
};

/// One way in which a line has changed, in words that many lines can share: "zext gains nneg".
struct edit {
    const char *subject, *object; ///< The object may be empty.
    enum verb verb;
    bool is_general; ///< It means the same whatever its subject is, as an attribute does.
    // Each of these may be empty.
    struct diff_text lines[SIDES];
    struct diff_text attributes[SIDES]; ///< The object's text, if the line has only its group.
};

struct diff_options {
    bool compares_debug_info, ignores_metadata, ignores_attributes;
    bool finds_annotations; ///< Otherwise `is_only_in_annotations` is false.
    uint32_t context;       ///< How many lines a hunk has around a change.

    void *user;
    /// Comes for the target, then in the order of the new module, and then for what only the old
    /// has. False says that memory is short.
    bool (*on_difference)(void *user, const struct difference *difference);
    // Each of these may be NULL.
    bool (*wants_function)(void *user, struct diff_name name); ///< Then nothing else is compared.
    void (*on_edit)(void *user, const struct edit *edit);      ///< After its difference.
    void (*drain)(struct buffer *hunks); ///< May empty the buffer while hunks are written to it.
    uint64_t (*opcodes)[SIDES];          ///< By kind: instructions lost and gained are added to it.
};

struct differ;

/// NULL if memory is short.
struct differ *lltok_new_differ(const struct diff_options *options);
void lltok_free_differ(struct differ *self);

/// Each text may hold several modules. After a failure the differ can only be freed.
/// LLTOK_ERROR_UNSUPPORTED says that the build lacks the line diff.
lltok_status lltok_diff_texts(struct differ *self, const struct diff_text texts[SIDES]);

/// Each text is one function or loop of a log, or is NULL. Of a function beside a loop, only the
/// loop's blocks count. If the values are the same, the lines are compared as text.
lltok_status lltok_diff_dumps(struct differ *self, const struct diff_text texts[SIDES]);

/// Within on_difference(), appends its unified hunks, each with the heading. If memory is short
/// it does not return, and the comparison fails.
void lltok_write_hunks(struct differ *self, const char *heading, struct buffer *out);

/// What a failure means.
const char *lltok_diff_failure(lltok_status status);

#endif
