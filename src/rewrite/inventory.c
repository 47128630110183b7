#include "rewrite/inventory.h"

void lltok_forget_entries(struct inventory *self) {
    buffer_drop(&self->text, entry_start(self, entry_count(self)));
    self->entries.size = self->drafts.size = self->draft_text.size = self->links.size = 0;
}

void lltok_clear_inventory(struct inventory *self) {
    lltok_forget_entries(self);
    self->loops.size = 0;
    self->editor.out_of_memory = false;
    bool has_room = lltok_clear_names(&self->names) && buffer_reserve(&self->text, 0) &&
                    buffer_reserve(&self->draft_text, 0);
    self->failure = has_room ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

void lltok_free_inventory(struct inventory *self) {
    lltok_free_names(&self->names);
    lltok_free_editor(&self->editor);
    struct buffer *buffers[] = {&self->entries,    &self->text,  &self->drafts,
                                &self->draft_text, &self->links, &self->loops};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    lltok_scanner_free(self->scanner);
    lltok_batch_free(self->batch);
    lltok_splitter_free(self->splitter);
}

uint32_t lltok_add_entry(struct inventory *self, struct entry entry) {
    uint32_t index = entry_count(self);
    entry.end = self->text.size;
    entry.namesake = entry.draft = LLTOK_NONE;
    if (index == LLTOK_NONE)
        self->failure = LLTOK_ERROR_RANGE;
    append_or_fail(self, &self->entries, &entry, sizeof entry);
    return index;
}

void lltok_draft_now(struct inventory *self, uint32_t entry, const lltok_entity *entity) {
    struct editor *editor = &self->editor;
    struct draft draft = {.start = self->draft_text.size,
                          .first_link = ITEM_COUNT(struct link, self->links)};
    if (inventory_status(self) == LLTOK_OK)
        lltok_edit(editor, entity, entry_at(self, entry)->name);
    if (inventory_status(self) != LLTOK_OK)
        return;
    (has_flag(editor, LLTOK_REWRITE_NORMALIZE) ? lltok_write_normal_layout : lltok_write_in_place)(
        editor, &self->draft_text, &self->links);
    if (self->draft_text.size - draft.start > UINT32_MAX)
        self->failure = LLTOK_ERROR_RANGE;
    draft.size = (uint32_t)(self->draft_text.size - draft.start);
    draft.link_count = (uint32_t)(ITEM_COUNT(struct link, self->links) - draft.first_link);
    entry_at(self, entry)->draft = (uint32_t)ITEM_COUNT(struct draft, self->drafts);
    append_or_fail(self, &self->drafts, &draft, sizeof draft);
}

static lltok_status prepare_to_scan(struct inventory *self) {
    lltok_status status = LLTOK_OK;
    if (!self->scanner)
        status = lltok_scanner_new(self->edition, &self->scanner);
    if (!status && !self->splitter)
        status = lltok_splitter_new(self->edition, &self->splitter);
    if (!status && !self->batch && !(self->batch = lltok_batch_new()))
        status = LLTOK_ERROR_MEMORY;
    lltok_scanner_reset(self->scanner);
    return status ? status
                  : lltok_scanner_set_option(self->scanner, LLTOK_OPTION_MAX_TOKEN_SIZE,
                                             UINT64_C(1) << 31);
}

/// By itself, the text of an entity that is cut short may be another kind of entity, or several.
static lltok_status split_again(struct inventory *self, const char *text, size_t size,
                                const lltok_entity **entity) {
    lltok_status status = prepare_to_scan(self);
    if (status)
        return status;
    lltok_feed(self->scanner, text, size, LLTOK_LAST);
    while ((status = lltok_next(self->scanner, self->batch)) == LLTOK_OK)
        lltok_splitter_add(self->splitter, self->batch);
    lltok_splitter_finish(self->splitter);
    return status < 0 ? status : lltok_splitter_next(self->splitter, entity);
}

/// For a text that does not read as the entity that it was.
static void draft_unchanged(struct inventory *self, uint32_t entry, const char *text, size_t size) {
    bool ends_line = has_flag(&self->editor, LLTOK_REWRITE_NORMALIZE);
    struct draft draft = {.start = self->draft_text.size, .size = (uint32_t)size + ends_line};
    entry_at(self, entry)->draft = (uint32_t)ITEM_COUNT(struct draft, self->drafts);
    append_or_fail(self, &self->draft_text, text, size);
    append_or_fail(self, &self->draft_text, "\n", ends_line);
    append_or_fail(self, &self->drafts, &draft, sizeof draft);
}

struct draft lltok_draft_of(struct inventory *self, uint32_t index) {
    const struct entry *entry = entry_at(self, index);
    if (entry->draft == LLTOK_NONE && inventory_status(self) == LLTOK_OK) {
        size_t start = entry_start(self, index) + entry->gap_size;
        size_t size = (size_t)entry->end - start;
        const lltok_entity *entity = NULL;
        lltok_status status = split_again(self, self->text.data + start, size, &entity);
        if (status < 0)
            self->failure = status;
        else if (entity && entity->size == size &&
                 (entity->kind == entry->kind || entry->is_stand_in))
            lltok_draft_now(self, index, entity);
        else
            draft_unchanged(self, index, self->text.data + start, size);
    }
    return inventory_status(self) ? (struct draft){0}
                                  : ITEMS(struct draft, self->drafts)[entry->draft];
}
