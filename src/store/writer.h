// Writes the files of an encoded folder. Each call is false on failure, with errno set.
#ifndef LLTOK_STORE_WRITER_H
#define LLTOK_STORE_WRITER_H

#include "store/files.h"
#include "store/hash_set.h"
#include "store/manifest.h"

/// Start with zeros, and the manifest's edition and options.
struct store_writer {
    XXH3_state_t hash; ///< Of the open document.
    struct manifest manifest;
    FILE *files[STORE_FILE_COUNT];
    uint64_t open_ids; ///< How many the open document has written.
    struct hash_set seen;
    char ids_buffer[1 << 17];
};

/// `folder` is the descriptor of an empty one.
bool store_open(struct store_writer *writer, int folder);

/// Adds to a document that goes on.
bool store_add(struct store_writer *writer, const uint16_t *ids, size_t count);

/// Adds the last ids of a document. `row_start` is its JSON object, up to where the hash goes.
bool store_end_document(struct store_writer *writer, const uint16_t *ids, size_t count,
                        const char *row_start, size_t size);

/// Takes back what store_add() has written of the open document.
bool store_drop_document(struct store_writer *writer);

bool store_close(struct store_writer *writer);

#endif
