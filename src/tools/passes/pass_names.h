// The names by which users know a pass.
#ifndef LLTOK_TOOLS_PASSES_PASS_NAMES_H
#define LLTOK_TOOLS_PASSES_PASS_NAMES_H

#include "support/string_ref.h"

/// Takes `IndVarSimplifyPass` also as `indvar-simplify` and as `indvars`, which is its name in
/// `opt -passes`, and `Loop Strength Reduction (loop-reduce)` by either of its parts.
bool is_pass_named(struct string_ref pass, struct string_ref name);

/// The name in `opt -passes` of a legacy pass, or of one whose name does not follow from its class.
/// Empty for any other.
struct string_ref name_in_pipelines(struct string_ref pass);

#endif
