// Symbols' kinds and names, as users read them.
#ifndef LLTOK_CLI_SYMBOL_NAMES_H
#define LLTOK_CLI_SYMBOL_NAMES_H

#include <lltok/outline.h>

#include "cli/readings.h"
#include "cli/record.h"

/// By LLTOK_SYMBOL_... minus one, and ended by NULL.
extern const char *const SYMBOL_KINDS[];

const char *symbol_kind_name(uint32_t kind);

static inline struct name name_of_symbol(const lltok_symbol *symbol) {
    return (struct name){"@@@@%$"[symbol->kind - 1], symbol->numbered, symbol->name,
                         symbol->name_size};
}

/// For a terminal: the sigil and the name. With a buffer to demangle in, a mangled name is shown
/// demangled instead.
void put_name(struct buffer *out, struct name name, struct buffer *demangled);

/// A field with the demangled name, or else the name itself.
void record_demangled(struct record *record, const char *field, struct name name,
                      struct buffer *demangled);

#endif
