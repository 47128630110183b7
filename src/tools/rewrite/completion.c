#include "tools/rewrite/completion.h"

#include "ir/evaluate.h"
#include "ir/types.h"

/// How a global's type is known, from the worst way to the best.
enum { BY_NOTHING, BY_ACCESS, BY_PLACE_OF_FUNCTION, BY_CALL, BY_TYPED_POINTER };

static struct view *view_of(const struct completion *self) {
    return self->editor->view;
}

static ir_id integer_type(struct ir *ir, uint64_t bits) {
    return lltok_make_type(ir, (struct item){.tag = TYPE_INTEGER}, NULL, bits);
}

/// NULL if the token is dropped, or its symbol is defined.
static struct undefined *undefined_at(struct completion *self, uint32_t token) {
    struct view *view = view_of(self);
    const symbol_id symbol = symbol_or_comdat_at(view, token);
    if (edits_of(self->editor)[token] & EDIT_DROP || symbol == NO_SYMBOL ||
        row_of_symbol(view->ir, symbol) != LLTOK_NONE)
        return NULL;
    uint32_t index = find_number(&self->symbols, symbol);
    if (index == NOT_IN_SET &&
        append(view->ir, &self->list,
               &(struct undefined){.symbol = symbol, .row = view->row, .token = token},
               sizeof(struct undefined)))
        view->ir->out_of_memory |= (index = lltok_add_number(&self->symbols, symbol)) == NOT_IN_SET;
    return lacks_memory(view->ir) ? NULL : &ITEMS(struct undefined, self->list)[index];
}

// Uses.

/// The type of its address and that of its value may each be NO_ID.
static struct undefined *note_use(struct completion *self, uint32_t token, ir_id pointer,
                                  ir_id type, uint8_t evidence) {
    struct ir *ir = view_of(self)->ir;
    struct undefined *symbol = undefined_at(self, token);
    if (!symbol)
        return NULL;
    if (tag_at(ir, pointer) == TYPE_POINTER) {
        symbol->global.pointer = pointer;
        if (item_at(ir, pointer)->count > 0) {
            type = item_at(ir, pointer)->parts[0];
            evidence = BY_TYPED_POINTER;
        }
    }
    if (type && evidence > symbol->evidence) {
        symbol->global.type = type;
        symbol->evidence = evidence;
    }
    return symbol;
}

/// For a place where only a function can stand, such as a personality.
static void note_any_function(struct completion *self, uint32_t token) {
    struct ir *ir = view_of(self)->ir;
    const struct item type = {.tag = TYPE_FUNCTION, .marks = TERM_IS_VARIADIC, .count = 1};
    const ir_id result = integer_type(ir, 32);
    note_use(self, token, NO_ID, lltok_make_type(ir, type, &result, 0), BY_PLACE_OF_FUNCTION);
}

static void note_term(void *completion, const struct term *term) {
    struct completion *self = completion;
    if (term->kind <= TERM_TARGET_TYPE)
        self->type = (struct span){term->first, term->end};
    else if (term->word == LLTOK_WORD_dso_local_equivalent)
        note_any_function(self, term->token);
    else if (term->kind == TERM_GLOBAL && self->type.end == term->first)
        note_use(self, term->token, type_at(view_of(self), self->type), NO_ID, BY_NOTHING);
}

/// A global in a constant follows its type.
static void note_terms(struct completion *self, enum goal goal, struct span type,
                       struct span span) {
    self->terms.on_term = note_term;
    self->terms.context = self;
    self->terms.reported = UINT32_MAX;
    self->type = type;
    lltok_parse_terms(&self->terms, entity_of(view_of(self)), goal, span.first, span.end);
    view_of(self)->ir->out_of_memory |= self->terms.out_of_memory;
}

static bool is_global(const struct view *view, struct span span) {
    return span.end - span.first == 1 && (kind_at(view, span.first) == LLTOK_KIND_GLOBAL_NAME ||
                                          kind_at(view, span.first) == LLTOK_KIND_GLOBAL_ID);
}

