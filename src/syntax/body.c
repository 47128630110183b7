#include "syntax/body.h"

#include "stream/outline/roles.h"
#include "syntax/locals.h"
#include "syntax/shapes.h"

struct statement {
    uint8_t kind;
    const lltok_kind *opcode, *end; ///< Each may be NULL.
    bool has_result_name;
};

ALWAYS_INLINE bool is_opcode(lltok_kind kind) {
    return (part_of(kind) == PART_OPCODE) | (part_of(kind) == PART_OPERATOR);
}

/// After any `%name =`. Before the opcode may stand `tail`, or old IR's `volatile`.
ALWAYS_INLINE const lltok_kind *find_opcode(const lltok_kind *at) {
    if (is_opcode(*at))
        return at;
    if (*at == LLTOK_KIND_PLAIN_WORD)
        return at + (at[1] == LLTOK_WORD_call);
    return part_of(*at) == PART_MODIFIER && is_opcode(at[1]) ? at + 1 : NULL;
}

ALWAYS_INLINE struct statement read_known_shape(struct syntax *self, const lltok_kind *at) {
    struct statement statement = {.kind = LLTOK_STATEMENT_INSTRUCTION};
    statement.has_result_name = (part_of(*at) == PART_LOCAL) & (at[1] == LLTOK_KIND_EQUAL);
    const lltok_kind *word = at + 2 * (size_t)statement.has_result_name;
    const lltok_kind *opcode = find_opcode(word);
    if (opcode) {
        // In `%x = ret void`, the first line is half typed.
        if (UNLIKELY(statement.has_result_name & has_trait(*opcode, LLTOK_TRAIT_NO_RESULT))) {
            fail(self, opcode, WANT_INSTRUCTION_WITH_RESULT);
            return statement;
        }
        statement.opcode = opcode;
        if (UNLIKELY(opcode != word) && self->is_detailed)
            lltok_read_prefix(self, word);
        statement.end = lltok_read_instruction(self, opcode);
    } else if (*at == LLTOK_KIND_HASH && at[2] == LLTOK_KIND_LEFT_PAREN) {
        statement.kind = LLTOK_STATEMENT_DEBUG_RECORD;
        statement.end = lltok_read_debug_record(self, at + 1);
        statement.opcode = statement.end ? at + 1 : NULL;
    } else if (is_use_list(*at)) {
        statement.kind = LLTOK_STATEMENT_USE_LIST;
        statement.end = lltok_read_use_list(self, at);
        statement.opcode = statement.end ? at : NULL;
    } else if (part_of(*word) == PART_LOCAL && !statement.has_result_name && is_opcode(word[1])) {
        fail(self, word + 1, LLTOK_KIND_EQUAL);
    } else {
        bool is_tail = lltok_flag_of(*word) & FLAGS_OF_TAIL;
        fail(self, word + is_tail, is_tail ? LLTOK_WORD_call : WANT_INSTRUCTION);
    }
    return statement;
}

ALWAYS_INLINE bool can_follow_statement(const lltok_kind *at) {
    return ((part_of(*at) == PART_LOCAL) & (at[1] == LLTOK_KIND_EQUAL)) | is_opcode(*at) |
               (part_of(*at) == PART_LABEL) ||
           lltok_is_statement_boundary(at) || (part_of(*at) == PART_LOCAL && is_opcode(at[1]));
}

/// Without a shape to go by, names get their roles from their neighbours. Returns the end of the
/// statement, which is not before `least`.
static const lltok_kind *read_opaque(struct syntax *self, const lltok_kind *at,
                                     const lltok_kind *least, const lltok_kind *limit) {
    struct role_finder finder = {0};
    for (; at < limit && (at < least || !lltok_is_statement_boundary(at)); at++) {
        enum role role = next_role(&finder, at);
        if (role >= ROLE_CALLEE)
            add_name(self, at, LLTOK_NAME_CALLEE);
        else if (role == ROLE_VALUE)
            add_name(self, at, LLTOK_NAME_LOCAL);
        else if (role == ROLE_TYPE)
            add_name(self, at, NAME_LOCAL_OR_TYPE);
        else
            lltok_note_name(self, at);
    }
    self->has_passed_over_metadata = true;
    return at;
}

