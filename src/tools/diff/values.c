// An id holds within one module, so a value is compared by a hash of its item. An anonymous symbol
// in it stands for the hash of its row. If that is not known yet, the row is awaited, and the value
// is tried again.
#include "ir/constants.h"
#include "ir/debug_info.h"
#include "ir/nodes.h"
#include "lex/kinds/lines.h"
#include "tools/diff/differ.h"

/// More hashes that stand for no content.
enum { OWN_HASH = UNKNOWN_HASH + 1, CYCLE_HASH, AWAITED_HASH };

// Symbols.

uint64_t hash_symbol(struct version *self, symbol_id symbol) {
    const uint32_t row = row_of_symbol(self->ir, symbol);
    if (row == LLTOK_NONE)
        return hash_name(self, symbol, is_only_a_number(symbol) ? STEM : WHOLE_NAME);
    const unsigned flags = self->flags[row];
    self->is_unsettled |= flags & IS_ANONYMOUS && (flags & (IS_HASHED | IS_CYCLIC)) != IS_HASHED;
    if (await_row(self, row))
        return AWAITED_HASH;
    if (self->open_row == LLTOK_NONE || !(flags & (IS_OPEN | IS_CYCLIC)))
        return self->hashes[row];
    self->flags[row] |= flags & IS_OPEN ? HAS_IDENTITY : 0;
    if (row == self->open_row)
        return OWN_HASH;
    // Otherwise a hash would depend on where its cycle was entered.
    self->flags[self->open_row] |= IS_CYCLIC | LEADS_TO_IDENTITY;
    return CYCLE_HASH;
}

void mention_row(struct version *self, symbol_id symbol, struct buffer *out) {
    const uint32_t row = row_of_symbol(self->ir, symbol);
    if (row != LLTOK_NONE && self->flags[row] & IS_ANONYMOUS && self->hashes[row] != DEBUG_HASH)
        PUSH(self->differ, *out, uint32_t, MENTIONS_ROW | row);
}

bool counts_attachment(struct version *self, struct view *view, const lltok_syntax *syntax,
                       uint32_t operand) {
    const struct diff_options *options = &self->differ->options;
    size_t size = 0;
    const char *name = name_of_attachment(view, syntax, operand, &size);
    // `!srcloc` is a place in the source, which moves with any edit above it.
    if (lltok_is_debug_info(DEBUG_ATTACHMENT, name, size) ||
        (size == strlen("srcloc") && has_at(name, size, 0, "srcloc")))
        return options->compares_debug_info;
    if (size == strlen("llvm.loop") && has_at(name, size, 0, "llvm.loop")) {
        const ir_id node = lltok_attached_node(view, syntax, operand);
        if (immediate_of(node) == IMMEDIATE_NODE_NAME &&
            is_defined_node(&self->ir->symbols, payload_of(node)))
            self->flags[row_of_symbol(self->ir, payload_of(node))] |= IS_LOOP;
    }
    return !options->ignores_metadata;
}

// Items.

static uint64_t *memo_of(const struct version *self, ir_id id) {
    return &ITEMS(uint64_t, self->memos)[id / (sizeof(struct item) / sizeof id)];
}

static bool is_debug_item(const struct version *self, const struct item *node) {
    if (self->differ->options.compares_debug_info)
        return false;
    const struct item *key = item_at(self->ir, node->count == 3 ? node->parts[1] : NO_ID);
    return node->word != NODE_TUPLE ||
           (key->tag == ITEM_STRING &&
            lltok_is_debug_info(DEBUG_MODULE_FLAG, data_of(key), key->size));
}

/// 0 for an item whose parts must be hashed first.
static uint64_t hash_at_once(struct version *self, ir_id id) {
    if (immediate_of(id))
        return immediate_of(id) == IMMEDIATE_NODE_NAME ? hash_symbol(self, payload_of(id))
                                                       : hash_pair(id, 3);
    const struct item *item = item_at(self->ir, id);
    switch (item->tag) {
    case TAG_UNKNOWN:
        return UNKNOWN_HASH;
    case TYPE_NAMED:
    case CONSTANT_GLOBAL:
        return hash_symbol(self, (symbol_id)number_of(item)) + item->word;
    case CONSTANT_BLOCK_ADDRESS:
        return hash_block_address(self, item);
    case ITEM_STRING:
        return hash_without_rust_hashes(self->differ, data_of(item), item->size);
    default:
        return item->tag == METADATA_NODE && is_debug_item(self, item) ? DEBUG_HASH
                                                                       : *memo_of(self, id);
    }
}

