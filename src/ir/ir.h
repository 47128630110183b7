// One module: a row for each entity, the symbols that they define, and what those mean.
//
// It holds no tokens, since scanning an entity again costs less than keeping them would. Rows and
// bindings are the index of the top level. All else is read through a view when it is asked for,
// and the meanings of symbols are then kept. No meaning depends on a function's body.
//
//   reader      makes the modules of a text, and `ends` says where each stops
//   view        an entity's tokens and syntax
//   evaluate    the id of the type, constant or metadata that some tokens spell
//   attributes  the same for attributes
//   globals     the heads of functions and variables
//   function    the type of each value in a body, by the rules in `operations`
//   report      the errors that all of these meet, for a view that wants them
#ifndef LLTOK_IR_IR_H
#define LLTOK_IR_IR_H

#include "ir/pool.h"
#include "ir/symbols.h"
#include "lex/kinds/room.h"
#include "support/position.h"
#include "syntax/release.h"

/// Some whole entities, which lie together in memory. TEXT_OVERRUN more bytes must be readable.
struct piece {
    const char *text;
    struct position position;
    uint32_t first_row;
};

enum {
    ROW_IS_DEFINED = 1,
    ROW_IS_NAMELESS = 2, ///< `@""`, which gets the next number when it is bound.
    /// Its number is too low, or it is a directive that must come before all definitions.
    ROW_IS_OUT_OF_ORDER = 4,
    ROW_IS_STRUCT = 8, ///< A named type that has been read, and is no other type's alias.
    /// The reader has found that only an undefined name can be wrong in it.
    ROW_IS_PLAIN_NODE = 16,
};

/// An entity. That of stray tokens takes in the spaces and comments around them.
struct row {
    uint32_t start, size; ///< In its piece.
    symbol_id symbol;
    uint8_t kind, flags;
    /// A global's linkage. For a directive, `source_filename`, `triple`, `datalayout` or else 0.
    lltok_kind word;
};

/// Rows from the first up to, and without, the end.
struct row_range {
    uint32_t first, end;
};

/// The address spaces that the data layout gives to functions, to the stack and to variables.
struct address_spaces {
    uint32_t program, stack, globals;
};

enum { RECALLED_TEXTS = 1024, MOST_NESTED_VIEWS = 5 };

/// The id that some text stood for when it was last read without an error.
struct recalled_text {
    uint64_t start; ///< Up to eight of its first bytes.
    const char *text;
    uint32_t size;
    ir_id id;
    uint32_t role, generation;
};

struct view;

struct ir {
    /// The text of a module that a reader made, with all that is between its entities.
    const char *text;
    size_t size;
    struct position position;

    bool is_excerpt;        ///< As a log's dump is. It may use names that it does not define.
    bool is_other_language; ///< A section of a `split-file` test that holds no IR.
    /// The function whose loop a dump is, if that is known. The loop's row does not define it.
    symbol_id loop_function;
    /// The word `addrspace` is nowhere in it. Knowing that spares reading the heads of most
    /// globals.
    bool lacks_address_spaces;
    bool lacks_block_addresses; ///< The same for the word `blockaddress`.
    uint32_t named_nodes; ///< Rows that are plain nodes name only nodes whose numbers are below it.

    struct buffer pieces, rows;
    struct buffer bound; ///< Of struct row_range: the module's rows, in the order of the text.
    struct symbols symbols;
    struct pool pool;
    struct buffer globals;   ///< Of struct global.
    struct buffer addresses; ///< ir_id: `ptr @name`, by the symbol's index, once it is made.

    // What binding the rows has found.
    uint64_t next_global_number;
    bool has_definitions;
    uint32_t layout_row;
    struct address_spaces address_spaces;
    struct interner misspelt_symbols; ///< The bytes of those whose nearest name was looked for.
    struct buffer nearest_symbols;    ///< symbol_id, for each of those.

    // What takes a search of the module, and is 0 until it is needed.
    llvm_release first_release;
    enum pointer_syntax pointers;

    ir_id word_types[KIND_ROOM]; ///< For each type that is one fixed word.
    ir_id first_own_item;        ///< Those before it are the same in every module.
    struct recalled_text recalled[RECALLED_TEXTS];
    uint32_t generation; ///< Of the recalled texts that still hold.

    lltok_scanner *scanner;
    lltok_batch *batch;
    /// For reading one entity in the middle of another. The grammar bounds how deep that goes.
    struct view *nested_views[MOST_NESTED_VIEWS];
    size_t depth;
    struct buffer waiting_types; ///< symbol_id: named types that an alias of a type waits for.
    bool out_of_memory;
};

