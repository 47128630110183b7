// What rows say about an entity: its kind and name, the place of a token, and its parts as text.
#ifndef LLTOK_CORPUS_TABLES_ENTITIES_H
#define LLTOK_CORPUS_TABLES_ENTITIES_H

#include <lltok/syntax.h>

#include "corpus/tables/row.h"
#include "stream/entity/each.h"
#include "syntax/listing.h"

/// By LLTOK_SYMBOL_... minus one, and ended by NULL.
extern const char *const SYMBOL_KINDS[];

/// A loop's blocks count as a function.
static inline const char *symbol_kind_name(uint32_t kind) {
    return SYMBOL_KINDS[(kind == LLTOK_ENTITY_LOOP ? LLTOK_SYMBOL_FUNCTION : kind) - 1];
}

/// Of the names of a kind of entity. 0 if users have no way to ask for those.
char sigil_of_kind(uint32_t kind);

/// False for a loop whose function is not known, too.
static inline bool has_name(const lltok_entity *entity) {
    return sigil_of_kind(entity->kind) &&
           (entity->kind != LLTOK_ENTITY_LOOP || entity->name_size > 0);
}

static inline struct cell name_cell(const lltok_entity *entity) {
    return only_if(has_name(entity), cell_of(entity->name, entity->name_size));
}

/// As lltok_syntax_parse(), but it makes the syntax if that is NULL.
static inline lltok_status parse_into(lltok_syntax **syntax, const lltok_entity *entity) {
    if (!*syntax && !(*syntax = lltok_syntax_new()))
        return LLTOK_ERROR_MEMORY;
    return lltok_syntax_parse(*syntax, entity);
}

static inline struct position start_of_entity(const lltok_entity *entity) {
    return (struct position){entity->offset, entity->line, entity->column};
}

/// Moves a position within the entity to one of its tokens. It is quickest going forward.
struct position move_to_token(struct position *position, const lltok_entity *entity,
                              uint32_t token);

/// The tokens, with one space for whatever lies between two of them. Nothing is escaped.
bool append_tokens(struct buffer *out, const lltok_entity *entity, uint32_t first, uint32_t end);

#endif
