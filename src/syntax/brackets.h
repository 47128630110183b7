// Passes over tokens whose structure does not matter, and lists the names among them.
#ifndef LLTOK_SYNTAX_BRACKETS_H
#define LLTOK_SYNTAX_BRACKETS_H

#include "lex/kinds/grammar.h"
#include "syntax/tables.h"

/// Whether a statement or a label starts here, whatever the text before it has left open.
bool lltok_is_statement_boundary(const lltok_kind *at);

/// Whether the token is such a boundary, or the brace that ends the entity.
bool lltok_is_past_statement(const lltok_entity *entity, uint32_t token);

/// Of the tokens before `end` that start a statement or a label, the first past an offset, or else
/// the last. 0 if there is none after the first token.
uint32_t lltok_find_statement_past(const lltok_entity *entity, size_t offset, uint32_t end);

/// How deep they nest. The tokens may start inside some.
int64_t lltok_depth_of_brackets(const lltok_entity *entity);

/// Lists the token if it is a name. It must not be an instruction's own operand.
void lltok_note_name(struct syntax *self, const lltok_kind *at);

/// From an opening bracket, returns the token after the one that closes it. If the statement ends
/// before that, or brackets do not match, it fails.
const lltok_kind *lltok_read_brackets(struct syntax *self, const lltok_kind *at);

/// The same, without listing names.
const lltok_kind *lltok_skip_brackets(const lltok_kind *at);

#endif
