#include "cli/flags/flags.h"
#include "cli/output/token_rows.h"
#include "cli/readers/inputs.h"
#include "corpus/tables/tokens.h"
#include "lex/kinds/foreign_names.h"
#include "support/locator.h"

static int with_comments;
static const char *names_flag;

struct dump {
    const char *(*name_of)(lltok_kind);
    struct token_rows *rows; ///< NULL for the text format.
};

static void begin(void *context, void *state, const struct stretch *stretch) {
    const struct dump *dump = context;
    struct command_state *self = state;
    if (!dump->rows && stretch->starts_text) {
        put_escaped(&self->out, stretch->name, strlen(stretch->name), STYLE_TERMINAL);
        put_string(&self->out, ":\n");
    }
}

static void put_readable(const struct dump *dump, struct buffer *out, const lltok_batch *batch) {
    struct locator locator = locator_of(batch);
    for (size_t token = 0; token < batch->count; token++) {
        struct position position = locate(&locator, token);
        size_t start = out->size;
        put_string(out, "  ");
        put_number(out, position.line);
        put_string(out, ":");
        put_number(out, position.column);
        pad(out, start, 12);
        start = out->size;
        put_string(out, dump->name_of(batch->kind[token]));
        pad(out, start, 20);
        put_escaped(out, batch->text + batch->start[token], batch->length[token], STYLE_TERMINAL);
        put_string(out, "\n");
    }
}

static void take(void *context, void *state, const lltok_batch *batch) {
    const struct dump *dump = context;
    struct command_state *self = state;
    if (dump->rows)
        put_token_rows(&self->out, dump->rows, self->file, batch);
    else
        put_readable(dump, &self->out, batch);
}

static int run(struct invocation *invocation) {
    static const char *const SCHEMES[] = {"lltok", "llvm", "llir", NULL};
    static const char *(*const NAMERS[])(lltok_kind) = {lltok_kind_name, kind_llvm_name,
                                                        kind_llir_name};
    struct dump dump = {.name_of = NAMERS[choose("--names", names_flag, SCHEMES)]};
    if (invocation->format != FORMAT_TEXT)
        dump.rows = token_rows_new(invocation->format, invocation->job.edition, dump.name_of);
    write_header(invocation->format, COLUMNS(TOKEN_FIELDS, ALL_FIELDS));
    invocation->job.comments = with_comments;
    invocation->job.chunk_size = 1 << 15; // Rows are 20 times the text.
    const struct consumer consumer = {
        .context = &dump, .cuts = CUT_AT_LINES, .needs_lines = true, .begin = begin, .take = take};
    const int status = consume_inputs(invocation, &consumer);
    token_rows_free(dump.rows);
    return status;
}

const struct command dump_command = {
    .name = "dump",
    .audience = FOR_TOOL_AUTHORS,
    .summary = "List the tokens",
    .examples = "  lltok dump a.ll\n"
                "  lltok dump --format tsv --comments corpus/ -o tokens.tsv\n"
                "  lltok dump --format jsonl --names llvm a.bc\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags =
        (const struct poptOption[]){
            {"comments", 0, POPT_ARG_NONE, &with_comments, 0, "list comments too", NULL},
            {"names", 0, POPT_ARG_STRING, &names_flag, 0,
             "name kinds as lltok (default), llvm or llir does", "SCHEME"},
            POPT_TABLEEND},
    .shows_kinds = true,
    .run = run,
};
