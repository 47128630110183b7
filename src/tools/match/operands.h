// The operands of a statement that a node's terms stand for.
#ifndef LLTOK_TOOLS_MATCH_OPERANDS_H
#define LLTOK_TOOLS_MATCH_OPERANDS_H

#include <lltok/syntax.h>

#include "support/sorted.h"
#include "tools/match/constants.h"
#include "tools/match/words.h"

/// 0 for a statement that is no instruction.
ALWAYS_INLINE lltok_kind opcode_at(const lltok_syntax *syntax, uint32_t statement) {
    return syntax->statement_kind[statement] == LLTOK_STATEMENT_INSTRUCTION
               ? syntax->entity->token_kind[syntax->statement_opcode[statement]]
               : 0;
}

static inline struct flag_set flags_at(const lltok_syntax *syntax, uint32_t statement) {
    struct flag_set flags = {0};
    for (uint32_t flag = 0; (flag = lltok_syntax_next_flag(syntax, statement, flag)) != LLTOK_NONE;
         flag++)
        add_flag(&flags, syntax->entity->token_kind[flag]);
    return flags;
}

struct operand_list {
    uint32_t first, count;
    uint32_t stride; ///< 2 to pass over the blocks of a `phi`.
};

/// Without types, attachments, and a call's bundles and targets. It counts no further than `most`.
ALWAYS_INLINE struct operand_list list_operands(const lltok_syntax *syntax, uint32_t statement,
                                                bool has_blocks, uint32_t most) {
    const uint8_t *roles = syntax->operand_role;
    uint32_t at = syntax->statement_operands[statement];
    const uint32_t end = syntax->statement_operands[statement + 1];
    at += at < end && roles[at] == LLTOK_OPERAND_TYPE;
    const bool is_phi = opcode_at(syntax, statement) == LLTOK_WORD_phi;
    struct operand_list list = {at, 0, 1U + (is_phi && !has_blocks)};
    const uint32_t listed =
        at < end && roles[at] == LLTOK_OPERAND_CALLEE
            ? 1 << LLTOK_OPERAND_CALLEE | 1 << LLTOK_OPERAND_ARGUMENT
            : 1 << LLTOK_OPERAND_VALUE | 1 << LLTOK_OPERAND_BLOCK | 1 << LLTOK_OPERAND_INDEX;
    for (; at < end && list.count < most && (listed >> roles[at] & 1); at += list.stride)
        list.count++;
    return list;
}

/// The orders in which a node's terms can stand for a statement's operands, as bits.
enum { AS_WRITTEN = 1, SWAPPED = 2 };

/// The operand that a term stands for. A callee keeps its place.
ALWAYS_INLINE uint32_t operand_for(const lltok_syntax *syntax, struct operand_list operands,
                                   uint32_t term, unsigned order) {
    if (order == AS_WRITTEN)
        return operands.first + term * operands.stride;
    bool has_callee = syntax->operand_role[operands.first] == LLTOK_OPERAND_CALLEE;
    return operands.first + (has_callee ? (3 - term) % 3 : 1 - term);
}

static inline struct token_range type_of_operand(const lltok_syntax *syntax, uint32_t operand) {
    return (struct token_range){syntax->entity, syntax->operand_type_first[operand],
                                syntax->operand_type_end[operand]};
}

static inline struct token_range value_of_operand(const lltok_syntax *syntax, uint32_t operand) {
    return (struct token_range){syntax->entity, syntax->operand_first[operand],
                                syntax->operand_end[operand]};
}

/// The operand that is a type alone, or else LLTOK_NONE.
static inline uint32_t find_lone_type(const lltok_syntax *syntax, uint32_t statement) {
    const uint32_t first = syntax->statement_operands[statement];
    for (uint32_t at = first; at < syntax->statement_operands[statement + 1] && at < first + 2;
         at++)
        if (syntax->operand_role[at] == LLTOK_OPERAND_TYPE)
            return at;
    return LLTOK_NONE;
}

/// The predicate of the operand's comparison, if that were written with the operand first.
static inline lltok_kind predicate_from(const lltok_syntax *syntax, uint32_t operand) {
    const uint32_t statement =
        last_within(syntax->statement_operands, syntax->statement_count, operand);
    const lltok_kind predicate = syntax->statement_predicate[statement];
    return operand == syntax->statement_operands[statement] ? predicate
                                                            : lltok_swapped_predicate(predicate);
}

/// The statement whose result the operand is, or else LLTOK_NONE.
ALWAYS_INLINE uint32_t statement_of_operand(const lltok_syntax *syntax, uint32_t operand) {
    uint32_t local = syntax->operand_local[operand];
    return local != LLTOK_NONE && syntax->local_kind[local] == LLTOK_LOCAL_RESULT
               ? syntax->local_row[local]
               : LLTOK_NONE;
}

#endif
