// Adds the nearest name to the errors that say that a symbol is undefined.
#include "ir/report.h"

#include "support/nearest.h"

static symbol_id search_nearest(const struct ir *ir, symbol_id undefined) {
    const struct string_ref name = name_of_symbol(&ir->symbols, undefined);
    struct nearest nearest = start_nearest(name.data, name.size);
    for (struct row_walk walk = {0}; next_row(ir, &walk);) {
        const symbol_id symbol = row_at(ir, walk.row)->symbol;
        if (space_of(symbol) != space_of(undefined))
            continue;
        const struct string_ref other = name_of_symbol(&ir->symbols, symbol);
        lltok_compare_with_nearest(&nearest, other.data, other.size, symbol);
    }
    return nearest.is_found ? nearest.candidate : NO_SYMBOL;
}

/// The answer is kept while the module is bound, since an editor asks again after each edit.
static symbol_id nearest_symbol(struct ir *ir, symbol_id undefined) {
    const int64_t number =
        buffer_reserve(&ir->nearest_symbols, sizeof undefined)
            ? lltok_intern(&ir->misspelt_symbols, (const char *)&undefined, sizeof undefined)
            : NOT_INTERNED;
    if (number == NOT_INTERNED) {
        ir->out_of_memory = true;
        return NO_SYMBOL;
    }
    if ((size_t)number == ITEM_COUNT(symbol_id, ir->nearest_symbols)) {
        ITEMS(symbol_id, ir->nearest_symbols)[number] = search_nearest(ir, undefined);
        ir->nearest_symbols.size += sizeof undefined;
    }
    return ITEMS(symbol_id, ir->nearest_symbols)[number];
}

void lltok_suggest_symbols(struct report *self, struct ir *ir) {
    struct buffer *messages = &self->messages;
    size_t searches = 0;
    for (size_t i = 0; i < ITEM_COUNT(struct diagnostic, self->diagnostics); i++) {
        struct diagnostic *at = &ITEMS(struct diagnostic, self->diagnostics)[i];
        if (at->rule != RULE_UNDEFINED_NAME || is_numbered_space(space_of(at->subject)) ||
            searches++ >= MOST_SUGGESTIONS)
            continue;
        const symbol_id nearest = nearest_symbol(ir, at->subject);
        const size_t size = strlen(messages->data + at->message) + 1;
        ir->out_of_memory |= !buffer_reserve(messages, size);
        if (nearest == NO_SYMBOL || lacks_memory(ir))
            continue;
        memcpy(messages->data + messages->size, messages->data + at->message, size);
        at->message = messages->size;
        messages->size += size;
        lltok_add_to_message(&(struct view){.ir = ir, .report = self}, "; did you mean %y?",
                             nearest);
    }
}
