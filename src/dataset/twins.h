// An index of signatures, which finds the documents that may be near twins of another.
//
// Documents that share a band form a chain, the latest first. A search follows each chain for only
// so many links, so its time is bounded even if all documents are alike.
#ifndef LLTOK_DATASET_TWINS_H
#define LLTOK_DATASET_TWINS_H

#include "dataset/signature.h"

/// The links that a search among earlier documents follows.
enum { CHAIN_DEPTH = 8 };

struct band_slot {
    uint32_t band;
    uint32_t latest; ///< A document's number plus one, or 0.
};

/// All zeros is an empty one. Documents are numbered from 0, in the order of adding.
struct twin_index {
    struct buffer bins;
    struct buffer links; ///< For each document and band, the one before it, as in a slot.
    struct band_slot *slots[BANDS];
    size_t slot_counts[BANDS]; ///< Powers of two.
    size_t used_slots[BANDS];
};

/// False if memory is short, after which the index can only be freed.
bool lltok_index_signature(struct twin_index *index, const struct signature *signature);

/// Returns true to end the search.
typedef bool candidate_visitor(void *context, uint32_t document, const struct bins *bins);

/// Shows the documents that share a band with the signature, most of them only once. True if the
/// visitor ended the search.
bool lltok_visit_candidates(const struct twin_index *index, const struct signature *signature,
                            size_t depth, candidate_visitor *visit, void *context);

void lltok_twin_index_free(struct twin_index *index);

#endif
