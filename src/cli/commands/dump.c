#include "cli/command.h"

#include "kinds/foreign_names.h"
#include "support/decimal.h"
#include "support/locator.h"

static int with_comments;
static const char *names_flag;

/// Text that many rows share, ready to copy.
struct snippet {
    char text[64];
    size_t size;
};

struct dump {
    enum format format;
    struct snippet *kinds; ///< Each kind's name, and all else between the column and the text.
    struct snippet before_length, before_line, before_column;
};

struct dump_state {
    struct buffer out;
    struct buffer row_start; ///< Up to the offset.
};

static struct snippet snippet_of(const char *format, const char *name) {
    struct snippet snippet = {0};
    snippet.size = (size_t)snprintf(snippet.text, sizeof snippet.text, format, name);
    return snippet;
}

static char *write_snippet(char *at, const struct snippet *snippet) {
    memcpy(at, snippet->text, sizeof snippet->text);
    return at + snippet->size;
}

static void begin(void *context, void *state, const char *name, bool starts_text) {
    const struct dump *dump = context;
    struct dump_state *self = state;
    self->row_start.size = 0;
    if (dump->format == FORMAT_TEXT && starts_text) {
        put_escaped(&self->out, name, strlen(name), STYLE_TERMINAL);
        put_string(&self->out, ":\n");
    }
    struct record record = {.out = &self->row_start, .format = dump->format};
    record_string(&record, "file", name);
    record_field(&record, "offset");
}

static void put_readable(const struct dump *dump, struct buffer *out, const lltok_batch *batch,
                         size_t token, struct position position) {
    size_t start = out->size;
    put_string(out, "  ");
    put_number(out, position.line);
    put_string(out, ":");
    put_number(out, position.column);
    pad(out, start, 12);
    put(out, dump->kinds[batch->kind[token]].text, dump->kinds[batch->kind[token]].size);
    put_escaped(out, batch->text + batch->start[token], batch->length[token], STYLE_TERMINAL);
    put_string(out, "\n");
}

/// What record.h would write, with one check for room: there are ten million rows a second.
static void put_row(const struct dump *dump, struct dump_state *self, const lltok_batch *batch,
                    size_t token, struct position position) {
    struct buffer *out = &self->out;
    char *at = room(out, self->row_start.size + 4 * (MOST_DIGITS + sizeof(struct snippet)));
    memcpy(at, self->row_start.data, self->row_start.size);
    at = write_decimal(at + self->row_start.size, position.offset);
    at = write_decimal(write_snippet(at, &dump->before_length), batch->length[token]);
    at = write_decimal(write_snippet(at, &dump->before_line), position.line);
    at = write_decimal(write_snippet(at, &dump->before_column), position.column);
    out->size = (size_t)(write_snippet(at, &dump->kinds[batch->kind[token]]) - out->data);

    const char *text = batch->text + batch->start[token];
    if (dump->format == FORMAT_TSV) {
        put_escaped(out, text, batch->length[token], STYLE_TSV);
        put_string(out, "\n");
    } else {
        put_json_text(out, "text", text, batch->length[token]);
        put_string(out, "}\n");
    }
}

static void take(void *context, void *state, const lltok_batch *batch) {
    const struct dump *dump = context;
    struct dump_state *self = state;
    struct locator locator = locator_of(batch);
    for (size_t token = 0; token < batch->count; token++) {
        if (dump->format == FORMAT_TEXT)
            put_readable(dump, &self->out, batch, token, locate(&locator, token));
        else
            put_row(dump, self, batch, token, locate(&locator, token));
    }
}

static void release(void *state) {
    struct dump_state *self = state;
    buffer_free(&self->out);
    buffer_free(&self->row_start);
}

static struct dump prepare(const struct invocation *invocation) {
    static const char *const SCHEMES[] = {"lltok", "llvm", "llir", NULL};
    static const char *(*const NAMERS[])(lltok_kind) = {lltok_kind_name, kind_llvm_name,
                                                        kind_llir_name};
    static const char *const AROUND_KIND[] = {
        [FORMAT_TEXT] = "%-19s ", [FORMAT_TSV] = "\t%s\t", [FORMAT_JSONL] = ",\"kind\":\"%s\","};
    const char *(*name_of)(lltok_kind) = NAMERS[choose("--names", names_flag, SCHEMES)];
    const char *before_field = invocation->format == FORMAT_TSV ? "\t" : ",\"%s\":";
    size_t limit = lltok_kind_limit(invocation->job.edition);
    struct dump dump = {invocation->format, must_allocate(limit * sizeof *dump.kinds),
                        snippet_of(before_field, "length"), snippet_of(before_field, "line"),
                        snippet_of(before_field, "column")};
    for (size_t kind = 1; kind < limit; kind++)
        dump.kinds[kind] = snippet_of(AROUND_KIND[dump.format], name_of((lltok_kind)kind));
    return dump;
}

static int run(struct invocation *invocation) {
    struct dump dump = prepare(invocation);
    write_header(invocation, "file offset length line column kind text");
    int status =
        consume_inputs(invocation, &(struct consumer){
                                       .context = &dump,
                                       .state_size = sizeof(struct dump_state),
                                       .cuts = CUT_AT_LINES,
                                       .needs_lines = true,
                                       .comments = with_comments,
                                       .chunk_size = 1 << 15, // Rows are 20 times the text.
                                       .begin = begin,
                                       .take = take,
                                       .held = held_results,
                                       .commit = write_results,
                                       .release = release,
                                   });
    free(dump.kinds);
    return status;
}

const struct command dump_command = {
    .name = "dump",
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
