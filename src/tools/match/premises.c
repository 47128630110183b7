// A store, a branch or an assumption in a proof says when its fold applies. Each becomes a
// condition on the matches, and any other instruction that the root does not use is refused.
#include "tools/match/compare.h"
#include "tools/match/globals.h"
#include "tools/match/proof.h"
#include "tools/match/relations.h"

#define HINT "; remove it, or seek only what the root uses (--root-only)"

struct premises {
    struct proof *proof;
    const lltok_syntax *syntax;
    struct relations relations;
    bool *is_assumed; ///< By statement: it is an assumption, or a part of one.
    bool has_store;
};

static bool calls(const struct premises *self, uint32_t statement, const char *intrinsic) {
    const lltok_syntax *syntax = self->syntax;
    if (opcode_at(syntax, statement) != LLTOK_WORD_call)
        return false;
    const struct global_name name = lltok_global_in(&self->proof->builder->evaluator, syntax,
                                                    syntax->statement_operands[statement]);
    return name.bytes && lltok_size_without_types(name.bytes, name.size) == strlen(intrinsic) &&
           memcmp(name.bytes, intrinsic, strlen(intrinsic)) == 0;
}

// Assumptions.

/// Its operation is DO_NUMBER if a condition has none like the instruction's.
static struct step step_like(const struct premises *self, uint32_t statement) {
    static const struct {
        lltok_kind word;
        uint8_t operation, sign;
    } WORDS[] = {
        {LLTOK_WORD_add, DO_ADD, AS_SIGNED},
        {LLTOK_WORD_sub, DO_SUBTRACT, AS_SIGNED},
        {LLTOK_WORD_mul, DO_MULTIPLY, AS_SIGNED},
        {LLTOK_WORD_shl, DO_SHIFT_LEFT, AS_SIGNED},
        {LLTOK_WORD_sdiv, DO_DIVIDE, AS_SIGNED},
        {LLTOK_WORD_udiv, DO_DIVIDE, AS_UNSIGNED},
        {LLTOK_WORD_srem, DO_REMAINDER, AS_SIGNED},
        {LLTOK_WORD_urem, DO_REMAINDER, AS_UNSIGNED},
        {LLTOK_WORD_ashr, DO_SHIFT_RIGHT, AS_SIGNED},
        {LLTOK_WORD_lshr, DO_SHIFT_RIGHT, AS_UNSIGNED},
        {LLTOK_WORD_and, DO_AND, AS_UNSIGNED},
        {LLTOK_WORD_or, DO_OR, AS_UNSIGNED},
        {LLTOK_WORD_xor, DO_XOR, AS_UNSIGNED},
        {LLTOK_WORD_select, DO_CHOOSE, AS_UNSIGNED},
        {LLTOK_WORD_eq, DO_EQUAL, AS_UNSIGNED},
        {LLTOK_WORD_ne, DO_UNEQUAL, AS_UNSIGNED},
        {LLTOK_WORD_slt, DO_LESS, AS_SIGNED},
        {LLTOK_WORD_ult, DO_LESS, AS_UNSIGNED},
        {LLTOK_WORD_sle, DO_AT_MOST, AS_SIGNED},
        {LLTOK_WORD_ule, DO_AT_MOST, AS_UNSIGNED},
        {LLTOK_WORD_sgt, DO_GREATER, AS_SIGNED},
        {LLTOK_WORD_ugt, DO_GREATER, AS_UNSIGNED},
        {LLTOK_WORD_sge, DO_AT_LEAST, AS_SIGNED},
        {LLTOK_WORD_uge, DO_AT_LEAST, AS_UNSIGNED},
    };
    const lltok_syntax *syntax = self->syntax;
    const lltok_kind opcode = opcode_at(syntax, statement);
    const lltok_kind word =
        opcode == LLTOK_WORD_icmp ? syntax->statement_predicate[statement] : opcode;
    struct step step = {.sign = AS_UNSIGNED,
                        .operation = calls(self, statement, "llvm.ctpop")  ? DO_COUNT_ONES
                                     : calls(self, statement, "llvm.ctlz") ? DO_COUNT_LEADING_ZEROS
                                     : calls(self, statement, "llvm.cttz") ? DO_COUNT_TRAILING_ZEROS
                                                                           : DO_NUMBER};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (WORDS[i].word == word)
            step = (struct step){.operation = WORDS[i].operation, .sign = WORDS[i].sign};
    // The least number over -1 is undefined, though only its quotient wraps.
    if (word == LLTOK_WORD_sdiv || word == LLTOK_WORD_srem)
        step.exact_as = AS_SIGNED;
    const uint32_t flags = flags_at(syntax, statement).bits;
    step.exact_as |= (flags & FLAG_NSW ? AS_SIGNED : 0) | (flags & FLAG_NUW ? AS_UNSIGNED : 0);
    if (flags & ~(uint32_t)(FLAG_NSW | FLAG_NUW | FLAGS_OF_TAIL))
        step.operation = DO_NUMBER;
    return step;
}

