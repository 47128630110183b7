// The parts of an entity as text, the same however its lines are laid out. None of it is escaped.
#ifndef LLTOK_CLI_SYNTAX_TEXT_H
#define LLTOK_CLI_SYNTAX_TEXT_H

#include <lltok/syntax.h>

#include "support/must.h"

/// The tokens, with one space for whatever lies between two of them.
void put_tokens(struct buffer *out, const lltok_entity *entity, uint32_t first, uint32_t end);

/// As an operand spells it: `%a`, or `%3` also where that is not written. Nothing for LLTOK_NONE.
void put_local(struct buffer *out, const lltok_syntax *syntax, uint32_t local);

#endif
