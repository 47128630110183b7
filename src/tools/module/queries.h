// What the language server asks of a module beyond <lltok/module.h>.
#ifndef LLTOK_TOOLS_MODULE_QUERIES_H
#define LLTOK_TOOLS_MODULE_QUERIES_H

#include <lltok/module.h>

#include "support/buffer.h"
#include "support/string_ref.h"

/// Stores the kind of the entity that a use of this spelling at the offset would name, or else 0.
lltok_status lltok_find_kind_of_name(lltok_module *module, uint64_t offset, const char *text,
                                     size_t length, uint32_t *kind);

/// As lltok_module_find_references(), for the places where other entities name any block of the
/// function at this offset. The `local` of each is that block.
lltok_status lltok_find_foreign_blocks(lltok_module *module, uint64_t function,
                                       const lltok_place **uses);

/// Stores the part of the text in which a name means what it does at the offset.
void lltok_extent_of_names(const lltok_module *module, uint64_t offset, uint64_t *start,
                           uint64_t *end);

/// Stores whether a string in the module at the offset, such as assembly, names this global.
lltok_status lltok_is_named_in_string(lltok_module *module, uint64_t offset, const char *name,
                                      size_t size, bool *is_named);

/// Appends the type of the value that is defined at this place, if it is one and that is known.
lltok_status lltok_spell_type_of(lltok_module *module, lltok_place definition, struct buffer *out);

/// A text that the metadata lacks is empty, and a number is 0.
struct source_line {
    struct string_ref directory, file, function;
    uint32_t line, column;
};

/// Returns whether it wants more. What it is given lasts only for the call.
typedef bool source_line_callback(void *context, const struct source_line *line);

/// Gives the source line of the node that is defined at this offset, and then each call that it was
/// inlined at. Half-typed nodes may make that endless.
lltok_status lltok_list_source_lines(lltok_module *module, uint64_t node,
                                     source_line_callback *on_line, void *context);

struct completion {
    enum { COMPLETES_VALUE, COMPLETES_BLOCK, COMPLETES_OPCODE, COMPLETES_SYMBOL } kind;
    uint32_t entity_kind; ///< Of a symbol.
    uint64_t start;       ///< Of what has been typed, which the word replaces.
    struct string_ref word, type;
};

/// Returns whether it wants more. What it is given lasts only for the call.
typedef bool completion_callback(void *context, const struct completion *completion);

/// Gives the names or opcodes that can stand at the cursor, and start with what is typed before it.
lltok_status lltok_list_completions(lltok_module *module, uint64_t cursor,
                                    completion_callback *on_completion, void *context);

#endif
