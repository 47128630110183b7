// What patterns make of opcodes, predicates and flags.
#ifndef LLTOK_TOOLS_MATCH_WORDS_H
#define LLTOK_TOOLS_MATCH_WORDS_H

#include "lex/kinds/classes.h"

/// All zeros is an empty one.
struct kind_set {
    uint64_t bits[KIND_ROOM / 64];
};

ALWAYS_INLINE bool has_kind(const struct kind_set *set, lltok_kind kind) {
    return set->bits[kind / 64] >> kind % 64 & 1;
}

ALWAYS_INLINE void add_kind(struct kind_set *set, lltok_kind kind) {
    set->bits[kind / 64] |= UINT64_C(1) << kind % 64;
}

/// The first member after `kind`, or else 0.
static inline lltok_kind next_kind(const struct kind_set *set, lltok_kind kind) {
    for (size_t next = kind + 1U; next < KIND_ROOM; next = round_up(next + 1, 64))
        if (set->bits[next / 64] >> next % 64)
            return (lltok_kind)(next + lowest_one(set->bits[next / 64] >> next % 64));
    return 0;
}

/// All zeros is an empty one.
struct flag_set {
    uint32_t bits;        ///< FLAG_...
    lltok_kind operation; ///< That of `atomicrmw`, or 0.
};

/// Adds the flags that the word stands for or implies. False if it is none.
static inline bool add_flag(struct flag_set *set, lltok_kind word) {
    const uint32_t bits = lltok_flag_of(word);
    set->bits |= bits | (bits & FLAG_INBOUNDS ? FLAG_NUSW : 0);
    set->operation = bits == FLAG_OPERATION ? word : set->operation;
    return bits;
}

static inline bool includes_flags(struct flag_set all, struct flag_set some) {
    return !(some.bits & ~all.bits) && (!some.operation || some.operation == all.operation);
}

/// What a comparison's predicate becomes when its operands change places.
lltok_kind lltok_swapped_predicate(lltok_kind predicate);

struct arity {
    uint32_t least, most;
};

/// How many operands it can have, without types. A call's arguments and callee count.
struct arity lltok_arity_of(lltok_kind opcode);

/// The kind of the one token that the text is, or else 0.
lltok_kind lltok_kind_spelled(const char *word, size_t size);

/// The spelling, among the kinds that `is_candidate` accepts, that the fewest edits lead to. NULL
/// if that takes more than `most_edits`. Capitals cost nothing.
const char *lltok_nearest_word(const char *word, size_t size, bool (*is_candidate)(lltok_kind),
                               size_t most_edits);

#endif