static void note_call(struct completion *self, const struct instruction *call) {
    struct view *view = view_of(self);
    const struct value callee = call->operands[0];
    struct undefined *symbol =
        note_use(self, callee.span.first, plain_type(view->ir, callee.type),
                 lltok_function_type_of_call(&self->function, call), BY_CALL);
    const lltok_kind word = convention_of(view, property_in(call->properties, PROPERTY_CONVENTION));
    if (symbol && word != LLTOK_WORD_cc && lltok_kind_spelling(word))
        symbol->global.convention = word;
    if (call->count > 1 && is_global(view, call->operands[1].span) &&
        is_named_like(view->ir, symbol_at(view, callee.span.first), "llvm.threadlocal.address") &&
        (symbol = undefined_at(self, call->operands[1].span.first)))
        symbol->is_thread_local = true;
}

static void note_instruction(struct completion *self, const struct instruction *instruction) {
    struct view *view = view_of(self);
    const lltok_kind opcode = instruction->opcode;
    if (instruction->count > 0 && is_global(view, instruction->operands[0].span) &&
        view->syntax->operand_role[instruction->first_operand] == LLTOK_OPERAND_CALLEE)
        note_call(self, instruction);
    if (instruction->count < 2 || !is_global(view, instruction->operands[1].span) ||
        (opcode != LLTOK_WORD_load && opcode != LLTOK_WORD_store &&
         opcode != LLTOK_WORD_getelementptr))
        return;
    const ir_id type = instruction->operands[0].type;
    if (!(traits_of_type(view->ir, type) & (IS_UNSIZED | HOLDS_SCALABLE)))
        note_use(self, instruction->operands[1].span.first, NO_ID, type, BY_ACCESS);
}

static void note_function(struct completion *self) {
    struct view *view = view_of(self);
    const lltok_syntax *syntax = view->syntax;
    if (!lltok_read_function(&self->function, view))
        return;
    for (uint32_t operand = 0; operand < syntax->operand_count; operand++) {
        const struct value value = self->function.operands[operand];
        const bool is_metadata =
            kind_at(view, syntax->operand_type_first[operand]) == LLTOK_WORD_metadata;
        if (is_global(view, value.span) && syntax->operand_role[operand] != LLTOK_OPERAND_CALLEE)
            note_use(self, value.span.first, value.type, NO_ID, BY_NOTHING);
        else if (value.span.end - value.span.first > 1 &&
                 syntax->operand_role[operand] < LLTOK_OPERAND_TYPE)
            note_terms(self, is_metadata ? GOAL_METADATA : GOAL_VALUE, (struct span){0},
                       value.span);
    }
    for (uint32_t statement = 0; statement < syntax->statement_count; statement++) {
        const struct instruction instruction = instruction_at(&self->function, statement);
        note_instruction(self, &instruction);
    }
    const struct property *personality = find_property(syntax, PROPERTY_PERSONALITY);
    if (personality && is_global(view, span_of_operand(syntax, personality->value)))
        note_any_function(self, syntax->operand_first[personality->value]);
}

/// A type can stay opaque behind a typed pointer. Nothing tells what any other holds, or a node.
static void note_names(struct completion *self) {
    const struct view *view = view_of(self);
    const lltok_syntax *syntax = view->syntax;
    for (uint32_t name = 0; name < syntax->name_count; name++) {
        const uint32_t role = syntax->name_role[name], token = syntax->name_token[name];
        if (role < LLTOK_NAME_GLOBAL || role > LLTOK_NAME_METADATA)
            continue;
        const bool needs_definition =
            role == LLTOK_NAME_METADATA ||
            (role == LLTOK_NAME_TYPE && !lltok_is_pointee(syntax, name)) ||
            (role == LLTOK_NAME_GLOBAL && lltok_needs_definition(syntax, name));
        struct undefined *symbol = undefined_at(self, token);
        if (!symbol || !needs_definition || symbol->is_unknown)
            continue;
        *symbol = (struct undefined){
            .symbol = symbol->symbol, .row = view->row, .token = token, .is_unknown = true};
        if (self->first_unknown == NO_SYMBOL)
            self->first_unknown = symbol->symbol;
    }
}

static void note_row(struct completion *self, uint32_t row) {
    struct editor *editor = self->editor;
    const lltok_entity *entity = editor->entity;
    if (!lltok_view_entity(editor->view, row))
        return;
    lltok_decide_edits(editor, row_at(editor->ir, row)->symbol, row);
    if (editor->is_dropped || lacks_memory(editor->ir))
        return;
    note_names(self);
    const lltok_syntax *syntax = editor->view->syntax;
    const struct property *initializer = find_property(syntax, PROPERTY_INITIALIZER);
    const struct property *type = find_property(syntax, PROPERTY_TYPE);
    const struct property *node = find_property(syntax, PROPERTY_NODE);
    if (entity->kind == LLTOK_SYMBOL_FUNCTION && entity->defined)
        note_function(self);
    else if (entity->kind == LLTOK_SYMBOL_VARIABLE && initializer && type)
        note_terms(self, GOAL_VALUE, span_of_property(type), span_of_property(initializer));
    else if (entity->kind == LLTOK_ENTITY_METADATA && node && word_of_node(entity) == NODE_TUPLE)
        note_terms(self, GOAL_NODE, (struct span){0}, span_of_property(node));
}

