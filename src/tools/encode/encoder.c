// The public encoder. A plain module streams through it, and plain functions come whole from a
// splitter. A rewriter writes the normal form straight as ids, and its text is scanned again.
#include "stream/entity/each.h"
#include "stream/entity/entity.h"
#include "tools/encode/normal_ids.h"
#include "tools/encode/routes.h"
#include "tools/encode/spell.h"
#include "tools/rewrite/rewriter.h"

_Static_assert((size_t)TEXT_OVERRUN >= SPELLING_OVERRUN, "an entity is spelled where it is");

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
    lltok_splitter *splitter;
    const lltok_entity *entity; ///< While it is passed on.
    struct buffer lengths;

    // For the normal form and stand-alone functions.
    lltok_rewriter *rewriter;
    lltok_scanner *scanner;
    lltok_batch *batch;
};

static void pass_on(lltok_encoder *self, const char *name, size_t name_size, bool ends_document) {
    static const uint16_t NONE[1];
    if (self->failure == LLTOK_OK && (self->ids.size > 0 || ends_document))
        self->on_piece(self->context,
                       &(lltok_piece){self->ids.data ? ITEMS(uint16_t, self->ids) : NONE,
                                      ITEM_COUNT(uint16_t, self->ids), ends_document, name,
                                      name_size});
    self->ids.size = 0;
}

static void check_memory(lltok_encoder *self, bool sufficed) {
    if (!sufficed)
        self->failure = LLTOK_ERROR_MEMORY;
}

