// Reads an encoded folder, having checked all of it.
#ifndef LLTOK_CORPUS_STORE_READER_H
#define LLTOK_CORPUS_STORE_READER_H

#include "corpus/store/files.h"
#include "corpus/store/manifest.h"
#include "support/string_ref.h"

struct store_fault {
    enum store_file file;
    char cause[CAUSE_SIZE];
};

struct stored_document {
    const struct manifest *manifest;
    uint64_t number;
    const uint16_t *ids;
    size_t count;
    /// Only if the visitor reads rows. Each is terminated, or NULL if the row has none.
    struct string_ref source, name, split;
};

struct store_visitor {
    void *context;
    bool reads_rows;
    /// Is shown the manifest before any document, and returns false to see none. May be NULL.
    bool (*start)(void *context, const struct manifest *manifest);
    void (*visit)(void *context, const struct stored_document *document);
};

/// Shows each document in turn. `folder` is a descriptor. False, with the fault, if the folder is
/// damaged or of a newer format; none has then been shown, unless the files changed meanwhile.
bool store_read(int folder, const struct store_visitor *visitor, struct store_fault *fault);

#endif