static bool refuse_value(const struct premises *self, uint32_t operand) {
    return lltok_refuse(self->proof->builder, self->syntax->operand_first[operand],
                        self->syntax->operand_end[operand],
                        "an assumption can only be about integers, and about constants such as "
                        "`%%C` that the root uses" HINT);
}

/// A literal takes its width from the other operand, and an `i1` counts as 0 or 1.
static bool suits_a_condition(const struct premises *self, struct step step, uint32_t first,
                              uint32_t count) {
    const lltok_syntax *syntax = self->syntax;
    uint32_t literals = 0;
    for (uint32_t i = 0; i < count; i++)
        literals += syntax->operand_local[first + i] == LLTOK_NONE;
    if (lltok_width_of_type(&self->proof->builder->evaluator,
                            type_of_operand(syntax, first + count - 1)) == 1)
        return step.sign == AS_UNSIGNED;
    return step.operation == DO_CHOOSE ? literals == 0 : literals < count;
}

// NOLINTBEGIN(misc-no-recursion): it goes at most MOST_STEPS deep.

static bool add_value(struct premises *self, uint32_t operand, size_t depth, uint16_t *index);

static bool add_instruction(struct premises *self, uint32_t statement, size_t depth,
                            uint16_t *index) {
    const lltok_syntax *syntax = self->syntax;
    struct builder *builder = self->proof->builder;
    struct step step = step_like(self, statement);
    struct operand_list operands = list_operands(syntax, statement, false, 4);
    const bool counts_bits = step.operation < DO_ADD;
    const uint32_t count = counts_bits ? 1 : step.operation == DO_CHOOSE ? 3 : 2;
    operands.first += counts_bits;
    if (step.operation == DO_NUMBER || operands.count < count + counts_bits || depth > MOST_STEPS ||
        !suits_a_condition(self, step, operands.first, count))
        return refuse_statement(self->proof, statement,
                                "an assumption with this instruction cannot be checked" HINT);
    self->is_assumed[statement] = true;
    for (uint32_t i = 0; i < count; i++)
        if (!add_value(self, operands.first + i, depth + 1, &step.parts[i]))
            return false;
    // Unless its second argument is `false`, a count of zeros is poison for 0.
    if (counts_bits && operands.count == 3 &&
        first_kind(value_of_operand(syntax, operands.first + 1)) != LLTOK_WORD_false)
        step.exact_as = AS_UNSIGNED;
    return lltok_add_step(builder, step, index);
}

