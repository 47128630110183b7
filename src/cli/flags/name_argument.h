// The names that an argument may stand for. lltok prints a name in several ways, some without its
// sigil, and one text can be the print of different names.
#ifndef LLTOK_CLI_FLAGS_NAME_ARGUMENT_H
#define LLTOK_CLI_FLAGS_NAME_ARGUMENT_H

#include "support/must.h"

/// A name of any kind, in the form in which names are compared.
struct name {
    char sigil;        ///< One of `@%$!#`.
    bool numbered;     ///< Tells `@0` from `@"0"`.
    const char *bytes; ///< Unescaped, or a number's digits. A NUL follows.
    size_t size;
};

/// Calls `add` with each interpretation, and maybe more than once with some. In a glob, a wildcard
/// that was written as an escape gets a backslash before it.
void list_interpretations(const char *argument, bool is_glob,
                          void (*add)(void *context, struct name interpretation), void *context);

/// Appends the text with the escapes of TSV, JSON, tags files and IR undone.
void put_unescaped(struct buffer *out, const char *text, bool is_glob);

#endif
