// The Scanner type, which joins all the batches of a feed into one set of columns.
#include "text.h"

#include <stdatomic.h>
#include <sys/mman.h>

enum {
    TOKEN_SIZE = sizeof(uint64_t) + sizeof(uint32_t) + sizeof(lltok_kind),
    DENSE_BYTES_PER_TOKEN = 4,
    LARGEST_FIRST_CAPACITY = 1 << 24,
    HUGE_PAGE_SIZE = 2 << 20,
};

struct scanner {
    PyObject base;
    lltok_scanner *scanner;
    lltok_batch *batch;
    atomic_bool is_busy;
};

/// All in one allocation, widest first. malloc() hands that out again for the next feed, whereas it
/// would return three smaller ones to the system, and page faults cost more than scanning.
struct columns {
    uint64_t *offset;
    uint32_t *length;
    lltok_kind *kind;
    size_t count, capacity;
};

static void ask_for_huge_pages(char *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)memory % HUGE_PAGE_SIZE;
    if (size >= skipped + HUGE_PAGE_SIZE)
        madvise(memory + skipped, size - skipped, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

static bool reserve(struct columns *columns, size_t capacity) {
    uint64_t *offset = capacity <= SIZE_MAX / TOKEN_SIZE ? malloc(capacity * TOKEN_SIZE) : NULL;
    if (!offset)
        return false;
    ask_for_huge_pages((char *)offset, capacity * TOKEN_SIZE);
    uint32_t *length = (uint32_t *)(offset + capacity);
    lltok_kind *kind = (lltok_kind *)(length + capacity);
    if (columns->count > 0) {
        memcpy(offset, columns->offset, columns->count * sizeof *offset);
        memcpy(length, columns->length, columns->count * sizeof *length);
        memcpy(kind, columns->kind, columns->count * sizeof *kind);
    }
    free(columns->offset);
    *columns = (struct columns){offset, length, kind, columns->count, capacity};
    return true;
}

static lltok_status append(void *context, const lltok_batch *batch) {
    struct columns *columns = context;
    const size_t at = columns->count, count = batch->count;
    if (at + count > columns->capacity && !reserve(columns, 2 * (at + count)))
        return LLTOK_ERROR_MEMORY;
    const uint64_t origin = batch->offset;
    for (size_t i = 0; i < count; i++)
        columns->offset[at + i] = origin + batch->start[i];
    memcpy(columns->length + at, batch->length, count * sizeof *batch->length);
    memcpy(columns->kind + at, batch->kind, count * sizeof *batch->kind);
    columns->count += count;
    return LLTOK_OK;
}

static PyObject *feed(PyObject *object, PyObject *arguments) {
    struct scanner *self = (struct scanner *)object;
    PyObject *bytes = NULL;
    int is_last = 0;
    if (!PyArg_ParseTuple(arguments, "Sp", &bytes, &is_last))
        return NULL;
    struct columns columns = {0};
    size_t guess = (size_t)PyBytes_Size(bytes) / DENSE_BYTES_PER_TOKEN + 1;
    if (!reserve(&columns, min_size(guess, LARGEST_FIRST_CAPACITY)))
        return PyErr_NoMemory();

    if (atomic_exchange(&self->is_busy, true)) {
        free(columns.offset);
        return raise_status(LLTOK_ERROR_STATE);
    }
    const char *text = PyBytes_AsString(bytes);
    const size_t text_size = (size_t)PyBytes_Size(bytes);
    PyThreadState *thread = PyEval_SaveThread();
    const lltok_status status = for_each_batch(self->scanner, self->batch, text, text_size,
                                               is_last ? LLTOK_LAST : 0, append, &columns);
    PyEval_RestoreThread(thread);
    self->is_busy = false;
    if (status != LLTOK_OK) {
        free(columns.offset);
        return raise_at(self->batch, status);
    }
    size_t size = columns.capacity * TOKEN_SIZE;
    return Py_BuildValue("NnnK", memory_from(&(struct buffer){(char *)columns.offset, size, size}),
                         (Py_ssize_t)columns.count, (Py_ssize_t)columns.capacity,
                         (unsigned long long)self->batch->offset);
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    int edition = 0, comments = 0;
    if (!PyArg_ParseTuple(arguments, "ip", &edition, &comments))
        return NULL;
    PyObject *object = PyType_GenericAlloc(type, 0);
    if (!object)
        return NULL;
    struct scanner *self = (struct scanner *)object;
    const lltok_status status = (self->batch = lltok_batch_new())
                                    ? lltok_scanner_new((lltok_edition)edition, &self->scanner)
                                    : LLTOK_ERROR_MEMORY;
    if (status != LLTOK_OK) {
        Py_DECREF(object);
        return raise_status(status);
    }
    lltok_scanner_set_option(self->scanner, LLTOK_OPTION_COMMENTS, (uint64_t)comments);
    return object;
}

static void destroy(PyObject *object) {
    lltok_scanner_free(((struct scanner *)object)->scanner);
    lltok_batch_free(((struct scanner *)object)->batch);
    free_object(object);
}

bool add_scanner_type(PyObject *module) {
    static PyMethodDef methods[] = {{"feed", feed, METH_VARARGS, NULL}, {0}};
    static PyType_Slot slots[] = {
        SLOT(tp_new, create), SLOT(tp_dealloc, destroy), {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {"lltok._native.Scanner", sizeof(struct scanner), 0,
                               Py_TPFLAGS_DEFAULT, slots};
    return add_type(module, &spec);
}
