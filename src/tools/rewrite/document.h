// One document: which edited entities it needs, in what order, and what its symbols are called in
// it. It does for those entities what a linker does for object files.
#ifndef LLTOK_TOOLS_REWRITE_DOCUMENT_H
#define LLTOK_TOOLS_REWRITE_DOCUMENT_H

#include "support/number_set.h"
#include "tools/rewrite/editor.h"

/// How a document uses a symbol.
enum {
    IS_WHOLE = 1 << 0, ///< It has the definition, and so no declaration.
    IS_CALLED = 1 << 1,
    IS_QUOTED = 1 << 2, ///< In assembly, or in another string that names globals.
    NEEDS_PTX_NAME = 1 << 3,
    IS_OPERAND = 1 << 4, ///< Of inline assembly.
};

/// A spelling is one of these, a place in the document's `spellings`, or a mask's number.
#define NOT_SPELLED LLTOK_NONE
#define KEEPS_SPELLING (LLTOK_NONE - 1)

struct use {
    symbol_id symbol;
    uint32_t ways;
    uint32_t spelling;
};

struct content {
    uint64_t place; ///< By which the contents are sorted.
    uint32_t edited;
};

/// Start with zeros, and set the first three. Starting another takes constant time, so each costs
/// no more than its own size.
struct document {
    struct editor *editor;
    struct module *module;
    struct ir *ir;

    struct number_set symbols;
    struct buffer uses; ///< One for each of those.
    struct use no_use;  ///< Stands in for that of NO_SYMBOL, and when memory is short.
    struct buffer contents;
    size_t uses_followed, contents_followed;
    struct buffer marks, constructors; ///< uint32_t: the index of each in the module's.
    symbol_id missing;                 ///< The first that has no definition.
    bool lists_units;                  ///< `!llvm.dbg.cu` has been written.
    bool keeps_aliases;                ///< Those of variables are not made declarations.

    // For renaming.
    bool numbers_globals;          ///< Even though it is not in the normal form.
    symbol_id subject;             ///< The function that becomes `@.self`.
    uint32_t numbers[SPACE_COUNT]; ///< The next that is free.
    uint32_t clashes;              ///< Of names that were respelled for PTX.
    struct interner stems;
    struct buffer stem_uses; ///< uint32_t
    struct buffer spellings; ///< For each new name, its size as a uint32_t and then its token.
    struct buffer name;
};

void lltok_start_document(struct document *self);
void lltok_free_document(struct document *self);

/// NULL if the document does not use the symbol. It lasts until another symbol is used.
ALWAYS_INLINE struct use *find_use(const struct document *self, symbol_id symbol) {
    const uint32_t index = find_number(&self->symbols, symbol);
    return index == NOT_IN_SET ? NULL : &ITEMS(struct use, self->uses)[index];
}

struct use *lltok_add_use(struct document *self, symbol_id symbol);

ALWAYS_INLINE struct use *use_symbol(struct document *self, symbol_id symbol) {
    struct use *use = find_use(self, symbol);
    return use ? use : lltok_add_use(self, symbol);
}

ALWAYS_INLINE bool is_used_as(const struct document *self, symbol_id symbol, uint32_t ways) {
    const struct use *use = find_use(self, symbol);
    return use && use->ways & ways;
}

ALWAYS_INLINE size_t content_count(const struct document *self) {
    return ITEM_COUNT(struct content, self->contents);
}

ALWAYS_INLINE struct edited content_at(const struct document *self, size_t index) {
    return edited_at(self->editor, ITEMS(struct content, self->contents)[index].edited);
}

// Choosing the contents.

/// Adds an edited entity as the definition that a row has.
void lltok_include_edited(struct document *self, uint32_t row, uint32_t edited);

/// Adds a row as it is, and never a declaration of it.
static inline void include_row(struct document *self, uint32_t row) {
    lltok_include_edited(self, row, lltok_edit_row(self->editor, row));
}

/// The same for a function, an alias or an ifunc that a stand-alone module would only declare.
void lltok_include_body(struct document *self, symbol_id symbol);

/// Makes the document use all that the edited entity refers to.
void lltok_use_references(struct document *self, struct edited edited);

/// Adds a list of marks.
void lltok_add_marks(struct document *self, uint32_t list);

/// Adds all that the contents and the symbols used so far need.
void lltok_add_needs(struct document *self);

/// LLVM takes variables of two names to lie apart. So if the contents may have two names for one,
/// this puts the aliases of variables in place of their declarations, with all that they need.
void lltok_keep_aliases(struct document *self);

/// Sorts the contents, takes out the declarations of what is there whole, and exports what
/// assembly uses.
void lltok_arrange(struct document *self);

/// For `marks` and `constructors`.
void lltok_sort_indexes(struct buffer *indexes);

/// For a content of a stand-alone module.
bool lltok_loses_local_linkage(const struct document *self, struct edited edited);

// In constructors.c.

/// Once for a module whose facts are known, before its first stand-alone document.
void lltok_find_constructors(struct document *self);

/// Adds the constructors and destructors that the contents need, and the variables that list them.
void lltok_add_constructors(struct document *self);

// Writing, in writing.c.

/// Appends an edited entity, and before a compile unit the list that LLVM wants it in.
void lltok_write_entity(struct document *self, struct edited edited, struct buffer *out);

/// Appends all contents as a module.
void lltok_write_module(struct document *self, struct buffer *out);

// Renaming, in renaming.c.

/// False if each symbol keeps its name.
ALWAYS_INLINE bool renames_symbols(const struct document *self) {
    return self->module->flags & LLTOK_REWRITE_NORMALIZE || self->numbers_globals ||
           self->module->format == FORMAT_PTX;
}

/// Whether the normal form of an entity depends on a global that is yet to be defined.
bool lltok_awaits_linkage(const struct editor *editor, struct edited edited);

/// Makes the function `@.self`. The document must have all its uses by then.
void lltok_hide_name(struct document *self, symbol_id function);

/// Settles what the contents are called, once they are arranged.
void lltok_rename_contents(struct document *self);

/// Settles what the symbol is called, if that is still open.
void lltok_rename(struct document *self, struct use *use);

/// The same for a document that is only compared with others, and needs only its `ir`. Returns the
/// number that stands for the name, or KEEPS_SPELLING.
uint32_t lltok_mask_name(struct document *self, symbol_id symbol);

/// Keeps the uses, and lets each be masked anew.
void lltok_forget_masks(struct document *self);

#endif
