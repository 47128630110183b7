// A learned vocabulary gives the ids that its rules, followed naively, give; and decodes exactly.
//
// The entries are cut from the input itself, so that they overlap and nest as learned ones do.
#include <lltok/learned.h>

#include "fuzz/target.h"
#include "tests/support/random.h"

enum { MOST_TEXT = 4096, CUT_ENTRIES = 96, LONGEST = 256 };

struct vocabulary {
    char bytes[256];
    lltok_learned_entry entries[256 + CUT_ENTRIES];
    size_t count;
};

static void add_entry(struct vocabulary *self, lltok_learned_entry entry) {
    for (const lltok_learned_entry *old = self->entries; old < self->entries + self->count; old++)
        if (old->size == entry.size && memcmp(old->text, entry.text, entry.size) == 0)
            return;
    self->entries[self->count++] = entry;
}

static void cut_entries(struct vocabulary *self, const char *text, size_t size, uint64_t *state) {
    for (size_t byte = 0; byte < 256; byte++) {
        self->bytes[byte] = (char)byte;
        self->entries[self->count++] = (lltok_learned_entry){&self->bytes[byte], 1, false};
    }
    size_t specials = random_below(state, 4);
    for (size_t i = 0, start = 0; i < CUT_ENTRIES && size > 0; i++) {
        start = random_below(state, 2) ? start : random_below(state, size);
        size_t length = 1 + random_below(state, (size_t)LONGEST >> random_below(state, 7));
        add_entry(self, (lltok_learned_entry){text + start, min_size(length, size - start),
                                              i < specials});
    }
}

/// Returns its size, or 0.
static size_t longest_entry(const struct vocabulary *self, bool special, const char *text,
                            size_t most, uint16_t *id) {
    size_t longest = 0;
    for (size_t i = 0; i < self->count; i++) {
        const lltok_learned_entry *entry = &self->entries[i];
        if (*entry->text == *text && entry->special == special && entry->size > longest &&
            entry->size <= most && memcmp(entry->text, text, entry->size) == 0) {
            longest = entry->size;
            *id = (uint16_t)i;
        }
    }
    return longest;
}

static struct buffer encode_naively(const struct vocabulary *self, const char *text, size_t size) {
    struct buffer ids = {0};
    uint16_t id = 0;
    for (size_t at = 0, span_end = 0; at < size; put(&ids, &id, sizeof id)) {
        size_t special = at < span_end ? 0 : longest_entry(self, true, text + at, size - at, &id);
        if (special > 0) {
            at += special;
            continue;
        }
        if (at >= span_end)
            for (span_end = at + 1; span_end < min_size(size, at + LONGEST); span_end++)
                if (text[span_end - 1] == '\n' ||
                    longest_entry(self, true, text + span_end, size - span_end, &id))
                    break;
        at += longest_entry(self, false, text + at, span_end - at, &id);
    }
    return ids;
}

static void collect(void *context, const char *text, size_t size) {
    put(context, text, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t state = seed_of(data, size);
    size = min_size(size, MOST_TEXT);
    char *text = must_allocate(size); // Of the exact size, as are the ids, for the sanitizers.
    bool has_long_lines = random_below(&state, 4) == 0;
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(has_long_lines && data[i] == '\n' && i % 16 ? ' ' : data[i]);
    struct vocabulary vocabulary = {0};
    cut_entries(&vocabulary, text, size, &state);
    lltok_learned *learned = NULL;
    require(lltok_learned_new(vocabulary.entries, vocabulary.count, &learned) == LLTOK_OK,
            "the entries are accepted");

    uint16_t *ids = must_allocate(size * sizeof *ids);
    size_t count = 0;
    struct buffer decoded = {0};
    lltok_learned_encode(learned, text, size, ids, &count);
    require_same((struct buffer){(char *)ids, count * sizeof *ids, 0},
                 encode_naively(&vocabulary, text, size), "the ids follow the rules");
    lltok_learned_decode(learned, ids, count, 0, collect, &decoded);
    require_same((struct buffer){text, size, 0}, decoded, "decoding gives the text back");
    lltok_learned_free(learned);
    free(ids);
    free(text);
    return 0;
}
