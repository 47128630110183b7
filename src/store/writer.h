// Writes the files of an encoded folder. Each call is false on failure, with errno set.
#ifndef LLTOK_STORE_WRITER_H
#define LLTOK_STORE_WRITER_H

#include "store/documents.h"
#include "store/files.h"
#include "store/hash_set.h"
#include "store/manifest.h"
#include "writes/queue.h"

/// Start with zeros, and the manifest's edition and options.
struct store_writer {
    XXH3_state_t hash; ///< Of the open document.
    struct manifest manifest;
    FILE *files[STORE_FILE_COUNT];
    uint64_t open_ids; ///< How many the open document has written.
    uint64_t rows_size;
    struct hash_set seen;
    struct buffer ids_left_out, rows_left_out;
    struct write_queue queue;
};

/// `folder` is the descriptor of an empty one.
bool store_open(struct store_writer *writer, int folder);

/// Gives the documents their places in the folder, and empties the load. For one thread at a time.
bool store_add(struct store_writer *writer, struct documents *documents);

/// Writes what was added. Any thread may call it at any time.
bool store_help_write(struct store_writer *writer);

bool store_close(struct store_writer *writer);

#endif
