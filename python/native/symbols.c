// The symbols of a module, as tuples.
#include "scan.h"

struct listing {
    lltok_outline *outline;
    struct buffer symbols, names;
    bool is_short_of_memory;
};

static void on_symbol(void *context, const lltok_symbol *symbol) {
    struct listing *self = context;
    self->is_short_of_memory |= !buffer_append(&self->symbols, symbol, sizeof *symbol) ||
                                !buffer_append(&self->names, symbol->name, symbol->name_size + 1);
}

static lltok_status add(void *context, const lltok_batch *batch) {
    return lltok_outline_add(((struct listing *)context)->outline, batch);
}

static lltok_status finish(void *context, bool ends_input) {
    (void)ends_input;
    struct listing *self = context;
    lltok_status status = lltok_outline_finish(self->outline);
    return self->is_short_of_memory ? LLTOK_ERROR_MEMORY : status;
}

static PyObject *row_of(const lltok_symbol *symbol, const char *name) {
    static const char *const KINDS[] = {
        [LLTOK_SYMBOL_FUNCTION] = "function", [LLTOK_SYMBOL_VARIABLE] = "variable",
        [LLTOK_SYMBOL_ALIAS] = "alias",       [LLTOK_SYMBOL_IFUNC] = "ifunc",
        [LLTOK_SYMBOL_TYPE] = "type",         [LLTOK_SYMBOL_COMDAT] = "comdat",
    };
    typedef unsigned long long wide;
    return Py_BuildValue("zy#NzKKKKKN", symbol->kind < COUNT_OF(KINDS) ? KINDS[symbol->kind] : NULL,
                         name, (Py_ssize_t)symbol->name_size, PyBool_FromLong(symbol->defined),
                         lltok_kind_name(symbol->linkage), (wide)symbol->line, (wide)symbol->offset,
                         (wide)symbol->length, (wide)symbol->blocks, (wide)symbol->instructions,
                         PyBool_FromLong(symbol->numbered));
}

static PyObject *rows_of(const struct listing *listing) {
    size_t count = ITEM_COUNT(lltok_symbol, listing->symbols);
    PyObject *rows = PyList_New((Py_ssize_t)count);
    const char *name = listing->names.data;
    for (size_t i = 0; rows && i < count; i++) {
        const lltok_symbol *symbol = &ITEMS(lltok_symbol, listing->symbols)[i];
        PyObject *row = row_of(symbol, name);
        name += symbol->name_size + 1;
        if (!row || PyList_SetItem(rows, (Py_ssize_t)i, row) < 0)
            Py_CLEAR(rows);
    }
    return rows;
}

PyObject *native_symbols(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL;
    int edition = 0;
    if (!PyArg_ParseTuple(arguments, "Si", &bytes, &edition))
        return NULL;
    struct listing listing = {0};
    lltok_status status = lltok_outline_new((lltok_edition)edition, on_symbol, NULL, NULL, &listing,
                                            &listing.outline);
    if (status != LLTOK_OK)
        return raise_status(status);
    bool scanned =
        scan_whole((lltok_edition)edition, bytes, true, (struct sink){&listing, add, finish});
    PyObject *rows = scanned ? rows_of(&listing) : NULL;
    lltok_outline_free(listing.outline);
    buffer_free(&listing.symbols);
    buffer_free(&listing.names);
    return rows;
}
