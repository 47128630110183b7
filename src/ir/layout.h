// The strings of `target datalayout` and `target triple`.
#ifndef LLTOK_IR_LAYOUT_H
#define LLTOK_IR_LAYOUT_H

#include "ir/ir.h"

/// Some of the string, without its quotes.
struct layout_text {
    const char *at, *end;
};

/// Empty if the module has none.
struct layout_text lltok_layout_of(const struct ir *ir);

struct address_spaces lltok_address_spaces_of(struct layout_text layout);

/// For `addrspace("P")`, or a name that the layout gives. False if there is no such name.
bool lltok_find_address_space(const struct ir *ir, const char *name, size_t size, uint32_t *space);

/// NULL if that release takes the layout. Otherwise it says what is wrong with the part that it
/// stores.
const char *lltok_find_layout_error(struct layout_text layout, llvm_release release,
                                    struct layout_text *part);

enum object_format { FORMAT_OTHER, FORMAT_COFF, FORMAT_PTX };

/// For the row of a `target triple`: what its backend writes.
enum object_format lltok_format_of_triple(const struct ir *ir, uint32_t row);

#endif
