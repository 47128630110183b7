// What is named at an offset, where it is defined, and where it is used.
#include "lex/scan/reference.h"
#include "support/sorted.h"
#include "tools/module/changes.h"
#include "tools/module/module.h"
#include "tools/module/queries.h"

/// What a search is about.
struct subject {
    lltok_place place; ///< Its role is 0 if nothing is named there.
    /// NO_SYMBOL for a local. For a block of another function, that function.
    symbol_id symbol;
    const lltok_syntax *syntax; ///< That holds the place.
};

static lltok_place place_of_token(const lltok_entity *entity, uint32_t token, uint32_t role,
                                  uint32_t local) {
    return (lltok_place){.offset = entity->offset + entity->token_start[token],
                         .length = token_length(entity, token),
                         .token_kind = entity->token_kind[token],
                         .role = role,
                         .local = local};
}

static lltok_place place_of_name(const lltok_syntax *syntax, uint32_t row) {
    lltok_place place = place_of_token(syntax->entity, syntax->name_token[row],
                                       syntax->name_role[row], syntax->name_local[row]);
    place.entity_kind = place.role == LLTOK_NAME_OWN ? syntax->entity->kind : 0;
    return place;
}

static lltok_place place_of_local(const lltok_syntax *syntax, uint32_t local) {
    const lltok_entity *entity = syntax->entity;
    if (syntax->local_token[local] != LLTOK_NONE)
        return place_of_token(entity, syntax->local_token[local], LLTOK_NAME_OWN, local);
    const uint32_t row = syntax->local_row[local], kind = syntax->local_kind[local];
    const uint32_t token = kind == LLTOK_LOCAL_PARAMETER ? syntax->operand_type_first[row]
                           : kind == LLTOK_LOCAL_BLOCK   ? syntax->block_first[row]
                                                         : syntax->statement_first[row];
    size_t size = 0; // A parameter's name would follow its type and attributes.
    if (kind == LLTOK_LOCAL_PARAMETER)
        lltok_entity_text(entity, token, syntax->operand_end[row], &size);
    return (lltok_place){.offset = entity->offset + entity->token_start[token] + size,
                         .role = LLTOK_NAME_OWN,
                         .local = local};
}

/// The symbol of a token, where a summary such as `^4` counts as named metadata. NO_SYMBOL if it is
/// no name.
static symbol_id symbol_of_text(struct ir *ir, lltok_kind kind, const char *text, size_t length) {
    if (kind != LLTOK_KIND_SUMMARY_ID)
        return lltok_symbol_of_token(&ir->symbols, kind, text, length);
    while (length > 2 && text[1] == '0')
        text++, length--;
    return lltok_symbol_named(&ir->symbols, SPACE_NAMED_NODE, text + 1, length - 1);
}

/// For a block of another function, that function. NO_SYMBOL for any other local.
static symbol_id symbol_of_name(struct ir *ir, const lltok_syntax *syntax, uint32_t row) {
    const lltok_entity *entity = syntax->entity;
    row -= syntax->name_role[row] == LLTOK_NAME_FOREIGN_BLOCK && row > 0;
    const uint32_t token = syntax->name_token[row];
    if (syntax->name_role[row] >= LLTOK_NAME_LOCAL && syntax->name_role[row] < LLTOK_NAME_GLOBAL)
        return NO_SYMBOL;
    return is_own_comdat(entity, token)
               ? lltok_symbol_named(&ir->symbols, SPACE_COMDAT, entity->name, entity->name_size)
               : symbol_of_text(ir, entity->token_kind[token], token_text(entity, token),
                                token_length(entity, token));
}

/// It leaves the caller's entity alone.
static const lltok_syntax *syntax_of_row(struct contents *contents, uint32_t row) {
    struct row_reader *callers = &contents->for_caller;
    return lltok_read_row(
        contents, callers->has_row && callers->view->row == row ? callers : &contents->for_searches,
        row);
}

// What is at an offset.

/// NULL if no entity holds the byte.
static const lltok_syntax *syntax_at(struct contents *contents, uint64_t offset) {
    const struct section *section = lltok_section_at(contents, offset);
    const uint32_t row = lltok_row_from(contents->ir, section, offset);
    return row < section->rows.end && offset_of_row(contents->ir, row) <= offset
               ? syntax_of_row(contents, row)
               : NULL;
}

