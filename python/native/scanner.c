// The Scanner type, which joins all the batches of a feed into one set of columns.
#include "scan.h"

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
    struct scan scan;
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
    bool succeeded =
        scan_feed(&self->scan, bytes, is_last, (struct sink){.context = &columns, .add = append});
    self->is_busy = false;
    if (!succeeded) {
        free(columns.offset);
        return NULL;
    }
    size_t size = columns.capacity * TOKEN_SIZE;
    return Py_BuildValue("NnnK", memory_from(&(struct buffer){(char *)columns.offset, size, size}),
                         (Py_ssize_t)columns.count, (Py_ssize_t)columns.capacity,
                         (unsigned long long)self->scan.batch->offset);
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    int edition = 0, comments = 0;
    if (!PyArg_ParseTuple(arguments, "ip", &edition, &comments))
        return NULL;
    PyObject *object = PyType_GenericAlloc(type, 0);
    if (!object)
        return NULL;
    struct scan *scan = &((struct scanner *)object)->scan;
    if (scan_open(scan, (lltok_edition)edition))
        lltok_scanner_set_option(scan->scanner, LLTOK_OPTION_COMMENTS, (uint64_t)comments);
    else
        Py_CLEAR(object);
    return object;
}

static void destroy(PyObject *object) {
    scan_close(&((struct scanner *)object)->scan);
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
