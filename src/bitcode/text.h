// Writes text. Short pieces are copied at a fixed size, into slack that every buffer has.
#ifndef LLTOK_BITCODE_TEXT_H
#define LLTOK_BITCODE_TEXT_H

#include "bitcode/reader.h"
#include "support/decimal.h"

enum { TEXT_SLACK = 64, SHORT_COPY = 32 };

struct spelling {
    char text[47];
    uint8_t size;
};
extern const struct spelling lltok_bc_spellings[];

/// Makes room for `size` bytes and the slack after them, and returns where they go.
char *lltok_bc_grow_text(reader *self, size_t size);

/// Empties the text, and keeps its memory.
void lltok_bc_clear_text(reader *self, struct text *text);

/// Moves the text since `start` to `strings`.
struct span lltok_bc_keep(reader *self, size_t start);

/// As the inside of a string literal.
void lltok_bc_put_escaped(reader *self, struct string_ref bytes);

/// Keeps a name after its sigil, in quotes if it needs them.
struct span lltok_bc_keep_name(reader *self, char sigil, struct string_ref name);

/// Keeps the name of a kind of metadata or of named metadata, after its `!`.
struct span lltok_bc_keep_metadata_name(reader *self, struct string_ref name);

/// An integer of `bits` bits, from signed fields of 64 each, the lowest first. Those that are left
/// out are zeros.
void lltok_bc_put_wide(reader *self, const uint64_t *fields, size_t count, uint64_t bits,
                       bool is_signed);

/// A floating-point number of that type's code, from the halves of its bits.
void lltok_bc_put_float(reader *self, unsigned code, uint64_t low, uint64_t high);

ALWAYS_INLINE size_t text_size(const reader *self) {
    return (size_t)(self->out.at - self->out.start);
}

static inline void check_text_size(reader *self, uint64_t size) {
    if (size > self->text_limit)
        lltok_bc_fail(self, LLTOK_ERROR_TOO_LARGE, "the text is too large for the module's size");
}

ALWAYS_INLINE void swap_text(reader *self, struct text *other) {
    struct text out = self->out;
    self->out = *other;
    *other = out;
}

/// Where TEXT_SLACK bytes may be written.
ALWAYS_INLINE char *short_room(reader *self) {
    return LIKELY(self->out.at <= self->out.limit) ? self->out.at : lltok_bc_grow_text(self, 0);
}

/// Where `size` bytes and TEXT_SLACK more may be written.
ALWAYS_INLINE char *long_room(reader *self, size_t size) {
    bool fits = (ptrdiff_t)size <= self->out.limit - self->out.at;
    return LIKELY(fits) ? self->out.at : lltok_bc_grow_text(self, size);
}

ALWAYS_INLINE void put_bytes(reader *self, const char *bytes, size_t size) {
    char *at = size <= TEXT_SLACK ? short_room(self) : long_room(self, size);
    memcpy(at, bytes, size);
    self->out.at = at + size;
}

ALWAYS_INLINE void put(reader *self, const char *string) {
    put_bytes(self, string, strlen(string));
}

ALWAYS_INLINE void put_char(reader *self, char byte) {
    put_bytes(self, &byte, 1);
}

/// The comma before each item of a list but the first.
ALWAYS_INLINE void put_comma(reader *self, size_t item) {
    char *at = short_room(self);
    at[0] = ',';
    at[1] = ' ';
    self->out.at = at + (item > 0 ? 2 : 0);
}

ALWAYS_INLINE void put_word(reader *self, lltok_kind word) {
    char *at = short_room(self);
    memcpy(at, &lltok_bc_spellings[word], sizeof(struct spelling));
    self->out.at = at + lltok_bc_spellings[word].size;
}

/// A space and the word, or nothing for 0.
ALWAYS_INLINE void put_optional(reader *self, lltok_kind word) {
    if (word) {
        put(self, " ");
        put_word(self, word);
    }
}

ALWAYS_INLINE void put_span(reader *self, struct span span) {
    const char *text = self->strings.items + span.start;
    if (LIKELY(span.size <= SHORT_COPY)) {
        char *at = short_room(self);
        memcpy(at, text, SHORT_COPY);
        self->out.at = at + span.size;
    } else {
        char *at = long_room(self, span.size);
        for (size_t i = 0; i < span.size; i += SHORT_COPY)
            memcpy(at + i, text + i, SHORT_COPY);
        self->out.at = at + span.size;
    }
}

/// Makes all eight digits at once, since the lengths of numbers are hard to predict. It may write
/// past the end that it returns.
ALWAYS_INLINE char *write_number(char *at, uint64_t number) {
    if (UNLIKELY(number >= 100000000))
        return write_decimal(at, number);
    uint64_t digits = number / 10000 | number % 10000 << 32;
    uint64_t upper = digits * 10486 >> 20 & 0x7F0000007FU;
    digits = upper | (digits - 100 * upper) << 16;
    upper = digits * 103 >> 10 & 0x000F000F000F000FU;
    digits = upper | (digits - 10 * upper) << 8;
    unsigned zeros = lowest_one(digits | UINT64_C(1) << 56) / 8;
    digits = little_endian((digits | 0x3030303030303030U) >> 8 * zeros);
    memcpy(at, &digits, sizeof digits);
    return at + 8 - zeros;
}

ALWAYS_INLINE void put_unsigned(reader *self, uint64_t number) {
    self->out.at = write_number(short_room(self), number);
}

/// The number is in two's complement.
ALWAYS_INLINE void put_signed(reader *self, uint64_t number) {
    char *at = short_room(self);
    *at = '-';
    bool is_negative = number >> 63;
    self->out.at = write_number(at + is_negative, is_negative ? -number : number);
}

/// `bits` is from 1 to 64.
ALWAYS_INLINE uint64_t sign_extend(uint64_t number, uint64_t bits) {
    uint64_t sign = UINT64_C(1) << (bits - 1);
    return ((number & (2 * sign - 1)) ^ sign) - sign;
}

ALWAYS_INLINE void put_quoted(reader *self, struct string_ref bytes) {
    put(self, "\"");
    lltok_bc_put_escaped(self, bytes);
    put(self, "\"");
}

ALWAYS_INLINE struct string_ref bytes_of(const reader *self, struct span span) {
    return (struct string_ref){self->strings.items + span.start, span.size};
}

/// Keeps the sigil and the number of something that has no name.
ALWAYS_INLINE struct span keep_number(reader *self, char sigil, uint32_t number) {
    RESERVE(self, self->strings, 2 * (size_t)SHORT_COPY);
    char *start = self->strings.items + self->strings.count;
    *start = sigil;
    struct span span = {(uint32_t)self->strings.count,
                        (uint32_t)(write_number(start + 1, number) - start)};
    self->strings.count += span.size;
    return span;
}

static inline struct span keep_quoted(reader *self, struct string_ref bytes) {
    size_t start = text_size(self);
    put_quoted(self, bytes);
    return lltok_bc_keep(self, start);
}

#endif
