#include "tools/passes/globals.h"

struct symbol_hashes {
    uint64_t exact, stable;
};

static size_t count_symbols(const struct buffer *symbols) {
    return ITEM_COUNT(struct symbol_hashes, *symbols);
}

static struct symbol_hashes symbol_at(const struct buffer *symbols, size_t index) {
    return ITEMS(struct symbol_hashes, *symbols)[index];
}

void add_global(struct globals *self, lltok_syntax *syntax, const lltok_entity *entity,
                struct string_ref comment) {
    uint64_t text = hash_string(0, (struct string_ref){entity->text, entity->size});
    self->text = hash_pair(self->text, text);
    if (entity->kind > LLTOK_SYMBOL_IFUNC)
        return;
    struct symbol_hashes symbol = {.exact = hash_string(text, comment)};
    size_t index = count_symbols(&self->symbols);
    if (index < count_symbols(&self->earlier_symbols) &&
        symbol_at(&self->earlier_symbols, index).exact == symbol.exact)
        symbol = symbol_at(&self->earlier_symbols, index);
    else if (lltok_syntax_parse(syntax, entity) == LLTOK_OK)
        symbol.stable = hash_lines(stable_hash(syntax), comment);
    else
        self->out_of_memory = true;
    self->out_of_memory |= !buffer_append(&self->symbols, &symbol, sizeof symbol);
}

struct verdict judge_globals(struct globals *self, bool is_adjacent) {
    struct verdict verdict = {.changed = is_adjacent && self->has_earlier &&
                                         self->text != self->earlier_text,
                              .is_certain = is_adjacent};
    // Passes on functions add declarations and metadata, but seldom change or remove a symbol.
    struct hash_set present = {0};
    for (size_t i = 0; i < count_symbols(&self->symbols); i++)
        add_hash(&present, symbol_at(&self->symbols, i).stable);
    for (size_t i = 0; i < count_symbols(&self->earlier_symbols); i++)
        verdict.changed |= !has_hash(&present, symbol_at(&self->earlier_symbols, i).stable);
    self->out_of_memory |= !hash_set_free(&present);

    struct buffer spare = self->earlier_symbols;
    self->earlier_symbols = self->symbols;
    self->symbols = spare;
    self->symbols.size = 0;
    self->earlier_text = self->text;
    self->text = 0;
    self->has_earlier = true;
    return verdict;
}

void forget_earlier_globals(struct globals *self) {
    self->has_earlier = false;
    self->earlier_symbols.size = 0;
}

void globals_free(struct globals *self) {
    buffer_free(&self->symbols);
    buffer_free(&self->earlier_symbols);
}
