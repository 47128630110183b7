#include "tools/rewrite/document.h"

void lltok_start_document(struct document *self) {
    number_set_clear(&self->symbols);
    interner_clear(&self->stems);
    self->lists_units = self->numbers_globals = self->keeps_aliases = false;
    self->uses.size = self->contents.size = self->marks.size = 0;
    self->stem_uses.size = self->spellings.size = 0;
    self->uses_followed = self->contents_followed = self->clashes = 0;
    self->missing = self->subject = NO_SYMBOL;
    memset(self->numbers, 0, sizeof self->numbers);
}

void lltok_free_document(struct document *self) {
    FREE_BUFFERS(&self->symbols.slots, &self->uses, &self->contents, &self->marks,
                 &self->constructors, &self->stem_uses, &self->spellings, &self->name);
    interner_free(&self->stems);
}

struct use *lltok_add_use(struct document *self, symbol_id symbol) {
    if (symbol != NO_SYMBOL && buffer_reserve(&self->uses, sizeof(struct use)) &&
        lltok_add_number(&self->symbols, symbol) != NOT_IN_SET) {
        struct use *use = (void *)(self->uses.data + self->uses.size);
        self->uses.size += sizeof *use;
        *use = (struct use){symbol, 0, NOT_SPELLED};
        return use;
    }
    self->ir->out_of_memory |= symbol != NO_SYMBOL;
    self->no_use = (struct use){NO_SYMBOL, 0, KEEPS_SPELLING};
    return &self->no_use;
}

static uint64_t section_of(uint32_t kind) {
    static const uint8_t SECTIONS[64] = {
        [LLTOK_ENTITY_DIRECTIVE] = 1,       [LLTOK_SYMBOL_TYPE] = 3,
        [LLTOK_SYMBOL_COMDAT] = 4,          [LLTOK_SYMBOL_VARIABLE] = 5,
        [LLTOK_SYMBOL_ALIAS] = 6,           [LLTOK_SYMBOL_IFUNC] = 7,
        [LLTOK_SYMBOL_FUNCTION] = 8,        [LLTOK_ENTITY_LOOP] = 9,
        [LLTOK_ENTITY_STRAY] = 10,          [LLTOK_ENTITY_ATTRIBUTES] = 11,
        [LLTOK_ENTITY_NAMED_METADATA] = 12, [LLTOK_ENTITY_METADATA] = 13};
    return (uint64_t)SECTIONS[kind] << 32;
}

/// The normal form goes by section and then by first use, so that it is blind to the module's
/// order. Only a struct can be used before it is defined, so other types lead, in their own order.
static void add_content(struct document *self, uint32_t row, uint32_t edited) {
    const uint64_t section = section_of(edited_at(self->editor, edited).kind);
    struct content content = {row, edited};
    if (self->module->flags & LLTOK_REWRITE_NORMALIZE)
        content.place = has_fact(self->module, row, IS_TYPE_ALIAS)
                            ? section - (UINT64_C(1) << 32) + row
                            : section + content_count(self);
    if (edited != DROPPED)
        append(self->ir, &self->contents, &content, sizeof content);
    // Older releases take no gaps in the numbers of globals, and `@""` stands for the next number.
    if (space_of(row_at(self->ir, row)->symbol) == SPACE_NUMBERED_GLOBAL &&
        self->module->flags & LLTOK_REWRITE_STANDALONE)
        self->numbers_globals |=
            row_at(self->ir, row)->flags & ROW_IS_NAMELESS || lltok_has_typed_pointers(self->ir);
}

void lltok_include_edited(struct document *self, uint32_t row, uint32_t edited) {
    use_symbol(self, edited_at(self->editor, edited).symbol)->ways |= IS_WHOLE;
    add_content(self, row, edited);
}

static bool is_alias(const struct ir *ir, uint32_t row) {
    return row != LLTOK_NONE && row_at(ir, row)->kind == LLTOK_SYMBOL_ALIAS;
}

/// The variable that the row is an alias of, or NO_SYMBOL. `row` may be LLTOK_NONE.
static symbol_id variable_behind(struct ir *ir, uint32_t row) {
    if (!is_alias(ir, row))
        return NO_SYMBOL;
    const symbol_id target = lltok_resolve_alias(ir, row_at(ir, row)->symbol, NULL);
    row = target == NO_SYMBOL ? LLTOK_NONE : row_of_symbol(ir, target);
    return row != LLTOK_NONE && row_at(ir, row)->kind == LLTOK_SYMBOL_VARIABLE ? target : NO_SYMBOL;
}

