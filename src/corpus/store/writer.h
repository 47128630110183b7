// Writes the files of an encoded folder. Each call is false on failure, with errno set.
#ifndef LLTOK_CORPUS_STORE_WRITER_H
#define LLTOK_CORPUS_STORE_WRITER_H

#include "corpus/dataset/selection.h"
#include "corpus/store/files.h"
#include "corpus/store/manifest.h"
#include "corpus/store/twin_search.h"
#include "corpus/writes/queue.h"

enum { LENGTH_CLASSES = 64 };

/// Start with zeros, and the manifest's options.
struct store_writer {
    struct manifest manifest;
    /// How many documents have a number of ids whose highest bit is this one.
    uint64_t lengths[LENGTH_CLASSES];

    int folder;
    FILE *files[STORE_FILE_COUNT];
    struct selection selection;
    struct twin_search search;
    uint64_t rows_size;
    uint64_t reserved; ///< The file of ids has blocks up to here.
    struct buffer rows, ids_left_out;
    struct write_queue queue;

    // What earlier loads had of the open document.
    uint64_t open_ids;
    struct origin open_origin;
    XXH3_state_t open_hash;
};

/// `folder` is the descriptor of an empty one.
bool store_open(struct store_writer *writer, int folder);

/// Starts to select among the documents, and empties the load. A label is the start of a JSON
/// object. For one thread at a time.
bool store_add(struct store_writer *writer, struct documents *documents);

/// Finishes selecting among what was added, and writes it. Any thread may call it at any time.
bool store_help_write(struct store_writer *writer);

/// For the pipeline: settles the documents' fates, and gives the kept ones their places in the
/// folder. `pairs` is NULL if none has been admitted yet.
bool store_place(struct store_writer *writer, struct documents *documents, struct buffer *pairs);

bool store_close(struct store_writer *writer);

#endif
