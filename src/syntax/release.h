// What a text's words tell of the releases that can read it.
#ifndef LLTOK_SYNTAX_RELEASE_H
#define LLTOK_SYNTAX_RELEASE_H

#include <lltok/syntax.h>

#include "lex/kinds/releases.h"

/// No release before this one reads the entity. Only the words that compilers often write count.
llvm_release lltok_first_release_of(const lltok_entity *entity);

/// The last release that has the word, or 0 if the newest still does.
llvm_release lltok_last_release_of(lltok_kind word);

enum pointer_syntax { NO_POINTERS, OPAQUE_POINTERS, TYPED_POINTERS };

/// Whether the entity's first pointer type is written as `ptr` or as `i8*`.
enum pointer_syntax lltok_pointer_syntax_of(const lltok_entity *entity);

// Release 9 brought numbered labels and parameters. An entity may show neither side of it.

bool lltok_needs_release_9(const lltok_entity *entity);

/// The syntax must have its details.
bool lltok_predates_release_9(const lltok_syntax *syntax);

#endif
