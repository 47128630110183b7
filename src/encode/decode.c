// Ids back to text. Tokens get a space between them, except where LLVM prints none and leaving it
// out cannot join them into another token.
#include "encode/vocabulary.h"
#include "support/bits.h"

struct decoder {
    lltok_text_callback *on_text;
    void *context;
    lltok_kind previous, before_previous; ///< 0 at the start of a line.
    uint64_t braces;
    size_t size;
    char text[4096];
};

static void flush(struct decoder *self) {
    if (self->size > 0)
        self->on_text(self->context, self->text, self->size);
    self->size = 0;
}

static bool takes_arguments(lltok_kind kind) {
    return (lltok_kind_traits(kind) & (LLTOK_TRAIT_NAME | LLTOK_TRAIT_ATTRIBUTE)) ||
           lltok_kind_base(kind) == LLTOK_KIND_DEBUG_RECORD || kind == LLTOK_WORD_addrspace ||
           kind == LLTOK_WORD_comdat || kind == LLTOK_WORD_inrange ||
           kind == LLTOK_KIND_STRING_LITERAL || kind == LLTOK_WORD_blockaddress;
}

static bool joins(const struct decoder *self, lltok_kind kind) {
    lltok_kind previous = self->previous;
    if (previous == LLTOK_KIND_LEFT_PAREN || previous == LLTOK_KIND_LEFT_BRACKET ||
        previous == LLTOK_KIND_LESS)
        return true;
    if (previous == LLTOK_KIND_ERROR_HEX_PREFIX) // Apart from its `x`, the `0` would be a number.
        return true;
    switch (kind) {
    case LLTOK_KIND_COMMA:
    case LLTOK_KIND_STAR:
    case LLTOK_KIND_RIGHT_PAREN:
    case LLTOK_KIND_RIGHT_BRACKET:
    case LLTOK_KIND_GREATER:
        return true;
    case LLTOK_KIND_LEFT_PAREN:
        return takes_arguments(previous);
    case LLTOK_KIND_LEFT_BRACE:
        return previous == LLTOK_KIND_EXCLAIM;
    case LLTOK_KIND_EQUAL:
        return previous == LLTOK_KIND_STRING_LITERAL;
    case LLTOK_KIND_STRING_LITERAL:
        return previous == LLTOK_KIND_EXCLAIM || previous == LLTOK_WORD_c ||
               (previous == LLTOK_KIND_EQUAL && self->before_previous == LLTOK_KIND_STRING_LITERAL);
    default:
        return previous == LLTOK_KIND_HASH && lltok_kind_base(kind) == LLTOK_KIND_DEBUG_RECORD;
    }
}

static void start_token(struct decoder *self, lltok_kind kind) {
    self->braces -= kind == LLTOK_KIND_RIGHT_BRACE && self->braces > 0;
    bool is_indented = self->braces > 0 && !(lltok_kind_traits(kind) & LLTOK_TRAIT_LABEL);
    size_t spaces = self->previous ? !joins(self, kind) : is_indented ? 2 : 0;
    memset(self->text + self->size, ' ', spaces);
    self->size += spaces;
    self->braces += kind == LLTOK_KIND_LEFT_BRACE;
    self->before_previous = self->previous;
    self->previous = kind;
}

static bool is_byte(uint16_t id) {
    return id >= FIRST_BYTE_ID && id < FIRST_NUMBER_ID;
}

static void decode_id(struct decoder *self, uint16_t id, bool bytes_follow) {
    if (self->size + (size_t)2 * LLTOK_ENTRY_SIZE > sizeof self->text)
        flush(self);
    if (is_byte(id)) {
        self->text[self->size++] = (char)(id - FIRST_BYTE_ID);
    } else if (id == ID_LINE_BREAK) {
        self->text[self->size++] = '\n';
        self->previous = 0;
    } else if (id != ID_PADDING) {
        lltok_kind kind = lltok_kind_of_id(id);
        start_token(self, kind);
        if (!bytes_follow || id != lltok_id_of_kind[kind] || lltok_kind_spelling(kind))
            self->size += lltok_name_id(id, self->text + self->size);
    }
}

lltok_status lltok_decode(lltok_edition edition, const uint16_t *ids, size_t count,
                          lltok_text_callback *on_text, void *context) {
    if ((!ids && count > 0) || !on_text)
        return LLTOK_ERROR_ARGUMENT;
    size_t limit = lltok_vocabulary_size(edition);
    if (limit == 0)
        return LLTOK_ERROR_EDITION;
    for (size_t i = 0; i < count; i++)
        if (ids[i] >= limit)
            return LLTOK_ERROR_RANGE;
    struct decoder decoder = {.on_text = on_text, .context = context};
    for (size_t i = 0; i < count; i++)
        decode_id(&decoder, ids[i], i + 1 < count && is_byte(ids[i + 1]));
    flush(&decoder);
    return LLTOK_OK;
}
