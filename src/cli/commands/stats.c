#include "cli/output/chart.h"
#include "cli/output/readable.h"
#include "cli/readers/inputs.h"
#include "cli/system/progress.h"
#include "lex/kinds/classes.h"
#include "lex/kinds/editions.h"

/// Kinds repeat at short range. Spreading them over tables keeps an increment from waiting for the
/// one before it.
enum { TABLE_COUNT = 4 };

static int with_opcodes, per_file;

struct counts {
    uint64_t files, bytes, functions;
    uint64_t kinds[KIND_LIMIT], opcodes[KIND_LIMIT];
    uint32_t recent[TABLE_COUNT][KIND_LIMIT]; ///< Not in `kinds` yet.
    uint64_t recent_count;
};

static lltok_edition shown_edition;
static struct counts total;
static bool has_rows;

struct stats_state {
    struct command_state base;
    struct counts counts;
    bool in_stretch;
    // The outline needs a log filtered, so the log's own tokens take another scanner.
    bool is_log;
    lltok_scanner *log_scanner;
    lltok_batch *log_batch;
};

static struct counts *counts_of(void *state) {
    return &((struct stats_state *)state)->counts;
}

static void on_symbol(void *state, const lltok_symbol *symbol) {
    counts_of(state)->functions += symbol->kind == LLTOK_SYMBOL_FUNCTION && symbol->defined;
}

static void on_instruction(void *state, const lltok_instruction *instruction) {
    counts_of(state)->opcodes[instruction->opcode]++;
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context;
    struct stats_state *self = state;
    self->counts.files += stretch->starts_text;
    self->in_stretch = true;
    self->is_log = stretch->is_filtered;
    if (self->is_log && !self->log_scanner)
        must((self->log_scanner = new_scanner(&self->base.invocation->job)) &&
             (self->log_batch = lltok_batch_new()));
    if (self->is_log && stretch->starts_text)
        lltok_scanner_reset(self->log_scanner);
}

static void add_up_recent(struct counts *counts) {
    if (counts->recent_count == 0)
        return;
    for (size_t kind = 0; kind < KIND_LIMIT; kind++) {
        uint32_t sum = 0;
        for (size_t table = 0; table < TABLE_COUNT; table++)
            sum += counts->recent[table][kind];
        counts->kinds[kind] += sum;
    }
    memset(counts->recent, 0, sizeof counts->recent);
    counts->recent_count = 0;
}

/// After add_up_recent(), which has cleared the rest.
static void clear_counts(struct counts *counts) {
    memset(counts, 0, offsetof(struct counts, recent));
}

static lltok_status count_tokens(void *state, const lltok_batch *batch) {
    struct counts *counts = counts_of(state);
    counts->bytes += batch->size;
    if (counts->recent_count + batch->count > UINT32_MAX)
        add_up_recent(counts);
    counts->recent_count += batch->count;
    const lltok_kind *kind = batch->kind;
    const lltok_kind *last = kind + batch->count;
    // Loads bound this loop, so one fetches four kinds.
    for (; last - kind >= 16; kind += 16)
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i += 4) {
            uint64_t four;
            memcpy(&four, kind + i, sizeof four);
            for (size_t table = 0; table < TABLE_COUNT; table++)
                counts->recent[table][(uint16_t)(four >> 16 * table)]++;
        }
    for (; kind < last; kind++)
        counts->recent[0][*kind]++;
    return LLTOK_OK;
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    if (!((struct stats_state *)state)->is_log)
        count_tokens(state, batch);
}

/// `bytes` is NULL at the end of the text.
static lltok_status take_bytes(void *state, const char *bytes, size_t size) {
    const struct stats_state *self = state;
    return self->is_log ? for_each_batch(self->log_scanner, self->log_batch, bytes, size,
                                         bytes ? 0 : LLTOK_LAST, count_tokens, state)
                        : LLTOK_OK;
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    ((struct stats_state *)state)->in_stretch = false;
    if (ending == ENDS_AT_CUT) // This spares the commit, which threads take turns in.
        add_up_recent(counts_of(state));
    else
        take_bytes(state, NULL, 0);
}

static void release(void *state) {
    lltok_scanner_free(((struct stats_state *)state)->log_scanner);
    lltok_batch_free(((struct stats_state *)state)->log_batch);
}