static bool add_value(struct premises *self, uint32_t operand, size_t depth, uint16_t *index) {
    const lltok_syntax *syntax = self->syntax;
    struct builder *builder = self->proof->builder;
    const uint32_t local = syntax->operand_local[operand];
    if (statement_of_operand(syntax, operand) != LLTOK_NONE)
        return add_instruction(self, syntax->local_row[local], depth, index);
    struct step step = {.operation = DO_NUMBER};
    if (local == LLTOK_NONE) {
        struct number number;
        return lltok_number_of(&builder->evaluator, type_of_operand(syntax, operand),
                               value_of_operand(syntax, operand), &number) &&
                       read_wide(&number, &step.number)
                   ? lltok_add_step(builder, step, index)
                   : refuse_value(self, operand);
    }
    size_t size = 0;
    const char *name = lltok_name_of_local(self->proof, local, &size);
    step.operation = DO_VARIABLE;
    return names_constant(name, size) && lltok_find_variable(builder, name, size, &step.index)
               ? lltok_add_step(builder, step, index)
               : refuse_value(self, operand);
}

// NOLINTEND(misc-no-recursion)

static bool is_before_ret(struct premises *self, uint32_t statement) {
    return lltok_statement_dominates(&self->relations, statement, self->proof->ret) == 1;
}

static bool add_assumption(struct premises *self, uint32_t statement) {
    const lltok_syntax *syntax = self->syntax;
    const uint32_t first = syntax->statement_operands[statement];
    const size_t before = count_steps(self->proof->builder->graph);
    if (!calls(self, statement, "llvm.assume") || !is_before_ret(self, statement) ||
        list_operands(syntax, statement, false, 3).count != 2 ||
        (first + 2 < syntax->statement_operands[statement + 1] &&
         syntax->operand_role[first + 2] == LLTOK_OPERAND_BUNDLE))
        return true; // It is refused with all else that is left.
    uint16_t index = 0;
    self->is_assumed[statement] = true;
    return add_value(self, first + 1, 0, &index) &&
           lltok_join_conditions(self->proof->builder, before);
}

// Stores and branches.

static bool add_relation_step(struct builder *builder, struct step step, uint32_t a, uint32_t b,
                              uint16_t *index) {
    return lltok_add_step(builder, (struct step){.operation = DO_NODE, .index = a},
                          &step.parts[0]) &&
           lltok_add_step(builder, (struct step){.operation = DO_NODE, .index = b},
                          &step.parts[1]) &&
           lltok_add_step(builder, step, index);
}

static bool add_relation(struct premises *self, enum operation operation, uint32_t a, uint32_t b,
                         uint32_t edge) {
    struct builder *builder = self->proof->builder;
    const size_t before = count_steps(builder->graph);
    const struct step step = {.operation = (uint8_t)operation, .index = edge};
    uint16_t index = 0;
    return add_relation_step(builder, step, a, b, &index) && lltok_join_conditions(builder, before);
}

/// A store is on the root's path, before or after it, and not on another.
static bool tie_to_root(struct builder *builder, uint32_t store) {
    const size_t before = count_steps(builder->graph);
    const struct step dominance = {.operation = DO_DOMINATES};
    struct step either = {.operation = DO_EITHER};
    uint16_t index = 0;
    return add_relation_step(builder, dominance, store, 0, &either.parts[0]) &&
           add_relation_step(builder, dominance, 0, store, &either.parts[1]) &&
           lltok_add_step(builder, either, &index) && lltok_join_conditions(builder, before);
}

static bool add_placed_node(struct premises *self, uint32_t statement, enum placing placing,
                            uint32_t anchor) {
    uint32_t node = 0;
    if (!lltok_find_node(self->proof, statement, &node))
        return false;
    self->proof->builder->graph->nodes[node].placing = (uint8_t)placing;
    self->proof->builder->graph->nodes[node].anchor = (uint8_t)anchor;
    return lltok_read_new_nodes(self->proof);
}

static bool touches_memory(const lltok_syntax *syntax, uint32_t statement) {
    return opcode_at(syntax, statement) == LLTOK_WORD_load || lltok_may_write(syntax, statement);
}

