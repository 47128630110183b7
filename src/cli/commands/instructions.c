#include "cli/entity_reader.h"
#include "cli/symbol_names.h"
#include "cli/syntax_text.h"

struct instructions_state {
    struct entity_reader reader;
    struct buffer block, text, items;
};

static void put_readable(struct instructions_state *self, uint32_t statement) {
    const lltok_syntax *syntax = self->reader.syntax;
    struct buffer *out = &self->reader.out;
    struct position start = locate_token(&self->reader, syntax->statement_first[statement]);
    put_place(out, self->reader.file, start.line, start.column);
    self->text.size = 0;
    if (self->block.size > 0) {
        put(&self->text, self->block.data, self->block.size);
        put_string(&self->text, ": ");
    }
    uint32_t result = syntax->statement_result[statement];
    if (result != LLTOK_NONE && syntax->local_token[result] == LLTOK_NONE) {
        put_local(&self->text, syntax, result);
        put_string(&self->text, " = ");
    }
    put_tokens(&self->text, syntax->entity, syntax->statement_first[statement],
               syntax->statement_end[statement]);
    if (has_name(syntax->entity)) {
        put_name(out, name_of_entity(syntax->entity), NULL);
        put_string(out, self->block.size > 0 ? " " : ": ");
    }
    put_escaped(out, self->text.data, self->text.size, STYLE_TERMINAL);
    put_string(out, "\n");
}

static void record_filled(struct record *record, const char *name, const struct buffer *text) {
    record_optional_text(record, name, text->size > 0 ? text->data : NULL, text->size);
}

static void add_item(struct instructions_state *self, uint32_t first, uint32_t end) {
    size_t start = self->text.size;
    put_tokens(&self->text, self->reader.entity, first, end);
    put(&self->items, &(struct list_item){NULL, self->text.size - start}, sizeof(struct list_item));
}

/// The text may have moved while it grew, so the items only now learn where it is.
static void record_items(struct instructions_state *self, struct record *record, const char *name) {
    struct list_item *items = ITEMS(struct list_item, self->items);
    size_t count = ITEM_COUNT(struct list_item, self->items);
    for (size_t i = 0, start = 0; i < count; start += items[i++].size)
        items[i].bytes = self->text.data + start;
    record_list(record, name, items, count);
    self->text.size = self->items.size = 0;
}

static void record_result(struct instructions_state *self, struct record *record, uint32_t result) {
    put_local(&self->text, self->reader.syntax, result);
    record_filled(record, "result", &self->text);
    self->text.size = 0;
    if (result != LLTOK_NONE)
        record_number(record, "uses", lltok_syntax_use_count(self->reader.syntax, result));
    else
        record_absent(record, "uses");
}

static void record_flags(struct instructions_state *self, struct record *record,
                         uint32_t statement) {
    for (uint32_t flag = 0;
         (flag = lltok_syntax_next_flag(self->reader.syntax, statement, flag)) != LLTOK_NONE;
         flag++)
        add_item(self, flag, flag + 1);
    if (self->items.size > 0)
        record_items(self, record, "flags");
    else
        record_absent(record, "flags");
}

static void record_operands(struct instructions_state *self, struct record *record,
                            uint32_t statement) {
    const lltok_syntax *syntax = self->reader.syntax;
    for (uint32_t operand = syntax->statement_operands[statement];
         operand < syntax->statement_operands[statement + 1]; operand++)
        if (syntax->operand_role[operand] < LLTOK_OPERAND_TYPE)
            add_item(self, syntax->operand_first[operand], syntax->operand_end[operand]);
    if (syntax->statement_kind[statement] == LLTOK_STATEMENT_OPAQUE)
        record_absent(record, "operands");
    else
        record_items(self, record, "operands");
}

static void put_row(struct instructions_state *self, uint32_t statement) {
    const lltok_syntax *syntax = self->reader.syntax;
    const lltok_entity *entity = syntax->entity;
    uint32_t first = syntax->statement_first[statement],
             opcode = syntax->statement_opcode[statement];
    struct position start = locate_token(&self->reader, first);
    size_t size = 0;
    struct record record = {.out = &self->reader.out,
                            .format = self->reader.job->invocation->format};
    record_string(&record, "file", self->reader.file);
    record_optional_text(&record, "function", has_name(entity) ? entity->name : NULL,
                         entity->name_size);
    record_filled(&record, "block", &self->block);
    record_number(&record, "line", start.line);
    record_number(&record, "offset", start.offset);
    lltok_entity_text(entity, first, syntax->statement_end[statement], &size);
    record_number(&record, "length", size);
    record_result(self, &record, syntax->statement_result[statement]);
    const char *word = lltok_entity_text(entity, opcode, opcode + 1, &size);
    record_optional_text(&record, "opcode", size > 0 ? word : NULL, size);
    record_flags(self, &record, statement);
    record_string(&record, "predicate", lltok_kind_name(syntax->statement_predicate[statement]));
    record_operands(self, &record, statement);
    record_end(&record);
}

/// An opaque statement is one too, if it starts as an instruction does.
static bool is_listed(const lltok_syntax *syntax, uint32_t statement) {
    if (syntax->statement_kind[statement] != LLTOK_STATEMENT_OPAQUE)
        return syntax->statement_kind[statement] == LLTOK_STATEMENT_INSTRUCTION;
    return syntax->statement_opcode[statement] != LLTOK_NONE ||
           syntax->statement_result[statement] != LLTOK_NONE;
}

static void on_entity(void *state, const lltok_entity *entity) {
    struct instructions_state *self = state;
    if (!entity->defined)
        return;
    const lltok_syntax *syntax = parse_entity(&self->reader);
    bool is_text = self->reader.job->invocation->format == FORMAT_TEXT;
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        self->block.size = 0;
        put_local(&self->block, syntax, syntax->block_local[block]);
        for (uint32_t statement = syntax->block_statements[block];
             statement < syntax->block_statements[block + 1]; statement++)
            if (is_listed(syntax, statement))
                (is_text ? put_readable : put_row)(self, statement);
    }
}

static void release(void *state) {
    struct instructions_state *self = state;
    buffer_free(&self->block);
    buffer_free(&self->text);
    buffer_free(&self->items);
    entity_reader_release(state);
}

static int run(struct invocation *invocation) {
    struct entity_job job = {invocation, 1 << LLTOK_SYMBOL_FUNCTION | 1 << LLTOK_ENTITY_LOOP,
                             on_entity};
    struct consumer consumer = entity_consumer(&job);
    consumer.state_size = sizeof(struct instructions_state);
    consumer.release = release;
    write_header(invocation, "file function block line offset length result uses opcode flags "
                             "predicate operands");
    return consume_inputs(invocation, &consumer);
}

const struct command instructions_command = {
    .name = "instructions",
    .audience = FOR_TOOL_AUTHORS,
    .summary = "List each instruction with its result and operands",
    .examples = "  lltok instructions a.ll\n"
                "  lltok instructions --format jsonl corpus.tar.zst\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .run = run,
};