static void identify_byte(struct contents *contents, uint64_t offset, struct subject *subject) {
    const lltok_syntax *syntax = subject->syntax = syntax_at(contents, offset);
    if (!syntax || syntax->entity->token_count == 0)
        return;
    const lltok_entity *entity = syntax->entity;
    uint64_t at = offset - entity->offset;
    uint32_t token = last_within(entity->token_start, entity->token_count, at);
    if (at >= (uint64_t)entity->token_start[token] + token_length(entity, token))
        return;
    uint32_t rows = count_below(syntax->name_token, syntax->name_count, token + 1);
    if (rows > 0 && syntax->name_token[rows - 1] == token) {
        subject->place = place_of_name(syntax, rows - 1);
        subject->symbol = symbol_of_name(contents->ir, syntax, rows - 1);
        return;
    }
    for (uint32_t local = 0; local < syntax->local_count; local++)
        if (syntax->local_token[local] == token)
            subject->place = place_of_local(syntax, local);
}

static struct subject identify(struct contents *contents, uint64_t offset) {
    struct subject subject = {.place.local = LLTOK_NONE, .symbol = NO_SYMBOL};
    identify_byte(contents, offset, &subject);
    // An unwritten definition counts only if it is used, since most entry blocks have one.
    const lltok_syntax *syntax = subject.place.role ? NULL : subject.syntax;
    for (uint32_t local = 0; syntax && local < syntax->local_count; local++)
        if (syntax->local_token[local] == LLTOK_NONE &&
            syntax->local_first_use[local] != LLTOK_NONE &&
            place_of_local(syntax, local).offset == offset)
            subject.place = place_of_local(syntax, local);
    if (!subject.place.role && offset > 0)
        identify_byte(contents, offset - 1, &subject);
    return subject;
}

static lltok_status check_arguments(const lltok_module *module, uint64_t offset,
                                    const lltok_place **first) {
    if (!module || !first)
        return LLTOK_ERROR_ARGUMENT;
    *first = NULL;
    return offset > module->contents->size ? LLTOK_ERROR_RANGE : LLTOK_OK;
}

lltok_status lltok_module_find_name(lltok_module *module, uint64_t offset,
                                    const lltok_place **name) {
    const lltok_status status = check_arguments(module, offset, name);
    if (status)
        return status;
    const struct subject subject = identify(module->contents, offset);
    if (subject.place.role)
        lltok_add_place(module, subject.place);
    return lltok_give_places(module, name);
}

// Definitions.

/// The section's first or last row for the symbol, or LLTOK_NONE.
static uint32_t definer_in(const struct ir *ir, const struct section *section, symbol_id symbol,
                           bool wants_last) {
    uint32_t found = LLTOK_NONE;
    for (uint32_t row = section->rows.first; row < section->rows.end; row++)
        if (row_at(ir, row)->symbol == symbol && !(row_at(ir, row)->flags & ROW_IS_NAMELESS) &&
            (wants_last || found == LLTOK_NONE))
            found = row;
    return found;
}

/// The row that a use at this offset refers to, or LLTOK_NONE.
static uint32_t find_definer(struct contents *contents, symbol_id symbol, uint64_t use) {
    struct section *section = lltok_section_at(contents, use);
    lltok_bind_module(contents, section);
    uint32_t row = row_of_symbol(contents->ir, symbol);
    if (symbol == NO_SYMBOL ||
        lltok_find_interned(&contents->dumped_symbols, (const char *)&symbol, sizeof symbol) < 0)
        return row;
    // A dump of a log leaves out much that an earlier one has, or else a later one.
    for (const struct section *at = section; row == LLTOK_NONE && at > first_section(contents);)
        row = definer_in(contents->ir, --at, symbol, true);
    while (row == LLTOK_NONE && ++section < sections_end(contents))
        row = definer_in(contents->ir, section, symbol, false);
    return row;
}

static void add_own_name(lltok_module *module, uint32_t row) {
    struct ir *ir = module->contents->ir;
    struct view *view = lltok_start_nested_view(ir);
    const struct property *name = view && row != LLTOK_NONE && lltok_view_row(view, row, PARSE_HEAD)
                                      ? find_property(view->syntax, PROPERTY_NAME)
                                      : NULL;
    if (name) {
        lltok_place place =
            place_of_token(entity_of(view), name->first, LLTOK_NAME_OWN, LLTOK_NONE);
        place.entity_kind = entity_of(view)->kind;
        lltok_add_place(module, place);
    }
    end_nested_view(ir);
}

