// Text to ids, and back.
#include "scan.h"

struct document {
    size_t start, end; ///< In the ids of all documents.
    size_t name_start, name_size;
    bool has_name;
    char hash[LLTOK_HASH_SIZE];
};

struct encoding {
    lltok_encoder *encoder;
    struct buffer ids, documents, names;
    size_t open_start; ///< Of the document that has not ended yet.
    bool goes_on;      ///< A log is one module, though each dump is finished by itself.
    bool is_short_of_memory;
};

static bool end_document(struct encoding *self, const lltok_piece *piece) {
    struct document document = {.start = self->open_start,
                                .end = ITEM_COUNT(uint16_t, self->ids),
                                .name_start = self->names.size,
                                .name_size = piece->name_size,
                                .has_name = piece->name != NULL};
    self->open_start = document.end;
    lltok_hash_ids(ITEMS(uint16_t, self->ids) + document.start, document.end - document.start,
                   document.hash);
    return buffer_append(&self->documents, &document, sizeof document) &&
           (!piece->name || buffer_append(&self->names, piece->name, piece->name_size + 1));
}

static void on_piece(void *context, const lltok_piece *piece) {
    struct encoding *self = context;
    self->is_short_of_memory |=
        !buffer_append(&self->ids, piece->ids, piece->count * sizeof *piece->ids) ||
        (piece->ends_document && (piece->name || !self->goes_on) && !end_document(self, piece));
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

static PyObject *rows_of(const struct encoding *encoding) {
    size_t count = ITEM_COUNT(struct document, encoding->documents);
    PyObject *rows = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; rows && i < count; i++) {
        const struct document *document = &ITEMS(struct document, encoding->documents)[i];
        const char *name = document->has_name ? encoding->names.data + document->name_start : NULL;
        PyObject *row =
            Py_BuildValue("y#nns", name, (Py_ssize_t)document->name_size,
                          (Py_ssize_t)document->start, (Py_ssize_t)document->end, document->hash);
        if (!row || PyList_SetItem(rows, (Py_ssize_t)i, row) < 0)
            Py_CLEAR(rows);
    }
    return rows;
}

PyObject *native_encode(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL;
    int edition = 0;
    unsigned flags = 0;
    if (!PyArg_ParseTuple(arguments, "SiI", &bytes, &edition, &flags))
        return NULL;
    struct encoding encoding = {0};
    // With this, even a document without ids has an address.
    if (!buffer_reserve(&encoding.ids, 0))
        return PyErr_NoMemory();
    lltok_status status =
        lltok_encoder_new((lltok_edition)edition, flags, on_piece, &encoding, &encoding.encoder);
    PyObject *rows = NULL;
    bool sifts = flags & (LLTOK_ENCODE_FUNCTIONS | LLTOK_ENCODE_NORMALIZE);
    if (status != LLTOK_OK)
        raise_status(status);
    else if (scan_whole((lltok_edition)edition, bytes, sifts,
                        (struct sink){&encoding, add, finish}))
        rows = rows_of(&encoding);
    PyObject *result = rows ? Py_BuildValue("NN", memory_from(&encoding.ids), rows) : NULL;
    lltok_encoder_free(encoding.encoder);
    buffer_free(&encoding.ids);
    buffer_free(&encoding.documents);
    buffer_free(&encoding.names);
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