static bool add_store(struct premises *self, uint32_t store) {
    const lltok_syntax *syntax = self->syntax;
    uint32_t next = store + 1;
    while (next < syntax->statement_count && !touches_memory(syntax, next))
        next++;
    const uint32_t anchor = node_of(self->proof, next);
    self->has_store = true;
    return anchor == LLTOK_NONE ? add_placed_node(self, store, ANYWHERE, 0) &&
                                      tie_to_root(self->proof->builder, node_of(self->proof, store))
                                : add_placed_node(self, store, AS_WRITE_BEFORE, anchor);
}

static bool add_branch(struct premises *self, uint32_t branch) {
    for (uint32_t edge = 0; edge < 2; edge++)
        if (lltok_edge_dominates(&self->relations, branch, edge, self->proof->statements[0]) == 1)
            return add_placed_node(self, branch, AS_BRANCH_BEFORE, 0) &&
                   add_relation(self, DO_EDGE_DOMINATES, node_of(self->proof, branch), 0, edge);
    return true;
}

/// A match must write what the proof writes, and nothing else, between its accesses to memory. So
/// each access is tied to the write before it, or else to the first write.
static bool order_accesses(struct premises *self) {
    const lltok_syntax *syntax = self->syntax;
    uint32_t write = 0;
    while (!lltok_may_write(syntax, write))
        write++;
    for (uint32_t access = 0; access < syntax->statement_count; access++) {
        if (access == write || !touches_memory(syntax, access))
            continue;
        const uint32_t a = access < write ? access : write, b = access < write ? write : access;
        if (lltok_no_write_between(&self->relations, a, b) != 1)
            return refuse_statement(self->proof, b,
                                    "the order of this access to memory cannot be checked" HINT);
        if (!add_relation(self, DO_NO_WRITE_BETWEEN, node_of(self->proof, a),
                          node_of(self->proof, b), 0))
            return false;
        write = lltok_may_write(syntax, access) ? access : write;
    }
    return true;
}

/// A jump, or the end of a path without the root, says only where instructions stand.
static bool says_nothing(const lltok_syntax *syntax, uint32_t statement) {
    const lltok_kind opcode = opcode_at(syntax, statement);
    return !opcode || opcode == LLTOK_WORD_ret || opcode == LLTOK_WORD_unreachable ||
           (opcode == LLTOK_WORD_br && list_operands(syntax, statement, false, 2).count == 1);
}

static bool read_premises(struct premises *self) {
    const lltok_syntax *syntax = self->syntax;
    // Backwards, so that each store is sought from the access after it.
    for (uint32_t at = syntax->statement_count; at-- > 0;) {
        const lltok_kind opcode = says_nothing(syntax, at) ? 0 : opcode_at(syntax, at);
        if ((opcode == LLTOK_WORD_store && is_before_ret(self, at) && !add_store(self, at)) ||
            (opcode == LLTOK_WORD_br && !add_branch(self, at)))
            return false;
    }
    for (uint32_t at = 0; at < syntax->statement_count; at++)
        if (!add_assumption(self, at))
            return false;
    for (uint32_t at = 0; at < syntax->statement_count; at++)
        if (!says_nothing(syntax, at) && !self->is_assumed[at] &&
            node_of(self->proof, at) == LLTOK_NONE)
            return refuse_statement(
                self->proof, at,
                "the root does not use this instruction, so it cannot be sought" HINT);
    return !self->has_store || order_accesses(self);
}

bool lltok_read_premises(struct proof *self) {
    int64_t budget = INT64_MAX;
    struct premises premises = {.proof = self,
                                .syntax = self->syntax,
                                .is_assumed = calloc(self->syntax->statement_count, sizeof(bool))};
    start_relations(&premises.relations, self->syntax, &budget);
    const bool is_good =
        check_memory(self->builder, premises.is_assumed) && read_premises(&premises);
    lltok_free_relations(&premises.relations);
    free(premises.is_assumed);
    return check_memory(self->builder, !premises.relations.out_of_memory &&
                                           !self->builder->evaluator.out_of_memory) &&
           is_good;
}
