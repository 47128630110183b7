// What the readers of both spellings build a pattern with.
//
// A function that returns false has set the status, and the error if the pattern is wrong.
#ifndef LLTOK_TOOLS_MATCH_BUILDER_H
#define LLTOK_TOOLS_MATCH_BUILDER_H

#include "support/ascii.h"
#include "tools/match/condition.h"

struct builder {
    lltok_pattern *pattern;
    struct graph *graph; ///< The one being read.
    const lltok_entity *entity;
    uint64_t offset; ///< In the pattern's text, of the text that the entity came from.
    struct evaluator evaluator;
    struct interner variables; ///< Those that the graph has, of all that the pattern has.
    struct interner parts;     ///< The names that the graph's nodes have.
    uint8_t part_nodes[MOST_NODES];
    lltok_status status;
    lltok_pattern_error *error; ///< Its line and column are set last.
};

/// For `%.*s`: a token's text, or the start of a long one.
#define QUOTED(builder, token)                                                                     \
    (int)min_size(token_length((builder)->entity, token), 40), token_text((builder)->entity, token)

/// Blames the tokens from `first` up to `end`, or the end of the text if there are none.
__attribute__((format(printf, 4, 5))) bool lltok_refuse(struct builder *self, uint32_t first,
                                                        uint32_t end, const char *format, ...);

/// The same for some bytes of the pattern's text.
__attribute__((format(printf, 4, 5))) bool
lltok_refuse_text(struct builder *self, size_t offset, size_t length, const char *format, ...);

/// Returns `allocated`.
static inline bool check_memory(struct builder *self, bool allocated) {
    self->status = allocated ? self->status : LLTOK_ERROR_MEMORY;
    return allocated;
}

/// Whether the name is that letter and any digits.
static inline bool is_letter_and_digits(char letter, const char *name, size_t size) {
    bool is_so = size > 0 && *name == letter;
    for (size_t i = 1; i < size; i++)
        is_so &= is_digit(name[i]);
    return is_so;
}

static inline bool names_constant(const char *name, size_t size) {
    return is_letter_and_digits('C', name, size);
}

/// NULL if there are too many.
struct node *lltok_add_node(struct builder *self, uint32_t token);

bool lltok_add_opcode(struct builder *self, struct node *node, uint32_t token);
void lltok_add_predicate(struct node *node, lltok_kind predicate);
bool lltok_refuse_flag(struct builder *self, uint32_t token);

/// `token` is blamed if there are too many.
bool lltok_add_term(struct builder *self, struct node *node, struct term term, uint32_t token);

/// The name must be new.
bool lltok_name_part(struct builder *self, const char *name, size_t size, uint32_t node);

/// Makes the token a variable of that LLTOK_VARIABLE_... kind.
bool lltok_make_binder(struct builder *self, struct binder *binder, uint32_t token, uint8_t kind);

/// Stores the variable's index in the pattern. False unless the graph that is being read has it.
bool lltok_find_variable(const struct builder *self, const char *name, size_t size,
                         uint32_t *variable);

/// Stores the step's index. The step that is added last is the graph's condition.
bool lltok_add_step(struct builder *self, struct step step, uint16_t *index);

/// Makes the graph's condition that both the latest step and the condition before it hold. `before`
/// is how many steps there were then.
bool lltok_join_conditions(struct builder *self, size_t before);

// Each of these sets the term's kind and index.

bool lltok_make_variable(struct builder *self, struct term *term, const char *name, size_t size,
                         uint32_t token);
bool lltok_make_glob(struct builder *self, struct term *term, const char *glob, size_t size);
/// Of the term's value, which has that type. The type may be empty.
bool lltok_make_constant(struct builder *self, struct term *term, struct token_range type);

// The readers.

bool lltok_read_nested_pattern(struct builder *self);
bool lltok_read_function_pattern(struct builder *self, uint32_t flags);

/// Reads each `where` and its condition, from `start` to the end of the pattern's text.
bool lltok_read_conditions(struct builder *self, const char *text, size_t start, size_t size);

#endif