/// The inliner names an alias scope after a parameter: `f: %x`, or `f: argument 0` if that has no
/// name. Returns the hash of such a part without the parameter, or else 0.
static uint64_t hash_name_of_scope(struct version *self, const struct item *node, ir_id part) {
    if (node->tag != METADATA_NODE || node->count != 3 || !(node->marks & TERM_IS_DISTINCT) ||
        immediate_of(part) || item_at(self->ir, part)->tag != ITEM_STRING)
        return 0;
    const char *name = data_of(item_at(self->ir, part));
    for (size_t at = 0, size = item_at(self->ir, part)->size; at < size; at++)
        if (has_at(name, size, at, ": %") || has_at(name, size, at, ": argument "))
            return hash_without_rust_hashes(self->differ, name, at + 1);
    return 0;
}

/// Returns 0 if it has had to put some parts on the stack. Debug information leaves no trace in a
/// tuple, and a tuple of nothing else is such information.
static uint64_t hash_parts(struct version *self, const struct item *item) {
    struct buffer *stack = &self->differ->waiting_items;
    const size_t size = stack->size;
    // LLVM makes some of these distinct as it reads them.
    const uint64_t marks = item->word == LLTOK_NODE_DICompositeType ? 0 : item->marks;
    uint64_t hash =
        hash_bytes((uint64_t)item->tag << 32 | marks << 16 | item->word, data_of(item), item->size);
    bool has_debug_part = false, has_other_part = false, is_unknown = false;
    for (uint32_t i = 0; i < item->count + (item->tag >= CONSTANT_ZERO && item->type); i++) {
        const ir_id id = i < item->count ? item->parts[i] : item->type;
        uint64_t part = hash_name_of_scope(self, item, id);
        if (!part && !(part = hash_at_once(self, id)))
            PUSH(self->differ, *stack, ir_id, id);
        has_debug_part |= part == DEBUG_HASH;
        has_other_part |= part != DEBUG_HASH && part != OWN_HASH;
        is_unknown |= part == UNKNOWN_HASH;
        hash = part == DEBUG_HASH ? hash : hash_pair(hash, part);
    }
    if (stack->size > size)
        return 0;
    return is_unknown ? UNKNOWN_HASH : has_debug_part && !has_other_part ? DEBUG_HASH : hash;
}

static uint64_t walk_item(struct version *self, ir_id root) {
    struct differ *differ = self->differ;
    self->is_unsettled = false;
    differ->fresh_memos.size = 0;
    PUSH(differ, differ->waiting_items, ir_id, root);
    while (differ->waiting_items.size > 0) {
        const ir_id id =
            ITEMS(ir_id, differ->waiting_items)[COUNT(ir_id, differ->waiting_items) - 1];
        if (*memo_of(self, id))
            differ->waiting_items.size -= sizeof id;
        else if ((*memo_of(self, id) = hash_parts(self, item_at(self->ir, id))))
            PUSH(differ, differ->fresh_memos, ir_id, id);
    }
    const uint64_t hash = *memo_of(self, root);
    for (size_t i = 0; self->is_unsettled && i < COUNT(ir_id, differ->fresh_memos); i++)
        *memo_of(self, ITEMS(ir_id, differ->fresh_memos)[i]) = 0;
    return hash;
}

uint64_t hash_item(struct version *self, ir_id id) {
    const size_t size = self->ir->pool.items.size / 2 + sizeof(uint64_t), held = self->memos.size;
    if (UNLIKELY(size > held)) {
        require(self->differ, buffer_reserve(&self->memos, size - held));
        memset(self->memos.data + held, 0, size - held);
        self->memos.size = size;
    }
    const uint64_t hash = hash_at_once(self, id);
    return hash ? hash : walk_item(self, id);
}
