// What a module's dump holds besides the bodies of functions, as hashes.
#ifndef LLTOK_TOOLS_PASSES_GLOBALS_H
#define LLTOK_TOOLS_PASSES_GLOBALS_H

#include "tools/passes/history.h"

/// All zeros before the first module. It must not be moved.
struct globals {
    bool has_earlier, out_of_memory;
    uint64_t text, earlier_text;
    /// Of struct symbol_hashes: variables, declarations and the like, in the order of the text.
    struct buffer symbols, earlier_symbols;
};

/// It parses the entity into `syntax`, unless the dump before had the same in its place.
void add_global(struct globals *self, lltok_syntax *syntax, const lltok_entity *entity,
                struct string_ref comment);

/// Compares the dump that has ended with the one before it. Unless `is_adjacent`, passes on
/// functions have changed the module in between.
struct verdict judge_globals(struct globals *self, bool is_adjacent);

/// The dump that is being read is of another module.
void forget_earlier_globals(struct globals *self);

void globals_free(struct globals *self);

#endif
