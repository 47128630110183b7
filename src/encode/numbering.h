// Numbers names from 0, in the order in which they first appear.
#ifndef LLTOK_ENCODE_NUMBERING_H
#define LLTOK_ENCODE_NUMBERING_H

#include <lltok/kinds.h>

#include "support/buffer.h"

/// All zeros is an empty one.
struct numbering {
    struct buffer slots; ///< uint32_t: a number plus one, or 0. Their count is a power of two.
    struct buffer entries;
    struct buffer names;
};

/// Stores the number of a token's name. `%a`, `%"a"` and `a:` have one. False if memory is short.
bool lltok_number_name(struct numbering *self, lltok_kind kind, const char *text, size_t length,
                       uint32_t *number);

void lltok_numbering_clear(struct numbering *self);
void lltok_numbering_free(struct numbering *self);

#endif
