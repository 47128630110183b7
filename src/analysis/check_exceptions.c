// A pad is the first instruction, after any phis, of a block that only unwinding can reach.
#include "analysis/rules.h"
#include "ir/operations.h"
#include "lex/kinds/classes.h"

static bool is_pad(lltok_kind opcode) {
    return opcode == LLTOK_WORD_landingpad || opcode == LLTOK_WORD_catchswitch ||
           opcode == LLTOK_WORD_catchpad || opcode == LLTOK_WORD_cleanuppad;
}

static void refuse(struct checker *self, struct span span, const char *format, lltok_kind a,
                   lltok_kind b) {
    lltok_complain(self->view, RULE_EXCEPTION_HANDLING, span, format, a, b);
}

/// The opcode that defines the value. `none` for that constant, and 0 if it is not known.
static lltok_kind opcode_of_value(const struct checker *self, struct value value) {
    const lltok_syntax *syntax = self->view->syntax;
    const uint32_t local = payload_of(value.id);
    if (immediate_of(value.id) != IMMEDIATE_LOCAL)
        return !value.id                                           ? 0
               : tag_at(self->view->ir, value.id) == CONSTANT_ZERO ? LLTOK_WORD_none
                                                                   : LLTOK_WORD_undef;
    return syntax->local_kind[local] == LLTOK_LOCAL_RESULT
               ? opcode_of(&self->function, syntax->local_row[local])
               : LLTOK_WORD_undef;
}

static void check_parent(struct checker *self, const struct instruction *instruction) {
    const lltok_kind opcode = instruction->opcode,
                     parent = opcode_of_value(self, instruction->operands[0]);
    const lltok_kind wanted = opcode == LLTOK_WORD_catchpad     ? LLTOK_WORD_catchswitch
                              : opcode == LLTOK_WORD_catchret   ? LLTOK_WORD_catchpad
                              : opcode == LLTOK_WORD_cleanupret ? LLTOK_WORD_cleanuppad
                                                                : 0;
    if (parent && wanted && parent != wanted)
        refuse(self, instruction->operands[0].span, "%w needs the result of a %w here", opcode,
               wanted);
    if (parent && !wanted && parent != LLTOK_WORD_none && parent != LLTOK_WORD_catchpad &&
        parent != LLTOK_WORD_cleanuppad)
        refuse(self, instruction->operands[0].span,
               "%w must be within a 'catchpad', a 'cleanuppad' or 'none'", opcode, 0);
}

static void check_clauses(struct checker *self, const struct instruction *pad) {
    struct view *view = self->view;
    const struct value *operand = pad->operands + 1;
    if (!property_in(pad->properties, PROPERTY_CLAUSE))
        refuse(self, pad->span, "a 'landingpad' needs 'cleanup', 'catch' or 'filter'", 0, 0);
    for (const struct property *at = pad->properties.first; at < pad->properties.end; at++) {
        const lltok_kind clause = kind_at(view, at->first);
        operand += clause == LLTOK_WORD_personality;
        if (clause != LLTOK_WORD_catch && clause != LLTOK_WORD_filter)
            continue;
        if (clause == LLTOK_WORD_catch)
            require_class(view, clause, *operand, CLASS_POINTER, SCALAR_ONLY);
        if (immediate_of(operand->id) == IMMEDIATE_LOCAL)
            refuse(self, operand->span, "%w needs a constant", clause, 0);
        if (clause == LLTOK_WORD_filter && operand->type &&
            tag_at(view->ir, operand->type) != TYPE_ARRAY)
            refuse(self, operand->span, "%w needs an array", clause, 0);
        operand++;
    }
}

