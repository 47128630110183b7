#include "cli/syntax_text.h"

#include "cli/escape.h"

void put_tokens(struct buffer *out, const lltok_entity *entity, uint32_t first, uint32_t end) {
    for (uint32_t token = first; token < end; token++) {
        size_t size = 0;
        const char *text = lltok_entity_text(entity, token, token + 1, &size);
        put(out, text, size);
        if (token + 1 < end && entity->token_start[token] + size < entity->token_start[token + 1])
            put_string(out, " ");
    }
}

void put_local(struct buffer *out, const lltok_syntax *syntax, uint32_t local) {
    if (local == LLTOK_NONE)
        return;
    uint32_t token = syntax->local_token[local], number = lltok_syntax_local_number(syntax, local);
    if (number != LLTOK_NONE) {
        put_string(out, "%");
        put_number(out, number);
    } else if (token != LLTOK_NONE) {
        size_t size = 0;
        const char *text = lltok_entity_text(syntax->entity, token, token + 1, &size);
        put_string(out, "%");
        put(out, text + (*text == '%'), size - 1); // A label has a colon in place of the sigil.
    }
}