// Declarations.

/// Writes into the editor's `scratch`, and returns the kind of entity that it is.
static uint32_t declare(struct editor *editor, struct undefined symbol) {
    const enum space space = space_of(symbol.symbol);
    if (space == SPACE_GLOBAL || space == SPACE_NUMBERED_GLOBAL) {
        const char *model = symbol.is_thread_local ? "thread_local" : "";
        symbol.global.type = symbol.global.type ? symbol.global.type : integer_type(editor->ir, 8);
        return lltok_spell_declaration(editor, symbol.symbol, symbol.global, model, strlen(model));
    }
    append_symbol(editor->ir, &editor->scratch, symbol.symbol);
    append_string(editor->ir, &editor->scratch,
                  space == SPACE_COMDAT ? " = comdat any" : " = type opaque");
    return space == SPACE_COMDAT ? LLTOK_SYMBOL_COMDAT : LLTOK_SYMBOL_TYPE;
}

static void add_declaration(struct editor *editor, struct undefined symbol) {
    lltok_entity entity = {.kind = declare(editor, symbol), .name = ""};
    entity.text = editor->scratch.data;
    entity.size = editor->scratch.size;
    const uint32_t row = lltok_keep_row(editor->module, &entity, true, 0);
    append_string(editor->ir, &editor->module->source, "\n");
    editor->scratch.size = 0;
    if (row != LLTOK_NONE) {
        row_at(editor->ir, row)->symbol = symbol.symbol;
        row_at(editor->ir, row)->flags = 0;
    }
}

static int compare_symbols(const void *left, const void *right) {
    const symbol_id a = ((const struct undefined *)left)->symbol,
                    b = ((const struct undefined *)right)->symbol;
    return space_of(a) != space_of(b) ? (int)space_of(a) - (int)space_of(b) : (a > b) - (a < b);
}

void lltok_complete_module(struct completion *self) {
    struct module *module = self->editor->module;
    struct ir *ir = module->ir;
    self->list.size = 0;
    self->first_unknown = NO_SYMBOL;
    number_set_clear(&self->symbols);
    ir->is_excerpt = true;
    for (uint32_t row = 0; row < row_count(ir) && !lacks_memory(ir); row++)
        note_row(self, row);
    struct undefined *list = ITEMS(struct undefined, self->list);
    const size_t count = ITEM_COUNT(struct undefined, self->list);
    if (count == 0 || lacks_memory(ir))
        return;
    qsort(list, count, sizeof *list, compare_symbols); // LLVM wants `@0` before `@1`.
    const char *gap = module->source.data[module->source.size - 1] == '\n' ? "\n" : "\n\n";
    for (size_t i = 0; i < count && !lacks_memory(ir); i++) {
        if (list[i].is_unknown)
            continue;
        append_string(ir, &module->source, gap);
        gap = "";
        add_declaration(self->editor, list[i]);
    }
    lltok_bind_kept_rows(module);
}

/// Each row starts a piece, which has its line and column.
struct position lltok_place_of_unknown(const struct completion *self, symbol_id symbol) {
    const struct undefined *found =
        self->list.size == 0
            ? NULL
            : bsearch(&(struct undefined){.symbol = symbol}, self->list.data,
                      ITEM_COUNT(struct undefined, self->list), sizeof *found, compare_symbols);
    if (!found || !lltok_view_tokens(view_of(self), found->row))
        return (struct position){0};
    const lltok_entity *entity = entity_of(view_of(self));
    struct position position = lltok_piece_of_row(view_of(self)->ir, found->row)->position;
    position_advance(&position, entity->text, entity->token_start[found->token]);
    return position;
}

void lltok_free_completion(struct completion *self) {
    FREE_BUFFERS(&self->list, &self->symbols.slots);
    function_free(&self->function);
    term_parser_free(&self->terms);
}
