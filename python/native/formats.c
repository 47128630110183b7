// Recognises what is not IR, with the code that the command uses.
#include "native.h"

#include "input/magic.h"

PyObject *native_format(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *head = NULL, *name = "";
    Py_ssize_t size = 0;
    if (!PyArg_ParseTuple(arguments, "y#|y", &head, &size, &name))
        return NULL;
    struct format format = format_of(head, (size_t)size);
    const char *refusal =
        format.refusal ? format.refusal : broken_promise(name, false, head, (size_t)size);
    return Py_BuildValue("iz", format.content, refusal);
}
