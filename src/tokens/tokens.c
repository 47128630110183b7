// The retained token list: two 16-bit columns, and a little on the side for what does not fit them.
#include <lltok/tokens.h>

#include "kinds/room.h"
#include "support/buffer.h"
#include "support/position.h"

#include <simde/x86/sse2.h>

enum {
    GROUP_TOKENS = 256,
    /// The highest length that fits beside a kind. It marks a token that is among the spills.
    SPILLED = UINT16_MAX >> KIND_BITS,
    MILESTONE_SPACING = 4096,
    LANES = 8,
};

struct group {
    uint64_t offset; ///< Of its first token.
    uint64_t first_spill;
};

/// A token that is long, or far from the first of its group.
struct __attribute__((packed)) spill {
    uint64_t offset;
    uint32_t length;
};

struct lltok_tokens {
    const char *text;
    size_t count;
    struct buffer heads; ///< uint16_t: the kind, and above it the length.
    /// uint16_t: the low bits of the offset, or else the token's place among its group's spills.
    struct buffer places;
    struct buffer groups, spills;
    struct buffer milestones; ///< Positions, from which lines are counted in the text.
};

lltok_tokens *lltok_tokens_new(void) {
    return calloc(1, sizeof(lltok_tokens));
}

static void for_each_buffer(lltok_tokens *tokens, void (*action)(struct buffer *)) {
    action(&tokens->heads);
    action(&tokens->places);
    action(&tokens->groups);
    action(&tokens->spills);
    action(&tokens->milestones);
}

void lltok_tokens_free(lltok_tokens *tokens) {
    if (tokens)
        for_each_buffer(tokens, buffer_free);
    free(tokens);
}

// Filling.

static simde__m128i load(const void *lanes) {
    return simde_mm_loadu_si128(lanes);
}

/// SSE2 only narrows with saturation, so the low halves are first made to look like small numbers.
static simde__m128i low_halves(const uint32_t *lanes) {
    return simde_mm_packs_epi32(simde_mm_srai_epi32(simde_mm_slli_epi32(load(lanes), 16), 16),
                                simde_mm_srai_epi32(simde_mm_slli_epi32(load(lanes + 4), 16), 16));
}

/// Packs LANES tokens as if none spilled, and returns a bit for each one that is too long.
static unsigned pack_lanes(const lltok_batch *batch, size_t first, uint16_t *heads,
                           uint16_t *places) {
    simde__m128i lengths =
        simde_mm_packs_epi32(load(batch->length + first), load(batch->length + first + 4));
    simde_mm_storeu_si128(
        (void *)heads,
        simde_mm_or_si128(load(batch->kind + first), simde_mm_slli_epi16(lengths, KIND_BITS)));
    simde_mm_storeu_si128((void *)places,
                          simde_mm_add_epi16(low_halves(batch->start + first),
                                             simde_mm_set1_epi16((int16_t)batch->offset)));
    simde__m128i too_long = simde_mm_adds_epu16(lengths, simde_mm_set1_epi16(0x8000 - SPILLED));
    return (unsigned)simde_mm_movemask_epi8(
        simde_mm_packs_epi16(too_long, simde_mm_setzero_si128()));
}

/// Adds `count` tokens to the last group. There is room for all of them in every buffer.
static void add_to_group(lltok_tokens *tokens, const lltok_batch *batch, size_t first,
                         size_t count) {
    const lltok_batch view = *batch; // A copy, which the stores below cannot alias.
    const struct group group = ITEMS(struct group, tokens->groups)[tokens->count / GROUP_TOKENS];
    uint16_t *heads = ITEMS(uint16_t, tokens->heads) + tokens->count;
    uint16_t *places = ITEMS(uint16_t, tokens->places) + tokens->count;
    bool all_near = view.offset + view.start[first + count - 1] - group.offset <= UINT16_MAX;
    size_t spill_count = ITEM_COUNT(struct spill, tokens->spills);

    for (size_t done = 0; done < count; done += 64) {
        size_t size = min_size(64, count - done), packed = 0;
        uint64_t left_over = size < 64 ? low_ones(size) : UINT64_MAX;
        for (; all_near && packed + LANES <= size; packed += LANES) {
            size_t i = done + packed;
            left_over ^= (uint64_t)(pack_lanes(&view, first + i, heads + i, places + i) ^ 0xFF)
                         << packed;
        }
        for (; left_over; left_over &= left_over - 1) {
            size_t i = done + lowest_one(left_over);
            struct spill token = {view.offset + view.start[first + i], view.length[first + i]};
            bool spills = (token.length >= SPILLED) | (token.offset - group.offset > UINT16_MAX);
            heads[i] =
                (uint16_t)(view.kind[first + i] | pick(spills, SPILLED, token.length) << KIND_BITS);
            places[i] = (uint16_t)pick(spills, spill_count - group.first_spill, token.offset);
            ITEMS(struct spill, tokens->spills)[spill_count] = token;
            spill_count += spills;
        }
    }
    tokens->spills.size = spill_count * sizeof(struct spill);
    tokens->count += count;
    tokens->heads.size = tokens->places.size = tokens->count * sizeof(uint16_t);
}

