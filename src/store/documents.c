#include "store/documents.h"

#include "support/must.h"

static const char ROW_END[] = "\"0123456789abcdef0123456789abcdef\"}\n";

static struct document_end *add_end(struct documents *documents, bool is_whole) {
    struct document_end end = {documents->ids.size, documents->rows.size, .is_whole = is_whole};
    put(&documents->ends, &end, sizeof end);
    return ITEMS(struct document_end, documents->ends) +
           ITEM_COUNT(struct document_end, documents->ends) - 1;
}

void documents_end_one(struct documents *documents) {
    put_string(&documents->rows, ROW_END);
    struct document_end *end = add_end(documents, true);
    size_t start = end > ITEMS(struct document_end, documents->ends) ? end[-1].ids : 0;
    XXH3_state_t state;
    XXH3_128bits_reset(&state);
    hash_add_ids(&state, (const void *)(as_string(&documents->ids) + start),
                 (end->ids - start) / sizeof(uint16_t));
    documents_set_hash(documents, end, XXH3_128bits_digest(&state));
}

void documents_drop_one(struct documents *documents) {
    add_end(documents, false);
}

void documents_set_hash(struct documents *documents, struct document_end *end, XXH128_hash_t hash) {
    char text[LLTOK_HASH_SIZE];
    hash_to_text(end->hash = hash, text);
    memcpy(documents->rows.data + end->rows - strlen(ROW_END) + 1, text, LLTOK_HASH_SIZE - 1);
}

void documents_free(struct documents *documents) {
    buffer_free(&documents->ids);
    buffer_free(&documents->rows);
    buffer_free(&documents->ends);
}
