// Guesses what a line holds from its first bytes, for code that must decide before there are
// tokens. A line may be given with all that follows it, and may be indented.
#ifndef LLTOK_LEX_KINDS_LINES_H
#define LLTOK_LEX_KINDS_LINES_H

#include "support/ascii.h"

static inline size_t skip_blanks(const char *line, size_t size, size_t at) {
    while (at < size && (line[at] == ' ' || line[at] == '\t'))
        at++;
    return at;
}

static inline bool has_at(const char *line, size_t size, size_t at, const char *text) {
    return size - at >= strlen(text) && memcmp(line + at, text, strlen(text)) == 0;
}

static inline bool has_word_at(const char *line, size_t size, size_t at, const char *word) {
    size_t end = at + strlen(word);
    return has_at(line, size, at, word) &&
           (end == size || (!is_name_byte(line[end]) && line[end] != ':'));
}

/// The end of a bare or quoted name, which is `at` if there is none.
static inline size_t skip_name(const char *line, size_t size, size_t at) {
    size_t end = at;
    if (at < size && line[at] == '"') {
        while (++end < size && line[end] != '\n')
            if (line[end] == '"')
                return end + 1;
        return at;
    }
    while (end < size && (is_name_byte(line[end]) || line[end] == '\\'))
        end++;
    return end;
}

/// For a line like `%name = value`, with any sigil at `at`: where the value starts. Otherwise 0.
static inline size_t skip_assignment(const char *line, size_t size, size_t at) {
    size_t name_end = skip_name(line, size, at + 1);
    size_t equal = skip_blanks(line, size, name_end);
    return name_end > at + 1 && equal < size && line[equal] == '='
               ? skip_blanks(line, size, equal + 1)
               : 0;
}

/// Whether the line has a global's sigil, or goes on in the next one.
static inline bool may_name_a_function(const char *line, size_t size, size_t at) {
    size_t first = skip_blanks(line, size, at);
    for (at = first; at < size && !is_line_end(line[at]); at++)
        if (line[at] == '@')
            return true;
    return at == first || at == size;
}

/// Whether the line starts a function, a global, a type or anything else that a module is made of.
static inline bool lltok_line_starts_ir(const char *line, size_t size) {
    static const char *const PAIRS[][2] = {
        {"target", "triple"}, {"target", "datalayout"}, {"source_filename", "="},
        {"attributes", "#"},  {"module", "asm"},        {"deplibs", "="},
        {"uselistorder", ""}, {"uselistorder_bb", "@"},
    };
    size_t at = skip_blanks(line, size, 0);
    if (at == size)
        return false;
    if (line[at] == '@' || line[at] == '!' || line[at] == '^')
        return skip_assignment(line, size, at) != 0;
    if (line[at] == '%' || line[at] == '$') {
        size_t value = skip_assignment(line, size, at);
        return value && has_word_at(line, size, value, line[at] == '%' ? "type" : "comdat");
    }
    if (has_word_at(line, size, at, "define"))
        return may_name_a_function(line, size, at + strlen("define"));
    if (has_word_at(line, size, at, "declare"))
        return may_name_a_function(line, size, at + strlen("declare"));
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        if (has_word_at(line, size, at, PAIRS[i][0]) &&
            has_at(line, size, skip_blanks(line, size, at + strlen(PAIRS[i][0])), PAIRS[i][1]))
            return true;
    return false;
}

/// Nearly every function has such a line, and no assembly language does.
static inline bool line_starts_common_instruction(const char *line, size_t size) {
    size_t at = skip_blanks(line, size, 0);
    return has_at(line, size, at, "ret void") || has_at(line, size, at, "call void ") ||
           has_at(line, size, at, "br label ") || has_at(line, size, at, "store ") ||
           (has_at(line, size, at, "%") && skip_assignment(line, size, at));
}

/// Whether the line starts with `define`, `declare`, `@name =` or `!0 =`, as LLVM prints them. No
/// answer of grammar.h depends on anything across those, so a text can be cut before them.
static inline bool line_starts_entity(const char *line, size_t size) {
    if (size < 2 || (line[0] != '@' && line[0] != '!'))
        return has_at(line, size, 0, "define ") || has_at(line, size, 0, "declare ");
    bool is_named = line[0] == '@' && !is_digit(line[1]);
    size_t end = 1;
    while (end < size && (is_named ? is_name_byte(line[end]) : is_digit(line[end])))
        end++;
    return end > 1 && has_at(line, size, end, " =");
}

#endif
