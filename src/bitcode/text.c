// Writes names, strings and wide integers.
#include "bitcode/text.h"

#include "bitcode/bitstream.h"
#include "support/ascii.h"

const struct spelling lltok_bc_spellings[] = {
#define FACTS(kind, edition, name, ...) [kind] = {name, sizeof(name) - 1},
#include "lex/kinds/facts.inc"
#undef FACTS
};

static void set_limit(const reader *self, struct text *text) {
    size_t usable = text->capacity - TEXT_SLACK;
    text->limit = text->start + (usable < self->text_limit ? usable : (size_t)self->text_limit);
}

static void resize(reader *self, struct text *text, size_t capacity) {
    size_t size = text->start ? (size_t)(text->at - text->start) : 0;
    char *start = realloc(text->start, capacity);
    if (!start)
        lltok_bc_fail(self, LLTOK_ERROR_MEMORY, lltok_status_message(LLTOK_ERROR_MEMORY));
    *text = (struct text){.start = start, .at = start + size, .capacity = capacity};
    set_limit(self, text);
}

void lltok_bc_clear_text(reader *self, struct text *text) {
    if (!text->start)
        resize(self, text, 1024);
    text->at = text->start;
    set_limit(self, text);
}

char *lltok_bc_grow_text(reader *self, size_t size) {
    uint64_t needed = (uint64_t)text_size(self) + size;
    check_text_size(self, needed);
    resize(self, &self->out, (size_t)(needed + needed / 2) + TEXT_SLACK);
    return self->out.at;
}

struct span lltok_bc_keep(reader *self, size_t start) {
    size_t size = text_size(self) - start;
    spend(self, size);
    RESERVE(self, self->strings, size + SHORT_COPY);
    struct span span = {(uint32_t)self->strings.count, (uint32_t)size};
    self->out.at -= size;
    memcpy(self->strings.items + span.start, self->out.at, size);
    self->strings.count += size;
    return span;
}

typedef uint8_t sixteen __attribute__((vector_size(16)));

