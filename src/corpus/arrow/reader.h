// Reads inputs into one of the tables, for a caller who pulls it as batches of Arrow columns.
#ifndef LLTOK_CORPUS_ARROW_READER_H
#define LLTOK_CORPUS_ARROW_READER_H

#include "corpus/arrow/abi.h"
#include "corpus/dataset/selection.h"
#include "corpus/input/puller.h"
#include "corpus/tables/matches.h"
#include "corpus/tables/name_set.h"

struct table_reader;

struct table {
    const char *name;
    const struct field *fields;
    size_t field_count;
    field_set offered;
    /// Says how inputs are to be read. It may use table.h.
    bool (*prepare)(struct table_reader *reader, struct consumer *consumer);
    void (*finish)(void *reader); ///< As in struct pull_job.
};

/// Ended by NULL.
extern const struct table *const TABLES[];

enum kind_names { KINDS_OF_LLTOK, KINDS_OF_LLVM, KINDS_OF_LLIR };

/// All that it points to must outlast the reading.
struct table_request {
    const struct table *table;
    field_set shown;
    bool is_raw; ///< As in struct shape.
    struct input_job job;
    bool (*is_requested)(const char *path); ///< As in struct pull_job.

    // For tokens.
    enum kind_names kind_names;

    // For references.
    const struct name_set *names;
    bool only_calls;

    /// For what is in bodies, and references, whose `%names` are then locals. NULL for all.
    const struct name_set *functions;

    // For matches.
    const struct labelled_pattern *patterns;
    size_t pattern_count;

    /// For calls: only those on paths from, and to, such functions. NULL for all.
    const struct name_set *starts, *ends;

    struct selection *selection; ///< For documents. The reading changes it.
};

/// NULL, with errno set, on failure.
struct table_reader *table_reader_new(const struct table_request *request);

/// Cancels the reading, and waits until its threads have ended. Batches that were pulled stay
/// valid, and so does the stream, which has no more. NULL is allowed.
void table_reader_free(struct table_reader *self);

/// For puller_supply() and puller_outcome().
struct puller *puller_of(struct table_reader *self);

/// As puller_next(), but a message of results has none: they are then the stream's next batch.
lltok_status table_reader_next(struct table_reader *self, long milliseconds,
                               struct message **message);

/// The name at that index of the column `kind`'s dictionary, which all batches share. It has no
/// NUL after it. NULL past the end.
const char *kind_at(const struct table_reader *self, size_t index, size_t *size);

/// The input that a failure other than LLTOK_ERROR_MEMORY is about, or else "".
const char *failed_input(const struct table_reader *self);

/// A stream has no way to tell of faults or to be interrupted. So it never waits, and only gives
/// the batch that table_reader_next() has announced.
void table_reader_stream(struct table_reader *self, struct ArrowArrayStream *out);

#endif
