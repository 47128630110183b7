#include "scan.h"

bool scan_open(struct scan *scan, lltok_edition edition) {
    *scan = (struct scan){.batch = lltok_batch_new()};
    lltok_status status =
        scan->batch ? lltok_scanner_new(edition, &scan->scanner) : LLTOK_ERROR_MEMORY;
    if (status != LLTOK_OK)
        raise_status(status);
    return status == LLTOK_OK;
}

void scan_close(struct scan *scan) {
    lltok_scanner_free(scan->scanner);
    lltok_batch_free(scan->batch);
}

static void raise_at(const lltok_batch *place, lltok_status status) {
    if (status == LLTOK_ERROR_TOO_LONG)
        PyErr_Format(PyExc_ValueError, "line %llu, column %llu: %s",
                     (unsigned long long)place->line, (unsigned long long)place->column,
                     lltok_status_message(status));
    else if (status == LLTOK_ERROR_RANGE)
        PyErr_SetString(
            PyExc_ValueError,
            "a definition of 4 GiB or more can only be encoded as part of a plain module");
    else
        raise_status(status);
}

bool scan_feed(struct scan *scan, PyObject *bytes, bool is_last, struct sink sink) {
    const char *text = PyBytes_AsString(bytes);
    size_t size = (size_t)PyBytes_Size(bytes);

    PyThreadState *thread = PyEval_SaveThread();
    lltok_status status = lltok_feed(scan->scanner, text, size, is_last ? LLTOK_LAST : 0);
    while (status == LLTOK_OK && (status = lltok_next(scan->scanner, scan->batch)) == LLTOK_OK)
        status = sink.add(sink.context, scan->batch);
    if (status == LLTOK_END && sink.finish)
        status = sink.finish(sink.context);
    PyEval_RestoreThread(thread);

    if (status < 0)
        raise_at(scan->batch, status);
    return status >= 0;
}

bool scan_whole(lltok_edition edition, PyObject *bytes, struct sink sink) {
    struct scan scan;
    bool succeeded = scan_open(&scan, edition) && scan_feed(&scan, bytes, true, sink);
    scan_close(&scan);
    return succeeded;
}