static void add_to_total(void *context, void *state) {
    (void)context;
    if (((struct stats_state *)state)->in_stretch) // Another commit follows its end.
        return;
    struct counts *counts = counts_of(state);
    add_up_recent(counts);
    total.files += counts->files;
    total.bytes += counts->bytes;
    total.functions += counts->functions;
    for (size_t kind = 0; kind < KIND_LIMIT; kind++) {
        total.kinds[kind] += counts->kinds[kind];
        total.opcodes[kind] += counts->opcodes[kind];
    }
    clear_counts(counts);
}

// Summaries.

enum { FILE_NAME, FILES, BYTES, TOKENS, ERRORS, FUNCTIONS, INSTRUCTIONS, FIELD_COUNT };

static const struct field FIELDS[FIELD_COUNT] = {
    {"file", CELL_TEXT},          {"files", CELL_NUMBER},  {"bytes", CELL_NUMBER},
    {"tokens", CELL_NUMBER},      {"errors", CELL_NUMBER}, {"functions", CELL_NUMBER},
    {"instructions", CELL_NUMBER}};

static size_t end_of_fields(void) {
    return with_opcodes ? FIELD_COUNT : FUNCTIONS;
}

static struct columns columns(void) {
    return COLUMNS(FIELDS, ((1U << end_of_fields()) - 1) ^ 1U << (per_file ? FILES : FILE_NAME));
}

struct summary {
    struct cell cells[FIELD_COUNT];
    struct bar kinds[KIND_LIMIT], opcodes[KIND_LIMIT];
    size_t kind_count, opcode_count;
};

static void summarize(struct counts *counts, const char *file, struct summary *summary) {
    uint64_t tokens = 0, errors = 0, instructions = 0;
    summary->kind_count = summary->opcode_count = 0;
    add_up_recent(counts);
    for (lltok_kind kind = (lltok_kind)lltok_kind_limit(shown_edition); lltok_kind_name(kind);
         kind++) {
        counts->kinds[kind_in_edition(kind, shown_edition)] += counts->kinds[kind];
        counts->kinds[kind] = 0;
    }
    for (lltok_kind kind = 1; kind < (lltok_kind)KIND_LIMIT; kind++) {
        uint64_t count = counts->kinds[kind];
        if ((count | counts->opcodes[kind]) == 0)
            continue;
        tokens += count;
        errors += has_trait(kind, LLTOK_TRAIT_ERROR) ? count : 0;
        instructions += counts->opcodes[kind];
        if (count > 0)
            summary->kinds[summary->kind_count++] =
                (struct bar){lltok_kind_name(kind), .count = count};
        if (counts->opcodes[kind] > 0)
            summary->opcodes[summary->opcode_count++] =
                (struct bar){lltok_kind_name(kind), .count = counts->opcodes[kind]};
    }
    sort_bars(summary->opcodes, summary->opcode_count);
    sort_bars(summary->kinds, summary->kind_count);
    const struct cell cells[] = {string_cell(file),          number_cell(counts->files),
                                 number_cell(counts->bytes), number_cell(tokens),
                                 number_cell(errors),        number_cell(counts->functions),
                                 number_cell(instructions)};
    memcpy(summary->cells, cells, sizeof cells);
}

static void put_readable(struct buffer *out, const struct summary *summary, double seconds) {
    for (size_t i = FILES; i < end_of_fields(); i++) {
        put_format(out, "%-12s", FIELDS[i].name);
        put_count(out, summary->cells[i].value, 18);
        put_string(out, "\n");
    }
    put_format(out, "%-12s%16.3f s, %.0f MB/s, %.1f million tokens/s\n", "time", seconds,
               (double)summary->cells[BYTES].value / seconds / 1e6,
               (double)summary->cells[TOKENS].value / seconds / 1e6);
    put_chart(out, "commonest kinds", summary->kinds, summary->kind_count);
    put_chart(out, "commonest opcodes", summary->opcodes, summary->opcode_count);
}

/// A table has no room for the counts of each kind.
static void put_row(struct buffer *out, const struct summary *summary, enum format format) {
    struct record record = {.out = out, .format = format};
    record_cells(&record, columns(), 0, FUNCTIONS, summary->cells);
    if (!is_table(format)) {
        record_field(&record, "kinds");
        put_json_counts(out, summary->kinds, summary->kind_count);
    }
    record_cells(&record, columns(), FUNCTIONS, FIELD_COUNT, summary->cells);
    if (with_opcodes && !is_table(format)) {
        record_field(&record, "opcodes");
        put_json_counts(out, summary->opcodes, summary->opcode_count);
    }
    record_end(&record);
}

