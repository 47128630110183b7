#include "cli/command.h"

#include "cli/folder.h"
#include "encode/routes.h"
#include "store/writer.h"

#include <inttypes.h>
#include <unistd.h>

static const char *mode_flag, *unit_flag;
static int normalizes, stands_alone, dedups, forces;

struct encode {
    struct store_writer writer;
    struct folder folder;
};

struct encode_state {
    struct documents documents;
    lltok_encoder *encoder;
    const char *source;
    enum ending ending; ///< Of the stretch, while its last pieces come.
    bool by_function;
};

static void on_piece(void *state, const lltok_piece *piece) {
    struct encode_state *self = state;
    if (self->ending == ENDS_IN_FAULT)
        return;
    put(&self->documents.ids, piece->ids, piece->count * sizeof *piece->ids);
    if (!piece->ends_document || (self->ending == ENDS_AT_CUT && !self->by_function))
        return;
    struct record record = {.out = &self->documents.rows, .format = FORMAT_JSONL};
    record_string(&record, "source", self->source);
    if (piece->name) {
        record_text(&record, "name", piece->name, piece->name_size);
    } else {
        record_field(&record, "name");
        put_string(record.out, "null");
    }
    record_field(&record, "hash");
    documents_end_one(&self->documents);
}

static void begin(void *context, void *state, const char *name, bool starts_text) {
    (void)starts_text;
    const struct manifest *manifest = &((const struct encode *)context)->writer.manifest;
    struct encode_state *self = state;
    self->source = name;
    self->ending = ENDS_TEXT;
    self->by_function = manifest->flags & LLTOK_ENCODE_FUNCTIONS;
    if (!self->encoder)
        must(lltok_encoder_new(manifest->edition, manifest->flags, on_piece, self,
                               &self->encoder) == LLTOK_OK);
}

static void check(const struct encode_state *self, lltok_status status) {
    if (status == LLTOK_ERROR_RANGE)
        give_up("%s: a definition of 4 GiB or more can only be encoded as part of a plain module",
                self->source);
    if (status != LLTOK_OK)
        give_up("%s: %s", self->source, lltok_status_message(status));
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    check(state, lltok_encoder_add(((struct encode_state *)state)->encoder, batch));
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    struct encode_state *self = state;
    self->ending = ending;
    check(self, lltok_encoder_finish(self->encoder));
    if (ending == ENDS_IN_FAULT)
        documents_drop_one(&self->documents);
}

static size_t held(const void *state) {
    const struct documents *documents = &((const struct encode_state *)state)->documents;
    return documents->ids.size + documents->rows.size + documents->ends.size;
}

static void commit(void *context, void *state) {
    struct encode *encode = context;
    folder_check(&encode->folder,
                 store_add(&encode->writer, &((struct encode_state *)state)->documents));
}

static void write_documents(void *context) {
    struct encode *encode = context;
    folder_check(&encode->folder, store_help_write(&encode->writer));
}

static void release(void *state) {
    struct encode_state *self = state;
    documents_free(&self->documents);
    lltok_encoder_free(self->encoder);
}

static uint32_t chosen_flags(void) {
    static const char *const MODES[] = {"full", "kinds", NULL};
    static const char *const UNITS[] = {"module", "function", NULL};
    if (stands_alone && !choose("--unit", unit_flag, UNITS))
        give_up("--standalone needs --unit function");
    return (choose("--mode", mode_flag, MODES) ? LLTOK_ENCODE_KINDS : 0) |
           (choose("--unit", unit_flag, UNITS) ? LLTOK_ENCODE_FUNCTIONS : 0) |
           (normalizes ? LLTOK_ENCODE_NORMALIZE : 0) | (stands_alone ? LLTOK_ENCODE_STANDALONE : 0);
}

/// One bad file must not cost a whole corpus's work. But a folder with gaps replaces no other.
static void finish(struct encode *encode, const struct invocation *invocation) {
    struct manifest *manifest = &encode->writer.manifest;
    manifest->failed_inputs = invocation->outcome.faults;
    folder_check(&encode->folder, store_close(&encode->writer));
    bool in_trouble = invocation->outcome.faults > 0 || invocation->outcome.texts == 0;
    if (in_trouble && (encode->folder.replaces || manifest->documents == 0)) {
        complain("%s: not written, because of the trouble above", invocation->output);
        return;
    }
    folder_publish(&encode->folder);
    if (in_trouble)
        complain("%s: written without what could not be read", invocation->output);
    else if (!invocation->quiet && isatty(STDERR_FILENO))
        complain("%s: documents: %" PRIu64 ", ids: %" PRIu64 ", duplicates dropped: %" PRIu64,
                 invocation->output, manifest->documents, manifest->ids, manifest->duplicates);
}

static int run(struct invocation *invocation) {
    static struct encode encode;
    uint32_t flags = chosen_flags();
    if (!invocation->output || strcmp(invocation->output, "-") == 0)
        give_up("encode writes a folder: name it with -o DIR");
    encode.writer.manifest =
        (struct manifest){.edition = invocation->job.edition, .flags = flags, .dedup = dedups};
    encode.folder = folder_draft(invocation->output, forces);
    folder_check(&encode.folder, store_open(&encode.writer, encode.folder.descriptor));
    bool is_plain = !(flags & (LLTOK_ENCODE_FUNCTIONS | LLTOK_ENCODE_NORMALIZE));
    bool is_rewritten = encodes_rewritten_text(invocation->job.edition, flags);
    int status = consume_inputs(
        invocation, &(struct consumer){
                        .context = &encode,
                        .state_size = sizeof(struct encode_state),
                        .cuts = is_plain       ? CUT_AT_LINES
                                : is_rewritten ? CUT_NOWHERE
                                               : CUT_AT_ENTITIES,
                        .wants_only_symbols = flags & LLTOK_ENCODE_FUNCTIONS && !is_rewritten,
                        .reading = is_plain ? READ_WITH_WARNINGS : READ_SIFTED,
                        .begin = begin,
                        .take = take,
                        .end = end,
                        .held = held,
                        .commit = commit,
                        .after_commits = write_documents,
                        .release = release,
                    });
    finish(&encode, invocation);
    folder_close(&encode.folder);
    return status;
}

const struct command encode_command = {
    .name = "encode",
    .audience = FOR_RESEARCHERS,
    .summary = "Write token ids for training a model",
    .examples = "  lltok encode -o modules corpus/\n"
                "  lltok encode --unit function --normalize --dedup -o functions corpus.tar.zst\n",
    .suffixes = IR_SUFFIXES,
    .writes_folder = true,
    .flags =
        (const struct poptOption[]){
            {"mode", 0, POPT_ARG_STRING, &mode_flag, 0,
             "full (default) keeps the text; kinds is one id a token", "MODE"},
            {"unit", 0, POPT_ARG_STRING, &unit_flag, 0,
             "a document is a module (default) or a function", "UNIT"},
            {"normalize", 0, POPT_ARG_NONE, &normalizes, 0,
             "renumber local names, and drop debug information", NULL},
            {"standalone", 0, POPT_ARG_NONE, &stands_alone, 0,
             "give each function all that it needs to be a module", NULL},
            {"dedup", 0, POPT_ARG_NONE, &dedups, 0, "keep the first of equal documents", NULL},
            {"force", 0, POPT_ARG_NONE, &forces, 0, "replace an existing folder's results", NULL},
            POPT_TABLEEND},
    .shows_kinds = true,
    .run = run,
};
