#include "dataset.h"

#include <lltok/match.h>
#include <lltok/rewrite.h>

#include "corpus/dataset/splits.h"
#include "corpus/input/magic.h"
#include "lex/kinds/editions.h"
#include "tools/rewrite/form.h"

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

bool add_type(PyObject *module, PyType_Spec *spec) {
    PyObject *type = PyType_FromSpec(spec);
    bool added = type && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    Py_XDECREF(type);
    return added;
}

static PyMethodDef functions[] = {
    {"check", native_check, METH_VARARGS, NULL},
    {"assign_splits", native_assign_splits, METH_VARARGS, NULL},
    {"decode", native_decode, METH_VARARGS, NULL},
    {"diff", native_diff, METH_VARARGS, NULL},
    {"disassemble", native_disassemble, METH_VARARGS, NULL},
    {"encode", native_encode, METH_VARARGS, NULL},
    {"exclude", native_exclude, METH_VARARGS, NULL},
    {"fates", native_fates, METH_VARARGS, NULL},
    {"format", native_format, METH_VARARGS, NULL},
    {"grep", native_grep, METH_VARARGS, NULL},
    {"is_parquet_file", native_is_parquet_file, METH_VARARGS, NULL},
    {"kind_facts", native_kind_facts, METH_VARARGS, NULL},
    {"learn_entries", native_learn_entries, METH_VARARGS, NULL},
    {"learned", native_learned, METH_VARARGS, NULL},
    {"llvm_dis_release", native_llvm_dis_release, METH_VARARGS, NULL},
    {"recipe", native_recipe, METH_VARARGS, NULL},
    {"passes", native_passes, METH_VARARGS, NULL},
    {"rewrite", native_rewrite, METH_VARARGS, NULL},
    {"select", native_select, METH_VARARGS, NULL},
    {"selection", native_selection, METH_VARARGS, NULL},
    {"symbols", native_symbols, METH_VARARGS, NULL},
    {"value", native_value, METH_VARARGS, NULL},
    {"vocabulary", native_vocabulary, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "lltok._native", .m_size = -1,
                                 .m_methods = functions};

#define CONSTANT(name) {#name, name}

static bool add_constants(PyObject *module) {
    static const struct {
        const char *name;
        long value;
    } CONSTANTS[] = {
        CONSTANT(CONTENT_BITCODE),
        CONSTANT(CONTENT_OBJECT),
        CONSTANT(HEAD_SIZE),
        CONSTANT(NEWEST_EDITION),
        CONSTANT(NORMAL_FORM_VERSION),
        CONSTANT(LLTOK_ENCODE_KINDS),
        CONSTANT(LLTOK_ENCODE_FUNCTIONS),
        CONSTANT(LLTOK_ENCODE_NORMALIZE),
        CONSTANT(LLTOK_STRIP_DEBUG),
        CONSTANT(LLTOK_STRIP_COMMENTS),
        CONSTANT(LLTOK_STRIP_METADATA),
        CONSTANT(LLTOK_STRIP_ATTRIBUTES),
        CONSTANT(LLTOK_STRIP_NAMES),
        CONSTANT(LLTOK_REWRITE_NORMALIZE),
        CONSTANT(LLTOK_REWRITE_EACH),
        CONSTANT(LLTOK_REWRITE_STANDALONE),
        CONSTANT(LLTOK_REWRITE_RECURSIVE),
        CONSTANT(LLTOK_REWRITE_COMPLETE),
        CONSTANT(LLTOK_PATTERN_EXACT_TYPES),
        CONSTANT(LLTOK_PATTERN_ROOT_ONLY),
        CONSTANT(LLTOK_ENCODE_STANDALONE),
        CONSTANT(BY_NOTHING),
        CONSTANT(BY_MODULE),
        CONSTANT(BY_FOLDER),
        CONSTANT(BY_COLUMN),
        CONSTANT(MOST_SPLITS),
    };
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++)
        if (PyModule_AddIntConstant(module, CONSTANTS[i].name, CONSTANTS[i].value) < 0)
            return false;
    return PyModule_AddStringConstant(module, "VERSION", lltok_version()) == 0;
}

// NOLINTNEXTLINE(misc-use-internal-linkage): the interpreter looks it up.
PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
#ifdef Py_GIL_DISABLED
    if (module)
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    if (module && (!add_memory_type(module) || !add_reader_type(module) ||
                   !add_scanner_type(module) || !add_constants(module)))
        Py_CLEAR(module);
    return module;
}
