#include "cli/symbol_names.h"

#include "outline/names.h"

const char *const SYMBOL_KINDS[] = {"function", "variable", "alias", "ifunc",
                                    "type",     "comdat",   NULL};

const char *symbol_kind_name(uint32_t kind) {
    return SYMBOL_KINDS[kind - 1];
}

void put_symbol_name(struct buffer *out, const lltok_symbol *symbol) {
    put(out, &"@@@@%$"[symbol->kind - 1], 1);
    put_escaped(out, symbol->name, symbol->name_size, STYLE_TERMINAL);
}

/// 0 unless the whole text is one token.
static lltok_kind kind_of(const char *text, size_t size, lltok_edition edition) {
    lltok_scanner *scanner = NULL;
    lltok_batch *batch = lltok_batch_new();
    must(batch && lltok_scanner_new(edition, &scanner) == LLTOK_OK);
    lltok_feed(scanner, text, size, LLTOK_LAST);
    lltok_kind kind = 0;
    while (lltok_next(scanner, batch) == LLTOK_OK)
        if (batch->count == 1 && batch->length[0] == size)
            kind = batch->kind[0];
    lltok_batch_free(batch);
    lltok_scanner_free(scanner);
    return kind;
}

struct wanted_name parse_wanted_name(const char *text, lltok_edition edition) {
    struct wanted_name wanted = {.is_type = *text == '%'};
    struct buffer token = {0};
    put(&token, wanted.is_type ? "%" : "@", 1);
    put_string(&token, text + (*text == '%' || *text == '@'));
    lltok_kind kind = kind_of(token.data, token.size, edition);
    wanted.numbered = is_numbered(kind);
    if (lltok_kind_traits(kind) & LLTOK_TRAIT_NAME)
        must(append_name(&wanted.bytes, kind, token.data, token.size));
    else
        put(&wanted.bytes, token.data + 1, token.size - 1);
    as_string(&wanted.bytes);
    buffer_free(&token);
    return wanted;
}

bool is_wanted_name(const struct wanted_name *wanted, bool is_type, bool numbered, const char *name,
                    size_t size) {
    return size == wanted->bytes.size && is_type == wanted->is_type &&
           numbered == wanted->numbered && memcmp(name, wanted->bytes.data, size) == 0;
}
