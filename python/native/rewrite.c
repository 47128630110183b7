// A module without what is stripped, or some of its definitions.
#include "arguments.h"
#include "text.h"

#include <lltok/rewrite.h>

struct rewriting {
    lltok_rewriter *rewriter;
    uint32_t flags;
    struct name_set names;
    struct buffer text;
    struct buffer missing; ///< The first name that a stand-alone document lacks.
    uint64_t missing_line, missing_column;
    size_t dumps;
    lltok_status failure; ///< At the end of a dump or of the text.
};

static lltok_status take_passages(struct rewriting *self) {
    bool are_bare = !(self->flags & (LLTOK_REWRITE_NORMALIZE | LLTOK_REWRITE_STANDALONE));
    lltok_status status = LLTOK_OK;
    for (const lltok_passage *passage = NULL;
         (status = lltok_rewriter_next(self->rewriter, &passage)) == LLTOK_OK;) {
        bool is_first_missing = passage->missing && self->missing.size == 0;
        if (is_first_missing) {
            self->missing_line = passage->missing_line;
            self->missing_column = passage->missing_column;
        }
        if (!buffer_append(&self->text, passage->text, passage->size) ||
            !buffer_append(&self->text, "\n", passage->name && are_bare) ||
            (is_first_missing &&
             !buffer_append(&self->missing, passage->missing, strlen(passage->missing))))
            return LLTOK_ERROR_MEMORY;
    }
    return status < 0 ? status : LLTOK_OK;
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct rewriting *self = state;
    char sigil = sigil_of_kind(entity->kind);
    bool is_chosen = entity->defined && entity->kind <= LLTOK_ENTITY_ATTRIBUTES &&
                     name_set_has(&self->names, sigil, entity->name, entity->name_size);
    lltok_rewriter_add(self->rewriter, entity, is_chosen);
    return take_passages(self);
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    struct rewriting *self = state;
    self->dumps += ending == ENDS_AT_CUT;
    lltok_rewriter_finish(self->rewriter);
    if (!self->failure)
        self->failure = take_passages(self);
}

static uint64_t kinds_needed(const struct rewriting *self) {
    uint64_t kinds = lltok_rewriter_kinds(self->rewriter);
    for (uint32_t kind = 1; kind <= LLTOK_ENTITY_ATTRIBUTES; kind++)
        if (name_set_has_sigil(&self->names, sigil_of_kind(kind)))
            kinds |= UINT64_C(1) << kind;
    return kinds;
}

static PyObject *bytes_of(const struct buffer *buffer) {
    return PyBytes_FromStringAndSize(buffer->data, (Py_ssize_t)buffer->size);
}

static PyObject *list_unmatched(const struct name_set *names) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0, size = 0; list && i < interned_count(&names->given); i++) {
        const char *text = interned_string(&names->given, i, &size);
        if (name_set_found(names, text, size))
            continue;
        PyObject *name = PyBytes_FromStringAndSize(text, (Py_ssize_t)size);
        if (!name || PyList_Append(list, name) < 0)
            Py_CLEAR(list);
        Py_XDECREF(name);
    }
    return list;
}

PyObject *native_rewrite(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL, *names = NULL, *result = NULL;
    int edition = 0, has_globs = 0;
    struct rewriting self = {0};
    if (!PyArg_ParseTuple(arguments, "SiIO!p", &bytes, &edition, &self.flags, &PyTuple_Type, &names,
                          &has_globs))
        return NULL;
    self.names.has_globs = has_globs;
    lltok_status status = lltok_rewriter_new((lltok_edition)edition, self.flags, &self.rewriter);
    if (status != LLTOK_OK)
        return raise_status(status);
    struct consumer consumer = {
        .context = &self, .reading = READ_FILTERED, .take_entity = take_entity, .end = end};
    const bool has_names = list_names(names, &self.names);
    consumer.entity_kinds = kinds_needed(&self);
    if (has_names && read_text((lltok_edition)edition, bytes, &consumer) &&
        (!self.failure || raise_status(self.failure)))
        result =
            Py_BuildValue("NNN(KK)N", bytes_of(&self.text), list_unmatched(&self.names),
                          bytes_of(&self.missing), (unsigned long long)self.missing_line,
                          (unsigned long long)self.missing_column, PyLong_FromSize_t(self.dumps));
    lltok_rewriter_free(self.rewriter);
    name_set_free(&self.names);
    buffer_free(&self.text);
    buffer_free(&self.missing);
    return result;
}
