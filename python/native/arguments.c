#include "arguments.h"

static bool append_or_raise(struct buffer *buffer, const void *item, size_t size) {
    return buffer_append(buffer, item, size) || PyErr_NoMemory();
}

bool list_strings(PyObject *tuple, struct buffer *strings) {
    for (Py_ssize_t i = 0, count = PyTuple_Size(tuple); count > 0 && i <= count; i++) {
        char *string = NULL;
        if ((i < count && PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, i), &string, NULL) < 0) ||
            !append_or_raise(strings, (const void *)&string, sizeof string))
            return false;
    }
    return true;
}

bool list_names(PyObject *tuple, struct name_set *names) {
    for (Py_ssize_t i = 0, size = 0; i < PyTuple_Size(tuple); i++) {
        char *name = NULL;
        if (PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, i), &name, &size) < 0)
            return false;
        if (!name_set_add(names, name, (size_t)size))
            return PyErr_NoMemory();
    }
    return name_set_track(names) || PyErr_NoMemory();
}

bool list_functions(PyObject *tuple, struct name_set *globs) {
    globs->has_globs = true;
    return list_names(tuple, globs);
}

bool warn_of_unmatched(const struct name_set *globs, const char *what) {
    size_t index = 0;
    for (const char *glob; (glob = next_unmatched(globs, &index));)
        if (PyErr_WarnFormat(PyExc_UserWarning, 2, "%s: found no %s", glob, what) < 0)
            return false;
    return true;
}

/// As the other syntax errors of Python do, it shows the line with a caret under the place.
static void raise_wrong_pattern(const char *text, size_t size, const lltok_pattern_error *error) {
    size_t indent = (size_t)error->column - 1;
    const char *line = text + error->offset - indent;
    size_t length = min_size(strcspn(line, "\r\n"), (size_t)(text + size - line));
    PyObject *shown = PyUnicode_DecodeUTF8(line, (Py_ssize_t)length, "replace");
    PyObject *before = shown ? PyUnicode_DecodeUTF8(line, (Py_ssize_t)indent, "replace") : NULL;
    char *spaces = before ? calloc((size_t)PyUnicode_GetLength(before) + 1, 1) : NULL;
    if (spaces)
        PyErr_Format(PyExc_ValueError, "pattern:%llu:%llu: %s\n  %U\n  %s^",
                     (unsigned long long)error->line, (unsigned long long)error->column,
                     error->cause, shown, memset(spaces, ' ', (size_t)PyUnicode_GetLength(before)));
    else if (before)
        PyErr_NoMemory();
    free(spaces);
    Py_XDECREF(shown);
    Py_XDECREF(before);
}

bool compile_patterns(PyObject *tuple, struct buffer *patterns) {
    if (!buffer_reserve(patterns, (size_t)PyTuple_Size(tuple) * sizeof(struct labelled_pattern)))
        return PyErr_NoMemory();
    for (Py_ssize_t i = 0, size = 0; i < PyTuple_Size(tuple); i++) {
        struct labelled_pattern *compiled = &ITEMS(struct labelled_pattern, *patterns)[i];
        const char *text = NULL;
        unsigned flags = 0;
        if (!PyArg_ParseTuple(PyTuple_GetItem(tuple, i), "y#yI", &text, &size, &compiled->label,
                              &flags))
            return false;
        lltok_pattern_error error;
        lltok_status status =
            lltok_pattern_new(text, (size_t)size, flags, &compiled->pattern, &error);
        if (status == LLTOK_ERROR_MEMORY)
            return PyErr_NoMemory();
        if (status != LLTOK_OK) {
            raise_wrong_pattern(text, (size_t)size, &error);
            return false;
        }
        patterns->size += sizeof *compiled;
    }
    return true;
}

void free_patterns(struct buffer *patterns) {
    for (size_t i = 0; i < ITEM_COUNT(struct labelled_pattern, *patterns); i++)
        lltok_pattern_free(ITEMS(struct labelled_pattern, *patterns)[i].pattern);
    buffer_free(patterns);
}
