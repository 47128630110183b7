// Turns Python's lists into what the layers below take. Each is false after raising an exception.
#ifndef LLTOK_PYTHON_ARGUMENTS_H
#define LLTOK_PYTHON_ARGUMENTS_H

#include "native.h"

#include "corpus/tables/matches.h"
#include "corpus/tables/name_set.h"

// Each takes a tuple of bytes. What it makes points into those, and must be freed even on failure.

/// Fills the buffer with strings and a NULL after them, or leaves it empty if there are none.
bool list_strings(PyObject *tuple, struct buffer *strings);

/// The set then tracks which of them match.
bool list_names(PyObject *tuple, struct name_set *names);

/// The same for globs of functions.
bool list_functions(PyObject *tuple, struct name_set *globs);

/// Warns of each glob that has matched nothing. False if a warning is an exception.
bool warn_of_unmatched(const struct name_set *globs, const char *what);

/// Here each item is a tuple of a pattern's text and its label.
bool compile_patterns(PyObject *tuple, struct buffer *patterns);
void free_patterns(struct buffer *patterns);

#endif
