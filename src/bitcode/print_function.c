// Writes a function's basic blocks and their instructions.
#include "bitcode/attributes.h"
#include "bitcode/function.h"
#include "bitcode/keywords.h"
#include "bitcode/metadata.h"
#include "bitcode/values.h"
#include "support/ascii.h"

#define CONTINUED "\n          "

ALWAYS_INLINE void put_list(reader *self, const uint32_t *operands, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_comma(self, i);
        put_typed(self, operands[i]);
    }
}

static void put_bracketed(reader *self, const uint32_t *operands, size_t count) {
    put(self, " [");
    put_list(self, operands, count);
    put(self, "]");
}

static void put_ordering(reader *self, const struct instruction *instruction) {
    enum { SINGLE_THREAD, SYSTEM };
    uint32_t scope = instruction->memory.scope;
    if (scope == SINGLE_THREAD) {
        put(self, " syncscope(\"singlethread\")");
    } else if (scope != SYSTEM) {
        check(self, scope < self->sync_scopes.count, "an operand names no scope");
        put(self, " syncscope(");
        put_span(self, self->sync_scopes.items[scope]);
        put(self, ")");
    }
    put_optional(self, instruction->memory.ordering);
    put_optional(self, instruction->memory.failure_ordering);
}

ALWAYS_INLINE void put_access(reader *self, const struct instruction *instruction) {
    if (UNLIKELY(instruction->memory.ordering))
        put_ordering(self, instruction);
    put_alignment(self, ", align ", instruction->memory.alignment);
}

static void put_alloca(reader *self, const struct instruction *alloca, uint32_t size) {
    put_type(self, alloca->named_type);
    const struct value *value = value_at(self, size);
    uint64_t count = 0;
    if (!lltok_bc_integer_of(self, value, &count) || count != 1 ||
        type_at(self, value->type)->size != 32) {
        put(self, ", ");
        put_typed(self, size);
    }
    put_alignment(self, ", align ", alloca->memory.alignment);
    if (type_at(self, alloca->type)->size != 0) {
        put(self, ",");
        put_address_space(self, type_at(self, alloca->type)->size);
    }
}

static void put_bundles(reader *self, const uint32_t *bundles) {
    put(self, " [ ");
    for (size_t i = 0; i < bundles[0]; i++) {
        const uint32_t *bundle = bundles + 1 + 3 * i;
        put_comma(self, i);
        put_span(self, self->bundle_tags.items[bundle[0]]);
        put(self, "(");
        put_list(self, self->words.items + bundle[1], bundle[2]);
        put(self, ")");
    }
    put(self, " ]");
}

ALWAYS_INLINE void put_arguments(reader *self, const uint32_t *arguments, size_t count,
                                 struct span attributes) {
    for (size_t i = 0; i < count; i++) {
        put_comma(self, i);
        if (LIKELY(arguments[i] < NODE_OPERAND))
            put_type(self, value_at(self, arguments[i])->type);
        else
            put_word(self, arguments[i] & BLOCK_OPERAND ? W(label) : W(metadata));
        put_parameter_attributes(self, &attributes, i);
        put(self, " ");
        put_operand(self, arguments[i]);
    }
}

static void put_call(reader *self, const struct instruction *call, const struct global *caller) {
    const uint32_t *operands = words_of(self, call->operands);
    size_t successors = call->call.successors, count = call->operands.size - successors - 1;
    uint32_t callee = operands[successors + count];
    const struct attribute_list *attributes = list_at(self, call->call.attributes);
    const struct type *type = type_at(self, call->named_type);
    if (call->call.convention)
        lltok_bc_put_convention(self, call->call.convention);
    put_group(self, attributes->result);
    uint64_t space = type_at(self, value_at(self, callee)->type)->size;
    if (UNLIKELY(space | self->module.program_space) && call->code != BODY_CALLBR)
        put_address_space(self, space);
    put(self, " ");
    put_type(self, type->flag ? call->named_type : part_of(self, type, 0));
    put(self, " ");
    put_operand(self, callee);
    put(self, "(");
    put_arguments(self, operands + successors, count, attributes->parameters);
    if (call->call.tail == W(musttail) && type_at(self, caller->type)->flag)
        put(self, count > 0 ? ", ..." : "...");
    put(self, ")");
    put_group_number(self, attributes->function);
    if (call->call.bundles)
        put_bundles(self, self->words.items + call->call.bundles);
    if (successors == 0)
        return;
    put(self, CONTINUED "to ");
    put_typed(self, operands[0]);
    if (call->code == BODY_INVOKE) {
        put(self, " unwind ");
        put_typed(self, operands[1]);
    } else {
        put_bracketed(self, operands + 1, successors - 1);
    }
}