static void check_status(lltok_encoder *self, lltok_status status) {
    if (status < 0)
        self->failure = status;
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

static void add_padded(lltok_encoder *self, const lltok_batch *batch) {
    lltok_batch padded = *batch;
    if (!(self->flags & LLTOK_ENCODE_KINDS)) {
        self->padded_text.size = 0;
        check_memory(self, buffer_append_padded(&self->padded_text, batch->text, batch->size,
                                                SPELLING_OVERRUN));
        padded.text = self->padded_text.data;
    }
    if (self->failure == LLTOK_OK)
        add_plainly(self, &padded);
}

/// A text has the same ids with and without its final newline.
static void end_line(lltok_encoder *self) {
    if (self->line_is_open)
        check_memory(self, buffer_append(&self->ids, &(uint16_t){ID_LINE_BREAK}, sizeof(uint16_t)));
    self->line_is_open = false;
}

static void encode_function(lltok_encoder *self, const lltok_entity *entity) {
    check_memory(self, buffer_reserve(&self->lengths, entity->token_count * sizeof(uint32_t)));
    if (self->failure)
        return;
    lltok_copy_token_lengths(entity, ITEMS(uint32_t, self->lengths));
    lltok_batch tokens = {.count = entity->token_count,
                          .kind = entity->token_kind,
                          .start = entity->token_start,
                          .length = ITEMS(uint32_t, self->lengths),
                          .text = entity->text,
                          .size = entity->size};
    add_plainly(self, &tokens);
    end_line(self);
    self->entity = entity;
    pass_on(self, entity->name, entity->name_size, true);
    self->entity = NULL;
}

const lltok_entity *lltok_encoded_entity(const lltok_encoder *encoder) {
    return encoder->entity;
}

static bool rewrites_to_ids(uint32_t flags) {
    return flags & LLTOK_ENCODE_NORMALIZE && !(flags & LLTOK_ENCODE_KINDS);
}

static void encode_passage(lltok_encoder *self, const lltok_passage *passage) {
    self->entity = passage->name ? lltok_chosen_entity(self->rewriter) : NULL;
    if (rewrites_to_ids(self->flags)) {
        self->on_piece(self->context,
                       &(lltok_piece){(const void *)passage->text, passage->size / sizeof(uint16_t),
                                      passage->name != NULL, passage->name, passage->name_size});
        return;
    }
    lltok_scanner_reset(self->scanner);
    lltok_status status = lltok_feed(self->scanner, passage->text, passage->size, LLTOK_LAST);
    while (status == LLTOK_OK && (status = lltok_next(self->scanner, self->batch)) == LLTOK_OK)
        add_padded(self, self->batch);
    check_status(self, status);
    if (passage->name)
        end_line(self);
    pass_on(self, passage->name, passage->name_size, passage->name != NULL);
}

static void encode_passages(lltok_encoder *self) {
    const lltok_passage *passage = NULL;
    lltok_status status = LLTOK_OK;
    while (!self->failure && (status = lltok_rewriter_next(self->rewriter, &passage)) == LLTOK_OK)
        if (passage->name || passage->size > 0)
            encode_passage(self, passage);
    self->entity = NULL;
    check_status(self, status);
}

static lltok_status encode_entity(void *encoder, const lltok_entity *entity) {
    lltok_encoder *self = encoder;
    if (self->failure)
        return self->failure;
    if (self->rewriter) {
        lltok_rewriter_add(self->rewriter, entity,
                           entity->kind == LLTOK_SYMBOL_FUNCTION && entity->defined);
        encode_passages(self);
    } else if (entity->defined) {
        encode_function(self, entity);
    }
    return self->failure;
}

static lltok_status make_rewriter(lltok_encoder *self, lltok_edition edition, uint32_t flags) {
    lltok_status status =
        lltok_rewriter_new(edition,
                           (flags & LLTOK_ENCODE_FUNCTIONS ? LLTOK_REWRITE_EACH : 0) |
                               (flags & LLTOK_ENCODE_NORMALIZE ? LLTOK_REWRITE_NORMALIZE : 0) |
                               (flags & LLTOK_ENCODE_STANDALONE ? LLTOK_REWRITE_STANDALONE : 0),
                           &self->rewriter);
    if (status)
        return status;
    if (rewrites_to_ids(flags))
        self->rewriter->editor.alphabet = &lltok_id_alphabet;
    else if (lltok_scanner_new(edition, &self->scanner) || !(self->batch = lltok_batch_new()))
        return LLTOK_ERROR_MEMORY;
    else
        lltok_scanner_set_option(self->scanner, LLTOK_OPTION_MAX_TOKEN_SIZE, UINT64_C(1) << 31);
    if (is_lone(self->rewriter->flags))
        lltok_splitter_filter_nodes(self->splitter, lltok_may_be_of_loop);
    return lltok_splitter_set_option(self->splitter, LLTOK_SPLITTER_KINDS,
                                     lltok_rewriter_kinds(self->rewriter));
}

static lltok_status make_splitter(lltok_encoder *self, lltok_edition edition, uint32_t flags) {
    lltok_status status = lltok_splitter_new(edition, &self->splitter);
    if (status != LLTOK_OK)
        return status;
    if (encodes_rewritten_text(flags))
        return make_rewriter(self, edition, flags);
    return lltok_splitter_set_option(self->splitter, LLTOK_SPLITTER_KINDS,
                                     1 << LLTOK_SYMBOL_FUNCTION);
}

lltok_status lltok_encoder_new(lltok_edition edition, uint32_t flags,
                               lltok_piece_callback *on_piece, void *context,
                               lltok_encoder **encoder) {
    const uint32_t by_entity = LLTOK_ENCODE_FUNCTIONS | LLTOK_ENCODE_NORMALIZE;
    if (!encoder)
        return LLTOK_ERROR_ARGUMENT;
    *encoder = NULL;
    if (!on_piece || (flags & ~(by_entity | LLTOK_ENCODE_KINDS | LLTOK_ENCODE_STANDALONE)) ||
        (flags & LLTOK_ENCODE_STANDALONE && !(flags & LLTOK_ENCODE_FUNCTIONS)))
        return LLTOK_ERROR_ARGUMENT;
    if (lltok_vocabulary_size(edition) == 0)
        return LLTOK_ERROR_EDITION;
    lltok_encoder *self = calloc(1, sizeof *self);
    if (!self || ((flags & by_entity) && make_splitter(self, edition, flags))) {
        lltok_encoder_free(self);
        return LLTOK_ERROR_MEMORY;
    }
    self->flags = flags;
    self->kind_limit = lltok_kind_limit(edition);
    self->on_piece = on_piece;
    self->context = context;
    *encoder = self;
    return LLTOK_OK;
}

void lltok_encoder_free(lltok_encoder *encoder) {
    if (!encoder)
        return;
    buffer_free(&encoder->ids);
    buffer_free(&encoder->padded_text);
    lltok_splitter_free(encoder->splitter);
    buffer_free(&encoder->lengths);
    lltok_rewriter_free(encoder->rewriter);
    lltok_scanner_free(encoder->scanner);
    lltok_batch_free(encoder->batch);
    free(encoder);
}

static void stream(lltok_encoder *self, const lltok_batch *batch) {
    add_padded(self, batch);
    pass_on(self, NULL, 0, false);
}

static void hold_back(lltok_encoder *self, const lltok_batch *batch) {
    check_status(self, for_each_entity(self->splitter, batch, encode_entity, self));
}

WIDE_PASS bool has_ids_for_all(const lltok_encoder *self, const lltok_batch *batch) {
    uint16_t lacking = 0;
    for (size_t i = 0; i < batch->count; i++) {
        bool is_later = (int16_t)batch->kind[i] >= (int16_t)self->kind_limit;
        lacking |= (is_comment(batch->kind[i]) | is_later) ? UINT16_MAX : 0;
    }
    return !lacking;
}

lltok_status lltok_encoder_add(lltok_encoder *encoder, const lltok_batch *batch) {
    if (!encoder || !batch)
        return LLTOK_ERROR_ARGUMENT;
    if (encoder->failure == LLTOK_OK && !has_ids_for_all(encoder, batch))
        encoder->failure = LLTOK_ERROR_ARGUMENT;
    if (encoder->failure == LLTOK_OK)
        (encoder->splitter ? hold_back : stream)(encoder, batch);
    return encoder->failure;
}

lltok_status lltok_encoder_finish(lltok_encoder *encoder) {
    if (!encoder)
        return LLTOK_ERROR_ARGUMENT;
    if (encoder->splitter)
        hold_back(encoder, NULL);
    if (encoder->rewriter) {
        lltok_rewriter_finish(encoder->rewriter);
        encode_passages(encoder);
    }
    end_line(encoder);
    pass_on(encoder, NULL, 0, !(encoder->flags & LLTOK_ENCODE_FUNCTIONS));
    lltok_status status = encoder->failure;
    encoder->failure = LLTOK_OK;
    return status;
}

// Parts.

void lltok_encoder_set_part(lltok_encoder *encoder, bool is_part) {
    if (encoder->rewriter)
        lltok_set_part(encoder->rewriter, is_part);
}

size_t lltok_encoder_part_size(const lltok_encoder *encoder) {
    return encoder->rewriter ? lltok_size_of_part(encoder->rewriter) : 0;
}

lltok_status lltok_encoder_pause(lltok_encoder *encoder, bool drops_last_entity) {
    if (drops_last_entity)
        lltok_splitter_finish(encoder->splitter);
    else
        hold_back(encoder, NULL);
    return encoder->failure;
}

lltok_status lltok_encoder_join(lltok_encoder *encoder, lltok_encoder *part) {
    lltok_join_part(encoder->rewriter, part->rewriter);
    encode_passages(encoder);
    return encoder->failure;
}
