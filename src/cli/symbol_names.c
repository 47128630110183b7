#include "cli/symbol_names.h"

#include "cli/demangle.h"

const char *const SYMBOL_KINDS[] = {"function", "variable", "alias", "ifunc",
                                    "type",     "comdat",   NULL};

const char *symbol_kind_name(uint32_t kind) {
    return SYMBOL_KINDS[(kind == LLTOK_ENTITY_LOOP ? LLTOK_SYMBOL_FUNCTION : kind) - 1];
}

char sigil_of_kind(uint32_t kind) {
    static const char SIGILS[] = {
        [LLTOK_SYMBOL_FUNCTION] = '@',   [LLTOK_SYMBOL_VARIABLE] = '@',
        [LLTOK_SYMBOL_ALIAS] = '@',      [LLTOK_SYMBOL_IFUNC] = '@',
        [LLTOK_SYMBOL_TYPE] = '%',       [LLTOK_SYMBOL_COMDAT] = '$',
        [LLTOK_ENTITY_METADATA] = '!',   [LLTOK_ENTITY_NAMED_METADATA] = '!',
        [LLTOK_ENTITY_ATTRIBUTES] = '#', [LLTOK_ENTITY_LOOP] = '@',
    };
    return SIGILS[kind < COUNT_OF(SIGILS) ? kind : 0];
}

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

void put_name(struct buffer *out, struct name name, struct buffer *demangled) {
    if (demangled && demangle(demangled, name.bytes, name.size, DEMANGLED_WHOLE)) {
        put_escaped(out, demangled->data, demangled->size, STYLE_TERMINAL);
        return;
    }
    put(out, &name.sigil, 1);
    if (needs_quotes(name))
        put_quoted(out, name);
    else
        put_escaped(out, name.bytes, name.size, STYLE_TERMINAL);
}

void record_demangled(struct record *record, const char *field, struct name name,
                      struct buffer *demangled) {
    if (demangle(demangled, name.bytes, name.size, DEMANGLED_WHOLE))
        record_text(record, field, demangled->data, demangled->size);
    else
        record_text(record, field, name.bytes, name.size);
}
