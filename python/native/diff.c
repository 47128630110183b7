// What differs between two texts.
#include "arguments.h"
#include "row_list.h"
#include "text.h"

#include "corpus/tables/differences.h"
#include "lex/kinds/editions.h"
#include "stream/entity/entity.h"

static const struct field FIELDS[] = {DIFFERENCE_FIELDS, {"text", CELL_TEXT}};

struct input {
    struct buffer text;
    bool is_short_of_memory;
};

struct comparison {
    struct differ *differ;
    struct name_set functions;
    bool has_function;
    struct buffer hunks;
    struct row_list rows;
};

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct input *self = state;
    self->is_short_of_memory |=
        !buffer_append_padded(&self->text, batch->text, batch->size, TEXT_OVERRUN);
}

static bool read_input(PyObject *bytes, struct input *input) {
    const struct consumer consumer = {.context = input,
                                      .reading = READ_FILTERED,
                                      .refusal_of_logs =
                                          "this is a log of several dumps, and no module",
                                      .take = take};
    return read_text(NEWEST_EDITION, bytes, &consumer) &&
           (!input->is_short_of_memory || PyErr_NoMemory());
}

static bool wants_function(void *user, struct diff_name name) {
    struct comparison *self = user;
    const bool is_wanted = name_set_has(&self->functions, name.sigil, name.bytes, name.size);
    self->has_function |= is_wanted;
    return is_wanted;
}

static bool on_difference(void *user, const struct difference *found) {
    struct comparison *self = user;
    self->hunks.size = 0;
    lltok_write_hunks(self->differ, "", &self->hunks);
    struct cell cells[COUNT_OF(FIELDS)];
    fill_difference_cells(found, cells);
    cells[DIFFERENCE_FIELD_COUNT] = cell_of(self->hunks.data, self->hunks.size);
    return row_list_add(&self->rows, cells);
}

static PyObject *compare(struct comparison *self, const struct diff_options *options,
                         const struct input inputs[SIDES]) {
    PyThreadState *thread = PyEval_SaveThread();
    self->differ = lltok_new_differ(options);
    const lltok_status status =
        self->differ ? lltok_diff_texts(self->differ,
                                        (struct diff_text[]){
                                            {inputs[OLD].text.data, .size = inputs[OLD].text.size},
                                            {inputs[NEW].text.data, .size = inputs[NEW].text.size}})
                     : LLTOK_ERROR_MEMORY;
    lltok_free_differ(self->differ);
    PyEval_RestoreThread(thread);
    if (status == LLTOK_ERROR_MEMORY)
        return PyErr_NoMemory();
    if (status != LLTOK_OK)
        return PyErr_Format(PyExc_RuntimeError, "%s", lltok_diff_failure(status));
    if (options->wants_function && !self->has_function)
        return PyErr_Format(PyExc_KeyError, "found no function that matches");
    return warn_of_unmatched(&self->functions, "function") ? row_list_to_dicts(&self->rows) : NULL;
}

PyObject *native_diff(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *old = NULL, *new = NULL, *functions = NULL, *rows = NULL;
    int debug_info = 0, ignores_metadata = 0, ignores_attributes = 0, context = 0;
    if (!PyArg_ParseTuple(arguments, "SSO!pppi", &old, &new, &PyTuple_Type, &functions, &debug_info,
                          &ignores_metadata, &ignores_attributes, &context))
        return NULL;
    struct input inputs[SIDES] = {0};
    struct comparison self = {
        .rows = {.fields = FIELDS, .field_count = COUNT_OF(FIELDS), .shown = ALL_FIELDS}};
    const struct diff_options options = {.compares_debug_info = debug_info,
                                         .ignores_metadata = ignores_metadata,
                                         .ignores_attributes = ignores_attributes,
                                         .context = (uint32_t)context,
                                         .user = &self,
                                         .on_difference = on_difference,
                                         .wants_function =
                                             PyTuple_Size(functions) > 0 ? wants_function : NULL};
    if (list_functions(functions, &self.functions) && read_input(old, &inputs[OLD]) &&
        read_input(new, &inputs[NEW]))
        rows = compare(&self, &options, inputs);
    name_set_free(&self.functions);
    struct buffer *buffers[] = {&inputs[OLD].text, &inputs[NEW].text, &self.hunks,
                                &self.rows.bytes};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    return rows;
}
