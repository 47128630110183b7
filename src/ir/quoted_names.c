#include "ir/quoted_names.h"

#include "lex/kinds/spans.h"
#include "stream/outline/names.h"
#include "syntax/attribute.h"

/// Puts the string into `bytes`. False if the token is none, or memory is short.
static bool read_string(const struct quoted_names *self, const lltok_entity *entity, size_t token) {
    self->bytes->size = 0;
    if (token >= entity->token_count || entity->token_kind[token] != LLTOK_KIND_STRING_LITERAL)
        return false;
    const bool has_room =
        append_name(self->bytes, LLTOK_KIND_STRING_LITERAL, token_text(entity, (uint32_t)token),
                    token_length(entity, (uint32_t)token));
    self->ir->out_of_memory |= !has_room;
    return has_room;
}

// Assembly.

/// An object file may put a prefix before the name of a global.
static void report_word(const struct quoted_names *self, const char *word, size_t size) {
    static const char *const PREFIXES[] = {"", "_", ".L", "L_", "l_"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        const size_t prefix = strlen(PREFIXES[i]);
        if (size > prefix && memcmp(word, PREFIXES[i], prefix) == 0)
            self->on_name(self->context, word + prefix, size - prefix);
    }
}

static bool is_in_assembly_word(char byte) {
    return is_letter(byte) || is_digit(byte) || byte == '_' || byte == '.';
}

/// A name may have any bytes between quotes, and dollar signs without those. Inline assembly
/// doubles each dollar sign, which is undone here in `bytes`.
static void find_unusual_words(const struct quoted_names *self, bool is_inline) {
    char *text = self->bytes->data;
    size_t size = 0;
    for (size_t at = 0; at < self->bytes->size; at++) {
        at += text[at] == '$' && text[at + 1] == '$' && is_inline;
        text[size++] = text[at];
    }
    text[size] = '\0';
    for (size_t at = 0; at < size; at++) {
        const size_t first = at + (text[at] == '"');
        if (first > at)
            at = first + strcspn(text + first, "\"\n");
        else
            while (is_in_assembly_word(text[at]) || (text[at] == '$' && at > first))
                at++;
        if (text[at] == '"' || memchr(text + first, '$', at - first))
            report_word(self, text + first, at - first);
    }
}

/// Any word but a number, a register or a mnemonic may name a global.
static void find_in_assembly(const struct quoted_names *self, bool is_inline) {
    bool starts_statement = true;
    for (const char *at = self->bytes->data, *end = at + self->bytes->size; at < end; at++) {
        const char *word = at;
        while (is_in_assembly_word(*at))
            at++;
        const bool is_defined = at[strspn(at, " \t")] == ':' || at[strspn(at, " \t")] == '=';
        if (at > word && !is_digit(*word) && (word == self->bytes->data || word[-1] != '%') &&
            (is_defined || !starts_statement))
            report_word(self, word, (size_t)(at - word));
        starts_statement =
            *at == '\n' || *at == ';' || (starts_statement && (at == word || *at == ':'));
        at += *at == ' ' || *at == '\t' ? strspn(at, " \t") - 1 : 0;
    }
    find_unusual_words(self, is_inline);
}

// Attributes and module flags.

/// Keys whose value is a global's name, or a list that has names between the separators.
static const struct {
    const char *key, *separators;
} KEYS[] = {{"alloc-variant-zeroed", ""},
            {"counting-function", ""},
            {"instrument-function-entry", ""},
            {"instrument-function-entry-inlined", ""},
            {"instrument-function-exit", ""},
            {"instrument-function-exit-inlined", ""},
            {"modular-format", ","},
            {"probe-stack", ""},
            {"stack-protector-guard-symbol", ""},
            {"trap-func-name", ""},
            {"vector-function-abi-variant", ",()"}};

/// COUNT_OF(KEYS) for any other string.
static size_t index_of_key(const char *key, size_t size) {
    size_t i = 0;
    while (i < COUNT_OF(KEYS) &&
           (strlen(KEYS[i].key) != size || memcmp(key, KEYS[i].key, size) != 0))
        i++;
    return i;
}

static void find_in_value(const struct quoted_names *self, const lltok_entity *entity, size_t key) {
    const uint32_t value = value_of_key(entity, (uint32_t)key);
    if (value == LLTOK_NONE || !read_string(self, entity, key))
        return;
    const size_t i = index_of_key(self->bytes->data, self->bytes->size);
    if (i == COUNT_OF(KEYS) || !read_string(self, entity, value))
        return;
    for (size_t at = 0; at < self->bytes->size; at++) {
        const size_t size = strcspn(self->bytes->data + at, KEYS[i].separators);
        if (size > 0)
            self->on_name(self->context, self->bytes->data + at, size);
        at += size;
    }
}

// Intrinsics.

static const char RELOCATION[] = "@llvm.reloc.none";

static bool is_relocation(const char *callee, size_t size) {
    return size == strlen(RELOCATION) && memcmp(callee, RELOCATION, size) == 0;
}

/// For `@llvm.reloc.none(metadata !"name")`, whose name goes into assembly as it is.
static void find_in_argument(const struct quoted_names *self, const lltok_entity *entity,
                             uint32_t string) {
    if (string >= 4 && entity->token_kind[string - 2] == LLTOK_WORD_metadata &&
        is_relocation(token_text(entity, string - 4), token_length(entity, string - 4)) &&
        read_string(self, entity, string))
        report_word(self, self->bytes->data, self->bytes->size);
}

// The whole entity.

ALWAYS_INLINE bool may_start_names(lltok_kind kind) {
    return (kind == LLTOK_WORD_asm) | (kind == LLTOK_KIND_STRING_LITERAL);
}

void lltok_find_quoted_names(const struct quoted_names *self, const lltok_entity *entity,
                             uint32_t end) {
    const lltok_kind *kinds = entity->token_kind;
    for (size_t token = 0;
         token < end && (token += count_up_to(may_start_names, kinds + token, end - token)) < end;
         token++) {
        if (kinds[token] != LLTOK_WORD_asm) {
            find_in_value(self, entity, token);
            find_in_argument(self, entity, (uint32_t)token);
            continue;
        }
        while (token < end && kinds[token] != LLTOK_KIND_STRING_LITERAL)
            token++;
        if (read_string(self, entity, token))
            find_in_assembly(self, entity->kind != LLTOK_ENTITY_DIRECTIVE);
    }
}

bool lltok_may_lead_to_quoted_names(lltok_kind kind, const char *text, size_t size) {
    return kind == LLTOK_KIND_STRING_LITERAL
               ? size > 2 && index_of_key(text + 1, size - 2) < COUNT_OF(KEYS)
               : kind == LLTOK_KIND_GLOBAL_NAME && is_relocation(text, size);
}

/// Outside module assembly, a quoted name needs two strings with only punctuation between them, or
/// a string that is the last argument of a call.
bool lltok_may_quote_names(const struct ir *ir, uint32_t row) {
    const struct row *facts = row_at(ir, row);
    const char *at = text_of_row(ir, row), *end = at + facts->size;
    while ((at = memchr(at, '"', (size_t)(end - at)))) {
        const char *gap = ++at;
        while (at < end && (*at <= ' ' || *at == '=' || *at == ',' || *at == '!'))
            at++;
        if (at < end && (*at == ')' ? facts->kind == LLTOK_SYMBOL_FUNCTION
                                    : at > gap && (*at == '"' || *at == ';')))
            return true;
    }
    return facts->kind == LLTOK_ENTITY_DIRECTIVE;
}
