// Parses a type, a value or metadata, and reports its terms: each after those that it is made of.
//
// So a caller can evaluate them with a stack. A value comes after its type, and then its parts
// follow. The type of the outermost value is not among the terms. Nothing recurses.
#ifndef LLTOK_SYNTAX_TERMS_H
#define LLTOK_SYNTAX_TERMS_H

#include <lltok/syntax.h>

#include "lex/kinds/releases.h"
#include "support/buffer.h"
#include "syntax/errors.h"

/// The comments say what `token` is, where it is not the first.
enum term_kind {
    TERM_WORD_TYPE,
    TERM_POINTER,    ///< `ptr`. The address space, or LLTOK_NONE.
    TERM_POINTER_TO, ///< `i8*`. The same.
    TERM_NAMED_TYPE,
    TERM_STRUCT_TYPE,
    TERM_ARRAY_TYPE,    ///< The length.
    TERM_VECTOR_TYPE,   ///< The length.
    TERM_FUNCTION_TYPE, ///< Its parts are the result and the parameters.
    TERM_TARGET_TYPE,   ///< The name. Its parts are `extra` types, and then numbers.

    TERM_LITERAL, ///< A number, or a word such as `null`.
    TERM_GLOBAL,
    TERM_LOCAL,
    TERM_BYTES, ///< `c"text"`. The string.
    TERM_STRUCT,
    TERM_ARRAY,
    TERM_VECTOR,
    TERM_SPLAT,
    TERM_SIGNED_POINTER,
    TERM_BLOCK_ADDRESS,  ///< The function. The block is two tokens on.
    TERM_WRAPPED_GLOBAL, ///< `no_cfi @f`. The global.
    TERM_ASSEMBLY, ///< The text. The constraints are two tokens on, and `extra` has its flags.
    /// `extra` has its FLAG_... bits, and `token` is any predicate. Its parts are the two numbers
    /// of any `inrange`, a `getelementptr`'s type, the values, and then a cast's type or the
    /// indices.
    TERM_EXPRESSION,

    TERM_NUMBER, ///< One that has no type.
    TERM_WORDS,  ///< The value of a field: `true`, `DW_TAG_member` or `DIFlagA | DIFlagB`.
    TERM_STRING, ///< The string.
    TERM_NO_NODE,
    TERM_NODE_NAME,
    TERM_FIELD, ///< The label. The field's value comes next, and each is a part of the node.
    TERM_NODE,  ///< Its word is NODE_TUPLE for a tuple.
};

/// Bits of `marks`.
enum {
    TERM_IS_PACKED = 1,
    TERM_IS_SCALABLE = 2,
    TERM_IS_VARIADIC = 4,
    TERM_IS_DISTINCT = 8,
    TERM_HAS_RANGE = 16,
    TERM_LACKS_TYPE = 32, ///< A `getelementptr` as LLVM 3.6 wrote it.
};

enum { ASSEMBLY_HAS_EFFECTS = 1, ASSEMBLY_ALIGNS = 2, ASSEMBLY_IS_INTEL = 4, ASSEMBLY_UNWINDS = 8 };

struct term {
    uint8_t kind, marks;
    lltok_kind word; ///< The kind of the token that says what it is.
    uint32_t first, end, token;
    uint32_t count; ///< Of its parts. A value and its type count as one.
    uint32_t extra;
};

enum goal { GOAL_TYPE, GOAL_VALUE, GOAL_METADATA, GOAL_NODE, GOAL_NAMED_NODE };

/// Start with zeros, and set the first three or four.
struct term_parser {
    void (*on_term)(void *context, const struct term *term);
    void *context;
    uint32_t reported; ///< A bit for each kind of term that the callback gets.
    uint32_t deepest;  ///< What is nested deeper is an error, unless this is 0.

    struct syntax_error error;
    /// The last release that reads all of the latest range, or 0 if all do.
    llvm_release old_release;
    uint32_t old_token;
    bool out_of_memory;

    const lltok_entity *entity;
    const lltok_kind *at, *type_start;
    struct buffer frames;
};

/// Parses the tokens from `first` up to `end`. Otherwise it sets the error and returns false.
bool lltok_parse_terms(struct term_parser *self, const lltok_entity *entity, enum goal goal,
                       uint32_t first, uint32_t end);

/// Whether `%name = type ...` defines a struct, and not another name for some type.
bool lltok_defines_struct(const lltok_entity *type);

static inline void term_parser_free(struct term_parser *self) {
    buffer_free(&self->frames);
}

#endif