/// The block that a token such as `%a` names in the function, whose syntax it stores.
static uint32_t find_foreign_block(struct contents *contents, symbol_id function, lltok_place use,
                                   const lltok_syntax **syntax) {
    const uint32_t row = find_definer(contents, function, use.offset);
    const struct segment *segment = lltok_segment_at(contents, use.offset);
    *syntax = row == LLTOK_NONE ? NULL : lltok_read_row(contents, &contents->for_searches, row);
    return *syntax ? lltok_find_local(contents->for_searches.view, use.token_kind,
                                      scanned_text(segment) + (use.offset - segment->offset),
                                      (size_t)use.length)
                   : LLTOK_NONE;
}

/// If the subject is a block of another function, it becomes that block's definition.
static struct subject identify_in_owner(struct contents *contents, uint64_t offset) {
    struct subject subject = identify(contents, offset);
    if (subject.place.role != LLTOK_NAME_FOREIGN_BLOCK)
        return subject;
    const uint32_t local =
        find_foreign_block(contents, subject.symbol, subject.place, &subject.syntax);
    subject.symbol = NO_SYMBOL;
    if (local != LLTOK_NONE)
        subject.place = place_of_local(subject.syntax, local);
    return subject;
}

lltok_status lltok_module_find_definition(lltok_module *module, uint64_t offset,
                                          const lltok_place **definition) {
    const lltok_status status = check_arguments(module, offset, definition);
    if (status)
        return status;
    const struct subject subject = identify_in_owner(module->contents, offset);
    if (subject.place.role == LLTOK_NAME_OWN)
        lltok_add_place(module, subject.place);
    else if (subject.syntax && subject.place.local != LLTOK_NONE)
        lltok_add_place(module, place_of_local(subject.syntax, subject.place.local));
    else if (subject.symbol != NO_SYMBOL)
        add_own_name(module, find_definer(module->contents, subject.symbol, subject.place.offset));
    return lltok_give_places(module, definition);
}

/// NO_SYMBOL unless all of the text is one name.
static symbol_id symbol_spelled(struct ir *ir, const char *text, size_t length) {
    struct reader reader = {.text = (const uint8_t *)text, .size = length};
    const struct lexeme token =
        text && length > 0 ? lltok_read_token(&reader, 0) : (struct lexeme){0};
    return token.end == length && token.kind != LLTOK_KIND_METADATA_NAME
               ? symbol_of_text(ir, token.kind, text, length)
               : NO_SYMBOL;
}

lltok_status lltok_module_find_spelled(lltok_module *module, const char *text, size_t length,
                                       const lltok_place **definition) {
    if (check_arguments(module, 0, definition))
        return LLTOK_ERROR_ARGUMENT;
    struct contents *contents = module->contents;
    const symbol_id symbol = symbol_spelled(contents->ir, text, length);
    if (symbol == NO_SYMBOL && !lacks_memory(contents->ir))
        return LLTOK_ERROR_ARGUMENT;
    uint32_t row = LLTOK_NONE;
    for (struct section *at = first_section(contents);
         row == LLTOK_NONE && at < sections_end(contents); at++) {
        lltok_bind_module(contents, at);
        row = row_of_symbol(contents->ir, symbol);
    }
    add_own_name(module, row);
    return lltok_give_places(module, definition);
}

/// The dumps of a log show one module over time, so a name is the same in all of them.
static struct sections scope_at(const struct contents *contents, uint64_t offset) {
    return contents->is_log ? (struct sections){first_section(contents), sections_end(contents)}
                            : lltok_module_around(contents, lltok_section_at(contents, offset));
}

lltok_status lltok_find_kind_of_name(lltok_module *module, uint64_t offset, const char *text,
                                     size_t length, uint32_t *kind) {
    struct contents *contents = module->contents;
    const uint32_t row = find_definer(contents, symbol_spelled(contents->ir, text, length), offset);
    *kind = row == LLTOK_NONE ? 0 : row_at(contents->ir, row)->kind;
    return lltok_memory_status(contents);
}

void lltok_extent_of_names(const lltok_module *module, uint64_t offset, uint64_t *start,
                           uint64_t *end) {
    const struct sections scope = scope_at(module->contents, offset);
    *start = scope.first->offset;
    *end = end_of_section(module->contents, scope.end - 1);
}

// References.

struct search {
    lltok_module *module;
    uint64_t start, end;
    symbol_id symbol;
    bool wants_blocks; ///< Of the function with that symbol, and not the symbol itself.
};

