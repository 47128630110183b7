#include "tools/match/relations.h"

#include "analysis/loops.h"
#include "lex/kinds/lines.h"

struct relation_tables {
    struct view view; ///< It has only the entity and the syntax, which are all that a flow needs.
    struct flow flow;
    bool has_known_flow;
    struct loops loops;

    struct buffer memory;
    uint32_t *writes_before; ///< By statement, and one more: how many earlier ones may write.
    uint32_t *visits;        ///< By block: the latest walk that has reached it.
    uint32_t *waiting;
    uint32_t walk;
};

void lltok_free_relations(struct relations *self) {
    if (!self->tables)
        return;
    flow_free(&self->tables->flow);
    loops_free(&self->tables->loops);
    buffer_free(&self->tables->memory);
    free(self->tables);
}

/// NULL if memory is short.
static struct relation_tables *tables_of(struct relations *self) {
    if (!self->tables)
        self->out_of_memory |= !(self->tables = calloc(1, sizeof *self->tables));
    return self->out_of_memory ? NULL : self->tables;
}

// Control flow.

/// NULL if it is unknown.
static const struct flow *flow_of(struct relations *self) {
    struct relation_tables *tables = tables_of(self);
    if (tables && !self->has_flow) {
        const struct function function = {.view = &tables->view};
        view_borrowed_entity(&tables->view, self->syntax->entity);
        tables->view.syntax = (lltok_syntax *)self->syntax;
        tables->has_known_flow = self->syntax->block_count > 0 && lltok_has_known_flow(&function);
        self->out_of_memory |= tables->has_known_flow && !lltok_find_flow(&tables->flow, &function);
        self->has_flow = true;
    }
    return tables && tables->has_known_flow && !self->out_of_memory ? &tables->flow : NULL;
}

uint32_t lltok_loop_depth(struct relations *self, uint32_t statement) {
    const struct flow *flow = flow_of(self);
    if (flow && !self->has_loops)
        self->out_of_memory |= !(self->has_loops = lltok_find_loops(&self->tables->loops, flow));
    return flow && self->has_loops ? self->tables->loops.depth[block_of(self->syntax, statement)]
                                   : LLTOK_NONE;
}

uint32_t lltok_statement_dominates(struct relations *self, uint32_t a, uint32_t b) {
    const uint32_t from = block_of(self->syntax, a), to = block_of(self->syntax, b);
    if (from == to)
        return a < b;
    const struct flow *flow = flow_of(self);
    return flow ? dominates(flow, from, to) : LLTOK_NONE;
}

uint32_t lltok_edge_dominates(struct relations *self, uint32_t branch, uint32_t edge, uint32_t b) {
    const struct flow *flow = flow_of(self);
    if (!flow)
        return LLTOK_NONE;
    const uint32_t from = block_of(self->syntax, branch);
    const struct block_list targets = successors_of(flow, from);
    if (targets.end - targets.first != 2 || targets.first[0] == targets.first[1] ||
        !dominates(flow, targets.first[edge], block_of(self->syntax, b)))
        return false;
    // Any other way into the target must come from behind it.
    for (struct block_list others = predecessors_of(flow, targets.first[edge]);
         others.first < others.end; others.first++, --*self->budget)
        if (*others.first != from && !dominates(flow, targets.first[edge], *others.first))
            return false;
    return true;
}

uint32_t lltok_terminator_before(struct relations *self, uint32_t statement) {
    const struct flow *flow = flow_of(self);
    const uint32_t block = flow ? flow->dominator[block_of(self->syntax, statement)] : LLTOK_NONE;
    --*self->budget;
    return block == LLTOK_NONE
               ? LLTOK_NONE
               : lltok_terminator_of(&(struct function){.view = &self->tables->view}, block);
}

// Memory.

/// The attributes of a callee are in another entity, so only names can tell.
static bool calls_harmless_intrinsic(const lltok_syntax *syntax, uint32_t statement) {
    static const char *const FAMILIES[] = {
        "dbg.",    "assume",    "expect.",       "abs.",   "smin.", "smax.",    "umin.",
        "umax.",   "scmp.",     "ucmp.",         "ctpop.", "ctlz.", "cttz.",    "bitreverse.",
        "bswap.",  "fshl.",     "fshr.",         "sadd.",  "uadd.", "ssub.",    "usub.",
        "smul.",   "umul.",     "fabs.",         "sqrt.",  "fma.",  "fmuladd.", "minnum.",
        "maxnum.", "copysign.", "vector.reduce."};
    const uint32_t callee = syntax->statement_operands[statement];
    if (callee == syntax->statement_operands[statement + 1])
        return false;
    size_t size = 0;
    const char *name = lltok_entity_text(syntax->entity, syntax->operand_first[callee],
                                         syntax->operand_end[callee], &size);
    const size_t start = strlen("@llvm.");
    if (size <= start || !has_at(name, size, 0, "@llvm."))
        return false;
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (name[start] == *FAMILIES[i] && has_at(name, size, start, FAMILIES[i]))
            return true;
    return false;
}

