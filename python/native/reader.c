// The Reader type, around corpus/arrow/reader.h. Its methods are for one thread at a time.
#include "arguments.h"
#include "dataset.h"

#include "corpus/arrow/reader.h"
#include "corpus/dataset/maker.h"
#include "corpus/dataset/survey.h"
#include "corpus/input/cpus.h"
#include "corpus/input/filter.h"
#include "corpus/input/parquet.h"

#include <errno.h>
#include <unistd.h>

/// How often a waiting reader looks for Ctrl-C, and takes the few rows that there are.
enum { MILLISECONDS_TO_WAIT = 40 };

static const char STREAM_CAPSULE[] = "arrow_array_stream";

struct reader {
    PyObject base;
    struct table_reader *reader; ///< NULL once it is closed.
    pid_t process;               ///< A forked one does not have the threads.

    // What the request points to.
    PyObject *keywords;
    struct input_options inputs;
    struct buffer paths, suffixes, includes, excludes, patterns;
    struct name_set names, functions, starts, ends;
};

// Opening and closing.

static bool is_any(const char *path) {
    (void)path;
    return true;
}

/// The arguments that need more than PyArg_ParseTupleAndKeywords() does.
struct given {
    PyObject *paths, *suffixes, *includes, *excludes, *names, *functions, *patterns, *selection,
        *starts, *ends;
    Py_ssize_t threads;
    unsigned long long max_token_size;
    int table, edition, kind_names;
    int is_raw, only_lists, comments, has_globs, only_calls;
};

static bool parse(PyObject *arguments, PyObject *keywords, struct given *given,
                  struct table_request *request) {
    static const char *const NAMES[] = {
        "table",     "shown",      "raw",      "edition", "paths",   "files_from",     "suffixes",
        "include",   "exclude",    "llvm_dis", "kernel",  "threads", "max_token_size", "only_lists",
        "comments",  "kind_names", "names",    "glob",    "calls",   "functions",      "patterns",
        "selection", "starts",     "ends",     NULL};
    struct input_options *inputs = &request->job.inputs;
    Py_ssize_t size = 0;
    return PyArg_ParseTupleAndKeywords(
        arguments, keywords, "iIpiO!z#O!O!O!z#znK|ppiO!ppO!O!OO!O!", (char **)NAMES, &given->table,
        &request->shown, &given->is_raw, &given->edition, &PyTuple_Type, &given->paths,
        &inputs->files_from, &size, &PyTuple_Type, &given->suffixes, &PyTuple_Type,
        &given->includes, &PyTuple_Type, &given->excludes, &inputs->llvm_dis, &size,
        &request->job.kernel, &given->threads, &given->max_token_size, &given->only_lists,
        &given->comments, &given->kind_names, &PyTuple_Type, &given->names, &given->has_globs,
        &given->only_calls, &PyTuple_Type, &given->functions, &PyTuple_Type, &given->patterns,
        &given->selection, &PyTuple_Type, &given->starts, &PyTuple_Type, &given->ends);
}

/// The input layer takes the scanner's settings on trust.
static bool check_settings(const struct input_job *job) {
    lltok_scanner *scanner = NULL;
    lltok_status status = lltok_scanner_new(job->edition, &scanner);
    if (status == LLTOK_OK && job->kernel)
        status = lltok_scanner_set_kernel(scanner, job->kernel);
    lltok_scanner_free(scanner);
    return status == LLTOK_OK || raise_status(status);
}

/// `*chosen` stays NULL, which stands for all, unless some globs are given.
static bool convert_globs(PyObject *given, struct name_set *set, const struct name_set **chosen) {
    if (!given || PyTuple_Size(given) == 0)
        return true;
    *chosen = set;
    return list_functions(given, set);
}

