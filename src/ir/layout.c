#include "ir/layout.h"

#include "support/ascii.h"

enum { LARGEST_NUMBER = (1 << 24) - 1, MOST_FIELDS = 5 };

/// The row may be LLTOK_NONE.
static struct layout_text string_of_directive(const struct ir *ir, uint32_t row) {
    if (row != LLTOK_NONE) {
        const char *text = text_of_row(ir, row), *end = text + row_at(ir, row)->size;
        const char *open = memchr(text, '"', (size_t)(end - text));
        const char *close = open ? memchr(open + 1, '"', (size_t)(end - open - 1)) : NULL;
        if (close)
            return (struct layout_text){open + 1, close};
    }
    const char *nothing = "";
    return (struct layout_text){nothing, nothing};
}

struct layout_text lltok_layout_of(const struct ir *ir) {
    return string_of_directive(ir, ir->layout_row);
}

/// Takes all up to the separator, and that too. `at` is NULL after the last part.
static struct layout_text take_part(struct layout_text *text, char separator) {
    const char *found = memchr(text->at, separator, (size_t)(text->end - text->at));
    const struct layout_text part = {text->at, found ? found : text->end};
    text->at = found ? found + 1 : NULL;
    return part;
}

static bool take(struct layout_text *text, char letter) {
    const bool is_there = text->at < text->end && *text->at == letter;
    text->at += is_there;
    return is_there;
}

static bool take_number(struct layout_text *text, uint32_t *number) {
    const char *first = text->at;
    for (*number = 0; text->at < text->end && is_digit(*text->at) && *number <= LARGEST_NUMBER;)
        *number = 10 * *number + (uint32_t)(*text->at++ - '0');
    return text->at > first && *number <= LARGEST_NUMBER;
}

static bool is_number(struct layout_text text, uint32_t *number) {
    return take_number(&text, number) && text.at == text.end;
}

struct address_spaces lltok_address_spaces_of(struct layout_text layout) {
    struct address_spaces spaces = {0};
    while (layout.at) {
        struct layout_text part = take_part(&layout, '-');
        uint32_t *space = take(&part, 'P')   ? &spaces.program
                          : take(&part, 'A') ? &spaces.stack
                          : take(&part, 'G') ? &spaces.globals
                                             : NULL;
        if (space && !is_number(part, space))
            *space = 0;
    }
    return spaces;
}

/// After the `p` of `pu1(name)`. The name is empty if there is none.
static bool take_pointer_space(struct layout_text *text, uint32_t *space,
                               struct layout_text *name) {
    while (take(text, 'u') || take(text, 'e'))
        continue;
    const char *digits = text->at;
    const bool fits = take_number(text, space) || text->at == digits;
    *name = (struct layout_text){text->at, text->at};
    if (take(text, '(')) {
        name->at = text->at;
        while (text->at < text->end && *text->at != ')')
            text->at++;
        name->end = text->at;
        return take(text, ')') && fits && name->end > name->at;
    }
    return fits;
}

bool lltok_find_address_space(const struct ir *ir, const char *name, size_t size, uint32_t *space) {
    if (size == 1 && (*name == 'P' || *name == 'A' || *name == 'G')) {
        const struct address_spaces *spaces = &ir->address_spaces;
        *space = *name == 'P' ? spaces->program : *name == 'A' ? spaces->stack : spaces->globals;
        return true;
    }
    for (struct layout_text layout = lltok_layout_of(ir), own; layout.at && size > 0;) {
        struct layout_text part = take_part(&layout, '-');
        if (take(&part, 'p') && take_pointer_space(&part, space, &own) &&
            (size_t)(own.end - own.at) == size && memcmp(own.at, name, size) == 0)
            return true;
    }
    return false;
}

// Errors.

static bool is_alignment(uint32_t bits) {
    return bits % 8 == 0 && bits <= UINT16_MAX && (bits & (bits - 1)) == 0;
}

/// `:64:64`. Returns how many there are, or 0 if there is anything else.
static size_t read_fields(struct layout_text text, uint32_t fields[MOST_FIELDS]) {
    size_t count = 0;
    while (count < MOST_FIELDS && take(&text, ':'))
        if (!take_number(&text, &fields[count++]))
            return 0;
    return text.at == text.end ? count : 0;
}

static const char *error_of_alignments(const uint32_t *fields, size_t count, bool may_be_zero) {
    if (!is_alignment(fields[0]) || (count > 1 && !is_alignment(fields[1])) ||
        (fields[0] == 0 && !may_be_zero))
        return "an alignment must be 8 bits times a power of two";
    return count > 1 && fields[1] < fields[0]
               ? "the preferred alignment cannot be below the required one"
               : NULL;
}

