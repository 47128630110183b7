// Where the attributes of a function, and of the calls in it, are written.
#ifndef LLTOK_SYNTAX_ATTRIBUTES_H
#define LLTOK_SYNTAX_ATTRIBUTES_H

#include "syntax/tables.h"

/// Gets an attribute with its arguments, or a group's number.
typedef void attribute_callback(void *context, struct range attribute);

/// Leaves out the attributes that say how a value is passed, and those that a verifier asks for.
void lltok_list_optional_attributes(const lltok_syntax *syntax, attribute_callback *on_attribute,
                                    void *context);

#endif
