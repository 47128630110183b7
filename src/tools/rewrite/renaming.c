// What a document calls the module's symbols.
//
// In the normal form a number is replaced by the next that is free. A type or a local global loses
// the `.N` that a compiler has added to tell it from others, which leaves its stem. The first name
// with a stem is then called by the stem alone, and later ones by the stem and `.1`, `.2` and so
// on.
//
// PTX has no dots in names. LLVM respells those of local globals, and a stand-alone module has to
// do the same for a global that it makes external.
//
// Masking goes further, and gives a number to each name that means nothing by itself.
#include "ir/intrinsics.h"
#include "support/ascii.h"
#include "support/decimal.h"
#include "tools/rewrite/document.h"
#include "tools/rewrite/layout.h"

static size_t stem_size(struct string_ref name) {
    for (size_t size = name.size;;) {
        size_t digits = size;
        while (digits > 0 && is_digit(name.data[digits - 1]))
            digits--;
        if (digits == size || digits <= 1 || name.data[digits - 1] != '.')
            return size;
        size = digits - 1;
    }
}

/// LLVM knows library functions by their names alone, and emits calls of them. Those can bind to
/// code or to an `internal` variable. Each has a plain identifier, which is not the mangled name of
/// something static or nested.
static bool may_name_library(const struct ir *ir, struct use use, const char *stem, size_t size) {
    const uint32_t row = row_of_symbol(ir, use.symbol);
    const bool can_bind = use.ways & IS_CALLED ||
                          (row != LLTOK_NONE && (row_at(ir, row)->word == LLTOK_WORD_internal ||
                                                 row_at(ir, row)->kind != LLTOK_SYMBOL_VARIABLE));
    if (!can_bind || STARTS_WITH(stem, size, "_ZL") || STARTS_WITH(stem, size, "_ZN") ||
        STARTS_WITH(stem, size, "_ZZ") || STARTS_WITH(stem, size, "_R"))
        return false;
    for (size_t i = 0; i < size; i++)
        if (!is_word_byte(stem[i]))
            return false;
    return true;
}

/// A global with a suffix that the text never declares is taken for a local one. A name that starts
/// with `\01` goes into assembly as it is.
static bool is_renamed(const struct ir *ir, struct use use) {
    if (space_of(use.symbol) != SPACE_GLOBAL)
        return space_of(use.symbol) == SPACE_TYPE || is_numbered_space(space_of(use.symbol));
    const uint32_t row = row_of_symbol(ir, use.symbol);
    if (use.ways & IS_QUOTED || (row != LLTOK_NONE && !is_local_linkage(row_at(ir, row)->word)) ||
        is_intrinsic(ir, use.symbol) || is_named_like(ir, use.symbol, "\1"))
        return false;
    const struct string_ref name = name_of_symbol(&ir->symbols, use.symbol);
    return (stem_size(name) < name.size ||
            (row != LLTOK_NONE && !may_name_library(ir, use, name.data, name.size))) &&
           row_of_symbol(ir, same_name_in(&ir->symbols, SPACE_COMDAT, use.symbol)) == LLTOK_NONE;
}

bool lltok_awaits_linkage(const struct editor *editor, struct edited edited) {
    for (uint32_t i = 0; i < edited.reference_count; i++) {
        const struct reference reference = reference_at(editor, edited, i);
        if (space_of(reference.symbol) == SPACE_GLOBAL && reference.size > 0 &&
            row_of_symbol(editor->ir, reference.symbol) == LLTOK_NONE &&
            is_renamed(editor->ir, (struct use){.symbol = reference.symbol}))
            return true;
    }
    return false;
}

// Choosing names.

static void put_suffix(struct document *self, uint32_t number) {
    char suffix[MOST_DIGITS + 1] = ".";
    append(self->ir, &self->name, suffix,
           number > 0 ? (size_t)(write_decimal(suffix + 1, number) - suffix) : 0);
}

/// The use of the symbol whose token is in `name`, or NULL.
static const struct use *find_use_of_name(const struct document *self, enum space space) {
    return find_use(self, lltok_find_symbol(&self->ir->symbols, space, self->name.data + 1,
                                            self->name.size - 1));
}

/// Whether another symbol keeps the name in `name`. The subject's comdat goes along with it.
static bool is_taken(const struct document *self, symbol_id symbol) {
    const struct use *global = find_use_of_name(self, SPACE_GLOBAL);
    const struct use *comdat =
        symbol == self->subject ? find_use_of_name(self, SPACE_COMDAT) : NULL;
    return (comdat && comdat->symbol != same_name_in(&self->ir->symbols, SPACE_COMDAT, symbol)) ||
           (global && global->symbol != self->subject && !is_renamed(self->ir, *global));
}

