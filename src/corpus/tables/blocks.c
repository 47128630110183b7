#include "corpus/tables/blocks.h"

#include "analysis/facts.h"

static bool name_blocks(struct fact_lister *self, const lltok_syntax *syntax) {
    self->text.size = self->names.size = 0;
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        const size_t start = self->text.size;
        if (!append_local(&self->text, syntax, syntax->block_local[block]) ||
            !buffer_append(&self->names, &(struct string_ref){NULL, self->text.size - start},
                           sizeof(struct string_ref)))
            return false;
    }
    if (!buffer_reserve(&self->text, 0))
        return false;
    list_cell(&self->names, &self->text);
    return true;
}

static struct cell name_of_block(const struct fact_lister *self, uint32_t block) {
    if (block == LLTOK_NONE)
        return NO_CELL;
    const struct string_ref name = ITEMS(struct string_ref, self->names)[block];
    return only_if(name.size > 0, cell_of(name.data, name.size));
}

static struct cell list_names(const struct fact_lister *self, struct block_list blocks,
                              struct string_ref *items) {
    for (const uint32_t *block = blocks.first; block < blocks.end; block++)
        items[block - blocks.first] = ITEMS(struct string_ref, self->names)[*block];
    return cell_of(items, (size_t)(blocks.end - blocks.first));
}

static bool fill_flow(struct fact_lister *self, uint32_t block, struct cell *cells) {
    const struct facts *facts = self->facts;
    const struct flow *flow = &facts->flow;
    const struct block_list to = successors_of(flow, block), from = predecessors_of(flow, block);
    const size_t count = (size_t)(to.end - to.first) + (size_t)(from.end - from.first);
    if (!buffer_reserve(&self->items, count * sizeof(struct string_ref)))
        return false;
    struct string_ref *items = ITEMS(struct string_ref, self->items);
    cells[BLOCK_SUCCESSORS] =
        only_if(has_known_successors(facts, block), list_names(self, to, items));
    if (facts->has_whole_graph) {
        cells[BLOCK_PREDECESSORS] = list_names(self, from, items + (to.end - to.first));
        cells[BLOCK_REACHABLE] = number_cell(is_reachable(flow, block));
        cells[BLOCK_DOMINATOR] = name_of_block(self, flow->dominator[block]);
        cells[BLOCK_LOOP_DEPTH] = number_cell(facts->loops.depth[block]);
    }
    return true;
}

bool list_blocks(struct fact_lister *self, row_taker *take, void *state) {
    const lltok_syntax *syntax = self->facts->view->syntax;
    if (!lltok_find_blocks(self->facts) || !name_blocks(self, syntax))
        return false;
    struct position position = start_of_entity(syntax->entity);
    struct cell cells[BLOCK_FIELD_COUNT] = {[BLOCK_FILE] = string_cell(self->file),
                                            [BLOCK_FUNCTION] = name_cell(syntax->entity)};
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        uint32_t instructions = 0;
        for (uint32_t statement = syntax->block_statements[block];
             statement < syntax->block_statements[block + 1]; statement++)
            instructions += counts_as_instruction(syntax, statement);
        cells[BLOCK_NAME] = name_of_block(self, block);
        cells[BLOCK_LINE] =
            number_cell(move_to_token(&position, syntax->entity, syntax->block_first[block]).line);
        cells[BLOCK_INSTRUCTIONS] = number_cell(instructions);
        if (!fill_flow(self, block, cells) || !take(state, cells))
            return false;
    }
    return true;
}
