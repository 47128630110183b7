#include "cli/name_search.h"
#include "cli/symbol_names.h"

struct extract_state {
    struct name_searcher searcher;
    struct buffer kept; ///< The text that a symbol to come may be in.
    uint64_t kept_offset;
};

static void on_symbol(void *state, const lltok_symbol *symbol) {
    struct extract_state *self = state;
    struct outliner *outliner = &self->searcher.outliner;
    if (!symbol->defined || !is_sought(&self->searcher, name_of_symbol(symbol)))
        return;
    const char *text = self->kept.data + (symbol->offset - self->kept_offset);
    struct record record = {.out = &outliner->out, .format = outliner->job->invocation->format};
    if (record.format != FORMAT_TEXT) {
        record_string(&record, "file", outliner->file);
        record_number(&record, "line", symbol->line);
        record_number(&record, "offset", symbol->offset);
        record_text(&record, "text", text, symbol->length);
        record_sought_name(&self->searcher, &record, name_of_symbol(symbol));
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
    uint64_t horizon = lltok_outline_horizon(self->searcher.outliner.outline, 0);
    buffer_drop(&self->kept, horizon - self->kept_offset);
    self->kept_offset = horizon;
}

static void end(void *context, void *state, enum ending ending) {
    outliner_end(context, state, ending);
    ((struct extract_state *)state)->kept.size = 0;
}

static void release(void *state) {
    buffer_free(&((struct extract_state *)state)->kept);
    name_searcher_release(state);
}

static int run(struct invocation *invocation) {
    struct name_search search = {.job = {.invocation = invocation, .on_symbol = on_symbol}};
    struct consumer consumer = start_name_search(&search);
    consumer.state_size = sizeof(struct extract_state);
    consumer.take = take;
    consumer.end = end;
    consumer.release = release;
#define COLUMNS "file line offset text name"
    write_header(invocation, search.demangles ? COLUMNS " demangled" : COLUMNS);
    return run_name_search(&search, invocation, &consumer, "definition");
}

const struct command extract_command = {
    .name = "extract",
    .summary = "Print the definition of a global, a %type or a $comdat",
    .examples = "  lltok extract main a.ll\n"
                "  lltok extract -e main -e usage a.ll\n"
                "  lltok extract --demangle 'shapes::total_area(double)' corpus/\n"
                "  lltok extract --format jsonl %struct.node corpus/\n",
    .operand = "NAME",
    .operand_flag = &given_names,
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = NAME_FLAGS,
    .run = run,
};
