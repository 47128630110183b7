#include "tools/rewrite/editor.h"

#include "ir/debug_info.h"
#include "ir/ends.h"
#include "ir/evaluate.h"
#include "ir/quoted_names.h"

void lltok_clear_editor(struct editor *self) {
    interner_clear(&self->block_keys);
    self->edited.size = self->text.size = self->references.size = 0;
    self->block_addresses.size = self->scratch.size = 0;
    self->is_too_large = false;
    self->ir->out_of_memory |= !buffer_reserve(&self->text, 0);
}

void lltok_free_editor(struct editor *self) {
    FREE_BUFFERS(&self->edited, &self->text, &self->references, &self->scratch,
                 &self->block_addresses, &self->edits, &self->values, &self->numbers, &self->items,
                 &self->bytes);
    interner_free(&self->block_keys);
}

// References.

static enum reference_role role_of_name(const lltok_syntax *syntax, uint32_t name) {
    switch (syntax->name_role[name]) {
    case LLTOK_NAME_CALLEE:
        return AS_CALLEE;
    case LLTOK_NAME_GLOBAL:
        return lltok_needs_definition(syntax, name) ? AS_DEFINITION : AS_USE;
    case LLTOK_NAME_COMDAT:
        return is_own_comdat(syntax->entity, syntax->name_token[name]) ? AS_OWN_COMDAT : AS_USE;
    default:
        return AS_USE;
    }
}

static void refer_to_name(struct editor *self, const lltok_syntax *syntax, uint32_t name) {
    const uint32_t token = syntax->name_token[name];
    refer_to(self, token,
             syntax->name_role[name] == LLTOK_NAME_OWN ? self->symbol
                                                       : symbol_or_comdat_at(self->view, token),
             role_of_name(syntax, name));
}

/// `roles` has a bit for each role of a name that is to be a reference. Which names have one cannot
/// be predicted, so they are listed without a branch first.
static void refer_to_names(struct editor *self, uint32_t roles) {
    const lltok_syntax *syntax = self->view->syntax;
    const uint8_t *role = syntax->name_role, *edits = edits_of(self);
    const uint32_t *token = syntax->name_token;
    uint32_t listed[256];
    for (uint32_t name = 0, total = syntax->name_count; name < total;) {
        size_t count = 0;
        for (const size_t end = min_size(total, name + COUNT_OF(listed)); name < end; name++) {
            listed[count] = name;
            count += (roles >> role[name] & !(edits[token[name]] & EDIT_DROP)) ? 1 : 0;
        }
        for (size_t i = 0; i < count && token[listed[i]] < self->end; i++)
            refer_to_name(self, syntax, listed[i]);
    }
}

static void refer_to_quoted_name(void *editor, const char *name, size_t size) {
    struct editor *self = editor;
    struct reference reference = {
        .symbol = lltok_symbol_named(&self->ir->symbols, SPACE_GLOBAL, name, size),
        .role = AS_QUOTED_NAME};
    append(self->ir, &self->references, &reference, sizeof reference);
    // `.symver` and `.set` want a definition.
    reference.role = AS_DEFINITION;
    if (self->entity->kind == LLTOK_ENTITY_DIRECTIVE)
        append(self->ir, &self->references, &reference, sizeof reference);
}

static void refer_to_assembly_operands(struct editor *self) {
    const lltok_syntax *syntax = self->view->syntax;
    uint32_t call = 0, name = 0;
    FOR_EACH_WITH (at, syntax->operand_role, syntax->operand_count, LLTOK_OPERAND_CALLEE) {
        if (self->entity->token_kind[syntax->operand_first[at]] != LLTOK_WORD_asm)
            continue;
        while (syntax->statement_operands[call + 1] <= at)
            call++;
        const struct span span = span_of_statement(syntax, call);
        for (; name < syntax->name_count && syntax->name_token[name] < span.end; name++)
            if (syntax->name_token[name] >= span.first &&
                syntax->name_role[name] == LLTOK_NAME_GLOBAL)
                append(self->ir, &self->references,
                       &(struct reference){0, 0, symbol_at(self->view, syntax->name_token[name]),
                                           AS_OPERAND},
                       sizeof(struct reference));
    }
}

