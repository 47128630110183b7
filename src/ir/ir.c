#include "ir/ir.h"

#include "ir/ends.h"
#include "ir/layout.h"
#include "ir/types.h"
#include "ir/view.h"

struct ir *lltok_new_ir(lltok_edition edition) {
    struct ir *self = calloc(1, sizeof *self);
    if (self && lltok_start_pool(&self->pool) && (self->batch = lltok_batch_new()) &&
        lltok_scanner_new(edition, &self->scanner) == LLTOK_OK) {
        lltok_make_word_types(self);
        self->first_own_item = end_of_pool(&self->pool);
        if (!lacks_memory(self)) {
            lltok_clear_ir(self);
            return self;
        }
    }
    lltok_free_ir(self);
    return NULL;
}

void lltok_free_ir(struct ir *self) {
    if (!self)
        return;
    for (size_t i = 0; i < MOST_NESTED_VIEWS; i++)
        lltok_free_view(self->nested_views[i]);
    lltok_scanner_free(self->scanner);
    lltok_batch_free(self->batch);
    buffer_free(&self->pieces);
    buffer_free(&self->rows);
    buffer_free(&self->bound);
    buffer_free(&self->globals);
    buffer_free(&self->addresses);
    buffer_free(&self->waiting_types);
    buffer_free(&self->nearest_symbols);
    interner_free(&self->misspelt_symbols);
    lltok_free_symbols(&self->symbols);
    pool_free(&self->pool);
    free(self);
}

void lltok_clear_ir(struct ir *self) {
    self->loop_function = NO_SYMBOL;
    self->named_nodes = 0;
    self->pieces.size = self->rows.size = self->size = 0;
    self->is_excerpt = self->is_other_language = false;
    self->lacks_address_spaces = self->lacks_block_addresses = false;
    self->out_of_memory = self->pool.out_of_memory = false;
    lltok_clear_symbols(&self->symbols);
    lltok_start_binding(self, 0);
}

void lltok_add_piece(struct ir *self, const char *text, struct position position) {
    const struct piece piece = {text, position, row_count(self)};
    self->out_of_memory |= !buffer_append(&self->pieces, &piece, sizeof piece);
}

void lltok_add_row(struct ir *self, const lltok_symbol *entity, uint32_t start, const char *text) {
    const bool is_nameless = entity->kind <= LLTOK_SYMBOL_IFUNC && entity->name_size == 0;
    const struct row row = {
        .start = start,
        .size = (uint32_t)entity->length,
        .symbol = is_nameless
                      ? NO_SYMBOL
                      : lltok_symbol_of_entity(&self->symbols, entity->kind, entity->numbered,
                                               entity->name, entity->name_size),
        .kind = (uint8_t)entity->kind,
        .flags = (entity->defined ? ROW_IS_DEFINED : 0) | (is_nameless ? ROW_IS_NAMELESS : 0),
        .word = entity->kind == LLTOK_ENTITY_DIRECTIVE
                    ? lltok_word_of_directive(text, (size_t)entity->length)
                    : entity->linkage};
    if (UNLIKELY(entity->kind == LLTOK_ENTITY_LOOP) && entity->name_size > 0)
        self->loop_function =
            lltok_symbol_of_entity(&self->symbols, LLTOK_SYMBOL_FUNCTION, entity->numbered,
                                   entity->name, entity->name_size);
    self->out_of_memory |= self->pieces.size == 0 || row_count(self) == LLTOK_NONE - 1 ||
                           !buffer_append(&self->rows, &row, sizeof row);
}

/// Drops the recalled texts, and the tokens that views hold.
static void forget_texts(struct ir *self) {
    if (++self->generation == 0) {
        memset(self->recalled, 0, sizeof self->recalled);
        self->generation++;
    }
}

void lltok_replace_piece(struct ir *self, uint32_t piece) {
    struct piece *pieces = ITEMS(struct piece, self->pieces);
    self->pieces.size -= sizeof *pieces;
    const struct piece last = pieces[ITEM_COUNT(struct piece, self->pieces)];
    for (uint32_t from = last.first_row, to = pieces[piece].first_row; from < row_count(self);
         from++, to++) {
        row_at(self, to)->start = row_at(self, from)->start;
        row_at(self, to)->size = row_at(self, from)->size;
    }
    self->rows.size = last.first_row * sizeof(struct row);
    pieces[piece].text = last.text;
    forget_texts(self);
}

void lltok_forget_meanings(struct ir *self) {
    lltok_forget_symbol_meanings(&self->symbols);
    lltok_cut_pool(&self->pool, self->first_own_item);
    self->globals.size = self->addresses.size = 0;
    self->first_release = 0;
    self->pointers = NO_POINTERS;
    forget_texts(self);
}

void lltok_start_binding(struct ir *self, size_t expected) {
    lltok_unbind_symbols(&self->symbols, expected);
    lltok_forget_meanings(self);
    self->bound.size = self->nearest_symbols.size = 0;
    interner_clear(&self->misspelt_symbols);
    self->next_global_number = 0;
    self->has_definitions = false;
    self->layout_row = LLTOK_NONE;
    self->address_spaces = (struct address_spaces){0};
}

/// Returns whether the row's number is too low.
static bool number_global(struct ir *self, struct row *row) {
    if (row->flags & ROW_IS_NAMELESS)
        row->symbol =
            lltok_symbol_numbered(&self->symbols, SPACE_NUMBERED_GLOBAL, self->next_global_number);
    uint64_t number = lltok_number_of_symbol(&self->symbols, row->symbol);
    bool is_too_low = number < self->next_global_number;
    self->next_global_number = number + 1;
    return is_too_low;
}

static void bind_row(struct ir *self, uint32_t index) {
    struct row *row = row_at(self, index);
    bool is_out_of_order = false;
    if (row->kind == LLTOK_ENTITY_DIRECTIVE && row->word) {
        is_out_of_order = self->has_definitions;
        if (row->word == LLTOK_WORD_datalayout) {
            self->layout_row = index;
            self->address_spaces = lltok_address_spaces_of(lltok_layout_of(self));
        }
    } else {
        self->has_definitions |= row->kind != LLTOK_ENTITY_STRAY;
        if (row->flags & ROW_IS_NAMELESS || space_of(row->symbol) == SPACE_NUMBERED_GLOBAL)
            is_out_of_order = number_global(self, row);
    }
    row->flags = (uint8_t)((row->flags & ~ROW_IS_OUT_OF_ORDER) |
                           (is_out_of_order ? ROW_IS_OUT_OF_ORDER : 0));
    lltok_bind_symbol(&self->symbols, row->symbol, index);
    if (row->kind == LLTOK_ENTITY_ATTRIBUTES && binding_of(&self->symbols, row->symbol))
        binding_of(&self->symbols, row->symbol)->row = index;
}

void lltok_bind_rows(struct ir *self, struct row_range rows) {
    self->out_of_memory |= !buffer_append(&self->bound, &rows, sizeof rows);
    for (uint32_t row = rows.first; row < rows.end; row++)
        bind_row(self, row);
}

const struct piece *lltok_piece_of_row(const struct ir *self, uint32_t row) {
    const struct piece *low = ITEMS(struct piece, self->pieces);
    for (size_t count = ITEM_COUNT(struct piece, self->pieces); count > 1; count -= count / 2)
        low += low[count / 2].first_row <= row ? count / 2 : 0;
    return low;
}
