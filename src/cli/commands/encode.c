#include "cli/flags/recipe_flags.h"
#include "cli/output/encode_summary.h"
#include "cli/readers/inputs.h"
#include "cli/system/folder.h"
#include "cli/system/stored_folder.h"
#include "corpus/dataset/reading.h"

#include <inttypes.h>
#include <unistd.h>

/// The system takes a third less time for writes of this size than for those of 64 KiB.
enum { WORTH_WRITING = 256 << 10 };

static int forces;

struct encode {
    struct store_writer writer;
    struct folder folder;
    bool has_read_parquet;
};

struct encode_state {
    struct command_state base;
    struct documents documents;
    struct maker *maker;
    struct buffer kept; ///< The input's kept columns, as fields of JSON.
    bool has_read_parquet;
};

static bool add_label(void *state, struct buffer *labels, const char *name, size_t size) {
    static const struct field FIELDS[] = {{"source", CELL_TEXT}, {"name", CELL_TEXT}};
    const struct encode_state *self = state;
    record_cells(&(struct record){.out = labels, .format = FORMAT_JSONL},
                 (struct columns){FIELDS, COUNT_OF(FIELDS), ALL_FIELDS, .nullable = 1 << 1}, 0,
                 COUNT_OF(FIELDS),
                 (struct cell[]){string_cell(self->base.file), only_if(name, cell_of(name, size))});
    put(labels, self->kept.data, self->kept.size);
    return true;
}

static void offer(void *state) {
    const struct stretch *stretch = ((const struct encode_state *)state)->base.stretch;
    stretch->offer_results(stretch);
}

static void check(const struct encode_state *self, lltok_status status) {
    if (status != LLTOK_OK)
        give_up("%s: %s", self->base.file, lltok_maker_message(status));
}

/// An input that is no row of a Parquet file has no cells, and gets nulls.
static void take_cells(struct encode_state *self, const struct manifest *manifest,
                       const char *cells) {
    const char *group = "";
    self->has_read_parquet |= *cells != '\0';
    self->kept.size = 0;
    for (const char *const *name = manifest->keep; name && *name; name++) {
        if (manifest->split_by && strcmp(*name, manifest->split_by) == 0)
            group = cells;
        size_t size = strcspn(cells, "\n");
        put_string(&self->kept, ",\"");
        put_escaped(&self->kept, *name, strlen(*name), STYLE_JSON);
        put_string(&self->kept, size > 0 ? "\":" : "\":null");
        put(&self->kept, cells, size);
        cells += size + (cells[size] == '\n');
    }
    lltok_maker_set_input(self->maker, self->base.file, group);
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    const struct recipe *recipe = &((const struct encode *)context)->writer.manifest.recipe;
    struct encode_state *self = state;
    struct maker_output output = {&self->documents, add_label, self,
                                  .takes_parts = !needs_whole_documents(recipe), offer};
    if (!self->maker)
        check(self, lltok_maker_new(recipe, output, &self->maker));
    lltok_maker_set_aliases(self->maker, stretch->aliases);
    lltok_maker_set_part(self->maker, stretch->is_part);
    take_cells(self, &((const struct encode *)context)->writer.manifest, stretch->cells);
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    check(state, lltok_maker_add(((struct encode_state *)state)->maker, batch));
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    check(state,
          lltok_maker_finish(((struct encode_state *)state)->maker, maker_ending_of(ending)));
}

static void join(void *state, void *part) {
    check(state, lltok_maker_join(((struct encode_state *)state)->maker,
                                  ((struct encode_state *)part)->maker));
}

static size_t held(const void *state) {
    const struct encode_state *self = state;
    return documents_size(&self->documents) + lltok_maker_part_size(self->maker);
}

static void commit(void *context, void *state) {
    struct encode *encode = context;
    struct encode_state *self = state;
    encode->has_read_parquet |= self->has_read_parquet;
    folder_check(&encode->folder, store_add(&encode->writer, &self->documents));
}

static void write_documents(void *context) {
    struct encode *encode = context;
    folder_check(&encode->folder, store_help_write(&encode->writer));
}

static void release(void *state) {
    struct encode_state *self = state;
    documents_free(&self->documents);
    buffer_free(&self->kept);
    lltok_maker_free(self->maker);
}