static bool convert_lists(struct reader *self, const struct given *given,
                          struct table_request *request) {
    self->names.has_globs = given->has_globs || !given->names;
    self->names.dollar_starts_globals = true;
    return list_strings(given->paths, &self->paths) &&
           list_strings(given->suffixes, &self->suffixes) &&
           list_strings(given->includes, &self->includes) &&
           list_strings(given->excludes, &self->excludes) &&
           (given->names ? list_names(given->names, &self->names)
                         : name_set_add(&self->names, "*", 1) || PyErr_NoMemory()) &&
           convert_globs(given->functions, &self->functions, &request->functions) &&
           convert_globs(given->starts, &self->starts, &request->starts) &&
           convert_globs(given->ends, &self->ends, &request->ends) &&
           (!given->patterns || compile_patterns(given->patterns, &self->patterns)) &&
           (!given->selection || (request->selection = selection_of(given->selection)));
}

static bool open_reader(struct reader *self, PyObject *arguments, PyObject *keywords) {
    struct given given = {0};
    struct table_request request = {0};
    if (!parse(arguments, keywords, &given, &request) || !convert_lists(self, &given, &request))
        return false;
    request.table = TABLES[given.table];
    request.is_raw = given.is_raw;
    request.is_requested = given.only_lists ? is_any : needs_pyarrow;
    request.job.comments = given.comments;
    request.kind_names = (enum kind_names)given.kind_names;
    request.names = &self->names;
    request.only_calls = given.only_calls;
    request.patterns = ITEMS(struct labelled_pattern, self->patterns);
    request.pattern_count = ITEM_COUNT(struct labelled_pattern, self->patterns);

    struct input_job *job = &request.job;
    job->inputs.paths = ITEMS(const char *, self->paths);
    job->inputs.includes = ITEMS(const char *, self->includes);
    job->inputs.excludes = ITEMS(const char *, self->excludes);
    job->inputs.suffixes = ITEMS(const char *, self->suffixes);
    job->inputs.wants_parquet = true;
    job->threads = given.threads > 0 ? (size_t)given.threads : usable_cpus();
    job->edition = (lltok_edition)given.edition;
    job->max_token_size = given.max_token_size;
    self->inputs = job->inputs;
    if (!check_settings(job))
        return false;
    self->reader = table_reader_new(&request);
    return self->reader || (errno == ENOMEM ? PyErr_NoMemory() : PyErr_SetFromErrno(PyExc_OSError));
}

/// It takes keywords only, with immutable values, and keeps a copy of them.
static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    if (!keywords || PyTuple_Size(arguments) > 0)
        return PyErr_Format(PyExc_TypeError, "expected keywords only");
    PyObject *object = PyType_GenericAlloc(type, 0);
    if (!object)
        return NULL;
    struct reader *self = (struct reader *)object;
    self->process = getpid();
    self->keywords = PyDict_Copy(keywords);
    if (!self->keywords || !open_reader(self, arguments, self->keywords))
        Py_CLEAR(object);
    return object;
}

static void stop(struct reader *self) {
    struct table_reader *reader = self->reader;
    self->reader = NULL;
    if (reader && self->process == getpid()) {
        PyThreadState *thread = PyEval_SaveThread();
        table_reader_free(reader);
        PyEval_RestoreThread(thread);
    }
}

static PyObject *close_reader(PyObject *object, PyObject *arguments) {
    (void)arguments;
    stop((struct reader *)object);
    return Py_NewRef(Py_None);
}

static void destroy(PyObject *object) {
    struct reader *self = (struct reader *)object;
    stop(self);
    Py_XDECREF(self->keywords);
    buffer_free(&self->paths);
    buffer_free(&self->suffixes);
    buffer_free(&self->includes);
    buffer_free(&self->excludes);
    free_patterns(&self->patterns);
    name_set_free(&self->names);
    name_set_free(&self->functions);
    name_set_free(&self->starts);
    name_set_free(&self->ends);
    free_object(object);
}

