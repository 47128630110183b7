// Disassembles bitcode that is in memory, as the input layer does.
#include "native.h"

#include "corpus/input/bitcode.h"

PyObject *native_llvm_dis_release(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *program = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &program))
        return NULL;
    struct halt halt = HALT_THAT_WAITS;
    PyThreadState *thread = PyEval_SaveThread();
    long release = llvm_dis_release(program, &halt);
    PyEval_RestoreThread(thread);
    return is_halted(&halt) ? PyErr_NoMemory() : PyLong_FromLong(release);
}

/// False if warnings are errors.
static bool pass_on_warnings(const char *lines) {
    for (char line[FAULT_SIZE]; next_warning(&lines, line);)
        if (PyErr_WarnFormat(PyExc_UserWarning, 2, "%s", line) < 0)
            return false;
    return true;
}

static PyObject *raise_fault(const char *fault) {
    return strcmp(fault, NO_MEMORY) == 0 ? PyErr_NoMemory()
                                         : PyErr_Format(PyExc_ValueError, "%s", fault);
}

static PyObject *joined(const struct buffer *pieces) {
    const struct string_ref *first = ITEMS(struct string_ref, *pieces);
    const struct string_ref *end = first + ITEM_COUNT(struct string_ref, *pieces);
    size_t size = 0;
    for (const struct string_ref *piece = first; piece < end; piece++)
        size += piece->size;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    char *at = bytes ? PyBytes_AsString(bytes) : NULL;
    for (const struct string_ref *piece = first; at && piece < end; at += piece++->size)
        memcpy(at, piece->data, piece->size);
    return bytes;
}

/// False with an exception.
static bool append_module(PyObject *texts, const struct bitcode *bitcode, size_t index) {
    struct module_text text;
    PyThreadState *thread = PyEval_SaveThread();
    print_module(bitcode, index, &text);
    PyEval_RestoreThread(thread);
    bool is_good = *text.fault ? raise_fault(text.fault) != NULL : pass_on_warnings(text.warnings);
    if (is_good && text.pieces.size > 0) {
        PyObject *bytes = joined(&text.pieces);
        is_good = bytes && PyList_Append(texts, bytes) == 0;
        Py_XDECREF(bytes);
    }
    module_text_free(&text);
    return is_good;
}

static PyObject *texts_of(const struct bitcode *bitcode) {
    if (bitcode->module_count == 0)
        return raise_fault(format_of(bitcode->bytes.data, bitcode->bytes.size).refusal);
    PyObject *texts = PyList_New(0);
    for (size_t i = 0; texts && i < bitcode->module_count; i++)
        if (!append_module(texts, bitcode, i))
            Py_CLEAR(texts);
    return texts;
}

PyObject *native_disassemble(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL;
    const char *program = NULL;
    if (!PyArg_ParseTuple(arguments, "S|y", &bytes, &program))
        return NULL;
    struct halt halt = HALT_THAT_WAITS;
    struct disassembler disassembler = NEW_DISASSEMBLER(program, &halt);
    struct stream *stream = memory_stream(
        (struct string_ref){PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes)}, &halt);
    struct bitcode *bitcode = stream ? read_bitcode(&disassembler, stream) : NULL;
    PyObject *texts = bitcode ? texts_of(bitcode) : PyErr_NoMemory();
    release_bitcode(bitcode);
    stream_close(stream);
    disassembler_free(&disassembler);
    return texts;
}
