// Writes what lies between the entities of a whole input, some of which are left out.
#include <lltok/rewrite.h>

#include "tools/rewrite/lines.h"

static const char BYTE_ORDER_MARK[3] = {'\xEF', '\xBB', '\xBF'};

/// An entity that is left out takes the rest of its line along, if it had the line to itself.
static const char *skip_rest_of_hole(const struct gap_writer *self, const char *at, const char *end,
                                     enum gap_end what_follows) {
    const char *next_line = lltok_skip_line_end(at, end);
    if (next_line)
        return self->is_in_line ? at : next_line;
    at = skip_indent(at, end);
    return what_follows == AT_END && at < end && *at == ';' ? end : at;
}

/// Empty lines that a hole parted become one, and none is left at the start or the end.
static void settle_empty_lines(struct gap_writer *self, struct page *page,
                               enum gap_end what_follows) {
    struct buffer *out = page->out;
    size_t size = out->size - page->start;
    const char *text = out->data + page->start;
    bool is_crlf = size > 1 && text[size - 2] == '\r';
    size_t before = size - min_size(size, 1 + is_crlf);
    bool ends_in_empty_line = size > 0 && text[size - 1] == '\n' &&
                              (before > 0 ? text[before - 1] == '\n' : !self->is_in_line);
    const char *due = self->has_written && (size > 0 ? !is_line_end(*text) : what_follows != AT_END)
                          ? self->empty_line
                          : NULL;
    if (what_follows == BEFORE_HOLE && size == 0)
        return;
    self->empty_line = NULL;
    if (what_follows == BEFORE_HOLE && ends_in_empty_line) {
        self->empty_line = is_crlf ? "\r\n" : "\n";
        out->size = page->start + (size = before);
    }
    if (due && !(page->out_of_memory |= !buffer_reserve(out, strlen(due)))) {
        memmove(out->data + page->start + strlen(due), out->data + page->start, size);
        memcpy(out->data + page->start, due, strlen(due));
        out->size += strlen(due);
    }
}

bool lltok_write_gap(struct gap_writer *self, uint32_t flags, const char *text, size_t size,
                     enum gap_end what_follows, struct buffer *out) {
    if (size == 1 && *text == '\n' && self->follows_hole && what_follows == BEFORE_HOLE &&
        !self->is_in_line)
        return true;
    const char *end = text + size;
    if (size >= sizeof BYTE_ORDER_MARK && !memcmp(text, BYTE_ORDER_MARK, sizeof BYTE_ORDER_MARK)) {
        if (!buffer_append(out, text, sizeof BYTE_ORDER_MARK))
            return false;
        text += sizeof BYTE_ORDER_MARK;
    }
    if (!buffer_reserve(out, 0))
        return false;
    if (self->follows_hole)
        text = skip_rest_of_hole(self, text, end, what_follows);

    struct page page = {.out = out, .start = out->size, .starts_line = !self->is_in_line};
    if (flags & LLTOK_STRIP_COMMENTS)
        lltok_put_without_comments(&page, text, end, "");
    else if (flags & LLTOK_STRIP_ATTRIBUTES || what_follows == BEFORE_HOLE)
        lltok_put_without_comments(&page, text, end, "; Function Attrs:");
    else
        page_put(&page, text, end);
    while (what_follows == BEFORE_HOLE && out->size > page.start &&
           (out->data[out->size - 1] == ' ' || out->data[out->size - 1] == '\t'))
        out->size--;
    if (self->follows_hole && self->is_in_line && what_follows == BEFORE_ENTITY &&
        out->size == page.start)
        page.out_of_memory |= !buffer_append(out, " ", 1);
    settle_empty_lines(self, &page, what_follows);

    if (out->size > page.start)
        self->is_in_line = !is_line_end(out->data[out->size - 1]);
    self->is_in_line |= what_follows == BEFORE_ENTITY;
    self->has_written |= out->size > page.start || what_follows == BEFORE_ENTITY;
    self->follows_hole = what_follows == BEFORE_HOLE;
    return !page.out_of_memory;
}
