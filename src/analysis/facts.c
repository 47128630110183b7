#include "analysis/facts.h"

#include "ir/evaluate.h"
#include "ir/nodes.h"
#include "ir/spelling.h"
#include "lex/kinds/classes.h"
#include "support/decimal.h"

/// An alias of a type is spelled out, so a few lines can stand for gigabytes. A module's types may
/// take this much text, and this much more for each of its own bytes.
enum { SPELLING_BASE = 1 << 20, SPELLING_RATIO = 16 };

static bool has_memory(struct facts *self, bool has_room) {
    self->ir->out_of_memory |= !has_room;
    return has_room;
}

static bool point_view(struct view **view, struct ir *ir) {
    if (*view && (*view)->ir != ir) {
        lltok_free_view(*view);
        *view = NULL;
    }
    return *view || (*view = lltok_new_view(ir));
}

/// Moves on to the row's position, from the last row's if that is near.
static void locate_row(struct facts *self, uint32_t row) {
    const struct piece *piece = lltok_piece_of_row(self->ir, row);
    const uint64_t offset = piece->position.offset + row_at(self->ir, row)->start;
    if (self->position.offset <= piece->position.offset || self->position.offset > offset)
        self->position = piece->position;
    position_advance(&self->position,
                     piece->text + (self->position.offset - piece->position.offset),
                     (size_t)(offset - self->position.offset));
}

/// Stray tokens may be a definition with a slip in its first word.
static void look_for_strays(struct facts *self) {
    const struct ir *ir = self->ir;
    if (ir->is_excerpt || ir->is_other_language)
        return;
    for (struct row_walk walk = {0}; !self->gap.fact && next_row(ir, &walk);)
        if (row_at(ir, walk.row)->kind == LLTOK_ENTITY_STRAY && lltok_show_entity(self, walk.row))
            lltok_note_gap(self, 0, "the meaning of some text");
}

bool lltok_start_facts(struct facts *self, struct ir *ir) {
    self->ir = ir;
    self->function.defers_globals = true;
    self->progress = NOTHING_READ;
    self->position = (struct position){0};
    self->sources.nodes.size = self->named_types.size = 0;
    source_table_clear(&self->sources.table);
    interner_clear(&self->type_names);
    if (!has_memory(self, point_view(&self->view, ir) && point_view(&self->sources.view, ir)))
        return false;
    look_for_strays(self);
    return !lacks_memory(ir);
}

void lltok_free_facts(struct facts *self) {
    lltok_free_view(self->view);
    lltok_free_view(self->sources.view);
    function_free(&self->function);
    flow_free(&self->flow);
    loops_free(&self->loops);
    source_table_free(&self->sources.table);
    interner_free(&self->type_names);
    struct buffer *buffers[] = {&self->sources.nodes, &self->name, &self->spelling,
                                &self->named_types, &self->vague_blocks};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
}

void lltok_note_gap(struct facts *self, uint32_t token, const char *fact) {
    const lltok_entity *entity = entity_of(self->view);
    if (self->gap.fact)
        return;
    const size_t start = token < entity->token_count ? entity->token_start[token] : 0;
    self->gap = (struct gap){fact, entity->line + count_line_feeds(entity->text, start)};
}

// Entities.

bool lltok_append_symbol_name(const struct ir *ir, symbol_id symbol, struct buffer *out) {
    struct string_ref name = name_of_symbol(&ir->symbols, symbol);
    char digits[MOST_DIGITS];
    if (!name.data && symbol != NO_SYMBOL)
        name = (struct string_ref){
            digits, (size_t)(write_decimal(digits, index_of_symbol(symbol)) - digits)};
    return buffer_append_padded(out, name.data, name.data ? name.size : 0, 1);
}

bool lltok_show_entity(struct facts *self, uint32_t row) {
    if (self->progress != NOTHING_READ && self->view->row == row)
        return true;
    const struct row *facts = row_at(self->ir, row);
    const symbol_id symbol =
        facts->flags & ROW_IS_NAMELESS ? NO_SYMBOL : name_of_row(self->ir, facts);
    self->progress = NOTHING_READ;
    self->has_types = self->has_blocks = false;
    self->name.size = 0;
    if (!has_memory(self, lltok_append_symbol_name(self->ir, symbol, &self->name)) ||
        !lltok_view_tokens(self->view, row))
        return false;
    locate_row(self, row);
    lltok_entity *entity = &self->view->entity.view;
    entity->name = self->name.data;
    entity->name_size = self->name.size;
    entity->numbered = symbol != NO_SYMBOL && is_numbered_space(space_of(symbol));
    entity->line = self->position.line;
    entity->column = self->position.column;
    self->progress = TOKENS_READ;
    return true;
}

