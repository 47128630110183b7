#include "native.h"

#include "input/magic.h"

PyObject *raise_status(lltok_status status) {
    if (status == LLTOK_ERROR_MEMORY)
        return PyErr_NoMemory();
    PyErr_SetString(PyExc_ValueError, lltok_status_message(status));
    return NULL;
}

void free_object(PyObject *object) {
    PyObject *type = (PyObject *)Py_TYPE(object);
    PyObject_Free(object);
    Py_DECREF(type);
}

static PyMethodDef functions[] = {
    {"decode", native_decode, METH_VARARGS, NULL},
    {"encode", native_encode, METH_VARARGS, NULL},
    {"format", native_format, METH_VARARGS, NULL},
    {"kind_facts", native_kind_facts, METH_VARARGS, NULL},
    {"symbols", native_symbols, METH_VARARGS, NULL},
    {"value", native_value, METH_VARARGS, NULL},
    {"vocabulary", native_vocabulary, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "lltok._native", .m_size = -1,
                                 .m_methods = functions};

// NOLINTNEXTLINE(misc-use-internal-linkage): the interpreter looks it up.
PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && (!add_memory_type(module) || !add_scanner_type(module) ||
                   PyModule_AddStringConstant(module, "VERSION", lltok_version()) < 0 ||
                   PyModule_AddIntMacro(module, CONTENT_BITCODE) < 0 ||
                   PyModule_AddIntMacro(module, HEAD_SIZE) < 0 ||
                   PyModule_AddIntMacro(module, LLTOK_ENCODE_KINDS) < 0 ||
                   PyModule_AddIntMacro(module, LLTOK_ENCODE_FUNCTIONS) < 0 ||
                   PyModule_AddIntMacro(module, LLTOK_ENCODE_NORMALIZE) < 0))
        Py_CLEAR(module);
    return module;
}
