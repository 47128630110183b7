#include "cli/command.h"

#include "cli/chart.h"
#include "cli/progress.h"

enum {
    MOST_KINDS = 1024,
    /// Kinds repeat at short range. Spreading them over tables keeps an increment from waiting for
    /// the one before it.
    TABLE_COUNT = 2,
};

struct counts {
    uint64_t files, bytes;
    uint64_t kinds[TABLE_COUNT][MOST_KINDS];
};

static void begin(void *context, void *state, const char *name, bool starts_text) {
    (void)context;
    (void)name;
    ((struct counts *)state)->files += starts_text;
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct counts *counts = state;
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
    struct counts *total = context, *counts = state;
    total->files += counts->files;
    total->bytes += counts->bytes;
    for (size_t table = 0; table < TABLE_COUNT; table++)
        for (size_t kind = 0; kind < MOST_KINDS; kind++)
            total->kinds[0][kind] += counts->kinds[table][kind];
    *counts = (struct counts){0};
}

struct summary {
    uint64_t files, bytes, tokens, errors;
    struct bar kinds[MOST_KINDS];
    size_t kind_count;
};

static void summarize(const struct counts *total, struct summary *summary) {
    summary->files = total->files;
    summary->bytes = total->bytes;
    for (lltok_kind kind = 1; lltok_kind_name(kind); kind++) {
        uint64_t count = total->kinds[0][kind];
        summary->tokens += count;
        summary->errors += lltok_kind_traits(kind) & LLTOK_TRAIT_ERROR ? count : 0;
        summary->kinds[summary->kind_count++] = (struct bar){lltok_kind_name(kind), count};
    }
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
    put_format(out, "%-12s%16.3f s, %.0f MB/s, %.1f million tokens/s\n", "time", seconds,
               (double)summary->bytes / seconds / 1e6, (double)summary->tokens / seconds / 1e6);
    put_chart(out, "commonest kinds", summary->kinds, summary->kind_count);
}

static void put_json(struct buffer *out, const struct summary *summary) {
    struct record record = {.out = out, .format = FORMAT_JSON};
    record_number(&record, "files", summary->files);
    record_number(&record, "bytes", summary->bytes);
    record_number(&record, "tokens", summary->tokens);
    record_number(&record, "errors", summary->errors);
    record_field(&record, "kinds");
    put_json_counts(out, summary->kinds, summary->kind_count);
    record_end(&record);
}

static int run(struct invocation *invocation) {
    static struct counts total;
    static struct summary summary;
    double start = seconds_now();
    int status = consume_inputs(invocation, &(struct consumer){
                                                .context = &total,
                                                .state_size = sizeof total,
                                                .cuts = CUT_AT_LINES,
                                                .begin = begin,
                                                .take = take,
                                                .commit = commit,
                                            });
    if (total.files == 0)
        return status;
    summarize(&total, &summary);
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
                "  lltok stats --format json -j 8 corpus.tar.zst\n",
    .suffixes = IR_SUFFIXES,
    .formats = 1 << FORMAT_JSON | 1 << FORMAT_JSONL,
    .run = run,
};
