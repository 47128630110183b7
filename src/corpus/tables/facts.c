#include "corpus/tables/facts.h"

#include "analysis/facts.h"
#include "corpus/tables/symbols.h"
#include "lex/scan/scanner.h"

#include <inttypes.h>
#include <stdio.h>

void take_whole_modules(struct consumer *consumer,
                        lltok_status (*take_module)(void *state, struct ir *module)) {
    consumer->cuts = CUT_NOWHERE;
    consumer->reading = READ_FILTERED;
    consumer->needs_lines = true;
    consumer->take_entity = NULL;
    consumer->take_symbol = NULL;
    consumer->take_module = take_module;
}

void start_stretch(struct fact_lister *self, const struct stretch *stretch) {
    self->stretch = stretch;
    self->file = stretch->name;
    self->has_warned &= !stretch->starts_text;
}

static lltok_status start_module(struct fact_lister *self, struct ir *ir) {
    if (!self->facts && !(self->facts = calloc(1, sizeof *self->facts)))
        return LLTOK_ERROR_MEMORY;
    self->facts->gap = (struct gap){0};
    return lltok_start_facts(self->facts, ir) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

static lltok_status end_module(struct fact_lister *self, lltok_status status) {
    if (status != LLTOK_OK || self->has_warned || !self->facts->gap.fact)
        return status;
    char cause[256];
    snprintf(cause, sizeof cause,
             "line %" PRIu64
             ": %s cannot be known, so it is left out, like any other such fact; %s",
             self->facts->gap.line, self->facts->gap.fact,
             self->facts->ir->is_excerpt ? "this is only a part of a module"
                                         : "`lltok check` lists the errors");
    self->has_warned = true;
    return buffer_append(&self->warnings, self->file, strlen(self->file) + 1) &&
                   buffer_append(&self->warnings, cause, strlen(cause) + 1)
               ? LLTOK_OK
               : LLTOK_ERROR_MEMORY;
}

void fact_lister_free(struct fact_lister *self) {
    if (self->facts)
        lltok_free_facts(self->facts);
    free(self->facts);
    lltok_outline_free(self->outline);
    lltok_scanner_free(self->scanner);
    lltok_batch_free(self->batch);
    source_lister_free(&self->source);
    buffer_free(&self->warnings);
    buffer_free(&self->text);
    buffer_free(&self->items);
    buffer_free(&self->names);
}

// Entities.

lltok_status list_entities(struct fact_lister *self, struct ir *ir, uint64_t kinds,
                           entity_taker *take, void *state) {
    lltok_status status = start_module(self, ir);
    struct facts *facts = self->facts;
    for (struct row_walk walk = {0}; status == LLTOK_OK && next_row(ir, &walk);) {
        if (!(kinds >> row_at(ir, walk.row)->kind & 1))
            continue;
        status = lltok_show_entity(facts, walk.row) ? take(state, entity_of(facts->view))
                                                    : LLTOK_ERROR_MEMORY;
        if (lacks_memory(ir))
            return LLTOK_ERROR_MEMORY;
        self->stretch->offer_results(self->stretch);
    }
    return end_module(self, status);
}

const lltok_syntax *syntax_of_entity(struct fact_lister *self) {
    return lltok_find_syntax(self->facts) ? self->facts->view->syntax : NULL;
}

struct cell type_cell(const struct fact_lister *self, uint32_t name) {
    if (name == LLTOK_NONE)
        return NO_CELL;
    size_t size = 0;
    const char *text = interned_string(&self->facts->type_names, name, &size);
    return cell_of(text, size);
}

/// Lists the spellings of a statement's types, or returns false if a type has none yet. Making a
/// spelling here could move those that are listed already.
ALWAYS_INLINE bool list_known_types(struct facts *facts, uint32_t statement,
                                    struct string_ref *items, size_t *count) {
    const lltok_syntax *syntax = facts->view->syntax;
    const uint32_t end = syntax->statement_operands[statement + 1];
    struct string_ref *item = items;
    for (uint32_t operand = syntax->statement_operands[statement]; operand < end; operand++) {
        if (syntax->operand_role[operand] >= LLTOK_OPERAND_TYPE)
            continue;
        const uint32_t name = known_name_of_type(facts, type_of_operand(facts, statement, operand));
        if (name == LLTOK_NONE)
            return false;
        item->data = interned_string(&facts->type_names, name, &item->size);
        item++;
    }
    *count = (size_t)(item - items);
    return true;
}

static bool name_operand_types(struct facts *facts, uint32_t statement) {
    const lltok_syntax *syntax = facts->view->syntax;
    for (uint32_t operand = syntax->statement_operands[statement];
         operand < syntax->statement_operands[statement + 1]; operand++)
        if (syntax->operand_role[operand] < LLTOK_OPERAND_TYPE &&
            lltok_name_type(facts, type_of_operand(facts, statement, operand),
                            syntax->operand_first[operand]) == LLTOK_NONE)
            return false;
    return true;
}

static struct cell operand_types(struct fact_lister *self, uint32_t statement) {
    struct facts *facts = self->facts;
    const uint32_t *first = &facts->view->syntax->statement_operands[statement];
    if (!buffer_reserve(&self->items, (first[1] - first[0]) * sizeof(struct string_ref))) {
        facts->ir->out_of_memory = true;
        return NO_CELL;
    }
    struct string_ref *items = ITEMS(struct string_ref, self->items);
    size_t count = 0;
    while (UNLIKELY(!list_known_types(facts, statement, items, &count)))
        if (!name_operand_types(facts, statement))
            return NO_CELL;
    return cell_of(items, count);
}

void fill_types(struct fact_lister *self, uint32_t statement, struct cell cells[2]) {
    struct facts *facts = self->facts;
    cells[0] = cells[1] = NO_CELL;
    if (!facts->has_types && !lltok_find_types(facts))
        return;
    const struct statement_facts *found = &facts->function.statements[statement];
    uint32_t name = known_name_of_type(facts, found->type);
    if (UNLIKELY(name == LLTOK_NONE))
        name = lltok_name_type(facts, found->type, facts->view->syntax->statement_first[statement]);
    if (!found->has_bad_syntax)
        cells[1] = operand_types(self, statement);
    cells[0] = type_cell(self, name);
}

void fill_source(struct fact_lister *self, const lltok_syntax *syntax, uint32_t statement,
                 struct cell cells[SOURCE_FIELD_COUNT]) {
    struct facts *facts = self->facts;
    const uint32_t place = lltok_find_place(facts, syntax, statement);
    facts->ir->out_of_memory |= !fill_place(&self->source, &facts->sources.table, place, cells);
    cells[SOURCE_COLUMN].present &= statement != LLTOK_NONE;
}

void fill_source_of_token(struct fact_lister *self, const lltok_syntax *syntax, uint32_t token,
                          struct cell cells[SOURCE_FIELD_COUNT]) {
    uint32_t low = 0;
    for (uint32_t high = syntax->statement_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (syntax->statement_end[middle] <= token)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == syntax->statement_count || token < syntax->statement_first[0])
        fill_source(self, syntax, LLTOK_NONE, cells);
    else if (token >= syntax->statement_first[low])
        fill_source(self, syntax, low, cells);
    else
        memset(cells, 0, SOURCE_FIELD_COUNT * sizeof *cells); // A label.
}

// Symbols.

static lltok_status add_to_outline(void *outline, const lltok_batch *batch) {
    return lltok_outline_add(outline, batch);
}

static lltok_status outline_entity(void *context, const lltok_entity *entity) {
    const struct fact_lister *self = context;
    lltok_scanner_restart(self->scanner, start_of_entity(entity));
    const lltok_status status =
        for_each_batch(self->scanner, self->batch, entity->text, entity->size, LLTOK_LAST,
                       add_to_outline, self->outline);
    return status == LLTOK_OK ? lltok_outline_finish(self->outline) : status;
}

lltok_status list_symbols(struct fact_lister *self, struct ir *ir, lltok_edition edition,
                          lltok_symbol_callback *take, void *state) {
    if (!self->outline &&
        (lltok_outline_new(edition, take, NULL, NULL, state, &self->outline) != LLTOK_OK ||
         lltok_scanner_new(edition, &self->scanner) != LLTOK_OK))
        return LLTOK_ERROR_MEMORY;
    if (!self->scanner || (!self->batch && !(self->batch = lltok_batch_new())))
        return LLTOK_ERROR_MEMORY;
    return list_entities(self, ir, ALL_SYMBOLS, outline_entity, self);
}

void fill_symbol_facts(struct fact_lister *self, field_set shown, struct cell *cells) {
    struct facts *facts = self->facts;
    const lltok_entity *entity = entity_of(facts->view);
    if (shown >> SYMBOL_TYPE & 1 && entity->kind != LLTOK_SYMBOL_COMDAT)
        cells[SYMBOL_TYPE] = type_cell(
            self, lltok_name_type(facts, lltok_type_of_row(facts->ir, facts->view->row), 0));
    if (shown & SYMBOL_SOURCE_FIELDS && entity->kind <= LLTOK_SYMBOL_IFUNC &&
        lltok_find_syntax(facts)) {
        struct cell source[SOURCE_FIELD_COUNT];
        fill_source(self, facts->view->syntax, LLTOK_NONE, source);
        cells[SYMBOL_SOURCE_FILE] = source[SOURCE_FILE];
        cells[SYMBOL_SOURCE_LINE] = source[SOURCE_LINE];
    }
}

// Calls.

lltok_status gather_calls(struct fact_lister *self, struct ir *ir, bool wants_source,
                          struct call_graph *graph) {
    const bool has_room = start_module(self, ir) == LLTOK_OK &&
                          lltok_add_calls(graph, self->facts, self->file, wants_source);
    return end_module(self, has_room ? LLTOK_OK : LLTOK_ERROR_MEMORY);
}
