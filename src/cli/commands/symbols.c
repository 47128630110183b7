#include "corpus/tables/symbols.h"
#include "cli/flags/flags.h"
#include "cli/output/chart.h"
#include "cli/output/ranking.h"
#include "cli/output/readable.h"
#include "cli/readers/inputs.h"
#include "tools/demangle/demangle.h"

static const char **kind_flags;
static const char *top_flag;
static int only_defined, only_declared, adds_up, wants_types, wants_source;

static unsigned wanted_kinds; ///< A bit for each.
static struct ranking ranking;
static struct histogram groups;

static const struct field GROUP_FIELDS[] = {
    {"name", CELL_TEXT}, {"copies", CELL_NUMBER}, {"instructions", CELL_NUMBER}};

struct symbols_state {
    struct command_state base;
    struct buffer demangled;
};

/// In a state's results, this comes before each row for --top, and each name for --group.
struct row_header {
    uint64_t instructions;
    size_t size;
};

static struct name name_of_symbol(const lltok_symbol *symbol) {
    return (struct name){sigil_of_kind(symbol->kind), symbol->numbered, symbol->name,
                         symbol->name_size};
}

static void put_readable(struct command_state *self, const lltok_symbol *symbol,
                         const struct cell *cells) {
    struct buffer *out = &self->out;
    put_place(out, self->file, symbol->line, symbol->column);
    put_string(out, symbol->defined ? "" : "declared ");
    if (symbol->linkage && symbol->linkage != LLTOK_WORD_external) {
        put_string(out, lltok_kind_name(symbol->linkage));
        put_string(out, " ");
    }
    put_string(out, symbol_kind_name(symbol->kind));
    put_string(out, " ");
    put_name(out, name_of_symbol(symbol));
    if (symbol->kind == LLTOK_SYMBOL_FUNCTION && symbol->defined) {
        put_string(out, ", ");
        put_amount(out, symbol->blocks, "block");
        put_string(out, ", ");
        put_amount(out, symbol->instructions, "instruction");
    }
    if (symbol->target) {
        put_string(out, " of ");
        put_name(out, (struct name){'@', symbol->target_is_numbered, symbol->target,
                                    symbol->target_size});
    }
    put_text_cell(out, symbol->kind == LLTOK_SYMBOL_TYPE ? " = " : ", type ", cells[SYMBOL_TYPE]);
    if (cells[SYMBOL_SOURCE_FILE].present)
        put_string(out, ",");
    put_source(out, (struct cell[SOURCE_FIELD_COUNT]){cells[SYMBOL_SOURCE_FILE],
                                                      cells[SYMBOL_SOURCE_LINE]});
    put_string(out, "\n");
}

static struct columns columns(void) {
    return COLUMNS(SYMBOL_FIELDS, USUAL_SYMBOL_FIELDS | (demangles ? 1 << SYMBOL_DEMANGLED : 0) |
                                      (wants_types ? 1 << SYMBOL_TYPE : 0) |
                                      (wants_source ? SYMBOL_SOURCE_FIELDS : 0));
}

static void put_symbol(struct symbols_state *self, const lltok_symbol *symbol) {
    struct cell cells[SYMBOL_FIELD_COUNT];
    fill_symbol(cells, self->base.file, symbol);
    if (wants_types || wants_source)
        fill_symbol_facts(&self->base.facts, columns().shown, cells);
    if (self->base.format == FORMAT_TEXT) {
        put_readable(&self->base, symbol, cells);
        return;
    }
    if (demangles)
        cells[SYMBOL_DEMANGLED] = demangled_cell(name_of_symbol(symbol), &self->demangled);
    put_record(&self->base.out, self->base.format, columns(), cells);
}

static void put_group_name(struct buffer *out, const lltok_symbol *symbol, struct buffer *generic) {
    if (demangle(generic, symbol->name, symbol->name_size, DEMANGLED_GENERIC))
        put(out, generic->data, generic->size);
    else
        put(out, symbol->name, symbol->name_size);
}

static void take_symbol(void *state, const lltok_symbol *symbol) {
    struct symbols_state *self = state;
    if (!(wanted_kinds >> symbol->kind & 1) || (symbol->defined ? only_declared : only_defined))
        return;
    struct buffer *out = &self->base.out;
    size_t start = out->size;
    struct row_header header = {.instructions = symbol->instructions};
    bool has_header = top_flag || adds_up;
    if (has_header)
        put(out, &header, sizeof header);
    if (adds_up)
        put_group_name(out, symbol, &self->demangled);
    else
        put_symbol(self, symbol);
    if (has_header) {
        header.size = out->size - start - sizeof header;
        memcpy(out->data + start, &header, sizeof header);
    }
}

