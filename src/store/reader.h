// Reads an encoded folder, having checked all of it.
#ifndef LLTOK_STORE_READER_H
#define LLTOK_STORE_READER_H

#include "store/files.h"
#include "store/manifest.h"

struct store_fault {
    enum store_file file;
    char cause[CAUSE_SIZE];
};

typedef void store_visitor(void *context, const struct manifest *manifest, const uint16_t *ids,
                           size_t count);

/// Shows each document in turn. `folder` is a descriptor. False, with the fault, if the folder is
/// damaged or of a newer format; none has then been shown, unless the files changed meanwhile.
bool store_read(int folder, store_visitor *visit, void *context, struct store_fault *fault);

#endif
