// Edits one entity at a time. It first decides what becomes of each token, and then writes the
// result, so that any edits combine, whether the text keeps its layout or gets the normal one.
//
// An edited entity is like an object file: some text, and references to symbols that are resolved
// only when a document is written. So many documents can share it.
#ifndef LLTOK_TOOLS_REWRITE_EDITOR_H
#define LLTOK_TOOLS_REWRITE_EDITOR_H

#include "tools/rewrite/module.h"

/// The bits of a token's edit.
enum {
    EDIT_DROP = 1 << 0,
    EDIT_REPLACE = 1 << 1,   ///< The token's value says by what.
    EDIT_REFERENCE = 1 << 2, ///< The token's value is a symbol, and the top bits are the role.
    EDIT_LINE = 1 << 3,      ///< A statement, a label or the last brace starts here.
    EDIT_GAP = 1 << 4,       ///< There may be a comment before it that is to change.
    ROLE_SHIFT = 5,
};

/// A replacement is a local's number, unless it has one of these bits.
enum {
    BY_BLOCK_NAME = 1 << 29, ///< With the index of a local.
    BY_KEYWORD = 1 << 30,    ///< With a kind.
};

enum reference_role {
    AS_USE,
    AS_CALLEE,
    AS_DEFINITION, ///< A use that a declaration does not satisfy.
    // The text of the rest is never renamed.
    AS_OWN_COMDAT, ///< The bare word `comdat`.
    /// The first token of a `!llvm.loop`, whose node is the next reference. It all goes if that
    /// node turns out to hold only source locations.
    AS_LOOP,
    AS_QUOTED_NAME, ///< In assembly, or in any other string.
    AS_OPERAND,     ///< Of inline assembly. It has size 0, and comes besides the plain use.
};

struct reference {
    uint32_t offset, size; ///< In the edited text. A quoted name has size 0, and never changes.
    symbol_id symbol;
    enum reference_role role;
};

struct edited {
    uint64_t start, first_reference;
    uint32_t size, reference_count;
    symbol_id symbol;
    uint32_t row; ///< Or LLTOK_NONE.
    uint8_t kind;
    bool is_declaration; ///< It was made from a definition.
    bool awaits_loops;   ///< It has loops whose nodes may turn out to hold only source locations.
};

/// Start with zeros, and set the first six.
struct editor {
    struct module *module;
    uint32_t flags; ///< This and the next two are the module's.
    struct ir *ir;
    struct view *view;
    const lltok_entity *entity;      ///< The view's.
    const struct alphabet *alphabet; ///< Of the normal form.

    struct buffer edited, text, references; ///< The edited entities, and what is in them.
    bool is_too_large;
    struct buffer scratch; ///< The text of an entity that the rewriter makes up.

    struct interner block_keys; ///< A function's row and a block's token, for each address.
    struct buffer block_addresses;

    // About the entity that is being edited.
    symbol_id symbol;
    uint32_t row;
    uint32_t end; ///< The tokens from here on are not written.
    bool is_dropped, renumbers, has_debug_info;
    uint32_t loop_count;
    struct buffer edits;   ///< A byte for each token, and then zeros.
    struct buffer values;  ///< uint32_t, for each token that has a use for one.
    struct buffer numbers; ///< uint32_t: the replacement of each local.
    struct buffer items;   ///< Of struct span.
    struct buffer bytes;
};

void lltok_clear_editor(struct editor *self);
void lltok_free_editor(struct editor *self);

// Each of these returns the index of an edited entity, or DROPPED.

/// Edits the view's entity. The symbol may be NO_SYMBOL, and the row LLTOK_NONE.
uint32_t lltok_edit(struct editor *self, symbol_id symbol, uint32_t row);

/// Edits a row only the first time.
uint32_t lltok_edit_row(struct editor *self, uint32_t row);

/// Edits a local global anew for a stand-alone module whose assembly uses it. It then stays even if
/// no code uses it, and is hidden.
uint32_t lltok_edit_for_assembly(struct editor *self, struct edited usual);

/// Edits the text in `scratch`, and empties that.
uint32_t lltok_edit_scratch(struct editor *self, uint32_t kind, symbol_id symbol);

/// Makes the declaration of a function from its head. DROPPED if that has an error.
uint32_t lltok_edit_head(struct editor *self, uint32_t row);

/// For a row that defines a function, an alias or an ifunc. In declarations.c, as is the next.
uint32_t lltok_declare_row(struct editor *self, uint32_t row);

/// Writes into `scratch`, and returns the kind of entity that it is. The model may be empty.
uint32_t lltok_spell_declaration(struct editor *self, symbol_id symbol, struct global global,
                                 const char *thread_model, size_t size);

/// Takes back this edited entity and all later ones.
void lltok_forget_edited(struct editor *self, uint32_t index);

/// The first half of lltok_edit(), which fills in the edits.
void lltok_decide_edits(struct editor *self, symbol_id symbol, uint32_t row);

