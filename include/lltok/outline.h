// The outline of a module: its symbols, instructions and references, found in one pass over its
// batches and passed to callbacks in the order of the text.
//
// What a callback is shown lasts until it returns, and it may call no function on that outline.
// Later releases may append fields to the structs. An outline is for one thread at a time.
#ifndef LLTOK_OUTLINE_H
#define LLTOK_OUTLINE_H

#include <lltok/scanner.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lltok_outline lltok_outline;

/// Later releases may add more.
enum {
    LLTOK_SYMBOL_FUNCTION = 1,
    LLTOK_SYMBOL_VARIABLE = 2,
    LLTOK_SYMBOL_ALIAS = 3,
    LLTOK_SYMBOL_IFUNC = 4,
    LLTOK_SYMBOL_TYPE = 5,
    LLTOK_SYMBOL_COMDAT = 6,
};

typedef struct lltok_symbol {
    uint32_t kind; ///< LLTOK_SYMBOL_...
    /// A word with LLTOK_TRAIT_LINKAGE, `external` if the text has none. 0 for a type or comdat.
    lltok_kind linkage;
    bool defined;     ///< False for a declaration and for an opaque type.
    bool numbered;    ///< Tells `@0` from `@"0"`.
    const char *name; ///< As from lltok_value_bytes(), or a number's digits, with a NUL after it.
    size_t name_size;
    uint64_t offset; ///< Of the first token, as are the line and column.
    uint64_t line;
    uint64_t column;
    uint64_t length; ///< In bytes, to the end of the last token.
    uint64_t blocks;
    uint64_t instructions; ///< Debug records and pseudo probes do not count, as in LLVM.
    uint64_t parameters;   ///< Of a function. `...` is not one.
    /// The global that an alias or an ifunc names, in the form of `name`. Otherwise NULL.
    const char *target;
    size_t target_size;
    bool target_is_numbered;
} lltok_symbol;

typedef struct lltok_instruction {
    /// A word with LLTOK_TRAIT_INSTRUCTION, old IR's `unwind`, or LLTOK_KIND_PLAIN_WORD for an
    /// opcode that the edition lacks.
    lltok_kind opcode;
    uint64_t offset; ///< Of that word.
    /// Its length is still 0, and its counts are those up to and with this instruction.
    const lltok_symbol *function;
} lltok_instruction;

/// Later releases may add more.
enum {
    LLTOK_ROLE_USE = 1,
    LLTOK_ROLE_CALL = 2,        ///< The callee of a `call`, `invoke` or `callbr`, cast or not.
    LLTOK_ROLE_DEFINITION = 3,  ///< The name of the symbol that it is within, which is defined.
    LLTOK_ROLE_DECLARATION = 4, ///< The same for a symbol that is not defined.
};

/// A token that names a global or a named type.
typedef struct lltok_reference {
    uint32_t role; ///< LLTOK_ROLE_...
    bool is_type;
    bool numbered;
    const char *name; ///< As for a symbol.
    size_t name_size;
    uint64_t offset;
    uint64_t line;
    uint64_t column;
    uint64_t length;
    const lltok_symbol *within; ///< Unfinished, as for an instruction. NULL outside any symbol.
} lltok_reference;

typedef void lltok_symbol_callback(void *context, const lltok_symbol *symbol);
typedef void lltok_instruction_callback(void *context, const lltok_instruction *instruction);
typedef void lltok_reference_callback(void *context, const lltok_reference *reference);

/// Makes an outline for batches of that edition. `context` goes to each callback, and any of those
/// may be NULL; references cost the most. A symbol is reported at its end, after all that is in it.
/// On failure `*outline` is NULL.
LLTOK_API lltok_status lltok_outline_new(lltok_edition edition, lltok_symbol_callback *on_symbol,
                                         lltok_instruction_callback *on_instruction,
                                         lltok_reference_callback *on_reference, void *context,
                                         lltok_outline **outline);

/// Frees an outline; NULL is allowed.
LLTOK_API void lltok_outline_free(lltok_outline *outline);

/// Reads the next batch of an input, which can be refilled afterwards. Its last few tokens wait
/// for the next call. Malformed text is no failure. If memory runs out, the rest of the input is
/// ignored.
LLTOK_API lltok_status lltok_outline_add(lltok_outline *outline, const lltok_batch *batch);

/// Reports the rest of the input, returns its failure if it had one, and is ready for the next.
LLTOK_API lltok_status lltok_outline_finish(lltok_outline *outline);

/// For callers that keep the text of symbols: all that are yet to be reported start at this offset
/// or later. `kind` is one LLTOK_SYMBOL_... to ask about those alone, or 0.
LLTOK_API uint64_t lltok_outline_horizon(const lltok_outline *outline, uint32_t kind);

#ifdef __cplusplus
}
#endif

#endif
