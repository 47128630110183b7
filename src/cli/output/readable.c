#include "cli/output/readable.h"

#include "cli/flags/flags.h"
#include "tools/demangle/demangle.h"

/// Whether the name, printed bare after its sigil, would be read as a number or as quoted.
static bool needs_quotes(struct name name) {
    if (name.numbered || name.size == 0)
        return false;
    return *name.bytes == '"' || strspn(name.bytes, "0123456789") == name.size;
}

static void put_quoted(struct buffer *out, struct name name) {
    put_string(out, "\"");
    for (size_t i = 0; i < name.size; i++) {
        uint8_t byte = (uint8_t)name.bytes[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            put_format(out, "\\%02X", byte);
        else
            put(out, &byte, 1);
    }
    put_string(out, "\"");
}

void put_name(struct buffer *out, struct name name) {
    struct buffer demangled = {0};
    if (demangles && demangle(&demangled, name.bytes, name.size, DEMANGLED_WHOLE)) {
        put_escaped(out, demangled.data, demangled.size, STYLE_TERMINAL);
    } else {
        put(out, &name.sigil, 1);
        if (needs_quotes(name))
            put_quoted(out, name);
        else
            put_escaped(out, name.bytes, name.size, STYLE_TERMINAL);
    }
    buffer_free(&demangled);
}

void put_function_name(struct buffer *out, const lltok_entity *entity) {
    if (has_name(entity))
        put_name(out, name_of_entity(entity));
    else
        put_string(out, "a loop");
}

struct cell demangled_cell(struct name name, struct buffer *demangled) {
    return demangle(demangled, name.bytes, name.size, DEMANGLED_WHOLE)
               ? cell_of(demangled->data, demangled->size)
               : cell_of(name.bytes, name.size);
}

void put_text_cell(struct buffer *out, const char *heading, struct cell cell) {
    if (cell.present) {
        put_string(out, heading);
        put_escaped(out, cell.data, cell.value, STYLE_TERMINAL);
    }
}

void put_list_cell(struct buffer *out, const char *heading, struct cell cell) {
    const struct string_ref *items = cell.data;
    for (size_t i = 0; cell.present && i < cell.value; i++)
        put_text_cell(out, i == 0 ? heading : ", ", cell_of(items[i].data, items[i].size));
}

void put_source(struct buffer *out, const struct cell cells[SOURCE_FIELD_COUNT]) {
    if (!cells[SOURCE_FILE].present)
        return;
    put_text_cell(out, " at ", cells[SOURCE_FILE]);
    for (size_t i = SOURCE_LINE; i <= SOURCE_COLUMN && cells[i].present; i++) {
        put_string(out, ":");
        put_number(out, cells[i].value);
    }
    put_list_cell(out, ", inlined at ", cells[SOURCE_INLINED_AT]);
}

void put_amount(struct buffer *out, uint64_t count, const char *unit) {
    put_number(out, count);
    put_string(out, " ");
    put_string(out, unit);
    put(out, "s", count != 1);
}
