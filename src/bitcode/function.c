// Reads a function's body: its blocks, its names, and what is attached to its instructions.
#include "bitcode/function.h"

#include "bitcode/keywords.h"
#include "bitcode/metadata.h"
#include "bitcode/values.h"

static struct basic_block *block_at(reader *self, uint64_t number) {
    check(self, number < self->blocks.count, "an operand names no basic block");
    return &self->blocks.items[number];
}

static struct instruction *last_instruction(reader *self) {
    check(self, self->instructions.count > 0, "debug information comes before any instruction");
    return &self->instructions.items[self->instructions.count - 1];
}

static void read_names(reader *self, struct extent extent) {
    struct block block =
        lltok_bc_enter(self, extent, CODE_BIT(NAME_OF_VALUE) | CODE_BIT(NAME_OF_BLOCK));
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK;) {
        check_known(self, code == NAME_OF_VALUE || code == NAME_OF_BLOCK, "record of names",
                    (uint64_t)code);
        uint64_t number = take(self);
        struct string_ref text = lltok_bc_take_text(self);
        struct span name = text.size > 0 ? lltok_bc_keep_name(self, '%', text) : (struct span){0};
        if (code == NAME_OF_BLOCK) {
            block_at(self, number)->name = name;
        } else {
            check(self, value_at(self, number)->form == VALUE_LOCAL, "a constant has a name");
            self->values.items[number].text = name;
        }
    }
}

static void read_attachments(reader *self, struct global *function, struct extent extent) {
    struct block block = lltok_bc_enter(self, extent, 0);
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK;) {
        check_known(self, code == METADATA_ATTACHMENT, "record of attachments", (uint64_t)code);
        uint32_t *attachments = &function->attachments;
        if (fields_left(self) % 2) {
            uint64_t number = take(self);
            check(self, number < self->instructions.count, "an operand names no instruction");
            attachments = &self->instructions.items[number].attachments;
        }
        lltok_bc_take_attachments(self, attachments);
    }
}

static void read_use_lists(reader *self, struct extent extent) {
    struct block block = lltok_bc_enter(self, extent, 0);
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK;) {
        check_known(self, code == USES_OF_VALUE || code == USES_OF_BLOCK, "record of uses",
                    (uint64_t)code);
        if (code == USES_OF_VALUE)
            continue;
        size_t start = self->words.count;
        while (fields_left(self) > 1)
            PUSH(self, self->words, take_index(self));
        block_at(self, take(self))->use_order = words_since(self, start);
    }
}

static void read_block(reader *self, struct global *function, struct extent extent) {
    switch (extent.id) {
    case BLOCK_CONSTANTS:
        lltok_bc_read_constants(self, extent);
        break;
    case BLOCK_METADATA:
        lltok_bc_read_metadata(self, extent);
        break;
    case BLOCK_NAMES:
        read_names(self, extent);
        break;
    case BLOCK_ATTACHMENTS:
        read_attachments(self, function, extent);
        break;
    case BLOCK_USE_LISTS:
        read_use_lists(self, extent);
        break;
    default:
        lltok_bc_unknown(self, "block", extent.id);
    }
}

static void take_block_count(reader *self, struct extent extent) {
    // Each block has a terminator, and no record is shorter than its abbreviation's number.
    uint64_t count = take(self);
    check(self,
          self->blocks.count == 0 && count > 0 &&
              count <= (extent.end - self->position) / extent.width,
          "a function has an invalid count of basic blocks");
    RESERVE(self, self->blocks, count);
    while (self->blocks.count < count)
        self->blocks.items[self->blocks.count++] = (struct basic_block){.last_edge = NONE};
}

/// A record follows its instruction in the file, and comes before it in the text.
static void take_debug_record(reader *self, int code) {
    enum { LOCATION, VARIABLE, EXPRESSION, VALUE, ASSIGN_ID, ADDRESS_EXPRESSION, ADDRESS };
    static const struct shape {
        lltok_kind word;
        uint8_t count;
        uint8_t order[ADDRESS + 1];
    } SHAPES[] = {
#define SHAPE(code) [(code) - BODY_DEBUG_VALUE]
        SHAPE(BODY_DEBUG_VALUE) = {W(dbg_value), 4, {VALUE, VARIABLE, EXPRESSION}},
        SHAPE(BODY_DEBUG_PLAIN_VALUE) = {W(dbg_value), 4, {VALUE, VARIABLE, EXPRESSION}},
        SHAPE(BODY_DEBUG_DECLARE) = {W(dbg_declare), 4, {VALUE, VARIABLE, EXPRESSION}},
        SHAPE(BODY_DEBUG_DECLARE_VALUE) = {W(dbg_declare_value), 4, {VALUE, VARIABLE, EXPRESSION}},
        SHAPE(BODY_DEBUG_LABEL) = {W(dbg_label), 2, {VARIABLE}},
        SHAPE(BODY_DEBUG_ASSIGN) = {W(dbg_assign),
                                    7,
                                    {VALUE, VARIABLE, EXPRESSION, ASSIGN_ID, ADDRESS,
                                     ADDRESS_EXPRESSION}},
    };
    const struct shape *shape = &SHAPES[code - BODY_DEBUG_VALUE];
    check(self, fields_left(self) >= shape->count, "a record is too short");
    RESERVE(self, self->words, shape->count);
    size_t start = self->words.count;
    for (size_t i = 0; i < shape->count; i++) {
        uint64_t field = self->field[shape->order[i]];
        self->words.items[self->words.count++] = i == 0 && code == BODY_DEBUG_PLAIN_VALUE
                                                     ? to_value(self, field)
                                                     : NODE_OPERAND + narrow(self, field + 1);
    }
    self->field += shape->count;
    PUSH(self, self->debug_records,
         {(uint32_t)(last_instruction(self) - self->instructions.items), words_since(self, start),
          shape->word});
}

