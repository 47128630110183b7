#include "analysis/rules.h"
#include "ir/constants.h"
#include "lex/kinds/classes.h"
#include "stream/outline/names.h"
#include "support/decimal.h"
#include "support/nearest.h"

void lltok_add_local_to_message(struct view *view, uint32_t local) {
    const uint32_t token = view->syntax->local_token[local];
    const uint32_t number = lltok_syntax_local_number(view->syntax, local);
    if (number != LLTOK_NONE)
        lltok_add_to_message(view, "'%s%u'", "%", number);
    else
        lltok_add_to_message(view, "%l", token);
}

// Definitions.

/// UINT32_MAX if it is larger.
ALWAYS_INLINE uint32_t number_at(const struct view *view, uint32_t token, uint32_t local) {
    const char *text = token_text(entity_of(view), token);
    const size_t digits = token_length(entity_of(view), token) - 1;
    return digits <= 8 ? read_short_decimal(text + (*text == '%'), digits)
                       : lltok_syntax_local_number(view->syntax, local);
}

static bool has_name(const struct view *view, uint32_t token) {
    return token != LLTOK_NONE && !is_numbered(kind_at(view, token)) &&
           !(token_length(entity_of(view), token) == 3 &&
             token_text(entity_of(view), token)[1] == '"');
}

static void check_name(struct checker *self, uint32_t local) {
    struct view *view = self->view;
    const uint32_t token = view->syntax->local_token[local];
    // Uses lead to the first definition.
    const uint32_t first =
        view->syntax->local_first_use[local] == LLTOK_NONE ? local_named_at(view, token) : local;
    if (first >= local)
        return;
    lltok_complain(view, RULE_REDEFINED_NAME, span_of_token(token),
                   "%l is already defined in this function", token);
    self->function.local_types[first] = NO_ID;
    self->has_sound_names = false;
}

static void refuse_number(struct checker *self, uint32_t local, uint32_t last, uint64_t next) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const uint32_t token = syntax->local_token[local];
    const uint32_t first = local_named_at(view, token);
    lltok_complain(view, RULE_NUMBERING, span_of_token(token), "%l must be numbered %U or more",
                   token, next);
    if (syntax->local_token[last] == LLTOK_NONE) {
        const uint8_t kind = syntax->local_kind[last];
        lltok_add_to_message(view, ", since %s before it has no name, and so takes a number",
                             kind == LLTOK_LOCAL_BLOCK    ? "a block"
                             : kind == LLTOK_LOCAL_RESULT ? "a result"
                                                          : "a parameter");
    }
    if (first != LLTOK_NONE)
        self->function.local_types[first] = NO_ID;
    self->has_sound_names = false;
}

/// Returns whether all numbers are in order.
static bool check_definitions(struct checker *self, bool is_damaged) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    uint64_t next = 0;
    bool is_in_order = true;
    for (uint32_t local = 0, last = 0; local < syntax->local_count; local++) {
        const uint32_t token = syntax->local_token[local];
        view->has_failed = false;
        if (token != LLTOK_NONE &&
            UNLIKELY(tag_at(view->ir, self->function.local_types[local]) == TYPE_VOID))
            self->function.local_types[local] =
                lltok_complain(view, RULE_NAMED_VOID, span_of_token(token),
                               "the call returns 'void', so it cannot have a name");
        view->has_failed = false;
        if (has_name(view, token)) {
            check_name(self, local);
            continue;
        }
        if (token == LLTOK_NONE || !is_numbered(kind_at(view, token))) {
            next += !is_damaged; // Damage can make blocks and results that were not meant.
        } else {
            const uint32_t number = number_at(view, token, local);
            if (UNLIKELY(number < next)) {
                refuse_number(self, local, last, next);
                is_in_order = false;
            }
            next = number + (uint64_t)1;
        }
        last = local;
    }
    return is_in_order;
}

// Undefined names.

