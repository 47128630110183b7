#include "cli/name_search.h"
#include "cli/symbol_names.h"

static void on_entity(void *state, const lltok_entity *entity) {
    struct name_searcher *self = state;
    if (!entity->defined || !is_sought(self, name_of_entity(entity)))
        return;
    struct record record = {.out = &self->reader.out,
                            .format = self->reader.job->invocation->format};
    if (record.format != FORMAT_TEXT) {
        record_string(&record, "file", self->reader.file);
        record_number(&record, "line", entity->line);
        record_number(&record, "offset", entity->offset);
        record_text(&record, "text", entity->text, entity->size);
        record_sought_name(self, &record, name_of_entity(entity));
        record_end(&record);
        return;
    }
    if (output_is_terminal())
        put_escaped(record.out, entity->text, entity->size, STYLE_SOURCE);
    else
        put(record.out, entity->text, entity->size);
    put_string(record.out, "\n");
}

static int run(struct invocation *invocation) {
    struct name_search search = {.job = {.invocation = invocation, .on_entity = on_entity}};
    struct consumer consumer = start_name_search(&search);
    for (uint32_t kind = 1; kind <= LLTOK_ENTITY_ATTRIBUTES; kind++)
        if (sigil_of_kind(kind) && wants_sigil(search.wanted, sigil_of_kind(kind)))
            search.job.kinds |= UINT64_C(1) << kind;
#define COLUMNS "file line offset text name"
    write_header(invocation, search.demangles ? COLUMNS " demangled" : COLUMNS);
    return run_name_search(&search, invocation, &consumer, "definition");
}

const struct command extract_command = {
    .name = "extract",
    .audience = FOR_ENGINEERS,
    .summary = "Print the definition of a global, %type, $comdat, !node or #group",
    .examples = "  lltok extract main a.ll\n"
                "  lltok extract -e main -e usage a.ll\n"
                "  lltok extract --demangle 'shapes::total_area(double)' corpus/\n"
                "  lltok extract --format jsonl %struct.node corpus/\n",
    .operand = "NAME",
    .operand_flag = &given_names,
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = NAME_FLAGS,
    .run = run,
};
