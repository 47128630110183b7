// Gathers the symbols and calls of modules. link.c resolves them.
#include "analysis/calls.h"

#include "analysis/facts.h"
#include "ir/debug_info.h"
#include "ir/layout.h"

struct gatherer {
    struct call_graph *graph;
    struct facts *facts;
    uint32_t file;
    uint32_t first_place;
    uint32_t *node_of_row; ///< One more than its node, or 0.
    bool wants_source, adds_underscore;
    struct buffer name;
};

static uint32_t intern(struct gatherer *self, const char *bytes, size_t size) {
    const int64_t string = lltok_intern(&self->graph->strings, bytes, size);
    self->facts->ir->out_of_memory |= string == NOT_INTERNED;
    return (uint32_t)string;
}

/// Mach-O and 32-bit Windows put an underscore before each name.
static bool adds_underscore(const struct ir *ir) {
    const struct layout_text layout = lltok_layout_of(ir);
    for (const char *at = layout.at; layout.end - at >= 3; at++)
        if (memcmp(at, "m:o", 3) == 0 || memcmp(at, "m:x", 3) == 0)
            return true;
    return false;
}

static enum strength strength_of(const struct row *row) {
    if (row->kind == LLTOK_ENTITY_LOOP || space_of(row->symbol) != SPACE_GLOBAL)
        return STRENGTH_LOCAL;
    if (!(row->flags & ROW_IS_DEFINED))
        return STRENGTH_DECLARED;
    switch (row->word) {
    case LLTOK_WORD_private:
    case LLTOK_WORD_internal:
        return STRENGTH_LOCAL;
    case LLTOK_WORD_available_externally:
        return STRENGTH_AVAILABLE;
    case LLTOK_WORD_linkonce:
    case LLTOK_WORD_linkonce_odr:
    case LLTOK_WORD_weak:
    case LLTOK_WORD_weak_odr:
    case LLTOK_WORD_common:
        return STRENGTH_WEAK;
    default:
        return STRENGTH_STRONG;
    }
}

static uint32_t add_node(struct gatherer *self, symbol_id symbol, enum strength strength) {
    struct ir *ir = self->facts->ir;
    struct buffer *name = &self->name;
    name->size = 0;
    ir->out_of_memory |=
        !buffer_append(name, "_", 1) || !lltok_append_symbol_name(ir, symbol, name);
    if (lacks_memory(ir))
        return LLTOK_NONE;
    // A name that starts with `\01` goes into the object file as the rest of it is.
    const size_t skipped = name->data[1] == '\1' ? 2 : !self->adds_underscore;
    const struct call_node node = {
        .name = intern(self, name->data + 1, name->size - 1),
        .file = self->file,
        .link_name = intern(self, name->data + skipped, name->size - skipped),
        .target = node_count(self->graph),
        .strength = (uint8_t)strength,
        .is_numbered = symbol != NO_SYMBOL && is_numbered_space(space_of(symbol))};
    ir->out_of_memory |= !buffer_append(&self->graph->nodes, &node, sizeof node);
    return node.target;
}

static uint32_t node_of_row(struct gatherer *self, uint32_t index) {
    const struct row *row = row_at(self->facts->ir, index);
    if (self->node_of_row[index] == 0)
        self->node_of_row[index] =
            add_node(self, name_of_row(self->facts->ir, row), strength_of(row)) + 1;
    return self->node_of_row[index] - 1;
}

/// An alias that leads nowhere stands for itself.
static void add_alias(struct gatherer *self, uint32_t row) {
    struct ir *ir = self->facts->ir;
    const symbol_id symbol = lltok_resolve_alias(ir, row_at(ir, row)->symbol, NULL);
    const uint32_t target_row = symbol == NO_SYMBOL ? LLTOK_NONE : row_of_symbol(ir, symbol);
    const uint32_t alias = node_of_row(self, row);
    const uint32_t target = target_row == LLTOK_NONE ? alias : node_of_row(self, target_row);
    if (lacks_memory(ir))
        return;
    node_at(self->graph, alias)->target = target;
    if (target == alias && lltok_show_entity(self->facts, row))
        lltok_note_gap(self->facts, 0, "the target of an alias");
}

static uint32_t node_of_callee(struct gatherer *self, symbol_id symbol, uint32_t token) {
    const struct ir *ir = self->facts->ir;
    if (row_of_symbol(ir, symbol) != LLTOK_NONE)
        return node_of_row(self, row_of_symbol(ir, symbol));
    if (ir->is_excerpt || is_intrinsic(ir, symbol))
        return add_node(self, symbol, STRENGTH_DECLARED);
    lltok_note_gap(self->facts, token, "where a callee is defined");
    return add_node(self, symbol, STRENGTH_UNKNOWN);
}

static bool is_debug_intrinsic(const struct ir *ir, symbol_id symbol) {
    const struct string_ref name = name_of_symbol(&ir->symbols, symbol);
    return lltok_is_debug_info(DEBUG_FUNCTION, name.data, name.size);
}

static uint32_t type_of_call(struct gatherer *self, uint32_t statement) {
    struct facts *facts = self->facts;
    const struct instruction call = instruction_at(&facts->function, statement);
    const uint32_t name = lltok_name_type(
        facts, lltok_function_type_of_call(&facts->function, &call), call.span.first);
    size_t size = 0;
    const char *text = name == LLTOK_NONE ? NULL : interned_string(&facts->type_names, name, &size);
    return text ? intern(self, text, size) : LLTOK_NONE;
}