static void add_if_within(const struct search *search, lltok_place place) {
    if (place.offset >= search->start && place.offset < search->end)
        lltok_add_place(search->module, place);
}

static void search_row(const struct search *search, uint32_t row) {
    struct contents *contents = search->module->contents;
    const lltok_syntax *syntax = syntax_of_row(contents, row);
    for (uint32_t name = 0; syntax && name < syntax->name_count; name++)
        if ((syntax->name_role[name] == LLTOK_NAME_FOREIGN_BLOCK) == search->wants_blocks &&
            symbol_of_name(contents->ir, syntax, name) == search->symbol)
            add_if_within(search, place_of_name(syntax, name));
}

static void search_around(const struct search *search, uint64_t offset) {
    struct contents *contents = search->module->contents;
    const struct sections scope = scope_at(contents, offset);
    const uint64_t hash = lltok_hash_symbol(contents->ir, search->symbol);
    struct section *at = lltok_section_at(contents, search->start);
    for (at = at < scope.first ? scope.first : at;
         at < scope.end && at->offset < search->end && lltok_index_section(contents->ir, at); at++)
        if (lltok_may_name(at, hash) && (at->names_blocks || !search->wants_blocks))
            for (uint32_t row = at->rows.first; row < at->rows.end; row++)
                search_row(search, row);
}

/// Appends where other entities name a block of the function. With LLTOK_NONE that is any block,
/// and each place gets its block as its local.
static void add_foreign_uses(struct search *search, const lltok_entity *function, uint32_t block) {
    lltok_module *module = search->module;
    const uint64_t owner = function->offset;
    size_t kept = ITEM_COUNT(lltok_place, module->places);
    if (function->kind != LLTOK_SYMBOL_FUNCTION)
        return;
    search->symbol =
        lltok_symbol_of_entity(&module->contents->ir->symbols, function->kind, function->numbered,
                               function->name, function->name_size);
    search->wants_blocks = true;
    search_around(search, owner);
    lltok_place *places = ITEMS(lltok_place, module->places);
    for (size_t i = kept; i < ITEM_COUNT(lltok_place, module->places); i++) {
        const lltok_syntax *syntax = NULL;
        const uint32_t local =
            find_foreign_block(module->contents, search->symbol, places[i], &syntax);
        if (block == LLTOK_NONE)
            places[i].local = local;
        if (local != LLTOK_NONE && (block == LLTOK_NONE || local == block) &&
            syntax->entity->offset == owner)
            places[kept++] = places[i];
    }
    module->places.size = kept * sizeof *places;
}

lltok_status lltok_find_foreign_blocks(lltok_module *module, uint64_t function,
                                       const lltok_place **uses) {
    const lltok_syntax *syntax = syntax_at(module->contents, function);
    if (syntax)
        add_foreign_uses(&(struct search){.module = module, .end = UINT64_MAX}, syntax->entity,
                         LLTOK_NONE);
    return lltok_give_places(module, uses);
}

static int by_offset(const void *left, const void *right) {
    const lltok_place *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void add_references_to_local(struct search *search, const lltok_syntax *syntax,
                                    uint32_t local) {
    struct buffer *places = &search->module->places;
    add_if_within(search, place_of_local(syntax, local));
    for (uint32_t row = syntax->local_first_use[local]; row != LLTOK_NONE;
         row = syntax->name_next_use[row])
        add_if_within(search, place_of_name(syntax, row));
    if (syntax->local_kind[local] == LLTOK_LOCAL_BLOCK)
        add_foreign_uses(search, syntax->entity, local);
    if (places->size > 0)
        qsort(places->data, ITEM_COUNT(lltok_place, *places), sizeof(lltok_place), by_offset);
}

lltok_status lltok_module_find_references(lltok_module *module, uint64_t offset, uint64_t start,
                                          uint64_t end, const lltok_place **references) {
    const lltok_status status = check_arguments(module, offset, references);
    if (status)
        return status;
    const struct subject subject = identify_in_owner(module->contents, offset);
    struct search search = {module, start, end, subject.symbol, false};
    if (subject.syntax && subject.place.local != LLTOK_NONE)
        add_references_to_local(&search, subject.syntax, subject.place.local);
    else if (subject.symbol != NO_SYMBOL)
        search_around(&search, subject.place.offset);
    return lltok_give_places(module, references);
}