/// NULL after raising an exception.
static struct table_reader *reader_of(PyObject *object) {
    const struct reader *self = (struct reader *)object;
    if (self->reader && self->process == getpid())
        return self->reader;
    PyErr_SetString(PyExc_RuntimeError,
                    self->reader
                        ? "a reader does not survive a fork; call lltok.read() in this process"
                        : "the reader is closed");
    return NULL;
}

// Pulling.

static PyObject *raise_failure(const struct table_reader *reader, lltok_status status) {
    if (status == LLTOK_ERROR_RANGE)
        return PyErr_Format(PyExc_ValueError,
                            "%s: a definition of 4 GiB or more is too large for this table",
                            failed_input(reader));
    if (status == STATUS_TOO_MANY_FITS)
        return PyErr_Format(PyExc_ValueError, "%s: %s", failed_input(reader),
                            lltok_maker_message(status));
    if (status == LLTOK_ERROR_TOO_LONG)
        return PyErr_Format(PyExc_ValueError, "a batch has 2 GiB of text in one column, which is "
                                              "more than Arrow's strings hold");
    return raise_status(status);
}

static PyObject *next(PyObject *object, PyObject *arguments) {
    (void)arguments;
    struct message *message = NULL;
    struct table_reader *reader = NULL;
    lltok_status status = LLTOK_NEED_INPUT;
    while (status == LLTOK_NEED_INPUT) {
        if (PyErr_CheckSignals() < 0 || !(reader = reader_of(object)))
            return NULL;
        PyThreadState *thread = PyEval_SaveThread();
        status = table_reader_next(reader, MILLISECONDS_TO_WAIT, &message);
        PyEval_RestoreThread(thread);
    }
    if (status != LLTOK_OK)
        return status == LLTOK_END ? Py_NewRef(Py_None) : raise_failure(reader, status);
    PyObject *result = Py_BuildValue("iyy", message->kind, message->name, message->cause);
    free(message);
    return result;
}

static PyObject *kinds(PyObject *object, PyObject *arguments) {
    (void)arguments;
    const struct table_reader *reader = reader_of(object);
    PyObject *names = reader ? PyList_New(0) : NULL;
    const char *text = NULL;
    for (size_t index = 0, size = 0; names && (text = kind_at(reader, index, &size)); index++) {
        PyObject *name = PyUnicode_FromStringAndSize(text, (Py_ssize_t)size);
        if (!name || PyList_Append(names, name) < 0)
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyObject *found_any(PyObject *object, PyObject *arguments) {
    (void)arguments;
    struct table_reader *reader = reader_of(object);
    if (!reader)
        return NULL;
    struct input_outcome outcome = puller_outcome(puller_of(reader));
    return PyBool_FromLong(outcome.texts + outcome.faults > 0);
}

static PyObject *bitcode_modules(PyObject *object, PyObject *arguments) {
    (void)arguments;
    struct table_reader *reader = reader_of(object);
    if (!reader)
        return NULL;
    struct input_outcome outcome = puller_outcome(puller_of(reader));
    return Py_BuildValue("KK", (unsigned long long)outcome.native_modules,
                         (unsigned long long)outcome.llvm_dis_modules);
}

static void free_stream(PyObject *capsule) {
    struct ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, STREAM_CAPSULE);
    if (stream->release)
        stream->release(stream);
    free(stream);
}

static PyObject *lend_stream(PyObject *object, PyObject *arguments) {
    (void)arguments; // A requested schema may be ignored.
    struct table_reader *reader = reader_of(object);
    if (!reader)
        return NULL;
    struct ArrowArrayStream *stream = malloc(sizeof *stream);
    PyObject *capsule =
        stream ? PyCapsule_New(stream, STREAM_CAPSULE, free_stream) : PyErr_NoMemory();
    if (capsule)
        table_reader_stream(reader, stream);
    else
        free(stream);
    return capsule;
}

// Supplying.

/// Adds a copy of a lltok._inputs.Supplied.
static bool add_input(struct buffer *inputs, PyObject *given) {
    const char *name = NULL, *cells = NULL;
    Py_buffer view;
    int is_refusal = 0;
    if (!PyArg_ParseTuple(given, "yy*py", &name, &view, &is_refusal, &cells))
        return false;
    size_t size = (size_t)view.len;
    struct found_path found = {
        .path = strdup(name), .bytes = malloc(size + 1), .size = size, .cells = strdup(cells)};
    if (found.bytes) {
        if (size > 0)
            memcpy(found.bytes, view.buf, size);
        found.bytes[size] = '\0';
    }
    PyBuffer_Release(&view);
    found.refusal = is_refusal ? found.bytes : NULL;
    if (found.path && found.bytes && found.cells && buffer_append(inputs, &found, sizeof found))
        return true;
    found_path_free(&found);
    return PyErr_NoMemory();
}

static PyObject *supply(PyObject *object, PyObject *arguments) {
    PyObject *given = NULL;
    int are_last = 0;
    struct table_reader *reader = reader_of(object);
    if (!reader || !PyArg_ParseTuple(arguments, "O!p", &PyTuple_Type, &given, &are_last))
        return NULL;
    struct buffer inputs = {0};
    bool succeeded = true;
    for (Py_ssize_t i = 0; succeeded && i < PyTuple_Size(given); i++)
        succeeded = add_input(&inputs, PyTuple_GetItem(given, i));
    // Even after a failure, since that frees them.
    puller_supply(puller_of(reader), &inputs, are_last && succeeded);
    return succeeded ? Py_NewRef(Py_None) : NULL;
}

static PyObject *wants(PyObject *object, PyObject *arguments) {
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path))
        return NULL;
    return PyBool_FromLong(is_wanted(&((struct reader *)object)->inputs, path, 0));
}

