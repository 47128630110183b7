// What `passes` shows of each run of a pass, and of where two logs first differ.
#ifndef LLTOK_CLI_OUTPUT_PASS_RUNS_H
#define LLTOK_CLI_OUTPUT_PASS_RUNS_H

#include "cli/output/colour.h"
#include "cli/output/readable.h"
#include "tools/diff/diff.h"
#include "tools/passes/baseline.h"

enum shown_text { SHOW_NO_TEXT, SHOW_DIFF, SHOW_BEFORE, SHOW_AFTER };

struct run_style {
    enum format format;
    lltok_edition edition;
    enum shown_text text;
    bool is_standalone, blames, shows_ordinals;
};

/// It starts as zeros but for the style, and must not be moved.
struct run_writer {
    const struct run_style *style;
    struct differ *differ;
    bool writes_hunks, values_differ;
    struct rescanner rescanner;
    struct buffer name, demangled, text, hunks;
    struct buffer missing; ///< After put_run(): a name that its module lacks, or else nothing.
};

static inline struct name name_of_function(const struct function_name *function) {
    return (struct name){'@', function->is_numbered, function->words.data, function->words.size};
}

void write_run_header(const struct run_style *style);
void put_run(struct run_writer *self, struct buffer *out, const struct outcome *outcome);

/// Whether they differ in more than names, order and debug information. Either may be NULL.
bool values_differ(struct run_writer *self, const struct copy *old, const struct copy *new);

void write_divergence_header(const struct run_style *style);
void put_divergence(struct run_writer *self, struct buffer *out,
                    const struct divergence *divergence);

void run_writer_free(struct run_writer *self);

#endif
