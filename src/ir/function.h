// A function's body with the type of every value, as columns beside those of its syntax.
#ifndef LLTOK_IR_FUNCTION_H
#define LLTOK_IR_FUNCTION_H

#include "ir/globals.h"

struct statement_facts {
    ir_id type; ///< Of its result, or `void`.
    /// Of a call: the function's type if that is written, and else the result's.
    ir_id callee_type;
    lltok_kind opcode; ///< 0 if it has none.
    bool has_failed;   ///< It has an error, so that its type is not known.
    bool has_bad_syntax : 1;
    /// Beside a callee, it has only types of one word, locals and small numbers with such types,
    /// and the names of nodes that are defined. It has no attachment but `!dbg`.
    bool has_plain_operands : 1;
};

/// All zeros is an empty one. It can be filled many times, and lasts as long as its view's entity.
struct function {
    struct view *view;
    /// Its owner may set this. Globals then have no id until they are asked for, and no check.
    bool defers_globals;
    struct global head;
    bool has_whole_head;  ///< Its syntax has no error.
    bool has_failed_head; ///< It has an error of any kind.

    /// By the syntax's rows. An operand has the type that is written, or that its place implies.
    /// Its id may be an immediate, or NO_ID until lltok_value_of_operand() is asked.
    struct value *operands;
    struct statement_facts *statements;
    ir_id *local_types;

    struct buffer memory;
};

/// Reads the view's entity, which was parsed with PARSE_DETAILS and may be a loop's blocks. It
/// reports the errors of syntax, and those that make a type unknown. False if memory is short.
bool lltok_read_function(struct function *self, struct view *view);

static inline void function_free(struct function *self) {
    buffer_free(&self->memory);
}

/// The interned constant or the metadata that an operand is, or else a local's immediate.
ir_id lltok_value_of_operand(struct function *self, uint32_t operand);

/// The tokens of an operand that is metadata, without the name of an attachment.
static inline struct span span_of_metadata(const struct function *self, uint32_t operand) {
    struct span span = self->operands[operand].span;
    span.first += self->view->syntax->operand_role[operand] == LLTOK_OPERAND_ATTACHMENT;
    return span;
}

/// Whether a function has blocks, and then the brace that ends them.
static inline bool has_closed_body(const lltok_syntax *syntax) {
    return syntax->block_count > 0 &&
           syntax->block_end[syntax->block_count - 1] < syntax->entity->token_count;
}

/// A statement, with its rows gathered.
struct instruction {
    uint32_t statement;
    lltok_kind opcode; ///< 0 if it has none.
    struct span span;
    uint32_t first_operand;
    uint32_t count; ///< Of its operands, without attachments.
    const struct value *operands;
    struct properties properties;
};

ALWAYS_INLINE lltok_kind opcode_of(const struct function *self, uint32_t statement) {
    return self->statements[statement].opcode;
}

ALWAYS_INLINE struct properties properties_of_statement(const struct function *self,
                                                        uint32_t statement) {
    return properties_in_statement(self->view->syntax, statement);
}

/// How many operands a statement has, without its attachments.
ALWAYS_INLINE uint32_t count_operands(const lltok_syntax *syntax, uint32_t statement) {
    const uint32_t first = syntax->statement_operands[statement];
    uint32_t end = syntax->statement_operands[statement + 1];
    while (end > first && syntax->operand_role[end - 1] == LLTOK_OPERAND_ATTACHMENT)
        end--;
    return end - first;
}

ALWAYS_INLINE struct instruction instruction_at(const struct function *self, uint32_t statement) {
    const lltok_syntax *syntax = self->view->syntax;
    const uint32_t first = syntax->statement_operands[statement];
    return (struct instruction){
        .statement = statement,
        .opcode = opcode_of(self, statement),
        .span = {syntax->statement_first[statement], syntax->statement_end[statement]},
        .first_operand = first,
        .count = count_operands(syntax, statement),
        .operands = self->operands + first,
        .properties = properties_of_statement(self, statement)};
}

/// A statement's FLAG_... bits.
ALWAYS_INLINE uint32_t flags_in(struct properties properties) {
    uint32_t flags = 0;
    for (const struct property *at = properties.first; at < properties.end; at++)
        flags |= at->role == PROPERTY_FLAGS ? at->value : 0;
    return flags;
}

ALWAYS_INLINE uint32_t flags_of(const struct instruction *instruction) {
    return flags_in(instruction->properties);
}

/// How many of a call's operands, from the second on, are arguments.
ALWAYS_INLINE uint32_t count_arguments(const struct function *self,
                                       const struct instruction *call) {
    const uint8_t *roles = self->view->syntax->operand_role + call->first_operand;
    uint32_t count = 0;
    while (count + 1 < call->count && roles[count + 1] == LLTOK_OPERAND_ARGUMENT)
        count++;
    return count;
}

/// The type of the function that a call expects.
ir_id lltok_function_type_of_call(struct function *self, const struct instruction *call);

#endif
