#include "cli/output/skipped_lines.h"

enum { MOST_PASSED = 16 };

struct sizes {
    size_t spaces, original;
};

void note_original(struct skipped_lines *self, const char *bytes, size_t size) {
    self->is_filtered = true;
    put(&self->input, bytes, size);
}

void note_filtered(struct skipped_lines *self, const lltok_batch *batch) {
    put(&self->filtered, batch->text, batch->size);
}

/// With its LF. 0 if the line is not whole yet.
static size_t line_size(const struct buffer *text, size_t start, bool is_last) {
    const char *feed =
        start < text->size ? memchr(text->data + start, '\n', text->size - start) : NULL;
    return feed ? (size_t)(feed - text->data) + 1 - start : is_last ? text->size - start : 0;
}

static bool is_all_spaces(const char *line, size_t size) {
    size_t spaces = 0;
    while (spaces < size && line[spaces] == ' ')
        spaces++;
    return spaces > 0 && (spaces == size || line[spaces] == '\n');
}

/// Returns whether the input has caught up with the filtered text.
static bool pair_lines(struct skipped_lines *self, bool is_last) {
    size_t filtered = 0, input = 0;
    struct sizes sizes;
    while ((sizes.spaces = line_size(&self->filtered, filtered, is_last)) &&
           (sizes.original = line_size(&self->input, input, is_last))) {
        if (is_all_spaces(self->filtered.data + filtered, sizes.spaces)) {
            put(&self->originals, &sizes, sizeof sizes);
            put(&self->originals, self->input.data + input, sizes.original);
        }
        filtered += sizes.spaces;
        input += sizes.original;
    }
    buffer_drop(&self->filtered, filtered);
    buffer_drop(&self->input, input);
    return sizes.spaces == 0 || is_last;
}

/// The original of the next line with that many spaces, or NULL. It passes over a few, which were
/// inside a comment or a string that has been stripped.
static const char *take_original(const struct buffer *originals, size_t *taken, size_t *size) {
    for (size_t at = *taken, passed = 0; at < originals->size && passed < MOST_PASSED; passed++) {
        struct sizes sizes;
        memcpy(&sizes, originals->data + at, sizeof sizes);
        at += sizeof sizes + sizes.original;
        if (sizes.spaces == *size) {
            *taken = at;
            *size = sizes.original;
            return originals->data + at - sizes.original;
        }
    }
    return NULL;
}

void restore_lines(struct skipped_lines *self, const char *text, size_t size, bool is_last,
                   restored_callback *on_text, void *context) {
    if (!self->is_filtered) {
        on_text(context, text, size, true);
        return;
    }
    put(&self->rewritten, text, size);
    if (size > 0 && !is_last) // Lines are restored once for each chunk of the input.
        return;
    if (!pair_lines(self, is_last))
        return;
    const char *lines = as_string(&self->rewritten);
    size_t done = 0, start = 0, taken = 0;
    for (size_t length; (size = length = line_size(&self->rewritten, start, is_last));
         start += length) {
        const char *original = is_all_spaces(lines + start, length)
                                   ? take_original(&self->originals, &taken, &size)
                                   : NULL;
        if (original) {
            on_text(context, lines + done, start - done, true);
            on_text(context, original, size, false);
            done = start + length;
        }
    }
    on_text(context, lines + done, start - done, true);
    buffer_drop(&self->rewritten, start);
    buffer_drop(&self->originals, taken);
}

void skipped_lines_free(struct skipped_lines *self) {
    FREE_BUFFERS(&self->input, &self->filtered, &self->originals, &self->rewritten);
    *self = (struct skipped_lines){0};
}
