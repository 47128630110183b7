// Runs the library's scanner without the GIL.
#ifndef LLTOK_PYTHON_SCAN_H
#define LLTOK_PYTHON_SCAN_H

#include "native.h"

struct scan {
    lltok_scanner *scanner;
    lltok_batch *batch;
};

/// Takes the batches of a scan. It must not call Python.
struct sink {
    void *context;
    lltok_status (*add)(void *context, const lltok_batch *batch);
    lltok_status (*finish)(void *context); ///< At the end of the input. May be NULL.
};

// Those that return false have raised an exception.

/// Needs scan_close() whether or not it succeeds.
bool scan_open(struct scan *scan, lltok_edition edition);
void scan_close(struct scan *scan);

bool scan_feed(struct scan *scan, PyObject *bytes, bool is_last, struct sink sink);

/// Opens a scan, feeds it a whole input, and closes it.
bool scan_whole(lltok_edition edition, PyObject *bytes, struct sink sink);

#endif
