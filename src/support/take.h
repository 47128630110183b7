// Takes a line of a log apart, from either end. A take that fails leaves the text as it was.
#ifndef LLTOK_SUPPORT_TAKE_H
#define LLTOK_SUPPORT_TAKE_H

#include "support/ascii.h"
#include "support/string_ref.h"

static inline bool is_empty(struct string_ref text) {
    return text.size == 0;
}

/// The first byte, or -1.
static inline int peek(struct string_ref text) {
    return is_empty(text) ? -1 : (uint8_t)*text.data;
}

static inline bool spells(struct string_ref text, const char *string) {
    return same_string(text, string_from(string));
}

static inline bool starts_with(struct string_ref text, const char *prefix) {
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

/// NULL if the text does not hold it.
static inline const char *find_in(struct string_ref text, const char *wanted) {
    return is_empty(text) ? NULL : memmem(text.data, text.size, wanted, strlen(wanted));
}

static inline bool contains(struct string_ref text, const char *wanted) {
    return find_in(text, wanted) != NULL;
}

static inline struct string_ref drop_first(struct string_ref text, size_t count) {
    return (struct string_ref){text.data + count, text.size - count};
}

/// What was taken from `before` to leave `after`.
static inline struct string_ref taken(struct string_ref before, struct string_ref after) {
    return string_between(before.data, after.data);
}

/// The text must not be empty.
static inline char take_byte(struct string_ref *text) {
    text->size--;
    return *text->data++;
}

static inline bool take(struct string_ref *text, const char *prefix) {
    const bool is_there = starts_with(*text, prefix);
    *text = drop_first(*text, is_there ? strlen(prefix) : 0);
    return is_there;
}

static inline bool take_last(struct string_ref *text, const char *suffix) {
    const size_t size = strlen(suffix);
    const bool is_there =
        text->size >= size && spells(drop_first(*text, text->size - size), suffix);
    text->size -= is_there ? size : 0;
    return is_there;
}

/// False if there was no such byte. Unless this is inlined, gcc -O1 refuses an ALWAYS_INLINE test.
ALWAYS_INLINE bool take_while(struct string_ref *text, bool (*belongs)(int byte)) {
    size_t count = 0;
    while (count < text->size && belongs((uint8_t)text->data[count]))
        count++;
    *text = drop_first(*text, count);
    return count > 0;
}

/// Likewise.
ALWAYS_INLINE bool take_last_while(struct string_ref *text, bool (*belongs)(int byte)) {
    const size_t size = text->size;
    while (!is_empty(*text) && belongs((uint8_t)text->data[text->size - 1]))
        text->size--;
    return text->size < size;
}

/// Takes all up to the first `wanted`, and that too.
static inline bool take_through(struct string_ref *text, const char *wanted) {
    const char *at = find_in(*text, wanted);
    if (at)
        *text = string_between(at + strlen(wanted), end_of_string(*text));
    return at != NULL;
}

/// Returns what is before the separator, and leaves what is after it. Without one it takes all.
static inline struct string_ref take_until(struct string_ref *text, const char *separator) {
    const struct string_ref whole = *text;
    if (take_through(text, separator))
        return string_between(whole.data, text->data - strlen(separator));
    *text = drop_first(whole, whole.size);
    return whole;
}

static inline bool is_blank(int byte) {
    return byte == ' ' || byte == '\t';
}

/// Without blanks at either end.
static inline struct string_ref trimmed(struct string_ref text) {
    take_last_while(&text, is_blank);
    take_while(&text, is_blank);
    return text;
}

#endif
