// Takes a text that is in memory through the input layer's pipeline, without the GIL.
#ifndef LLTOK_PYTHON_TEXT_H
#define LLTOK_PYTHON_TEXT_H

#include "native.h"

#include "corpus/input/consumer.h"

/// The consumer's context is also its one state, and nothing is committed or released. Its
/// callbacks must not call Python. The first damage becomes a warning. False after raising an
/// exception.
bool read_text(lltok_edition edition, PyObject *bytes, const struct consumer *consumer);

/// As raise_status(), for a scanner that has filled the batch.
PyObject *raise_at(const lltok_batch *place, lltok_status status);

#endif