// With --per-file.

enum { COLUMN_WIDTH = 14 };

static void end_file(void *context, void *state, enum ending ending) {
    struct command_state *self = state;
    end(context, state, ending);
    if (ending == ENDS_AT_CUT)
        return;
    struct summary summary;
    summarize(counts_of(state), self->file, &summary);
    clear_counts(counts_of(state));
    if (self->format != FORMAT_TEXT) {
        put_string(&self->out, self->format == FORMAT_JSON ? "," : "");
        put_row(&self->out, &summary, self->format);
        return;
    }
    for (size_t i = BYTES; i < end_of_fields(); i++)
        put_count(&self->out, summary.cells[i].value, COLUMN_WIDTH);
    put_text_cell(&self->out, "  ", summary.cells[FILE_NAME]);
    put_string(&self->out, "\n");
}

/// In JSON the rows are an array, and each has been given a comma before it.
static void open_array(void *context, void *state) {
    (void)context;
    struct command_state *self = state;
    if (self->out.size > 0 && !has_rows && self->format == FORMAT_JSON)
        self->out.data[0] = '[';
    has_rows |= self->out.size > 0;
}

static int count_each_file(struct invocation *invocation, struct consumer consumer) {
    consumer.cuts = CUT_NOWHERE;
    consumer.end = end_file;
    consumer.commit = open_array;
    struct buffer out = {0};
    if (invocation->format == FORMAT_TEXT) {
        for (size_t i = BYTES; i < end_of_fields(); i++)
            put_format(&out, "%*s", COLUMN_WIDTH, FIELDS[i].name);
        put_string(&out, "  file\n");
    }
    output_drain(&out);
    int status = consume_inputs(invocation, &consumer);
    if (invocation->format == FORMAT_JSON)
        put_string(&out, has_rows ? "]\n" : "[]\n");
    output_finish(&out);
    return status;
}

static int count_all(struct invocation *invocation, struct consumer consumer) {
    consumer.end = end;
    consumer.commit = add_to_total;
    double start = seconds_now();
    int status = consume_inputs(invocation, &consumer);
    if (total.files == 0)
        return status;
    static struct summary summary;
    summarize(&total, NULL, &summary);
    struct buffer out = {0};
    if (invocation->format == FORMAT_TEXT)
        put_readable(&out, &summary, seconds_now() - start);
    else
        put_row(&out, &summary, invocation->format);
    output_finish(&out);
    return status;
}

static int run(struct invocation *invocation) {
    // The grammar needs the newest words, whichever edition the kinds are shown in.
    shown_edition = invocation->job.edition;
    invocation->job.edition = NEWEST_EDITION;
    struct consumer consumer = {.state_size = sizeof(struct stats_state),
                                .cuts = CUT_AT_LINES,
                                .begin = begin,
                                .take_bytes = take_bytes,
                                .take = take,
                                .release = release};
    if (with_opcodes) {
        consumer.cuts = CUT_AT_ENTITIES;
        consumer.reading = READ_FILTERED;
        consumer.take_symbol = on_symbol;
        consumer.take_instruction = on_instruction;
    }
    write_header(invocation->format, columns());
    return (per_file ? count_each_file : count_all)(invocation, consumer);
}

const struct command stats_command = {
    .name = "stats",
    .audience = FOR_RESEARCHERS,
    .summary = "Count files, bytes and tokens of each kind",
    .examples = "  lltok stats corpus/\n"
                "  lltok stats --opcodes a.ll\n"
                "  lltok stats --per-file --format csv corpus/\n"
                "  lltok stats --format json -j 8 corpus.tar.zst\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS | 1 << FORMAT_JSON,
    .flags =
        (const struct poptOption[]){
            {"opcodes", 0, POPT_ARG_NONE, &with_opcodes, 0,
             "count defined functions and their instructions too", NULL},
            {"per-file", 0, POPT_ARG_NONE, &per_file, 0, "give a row for each input", NULL},
            POPT_TABLEEND},
    .shows_kinds = true,
    .run = run,
};
