#include "log/sieve.h"

#include "kinds/lines.h"
#include "log/colours.h"

enum {
    LONGEST_LINE = 1 << 16, ///< A longer one is judged by this much, and passed on bit by bit.
    WORTH_PASSING_ON = 1 << 16,
};

struct line {
    const char *text;
    size_t size;
};

static size_t mark_size(const char *text, size_t size) {
    return has_at(text, size, 0, "\xEF\xBB\xBF") ? 3 : 0;
}

/// With its LF, if it has one.
static struct line first_line(const char *text, size_t size) {
    const char *line_feed = memchr(text, '\n', size);
    return (struct line){text, line_feed ? (size_t)(line_feed - text) + 1 : size};
}

static struct line trimmed(struct line line) {
    while (line.size > 0 && is_space(line.text[line.size - 1]))
        line.size--;
    return line;
}

static bool is_blank_or_comment(struct line line) {
    size_t at = skip_blanks(line.text, line.size, 0);
    return at == line.size || line.text[at] == ';';
}

/// Plain IR may have such codes in its strings and comments.
static bool has_colours(const char *text, size_t size) {
    if (!memchr(text, ESCAPE, size))
        return false;
    bool in_string = false, in_comment = false;
    for (size_t at = 0; at < size; at++) {
        in_string ^= text[at] == '"' && !in_comment;
        in_comment = !is_line_end(text[at]) && (in_comment || (text[at] == ';' && !in_string));
        if (!in_string && !in_comment && colour_code_size(text + at, size - at))
            return true;
    }
    return false;
}

bool lltok_needs_sieve(const char *text, size_t size) {
    size = min_size(size, SNIFFED_SIZE);
    for (size_t at = mark_size(text, size); at < size;) {
        struct line line = first_line(text + at, size - at);
        at += line.size;
        line = trimmed(line);
        if (!is_blank_or_comment(line))
            return !lltok_line_starts_ir(line.text, line.size) || has_colours(text, size);
        if (lltok_find_banner(line.text, line.size, &(struct banner){0}))
            return true;
    }
    return false;
}

// Judging lines.

/// Where a line that is not indented leads, when no function is open.
static enum sieve_place place_after(enum sieve_place place, struct line line) {
    if (lltok_line_starts_ir(line.text, line.size))
        return has_word_at(line.text, line.size, 0, "define") ? SIEVE_IN_FUNCTION : SIEVE_IN_ENTITY;
    bool may_be_loop =
        place == SIEVE_AFTER_BANNER || place == SIEVE_BEFORE_LOOP || place == SIEVE_IN_LOOP;
    return may_be_loop && lltok_is_label_line(line.text, line.size) ? SIEVE_IN_LOOP
                                                                    : SIEVE_BETWEEN_ENTITIES;
}

/// Moves on to the line's place in the log, and says whether the line is IR.
static bool follow_log(enum sieve_place *place, struct line line) {
    if (is_blank_or_comment(line)) {
        // A loop's first block may have no label.
        if (*place == SIEVE_AFTER_BANNER && (has_at(line.text, line.size, 0, "; Preheader:") ||
                                             has_at(line.text, line.size, 0, "; Loop:")))
            *place = SIEVE_BEFORE_LOOP;
        return true;
    }
    if (lltok_is_diagnostic(line.text, line.size)) {
        *place = *place == SIEVE_IN_FUNCTION ? *place : SIEVE_BETWEEN_ENTITIES;
        return false;
    }
    if (*place == SIEVE_BEFORE_LOOP && is_space(*line.text))
        *place =
            lltok_line_starts_ir(line.text, line.size) ? SIEVE_BETWEEN_ENTITIES : SIEVE_IN_LOOP;
    if (is_space(*line.text))
        return *place >= SIEVE_IN_ENTITY;
    if (*place == SIEVE_IN_FUNCTION && !lltok_line_starts_ir(line.text, line.size)) {
        *place = *line.text == '}' ? SIEVE_BETWEEN_ENTITIES : *place;
        return true;
    }
    *place = place_after(*place, line);
    return *place != SIEVE_BETWEEN_ENTITIES;
}

/// The start of the line as a terminal shows it. Its text is NULL if memory is short.
static struct line plain_start(struct sieve *self, struct line line) {
    line.size = min_size(line.size, LONGEST_LINE - LONGEST_COLOUR_CODE);
    if (!memchr(line.text, ESCAPE, line.size))
        return trimmed(line);
    if (!buffer_reserve(&self->plain_line, line.size))
        return (struct line){NULL, 0};
    char *plain = self->plain_line.data;
    return trimmed((struct line){plain, copy_without_colours(plain, line.text, line.size)});
}

// Passing lines on.

static lltok_status pass_on(struct sieve *self, const struct sieve_sink *sink) {
    size_t size = self->out.size;
    self->out.size = 0;
    return size > 0 && sink ? sink->text(sink->context, self->out.data, size) : LLTOK_OK;
}

static lltok_status put_line(struct sieve *self, struct line line, bool keeps) {
    if (!buffer_reserve(&self->out, line.size))
        return LLTOK_ERROR_MEMORY;
    char *out = self->out.data + self->out.size;
    if (keeps) {
        self->out.size += copy_without_colours(out, line.text, line.size);
    } else if (line.size > 0) {
        memset(out, ' ', line.size);
        out[line.size - 1] = line.text[line.size - 1] == '\n' ? '\n' : ' ';
        self->out.size += line.size;
    }
    return LLTOK_OK;
}

