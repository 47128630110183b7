#include "stream/log/log_filter.h"

#include "lex/kinds/lines.h"
#include "stream/log/colours.h"
#include "support/string_ref.h"

#include <simde/x86/sse2.h>

enum {
    LONGEST_LINE = 1 << 16, ///< A longer one is judged by this much, and passed on bit by bit.
    WORTH_PASSING_ON = 1 << 16,
    MOST_BANNER_LINES = 8,
};

/// A browser or a word processor puts these in the place of spaces.
#define NO_BREAK_SPACE "\xC2\xA0"

static size_t mark_size(const char *text, size_t size) {
    return has_at(text, size, 0, "\xEF\xBB\xBF") ? 3 : 0;
}

/// With its line end, if it has one. A CR at the end of the text may be half of one.
static struct string_ref first_line(const char *text, size_t size) {
    enum { STEP = 1024 }; // A search to the end for each line of a text without LFs is quadratic.
    for (size_t at = 0; at < size; at += STEP) {
        size_t step = min_size(STEP, size - at);
        const char *end = memchr(text + at, '\n', step);
        const char *cr = memchr(text + at, '\r', end ? (size_t)(end - text) - at : step);
        if (cr)
            end = cr + has_at(text, size, (size_t)(cr - text), "\r\n");
        if (end)
            return (struct string_ref){text, (size_t)(end - text) + 1};
    }
    return (struct string_ref){text, size};
}

static bool ends_in(struct string_ref line, char byte) {
    return line.size > 0 && line.data[line.size - 1] == byte;
}

/// `rest` is the size of the text from the line's start on.
static bool is_whole_line(struct string_ref line, size_t rest) {
    return ends_in(line, '\n') || (ends_in(line, '\r') && line.size < rest);
}

static bool has_no_break_space(struct string_ref line) {
    for (const char *at = line.data;
         (at = memchr(at, NO_BREAK_SPACE[0], line.size - (size_t)(at - line.data))); at++)
        if (has_at(line.data, line.size, (size_t)(at - line.data), NO_BREAK_SPACE))
            return true;
    return false;
}

static struct string_ref trimmed(struct string_ref line) {
    while (line.size > 0 && is_space(line.data[line.size - 1]))
        line.size--;
    return line;
}

