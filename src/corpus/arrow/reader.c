#include "corpus/arrow/export.h"
#include "corpus/arrow/table.h"

#include <errno.h>
#include <stdio.h>

enum { SPARES_PER_THREAD = 4 };

const struct table *const TABLES[] = {
    &TOKEN_TABLE,    &SYMBOL_TABLE, &REFERENCE_TABLE, &INSTRUCTION_TABLE, &MATCH_TABLE,
    &DOCUMENT_TABLE, &BLOCK_TABLE,  &OPERAND_TABLE,   &CALL_TABLE,        NULL};

// For consumers.

bool table_check(struct table_state *self, lltok_status status) {
    if (status >= 0)
        return true;
    struct table_reader *reader = self->reader;
    if (status != LLTOK_ERROR_MEMORY && !atomic_exchange(&reader->has_failed, true))
        snprintf(reader->failed_input, sizeof reader->failed_input, "%s", self->file);
    halt_with(puller_halt(reader->puller), status);
    return false;
}

struct rows *table_rows(struct table_state *self) {
    if (!self->rows) {
        self->rows = rows_new(self->reader->shape, true);
        table_allocated(self, self->rows != NULL);
    }
    return self->rows;
}

bool table_add_row(void *state, const struct cell *cells) {
    struct rows *rows = table_rows(state);
    return rows && table_allocated(state, rows_add(rows, cells));
}

void table_tell(struct table_reader *reader, enum message_kind kind, struct buffer *messages) {
    for (size_t at = 0; at < messages->size;) {
        const char *name = messages->data + at, *cause = name + strlen(name) + 1;
        puller_tell(reader->puller, kind, name, cause);
        at = (size_t)(cause - messages->data) + strlen(cause) + 1;
    }
    messages->size = 0;
}

void table_begin(void *context, void *state, const struct stretch *stretch) {
    struct table_state *self = state;
    self->reader = context;
    self->file = stretch->name;
    start_stretch(&self->facts, stretch);
}

size_t table_held(const void *state) {
    const struct rows *rows = ((const struct table_state *)state)->rows;
    return rows ? rows_size(rows) : 0;
}

/// Many rows are passed on as they are. A few are copied to the end of the last batch.
void table_commit(void *context, void *state) {
    struct table_reader *reader = context;
    struct table_state *self = state;
    table_tell(reader, MESSAGE_WARNING, &self->facts.warnings);
    if (!self->rows || self->rows->count == 0)
        return;
    struct rows *batch = self->rows;
    if (rows_size(batch) >= WORTH_PULLING) {
        self->rows = NULL;
    } else {
        batch = puller_take_back(reader->puller);
        batch = batch ? batch : rows_new(reader->shape, false);
        if (!table_allocated(self, batch && rows_append(batch, self->rows))) {
            rows_free(batch);
            return;
        }
        rows_clear(self->rows);
    }
    puller_send(reader->puller, batch, rows_size(batch));
}

void table_release(void *state) {
    rows_free(((struct table_state *)state)->rows);
    fact_lister_free(&((struct table_state *)state)->facts);
}

static void free_results(void *results) {
    rows_free(results);
}

// For the caller.

struct table_reader *table_reader_new(const struct table_request *request) {
    struct table_reader *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    const struct table *table = request->table;
    *self =
        (struct table_reader){.request = *request,
                              .shape = shape_new(table->fields, table->field_count,
                                                 request->shown & table->offered, request->is_raw),
                              .users = 1};
    struct pull_job job = {.job = request->job,
                           .consumer = {.context = self,
                                        .state_size = sizeof(struct table_state),
                                        .begin = table_begin,
                                        .held = table_held,
                                        .commit = table_commit,
                                        .release = table_release,
                                        .worth_committing = WORTH_A_BATCH},
                           .free_results = free_results,
                           .finish = table->finish,
                           .is_requested = request->is_requested};
    errno = ENOMEM;
    if (self->shape && table->prepare(self, &job.consumer) && (self->puller = puller_new(&job))) {
        self->shape->most_spare = SPARES_PER_THREAD * request->job.threads;
        return self;
    }
    int error = errno;
    table_reader_free(self);
    errno = error;
    return NULL;
}

static void drop_announced(struct table_reader *self) {
    if (self->announced.release)
        self->announced.release(&self->announced);
}

static void leave(struct table_reader *self) {
    if (atomic_fetch_sub(&self->users, 1) > 1)
        return;
    if (self->shape)
        shape_leave(self->shape);
    free(self);
}

void table_reader_free(struct table_reader *self) {
    if (!self)
        return;
    puller_free(self->puller);
    drop_announced(self);
    interner_free(&self->needles);
    interner_free(&self->callees);
    buffer_free(&self->kind_indexes);
    buffer_free(&self->open_ids);
    lltok_free_call_graph(&self->calls);
    if (self->shape)
        shape_drop_spares(self->shape);
    leave(self);
}

struct puller *puller_of(struct table_reader *self) {
    return self->puller;
}

lltok_status table_reader_next(struct table_reader *self, long milliseconds,
                               struct message **message) {
    lltok_status status = puller_next(self->puller, milliseconds, message);
    if (status != LLTOK_OK || (*message)->kind != MESSAGE_RESULTS)
        return status;
    drop_announced(self);
    status = export_rows((*message)->results, &self->announced);
    (*message)->results = NULL;
    if (status != LLTOK_OK) {
        free(*message);
        *message = NULL;
    }
    return status;
}

const char *kind_at(const struct table_reader *self, size_t index, size_t *size) {
    const struct strings *kinds = &self->shape->kinds;
    if (index + 1 >= ITEM_COUNT(uint32_t, kinds->offsets))
        return NULL;
    const uint32_t *offset = &ITEMS(uint32_t, kinds->offsets)[index];
    *size = offset[1] - offset[0];
    return kinds->bytes.data + *offset;
}

const char *failed_input(const struct table_reader *self) {
    return self->failed_input;
}

// The stream.

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    return export_schema(((struct table_reader *)stream->private_data)->shape, out) ? 0 : ENOMEM;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    struct table_reader *self = stream->private_data;
    *out = self->announced;
    self->announced.release = NULL;
    return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    (void)stream;
    return lltok_status_message(LLTOK_ERROR_MEMORY);
}

static void release_stream(struct ArrowArrayStream *stream) {
    leave(stream->private_data);
    stream->release = NULL;
}

void table_reader_stream(struct table_reader *self, struct ArrowArrayStream *out) {
    self->users++;
    *out = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, self};
}
