#include "cli/flags/flags.h"
#include "cli/flags/rewrite_flags.h"
#include "cli/readers/printer.h"

static const char *unit_flag;

static const struct field FIELDS[] = {
    {"file", CELL_TEXT}, {"name", CELL_TEXT}, {"text", CELL_TEXT}};
static const struct columns DOCUMENTS = {FIELDS, COUNT_OF(FIELDS), ALL_FIELDS, .nullable = 1 << 1};

static void put_row(struct command_state *self, const lltok_passage *passage) {
    put_record(&self->out, self->format, DOCUMENTS,
               (struct cell[]){string_cell(self->file),
                               only_if(passage->name, cell_of(passage->name, passage->name_size)),
                               cell_of(passage->text, passage->size)});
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
    const struct print_job job = {chosen_flags(), 1 << LLTOK_SYMBOL_FUNCTION, put_row};
    struct consumer consumer = print_consumer(invocation, job);
    consumer.needs_lines = job.flags & LLTOK_REWRITE_COMPLETE;
    write_header(invocation->format, DOCUMENTS);
    return consume_inputs(invocation, &consumer);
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