/// The row that a stand-alone document would make a declaration of, or LLTOK_NONE.
static uint32_t row_of_body(const struct document *self, symbol_id symbol) {
    const uint32_t row = self->module->flags & LLTOK_REWRITE_STANDALONE
                             ? row_of_symbol(self->ir, symbol)
                             : LLTOK_NONE;
    const struct row *entity = row == LLTOK_NONE ? NULL : row_at(self->ir, row);
    return entity && entity->flags & ROW_IS_DEFINED && entity->kind <= LLTOK_SYMBOL_IFUNC &&
                   entity->kind != LLTOK_SYMBOL_VARIABLE &&
                   !(self->keeps_aliases && variable_behind(self->ir, row) != NO_SYMBOL)
               ? row
               : LLTOK_NONE;
}

void lltok_include_body(struct document *self, symbol_id symbol) {
    const uint32_t row = row_of_body(self, symbol);
    if (row != LLTOK_NONE && !is_used_as(self, symbol, IS_WHOLE))
        include_row(self, row);
}

void lltok_use_references(struct document *self, struct edited edited) {
    const bool is_recursive = self->module->flags & LLTOK_REWRITE_RECURSIVE;
    for (uint32_t i = 0; i < edited.reference_count; i++) {
        const struct reference reference = reference_at(self->editor, edited, i);
        const enum reference_role role = reference.role;
        if (is_empty_loop(self->editor, reference)) {
            i++;
            continue;
        }
        use_symbol(self, reference.symbol)->ways |= (role == AS_CALLEE ? IS_CALLED : 0) |
                                                    (role == AS_QUOTED_NAME ? IS_QUOTED : 0) |
                                                    (role == AS_OPERAND ? IS_OPERAND : 0);
        if (role == AS_DEFINITION || (is_recursive && role == AS_CALLEE) ||
            (role == AS_OPERAND && is_alias(self->ir, row_of_symbol(self->ir, reference.symbol))))
            lltok_include_body(self, reference.symbol);
    }
}

void lltok_add_marks(struct document *self, uint32_t list) {
    FOR_EACH_CELL (mark, self->module, list) {
        append(self->ir, &self->marks, &mark.value, sizeof mark.value);
        use_symbol(self, ITEMS(struct mark_of_global, self->module->marks)[mark.value].node);
    }
}

/// In COFF, the members of a comdat are attached to the definition that has the comdat's name.
static void include_key_of_comdat(struct document *self, symbol_id comdat) {
    const symbol_id key = same_name_in(&self->ir->symbols, SPACE_GLOBAL, comdat);
    if (row_of_symbol(self->ir, key) != LLTOK_NONE) {
        use_symbol(self, key);
        lltok_include_body(self, key);
    }
}

static void follow_use(struct document *self, struct use use) {
    const uint32_t row = row_of_symbol(self->ir, use.symbol);
    if (self->module->flags & LLTOK_REWRITE_STANDALONE)
        lltok_add_marks(self, list_of_row(self->module, MARKS, row));
    if (self->module->format == FORMAT_COFF && space_of(use.symbol) == SPACE_COMDAT)
        include_key_of_comdat(self, use.symbol);
    if (use.ways & IS_WHOLE)
        return;
    if (row == LLTOK_NONE) {
        // LLVM declares intrinsics by itself, and ignores a group that is not defined.
        if (self->missing == NO_SYMBOL && space_of(use.symbol) != SPACE_GROUP &&
            !is_intrinsic(self->ir, use.symbol) && !(use.ways & IS_QUOTED))
            self->missing = use.symbol;
    } else if (row == row_of_body(self, use.symbol)) {
        add_content(self, row, lltok_declare_row(self->editor, row));
    } else if (!list_of_row(self->module, PIECES, row)) {
        add_content(self, row, lltok_edit_row(self->editor, row));
    } else {
        FOR_EACH_CELL (piece, self->module, list_of_row(self->module, PIECES, row))
            add_content(self, piece.value, lltok_edit_row(self->editor, piece.value));
    }
}

/// LLVM prints a node right before those that it leads to, and a view scans rows fastest in order.
/// So the next row goes first if it is needed, where the order of uses does not show in the text.
static void follow_next_node(struct document *self, uint32_t row) {
    if (self->module->flags & LLTOK_STRIP_DEBUG || row + 1 == row_count(self->ir) ||
        row_at(self->ir, ++row)->kind != LLTOK_ENTITY_METADATA ||
        state_of(self->module, row)->edited != NOT_EDITED)
        return;
    const struct use *use = find_use(self, row_at(self->ir, row)->symbol);
    if (use && row_of_symbol(self->ir, use->symbol) == row)
        include_row(self, row);
}

