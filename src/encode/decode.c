// Ids back to text.
#include "encode/vocabulary.h"
#include "syntax/spacing.h"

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

static void start_token(struct decoder *self, lltok_kind kind) {
    self->braces -= kind == LLTOK_KIND_RIGHT_BRACE && self->braces > 0;
    bool is_indented = self->braces > 0 && !(lltok_kind_traits(kind) & LLTOK_TRAIT_LABEL);
    size_t spaces = self->previous ? !joins(self->before_previous, self->previous, kind)
                    : is_indented  ? 2
                                   : 0;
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
