#include "cli/escape.h"

#include "support/decimal.h"

#include <stdarg.h>
#include <wchar.h>

void put_hex(struct buffer *out, const void *bytes, size_t size) {
    static const char DIGITS[] = "0123456789abcdef";
    for (const uint8_t *byte = bytes; size > 0; byte++, size--)
        put(out, (char[]){DIGITS[*byte >> 4], DIGITS[*byte & 15]}, 2);
}

void put_number(struct buffer *out, uint64_t number) {
    char *end = write_decimal(room(out, MOST_DIGITS), number);
    out->size = (size_t)(end - out->data);
}

void put_place(struct buffer *out, const char *file, uint64_t line, uint64_t column) {
    put_escaped(out, file, strlen(file), STYLE_TERMINAL);
    put_string(out, ":");
    put_number(out, line);
    put_string(out, ":");
    put_number(out, column);
    put_string(out, ": ");
}

void pad(struct buffer *out, size_t start, size_t width) {
    size_t spaces = max_size(start + width, out->size + 1) - out->size;
    memset(room(out, spaces), ' ', spaces);
    out->size += spaces;
}

void put_format(struct buffer *out, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    must(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    put_string(out, text);
    free(text);
}

static bool is_plain(uint8_t byte, enum style style) {
    if (byte == '\\' || byte == '"')
        return style < (byte == '"' ? STYLE_JSON : STYLE_TSV);
    return byte >= ' ' && byte <= '~';
}

/// Mangled names are long, so whole spans are tested first, in a way that becomes vector code.
static size_t count_plain(const char *bytes, size_t size, enum style style) {
    enum { SPAN = 16 };
    size_t count = 0;
    for (; count + SPAN <= size; count += SPAN) {
        uint8_t doubtful[SPAN];
#pragma GCC unroll 1
        for (size_t i = 0; i < SPAN; i++) {
            uint8_t byte = (uint8_t)bytes[count + i];
            doubtful[i] = (byte < ' ') | (byte > '~') | (byte == '\\') | (byte == '"');
        }
        if (load_eight(doubtful) | load_eight(doubtful + 8))
            break;
    }
    while (count < size && is_plain((uint8_t)bytes[count], style))
        count++;
    return count;
}

/// Controls, and the characters that break a line, reorder one or hide in one.
static bool is_unsafe(wchar_t code) {
    return code < 0xA0 || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFEFF;
}

/// The size of the character, or 0 if there is none. main() has made the locale's encoding UTF-8.
static size_t decode(const char *bytes, size_t size, wchar_t *code) {
    *code = (uint8_t)*bytes;
    size_t length = *code < 0x80 ? 1 : mbrtowc(code, bytes, size, &(mbstate_t){0});
    return length <= 4 && *code <= 0x10FFFF ? length : 0;
}

static void put_unsafe(struct buffer *out, const char *bytes, size_t size, wchar_t code,
                       enum style style) {
    static const char NAMED[] = "\n\t\r\\\"", LETTERS[] = "ntr\\\"";
    const char *named = memchr(NAMED, *bytes, sizeof NAMED - 1);
    if (named) {
        put(out, (char[]){'\\', LETTERS[named - NAMED]}, 2);
    } else if (style == STYLE_JSON) {
        put_string(out, "\\u");
        put_hex(out, (uint8_t[]){(uint8_t)(code >> 8), (uint8_t)code}, 2);
    } else {
        for (size_t i = 0; i < size; i++) {
            put_string(out, "\\x");
            put_hex(out, bytes + i, 1);
        }
    }
}

static bool is_layout(const char *bytes, size_t size) {
    return *bytes == '\n' || *bytes == '\t' || (*bytes == '\r' && size > 1 && bytes[1] == '\n');
}

bool put_escaped(struct buffer *out, const char *bytes, size_t size, enum style style) {
    bool all_valid = true;
    while (size > 0) {
        size_t length = count_plain(bytes, size, style);
        if (length > 0) {
            put(out, bytes, length);
        } else {
            wchar_t code = 0;
            length = decode(bytes, size, &code);
            all_valid &= length > 0;
            if (length == 0)
                put_unsafe(out, bytes, ++length, 0xFFFD, style);
            else if (is_unsafe(code) && !(style == STYLE_SOURCE && is_layout(bytes, size)))
                put_unsafe(out, bytes, length, code, style);
            else
                put(out, bytes, length);
        }
        bytes += length;
        size -= length;
    }
    return all_valid;
}

void put_json_text(struct buffer *out, const char *name, const char *bytes, size_t size) {
    put_string(out, "\"");
    put_string(out, name);
    put_string(out, "\":\"");
    if (!put_escaped(out, bytes, size, STYLE_JSON)) {
        put_format(out, "\",\"%s_hex\":\"", name);
        put_hex(out, bytes, size);
    }
    put_string(out, "\"");
}
