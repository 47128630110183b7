// Numbers a function's blocks in a way that neither their names nor their order in the text
// changes.
#include "analysis/flow.h"
#include "ir/constants.h"
#include "tools/diff/differ.h"

static uint64_t key_of_name(symbol_id function, bool is_numbered, const char *name, size_t size) {
    return hash_bytes(2 * (uint64_t)function + is_numbered, name, size);
}

/// A block gets the next number the first time that it comes.
static void number_block(struct version *self, uint32_t block) {
    struct view *view = self->block_view;
    const uint32_t local = view->syntax->block_local[block];
    const uint32_t token = view->syntax->local_token[local],
                   number = lltok_syntax_local_number(view->syntax, local);
    char digits[MOST_DIGITS];
    size_t size = (size_t)(write_decimal(digits, number) - digits);
    const char *name =
        number != LLTOK_NONE || token == LLTOK_NONE ? digits : lltok_bytes_at(view, token, &size);
    const uint64_t key =
        key_of_name(row_at(self->ir, view->row)->symbol, name == digits, name, size);
    intern(self->differ, &self->blocks, &key, sizeof key);
}

/// The operands of the block's terminator. With an opcode, there are none unless it is that one.
static struct span exits_of(const struct function *function, uint32_t block, lltok_kind opcode) {
    const lltok_syntax *syntax = function->view->syntax;
    const uint32_t last = lltok_terminator_of(function, block);
    if (last == LLTOK_NONE ||
        (opcode && kind_at(function->view, syntax->statement_opcode[last]) != opcode))
        return (struct span){0};
    return (struct span){syntax->statement_operands[last], syntax->statement_operands[last + 1]};
}

/// The targets of an `indirectbr` come first, so that other edits to the flow do not move them.
/// Then come the blocks as a search from the entry finds them, and then the rest.
static void number_blocks(struct version *self) {
    const struct function function = {.view = self->block_view};
    const uint32_t total = function.view->syntax->block_count;
    uint32_t *order = scratch_indexes(self->differ, total), count = total > 0;
    bool *is_found = new_scratch(self->differ, total, sizeof(bool));
    is_found[order[0] = 0] = true;
    for (uint32_t i = 0; i < count; i++) {
        for (struct span at = exits_of(&function, order[i], 0); at.first < at.end; at.first++) {
            const uint32_t block = block_of_operand(&function, at.first);
            if (block != LLTOK_NONE && !is_found[block])
                is_found[order[count++] = block] = true;
        }
    }
    for (uint32_t block = 0; block < total; block++)
        if (!is_found[block])
            order[count++] = block;
    for (uint32_t i = 0; i < total; i++)
        for (struct span at = exits_of(&function, order[i], LLTOK_WORD_indirectbr);
             at.first < at.end; at.first++)
            if (block_of_operand(&function, at.first) != LLTOK_NONE)
                number_block(self, block_of_operand(&function, at.first));
    for (uint32_t i = 0; i < total; i++)
        number_block(self, order[i]);
}

/// The function's number among the `blocks`, which its own blocks follow.
static uint32_t number_function(struct version *self, symbol_id function) {
    struct differ *differ = self->differ;
    const size_t known = interned_count(&self->blocks), mark = differ->scratch.size;
    const uint32_t first = intern(differ, &self->blocks, &function, sizeof function);
    if (first == known && row_of_symbol(self->ir, function) != LLTOK_NONE) {
        require(differ, (self->block_view = lltok_new_view(self->ir)));
        view_row(self, self->block_view, row_of_symbol(self->ir, function), PARSE_OPERANDS);
        number_blocks(self);
        lltok_free_view(self->block_view);
        self->block_view = NULL;
        release_scratch(differ, mark);
    }
    return first;
}

void number_large_functions(struct version *self) {
    const struct ir *ir = self->ir;
    for (uint32_t row = 0; row < row_count(ir) && !ir->lacks_block_addresses; row++)
        if (row_at(ir, row)->kind == LLTOK_SYMBOL_FUNCTION && row_at(ir, row)->size >= LARGE_ROW)
            number_function(self, row_at(ir, row)->symbol);
}

uint64_t hash_block_address(struct version *self, const struct item *address) {
    const symbol_id function = global_of(self->ir, address->parts[0]);
    const struct item *name = item_at(self->ir, address->parts[1]);
    const uint64_t key = key_of_name(function, address->marks, data_of(name), name->size),
                   own = hash_bytes(0, data_of(name), name->size);
    const uint32_t first = number_function(self, function);
    const int64_t found = lltok_find_interned(&self->blocks, (const char *)&key, sizeof key);
    return hash_pair(hash_symbol(self, function),
                     found == NOT_INTERNED ? own : (uint64_t)found - first);
}
