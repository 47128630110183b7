// Text to ids, and back.
#include "arguments.h"
#include "scan.h"

struct encoding {
    lltok_encoder *encoder;
    struct document_list list;
    bool goes_on; ///< A log is one module, though each dump is finished by itself.
    bool is_short_of_memory;
    PyObject *rows;
};

static void on_piece(void *context, const lltok_piece *piece) {
    struct encoding *self = context;
    self->is_short_of_memory |= !list_piece(&self->list, "", piece, self->goes_on);
}

static lltok_status add(void *context, const lltok_batch *batch) {
    struct encoding *self = context;
    lltok_status status = lltok_encoder_add(self->encoder, batch);
    return self->is_short_of_memory ? LLTOK_ERROR_MEMORY : status;
}

static lltok_status finish(void *context, bool ends_input) {
    struct encoding *self = context;
    self->goes_on = !ends_input;
    lltok_status status = lltok_encoder_finish(self->encoder);
    return self->is_short_of_memory ? LLTOK_ERROR_MEMORY : status;
}

/// There is one list, so all ids stay where they are in it.
static bool add_row(void *context, const struct cell *cells) {
    struct encoding *self = context;
    const struct cell name = cells[DOCUMENT_NAME], ids = cells[DOCUMENT_IDS];
    Py_ssize_t start = (const uint16_t *)ids.data - ITEMS(uint16_t, self->list.ids);
    PyObject *row = Py_BuildValue("y#nns", name.present ? name.data : NULL, (Py_ssize_t)name.value,
                                  start, start + (Py_ssize_t)ids.value, cells[DOCUMENT_HASH].data);
    bool added = row && PyList_Append(self->rows, row) == 0;
    Py_XDECREF(row);
    return added;
}

static PyObject *ids_and_rows(struct encoding *self, const struct encode_options *options) {
    struct document_joiner joiner = {.options = options};
    size_t size = self->list.ids.size;
    bool joined =
        (self->rows = PyList_New(0)) && join_documents(&joiner, &self->list, add_row, self);
    document_joiner_free(&joiner);
    self->list.ids.size = size;
    PyObject *result =
        joined ? Py_BuildValue("NO", memory_from(&self->list.ids), self->rows) : PyErr_NoMemory();
    Py_XDECREF(self->rows);
    return result;
}

PyObject *native_encode(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL, *given = NULL, *result = NULL;
    int edition = 0;
    struct encode_options options = {0};
    if (!PyArg_ParseTuple(arguments, "SiO!", &bytes, &edition, &PyTuple_Type, &given) ||
        !parse_encode_options(given, &options))
        return NULL;
    struct encoding encoding = {0};
    lltok_status status = lltok_encoder_new((lltok_edition)edition, options.flags, on_piece,
                                            &encoding, &encoding.encoder);
    if (status != LLTOK_OK)
        return raise_status(status);
    if (scan_whole((lltok_edition)edition, bytes, !encodes_plain_modules(&options),
                   (struct sink){&encoding, add, finish, NULL}))
        result = ids_and_rows(&encoding, &options);
    lltok_encoder_free(encoding.encoder);
    document_list_free(&encoding.list);
    return result;
}

struct decoding {
    struct buffer text;
    bool is_short_of_memory;
};

static void on_text(void *context, const char *text, size_t size) {
    struct decoding *self = context;
    self->is_short_of_memory |= !buffer_append(&self->text, text, size);
}

PyObject *native_decode(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *ids = NULL, *errors = NULL;
    Py_ssize_t size = 0;
    int edition = 0;
    if (!PyArg_ParseTuple(arguments, "y#is", &ids, &size, &edition, &errors))
        return NULL;
    struct decoding decoding = {0};
    PyThreadState *thread = PyEval_SaveThread();
    lltok_status status = lltok_decode((lltok_edition)edition, (const uint16_t *)(const void *)ids,
                                       (size_t)size / sizeof(uint16_t), on_text, &decoding);
    PyEval_RestoreThread(thread);
    if (decoding.is_short_of_memory)
        status = LLTOK_ERROR_MEMORY;
    PyObject *text =
        status == LLTOK_OK
            ? PyUnicode_DecodeUTF8(decoding.text.data, (Py_ssize_t)decoding.text.size, errors)
            : raise_status(status);
    buffer_free(&decoding.text);
    return text;
}
