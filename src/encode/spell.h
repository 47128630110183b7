// Writes the ids of tokens.
#ifndef LLTOK_ENCODE_SPELL_H
#define LLTOK_ENCODE_SPELL_H

#include "encode/vocabulary.h"
#include "support/buffer.h"

#include <simde/x86/sse2.h>

/// How far past a text these functions may read, and past their ids they may write.
enum { SPELLING_OVERRUN = 32 };

/// Needs room for `length` + 1 ids. Returns the end of them.
uint16_t *lltok_spell_token(uint16_t *out, lltok_kind kind, const char *text, uint32_t length);

/// Appends the batch's tokens, and the line breaks of its text. False if memory is short.
bool lltok_spell_batch(struct buffer *ids, const lltok_batch *batch);

/// Appends one id for each kind. False if memory is short.
bool lltok_spell_kinds(struct buffer *ids, const lltok_kind *kinds, size_t count);

ALWAYS_INLINE uint64_t line_feeds_in_sixteen(const char *text) {
    return (unsigned)simde_mm_movemask_epi8(
        simde_mm_cmpeq_epi8(simde_mm_loadu_si128((const void *)text), simde_mm_set1_epi8('\n')));
}

/// Whether a line break after this token would become a part of it.
ALWAYS_INLINE bool swallows_line_break(lltok_kind kind, uint32_t length) {
    return kind == LLTOK_KIND_ERROR_UNCLOSED_STRING || kind == LLTOK_KIND_ERROR_UNCLOSED_COMMENT ||
           (kind == LLTOK_KIND_ERROR_STRAY_SLASH && length == 1);
}

#endif
