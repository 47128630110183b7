// The module that is being rewritten: the rows of its `ir`, their text, and what other entities
// tell of each row. Like all of the rewriter, it tells the `ir` when memory is short.
#ifndef LLTOK_TOOLS_REWRITE_MODULE_H
#define LLTOK_TOOLS_REWRITE_MODULE_H

#include <lltok/rewrite.h>

#include "ir/globals.h"
#include "ir/layout.h"
#include "ir/spelling.h"

/// The bits of a row's facts.
enum {
    // These are known as soon as the entity comes.
    IS_CHOSEN = 1 << 0,
    IS_LOCATION = 1 << 1, ///< A source location, or later a loop's node that holds nothing else.
    IS_LOOP = 1 << 2,     ///< A node that is its own first item.
    IS_COMPILE_UNIT = 1 << 3,
    NAMES_BLOCKS = 1 << 4, ///< It may name a block that gets a number.

    IS_WRITABLE = 1 << 5,   ///< A variable that is no constant, once a stand-alone module has it.
    IS_IN_LOOP = 1 << 6,    ///< A node that `!llvm.loop` leads to.
    IS_DEBUG_FLAG = 1 << 7, ///< A module flag that is debug information.
    IS_NEEDED = 1 << 8,     ///< A listed node that code depends on, or a group that stays.
    IS_TYPE_ALIAS = 1 << 9,
    NEEDS_CONSTRUCTORS = 1 << 10,
    IS_HIDDEN = 1 << 11, ///< Only while it is edited for a document whose assembly uses it.
};

/// In place of the index of an edited entity.
#define NOT_EDITED LLTOK_NONE
#define DROPPED (LLTOK_NONE - 1) ///< The entity goes as a whole, or memory is short.

struct row_state {
    uint32_t facts;
    uint32_t edited;
};

/// The lists that a few rows have.
enum row_list {
    PIECES,          ///< All rows of its group or its named metadata, which can have several.
    MARKS,           ///< Indexes in `marks`.
    BLOCK_ADDRESSES, ///< Indexes in the editor's `block_addresses`.
    CONSTRUCTORS,    ///< Indexes in `constructors`.
    DECLARATION,     ///< The one edited entity that declares a definition, once it is made.
    EXPORT,          ///< The same for the definition as it is when assembly uses it.
    IMPORT,          ///< And for its declaration then.
    ROW_LIST_COUNT,
};

/// A list is the index of its first cell plus one, or 0 if it is empty.
struct cell {
    uint32_t value, next;
};

/// A node in named metadata, such as the one that makes a function a kernel.
struct mark_of_global {
    symbol_id list, node;
};

/// An entry of `llvm.global_ctors` or `llvm.global_dtors`.
struct constructor {
    symbol_id function;
    uint32_t list;        ///< A row.
    uint32_t head_size;   ///< Of the list's text before its type.
    uint32_t start, size; ///< Of the entry, in that text.
};

/// Set the first three, and then call lltok_clear_module().
struct module {
    uint32_t flags; ///< The rewriter's, with all that they imply.
    struct ir *ir;
    struct view *view;

    struct buffer source; ///< The text of the rows, and any gaps between them.
    struct buffer states; ///< Of struct row_state.
    struct buffer lists[ROW_LIST_COUNT], cells;
    struct buffer awaited_loops; ///< symbol_id: what `!llvm.loop` has named before it was bound.

    struct buffer marks, constructors;
    uint32_t common_marks;     ///< The list of those that name no global.
    enum object_format format; ///< Known only of a module that stand-alone documents are made from.
    bool is_old;               ///< The text is for LLVM 8 or earlier, which has no numbered labels.
};

/// Whether a document is one entity, with nothing of its module.
ALWAYS_INLINE bool is_lone(uint32_t flags) {
    return flags & LLTOK_REWRITE_EACH && !(flags & LLTOK_REWRITE_STANDALONE);
}

/// Whether the text of each entity is kept, unless entities are shown alone.
ALWAYS_INLINE bool holds_module(uint32_t flags) {
    return flags & (LLTOK_STRIP_NAMES | LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_COMPLETE);
}

