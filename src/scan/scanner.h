// What tests and benchmarks may ask a scanner beyond the public API.
#ifndef LLTOK_SCAN_SCANNER_H
#define LLTOK_SCAN_SCANNER_H

#include <lltok/scanner.h>

/// How many tokens since the last reset took the reference lexer's path.
uint64_t lltok_tokens_by_reference(const lltok_scanner *scanner);

#endif
