// The symbol table: numbers the names that entities have, and binds each to its definition.
#ifndef LLTOK_IR_SYMBOLS_H
#define LLTOK_IR_SYMBOLS_H

#include <lltok/syntax.h>

#include "support/interner.h"
#include "support/string_ref.h"

/// Names in different spaces never clash.
enum space {
    SPACE_GLOBAL,
    SPACE_TYPE,
    SPACE_COMDAT,
    SPACE_NAMED_NODE,
    SPACE_NUMBERED_GLOBAL,
    SPACE_NUMBERED_TYPE,
    SPACE_NODE,
    SPACE_GROUP,
    SPACE_COUNT,
};

/// An index and a space, in 30 bits. A number such as that of `!12` is its own index, and needs
/// neither a string nor a hash. The indexes of longer numbers follow those, as their digits come.
typedef uint32_t symbol_id;

#define NO_SYMBOL LLTOK_NONE

enum { SPACE_BITS = 3, PLAIN_NUMBERS = 1 << 26 };

ALWAYS_INLINE enum space space_of(symbol_id symbol) {
    return symbol & (SPACE_COUNT - 1);
}

ALWAYS_INLINE uint32_t index_of_symbol(symbol_id symbol) {
    return symbol >> SPACE_BITS;
}

ALWAYS_INLINE bool is_numbered_space(enum space space) {
    return space >= SPACE_NUMBERED_GLOBAL;
}

struct binding {
    uint32_t row;     ///< Of the first entity that defines or declares it.
    uint32_t meaning; ///< One more than what was found when that entity was read, or else 0.
};

/// All zeros is an empty one. It must not be moved.
struct symbols {
    struct interner names[SPACE_COUNT];
    /// Of struct binding, by index. A row of LLTOK_NONE stands for none.
    struct buffer dense[SPACE_COUNT];
    size_t dense_limit; ///< Larger numbers are hashed, so that gaps between them cost no memory.
    uint32_t gapless_nodes; ///< Each node whose number is below this is bound.
    struct interner sparse_symbols;
    struct buffer sparse;
    struct buffer spelling;
    bool out_of_memory;
};

/// The name is as lltok_entity has it. NO_SYMBOL only if memory is short.
symbol_id lltok_symbol_named(struct symbols *self, enum space space, const char *name, size_t size);
symbol_id lltok_symbol_numbered(struct symbols *self, enum space space, uint64_t number);

/// For the token of a global, a type, a comdat, a group or metadata. NO_SYMBOL for any other kind.
symbol_id lltok_symbol_of_token(struct symbols *self, lltok_kind kind, const char *text,
                                size_t length);

/// For an entity's own name. NO_SYMBOL if it has none.
symbol_id lltok_symbol_of_entity(struct symbols *self, uint32_t kind, bool is_numbered,
                                 const char *name, size_t size);

/// Its data is NULL for a plain number, and else lasts until the next symbol is made.
static inline struct string_ref name_of_symbol(const struct symbols *self, symbol_id symbol) {
    struct string_ref name = {0};
    uint32_t first = is_numbered_space(space_of(symbol)) ? PLAIN_NUMBERS : 0;
    if (symbol != NO_SYMBOL && index_of_symbol(symbol) >= first)
        name.data = interned_string(&self->names[space_of(symbol)], index_of_symbol(symbol) - first,
                                    &name.size);
    return name;
}

/// For a space of names. It makes no symbol, and gives NO_SYMBOL if the text has had no such name.
symbol_id lltok_find_symbol(const struct symbols *self, enum space space, const char *name,
                            size_t size);

/// The same for the name of another symbol, such as the comdat that is named after a global.
static inline symbol_id same_name_in(const struct symbols *self, enum space space,
                                     symbol_id symbol) {
    const struct string_ref name = name_of_symbol(self, symbol);
    return name.data ? lltok_find_symbol(self, space, name.data, name.size) : NO_SYMBOL;
}

/// The number of a symbol in a numbered space, or UINT64_MAX if that does not fit.
uint64_t lltok_number_of_symbol(const struct symbols *self, symbol_id symbol);

struct binding *lltok_find_sparse_binding(const struct symbols *self, symbol_id symbol);

/// NULL if the symbol has no definition. It lasts until the next symbol is bound.
ALWAYS_INLINE struct binding *binding_of(const struct symbols *self, symbol_id symbol) {
    const struct buffer *dense = &self->dense[space_of(symbol)];
    if (UNLIKELY(index_of_symbol(symbol) >= ITEM_COUNT(struct binding, *dense)))
        return lltok_find_sparse_binding(self, symbol);
    struct binding *binding = &ITEMS(struct binding, *dense)[index_of_symbol(symbol)];
    return binding->row == LLTOK_NONE ? NULL : binding;
}

ALWAYS_INLINE bool is_defined_node(const struct symbols *self, symbol_id node) {
    return LIKELY(index_of_symbol(node) < self->gapless_nodes) || binding_of(self, node);
}

/// Binds the symbol to the row, unless it is bound.
void lltok_bind_symbol(struct symbols *self, symbol_id symbol, uint32_t row);

/// Unbinds all symbols in constant time, and prepares for about this many.
void lltok_unbind_symbols(struct symbols *self, size_t expected);
void lltok_forget_symbol_meanings(struct symbols *self);

/// Forgets the names too, and keeps the memory.
void lltok_clear_symbols(struct symbols *self);
void lltok_free_symbols(struct symbols *self);

#endif
