// Blocks and records, without their meaning.
#ifndef LLTOK_BITCODE_BITSTREAM_H
#define LLTOK_BITCODE_BITSTREAM_H

#include "bitcode/reader.h"

/// A block that is being read.
struct block {
    struct extent extent;
    struct span inherited;              ///< Its abbreviations from the block of block information.
    size_t first_local, first_encoding; ///< Where its own start.
    uint64_t text_codes;                ///< A bit for each record that is read by take_text().
};

/// What comes in place of a record's code.
enum { END_OF_BLOCK = -1, INNER_BLOCK = -2 };

/// Starts on a bitcode file, with no abbreviations.
void lltok_bc_start_file(reader *self, const char *bytes, size_t size);

/// Reads the header of a block that is in no other, at `position`, and moves past the block.
struct extent lltok_bc_read_outer_block(reader *self);

struct block lltok_bc_enter(reader *self, struct extent extent, uint64_t text_codes);

/// Reads a record and returns its code. An inner block is stored in `inner` and skipped. Entering
/// that and reading it to its end leaves the position where it was.
int lltok_bc_next_entry(reader *self, struct block *block);

/// Reads the abbreviations that other blocks inherit.
void lltok_bc_read_block_info(reader *self, struct extent extent);

/// Takes the rest of the record as text, which must start at this field if the record's code is
/// among `text_codes`. The text lies one byte past the end of `strings`, until they next change.
struct string_ref lltok_bc_take_text(reader *self);

/// Reads one of the sizes that stand before a block's metadata strings.
uint64_t lltok_bc_read_size(reader *self, uint64_t *position);

#define CODE_BIT(code) (UINT64_C(1) << (code))

/// For a block that holds no others.
ALWAYS_INLINE int next_record(reader *self, struct block *block) {
    int code = lltok_bc_next_entry(self, block);
    check_known(self, code != INNER_BLOCK, "inner block", self->inner.id);
    return code;
}

ALWAYS_INLINE size_t fields_left(const reader *self) {
    return (size_t)(self->fields_end - self->field);
}

ALWAYS_INLINE bool has_field(const reader *self) {
    return self->field != self->fields_end;
}

ALWAYS_INLINE uint64_t take(reader *self) {
    check(self, has_field(self), "a record is too short");
    return *self->field++;
}

/// For a field that older releases lack.
ALWAYS_INLINE uint64_t take_or_zero(reader *self) {
    return has_field(self) ? *self->field++ : 0;
}

ALWAYS_INLINE uint32_t narrow(reader *self, uint64_t field) {
    check(self, field <= MOST_ROWS, "a field is out of range");
    return (uint32_t)field;
}

ALWAYS_INLINE uint32_t take_index(reader *self) {
    return narrow(self, take(self));
}

ALWAYS_INLINE bool to_flag(reader *self, uint64_t field) {
    check_known(self, field <= 1, "value of a flag:", field);
    return field;
}

/// Signed fields have the sign in their lowest bit. Minus zero stands for the least number.
ALWAYS_INLINE uint64_t to_signed(uint64_t field) {
    return field == 1 ? UINT64_C(1) << 63 : field & 1 ? -(field >> 1) : field >> 1;
}

/// A field that nothing took is one that a later release added.
ALWAYS_INLINE void end_record(reader *self, int code) {
    check_known(self, !has_field(self), "extra operand in record", (uint64_t)code);
}

#endif
