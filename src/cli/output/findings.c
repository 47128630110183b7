#include "cli/output/findings.h"

#include <wchar.h>

static const struct field FIELDS[] = {
    {"file", CELL_TEXT},     {"offset", CELL_NUMBER}, {"length", CELL_NUMBER},
    {"line", CELL_NUMBER},   {"column", CELL_NUMBER}, {"kind", CELL_TEXT},
    {"severity", CELL_TEXT}, {"cause", CELL_TEXT},    {"rule", CELL_TEXT}};

void write_header_of_findings(enum format format) {
    write_header(format, COLUMNS(FIELDS, ALL_FIELDS));
}

/// In columns of a terminal.
static size_t width_of(const char *text) {
    wchar_t wide[8 * CONTEXT];
    size_t count = mbstowcs(wide, text, COUNT_OF(wide));
    int width = count < COUNT_OF(wide) ? wcswidth(wide, count) : -1;
    return width < 0 ? strlen(text) : (size_t)width;
}

/// Moves a clipped end by `step` until it splits no UTF-8 character.
static size_t character_edge(const char *line, size_t at, int step) {
    for (int moved = 0; moved < 3 && (line[at] & 0xC0) == 0x80; moved++)
        at += (size_t)step;
    return at;
}

/// Where the part of the line that is worth showing starts.
static size_t first_shown(const struct finding *finding) {
    if (finding->position.column - 1 > finding->before)
        return character_edge(finding->line, 0, 1);
    bool starts_text = finding->position.offset == finding->before;
    return starts_text && finding->before >= 3 && memcmp(finding->line, "\xEF\xBB\xBF", 3) == 0 ? 3
                                                                                                : 0;
}

static void put_source_line(struct buffer *out, struct finding *finding) {
    size_t first = first_shown(finding);
    size_t size = finding->after > CONTEXT
                      ? character_edge(finding->line, finding->before + CONTEXT, -1)
                      : finding->before + finding->after;
    for (size_t i = 0; i < size; i++)
        if (finding->line[i] == '\t')
            finding->line[i] = ' ';
    size_t start = out->size;
    put_string(out, finding->position.column - 1 > finding->before ? "  ..." : "  ");
    put_escaped(out, finding->line + first, finding->before - first, STYLE_TERMINAL);
    size_t caret = width_of(as_string(out) + start);
    put_escaped(out, finding->line + finding->before, size - finding->before, STYLE_TERMINAL);
    put_string(out, finding->after > CONTEXT ? "...\n" : "\n");
    pad(out, out->size, caret);
    put_string(out, "^\n");
}

void put_finding(struct buffer *out, enum format format, const char *file, struct finding *finding,
                 struct diagnosis diagnosis) {
    if (format == FORMAT_TEXT) {
        put_place(out, file, finding->position.line, finding->position.column);
        put_format(out, "%s: %s [%s]\n", diagnosis.severity, diagnosis.cause, diagnosis.rule);
        put_source_line(out, finding);
        return;
    }
    const struct cell cells[] = {string_cell(file),
                                 number_cell(finding->position.offset),
                                 number_cell(finding->length),
                                 number_cell(finding->position.line),
                                 number_cell(finding->position.column),
                                 string_cell(lltok_kind_name(finding->kind)),
                                 string_cell(diagnosis.severity),
                                 string_cell(diagnosis.cause),
                                 string_cell(diagnosis.rule)};
    put_record(out, format, COLUMNS(FIELDS, ALL_FIELDS), cells);
}

bool extend_finding(struct finding *finding, const char *text, size_t size, uint64_t offset) {
    for (size_t at = (size_t)(finding->position.offset + finding->after - offset);
         finding->after <= CONTEXT; at++) {
        if (at == size)
            return false;
        if (text[at] == '\n' || text[at] == '\r')
            break;
        finding->line[finding->before + finding->after++] = text[at];
    }
    return true;
}
