// manifest.json: how a folder was encoded, and how much it holds.
#ifndef LLTOK_STORE_MANIFEST_H
#define LLTOK_STORE_MANIFEST_H

#include <lltok/encode.h>

#include <stdio.h>

enum { CAUSE_SIZE = 256 };

struct manifest {
    lltok_edition edition;
    uint32_t flags; ///< LLTOK_ENCODE_...
    bool dedup;
    uint64_t documents, ids;
    uint64_t duplicates, failed_inputs; ///< What was left out.
};

/// False on failure, with errno set.
bool manifest_write(FILE *file, const struct manifest *manifest);

/// Fills in what decoding needs: the edition, the mode and the two sizes. False, with a cause, if
/// the file is damaged or of a newer format.
bool manifest_read(FILE *file, struct manifest *manifest, char cause[CAUSE_SIZE]);

#endif