static bool is_blank_or_comment(struct string_ref line) {
    size_t at = skip_blanks(line.data, line.size, 0);
    return at == line.size || line.data[at] == ';';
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

bool lltok_needs_log_filter(const char *text, size_t size) {
    size = min_size(size, SNIFFED_SIZE);
    for (size_t at = mark_size(text, size); at < size;) {
        struct string_ref line = first_line(text + at, size - at);
        at += line.size;
        line = trimmed(line);
        if (!is_blank_or_comment(line))
            return !lltok_line_starts_ir(line.data, line.size) || has_colours(text, size);
        if (lltok_find_banner(line.data, line.size, &(struct banner){0}) ||
            has_no_break_space(line))
            return true;
    }
    return false;
}

// Judging lines.

/// Where a line that is not indented leads, when no function is open.
static enum log_place place_after(enum log_place place, struct string_ref line) {
    if (lltok_line_starts_ir(line.data, line.size))
        return has_word_at(line.data, line.size, 0, "define") ? LOG_IN_FUNCTION : LOG_IN_ENTITY;
    bool may_be_loop =
        place == LOG_AFTER_BANNER || place == LOG_BEFORE_LOOP || place == LOG_IN_LOOP;
    return may_be_loop && lltok_is_label_line(line.data, line.size) ? LOG_IN_LOOP
                                                                    : LOG_BETWEEN_ENTITIES;
}

/// Such as ` Running pass 2`. Of the lines that LLVM indents, none starts with a capitalized word.
static bool starts_sentence(struct string_ref line) {
    const size_t at = skip_blanks(line.data, line.size, 0);
    return at + 1 < line.size && line.data[at] >= 'A' && line.data[at] <= 'Z' &&
           line.data[at + 1] >= 'a' && line.data[at + 1] <= 'z';
}

/// Moves on to the line's place in the log, and says whether the line is IR.
static bool follow_log(enum log_place *place, struct string_ref line) {
    if (lltok_is_mlir_banner(line.data, line.size))
        *place = LOG_IN_MLIR;
    // MLIR gives names to types as IR does to metadata.
    if (*place == LOG_IN_MLIR &&
        (!lltok_line_starts_ir(line.data, line.size) || is_space(*line.data) || *line.data == '!'))
        return has_at(line.data, line.size, 0, ";");
    if (is_blank_or_comment(line)) {
        // A loop's first block may have no label.
        if (*place == LOG_AFTER_BANNER && (has_at(line.data, line.size, 0, "; Preheader:") ||
                                           has_at(line.data, line.size, 0, "; Loop:")))
            *place = LOG_BEFORE_LOOP;
        return true;
    }
    if (lltok_is_diagnostic(line.data, line.size)) {
        *place = *place == LOG_IN_FUNCTION ? *place : LOG_BETWEEN_ENTITIES;
        return false;
    }
    if (is_space(*line.data) && *place != LOG_IN_FUNCTION && starts_sentence(line)) {
        *place = LOG_BETWEEN_ENTITIES;
        return false;
    }
    if (*place == LOG_BEFORE_LOOP && is_space(*line.data))
        *place = lltok_line_starts_ir(line.data, line.size) ? LOG_BETWEEN_ENTITIES : LOG_IN_LOOP;
    if (is_space(*line.data))
        return *place >= LOG_IN_ENTITY;
    if (*place == LOG_IN_FUNCTION && !lltok_line_starts_ir(line.data, line.size)) {
        *place = *line.data == '}' ? LOG_BETWEEN_ENTITIES : *place;
        return true;
    }
    *place = place_after(*place, line);
    return *place != LOG_BETWEEN_ENTITIES;
}

/// The start of the line as a terminal shows it. Its text is NULL if memory is short.
static struct string_ref plain_start(struct log_filter *self, struct string_ref line) {
    line.size = min_size(line.size, LONGEST_LINE - LONGEST_COLOUR_CODE);
    if (!memchr(line.data, ESCAPE, line.size))
        return trimmed(line);
    if (!buffer_reserve(&self->plain_line, line.size))
        return (struct string_ref){NULL, 0};
    char *plain = self->plain_line.data;
    return trimmed((struct string_ref){plain, copy_without_colours(plain, line.data, line.size)});
}

// Passing lines on.

static lltok_status pass_on(struct log_filter *self, const struct log_sink *sink) {
    size_t size = self->out.size;
    self->out.size = 0;
    return size > 0 && sink ? sink->text(sink->context, self->out.data, size) : LLTOK_OK;
}

static lltok_status put_line(struct log_filter *self, struct string_ref line, bool keeps) {
    if (!buffer_reserve(&self->out, line.size))
        return LLTOK_ERROR_MEMORY;
    char *out = self->out.data + self->out.size;
    if (keeps) {
        self->out.size += copy_without_colours(out, line.data, line.size);
    } else {
        for (size_t i = 0; i < line.size; i++)
            out[i] = line.data[i] == '\n' ? '\n' : ' ';
        self->out.size += line.size;
    }
    return LLTOK_OK;
}

static lltok_status warn(struct log_filter *self, const char *cause, const struct log_sink *sink) {
    lltok_status status = pass_on(self, sink);
    return status || !sink || !sink->warn ? status : sink->warn(sink->context, cause);
}

/// Whether the line would mean something else if its no-break spaces were spaces. In a line that is
/// kept as IR, the scanner finds them.
static bool is_spoilt_by_no_break_space(const struct log_filter *self, struct string_ref line) {
    if (!has_no_break_space(line))
        return false;
    char text[256];
    struct string_ref clean = {text, 0};
    for (size_t at = 0; at < line.size && clean.size < sizeof text; at++) {
        bool is_no_break = has_at(line.data, line.size, at, NO_BREAK_SPACE);
        text[clean.size++] = *(is_no_break ? " " : line.data + at);
        at += is_no_break;
    }
    if (lltok_find_banner(clean.data, clean.size, &(struct banner){0}))
        return true;
    enum log_place place = self->place, clean_place = self->place;
    return place != LOG_NOT_FOUND &&
           (follow_log(&place, line) != follow_log(&clean_place, clean) || place != clean_place ||
            has_at(clean.data, clean.size, 0, "; ModuleID") ||
            has_at(clean.data, clean.size, 0, "; Function Attrs") ||
            has_at(clean.data, clean.size, 0, "; Exit blocks"));
}

static lltok_status filter_ordinary_line(struct log_filter *self, struct string_ref line,
                                         struct string_ref plain, const struct log_sink *sink) {
    if (self->place == LOG_NOT_FOUND) {
        self->found_ir = self->found_ir || lltok_line_starts_ir(plain.data, plain.size);
        return put_line(self, line, self->keeps_line = true);
    }
    bool was_in_loop = self->place == LOG_IN_LOOP;
    self->keeps_line = follow_log(&self->place, plain);
    self->found_ir |= self->place >= LOG_IN_ENTITY;
    lltok_status status = LLTOK_OK;
    if (self->keeps_line && plain.size > 0 && ends_in(line, '\r'))
        status = warn(self, LONE_CR_CAUSE, sink);
    if (!status && self->place == LOG_IN_LOOP && !was_in_loop && sink && sink->start_loop)
        status = sink->start_loop(sink->context, self->function.size ? self->function.data : NULL,
                                  self->function.size);
    return status ? status : put_line(self, line, self->keeps_line);
}

static lltok_status start_dump(struct log_filter *self, const struct banner *banner,
                               const struct log_sink *sink) {
    lltok_status status =
        self->place == LOG_NOT_FOUND
            ? warn(self, "this log's first banner comes so late that all before it was read as IR",
                   sink)
            : pass_on(self, sink);
    self->place = banner->is_machine_code ? LOG_BETWEEN_ENTITIES : LOG_AFTER_BANNER;
    self->function.size = 0;
    if (!buffer_append(&self->function, banner->function, banner->function_size))
        return LLTOK_ERROR_MEMORY;
    return status || !sink ? status : sink->start_dump(sink->context, banner);
}

static lltok_status filter_line(struct log_filter *self, struct string_ref line,
                                const struct log_sink *sink) {
    struct string_ref plain = plain_start(self, line);
    if (!plain.data)
        return LLTOK_ERROR_MEMORY;
    lltok_status status = LLTOK_OK;
    if (is_spoilt_by_no_break_space(self, plain) &&
        (status = warn(
             self,
             "this line has a no-break space, as from a web page; replace those with plain spaces",
             sink)))
        return status;
    struct banner banner;
    if (!lltok_find_banner(plain.data, plain.size, &banner))
        return filter_ordinary_line(self, line, plain, sink);

    if (plain.data != line.data) // With colours in it, the whole line counts as the banner.
        banner.start = 0, banner.end = line.size, plain.size = line.size;
    struct string_ref before = {line.data, banner.start};
    status = filter_ordinary_line(self, before, trimmed(before), sink);
    if (!status)
        status = start_dump(self, &banner, sink);
    if (!status)
        status = put_line(
            self, (struct string_ref){line.data + banner.start, banner.end - banner.start}, false);
    const char *after = line.data + banner.end;
    return status ? status
                  : filter_ordinary_line(self, (struct string_ref){after, line.size - banner.end},
                                         (struct string_ref){after, plain.size - banner.end}, sink);
}

/// As much of an unfinished line as can be passed on without splitting a colour code.
static size_t settled_size(struct string_ref line) {
    for (size_t back = 1; back < LONGEST_COLOUR_CODE; back++)
        if (line.data[line.size - back] == ESCAPE)
            return line.size - back;
    return line.size - ends_in(line, '\r');
}

/// The first line, or all those of a banner whose function has line ends in its name. It is empty
/// if only more text can tell.
static struct string_ref next_line(const char *text, size_t size, bool is_last) {
    struct string_ref first = first_line(text, size), all = first;
    struct banner banner;
    if ((*text != ';' && *text != '*') || !is_whole_line(first, size) ||
        !lltok_find_banner(text, trimmed(first).size, &banner) || !banner.is_unfinished)
        return first;
    for (int count = 1; count < MOST_BANNER_LINES; count++) {
        struct string_ref line = first_line(text + all.size, size - all.size);
        if (all.size + line.size >= LONGEST_LINE / 2)
            break;
        if (!is_last && !is_whole_line(line, size - all.size))
            return (struct string_ref){text, 0};
        all.size += line.size;
        line = trimmed(line);
        if (lltok_line_starts_ir(line.data, line.size) ||
            lltok_find_banner(line.data, line.size, &banner))
            break;
        if (line.size >= 4 && has_at(line.data, line.size, line.size - 4, " ***"))
            return all;
    }
    return first;
}

/// How much of the text is lines that read as instructions, and hold only printable ASCII. They are
/// most of a log, and in an entity they need no judging.
static size_t size_of_plain_statements(const struct log_filter *self, const char *text,
                                       size_t size) {
    enum { WIDTH = sizeof(simde__m128i), LONGEST = 1024 };
    if (self->place < LOG_IN_ENTITY || self->is_in_long_line)
        return 0;
    size_t start = 0;
    while (start + LONGEST <= size && text[start] == ' ' && text[start + 1] == ' ' &&
           (text[start + 2] == '%' || (text[start + 2] >= 'a' && text[start + 2] <= 'z'))) {
        size_t end = start;
        unsigned others = 0; // Bytes past ASCII are negative.
        for (; !others && end < start + LONGEST; end += WIDTH)
            others = (unsigned)simde_mm_movemask_epi8(
                simde_mm_cmplt_epi8(simde_mm_loadu_si128(text + end), simde_mm_set1_epi8(' ')));
        if (!others)
            break;
        end += (size_t)__builtin_ctz(others) - WIDTH;
        // A line that was cut short may end in a banner.
        if (text[end] != '\n' || text[end - 1] == '*' || text[end - 1] == ' ')
            break;
        start = end + 1;
    }
    return start;
}

static lltok_status filter_waiting(struct log_filter *self, bool is_last,
                                   const struct log_sink *sink) {
    const char *text = self->waiting.data;
    size_t size = self->waiting.size, at = 0;
    lltok_status status = LLTOK_OK;
    if (!self->is_past_start)
        status = put_line(self, (struct string_ref){text, at = mark_size(text, size)}, true);
    self->is_past_start = true;
    while (at < size && !status) {
        const size_t plain = size_of_plain_statements(self, text + at, size - at);
        if (plain > 0) {
            status = put_line(self, (struct string_ref){text + at, plain}, true);
            at += plain;
            continue;
        }
        struct string_ref line = self->is_in_long_line ? first_line(text + at, size - at)
                                                       : next_line(text + at, size - at, is_last);
        bool is_unfinished = !is_whole_line(line, size - at) && !is_last;
        if (is_unfinished && line.size < LONGEST_LINE)
            break;
        line.size = is_unfinished ? settled_size(line) : line.size;
        status = self->is_in_long_line ? put_line(self, line, self->keeps_line)
                                       : filter_line(self, line, sink);
        self->is_in_long_line = is_unfinished;
        at += line.size;
        if (!status && self->out.size >= WORTH_PASSING_ON)
            status = pass_on(self, sink);
    }
    buffer_drop(&self->waiting, at);
    return status ? status : pass_on(self, sink);
}

/// Leaves the preamble as soon as a line shows the text to be a log, or none can any more.
static lltok_status search_preamble(struct log_filter *self, bool is_last) {
    size_t size = min_size(self->waiting.size, LONGEST_PREAMBLE);
    bool is_whole = is_last || size == LONGEST_PREAMBLE;
    self->searched = max_size(self->searched, mark_size(self->waiting.data, size));
    while (self->searched < size) {
        struct string_ref line =
            first_line(self->waiting.data + self->searched, size - self->searched);
        if (!is_whole_line(line, size - self->searched) && !is_whole)
            break;
        self->searched += line.size;
        struct string_ref plain = plain_start(self, line);
        if (!plain.data)
            return LLTOK_ERROR_MEMORY;
        if (lltok_find_banner(plain.data, plain.size, &(struct banner){0}) ||
            lltok_is_mlir_banner(plain.data, plain.size) ||
            lltok_is_diagnostic(plain.data, plain.size)) {
            self->place = LOG_BETWEEN_ENTITIES;
            return LLTOK_OK;
        }
        self->preamble_has_ir |= lltok_line_starts_ir(plain.data, plain.size);
    }
    // So much text without any IR is a build's chatter, whatever comes after it.
    if (is_whole)
        self->place = size == LONGEST_PREAMBLE && !self->preamble_has_ir ? LOG_BETWEEN_ENTITIES
                                                                         : LOG_NOT_FOUND;
    return LLTOK_OK;
}

lltok_status lltok_filter_log(struct log_filter *self, const char *bytes, size_t size, bool is_last,
                              const struct log_sink *sink) {
    lltok_status status = buffer_reserve(&self->waiting, 0) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
    while (!status) { // In steps, so that a text that comes whole is not copied whole.
        size_t step = min_size(size, LONGEST_LINE);
        if (!buffer_append(&self->waiting, bytes, step))
            return LLTOK_ERROR_MEMORY;
        bytes += step;
        size -= step;
        if (self->place == LOG_IN_PREAMBLE)
            status = search_preamble(self, is_last && size == 0);
        if (!status && self->place != LOG_IN_PREAMBLE)
            status = filter_waiting(self, is_last && size == 0, sink);
        if (size == 0)
            break;
    }
    return status;
}

void lltok_log_filter_clear(struct log_filter *self) {
    buffer_free(&self->waiting);
    buffer_free(&self->plain_line);
    buffer_free(&self->out);
    buffer_free(&self->function);
    *self = (struct log_filter){0};
}