// Deciding.

/// Assembly can take a global's address as a constant only if no other library can replace that
/// global. A local linkage says so, and so does `hidden`, which every release reads.
static void drop_linkage(struct editor *self, const struct property *linkage) {
    const struct properties head = properties_of(self->view->syntax);
    if (has_fact(self->module, self->row, IS_HIDDEN) && !property_in(head, PROPERTY_PREEMPTION) &&
        !property_in(head, PROPERTY_VISIBILITY))
        replace_token(self, linkage->first, BY_KEYWORD | LLTOK_WORD_hidden);
    else
        drop_tokens(self, span_of_property(linkage));
}

/// An optimizer deletes what no other module can use, and takes a variable that none can write for
/// a constant. The rest of the module is such a user of a stand-alone definition.
static void export_definition(struct editor *self) {
    const lltok_entity *entity = self->entity;
    const struct properties head = properties_of(self->view->syntax);
    const struct property *linkage = property_in(head, PROPERTY_LINKAGE);
    const struct property *storage = property_in(head, PROPERTY_STORAGE);
    const bool is_writable = storage && entity->token_kind[storage->first] == LLTOK_WORD_global;
    add_facts(self->module, self->row, is_writable ? IS_WRITABLE : 0);
    if (!linkage)
        return;
    const struct property *imported = property_in(head, PROPERTY_DLL_STORAGE);
    const bool is_kept =
        entity->kind == LLTOK_SYMBOL_FUNCTION || has_fact(self->module, self->row, IS_CHOSEN);
    const lltok_kind word = entity->token_kind[linkage->first];
    if (is_kept && (word == LLTOK_WORD_linkonce || word == LLTOK_WORD_linkonce_odr)) {
        replace_token(self, linkage->first,
                      BY_KEYWORD |
                          (word == LLTOK_WORD_linkonce ? LLTOK_WORD_weak : LLTOK_WORD_weak_odr));
    } else if (is_local_linkage(word) ? is_kept || is_writable
                                      : is_kept && word == LLTOK_WORD_available_externally) {
        drop_linkage(self, linkage);
        if (imported)
            drop_tokens(self, span_of_property(imported));
    }
}

static bool drops_entity(struct editor *self, const lltok_entity *entity) {
    const bool strips_debug = self->flags & LLTOK_STRIP_DEBUG;
    switch (entity->kind) {
    case LLTOK_SYMBOL_FUNCTION:
        return strips_debug && !entity->defined &&
               lltok_is_debug_info(DEBUG_FUNCTION, entity->name, entity->name_size);
    case LLTOK_ENTITY_NAMED_METADATA:
        return strips_debug &&
               lltok_is_debug_info(DEBUG_NAMED_NODE, entity->name, entity->name_size);
    case LLTOK_ENTITY_SUMMARY:
        return rearranges(self->flags);
    case LLTOK_ENTITY_DIRECTIVE:
        if (lltok_word_of_directive(entity->text, entity->size) == LLTOK_WORD_source_filename)
            return self->flags & LLTOK_REWRITE_NORMALIZE;
        return rearranges(self->flags) &&
               find_property(parse(self, PARSE_HEAD), PROPERTY_USE_ORDER);
    default:
        return false;
    }
}

static enum depth depth_for(const struct editor *self, const lltok_entity *entity) {
    if (self->flags & LLTOK_REWRITE_COMPLETE)
        return PARSE_DETAILS;
    const bool needs_details = self->flags & LLTOK_STRIP_ATTRIBUTES ||
                               (self->flags & LLTOK_REWRITE_STANDALONE && entity->linkage);
    if (self->flags & (LLTOK_STRIP_NAMES | LLTOK_REWRITE_STANDALONE) || is_node(entity->kind))
        return needs_details ? PARSE_DETAILS : PARSE_OPERANDS;
    return needs_details ? PARSE_SHAPES : PARSE_METADATA;
}

/// Of what can be stripped by itself, a node has only metadata and the addresses of blocks.
static bool needs_syntax(const struct editor *self, const lltok_entity *entity) {
    if (self->flags & (LLTOK_STRIP_DEBUG | LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_COMPLETE))
        return true;
    return is_node(entity->kind) ? self->block_addresses.size > 0
                                 : self->flags & (LLTOK_STRIP_ATTRIBUTES | LLTOK_STRIP_NAMES);
}

