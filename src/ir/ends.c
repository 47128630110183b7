#include "ir/ends.h"

#include "lex/kinds/lines.h"
#include "stream/log/log_lines.h"

/// Returns `size` if the word is not there.
static size_t find(const char *line, size_t size, const char *word) {
    for (const char *at = line; (at = memchr(at, *word, size - (size_t)(at - line))); at++)
        if (has_at(line, size, (size_t)(at - line), word))
            return (size_t)(at - line);
    return size;
}

/// `; 12: a.ll` as `decode` writes it, or `; a.log:12: ` as `passes` does.
static bool is_heading(const char *line, size_t size) {
    const size_t end = find(line, size, ": ");
    size_t first = end;
    while (first > 2 && is_digit(line[first - 1]))
        first--;
    if (!has_at(line, size, 0, "; ") || end == size || first == end)
        return false;
    if (first > 2)
        return line[first - 1] == ':';
    // People number their comments too, but not with the name of a file.
    const char *source = line + end + 2;
    const size_t length = find(source, size - end - 2, ": ");
    return has_at(source, length, 0, "-") || find(source, length, ".ll") < length ||
           find(source, length, ".bc") < length || memchr(source, '/', length);
}

/// `;--- name`
static enum boundary boundary_at_section(const char *line, size_t size) {
    size_t first = skip_blanks(line, size, strlen(";--- "));
    while (size > first && is_space(line[size - 1]))
        size--;
    if (first == size || memchr(line + first, ' ', size - first))
        return BOUNDARY_NONE;
    return size - first >= 3 && has_at(line, size, size - 3, ".ll") ? BOUNDARY_MODULE
                                                                    : BOUNDARY_SECTION;
}

enum boundary lltok_boundary_at_comment(struct module_ends *self, const char *line, size_t size,
                                        uint64_t offset, bool follows_tokens) {
    struct banner banner;
    self->has_headings |= offset <= strlen("\xEF\xBB\xBF") && is_heading(line, size);
    if (self->has_headings && is_heading(line, size))
        return BOUNDARY_MODULE;
    if (has_at(line, size, 0, "; *** IR ") && lltok_find_banner(line, size, &banner))
        return self->joins_excerpts ? BOUNDARY_NONE : BOUNDARY_EXCERPT;
    // People draw such lines in plain modules too, but not before the first entity.
    if (has_at(line, size, 0, ";--- ") && (self->has_sections || !follows_tokens)) {
        enum boundary boundary = boundary_at_section(line, size);
        self->has_sections |= boundary == BOUNDARY_MODULE;
        return self->has_sections ? boundary : BOUNDARY_NONE;
    }
    self->has_sections |= !follows_tokens && find(line, size, "split-file ") < size;
    return BOUNDARY_NONE;
}

size_t lltok_boundary_in_gap(struct module_ends *self, const char *gap, size_t size,
                             uint64_t offset, bool follows_tokens) {
    size_t found = SIZE_MAX;
    for (const char *at = gap, *end = gap + size;
         at != end && (at = memchr(at, ';', (size_t)(end - at)));) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        const size_t start = (size_t)(at - gap);
        const bool starts_line =
            start > 0 ? at[-1] == '\n' || (start == 3 && *gap == '\xEF') : !follows_tokens;
        if (!line_end)
            break;
        if (starts_line && lltok_boundary_at_comment(self, at, (size_t)(line_end - at),
                                                     offset + start, follows_tokens)) {
            start_next_module(self);
            found = min_size(found, start);
        }
        at = line_end;
    }
    return found;
}

const char *const *lltok_boundary_needles(const char *start, size_t size) {
    static const char *const NEEDLES[] = {";",     "source_filename", "target",
                                          ";--- ", "split-file ",     NULL};
    struct module_ends ends = {0};
    const char *line_end = memchr(start, '\n', size);
    lltok_boundary_in_gap(&ends, start, line_end ? (size_t)(line_end + 1 - start) : 0, 0, false);
    return NEEDLES + (line_end && !ends.has_headings); // Any comment may be a further heading.
}

size_t lltok_boundary_at_directive(struct module_ends *self, const char *gap, size_t gap_size,
                                   size_t size) {
    const lltok_kind directive = lltok_word_of_directive(gap + gap_size, size);
    const uint8_t bit = directive == LLTOK_WORD_source_filename ? 1
                        : directive == LLTOK_WORD_triple        ? 2
                        : directive == LLTOK_WORD_datalayout    ? 4
                                                                : 0;
    const size_t start = find(gap, gap_size, "; ModuleID = ");
    const bool is_repeated = self->directives & bit;
    // LLVM takes these directives in any number, but only before all else.
    const bool starts = start < gap_size ? bit && (is_repeated || self->has_definitions)
                                         : is_repeated && self->has_definitions;
    if (starts)
        start_next_module(self);
    self->directives |= bit;
    self->has_definitions |= !bit;
    return starts ? start : SIZE_MAX;
}

lltok_kind lltok_word_of_directive(const char *text, size_t size) {
    if (!has_at(text, size, 0, "target"))
        return has_at(text, size, 0, "source_filename") ? LLTOK_WORD_source_filename : 0;
    size_t at = strlen("target");
    while (at < size && is_space(text[at]))
        at++;
    return has_at(text, size, at, "triple") ? LLTOK_WORD_triple : LLTOK_WORD_datalayout;
}
