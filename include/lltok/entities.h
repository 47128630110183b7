// The splitter: batches of tokens in, whole top-level entities out.
//
// A splitter is for one thread at a time. It holds the entity that is being read, and no more if
// the caller takes all entities after each batch.
#ifndef LLTOK_ENTITIES_H
#define LLTOK_ENTITIES_H

#include <lltok/outline.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lltok_splitter lltok_splitter;

/// An entity's kind is one of LLTOK_SYMBOL_..., or one of these. Later releases may add more.
enum {
    LLTOK_ENTITY_METADATA = 16,       ///< `!12 = ...`
    LLTOK_ENTITY_NAMED_METADATA = 17, ///< `!llvm.ident = ...`
    LLTOK_ENTITY_ATTRIBUTES = 18,     ///< `attributes #3 = ...`
    LLTOK_ENTITY_SUMMARY = 19,        ///< `^4 = ...`
    /// `target`, `source_filename`, `module asm` or `uselistorder`. It has no name.
    LLTOK_ENTITY_DIRECTIVE = 20,
    /// A loop's blocks as a pass log prints them, named after their function if that is known.
    LLTOK_ENTITY_LOOP = 21,
    /// Tokens that are part of no other entity, such as a few instructions by themselves.
    LLTOK_ENTITY_STRAY = 22,
    /// The spaces and comments between entities. A gap has no tokens, and may come as several.
    LLTOK_ENTITY_GAP = 63,
};

/// The default of LLTOK_SPLITTER_KINDS, which takes in the kinds of later releases too.
#define LLTOK_ALL_BUT_GAPS (UINT64_MAX >> 1)

/// Only the library makes one, and later releases may append fields.
typedef struct lltok_entity {
    uint32_t kind;
    /// These five are as in lltok_symbol. The name is never NULL, and has no sigil.
    lltok_kind linkage;
    bool defined;
    bool numbered;
    const char *name;
    size_t name_size;

    const char *text; ///< From the first token to the end of the last. Not terminated.
    size_t size;
    uint64_t offset; ///< Of text[0] in the input, as are the line and column.
    uint64_t line;
    uint64_t column;

    uint32_t token_count; ///< Comments are not among the tokens.
    const lltok_kind *token_kind;
    const uint32_t *token_start; ///< In `text`.
} lltok_entity;

/// Options of lltok_splitter_set_option().
enum {
    /// The kinds of entity to give: a sum of `UINT64_C(1) << kind`. Asking for fewer is faster.
    /// With all bits set, the entities' texts add up to the input.
    LLTOK_SPLITTER_KINDS = 1,
};

/// Makes a splitter for batches of that edition. On failure `*splitter` is NULL.
LLTOK_API lltok_status lltok_splitter_new(lltok_edition edition, lltok_splitter **splitter);

/// Frees a splitter; NULL is allowed.
LLTOK_API void lltok_splitter_free(lltok_splitter *splitter);

/// Sets an option. In the middle of an input this is LLTOK_ERROR_STATE.
LLTOK_API lltok_status lltok_splitter_set_option(lltok_splitter *splitter, uint32_t option,
                                                 uint64_t value);

/// Reads the next batch of an input, which can be refilled afterwards. Leave none out, even if it
/// has no tokens. Malformed text is no failure, but an entity of 4 GiB or more is
/// LLTOK_ERROR_RANGE. After a failure, the rest of the input is ignored.
LLTOK_API lltok_status lltok_splitter_add(lltok_splitter *splitter, const lltok_batch *batch);

/// Says that the input has ended, and returns its failure if it had one. The next batch starts
/// another input, and drops any entities of this one that were not taken.
LLTOK_API lltok_status lltok_splitter_finish(lltok_splitter *splitter);

/// Stores the next entity and returns LLTOK_OK. The entity lasts until the next call on the
/// splitter. Otherwise it stores NULL, and returns LLTOK_NEED_INPUT, LLTOK_END or the failure.
LLTOK_API lltok_status lltok_splitter_next(lltok_splitter *splitter, const lltok_entity **entity);

/// The text of the tokens from `first` up to `end`, with all that is between them. It is empty if
/// those are no tokens of the entity.
LLTOK_API const char *lltok_entity_text(const lltok_entity *entity, uint32_t first, uint32_t end,
                                        size_t *size);

#ifdef __cplusplus
}
#endif

#endif
