#include "analysis/rules.h"
#include "ir/constants.h"
#include "ir/evaluate.h"
#include "ir/nodes.h"
#include "lex/kinds/classes.h"

struct attachment {
    struct view *view;
    uint32_t statement;
    lltok_kind opcode;
    ir_id type; ///< Of the instruction.
    uint32_t name;
    ir_id node;
};

static void refuse(const struct attachment *self, const char *cause) {
    lltok_complain(self->view, RULE_METADATA, span_of_token(self->name), "%k %s", self->name,
                   cause);
}

static const struct item *node_of(const struct attachment *self) {
    return item_at(self->view->ir, self->node);
}

/// An operand of the node that is a constant has a type. NO_ID for any other.
static ir_id type_of_part(const struct attachment *self, uint32_t index) {
    return item_at(self->view->ir, node_of(self)->parts[index])->type;
}

static void check_range(const struct attachment *self) {
    const struct ir *ir = self->view->ir;
    const struct item *node = node_of(self);
    if (self->opcode != LLTOK_WORD_load && !is_call(self->opcode))
        refuse(self, "is only for loads and calls");
    if (node->count == 0 || node->count % 2)
        refuse(self, "needs pairs of bounds");
    for (uint32_t i = 0; i < node->count; i++)
        if (node->parts[i] && self->type &&
            (type_of_part(self, i) != lane_type(ir, self->type) ||
             !has_lanes_of(ir, self->type, CLASS_INTEGER)))
            refuse(self, "needs integers of the instruction's type");
}

static void check_fact_of_pointer(const struct attachment *self) {
    const lltok_kind opcode = self->opcode;
    if ((opcode != LLTOK_WORD_load && opcode != LLTOK_WORD_inttoptr) ||
        !is_scalar_of(self->view->ir, self->type, CLASS_POINTER))
        refuse(self, "is only for loads of pointers");
}

static void check_size_of_pointer(const struct attachment *self) {
    check_fact_of_pointer(self);
    if (node_of(self)->count != 1 ||
        (node_of(self)->parts[0] &&
         type_of_part(self, 0) != self->view->ir->word_types[LLTOK_WORD_i64]))
        refuse(self, "needs one 'i64'");
}

static void check_accuracy(const struct attachment *self) {
    if (has_lanes_of(self->view->ir, self->type, CLASS_INTEGER | CLASS_POINTER) && self->type)
        refuse(self, "is only for results that are floats");
}

static void check_profile(const struct attachment *self) {
    const struct ir *ir = self->view->ir;
    const lltok_syntax *syntax = self->view->syntax;
    const struct item *node = node_of(self);
    if (node->count == 0 || !is_string(ir, node->parts[0], "branch_weights"))
        return;
    const uint32_t weights =
        node->count - 1 - (node->count > 1 && tag_at(ir, node->parts[1]) == ITEM_STRING);
    uint32_t wanted = self->opcode == LLTOK_WORD_select ? 2 : self->opcode == LLTOK_WORD_call;
    for (uint32_t operand = syntax->statement_operands[self->statement];
         operand < syntax->statement_operands[self->statement + 1]; operand++)
        wanted += syntax->operand_role[operand] == LLTOK_OPERAND_BLOCK;
    if (weights != wanted && !(self->opcode == LLTOK_WORD_invoke && weights == 1))
        refuse(self, "needs one weight for each way that the instruction can go");
}

static void check_access_tag(const struct attachment *self) {
    const lltok_kind opcode = self->opcode;
    if (opcode != LLTOK_WORD_load && opcode != LLTOK_WORD_store && opcode != LLTOK_WORD_call &&
        opcode != LLTOK_WORD_va_arg && opcode != LLTOK_WORD_atomicrmw &&
        opcode != LLTOK_WORD_cmpxchg)
        refuse(self, "is only for instructions that access memory");
}

void lltok_check_metadata_operand(struct checker *self, uint32_t statement, uint32_t operand) {
    static const struct {
        const char *name;
        void (*check)(const struct attachment *self);
        bool reads_node;
    } CHECKS[] = {{"!tbaa", check_access_tag, false},
                  {"!range", check_range, true},
                  {"!nonnull", check_fact_of_pointer, false},
                  {"!align", check_size_of_pointer, true},
                  {"!dereferenceable", check_size_of_pointer, true},
                  {"!dereferenceable_or_null", check_size_of_pointer, true},
                  {"!fpmath", check_accuracy, false},
                  {"!prof", check_profile, true}};
    struct view *view = self->view;
    const struct span span = span_of_metadata(&self->function, operand);
    const ir_id name = lltok_metadata_at(view, GOAL_METADATA, span, FIND_ERRORS);
    if (statement == LLTOK_NONE || view->syntax->operand_role[operand] != LLTOK_OPERAND_ATTACHMENT)
        return;
    const char *text = token_text(entity_of(view), span.first - 1);
    const size_t length = token_length(entity_of(view), span.first - 1);
    const struct statement_facts *facts = &self->function.statements[statement];
#pragma GCC unroll 16 // Each name is then a constant.
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        if (strlen(CHECKS[i].name) != length ||
            memcmp(text, CHECKS[i].name, strlen(CHECKS[i].name)) != 0)
            continue;
        struct attachment attachment = {view,        statement,      facts->opcode,
                                        facts->type, span.first - 1, NO_ID};
        if (CHECKS[i].reads_node)
            attachment.node = resolve_node(
                view->ir, name ? name : lltok_value_of_operand(&self->function, operand));
        if (!CHECKS[i].reads_node || node_of(&attachment)->word == NODE_TUPLE)
            CHECKS[i].check(&attachment);
    }
}

// Module flags.

static void check_module_flags(struct checker *self, ir_id list) {
    struct view *view = self->view;
    struct ir *ir = view->ir;
    interner_clear(&self->seen);
    for (uint32_t i = 0; i < item_at(ir, list)->count; i++) {
        const ir_id id = resolve_node(ir, item_at(ir, list)->parts[i]);
        const struct item *flag = item_at(ir, id);
        const struct span span = span_of_token(4 + 2 * i);
        int64_t behavior = 0;
        if (!id || (flag->count == 3 && !flag->parts[0]))
            continue;
        if (flag->count != 3 || !lltok_integer_of(ir, flag->parts[0], &behavior) ||
            behavior < FIRST_BEHAVIOR || behavior > LAST_BEHAVIOR ||
            tag_at(ir, flag->parts[1]) != ITEM_STRING)
            lltok_complain(view, RULE_METADATA, span,
                           "a module flag must be a behavior from 1 to 8, a string and a value");
        else if (behavior != REQUIRE_BEHAVIOR &&
                 !is_first_sight(self, &flag->parts[1], sizeof(ir_id)))
            lltok_complain(view, RULE_METADATA, span, "an earlier module flag has the same key");
    }
}

void lltok_check_node(struct checker *self) {
    struct view *view = self->view;
    const struct row *row = row_at(view->ir, view->row);
    const bool is_list = row->kind == LLTOK_ENTITY_NAMED_METADATA;
    const bool lists_flags = is_list && is_named(view->ir, row->symbol, "llvm.module.flags");
    const ir_id node = lltok_metadata_at(view, is_list ? GOAL_NAMED_NODE : GOAL_NODE,
                                         (struct span){2, entity_of(view)->token_count},
                                         lists_flags ? FIND_VALUE : FIND_ERRORS);
    if (lists_flags)
        check_module_flags(self, node);
}