/// `pads` has the opcode of each block's first instruction that is no phi.
static void check_edges(struct checker *self, const struct instruction *terminator,
                        const uint32_t *pads) {
    const lltok_kind opcode = terminator->opcode;
    for (uint32_t i = 0; i < terminator->count; i++) {
        const uint32_t target = block_of_operand(&self->function, terminator->first_operand + i);
        if (target == LLTOK_NONE)
            continue;
        const struct span span = terminator->operands[i].span;
        const lltok_kind pad = (lltok_kind)pads[target];
        if (is_unwind_target(&self->function, terminator->statement,
                             terminator->first_operand + i)) {
            if (!is_pad(pad) || pad == LLTOK_WORD_catchpad ||
                (pad == LLTOK_WORD_landingpad && opcode != LLTOK_WORD_invoke))
                refuse(self, span, "%w cannot unwind to a block that starts with %w", opcode, pad);
        } else if (opcode == LLTOK_WORD_catchswitch) {
            if (pad != LLTOK_WORD_catchpad)
                refuse(self, span, "a handler must start with 'catchpad', not %w", pad, 0);
        } else if (is_pad(pad)) {
            refuse(self, span, "only unwinding can reach a block that starts with %w", pad, 0);
        }
    }
}

struct progress {
    const uint32_t *pads, *first_statements;
    bool has_personality;
    ir_id exception_type;
};

static void check_statement(struct checker *self, const struct instruction *instruction,
                            uint32_t block, struct progress *progress) {
    const lltok_kind opcode = instruction->opcode;
    const struct span span = span_of_opcode(self, instruction->statement);
    if (is_pad(opcode) &&
        (block == 0 || instruction->statement != progress->first_statements[block]))
        refuse(self, span,
               block == 0 ? "%w cannot be in a function's first block"
                          : "only phis can come before %w in its block",
               opcode, 0);
    if ((is_pad(opcode) || opcode == LLTOK_WORD_resume) && !progress->has_personality) {
        if (!property_in(instruction->properties, PROPERTY_PERSONALITY))
            refuse(self, span, "%w needs its function to have a 'personality'", opcode, 0);
        progress->has_personality = true;
    }
    if (opcode == LLTOK_WORD_landingpad || opcode == LLTOK_WORD_resume) {
        lltok_require_type(self->view, opcode, instruction->operands[0], progress->exception_type);
        progress->exception_type =
            progress->exception_type ? progress->exception_type : instruction->operands[0].type;
    }
    if (opcode == LLTOK_WORD_landingpad)
        check_clauses(self, instruction);
    else if (lltok_opcodes[opcode].shape == SHAPE_FUNCLET)
        check_parent(self, instruction);
    if (is_terminator(opcode))
        check_edges(self, instruction, progress->pads);
}

static bool is_about_exceptions(lltok_kind opcode) {
    return (opcode == LLTOK_WORD_invoke) | (opcode == LLTOK_WORD_landingpad) |
           (opcode == LLTOK_WORD_resume) | (lltok_opcodes[opcode].shape == SHAPE_FUNCLET);
}

void lltok_check_exceptions(struct checker *self) {
    const lltok_syntax *syntax = self->view->syntax;
    const struct function *function = &self->function;
    uint32_t statement = 0;
    while (statement < syntax->statement_count &&
           !is_about_exceptions(opcode_of(function, statement)))
        statement++;
    uint32_t *pads = statement < syntax->statement_count
                         ? scratch_numbers(self, 2 * (size_t)syntax->block_count)
                         : NULL;
    if (!pads)
        return;
    uint32_t *first_statements = pads + syntax->block_count;
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        for (statement = syntax->block_statements[block];
             syntax->statement_kind[statement] != LLTOK_STATEMENT_INSTRUCTION ||
             opcode_of(function, statement) == LLTOK_WORD_phi;)
            statement++;
        pads[block] = opcode_of(function, first_statements[block] = statement);
    }
    struct progress progress = {
        pads, first_statements,
        property_in(lltok_properties_of_head(self->view), PROPERTY_PERSONALITY), NO_ID};
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        for (statement = first_statements[block]; statement < syntax->block_statements[block + 1];
             statement++) {
            const lltok_kind opcode = opcode_of(function, statement);
            if ((is_about_exceptions(opcode) || is_terminator(opcode)) &&
                start_statement(self, statement)) {
                const struct instruction instruction = instruction_at(function, statement);
                check_statement(self, &instruction, block, &progress);
            }
        }
    }
}