static bool add_tokens(lltok_tokens *tokens, const lltok_batch *batch) {
    if (!buffer_reserve(&tokens->heads, batch->count * sizeof(uint16_t)) ||
        !buffer_reserve(&tokens->places, batch->count * sizeof(uint16_t)))
        return false;
    for (size_t first = 0, count; first < batch->count; first += count) {
        count = min_size(batch->count - first, GROUP_TOKENS - tokens->count % GROUP_TOKENS);
        struct group group = {batch->offset + batch->start[first],
                              ITEM_COUNT(struct spill, tokens->spills)};
        if (tokens->count % GROUP_TOKENS == 0 &&
            !buffer_append(&tokens->groups, &group, sizeof group))
            return false;
        if (!buffer_reserve(&tokens->spills, count * sizeof(struct spill)))
            return false;
        add_to_group(tokens, batch, first, count);
    }
    return true;
}

/// A batch brings its own position. Only one with a long token needs lines counted.
static bool add_milestones(lltok_tokens *tokens, const lltok_batch *batch) {
    const size_t longest_stretch = (size_t)4 * MILESTONE_SPACING;
    size_t count = ITEM_COUNT(struct position, tokens->milestones);
    struct position position = {batch->offset, batch->line, batch->column};
    bool is_due = count == 0 || ITEMS(struct position, tokens->milestones)[count - 1].offset +
                                        MILESTONE_SPACING <=
                                    batch->offset;
    if (is_due && !buffer_append(&tokens->milestones, &position, sizeof position))
        return false;
    for (size_t done = 0; batch->size - done > longest_stretch; done += longest_stretch) {
        position_advance(&position, batch->text + done, longest_stretch);
        if (!buffer_append(&tokens->milestones, &position, sizeof position))
            return false;
    }
    return true;
}

static void empty(struct buffer *buffer) {
    buffer->size = 0;
}

static void trim(struct buffer *buffer) {
    char *data = buffer->size ? realloc(buffer->data, buffer->size) : NULL;
    if (data)
        *buffer = (struct buffer){data, buffer->size, buffer->size};
    else if (buffer->size == 0)
        buffer_free(buffer);
}

static lltok_status add_batches(lltok_tokens *tokens, lltok_scanner *scanner) {
    lltok_batch *batch = lltok_batch_new();
    lltok_status status = batch ? LLTOK_OK : LLTOK_ERROR_MEMORY;
    while (status == LLTOK_OK && (status = lltok_next(scanner, batch)) == LLTOK_OK)
        if (!add_milestones(tokens, batch) || !add_tokens(tokens, batch))
            status = LLTOK_ERROR_MEMORY;
    lltok_batch_free(batch);
    return status == LLTOK_END ? LLTOK_OK : status;
}

lltok_status lltok_tokens_fill(lltok_tokens *tokens, lltok_scanner *scanner, const void *text,
                               size_t size) {
    if (!tokens)
        return LLTOK_ERROR_ARGUMENT;
    tokens->text = text;
    tokens->count = 0;
    for_each_buffer(tokens, empty);
    lltok_scanner_reset(scanner);
    lltok_status status = lltok_feed(scanner, text, size, LLTOK_LAST);
    if (status == LLTOK_OK)
        status = add_batches(tokens, scanner);
    if (status != LLTOK_OK) {
        tokens->count = 0;
        for_each_buffer(tokens, empty);
    }
    for_each_buffer(tokens, trim);
    return status;
}

// Reading.

size_t lltok_tokens_count(const lltok_tokens *tokens) {
    return tokens ? tokens->count : 0;
}

size_t lltok_tokens_memory(const lltok_tokens *tokens) {
    if (!tokens)
        return 0;
    return sizeof *tokens + tokens->heads.capacity + tokens->places.capacity +
           tokens->groups.capacity + tokens->spills.capacity + tokens->milestones.capacity;
}

static struct spill extent_of(const lltok_tokens *tokens, size_t index) {
    const struct group *group = &ITEMS(struct group, tokens->groups)[index / GROUP_TOKENS];
    uint32_t length = ITEMS(uint16_t, tokens->heads)[index] >> KIND_BITS;
    uint16_t place = ITEMS(uint16_t, tokens->places)[index];
    if (length == SPILLED)
        return ITEMS(struct spill, tokens->spills)[group->first_spill + place];
    return (struct spill){group->offset + (uint16_t)(place - group->offset), length};
}

lltok_kind lltok_tokens_get(const lltok_tokens *tokens, size_t index, uint64_t *offset,
                            uint32_t *length) {
    bool exists = index < lltok_tokens_count(tokens);
    struct spill extent = exists ? extent_of(tokens, index) : (struct spill){0};
    if (offset)
        *offset = extent.offset;
    if (length)
        *length = extent.length;
    return exists ? ITEMS(uint16_t, tokens->heads)[index] % KIND_ROOM : 0;
}

size_t lltok_tokens_find(const lltok_tokens *tokens, uint64_t offset) {
    size_t low = 0, high = lltok_tokens_count(tokens);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        struct spill extent = extent_of(tokens, middle);
        if (extent.offset + extent.length <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

lltok_status lltok_tokens_position(const lltok_tokens *tokens, size_t index, uint64_t *line,
                                   uint64_t *column) {
    if (!line || !column)
        return LLTOK_ERROR_ARGUMENT;
    if (index >= lltok_tokens_count(tokens))
        return LLTOK_ERROR_RANGE;
    uint64_t offset = extent_of(tokens, index).offset;
    const struct position *nearest = ITEMS(struct position, tokens->milestones);
    for (size_t count = ITEM_COUNT(struct position, tokens->milestones); count > 1;) {
        size_t half = count / 2;
        nearest += nearest[half].offset <= offset ? half : 0;
        count -= half;
    }
    struct position position = *nearest;
    position_advance(&position, tokens->text + position.offset, (size_t)(offset - position.offset));
    *line = position.line;
    *column = position.column;
    return LLTOK_OK;
}
