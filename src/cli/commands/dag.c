#include "cli/command.h"

#include "tools/dag/armisd.h"
#include "tools/dag/failures.h"
#include "tools/dag/reader.h"

#include <inttypes.h>

static int groups_failures;

struct dag {
    enum format format;
    const char *only_path; ///< If there is just one. Its name is left out, so that logs compare.
    struct failures failures;
    bool found;
};

struct dag_state {
    struct buffer out;
    /// For each, the size of `out` at the time, which keeps its place among the results the same
    /// for any -j. Then its message and a NUL.
    struct buffer warnings;
    struct failures failures;
    struct dag_reader reader;
    const struct dag *dag;
    const char *name;
    bool found;
};

static void put_line(struct buffer *out, const char *label, struct text text) {
    put_string(out, label);
    put_escaped(out, text.start, size_of(text), STYLE_TERMINAL);
    put_string(out, "\n");
}

/// In LLVM's own words where it has any, so that the output reads as a log again.
static void put_readable(struct dag_state *self, struct dump *dump) {
    struct buffer *out = &self->out;
    const char *only_path = self->dag->only_path;
    if (dump->number == 1 && (!only_path || strcmp(only_path, self->name) != 0))
        put_line(out, "In file: ", text_of(self->name, strlen(self->name)));
    if (dump->failed)
        put_line(out, "Cannot select: ", dump_next(dump)->text);
    else
        put_string(out, "Nodes of a selection DAG:\n");
    for (const struct node *node; (node = dump_next(dump));) {
        pad(out, out->size, dump_indent(dump));
        put_line(out, "", node->text);
    }
    if (dump->function.size > 0)
        put_line(out, "In function: ", text_in(&dump->function));
}

static void record_unless_empty(struct record *record, const char *name, struct text text) {
    record_optional_text(record, name, is_empty(text) ? NULL : text.start, size_of(text));
}

static void add_item(struct buffer *items, struct text text) {
    put(items, &(struct list_item){text.start, size_of(text)}, sizeof(struct list_item));
}

/// Frees the items.
static void record_items(struct record *record, const char *name, struct buffer *items) {
    record_list(record, name, ITEMS(struct list_item, *items),
                ITEM_COUNT(struct list_item, *items));
    buffer_free(items);
}

static void record_types(struct record *record, struct text types) {
    struct buffer items = {0};
    for (struct text before = types; take_while(&types, is_word_byte); before = types) {
        add_item(&items, taken(before, types));
        take(&types, ",");
    }
    record_items(record, "types", &items);
}

static void record_operands(struct record *record, const struct node *node) {
    const struct text *operands = ITEMS(struct text, node->operands);
    size_t count = ITEM_COUNT(struct text, node->operands);
    if (is_table(record->format)) { // A table has them as LLVM prints them.
        record_unless_empty(record, "operands",
                            count ? (struct text){operands[0].start, operands[count - 1].end}
                                  : NO_TEXT);
        return;
    }
    struct buffer items = {0};
    for (size_t i = 0; i < count; i++)
        add_item(&items, operands[i]);
    record_items(record, "operands", &items);
}

static void record_armisd(struct record *record, struct text opcode) {
    const struct armisd_facts *facts = armisd_find(opcode);
    if (is_armisd(opcode))
        record_boolean(record, "known", facts != NULL);
    else
        record_absent(record, "known");
    if (facts && facts->position) {
        record_number(record, "position", facts->position);
        record_boolean(record, "memory", facts->memory);
    } else {
        record_absent(record, "position");
        record_absent(record, "memory");
    }
}

static void put_rows(struct dag_state *self, struct dump *dump) {
    bool failed = dump->failed;
    for (const struct node *node; (node = dump_next(dump)); failed = false) {
        struct record record = {.out = &self->out, .format = self->dag->format};
        record_string(&record, "file", self->name);
        record_number(&record, "dump", dump->number);
        record_unless_empty(&record, "function", text_in(&dump->function));
        record_boolean(&record, "failed", failed);
        record_unless_empty(&record, "id", node->id);
        record_types(&record, node->types);
        record_unless_empty(&record, "opcode", node->opcode);
        record_operands(&record, node);
        record_armisd(&record, node->opcode);
        record_unless_empty(&record, "text", node->text);
        record_end(&record);
    }
}

