// Seeded random inputs.
#ifndef LLTOK_TESTS_RANDOM_H
#define LLTOK_TESTS_RANDOM_H

#include "support/buffer.h"

/// A number from 0 to `limit` - 1. `*state` starts as the seed.
size_t random_below(uint64_t *state, size_t limit);

/// Replaces `text` with a mix of regular tokens and fragments aimed at the corners of the rules,
/// and puts a NUL after it. The share of fragments varies, so that kernels get both short and long
/// runs.
void random_ir(uint64_t *state, struct buffer *text);

/// The same, from the words and phrases that give a module its structure.
void random_module(uint64_t *state, struct buffer *text);

#endif