bool lltok_find_syntax(struct facts *self) {
    if (self->progress == TOKENS_READ &&
        lltok_parse(self->view->syntax, entity_of(self->view), PARSE_DETAILS) == LLTOK_OK)
        self->progress = SYNTAX_READ;
    return has_memory(self, self->progress == SYNTAX_READ);
}

// Types.

bool lltok_find_types(struct facts *self) {
    if (!self->has_types)
        self->has_types =
            lltok_find_syntax(self) && lltok_read_function(&self->function, self->view);
    return self->has_types;
}

static uint32_t spell_type(struct facts *self, ir_id type) {
    const size_t budget = SPELLING_BASE + SPELLING_RATIO * self->ir->size;
    const size_t limit = budget - min_size(budget, self->type_names.bytes.size);
    self->spelling.size = 0;
    if (limit == 0 || !has_memory(self, lltok_spell_type(self->ir, type, limit, &self->spelling)))
        return LLTOK_NONE;
    const int64_t name = lltok_intern(&self->type_names, self->spelling.data, self->spelling.size);
    return has_memory(self, name != NOT_INTERNED) && self->spelling.size <= limit ? (uint32_t)name
                                                                                  : LLTOK_NONE;
}

uint32_t lltok_name_type(struct facts *self, ir_id type, uint32_t token) {
    struct buffer *known = &self->named_types;
    if (UNLIKELY(type >= ITEM_COUNT(uint32_t, *known))) {
        const size_t more = end_of_pool(&self->ir->pool) * sizeof(uint32_t) - known->size;
        if (!has_memory(self, buffer_append_padded(known, NULL, 0, more)))
            return LLTOK_NONE;
        known->size += more;
    }
    uint32_t *name = &ITEMS(uint32_t, *known)[type];
    if (UNLIKELY(*name == 0) && (type == NO_ID || (*name = spell_type(self, type) + 1) == 0))
        lltok_note_gap(self, token, "a type");
    return *name - 1;
}

ir_id lltok_type_of_callee(struct facts *self, uint32_t statement, ir_id pointer) {
    struct function *function = &self->function;
    if (pointer == NO_ID || !lltok_has_typed_pointers(self->ir))
        return pointer;
    const struct instruction call = instruction_at(function, statement);
    const uint64_t space = number_of(item_at(self->ir, pointer));
    return typed_pointer_type(self->ir, lltok_function_type_of_call(function, &call), space);
}

ir_id lltok_type_of_row(struct ir *ir, uint32_t row) {
    struct view *view = lltok_start_nested_view(ir);
    ir_id type = NO_ID;
    if (view && lltok_view_row(view, row, PARSE_HEAD))
        type = row_at(ir, row)->kind == LLTOK_SYMBOL_TYPE ? lltok_read_type_definition(view)
                                                          : lltok_read_global(view).type;
    end_nested_view(ir);
    return type;
}

// Control flow.

/// Marks the locals that another definition shares a name with. Uses lead to the first of them.
static bool find_repeated_names(struct facts *self, bool *is_repeated) {
    const lltok_syntax *syntax = self->view->syntax;
    bool has_any = false;
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        const uint32_t local = syntax->block_local[block], token = syntax->local_token[local];
        if (token == LLTOK_NONE || syntax->local_first_use[local] != LLTOK_NONE)
            continue;
        const uint32_t first = local_named_at(self->view, token);
        if (first < local)
            has_any = is_repeated[first] = true;
    }
    return has_any;
}

static bool names_its_targets(const struct facts *self, uint32_t block, const bool *is_repeated) {
    const lltok_syntax *syntax = self->view->syntax;
    const uint32_t last = lltok_terminator_of(&self->function, block);
    if (last == LLTOK_NONE || syntax->statement_kind[last] == LLTOK_STATEMENT_OPAQUE)
        return false;
    for (uint32_t operand = syntax->statement_operands[last];
         operand < syntax->statement_operands[last + 1]; operand++)
        if (syntax->operand_role[operand] == LLTOK_OPERAND_BLOCK &&
            (block_of_operand(&self->function, operand) == LLTOK_NONE ||
             is_repeated[syntax->operand_local[operand]]))
            return false;
    return true;
}

