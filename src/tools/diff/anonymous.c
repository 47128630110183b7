// Hashes the rows that go by their content: nodes, groups, types and private variables. Chains of
// them can be of any length, so a row that must wait for others stays on a stack.
#include "ir/nodes.h"
#include "tools/diff/shapes.h"

void list_mentions_of_row(struct version *self, uint32_t row, struct buffer *out) {
    struct view *view = self->row_view;
    view_row(self, view, row, PARSE_HEAD);
    for (uint32_t name = 0; name < view->syntax->name_count; name++) {
        const symbol_id symbol = symbol_of_name(view, name);
        if (symbol != row_at(self->ir, row)->symbol)
            mention_row(self, symbol, out);
    }
}

/// Finds out from a node's names alone that it must wait, which spares evaluating it twice.
static bool awaits_nodes(struct version *self, const struct view *view) {
    const size_t size = self->awaited.size;
    for (uint32_t name = 0; name < view->syntax->name_count; name++)
        if (view->syntax->name_role[name] == LLTOK_NAME_METADATA)
            await_row(self, row_of_symbol(self->ir, symbol_of_name(view, name)));
    return self->awaited.size > size;
}

/// Leaves the row's mentions in `next_rows`. The hash is final only if no row is awaited.
static uint64_t hash_row(struct version *self, uint32_t index, bool is_first_try) {
    struct view *view = self->row_view;
    const lltok_entity *entity = entity_of(view);
    const struct row row = *row_at(self->ir, index);
    self->next_rows.size = 0;
    trim_pool(self);
    require(self->differ, lltok_view_tokens(view, index));
    const bool is_node = row.kind == LLTOK_ENTITY_METADATA;
    if (is_node && !self->differ->options.compares_debug_info && is_debug_node(entity))
        return DEBUG_HASH;
    view_row(self, view, index, PARSE_HEAD);
    if (is_node && is_first_try && awaits_nodes(self, view))
        return 0;
    struct shaper shaper = {self, view, .mentions = &self->next_rows};
    const struct line_syntax head = syntax_of_head(view);
    const uint64_t hash = hash_shape(&shaper, &head);
    if (row.kind == LLTOK_SYMBOL_VARIABLE || (is_node && is_distinct_node(entity)))
        self->flags[index] |= HAS_IDENTITY;
    if (row.kind == LLTOK_ENTITY_ATTRIBUTES && shaper.has_unknown_part)
        self->flags[index] |= IS_UNREADABLE;
    // A type or a writable variable also goes by its name.
    const struct property *storage = find_property(view->syntax, PROPERTY_STORAGE);
    return is_node || (storage && kind_at(view, storage->value) == LLTOK_WORD_constant)
               ? hash
               : hash_pair(hash, hash_name(self, row.symbol, STEM_WITHOUT_SUFFIX));
}

static void close_row(struct version *self, uint32_t row, uint64_t hash) {
    for (struct mentions at = mentions_in(&self->next_rows); at.first < at.end; at.first++)
        if (*at.first - MENTIONS_ROW != row &&
            self->flags[*at.first - MENTIONS_ROW] & (HAS_IDENTITY | LEADS_TO_IDENTITY))
            self->flags[row] |= LEADS_TO_IDENTITY;
    self->hashes[row] = hash;
    self->flags[row] ^= IS_OPEN | IS_HASHED;
}

bool hash_awaited_rows(struct version *self) {
    const bool has_some = self->awaited.size > 0;
    while (self->awaited.size > 0) {
        const size_t size = self->awaited.size;
        const uint32_t row = ITEMS(uint32_t, self->awaited)[size / sizeof row - 1];
        if (!(self->flags[row] & IS_HASHED)) {
            const bool is_first_try = !(self->flags[row] & IS_OPEN);
            self->flags[self->open_row = row] |= IS_OPEN;
            const uint64_t hash = hash_row(self, row, is_first_try);
            if (self->awaited.size > size)
                continue;
            close_row(self, row, hash);
        }
        self->awaited.size -= sizeof row;
    }
    if (self->awaited.capacity >= LARGE_ROW)
        buffer_free(&self->awaited);
    self->open_row = LLTOK_NONE;
    return has_some;
}
