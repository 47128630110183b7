#include "tools/match/filter.h"

#include "tools/match/pattern.h"

/// About how many of 1,000 functions that compilers write have the opcode. Only speed depends on
/// it.
static uint32_t frequency_of(lltok_kind word) {
    static const uint16_t FREQUENCIES[] = {
        [LLTOK_WORD_ret] = 1000,         [LLTOK_WORD_call] = 900,
        [LLTOK_WORD_load] = 850,         [LLTOK_WORD_store] = 800,
        [LLTOK_WORD_alloca] = 700,       [LLTOK_WORD_getelementptr] = 650,
        [LLTOK_WORD_br] = 600,           [LLTOK_WORD_icmp] = 500,
        [LLTOK_WORD_unreachable] = 300,  [LLTOK_WORD_phi] = 300,
        [LLTOK_WORD_add] = 280,          [LLTOK_WORD_invoke] = 200,
        [LLTOK_WORD_landingpad] = 200,   [LLTOK_WORD_resume] = 180,
        [LLTOK_WORD_extractvalue] = 180, [LLTOK_WORD_zext] = 170,
        [LLTOK_WORD_sub] = 160,          [LLTOK_WORD_and] = 150,
        [LLTOK_WORD_select] = 140,       [LLTOK_WORD_ptrtoint] = 130,
        [LLTOK_WORD_trunc] = 120,        [LLTOK_WORD_shl] = 110,
        [LLTOK_WORD_sext] = 100,         [LLTOK_WORD_or] = 100,
        [LLTOK_WORD_switch] = 90,        [LLTOK_WORD_insertvalue] = 80,
        [LLTOK_WORD_lshr] = 70,          [LLTOK_WORD_mul] = 60,
        [LLTOK_WORD_ashr] = 60,          [LLTOK_WORD_xor] = 50,
    };
    return word < COUNT_OF(FREQUENCIES) && FREQUENCIES[word] ? FREQUENCIES[word] : 20;
}

static uint32_t frequency_of_opcodes(const struct node *node) {
    uint32_t sum = 0;
    for (lltok_kind opcode = 0; (opcode = next_opcode(node, opcode));)
        sum += frequency_of(opcode);
    return sum;
}

static const struct node *rarest_node(const struct graph *graph) {
    const struct node *rarest = graph->nodes;
    for (const struct node *node = rarest; node < graph->nodes + graph->node_count; node++)
        rarest = frequency_of_opcodes(node) < frequency_of_opcodes(rarest) ? node : rarest;
    return rarest;
}

/// The longest run of a global's name that is surely there. Its size is 0 if there is none.
static const char *sure_part(const lltok_pattern *pattern, const struct term *term, size_t *size) {
    *size = 0;
    if (term->kind == TERM_GLOBAL && first_kind(term->value) == LLTOK_KIND_GLOBAL_NAME)
        return interned_string(&pattern->strings, term->index, size);
    if (term->kind != TERM_GLOB)
        return NULL;
    const char *longest = NULL;
    for (const char *at = interned_string(&pattern->strings, term->index, NULL); *at;) {
        size_t run = strcspn(at, "*?");
        longest = run > *size ? at : longest;
        *size = max_size(run, *size);
        at += max_size(run, 1);
    }
    return longest;
}

static bool add_needle(struct interner *needles, const char *text, size_t size) {
    return lltok_intern(needles, text, size) != NOT_INTERNED;
}

static bool add_needles(const lltok_pattern *pattern, const struct graph *graph,
                        struct interner *needles) {
    const char *name = NULL;
    size_t name_size = 0;
    for (const struct node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        for (uint32_t i = 0; i < count_terms(node); i++) {
            size_t size = 0;
            const char *part = sure_part(pattern, &terms_of(node)[i], &size);
            name = size > name_size ? part : name;
            name_size = max_size(size, name_size);
        }
    }
    if (name_size >= 3)
        return add_needle(needles, name, name_size);
    const struct node *rarest = rarest_node(graph);
    for (lltok_kind opcode = 0; (opcode = next_opcode(rarest, opcode));)
        if (!add_needle(needles, lltok_kind_spelling(opcode), strlen(lltok_kind_spelling(opcode))))
            return false;
    return true;
}

bool lltok_list_pattern_needles(const lltok_pattern *pattern, struct interner *needles) {
    for (const struct graph *graph = pattern->graphs; graph; graph = graph->next)
        if (!add_needles(pattern, graph, needles))
            return false;
    return true;
}

static bool may_be_call(const struct node *node) {
    for (lltok_kind opcode = 0; (opcode = next_opcode(node, opcode));)
        if (is_call(opcode))
            return true;
    return false;
}

bool lltok_note_callees(lltok_pattern *pattern, const struct graph *graph) {
    for (const struct node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        const struct term *callee = terms_of(node);
        if (!may_be_call(node) || count_terms(node) == 0 ||
            (callee->kind != TERM_GLOBAL && callee->kind != TERM_GLOB))
            continue;
        size_t size = 0;
        const char *name = interned_string(&pattern->strings, callee->index, NULL);
        const char *part = sure_part(pattern, callee, &size);
        if (strncmp(name, "llvm.", strlen("llvm.")) != 0 &&
            !add_needle(&pattern->callees, part ? part : "", size))
            return false;
    }
    return true;
}

const struct interner *lltok_callee_needles(const lltok_pattern *pattern) {
    return &pattern->callees;
}
