#include "ir/function.h"

#include "ir/constants.h"
#include "ir/evaluate.h"
#include "ir/operations.h"
#include "ir/report.h"
#include "lex/kinds/classes.h"

// Operands.

static ir_id implied_type(const struct function *self, uint32_t operand) {
    const struct view *view = self->view;
    const lltok_kind first = kind_at(view, view->syntax->operand_first[operand]);
    switch (view->syntax->operand_role[operand]) {
    case LLTOK_OPERAND_BLOCK:
        return view->ir->word_types[LLTOK_WORD_label];
    case LLTOK_OPERAND_INDEX:
        return NO_ID;
    default:
        return view->ir
            ->word_types[starts_metadata(first) ? LLTOK_WORD_metadata : LLTOK_WORD_token];
    }
}

/// Integers and metadata wait until they are asked for, since most never are.
ALWAYS_INLINE ir_id read_id(struct function *self, uint32_t operand, struct value value) {
    struct view *view = self->view;
    const uint32_t local = view->syntax->operand_local[operand];
    const lltok_kind kind = kind_at(view, value.span.first);
    if (local != LLTOK_NONE)
        return make_immediate(IMMEDIATE_LOCAL, local);
    const enum tag tag = tag_at(view->ir, value.type);
    uint64_t number = 0;
    if ((kind == LLTOK_KIND_INTEGER_LITERAL) & (tag == TYPE_INTEGER))
        return lltok_number_at(view, value.span.first, ID_LIMIT - 1, &number)
                   ? make_immediate(IMMEDIATE_NUMBER, (uint32_t)number)
                   : NO_ID;
    if ((part_of(kind) == PART_LOCAL) | (tag == TYPE_METADATA) |
        (self->defers_globals & (part_of(kind) == PART_GLOBAL)))
        return NO_ID;
    if (UNLIKELY(kind == LLTOK_WORD_asm) &&
        view->syntax->operand_role[operand] != LLTOK_OPERAND_CALLEE)
        return lltok_complain(view, RULE_INLINE_ASSEMBLY, value.span,
                              "assembly can only be called");
    const bool is_number = kind == LLTOK_KIND_INTEGER_LITERAL || kind == LLTOK_KIND_FLOAT_LITERAL;
    return lltok_constant_at(view, value.type, value.span, is_number ? FIND_ERRORS : FIND_VALUE).id;
}

ALWAYS_INLINE struct span span_of_type(const lltok_syntax *syntax, uint32_t operand) {
    return (struct span){syntax->operand_type_first[operand], syntax->operand_type_end[operand]};
}

ALWAYS_INLINE struct value read_operand(struct function *self, uint32_t operand) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const struct span type = span_of_type(syntax, operand);
    struct value value = {.span = {syntax->operand_first[operand], syntax->operand_end[operand]}};
    if (type.first == type.end) {
        value.type = implied_type(self, operand);
    } else {
        value.type = type_at(view, type);
        const enum tag tag = tag_at(view->ir, value.type);
        if (UNLIKELY((tag == TYPE_VOID) | (tag == TYPE_FUNCTION)) &&
            (kind_at(view, type.first - 1) != LLTOK_WORD_ret || value.span.first < value.span.end))
            value.type = lltok_complain(view, RULE_INVALID_TYPE, type,
                                        "a value cannot have type %t", value.type);
    }
    if (value.span.first == value.span.end)
        value.span = type;
    else
        value.id = read_id(self, operand, value);
    return value;
}

/// Up to LLVM 3.6 a call could give the type of its callee, where that of a function is given now.
/// Later, the same text is the type of a result.
static bool is_type_of_callee(struct function *self, ir_id written, struct value callee) {
    struct ir *ir = self->view->ir;
    const ir_id function = pointee_of(ir, written);
    if (LIKELY(tag_at(ir, function) != TYPE_FUNCTION))
        return false;
    const symbol_id global = part_of(kind_at(self->view, callee.span.first)) == PART_GLOBAL
                                 ? symbol_at(self->view, callee.span.first)
                                 : global_of(ir, callee.id);
    if (global != NO_SYMBOL)
        return lltok_global_named(ir, global).type == function;
    return immediate_of(callee.id) == IMMEDIATE_LOCAL
               ? self->local_types[payload_of(callee.id)] == written
               : tag_at(ir, callee.id) != CONSTANT_ASSEMBLY && lltok_first_release(ir) <= LLVM_3(6);
}

