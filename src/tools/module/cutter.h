// Cuts a source into segments, and finds the rows and sections of each.
#ifndef LLTOK_TOOLS_MODULE_CUTTER_H
#define LLTOK_TOOLS_MODULE_CUTTER_H

#include "tools/module/module.h"
#include "tools/module/source.h"

/// Makes segments of all of the source, which starts at `offset` in the text, and grows where its
/// end is no place for a cut. The rows are added to the `ir`, but not bound.
lltok_status lltok_cut_source(const lltok_module *module, struct contents *contents,
                              struct source *source, uint64_t offset, struct cut_text *made);

#endif