void lltok_add_needs(struct document *self) {
    while (!lacks_memory(self->ir)) {
        if (self->contents_followed < content_count(self)) {
            const struct edited edited = content_at(self, self->contents_followed++);
            lltok_use_references(self, edited);
            if (edited.kind == LLTOK_ENTITY_METADATA)
                follow_next_node(self, edited.row);
        } else if (self->uses_followed < ITEM_COUNT(struct use, self->uses)) {
            follow_use(self, ITEMS(struct use, self->uses)[self->uses_followed++]);
        } else {
            break;
        }
    }
}

/// The variable of which the content declares an alias, or NO_SYMBOL.
static symbol_id variable_of_declaration(const struct document *self, struct edited edited) {
    return edited.is_declaration && !is_used_as(self, edited.symbol, IS_WHOLE)
               ? variable_behind(self->ir, row_of_symbol(self->ir, edited.symbol))
               : NO_SYMBOL;
}

void lltok_keep_aliases(struct document *self) {
    const size_t count = content_count(self);
    size_t names = 0;
    for (size_t i = 0; i < count; i++) {
        const symbol_id variable = variable_of_declaration(self, content_at(self, i));
        if (variable != NO_SYMBOL)
            names += find_use(self, variable) ? 2 : 1;
    }
    self->keeps_aliases = names > 1;
    for (size_t i = 0; i < count && self->keeps_aliases; i++)
        if (variable_of_declaration(self, content_at(self, i)) != NO_SYMBOL)
            include_row(self, row_of_symbol(self->ir, content_at(self, i).symbol));
    lltok_add_needs(self);
}

bool lltok_loses_local_linkage(const struct document *self, struct edited edited) {
    const uint32_t row = space_of(edited.symbol) == SPACE_GLOBAL
                             ? row_of_symbol(self->ir, edited.symbol)
                             : LLTOK_NONE;
    return row != LLTOK_NONE && is_local_linkage(row_at(self->ir, row)->word) &&
           (edited.kind == LLTOK_SYMBOL_FUNCTION || edited.is_declaration ||
            has_fact(self->module, row, IS_CHOSEN | IS_WRITABLE));
}

/// An optimizer does not see that assembly names a global. A private one has a prefix there.
static bool is_for_assembly(const struct document *self, struct edited edited) {
    if (edited.kind > LLTOK_SYMBOL_IFUNC || !(self->module->flags & LLTOK_REWRITE_STANDALONE) ||
        edited.row == LLTOK_NONE)
        return false;
    return (is_used_as(self, edited.symbol, IS_OPERAND) &&
            lltok_loses_local_linkage(self, edited)) ||
           (edited.kind > LLTOK_SYMBOL_FUNCTION &&
            row_at(self->ir, edited.row)->word == LLTOK_WORD_internal &&
            is_used_as(self, edited.symbol, IS_QUOTED));
}

/// A radix sort, since debug information gives a small function many thousands of contents.
static void sort_contents(struct document *self) {
    const size_t count = content_count(self), size = self->contents.size;
    if (count < 2 || (self->ir->out_of_memory |= !buffer_reserve(&self->contents, size)))
        return;
    struct content *from = ITEMS(struct content, self->contents), *to = from + count;
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= from[i].place ^ from->place;
    while (varying) {
        const unsigned shift = lowest_one(varying);
        const size_t mask = count < 64 ? 15 : 255;
        uint32_t starts[256 + 1];
        memset(starts, 0, (mask + 2) * sizeof *starts);
        for (size_t i = 0; i < count; i++)
            starts[(from[i].place >> shift & mask) + 1]++;
        for (size_t digit = 1; digit <= mask; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i].place >> shift & mask]++] = from[i];
        varying &= ~((uint64_t)mask << shift);
        struct content *sorted = to;
        to = from;
        from = sorted;
    }
    memmove(self->contents.data, from, size);
}

void lltok_arrange(struct document *self) {
    struct content *contents = ITEMS(struct content, self->contents);
    size_t count = 0;
    for (size_t i = 0; i < content_count(self); i++) {
        const struct edited edited = content_at(self, i);
        if (is_for_assembly(self, edited))
            contents[i].edited = lltok_edit_for_assembly(self->editor, edited);
        if (!edited.is_declaration || !is_used_as(self, edited.symbol, IS_WHOLE))
            contents[count++] = contents[i];
    }
    self->contents.size = count * sizeof *contents;
    sort_contents(self);
}

static int compare_indexes(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

void lltok_sort_indexes(struct buffer *indexes) {
    if (indexes->size > 0)
        qsort(indexes->data, ITEM_COUNT(uint32_t, *indexes), sizeof(uint32_t), compare_indexes);
}
