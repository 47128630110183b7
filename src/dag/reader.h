// Finds the SelectionDAG dumps in one log. It holds one line and one dump at a time.
#ifndef LLTOK_DAG_READER_H
#define LLTOK_DAG_READER_H

#include "dag/dump.h"
#include "dag/landmark.h"
#include "dag/lines.h"
#include "dag/spill.h"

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
    struct spill spill;
    enum landmark_kind spill_kind;
    struct node node;
    struct dump dump;
    uint64_t dumps;
    bool in_dump;
};

/// Where the log is cut into pieces makes no difference.
void dag_feed(struct dag_reader *reader, const char *bytes, size_t size);

/// The log has ended.
void dag_finish(struct dag_reader *reader);

/// Leaves all zeros.
void dag_free(struct dag_reader *reader);

#endif
