#include "cli/outliner.h"
#include "cli/symbol_names.h"

static int only_calls;

struct refs {
    struct outline_job job;
    struct wanted_name wanted;
};

static const char *const ROLE_NAMES[] = {[LLTOK_ROLE_USE] = "use",
                                         [LLTOK_ROLE_CALL] = "call",
                                         [LLTOK_ROLE_DEFINITION] = "definition",
                                         [LLTOK_ROLE_DECLARATION] = "declaration"};

static void put_readable(struct outliner *self, const lltok_reference *reference) {
    put_place(&self->out, self->file, reference->line, reference->column);
    put_string(&self->out, ROLE_NAMES[reference->role]);
    if (reference->within) {
        put_string(&self->out, reference->role <= LLTOK_ROLE_CALL ? " in " : " of ");
        put_symbol_name(&self->out, reference->within);
    }
    put_string(&self->out, "\n");
}

static void put_row(struct outliner *self, const lltok_reference *reference) {
    const lltok_symbol *within = reference->within;
    struct record record = {.out = &self->out, .format = self->job->invocation->format};
    record_string(&record, "file", self->file);
    record_number(&record, "line", reference->line);
    record_number(&record, "column", reference->column);
    record_number(&record, "offset", reference->offset);
    record_string(&record, "role", ROLE_NAMES[reference->role]);
    if (within)
        record_text(&record, "within", within->name, within->name_size);
    else
        record_string(&record, "within", NULL);
    record_string(&record, "within_kind", within ? symbol_kind_name(within->kind) : NULL);
    record_end(&record);
}

static void on_reference(void *state, const lltok_reference *reference) {
    struct outliner *self = state;
    if (is_wanted_name(&((const struct refs *)self->job)->wanted, reference->is_type,
                       reference->numbered, reference->name, reference->name_size) &&
        (!only_calls || reference->role == LLTOK_ROLE_CALL))
        (self->job->invocation->format == FORMAT_TEXT ? put_readable : put_row)(self, reference);
}

static int run(struct invocation *invocation) {
    struct refs refs = {.job = {.invocation = invocation, .on_reference = on_reference},
                        .wanted = parse_wanted_name(invocation->operand, invocation->job.edition)};
    struct consumer consumer = outline_consumer(&refs.job);
    write_header(invocation, "file line column offset role within within_kind");
    int status = consume_inputs(invocation, &consumer);
    buffer_free(&refs.wanted.bytes);
    if (status != EXIT_SUCCESS || refs.job.has_results)
        return status;
    complain("%s: found no %s", invocation->operand, only_calls ? "direct call" : "reference");
    return EXIT_FINDINGS;
}

const struct command refs_command = {
    .name = "refs",
    .summary = "Find the definitions and uses of a global or a %type",
    .examples = "  lltok refs malloc corpus/\n"
                "  lltok refs --calls --format jsonl @memcpy corpus.tar.zst\n"
                "  lltok refs %struct.node a.ll\n",
    .operand = "NAME",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = (const struct poptOption[]){{"calls", 0, POPT_ARG_NONE, &only_calls, 0,
                                          "only direct call sites", NULL},
                                         POPT_TABLEEND},
    .run = run,
};
