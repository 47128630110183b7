#include "cli/name_search.h"
#include "cli/symbol_names.h"
#include "outline/names.h"
#include "support/ascii.h"
#include "support/decimal.h"

/// Of a source line, on each side of the name. A module may be one line.
enum { MOST_BEFORE = 100, MOST_AFTER = 140 };

static int only_calls;
static const char *function_flag;

struct refs {
    struct name_search search;
    struct wanted_names *functions; ///< With --in.
};

struct refs_state {
    struct name_searcher searcher;
    struct name_matcher function_matcher;
    struct buffer name;
};

enum role { USE, CALL, DEFINITION, DECLARATION };
static const char *const ROLE_NAMES[] = {"use", "call", "definition", "declaration"};

struct reference {
    struct name name;
    enum role role;
    uint32_t token;
};

/// NULL unless it is a symbol, or a loop whose function is known.
static const lltok_entity *enclosing_symbol(const struct name_searcher *self) {
    const lltok_entity *entity = self->reader.entity;
    bool is_named_loop = entity->kind == LLTOK_ENTITY_LOOP && has_name(entity);
    return entity->kind <= LLTOK_SYMBOL_COMDAT || is_named_loop ? entity : NULL;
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

static void put_readable(struct name_searcher *self, struct reference reference) {
    struct buffer *out = &self->reader.out;
    struct buffer *demangled = search_of(self)->demangles ? &self->demangled : NULL;
    struct position position = locate_token(&self->reader, reference.token);
    bool is_use = reference.role <= CALL;
    put_place(out, self->reader.file, position.line, position.column);
    put_string(out, ROLE_NAMES[reference.role]);
    if (!is_use || !search_of(self)->wants_one_name) {
        put_string(out, " of ");
        put_name(out, reference.name, demangled);
    }
    if (is_use && enclosing_symbol(self)) {
        put_string(out, " in ");
        put_name(out, name_of_entity(self->reader.entity), demangled);
    }
    put_source_line(out, self->reader.entity, reference.token);
}

static void put_row(struct name_searcher *self, struct reference reference) {
    const lltok_entity *within = enclosing_symbol(self);
    struct position position = locate_token(&self->reader, reference.token);
    struct record record = {.out = &self->reader.out,
                            .format = self->reader.job->invocation->format};
    record_string(&record, "file", self->reader.file);
    record_number(&record, "line", position.line);
    record_number(&record, "column", position.column);
    record_number(&record, "offset", position.offset);
    record_string(&record, "role", ROLE_NAMES[reference.role]);
    record_optional_text(&record, "within", within ? within->name : NULL,
                         within ? within->name_size : 0);
    record_string(&record, "within_kind", within ? symbol_kind_name(within->kind) : NULL);
    record_sought_name(self, &record, reference.name);
    if (search_of(self)->demangles && within)
        record_demangled(&record, "within_demangled", name_of_entity(within), &self->demangled);
    else if (search_of(self)->demangles)
        record_absent(&record, "within_demangled");
    record_end(&record);
}

static void report(struct name_searcher *self, struct reference reference) {
    if ((!only_calls || reference.role == CALL) && is_sought(self, reference.name))
        (self->reader.job->invocation->format == FORMAT_TEXT ? put_readable : put_row)(self,
                                                                                       reference);
}

static struct name name_at(struct refs_state *self, char sigil, uint32_t token) {
    const lltok_entity *entity = self->searcher.reader.entity;
    lltok_kind kind = entity->token_kind[token];
    if (kind == LLTOK_WORD_comdat)
        return (struct name){sigil, entity->numbered, entity->name, entity->name_size};
    size_t size = 0;
    const char *text = lltok_entity_text(entity, token, token + 1, &size);
    self->name.size = 0;
    must(append_name(&self->name, kind, text, size));
    return (struct name){sigil, is_numbered(kind), self->name.data, self->name.size};
}

/// 0 for a name that is not looked for. With --in, a `%name` is a local and not a type.
static char sigil_of(const lltok_syntax *syntax, uint32_t name) {
    static const char SIGILS[UINT8_MAX + 1] = {
        [LLTOK_NAME_GLOBAL] = '@',   [LLTOK_NAME_CALLEE] = '@',     [LLTOK_NAME_COMDAT] = '$',
        [LLTOK_NAME_METADATA] = '!', [LLTOK_NAME_ATTRIBUTES] = '#',
    };
    switch (syntax->name_role[name]) {
    case LLTOK_NAME_OWN:
        return name_of_entity(syntax->entity).sigil;
    case LLTOK_NAME_LOCAL:
    case LLTOK_NAME_LOCAL_MENTION:
        return function_flag ? '%' : '\0';
    case LLTOK_NAME_TYPE:
        return function_flag ? '\0' : '%';
    default:
        return SIGILS[syntax->name_role[name]];
    }
}

static void report_name(struct refs_state *self, const lltok_syntax *syntax, uint32_t name) {
    char sigil = sigil_of(syntax, name);
    if (!sigil || !wants_sigil(search_of(&self->searcher)->wanted, sigil))
        return;
    enum role role = syntax->name_role[name] == LLTOK_NAME_CALLEE ? CALL
                     : syntax->name_role[name] != LLTOK_NAME_OWN  ? USE
                     : syntax->entity->defined                    ? DEFINITION
                                                                  : DECLARATION;
    uint32_t token = syntax->name_token[name];
    report(&self->searcher, (struct reference){name_at(self, sigil, token), role, token});
}

/// Its name, or else the start of the parameter, block or statement that goes without one.
static uint32_t defining_token(const lltok_syntax *syntax, uint32_t local) {
    const uint32_t *const STARTS[] = {[LLTOK_LOCAL_PARAMETER] = syntax->operand_type_first,
                                      [LLTOK_LOCAL_BLOCK] = syntax->block_first,
                                      [LLTOK_LOCAL_RESULT] = syntax->statement_first};
    return syntax->local_token[local] != LLTOK_NONE
               ? syntax->local_token[local]
               : STARTS[syntax->local_kind[local]][syntax->local_row[local]];
}

static void report_local(struct refs_state *self, const lltok_syntax *syntax, uint32_t local) {
    uint32_t token = defining_token(syntax, local),
             number = lltok_syntax_local_number(syntax, local);
    char digits[MOST_DIGITS + 1] = "";
    struct name name = {'%', true, digits, (size_t)(write_decimal(digits, number) - digits)};
    digits[name.size] = '\0';
    if (number != LLTOK_NONE)
        report(&self->searcher, (struct reference){name, DEFINITION, token});
    else if (syntax->local_token[local] != LLTOK_NONE)
        report(&self->searcher, (struct reference){name_at(self, '%', token), DEFINITION, token});
}

static void on_entity(void *state, const lltok_entity *entity) {
    struct refs_state *self = state;
    const struct refs *refs = (const struct refs *)search_of(&self->searcher);
    if (refs->functions &&
        !(entity->defined &&
          is_wanted_name(refs->functions, &self->function_matcher, name_of_entity(entity))))
        return;
    const lltok_syntax *syntax = parse_entity(&self->searcher.reader);
    uint32_t local = refs->functions ? 0 : syntax->local_count;
    for (uint32_t name = 0; name <= syntax->name_count; name++) {
        uint32_t token = name < syntax->name_count ? syntax->name_token[name] : LLTOK_NONE;
        while (local < syntax->local_count && defining_token(syntax, local) <= token)
            report_local(self, syntax, local++);
        if (name < syntax->name_count)
            report_name(self, syntax, name);
    }
}

static void commit(void *context, void *state) {
    struct refs *refs = context;
    if (refs->functions)
        commit_matches(refs->functions, &((struct refs_state *)state)->function_matcher);
    name_searcher_commit(context, state);
}

static void release(void *state) {
    struct refs_state *self = state;
    name_matcher_free(&self->function_matcher);
    buffer_free(&self->name);
    name_searcher_release(state);
}

static int run(struct invocation *invocation) {
    const uint64_t bodies = 1 << LLTOK_SYMBOL_FUNCTION | 1 << LLTOK_ENTITY_LOOP;
    struct refs refs = {
        .search.job = {invocation, function_flag ? bodies : LLTOK_ALL_BUT_GAPS, on_entity}};
    struct consumer consumer = start_name_search(&refs.search);
    consumer.state_size = sizeof(struct refs_state);
    consumer.commit = commit;
    consumer.release = release;
    const char *const functions[] = {function_flag, NULL};
    if (function_flag) { // A local's name may be written nowhere, but its function's is.
        refs.functions = wanted_names_new(functions, refs.search.options);
        interner_clear(&refs.search.needles);
        consumer.needles =
            list_needles(refs.functions, &refs.search.needles) ? &refs.search.needles : NULL;
    }
#define COLUMNS "file line column offset role within within_kind name"
    write_header(invocation,
                 refs.search.demangles ? COLUMNS " demangled within_demangled" : COLUMNS);
    int status = run_name_search(&refs.search, invocation, &consumer,
                                 only_calls ? "direct call" : "reference");
    if (refs.functions) {
        if (status == EXIT_FINDINGS)
            report_unmatched(refs.functions, "definition");
        wanted_names_free(refs.functions);
    }
    return status;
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
    .operand_flag = &given_names,
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags =
        (const struct poptOption[]){
            {"calls", 0, POPT_ARG_NONE, &only_calls, 0, "only direct call sites", NULL},
            {"in", 0, POPT_ARG_STRING, &function_flag, 0,
             "only in this function, where a %name is a value or block", "FUNCTION"},
            {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)NAME_FLAGS, 0, NULL, NULL},
            POPT_TABLEEND},
    .run = run,
};
