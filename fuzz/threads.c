// Sharing a file between threads, in tiny chunks, changes no token, outline or id.
#include "corpus/input/input.h"
#include "fuzz/target.h"
#include "support/locator.h"
#include "tests/support/random.h"
#include "tests/support/transcript.h"

#include <sys/mman.h>
#include <unistd.h>

enum { TOKENS, OUTLINE, IDS, RESULT_COUNT };

struct results {
    struct buffer of[RESULT_COUNT];
    enum cuts cuts;
};

struct state {
    struct buffer tokens, ids;
    struct transcript transcript;
    lltok_outline *outline;
    lltok_encoder *encoder;
};

static void on_piece(void *ids, const lltok_piece *piece) {
    put(ids, piece->ids, piece->count * sizeof *piece->ids);
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)stretch;
    struct state *self = state;
    self->transcript.horizon = 0;
    if (self->encoder)
        return;
    bool at_entities = ((struct results *)context)->cuts == CUT_AT_ENTITIES;
    self->transcript.parts = at_entities ? SYMBOLS | INSTRUCTIONS | REFERENCES | POSITIONS : 0;
    must(!lltok_outline_new(LLTOK_EDITION_1, transcribe_symbol, transcribe_instruction,
                            transcribe_reference, &self->transcript, &self->outline) &&
         !lltok_encoder_new(LLTOK_EDITION_1, at_entities ? LLTOK_ENCODE_FUNCTIONS : 0, on_piece,
                            &self->ids, &self->encoder));
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct state *self = state;
    struct locator locator = locator_of(batch);
    for (size_t i = 0; i < batch->count; i++) {
        struct position position = locate(&locator, i);
        put(&self->tokens, &position, sizeof position);
        put(&self->tokens, &batch->kind[i], sizeof *batch->kind);
        put(&self->tokens, batch->text + batch->start[i], batch->length[i]);
    }
    must(!lltok_outline_add(self->outline, batch) && !lltok_encoder_add(self->encoder, batch));
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    (void)ending;
    struct state *self = state;
    must(!lltok_outline_finish(self->outline) && !lltok_encoder_finish(self->encoder));
}

static void commit(void *context, void *state) {
    struct state *self = state;
    struct buffer *parts[RESULT_COUNT] = {&self->tokens, &self->transcript.text, &self->ids};
    for (size_t i = 0; i < RESULT_COUNT; i++) {
        put(&((struct results *)context)->of[i], parts[i]->data, parts[i]->size);
        parts[i]->size = 0;
    }
}

static void release(void *state) {
    struct state *self = state;
    buffer_free(&self->tokens);
    buffer_free(&self->ids);
    buffer_free(&self->transcript.text);
    lltok_outline_free(self->outline);
    lltok_encoder_free(self->encoder);
}

static struct buffer reports;

static void report(void *context, const char *name, const char *cause) {
    (void)context, (void)name;
    put_string(&reports, cause);
}

static struct results read_file_with(const struct input_job *job, enum cuts cuts) {
    struct results results = {.cuts = cuts};
    read_inputs(job, &(struct consumer){.context = &results,
                                        .state_size = sizeof(struct state),
                                        .cuts = cuts,
                                        .needs_lines = true,
                                        .begin = begin,
                                        .take = take,
                                        .end = end,
                                        .commit = commit,
                                        .release = release});
    put(&results.of[TOKENS], reports.data, reports.size);
    buffer_free(&reports);
    return results;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // The first line keeps the bytes from passing for bitcode or a compressed file.
    int file = memfd_create("input", 0);
    require(file >= 0 && write(file, ";\n", 2) == 2 && write(file, data, size) == (ssize_t)size,
            "writing the input");
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    uint64_t state = seed_of(data, size);
    struct input_progress progress = {0};
    struct input_job job = {.inputs = {.paths = (const char *[]){path, NULL},
                                       .suffixes = (const char *[]){".ll", NULL},
                                       .progress = &progress},
                            .reporter = {report, report, NULL},
                            .threads = 1,
                            .edition = LLTOK_EDITION_1,
                            .max_token_size = random_below(&state, 8) ? 1 << 30 : 100};
    enum cuts cuts = random_below(&state, 2) ? CUT_AT_LINES : CUT_AT_ENTITIES;
    struct results expected = read_file_with(&job, cuts);
    job.threads = 3;
    job.chunk_size = 16 + random_below(&state, 500);
    struct results shared = read_file_with(&job, cuts);
    static const char *const PROPERTIES[] = {"same tokens", "same outline", "same ids"};
    for (size_t i = 0; i < RESULT_COUNT; i++) {
        require_same(expected.of[i], shared.of[i], PROPERTIES[i]);
        buffer_free(&expected.of[i]);
    }
    close(file);
    return 0;
}
