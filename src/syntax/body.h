// Reads a function's blocks and statements.
#ifndef LLTOK_SYNTAX_BODY_H
#define LLTOK_SYNTAX_BODY_H

#include "syntax/tables.h"

/// The range has neither of the body's braces. It may go on where the last one ended.
void lltok_read_body(struct syntax *self, struct range body, bool is_continued);

/// Adds the instruction that has this opcode, if one has, to empty tables.
void lltok_read_only_instruction(struct syntax *self, const lltok_kind *opcode);

/// Reads a whole entity as PARSE_METADATA asks.
void lltok_read_only_metadata(struct syntax *self);

#endif
