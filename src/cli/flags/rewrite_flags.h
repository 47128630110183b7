// The flags that `print` and `extract` share.
#ifndef LLTOK_CLI_FLAGS_REWRITE_FLAGS_H
#define LLTOK_CLI_FLAGS_REWRITE_FLAGS_H

#include <popt.h>
#include <stdint.h>

/// --strip, --normalize, --standalone, --recursive, --complete and --color.
extern const struct poptOption REWRITE_FLAGS[];

/// The rewriter's flags that the user has asked for.
uint32_t given_rewrite_flags(void);

#endif