/// Without its sigil or colon.
static const char *bare_name(const struct view *view, uint32_t token, size_t *size) {
    const lltok_kind kind = kind_at(view, token);
    *size = token_length(entity_of(view), token) -
            (size_t)(part_of(kind) == PART_LOCAL || part_of(kind) == PART_LABEL);
    return token_text(entity_of(view), token) + (part_of(kind) == PART_LOCAL);
}

static void suggest_local(struct view *view, uint32_t use, bool wants_block) {
    const lltok_syntax *syntax = view->syntax;
    size_t size = 0;
    const char *name = bare_name(view, use, &size);
    struct nearest nearest = start_nearest(name, size);
    // Of two that are equally near, one that nothing uses is more likely to be meant.
    for (int is_used = 0; is_used < 2; is_used++) {
        for (uint32_t local = 0; local < syntax->local_count; local++) {
            if (!has_name(view, syntax->local_token[local]) ||
                (syntax->local_first_use[local] != LLTOK_NONE) != is_used ||
                (wants_block && syntax->local_kind[local] != LLTOK_LOCAL_BLOCK))
                continue;
            name = bare_name(view, syntax->local_token[local], &size);
            lltok_compare_with_nearest(&nearest, name, size, syntax->local_token[local]);
        }
    }
    if (nearest.is_found)
        lltok_add_to_message(view, "; did you mean %l?", nearest.candidate);
}

/// Any word of a statement that could not be read may have been meant as a definition.
static void excuse_damaged_names(struct checker *self) {
    const struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    for (uint32_t statement = 0; statement < syntax->statement_count; statement++) {
        if (!self->function.statements[statement].has_bad_syntax)
            continue;
        for (uint32_t token = syntax->statement_first[statement];
             token < syntax->statement_end[statement]; token++) {
            size_t size = 0;
            const char *name = bare_name(view, token, &size);
            is_first_sight(self, name, size);
        }
    }
}

static void check_undefined_names(struct checker *self, bool trusts_numbers) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    bool is_first = true;
    for (uint32_t row = 0, operand = 0; row < syntax->name_count; row++) {
        const uint8_t role = syntax->name_role[row];
        if (LIKELY((syntax->name_local[row] != LLTOK_NONE) |
                   ((role != LLTOK_NAME_LOCAL) & (role != LLTOK_NAME_LOCAL_MENTION))))
            continue;
        if (is_first) {
            interner_clear(&self->seen);
            excuse_damaged_names(self);
            is_first = false;
        }
        const uint32_t token = syntax->name_token[row];
        size_t size = 0;
        const char *name = bare_name(view, token, &size);
        if ((is_numbered(kind_at(view, token)) && !trusts_numbers) ||
            !is_first_sight(self, name, size))
            continue;
        while (operand < syntax->operand_count && syntax->operand_end[operand] <= token)
            operand++;
        const bool is_block =
            operand < syntax->operand_count && syntax->operand_role[operand] == LLTOK_OPERAND_BLOCK;
        view->has_failed = false;
        lltok_complain(view, RULE_UNDEFINED_NAME, span_of_token(token), "the function has no %s %k",
                       is_block ? "block" : "value", token);
        if (!is_numbered(kind_at(view, token)) && lltok_may_suggest(view))
            suggest_local(view, token, is_block);
    }
}

/// A mistake can shift all numbers that are not written, from this local on.
static void distrust_unwritten_numbers(struct checker *self, uint32_t local) {
    const lltok_syntax *syntax = self->view->syntax;
    for (; local < self->trusted_locals; self->trusted_locals--) {
        const uint32_t last = self->trusted_locals - 1;
        if (syntax->local_token[last] == LLTOK_NONE &&
            syntax->local_first_use[last] != LLTOK_NONE) {
            self->function.local_types[last] = NO_ID;
            self->has_sound_names = false;
        }
    }
}

