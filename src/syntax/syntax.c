#include "syntax/syntax.h"

#include "lex/kinds/spans.h"
#include "syntax/body.h"
#include "syntax/heads.h"
#include "syntax/locals.h"

lltok_syntax *lltok_syntax_new(void) {
    struct syntax *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    for (enum table table = 0; table < TABLE_COUNT; table++)
        lltok_grow_table(self, table);
    if (lltok_grow_properties(self) && !self->out_of_memory)
        return &self->view;
    lltok_syntax_free(&self->view);
    return NULL;
}

void lltok_syntax_free(lltok_syntax *syntax) {
    struct syntax *self = (struct syntax *)syntax;
    if (self) {
        lltok_free_tables(self);
        lltok_free_local_index(&self->index);
    }
    free(self);
}

static void empty(struct syntax *self) {
    self->blocks.rows.count = self->statements.rows.count = self->operands.rows.count = 0;
    self->locals.rows.count = self->names.rows.count = self->view.parameter_count = 0;
    self->properties.size = self->errors.size = 0;
    self->has_dated_statements = false;
}

static void publish(struct syntax *self) {
    self->blocks.statements[self->blocks.rows.count] = self->statements.rows.count;
    self->statements.operands[self->statements.rows.count] = self->operands.rows.count;
    self->statements.properties[self->statements.rows.count] =
        (uint32_t)ITEM_COUNT(struct property, self->properties);
    self->view = (lltok_syntax){
        .entity = self->view.entity,
        .parameter_count = self->view.parameter_count,

        .block_count = self->blocks.rows.count,
        .block_first = self->blocks.first,
        .block_end = self->blocks.end,
        .block_local = self->blocks.local,
        .block_statements = self->blocks.statements,

        .statement_count = self->statements.rows.count,
        .statement_kind = self->statements.kind,
        .statement_first = self->statements.first,
        .statement_end = self->statements.end,
        .statement_opcode = self->statements.opcode,
        .statement_predicate = self->statements.predicate,
        .statement_result = self->statements.result,
        .statement_operands = self->statements.operands,

        .operand_count = self->operands.rows.count,
        .operand_role = self->operands.role,
        .operand_first = self->operands.first,
        .operand_end = self->operands.end,
        .operand_type_first = self->operands.type_first,
        .operand_type_end = self->operands.type_end,
        .operand_local = self->operands.local,

        .local_count = self->locals.rows.count,
        .local_kind = self->locals.kind,
        .local_token = self->locals.token,
        .local_row = self->locals.row,
        .local_first_use = self->locals.first_use,

        .name_count = self->names.rows.count,
        .name_role = self->names.role,
        .name_token = self->names.token,
        .name_local = self->names.local,
        .name_next_use = self->names.next_use,
    };
}

ALWAYS_INLINE struct syntax *start(lltok_syntax *syntax, const lltok_entity *entity,
                                   enum depth depth) {
    struct syntax *self = (struct syntax *)syntax;
    empty(self);
    syntax->entity = entity;
    self->kinds = entity->token_kind;
    self->is_detailed = depth != PARSE_OPERANDS && depth != PARSE_METADATA;
    self->has_error = self->has_passed_over_metadata = self->out_of_memory = false;
    return self;
}

ALWAYS_INLINE lltok_status finish(struct syntax *self) {
    if (self->out_of_memory) {
        empty(self);
        lltok_clear_local_index(&self->index);
    }
    publish(self);
    return self->out_of_memory ? LLTOK_ERROR_MEMORY : LLTOK_OK;
}

lltok_status lltok_parse(lltok_syntax *syntax, const lltok_entity *entity, enum depth depth) {
    struct syntax *self = start(syntax, entity, depth);
    lltok_clear_local_index(&self->index);
    if (depth == PARSE_METADATA) {
        lltok_read_only_metadata(self);
    } else if (depth == PARSE_HEAD) {
        lltok_read_head(self);
    } else {
        const struct range body = lltok_read_head(self);
        lltok_read_body(self, body, false);
        lltok_check_closing_brace(self, body);
        if (depth != PARSE_SHAPES)
            lltok_resolve_names(self);
    }
    return finish(self);
}

lltok_status lltok_parse_instruction(lltok_syntax *syntax, const lltok_entity *entity,
                                     uint32_t opcode, enum depth depth) {
    struct syntax *self = start(syntax, entity, depth);
    lltok_clear_local_index(&self->index);
    lltok_read_only_instruction(self, self->kinds + opcode);
    return finish(self);
}

lltok_status lltok_parse_part(lltok_syntax *syntax, const lltok_entity *entity,
                              const struct entity_part *part) {
    struct syntax *self = start(syntax, entity, PARSE_DETAILS);
    const bool is_first = part->start == 0;
    const lltok_kind *end = entity->token_kind + entity->token_count;
    if (is_first)
        lltok_clear_local_index(&self->index);
    struct range body =
        is_first ? lltok_read_head(self)
                 : (struct range){self->kinds, end - (end[-1] == LLTOK_KIND_RIGHT_BRACE)};
    body.end = part->is_last ? body.end : end;
    lltok_read_body(self, body, !is_first);
    if (is_first && part->is_last)
        lltok_check_closing_brace(self, body);
    lltok_number_locals(self, is_first);
    return finish(self);
}

lltok_status lltok_syntax_parse(lltok_syntax *syntax, const lltok_entity *entity) {
    return syntax && entity ? lltok_parse(syntax, entity, PARSE_OPERANDS) : LLTOK_ERROR_ARGUMENT;
}

ALWAYS_INLINE bool leads_to_block(lltok_kind kind) {
    return (kind == LLTOK_WORD_blockaddress) | (kind == LLTOK_WORD_uselistorder_bb);
}

bool lltok_may_name_foreign_block(const lltok_entity *entity) {
    return count_up_to(leads_to_block, entity->token_kind, entity->token_count) <
           entity->token_count;
}

bool lltok_is_pointee(const lltok_syntax *syntax, uint32_t name) {
    const lltok_kind suffix = syntax->entity->token_kind[syntax->name_token[name] + 1];
    return suffix == LLTOK_KIND_STAR || suffix == LLTOK_WORD_addrspace;
}
