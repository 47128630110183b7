// cmocka, after the headers that it needs first.
#ifndef LLTOK_TESTS_UNIT_H
#define LLTOK_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/// For tests of sheer size, which would take minutes there.
static inline void skip_under_sanitizers(void) {
    if (getenv("LLTOK_SANITIZED"))
        skip();
}

#endif