static lltok_status sift_ordinary_line(struct sieve *self, struct line line, struct line plain,
                                       const struct sieve_sink *sink) {
    if (self->place == SIEVE_IN_NO_LOG) {
        self->found_ir = self->found_ir || lltok_line_starts_ir(plain.text, plain.size);
        return put_line(self, line, self->keeps_line = true);
    }
    bool was_in_loop = self->place == SIEVE_IN_LOOP;
    self->keeps_line = follow_log(&self->place, plain);
    self->found_ir |= self->place >= SIEVE_IN_ENTITY;
    lltok_status status = LLTOK_OK;
    if (self->place == SIEVE_IN_LOOP && !was_in_loop && sink && sink->start_loop)
        status = sink->start_loop(sink->context, self->function.size ? self->function.data : NULL,
                                  self->function.size);
    return status ? status : put_line(self, line, self->keeps_line);
}

static lltok_status start_dump(struct sieve *self, const struct banner *banner,
                               const struct sieve_sink *sink) {
    self->place = banner->is_machine_code ? SIEVE_BETWEEN_ENTITIES : SIEVE_AFTER_BANNER;
    self->function.size = 0;
    if (!buffer_append(&self->function, banner->function, banner->function_size))
        return LLTOK_ERROR_MEMORY;
    lltok_status status = pass_on(self, sink);
    return status || !sink ? status : sink->start_dump(sink->context, banner);
}

static lltok_status sift_line(struct sieve *self, struct line line, const struct sieve_sink *sink) {
    struct line plain = plain_start(self, line);
    if (!plain.text)
        return LLTOK_ERROR_MEMORY;
    struct banner banner;
    if (!lltok_find_banner(plain.text, plain.size, &banner))
        return sift_ordinary_line(self, line, plain, sink);

    if (plain.text != line.text) // With colours in it, the whole line counts as the banner.
        banner.start = 0, banner.end = line.size, plain.size = line.size;
    struct line before = {line.text, banner.start};
    lltok_status status = sift_ordinary_line(self, before, trimmed(before), sink);
    if (!status)
        status = start_dump(self, &banner, sink);
    if (!status)
        status = put_line(self, (struct line){line.text + banner.start, banner.end - banner.start},
                          false);
    const char *after = line.text + banner.end;
    return status ? status
                  : sift_ordinary_line(self, (struct line){after, line.size - banner.end},
                                       (struct line){after, plain.size - banner.end}, sink);
}

/// As much of an unfinished line as can be passed on without splitting a colour code.
static size_t settled_size(struct line line) {
    for (size_t back = 1; back < LONGEST_COLOUR_CODE; back++)
        if (line.text[line.size - back] == ESCAPE)
            return line.size - back;
    return line.size;
}

static lltok_status sift_waiting(struct sieve *self, bool is_last, const struct sieve_sink *sink) {
    const char *text = self->waiting.data;
    size_t size = self->waiting.size, at = 0;
    lltok_status status = LLTOK_OK;
    if (!self->is_past_start)
        status = put_line(self, (struct line){text, at = mark_size(text, size)}, true);
    self->is_past_start = true;
    while (at < size && !status) {
        struct line line = first_line(text + at, size - at);
        bool is_unfinished = line.text[line.size - 1] != '\n' && !is_last;
        if (is_unfinished && line.size < LONGEST_LINE)
            break;
        line.size = is_unfinished ? settled_size(line) : line.size;
        status = self->is_in_long_line ? put_line(self, line, self->keeps_line)
                                       : sift_line(self, line, sink);
        self->is_in_long_line = is_unfinished;
        at += line.size;
        if (!status && self->out.size >= WORTH_PASSING_ON)
            status = pass_on(self, sink);
    }
    buffer_drop(&self->waiting, at);
    return status ? status : pass_on(self, sink);
}

/// Leaves the preamble as soon as a line shows the text to be a log, or none can any more.
static lltok_status search_preamble(struct sieve *self, bool is_last) {
    size_t size = min_size(self->waiting.size, LONGEST_PREAMBLE);
    bool is_whole = is_last || size == LONGEST_PREAMBLE;
    self->searched = max_size(self->searched, mark_size(self->waiting.data, size));
    while (self->searched < size) {
        struct line line = first_line(self->waiting.data + self->searched, size - self->searched);
        if (line.text[line.size - 1] != '\n' && !is_whole)
            break;
        self->searched += line.size;
        struct line plain = plain_start(self, line);
        if (!plain.text)
            return LLTOK_ERROR_MEMORY;
        if (lltok_find_banner(plain.text, plain.size, &(struct banner){0}) ||
            lltok_is_diagnostic(plain.text, plain.size)) {
            self->place = SIEVE_BETWEEN_ENTITIES;
            return LLTOK_OK;
        }
    }
    self->place = is_whole ? SIEVE_IN_NO_LOG : SIEVE_IN_PREAMBLE;
    return LLTOK_OK;
}

lltok_status lltok_sift(struct sieve *self, const char *bytes, size_t size, bool is_last,
                        const struct sieve_sink *sink) {
    lltok_status status = buffer_reserve(&self->waiting, 0) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
    while (!status) { // In steps, so that a text that comes whole is not copied whole.
        size_t step = min_size(size, LONGEST_LINE);
        if (!buffer_append(&self->waiting, bytes, step))
            return LLTOK_ERROR_MEMORY;
        bytes += step;
        size -= step;
        if (self->place == SIEVE_IN_PREAMBLE)
            status = search_preamble(self, is_last && size == 0);
        if (!status && self->place != SIEVE_IN_PREAMBLE)
            status = sift_waiting(self, is_last && size == 0, sink);
        if (size == 0)
            break;
    }
    return status;
}

void lltok_sieve_clear(struct sieve *self) {
    buffer_free(&self->waiting);
    buffer_free(&self->plain_line);
    buffer_free(&self->out);
    buffer_free(&self->function);
    *self = (struct sieve){0};
}