static void put_group(struct buffer *out, const struct failure_group *group, enum format format) {
    if (format == FORMAT_TEXT) {
        size_t start = out->size;
        put_format(out, "%7" PRIu64 "  ", group->count);
        put_escaped(out, group->opcode.start, size_of(group->opcode), STYLE_TERMINAL);
        pad(out, start, 41);
        put_escaped(out, group->types.start, size_of(group->types), STYLE_TERMINAL);
        pad(out, start, 57);
        put_line(out, "", text_of(group->example, strlen(group->example)));
        return;
    }
    struct record record = {.out = out, .format = format};
    record_number(&record, "count", group->count);
    record_unless_empty(&record, "opcode", group->opcode);
    record_types(&record, group->types);
    record_string(&record, "example", group->example);
    record_end(&record);
}

static void write_groups(struct dag *dag) {
    struct buffer out = {0};
    if (dag->format == FORMAT_TEXT)
        put_format(&out, "  count  %-32s%-16sexample\n", "opcode", "types");
    failures_sort(&dag->failures);
    for (size_t i = 0; i < interned_count(&dag->failures.keys); i++)
        put_group(&out, &ITEMS(struct failure_group, dag->failures.groups)[i], dag->format);
    output_drain(&out);
    buffer_free(&out);
}

static void take_dump(void *state, struct dump *dump) {
    struct dag_state *self = state;
    if (groups_failures && !dump->failed)
        return;
    self->found = true;
    if (groups_failures)
        failures_add(&self->failures, dump_next(dump), self->name);
    else if (self->dag->format == FORMAT_TEXT)
        put_readable(self, dump);
    else
        put_rows(self, dump);
}

static void add_warning(struct dag_state *self, uint64_t line, const char *loss,
                        const char *cause) {
    struct buffer *warnings = &self->warnings;
    put(warnings, &self->out.size, sizeof self->out.size);
    put_format(warnings, "%s:%" PRIu64 ": warning: %s: %s", self->name, line, loss, cause);
    put(warnings, "", 1);
}

static void warn(void *state, uint64_t line, const char *cause) {
    add_warning(state, line, "line skipped", cause);
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    struct dag_state *self = state;
    self->dag = context;
    self->name = stretch->name;
    self->reader.listener = (struct dag_listener){self, take_dump, warn};
}

static lltok_status take_bytes(void *state, const char *bytes, size_t size) {
    dag_feed(&((struct dag_state *)state)->reader, bytes, size);
    return LLTOK_OK;
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    (void)ending;
    struct dag_state *self = state;
    dag_finish(&self->reader);
    if (self->reader.global_isel_line)
        add_warning(self, self->reader.global_isel_line, "GlobalISel failures are not read",
                    "they hold no SelectionDAG, and this is the log's first");
    dag_free(&self->reader);
}

static size_t held(const void *state) {
    const struct dag_state *self = state;
    return self->out.size + self->warnings.size;
}

static void commit(void *context, void *state) {
    struct dag *dag = context;
    struct dag_state *self = state;
    dag->found |= self->found;
    failures_merge(&dag->failures, &self->failures);
    size_t written = 0;
    for (struct text rest = text_in(&self->warnings); !is_empty(rest);) {
        size_t results_before;
        memcpy(&results_before, rest.start, sizeof results_before);
        const char *message = rest.start + sizeof results_before;
        if (results_before > written)
            output_write(self->out.data + written, results_before - written);
        written = results_before;
        output_flush();
        complain("%s", message);
        rest.start = message + strlen(message) + 1;
    }
    self->warnings.size = 0;
    buffer_drop(&self->out, written);
    output_drain(&self->out);
}

static void release(void *state) {
    struct dag_state *self = state;
    buffer_free(&self->out);
    buffer_free(&self->warnings);
    failures_free(&self->failures);
    dag_free(&self->reader);
}

static int run(struct invocation *invocation) {
    const struct input_options *inputs = &invocation->job.inputs;
    struct dag dag = {.format = invocation->format};
    if (!inputs->files_from && !inputs->paths[1])
        dag.only_path = inputs->paths[0];
    write_header(
        invocation,
        groups_failures
            ? "count opcode types example"
            : "file dump function failed id types opcode operands known position memory text");
    int status = consume_inputs(invocation, &(struct consumer){
                                                .context = &dag,
                                                .state_size = sizeof(struct dag_state),
                                                .cuts = CUT_NOWHERE,
                                                .begin = begin,
                                                .take_bytes = take_bytes,
                                                .end = end,
                                                .held = held,
                                                .commit = commit,
                                                .release = release,
                                            });
    if (groups_failures && dag.found)
        write_groups(&dag);
    failures_free(&dag.failures);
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
