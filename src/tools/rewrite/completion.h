// Makes a module of a fragment, by declaring what it uses and does not define.
#ifndef LLTOK_TOOLS_REWRITE_COMPLETION_H
#define LLTOK_TOOLS_REWRITE_COMPLETION_H

#include "ir/function.h"
#include "support/number_set.h"
#include "tools/rewrite/editor.h"

/// A symbol without a definition, and what its most telling use says of it.
struct undefined {
    symbol_id symbol;
    uint32_t row, token; ///< Its first use, or the first that needs its definition.
    struct global global;
    uint8_t evidence;
    bool is_thread_local;
    bool is_unknown; ///< It cannot be declared.
};

/// Start with zeros, and set the editor.
struct completion {
    struct editor *editor;
    struct number_set symbols;
    struct buffer list;      ///< Of struct undefined, for each of those.
    symbol_id first_unknown; ///< The first in the text that cannot be declared.
    struct function function;
    struct term_parser terms;
    struct span type; ///< The latest among the terms.
};

/// Adds a row for each declaration to the module, which has been bound.
void lltok_complete_module(struct completion *self);

/// Only its line and column count.
struct position lltok_place_of_unknown(const struct completion *self, symbol_id symbol);

void lltok_free_completion(struct completion *self);

#endif