static void put_phi(reader *self, uint32_t type, const uint32_t *operands, size_t count) {
    put_type(self, type);
    put(self, " ");
    for (size_t i = 0; i < count; i += 2) {
        put_comma(self, i);
        put(self, "[ ");
        put_operand(self, operands[i]);
        put(self, ", ");
        put_span(self, self->blocks.items[operands[i + 1] - BLOCK_OPERAND].name);
        put(self, " ]");
    }
}

static void put_switch(reader *self, const uint32_t *operands, size_t count) {
    put_list(self, operands, 2);
    put(self, " [");
    for (size_t i = 2; i < count; i += 2) {
        put(self, "\n    ");
        put_list(self, operands + i, 2);
    }
    put(self, "\n  ]");
}

static void put_landingpad(reader *self, const struct instruction *pad) {
    put(self, " ");
    put_type(self, pad->type);
    if (pad->operation)
        put(self, CONTINUED "cleanup");
    for (size_t i = 0; i < pad->operands.size; i++) {
        uint32_t clause = words_of(self, pad->operands)[i];
        bool is_filter = type_at(self, value_at(self, clause)->type)->code == TYPE_ARRAY;
        put(self, is_filter ? CONTINUED "filter " : CONTINUED "catch ");
        put_typed(self, clause);
    }
}

/// The instructions of Windows exceptions. Each starts with a token.
static void put_funclet(reader *self, const struct instruction *instruction) {
    const uint32_t *operands = words_of(self, instruction->operands);
    size_t last = instruction->operands.size - 1;
    bool is_return = instruction->code == BODY_CATCHRET || instruction->code == BODY_CLEANUPRET;
    bool unwinds = is_return ? last > 0 : instruction->operation != 0;
    put(self, is_return ? " from " : " within ");
    put_operand(self, operands[0]);
    if (!is_return)
        put_bracketed(self, operands + 1, last - unwinds);
    if (instruction->code == BODY_CATCHPAD || instruction->code == BODY_CLEANUPPAD)
        return;
    put(self, instruction->code == BODY_CATCHRET ? " to " : " unwind ");
    if (unwinds)
        put_typed(self, operands[last]);
    else
        put(self, "to caller");
}

/// For the instructions that have a space and at least one operand or type after their words.
ALWAYS_INLINE void put_plain_operands(reader *self, const struct instruction *instruction) {
    const uint32_t *operands = words_of(self, instruction->operands);
    size_t count = instruction->operands.size;
    switch (instruction->code) {
    case BODY_BINARY:
    case BODY_COMPARE:
        put_typed(self, operands[0]);
        put(self, ", ");
        put_operand(self, operands[1]);
        return;
    case BODY_CAST:
    case BODY_VA_ARG:
        put_typed(self, operands[0]);
        put(self, instruction->code == BODY_CAST ? " to " : ", ");
        put_type(self, instruction->type);
        return;
    case BODY_LOAD:
    case BODY_ATOMIC_LOAD:
        put_type(self, instruction->type);
        put(self, ", ");
        put_typed(self, operands[0]);
        put_access(self, instruction);
        return;
    case BODY_STORE:
    case BODY_ATOMIC_STORE:
    case BODY_CMPXCHG:
    case BODY_ATOMICRMW:
    case BODY_UNTYPED_ATOMICRMW:
        put_list(self, operands, count);
        put_access(self, instruction);
        return;
    case BODY_GEP:
        put_type(self, instruction->named_type);
        put(self, ", ");
        put_list(self, operands, count);
        return;
    case BODY_ALLOCA:
        put_alloca(self, instruction, operands[0]);
        return;
    case BODY_PHI:
        put_phi(self, instruction->type, operands, count);
        return;
    case BODY_SWITCH:
        put_switch(self, operands, count);
        return;
    case BODY_INDIRECTBR:
        put_list(self, operands, 1);
        put(self, ",");
        put_bracketed(self, operands + 1, count - 1);
        return;
    case BODY_SHUFFLE:
        put_list(self, operands, 2);
        put(self, ", ");
        lltok_bc_put_shuffle_mask(self, operands[2]);
        return;
    case BODY_EXTRACT_VALUE:
    case BODY_INSERT_VALUE:
        put_list(self, operands, count);
        for (size_t i = 0; i < instruction->index_count; i++) {
            put(self, ", ");
            put_unsigned(self, operands[count + i]);
        }
        return;
    default:
        put_list(self, operands, count);
        if (count == 0)
            put(self, "void");
    }
}

