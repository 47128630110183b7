#include "cli/output/chart.h"
#include "cli/readers/inputs.h"
#include "support/take.h"
#include "tools/dag/armisd.h"
#include "tools/dag/reader.h"

#include <inttypes.h>

static int groups_failures;

static const struct field NODE_FIELDS[] = {
    {"file", CELL_TEXT},      {"dump", CELL_NUMBER},     {"function", CELL_TEXT},
    {"failed", CELL_BOOLEAN}, {"id", CELL_TEXT},         {"types", CELL_TEXTS},
    {"opcode", CELL_TEXT},    {"operands", CELL_TEXT},   {"operands", CELL_TEXTS},
    {"known", CELL_BOOLEAN},  {"position", CELL_NUMBER}, {"memory", CELL_BOOLEAN},
    {"text", CELL_TEXT}};

static const struct field GROUP_FIELDS[] = {
    {"count", CELL_NUMBER}, {"opcode", CELL_TEXT}, {"types", CELL_TEXTS}, {"example", CELL_TEXT}};

/// A table has the operands as LLVM prints them, and JSON has them as a list.
static struct columns columns_of_nodes(enum format format) {
    enum { PRINTED_OPERANDS = 1 << 7, LISTED_OPERANDS = 1 << 8 };
    return COLUMNS(NODE_FIELDS,
                   ALL_FIELDS ^ (is_table(format) ? LISTED_OPERANDS : PRINTED_OPERANDS));
}

struct dag {
    bool found;
    struct histogram failures; ///< By opcode and types, with a tab between them.
    struct buffer examples;    ///< For each of those, the char * of the first file that had it.
};

struct dag_state {
    struct command_state base;
    struct dag_reader reader;
    bool found;
    struct buffer failures;        ///< The name in the histogram and the file, each with a NUL.
    struct buffer types, operands; ///< Of struct string_ref.
};

static void put_line(struct buffer *out, const char *label, struct string_ref text) {
    put_string(out, label);
    put_escaped(out, text.data, text.size, STYLE_TERMINAL);
    put_string(out, "\n");
}

/// In LLVM's own words where it has any, so that the output reads as a log again. The name of a
/// single input is left out, so that logs compare.
static void put_readable(struct command_state *self, struct dump *dump) {
    struct buffer *out = &self->out;
    const char *only_path = self->invocation->only_path;
    if (dump->number == 1 && (!only_path || strcmp(only_path, self->file) != 0))
        put_line(out, "In file: ", (struct string_ref){self->file, strlen(self->file)});
    if (dump->failed)
        put_line(out, "Cannot select: ", dump_next(dump)->text);
    else
        put_string(out, "Nodes of a selection DAG:\n");
    for (const struct node *node; (node = dump_next(dump));) {
        pad(out, out->size, dump_indent(dump));
        put_line(out, "", node->text);
    }
    if (dump->function.size > 0)
        put_line(out, "In function: ", string_in(&dump->function));
}

static struct cell text_cell(struct string_ref text) {
    return only_if(!is_empty(text), cell_of(text.data, text.size));
}

static void add_item(struct buffer *items, struct string_ref text) {
    put(items, &(struct string_ref){text.data, text.size}, sizeof(struct string_ref));
}

static struct cell types_cell(struct buffer *items, struct string_ref types) {
    items->size = 0;
    for (struct string_ref before = types; take_while(&types, is_word_byte); before = types) {
        add_item(items, taken(before, types));
        take(&types, ",");
    }
    return cell_of(items->data, ITEM_COUNT(struct string_ref, *items));
}

static void put_row(struct dag_state *self, const struct dump *dump, const struct node *node,
                    bool failed) {
    const struct string_ref *operands = ITEMS(struct string_ref, node->operands);
    const size_t count = ITEM_COUNT(struct string_ref, node->operands);
    self->operands.size = 0;
    for (size_t i = 0; i < count; i++)
        add_item(&self->operands, operands[i]);
    const struct armisd_facts *facts = armisd_find(node->opcode);
    const bool has_position = facts && facts->position;
    const struct cell cells[] = {
        string_cell(self->base.file),
        number_cell(dump->number),
        text_cell(string_in(&dump->function)),
        number_cell(failed),
        text_cell(node->id),
        types_cell(&self->types, node->types),
        text_cell(node->opcode),
        count ? text_cell(string_between(operands[0].data, end_of_string(operands[count - 1])))
              : NO_CELL,
        cell_of(self->operands.data, count),
        only_if(is_armisd(node->opcode), number_cell(facts != NULL)),
        has_position ? number_cell(facts->position) : NO_CELL,
        has_position ? number_cell(facts->memory) : NO_CELL,
        text_cell(node->text)};
    put_record(&self->base.out, self->base.format, columns_of_nodes(self->base.format), cells);
}

static void put_group(struct buffer *out, enum format format, struct bar bar, const char *example) {
    const char *tab = strchr(bar.name, '\t');
    const struct string_ref opcode = string_between(bar.name, tab), types = string_from(tab + 1);
    if (format == FORMAT_TEXT) {
        size_t start = out->size;
        put_format(out, "%7" PRIu64 "  ", bar.count);
        put_escaped(out, opcode.data, opcode.size, STYLE_TERMINAL);
        pad(out, start, 41);
        put_escaped(out, types.data, types.size, STYLE_TERMINAL);
        pad(out, start, 57);
        put_line(out, "", (struct string_ref){example, strlen(example)});
        return;
    }
    struct buffer items = {0};
    put_record(out, format, COLUMNS(GROUP_FIELDS, ALL_FIELDS),
               (struct cell[]){number_cell(bar.count), text_cell(opcode), types_cell(&items, types),
                               string_cell(example)});
    buffer_free(&items);
}