static const char *error_of_pointer(struct layout_text part) {
    uint32_t fields[MOST_FIELDS], space = 0;
    struct layout_text name;
    const size_t count = take_pointer_space(&part, &space, &name) ? read_fields(part, fields) : 0;
    if (count < 2 || count > 4 || fields[0] == 0)
        return "expected 'p[SPACE]:SIZE:ALIGNMENT[:PREFERRED[:INDEX]]'";
    if (count == 4 && (fields[3] == 0 || fields[3] > fields[0]))
        return "an index must have from 1 bit up to those of its pointer";
    return error_of_alignments(fields + 1, count - 1, false);
}

static const char *error_of_type(char letter, struct layout_text part, llvm_release release) {
    uint32_t fields[MOST_FIELDS], size = 0;
    take_number(&part, &size);
    const size_t count = read_fields(part, fields);
    if (count < 1 || count > 2 || (size == 0) != (letter == 'a') || size > LARGEST_NUMBER)
        return letter == 'a' ? "expected 'a:ALIGNMENT[:PREFERRED]'"
                             : "expected a size, and then ':ALIGNMENT[:PREFERRED]'";
    if (letter == 'i' && size == 8 && fields[0] != 8 && release > LLVM(15))
        return "'i8' must be aligned to 8 bits";
    return error_of_alignments(fields, count, letter == 'a');
}

static bool is_list_of_sizes(struct layout_text part) {
    for (uint32_t size = 0; part.at;)
        if (!is_number(take_part(&part, ':'), &size) || size == 0)
            return false;
    return true;
}

static const char *error_of_part(struct layout_text part, llvm_release release) {
    uint32_t number = 0;
    const char letter = (char)(part.at < part.end ? *part.at++ : '\0');
    switch (letter) {
    case 'e':
    case 'E':
        return part.at == part.end ? NULL : "expected 'e' or 'E' alone";
    case 'p':
        return error_of_pointer(part);
    case 'a':
    case 'f':
    case 'i':
    case 'v':
        return letter == 'v' && take(&part, 'e') && part.at == part.end
                   ? NULL
                   : error_of_type(letter, part, release);
    case 'n':
        return (!take(&part, 'i') || take(&part, ':')) && is_list_of_sizes(part)
                   ? NULL
                   : "expected numbers above 0, with colons between them";
    case 'm':
        return take(&part, ':') && part.end - part.at == 1 && *part.at &&
                       strchr("aelmowx", *part.at)
                   ? NULL
                   : "expected 'm:' and a style of mangling";
    case 'F':
    case 'S':
        return (letter == 'S' || take(&part, 'i') || take(&part, 'n')) &&
                       is_number(part, &number) && is_alignment(number)
                   ? NULL
                   : "an alignment must be 8 bits times a power of two";
    case 'A':
    case 'G':
    case 'P':
        return is_number(part, &number) ? NULL : "expected the number of an address space";
    default:
        return letter == 's' ? NULL : "no part of a layout starts so"; // LLVM ignores an `s`.
    }
}

/// Up to LLVM 19, fields after those that a part needs were ignored.
static struct layout_text without_extra_fields(struct layout_text part) {
    const char letter = (char)(part.at < part.end ? *part.at : 'n');
    size_t colons = strchr("AGPS", letter) ? 1 : strchr("afiv", letter) ? 3 : SIZE_MAX;
    for (const char *at = part.at; at < part.end; at++)
        if (*at == ':' && --colons == 0)
            part.end = at;
    return part;
}

const char *lltok_find_layout_error(struct layout_text layout, llvm_release release,
                                    struct layout_text *part) {
    const char *error = NULL;
    for (const bool is_empty = layout.at == layout.end; !is_empty && layout.at && !error;) {
        *part = take_part(&layout, '-');
        error = error_of_part(release > LLVM(19) ? *part : without_extra_fields(*part), release);
    }
    return error;
}

static bool part_starts_with(struct layout_text part, const char *start) {
    return (size_t)(part.end - part.at) >= strlen(start) && !memcmp(part.at, start, strlen(start));
}

/// Windows and UEFI have COFF, unless the triple ends in another format.
enum object_format lltok_format_of_triple(const struct ir *ir, uint32_t row) {
    struct layout_text rest = string_of_directive(ir, row);
    enum object_format format = FORMAT_OTHER;
    if (part_starts_with(take_part(&rest, '-'), "nvptx"))
        return FORMAT_PTX;
    while (rest.at) {
        const struct layout_text part = take_part(&rest, '-');
        if (part_starts_with(part, "elf") || part_starts_with(part, "macho"))
            return FORMAT_OTHER;
        if (part_starts_with(part, "win") || part_starts_with(part, "mingw") ||
            part_starts_with(part, "cygwin") || part_starts_with(part, "uefi") ||
            part_starts_with(part, "coff"))
            format = FORMAT_COFF;
    }
    return format;
}
