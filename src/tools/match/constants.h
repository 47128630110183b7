// What an entity's types and constants are. The parser and an empty `ir` tell it, since a function
// is searched without its module.
#ifndef LLTOK_TOOLS_MATCH_CONSTANTS_H
#define LLTOK_TOOLS_MATCH_CONSTANTS_H

#include <lltok/syntax.h>

#include "ir/number.h"
#include "stream/entity/entity.h"
#include "support/buffer.h"

/// Some of an entity's tokens, from the first up to, and without, the end.
struct token_range {
    const lltok_entity *entity;
    uint32_t first, end;
};

static inline bool is_empty_range(struct token_range range) {
    return range.first == range.end;
}

static inline bool is_one_token(struct token_range range) {
    return range.end == range.first + 1;
}

static inline lltok_kind first_kind(struct token_range range) {
    return range.entity->token_kind[range.first];
}

/// All zeros is an empty one.
struct evaluator {
    struct view *view;
    /// The one that the view has. NULL until the latest function has needed the view.
    const lltok_entity *entity;
    struct buffer ids;          ///< By operand, its constant's id once that is known. Or empty.
    struct buffer result_types; ///< By statement. Or empty.
    bool out_of_memory;
};

/// Call it before each function. All entities that it is then given must last as long.
static inline void restart_evaluator(struct evaluator *self) {
    self->entity = NULL;
    self->ids.size = self->result_types.size = 0;
    self->out_of_memory = false;
}

void lltok_free_evaluator(struct evaluator *self);

/// A name's bytes, without sigil, quotes or escapes. They last until the evaluator's next use.
const char *lltok_spell_name(struct evaluator *self, const lltok_entity *entity, uint32_t token,
                             size_t *size);

/// A detailed parse of one instruction, which lasts as long. NULL if memory is short.
const lltok_syntax *lltok_details_of(struct evaluator *self, const lltok_syntax *syntax,
                                     uint32_t statement);

/// How far the parser gets from some token on.
struct reading {
    uint32_t end;   ///< Of the longest type or constant that starts there, or else that token.
    uint32_t error; ///< The token at which the parser stopped, if there is none.
    bool has_parts; ///< It had read some type or constant by then.
};

struct reading lltok_read_type_from(struct evaluator *self, const lltok_entity *entity,
                                    uint32_t first);
struct reading lltok_read_constant_from(struct evaluator *self, const lltok_entity *entity,
                                        uint32_t first);

// Types.

bool lltok_are_same_type(struct evaluator *self, struct token_range a, struct token_range b);

/// Whether `function` is the type of a function with that result.
bool lltok_returns_type(struct evaluator *self, struct token_range function,
                        struct token_range result);

/// The bits of an integer or a float, or of each lane of a vector of them. Otherwise 0.
uint32_t lltok_width_of_type(struct evaluator *self, struct token_range type);

/// The same for the type of a statement's result, which need not be written anywhere.
uint32_t lltok_width_of_result(struct evaluator *self, const lltok_syntax *syntax,
                               uint32_t statement);

// Constants.

/// False unless the value is a number, or a vector with one in all lanes. `type` may be empty.
bool lltok_number_of(struct evaluator *self, struct token_range type, struct token_range value,
                     struct number *number);

/// The same for an operand. A long one is read only once.
bool lltok_number_of_operand(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand,
                             struct number *number);

/// Whether LLVM 22 holds the operand as plain data: not as a global or an expression.
bool lltok_is_literal(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand);

/// Whether the operand is the constant that the tokens spell, if they have the operand's type.
bool lltok_is_constant(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand,
                       struct token_range value);

/// For two operands, neither of which is a local of the function.
bool lltok_are_same_constant(struct evaluator *self, const lltok_syntax *syntax, uint32_t operand,
                             uint32_t other);

#endif
