#include "cli/name_search.h"
#include "cli/symbol_names.h"

static int only_calls;

static const char *const ROLE_NAMES[] = {[LLTOK_ROLE_USE] = "use",
                                         [LLTOK_ROLE_CALL] = "call",
                                         [LLTOK_ROLE_DEFINITION] = "definition",
                                         [LLTOK_ROLE_DECLARATION] = "declaration"};

static struct name name_of(const lltok_reference *reference) {
    return (struct name){reference->is_type ? '%' : '@', reference->numbered, reference->name,
                         reference->name_size};
}

static void put_readable(struct name_searcher *self, const lltok_reference *reference) {
    struct buffer *out = &self->outliner.out;
    struct buffer *demangled = search_of(self)->demangles ? &self->demangled : NULL;
    bool is_use = reference->role <= LLTOK_ROLE_CALL;
    put_place(out, self->outliner.file, reference->line, reference->column);
    put_string(out, ROLE_NAMES[reference->role]);
    if (!is_use || !search_of(self)->wants_one_name) {
        put_string(out, " of ");
        put_name(out, name_of(reference), demangled);
    }
    if (is_use && reference->within) {
        put_string(out, " in ");
        put_name(out, name_of_symbol(reference->within), demangled);
    }
    put_string(out, "\n");
}

static void put_row(struct name_searcher *self, const lltok_reference *reference) {
    const lltok_symbol *within = reference->within;
    struct record record = {.out = &self->outliner.out,
                            .format = self->outliner.job->invocation->format};
    record_string(&record, "file", self->outliner.file);
    record_number(&record, "line", reference->line);
    record_number(&record, "column", reference->column);
    record_number(&record, "offset", reference->offset);
    record_string(&record, "role", ROLE_NAMES[reference->role]);
    if (within)
        record_text(&record, "within", within->name, within->name_size);
    else
        record_string(&record, "within", NULL);
    record_string(&record, "within_kind", within ? symbol_kind_name(within->kind) : NULL);
    record_sought_name(self, &record, name_of(reference));
    if (search_of(self)->demangles && within)
        record_demangled(&record, "within_demangled", name_of_symbol(within), &self->demangled);
    else if (search_of(self)->demangles)
        record_absent(&record, "within_demangled");
    record_end(&record);
}

static void on_reference(void *state, const lltok_reference *reference) {
    struct name_searcher *self = state;
    if ((only_calls && reference->role != LLTOK_ROLE_CALL) || !is_sought(self, name_of(reference)))
        return;
    bool is_text = self->outliner.job->invocation->format == FORMAT_TEXT;
    (is_text ? put_readable : put_row)(self, reference);
}

static int run(struct invocation *invocation) {
    struct name_search search = {.job = {.invocation = invocation, .on_reference = on_reference}};
    struct consumer consumer = start_name_search(&search);
#define COLUMNS "file line column offset role within within_kind name"
    write_header(invocation, search.demangles ? COLUMNS " demangled within_demangled" : COLUMNS);
    return run_name_search(&search, invocation, &consumer,
                           only_calls ? "direct call" : "reference");
}

const struct command refs_command = {
    .name = "refs",
    .summary = "Find the definitions and uses of a global or a %type",
    .examples = "  lltok refs malloc corpus/\n"
                "  lltok refs --calls --format jsonl @memcpy corpus.tar.zst\n"
                "  lltok refs -e malloc -e free corpus/\n"
                "  lltok refs --calls --glob 'llvm.masked.load.*' corpus/\n"
                "  lltok refs %struct.node a.ll\n",
    .operand = "NAME",
    .operand_flag = &given_names,
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags =
        (const struct poptOption[]){
            {"calls", 0, POPT_ARG_NONE, &only_calls, 0, "only direct call sites", NULL},
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)NAME_FLAGS, 0, NULL, NULL},
            POPT_TABLEEND},
    .run = run,
};
