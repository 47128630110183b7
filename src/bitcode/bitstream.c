// Blocks and records, without their meaning.
#include "bitcode/bitstream.h"

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, UNABBREVIATED, FIRST_ABBREVIATION };
enum { LITERAL, FIXED, VARIABLE, ARRAY_OF, CHAR6, BLOB };
enum { OUTER_WIDTH = 2, WIDEST_CHUNK = 32, PEEKED_BITS = 57, SET_BLOCK_ID = 1 };

/// Literals take no bits, so without this limit a tiny record could have any number of fields.
enum { MOST_SCALARS = 64 };

static const char CHAR6_BYTES[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

static uint64_t peek_near_end(reader *self, uint64_t byte) {
    check(self, byte < self->file_size, "the file ends too soon");
    uint8_t padded[8] = {0};
    memcpy(padded, self->file + byte, self->file_size - (size_t)byte);
    return load_eight(padded);
}

/// At least PEEKED_BITS bits. Those past the file's end are zeros.
ALWAYS_INLINE uint64_t peek(reader *self, uint64_t position) {
    uint64_t byte = position / 8;
    bool is_inside = LIKELY(byte + 8 <= self->file_size);
    return (is_inside ? load_eight(self->file + byte) : peek_near_end(self, byte)) >> position % 8;
}

ALWAYS_INLINE uint64_t read_fixed(reader *self, uint64_t *position, unsigned width) {
    uint64_t value = peek(self, *position) & low_ones(width);
    *position += width;
    return value;
}

ALWAYS_INLINE uint64_t read_variable(reader *self, uint64_t *position, unsigned width) {
    uint64_t more = UINT64_C(1) << (width - 1);
    uint64_t chunk = read_fixed(self, position, width);
    uint64_t value = chunk & (more - 1);
    for (unsigned shift = width - 1; chunk & more; shift += width - 1) {
        if (shift >= 64)
            lltok_bc_fail(self, LLTOK_ERROR_DAMAGED, "a number has more than 64 bits");
        chunk = read_fixed(self, position, width);
        value |= (chunk & (more - 1)) << shift;
    }
    return value;
}

/// Most fields have chunks of six bits. How many is hard to predict, so up to four are joined
/// without a branch.
ALWAYS_INLINE uint64_t read_variable6(reader *self, uint64_t *position) {
    uint64_t bits = peek(self, *position);
    uint64_t last_chunks = ~bits & 0x820820;
    if (UNLIKELY(!last_chunks))
        return read_variable(self, position, 6);
    *position += lowest_one(last_chunks) + 1;
    bits &= last_chunks ^ (last_chunks - 1);
    bits = (bits & 0x1F01F) | (bits >> 1 & 0x3E03E0);
    return (bits & 0x3FF) | (bits >> 2 & 0xFFC00);
}

uint64_t lltok_bc_read_size(reader *self, uint64_t *position) {
    return read_variable6(self, position);
}

ALWAYS_INLINE uint64_t read_scalar(reader *self, uint64_t *position,
                                   const struct encoding *encoding) {
    uint64_t value = peek(self, *position) & encoding->mask;
    if (value & encoding->more)
        return encoding->width == 6 ? read_variable6(self, position)
                                    : read_variable(self, position, encoding->width);
    *position += encoding->width;
    return UNLIKELY(encoding->kind == CHAR6) ? (uint8_t)CHAR6_BYTES[value]
                                             : value | encoding->literal;
}

static uint64_t next_word(uint64_t position) {
    return (position + 31) & ~UINT64_C(31);
}

/// Reads a count of items that take at least `width` bits each.
ALWAYS_INLINE size_t read_count(reader *self, uint64_t *position, const struct block *block,
                                unsigned width) {
    uint64_t count = read_variable6(self, position);
    check(self, count <= UINT32_MAX && *position + count * width <= block->extent.end,
          "a record is longer than its block");
    return (size_t)count;
}

static struct encoding read_encoding(reader *self) {
    if (read_fixed(self, &self->position, 1))
        return (struct encoding){.literal = read_variable(self, &self->position, 8)};
    uint8_t kind = (uint8_t)read_fixed(self, &self->position, 3);
    check(self, kind >= FIXED && kind <= BLOB, "an abbreviation has an invalid encoding");
    uint64_t width = kind == CHAR6 ? 6 : 0;
    if (kind == FIXED || kind == VARIABLE) {
        width = read_variable(self, &self->position, 5);
        check(self, width <= WIDEST_CHUNK && (kind == FIXED || width != 1),
              "an abbreviation has an invalid width");
        if (width == 0)
            kind = LITERAL;
    }
    return (struct encoding){.mask = (uint32_t)low_ones((size_t)width),
                             .more = kind == VARIABLE ? UINT32_C(1) << (width - 1) : 0,
                             .width = (uint8_t)width,
                             .kind = kind};
}

static void define_abbreviation(reader *self, struct abbreviations *owner) {
    uint64_t count = read_variable(self, &self->position, 5);
    check_known(self, count <= MOST_SCALARS, "abbreviation of size", count);
    struct abbreviation new = {.scalars.start = (uint32_t)owner->encodings.count};
    while (count-- > 0) {
        struct encoding encoding = read_encoding(self);
        new.is_invalid |= new.has_array || new.has_blob;
        if (encoding.kind == ARRAY_OF && count > 0) {
            count--;
            new.has_array = true;
            new.element = read_encoding(self);
            new.is_invalid |= new.element.width == 0;
        } else if (encoding.kind == ARRAY_OF || encoding.kind == BLOB) {
            new.has_blob = true;
            new.is_invalid |= encoding.kind == ARRAY_OF;
        } else {
            PUSH(self, owner->encodings, encoding);
            new.scalars.size++;
        }
    }
    new.is_invalid |= new.scalars.size == 0;
    PUSH(self, owner->list, new);
}

/// Room for text past the end of `strings`, with a byte before it for a sigil and one after it.
static char *text_room(reader *self, size_t size) {
    RESERVE(self, self->strings, size + 128);
    return self->strings.items + self->strings.count + 1;
}

/// Text skips the array of fields, which would take eight times its size.
static uint64_t read_text(reader *self, uint64_t position, const struct encoding *element,
                          size_t size) {
    char *text = text_room(self, size);
    unsigned width = element->width;
    uint64_t mask = element->mask;
    bool is_char6 = element->kind == CHAR6;
    for (size_t done = 0; done < size; done += 7) {
        uint64_t bits = peek(self, position + done * width);
        if (is_char6)
            for (size_t i = 0; i < 7; i++, bits >>= 6)
                text[done + i] = CHAR6_BYTES[bits & 63];
        else
            for (size_t i = 0; i < 7; i++, bits >>= width)
                text[done + i] = (char)(bits & mask);
    }
    self->text_size = size;
    return position + size * width;
}

struct string_ref lltok_bc_take_text(reader *self) {
    size_t size = fields_left(self);
    char *text = text_room(self, size + self->text_size);
    if (size > 0)
        memmove(text + size, text, self->text_size);
    uint64_t all_bits = 0;
    for (size_t i = 0; i < size; i++) {
        all_bits |= self->field[i];
        text[i] = (char)self->field[i];
    }
    check(self, all_bits <= UINT8_MAX, "a string has a character that is not a byte");
    self->field = self->fields_end;
    return (struct string_ref){text, size + self->text_size};
}

/// Returns the count of fields, with the code.
ALWAYS_INLINE size_t read_unabbreviated(reader *self, uint64_t *position,
                                        const struct block *block) {
    uint64_t code = read_variable6(self, position);
    size_t count = 1 + read_count(self, position, block, 6);
    RESERVE(self, self->fields, count);
    uint64_t *fields = self->fields.items;
    fields[0] = code;
    for (size_t i = 1; i < count; i++)
        fields[i] = read_variable6(self, position);
    return count;
}

/// In a block of names, the text follows the number of what is named.
ALWAYS_INLINE bool is_text(const struct block *block, const struct abbreviation *abbreviation,
                           uint64_t code) {
    return code < 64 && block->text_codes >> code & 1 && abbreviation->element.width <= 8 &&
           abbreviation->element.kind != VARIABLE &&
           (block->extent.id != BLOCK_NAMES || abbreviation->scalars.size > 1);
}

ALWAYS_INLINE size_t read_abbreviated(reader *self, uint64_t *position, const struct block *block,
                                      size_t number) {
    const struct abbreviations *owner = &self->inherited;
    if (number < block->inherited.size) {
        number += block->inherited.start;
    } else {
        owner = &self->local;
        number += block->first_local - block->inherited.size;
        check(self, number < owner->list.count, "a record has an undefined abbreviation");
    }
    const struct abbreviation *abbreviation = &owner->list.items[number];
    check(self, !abbreviation->is_invalid, "a record has an invalid abbreviation");
    const struct encoding *encodings = owner->encodings.items + abbreviation->scalars.start;
    size_t count = abbreviation->scalars.size;
    uint64_t *fields = self->fields.items;
    for (size_t i = 0; i < count; i++)
        fields[i] = read_scalar(self, position, &encodings[i]);

    if (abbreviation->has_array) {
        struct encoding element = abbreviation->element;
        size_t size = read_count(self, position, block, element.width);
        if (is_text(block, abbreviation, fields[0])) {
            *position = read_text(self, *position, &element, size);
            return count;
        }
        RESERVE(self, self->fields, count + size);
        for (fields = self->fields.items; size > 0; size--)
            fields[count++] = read_scalar(self, position, &element);
    } else if (UNLIKELY(abbreviation->has_blob)) {
        size_t size = read_count(self, position, block, 8);
        bool is_expected = block->extent.id == BLOCK_STRING_TABLE ||
                           (block->extent.id == BLOCK_METADATA && fields[0] == METADATA_STRINGS);
        check_known(self, is_expected, "blob in record", fields[0]);
        *position = next_word(*position);
        self->blob = (struct string_ref){(const char *)self->file + *position / 8, size};
        *position = next_word(*position + (uint64_t)size * 8);
    }
    return count;
}

static struct extent read_block_header(reader *self, uint64_t outer_end, const char *if_longer) {
    uint64_t id = read_variable(self, &self->position, 8);
    uint64_t width = read_variable(self, &self->position, 4);
    check(self, id <= UINT32_MAX && width >= 2 && width <= WIDEST_CHUNK,
          "a block has an invalid header");
    self->position = next_word(self->position);
    uint64_t words = read_fixed(self, &self->position, 32);
    struct extent extent = {self->position, self->position + 32 * words, (uint32_t)id,
                            (uint32_t)width};
    check(self, extent.end <= outer_end, if_longer);
    self->position = extent.end;
    return extent;
}

struct extent lltok_bc_read_outer_block(reader *self) {
    self->record_position = self->position;
    check(self, read_fixed(self, &self->position, OUTER_WIDTH) == ENTER_BLOCK,
          "something other than a block follows a module");
    return read_block_header(self, (uint64_t)self->file_size * 8, "the file ends too soon");
}

static void leave(reader *self, const struct block *block) {
    self->position = next_word(self->position);
    check(self, self->position == block->extent.end, "a block does not have its stated size");
    self->local.list.count = block->first_local;
    self->local.encodings.count = block->first_encoding;
}

int lltok_bc_next_entry(reader *self, struct block *block) {
    for (;;) {
        uint64_t position = self->record_position = self->position;
        size_t number = (size_t)read_fixed(self, &position, block->extent.width);
        if (LIKELY(number >= UNABBREVIATED)) {
            self->text_size = 0;
            size_t count = number == UNABBREVIATED ? read_unabbreviated(self, &position, block)
                                                   : read_abbreviated(self, &position, block,
                                                                      number - FIRST_ABBREVIATION);
            check(self, position <= block->extent.end, "a record is longer than its block");
            self->position = position;
            self->field = self->fields.items + 1;
            self->fields_end = self->fields.items + count;
            uint64_t code = self->fields.items[0];
            check_known(self, code <= UINT8_MAX, "record", code);
            return (int)code;
        }
        self->position = position;
        if (number == END_BLOCK) {
            leave(self, block);
            return END_OF_BLOCK;
        }
        if (number == ENTER_BLOCK) {
            self->inner = read_block_header(self, block->extent.end,
                                            "a block is longer than the block around it");
            return INNER_BLOCK;
        }
        define_abbreviation(self, block->extent.id == BLOCK_INFO ? &self->inherited : &self->local);
    }
}

struct block lltok_bc_enter(reader *self, struct extent extent, uint64_t text_codes) {
    self->position = extent.start;
    return (struct block){
        .extent = extent,
        .inherited = extent.id < BLOCK_LIMIT ? self->inherited_by[extent.id] : (struct span){0},
        .first_local = self->local.list.count,
        .first_encoding = self->local.encodings.count,
        .text_codes = text_codes,
    };
}

void lltok_bc_read_block_info(reader *self, struct extent extent) {
    struct block block = lltok_bc_enter(self, extent, 0);
    uint64_t target = BLOCK_LIMIT;
    for (int code = 0; code != END_OF_BLOCK;) {
        size_t first = self->inherited.list.count;
        code = next_record(self, &block);
        if (target < BLOCK_LIMIT && self->inherited.list.count > first) {
            struct span *span = &self->inherited_by[target];
            check_known(self, span->size == 0, "second list of abbreviations for block", target);
            *span = (struct span){(uint32_t)first, (uint32_t)(self->inherited.list.count - first)};
        }
        // The other records only name blocks and records, for llvm-bcanalyzer.
        if (code == SET_BLOCK_ID)
            target = take(self);
    }
}

void lltok_bc_start_file(reader *self, const char *bytes, size_t size) {
    self->file = (const uint8_t *)bytes;
    self->file_size = size;
    self->position = self->record_position = 0;
    self->local.list.count = self->local.encodings.count = 0;
    self->inherited.list.count = self->inherited.encodings.count = 0;
    memset(self->inherited_by, 0, sizeof self->inherited_by);
    RESERVE(self, self->fields, MOST_SCALARS);
}
