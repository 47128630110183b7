// The tables that come from whole entities: references, instructions, matches, blocks and operands.
#include "corpus/arrow/table.h"
#include "corpus/tables/blocks.h"
#include "corpus/tables/instructions.h"
#include "corpus/tables/operands.h"
#include "tools/match/filter.h"

struct entity_state {
    struct table_state table;
    const struct stretch *stretch;
    lltok_syntax *syntax;

    struct position position;
    struct reference_finder references;
    struct instruction_lister instructions;
    struct match_lister matches;
    struct buffer faults, warning; ///< A name and a cause for each, with a NUL after both.
};

static const struct table_request *request_of(const struct entity_state *self) {
    return &self->table.reader->request;
}

static bool shows_any(const struct entity_state *self, field_set fields) {
    return self->table.reader->shape->shown & fields;
}

/// For the tables that look only into the bodies of functions.
static bool is_wanted_body(const struct entity_state *self, const lltok_entity *entity) {
    const struct name_set *functions = request_of(self)->functions;
    return entity->defined &&
           (!functions || name_set_has(functions, '@', entity->name, entity->name_size));
}

// References.

static void on_reference(void *state, const struct reference *reference) {
    struct entity_state *self = state;
    if (!name_set_has(request_of(self)->names, reference->sigil, reference->name,
                      reference->name_size))
        return;
    const lltok_entity *entity = self->syntax->entity;
    struct cell cells[REFERENCE_FIELD_COUNT];
    fill_reference(cells, self->table.file, entity, reference,
                   move_to_token(&self->position, entity, reference->token));
    if (shows_any(self, REFERENCE_SOURCE_FIELDS))
        fill_source_of_token(&self->table.facts, self->syntax, reference->token,
                             cells + REFERENCE_SOURCE);
    table_add_row(self, cells);
}

static lltok_status add_references(struct entity_state *self, const lltok_entity *entity) {
    if (request_of(self)->functions && !is_wanted_body(self, entity))
        return LLTOK_OK;
    self->position = start_of_entity(entity);
    self->references.aliases = self->stretch->aliases;
    lltok_status status = parse_into(&self->syntax, entity);
    if (status == LLTOK_OK &&
        !find_references(&self->table.reader->references, self->syntax, &self->references, self))
        return LLTOK_ERROR_MEMORY;
    return status;
}

// Instructions.

static lltok_status add_instructions(struct entity_state *self, const lltok_entity *entity) {
    if (!is_wanted_body(self, entity))
        return LLTOK_OK;
    struct instruction_lister *lister = &self->instructions;
    struct fact_lister *facts = &self->table.facts;
    const bool wants_types = shows_any(self, INSTRUCTION_TYPE_FIELDS);
    lltok_status status = wants_types ? LLTOK_OK : parse_into(&self->syntax, entity);
    const lltok_syntax *syntax = wants_types ? syntax_of_entity(facts) : self->syntax;
    if (status != LLTOK_OK || !syntax)
        return status == LLTOK_OK ? LLTOK_ERROR_MEMORY : status;
    start_instructions(lister, self->table.file, syntax);
    while ((status = next_instruction(lister)) == LLTOK_OK) {
        if (wants_types)
            fill_types(facts, lister->statement, lister->cells + INSTRUCTION_TYPE);
        if (shows_any(self, INSTRUCTION_SOURCE_FIELDS))
            fill_source(facts, syntax, lister->statement, lister->cells + INSTRUCTION_SOURCE);
        if (!fill_instruction(lister) || !table_add_row(self, lister->cells))
            return LLTOK_ERROR_MEMORY;
    }
    return status;
}

// Matches.

static bool note_giving_up(struct entity_state *self) {
    return buffer_append(&self->faults, self->table.file, strlen(self->table.file) + 1) &&
           append_why_given_up(&self->faults, &self->matches) &&
           buffer_append(&self->faults, "", 1);
}

