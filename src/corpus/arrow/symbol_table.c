// The table of symbols, from the outline.
#include "corpus/arrow/table.h"
#include "corpus/tables/symbols.h"

enum { SYMBOL_FACTS = 1 << SYMBOL_TYPE | SYMBOL_SOURCE_FIELDS };

static void on_symbol(void *state, const lltok_symbol *symbol) {
    struct table_state *self = state;
    struct cell cells[SYMBOL_FIELD_COUNT];
    fill_symbol(cells, self->file, symbol);
    if (self->reader->shape->shown & SYMBOL_FACTS)
        fill_symbol_facts(&self->facts, self->reader->shape->shown, cells);
    table_add_row(state, cells);
}

static lltok_status take_module(void *state, struct ir *ir) {
    struct table_state *self = state;
    return list_symbols(&self->facts, ir, self->reader->request.job.edition, on_symbol, self);
}

static bool prepare(struct table_reader *reader, struct consumer *consumer) {
    consumer->cuts = CUT_AT_ENTITIES;
    consumer->reading = READ_FILTERED;
    consumer->needs_lines = true;
    consumer->entity_kinds = ALL_SYMBOLS;
    consumer->take_symbol = on_symbol;
    if (reader->shape->shown & SYMBOL_FACTS)
        take_whole_modules(consumer, take_module);
    return true;
}

const struct table SYMBOL_TABLE = {
    "symbols", SYMBOL_FIELDS, SYMBOL_FIELD_COUNT, USUAL_SYMBOL_FIELDS | SYMBOL_FACTS,
    prepare,   NULL};
