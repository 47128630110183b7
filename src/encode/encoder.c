// The public encoder. A plain module streams through it; functions, and whatever is normalized,
// wait in a backlog until the outline has found their end.
#include "encode/backlog.h"
#include "encode/normalize.h"
#include "encode/spell.h"
#include "outline/outline.h"

struct lltok_encoder {
    uint32_t flags;
    size_t kind_limit;
    lltok_piece_callback *on_piece;
    void *context;
    lltok_status failure;
    struct buffer ids;

    // For a plain module.
    struct buffer padded_text;
    bool line_is_open;

    // For the rest.
    lltok_outline *outline;
    struct backlog backlog;
    struct normalizer normalizer;
};

static void pass_on(lltok_encoder *self, const lltok_symbol *function, bool ends_document) {
    static const uint16_t NONE[1];
    if (self->failure == LLTOK_OK && (self->ids.size > 0 || ends_document))
        self->on_piece(self->context,
                       &(lltok_piece){self->ids.data ? ITEMS(uint16_t, self->ids) : NONE,
                                      ITEM_COUNT(uint16_t, self->ids), ends_document,
                                      function ? function->name : NULL,
                                      function ? function->name_size : 0});
    self->ids.size = 0;
}

static void check_memory(lltok_encoder *self, bool sufficed) {
    if (!sufficed)
        self->failure = LLTOK_ERROR_MEMORY;
}

static void add_plainly(lltok_encoder *self, const lltok_batch *padded) {
    if (self->flags & LLTOK_ENCODE_KINDS) {
        check_memory(self, lltok_spell_kinds(&self->ids, padded->kind, padded->count));
        return;
    }
    check_memory(self, lltok_spell_batch(&self->ids, padded));
    size_t last = padded->count - 1;
    bool is_only_a_mark =
        padded->offset == 0 && padded->size == 3 && *padded->text == '\xEF' && padded->count == 0;
    if (padded->size > 0 && !is_only_a_mark)
        self->line_is_open =
            padded->text[padded->size - 1] != '\n' &&
            (padded->count == 0 || !swallows_line_break(padded->kind[last], padded->length[last]));
}

/// A text has the same ids with and without its final newline.
static void end_line(lltok_encoder *self) {
    if (self->line_is_open)
        check_memory(self, buffer_append(&self->ids, &(uint16_t){ID_LINE_BREAK}, sizeof(uint16_t)));
    self->line_is_open = false;
}

static void on_symbol(void *context, const lltok_symbol *symbol) {
    lltok_encoder *self = context;
    bool is_document = self->flags & LLTOK_ENCODE_FUNCTIONS;
    if (self->failure ||
        (is_document && (symbol->kind != LLTOK_SYMBOL_FUNCTION || !symbol->defined)))
        return;
    lltok_batch tokens = lltok_backlog_take(&self->backlog, symbol->offset, symbol->length);
    if (self->flags & LLTOK_ENCODE_NORMALIZE)
        check_memory(self, lltok_normalize(&self->normalizer, symbol, &tokens, &self->ids));
    else
        add_plainly(self, &tokens);
    end_line(self);
    pass_on(self, is_document ? symbol : NULL, is_document);
}

lltok_status lltok_encoder_new(lltok_edition edition, uint32_t flags,
                               lltok_piece_callback *on_piece, void *context,
                               lltok_encoder **encoder) {
    const uint32_t outlined = LLTOK_ENCODE_FUNCTIONS | LLTOK_ENCODE_NORMALIZE;
    if (!encoder)
        return LLTOK_ERROR_ARGUMENT;
    *encoder = NULL;
    if (!on_piece || (flags & ~(outlined | LLTOK_ENCODE_KINDS)))
        return LLTOK_ERROR_ARGUMENT;
    if (lltok_vocabulary_size(edition) == 0)
        return LLTOK_ERROR_EDITION;
    lltok_encoder *self = calloc(1, sizeof *self);
    if (!self || ((flags & outlined) &&
                  lltok_outline_new(edition, on_symbol, NULL, NULL, self, &self->outline))) {
        free(self);
        return LLTOK_ERROR_MEMORY;
    }
    self->flags = flags;
    self->kind_limit = lltok_kind_limit(edition);
    self->on_piece = on_piece;
    self->context = context;
    if (flags & LLTOK_ENCODE_NORMALIZE) {
        self->normalizer.kinds_only = flags & LLTOK_ENCODE_KINDS;
        self->normalizer.hides_own_name = flags & LLTOK_ENCODE_FUNCTIONS;
        if (!(flags & LLTOK_ENCODE_FUNCTIONS))
            lltok_outline_report_directives(self->outline);
    }
    *encoder = self;
    return LLTOK_OK;
}

void lltok_encoder_free(lltok_encoder *encoder) {
    if (!encoder)
        return;
    buffer_free(&encoder->ids);
    buffer_free(&encoder->padded_text);
    lltok_outline_free(encoder->outline);
    lltok_backlog_free(&encoder->backlog);
    lltok_normalizer_free(&encoder->normalizer);
    free(encoder);
}

static void stream(lltok_encoder *self, const lltok_batch *batch) {
    lltok_batch padded = *batch;
    if (!(self->flags & LLTOK_ENCODE_KINDS)) {
        self->padded_text.size = 0;
        check_memory(self, buffer_append_padded(&self->padded_text, batch->text, batch->size,
                                                SPELLING_OVERRUN));
        padded.text = self->padded_text.data;
    }
    if (self->failure == LLTOK_OK)
        add_plainly(self, &padded);
    pass_on(self, NULL, false);
}

static void hold_back(lltok_encoder *self, const lltok_batch *batch) {
    self->failure = lltok_backlog_add(&self->backlog, batch);
    if (self->failure == LLTOK_OK)
        check_memory(self, lltok_outline_add(self->outline, batch) == LLTOK_OK);
    uint32_t wanted = self->flags & LLTOK_ENCODE_FUNCTIONS ? LLTOK_SYMBOL_FUNCTION : 0;
    if (self->failure == LLTOK_OK)
        lltok_backlog_drop(&self->backlog, lltok_outline_horizon(self->outline, wanted));
}

static bool has_ids_for_all(const lltok_encoder *self, const lltok_batch *batch) {
    uint16_t lacking = 0;
    for (size_t i = 0; i < batch->count; i++)
        lacking |=
            is_comment(batch->kind[i]) | ((int16_t)batch->kind[i] >= (int16_t)self->kind_limit)
                ? UINT16_MAX
                : 0;
    return !lacking;
}

lltok_status lltok_encoder_add(lltok_encoder *encoder, const lltok_batch *batch) {
    if (!encoder || !batch)
        return LLTOK_ERROR_ARGUMENT;
    if (encoder->failure == LLTOK_OK && !has_ids_for_all(encoder, batch))
        encoder->failure = LLTOK_ERROR_ARGUMENT;
    if (encoder->failure == LLTOK_OK)
        (encoder->outline ? hold_back : stream)(encoder, batch);
    return encoder->failure;
}

lltok_status lltok_encoder_finish(lltok_encoder *encoder) {
    if (!encoder)
        return LLTOK_ERROR_ARGUMENT;
    if (encoder->outline)
        check_memory(encoder, lltok_outline_finish(encoder->outline) == LLTOK_OK);
    lltok_backlog_clear(&encoder->backlog);
    end_line(encoder);
    pass_on(encoder, NULL, !(encoder->flags & LLTOK_ENCODE_FUNCTIONS));
    lltok_status status = encoder->failure;
    encoder->failure = LLTOK_OK;
    return status;
}