static bool is_terminator(int code) {
    return CODE_BIT(code) &
           (CODE_BIT(BODY_RET) | CODE_BIT(BODY_BR) | CODE_BIT(BODY_SWITCH) | CODE_BIT(BODY_INVOKE) |
            CODE_BIT(BODY_UNREACHABLE) | CODE_BIT(BODY_INDIRECTBR) | CODE_BIT(BODY_RESUME) |
            CODE_BIT(BODY_CLEANUPRET) | CODE_BIT(BODY_CATCHRET) | CODE_BIT(BODY_CATCHSWITCH) |
            CODE_BIT(BODY_CALLBR));
}

static void end_block(reader *self, uint32_t source, const struct instruction *terminator) {
    for (size_t i = 0; i < terminator->operands.size; i++) {
        uint32_t operand = words_of(self, terminator->operands)[i];
        if (operand & BLOCK_OPERAND) {
            struct basic_block *target = &self->blocks.items[operand - BLOCK_OPERAND];
            PUSH(self, self->edges, {source, target->last_edge});
            target->last_edge = (uint32_t)self->edges.count - 1;
            target->edge_count++;
        }
    }
    self->blocks.items[source].end = (uint32_t)self->instructions.count;
    self->blocks.items[source].values_end = (uint32_t)self->values.count;
}

/// `block` is the basic block that is being filled.
static void take_instruction(reader *self, int code, uint32_t *block) {
    struct instruction *instruction = APPEND(self, self->instructions);
    lltok_bc_take_instruction(self, code, instruction);
    check(self, *block < self->blocks.count, "an instruction is in no basic block");
    if (instruction->type != NONE) {
        instruction->value = (uint32_t)self->values.count;
        *APPEND(self, self->values) = (struct value){
            .type = instruction->type, .detail = (uint32_t)self->instructions.count - 1};
    }
    if (is_terminator(code))
        end_block(self, (*block)++, instruction);
}

static void number_values(reader *self, size_t first, size_t end, uint32_t *next) {
    for (size_t i = first; i < end; i++) {
        struct value *value = &self->values.items[i];
        if (value->text.size == 0 && value->form == VALUE_LOCAL)
            value->text = keep_number(self, '%', (*next)++);
    }
}

/// Parameters, blocks and results that have no name are numbered in the order of the text.
static void number_locals(reader *self, size_t first, size_t parameter_count) {
    uint32_t next = 0;
    number_values(self, first, first + parameter_count, &next);
    for (size_t i = 0; i < self->blocks.count; i++) {
        struct basic_block *block = &self->blocks.items[i];
        if (block->name.size == 0)
            block->name = keep_number(self, '%', next++);
        number_values(self, first, block->values_end, &next);
        first = block->values_end;
    }
}

static void keep_labels(reader *self, const struct global *function) {
    EXTEND(self, self->labels_of, self->globals.count);
    struct span *labels = &self->labels_of.items[function - self->globals.items];
    if (labels->size > 0)
        return;
    *labels = (struct span){(uint32_t)self->labels.count, (uint32_t)self->blocks.count};
    for (size_t i = 0; i < self->blocks.count; i++) {
        struct string_ref name = bytes_of(self, self->blocks.items[i].name);
        PUSH(self, self->labels, {(uint32_t)self->label_text.count, (uint32_t)name.size});
        RESERVE(self, self->label_text, name.size);
        memcpy(self->label_text.items + self->label_text.count, name.data, name.size);
        self->label_text.count += name.size;
    }
}

void lltok_bc_read_body(reader *self, struct global *function, struct extent extent) {
    self->instructions.count = self->debug_records.count = 0;
    self->blocks.count = self->edges.count = 0;
    size_t first_value = self->values.count, location_count = 0;
    struct type type = *type_at(self, function->type);
    for (size_t i = 1; i < type.parts.size; i++)
        PUSH(self, self->values, {.type = part_of(self, &type, i), .detail = NONE});

    struct block block = lltok_bc_enter(self, extent, 0);
    uint32_t filled_blocks = 0, location = 0;
    for (int code; (code = lltok_bc_next_entry(self, &block)) != END_OF_BLOCK;) {
        switch (code) {
        case INNER_BLOCK:
            read_block(self, function, self->inner);
            continue;
        case BODY_BLOCK_COUNT:
            take_block_count(self, extent);
            break;
        case BODY_LOCATION:
            last_instruction(self)->location = location = lltok_bc_take_location(self);
            location_count++;
            break;
        case BODY_SAME_LOCATION:
            last_instruction(self)->location = location;
            break;
        case BODY_DEBUG_VALUE:
        case BODY_DEBUG_DECLARE:
        case BODY_DEBUG_ASSIGN:
        case BODY_DEBUG_PLAIN_VALUE:
        case BODY_DEBUG_LABEL:
        case BODY_DEBUG_DECLARE_VALUE:
            take_debug_record(self, code);
            break;
        case BODY_BUNDLE:
            lltok_bc_take_bundle(self);
            break;
        case BODY_BLOCK_ADDRESS_USERS: // It serves readers that load functions on demand.
            continue;
        default:
            take_instruction(self, code, &filled_blocks);
        }
        end_record(self, code);
    }
    check(self, filled_blocks > 0 && filled_blocks == self->blocks.count,
          "a basic block has no terminator");
    check(self, self->pending_bundles.count == 0, "an operand bundle has no call");
    number_locals(self, first_value, type.parts.size - 1);
    if (self->keeps_labels)
        keep_labels(self, function);
    lltok_bc_clear_locations(self, &self->local_locations, location_count);
    // Damage that shows only in printing is reported at the body's start.
    self->record_position = extent.start;
}
