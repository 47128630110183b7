// What the library knows about a kind, a token's value and the vocabulary.
#include "native.h"

PyObject *native_kind_facts(PyObject *module, PyObject *arguments) {
    (void)module;
    lltok_kind kind = 0;
    if (!PyArg_ParseTuple(arguments, "H", &kind))
        return NULL;
    return Py_BuildValue("zzHK", lltok_kind_name(kind), lltok_kind_spelling(kind),
                         lltok_kind_base(kind), (unsigned long long)lltok_kind_traits(kind));
}

/// None if the token stands for no number.
static PyObject *number_of(lltok_kind kind, const char *text, size_t length) {
    uint32_t bits = 0;
    int64_t negative = 0;
    uint64_t number = 0;
    if (lltok_value_width(kind, text, length, &bits) == LLTOK_OK)
        return PyLong_FromUnsignedLong(bits);
    if (lltok_value_signed(kind, text, length, &negative) == LLTOK_OK)
        return PyLong_FromLongLong(negative);
    lltok_status status = lltok_value_unsigned(kind, text, length, &number);
    if (status == LLTOK_ERROR_ARGUMENT)
        status = lltok_value_id(kind, text, length, &number);
    if (status == LLTOK_ERROR_RANGE)
        return PyErr_Format(PyExc_OverflowError, "the number does not fit in 64 bits");
    return status == LLTOK_OK ? PyLong_FromUnsignedLongLong(number) : Py_NewRef(Py_None);
}

PyObject *native_value(PyObject *module, PyObject *arguments) {
    (void)module;
    lltok_kind kind = 0;
    const char *text = NULL;
    Py_ssize_t length = 0;
    if (!PyArg_ParseTuple(arguments, "Hy#", &kind, &text, &length))
        return NULL;
    char *bytes = PyMem_Malloc((size_t)length);
    if (!bytes)
        return PyErr_NoMemory();
    size_t size = 0;
    PyObject *value = lltok_value_bytes(kind, text, (size_t)length, bytes, &size) == LLTOK_OK
                          ? PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size)
                          : number_of(kind, text, (size_t)length);
    PyMem_Free(bytes);
    return value;
}

PyObject *native_vocabulary(PyObject *module, PyObject *arguments) {
    (void)module;
    int edition = 0;
    if (!PyArg_ParseTuple(arguments, "i", &edition))
        return NULL;
    size_t size = lltok_vocabulary_size((lltok_edition)edition);
    PyObject *entries = size ? PyTuple_New((Py_ssize_t)size) : raise_status(LLTOK_ERROR_EDITION);
    for (size_t id = 0; entries && id < size; id++) {
        char text[LLTOK_ENTRY_SIZE];
        lltok_vocabulary_entry((lltok_edition)edition, id, text);
        PyObject *entry = PyUnicode_FromString(text);
        if (!entry || PyTuple_SetItem(entries, (Py_ssize_t)id, entry) < 0)
            Py_CLEAR(entries);
    }
    return entries;
}