/// The instruction that makes a value, or NULL.
static const struct instruction *definition_of(reader *self, uint32_t operand) {
    const struct value *value = value_at(self, operand);
    bool is_result = value->form == VALUE_LOCAL && value->detail != NONE;
    return is_result ? &self->instructions.items[value->detail] : NULL;
}

/// A landing pad stands for the `invoke` that leads to it.
static const struct instruction *statepoint_of(reader *self, uint32_t token) {
    const struct instruction *source = definition_of(self, token);
    if (source && source->code == BODY_LANDINGPAD) {
        size_t block = 0;
        while (self->blocks.items[block].values_end <= token)
            block++;
        spend(self, block);
        uint32_t edge = self->blocks.items[block].last_edge;
        if (edge != NONE)
            source = &self->instructions
                          .items[self->blocks.items[self->edges.items[edge].source].end - 1];
    }
    return source && is_call(source) ? source : NULL;
}

/// The operands that a `gc.relocate` indexes: those of the bundle "gc-live", or else the arguments.
static struct span live_operands(reader *self, const struct instruction *statepoint) {
    const uint32_t *bundles = self->words.items + statepoint->call.bundles;
    spend(self, bundles[0]);
    for (const uint32_t *bundle = bundles + 1; bundle < bundles + 1 + 3 * (size_t)bundles[0];
         bundle += 3) {
        struct string_ref tag = bytes_of(self, self->bundle_tags.items[bundle[0]]);
        if (tag.size == strlen("\"gc-live\"") && memcmp(tag.data, "\"gc-live\"", tag.size) == 0)
            return (struct span){bundle[1], bundle[2]};
    }
    uint32_t successors = statepoint->call.successors;
    return (struct span){statepoint->operands.start + successors,
                         statepoint->operands.size - successors - 1};
}

/// LLVM names the base and the derived pointer of a `gc.relocate` in a comment.
static void put_relocation(reader *self, const struct instruction *call) {
    const uint32_t *operands = words_of(self, call->operands);
    const struct value *callee = value_at(self, operands[3]);
    if (callee->form != VALUE_GLOBAL || !self->globals.items[callee->detail].is_relocate)
        return;
    const struct instruction *statepoint = statepoint_of(self, operands[0]);
    struct span live = statepoint ? live_operands(self, statepoint) : (struct span){0};
    put(self, " ; (");
    for (size_t i = 0; i < 2; i++) {
        uint64_t index = 0;
        put_comma(self, i);
        if (lltok_bc_integer_of(self, value_at(self, operands[1 + i]), &index) && index < live.size)
            put_operand(self, words_of(self, live)[index]);
        else
            put(self, "undef");
    }
    put(self, ")");
}

ALWAYS_INLINE void put_operation(reader *self, const struct instruction *instruction,
                                 const struct global *function) {
    if (instruction->code == BODY_CALL && instruction->call.tail) {
        put_word(self, instruction->call.tail);
        put(self, " ");
    }
    put_word(self, instruction->opcode);
    if (instruction->flags)
        lltok_bc_put_flags(self, instruction->flags);
    switch (instruction->code) {
    case BODY_CALL:
    case BODY_INVOKE:
    case BODY_CALLBR:
        put_call(self, instruction, function);
        break;
    case BODY_LANDINGPAD:
        put_landingpad(self, instruction);
        break;
    case BODY_CATCHPAD:
    case BODY_CLEANUPPAD:
    case BODY_CATCHSWITCH:
    case BODY_CATCHRET:
    case BODY_CLEANUPRET:
        put_funclet(self, instruction);
        break;
    case BODY_FENCE:
        put_ordering(self, instruction);
        break;
    case BODY_UNREACHABLE:
        break;
    default:
        put_optional(self, instruction->operation);
        put(self, " ");
        put_plain_operands(self, instruction);
    }
}

