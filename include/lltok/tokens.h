// All the tokens of a text, kept in little memory, for tools that hold a module open.
//
// Once filled, a token list can be read by many threads at once.
#ifndef LLTOK_TOKENS_H
#define LLTOK_TOKENS_H

#include <lltok/scanner.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lltok_tokens lltok_tokens;

/// Makes an empty list. NULL if memory is short.
LLTOK_API lltok_tokens *lltok_tokens_new(void);

/// Frees a list; NULL is allowed.
LLTOK_API void lltok_tokens_free(lltok_tokens *tokens);

/// Resets the scanner, and replaces the list with the tokens of a whole text. The text is not
/// copied, and lltok_tokens_position() reads it. On failure the list is empty.
LLTOK_API lltok_status lltok_tokens_fill(lltok_tokens *tokens, lltok_scanner *scanner,
                                         const void *text, size_t size);

// For the rest, NULL is an empty list.

LLTOK_API size_t lltok_tokens_count(const lltok_tokens *tokens);

/// The bytes that the list has allocated.
LLTOK_API size_t lltok_tokens_memory(const lltok_tokens *tokens);

/// Returns a token's kind, and stores its offset and length where those pointers are not NULL.
/// Past the last token all three are 0. Takes constant time.
LLTOK_API lltok_kind lltok_tokens_get(const lltok_tokens *tokens, size_t index, uint64_t *offset,
                                      uint32_t *length);

/// The index of the token that holds the byte at `offset`, else of the next token, else the count.
/// Takes logarithmic time.
LLTOK_API size_t lltok_tokens_find(const lltok_tokens *tokens, uint64_t offset);

/// Where a token starts, counted as in a batch. Takes logarithmic time. Past the last token it is
/// LLTOK_ERROR_RANGE.
LLTOK_API lltok_status lltok_tokens_position(const lltok_tokens *tokens, size_t index,
                                             uint64_t *line, uint64_t *column);

#ifdef __cplusplus
}
#endif

#endif
