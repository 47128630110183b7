// Rules a function out before it is parsed as a whole.
//
// First each node's opcode must be among its tokens. Then, from the leaves to the root, the parser
// reads only the instructions with a node's opcode. One of them must fit the node, and use results
// that were found for the nodes below.
#include "tools/match/may_match.h"

#include "syntax/syntax.h"

#include <simde/x86/sse2.h>

/// The first token of that kind from `at` on, or else the count of tokens.
ALWAYS_INLINE uint32_t find_kind(const lltok_entity *entity, uint32_t at, lltok_kind kind) {
    const lltok_kind *kinds = entity->token_kind;
    const simde__m128i wanted = simde_mm_set1_epi16((int16_t)kind);
    for (; entity->token_count - at >= 16; at += 16) {
        const simde__m128i low = simde_mm_loadu_si128((const void *)(kinds + at));
        const simde__m128i high = simde_mm_loadu_si128((const void *)(kinds + at + 8));
        const unsigned found = (unsigned)simde_mm_movemask_epi8(simde_mm_packs_epi16(
            simde_mm_cmpeq_epi16(low, wanted), simde_mm_cmpeq_epi16(high, wanted)));
        if (found)
            return at + lowest_one(found);
    }
    while (at < entity->token_count && kinds[at] != kind)
        at++;
    return at;
}

static bool has_opcode(const lltok_entity *entity, const struct node *node) {
    for (lltok_kind opcode = 0; (opcode = next_kind(&node->opcodes, opcode));)
        if (find_kind(entity, 0, opcode) < entity->token_count)
            return true;
    return false;
}

bool lltok_has_opcodes(const lltok_entity *entity, const struct graph *graph) {
    for (uint32_t i = 0; i < graph->node_count; i++)
        if (!has_opcode(entity, &graph->nodes[i]))
            return false;
    return true;
}

bool lltok_pattern_may_match(const lltok_pattern *pattern, const lltok_entity *entity) {
    for (const struct graph *graph = pattern && entity ? pattern->graphs : NULL; graph;
         graph = graph->next)
        if (lltok_has_opcodes(entity, graph))
            return true;
    return false;
}

enum { HASH_BITS = 11, ANY_NAME = 1 << HASH_BITS };

/// The hashes of the results that may fit a node.
struct results {
    bool has_any_name; ///< They are not all listed, as where one has no name.
    uint64_t bits[ANY_NAME / 64];
};

/// ANY_NAME for a name in quotes, or with leading zeros.
ALWAYS_INLINE uint32_t hash_local(const lltok_entity *entity, uint32_t token) {
    const uint32_t length = token_length(entity, token);
    const char *text = token_text(entity, token);
    if (text[1] == '"' || (text[1] == '0' && length > 2))
        return ANY_NAME;
    uint64_t last_bytes =
        length < 8 ? load_eight(text) << (64 - 8 * length) : load_eight(text + length - 8);
    return (uint32_t)((last_bytes ^ last_bytes >> 32) * UINT64_C(0x9E3779B97F4A7C15) >>
                      (64 - HASH_BITS));
}

static bool term_may_fit(struct comparer *comparer, const struct term *term, uint32_t operand,
                         const struct results *results) {
    const lltok_syntax *syntax = comparer->syntax;
    // The evaluator remembers a long constant by its place in the whole function.
    if (syntax->operand_local[operand] == LLTOK_NONE)
        return term->kind != TERM_NODE && (!is_one_token(value_of_operand(syntax, operand)) ||
                                           lltok_compare_term(comparer, term, operand));
    if (term->kind != TERM_NODE)
        return term->kind <= TERM_VARIABLE && !term->wants_literal;
    if (!term->binds || results[term->index].has_any_name)
        return true;
    const uint32_t hash = hash_local(syntax->entity, syntax->operand_first[operand]);
    return hash == ANY_NAME || results[term->index].bits[hash / 64] >> hash % 64 & 1;
}

/// For the one instruction that the comparer's syntax has.
static bool node_may_fit(struct comparer *comparer, const struct node *node,
                         const struct results *results) {
    const lltok_syntax *syntax = comparer->syntax;
    const unsigned orders = lltok_compare_node(comparer, node, 0);
    if (!orders || opcode_at(syntax, 0) == LLTOK_WORD_phi)
        return orders;
    const struct operand_list operands = list_operands(syntax, 0, false, 0);
    for (unsigned order = AS_WRITTEN; order <= SWAPPED; order++) {
        bool fits = orders & order;
        for (uint32_t i = 0; i < count_terms(node) && fits; i++)
            fits = term_may_fit(comparer, &terms_of(node)[i],
                                operand_for(syntax, operands, i, order), results);
        if (fits)
            return true;
    }
    return false;
}

/// Fills the node's results, unless it is the root. False if there are none.
static bool find_results(struct comparer *comparer, lltok_syntax *scratch,
                         const lltok_entity *entity, const struct graph *graph, uint32_t index,
                         struct results *results) {
    const struct node *node = &graph->nodes[index];
    struct results *own = &results[index];
    *own = (struct results){0};
    bool has_some = false;
    for (lltok_kind opcode = 0; (opcode = next_kind(&node->opcodes, opcode));) {
        for (uint32_t at = 0; (at = find_kind(entity, at, opcode)) < entity->token_count; at++) {
            // Parsing from each of many unknown words could take quadratic time.
            if (opcode == LLTOK_KIND_PLAIN_WORD ||
                lltok_parse_instruction(scratch, entity, at, PARSE_OPERANDS) != LLTOK_OK)
                return own->has_any_name = true;
            if (scratch->statement_count == 0 || !node_may_fit(comparer, node, results))
                continue;
            const uint32_t name =
                index > 0 && scratch->local_count > 0 ? scratch->local_token[0] : LLTOK_NONE;
            const uint32_t hash = name == LLTOK_NONE ? ANY_NAME : hash_local(entity, name);
            if (hash == ANY_NAME)
                return own->has_any_name = true;
            own->bits[hash / 64] |= UINT64_C(1) << hash % 64;
            has_some = true;
        }
    }
    return has_some;
}

bool lltok_has_instructions(struct comparer *comparer, lltok_syntax *scratch,
                            const lltok_entity *entity, const struct graph *graph) {
    struct results results[MOST_NODES];
    for (uint32_t node = graph->node_count; node-- > 0;)
        if (!find_results(comparer, scratch, entity, graph, node, results))
            return false;
    return true;
}
