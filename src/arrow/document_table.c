// The table of documents, from the encoder.
#include "arrow/table.h"

struct document_state {
    struct table_state table;
    lltok_encoder *encoder; ///< NULL if there was no memory for it.
    struct document_list list;
    enum ending ending; ///< Of the stretch, while its last pieces come.
};

static void on_piece(void *state, const lltok_piece *piece) {
    struct document_state *self = state;
    if (self->ending != ENDS_IN_FAULT)
        table_allocated(
            state, list_piece(&self->list, self->table.file, piece, self->ending == ENDS_AT_CUT));
}

static void begin(void *context, void *state, const char *name, bool starts_text) {
    struct document_state *self = state;
    table_begin(context, state, name, starts_text);
    const struct table_request *request = &self->table.reader->request;
    self->ending = ENDS_TEXT;
    if (!self->encoder)
        table_check(state, lltok_encoder_new(request->job.edition, request->encoding.flags,
                                             on_piece, self, &self->encoder));
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    table_check(state, lltok_encoder_add(((struct document_state *)state)->encoder, batch));
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    struct document_state *self = state;
    self->ending = ending;
    if (table_check(state, lltok_encoder_finish(self->encoder)) && ending == ENDS_IN_FAULT)
        table_allocated(state, drop_open_document(&self->list));
}

static size_t held(const void *state) {
    const struct document_list *list = &((const struct document_state *)state)->list;
    return list->ids.size + list->ends.size + list->names.size;
}

static void commit(void *context, void *state) {
    struct table_reader *reader = context;
    struct document_state *self = state;
    self->table.reader = reader; // It may have been shown no text yet.
    if (table_allocated(state, join_documents(&reader->joiner, &self->list, table_add_row, self)))
        table_commit(context, state);
}

static void release(void *state) {
    struct document_state *self = state;
    lltok_encoder_free(self->encoder);
    document_list_free(&self->list);
    table_release(state);
}

static bool prepare(struct table_reader *reader, struct consumer *consumer) {
    const struct encode_options *options = reader->joiner.options = &reader->request.encoding;
    consumer->state_size = sizeof(struct document_state);
    consumer->cuts = encodes_plain_modules(options) ? CUT_AT_LINES : CUT_AT_ENTITIES;
    consumer->reading = encodes_plain_modules(options) ? READ_WITH_WARNINGS : READ_SIFTED;
    consumer->wants_only_symbols = options->flags & LLTOK_ENCODE_FUNCTIONS;
    consumer->begin = begin;
    consumer->take = take;
    consumer->end = end;
    consumer->held = held;
    consumer->commit = commit;
    consumer->release = release;
    return true;
}

const struct table DOCUMENT_TABLE = {"documents", DOCUMENT_FIELDS, DOCUMENT_FIELD_COUNT, ALL_FIELDS,
                                     prepare};
