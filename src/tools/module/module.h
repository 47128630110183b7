// The inside of a module: editable text over an `ir`.
//
//   segment      a few kilobytes of text, with its lines
//   contents     all segments, their sections, and the modules that those make
//   cutter       makes segments and rows of a source, with the help of repair and logs
//   edit         chooses the segments that an edit replaces
//   changes      says which sections have to be checked again after that
//   diagnostics  checks those
//   search       names, definitions and references
//   queries      types and source positions, for the language server
//   completion   what can stand at the cursor
#ifndef LLTOK_TOOLS_MODULE_MODULE_H
#define LLTOK_TOOLS_MODULE_MODULE_H

#include <lltok/module.h>

#include "tools/module/contents.h"

struct lltok_module {
    struct contents *contents;
    size_t segment_size; ///< What cuts aim at. No answer depends on it.
    lltok_edition edition;
    const char *kernel;
    struct buffer places, messages; ///< The results of the latest search.
    lltok_syntax *gap_syntax;
    struct entity gap;
};

/// NULL if memory is short.
const lltok_syntax *lltok_read_row(struct contents *contents, struct row_reader *reader,
                                   uint32_t row);

/// Gives each section of this one's module the module's first release and pointer token.
struct sections lltok_enter_module(struct contents *contents, struct section *section);

/// After that, makes the `ir` ready to say what the section's rows mean.
void lltok_prepare_meanings(struct contents *contents, struct section *section);

/// Both of those for the section at the offset. Returns its last row that starts at or before the
/// offset, or LLTOK_NONE.
uint32_t lltok_enter_row(struct contents *contents, uint64_t offset);

/// Appends the type, or the start of a long one. Nothing for NO_ID.
void lltok_spell_short_type(struct ir *ir, ir_id type, struct buffer *out);

void lltok_add_place(lltok_module *module, lltok_place place);

/// Ends a search, and stores the first of its places.
lltok_status lltok_give_places(lltok_module *module, const lltok_place **first);

#endif
