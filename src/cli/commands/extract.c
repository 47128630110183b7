#include "cli/outliner.h"
#include "cli/symbol_names.h"

struct extract {
    struct outline_job job;
    struct wanted_name wanted;
    struct wanted_name comdat; ///< `$foo` may be a comdat, or a global as Swift names them.
};

struct extract_state {
    struct outliner outliner;
    struct buffer kept; ///< The text that a symbol to come may be in.
    uint64_t kept_offset;
};

static bool is_match(const struct extract *extract, const lltok_symbol *symbol) {
    const struct wanted_name *wanted =
        symbol->kind == LLTOK_SYMBOL_COMDAT ? &extract->comdat : &extract->wanted;
    return wanted->bytes.data && is_wanted_name(wanted, symbol->kind == LLTOK_SYMBOL_TYPE,
                                                symbol->numbered, symbol->name, symbol->name_size);
}

static void on_symbol(void *state, const lltok_symbol *symbol) {
    struct extract_state *self = state;
    const struct extract *extract = (const struct extract *)self->outliner.job;
    if (!symbol->defined || !is_match(extract, symbol))
        return;
    const char *text = self->kept.data + (symbol->offset - self->kept_offset);
    struct record record = {.out = &self->outliner.out, .format = extract->job.invocation->format};
    if (record.format != FORMAT_TEXT) {
        record_string(&record, "file", self->outliner.file);
        record_number(&record, "line", symbol->line);
        record_number(&record, "offset", symbol->offset);
        record_text(&record, "text", text, symbol->length);
        record_end(&record);
        return;
    }
    if (output_is_terminal())
        put_escaped(record.out, text, symbol->length, STYLE_SOURCE);
    else
        put(record.out, text, symbol->length);
    put_string(record.out, "\n");
}

static void take(void *context, void *state, const lltok_batch *batch) {
    struct extract_state *self = state;
    self->kept_offset = batch->offset - self->kept.size;
    put(&self->kept, batch->text, batch->size);
    outliner_take(context, state, batch);
    uint64_t horizon = lltok_outline_horizon(self->outliner.outline, 0);
    buffer_drop(&self->kept, horizon - self->kept_offset);
    self->kept_offset = horizon;
}

static void end(void *context, void *state, enum ending ending) {
    outliner_end(context, state, ending);
    ((struct extract_state *)state)->kept.size = 0;
}

static void release(void *state) {
    buffer_free(&((struct extract_state *)state)->kept);
    outliner_release(state);
}

static int run(struct invocation *invocation) {
    struct extract extract = {.job = {.invocation = invocation, .on_symbol = on_symbol},
                              .wanted =
                                  parse_wanted_name(invocation->operand, invocation->job.edition)};
    if (*invocation->operand == '$')
        extract.comdat = parse_wanted_name(invocation->operand + 1, invocation->job.edition);
    struct consumer consumer = outline_consumer(&extract.job);
    consumer.state_size = sizeof(struct extract_state);
    consumer.take = take;
    consumer.end = end;
    consumer.release = release;
    write_header(invocation, "file line offset text");
    int status = consume_inputs(invocation, &consumer);
    buffer_free(&extract.wanted.bytes);
    buffer_free(&extract.comdat.bytes);
    if (status != EXIT_SUCCESS || extract.job.has_results)
        return status;
    complain("%s: found no definition", invocation->operand);
    return EXIT_FINDINGS;
}

const struct command extract_command = {
    .name = "extract",
    .summary = "Print the definition of a global, a %type or a $comdat",
    .examples = "  lltok extract main a.ll\n"
                "  lltok extract --format jsonl %struct.node corpus/\n",
    .operand = "NAME",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .run = run,
};