static void add_body(struct gatherer *self, uint32_t caller) {
    struct facts *facts = self->facts;
    const lltok_syntax *syntax = facts->view->syntax;
    const lltok_entity *entity = entity_of(facts->view);
    struct position at = facts->position;
    for (uint32_t statement = 0; statement < syntax->statement_count; statement++) {
        symbol_id callee = NO_SYMBOL;
        const enum call_kind kind = lltok_kind_of_call(facts, statement, &callee);
        if (kind == NO_CALL || (kind == CALL_INTRINSIC && is_debug_intrinsic(facts->ir, callee)))
            continue;
        const uint32_t token = syntax->statement_first[statement];
        const uint32_t place =
            self->wants_source ? lltok_find_place(facts, syntax, statement) : NO_PLACE;
        advance_in_module(facts->ir, &at, entity->offset + entity->token_start[token]);
        const struct call call = {
            .offset = at.offset,
            .line = at.line,
            .column = at.column,
            .caller = caller,
            .callee = callee == NO_SYMBOL ? LLTOK_NONE : node_of_callee(self, callee, token),
            .type = type_of_call(self, statement),
            .place = is_place(place) ? self->first_place + place : place,
            .kind = (uint8_t)kind};
        facts->ir->out_of_memory |= !buffer_append(&self->graph->calls, &call, sizeof call);
    }
}

bool lltok_add_calls(struct call_graph *self, struct facts *facts, const char *file,
                     bool wants_source) {
    const struct ir *ir = facts->ir;
    if (!buffer_append_padded(&self->scratch, NULL, 0, row_count(ir) * sizeof(uint32_t)))
        return false;
    struct gatherer gatherer = {.graph = self,
                                .facts = facts,
                                .first_place = place_count(&self->sources),
                                .node_of_row = ITEMS(uint32_t, self->scratch),
                                .wants_source = wants_source,
                                .adds_underscore = adds_underscore(ir)};
    gatherer.file = intern(&gatherer, file, strlen(file));
    for (struct row_walk walk = {0}; !lacks_memory(ir) && next_row(ir, &walk);) {
        const struct row *row = row_at(ir, walk.row);
        if (has_body(row) && lltok_show_entity(facts, walk.row) && lltok_find_types(facts))
            add_body(&gatherer, node_of_row(&gatherer, walk.row));
        else if (row->kind == LLTOK_SYMBOL_ALIAS)
            add_alias(&gatherer, walk.row);
        else if (row->kind <= LLTOK_SYMBOL_IFUNC && row->flags & ROW_IS_DEFINED &&
                 strength_of(row) != STRENGTH_LOCAL)
            node_of_row(&gatherer, walk.row);
    }
    buffer_free(&gatherer.name);
    return !lacks_memory(ir) && lltok_append_places(&self->sources, &facts->sources.table);
}

/// Fills the scratch of `more` with the index that each of its strings has in this graph.
static bool move_strings(struct call_graph *self, struct call_graph *more) {
    const size_t count = interned_count(&more->strings);
    if (!buffer_reserve(&more->scratch, count * sizeof(uint32_t)))
        return false;
    for (size_t i = 0, size = 0; i < count; i++) {
        const char *bytes = interned_string(&more->strings, i, &size);
        const int64_t string = lltok_intern(&self->strings, bytes, size);
        if (string == NOT_INTERNED)
            return false;
        ITEMS(uint32_t, more->scratch)[i] = (uint32_t)string;
    }
    return true;
}

bool lltok_move_calls(struct call_graph *self, struct call_graph *more) {
    const uint32_t first_node = node_count(self), first_place = place_count(&self->sources);
    if (first_node + (uint64_t)node_count(more) > INT32_MAX || !move_strings(self, more))
        return false;
    const uint32_t *strings = ITEMS(uint32_t, more->scratch);
    for (uint32_t i = 0; i < node_count(more); i++) {
        struct call_node *node = node_at(more, i);
        node->name = strings[node->name];
        node->file = strings[node->file];
        node->link_name = strings[node->link_name];
        node->target += first_node;
    }
    for (size_t i = 0; i < call_count(more); i++) {
        struct call *call = call_at(more, i);
        call->caller += first_node;
        call->callee += call->callee == LLTOK_NONE ? 0 : first_node;
        call->type = call->type == LLTOK_NONE ? LLTOK_NONE : strings[call->type];
        call->place += is_place(call->place) ? first_place : 0;
    }
    const bool has_room = buffer_append(&self->nodes, more->nodes.data, more->nodes.size) &&
                          buffer_append(&self->calls, more->calls.data, more->calls.size) &&
                          lltok_append_places(&self->sources, &more->sources);
    more->nodes.size = more->calls.size = 0;
    interner_clear(&more->strings);
    source_table_clear(&more->sources);
    return has_room;
}

void lltok_free_call_graph(struct call_graph *self) {
    buffer_free(&self->nodes);
    buffer_free(&self->calls);
    buffer_free(&self->scratch);
    interner_free(&self->strings);
    source_table_free(&self->sources);
}
