#include "corpus/tables/references.h"

#include "stream/outline/names.h"
#include "support/decimal.h"
#include "syntax/syntax.h"

const char *const REFERENCE_ROLES[] = {"use", "call", "definition", "declaration"};

struct walk {
    const struct reference_search *search;
    const lltok_syntax *syntax;
    struct reference_finder *finder;
    void *state;
};

static bool tell_targets(const struct walk *self, struct reference call) {
    const struct aliases *aliases = self->finder->aliases;
    struct global_name name = {call.name, call.name_size, call.numbered};
    int64_t alias = NO_ALIAS;
    if (!find_alias(aliases, self->syntax->entity->offset, name, &self->finder->key, &alias))
        return false;
    while (follow_alias(aliases, &alias, &name))
        self->search->on_reference(
            self->state,
            &(struct reference){'@', name.numbered, name.bytes, name.size, call.role, call.token});
    return true;
}

static bool tell_token(const struct walk *self, char sigil, enum reference_role role,
                       uint32_t token) {
    const lltok_entity *entity = self->syntax->entity;
    struct reference found = {sigil, entity->numbered, entity->name, entity->name_size, role,
                              token};
    if (!is_own_comdat(entity, token)) {
        const lltok_kind kind = entity->token_kind[token];
        size_t size = 0;
        const char *text = lltok_entity_text(entity, token, token + 1, &size);
        self->finder->name.size = 0;
        if (!append_name(&self->finder->name, kind, text, size))
            return false;
        found.numbered = is_numbered(kind);
        found.name = self->finder->name.data;
        found.name_size = self->finder->name.size;
    }
    self->search->on_reference(self->state, &found);
    return role != REFERS_AS_CALL || !self->finder->aliases || tell_targets(self, found);
}

/// 0 for a name that is not looked for.
static char sigil_of(const struct walk *self, uint8_t name_role) {
    static const char SIGILS[UINT8_MAX + 1] = {
        [LLTOK_NAME_GLOBAL] = '@',   [LLTOK_NAME_CALLEE] = '@',     [LLTOK_NAME_COMDAT] = '$',
        [LLTOK_NAME_METADATA] = '!', [LLTOK_NAME_ATTRIBUTES] = '#',
    };
    switch (name_role) {
    case LLTOK_NAME_OWN:
        return sigil_of_kind(self->syntax->entity->kind);
    case LLTOK_NAME_LOCAL:
    case LLTOK_NAME_LOCAL_MENTION:
        return self->search->wants_locals ? '%' : '\0';
    case LLTOK_NAME_TYPE:
        return self->search->wants_locals ? '\0' : '%';
    default:
        return SIGILS[name_role];
    }
}

static bool tell_name(const struct walk *self, uint32_t name) {
    const lltok_syntax *syntax = self->syntax;
    uint8_t name_role = syntax->name_role[name];
    char sigil = sigil_of(self, name_role);
    if (!self->search->sigils[(uint8_t)sigil] ||
        (self->search->only_calls && name_role != LLTOK_NAME_CALLEE))
        return true;
    enum reference_role role = name_role == LLTOK_NAME_CALLEE ? REFERS_AS_CALL
                               : name_role != LLTOK_NAME_OWN  ? REFERS_AS_USE
                               : syntax->entity->defined      ? REFERS_AS_DEFINITION
                                                              : REFERS_AS_DECLARATION;
    return tell_token(self, sigil, role, syntax->name_token[name]);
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

static bool tell_local(const struct walk *self, uint32_t local) {
    uint32_t token = defining_token(self->syntax, local),
             number = lltok_syntax_local_number(self->syntax, local);
    if (number == LLTOK_NONE)
        return self->syntax->local_token[local] == LLTOK_NONE ||
               tell_token(self, '%', REFERS_AS_DEFINITION, token);
    char digits[MOST_DIGITS + 1] = "";
    size_t size = (size_t)(write_decimal(digits, number) - digits);
    self->search->on_reference(
        self->state, &(struct reference){'%', true, digits, size, REFERS_AS_DEFINITION, token});
    return true;
}

bool find_references(const struct reference_search *search, const lltok_syntax *syntax,
                     struct reference_finder *finder, void *state) {
    const struct walk self = {search, syntax, finder, state};
    uint32_t local = search->wants_locals && !search->only_calls ? 0 : syntax->local_count;
    for (uint32_t name = 0; name <= syntax->name_count; name++) {
        uint32_t token = name < syntax->name_count ? syntax->name_token[name] : LLTOK_NONE;
        while (local < syntax->local_count && defining_token(syntax, local) <= token)
            if (!tell_local(&self, local++))
                return false;
        if (name < syntax->name_count && !tell_name(&self, name))
            return false;
    }
    return true;
}