/// How often the token in `name` has been used as a stem. NULL if memory is short.
static uint32_t *uses_of_stem(struct document *self) {
    const int64_t index =
        !lacks_memory(self->ir) && buffer_reserve(&self->stem_uses, sizeof(uint32_t))
            ? lltok_intern(&self->stems, self->name.data, self->name.size)
            : NOT_INTERNED;
    if ((self->ir->out_of_memory |= index == NOT_INTERNED))
        return NULL;
    if ((size_t)index == ITEM_COUNT(uint32_t, self->stem_uses))
        append(self->ir, &self->stem_uses, &(uint32_t){0}, sizeof(uint32_t));
    return &ITEMS(uint32_t, self->stem_uses)[index];
}

/// The number of the next suffix that is free for the stem, or 0 for none. For a global it leaves
/// the new name in `name`, without quotes or escapes.
static uint32_t next_suffix(struct document *self, struct use use, const char *stem, size_t size) {
    struct ir *ir = self->ir;
    const bool is_type = space_of(use.symbol) == SPACE_TYPE;
    self->name.size = 0;
    append(ir, &self->name, is_type ? "%" : "@", 1);
    append(ir, &self->name, stem, size);
    uint32_t *uses = uses_of_stem(self);
    if (!uses)
        return 0;
    *uses += *uses == 0 && !is_type && may_name_library(ir, use, stem, size);
    for (; !is_type && !lacks_memory(ir); ++*uses) {
        self->name.size = size + 1;
        put_suffix(self, *uses);
        if (!is_taken(self, use.symbol))
            break;
    }
    return (*uses)++;
}

/// Gives the symbol the token in `name`.
static void set_spelling(struct document *self, struct use *use, lltok_kind kind) {
    const struct alphabet *alphabet = self->editor->alphabet;
    struct buffer *spellings = &self->spellings;
    self->ir->out_of_memory |=
        !buffer_reserve(&self->name, TEXT_OVERRUN) ||
        !buffer_reserve(spellings,
                        sizeof(uint32_t) + (self->name.size + 1 + TEXT_OVERRUN) * alphabet->unit);
    self->editor->is_too_large |= spellings->size >= KEEPS_SPELLING;
    if (lacks_memory(self->ir) || self->editor->is_too_large)
        return;
    char *start = spellings->data + spellings->size + sizeof(uint32_t);
    struct layout layout = {.start = start, .at = start};
    alphabet->put_word(&layout, kind, self->name.data, self->name.size);
    memcpy(start - sizeof(uint32_t), &(uint32_t){(uint32_t)(layout.at - start)}, sizeof(uint32_t));
    use->spelling = (uint32_t)spellings->size;
    spellings->size = (size_t)(layout.at - spellings->data);
}

/// The same for a global, and for the comdat that is named after it.
static void give_name(struct document *self, struct use *use) {
    struct use *comdat =
        find_use(self, same_name_in(&self->ir->symbols, SPACE_COMDAT, use->symbol));
    set_spelling(self, use, LLTOK_KIND_GLOBAL_NAME);
    if (comdat && !lacks_memory(self->ir)) {
        *self->name.data = '$';
        set_spelling(self, comdat, LLTOK_KIND_COMDAT_NAME);
    }
}

/// Puts `_$_` for each byte in `name` that PTX does not take, and makes the result unique. Returns
/// whether there was one.
static bool respell_for_ptx(struct document *self) {
    struct buffer *name = &self->name;
    const size_t size = name->size;
    append(self->ir, name, "@", 1);
    for (size_t i = 1; i < size; i++) {
        const char byte = name->data[i];
        const bool fits = byte == '$' || (is_word_byte(byte) && (i > 1 || !is_digit(byte)));
        append(self->ir, name, fits ? &byte : "_$_", fits ? 1 : strlen("_$_"));
    }
    buffer_drop(name, size);
    if (name->size == size)
        return false;
    uint32_t *uses = uses_of_stem(self);
    for (size_t base = name->size; uses && (*uses > 0 || find_use_of_name(self, SPACE_GLOBAL) ||
                                            find_use_of_name(self, SPACE_COMDAT));) {
        char number[MOST_DIGITS + 1] = "$";
        name->size = base;
        append(self->ir, name, number,
               (size_t)(write_decimal(number + 1, ++self->clashes) - number));
        uses = uses_of_stem(self);
    }
    if (uses)
        ++*uses;
    return true;
}

