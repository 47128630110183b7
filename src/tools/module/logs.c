#include "tools/module/logs.h"

#include "lex/kinds/lines.h"
#include "stream/log/colours.h"

bool lltok_is_log(const char *text, size_t size, size_t *relevant) {
    *relevant = SNIFFED_SIZE;
    if (!lltok_needs_log_filter(text, size))
        return false;
    size = min_size(size, LONGEST_PREAMBLE);
    for (size_t at = has_at(text, size, 0, "\xEF\xBB\xBF") ? 3 : 0; at < size;) {
        const char *line = text + at, *line_feed = memchr(line, '\n', size - at);
        size_t length = line_feed ? (size_t)(line_feed - line) : size - at;
        at += length + 1;
        *relevant = max_size(at, SNIFFED_SIZE);
        while (length > 0 && is_space(line[length - 1]))
            length--;
        if (has_at(line, length, skip_blanks(line, length, 0), "/*"))
            return false; // Only people write those, and may quote a log in them.
        if (lltok_find_banner(line, length, &(struct banner){0}) ||
            lltok_is_mlir_banner(line, length) || lltok_is_diagnostic(line, length))
            return true;
    }
    *relevant = max_size(size + 1, SNIFFED_SIZE);
    return false;
}

struct filtered {
    char *text;
    size_t size;
    struct buffer *dumps;
};

static lltok_status on_text(void *context, const char *text, size_t size) {
    struct filtered *filtered = context;
    memcpy(filtered->text + filtered->size, text, size);
    filtered->size += size;
    return LLTOK_OK;
}

static lltok_status on_dump(void *context, const struct banner *banner) {
    (void)banner;
    struct filtered *filtered = context;
    const struct module_start dump = {(uint32_t)filtered->size, BOUNDARY_EXCERPT, false};
    return buffer_append(filtered->dumps, &dump, sizeof dump) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

static lltok_status on_loop(void *context, const char *function, size_t size) {
    (void)function, (void)size;
    struct buffer *dumps = ((struct filtered *)context)->dumps;
    ITEMS(struct module_start, *dumps)[ITEM_COUNT(struct module_start, *dumps) - 1].is_loop = true;
    return LLTOK_OK;
}

lltok_status lltok_filter_segment(struct segment *segment, bool is_first, struct buffer *dumps) {
    if (!lltok_segment_start_repairs(segment))
        return LLTOK_ERROR_MEMORY;
    char *text = segment->repaired, *end = text + segment->size;
    // The log filter would take colour codes out, and so move the text after them.
    for (char *at = text; (at = memchr(at, ESCAPE, (size_t)(end - at)));)
        *at = '?';
    // It copies each stretch before it passes that on, so the text can be overwritten.
    struct log_filter log_filter = {.place = LOG_BETWEEN_ENTITIES, .is_past_start = !is_first};
    struct filtered filtered = {text, 0, dumps};
    lltok_status status =
        lltok_filter_log(&log_filter, text, segment->size, true,
                         &(struct log_sink){&filtered, on_text, on_dump, on_loop, NULL});
    lltok_log_filter_clear(&log_filter);
    // What is open where a banner cuts a line short has to be closed before that banner.
    for (size_t i = 0; i < ITEM_COUNT(struct module_start, *dumps) && !status; i++) {
        uint32_t start = ITEMS(struct module_start, *dumps)[i].start;
        if (start > 0 && text[start - 1] != '\n')
            text[start] = '\r';
    }
    return status;
}
