#include "cli/flags/flags.h"
#include "cli/output/readable.h"
#include "cli/readers/inputs.h"
#include "corpus/tables/name_set.h"
#include "corpus/tables/references.h"
#include "support/ascii.h"

/// Of a source line, on each side of the name. A module may be one line.
enum { MOST_BEFORE = 100, MOST_AFTER = 140 };

static int only_calls, wants_source;
static const char *given_function[2]; ///< With a NULL after it.

static struct reference_search search;
static bool wants_one_name; ///< So the user knows which name each use is of.

struct refs_state {
    struct command_state base;
    struct reference_finder finder;
    struct buffer demangled, within_demangled;
    size_t last_line_size; ///< 0 at the start of an entity.
};

static struct name name_of_reference(const struct reference *reference) {
    return (struct name){reference->sigil, reference->numbered, reference->name,
                         reference->name_size};
}

static void put_source_line(struct buffer *out, const lltok_entity *entity, uint32_t token) {
    size_t size = 0;
    const char *start = lltok_entity_text(entity, token, token + 1, &size), *end = start + size;
    const char *const limit = entity->text + entity->size;
    for (size_t taken = 0; taken < MOST_BEFORE && start > entity->text && start[-1] != '\n';
         taken++)
        start--;
    for (size_t taken = 0; taken < MOST_AFTER && end < limit && !is_line_end(*end); taken++)
        end++;
    put_string(out, start > entity->text && start[-1] != '\n' ? ": ..." : ": ");
    while (is_space(*start))
        start++;
    put_escaped(out, start, (size_t)(end - start), STYLE_TERMINAL);
    put_string(out, end < limit && !is_line_end(*end) ? "...\n" : "\n");
}

static void put_readable(struct command_state *self, const struct reference *reference,
                         const struct cell *cells) {
    struct buffer *out = &self->out;
    bool is_use = reference->role <= REFERS_AS_CALL;
    put_place(out, self->file, cells[REFERENCE_LINE].value, cells[REFERENCE_COLUMN].value);
    put_string(out, REFERENCE_ROLES[reference->role]);
    if (!is_use || !wants_one_name) {
        put_string(out, " of ");
        put_name(out, name_of_reference(reference));
    }
    if (is_use && is_named_symbol(self->entity)) {
        put_string(out, " in ");
        put_name(out, name_of_entity(self->entity));
    }
    if (wants_source)
        put_source(out, cells + REFERENCE_SOURCE);
    put_source_line(out, self->entity, reference->token);
}

/// An alias and its target can read the same, as C++ constructors do. Their call gets one line.
static void put_readable_once(struct refs_state *self, const struct reference *reference,
                              const struct cell *cells) {
    struct buffer *out = &self->base.out;
    size_t start = out->size;
    put_readable(&self->base, reference, cells);
    size_t size = out->size - start;
    if (size == self->last_line_size &&
        memcmp(out->data + start - size, out->data + start, size) == 0)
        out->size = start;
    self->last_line_size = size;
}

static struct columns columns(void) {
    return COLUMNS(REFERENCE_FIELDS, USUAL_REFERENCE_FIELDS |
                                         (demangles ? DEMANGLED_REFERENCE_FIELDS : 0) |
                                         (wants_source ? REFERENCE_SOURCE_FIELDS : 0));
}

static void on_reference(void *state, const struct reference *reference) {
    struct refs_state *self = state;
    struct command_state *base = &self->base;
    if (!is_wanted_name(&base->names, name_of_reference(reference)))
        return;
    struct cell cells[REFERENCE_FIELD_COUNT];
    fill_reference(cells, base->file, base->entity, reference,
                   locate_token(base, reference->token));
    if (wants_source)
        fill_source_of_token(&base->facts, base->syntax, reference->token,
                             cells + REFERENCE_SOURCE);
    if (base->format == FORMAT_TEXT) {
        put_readable_once(self, reference, cells);
        return;
    }
    if (demangles)
        cells[REFERENCE_DEMANGLED] = demangled_cell(name_of_reference(reference), &self->demangled);
    if (demangles && is_named_symbol(base->entity))
        cells[REFERENCE_WITHIN_DEMANGLED] =
            demangled_cell(name_of_entity(base->entity), &self->within_demangled);
    put_record(&base->out, base->format, columns(), cells);
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct refs_state *self = state;
    if (*given_function &&
        !(entity->defined && is_wanted_name(&self->base.functions, name_of_entity(entity))))
        return LLTOK_OK;
    self->last_line_size = 0;
    self->finder.aliases = self->base.stretch->aliases;
    const lltok_status status = parse_into(&self->base.syntax, entity);
    if (status == LLTOK_OK)
        must(find_references(&search, self->base.syntax, &self->finder, self));
    return status;
}

static void release(void *state) {
    struct refs_state *self = state;
    reference_finder_free(&self->finder);
    FREE_BUFFERS(&self->demangled, &self->within_demangled);
}

static int run(struct invocation *invocation) {
    const char *const *names = given_names ? given_names : invocation->operand;
    const bool is_in_function = *given_function;
    invocation->names = wanted_names_new(names, has_globs);
    invocation->functions = wanted_names_new(is_in_function ? given_function : NULL, has_globs);
    invocation->needs_facts = wants_source;
    wants_one_name = !has_globs && !demangles && !names[1];
    search = (struct reference_search){
        .wants_locals = is_in_function, .only_calls = only_calls, .on_reference = on_reference};
    for (const char *sigil = SIGILS_OF_NAMES; *sigil; sigil++)
        search.sigils[(uint8_t)*sigil] = wants_sigil(invocation->names, *sigil);

    struct consumer consumer =
        entity_consumer(is_in_function ? BODIES : LLTOK_ALL_BUT_GAPS, take_entity);
    consumer.state_size = sizeof(struct refs_state);
    // A local's name may be written nowhere, but its function's is.
    consumer.needles = needles_of(is_in_function ? invocation->functions : invocation->names);
    consumer.wants_aliases = search.sigils['@'];
    consumer.alias_needles = is_in_function ? NULL : consumer.needles;
    consumer.release = release;
    write_header(invocation->format, columns());
    if (consume_inputs(invocation, &consumer) != EXIT_SUCCESS)
        return EXIT_TROUBLE;
    if (report_unmatched(invocation->names, only_calls ? "direct call" : "reference"))
        return EXIT_SUCCESS;
    report_unmatched(invocation->functions, "definition");
    return EXIT_FINDINGS;
}

const struct command refs_command = {
    .name = "refs",
    .audience = FOR_ENGINEERS,
    .summary = "Find the definitions and uses of a name",
    .examples = "  lltok refs malloc corpus/\n"
                "  lltok refs --calls --format jsonl @memcpy corpus.tar.zst\n"
                "  lltok refs -e malloc -e free corpus/\n"
                "  lltok refs --calls --glob 'llvm.masked.load.*' corpus/\n"
                "  lltok refs %struct.node a.ll\n"
                "  lltok refs '!12' a.ll\n"
                "  lltok refs --in main %sum a.ll\n",
    .operand = "NAME",
    .operand_flags = {&given_names},
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags =
        (const struct poptOption[]){
            {"calls", 0, POPT_ARG_NONE, &only_calls, 0, "only calls, direct or through an alias",
             NULL},
            {"in", 0, POPT_ARG_STRING, given_function, 0,
             "only in this function, where a %name is a value or block", "FUNCTION"},
            {"source", 0, POPT_ARG_NONE, &wants_source, 0, "show where each is in the source",
             NULL},
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)NAME_FLAGS, 0, NULL, NULL},
            POPT_TABLEEND},
    .run = run,
};