static void finish_groups(struct dag *dag, enum format format) {
    struct buffer out = {0};
    const struct bar *bars = sort_histogram(&dag->failures);
    const size_t count = interned_count(&dag->failures.names);
    if (format == FORMAT_TEXT && count > 0)
        put_format(&out, "  count  %-32s%-16sexample\n", "opcode", "types");
    for (size_t i = 0; i < count; i++) {
        int64_t number =
            lltok_find_interned(&dag->failures.names, bars[i].name, strlen(bars[i].name));
        put_group(&out, format, bars[i], ITEMS(char *, dag->examples)[number]);
        free(ITEMS(char *, dag->examples)[number]);
    }
    output_finish(&out);
    histogram_free(&dag->failures);
    buffer_free(&dag->examples);
}

static void take_dump(void *state, struct dump *dump) {
    struct dag_state *self = state;
    if (groups_failures && !dump->failed)
        return;
    self->found = true;
    const struct node *node = NULL;
    if (groups_failures) {
        node = dump_next(dump);
        put_string_ref(&self->failures, node->opcode);
        put_string(&self->failures, "\t");
        put_string_ref(&self->failures, node->types);
        put(&self->failures, "", 1);
        put(&self->failures, self->base.file, strlen(self->base.file) + 1);
    } else if (self->base.format == FORMAT_TEXT) {
        put_readable(&self->base, dump);
    } else {
        for (bool failed = dump->failed; (node = dump_next(dump)); failed = false)
            put_row(self, dump, node, failed);
    }
}

static void warn(void *state, uint64_t line, const char *cause) {
    struct command_state *self = state;
    put_format(start_message(self), "%s:%" PRIu64 ": warning: line skipped: %s", self->file, line,
               cause);
}

static lltok_status take_bytes(void *state, const char *bytes, size_t size) {
    dag_feed(&((struct dag_state *)state)->reader, bytes, size);
    return LLTOK_OK;
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context, (void)stretch;
    ((struct dag_state *)state)->reader.listener = (struct dag_listener){state, take_dump, warn};
}

static void end(void *context, void *state, enum ending ending) {
    (void)context, (void)ending;
    struct dag_state *self = state;
    dag_finish(&self->reader);
    if (self->reader.global_isel_line)
        put_format(start_message(&self->base),
                   "%s:%" PRIu64 ": warning: GlobalISel failures are not read: they hold no "
                   "SelectionDAG, and this is the log's first",
                   self->base.file, self->reader.global_isel_line);
    dag_free(&self->reader);
}

static size_t held(const void *state) {
    return ((const struct dag_state *)state)->failures.size;
}

static void commit(void *context, void *state) {
    struct dag *dag = context;
    struct dag_state *self = state;
    dag->found |= self->found;
    for (size_t at = 0; at < self->failures.size;) {
        const char *name = self->failures.data + at, *file = name + strlen(name) + 1;
        if (add_to_histogram(&dag->failures, name, strlen(name), 1) ==
            ITEM_COUNT(char *, dag->examples))
            put(&dag->examples, (const void *)&(char *){must_copy(file)}, sizeof(char *));
        at += strlen(name) + strlen(file) + 2;
    }
    self->failures.size = 0;
}

static void release(void *state) {
    struct dag_state *self = state;
    FREE_BUFFERS(&self->failures, &self->types, &self->operands);
    dag_free(&self->reader);
}

static int run(struct invocation *invocation) {
    const enum format format = invocation->format;
    struct dag dag = {0};
    const struct consumer consumer = {.context = &dag,
                                      .state_size = sizeof(struct dag_state),
                                      .cuts = CUT_NOWHERE,
                                      .begin = begin,
                                      .take_bytes = take_bytes,
                                      .end = end,
                                      .held = held,
                                      .commit = commit,
                                      .release = release};
    write_header(format,
                 groups_failures ? COLUMNS(GROUP_FIELDS, ALL_FIELDS) : columns_of_nodes(format));
    const int status = consume_inputs(invocation, &consumer);
    finish_groups(&dag, format);
    if (status != EXIT_SUCCESS || dag.found)
        return status;
    complain("found no %s in the input; llc prints them on standard error",
             groups_failures ? "'Cannot select' failures" : "SelectionDAG dumps");
    return EXIT_FINDINGS;
}

const struct command dag_command = {
    .name = "dag",
    .audience = FOR_ENGINEERS,
    .summary = "Print the SelectionDAG dumps in logs, with stable ids",
    .examples = "  llc a.ll 2>&1 | lltok dag -\n"
                "  lltok dag --failures logs/\n",
    .suffixes = (const char *const[]){".log", ".txt", ".out", NULL},
    .formats = ROW_FORMATS,
    .flags = (const struct poptOption[]){{"failures", 0, POPT_ARG_NONE, &groups_failures, 0,
                                          "count the 'Cannot select' failures by opcode and types",
                                          NULL},
                                         POPT_TABLEEND},
    .run = run,
};