static void find_vague_blocks(struct facts *self) {
    const lltok_syntax *syntax = self->view->syntax;
    const lltok_entity *entity = entity_of(self->view);
    bool *is_vague = ITEMS(bool, self->vague_blocks), *is_repeated = is_vague + syntax->block_count;
    // A loop's blocks in a log lack the rest of their function, as a body that is cut short does.
    self->has_whole_graph = !find_repeated_names(self, is_repeated) &&
                            entity->kind == LLTOK_SYMBOL_FUNCTION && has_closed_body(syntax);
    struct syntax_errors errors = errors_of(syntax);
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        is_vague[block] = !names_its_targets(self, block, is_repeated);
        for (; errors.first < errors.end && errors.first->token < syntax->block_end[block];
             errors.first++)
            is_vague[block] |= errors.first->statement == syntax->block_statements[block + 1] - 1;
        if (is_vague[block]) {
            lltok_note_gap(self, syntax->block_end[block] - 1, "the control flow");
            self->has_whole_graph = false;
        }
    }
    if (!self->has_whole_graph || syntax->block_count == 0)
        lltok_note_gap(self, 0, "the control flow");
}

bool lltok_find_blocks(struct facts *self) {
    if (self->has_blocks || !lltok_find_syntax(self))
        return self->has_blocks;
    const lltok_syntax *syntax = self->view->syntax;
    const size_t marks = (size_t)syntax->block_count + syntax->local_count;
    self->function.view = self->view;
    self->has_blocks = has_memory(self, buffer_append_padded(&self->vague_blocks, NULL, 0, marks) &&
                                            lltok_find_flow(&self->flow, &self->function) &&
                                            lltok_find_loops(&self->loops, &self->flow));
    if (self->has_blocks)
        find_vague_blocks(self);
    return self->has_blocks;
}

// Calls.

enum call_kind lltok_kind_of_call(struct facts *self, uint32_t statement, symbol_id *callee) {
    const struct ir *ir = self->ir;
    const lltok_syntax *syntax = self->view->syntax;
    const struct statement_facts *facts = &self->function.statements[statement];
    *callee = NO_SYMBOL;
    if (!facts->has_bad_syntax && !is_call(opcode_of(&self->function, statement)))
        return NO_CALL;
    const uint32_t operand = syntax->statement_operands[statement];
    const ir_id id =
        facts->has_bad_syntax ? NO_ID : lltok_value_of_operand(&self->function, operand);
    if (id == NO_ID) {
        lltok_note_gap(self, syntax->statement_first[statement], "what is called");
        return NO_CALL;
    }
    const struct item *item = item_at(ir, id);
    while (item->tag == CONSTANT_EXPRESSION &&
           (item->word == LLTOK_WORD_bitcast || item->word == LLTOK_WORD_addrspacecast))
        item = item_at(ir, item->parts[0]);
    if (item->tag != CONSTANT_GLOBAL)
        return item->tag == CONSTANT_ASSEMBLY ? CALL_ASSEMBLY : CALL_INDIRECT;
    *callee = (symbol_id)number_of(item);
    return is_intrinsic(ir, *callee) ? CALL_INTRINSIC : CALL_DIRECT;
}

// Source positions.

/// An error may have hidden the attachment from the parser.
static bool may_hide_place(const lltok_syntax *syntax, uint32_t statement) {
    return statement != LLTOK_NONE && syntax->statement_kind[statement] == LLTOK_STATEMENT_OPAQUE;
}

uint32_t lltok_find_place(struct facts *self, const lltok_syntax *syntax, uint32_t statement) {
    const bool is_head = statement == LLTOK_NONE;
    const uint32_t operand = lltok_find_attachment(self->view, syntax, statement, "dbg");
    uint32_t place = may_hide_place(syntax, statement) ? UNKNOWN_PLACE : NO_PLACE;
    if (operand != LLTOK_NONE)
        place = (is_head ? lltok_place_of_declaration : lltok_place_of_location)(
            &self->sources, lltok_attached_node(self->view, syntax, operand));
    if (place == UNKNOWN_PLACE ||
        (is_place(place) && place_at(&self->sources.table, place)->inlined_at == UNKNOWN_PLACE))
        lltok_note_gap(self, is_head ? 0 : syntax->statement_first[statement], "a source position");
    return place;
}