static void collect(void *context, void *state) {
    (void)context;
    struct buffer *rows = &((struct command_state *)state)->out;
    struct row_header header;
    for (size_t at = 0; at < rows->size; at += sizeof header + header.size) {
        memcpy(&header, rows->data + at, sizeof header);
        const char *bytes = rows->data + at + sizeof header;
        if (adds_up)
            add_to_histogram(&groups, bytes, header.size, header.instructions);
        else
            ranking_add(&ranking, header.instructions, bytes, header.size);
    }
    rows->size = 0;
}

static void release(void *state) {
    buffer_free(&((struct symbols_state *)state)->demangled);
}

static void put_groups(struct buffer *out, enum format format, size_t most) {
    const struct bar *bars = sort_histogram(&groups);
    const size_t count = interned_count(&groups.names);
    if (format == FORMAT_TEXT && count > 0)
        put_summed_chart(out, "instructions", "copies", bars, count, most);
    for (size_t i = 0; format != FORMAT_TEXT && i < min_size(count, most); i++)
        put_record(out, format, COLUMNS(GROUP_FIELDS, ALL_FIELDS),
                   (struct cell[]){string_cell(bars[i].name), number_cell(bars[i].members),
                                   number_cell(bars[i].count)});
}

static unsigned chosen_kinds(void) {
    const unsigned kinds = choose_several("--kind", kind_flags, SYMBOL_KINDS) << 1;
    const unsigned functions = 1U << LLTOK_SYMBOL_FUNCTION;
    if (!top_flag && !adds_up)
        return kinds ? kinds : ~0U;
    if ((kinds & ~functions) || only_declared)
        give_up("%s ranks defined functions, so it takes no other --kind and no --declared",
                top_flag ? "--top" : "--group");
    return functions;
}

static int run(struct invocation *invocation) {
    if (only_defined && only_declared)
        give_up("--defined and --declared exclude each other");
    if (adds_up && (wants_types || wants_source))
        give_up("--group adds up many functions, so it takes neither --types nor --source");
    if (adds_up)
        require_demangler("--group");
    wanted_kinds = chosen_kinds();
    ranking.wanted = top_flag ? parse_number("--top", top_flag, UINT32_MAX) : SIZE_MAX;
    invocation->needs_facts = wants_types || wants_source;
    struct consumer consumer = symbol_consumer(take_symbol);
    consumer.state_size = sizeof(struct symbols_state);
    consumer.release = release;
    if (top_flag || adds_up) {
        consumer.commit = collect;
        only_defined = true;
    }
    write_header(invocation->format, adds_up ? COLUMNS(GROUP_FIELDS, ALL_FIELDS) : columns());
    const int status = consume_inputs(invocation, &consumer);
    struct buffer out = {0};
    ranking_finish(&ranking, &out);
    put_groups(&out, invocation->format, ranking.wanted);
    output_finish(&out);
    return status;
}

const struct command symbols_command = {
    .name = "symbols",
    .audience = FOR_ENGINEERS,
    .summary = "List functions, variables, aliases, ifuncs, types and comdats",
    .examples = "  lltok symbols a.ll\n"
                "  lltok symbols --top 10 --demangle corpus/\n"
                "  lltok symbols --group --top 20 target/debug/deps/\n"
                "  lltok symbols --kind function --declared --format jsonl corpus.tar.zst\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags =
        (const struct poptOption[]){
            {"kind", 0, POPT_ARG_ARGV, &kind_flags, 0,
             "only these: function, variable, alias, ifunc, type, comdat", "KIND,..."},
            {"defined", 0, POPT_ARG_NONE, &only_defined, 0, "only definitions", NULL},
            {"declared", 0, POPT_ARG_NONE, &only_declared, 0, "only what is not defined", NULL},
            {"top", 0, POPT_ARG_STRING, &top_flag, 0,
             "only the N functions or groups with the most instructions", "N"},
            {"group", 0, POPT_ARG_NONE, &adds_up, 0,
             "add up the instantiations of each template or generic", NULL},
            {"demangle", 0, POPT_ARG_NONE, &demangles, 0, "show C++ and Rust names", NULL},
            {"types", 0, POPT_ARG_NONE, &wants_types, 0, "show the type of each", NULL},
            {"source", 0, POPT_ARG_NONE, &wants_source, 0, "show where each is in the source",
             NULL},
            POPT_TABLEEND},
    .run = run,
};
