// C++ and Rust names as their programmers wrote them, where the build has libiberty.
#ifndef LLTOK_CLI_DEMANGLE_H
#define LLTOK_CLI_DEMANGLE_H

#include "support/must.h"

bool can_demangle(void);

/// Replaces `out` with the demangled name. False if the name is not mangled, or past a limit.
bool demangle(struct buffer *out, const char *name);

#endif
