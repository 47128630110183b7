#include "input/cut.h"

#include "support/ascii.h"

static bool starts_with(const char *text, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool starts_entity(const char *line, size_t size) {
    if (size < 2 || (line[0] != '@' && line[0] != '!'))
        return starts_with(line, size, "define ") || starts_with(line, size, "declare ");
    bool is_named = line[0] == '@' && !is_digit(line[1]);
    size_t end = 1;
    while (end < size && (is_named ? is_name_byte(line[end]) : is_digit(line[end])))
        end++;
    return end > 1 && starts_with(line + end, size - end, " =");
}

size_t find_cut(const char *text, size_t size, enum cuts cuts) {
    if (cuts == CUT_NOWHERE)
        return 0;
    for (size_t at = size; at > 0; at--)
        if (text[at - 1] == '\n' && (cuts == CUT_AT_LINES || starts_entity(text + at, size - at)))
            return at;
    return 0;
}
