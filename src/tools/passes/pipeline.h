// Notices where a log goes on to another module, which may have the same name as the one before.
#ifndef LLTOK_TOOLS_PASSES_PIPELINE_H
#define LLTOK_TOOLS_PASSES_PIPELINE_H

#include <lltok/entities.h>

#include "tools/passes/title.h"

/// Which module it is, and how far that has come. All zeros at the start of a log.
struct pipeline {
    uint64_t module_id, source_filename, triple; ///< Hashes, or 0 until the log shows them.
    uint64_t stage, number;
};

/// Takes each title in turn, and says whether the compiler has started over.
bool starts_pipeline(struct pipeline *self, const struct title *title);

/// Takes each `; ModuleID` line.
bool is_new_module_id(struct pipeline *self, struct string_ref line);

/// Takes the entities of each dump of a module. A GPU compiler's host and device modules differ
/// only in their targets.
bool is_of_new_module(struct pipeline *self, const lltok_entity *entity);

#endif