static bool start_edits(struct editor *self, symbol_id symbol, uint32_t row) {
    const lltok_entity *entity = self->entity;
    self->symbol = symbol;
    self->row = row;
    self->end = entity->token_count;
    self->is_dropped = self->renumbers = self->has_debug_info = false;
    self->loop_count = 0;
    self->ir->out_of_memory |=
        !buffer_append_padded(&self->edits, NULL, 0, entity->token_count + sizeof(uint64_t)) ||
        !buffer_reserve(&self->values, (entity->token_count + (size_t)1) * sizeof(uint32_t));
    return !lacks_memory(self->ir);
}

static void finish_edits(struct editor *self) {
    if (self->flags & LLTOK_REWRITE_COMPLETE && !is_node(self->entity->kind))
        lltok_drop_dangling(self);
    if (self->flags & LLTOK_STRIP_ATTRIBUTES && !is_node(self->entity->kind))
        lltok_strip_attributes(self);
    if (rearranges(self->flags))
        refer_to_names(self, 1 << LLTOK_NAME_OWN | 1 << LLTOK_NAME_GLOBAL | 1 << LLTOK_NAME_CALLEE |
                                 1 << LLTOK_NAME_TYPE | 1 << LLTOK_NAME_COMDAT |
                                 1 << LLTOK_NAME_METADATA | 1 << LLTOK_NAME_ATTRIBUTES);
    else if (self->flags & LLTOK_STRIP_DEBUG && !is_lone(self->flags))
        refer_to_names(self, 1 << LLTOK_NAME_METADATA);
}

void lltok_decide_edits(struct editor *self, symbol_id symbol, uint32_t row) {
    const lltok_entity *entity = self->entity;
    const lltok_syntax *syntax = self->view->syntax;
    if (!start_edits(self, symbol, row))
        return;
    const bool is_chosen = is_lone(self->flags) || has_fact(self->module, row, IS_CHOSEN);
    if ((self->is_dropped = !is_chosen && drops_entity(self, entity)))
        return;
    if (self->flags & LLTOK_STRIP_DEBUG && !is_node(entity->kind))
        lltok_parse_and_strip_metadata(self, depth_for(self, entity));
    else if (needs_syntax(self, entity))
        parse(self, depth_for(self, entity));
    if (is_node(entity->kind) && row != LLTOK_NONE)
        lltok_edit_node(self);
    if (self->flags & LLTOK_STRIP_NAMES)
        lltok_strip_names(self);
    if (rearranges(self->flags)) // The order of uses is that of the whole module.
        FOR_EACH_WITH (at, syntax->statement_kind, syntax->statement_count,
                       LLTOK_STATEMENT_USE_LIST)
            drop_line(self, span_of_statement(syntax, at));
    if (self->flags & LLTOK_REWRITE_STANDALONE && entity->linkage && entity->defined)
        export_definition(self);
    finish_edits(self);
}

// Edited entities.

static uint32_t carry_out_edits(struct editor *self) {
    if (self->is_dropped || lacks_memory(self->ir))
        return DROPPED;
    struct edited edited = {.start = self->text.size,
                            .first_reference = ITEM_COUNT(struct reference, self->references),
                            .symbol = self->symbol,
                            .row = self->row,
                            .kind = (uint8_t)self->entity->kind,
                            .awaits_loops = self->loop_count > 0 && self->has_debug_info};
    if (self->flags & LLTOK_REWRITE_NORMALIZE)
        lltok_write_normal_layout(self);
    else
        lltok_write_in_place(self);
    if (rearranges(self->flags))
        lltok_find_quoted_names(
            &(struct quoted_names){self->ir, &self->bytes, refer_to_quoted_name, self},
            self->entity, self->end);
    if (self->flags & LLTOK_REWRITE_STANDALONE && edited.kind == LLTOK_SYMBOL_FUNCTION)
        refer_to_assembly_operands(self);
    self->is_too_large |= self->text.size - edited.start > UINT32_MAX;
    edited.size = (uint32_t)(self->text.size - edited.start);
    edited.reference_count =
        (uint32_t)(ITEM_COUNT(struct reference, self->references) - edited.first_reference);
    append(self->ir, &self->edited, &edited, sizeof edited);
    return lacks_memory(self->ir) || self->is_too_large
               ? DROPPED
               : (uint32_t)ITEM_COUNT(struct edited, self->edited) - 1;
}