bool lltok_may_write(const lltok_syntax *syntax, uint32_t statement) {
    const lltok_kind opcode = opcode_at(syntax, statement);
    switch (opcode) {
    case 0:
        return syntax->statement_kind[statement] == LLTOK_STATEMENT_OPAQUE;
    case LLTOK_WORD_load: // As to LLVM, one that is volatile or atomic counts.
        return lltok_syntax_next_flag(syntax, statement, 0) != LLTOK_NONE;
    case LLTOK_WORD_store:
    case LLTOK_WORD_atomicrmw:
    case LLTOK_WORD_cmpxchg:
    case LLTOK_WORD_fence:
    case LLTOK_WORD_va_arg:
    case LLTOK_WORD_catchpad:
    case LLTOK_WORD_catchret:
    case LLTOK_KIND_PLAIN_WORD:
        return true;
    default:
        return is_call(opcode) && !calls_harmless_intrinsic(syntax, statement);
    }
}

/// NULL if memory is short.
static const uint32_t *count_writes(struct relations *self) {
    const lltok_syntax *syntax = self->syntax;
    struct relation_tables *tables = tables_of(self);
    if (!tables || self->has_writes)
        return tables ? tables->writes_before : NULL;
    const size_t statements = syntax->statement_count + (size_t)1, blocks = syntax->block_count;
    const size_t size = (statements + 2 * blocks + 1) * sizeof(uint32_t);
    if ((self->out_of_memory = !buffer_reserve(&tables->memory, size)))
        return NULL;
    uint32_t *writes = tables->writes_before = memset(tables->memory.data, 0, size);
    tables->visits = writes + statements;
    tables->waiting = tables->visits + blocks;
    tables->walk = 0;
    for (uint32_t i = 0; i < syntax->statement_count; i++)
        writes[i + 1] = writes[i] + lltok_may_write(syntax, i);
    self->has_writes = true;
    return writes;
}

/// Walks back from one block to another that dominates it, and looks at those in between.
static uint32_t no_write_between_blocks(struct relations *self, uint32_t from, uint32_t to) {
    struct relation_tables *tables = self->tables;
    const uint32_t *starts = self->syntax->block_statements, *writes = tables->writes_before;
    tables->visits[from] = ++tables->walk;
    tables->waiting[0] = to;
    for (size_t count = 1; count > 0;) {
        for (struct block_list before = predecessors_of(&tables->flow, tables->waiting[--count]);
             before.first < before.end; before.first++) {
            const uint32_t block = *before.first;
            if (--*self->budget <= 0)
                return LLTOK_NONE;
            if (tables->visits[block] == tables->walk || !is_reachable(&tables->flow, block))
                continue;
            if (writes[starts[block]] < writes[starts[block + 1]])
                return false;
            tables->visits[block] = tables->walk;
            tables->waiting[count++] = block;
        }
    }
    return true;
}

uint32_t lltok_no_write_between(struct relations *self, uint32_t a, uint32_t b) {
    const uint32_t is_before = lltok_statement_dominates(self, a, b);
    const uint32_t *writes = count_writes(self), *starts = self->syntax->block_statements;
    if (is_before != 1 || !writes)
        return is_before == 0 ? 0 : LLTOK_NONE;
    const uint32_t from = block_of(self->syntax, a), to = block_of(self->syntax, b);
    if (from == to)
        return writes[a + 1] == writes[b];
    return writes[a + 1] == writes[starts[from + 1]] && writes[starts[to]] == writes[b]
               ? no_write_between_blocks(self, from, to)
               : false;
}

uint32_t lltok_write_before(struct relations *self, uint32_t statement) {
    const lltok_syntax *syntax = self->syntax;
    const uint32_t *writes = count_writes(self);
    for (uint32_t end = statement; writes && syntax->block_count > 0; end = statement + 1) {
        if (writes[syntax->block_statements[block_of(syntax, statement)]] < writes[end])
            return last_within(writes, end, writes[end] - 1);
        if ((statement = lltok_terminator_before(self, statement)) == LLTOK_NONE)
            break;
    }
    return LLTOK_NONE;
}
