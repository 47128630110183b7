// Notices damage that leaves the tokens exact, and all that is built on them doubtful.
#ifndef LLTOK_LOG_DOUBT_H
#define LLTOK_LOG_DOUBT_H

#include <lltok/scanner.h>

#include "support/position.h"

struct doubt {
    const char *cause; ///< Static. NULL if there is no doubt.
    struct position position;
};

/// For a text in which the sieve has found no IR.
#define NO_IR_DOUBT                                                                                \
    ((struct doubt){"this may not be LLVM IR: no line starts a function, a global or the like",    \
                    FIRST_POSITION})

/// The first doubt in a batch that a scanner has filled.
struct doubt lltok_find_doubt(const lltok_batch *batch);

enum { DOUBT_SIZE = 200 };

/// The place and the cause.
void lltok_describe_doubt(struct doubt doubt, char text[DOUBT_SIZE]);

#endif