/// Whether a function type that starts with `void` returns a pointer to a function.
static bool returns_pointer(const lltok_kind *type, const lltok_kind *end) {
    size_t depth = 0, lists = 0;
    for (const lltok_kind *at = type; at < end; at++) {
        lists += depth == 0 && *at == LLTOK_KIND_LEFT_PAREN && at[-1] != LLTOK_WORD_addrspace;
        depth += (size_t)((*at == LLTOK_KIND_LEFT_PAREN) - (*at == LLTOK_KIND_RIGHT_PAREN));
    }
    return lists > 1;
}

/// People leave `%1 =` out, and LLVM numbers the result all the same.
ALWAYS_INLINE bool has_unwritten_result(const struct syntax *self,
                                        const struct statement *statement, uint32_t first_operand) {
    if (statement->kind != LLTOK_STATEMENT_INSTRUCTION ||
        has_trait(*statement->opcode, LLTOK_TRAIT_NO_RESULT) || self->out_of_memory)
        return false;
    if (!is_call(*statement->opcode))
        return *statement->opcode != LLTOK_KIND_PLAIN_WORD;
    const lltok_kind *type = self->kinds + self->operands.type_first[first_operand];
    const lltok_kind *end = self->kinds + self->operands.type_end[first_operand];
    return *type != LLTOK_WORD_void || (end > type + 1 && returns_pointer(type, end));
}

ALWAYS_INLINE void add_statement(struct syntax *self, const lltok_kind *at,
                                 struct statement statement, struct checkpoint start) {
    struct statements *statements = &self->statements;
    uint32_t row = add_row(self, STATEMENTS, &statements->rows);
    bool has_result =
        statement.has_result_name || has_unwritten_result(self, &statement, start.operands);
    statements->result[row] = has_result ? define_local(self, LLTOK_LOCAL_RESULT,
                                                        statement.has_result_name ? at : NULL, row)
                                         : LLTOK_NONE;
    statements->first[row] = token_at(self, at);
    statements->end[row] = token_at(self, statement.end);
    statements->opcode[row] = statement.opcode ? token_at(self, statement.opcode) : LLTOK_NONE;
    statements->operands[row] = start.operands;
    if (self->is_detailed)
        statements->properties[row] = (uint32_t)(start.properties / sizeof(struct property));
    statements->predicate[row] = self->predicate;
    statements->kind[row] = statement.kind;
}

/// Returns the statement, which it has added.
ALWAYS_INLINE struct statement read_statement(struct syntax *self, const lltok_kind *at,
                                              const lltok_kind *limit) {
    const struct checkpoint start = checkpoint_of(self);
    self->has_error = false;
    self->predicate = 0;
    struct statement statement = read_known_shape(self, at);
    if (UNLIKELY(!statement.end || statement.end > limit ||
                 !(can_follow_statement(statement.end) || statement.end == limit))) {
        if (statement.end)
            fail(self, statement.end > limit ? limit : statement.end,
                 statement.end > limit ? LLTOK_KIND_RIGHT_BRACE : WANT_END_OF_INSTRUCTION);
        roll_back(self, start);
        statement.kind = LLTOK_STATEMENT_OPAQUE;
        statement.end = read_opaque(self, at + 2 * (size_t)statement.has_result_name,
                                    (statement.opcode ? statement.opcode : at) + 1, limit);
    }
    add_statement(self, at, statement, start);
    return statement;
}

void lltok_read_only_instruction(struct syntax *self, const lltok_kind *opcode) {
    const lltok_kind *at = find_opcode(opcode - 1) == opcode ? opcode - 1 : opcode;
    at -= at[-1] == LLTOK_KIND_EQUAL && part_of(at[-2]) == PART_LOCAL ? 2 : 0;
    self->predicate = 0;
    const struct statement statement = read_known_shape(self, at);
    if (statement.end)
        add_statement(self, at, statement, (struct checkpoint){0});
}

ALWAYS_INLINE uint32_t add_block(struct syntax *self, const lltok_kind *at) {
    struct blocks *blocks = &self->blocks;
    uint32_t block = add_row(self, BLOCKS, &blocks->rows);
    blocks->first[block] = token_at(self, at);
    blocks->statements[block] = self->statements.rows.count;
    blocks->local[block] = LLTOK_NONE;
    return block;
}

static void start_block(struct syntax *self, const lltok_kind *at, bool has_label) {
    const uint32_t block = add_block(self, at);
    self->blocks.local[block] = define_local(self, LLTOK_LOCAL_BLOCK, has_label ? at : NULL, block);
}