static bool note_warning(struct entity_state *self) {
    const struct buffer *cause = &self->matches.warning;
    return cause->size == 0 || self->warning.size > 0 ||
           (buffer_append(&self->warning, self->table.file, strlen(self->table.file) + 1) &&
            buffer_append(&self->warning, cause->data, cause->size + 1));
}

static lltok_status add_matches(struct entity_state *self, const lltok_entity *entity) {
    if (!is_wanted_body(self, entity))
        return LLTOK_OK;
    const struct table_request *request = request_of(self);
    struct match_lister *matches = &self->matches;
    matches->aliases = self->stretch->aliases;
    lltok_status status =
        find_matches(matches, request->patterns, request->pattern_count, entity, &self->syntax);
    for (size_t i = 0; i < matches->count; i++) {
        if (shows_any(self, MATCH_SOURCE_FIELDS))
            fill_source(&self->table.facts, self->syntax, match_at(matches, i).root,
                        matches->cells + MATCH_SOURCE);
        if (!fill_match(matches, self->table.file, i) || !table_add_row(self, matches->cells))
            return LLTOK_ERROR_MEMORY;
    }
    return (matches->given_up && !note_giving_up(self)) || !note_warning(self) ? LLTOK_ERROR_MEMORY
                                                                               : status;
}

// Blocks and operands.

static lltok_status add_parts(struct entity_state *self, const lltok_entity *entity) {
    return !is_wanted_body(self, entity) ||
                   (request_of(self)->table == &BLOCK_TABLE ? list_blocks : list_operands)(
                       &self->table.facts, table_add_row, self)
               ? LLTOK_OK
               : LLTOK_ERROR_MEMORY;
}

// The consumer.

static void begin(void *context, void *state, const struct stretch *stretch) {
    table_begin(context, state, stretch);
    ((struct entity_state *)state)->stretch = stretch;
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    const struct table *table = request_of(state)->table;
    lltok_status status = table == &REFERENCE_TABLE     ? add_references(state, entity)
                          : table == &INSTRUCTION_TABLE ? add_instructions(state, entity)
                          : table == &MATCH_TABLE       ? add_matches(state, entity)
                                                        : add_parts(state, entity);
    return status < 0 ? status : LLTOK_OK;
}

static uint64_t wanted_kinds(const struct table_request *request) {
    return request->table == &REFERENCE_TABLE && !request->functions ? LLTOK_ALL_BUT_GAPS : BODIES;
}

static lltok_status take_module(void *state, struct ir *ir) {
    struct entity_state *self = state;
    return list_entities(&self->table.facts, ir, wanted_kinds(request_of(self)), take_entity, self);
}

static void commit(void *context, void *state) {
    struct table_reader *reader = context;
    struct entity_state *self = state;
    table_commit(context, state);
    table_tell(reader, MESSAGE_FAULT, &self->faults);
    if (self->warning.size > 0 && !reader->has_warned_of_sign) {
        reader->has_warned_of_sign = true;
        table_tell(reader, MESSAGE_WARNING, &self->warning);
    }
}

static void release(void *state) {
    struct entity_state *self = state;
    lltok_syntax_free(self->syntax);
    reference_finder_free(&self->references);
    instruction_lister_free(&self->instructions);
    match_lister_free(&self->matches);
    buffer_free(&self->faults);
    buffer_free(&self->warning);
    table_release(state);
}

static void warn_of_unmatched(const struct table_reader *reader, const struct name_set *names,
                              const char *cause) {
    size_t index = 0;
    for (const char *name; names && (name = next_unmatched(names, &index));)
        puller_tell(reader->puller, MESSAGE_WARNING, name, cause);
}

static void finish(void *context) {
    const struct table_reader *reader = context;
    const struct table_request *request = &reader->request;
    warn_of_unmatched(reader, request->names,
                      request->only_calls ? "found no direct call" : "found no reference");
    warn_of_unmatched(reader, request->functions, "found no definition");
}

