#include "dataset/twins.h"

static struct band_slot *slot_of(struct band_slot *slots, size_t count, uint32_t band) {
    for (size_t i = band;; i++) {
        struct band_slot *slot = &slots[i & (count - 1)];
        if (slot->latest == 0 || slot->band == band)
            return slot;
    }
}

static bool grow(struct twin_index *index, size_t band) {
    size_t old_count = index->slot_counts[band], count = max_size(2 * old_count, 64);
    struct band_slot *old = index->slots[band], *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].latest)
            *slot_of(slots, count, old[i].band) = old[i];
    free(old);
    index->slots[band] = slots;
    index->slot_counts[band] = count;
    return true;
}

bool lltok_index_signature(struct twin_index *index, const struct signature *signature) {
    size_t number = ITEM_COUNT(struct bins, index->bins);
    uint32_t links[BANDS];
    if (number == UINT32_MAX)
        return false;
    for (size_t band = 0; band < BANDS; band++) {
        if (3 * index->used_slots[band] >= 2 * index->slot_counts[band] && !grow(index, band))
            return false;
        struct band_slot *slot =
            slot_of(index->slots[band], index->slot_counts[band], signature->bands[band]);
        links[band] = slot->latest;
        index->used_slots[band] += slot->latest == 0;
        *slot = (struct band_slot){signature->bands[band], (uint32_t)number + 1};
    }
    return buffer_append(&index->links, links, sizeof links) &&
           buffer_append(&index->bins, &signature->bins, sizeof signature->bins);
}

bool lltok_visit_candidates(const struct twin_index *index, const struct signature *signature,
                            size_t depth, candidate_visitor *visit, void *context) {
    if (index->bins.size == 0)
        return false;
    // All chains advance together, so that their cache misses overlap.
    uint32_t next[BANDS], shown[64] = {0};
    for (size_t band = 0; band < BANDS; band++)
        __builtin_prefetch(
            &index->slots[band][signature->bands[band] & (index->slot_counts[band] - 1)]);
    for (size_t band = 0; band < BANDS; band++)
        next[band] =
            slot_of(index->slots[band], index->slot_counts[band], signature->bands[band])->latest;
    for (bool goes_on = true; goes_on && depth-- > 0;) {
        goes_on = false;
        for (size_t band = 0; band < BANDS; band++) {
            uint32_t link = next[band], *last_shown = &shown[link % COUNT_OF(shown)];
            if (link == 0)
                continue;
            goes_on = true;
            next[band] = ITEMS(uint32_t, index->links)[(size_t)(link - 1) * BANDS + band];
            if (*last_shown != link &&
                visit(context, link - 1, &ITEMS(struct bins, index->bins)[link - 1]))
                return true;
            *last_shown = link;
        }
    }
    return false;
}

void lltok_twin_index_free(struct twin_index *index) {
    buffer_free(&index->bins);
    buffer_free(&index->links);
    for (size_t band = 0; band < BANDS; band++)
        free(index->slots[band]);
}
