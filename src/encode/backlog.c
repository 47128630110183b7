#include "encode/backlog.h"

#include "encode/spell.h"
#include "kinds/grammar.h"

static size_t count_of(const struct backlog *backlog) {
    return ITEM_COUNT(uint32_t, backlog->starts);
}

static void shift(uint32_t *starts, size_t count, uint32_t distance) {
    for (size_t i = 0; i < count; i++)
        starts[i] += distance;
}

lltok_status lltok_backlog_add(struct backlog *backlog, const lltok_batch *batch) {
    static const lltok_kind NOTHING_BEFORE[LOOKBEHIND];
    size_t count = count_of(backlog), size = backlog->text.size;
    if (batch->size > UINT32_MAX - size)
        return LLTOK_ERROR_RANGE;
    backlog->offset = batch->offset - size;
    bool added =
        (backlog->kinds.size > 0 ||
         buffer_append(&backlog->kinds, NOTHING_BEFORE, sizeof NOTHING_BEFORE)) &&
        buffer_append_padded(&backlog->kinds, batch->kind, batch->count * sizeof(lltok_kind),
                             LOOKAHEAD * sizeof(lltok_kind)) &&
        buffer_append_padded(&backlog->text, batch->text, batch->size, SPELLING_OVERRUN) &&
        buffer_append_padded(&backlog->starts, batch->start, batch->count * sizeof(uint32_t), 0) &&
        buffer_append_padded(&backlog->lengths, batch->length, batch->count * sizeof(uint32_t), 0);
    if (!added)
        return LLTOK_ERROR_MEMORY;
    shift(ITEMS(uint32_t, backlog->starts) + count, batch->count, (uint32_t)size);
    return LLTOK_OK;
}

/// Moves `passed` on to the first token at or after the offset.
static size_t pass_to(struct backlog *backlog, uint64_t offset) {
    size_t high = count_of(backlog);
    while (backlog->passed < high) {
        size_t middle = backlog->passed + (high - backlog->passed) / 2;
        if (backlog->offset + ITEMS(uint32_t, backlog->starts)[middle] < offset)
            backlog->passed = middle + 1;
        else
            high = middle;
    }
    return high;
}

lltok_batch lltok_backlog_take(struct backlog *backlog, uint64_t offset, uint64_t length) {
    size_t first = pass_to(backlog, offset);
    size_t count = pass_to(backlog, offset + length) - first;
    uint32_t *starts = ITEMS(uint32_t, backlog->starts) + first;
    const char *text = backlog->text.data + *starts;
    shift(starts, count, -*starts);
    return (lltok_batch){.count = count,
                         .kind = ITEMS(lltok_kind, backlog->kinds) + LOOKBEHIND + first,
                         .start = starts,
                         .length = ITEMS(uint32_t, backlog->lengths) + first,
                         .text = text,
                         .size = (size_t)length};
}

void lltok_backlog_drop(struct backlog *backlog, uint64_t offset) {
    size_t size = (size_t)(offset - backlog->offset), count = pass_to(backlog, offset);
    if (size == 0)
        return;
    backlog->passed = 0;
    backlog->offset = offset;
    buffer_drop(&backlog->text, size);
    buffer_drop(&backlog->starts, count * sizeof(uint32_t));
    buffer_drop(&backlog->lengths, count * sizeof(uint32_t));
    buffer_drop(&backlog->kinds, count * sizeof(lltok_kind));
    memset(backlog->kinds.data + backlog->kinds.size, 0,
           min_size(count, LOOKAHEAD) * sizeof(lltok_kind));
    shift(ITEMS(uint32_t, backlog->starts), count_of(backlog), -(uint32_t)size);
}

void lltok_backlog_clear(struct backlog *backlog) {
    backlog->text.size = backlog->kinds.size = backlog->starts.size = backlog->lengths.size = 0;
    backlog->passed = 0;
}

void lltok_backlog_free(struct backlog *backlog) {
    buffer_free(&backlog->text);
    buffer_free(&backlog->kinds);
    buffer_free(&backlog->starts);
    buffer_free(&backlog->lengths);
}
