// Ends the program, saying where, unless lexers agree on an input.
#ifndef LLTOK_TESTS_AGREEMENT_H
#define LLTOK_TESTS_AGREEMENT_H

#include "tests/support/scan.h"

struct input {
    const char *name;
    const char *text; ///< With a NUL after it.
    size_t size;
};

extern size_t tokens_compared;

/// Every kernel, fed as the plan says, must match the reference lexer fed all at once.
void expect_agreement(const struct input *input, struct scan_plan plan);

/// The same for the default plan and a random one.
void expect_agreement_at_random(const struct input *input, uint64_t *random_state);

/// Exists only where LLTOK_HAS_LLVM is defined.
void expect_agreement_with_llvm(const struct input *input);

#endif
