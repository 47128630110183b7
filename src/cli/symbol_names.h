// Symbols' names, as users write and read them.
#ifndef LLTOK_CLI_SYMBOL_NAMES_H
#define LLTOK_CLI_SYMBOL_NAMES_H

#include <lltok/outline.h>

#include "cli/escape.h"

/// By LLTOK_SYMBOL_... minus one, and ended by NULL.
extern const char *const SYMBOL_KINDS[];

const char *symbol_kind_name(uint32_t kind);

/// For a terminal: the sigil and the name.
void put_symbol_name(struct buffer *out, const lltok_symbol *symbol);

/// A name from the command line.
struct wanted_name {
    bool is_type;
    bool numbered;
    struct buffer bytes;
};

/// `%foo` is a type, and `foo`, `@foo` and `@"f\6Fo"` are one global. What follows a sigil is
/// taken as it stands if it is not one token.
struct wanted_name parse_wanted_name(const char *text, lltok_edition edition);

bool is_wanted_name(const struct wanted_name *wanted, bool is_type, bool numbered, const char *name,
                    size_t size);

#endif