void lltok_read_body(struct syntax *self, struct range body, bool is_continued) {
    struct blocks *blocks = &self->blocks;
    bool in_block = is_continued && self->ends_in_block;
    if (is_continued)
        add_block(self, body.first);
    self->is_in_body = true;
    for (const lltok_kind *at = body.first; at < body.end && !self->out_of_memory;) {
        bool is_label = part_of(*at) == PART_LABEL;
        // What trails a terminator and starts no instruction must not use up a number.
        if (is_label || (!in_block && (blocks->rows.count == 0 ||
                                       (!is_use_list(*at) && lltok_is_statement_boundary(at))))) {
            start_block(self, at, is_label);
            in_block = true;
        }
        if (is_label) {
            at++;
            continue;
        }
        struct statement statement = read_statement(self, at, body.end);
        in_block &= !statement.opcode || !is_terminator(*statement.opcode);
        at = statement.end;
    }
    for (uint32_t block = 0; block < blocks->rows.count; block++)
        blocks->end[block] =
            block + 1 < blocks->rows.count ? blocks->first[block + 1] : token_at(self, body.end);
    self->is_in_body = false;
    self->ends_in_block = in_block;
}

static const bool LEADS_TO_METADATA[KIND_ROOM] = {
    [0] = true,
    [LLTOK_KIND_METADATA_NAME] = true,
    [LLTOK_NODE_DIAssignID] = true,
    [LLTOK_KIND_METADATA_ID] = true,
    [LLTOK_KIND_HASH] = true,
    [LLTOK_WORD_metadata] = true,
};

static const lltok_kind *pass_debug_record(struct syntax *self, const lltok_kind *at) {
    const lltok_entity *entity = self->view.entity;
    const lltok_kind *end = lltok_skip_brackets(at + 2), *limit = self->kinds + entity->token_count;
    if (!end) {
        limit -= entity->kind == LLTOK_SYMBOL_FUNCTION && limit[-1] == LLTOK_KIND_RIGHT_BRACE;
        for (end = at + 1; end < limit && !lltok_is_statement_boundary(end);)
            end++;
    }
    struct statements *statements = &self->statements;
    const uint32_t row = add_row(self, STATEMENTS, &statements->rows);
    statements->kind[row] = LLTOK_STATEMENT_DEBUG_RECORD;
    statements->first[row] = token_at(self, at);
    statements->opcode[row] = token_at(self, at + 1);
    statements->end[row] = token_at(self, end);
    statements->operands[row] = self->operands.rows.count;
    statements->result[row] = LLTOK_NONE;
    statements->predicate[row] = 0;
    return end;
}

void lltok_read_only_metadata(struct syntax *self) {
    bool has_open_bracket = false; // Then no more are searched for their end, to keep time linear.
    for (const lltok_kind *at = self->kinds, *end = NULL;; at = end ? end : at + 1) {
        while (!LEADS_TO_METADATA[*at])
            at++;
        end = NULL;
        if (*at == 0)
            return;
        if (*at == LLTOK_KIND_METADATA_ID) {
            add_name(self, at, LLTOK_NAME_METADATA);
        } else if (*at == LLTOK_WORD_metadata) {
            if (at[-1] == LLTOK_KIND_LEFT_PAREN && at[-2] == LLTOK_KIND_GLOBAL_NAME)
                add_name(self, at - 2, LLTOK_NAME_CALLEE);
            else
                self->has_passed_over_metadata = true;
        } else if (*at == LLTOK_KIND_HASH) {
            end = at[1] && at[2] == LLTOK_KIND_LEFT_PAREN ? pass_debug_record(self, at) : NULL;
        } else if (starts_attachment(at) &&
                   (at[1] == LLTOK_KIND_METADATA_ID || !has_open_bracket)) {
            has_open_bracket |= !(end = lltok_read_attachment(self, at));
        }
    }
}

uint32_t lltok_syntax_next_flag(const lltok_syntax *syntax, uint32_t statement, uint32_t from) {
    if (!syntax || statement >= syntax->statement_count ||
        syntax->statement_kind[statement] != LLTOK_STATEMENT_INSTRUCTION)
        return LLTOK_NONE;
    const lltok_kind *kinds = syntax->entity->token_kind;
    uint32_t opcode = syntax->statement_opcode[statement];
    if (from < opcode && opcode > syntax->statement_first[statement] &&
        kinds[opcode - 1] != LLTOK_KIND_EQUAL)
        return opcode - 1;
    uint32_t token = from > opcode ? from : opcode + 1;
    return token < syntax->statement_end[statement] && is_flag(kinds[opcode], kinds + token)
               ? token
               : LLTOK_NONE;
}