/// With `names`, only text that holds one of those is scanned.
static bool prepare(struct table_reader *reader, struct consumer *consumer,
                    const struct name_set *names) {
    consumer->state_size = sizeof(struct entity_state);
    consumer->cuts = CUT_AT_ENTITIES;
    consumer->reading = READ_FILTERED;
    consumer->needs_lines = true;
    consumer->begin = begin;
    consumer->take_entity = take_entity;
    consumer->entity_kinds = wanted_kinds(&reader->request);
    consumer->commit = commit;
    consumer->release = release;
    lltok_status status = names ? list_name_needles(names, &reader->needles) : LLTOK_END;
    consumer->needles = status == LLTOK_OK ? &reader->needles : NULL;
    return status >= 0;
}

static bool prepare_references(struct table_reader *reader, struct consumer *consumer) {
    const struct table_request *request = &reader->request;
    reader->references = (struct reference_search){.wants_locals = request->functions,
                                                   .only_calls = request->only_calls,
                                                   .on_reference = on_reference};
    for (const char *sigil = SIGILS_OF_NAMES; *sigil; sigil++)
        reader->references.sigils[(uint8_t)*sigil] = name_set_has_sigil(request->names, *sigil);
    // A local's name may be written nowhere, but its function's is.
    bool succeeded =
        prepare(reader, consumer, request->functions ? request->functions : request->names);
    consumer->wants_aliases = reader->references.sigils['@'];
    consumer->alias_needles = request->functions ? NULL : consumer->needles;
    if (reader->shape->shown & REFERENCE_SOURCE_FIELDS)
        take_whole_modules(consumer, take_module);
    return succeeded;
}

static bool prepare_instructions(struct table_reader *reader, struct consumer *consumer) {
    bool succeeded = prepare(reader, consumer, reader->request.functions);
    if (reader->shape->shown & (INSTRUCTION_TYPE_FIELDS | INSTRUCTION_SOURCE_FIELDS))
        take_whole_modules(consumer, take_module);
    return succeeded;
}

static bool prepare_parts(struct table_reader *reader, struct consumer *consumer) {
    bool succeeded = prepare(reader, consumer, NULL);
    take_whole_modules(consumer, take_module);
    return succeeded;
}

static bool prepare_matches(struct table_reader *reader, struct consumer *consumer) {
    // A function that is asked for must be seen even if it has no match, or it would seem absent.
    const struct name_set *functions = reader->request.functions;
    bool succeeded = prepare(reader, consumer, functions) &&
                     list_callee_needles(reader->request.patterns, reader->request.pattern_count,
                                         &reader->callees);
    if (!functions)
        consumer->needles = &reader->needles;
    consumer->wants_aliases = interned_count(&reader->callees) > 0;
    consumer->alias_needles = &reader->callees;
    for (size_t i = 0; succeeded && !functions && i < reader->request.pattern_count; i++)
        succeeded =
            lltok_list_pattern_needles(reader->request.patterns[i].pattern, &reader->needles);
    if (reader->shape->shown & MATCH_SOURCE_FIELDS)
        take_whole_modules(consumer, take_module);
    return succeeded;
}

const struct table REFERENCE_TABLE = {
    "references",          REFERENCE_FIELDS,
    REFERENCE_FIELD_COUNT, USUAL_REFERENCE_FIELDS | REFERENCE_SOURCE_FIELDS,
    prepare_references,    finish};
const struct table INSTRUCTION_TABLE = {"instructions",          INSTRUCTION_FIELDS,
                                        INSTRUCTION_FIELD_COUNT, ALL_FIELDS,
                                        prepare_instructions,    finish};
const struct table MATCH_TABLE = {"matches",  MATCH_FIELDS,    MATCH_FIELD_COUNT,
                                  ALL_FIELDS, prepare_matches, finish};
const struct table BLOCK_TABLE = {"blocks",   BLOCK_FIELDS,  BLOCK_FIELD_COUNT,
                                  ALL_FIELDS, prepare_parts, finish};
const struct table OPERAND_TABLE = {"operands", OPERAND_FIELDS, OPERAND_FIELD_COUNT,
                                    ALL_FIELDS, prepare_parts,  finish};
