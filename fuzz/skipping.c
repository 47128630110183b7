// Skipping changes no symbol, no reference to a wanted name and no warning, on any number of
// threads.
#include "corpus/input/input.h"
#include "fuzz/target.h"
#include "tests/support/random.h"
#include "tests/support/transcript.h"

#include <sys/mman.h>
#include <unistd.h>

static const char NAME[] = "foo";

/// Between the input's own lines. Several hide the name, or look like code and are none.
static const char *const LINES[] = {
    "!1 = !DIFile(filename: \"a/b; %c @d\", directory: \"\xC3\xA9\") ; a/b @c\n",
    "!2 = !{!\"A string that is long enough to make a passage worth skipping, or nearly so.\"}\n",
    "define void @plain() {\n  ret void ; \"\n}\r\n",
    "declare void @a_declaration_with_a_long_name_that_makes_a_passage_worth_skipping_it(ptr)\n",
    "@text = constant [2 x i8] c\"\\00\\66oo\"\n",
    "!3 = !{ptr @\"f\\6Fo\"}\n",
    "!4 = !{} @hidden = global ptr @foo\n",
    "!5 = !{!\"\n@foo = global i8 0\n!6 = \"}\n",
    "!7 = !{} /*\n!8 = !{}\ndeclare void @foo() */\n",
    "!9 = !{} ; \"\r\" \n",
    "!10 = !{} /\"\n",
    "!11 = !{} \x01\n",
    "define void @open() {\n  ret void ; }\n",
    "!12 = !{!\"}\",\n",
    "  ret void ; {\n}\n",
    "!13 = !{!\";\"} }\n",
};
enum { PLAIN_LINES = 5 };

struct state {
    struct transcript transcript;
    lltok_outline *outline;
};

static struct buffer results;
static bool wants_references;

static void on_reference(void *transcript, const lltok_reference *reference) {
    if (strcmp(reference->name, NAME) == 0)
        transcribe_reference(transcript, reference);
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)stretch;
    (void)context;
    struct state *self = state;
    self->transcript.parts = POSITIONS | (wants_references ? REFERENCES : SYMBOLS);
    self->transcript.horizon = 0;
    if (!self->outline)
        must(!lltok_outline_new(LLTOK_EDITION_2, transcribe_symbol, NULL, on_reference,
                                &self->transcript, &self->outline));
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    must(!lltok_outline_add(((struct state *)state)->outline, batch));
}

static void end(void *context, void *state, enum ending ending) {
    (void)context, (void)ending;
    must(!lltok_outline_finish(((struct state *)state)->outline));
}

static void commit(void *context, void *state) {
    (void)context;
    struct buffer *text = &((struct state *)state)->transcript.text;
    put(&results, text->data, text->size);
    text->size = 0;
}

static void release(void *state) {
    struct state *self = state;
    buffer_free(&self->transcript.text);
    lltok_outline_free(self->outline);
}

static struct buffer messages;

static void tell(void *context, const char *name, const char *cause) {
    (void)context, (void)name;
    put_string(&messages, cause);
}

static struct buffer read_with(const struct input_job *job, const struct consumer *consumer) {
    results = (struct buffer){0};
    read_inputs(job, consumer);
    put(&results, messages.data, messages.size);
    buffer_free(&messages);
    return results;
}

static void add_lines(struct buffer *text, uint64_t *state) {
    for (size_t count = random_below(state, 24); count > 0; count--)
        put_string(
            text,
            LINES[random_below(state, random_below(state, 40) ? PLAIN_LINES : COUNT_OF(LINES))]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t state = seed_of(data, size);
    struct buffer text = {0};
    put_string(&text, LINES[0]);
    for (size_t at = 0, step; at < size; at += step) {
        step = min_size(size - at, 1 + random_below(&state, (size_t)8 << random_below(&state, 8)));
        add_lines(&text, &state);
        put(&text, data + at, step);
        put_string(&text, "\n");
    }
    add_lines(&text, &state);
    int file = memfd_create("input", 0);
    require(file >= 0 && write(file, text.data, text.size) == (ssize_t)text.size, "writing");
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);

    struct input_job job = {.inputs = {.paths = (const char *[]){path, NULL},
                                       .suffixes = (const char *[]){".ll", NULL}},
                            .reporter = {tell, tell, NULL},
                            .threads = 1,
                            .edition = LLTOK_EDITION_2,
                            .max_token_size = random_below(&state, 8) ? 1 << 30 : 60};
    struct consumer consumer = {.state_size = sizeof(struct state),
                                .cuts = CUT_AT_ENTITIES,
                                .reading = READ_WITH_WARNINGS,
                                .needs_lines = true,
                                .begin = begin,
                                .take = take,
                                .end = end,
                                .commit = commit,
                                .release = release};
    wants_references = random_below(&state, 2);
    struct buffer expected = read_with(&job, &consumer);

    struct interner needles = {0};
    must(lltok_intern(&needles, NAME, strlen(NAME)) == 0);
    consumer.needles = wants_references ? &needles : NULL;
    consumer.entity_kinds = wants_references ? 0 : ALL_SYMBOLS;
    for (size_t kernel = 0; (job.kernel = lltok_kernel_name(kernel)); kernel++) {
        job.threads = 1 + random_below(&state, 3);
        job.chunk_size = random_below(&state, 2) ? 0 : 300 + random_below(&state, 3000);
        require_same(expected, read_with(&job, &consumer), "skipping changes nothing");
    }
    interner_free(&needles);
    buffer_free(&expected);
    buffer_free(&text);
    close(file);
    return 0;
}
