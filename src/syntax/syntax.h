// The one parser. It works in two steps, so that a caller pays only for what it asks.
//
// lltok_parse() reads heads and statements exactly, but passes over types, constants, attributes
// and metadata, and gives their ranges of tokens. terms.h and attribute.h parse those ranges.
#ifndef LLTOK_SYNTAX_SYNTAX_H
#define LLTOK_SYNTAX_SYNTAX_H

#include "syntax/tables.h"

enum depth {
    PARSE_OPERANDS, ///< What <lltok/syntax.h> shows.
    PARSE_DETAILS,  ///< That, with properties and errors.
    PARSE_SHAPES,   ///< The same, but names are not resolved.
    PARSE_HEAD,     ///< The same without a function's body.
    /// Only attachments, debug records without their operands and even if they are cut short, the
    /// names of nodes outside those records, and those of callees whose first argument is metadata.
    /// It is several times as fast, since it passes over all other tokens.
    PARSE_METADATA,
};

lltok_status lltok_parse(lltok_syntax *syntax, const lltok_entity *entity, enum depth depth);

/// Parses only the instruction whose opcode is this token, with PARSE_OPERANDS or PARSE_DETAILS.
/// The syntax has no statement if the token starts none. Names are not resolved, so an operand's
/// local says only whether it is one.
lltok_status lltok_parse_instruction(lltok_syntax *syntax, const lltok_entity *entity,
                                     uint32_t opcode, enum depth depth);

/// Some of an entity's tokens. A function can come in several parts, so that a large one need not
/// be held at once. Each part but the first starts with a label or a statement.
struct entity_part {
    size_t start, end; ///< Offsets in the whole entity's text.
    bool is_last;
    /// The exception: a statement that is nested too deep is cut anywhere, and each piece is
    /// opaque.
    bool starts_in_statement, ends_in_statement;
};

/// As PARSE_DETAILS, for each part in turn. The table of locals is left empty. Each other column
/// that gives a local gives a number instead, which holds for all the parts. Names get these as
/// they first come, defined or not, with the parameters first. A later part starts with a block
/// that has no local, and holds what is left of the block before it.
lltok_status lltok_parse_part(lltok_syntax *syntax, const lltok_entity *entity,
                              const struct entity_part *part);

/// How many such numbers the parts so far have used.
static inline uint32_t count_of_part_locals(const lltok_syntax *syntax) {
    return ((const struct syntax *)syntax)->index.count;
}

/// Such a number for a key of the caller's, which no name has. LLTOK_NONE if memory is short.
uint32_t lltok_local_for_key(lltok_syntax *syntax, uint32_t key);

/// Whether some metadata may be missing from the tables: in what fits no shape, or with
/// PARSE_METADATA, in the arguments of a call after its first.
static inline bool has_passed_over_metadata(const lltok_syntax *syntax) {
    return ((const struct syntax *)syntax)->has_passed_over_metadata;
}

/// False if a parse would find no LLTOK_NAME_FOREIGN_BLOCK. It is many times as fast as one.
bool lltok_may_name_foreign_block(const lltok_entity *entity);

/// Whether the name of a type stands for what a typed pointer points to, as in `%T*`.
bool lltok_is_pointee(const lltok_syntax *syntax, uint32_t name);

/// Whether the token of a name is the word `comdat`, which stands for the entity's own name.
static inline bool is_own_comdat(const lltok_entity *entity, uint32_t token) {
    return entity->token_kind[token] == LLTOK_WORD_comdat;
}

/// The comma just before the token, or else the token.
static inline uint32_t with_comma_before(const lltok_entity *entity, uint32_t token) {
    const lltok_kind *at = entity->token_kind + token;
    return token - (at[-1] == LLTOK_KIND_COMMA);
}

/// False if each local has a name of its own or a number in order, and each use leads to one.
static inline bool has_irregular_locals(const lltok_syntax *syntax) {
    return ((const struct syntax *)syntax)->index.is_irregular;
}

struct properties {
    const struct property *first, *end;
};

static inline struct properties properties_of(const lltok_syntax *syntax) {
    const struct buffer *list = &((const struct syntax *)syntax)->properties;
    const struct property *first = ITEMS(struct property, *list);
    return (struct properties){first, first + ITEM_COUNT(struct property, *list)};
}

/// For each statement the index of its first property, and then their count.
static inline const uint32_t *first_properties_of(const lltok_syntax *syntax) {
    return ((const struct syntax *)syntax)->statements.properties;
}

static inline struct properties properties_in_statement(const lltok_syntax *syntax,
                                                        uint32_t statement) {
    const uint32_t *first = first_properties_of(syntax) + statement;
    return (struct properties){properties_of(syntax).first + first[0],
                               properties_of(syntax).first + first[1]};
}

/// False if is_dated_property() holds for no property of a statement.
static inline bool has_dated_statements(const lltok_syntax *syntax) {
    return ((const struct syntax *)syntax)->has_dated_statements;
}

/// The entity's first property with that role, or NULL.
static inline const struct property *find_property(const lltok_syntax *syntax, uint8_t role) {
    struct properties all = properties_of(syntax);
    for (const struct property *property = all.first; property < all.end; property++)
        if (property->role == role)
            return property;
    return NULL;
}

struct syntax_errors {
    const struct syntax_error *first, *end;
};

static inline struct syntax_errors errors_of(const lltok_syntax *syntax) {
    const struct buffer *list = &((const struct syntax *)syntax)->errors;
    const struct syntax_error *first = ITEMS(struct syntax_error, *list);
    return (struct syntax_errors){first,
                                  first ? first + ITEM_COUNT(struct syntax_error, *list) : NULL};
}

#endif
