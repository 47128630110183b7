#include "ir/symbols.h"

#include "stream/outline/names.h"
#include "support/decimal.h"

enum { SHORT_DIGITS = 8 };

static symbol_id intern_name(struct symbols *self, enum space space, const char *name, size_t size,
                             uint32_t first_index) {
    int64_t index = lltok_intern(&self->names[space], name, size);
    if (index != NOT_INTERNED && index < PLAIN_NUMBERS)
        return (first_index + (uint32_t)index) << SPACE_BITS | space;
    self->out_of_memory = true;
    return NO_SYMBOL;
}

static uint64_t read_digits(const char *digits, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = 10 * number + (uint64_t)(digits[i] - '0');
    return size < MOST_DIGITS ? number : UINT64_MAX;
}

symbol_id lltok_symbol_named(struct symbols *self, enum space space, const char *name,
                             size_t size) {
    if (!is_numbered_space(space))
        return intern_name(self, space, name, size, 0);
    uint64_t number = read_digits(name, size);
    return number < PLAIN_NUMBERS ? (uint32_t)number << SPACE_BITS | space
                                  : intern_name(self, space, name, size, PLAIN_NUMBERS);
}

symbol_id lltok_find_symbol(const struct symbols *self, enum space space, const char *name,
                            size_t size) {
    const int64_t index = lltok_find_interned(&self->names[space], name, size);
    return index == NOT_INTERNED ? NO_SYMBOL : (symbol_id)index << SPACE_BITS | space;
}

symbol_id lltok_symbol_numbered(struct symbols *self, enum space space, uint64_t number) {
    char digits[MOST_DIGITS];
    return lltok_symbol_named(self, space, digits,
                              (size_t)(write_decimal(digits, number) - digits));
}

uint64_t lltok_number_of_symbol(const struct symbols *self, symbol_id symbol) {
    struct string_ref name = name_of_symbol(self, symbol);
    return name.data ? read_digits(name.data, name.size) : index_of_symbol(symbol);
}

ALWAYS_INLINE enum space space_of_token(lltok_kind kind) {
    switch (kind) {
    case LLTOK_KIND_GLOBAL_NAME:
        return SPACE_GLOBAL;
    case LLTOK_KIND_GLOBAL_ID:
        return SPACE_NUMBERED_GLOBAL;
    case LLTOK_KIND_LOCAL_NAME:
        return SPACE_TYPE;
    case LLTOK_KIND_LOCAL_ID:
        return SPACE_NUMBERED_TYPE;
    case LLTOK_KIND_COMDAT_NAME:
        return SPACE_COMDAT;
    case LLTOK_KIND_METADATA_NAME:
        return SPACE_NAMED_NODE;
    case LLTOK_KIND_METADATA_ID:
        return SPACE_NODE;
    case LLTOK_KIND_ATTRIBUTE_GROUP_ID:
        return SPACE_GROUP;
    default:
        return SPACE_COUNT;
    }
}

symbol_id lltok_symbol_of_token(struct symbols *self, lltok_kind kind, const char *text,
                                size_t length) {
    const enum space space = space_of_token(kind);
    if (space == SPACE_COUNT)
        return NO_SYMBOL;
    if (is_numbered_space(space) && length <= SHORT_DIGITS)
        return (uint32_t)read_digits(text + 1, length - 1) << SPACE_BITS | space;
    if (space < SPACE_NAMED_NODE && text[1] != '"')
        return intern_name(self, space, text + 1, length - 1, 0);
    self->spelling.size = 0;
    if (append_name(&self->spelling, kind, text, length))
        return lltok_symbol_named(self, space, self->spelling.data, self->spelling.size);
    self->out_of_memory = true;
    return NO_SYMBOL;
}

