// A document's fixed ids without its names, for comparing it with others. The rewriter's renaming
// says what becomes of each name, and this writes the result. It takes ids, so that a document of a
// stored folder and the same one from its source cannot come out differently.
#ifndef LLTOK_TOOLS_ENCODE_MASKED_IDS_H
#define LLTOK_TOOLS_ENCODE_MASKED_IDS_H

#include "support/buffer.h"

enum { FIRST_MASK_ID = 0x8000 }; ///< No vocabulary of fixed ids comes near it.

struct masker;

/// NULL if memory is short.
struct masker *lltok_new_masker(void);
void lltok_free_masker(struct masker *self);

/// In place of the bytes of a name that is masked come two mask ids, which hold its number. The
/// result lasts until the next call. NULL if memory is short.
const struct buffer *lltok_mask_ids(struct masker *self, const uint16_t *ids, size_t count);

#endif
