// Results are gathered without the GIL, so in memory from malloc(). This type then owns it.
#include "native.h"

struct memory {
    PyObject base;
    struct buffer bytes;
};

static PyTypeObject *memory_type;

static int lend(PyObject *object, Py_buffer *view, int flags) {
    const struct buffer *bytes = &((struct memory *)object)->bytes;
    return PyBuffer_FillInfo(view, object, bytes->data, (Py_ssize_t)bytes->size, false, flags);
}

static void destroy(PyObject *object) {
    buffer_free(&((struct memory *)object)->bytes);
    free_object(object);
}

PyObject *memory_from(struct buffer *buffer) {
    // NumPy takes a null pointer for a request to allocate.
    PyObject *object =
        buffer_reserve(buffer, 0) ? PyType_GenericAlloc(memory_type, 0) : PyErr_NoMemory();
    if (object) {
        ((struct memory *)object)->bytes = *buffer;
        *buffer = (struct buffer){0};
    }
    buffer_free(buffer);
    return object;
}

bool add_memory_type(PyObject *module) {
    static PyType_Slot slots[] = {SLOT(bf_getbuffer, lend), SLOT(tp_dealloc, destroy), {0}};
    static PyType_Spec spec = {"lltok._native.Memory", sizeof(struct memory), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    memory_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return memory_type && PyModule_AddType(module, memory_type) == 0;
}
