#include "cli/match_rows.h"

#include "cli/colour.h"
#include "cli/symbol_names.h"
#include "cli/syntax_text.h"
#include "support/decimal.h"

void start_function(struct match_writer *self, const lltok_syntax *syntax) {
    size_t size = syntax->statement_count * sizeof(uint64_t);
    self->lines.size = 0;
    memset(room(&self->lines, size), 0, size);
}

void note_match(struct match_writer *self, const lltok_match *match) {
    for (uint32_t i = 0; i < match->statement_count; i++)
        ITEMS(uint64_t, self->lines)[match->statements[i]] = 1;
}

void locate_matches(struct match_writer *self, struct entity_reader *reader) {
    uint64_t *lines = ITEMS(uint64_t, self->lines);
    for (uint32_t statement = 0; statement < reader->syntax->statement_count; statement++)
        if (lines[statement])
            lines[statement] =
                locate_token(reader, reader->syntax->statement_first[statement]).line;
}

static void put_line_number(struct buffer *out, uint64_t line) {
    start_colour(out, COLOUR_LINE_NUMBER);
    put_number(out, line);
    end_colour(out, COLOUR_LINE_NUMBER);
    put_string(out, ": ");
}

static void put_heading(struct entity_reader *reader, uint64_t line, const char *label) {
    struct buffer *out = &reader->out;
    start_colour(out, COLOUR_FILE);
    put_escaped(out, reader->file, strlen(reader->file), STYLE_TERMINAL);
    end_colour(out, COLOUR_FILE);
    put_string(out, ":");
    put_line_number(out, line);
    start_colour(out, COLOUR_HEADING);
    if (has_name(reader->entity))
        put_name(out, name_of_entity(reader->entity), NULL);
    else
        put_string(out, "a loop");
    end_colour(out, COLOUR_HEADING);
    if (label) {
        put_string(out, " matches ");
        put_escaped(out, label, strlen(label), STYLE_TERMINAL);
    }
    put_string(out, "\n");
}

/// On one line, however the input lays it out.
static void put_statement(struct buffer *out, const lltok_syntax *syntax, uint32_t statement) {
    const lltok_entity *entity = syntax->entity;
    const uint32_t first = syntax->statement_first[statement],
                   end = syntax->statement_end[statement];
    uint32_t result = syntax->statement_result[statement];
    if (result != LLTOK_NONE && syntax->local_token[result] == LLTOK_NONE &&
        lltok_syntax_local_number(syntax, result) != LLTOK_NONE) {
        put_local(out, syntax, result);
        put_string(out, " = ");
    }
    size_t size = 0;
    const char *text = lltok_entity_text(entity, first, end, &size);
    if (!memchr(text, '\n', size)) {
        put_entity_tokens(out, entity, first, end);
        return;
    }
    for (uint32_t token = first; token < end; token++) {
        if (token > first && entity->token_start[token] > entity->token_start[token - 1] + size)
            put_string(out, " ");
        lltok_entity_text(entity, token, token + 1, &size);
        put_entity_tokens(out, entity, token, token + 1);
    }
}

void put_readable_match(const struct match_writer *self, struct entity_reader *reader,
                        const lltok_match *match, const char *label) {
    struct buffer *out = &reader->out;
    const uint64_t *lines = ITEMS(uint64_t, self->lines);
    put_heading(reader, lines[match->root], label);
    size_t width = 2 + count_digits(lines[match->statements[match->statement_count - 1]]);
    for (uint32_t i = 0; i < match->statement_count; i++) {
        uint64_t line = lines[match->statements[i]];
        pad(out, out->size, width - count_digits(line));
        put_line_number(out, line);
        put_statement(out, reader->syntax, match->statements[i]);
        put_string(out, "\n");
    }
}

void put_binding(struct buffer *out, const lltok_syntax *syntax, const lltok_match *match,
                 uint32_t variable) {
    uint32_t operand = match->variable_operand[variable];
    put_tokens(out, syntax->entity, syntax->operand_first[operand], syntax->operand_end[operand]);
}

/// In a table they are a list of `X=%a`.
static void record_binding_list(struct match_writer *self, struct record *record,
                                const lltok_syntax *syntax, const lltok_match *match,
                                const lltok_pattern *pattern) {
    self->text.size = self->items.size = 0;
    for (uint32_t variable = 0; variable < match->variable_count; variable++) {
        size_t start = self->text.size;
        put_string(&self->text, lltok_pattern_variable(pattern, variable));
        put_string(&self->text, "=");
        put_binding(&self->text, syntax, match, variable);
        put(&self->items, &(struct list_item){NULL, self->text.size - start},
            sizeof(struct list_item));
    }
    struct list_item *items = ITEMS(struct list_item, self->items);
    for (size_t i = 0, start = 0; i < match->variable_count; start += items[i++].size)
        items[i].bytes = self->text.data + start;
    record_list(record, "bindings", items, match->variable_count);
}

static void record_binding_object(struct match_writer *self, struct record *record,
                                  const lltok_syntax *syntax, const lltok_match *match,
                                  const lltok_pattern *pattern) {
    record_field(record, "bindings");
    struct record bindings = {.out = record->out, .format = record->format};
    for (uint32_t variable = 0; variable < match->variable_count; variable++) {
        const char *name = lltok_pattern_variable(pattern, variable);
        self->text.size = self->items.size = 0;
        put_escaped(&self->items, name, strlen(name), STYLE_JSON);
        put_binding(&self->text, syntax, match, variable);
        record_text(&bindings, as_string(&self->items), self->text.data, self->text.size);
    }
    put_string(record->out, match->variable_count > 0 ? "}" : "{}");
}

void put_match_row(struct match_writer *self, struct entity_reader *reader,
                   const lltok_match *match, const lltok_pattern *pattern, const char *label) {
    const lltok_syntax *syntax = reader->syntax;
    const lltok_entity *entity = syntax->entity;
    const uint32_t first = syntax->statement_first[match->root];
    struct position start = locate_token(reader, first);
    struct record record = {.out = &reader->out, .format = reader->job->invocation->format};
    record_string(&record, "file", reader->file);
    record_optional_text(&record, "function", has_name(entity) ? entity->name : NULL,
                         entity->name_size);
    record_number(&record, "line", start.line);
    record_number(&record, "offset", start.offset);
    size_t length = 0;
    lltok_entity_text(entity, first, syntax->statement_end[match->root], &length);
    record_number(&record, "length", length);
    self->text.size = 0;
    put_local(&self->text, syntax, syntax->statement_result[match->root]);
    record_optional_text(&record, "result", self->text.size > 0 ? self->text.data : NULL,
                         self->text.size);
    record_string(&record, "pattern", label);
    (is_table(record.format) ? record_binding_list : record_binding_object)(self, &record, syntax,
                                                                            match, pattern);
    record_end(&record);
}

void match_writer_free(struct match_writer *self) {
    buffer_free(&self->lines);
    buffer_free(&self->text);
    buffer_free(&self->items);
}
