// A text that the server holds, and the protocol's view of the places in it.
#ifndef LLTOK_LSP_DOCUMENT_H
#define LLTOK_LSP_DOCUMENT_H

#include <lltok/module.h>

#include "lsp/connection.h"

#define KIND_BIT(kind) (UINT64_C(1) << (kind))
#define SYMBOL_KINDS (KIND_BIT(LLTOK_SYMBOL_COMDAT + 1) - KIND_BIT(LLTOK_SYMBOL_FUNCTION))

struct document {
    struct document *next;
    json_t *uri, *version;
    char *path; ///< With symbolic links resolved. NULL unless the URI is a file's.
    lltok_module *module;
    uint32_t column_unit;
    bool may_be_stale; ///< A message was lost since its whole text came, and may have changed it.
    struct symbol_list *symbols; ///< For the workspace. NULL until they are asked for.
};

struct span {
    uint64_t start, end;
};

/// For calls that can only fail if memory is short.
static inline void must_work(lltok_status status) {
    must(status >= 0);
}

/// As lltok_module_read(). NULL at the end.
const lltok_syntax *read_entity(const struct document *document, uint64_t offset, uint64_t kinds);

/// The entity that holds a place. It is never NULL.
const lltok_syntax *read_holder(const struct document *document, lltok_place place);

typedef lltok_status search_function(lltok_module *, uint64_t, const lltok_place **);

/// A copy of what the search finds. Its role is 0 if that is nothing.
lltok_place find_place(const struct document *document, search_function *search, uint64_t offset);

/// The first of the entity's names that is at or after the offset, or else their count.
uint32_t first_name_from(const lltok_syntax *syntax, uint64_t offset);

static inline uint64_t end_of_entity(const lltok_entity *entity) {
    return entity->offset + entity->size;
}

static inline struct span span_of_entity(const lltok_entity *entity) {
    return (struct span){entity->offset, end_of_entity(entity)};
}

static inline struct span span_of_place(lltok_place place) {
    return (struct span){place.offset, place.offset + place.length};
}

/// Of the tokens from `first` up to `end`. `first` must be one of the entity's.
struct span span_of_tokens(const lltok_entity *entity, uint32_t first, uint32_t end);

static inline struct span span_of_token(const lltok_entity *entity, uint32_t token) {
    return span_of_tokens(entity, token, token + 1);
}

/// The token of the entity's first name with that role, or LLTOK_NONE.
uint32_t find_name_token(const lltok_syntax *syntax, uint8_t role);

json_t *text_of_token(const lltok_entity *entity, uint32_t token);

/// The span must lie in one entity, or in one line.
const char *text_of_span(const struct document *document, struct span span);

/// As in the protocol, both count from 0.
struct point {
    uint64_t line, character;
};

struct point point_at(const struct document *document, uint64_t offset);
json_t *range_between(struct point start, struct point end);
json_t *range_of(const struct document *document, struct span span);
json_t *location_of(const struct document *document, struct span span);

// These are false if the JSON is no position or range.
bool read_position(const struct document *document, const json_t *position, uint64_t *offset);
bool read_range(const struct document *document, const json_t *range, struct span *span);

#endif
