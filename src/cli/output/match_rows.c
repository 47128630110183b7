#include "cli/output/match_rows.h"

#include "cli/output/colour.h"
#include "cli/output/readable.h"
#include "stream/entity/entity.h"
#include "support/decimal.h"

void locate_matches(struct buffer *lines, const struct match_lister *matches) {
    const lltok_syntax *syntax = matches->syntax;
    const size_t size = syntax->statement_count * sizeof(uint64_t);
    uint64_t *line_of = memset(room(lines, size), 0, size), line = syntax->entity->line;
    for (size_t i = 0; i < matches->count; i++) {
        const lltok_match match = match_at(matches, i);
        for (uint32_t part = 0; part < match.statement_count; part++)
            line_of[match.statements[part]] = 1;
    }
    const char *counted = syntax->entity->text;
    for (uint32_t statement = 0, count = syntax->statement_count; statement < count; statement++) {
        if (!line_of[statement])
            continue;
        const char *text = token_text(syntax->entity, syntax->statement_first[statement]);
        line_of[statement] = line += count_line_feeds(counted, (size_t)(text - counted));
        counted = text;
    }
}

static void put_line_number(struct buffer *out, uint64_t line) {
    start_colour(out, COLOUR_LINE_NUMBER);
    put_number(out, line);
    end_colour(out, COLOUR_LINE_NUMBER);
    put_string(out, ": ");
}

static void put_heading(struct buffer *out, const char *file, const struct match_lister *matches,
                        uint64_t line, const char *label) {
    start_colour(out, COLOUR_FILE);
    put_escaped(out, file, strlen(file), STYLE_TERMINAL);
    end_colour(out, COLOUR_FILE);
    put_string(out, ":");
    put_line_number(out, line);
    start_colour(out, COLOUR_HEADING);
    put_function_name(out, matches->syntax->entity);
    end_colour(out, COLOUR_HEADING);
    put_source(out, matches->cells + MATCH_SOURCE);
    put_text_cell(out, " matches ", string_cell(label));
    put_string(out, "\n");
}

/// The end of the statement, or of its first tokens if it is too long to show for each match.
static uint32_t end_of_shared_part(const lltok_syntax *syntax, uint32_t statement) {
    enum { SHOWN = 100 };
    const uint32_t first = syntax->statement_first[statement],
                   *starts = syntax->entity->token_start;
    size_t size = 0;
    lltok_entity_text(syntax->entity, first, syntax->statement_end[statement], &size);
    if (size <= LONGEST_SHARED_TEXT)
        return syntax->statement_end[statement];
    uint32_t end = first + 1;
    while (end + 1 < syntax->statement_end[statement] && starts[end + 1] - starts[first] <= SHOWN)
        end++;
    return end;
}

void put_readable_match(struct buffer *out, const char *file, const struct match_lister *matches,
                        const lltok_match *match, const uint64_t *lines, const char *label) {
    const lltok_syntax *syntax = matches->syntax;
    put_heading(out, file, matches, lines[match->root], label);
    size_t width = 2 + count_digits(lines[match->statements[match->statement_count - 1]]);
    for (uint32_t i = 0; i < match->statement_count; i++) {
        uint64_t line = lines[match->statements[i]];
        pad(out, out->size, width - count_digits(line));
        put_line_number(out, line);
        const uint32_t statement = match->statements[i], whole = syntax->statement_end[statement];
        const uint32_t end =
            statement == match->root ? whole : end_of_shared_part(syntax, statement);
        put_unwritten_result(out, syntax, statement);
        put_entity_tokens(out, syntax->entity, syntax->statement_first[statement], end);
        put_string(out, end < whole ? " ...\n" : "\n");
    }
}