static void read_callee(struct function *self, uint32_t statement, uint32_t operand) {
    struct view *view = self->view;
    struct ir *ir = view->ir;
    const struct property *space =
        property_in(properties_of_statement(self, statement), PROPERTY_ADDRESS_SPACE);
    const struct span span = span_of_type(view->syntax, operand);
    struct value callee = {
        .span = {view->syntax->operand_first[operand], view->syntax->operand_end[operand]}};
    uint32_t number =
        kind_at(view, callee.span.first) == LLTOK_WORD_asm ? 0 : ir->address_spaces.program;
    ir_id type = type_at(view, span);
    if (tag_at(ir, type) == TYPE_LABEL || tag_at(ir, type) == TYPE_METADATA)
        type = lltok_complain(view, RULE_INVALID_TYPE, span, "a function cannot return %t", type);
    if (!space || lltok_address_space_at(view, space->value, &number))
        callee.type = pointer_type(ir, number);
    callee.id = read_id(self, operand, callee);
    self->operands[operand] = callee;
    self->statements[statement].callee_type =
        is_type_of_callee(self, type, callee) ? pointee_of(ir, type) : type;
}

// Results.

static ir_id type_of_allocation(struct function *self, uint32_t statement, ir_id allocated) {
    struct view *view = self->view;
    const struct property *written =
        property_in(properties_of_statement(self, statement), PROPERTY_ADDRESS_SPACE);
    uint32_t space = 0;
    if (written && !lltok_address_space_at(view, written->value, &space))
        return NO_ID;
    return lltok_has_typed_pointers(view->ir) ? typed_pointer_type(view->ir, allocated, space)
                                              : pointer_type(view->ir, space);
}

static ir_id type_of_other(struct function *self, uint32_t statement) {
    const struct instruction instruction = instruction_at(self, statement);
    struct view *view = self->view;
    struct ir *ir = view->ir;
    const struct value *operands = instruction.operands;
    switch (instruction.opcode) {
    case LLTOK_WORD_phi:
        return instruction.count > 0
                   ? operands[0].type
                   : type_at(view,
                             span_of_property(property_in(instruction.properties, PROPERTY_TYPE)));
    case LLTOK_WORD_landingpad:
        return operands[0].type;
    case LLTOK_WORD_va_arg:
    case LLTOK_WORD_atomicrmw:
        return operands[1].type;
    case LLTOK_WORD_cmpxchg:
        // Up to LLVM 3.4, it had one ordering and gave only the old value.
        if (property_in(instruction.properties, PROPERTY_OLD_SYNTAX))
            return operands[1].type;
        return lltok_make_type(ir, (struct item){.tag = TYPE_STRUCT, .count = 2},
                               (ir_id[]){operands[1].type, ir->word_types[LLTOK_WORD_i1]}, 0);
    default:
        return lltok_type_of_operation(view, instruction.opcode, operands, instruction.count);
    }
}

ALWAYS_INLINE ir_id type_of_result(struct function *self, uint32_t statement) {
    struct view *view = self->view;
    const struct ir *ir = view->ir;
    const struct statement_facts *facts = &self->statements[statement];
    const uint32_t first = view->syntax->statement_operands[statement];
    const struct value *operands = self->operands + first;
    const bool starts_with_type = view->syntax->operand_role[first] == LLTOK_OPERAND_TYPE;
    switch (lltok_opcodes[facts->opcode].result) {
    case RESULT_UNKNOWN:
        return NO_ID;
    case RESULT_VOID:
        return ir->word_types[LLTOK_WORD_void];
    case RESULT_TOKEN:
        return ir->word_types[LLTOK_WORD_token];
    case RESULT_CALL:
        return tag_at(ir, facts->callee_type) == TYPE_FUNCTION
                   ? item_at(ir, facts->callee_type)->parts[0]
                   : facts->callee_type;
    case RESULT_LOAD:
        return starts_with_type ? operands[0].type : pointee_of(ir, operands[0].type);
    case RESULT_ALLOCATION:
        return type_of_allocation(self, statement, operands[0].type);
    case RESULT_ADDRESS:
        return lltok_type_of_address(view, starts_with_type ? operands : NULL,
                                     operands + starts_with_type,
                                     count_operands(view->syntax, statement) - starts_with_type);
    default:
        return is_binary(facts->opcode) || shape_of_opcode(facts->opcode) == SHAPE_CAST
                   ? lltok_type_of_operation(view, facts->opcode, operands, 2)
                   : type_of_other(self, statement);
    }
}

// Statements.

static void skip_operands(struct function *self, uint32_t first, uint32_t end) {
    const lltok_syntax *syntax = self->view->syntax;
    for (uint32_t operand = first; operand < end; operand++) {
        const uint32_t local = syntax->operand_local[operand];
        self->operands[operand] = (struct value){
            .id = local == LLTOK_NONE ? NO_ID : make_immediate(IMMEDIATE_LOCAL, local),
            .span = {syntax->operand_first[operand], syntax->operand_end[operand]}};
    }
}

