// The public syntax, and the parts of an entity that are outside any statement.
#include "syntax/body.h"
#include "syntax/locals.h"
#include "syntax/operands.h"

lltok_syntax *lltok_syntax_new(void) {
    struct syntax *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    for (enum table table = 0; table < TABLE_COUNT; table++)
        lltok_grow_table(self, table);
    if (!self->out_of_memory)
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

typedef const lltok_kind *reader_function(struct syntax *self, const lltok_kind *at);

/// Reads with `read`, and takes back all that it has added if it fails.
static const lltok_kind *attempt(struct syntax *self, reader_function *read, const lltok_kind *at) {
    uint32_t operands = self->operands.rows.count, names = self->names.rows.count;
    const lltok_kind *end = read(self, at);
    if (!end) {
        self->operands.rows.count = operands;
        self->names.rows.count = names;
    }
    return end;
}

/// What a head is read with. After one failure nothing more is attempted, to keep time linear.
struct head {
    struct syntax *syntax;
    bool is_damaged;
};

static const lltok_kind *read_function_data(struct syntax *self, const lltok_kind *at) {
    return read_typed_value(self, at + 1, LLTOK_OPERAND_VALUE);
}

/// Reads an attachment, a personality or the like, or else one token.
static const lltok_kind *read_in_head(struct head *head, const lltok_kind *at) {
    struct syntax *self = head->syntax;
    bool is_data =
        *at == LLTOK_WORD_personality || *at == LLTOK_WORD_prefix || *at == LLTOK_WORD_prologue;
    if (!head->is_damaged && (is_data || starts_attachment(at))) {
        const lltok_kind *end =
            attempt(self, is_data ? read_function_data : lltok_read_attachment, at);
        if (end)
            return end;
        head->is_damaged = true;
    }
    if (*at == LLTOK_WORD_comdat && at[1] != LLTOK_KIND_LEFT_PAREN &&
        self->view.entity->kind != LLTOK_SYMBOL_COMDAT)
        add_name(self, at, LLTOK_NAME_COMDAT);
    lltok_note_name(self, at);
    return at + 1;
}

static const lltok_kind *read_parameter(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    at = lltok_read_attributes(self, type.end);
    if (!at)
        return NULL;
    at += is_unknown_word(at);
    bool is_named = is_used_local(at);
    define_local(self, LLTOK_LOCAL_PARAMETER, is_named ? at : NULL, self->operands.rows.count);
    add_operand(self, LLTOK_OPERAND_PARAMETER, type, (struct range){at, at + is_named}, LLTOK_NONE);
    return at + is_named;
}

/// From the parenthesis, as far as they have their shape.
static const lltok_kind *read_parameters(struct syntax *self, const lltok_kind *at) {
    for (const lltok_kind *end; (end = attempt(self, read_parameter, at + 1));)
        if (*(at = end) != LLTOK_KIND_COMMA)
            break;
    self->view.parameter_count = self->locals.rows.count;
    return at;
}

static void read_function(struct syntax *self, const lltok_kind *end) {
    struct head head = {self, false};
    const lltok_kind *at = self->kinds + 1;
    for (size_t braces = 0; at < end && (braces > 0 || part_of(*at) != PART_GLOBAL);) {
        braces += *at == LLTOK_KIND_LEFT_BRACE;
        braces -= *at == LLTOK_KIND_RIGHT_BRACE && braces > 0;
        at = read_in_head(&head, at);
    }
    if (at < end)
        add_name(self, at++, LLTOK_NAME_OWN);
    if (*at == LLTOK_KIND_LEFT_PAREN)
        at = read_parameters(self, at);

    bool has_body = self->view.entity->defined;
    for (size_t parentheses = 0; at < end; at = read_in_head(&head, at)) {
        if (has_body && *at == LLTOK_KIND_LEFT_BRACE && parentheses == 0) {
            at++;
            break;
        }
        if (has_body && *at != LLTOK_KIND_PLAIN_WORD && lltok_starts_afresh(at))
            break; // The brace is not typed yet.
        parentheses += *at == LLTOK_KIND_LEFT_PAREN && has_trait(at[-1], LLTOK_TRAIT_ATTRIBUTE);
        parentheses -= *at == LLTOK_KIND_RIGHT_PAREN && parentheses > 0;
    }
    lltok_read_body(self, (struct range){at, end - (end[-1] == LLTOK_KIND_RIGHT_BRACE)});
}

static void read_other(struct syntax *self, const lltok_kind *end) {
    uint32_t kind = self->view.entity->kind;
    const lltok_kind *at = self->kinds + (kind == LLTOK_ENTITY_ATTRIBUTES);
    if (kind != LLTOK_ENTITY_DIRECTIVE && kind != LLTOK_ENTITY_GAP)
        add_name(self, at++, LLTOK_NAME_OWN);
    if (kind <= LLTOK_SYMBOL_IFUNC)
        for (struct head head = {self, false}; at < end;)
            at = read_in_head(&head, at);
    for (; at < end; at++)
        if (has_trait(*at, LLTOK_TRAIT_NAME))
            lltok_note_name(self, at);
}

static void empty(struct syntax *self) {
    self->blocks.rows.count = self->statements.rows.count = self->operands.rows.count = 0;
    self->locals.rows.count = self->names.rows.count = self->view.parameter_count = 0;
    lltok_clear_local_index(&self->index);
}

static void publish(struct syntax *self) {
    self->blocks.statements[self->blocks.rows.count] = self->statements.rows.count;
    self->statements.operands[self->statements.rows.count] = self->operands.rows.count;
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

lltok_status lltok_syntax_parse(lltok_syntax *syntax, const lltok_entity *entity) {
    if (!syntax || !entity)
        return LLTOK_ERROR_ARGUMENT;
    struct syntax *self = (struct syntax *)syntax;
    empty(self);
    syntax->entity = entity;
    self->kinds = entity->token_kind;
    self->out_of_memory = false;
    const lltok_kind *end = self->kinds + entity->token_count;
    if (entity->kind == LLTOK_SYMBOL_FUNCTION)
        read_function(self, end);
    else if (entity->kind == LLTOK_ENTITY_LOOP || entity->kind == LLTOK_ENTITY_STRAY)
        lltok_read_body(self, (struct range){self->kinds, end});
    else
        read_other(self, end);
    lltok_resolve_names(self);
    if (self->out_of_memory)
        empty(self);
    publish(self);
    return self->out_of_memory ? LLTOK_ERROR_MEMORY : LLTOK_OK;
}