static void allow_for_damage(struct checker *self) {
    const lltok_syntax *syntax = self->view->syntax;
    const uint32_t first_error = errors_of(syntax).first->token;
    uint32_t block = 0;
    while (block + 1 < syntax->block_count && syntax->block_end[block] < first_error)
        block++;
    distrust_unwritten_numbers(self, block > 0 ? syntax->block_local[block] : 0);
    // What has no known opcode may have been meant as a label or a terminator.
    for (uint32_t statement = 0; statement < syntax->statement_count; statement++)
        self->has_sound_names &=
            !self->function.statements[statement].has_bad_syntax ||
            syntax->statement_result[statement] != LLTOK_NONE ||
            lltok_opcodes[opcode_of(&self->function, statement)].result != RESULT_UNKNOWN;
}

static bool has_void_local(const struct function *function) {
    const ir_id none = function->view->ir->word_types[LLTOK_WORD_void];
    uint32_t found = 0;
    for (size_t local = 0; local < function->view->syntax->local_count; local++)
        found |= function->local_types[local] == none;
    return found;
}

void lltok_check_local_names(struct checker *self) {
    const struct syntax_errors errors = errors_of(self->view->syntax);
    const bool is_damaged = errors.first < errors.end;
    self->has_sound_names = self->function.has_whole_head;
    self->trusted_locals = self->view->syntax->local_count;
    if (is_damaged)
        allow_for_damage(self);
    else if (LIKELY(!has_irregular_locals(self->view->syntax) && !has_void_local(&self->function)))
        return;
    const bool is_in_order = check_definitions(self, is_damaged);
    if (!is_in_order)
        distrust_unwritten_numbers(self, 0);
    if (self->function.has_whole_head)
        check_undefined_names(self, is_in_order && !is_damaged);
}

// Uses.

static void refuse_use(struct checker *self, struct value use) {
    struct view *view = self->view;
    ir_id *type = &self->function.local_types[payload_of(use.id)];
    if (tag_at(view->ir, use.type) == TYPE_LABEL || tag_at(view->ir, *type) == TYPE_LABEL)
        lltok_complain(view, RULE_TYPE_MISMATCH, use.span,
                       tag_at(view->ir, *type) == TYPE_LABEL
                           ? "%k is a block, but a value of type %t is expected"
                           : "%k is a value, but a block is expected",
                       use.span.first, use.type);
    else
        lltok_complain(view, RULE_TYPE_MISMATCH, use.span, "%k has type %t, but %t is expected",
                       use.span.first, *type, use.type);
    *type = NO_ID; // The mistake may be in its definition, and then all its uses would have it.
    if (view->syntax->local_token[payload_of(use.id)] == LLTOK_NONE)
        distrust_unwritten_numbers(self, 0);
}

bool lltok_may_misuse_locals(const struct function *function) {
    const lltok_syntax *syntax = function->view->syntax;
    uint32_t differences = 0;
    for (size_t operand = 0; operand < syntax->operand_count && syntax->local_count > 0;
         operand++) {
        const uint32_t local = syntax->operand_local[operand];
        const uint32_t if_local = (local >> 31) - 1; // Only LLTOK_NONE has that bit.
        differences |=
            if_local & (function->local_types[local & if_local] ^ function->operands[operand].type);
    }
    return differences;
}

bool lltok_check_uses(struct checker *self, uint32_t statement, enum direction direction) {
    const struct ir *ir = self->view->ir;
    const lltok_syntax *syntax = self->view->syntax;
    const struct instruction instruction = instruction_at(&self->function, statement);
    bool has_later = false;
    for (uint32_t i = 0; i < instruction.count; i++) {
        const struct value use = instruction.operands[i];
        const uint32_t local = payload_of(use.id);
        if (immediate_of(use.id) != IMMEDIATE_LOCAL ||
            LIKELY(types_agree(ir, self->function.local_types[local], use.type)))
            continue;
        const bool is_later =
            syntax->local_kind[local] == LLTOK_LOCAL_RESULT && syntax->local_row[local] > statement;
        if (is_later && direction == DEFINED_BEFORE)
            has_later = true;
        else
            refuse_use(self, use);
    }
    return has_later;
}
