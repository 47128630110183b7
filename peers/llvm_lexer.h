// LLVM 22's own lexer, LLLexer, behind a C interface. Where LLVM is not installed,
// LLTOK_HAS_LLVM is not defined and these functions do not exist.
#ifndef LLTOK_PEERS_LLVM_LEXER_H
#define LLTOK_PEERS_LLVM_LEXER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Both functions need a NUL at text[size].

/// Runs LLLexer as it is, and returns how many tokens it found.
size_t llvm_count_tokens(const char *text, size_t size);

typedef void llvm_token_function(void *context, size_t offset, size_t length, const char *kind);

/// Runs LLLexer with the four amendments of docs/tokens.md. `kind` is static.
void llvm_each_token(const char *text, size_t size, llvm_token_function *visit, void *context);

#ifdef __cplusplus
}
#endif

#endif
