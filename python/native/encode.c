// Text to ids, and back.
#include "dataset.h"
#include "text.h"

#include "corpus/dataset/reading.h"

static bool add_label(void *context, struct buffer *labels, const char *name, size_t size) {
    (void)context;
    return buffer_append_padded(labels, name, size, 1);
}

struct encoding {
    struct maker *maker;
    lltok_status failure;
};

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context;
    lltok_maker_set_aliases(((struct encoding *)state)->maker, stretch->aliases);
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct encoding *self = state;
    if (!self->failure)
        self->failure = lltok_maker_add(self->maker, batch);
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    struct encoding *self = state;
    if (!self->failure)
        self->failure = lltok_maker_finish(self->maker, maker_ending_of(ending));
}

static PyObject *raise_failure(lltok_status status) {
    return status == LLTOK_ERROR_MEMORY
               ? PyErr_NoMemory()
               : PyErr_Format(PyExc_ValueError, "%s", lltok_maker_message(status));
}

static PyObject *row_of(const struct documents *documents, const struct document *document,
                        bool has_name) {
    char hash[LLTOK_HASH_SIZE];
    hash_to_text(document->hash, hash);
    const struct origin *origin = &document->origin;
    return Py_BuildValue(
        "y#nnsLLLL", has_name ? documents->labels.data + document->label_start : NULL,
        (Py_ssize_t)(document->label_end - document->label_start),
        (Py_ssize_t)(document->ids_start / sizeof(uint16_t)),
        (Py_ssize_t)(document->ids_end / sizeof(uint16_t)), hash, (long long)origin->instructions,
        (long long)origin->line, (long long)origin->offset, (long long)origin->length);
}

/// A prompt stops where the model is to go on, so as a whole module it may be cut short.
static bool select_all(struct selection *selection, const struct documents *documents,
                       bool may_be_prompt) {
    PyThreadState *thread = PyEval_SaveThread();
    bool sufficed = true;
    for (size_t i = 0; sufficed && i < document_count(documents); i++) {
        struct document *document = document_at(documents, i);
        document->origin.is_cut_short &= !may_be_prompt || is_by_function(selection->recipe);
        sufficed = lltok_select(selection, documents, document);
    }
    PyEval_RestoreThread(thread);
    return sufficed;
}

static PyObject *kept_rows(struct selection *selection, const struct documents *documents,
                           bool may_be_prompt) {
    PyObject *rows =
        select_all(selection, documents, may_be_prompt) ? PyList_New(0) : PyErr_NoMemory();
    for (size_t i = 0; rows && i < document_count(documents); i++) {
        if (document_at(documents, i)->fate != KEPT)
            continue;
        PyObject *row =
            row_of(documents, document_at(documents, i), is_by_function(selection->recipe));
        if (!row || PyList_Append(rows, row) < 0)
            Py_CLEAR(rows);
        Py_XDECREF(row);
    }
    return rows;
}

PyObject *native_encode(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL, *capsule = NULL, *rows = NULL;
    struct selection *selection = NULL;
    int may_be_prompt = 0;
    if (!PyArg_ParseTuple(arguments, "SOp", &bytes, &capsule, &may_be_prompt) ||
        !(selection = selection_of(capsule)))
        return NULL;
    const struct recipe *recipe = selection->recipe;
    struct documents documents = {0};
    struct encoding encoding = {0};
    // There is one load, so a module's parts are together.
    struct maker_output output = {&documents, add_label,
                                  .takes_parts = !needs_whole_documents(recipe)};
    struct consumer consumer = {.context = &encoding, .begin = begin, .take = take, .end = end};
    set_reading(&consumer, recipe);
    if ((encoding.failure = lltok_maker_new(recipe, output, &encoding.maker)))
        return raise_status(encoding.failure);
    if (read_text(recipe->edition, bytes, &consumer))
        rows = encoding.failure ? raise_failure(encoding.failure)
                                : kept_rows(selection, &documents, may_be_prompt);
    PyObject *result = rows ? Py_BuildValue("NN", memory_from(&documents.ids), rows) : NULL;
    lltok_maker_free(encoding.maker);
    documents_free(&documents);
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
    const char *bytes = NULL, *errors = NULL;
    const lltok_learned *learned = NULL;
    Py_ssize_t size = 0;
    int edition = 0, skips_special = 0;
    if (!PyArg_ParseTuple(arguments, "y#isO&p", &bytes, &size, &edition, &errors, convert_learned,
                          &learned, &skips_special))
        return NULL;
    const uint16_t *ids = (const void *)bytes;
    size_t count = (size_t)size / sizeof *ids;
    struct decoding decoding = {0};
    PyThreadState *thread = PyEval_SaveThread();
    lltok_status status =
        learned ? lltok_learned_decode(learned, ids, count,
                                       skips_special ? LLTOK_DECODE_SKIP_SPECIAL : 0, on_text,
                                       &decoding)
                : lltok_decode((lltok_edition)edition, ids, count, on_text, &decoding);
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
