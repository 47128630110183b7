#include "cli/flags/name_argument.h"

#include <lltok/values.h>

#include "cli/output/record.h"
#include "corpus/tables/name_set.h"

#include <limits.h>
#include <wchar.h>

struct lister {
    bool is_glob;
    void (*add)(void *context, struct name interpretation);
    void *context;
    struct buffer bytes;
};

/// -1 unless the text starts with so many hexadecimal digits.
static long hex_number(const char *text, size_t count) {
    char digits[8] = "";
    if (strspn(strncpy(digits, text, count), "0123456789abcdefABCDEF") < count)
        return -1;
    return strtol(digits, NULL, 16);
}

/// Appends what follows a backslash, and returns its size. 0 if it is no escape.
static size_t put_escape(struct buffer *out, const char *text) {
    static const char LETTERS[] = "ntrbf\\\"", MEANINGS[] = "\n\t\r\b\f\\\"";
    size_t prefix = *text == 'x';
    long value = hex_number(text + prefix, 2);
    if (value >= 0) {
        put(out, &(uint8_t){(uint8_t)value}, 1);
        return prefix + 2;
    }
    if (*text == 'u' && (value = hex_number(text + 1, 4)) >= 0) {
        size_t length = wcrtomb(room(out, MB_LEN_MAX), (wchar_t)value, &(mbstate_t){0});
        out->size += length <= MB_LEN_MAX ? length : 0;
        return length <= MB_LEN_MAX ? 5 : 0;
    }
    const char *letter = memchr(LETTERS, *text, sizeof LETTERS - 1);
    if (letter)
        put(out, &MEANINGS[letter - LETTERS], 1);
    return letter != NULL;
}

void put_unescaped(struct buffer *out, const char *text, bool is_glob) {
    while (*text) {
        bool is_backslash = *text == '\\';
        if (is_backslash && is_glob)
            put_string(out, "\\");
        size_t size = is_backslash ? put_escape(out, text + 1) : 0;
        if (size == 0 && !(is_backslash && is_glob))
            put(out, text, 1);
        text += 1 + size;
    }
}

static void add_bytes(struct lister *self, char sigil, bool numbered) {
    self->add(self->context,
              (struct name){sigil, numbered, as_string(&self->bytes), self->bytes.size});
    self->bytes.size = 0;
}

static bool is_quoted(const char *text) {
    const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
    return quote && !quote[1];
}

static bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

/// Between quotes, as IR has it.
static void add_quoted(struct lister *self, char sigil, const char *text) {
    char *bytes = room(&self->bytes, strlen(text));
    lltok_value_bytes(LLTOK_KIND_STRING_LITERAL, text, strlen(text), bytes, &self->bytes.size);
    add_bytes(self, sigil, false);
}

/// As it stands, and with escapes undone.
static void add_unquoted(struct lister *self, char sigil, const char *text) {
    if (is_number(text)) {
        put_string(&self->bytes, text + min_size(strspn(text, "0"), strlen(text) - 1));
        add_bytes(self, sigil, true);
    }
    // Digits are a name like any other where they cannot be a number.
    if (!is_number(text) || sigil == '$' || strtoull(text, NULL, 10) > UINT32_MAX) {
        put_string(&self->bytes, text);
        add_bytes(self, sigil, false);
    }
    if (strchr(text, '\\')) {
        put_unescaped(&self->bytes, text, self->is_glob);
        add_bytes(self, sigil, false);
    }
}

void list_interpretations(const char *argument, bool is_glob,
                          void (*add)(void *context, struct name interpretation), void *context) {
    struct lister self = {.is_glob = is_glob, .add = add, .context = context};
    bool has_sigil = *argument && strchr(SIGILS_OF_NAMES, *argument);
    char sigil = *(has_sigil ? argument : "@");
    const char *rest = argument + has_sigil;
    if (is_quoted(rest))
        add_quoted(&self, sigil, rest);
    else if (has_sigil)
        add_unquoted(&self, sigil, rest);
    // Rows have no sigils, so what looks like one, or like quotes, may belong to a global's name.
    add_unquoted(&self, '@', argument);
    // CSV puts an apostrophe before a name that a spreadsheet would evaluate.
    if (*rest == '\'' && (needs_guard(rest[1]) || (uint8_t)rest[1] > '~'))
        add_unquoted(&self, sigil, rest + 1);
    buffer_free(&self.bytes);
}
