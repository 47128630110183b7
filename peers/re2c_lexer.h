// The strongest conventional design: a DFA from `re2c -b`, with lltok's kinds and columns. It is
// exact on what compilers print, not on every byte string. Where re2c is not installed,
// LLTOK_HAS_RE2C is not defined and the function does not exist.
#ifndef LLTOK_PEERS_RE2C_LEXER_H
#define LLTOK_PEERS_RE2C_LEXER_H

#include <lltok/kinds.h>

enum { RE2C_BATCH_SIZE = 1024 };

struct re2c_batch {
    size_t count;
    lltok_kind kind[RE2C_BATCH_SIZE];
    uint32_t start[RE2C_BATCH_SIZE];
    uint32_t length[RE2C_BATCH_SIZE];
};

/// Fills the batch from `text`, which a NUL ends. Returns the bytes used: 0 at the end.
size_t re2c_next(const char *text, struct re2c_batch *batch);

#endif
