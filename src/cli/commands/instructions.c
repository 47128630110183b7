#include "corpus/tables/instructions.h"
#include "cli/output/plain.h"
#include "cli/output/readable.h"
#include "cli/readers/inputs.h"
#include "stream/entity/entity.h"
#include "support/decimal.h"

static int wants_types, wants_source;

struct instructions_state {
    struct command_state base;
    struct instruction_lister lister;
    struct buffer text;
    /// What all rows of a block share is escaped once. In text, a place goes between its two parts.
    struct buffer shared;
    size_t file_size;
    uint32_t shared_block; ///< The lister's `next_block` when that was done.
};

static struct columns columns(void) {
    return COLUMNS(INSTRUCTION_FIELDS, USUAL_INSTRUCTION_FIELDS |
                                           (wants_types ? INSTRUCTION_TYPE_FIELDS : 0) |
                                           (wants_source ? INSTRUCTION_SOURCE_FIELDS : 0));
}

/// Writes `i1 (i32, i32)`. Types are in LLVM's spelling, so they need no escaping.
static void put_types(struct buffer *out, struct cell type, struct cell operand_types) {
    const struct string_ref *items = operand_types.data;
    put_string(out, " ");
    put(out, type.data, type.value);
    if (!operand_types.present)
        return;
    put_string(out, " (");
    for (size_t i = 0; i < operand_types.value; i++) {
        char *at = memcpy(room(out, items[i].size + 2), items[i].data, items[i].size);
        end_at(out, write_string(at + items[i].size, ", "));
    }
    out->size -= operand_types.value > 0 ? strlen(", ") : 0;
    put_string(out, ")");
}

/// `  ; i1 (i32, i32) at a.c:3:7`
static void put_facts(struct buffer *out, const struct cell *cells) {
    if (cells[INSTRUCTION_TYPE].present || cells[INSTRUCTION_SOURCE].present)
        put_string(out, "  ;");
    if (cells[INSTRUCTION_TYPE].present)
        put_types(out, cells[INSTRUCTION_TYPE], cells[INSTRUCTION_OPERAND_TYPES]);
    put_source(out, cells + INSTRUCTION_SOURCE);
}

/// Writes some of an entity's text, and returns true, if it has nothing to escape and nothing but
/// single spaces between its tokens.
static bool put_if_plain(struct buffer *out, const char *text, size_t size) {
    char *to = room(out, size + VECTOR_SIZE);
    const simde__m128i space = simde_mm_set1_epi8(' '), slash = simde_mm_set1_epi8('/');
    for (size_t at = 0;; at += VECTOR_SIZE) {
        const simde__m128i bytes = load_vector(text + at);
        const simde__m128i two_spaces =
            simde_mm_and_si128(simde_mm_cmpeq_epi8(bytes, space),
                               simde_mm_cmpeq_epi8(load_vector(text + at + 1), space));
        const unsigned others = mark_not_plain(bytes, STYLE_TERMINAL) |
                                (unsigned)simde_mm_movemask_epi8(simde_mm_or_si128(
                                    two_spaces, simde_mm_cmpeq_epi8(bytes, slash)));
        simde_mm_storeu_si128((void *)(to + at), bytes);
        if (!others && at + VECTOR_SIZE < size)
            continue;
        const bool is_all_plain = at + lowest_one(others | 1U << VECTOR_SIZE) >= size;
        out->size += is_all_plain ? size : 0;
        return is_all_plain;
    }
}

/// Its first token was the last to be located.
static void put_statement(struct instructions_state *self, uint32_t first, uint32_t end) {
    const lltok_entity *entity = self->lister.syntax->entity;
    const size_t size = entity->token_start[end - 1] + (size_t)token_length(entity, end - 1) -
                        entity->token_start[first];
    if (put_if_plain(&self->base.out, token_text(entity, first), size)) {
        position_jump(&self->base.position, size, 0, 0);
        return;
    }
    self->text.size = 0;
    must(append_tokens(&self->text, entity, first, end));
    put_escaped(&self->base.out, self->text.data, self->text.size, STYLE_TERMINAL);
}

static bool starts_block(struct instructions_state *self) {
    if (self->shared_block == self->lister.next_block)
        return false;
    self->shared_block = self->lister.next_block;
    self->shared.size = 0;
    return true;
}