static void give_number(struct document *self, struct use *use) {
    static const struct {
        char sigil;
        lltok_kind kind;
    } TOKENS[SPACE_COUNT] = {[SPACE_NUMBERED_GLOBAL] = {'@', LLTOK_KIND_GLOBAL_ID},
                             [SPACE_NUMBERED_TYPE] = {'%', LLTOK_KIND_LOCAL_ID},
                             [SPACE_NODE] = {'!', LLTOK_KIND_METADATA_ID},
                             [SPACE_GROUP] = {'#', LLTOK_KIND_ATTRIBUTE_GROUP_ID}};
    const enum space space = space_of(use->symbol);
    char text[MOST_DIGITS + 1] = {TOKENS[space].sigil};
    self->name.size = 0;
    append(self->ir, &self->name, text,
           (size_t)(write_decimal(text + 1, self->numbers[space]++) - text));
    set_spelling(self, use, TOKENS[space].kind);
}

static void give_suffix(struct document *self, struct use *use) {
    const enum space space = space_of(use->symbol);
    struct string_ref name = {0};
    name.data =
        interned_string(&self->ir->symbols.names[space], index_of_symbol(use->symbol), &name.size);
    const size_t stem = stem_size(name);
    const uint32_t suffix = next_suffix(self, *use, name.data, stem);
    if (use->ways & NEEDS_PTX_NAME && respell_for_ptx(self)) {
        give_name(self, use);
        return;
    }
    if (suffix == 0 && stem == name.size)
        return;
    self->name.size = 0;
    append_symbol(self->ir, &self->name, use->symbol);
    if (lacks_memory(self->ir))
        return;
    const bool is_quoted = self->name.data[1] == '"';
    self->name.size -= name.size - stem + is_quoted;
    put_suffix(self, suffix);
    append(self->ir, &self->name, "\"", is_quoted);
    set_spelling(self, use, space == SPACE_TYPE ? LLTOK_KIND_LOCAL_NAME : LLTOK_KIND_GLOBAL_NAME);
}

static void give_ptx_name(struct document *self, struct use *use) {
    const struct string_ref name = name_of_symbol(&self->ir->symbols, use->symbol);
    self->name.size = 0;
    append(self->ir, &self->name, "@", 1);
    append(self->ir, &self->name, name.data, name.size);
    if (respell_for_ptx(self))
        give_name(self, use);
}

void lltok_rename(struct document *self, struct use *use) {
    const enum space space = space_of(use->symbol);
    if (use->spelling != NOT_SPELLED)
        return;
    use->spelling = KEEPS_SPELLING;
    if (self->module->flags & LLTOK_REWRITE_NORMALIZE
            ? is_renamed(self->ir, *use)
            : space == SPACE_NUMBERED_GLOBAL && self->numbers_globals)
        (is_numbered_space(space) ? give_number : give_suffix)(self, use);
    else if (use->ways & NEEDS_PTX_NAME)
        give_ptx_name(self, use);
}

/// Definitions are numbered in their order, since LLVM asks that of `@0`.
void lltok_rename_contents(struct document *self) {
    for (size_t i = 0; i < content_count(self); i++) {
        struct use *use = use_symbol(self, content_at(self, i).symbol);
        if (self->module->format == FORMAT_PTX &&
            lltok_loses_local_linkage(self, content_at(self, i)))
            use->ways |= NEEDS_PTX_NAME;
        lltok_rename(self, use);
    }
}

void lltok_hide_name(struct document *self, symbol_id function) {
    struct use *use = find_use(self, function);
    if (!use || use->ways & IS_QUOTED)
        return;
    self->subject = function;
    next_suffix(self, *use, ".self", strlen(".self"));
    if (self->module->format == FORMAT_PTX)
        respell_for_ptx(self);
    give_name(self, use);
}

// Masking.

/// Names are numbered in the order of their first use. So a document that calls one function twice
/// stays unlike one that calls two.
uint32_t lltok_mask_name(struct document *self, symbol_id symbol) {
    struct use *use = use_symbol(self, symbol);
    if (use->spelling == NOT_SPELLED)
        use->spelling = use->ways & IS_QUOTED || is_intrinsic(self->ir, symbol) ||
                                lltok_is_library_function(self->ir, symbol)
                            ? KEEPS_SPELLING
                            : self->numbers[SPACE_GLOBAL]++;
    return use->spelling;
}

void lltok_forget_masks(struct document *self) {
    self->numbers[SPACE_GLOBAL] = 0;
    for (size_t i = 0; i < ITEM_COUNT(struct use, self->uses); i++)
        ITEMS(struct use, self->uses)[i].spelling = NOT_SPELLED;
}