uint32_t lltok_edit(struct editor *self, symbol_id symbol, uint32_t row) {
    lltok_decide_edits(self, symbol, row);
    return carry_out_edits(self);
}

uint32_t lltok_edit_row(struct editor *self, uint32_t row) {
    struct row_state *state = state_of(self->module, row);
    if (state->edited != NOT_EDITED)
        return state->edited;
    if (!lltok_view_entity(self->view, row))
        return DROPPED;
    if (self->entity->kind == LLTOK_SYMBOL_TYPE && self->flags & LLTOK_REWRITE_STANDALONE &&
        !lltok_defines_struct(self->entity))
        state->facts |= IS_TYPE_ALIAS;
    return state->edited = lltok_edit(self, row_at(self->ir, row)->symbol, row);
}

uint32_t lltok_edit_for_assembly(struct editor *self, struct edited usual) {
    const uint32_t row = usual.row;
    const enum row_list list = usual.is_declaration ? IMPORT : EXPORT;
    if (!list_of_row(self->module, list, row)) {
        struct row_state *state = state_of(self->module, row), before = *state;
        *state = (struct row_state){before.facts | IS_CHOSEN | IS_HIDDEN, NOT_EDITED};
        lltok_prepend_to_row(self->module, list, row,
                             usual.is_declaration ? lltok_edit_head(self, row)
                                                  : lltok_edit_row(self, row));
        *state = before;
    }
    return lacks_memory(self->ir)
               ? DROPPED
               : first_cell(self->module, list_of_row(self->module, list, row)).value;
}

uint32_t lltok_edit_scratch(struct editor *self, uint32_t kind, symbol_id symbol) {
    const struct entity head = {.view = {.kind = kind, .name = ""}};
    const bool is_scanned = lltok_view_text(self->view, &self->scratch, &head);
    self->scratch.size = 0;
    return is_scanned ? lltok_edit(self, symbol, LLTOK_NONE) : DROPPED;
}

uint32_t lltok_edit_head(struct editor *self, uint32_t row) {
    const lltok_syntax *syntax = self->view->syntax;
    if (!lltok_view_row(self->view, row, PARSE_HEAD) || !find_property(syntax, PROPERTY_BODY) ||
        !start_edits(self, row_at(self->ir, row)->symbol, row))
        return DROPPED;
    const struct properties head = properties_of(syntax);
    replace_token(self, 0, BY_KEYWORD | LLTOK_WORD_declare);
    for (const struct property *at = head.first; at < head.end; at++) {
        if (at->role == PROPERTY_LINKAGE)
            drop_linkage(self, at);
        else if (at->role == PROPERTY_COMDAT || at->role == PROPERTY_PREFIX ||
                 at->role == PROPERTY_PROLOGUE || at->role == PROPERTY_PERSONALITY ||
                 at->role == PROPERTY_BODY)
            self->end = (uint32_t)min_size(self->end, at->first);
    }
    for (uint32_t operand = 0; operand < syntax->operand_count; operand++) {
        if (syntax->operand_role[operand] == LLTOK_OPERAND_PARAMETER)
            drop_tokens(self, span_of_operand(syntax, operand));
        else if (syntax->operand_role[operand] == LLTOK_OPERAND_ATTACHMENT)
            self->end = (uint32_t)min_size(self->end, syntax->operand_first[operand]);
    }
    finish_edits(self);
    return mark_declaration(self, carry_out_edits(self));
}

void lltok_forget_edited(struct editor *self, uint32_t index) {
    if (index >= ITEM_COUNT(struct edited, self->edited))
        return;
    self->text.size = (size_t)edited_at(self, index).start;
    self->references.size =
        (size_t)edited_at(self, index).first_reference * sizeof(struct reference);
    self->edited.size = index * sizeof(struct edited);
}
