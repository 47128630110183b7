// The declaration that can stand in for a definition.
#ifndef LLTOK_SYNTAX_DECLARATION_H
#define LLTOK_SYNTAX_DECLARATION_H

#include <lltok/entities.h>

#include "support/buffer.h"

/// Appends the declaration of a defined function, an alias or an ifunc. Returns its kind of entity,
/// or 0 if memory is short.
uint32_t lltok_write_declaration(struct buffer *out, const lltok_entity *entity);

#endif
