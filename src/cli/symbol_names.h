// Symbols' kinds and names, as users read them.
#ifndef LLTOK_CLI_SYMBOL_NAMES_H
#define LLTOK_CLI_SYMBOL_NAMES_H

#include <lltok/entities.h>

#include "cli/readings.h"
#include "cli/record.h"

/// By LLTOK_SYMBOL_... minus one, and ended by NULL.
extern const char *const SYMBOL_KINDS[];

/// A loop's blocks count as a function.
const char *symbol_kind_name(uint32_t kind);

/// Of the names of a kind of entity. 0 if users have no way to ask for those.
char sigil_of_kind(uint32_t kind);

static inline struct name name_of_entity(const lltok_entity *entity) {
    return (struct name){sigil_of_kind(entity->kind), entity->numbered, entity->name,
                         entity->name_size};
}

/// False for a loop whose function is not known, too.
static inline bool has_name(const lltok_entity *entity) {
    return sigil_of_kind(entity->kind) &&
           (entity->kind != LLTOK_ENTITY_LOOP || entity->name_size > 0);
}

static inline struct name name_of_symbol(const lltok_symbol *symbol) {
    return (struct name){sigil_of_kind(symbol->kind), symbol->numbered, symbol->name,
                         symbol->name_size};
}

/// For a terminal: the sigil and the name. With a buffer to demangle in, a mangled name is shown
/// demangled instead.
void put_name(struct buffer *out, struct name name, struct buffer *demangled);

/// A field with the demangled name, or else the name itself.
void record_demangled(struct record *record, const char *field, struct name name,
                      struct buffer *demangled);

#endif
