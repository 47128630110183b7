// Defines a function's locals, numbers them as LLVM does, and leads each use to its definition.
#ifndef LLTOK_SYNTAX_LOCALS_H
#define LLTOK_SYNTAX_LOCALS_H

#include "syntax/tables.h"

/// Until names are resolved, the role of a `%name` that is a local if there is one, else a type.
enum { NAME_LOCAL_OR_TYPE = 0 };

/// `name` is the defining token, or NULL if the text gives none. Returns the local.
ALWAYS_INLINE uint32_t define_local(struct syntax *self, uint8_t kind, const lltok_kind *name,
                                    uint32_t row) {
    struct locals *locals = &self->locals;
    uint32_t local = add_row(self, LOCALS, &locals->rows);
    locals->token[local] = name ? token_at(self, name) : LLTOK_NONE;
    locals->row[local] = row;
    locals->first_use[local] = LLTOK_NONE;
    locals->kind[local] = kind;
    return local;
}

/// Fills the columns that lead from names and operands to locals, and back.
void lltok_resolve_names(struct syntax *self);

/// The same for lltok_parse_part().
void lltok_number_locals(struct syntax *self, bool is_first_part);

void lltok_clear_local_index(struct local_index *index);
void lltok_free_local_index(struct local_index *index);

#endif
