#include "cli/flags/flags.h"
#include "cli/flags/rewrite_flags.h"
#include "cli/output/readable.h"
#include "cli/readers/printer.h"

static struct columns columns(void) {
    static const struct field FIELDS[] = {{"file", CELL_TEXT},     {"line", CELL_NUMBER},
                                          {"offset", CELL_NUMBER}, {"text", CELL_TEXT},
                                          {"name", CELL_TEXT},     {"demangled", CELL_TEXT}};
    enum { DEMANGLED = 1 << 5 };
    return COLUMNS(FIELDS, demangles ? ALL_FIELDS : DEMANGLED - 1);
}

static void put_row(struct command_state *self, const lltok_passage *passage) {
    const struct name name = {sigil_of_kind(passage->kind), passage->numbered, passage->name,
                              passage->name_size};
    struct buffer demangled = {0};
    put_record(&self->out, self->format, columns(),
               (struct cell[]){string_cell(self->file), number_cell(passage->line),
                               number_cell(passage->offset), cell_of(passage->text, passage->size),
                               cell_of(name.bytes, name.size),
                               demangles ? demangled_cell(name, &demangled) : NO_CELL});
    buffer_free(&demangled);
}

static int run(struct invocation *invocation) {
    invocation->names =
        wanted_names_new(given_names ? given_names : invocation->operand, has_globs);
    struct print_job job = {.flags = given_rewrite_flags(), .put_row = put_row};
    job.flags |= job.flags & (LLTOK_REWRITE_COMPLETE | LLTOK_REWRITE_STANDALONE)
                     ? LLTOK_REWRITE_STANDALONE
                     : LLTOK_REWRITE_EACH;
    for (uint32_t kind = 1; kind <= LLTOK_ENTITY_ATTRIBUTES; kind++)
        if (sigil_of_kind(kind) && wants_sigil(invocation->names, sigil_of_kind(kind)))
            job.kinds |= UINT64_C(1) << kind;
    struct consumer consumer = print_consumer(invocation, job);
    consumer.needles = needles_of(invocation->names);
    write_header(invocation->format, columns());
    if (consume_inputs(invocation, &consumer) != EXIT_SUCCESS)
        return EXIT_TROUBLE;
    return report_unmatched(invocation->names, "definition") ? EXIT_SUCCESS : EXIT_FINDINGS;
}

const struct command extract_command = {
    .name = "extract",
    .audience = FOR_ENGINEERS,
    .summary = "Print the definition of a global, %type, $comdat, !node or #group",
    .examples = "  lltok extract main a.ll\n"
                "  lltok extract --standalone --strip debug -e main -e usage a.ll\n"
                "  lltok extract --demangle 'shapes::total_area(double)' corpus/\n"
                "  lltok extract --format jsonl %struct.node corpus/\n",
    .operand = "NAME",
    .operand_flags = {&given_names},
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags =
        (const struct poptOption[]){
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)NAME_FLAGS, 0, NULL, NULL},
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)REWRITE_FLAGS, 0, NULL, NULL},
            POPT_TABLEEND},
    .run = run,
};
