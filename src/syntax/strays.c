#include "syntax/strays.h"

#include "syntax/brackets.h"

static bool can_precede_storage(lltok_kind kind) {
    return has_trait(kind, LLTOK_TRAIT_LINKAGE | LLTOK_TRAIT_VISIBILITY) ||
           kind == LLTOK_WORD_dso_local || kind == LLTOK_WORD_unnamed_addr ||
           kind == LLTOK_WORD_local_unnamed_addr || kind == LLTOK_WORD_thread_local ||
           kind == LLTOK_WORD_addrspace || kind == LLTOK_WORD_externally_initialized;
}

/// From a name and its `=`. Returns the token that is wrong.
static const lltok_kind *read_assignment(const lltok_kind *at, uint16_t *wanted) {
    const lltok_kind name = *at;
    if (part_of(name) == PART_GLOBAL) {
        for (at += 2; can_precede_storage(*at);) {
            const lltok_kind *end =
                at[1] == LLTOK_KIND_LEFT_PAREN ? lltok_skip_brackets(at + 1) : NULL;
            at = end ? end : at + 1;
        }
        *wanted = WANT_STORAGE;
        return at;
    }
    *wanted = part_of(name) == PART_LOCAL      ? LLTOK_WORD_type
              : name == LLTOK_KIND_COMDAT_NAME ? LLTOK_WORD_comdat
                                               : WANT_NODE;
    return at + 2;
}

struct stray lltok_read_stray(const lltok_entity *entity, uint32_t token) {
    const lltok_kind *kinds = entity->token_kind, *at = kinds + token, *name = at;
    uint16_t wanted = WANT_ENTITY;
    const bool is_assignment = has_trait(*at, LLTOK_TRAIT_NAME) && at[1] == LLTOK_KIND_EQUAL;
    const lltok_kind *word = is_assignment && part_of(*at) == PART_LOCAL ? at + 2 : at;
    const bool is_statement = *word != LLTOK_KIND_PLAIN_WORD && lltok_is_statement_boundary(word);
    if (!has_trait(*at, LLTOK_TRAIT_NAME))
        while (*name && part_of(*name) != PART_GLOBAL)
            name++;
    if (is_statement) {
        wanted = WANT_FUNCTION;
    } else if (is_assignment) {
        at = read_assignment(at, &wanted);
    } else if (name == at || (*at == LLTOK_WORD_source_filename && at[1] != LLTOK_KIND_EQUAL)) {
        wanted = LLTOK_KIND_EQUAL;
        at++;
    } else if (*at == LLTOK_WORD_define || *at == LLTOK_WORD_declare) {
        wanted = WANT_GLOBAL;
        while (*at && part_of(*at) != PART_LOCAL &&
               !(*at == LLTOK_KIND_LEFT_PAREN && at[-1] != LLTOK_WORD_addrspace))
            at++;
    }
    return (struct stray){{(uint32_t)(at - kinds), LLTOK_NONE, wanted},
                          *name && !is_statement ? (uint32_t)(name - kinds) : LLTOK_NONE,
                          is_statement};
}
