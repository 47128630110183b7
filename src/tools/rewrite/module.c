#include "tools/rewrite/module.h"

enum {
    PIECE_SIZE = 64 << 10, ///< A view never reads further ahead than its piece goes.
    NODES_PER_ROW = 8,     ///< Where only some nodes are kept, their numbers lie so far apart.
};

void lltok_forget_rows(struct module *self) {
    self->ir->pieces.size = self->ir->rows.size = self->states.size = self->source.size = 0;
}

void lltok_clear_module(struct module *self) {
    lltok_clear_ir(self->ir);
    lltok_forget_rows(self);
    for (size_t i = 0; i < ROW_LIST_COUNT; i++)
        self->lists[i].size = 0;
    self->cells.size = self->awaited_loops.size = self->marks.size = self->common_marks = 0;
    self->constructors.size = 0;
    self->format = FORMAT_OTHER;
    self->is_old = false;
    self->ir->out_of_memory |= !buffer_reserve(&self->source, 0);
}

void lltok_free_module(struct module *self) {
    for (size_t i = 0; i < ROW_LIST_COUNT; i++)
        buffer_free(&self->lists[i]);
    FREE_BUFFERS(&self->source, &self->states, &self->cells, &self->awaited_loops, &self->marks,
                 &self->constructors);
    lltok_free_view(self->view);
    lltok_free_ir(self->ir);
}

uint32_t lltok_keep_row(struct module *self, const lltok_entity *entity, bool has_text,
                        uint32_t facts) {
    struct ir *ir = self->ir;
    const size_t start = self->source.size, size = has_text ? entity->size : 0;
    const size_t pieces = ITEM_COUNT(struct piece, ir->pieces);
    uint64_t base = pieces ? ITEMS(struct piece, ir->pieces)[pieces - 1].position.offset : 0;
    // Completion tells where a name is, so there each row has a piece with its line and column.
    if (!pieces || start + size - base > PIECE_SIZE || self->flags & LLTOK_REWRITE_COMPLETE)
        lltok_add_piece(ir, NULL, (struct position){base = start, entity->line, entity->column});
    const lltok_symbol row = {.kind = entity->kind,
                              .linkage = entity->linkage,
                              .defined = entity->defined,
                              .numbered = entity->numbered,
                              .name = entity->name,
                              .name_size = entity->name_size,
                              .length = size};
    if (append(ir, &self->source, entity->text, size) &&
        append(ir, &self->states, &(struct row_state){facts, NOT_EDITED}, sizeof(struct row_state)))
        lltok_add_row(ir, &row, (uint32_t)(start - base), entity->text);
    return lacks_memory(ir) ? LLTOK_NONE : row_count(ir) - 1;
}

void lltok_bind_kept_rows(struct module *self) {
    struct ir *ir = self->ir;
    ir->out_of_memory |= !buffer_append_padded(&self->source, NULL, 0, TEXT_OVERRUN);
    if (lacks_memory(ir))
        return;
    struct piece *pieces = ITEMS(struct piece, ir->pieces);
    for (size_t i = 0; i < ITEM_COUNT(struct piece, ir->pieces); i++)
        pieces[i].text = self->source.data + pieces[i].position.offset;
    lltok_start_binding(ir, (size_t)row_count(ir) * (is_lone(self->flags) ? NODES_PER_ROW : 1));
    lltok_bind_rows(ir, (struct row_range){0, row_count(ir)});
    for (size_t i = 0; i < ITEM_COUNT(symbol_id, self->awaited_loops); i++)
        add_facts(self, row_of_symbol(ir, ITEMS(symbol_id, self->awaited_loops)[i]), IS_IN_LOOP);
}

void lltok_note_loop(struct module *self, symbol_id node) {
    const uint32_t row = row_of_symbol(self->ir, node);
    if (row == LLTOK_NONE && !is_lone(self->flags))
        append(self->ir, &self->awaited_loops, &node, sizeof node);
    add_facts(self, row, IS_IN_LOOP);
}

uint32_t lltok_prepend(struct module *self, uint32_t list, uint32_t value) {
    return append(self->ir, &self->cells, &(struct cell){value, list}, sizeof(struct cell))
               ? (uint32_t)ITEM_COUNT(struct cell, self->cells)
               : list;
}

void lltok_prepend_to_row(struct module *self, enum row_list which, uint32_t row, uint32_t value) {
    struct buffer *lists = &self->lists[which];
    const size_t size = max_size(lists->size, (row + (size_t)1) * sizeof(uint32_t));
    if (!buffer_append_padded(lists, NULL, 0, size - lists->size)) {
        self->ir->out_of_memory = true;
        return;
    }
    lists->size = size;
    ITEMS(uint32_t, *lists)[row] = lltok_prepend(self, list_of_row(self, which, row), value);
}