static void share_heading(struct instructions_state *self) {
    const lltok_entity *entity = self->lister.syntax->entity;
    const struct buffer *block = &self->lister.block_name;
    struct buffer *out = &self->shared;
    put_escaped(out, self->base.file, strlen(self->base.file), STYLE_TERMINAL);
    put_string(out, ":");
    self->file_size = out->size;
    put_string(out, ": ");
    if (has_name(entity)) {
        put_name(out, name_of_entity(entity));
        put_string(out, block->size > 0 ? " " : ": ");
    }
    if (block->size > 0) {
        put_escaped(out, block->data, block->size, STYLE_TERMINAL);
        put_string(out, ": ");
    }
}

static void put_readable(struct instructions_state *self) {
    const lltok_syntax *syntax = self->lister.syntax;
    const uint32_t statement = self->lister.statement;
    struct buffer *out = &self->base.out;
    if (starts_block(self))
        share_heading(self);
    const struct position start = locate_token(&self->base, syntax->statement_first[statement]);
    put(out, self->shared.data, self->file_size);
    char *at = write_decimal(room(out, 2 * MOST_DIGITS + 1), start.line);
    end_at(out, write_decimal(write_string(at, ":"), start.column));
    put(out, self->shared.data + self->file_size, self->shared.size - self->file_size);
    put_unwritten_result(out, syntax, statement);
    put_statement(self, syntax->statement_first[statement], syntax->statement_end[statement]);
    put_facts(out, self->lister.cells);
    put_string(out, "\n");
}

static void put_row(struct instructions_state *self) {
    const struct cell *cells = self->lister.cells;
    struct record record = {.out = &self->shared, .format = self->base.format};
    must(fill_instruction(&self->lister));
    if (starts_block(self))
        record_cells(&record, columns(), 0, INSTRUCTION_LINE, cells);
    record = (struct record){&self->base.out, record.format, INSTRUCTION_LINE};
    put(record.out, self->shared.data, self->shared.size);
    record_cells(&record, columns(), INSTRUCTION_LINE, INSTRUCTION_FIELD_COUNT, cells);
    record_end(&record);
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct instructions_state *self = state;
    if (!entity->defined)
        return LLTOK_OK;
    bool is_text = self->base.format == FORMAT_TEXT;
    struct instruction_lister *lister = &self->lister;
    struct fact_lister *facts = &self->base.facts;
    lltok_status status = wants_types ? LLTOK_OK : parse_into(&self->base.syntax, entity);
    if (status != LLTOK_OK)
        return status;
    const lltok_syntax *syntax = wants_types ? syntax_of_entity(facts) : self->base.syntax;
    must(syntax != NULL);
    start_instructions(lister, self->base.file, syntax);
    self->shared_block = 0;
    while ((status = next_instruction(lister)) == LLTOK_OK) {
        if (wants_types)
            fill_types(facts, lister->statement, lister->cells + INSTRUCTION_TYPE);
        if (wants_source)
            fill_source(facts, syntax, lister->statement, lister->cells + INSTRUCTION_SOURCE);
        (is_text ? put_readable : put_row)(self);
    }
    return status == LLTOK_END ? LLTOK_OK : status;
}

static void release(void *state) {
    struct instructions_state *self = state;
    instruction_lister_free(&self->lister);
    FREE_BUFFERS(&self->text, &self->shared);
}

static int run(struct invocation *invocation) {
    invocation->needs_facts = wants_types || wants_source;
    struct consumer consumer = entity_consumer(BODIES, take_entity);
    consumer.state_size = sizeof(struct instructions_state);
    consumer.release = release;
    write_header(invocation->format, columns());
    return consume_inputs(invocation, &consumer);
}

const struct command instructions_command = {
    .name = "instructions",
    .audience = FOR_TOOL_AUTHORS,
    .summary = "List each instruction with its result and operands",
    .examples = "  lltok instructions a.ll\n"
                "  lltok instructions --types --source --format jsonl corpus.tar.zst\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = (const struct poptOption[]){{"types", 0, POPT_ARG_NONE, &wants_types, 0,
                                          "show the types of results and operands", NULL},
                                         {"source", 0, POPT_ARG_NONE, &wants_source, 0,
                                          "show where each is in the source", NULL},
                                         POPT_TABLEEND},
    .run = run,
};
