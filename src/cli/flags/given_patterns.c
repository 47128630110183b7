#include "cli/flags/given_patterns.h"

#include "cli/output/escape.h"
#include "cli/system/output.h"
#include "cli/system/terminal.h"
#include "support/ascii.h"
#include "support/position.h"

#include <errno.h>
#include <inttypes.h>

/// Bytes of the line that are shown on each side of the place.
enum { MOST_BEFORE = 70, MOST_AFTER = 50 };
enum { LARGEST_FILE = 16 << 20 };

/// Returns about how many columns the text takes up.
static size_t put_shown(struct buffer *out, const char *text, const char *end) {
    size_t start = out->size, columns = 0;
    put_escaped(out, text, (size_t)(end - text), STYLE_TERMINAL);
    for (size_t i = start; i < out->size; i++)
        columns += (out->data[i] & 0xC0) != 0x80;
    return columns;
}

static void show_place(const char *text, size_t size, const lltok_pattern_error *error) {
    const char *place = text + error->offset, *end = place;
    const char *start = place - min_size(error->column - 1, MOST_BEFORE);
    while (end < text + size && end - place < MOST_AFTER && !is_line_end(*end))
        end++;
    const char *place_end = place + min_size(error->length, (size_t)(end - place));
    struct buffer out = {0};
    put_string(&out, error->column - 1 > MOST_BEFORE ? "  ..." : "  ");
    size_t indent = out.size;
    indent += put_shown(&out, start, place);
    size_t width = put_shown(&out, place, place_end);
    put_shown(&out, place_end, end);
    put_format(&out, "%s\n%*s^", end < text + size && !is_line_end(*end) ? "..." : "", (int)indent,
               "");
    for (size_t i = 1; i < width; i++)
        put_string(&out, "~");
    fprintf(stderr, "%s\n", as_string(&out));
    buffer_free(&out);
}

static const char WHERE[] = "\nwhere ";

/// An error in one of the conditions is given its place in that.
static void report_error(const char *name, const char *text, size_t size,
                         const char *const *conditions, lltok_pattern_error error) {
    for (; conditions && *conditions && error.offset >= size + strlen(WHERE); conditions++) {
        error.offset -= size + strlen(WHERE);
        name = "--where";
        size = strlen(text = *conditions);
    }
    struct position position = FIRST_POSITION;
    position_advance(&position, text, error.offset = min_size(error.offset, size));
    error.column = position.column;
    complain("%s:%" PRIu64 ":%" PRIu64 ": %s", name, position.line, position.column, error.cause);
    if (error.offset + error.length > 0)
        show_place(text, size, &error);
}

static lltok_pattern *compile(const char *name, const char *text, size_t size, uint32_t flags,
                              const char *const *conditions) {
    struct buffer whole = {0};
    put(&whole, text, size);
    for (const char *const *condition = conditions; condition && *condition; condition++) {
        put_string(&whole, WHERE);
        put_string(&whole, *condition);
    }
    lltok_pattern *pattern = NULL;
    lltok_pattern_error error;
    const lltok_status status = lltok_pattern_new(whole.data, whole.size, flags, &pattern, &error);
    buffer_free(&whole);
    must(status != LLTOK_ERROR_MEMORY);
    if (status != LLTOK_OK) {
        report_error(name, text, size, conditions, error);
        exit(EXIT_TROUBLE);
    }
    return pattern;
}

lltok_pattern *compile_pattern(const char *name, const char *text, uint32_t flags,
                               const char *const *conditions) {
    return compile(name, text, strlen(text), flags, conditions);
}

lltok_pattern *compile_pattern_file(const char *path, uint32_t flags,
                                    const char *const *conditions) {
    static struct buffer kept; // Where a leak checker sees it, if the program gives up.
    refuse_if_output(path);
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    char *text = room(&kept, LARGEST_FILE + 1);
    const size_t size = file ? fread(text, 1, LARGEST_FILE + 1, file) : 0;
    if (!file || ferror(file))
        give_up("%s: %s", path, strerror(errno));
    if (file != stdin)
        fclose(file);
    if (size > LARGEST_FILE)
        give_up("%s: a pattern's file can have at most %d MiB", path, LARGEST_FILE >> 20);
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0))
        give_up("%s: the text is UTF-16; save it as UTF-8", path);
    return compile(path, text, size, flags, conditions);
}
