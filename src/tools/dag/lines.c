#include "tools/dag/lines.h"

#include "support/take.h"

enum { ESCAPE = 0x1B };

static bool is_in_line(int byte) {
    return !is_line_end(byte);
}

static bool is_control_parameter(int byte) {
    return byte >= '0' && byte <= '?';
}

/// What follows an ESC: a control sequence, or the choice of ASCII that ends `tput sgr0`.
static void take_escape_code(struct string_ref *rest) {
    if (take(rest, "[")) {
        take_while(rest, is_control_parameter);
        *rest = drop_first(*rest, is_letter(peek(*rest)));
    } else {
        take(rest, "(B");
    }
}

static void remove_escape_codes(struct buffer *line) {
    if (line->size == 0 || !memchr(line->data, ESCAPE, line->size))
        return;
    struct string_ref rest = string_in(line);
    line->size = 0;
    while (!is_empty(rest)) {
        char byte = take_byte(&rest);
        if (byte == ESCAPE)
            take_escape_code(&rest);
        else
            line->data[line->size++] = byte;
    }
}

/// A log that was pasted from a web page has them in the place of spaces.
static void replace_no_break_spaces(struct buffer *line) {
    if (line->size == 0 || !memchr(line->data, '\xC2', line->size))
        return;
    struct string_ref rest = string_in(line);
    line->size = 0;
    while (!is_empty(rest))
        line->data[line->size++] = (char)(take(&rest, "\xC2\xA0") ? ' ' : take_byte(&rest));
}

static struct string_ref cleaned(struct buffer *line) {
    remove_escape_codes(line);
    replace_no_break_spaces(line);
    struct string_ref text = string_in(line);
    take(&text, "\xEF\xBB\xBF"); // On any line, since logs get joined.
    return text;
}

bool next_line(struct lines *lines, struct string_ref *bytes, struct line *line) {
    while (!is_empty(*bytes)) {
        if (lines->after_carriage_return)
            take(bytes, "\n");
        struct string_ref before = *bytes;
        take_while(bytes, is_in_line);
        size_t size = lines->skipping ? 0 : taken(before, *bytes).size;
        size_t space = LONGEST_LINE - lines->held.size;
        put(&lines->held, before.data, min_size(size, space));

        *line = (struct line){.number = lines->ended + 1, .too_long = size > space};
        lines->after_carriage_return = take(bytes, "\r");
        bool ends = lines->after_carriage_return || take(bytes, "\n");
        bool is_ready = line->too_long || (ends && !lines->skipping);
        lines->ended += ends;
        lines->skipping = !ends && (lines->skipping || line->too_long);
        if (is_ready) {
            line->untrimmed = cleaned(&lines->held);
            line->text = trimmed(line->untrimmed);
            lines->held.size = 0;
            return true;
        }
    }
    return false;
}