/// The name of a node that is defined, alone or after `!dbg`. Otherwise NO_ID.
ALWAYS_INLINE ir_id plain_node_at(const struct view *view, struct span span) {
    const lltok_entity *entity = entity_of(view);
    if (kind_at(view, span.end - 1) != LLTOK_KIND_METADATA_ID ||
        (span.end != span.first + 1 &&
         (span.end != span.first + 2 || memcmp(token_text(entity, span.first), "!dbg ", 5) != 0)))
        return NO_ID;
    const symbol_id node = symbol_at(view, span.end - 1);
    return is_defined_node(&view->ir->symbols, node) ? make_immediate(IMMEDIATE_NODE_NAME, node)
                                                     : NO_ID;
}

/// All zeros for a callee, and for any operand that `has_plain_operands` leaves out.
ALWAYS_INLINE struct value plain_operand(const struct view *view, const lltok_syntax *syntax,
                                         size_t operand) {
    const ir_id *word_types = view->ir->word_types;
    const uint32_t local = syntax->operand_local[operand], role = syntax->operand_role[operand];
    const struct span written = span_of_type(syntax, (uint32_t)operand);
    const struct span span = {syntax->operand_first[operand], syntax->operand_end[operand]};
    const struct value none = {0};
    if (written.first == written.end) {
        if (role == LLTOK_OPERAND_BLOCK)
            return local == LLTOK_NONE
                       ? none
                       : (struct value){word_types[LLTOK_WORD_label],
                                        make_immediate(IMMEDIATE_LOCAL, local), span};
        const ir_id node = plain_node_at(view, span);
        return node ? (struct value){word_types[LLTOK_WORD_metadata], node, span} : none;
    }
    const lltok_kind word = kind_at(view, written.first);
    const ir_id type = word_types[word];
    uint64_t number = 0;
    if (written.end != written.first + 1 || !type || word == LLTOK_WORD_void ||
        word == LLTOK_WORD_metadata || role == LLTOK_OPERAND_CALLEE)
        return none;
    if (local != LLTOK_NONE)
        return (struct value){type, make_immediate(IMMEDIATE_LOCAL, local), span};
    if (span.first == span.end)
        return (struct value){type, NO_ID, written};
    return tag_at(view->ir, type) == TYPE_INTEGER &&
                   lltok_number_at(view, span.first, ID_LIMIT - 1, &number)
               ? (struct value){type, make_immediate(IMMEDIATE_NUMBER, (uint32_t)number), span}
               : none;
}

/// Reads the operands of the body that are plain, as most are. Those can have no error, so they
/// need not wait for their statements, and a pass of their own keeps its columns in registers.
/// Returns the first unread operand. Those form a list through `id`, which ends with LLTOK_NONE.
PASS uint32_t read_plain_operands(struct function *self) {
    const struct view *view = self->view;
    const lltok_syntax syntax = *view->syntax;
    uint32_t first_unread = LLTOK_NONE, *link = &first_unread;
    struct value *value = self->operands + syntax.statement_operands[0];
    for (size_t operand = syntax.statement_operands[0]; operand < syntax.operand_count;
         operand++, value++) {
        *value = plain_operand(view, &syntax, operand);
        if (!value->type) {
            *link = (uint32_t)operand;
            link = &value->id;
        }
    }
    *link = LLTOK_NONE;
    return first_unread;
}

static void read_other_operand(struct function *self, uint32_t statement, uint32_t operand) {
    const lltok_syntax *syntax = self->view->syntax;
    if (syntax->operand_role[operand] == LLTOK_OPERAND_CALLEE) {
        read_callee(self, statement, operand);
        return;
    }
    self->statements[statement].has_plain_operands = false;
    self->operands[operand] =
        syntax->operand_role[operand] == LLTOK_OPERAND_ATTACHMENT
            ? (struct value){self->view->ir->word_types[LLTOK_WORD_metadata],
                             NO_ID,
                             {syntax->operand_first[operand], syntax->operand_end[operand]}}
            : read_operand(self, operand);
}