symbol_id lltok_symbol_of_entity(struct symbols *self, uint32_t kind, bool is_numbered,
                                 const char *name, size_t size) {
    switch (kind) {
    case LLTOK_SYMBOL_FUNCTION:
    case LLTOK_SYMBOL_VARIABLE:
    case LLTOK_SYMBOL_ALIAS:
    case LLTOK_SYMBOL_IFUNC:
        return lltok_symbol_named(self, is_numbered ? SPACE_NUMBERED_GLOBAL : SPACE_GLOBAL, name,
                                  size);
    case LLTOK_SYMBOL_TYPE:
        return lltok_symbol_named(self, is_numbered ? SPACE_NUMBERED_TYPE : SPACE_TYPE, name, size);
    case LLTOK_SYMBOL_COMDAT:
        return lltok_symbol_named(self, SPACE_COMDAT, name, size);
    case LLTOK_ENTITY_METADATA:
        return lltok_symbol_named(self, SPACE_NODE, name, size);
    case LLTOK_ENTITY_NAMED_METADATA:
        return lltok_symbol_named(self, SPACE_NAMED_NODE, name, size);
    case LLTOK_ENTITY_ATTRIBUTES:
        return lltok_symbol_named(self, SPACE_GROUP, name, size);
    default:
        return NO_SYMBOL;
    }
}

struct binding *lltok_find_sparse_binding(const struct symbols *self, symbol_id symbol) {
    int64_t index =
        lltok_find_interned(&self->sparse_symbols, (const char *)&symbol, sizeof symbol);
    return index == NOT_INTERNED ? NULL : &ITEMS(struct binding, self->sparse)[index];
}

static bool bind_dense(struct buffer *dense, size_t index, struct binding binding) {
    const size_t size = (index + 1) * sizeof binding;
    if (size > dense->size) {
        if (!buffer_reserve(dense, size - dense->size))
            return false;
        for (; dense->size < size; dense->size += sizeof binding)
            *(struct binding *)(void *)(dense->data + dense->size) =
                (struct binding){LLTOK_NONE, 0};
    }
    ITEMS(struct binding, *dense)[index] = binding;
    return true;
}

static bool bind_sparse(struct symbols *self, symbol_id symbol, struct binding binding) {
    return buffer_reserve(&self->sparse, sizeof binding) &&
           lltok_intern(&self->sparse_symbols, (const char *)&symbol, sizeof symbol) !=
               NOT_INTERNED &&
           buffer_append(&self->sparse, &binding, sizeof binding);
}

void lltok_bind_symbol(struct symbols *self, symbol_id symbol, uint32_t row) {
    if (symbol == NO_SYMBOL || binding_of(self, symbol))
        return;
    const struct binding binding = {row, 0};
    self->gapless_nodes += symbol == (self->gapless_nodes << SPACE_BITS | SPACE_NODE);
    self->out_of_memory |=
        index_of_symbol(symbol) < self->dense_limit || !is_numbered_space(space_of(symbol))
            ? !bind_dense(&self->dense[space_of(symbol)], index_of_symbol(symbol), binding)
            : !bind_sparse(self, symbol, binding);
}

void lltok_unbind_symbols(struct symbols *self, size_t expected) {
    for (size_t space = 0; space < SPACE_COUNT; space++)
        self->dense[space].size = 0;
    interner_clear(&self->sparse_symbols);
    self->sparse.size = self->gapless_nodes = 0;
    self->dense_limit = 2 * expected + 256;
}

static void forget_meanings(struct buffer *bindings) {
    for (size_t i = 0; i < ITEM_COUNT(struct binding, *bindings); i++)
        ITEMS(struct binding, *bindings)[i].meaning = 0;
}

void lltok_forget_symbol_meanings(struct symbols *self) {
    for (size_t space = 0; space < SPACE_COUNT; space++)
        forget_meanings(&self->dense[space]);
    forget_meanings(&self->sparse);
}

void lltok_clear_symbols(struct symbols *self) {
    lltok_unbind_symbols(self, 0);
    for (size_t space = 0; space < SPACE_COUNT; space++)
        interner_clear(&self->names[space]);
    self->out_of_memory = false;
}

void lltok_free_symbols(struct symbols *self) {
    for (size_t space = 0; space < SPACE_COUNT; space++) {
        interner_free(&self->names[space]);
        buffer_free(&self->dense[space]);
    }
    interner_free(&self->sparse_symbols);
    buffer_free(&self->sparse);
    buffer_free(&self->spelling);
}
