// LLVM 22's own lexer, LLLexer, behind a C interface. Where LLVM is not installed,
// LLTOK_HAS_LLVM is not defined and these functions do not exist.
#ifndef LLTOK_PEERS_LLVM_LEXER_H
#define LLTOK_PEERS_LLVM_LEXER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// These need a NUL at text[size].

/// Runs LLLexer as it is, and returns how many tokens it found.
size_t llvm_count_tokens(const char *text, size_t size);

typedef void llvm_token_function(void *context, size_t offset, size_t length, const char *kind);

/// Runs LLLexer with the four amendments of docs/tokens.md. `kind` is static.
void llvm_each_token(const char *text, size_t size, llvm_token_function *visit, void *context);

/// `value` is a name's or string's bytes, or else the number or the type as LLVM prints it.
typedef void llvm_value_function(void *context, size_t offset, const char *value, size_t size);

/// The same, for the names, strings, ids, integers and types that no amendment touches.
void llvm_each_value(const char *text, size_t size, llvm_value_function *visit, void *context);

#ifdef __cplusplus
}
#endif

#endif
