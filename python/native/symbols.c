// The symbols of a module.
#include "row_list.h"
#include "text.h"

#include "corpus/tables/symbols.h"

struct listing {
    struct row_list rows;
    bool is_short_of_memory;
};

static void on_symbol(void *context, const lltok_symbol *symbol) {
    struct listing *self = context;
    struct cell cells[SYMBOL_FIELD_COUNT];
    fill_symbol(cells, NULL, symbol);
    self->is_short_of_memory |= !row_list_add(&self->rows, cells);
}

PyObject *native_symbols(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL;
    int edition = 0;
    if (!PyArg_ParseTuple(arguments, "Si", &bytes, &edition))
        return NULL;
    struct listing listing = {.rows = {.fields = SYMBOL_FIELDS,
                                       .field_count = SYMBOL_FIELD_COUNT,
                                       .shown = USUAL_SYMBOL_FIELDS & ~(1 << SYMBOL_FILE)}};
    const struct consumer consumer = {.context = &listing,
                                      .cuts = CUT_AT_ENTITIES,
                                      .reading = READ_FILTERED,
                                      .entity_kinds = ALL_SYMBOLS,
                                      .take_symbol = on_symbol};
    PyObject *rows = NULL;
    if (read_text((lltok_edition)edition, bytes, &consumer))
        rows = listing.is_short_of_memory ? PyErr_NoMemory() : row_list_to_dicts(&listing.rows);
    buffer_free(&listing.rows.bytes);
    return rows;
}