static void read_statements(struct function *self) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const bool is_dated = has_dated_statements(syntax);
    struct syntax_errors errors = errors_of(syntax);
    errors.first += !self->has_whole_head;
    uint32_t unread = read_plain_operands(self);
    for (uint32_t statement = 0; statement < syntax->statement_count; statement++) {
        struct statement_facts *facts = &self->statements[statement];
        const uint32_t end = syntax->statement_operands[statement + 1],
                       opcode = syntax->statement_opcode[statement];
        const uint8_t kind = syntax->statement_kind[statement];
        *facts = (struct statement_facts){
            .opcode = opcode == LLTOK_NONE ? 0 : kind_at(view, opcode), .has_plain_operands = true};
        view->has_failed = false;
        if (UNLIKELY(errors.first < errors.end && errors.first->statement == statement))
            lltok_report_syntax(view, *errors.first++);
        if (UNLIKELY(view->has_failed || kind == LLTOK_STATEMENT_OPAQUE)) {
            facts->has_bad_syntax = facts->has_failed = true;
            while (unread < end)
                unread = self->operands[unread].id;
            skip_operands(self, syntax->statement_operands[statement], end);
            continue;
        }
        if (is_dated)
            lltok_accept_properties(view, properties_of_statement(self, statement));
        while (unread < end) {
            const uint32_t operand = unread;
            unread = self->operands[operand].id;
            read_other_operand(self, statement, operand);
        }
        const ir_id type = kind == LLTOK_STATEMENT_INSTRUCTION
                               ? type_of_result(self, statement)
                               : view->ir->word_types[LLTOK_WORD_void];
        if (UNLIKELY(view->has_failed))
            facts->has_failed = true;
        else // One more local stands for none.
            self->local_types[min_size(syntax->statement_result[statement], syntax->local_count)] =
                facts->type = type;
    }
    view->has_failed = false;
    if (errors.first < errors.end)
        lltok_report_syntax(view, *errors.first);
}

static void read_head(struct function *self) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const bool is_loop = entity_of(view)->kind != LLTOK_SYMBOL_FUNCTION;
    const uint32_t end = syntax->statement_operands[0];
    self->head = is_loop ? (struct global){0} : lltok_read_global(view);
    self->has_whole_head = !lltok_error_of_head(view);
    if (!self->has_whole_head) {
        skip_operands(self, 0, end);
        return;
    }
    for (uint32_t operand = 0; operand < end; operand++) {
        self->operands[operand] = read_operand(self, operand);
        if (syntax->operand_role[operand] == LLTOK_OPERAND_PARAMETER)
            self->local_types[syntax->operand_local[operand]] = self->operands[operand].type;
    }
}

bool lltok_read_function(struct function *self, struct view *view) {
    const lltok_syntax *syntax = view->syntax;
    const size_t operands = syntax->operand_count * sizeof *self->operands;
    const size_t statements = syntax->statement_count * sizeof *self->statements;
    if (syntax->local_count >= ID_LIMIT ||
        !buffer_reserve(&self->memory,
                        operands + statements + (syntax->local_count + 1) * sizeof(ir_id))) {
        view->ir->out_of_memory = true;
        return false;
    }
    self->view = view;
    self->operands = ITEMS(struct value, self->memory);
    self->statements = (struct statement_facts *)(void *)(self->memory.data + operands);
    self->local_types = (ir_id *)(void *)(self->memory.data + operands + statements);
    memset(self->local_types, 0, syntax->local_count * sizeof(ir_id));
    for (uint32_t block = 0; block < syntax->block_count; block++)
        self->local_types[syntax->block_local[block]] = view->ir->word_types[LLTOK_WORD_label];
    read_head(self);
    self->has_failed_head = view->has_failed;
    read_statements(self);
    view->local_types = self->local_types;
    return !lacks_memory(view->ir);
}

// On demand.

ir_id lltok_value_of_operand(struct function *self, uint32_t operand) {
    struct view *view = self->view;
    struct value *value = &self->operands[operand];
    if ((value->id && immediate_of(value->id) != IMMEDIATE_NUMBER) || !value->type ||
        view->syntax->operand_first[operand] == view->syntax->operand_end[operand])
        return value->id;
    if (tag_at(view->ir, value->type) == TYPE_METADATA)
        return value->id = lltok_metadata_at(view, GOAL_METADATA, span_of_metadata(self, operand),
                                             FIND_VALUE);
    if (part_of(kind_at(view, value->span.first)) == PART_LOCAL)
        return NO_ID;
    return value->id = lltok_constant_at(view, value->type, value->span, FIND_VALUE).id;
}

ir_id lltok_function_type_of_call(struct function *self, const struct instruction *call) {
    struct view *view = self->view;
    const ir_id written = self->statements[call->statement].callee_type;
    if (tag_at(view->ir, written) == TYPE_FUNCTION)
        return written;
    const uint32_t count = 1 + count_arguments(self, call);
    ir_id *parts = room_for_ids(view, count);
    for (uint32_t i = 0; parts && i < count; i++)
        parts[i] = i == 0 ? written : call->operands[i].type;
    return parts ? lltok_make_type(view->ir, (struct item){.tag = TYPE_FUNCTION, .count = count},
                                   parts, 0)
                 : NO_ID;
}