// The tables.

static PyObject *field_names(const struct table *table) {
    PyObject *names = PyDict_New();
    for (size_t i = 0; names && i < table->field_count; i++) {
        if (!(table->offered >> i & 1))
            continue;
        PyObject *bit = PyLong_FromLong(1L << i);
        if (!bit || PyDict_SetItemString(names, table->fields[i].name, bit) < 0)
            Py_CLEAR(names);
        Py_XDECREF(bit);
    }
    return names;
}

static bool add_tables(PyObject *module) {
    PyObject *tables = PyDict_New();
    for (const struct table *const *table = TABLES; tables && *table; table++) {
        PyObject *names = field_names(*table);
        if (!names || PyDict_SetItemString(tables, (*table)->name, names) < 0)
            Py_CLEAR(tables);
        Py_XDECREF(names);
    }
    bool added = tables && PyModule_AddObjectRef(module, "TABLES", tables) == 0;
    Py_XDECREF(tables);
    return added;
}

bool add_reader_type(PyObject *module) {
    static PyMethodDef methods[] = {{"__arrow_c_stream__", lend_stream, METH_VARARGS, NULL},
                                    {"close", close_reader, METH_NOARGS, NULL},
                                    {"found_any", found_any, METH_NOARGS, NULL},
                                    {"bitcode_modules", bitcode_modules, METH_NOARGS, NULL},
                                    {"kinds", kinds, METH_NOARGS, NULL},
                                    {"next", next, METH_NOARGS, NULL},
                                    {"supply", supply, METH_VARARGS, NULL},
                                    {"wants", wants, METH_VARARGS, NULL},
                                    {0}};
    static PyType_Slot slots[] = {
        SLOT(tp_new, create), SLOT(tp_dealloc, destroy), {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {"lltok._native.Reader", sizeof(struct reader), 0, Py_TPFLAGS_DEFAULT,
                               slots};
    return add_type(module, &spec) && add_tables(module) &&
           PyModule_AddIntMacro(module, MOST_THREADS) == 0 &&
           PyModule_AddIntMacro(module, MESSAGE_RESULTS) == 0 &&
           PyModule_AddIntMacro(module, MESSAGE_FAULT) == 0 &&
           PyModule_AddIntMacro(module, MESSAGE_WARNING) == 0;
}
