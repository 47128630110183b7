// The classes of bytes that stage 1 tells apart. Four bits name one, so a block is four masks.
#ifndef LLTOK_SIMD_CLASSES_H
#define LLTOK_SIMD_CLASSES_H

#include <stddef.h>
#include <stdint.h>

enum { BLOCK_SIZE = 64, PLANE_COUNT = 4 };

// Classes that are asked for together differ in their lowest bits only.
enum byte_class {
    CLASS_SINGLE = 0x0, ///< A token by itself: punctuation or a stray byte.
    CLASS_COLON = 0x1,
    CLASS_SEMICOLON = 0x2,
    CLASS_QUOTE = 0x3,

    CLASS_BLANK = 0x4, ///< 0x4 to 0x7 are white space, and 0x6 and 0x7 end a comment.
    CLASS_CR = 0x6,
    CLASS_LF = 0x7,

    CLASS_ID_SIGIL = 0x8,       ///< `#` and `^` take digits.
    CLASS_METADATA_SIGIL = 0xA, ///< `!` takes name bytes.
    CLASS_VALUE_SIGIL = 0xB,    ///< `%` and `@` take name bytes or a string.

    CLASS_LETTER = 0xC, ///< With `_` and `.`. 0xC to 0xF stick together in a run.
    CLASS_DIGIT = 0xD,
    CLASS_LEAD = 0xE, ///< `-` and `$`: name bytes that, first in a run, give it a meaning.
    CLASS_ODD = 0xF,  ///< `+`, backslash and NUL: a token with one needs a closer look.
};

#pragma GCC visibility push(hidden)
/// The class of each byte.
extern const uint8_t lltok_byte_class[256];
/// The same table for 16-byte shuffles: bit `high` of [plane][low] is that bit of the class of the
/// byte with those two nibbles.
extern const uint8_t lltok_class_planes[PLANE_COUNT][16];
/// The same table for 32-bit words: in [place][byte], bit `place` of each byte is one of its class.
extern const uint32_t lltok_class_bits[8][256];
/// The positions of the ones in each 8-bit mask, lowest first.
_Alignas(16) extern const uint16_t lltok_ones_of[256][8];
#pragma GCC visibility pop

#endif
