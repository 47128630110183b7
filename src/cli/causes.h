// Why a token is wrong, in the words of messages.
#ifndef LLTOK_CLI_CAUSES_H
#define LLTOK_CLI_CAUSES_H

#include <lltok/kinds.h>

/// For an error token or an unknown word. The token's text should follow the first two.
static inline const char *cause_of_token(lltok_kind kind) {
    static const char *const CAUSES[] = {
        [LLTOK_KIND_PLAIN_WORD] = "unknown word",
        [LLTOK_KIND_ERROR_STRAY_BYTE] = "stray",
        [LLTOK_KIND_ERROR_STRAY_SLASH] = "stray '/': comments start with ';' or '/*'",
        [LLTOK_KIND_ERROR_UNCLOSED_STRING] = "the string is never closed",
        [LLTOK_KIND_ERROR_UNCLOSED_COMMENT] = "the comment is never closed",
        [LLTOK_KIND_ERROR_NUL_IN_NAME] = "a name cannot hold a NUL byte",
        [LLTOK_KIND_ERROR_HEX_PREFIX] = "no hex digits follow '0x'",
        [LLTOK_KIND_ERROR_FLOAT_RANGE] = "the value does not fit a 16-bit float",
        [LLTOK_KIND_ERROR_INTEGER_WIDTH] = "an integer type's width must be 1 to 8388608",
    };
    return CAUSES[kind];
}

#endif
