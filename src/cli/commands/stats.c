#include "cli/chart.h"
#include "cli/outliner.h"
#include "cli/progress.h"
#include "kinds/editions.h"
#include "kinds/room.h"

/// Kinds repeat at short range. Spreading them over tables keeps an increment from waiting for the
/// one before it.
enum { TABLE_COUNT = 2 };

static int with_opcodes;

struct counts {
    uint64_t files, bytes, functions;
    uint64_t kinds[TABLE_COUNT][KIND_ROOM];
    uint64_t opcodes[KIND_ROOM];
};

struct stats {
    struct outline_job job;
    struct counts total;
};

struct stats_state {
    struct outliner outliner;
    struct counts counts;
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

static void begin(void *context, void *state, const char *name, bool starts_text) {
    counts_of(state)->files += starts_text;
    if (with_opcodes)
        outliner_begin(context, state, name, starts_text);
}

static void count_tokens(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct counts *counts = counts_of(state);
    counts->bytes += batch->size;
    const lltok_kind *kind = batch->kind;
    const lltok_kind *end = kind + batch->count;
    for (; end - kind >= 8; kind += 8)
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            counts->kinds[i % TABLE_COUNT][kind[i]]++;
    for (; kind < end; kind++)
        counts->kinds[0][*kind]++;
}

static void commit(void *context, void *state) {
    struct counts *total = &((struct stats *)context)->total, *counts = counts_of(state);
    total->files += counts->files;
    total->bytes += counts->bytes;
    for (size_t table = 0; table < TABLE_COUNT; table++)
        for (size_t kind = 0; kind < KIND_ROOM; kind++)
            total->kinds[0][kind] += counts->kinds[table][kind];
    total->functions += counts->functions;
    for (size_t kind = 0; with_opcodes && kind < KIND_ROOM; kind++)
        total->opcodes[kind] += counts->opcodes[kind];
    *counts = (struct counts){0};
}

struct summary {
    uint64_t files, bytes, tokens, errors, functions, instructions;
    struct bar kinds[KIND_ROOM], opcodes[KIND_ROOM];
    size_t kind_count, opcode_count;
};

static void summarize(struct counts *total, lltok_edition edition, struct summary *summary) {
    for (lltok_kind kind = (lltok_kind)lltok_kind_limit(edition); kind < KIND_LIMIT; kind++) {
        total->kinds[0][kind_in_edition(kind, edition)] += total->kinds[0][kind];
        total->kinds[0][kind] = 0;
    }
    summary->files = total->files;
    summary->bytes = total->bytes;
    summary->functions = total->functions;
    for (lltok_kind kind = 1; lltok_kind_name(kind); kind++) {
        uint64_t count = total->kinds[0][kind];
        summary->tokens += count;
        summary->errors += lltok_kind_traits(kind) & LLTOK_TRAIT_ERROR ? count : 0;
        summary->kinds[summary->kind_count++] = (struct bar){lltok_kind_name(kind), count};
        summary->instructions += total->opcodes[kind];
        summary->opcodes[summary->opcode_count++] =
            (struct bar){lltok_kind_name(kind), total->opcodes[kind]};
    }
    summary->opcode_count = sort_bars(summary->opcodes, summary->opcode_count);
    summary->kind_count = sort_bars(summary->kinds, summary->kind_count);
}

static void put_total(struct buffer *out, const char *name, uint64_t count) {
    put_format(out, "%-12s", name);
    put_count(out, count, 18);
    put_string(out, "\n");
}

static void put_readable(struct buffer *out, const struct summary *summary, double seconds) {
    put_total(out, "files", summary->files);
    put_total(out, "bytes", summary->bytes);
    put_total(out, "tokens", summary->tokens);
    put_total(out, "errors", summary->errors);
    if (with_opcodes) {
        put_total(out, "functions", summary->functions);
        put_total(out, "instructions", summary->instructions);
    }
    put_format(out, "%-12s%16.3f s, %.0f MB/s, %.1f million tokens/s\n", "time", seconds,
               (double)summary->bytes / seconds / 1e6, (double)summary->tokens / seconds / 1e6);
    put_chart(out, "commonest kinds", summary->kinds, summary->kind_count);
    if (with_opcodes)
        put_chart(out, "commonest opcodes", summary->opcodes, summary->opcode_count);
}

static void put_json(struct buffer *out, const struct summary *summary) {
    struct record record = {.out = out, .format = FORMAT_JSON};
    record_number(&record, "files", summary->files);
    record_number(&record, "bytes", summary->bytes);
    record_number(&record, "tokens", summary->tokens);
    record_number(&record, "errors", summary->errors);
    record_field(&record, "kinds");
    put_json_counts(out, summary->kinds, summary->kind_count);
    if (with_opcodes) {
        record_number(&record, "functions", summary->functions);
        record_number(&record, "instructions", summary->instructions);
        record_field(&record, "opcodes");
        put_json_counts(out, summary->opcodes, summary->opcode_count);
    }
    record_end(&record);
}

static int run(struct invocation *invocation) {
    static struct stats stats = {.job = {.on_symbol = on_symbol, .on_instruction = on_instruction}};
    static struct summary summary;
    stats.job.invocation = invocation;
    // The grammar needs the newest words, whichever edition the kinds are shown in.
    lltok_edition shown_edition = invocation->job.edition;
    invocation->job.edition = NEWEST_EDITION;
    struct consumer consumer = with_opcodes
                                   ? outline_consumer(&stats.job)
                                   : (struct consumer){.context = &stats, .cuts = CUT_AT_LINES};
    consumer.state_size = sizeof(struct stats_state);
    consumer.needs_lines = false;
    consumer.begin = begin;
    *(with_opcodes ? &consumer.take_unsifted : &consumer.take) = count_tokens;
    consumer.held = NULL;
    consumer.commit = commit;
    double start = seconds_now();
    int status = consume_inputs(invocation, &consumer);
    if (stats.total.files == 0)
        return status;
    summarize(&stats.total, shown_edition, &summary);
    struct buffer out = {0};
    if (invocation->format == FORMAT_TEXT)
        put_readable(&out, &summary, seconds_now() - start);
    else
        put_json(&out, &summary);
    output_drain(&out);
    buffer_free(&out);
    return status;
}

const struct command stats_command = {
    .name = "stats",
    .summary = "Count files, bytes and tokens of each kind",
    .examples = "  lltok stats corpus/\n"
                "  lltok stats --opcodes a.ll\n"
                "  lltok stats --format json -j 8 corpus.tar.zst\n",
    .suffixes = IR_SUFFIXES,
    .formats = 1 << FORMAT_JSON | 1 << FORMAT_JSONL,
    .flags =
        (const struct poptOption[]){{"opcodes", 0, POPT_ARG_NONE, &with_opcodes, 0,
                                     "count defined functions and their instructions too", NULL},
                                    POPT_TABLEEND},
    .shows_kinds = true,
    .run = run,
};
