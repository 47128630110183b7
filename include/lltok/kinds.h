// What there is to know about a kind of token. All text returned here is static.
#ifndef LLTOK_KINDS_H
#define LLTOK_KINDS_H

#include <lltok/base.h>
#include <lltok/kind_numbers.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One of the numbers in <lltok/kind_numbers.h>. It depends on a token's spelling alone.
typedef uint16_t lltok_kind;

/// Bits of lltok_kind_traits(). A word with several uses has the trait of its main one.
enum {
    LLTOK_TRAIT_KEYWORD = 1 << 0,
    LLTOK_TRAIT_PUNCTUATION = 1 << 1,
    LLTOK_TRAIT_NAME = 1 << 2, ///< A sigil and a name or number: `%x`, `@0`, `!dbg`, `#1`.
    LLTOK_TRAIT_LABEL = 1 << 3,
    LLTOK_TRAIT_LITERAL = 1 << 4,
    LLTOK_TRAIT_COMMENT = 1 << 5,
    LLTOK_TRAIT_ERROR = 1 << 6,
    LLTOK_TRAIT_TYPE = 1 << 7,
    LLTOK_TRAIT_INSTRUCTION = 1 << 8,
    LLTOK_TRAIT_TERMINATOR = 1 << 9,
    LLTOK_TRAIT_FLAG = 1 << 10, ///< Modifies an instruction: `nsw`, `inbounds`, `tail`.
    LLTOK_TRAIT_PREDICATE = 1 << 11,
    LLTOK_TRAIT_ATOMIC = 1 << 12, ///< Orderings, scopes and `atomicrmw` operations.
    LLTOK_TRAIT_CONSTANT = 1 << 13,
    LLTOK_TRAIT_LINKAGE = 1 << 14,
    LLTOK_TRAIT_VISIBILITY = 1 << 15,
    LLTOK_TRAIT_COMDAT = 1 << 16,
    LLTOK_TRAIT_CALLING_CONVENTION = 1 << 17,
    LLTOK_TRAIT_ATTRIBUTE = 1 << 18,
    LLTOK_TRAIT_ATTRIBUTE_ARGUMENT = 1 << 19,
    LLTOK_TRAIT_METADATA = 1 << 20,
    LLTOK_TRAIT_DEBUG_INFO = 1 << 21,
    LLTOK_TRAIT_SUMMARY = 1 << 22,
    LLTOK_TRAIT_OTHER_RELEASE = 1 << 23, ///< A word of a release before or after LLVM 22.
};

/// The kinds of an edition are 1 to this number minus one. It is 0 for an unknown edition.
LLTOK_API size_t lltok_kind_limit(lltok_edition edition);

/// A fixed kind's spelling, or a hyphenated name such as "local-id". NULL if there is no such kind.
LLTOK_API const char *lltok_kind_name(lltok_kind kind);

/// The text of every token of this kind. NULL if that varies, or if there is no such kind.
LLTOK_API const char *lltok_kind_spelling(lltok_kind kind);

/// The wider kind that this one refines (`i32` is an integer type, `line:` a label), else the kind
/// itself. 0 if there is no such kind.
LLTOK_API lltok_kind lltok_kind_base(lltok_kind kind);

/// The kind's LLTOK_TRAIT_... bits. 0 if there is no such kind.
LLTOK_API uint64_t lltok_kind_traits(lltok_kind kind);

/// LLVM's name for an instruction's opcode: "AtomicCmpXchg" for `cmpxchg`. NULL for an
/// instruction that LLVM 22 lacks, and for any other kind.
LLTOK_API const char *lltok_kind_opcode(lltok_kind kind);

#ifdef __cplusplus
}
#endif

#endif
