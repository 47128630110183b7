// Finds patterns of instructions in a function's syntax. docs/grep.md has the pattern language.
//
// A pattern never changes, so threads can share it. A matcher is for one thread at a time.
#ifndef LLTOK_MATCH_H
#define LLTOK_MATCH_H

#include <lltok/syntax.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lltok_pattern lltok_pattern;
typedef struct lltok_matcher lltok_matcher;

/// Flags of lltok_pattern_new().
enum {
    LLTOK_PATTERN_EXACT_TYPES = 1, ///< The types in a function are not just stand-ins.
    /// Instructions of a function that its root does not use are left out, and not refused.
    LLTOK_PATTERN_ROOT_ONLY = 2,
};

/// What is wrong with a pattern, and where. Its layout is final.
typedef struct lltok_pattern_error {
    uint64_t offset; ///< In the pattern's text.
    uint64_t length; ///< 0 at the end of the text.
    uint64_t line;   ///< From 1, as is the column, which counts bytes.
    uint64_t column;
    char cause[224]; ///< Terminated. It may quote bytes of the pattern.
} lltok_pattern_error;

/// Compiles a pattern. If the text defines functions, its sources are those whose names start with
/// `src`, or else the first, and each is sought. Any other text is in the nested spelling. Either
/// may be followed by `where` and a condition. The text is copied. A wrong pattern is
/// LLTOK_ERROR_ARGUMENT. On any failure `*pattern` is NULL, and
/// `*error` says why, unless `error` is NULL.
LLTOK_API lltok_status lltok_pattern_new(const char *text, size_t size, uint32_t flags,
                                         lltok_pattern **pattern, lltok_pattern_error *error);

/// Frees a pattern; NULL is allowed.
LLTOK_API void lltok_pattern_free(lltok_pattern *pattern);

/// The terminated name of a variable, without any `%`. NULL past the last.
LLTOK_API const char *lltok_pattern_variable(const lltok_pattern *pattern, uint32_t variable);

/// False if the entity lacks an opcode that a match needs. It costs a small part of what parsing
/// the entity does.
LLTOK_API bool lltok_pattern_may_match(const lltok_pattern *pattern, const lltok_entity *entity);

/// What a variable stands for. Later releases may add more.
enum {
    LLTOK_VARIABLE_VALUE = 1,
    LLTOK_VARIABLE_TYPE = 2, ///< That of its operand.
    /// That of its operand's comparison, but swapped if the operand is the second one.
    LLTOK_VARIABLE_PREDICATE = 3,
};

/// Only the library makes one, and later releases may append fields.
typedef struct lltok_match {
    uint32_t root; ///< A statement.
    uint32_t statement_count;
    const uint32_t *statements; ///< All that matched, each once, in the order of the text.
    uint32_t variable_count;
    /// An operand that each variable matched. LLTOK_NONE for one that only other sources have.
    const uint32_t *variable_operand;
    const char *source; ///< The name of the one that matched. NULL unless there are several.
    const uint8_t *variable_kind; ///< LLTOK_VARIABLE_... for each. It lasts as the pattern does.
} lltok_match;

/// Makes a matcher, which can do many searches. NULL if memory is short.
LLTOK_API lltok_matcher *lltok_matcher_new(void);

/// Frees a matcher; NULL is allowed.
LLTOK_API void lltok_matcher_free(lltok_matcher *matcher);

/// In later searches, a call of this alias is a call of its target too. So give the matcher all
/// aliases of a module before its functions. It ignores other entities, and copies what it needs.
LLTOK_API lltok_status lltok_matcher_add_alias(lltok_matcher *matcher, const lltok_entity *entity);

/// Forgets all aliases, as before another module; NULL is allowed.
LLTOK_API void lltok_matcher_forget_aliases(lltok_matcher *matcher);

/// Starts a search. The pattern and the syntax must last, unchanged, for as long as it goes on.
LLTOK_API lltok_status lltok_matcher_start(lltok_matcher *matcher, const lltok_pattern *pattern,
                                           const lltok_syntax *syntax);

/// Stores the next match, in the order of the roots and then of the sources, and returns LLTOK_OK.
/// The match lasts until the next call on the matcher. Otherwise it stores NULL, and returns
/// LLTOK_END or a failure.
///
/// A search takes time in proportion to the sizes of the function and the pattern. If the pattern
/// fits in too many ways to try them all in that time, it ends with LLTOK_ERROR_RANGE. So it does
/// if a condition needs a constant of over 256 bits.
LLTOK_API lltok_status lltok_matcher_next(lltok_matcher *matcher, const lltok_match **match);

#ifdef __cplusplus
}
#endif

#endif
