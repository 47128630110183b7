// Definitions are paired by their names. Where several share a stem, as `@key.1` and `@key.2` or
// the instantiations of a Rust function do, their contents and their neighbours decide. That is a
// guess: a poor one shows more changes than it had to, and hides none.
#include "lex/kinds/classes.h"
#include "tools/diff/align.h"

/// How many steps away a global's users, and those that it uses, still tell it from others.
enum { ROUNDS = 8 };

/// Only a local's name can have been changed to make it unique.
static uint64_t stem_of_row(struct version *self, uint32_t index) {
    const struct row *row = row_at(self->ir, index);
    if (self->flags[index] & IS_ANONYMOUS)
        return 1;
    if (self->flags[index] & IS_PINNED)
        return hash_name(self, row->symbol, STEM) + 1;
    return hash_name(self, row->symbol, has_local_linkage(row) ? STEM_WITHOUT_SUFFIX : STEM);
}

// Colours, as in the refinement of a graph's colouring.

struct edge {
    uint32_t from, to;
};

/// The globals of one version. Those that go by name come first, and the rest are anonymous.
struct graph {
    uint32_t *rows, count, named_count;
    uint64_t *names, *stems, *contents;
};

static struct graph list_globals(struct version *self) {
    struct graph graph = {0};
    struct buffer *rows = &self->rows;
    rows->size = 0;
    for (uint32_t row = 0; row < row_count(self->ir); row++)
        if (goes_by_name(self, row))
            PUSH(self->differ, *rows, uint32_t, row);
    graph.named_count = COUNT(uint32_t, *rows);
    for (uint32_t row = 0; row < row_count(self->ir); row++)
        if (row_at(self->ir, row)->kind == LLTOK_SYMBOL_VARIABLE && !goes_by_name(self, row))
            PUSH(self->differ, *rows, uint32_t, row);
    graph.count = COUNT(uint32_t, *rows);
    graph.rows = scratch_indexes(self->differ, graph.count);
    graph.names = new_scratch(self->differ, 3 * (size_t)graph.count, sizeof(uint64_t));
    graph.stems = graph.names + graph.count;
    graph.contents = graph.stems + graph.count;
    for (uint32_t i = 0; i < graph.count; i++) {
        graph.rows[i] = ITEMS(uint32_t, *rows)[i];
        graph.names[i] = hash_name(self, row_at(self->ir, graph.rows[i])->symbol, WHOLE_NAME);
    }
    return graph;
}

/// Gives each global a rough hash of its tokens, and lists the edges in the version's `rows`.
static void read_edges(struct version *self, const struct graph *graph) {
    uint32_t *nodes = scratch_indexes(self->differ, row_count(self->ir));
    for (uint32_t i = 0; i < graph->count; i++)
        nodes[graph->rows[i]] = i;
    self->rows.size = 0;
    for (uint32_t i = 0; i < graph->count; i++) {
        require(self->differ, lltok_view_tokens(self->view, graph->rows[i]));
        const lltok_entity *entity = entity_of(self->view);
        uint64_t hash = hash_bytes(graph->stems[i], entity->token_kind,
                                   entity->token_count * sizeof(lltok_kind));
        for (uint32_t token = 0; token < entity->token_count; token++) {
            const lltok_kind kind = entity->token_kind[token];
            if (kind == LLTOK_KIND_INTEGER_LITERAL || kind == LLTOK_KIND_STRING_LITERAL)
                hash = hash_bytes(hash, token_text(entity, token), token_length(entity, token));
            if (part_of(kind) != PART_GLOBAL && kind != LLTOK_KIND_COMDAT_NAME)
                continue;
            const uint32_t row = row_of_symbol(self->ir, symbol_at(self->view, token));
            if (row != LLTOK_NONE && nodes[row] != LLTOK_NONE && nodes[row] != i)
                PUSH(self->differ, self->rows, struct edge, {i, nodes[row]});
        }
        graph->contents[i] = hash;
    }
}

/// The colours of each round follow those of the one before.
static uint64_t *refine(struct version *self, const struct graph *graph, bool by_content) {
    const size_t count = graph->count;
    uint64_t *all = new_scratch(self->differ, (ROUNDS + 1) * count, sizeof *all);
    memcpy(all, by_content ? graph->contents : graph->stems, count * sizeof *all);
    const struct edge *edges = ITEMS(struct edge, self->rows);
    for (uint64_t *last = all; last < all + ROUNDS * count; last += count) {
        uint64_t *next = memcpy(last + count, last, count * sizeof *all), place = 0;
        for (size_t i = 0; i < ITEM_COUNT(struct edge, self->rows); i++) {
            place = by_content && i > 0 && edges[i].from == edges[i - 1].from ? place + 1 : 0;
            next[edges[i].from] += hash_pair(last[edges[i].to], 2 * place);
            next[edges[i].to] += hash_pair(last[edges[i].from], 2 * place + 1);
        }
    }
    return all;
}

