// What the properties of a head or a statement mean, where their spelling does not tell.
#ifndef LLTOK_IR_PROPERTIES_H
#define LLTOK_IR_PROPERTIES_H

#include "ir/globals.h"

/// Whether it says only what would hold without it, as `external` and `section ""` do.
bool lltok_is_default_property(const struct view *view, const struct property *property);

/// The comdat that a global's property names. NO_SYMBOL if that is the global's own name, and it
/// has only a number.
symbol_id lltok_comdat_of(const struct view *view, const struct property *property);

#endif
