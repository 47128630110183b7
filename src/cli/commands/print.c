#include "cli/output/colour.h"
#include "cli/output/printer.h"
#include "cli/readers/entity_reader.h"
#include "tools/rewrite/parts.h"

static const char *unit_flag;
static int demangles;

struct print {
    struct entity_job entities;
    struct print_job job;
};

struct print_state {
    struct entity_reader reader;
    struct printer printer;
};

static struct printer *printer_of(void *state) {
    return &((struct print_state *)state)->printer;
}

static void record_document(const struct print_job *job, struct record *record, const char *file,
                            const lltok_passage *passage) {
    (void)job;
    record_string(record, "file", file);
    if (passage->name || is_table(record->format)) {
        record_optional_text(record, "name", passage->name, passage->name_size);
    } else {
        record_field(record, "name");
        put_string(record->out, "null");
    }
    record_text(record, "text", passage->text, passage->size);
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    entity_reader_begin(context, state, stretch);
    printer_begin(printer_of(state), &((const struct print *)context)->job, stretch);
}

static void on_entity(void *state, const lltok_entity *entity) {
    printer_add(printer_of(state), entity,
                entity->kind == LLTOK_SYMBOL_FUNCTION && entity->defined);
}

static void take_filtered(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    if (((struct entity_reader *)state)->stretch->is_filtered)
        printer_note_filtered(printer_of(state), batch);
}

static lltok_status take_original(void *state, const char *bytes, size_t size) {
    if (((struct entity_reader *)state)->stretch->is_filtered)
        printer_note_original(printer_of(state), bytes, size);
    return LLTOK_OK;
}

static lltok_status take_bytes(void *state, const char *bytes, size_t size) {
    printer_add_bytes(printer_of(state), bytes, size);
    return LLTOK_OK;
}

static void end(void *context, void *state, enum ending ending) {
    (void)context;
    printer_end(printer_of(state), ending);
}

static void join(void *state, void *part) {
    printer_join(printer_of(state), printer_of(part));
}

static size_t held(const void *state) {
    return printer_held(&((const struct print_state *)state)->printer);
}

static void commit(void *context, void *state) {
    (void)context;
    printer_commit(printer_of(state));
}

static void release(void *state) {
    printer_release(printer_of(state));
    entity_reader_release(state);
}

static uint32_t chosen_flags(void) {
    uint32_t flags = given_rewrite_flags();
    if (choose("--unit", unit_flag, (const char *[]){"module", "function", NULL}))
        return flags | LLTOK_REWRITE_EACH |
               (flags & LLTOK_REWRITE_COMPLETE ? LLTOK_REWRITE_STANDALONE : 0);
    if (flags & LLTOK_REWRITE_STANDALONE)
        give_up("%s needs --unit function",
                flags & LLTOK_REWRITE_RECURSIVE ? "--recursive" : "--standalone");
    return flags;
}

static int run(struct invocation *invocation) {
    if (demangles)
        require_demangler("--demangle");
    uint32_t flags = chosen_flags();
    struct print print = {{invocation, 1 << LLTOK_SYMBOL_FUNCTION, on_entity},
                          {invocation, flags, demangles, record_document}};
    struct consumer consumer = entity_consumer(&print.entities);
    consumer.entity_kinds |= prepare_printing(&print.job, &consumer);
    consumer.state_size = sizeof(struct print_state);
    consumer.needs_lines = flags & LLTOK_REWRITE_COMPLETE;
    consumer.begin = begin;
    consumer.end = end;
    consumer.join = rewrites_in_parts(flags) ? join : NULL;
    consumer.held = held;
    consumer.commit = commit;
    consumer.release = release;
    if (!flags && !demangles && (writes_verbatim() || invocation->format != FORMAT_TEXT)) {
        consumer.reading = READ_AS_LEXED;
        consumer.take_bytes = take_bytes;
        consumer.take_entity = NULL;
    } else if (!(flags & (LLTOK_REWRITE_EACH | LLTOK_REWRITE_NORMALIZE))) {
        consumer.take = take_filtered;
        consumer.take_bytes = take_original;
    }
    write_header(invocation, "file name text");
    return status_of_printing(consume_inputs(invocation, &consumer));
}

const struct command print_command = {
    .name = "print",
    .audience = FOR_ENGINEERS,
    .summary = "Print IR in colour, without what you strip from it, or in its normal form",
    .examples = "  lltok print --strip debug,attributes --demangle a.ll\n"
                "  lltok print --color always a.bc | less -R\n"
                "  lltok print --unit function --standalone --format jsonl corpus/\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = (const struct poptOption[]){{"unit", 0, POPT_ARG_STRING, &unit_flag, 0,
                                          "print each module (default) or each function", "UNIT"},
                                         {"demangle", 0, POPT_ARG_NONE, &demangles, 0,
                                          "add C++ and Rust names as comments", NULL},
                                         {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)REWRITE_FLAGS, 0,
                                          NULL, NULL},
                                         POPT_TABLEEND},
    .run = run,
};
