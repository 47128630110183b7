#include "tables/documents.h"

struct listed_end {
    size_t ids;          ///< How many the list has up to here.
    size_t source, name; ///< Where they start in `names`.
    size_t name_size;
    bool has_name, is_whole;
    char hash[LLTOK_HASH_SIZE]; ///< Of its ids in this list.
};

static bool end_document(struct document_list *list, const char *source, const lltok_piece *piece) {
    size_t count = ITEM_COUNT(struct listed_end, list->ends), source_size = strlen(source) + 1;
    size_t start = count > 0 ? ITEMS(struct listed_end, list->ends)[count - 1].ids : 0;
    struct listed_end end = {.ids = ITEM_COUNT(uint16_t, list->ids),
                             .source = list->names.size,
                             .name = list->names.size + source_size,
                             .name_size = piece->name_size,
                             .has_name = piece->name != NULL,
                             .is_whole = true};
    lltok_hash_ids(ITEMS(uint16_t, list->ids) + start, end.ids - start, end.hash);
    return buffer_append(&list->names, source, source_size) &&
           (!piece->name || buffer_append(&list->names, piece->name, piece->name_size)) &&
           buffer_append(&list->ends, &end, sizeof end);
}

bool list_piece(struct document_list *list, const char *source, const lltok_piece *piece,
                bool goes_on) {
    // With the first call, even a document without ids has an address.
    return buffer_reserve(&list->ids, 0) &&
           buffer_append(&list->ids, piece->ids, piece->count * sizeof *piece->ids) &&
           (!piece->ends_document || (goes_on && !piece->name) ||
            end_document(list, source, piece));
}

bool drop_open_document(struct document_list *list) {
    struct listed_end end = {.ids = ITEM_COUNT(uint16_t, list->ids)};
    return buffer_append(&list->ends, &end, sizeof end);
}

void document_list_free(struct document_list *list) {
    buffer_free(&list->ids);
    buffer_free(&list->ends);
    buffer_free(&list->names);
}

static bool extend_open(struct document_joiner *self, const struct document_list *list,
                        size_t start, size_t end) {
    return start == end || buffer_append(&self->open_ids, ITEMS(uint16_t, list->ids) + start,
                                         (end - start) * sizeof(uint16_t));
}

/// LLTOK_OK if the document is to stay, and LLTOK_END if it is not.
static lltok_status fill_document(struct document_joiner *self, const struct document_list *list,
                                  size_t start, struct listed_end *end, struct cell *cells) {
    struct cell ids = cell_of(ITEMS(uint16_t, list->ids) + start, end->ids - start);
    if (self->open_ids.size > 0) {
        if (!extend_open(self, list, start, end->ids))
            return LLTOK_ERROR_MEMORY;
        ids = cell_of(self->open_ids.data, ITEM_COUNT(uint16_t, self->open_ids));
        lltok_hash_ids(ids.data, ids.value, end->hash);
    }
    cells[DOCUMENT_SOURCE] = string_cell(list->names.data + end->source);
    cells[DOCUMENT_NAME] =
        only_if(end->has_name, cell_of(list->names.data + end->name, end->name_size));
    cells[DOCUMENT_IDS] = ids;
    cells[DOCUMENT_HASH] = cell_of(end->hash, LLTOK_HASH_SIZE - 1);
    if (!self->options->dedup)
        return LLTOK_OK;
    size_t known = interned_count(&self->hashes);
    if (lltok_intern(&self->hashes, end->hash, LLTOK_HASH_SIZE - 1) == NOT_INTERNED)
        return LLTOK_ERROR_MEMORY;
    return interned_count(&self->hashes) > known ? LLTOK_OK : LLTOK_END;
}

bool join_documents(struct document_joiner *self, struct document_list *list,
                    bool (*on_row)(void *context, const struct cell *cells), void *context) {
    size_t start = 0;
    for (size_t i = 0; i < ITEM_COUNT(struct listed_end, list->ends); i++) {
        struct listed_end *end = &ITEMS(struct listed_end, list->ends)[i];
        struct cell cells[DOCUMENT_FIELD_COUNT];
        lltok_status status =
            end->is_whole ? fill_document(self, list, start, end, cells) : LLTOK_END;
        if (status < 0 || (status == LLTOK_OK && !on_row(context, cells)))
            return false;
        self->open_ids.size = 0;
        start = end->ids;
    }
    bool succeeded = extend_open(self, list, start, ITEM_COUNT(uint16_t, list->ids));
    list->ids.size = list->ends.size = list->names.size = 0;
    return succeeded;
}

void document_joiner_free(struct document_joiner *self) {
    buffer_free(&self->open_ids);
    interner_free(&self->hashes);
}