/// Whether a document has a choice of entities, and not the input's with the gaps between them.
ALWAYS_INLINE bool rearranges(uint32_t flags) {
    return flags & (LLTOK_REWRITE_NORMALIZE | LLTOK_REWRITE_STANDALONE);
}

ALWAYS_INLINE bool is_node(uint32_t kind) {
    return kind == LLTOK_ENTITY_METADATA || kind == LLTOK_ENTITY_NAMED_METADATA;
}

ALWAYS_INLINE symbol_id symbol_of_entity(struct ir *ir, const lltok_entity *entity) {
    return lltok_symbol_of_entity(&ir->symbols, entity->kind, entity->numbered, entity->name,
                                  entity->name_size);
}

static inline symbol_id find_symbol(const struct ir *ir, enum space space, const char *name) {
    return lltok_find_symbol(&ir->symbols, space, name, strlen(name));
}

void lltok_clear_module(struct module *self);
void lltok_free_module(struct module *self);

/// Forgets the rows of a module that streams, and keeps its symbols.
void lltok_forget_rows(struct module *self);

/// Adds a row after the gap that `source` has had since the last one, with or without the entity's
/// text. Returns the row, or LLTOK_NONE if memory is short.
uint32_t lltok_keep_row(struct module *self, const lltok_entity *entity, bool has_text,
                        uint32_t facts);

/// Makes the rows a module that can be viewed.
void lltok_bind_kept_rows(struct module *self);

/// Gives a node the fact IS_IN_LOOP, now or when it is bound.
void lltok_note_loop(struct module *self, symbol_id node);

/// Returns the list that has the value before all of `list`.
uint32_t lltok_prepend(struct module *self, uint32_t list, uint32_t value);
void lltok_prepend_to_row(struct module *self, enum row_list which, uint32_t row, uint32_t value);

/// Empty for LLTOK_NONE.
ALWAYS_INLINE uint32_t list_of_row(const struct module *self, enum row_list which, uint32_t row) {
    const struct buffer *lists = &self->lists[which];
    return row < ITEM_COUNT(uint32_t, *lists) ? ITEMS(uint32_t, *lists)[row] : 0;
}

/// Its value is LLTOK_NONE if the list is empty.
ALWAYS_INLINE struct cell first_cell(const struct module *self, uint32_t list) {
    return list ? ITEMS(struct cell, self->cells)[list - 1] : (struct cell){LLTOK_NONE, 0};
}

#define FOR_EACH_CELL(at, module, list)                                                            \
    for (struct cell at = first_cell(module, list); (at).value != LLTOK_NONE;                      \
         (at) = first_cell(module, (at).next))

ALWAYS_INLINE struct row_state *state_of(const struct module *self, uint32_t row) {
    return &ITEMS(struct row_state, self->states)[row];
}

// For these two, the row may be LLTOK_NONE.

ALWAYS_INLINE bool has_fact(const struct module *self, uint32_t row, uint32_t facts) {
    return row != LLTOK_NONE && state_of(self, row)->facts & facts;
}

ALWAYS_INLINE void add_facts(struct module *self, uint32_t row, uint32_t facts) {
    if (row != LLTOK_NONE)
        state_of(self, row)->facts |= facts;
}

ALWAYS_INLINE bool append(struct ir *ir, struct buffer *buffer, const void *bytes, size_t size) {
    const bool has_room = buffer_append(buffer, bytes, size);
    ir->out_of_memory |= !has_room;
    return has_room;
}

static inline void append_string(struct ir *ir, struct buffer *buffer, const char *string) {
    append(ir, buffer, string, strlen(string));
}

static inline void append_symbol(struct ir *ir, struct buffer *buffer, symbol_id symbol) {
    ir->out_of_memory |= !lltok_spell_symbol(ir, symbol, SIZE_MAX - 1, buffer);
}

#define STARTS_WITH(text, size, literal)                                                           \
    ((size) >= sizeof(literal) - 1 && memcmp(text, literal, sizeof(literal) - 1) == 0)
#define IS_SPELLED(text, size, literal)                                                            \
    ((size) == sizeof(literal) - 1 && memcmp(text, literal, sizeof(literal) - 1) == 0)

#endif
