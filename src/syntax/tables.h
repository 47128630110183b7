// The inside of a syntax: its tables, while they are filled.
#ifndef LLTOK_SYNTAX_TABLES_H
#define LLTOK_SYNTAX_TABLES_H

#include <lltok/syntax.h>

#include "support/interner.h"
#include "syntax/errors.h"
#include "syntax/properties.h"

/// The columns of a table have room for the same number of rows, and always for one more.
struct rows {
    uint32_t count, capacity;
};

struct blocks {
    struct rows rows;
    uint32_t *first, *end, *local, *statements;
};

struct statements {
    struct rows rows;
    uint8_t *kind;
    uint32_t *first, *end, *opcode, *result, *operands;
    uint32_t *properties; ///< The first of each. Only a detailed parse fills it.
    lltok_kind *predicate;
};

struct operands {
    struct rows rows;
    uint8_t *role;
    uint32_t *first, *end, *type_first, *type_end;
    uint32_t *local; ///< A name, until names are resolved.
};

struct locals {
    struct rows rows;
    uint8_t *kind;
    uint32_t *token, *row, *first_use;
};

struct names {
    struct rows rows;
    uint8_t *role;
    uint32_t *token, *local, *next_use;
};

/// Finds locals by their names and numbers.
struct local_index {
    struct buffer by_number; ///< uint32_t: a local. Numbers too large for it count as names.
    struct interner names;
    struct buffer by_name;   ///< uint32_t: the local of each of those.
    struct buffer unwritten; ///< Of struct unwritten, in order.
    struct buffer spelling;  ///< Room to decode one name.
    bool is_irregular;       ///< See has_irregular_locals().
    uint32_t next_number;    ///< That of the next local that has no name.
    uint32_t count;          ///< See count_of_part_locals().
};

struct unwritten {
    uint32_t local, number;
};

struct syntax {
    lltok_syntax view; ///< First, so that each converts to the other.
    struct blocks blocks;
    struct statements statements;
    struct operands operands;
    struct locals locals;
    struct names names;
    struct local_index index;

    // Only a detailed parse fills these two. Each is in the order of the text.
    struct buffer properties;
    struct buffer errors; ///< At most one for the head, and one for each statement.

    // While parsing.
    const lltok_kind *kinds;
    bool is_detailed, is_in_body;
    bool ends_in_block;   ///< The last block that was read has no terminator yet.
    bool has_error;       ///< The head or the statement that is being read.
    lltok_kind predicate; ///< Of that statement, or 0.
    bool has_passed_over_metadata, has_dated_statements;
    bool out_of_memory;
};

enum table { BLOCKS, STATEMENTS, OPERANDS, LOCALS, NAMES, TABLE_COUNT };

/// If memory is short it says so in the syntax, and takes the last row back to make room.
void lltok_grow_table(struct syntax *self, enum table table);

bool lltok_grow_properties(struct syntax *self);
void lltok_free_tables(struct syntax *self);

/// Returns the new row, whose columns are not set. It never fails, so that parsing need not check.
ALWAYS_INLINE uint32_t add_row(struct syntax *self, enum table table, struct rows *rows) {
    if (UNLIKELY(rows->count == rows->capacity))
        lltok_grow_table(self, table);
    return rows->count++;
}

ALWAYS_INLINE uint32_t token_at(const struct syntax *self, const lltok_kind *at) {
    return (uint32_t)(at - self->kinds);
}

ALWAYS_INLINE uint32_t add_name(struct syntax *self, const lltok_kind *at, uint8_t role) {
    struct names *names = &self->names;
    uint32_t name = add_row(self, NAMES, &names->rows);
    names->token[name] = token_at(self, at);
    names->role[name] = role;
    return name;
}

/// A range of tokens.
struct range {
    const lltok_kind *first, *end;
};

ALWAYS_INLINE void add_operand(struct syntax *self, uint8_t role, struct range type,
                               struct range value, uint32_t name) {
    struct operands *operands = &self->operands;
    uint32_t operand = add_row(self, OPERANDS, &operands->rows);
    operands->first[operand] = token_at(self, value.first);
    operands->end[operand] = token_at(self, value.end);
    operands->type_first[operand] = token_at(self, type.first);
    operands->type_end[operand] = token_at(self, type.end);
    operands->local[operand] = name;
    operands->role[operand] = role;
}

ALWAYS_INLINE void list_property(struct syntax *self, uint8_t role, struct range range,
                                 uint32_t value) {
    struct buffer *list = &self->properties;
    if (UNLIKELY(list->capacity - list->size < sizeof(struct property)) &&
        !lltok_grow_properties(self))
        return;
    struct property *property = (struct property *)(void *)(list->data + list->size);
    list->size += sizeof *property;
    self->has_dated_statements |= is_dated_property(role) && self->is_in_body;
    *property =
        (struct property){token_at(self, range.first), token_at(self, range.end), value, role};
}

void lltok_add_error(struct syntax *self, const lltok_kind *at, unsigned wanted);

/// Returns the end of the range. If that is NULL, it adds nothing.
ALWAYS_INLINE const lltok_kind *add_property(struct syntax *self, uint8_t role, struct range range,
                                             const lltok_kind *value) {
    if (self->is_detailed && range.end)
        list_property(self, role, range, token_at(self, value));
    return range.end;
}

/// Notes syntax that only releases up to `last` read.
ALWAYS_INLINE void add_old_syntax(struct syntax *self, const lltok_kind *at, uint8_t last) {
    if (self->is_detailed)
        list_property(self, PROPERTY_OLD_SYNTAX, (struct range){at, at + 1}, last);
}

/// Lists an error and returns NULL. A caller that can go on all the same ignores the result.
ALWAYS_INLINE const lltok_kind *fail(struct syntax *self, const lltok_kind *at, unsigned wanted) {
    if (self->is_detailed)
        lltok_add_error(self, at, wanted);
    return NULL;
}

/// How full the tables were, so that what a failed reading has added can be taken back.
struct checkpoint {
    uint32_t operands, names;
    size_t properties;
};

ALWAYS_INLINE struct checkpoint checkpoint_of(const struct syntax *self) {
    return (struct checkpoint){self->operands.rows.count, self->names.rows.count,
                               self->properties.size};
}

ALWAYS_INLINE void roll_back(struct syntax *self, struct checkpoint checkpoint) {
    self->operands.rows.count = checkpoint.operands;
    self->names.rows.count = checkpoint.names;
    self->properties.size = checkpoint.properties;
}

#endif
