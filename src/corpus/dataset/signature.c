#include "corpus/dataset/signature.h"

#include "tools/encode/byte_ids.h"
#include "tools/encode/hash.h"
#include "tools/encode/masked_ids.h"

enum { GRAM = 5, MOST_ROWS = BINS / BANDS };

#define EMPTY UINT32_MAX
#define ODD_FACTOR UINT64_C(0x9E3779B97F4A7C15)
#define OTHER_ODD_FACTOR UINT64_C(0xD6E8FEB86659FD93)

/// Stores 16 bits for each token: its id, or a hash of its bytes. Returns their end.
PASS uint16_t *list_tokens(const uint16_t *ids, const uint16_t *end, uint16_t *restrict first) {
    uint16_t *out = first;
    while (ids < end) {
        if (UNLIKELY(is_byte_id(*ids))) {
            size_t count = count_byte_ids(ids, end);
            out -= out > first; // The bytes tell the kind too.
            *out++ = (uint16_t)(XXH3_64bits(ids, count * sizeof *ids) | 0x8000);
            ids += count;
        } else {
            *out = *ids;
            out += (*ids != ID_LINE_BREAK) & (*ids < FIRST_MASK_ID);
            ids++;
        }
    }
    return out;
}

PASS void find_least_hashes(const uint16_t *tokens, size_t grams, uint32_t least[restrict BINS]) {
#pragma GCC unroll 4
    for (size_t i = 0; i < grams; i++) {
        uint64_t hash = load_eight(tokens + i) * ODD_FACTOR;
        hash = ((hash ^ hash >> 32) + tokens[i + GRAM - 1]) * OTHER_ODD_FACTOR;
        uint32_t *bin = &least[hash >> 56], value = (uint32_t)(hash >> 24);
        *bin = value < *bin ? value : *bin;
    }
}

/// Each takes the hash of the next full one. Otherwise all short documents would share their bands.
static void fill_empty_bins(uint32_t least[BINS]) {
    uint32_t next = EMPTY;
    for (size_t i = 0; i < BINS && next == EMPTY; i++)
        next = least[i];
    for (size_t i = BINS; i-- > 0;)
        next = least[i] = (uint32_t)pick(least[i] == EMPTY, next, least[i]);
}

/// The most bins that a band can have, if 99 in 100 pairs of that similarity are to share one.
static size_t rows_for(double similarity) {
    size_t rows = 1;
    double chance = similarity;
    while (rows < MOST_ROWS && (chance *= similarity) >= 0.25)
        rows++;
    return rows;
}

static void hash_bands(const uint32_t least[BINS], size_t rows, uint32_t bands[BANDS]) {
    // Neighbours may hold one hash, so a band's bins lie far apart. An odd stride repeats none.
    const size_t stride = 157;
    for (size_t band = 0, bin = 0; band < BANDS; band++) {
        uint64_t hash = 0;
        for (size_t row = 0; row < rows; row++, bin = (bin + stride) % BINS)
            hash = (hash + least[bin]) * ODD_FACTOR;
        bands[band] = (uint32_t)(hash >> 32);
    }
}

bool lltok_sign(const uint16_t *ids, size_t count, double sought_similarity, struct buffer *scratch,
                struct signature *signature) {
    if (!buffer_reserve(scratch, (count + GRAM) * sizeof *ids))
        return false;
    uint16_t *tokens = ITEMS(uint16_t, *scratch), *end = list_tokens(ids, ids + count, tokens);
    while (end < tokens + GRAM) // A shorter document is one gram.
        *end++ = ID_PADDING;
    uint32_t least[BINS];
    memset(least, 0xFF, sizeof least);
    find_least_hashes(tokens, (size_t)(end - tokens) - (GRAM - 1), least);
    for (size_t i = 0; i < BINS; i++) {
        uint8_t byte = (uint8_t)least[i];
        signature->bins.bytes[i] = least[i] == EMPTY ? 0 : byte ? byte : 1;
    }
    fill_empty_bins(least);
    hash_bands(least, rows_for(sought_similarity), signature->bands);
    return true;
}

/// A bin that is empty in both says nothing, so for short documents the estimate is nearly exact.
double lltok_similarity(const struct bins *one, const struct bins *other) {
    enum { HALF = BINS / 2 }; // Its counts fit a byte, which makes for the best vector code.
    unsigned equal = 0, empty = 0;
    for (size_t first = 0; first < BINS; first += HALF) {
        uint8_t equal_here = 0, empty_here = 0;
        for (size_t i = first; i < first + HALF; i++) {
            equal_here = (uint8_t)(equal_here + (one->bytes[i] == other->bytes[i]));
            empty_here = (uint8_t)(empty_here + ((uint8_t)(one->bytes[i] | other->bytes[i]) == 0));
        }
        equal += equal_here;
        empty += empty_here;
    }
    return empty == BINS ? 1 : (double)(equal - empty) / (BINS - empty);
}