ALWAYS_INLINE sixteen load_sixteen(const char *bytes) {
    sixteen vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

ALWAYS_INLINE bool has_any(sixteen marks) {
    uint64_t halves[2];
    memcpy(halves, &marks, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

// These two take a byte or a vector of bytes.
#define NEEDS_ESCAPE(c) (((c) < ' ') | ((c) > '~') | ((c) == '"') | ((c) == '\\'))
#define NEEDS_QUOTES(c)                                                                            \
    (((((c) | 0x20) < 'a') | (((c) | 0x20) > 'z')) & (((c) < '-') | ((c) > '9') | ((c) == '/')) &  \
     ((c) != '_'))

ALWAYS_INLINE char *write_hex_escape(char *at, uint8_t byte) {
    at[0] = '\\';
    at[1] = "0123456789ABCDEF"[byte >> 4];
    at[2] = "0123456789ABCDEF"[byte & 15];
    return at + 3;
}

/// Takes at most sixteen bytes.
static void put_few_escaped(reader *self, const char *bytes, size_t size) {
    char *at = short_room(self);
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)bytes[i];
        if (!NEEDS_ESCAPE(byte)) {
            *at++ = (char)byte;
        } else if (byte == '\\') {
            *at++ = '\\';
            *at++ = '\\';
        } else {
            at = write_hex_escape(at, byte);
        }
    }
    self->out.at = at;
}

void lltok_bc_put_escaped(reader *self, struct string_ref bytes) {
    size_t done = 0;
    for (; done + 16 <= bytes.size; done += 16) {
        sixteen vector = load_sixteen(bytes.data + done);
        if (has_any((sixteen)NEEDS_ESCAPE(vector)))
            put_few_escaped(self, bytes.data + done, 16);
        else
            put_bytes(self, (const char *)&vector, 16);
    }
    size_t rest = bytes.size - done;
    if (done > 0) {
        // If the last sixteen bytes are plain, those of them that were written are written again.
        sixteen vector = load_sixteen(bytes.data + bytes.size - 16);
        if (!has_any((sixteen)NEEDS_ESCAPE(vector))) {
            self->out.at -= 16 - rest;
            put_bytes(self, (const char *)&vector, 16);
            return;
        }
    }
    put_few_escaped(self, bytes.data + done, rest);
}

static bool needs_quotes(struct string_ref name) {
    bool found = is_digit(name.data[0]);
    if (name.size < 16) {
        for (size_t i = 0; i < name.size; i++)
            found |= NEEDS_QUOTES((uint8_t)name.data[i]);
        return found;
    }
    sixteen vector = load_sixteen(name.data + name.size - 16);
    sixteen marks = (sixteen)NEEDS_QUOTES(vector);
    for (size_t i = 0; i + 16 < name.size; i += 16) {
        vector = load_sixteen(name.data + i);
        marks |= (sixteen)NEEDS_QUOTES(vector);
    }
    return found || has_any(marks);
}

struct span lltok_bc_keep_name(reader *self, char sigil, struct string_ref name) {
    check(self, name.size > 0, "a name is empty");
    size_t start = text_size(self);
    if (needs_quotes(name)) {
        put_char(self, sigil);
        put_quoted(self, name);
        return lltok_bc_keep(self, start);
    }
    // Text from a record is in its place already, with room around it.
    if (name.data != self->strings.items + self->strings.count + 1) {
        spend(self, name.size);
        RESERVE(self, self->strings, 1 + name.size + SHORT_COPY);
        memcpy(self->strings.items + self->strings.count + 1, name.data, name.size);
    }
    struct span span = {(uint32_t)self->strings.count, (uint32_t)name.size + 1};
    self->strings.items[span.start] = sigil;
    self->strings.count += span.size;
    return span;
}

struct span lltok_bc_keep_metadata_name(reader *self, struct string_ref name) {
    check(self, name.size > 0, "a name is empty");
    size_t start = text_size(self);
    put(self, "!");
    for (size_t i = 0; i < name.size; i++) {
        uint8_t byte = (uint8_t)name.data[i];
        if (is_name_byte(byte) && (i > 0 || !is_digit(byte)))
            put_char(self, (char)byte);
        else
            self->out.at = write_hex_escape(short_room(self), byte);
    }
    return lltok_bc_keep(self, start);
}

static void negate(uint32_t *limbs, size_t count) {
    uint64_t carry = 1;
    for (size_t i = 0; i < count; i++, carry >>= 32) {
        carry += ~limbs[i];
        limbs[i] = (uint32_t)carry;
    }
}

/// Destroys the limbs. The digits are made from the last, nine for each division.
static void put_limbs(reader *self, uint32_t *limbs, size_t count) {
    while (count > 1 && limbs[count - 1] == 0)
        count--;
    spend(self, (uint64_t)count * count);
    size_t room = 10 * count + 9;
    char *start = long_room(self, room), *end = start + room, *at = end;
    while (count > 0) {
        uint64_t rest = 0;
        for (size_t i = count; i-- > 0; rest %= 1000000000) {
            rest = rest << 32 | limbs[i];
            limbs[i] = (uint32_t)(rest / 1000000000);
        }
        for (int i = 0; i < 9; i++, rest /= 10)
            *--at = (char)('0' + rest % 10);
        count -= limbs[count - 1] == 0;
    }
    while (at < end - 1 && *at == '0')
        at++;
    memmove(start, at, (size_t)(end - at));
    self->out.at = start + (end - at);
}

void lltok_bc_put_wide(reader *self, const uint64_t *fields, size_t count, uint64_t bits,
                       bool is_signed) {
    check(self, count > 0 && bits > 0 && count - 1 <= (bits - 1) / 64,
          "an integer does not have the size of its type");
    uint64_t top = to_signed(fields[count - 1]), top_bits = bits - 64 * (count - 1);
    is_signed &= top_bits <= 64;
    if (top_bits < 64)
        top = is_signed ? sign_extend(top, top_bits) : top & low_ones((size_t)top_bits);
    if (count == 1) {
        if (is_signed)
            put_signed(self, top);
        else
            put_unsigned(self, top);
        return;
    }
    spend(self, count);
    RESERVE(self, self->limbs, 2 * count);
    uint32_t *limbs = self->limbs.items;
    for (size_t i = 0; i < count; i++) {
        uint64_t field = i + 1 < count ? to_signed(fields[i]) : top;
        limbs[2 * i] = (uint32_t)field;
        limbs[2 * i + 1] = (uint32_t)(field >> 32);
    }
    if (is_signed && top >> 63) {
        put(self, "-");
        negate(limbs, 2 * count);
    }
    put_limbs(self, limbs, 2 * count);
}
