// In `bytes`, a cell is whether it is present, and if so its value and then any texts.
#include "row_list.h"

static bool add_text(struct buffer *out, const void *text, uint64_t size) {
    return buffer_append(out, &size, sizeof size) && buffer_append(out, text, size);
}

static bool add_cell(struct buffer *out, enum cell_type type, struct cell cell) {
    if (!buffer_append(out, &cell.present, 1))
        return false;
    if (!cell.present)
        return true;
    if (type == CELL_TEXT)
        return add_text(out, cell.data, cell.value);
    bool added = buffer_append(out, &cell.value, sizeof cell.value);
    const struct string_ref *items = cell.data;
    for (size_t i = 0; added && type == CELL_PAIRS && i < 2 * cell.value; i++)
        added = add_text(out, items[i].data, items[i].size);
    return added;
}

bool row_list_add(struct row_list *list, const struct cell *cells) {
    for (size_t i = 0; i < list->field_count; i++)
        if (list->shown >> i & 1 && !add_cell(&list->bytes, list->fields[i].type, cells[i]))
            return false;
    list->count++;
    return true;
}

static uint64_t take_value(const char **at) {
    uint64_t value = 0;
    memcpy(&value, *at, sizeof value);
    *at += sizeof value;
    return value;
}

static PyObject *take_text(const char **at) {
    uint64_t size = take_value(at);
    *at += size;
    return PyBytes_FromStringAndSize(*at - size, (Py_ssize_t)size);
}

/// Takes both references over, and drops the dict if one is NULL or cannot be added.
static void set_item(PyObject **dict, PyObject *key, PyObject *value) {
    if (!key || !value || PyDict_SetItem(*dict, key, value) < 0)
        Py_CLEAR(*dict);
    Py_XDECREF(key);
    Py_XDECREF(value);
}

static PyObject *take_cell(const char **at, enum cell_type type) {
    if (!*(*at)++)
        return Py_NewRef(Py_None);
    if (type == CELL_TEXT)
        return take_text(at);
    uint64_t value = take_value(at);
    if (type != CELL_PAIRS)
        return type == CELL_NUMBER ? PyLong_FromUnsignedLongLong(value)
                                   : PyBool_FromLong(value != 0);
    PyObject *pairs = PyDict_New();
    for (; pairs && value > 0; value--) {
        PyObject *key = take_text(at);
        set_item(&pairs, key, key ? take_text(at) : NULL);
    }
    return pairs;
}

PyObject *row_list_to_dicts(const struct row_list *list) {
    PyObject *names[MOST_FIELDS] = {0};
    PyObject *rows = PyList_New((Py_ssize_t)list->count);
    for (size_t i = 0; rows && i < list->field_count; i++)
        if (!(names[i] = PyUnicode_InternFromString(list->fields[i].name)))
            Py_CLEAR(rows);
    const char *at = list->bytes.data;
    for (size_t index = 0; rows && index < list->count; index++) {
        PyObject *row = PyDict_New();
        for (size_t i = 0; row && i < list->field_count; i++)
            if (list->shown >> i & 1)
                set_item(&row, Py_XNewRef(names[i]), take_cell(&at, list->fields[i].type));
        if (!row || PyList_SetItem(rows, (Py_ssize_t)index, row) < 0)
            Py_CLEAR(rows);
    }
    for (size_t i = 0; i < list->field_count; i++)
        Py_XDECREF(names[i]);
    return rows;
}
