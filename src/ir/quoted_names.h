// The globals that an entity names inside strings: in assembly, and in some attributes, metadata
// and calls. LLVM finds them by their spelling, so it renames none of these along with the global.
#ifndef LLTOK_IR_QUOTED_NAMES_H
#define LLTOK_IR_QUOTED_NAMES_H

#include "ir/view.h"

struct quoted_names {
    struct ir *ir;
    struct buffer *bytes; ///< For the text of a string.
    /// Gets each name that a global may have. The module need not have such a global.
    void (*on_name)(void *context, const char *name, size_t size);
    void *context;
};

/// Goes through the entity's tokens before `end`.
void lltok_find_quoted_names(const struct quoted_names *self, const lltok_entity *entity,
                             uint32_t end);

/// For a token that is no `asm`: whether the strings after it can name globals.
bool lltok_may_lead_to_quoted_names(lltok_kind kind, const char *text, size_t size);

/// False if a look at the row's text shows that it names no global in a string.
bool lltok_may_quote_names(const struct ir *ir, uint32_t row);

#endif
