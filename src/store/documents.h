// Documents on their way to a folder. Each thread gathers its own, with their hashes.
#ifndef LLTOK_STORE_DOCUMENTS_H
#define LLTOK_STORE_DOCUMENTS_H

#include "encode/hash.h"
#include "support/buffer.h"

struct document_end {
    size_t ids, rows; ///< Where its bytes end in each buffer.
    bool is_whole;    ///< Otherwise it is to be dropped, and has no row.
    XXH128_hash_t hash;
};

/// All zeros is none. The first may have begun in an earlier load, and the last may go on.
struct documents {
    struct buffer ids;
    struct buffer rows; ///< JSON Lines.
    struct buffer ends; ///< Of struct document_end.
};

/// The caller has added its ids, and its row up to where the hash goes.
void documents_end_one(struct documents *documents);

/// Ends the open document, as one that could not be read whole.
void documents_drop_one(struct documents *documents);

/// Replaces the hash of a document that had begun in an earlier load.
void documents_set_hash(struct documents *documents, struct document_end *end, XXH128_hash_t hash);

void documents_free(struct documents *documents);

#endif
