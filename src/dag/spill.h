// LLVM prints all of a function that is in the constant pool, so its node spills over many lines.
// This puts the node on one line, with only the function's header. All zeros is no spill.
#ifndef LLTOK_DAG_SPILL_H
#define LLTOK_DAG_SPILL_H

#include "dag/text.h"

struct spill {
    uint64_t line; ///< Where the node starts; 0 if none is open.
    struct buffer node;
    bool has_header;
};

/// For a text that did not parse. False if it does not end in the first line of a function.
bool spill_open(struct spill *spill, struct text text, uint64_t line);

/// Takes the next line. True if that makes `node` whole.
bool spill_continue(struct spill *spill, struct text line);

#endif
