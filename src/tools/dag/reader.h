// Finds the SelectionDAG dumps in one log. It holds one line and one dump at a time.
#ifndef LLTOK_TOOLS_DAG_READER_H
#define LLTOK_TOOLS_DAG_READER_H

#include "tools/dag/dump.h"
#include "tools/dag/lines.h"
#include "tools/dag/marker.h"
#include "tools/dag/multiline.h"

struct dag_listener {
    void *context;
    /// A dump has ended. It has a node for dump_next(), and lasts until the call returns.
    void (*take_dump)(void *context, struct dump *dump);
    /// A line is skipped. `cause` is static.
    void (*warn)(void *context, uint64_t line, const char *cause);
};

/// Start with zeros, but for the listener.
struct dag_reader {
    struct dag_listener listener;
    struct lines lines;
    struct multiline multiline;
    struct node node;
    struct dump dump;
    uint64_t dumps;
    bool in_dump;
    bool in_debug_output;      ///< Its dumps have their nodes on lines of their own.
    size_t prefix_words;       ///< There, the words that a build tool puts before each line.
    uint64_t global_isel_line; ///< Of the first failure of GlobalISel, which is not read; or 0.
};

/// How many bytes come at a time makes no difference.
void dag_feed(struct dag_reader *reader, const char *bytes, size_t size);

/// The log has ended.
void dag_finish(struct dag_reader *reader);

/// Leaves all zeros.
void dag_free(struct dag_reader *reader);

#endif