/// An empty one for DROPPED.
ALWAYS_INLINE struct edited edited_at(const struct editor *self, uint32_t index) {
    return index >= DROPPED ? (struct edited){.symbol = NO_SYMBOL, .row = LLTOK_NONE}
                            : ITEMS(struct edited, self->edited)[index];
}

/// Returns `index`, which may be DROPPED.
static inline uint32_t mark_declaration(struct editor *self, uint32_t index) {
    if (index != DROPPED)
        ITEMS(struct edited, self->edited)[index].is_declaration = true;
    return index;
}

ALWAYS_INLINE struct reference reference_at(const struct editor *self, struct edited edited,
                                            uint32_t index) {
    return ITEMS(struct reference, self->references)[edited.first_reference + index];
}

/// Whether this reference and the next are a `!llvm.loop` that goes.
ALWAYS_INLINE bool is_empty_loop(const struct editor *self, struct reference reference) {
    return reference.role == AS_LOOP &&
           has_fact(self->module, row_of_symbol(self->ir, reference.symbol), IS_LOCATION);
}

// What entities tell of each other, in facts.c.

/// The facts that an entity's own tokens show.
uint32_t lltok_facts_of_entity(struct module *module, const lltok_entity *entity);

/// Whether a numbered node that starts so can matter to an entity that is shown alone.
bool lltok_may_be_of_loop(const lltok_kind *node);

/// Finds all other facts and lists, once the rows are bound.
void lltok_find_facts(struct editor *self);

// Deciding, in attributes.c, locals.c and metadata.c.

void lltok_strip_attributes(struct editor *self);

/// Lists the blocks of other functions that a row names. Do that for all rows first, and then
/// number those blocks in each function that has any.
void lltok_collect_foreign_blocks(struct editor *self, uint32_t row);
void lltok_number_foreign_blocks(struct editor *self, uint32_t row);
void lltok_strip_names(struct editor *self);

/// For any entity but a node. It is then parsed to that depth, or deeper.
void lltok_parse_and_strip_metadata(struct editor *self, enum depth depth);
void lltok_edit_node(struct editor *self);

/// Drops the attachments, debug statements and groups that name what the module lacks.
void lltok_drop_dangling(struct editor *self);

ALWAYS_INLINE uint8_t *edits_of(const struct editor *self) {
    return ITEMS(uint8_t, self->edits);
}

ALWAYS_INLINE void drop_tokens(struct editor *self, struct span span) {
    for (uint8_t *edits = edits_of(self); span.first < span.end; span.first++)
        edits[span.first] |= EDIT_DROP;
}

ALWAYS_INLINE void drop_line(struct editor *self, struct span span) {
    const uint8_t first = edits_of(self)[span.first];
    memset(edits_of(self) + span.first, EDIT_DROP, span.end - span.first);
    edits_of(self)[span.first] |= first | EDIT_LINE;
}

ALWAYS_INLINE void replace_token(struct editor *self, uint32_t token, uint32_t replacement) {
    edits_of(self)[token] |= EDIT_REPLACE;
    ITEMS(uint32_t, self->values)[token] = replacement;
}

ALWAYS_INLINE void refer_to(struct editor *self, uint32_t token, symbol_id symbol,
                            enum reference_role role) {
    edits_of(self)[token] |= (uint8_t)(EDIT_REFERENCE | role << ROLE_SHIFT);
    ITEMS(uint32_t, self->values)[token] = symbol;
}

ALWAYS_INLINE uint32_t row_of_token(struct editor *self, uint32_t token) {
    return row_of_symbol(self->ir, symbol_at(self->view, token));
}

/// Parses the view's entity. After a failure the syntax is empty.
static inline const lltok_syntax *parse(struct editor *self, enum depth depth) {
    self->ir->out_of_memory |= lltok_parse(self->view->syntax, self->entity, depth) != LLTOK_OK;
    return self->view->syntax;
}

/// The next index from `at` on that has the value in a column of bytes, or else `count`.
ALWAYS_INLINE uint32_t find_in_column(const uint8_t *column, uint32_t at, uint32_t count,
                                      uint8_t value) {
    if (at == count || column[at] == value)
        return at;
    const uint8_t *found = memchr(column + at, value, count - at);
    return found ? (uint32_t)(found - column) : count;
}

#define FOR_EACH_WITH(index, column, count, value)                                                 \
    for (uint32_t index = 0; ((index) = find_in_column(column, index, count, value)) < (count);    \
         (index)++)

// Writing, in in_place.c and layout.c. Each way appends to `text` and `references`.

/// Every byte that is not edited stays.
void lltok_write_in_place(struct editor *editor);

/// One statement on each line, and a line break at the end.
void lltok_write_normal_layout(struct editor *editor);

/// The text of a token that an edit makes.
struct word {
    lltok_kind kind;
    uint32_t size;
    char text[2 * TEXT_OVERRUN];
};

struct word lltok_word_for(uint32_t replacement, bool is_label);

ALWAYS_INLINE const char *token_end(const lltok_entity *entity, uint32_t token) {
    return token_text(entity, token) + token_length(entity, token);
}

#endif
