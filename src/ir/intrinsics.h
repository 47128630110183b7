// The functions that LLVM knows by name: those that start with `llvm.`, and the C library's.
#ifndef LLTOK_IR_INTRINSICS_H
#define LLTOK_IR_INTRINSICS_H

#include "ir/ir.h"

/// Whether it is one that LLVM knows on every target. LLVM gives those their attributes anew
/// whenever it reads a module, and keeps the attributes of a name that it does not know.
bool lltok_is_common_intrinsic(const struct ir *ir, symbol_id symbol);

/// LLVM folds calls of the C library by their names, and emits such calls, whatever the linkage.
/// This knows the likes of `__divti3` and `__memcpy_chk`, and the common functions, each also with
/// an `f` or an `l` at its end.
bool lltok_is_library_function(const struct ir *ir, symbol_id symbol);

#endif
