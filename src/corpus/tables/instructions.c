#include "corpus/tables/instructions.h"

void start_instructions(struct instruction_lister *self, const char *file,
                        const lltok_syntax *syntax) {
    self->syntax = syntax;
    self->next_block = 0;
    self->next_statement = syntax->block_count > 0 ? syntax->block_statements[0] : 0;
    self->position = start_of_entity(syntax->entity);
    self->cells[INSTRUCTION_FILE] = string_cell(file);
    self->cells[INSTRUCTION_FUNCTION] = name_cell(syntax->entity);
}

lltok_status next_instruction(struct instruction_lister *self) {
    const lltok_syntax *syntax = self->syntax;
    do {
        while (self->next_block == 0 ||
               self->next_statement == syntax->block_statements[self->next_block]) {
            if (self->next_block == syntax->block_count)
                return LLTOK_END;
            self->block_name.size = 0;
            if (!append_local(&self->block_name, syntax, syntax->block_local[self->next_block++]))
                return LLTOK_ERROR_MEMORY;
        }
        self->statement = self->next_statement++;
    } while (!counts_as_instruction(syntax, self->statement));
    return LLTOK_OK;
}

/// One token is used where it stands. Several are joined in `text`, which may still move.
static bool add_item(struct instruction_lister *self, uint32_t first, uint32_t end) {
    struct string_ref item = {first < end ? NULL : "", 0};
    if (end == first + 1) {
        item.data = lltok_entity_text(self->syntax->entity, first, end, &item.size);
    } else {
        size_t start = self->text.size;
        if (!append_tokens(&self->text, self->syntax->entity, first, end))
            return false;
        item.size = self->text.size - start;
    }
    return buffer_append(&self->items, &item, sizeof item);
}

static bool add_flags(struct instruction_lister *self) {
    for (uint32_t flag = 0;
         (flag = lltok_syntax_next_flag(self->syntax, self->statement, flag)) != LLTOK_NONE; flag++)
        if (!add_item(self, flag, flag + 1))
            return false;
    return true;
}

static bool add_operands(struct instruction_lister *self) {
    const lltok_syntax *syntax = self->syntax;
    for (uint32_t operand = syntax->statement_operands[self->statement];
         operand < syntax->statement_operands[self->statement + 1]; operand++)
        if (syntax->operand_role[operand] < LLTOK_OPERAND_TYPE &&
            !add_item(self, syntax->operand_first[operand], syntax->operand_end[operand]))
            return false;
    return true;
}

/// The cells whose text has to be put together: the result, the flags and the operands.
static bool fill_joined_cells(struct instruction_lister *self) {
    const lltok_syntax *syntax = self->syntax;
    self->text.size = self->items.size = 0;
    if (!buffer_reserve(&self->text, 0) || !buffer_reserve(&self->items, 0) ||
        !append_local(&self->text, syntax, syntax->statement_result[self->statement]))
        return false;
    size_t result_size = self->text.size;
    if (!add_flags(self))
        return false;
    size_t flag_count = ITEM_COUNT(struct string_ref, self->items);
    if (!add_operands(self))
        return false;

    struct string_ref *items = ITEMS(struct string_ref, self->items);
    size_t count = ITEM_COUNT(struct string_ref, self->items);
    for (size_t i = flag_count, start = result_size; start < self->text.size; i++) {
        if (!items[i].data) {
            items[i].data = self->text.data + start;
            start += items[i].size;
        }
    }
    self->cells[INSTRUCTION_RESULT] =
        only_if(result_size > 0, cell_of(self->text.data, result_size));
    self->cells[INSTRUCTION_FLAGS] = only_if(flag_count > 0, cell_of(items, flag_count));
    self->cells[INSTRUCTION_OPERANDS] =
        only_if(syntax->statement_kind[self->statement] != LLTOK_STATEMENT_OPAQUE,
                cell_of(items + flag_count, count - flag_count));
    return true;
}

bool fill_instruction(struct instruction_lister *self) {
    const lltok_syntax *syntax = self->syntax;
    const lltok_entity *entity = syntax->entity;
    const uint32_t statement = self->statement, first = syntax->statement_first[statement],
                   opcode = syntax->statement_opcode[statement],
                   result = syntax->statement_result[statement];
    struct position start = move_to_token(&self->position, entity, first);
    size_t length = 0, word_size = 0;
    lltok_entity_text(entity, first, syntax->statement_end[statement], &length);
    const char *word = lltok_entity_text(entity, opcode, opcode + 1, &word_size);

    struct cell *cells = self->cells;
    cells[INSTRUCTION_BLOCK] =
        only_if(self->block_name.size > 0, cell_of(self->block_name.data, self->block_name.size));
    cells[INSTRUCTION_LINE] = number_cell(start.line);
    cells[INSTRUCTION_OFFSET] = number_cell(start.offset);
    cells[INSTRUCTION_LENGTH] = number_cell(length);
    cells[INSTRUCTION_USES] =
        result == LLTOK_NONE ? NO_CELL : number_cell(lltok_syntax_use_count(syntax, result));
    cells[INSTRUCTION_OPCODE] = only_if(word_size > 0, cell_of(word, word_size));
    cells[INSTRUCTION_PREDICATE] =
        string_cell(lltok_kind_name(syntax->statement_predicate[statement]));
    return fill_joined_cells(self);
}

void instruction_lister_free(struct instruction_lister *self) {
    buffer_free(&self->block_name);
    buffer_free(&self->text);
    buffer_free(&self->items);
}