/// NULL if memory is short. The edition must be a known one.
struct ir *lltok_new_ir(lltok_edition edition);
void lltok_free_ir(struct ir *self);

/// Makes it an empty module, and keeps the memory.
void lltok_clear_ir(struct ir *self);

/// Whether an allocation has failed since then. Any answer may then be incomplete.
static inline bool lacks_memory(const struct ir *self) {
    return self->out_of_memory || self->pool.out_of_memory || self->symbols.out_of_memory;
}

// Making the index.

/// The rows that are added next lie in this text. Its owner may move it, if it then forgets all
/// meanings, and may change its position.
void lltok_add_piece(struct ir *self, const char *text, struct position position);

/// Adds an entity that the outline has found, or one of stray tokens. `start` is in the last piece,
/// and `text` is the entity's.
void lltok_add_row(struct ir *self, const lltok_symbol *entity, uint32_t start, const char *text);

/// Moves the last piece to the place of an earlier one, whose rows define the same symbols in the
/// same way. Bindings and meanings stay, so forget the meanings if more than bodies differs.
void lltok_replace_piece(struct ir *self, uint32_t piece);

/// Starts to say which rows the module is made of, which are about this many. All meanings go.
void lltok_start_binding(struct ir *self, size_t expected);

/// Makes these rows the module's next ones.
void lltok_bind_rows(struct ir *self, struct row_range rows);

/// Ends the life of all ids, and of all that was read.
void lltok_forget_meanings(struct ir *self);

// Using it.

ALWAYS_INLINE uint32_t row_count(const struct ir *self) {
    return (uint32_t)ITEM_COUNT(struct row, self->rows);
}

ALWAYS_INLINE struct row *row_at(const struct ir *self, uint32_t row) {
    return &ITEMS(struct row, self->rows)[row];
}

const struct piece *lltok_piece_of_row(const struct ir *self, uint32_t row);

static inline const char *text_of_row(const struct ir *self, uint32_t row) {
    return lltok_piece_of_row(self, row)->text + row_at(self, row)->start;
}

static inline uint64_t offset_of_row(const struct ir *self, uint32_t row) {
    return lltok_piece_of_row(self, row)->position.offset + row_at(self, row)->start;
}

/// The row that defines or declares the symbol first, or LLTOK_NONE. Of a group, LLVM takes the
/// last.
ALWAYS_INLINE uint32_t row_of_symbol(const struct ir *self, symbol_id symbol) {
    const struct binding *binding = binding_of(&self->symbols, symbol);
    return binding ? binding->row : LLTOK_NONE;
}

/// Moves a position forward to an offset in the module's `text`.
static inline void advance_in_module(const struct ir *self, struct position *position,
                                     uint64_t offset) {
    position_advance(position, self->text + (position->offset - self->position.offset),
                     (size_t)(offset - position->offset));
}

/// Walks the module's rows in the order of the text. Start with zeros.
struct row_walk {
    size_t range;
    uint32_t row, end;
};

static inline bool next_row(const struct ir *self, struct row_walk *walk) {
    for (walk->row++; walk->row >= walk->end; walk->range++) {
        if (walk->range == ITEM_COUNT(struct row_range, self->bound))
            return false;
        walk->row = ITEMS(struct row_range, self->bound)[walk->range].first;
        walk->end = ITEMS(struct row_range, self->bound)[walk->range].end;
    }
    return true;
}

ALWAYS_INLINE struct item *item_at(const struct ir *self, ir_id id) {
    return item_of(&self->pool, id);
}

ALWAYS_INLINE enum tag tag_at(const struct ir *self, ir_id id) {
    return item_at(self, id)->tag;
}

/// Whether the symbol's name starts so.
static inline bool is_named_like(const struct ir *self, symbol_id symbol, const char *prefix) {
    struct string_ref name = name_of_symbol(&self->symbols, symbol);
    return name.size >= strlen(prefix) && memcmp(name.data, prefix, strlen(prefix)) == 0;
}

static inline bool is_named(const struct ir *self, symbol_id symbol, const char *name) {
    return is_named_like(self, symbol, name) &&
           name_of_symbol(&self->symbols, symbol).size == strlen(name);
}

/// LLVM keeps such names for itself, and declares those that it knows when they are called.
static inline bool is_intrinsic(const struct ir *self, symbol_id symbol) {
    return space_of(symbol) == SPACE_GLOBAL && is_named_like(self, symbol, "llvm.");
}

#endif