static void pair_by(struct alignment *self, uint64_t *old, uint64_t *new, enum pairing pairing) {
    pair_keys(&(struct alignment){self->differ,
                                  {old, new},
                                  {self->counts[OLD], self->counts[NEW]},
                                  {self->matches[OLD], self->matches[NEW]}},
              pairing);
}

static void pair_by_colours(struct alignment *self, const struct graph graphs[SIDES]) {
    struct version *versions = self->differ->versions;
    read_edges(&versions[OLD], &graphs[OLD]);
    read_edges(&versions[NEW], &graphs[NEW]);
    for (int by_content = 1; by_content >= 0; by_content--) {
        uint64_t *colours[SIDES], *round[SIDES];
        for (enum side side = OLD; side < SIDES; side++)
            colours[side] = refine(&versions[side], &graphs[side], by_content);
        for (size_t depth = ROUNDS + 1; depth-- > 0;) {
            const bool is_deepest = by_content && depth == ROUNDS;
            for (enum side side = OLD; side < SIDES; side++) {
                round[side] = colours[side] + depth * graphs[side].count;
                for (uint32_t i = 0; is_deepest && i < self->counts[side]; i++)
                    self->keys[side][i] = hash_pair(round[side][i], graphs[side].names[i]);
            }
            if (is_deepest)
                pair_keys(self, PAIR_ALL);
            pair_by(self, round[OLD], round[NEW], is_deepest ? PAIR_ALL : PAIR_UNIQUE);
        }
    }
    pair_by(self, graphs[OLD].contents, graphs[NEW].contents, PAIR_ALL);
}

// The whole.

bool goes_by_name(const struct version *self, uint32_t index) {
    const struct row *row = row_at(self->ir, index);
    return !(self->flags[index] & IS_ANONYMOUS) && row->kind != LLTOK_ENTITY_DIRECTIVE &&
           row->kind != LLTOK_ENTITY_SUMMARY;
}

/// Whether some stems are still without a partner on both sides.
static bool has_choices(const struct alignment *self, const struct graph graphs[SIDES]) {
    struct alignment trial = new_alignment(self->differ, self->counts[OLD], self->counts[NEW]);
    for (enum side side = OLD; side < SIDES; side++)
        memcpy(trial.matches[side], self->matches[side], self->counts[side] * sizeof(uint32_t));
    pair_by(&trial, graphs[OLD].stems, graphs[NEW].stems, PAIR_ALL);
    return memcmp(trial.matches[OLD], self->matches[OLD], self->counts[OLD] * sizeof(uint32_t));
}

bool pair_names(struct differ *self) {
    bool have_same_names = true;
    const size_t mark = self->scratch.size;
    struct version *versions = self->versions;
    struct graph graphs[SIDES] = {list_globals(&versions[OLD]), list_globals(&versions[NEW])};
    struct alignment pairs = new_alignment(self, graphs[OLD].named_count, graphs[NEW].named_count);
    for (enum side side = OLD; side < SIDES; side++) {
        const struct graph *graph = &graphs[side];
        for (uint32_t i = 0; i < graph->count; i++) {
            const struct row *row = row_at(versions[side].ir, graph->rows[i]);
            const uint64_t stem = graph->stems[i] = stem_of_row(&versions[side], graph->rows[i]);
            const bool is_local =
                has_local_linkage(row) || space_of(row->symbol) == SPACE_NUMBERED_GLOBAL;
            // A name with a hash in it cannot have moved to another definition.
            const bool has_hash = is_named_like(versions[side].ir, row->symbol, "_") &&
                                  stem != graph->names[i] &&
                                  stem == hash_name(&versions[side], row->symbol, STEM);
            if (i < graph->named_count && (!is_local || has_hash))
                pairs.keys[side][i] = graph->names[i];
        }
    }
    pair_keys(&pairs, PAIR_ALL);
    pair_by(&pairs, graphs[OLD].stems, graphs[NEW].stems, PAIR_UNIQUE);
    if (has_choices(&pairs, graphs)) {
        pair_by_colours(&pairs, graphs);
        pair_by(&pairs, graphs[OLD].stems, graphs[NEW].stems, PAIR_ALL);
    }
    pair_by(&pairs, graphs[OLD].names, graphs[NEW].names, PAIR_ALL);
    for (enum side side = OLD; side < SIDES; side++) {
        for (uint32_t i = 0; i < pairs.counts[side]; i++) {
            const uint32_t row = graphs[side].rows[i], other = pairs.matches[side][i];
            uint64_t *hash = &versions[side].hashes[row];
            *hash = graphs[side].names[i];
            versions[side].partners[row] = LLTOK_NONE;
            if (other == LLTOK_NONE)
                continue;
            versions[side].partners[row] = graphs[!side].rows[other];
            have_same_names &= *hash == graphs[!side].names[other];
            if (*hash != graphs[!side].names[other])
                *hash = hash_pair(graphs[OLD].names[side == OLD ? i : other], 2);
        }
    }
    release_scratch(self, mark);
    return have_same_names;
}
