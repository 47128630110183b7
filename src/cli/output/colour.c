#include "cli/output/colour.h"

#include "cli/flags/flags.h"
#include "lex/kinds/classes.h"
#include "stream/entity/entity.h"
#include "support/ascii.h"

static const char *given_colour;
static bool is_coloured, is_escaped;

const struct poptOption COLOUR_FLAGS[] = {{"color", 0, POPT_ARG_STRING, &given_colour, 0,
                                           "auto (default: on a terminal), always or never",
                                           "WHEN"},
                                          POPT_TABLEEND};

static bool terminal_wants_colours(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return output_is_terminal() && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void choose_colours(const struct invocation *invocation) {
    enum { AUTO, ALWAYS };
    size_t when =
        choose("--color", given_colour, (const char *[]){"auto", "always", "never", NULL});
    is_coloured = invocation->format == FORMAT_TEXT &&
                  (when == ALWAYS || (when == AUTO && terminal_wants_colours()));
    is_escaped = is_coloured || output_is_terminal();
}

bool writes_verbatim(void) {
    return !is_escaped;
}

// Only the terminal's own first colours are used, so that they suit its background.
static const char *const CODES[] = {
    [COLOUR_FILE] = "35",    [COLOUR_LINE_NUMBER] = "32", [COLOUR_HEADING] = "1",
    [COLOUR_HUNK] = "36",    [COLOUR_ADDED] = "32",       [COLOUR_REMOVED] = "31",
    [COLOUR_MATCH] = "1;31", [COLOUR_COMMENT] = "2",      [COLOUR_OPCODE] = "1;34",
    [COLOUR_KEYWORD] = "34", [COLOUR_TYPE] = "32",        [COLOUR_GLOBAL] = "33",
    [COLOUR_LABEL] = "1",    [COLOUR_CONSTANT] = "35",    [COLOUR_METADATA] = "36",
    [COLOUR_ERROR] = "31",
};

void start_colour(struct buffer *out, enum colour colour) {
    if (!is_coloured || colour == COLOUR_NONE)
        return;
    put_string(out, "\x1B[");
    put_string(out, CODES[colour]);
    put_string(out, "m");
}

void end_colour(struct buffer *out, enum colour colour) {
    if (is_coloured && colour != COLOUR_NONE)
        put_string(out, "\x1B[0m");
}

static void put_source(struct buffer *out, const char *text, size_t size) {
    if (is_escaped)
        put_escaped(out, text, size, STYLE_SOURCE);
    else
        put(out, text, size);
}

void put_coloured(struct buffer *out, enum colour colour, const char *text, size_t size) {
    if (!is_coloured || colour == COLOUR_NONE) {
        put_source(out, text, size);
        return;
    }
    for (const char *end = text + size; text < end;) {
        const char *feed = memchr(text, '\n', (size_t)(end - text));
        const char *line_end = feed ? feed - (feed > text && feed[-1] == '\r') : end;
        if (line_end > text) {
            start_colour(out, colour);
            put_source(out, text, (size_t)(line_end - text));
            end_colour(out, colour);
        }
        text = feed ? feed + 1 : end;
        put(out, line_end, (size_t)(text - line_end));
    }
}

static enum colour colour_of(lltok_kind kind) {
    static const struct {
        uint32_t traits;
        enum colour colour;
    } BY_TRAIT[] = {
        {LLTOK_TRAIT_COMMENT, COLOUR_COMMENT},
        {LLTOK_TRAIT_ERROR, COLOUR_ERROR},
        {LLTOK_TRAIT_INSTRUCTION, COLOUR_OPCODE},
        {LLTOK_TRAIT_TYPE, COLOUR_TYPE},
        {LLTOK_TRAIT_LABEL, COLOUR_LABEL},
        {LLTOK_TRAIT_LITERAL | LLTOK_TRAIT_CONSTANT, COLOUR_CONSTANT},
        {LLTOK_TRAIT_METADATA | LLTOK_TRAIT_DEBUG_INFO, COLOUR_METADATA},
        {LLTOK_TRAIT_KEYWORD, COLOUR_KEYWORD},
    };
    if (part_of(kind) == PART_GLOBAL || kind == LLTOK_KIND_COMDAT_NAME)
        return COLOUR_GLOBAL;
    for (size_t i = 0; i < COUNT_OF(BY_TRAIT); i++)
        if (has_trait(kind, BY_TRAIT[i].traits))
            return BY_TRAIT[i].colour;
    return COLOUR_NONE;
}

/// What is no space between two tokens is a comment.
static void put_gap(struct buffer *out, const char *text, size_t size) {
    size_t start = 0, end = size;
    while (start < end && is_space(text[start]))
        start++;
    while (start < end && is_space(text[end - 1]) && !is_line_end(text[end - 1]))
        end--;
    put_source(out, text, start);
    put_coloured(out, COLOUR_COMMENT, text + start, end - start);
    put_source(out, text + end, size - end);
}

void put_entity_tokens(struct buffer *out, const lltok_entity *entity, uint32_t first,
                       uint32_t end) {
    size_t size = 0;
    const char *done = lltok_entity_text(entity, first, end, &size);
    const bool has_lines = memchr(done, '\n', size);
    if (!is_coloured && !has_lines) {
        put_source(out, done, size);
        return;
    }
    for (uint32_t token = first; token < end; token++) {
        const char *text = token_text(entity, token);
        size = (size_t)token_length(entity, token);
        if (has_lines)
            put(out, " ", text > done);
        else
            put_gap(out, done, (size_t)(text - done));
        put_coloured(out, colour_of(entity->token_kind[token]), text, size);
        done = text + size;
    }
}

static void put_batch(void *context, struct buffer *out, const lltok_batch *batch) {
    (void)context;
    size_t done = 0;
    for (size_t i = 0; i < batch->count; i++) {
        put_gap(out, batch->text + done, batch->start[i] - done);
        put_coloured(out, colour_of(batch->kind[i]), batch->text + batch->start[i],
                     batch->length[i]);
        done = (size_t)batch->start[i] + batch->length[i];
    }
    put_gap(out, batch->text + done, batch->size - done);
}

void put_ir(struct rescanner *rescanner, struct buffer *out, const char *text, size_t size) {
    if (!is_coloured || size == 0) {
        put_source(out, text, size);
        return;
    }
    size_t done = rescan(rescanner, out, text, size, put_batch, NULL);
    put_source(out, text + done, size - done);
}
