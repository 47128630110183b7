// What a token stands for. Each function takes the kind and the whole text of one token.
//
// A token that has no such value is LLTOK_ERROR_ARGUMENT, and a number that does not fit is
// LLTOK_ERROR_RANGE. On failure nothing is stored.
#ifndef LLTOK_VALUES_H
#define LLTOK_VALUES_H

#include <lltok/kinds.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The bytes of a name, label or string: no sigil, colon or quotes, and escapes decoded. `bytes`
/// needs room for `length` bytes. They are not terminated, and may hold NUL.
LLTOK_API lltok_status lltok_value_bytes(lltok_kind kind, const char *text, size_t length,
                                         char *bytes, size_t *size);

/// The number in `%1`, `@1`, `!1`, `#1`, `^1` or `1:`.
LLTOK_API lltok_status lltok_value_id(lltok_kind kind, const char *text, size_t length,
                                      uint64_t *id);

/// An integer literal. As in LLVM, the highest set bit of `s0x...` is its sign: `s0x0F` is -1.
LLTOK_API lltok_status lltok_value_signed(lltok_kind kind, const char *text, size_t length,
                                          int64_t *value);

/// The same for a literal that is not negative.
LLTOK_API lltok_status lltok_value_unsigned(lltok_kind kind, const char *text, size_t length,
                                            uint64_t *value);

/// The bits of an integer type `iN` or a byte type `bN`.
LLTOK_API lltok_status lltok_value_width(lltok_kind kind, const char *text, size_t length,
                                         uint32_t *bits);

#ifdef __cplusplus
}
#endif

#endif
