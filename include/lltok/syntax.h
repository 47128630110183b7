// The syntax of one entity: its statements, operands and names, as columns over its tokens.
//
// Parsing accepts any text. It infers no types and verifies nothing. What fits no known shape is an
// opaque statement, whose names are still listed. A syntax is for one thread at a time.
//
// Each table is a count and some columns with that many rows. Columns hold indexes of tokens or of
// rows, or LLTOK_NONE. A range runs from a first token up to, and without, an end token.
#ifndef LLTOK_SYNTAX_H
#define LLTOK_SYNTAX_H

#include <lltok/entities.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LLTOK_NONE UINT32_MAX

// Later releases may add to each of these four lists.

/// The kinds of statement.
enum {
    LLTOK_STATEMENT_INSTRUCTION = 1,  ///< Its opcode may be a word that the edition lacks.
    LLTOK_STATEMENT_DEBUG_RECORD = 2, ///< Its opcode is the word after the `#`.
    LLTOK_STATEMENT_USE_LIST = 3,     ///< `uselistorder`
    LLTOK_STATEMENT_OPAQUE = 4,       ///< It has no operands, and may have no opcode.
};

/// The roles of an operand. Those below LLTOK_OPERAND_TYPE are operands to LLVM too.
enum {
    LLTOK_OPERAND_VALUE = 1,
    LLTOK_OPERAND_BLOCK = 2, ///< After `label`, or in a `phi`.
    LLTOK_OPERAND_CALLEE =
        3, ///< Its type is the result's, or the function's where that is written.
    LLTOK_OPERAND_ARGUMENT = 4,
    LLTOK_OPERAND_BUNDLE = 5, ///< A value in one of a call's operand bundles.
    LLTOK_OPERAND_TYPE = 16, ///< A type alone, as in `load i8,` or `to i8`. Its own range is empty.
    LLTOK_OPERAND_INDEX = 17,      ///< A bare number, as in `extractvalue`.
    LLTOK_OPERAND_ATTACHMENT = 18, ///< `!dbg !12`, without any comma before it.
    LLTOK_OPERAND_PARAMETER = 19,  ///< Its own range is its name, or is empty.
};

/// The kinds of local.
enum { LLTOK_LOCAL_PARAMETER = 1, LLTOK_LOCAL_BLOCK = 2, LLTOK_LOCAL_RESULT = 3 };

/// The roles of a name.
enum {
    LLTOK_NAME_OWN = 1,   ///< The entity's own, where it is defined or declared.
    LLTOK_NAME_LOCAL = 2, ///< A value or block that an instruction uses.
    /// One that metadata, a debug record, `uselistorder` or `blockaddress` names.
    LLTOK_NAME_LOCAL_MENTION = 3,
    LLTOK_NAME_FOREIGN_BLOCK = 4, ///< A block of the other function that the name before it gives.
    LLTOK_NAME_GLOBAL = 5,
    LLTOK_NAME_CALLEE = 6, ///< A global that is called directly, cast or not.
    LLTOK_NAME_TYPE = 7,
    LLTOK_NAME_COMDAT = 8, ///< The bare word `comdat` stands for the one named like the entity.
    LLTOK_NAME_METADATA = 9,
    LLTOK_NAME_ATTRIBUTES = 10,
    LLTOK_NAME_SUMMARY = 11,
};

/// Make one with lltok_syntax_new() and never by value: later releases may append fields.
typedef struct lltok_syntax {
    const lltok_entity *entity;

    /// A function's parameters are its first locals, in order. `...` is not one.
    uint32_t parameter_count;

    uint32_t block_count;
    const uint32_t *block_first; ///< Its label, or else the start of its first statement.
    const uint32_t *block_end;
    const uint32_t *block_local;
    const uint32_t *block_statements; ///< The first. One more row ends the last block's.

    uint32_t statement_count;
    const uint8_t *statement_kind;
    const uint32_t *statement_first;
    const uint32_t *statement_end;
    const uint32_t *statement_opcode;      ///< A token.
    const lltok_kind *statement_predicate; ///< 0 unless it is a comparison.
    const uint32_t *statement_result;      ///< A local.
    /// The first. One more row ends the last statement's. Operands before those of row 0 belong to
    /// the entity itself: its parameters and attachments, a personality and the like.
    const uint32_t *statement_operands;

    uint32_t operand_count; ///< They are in the order of the text.
    const uint8_t *operand_role;
    const uint32_t *operand_first; ///< The range has neither the type nor attributes.
    const uint32_t *operand_end;
    /// The range is empty if no type is written. Operands that share a type each have its range.
    const uint32_t *operand_type_first;
    const uint32_t *operand_type_end;
    const uint32_t *operand_local; ///< If the operand is just a local that the function defines.

    /// Parameters, blocks and results, whether the text names them or not.
    uint32_t local_count;
    const uint8_t *local_kind;
    const uint32_t *local_token;     ///< Its name where it is defined, if it has one.
    const uint32_t *local_row;       ///< Its operand, block or statement, according to its kind.
    const uint32_t *local_first_use; ///< A name.

    /// Every token that names something, in the order of the text, but for locals' definitions.
    uint32_t name_count;
    const uint8_t *name_role;
    const uint32_t *name_token;
    const uint32_t *name_local;    ///< What it leads to. Of two definitions, that is the first.
    const uint32_t *name_next_use; ///< The next name that leads to the same local.
} lltok_syntax;

/// Makes an empty syntax, which can be filled many times. NULL if memory is short.
LLTOK_API lltok_syntax *lltok_syntax_new(void);

/// Frees a syntax; NULL is allowed.
LLTOK_API void lltok_syntax_free(lltok_syntax *syntax);

/// Refills the syntax, which can be used for as long as the entity lasts. On failure it is empty.
LLTOK_API lltok_status lltok_syntax_parse(lltok_syntax *syntax, const lltok_entity *entity);

/// Calls with 0, and then with each result plus one, give the tokens of a statement's flags, and at
/// last LLTOK_NONE. Those are the words beside the opcode, except a predicate: `tail`, `nsw`,
/// `volatile`, `atomic`, or the operation of `atomicrmw`.
LLTOK_API uint32_t lltok_syntax_next_flag(const lltok_syntax *syntax, uint32_t statement,
                                          uint32_t from);

/// The number that a local has in LLVM, written or not. LLTOK_NONE if it has a name instead.
LLTOK_API uint32_t lltok_syntax_local_number(const lltok_syntax *syntax, uint32_t local);

/// How many operands of instructions use the local, in time that grows with that number.
LLTOK_API uint32_t lltok_syntax_use_count(const lltok_syntax *syntax, uint32_t local);

/// Stores the local that a token such as `%a`, `%"a"`, `a:` or `%7` stands for in this function, or
/// else LLTOK_NONE. The token need not be the entity's.
LLTOK_API lltok_status lltok_syntax_find_local(lltok_syntax *syntax, lltok_kind kind,
                                               const char *text, size_t length, uint32_t *local);

#ifdef __cplusplus
}
#endif

#endif