/// Options that can drop any document say what they did in a batch job's log too.
static bool wants_summary(const struct invocation *invocation, const struct recipe *recipe) {
    bool filters = recipe->valid_only || recipe->pattern || recipe->min_ids || recipe->max_ids ||
                   recipe->exclusion || compares_documents(recipe);
    return !invocation->quiet && (filters || isatty(STDERR_FILENO));
}

/// One bad file must not cost a whole corpus's work. But a folder with gaps replaces no other.
static void finish(struct encode *encode, const struct invocation *invocation) {
    struct manifest *manifest = &encode->writer.manifest;
    manifest->failed_inputs = invocation->outcome.faults;
    manifest->printers = printers_of_run(&invocation->job, invocation->outcome);
    folder_check(&encode->folder, store_close(&encode->writer));
    bool in_trouble = invocation->outcome.faults > 0 || invocation->outcome.texts == 0;
    if (in_trouble && (encode->folder.replaces || manifest->documents == 0)) {
        complain("%s: not written, because of the trouble above", invocation->output);
        return;
    }
    folder_publish(&encode->folder);
    if (wants_summary(invocation, &manifest->recipe))
        print_encode_summary(invocation->output, &encode->writer);
    if (manifest->dropped[CUT_SHORT] > 0)
        complain("%s: documents dropped because a function is cut short: %" PRIu64,
                 invocation->output, manifest->dropped[CUT_SHORT]);
    else if (manifest->documents == 0)
        complain("%s: warning: it holds no documents", invocation->output);
    char warning[SPLITS_WARNING_SIZE];
    if (lltok_warn_of_splits(&manifest->splits, warning))
        complain("%s: warning: %s", invocation->output, warning);
    if (in_trouble)
        complain("%s: written without what could not be read", invocation->output);
}

static bool check_path(struct supplier *supplier, const char *path) {
    (void)supplier;
    refuse_if_output(path);
    return false;
}

/// A supplier is shown each path that the walk finds.
static void keep_from_reading(const char *folder, struct input_options *inputs) {
    static struct supplier checker = {.claims = check_path};
    for_each_stored_file(folder, output_will_replace);
    if (inputs->files_from)
        refuse_if_output(inputs->files_from);
    inputs->supplier = &checker;
}

static int run(struct invocation *invocation) {
    static struct encode encode;
    if (invocation->output && forces)
        keep_from_reading(invocation->output, &invocation->job.inputs);
    read_recipe_flags(&encode.writer.manifest, &invocation->job);
    if (!invocation->output || strcmp(invocation->output, "-") == 0)
        give_up("encode writes a folder: name it with -o DIR");
    encode.folder = folder_start(invocation->output, forces);
    folder_check(&encode.folder, store_open(&encode.writer, encode.folder.descriptor));
    struct consumer consumer = {.context = &encode,
                                .state_size = sizeof(struct encode_state),
                                .begin = begin,
                                .take = take,
                                .end = end,
                                .held = held,
                                .worth_committing = WORTH_WRITING,
                                .commit = commit,
                                .after_commits = write_documents,
                                .release = release};
    set_reading(&consumer, &encode.writer.manifest.recipe);
    consumer.join = can_join_parts(&encode.writer.manifest.recipe) ? join : NULL;
    invocation->parquet.keep = encode.writer.manifest.keep;
    int status = consume_inputs(invocation, &consumer);
    if (invocation->parquet.keep && !encode.has_read_parquet &&
        encode.writer.manifest.documents > 0)
        give_up("--keep: there is no Parquet input to keep columns of");
    finish(&encode, invocation);
    folder_close(&encode.folder);
    return status;
}

const struct command encode_command = {
    .name = "encode",
    .audience = FOR_RESEARCHERS,
    .summary = "Write token ids for training a model",
    .examples = "  lltok encode -o modules corpus/\n"
                "  lltok encode --unit function --normalize --dedup -o functions corpus.tar.zst\n"
                "  lltok encode --unit function --normalize --near-dedup 0.85 --mask-names \\\n"
                "    --tokenizer vocabulary --split train=0.98,test=0.02 -o data corpus/\n",
    .suffixes = IR_SUFFIXES,
    .writes_folder = true,
    .flags =
        (const struct poptOption[]){
            {"force", 0, POPT_ARG_NONE, &forces, 0, "replace an existing folder's results", NULL},
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)ENCODING_FLAGS, 0, NULL, NULL},
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)SELECTION_FLAGS, 0, NULL, NULL},
            POPT_TABLEEND},
    .shows_kinds = true,
    .run = run,
};
