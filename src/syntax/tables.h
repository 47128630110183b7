// The inside of a syntax: its tables, while they are filled.
#ifndef LLTOK_SYNTAX_TABLES_H
#define LLTOK_SYNTAX_TABLES_H

#include <lltok/syntax.h>

#include "support/interner.h"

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

    // While parsing.
    const lltok_kind *kinds;
    bool out_of_memory;
};

enum table { BLOCKS, STATEMENTS, OPERANDS, LOCALS, NAMES, TABLE_COUNT };

/// If memory is short it says so in the syntax, and takes the last row back to make room.
void lltok_grow_table(struct syntax *self, enum table table);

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

#endif