static void put_debug_record(reader *self, const struct debug_record *record) {
    put(self, "    #");
    put_word(self, record->word);
    put(self, "(");
    for (size_t i = 0; i < record->operands.size; i++) {
        uint32_t operand = words_of(self, record->operands)[i];
        put_comma(self, i);
        if (operand & NODE_OPERAND)
            number_and_put_node(self, operand - NODE_OPERAND);
        else
            put_typed(self, operand);
    }
    put(self, ")\n");
}

/// LLVM lists a block's predecessors in the order of its uses: the newest first, unless the file
/// keeps another. The block's address is one more use, which is not listed.
static void put_predecessors(reader *self, const struct basic_block *block) {
    struct span order = block->use_order;
    bool has_order = order.size == block->edge_count || order.size == block->edge_count + 1;
    size_t count = has_order ? order.size : block->edge_count;
    RESERVE(self, self->stack, count);
    uint32_t *sources = self->stack.items + self->stack.count;
    if (has_order)
        memset(sources, 0xFF, count * sizeof *sources);
    size_t use = 0;
    for (uint32_t edge = block->last_edge; edge != NONE; use++) {
        size_t place = has_order ? words_of(self, order)[use] : use;
        check(self, !has_order || (place < count && sources[place] == NONE),
              "an order of uses is not a permutation");
        sources[place] = self->edges.items[edge].source;
        edge = self->edges.items[edge].previous;
    }
    put(self, "; preds = ");
    for (size_t i = 0, listed = 0; i < count; i++) {
        if (sources[i] != NONE) {
            put_comma(self, listed++);
            put_span(self, self->blocks.items[sources[i]].name);
        }
    }
}

static void put_label(reader *self, const struct basic_block *block, bool is_entry) {
    enum { COMMENT_COLUMN = 50 };
    struct span name = {block->name.start + 1, block->name.size - 1};
    if (!is_entry || !is_digit(self->strings.items[name.start])) {
        put(self, "\n");
        put_span(self, name);
        put(self, ":");
    }
    if (!is_entry) {
        char *at = short_room(self);
        memset(at, ' ', TEXT_SLACK);
        self->out.at = at + (name.size + 1 < COMMENT_COLUMN ? COMMENT_COLUMN - name.size - 1 : 1);
        if (block->edge_count > 0)
            put_predecessors(self, block);
        else
            put(self, "; No predecessors!");
    }
    put(self, "\n");
}

void lltok_bc_put_body(reader *self, const struct global *function) {
    size_t next_block = 0, block_end = 0, record = 0;
    uint32_t location = 0, location_slot = 0;
    for (size_t i = 0; i < self->instructions.count; i++) {
        const struct instruction *instruction = &self->instructions.items[i];
        if (i == block_end) {
            put_label(self, &self->blocks.items[next_block], next_block == 0);
            block_end = self->blocks.items[next_block++].end;
        }
        while (record < self->debug_records.count &&
               self->debug_records.items[record].instruction == i)
            put_debug_record(self, &self->debug_records.items[record++]);
        put(self, "  ");
        if (instruction->value != NONE) {
            put_span(self, self->values.items[instruction->value].text);
            put(self, " = ");
        }
        put_operation(self, instruction, function);
        if (instruction->location) {
            if (instruction->location != location)
                location_slot = lltok_bc_number_location(self, location = instruction->location);
            put(self, ", !dbg !");
            put_unsigned(self, location_slot);
        }
        if (instruction->attachments)
            lltok_bc_put_attachments(self, instruction->attachments, true);
        if (UNLIKELY(self->module.has_relocate) && instruction->code == BODY_CALL &&
            instruction->operands.size == 4)
            put_relocation(self, instruction);
        put(self, "\n");
    }
}
