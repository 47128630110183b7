// Splits a text into entities, and parses each.
#ifndef LLTOK_TESTS_ENTITIES_H
#define LLTOK_TESTS_ENTITIES_H

#include "tests/support/scan.h"

typedef void syntax_visitor(void *context, lltok_syntax *syntax);

/// With the newest edition. `kinds` is as for LLTOK_SPLITTER_KINDS.
void each_syntax(const char *text, size_t size, struct scan_plan plan, uint64_t kinds,
                 syntax_visitor *visit, void *context);

#endif
