// The inside of a rewriter. input.c takes entities in, also from the parts that parts.c keeps, and
// rewriter.c makes passages of them.
//
//   module     the rows of the module, and the facts about each
//   editor     makes the edited text of one entity
//   document   chooses and orders edited entities, and renames their symbols
#ifndef LLTOK_TOOLS_REWRITE_REWRITER_H
#define LLTOK_TOOLS_REWRITE_REWRITER_H

#include "ir/ends.h"
#include "tools/rewrite/completion.h"
#include "tools/rewrite/document.h"
#include "tools/rewrite/lines.h"
#include "tools/rewrite/parts.h"

/// An entity that the caller has chosen.
struct choice {
    struct entity head; ///< Its pointers are stale, until it is written.
    size_t name;        ///< In `chosen_names`.
    uint32_t index;     ///< Of its edited text if it is shown alone, and else of its row.
};

/// An entity that a part has taken.
struct part_entity {
    struct entity head; ///< It has no tokens, and its other pointers are stale until it is joined.
    size_t gap, name;   ///< In the part's source.
    uint32_t facts, edited;
};

struct join {
    lltok_rewriter *part; ///< NULL between joins.
    size_t taken;
    const struct part_entity *entity; ///< While it is taken in.
};

enum stage {
    TAKING,      ///< Nothing is ready to be written.
    STREAMING,   ///< All that was taken is, and the module goes on.
    MODULE_ENDS, ///< All of it is, and another module follows in the same input.
    INPUT_ENDS,
    ENDED,
};

struct lltok_rewriter {
    uint32_t flags; ///< This and the next are the module's.
    struct ir *ir;
    struct module module;
    struct editor editor;
    struct document document;
    struct completion completion;
    enum stage stage;
    lltok_status failure;

    // What has been taken in.
    struct module_ends ends;
    bool input_has_entities, module_has_entities;
    bool holds_back;  ///< Some entity must wait for the module's end, and so all later ones.
    size_t gap_start; ///< In the source, after the last row.
    struct buffer choices, chosen_names;
    struct buffer directives; ///< uint32_t: the rows that each stand-alone document has.

    // The entity that has ended the module, with the part of its gap that is not that module's.
    struct entity next_head;
    struct buffer next_gap, next_text, next_name;
    uint32_t next_facts;

    bool is_part;
    struct buffer part_entities;
    struct join join;

    // Writing.
    bool is_arranged, is_used_up;
    size_t written; ///< Rows, contents or choices.
    size_t piece, written_source;
    struct gap_writer gaps;
    struct buffer out;
    lltok_passage passage;
};

/// Whether documents are made of chosen entities.
ALWAYS_INLINE bool has_choices(const lltok_rewriter *self) {
    return self->flags & (LLTOK_REWRITE_EACH | LLTOK_REWRITE_STANDALONE);
}

/// Whether the entity is sure to be written, and nothing later can change its edits. Editing it
/// while its tokens are at hand saves scanning it again. Others are edited from their rows when a
/// document needs them, which most metadata never is.
ALWAYS_INLINE bool is_edited_at_once(uint32_t flags, const lltok_entity *entity, uint32_t facts) {
    if (is_lone(flags))
        return facts & IS_CHOSEN;
    return rewrites_in_parts(flags) && entity->kind < LLTOK_ENTITY_METADATA &&
           entity->name_size > 0 && !(facts & NAMES_BLOCKS);
}

/// Only a directive, or a comment in the gap before an entity, can start a module.
ALWAYS_INLINE bool may_start_module(const lltok_rewriter *self, const lltok_entity *entity) {
    return self->module.source.size - self->gap_start > 2 || entity->kind == LLTOK_ENTITY_DIRECTIVE;
}

/// Starts on a new input if one has ended. Passages that are not taken in time would be lost.
lltok_status lltok_check_readiness(lltok_rewriter *self);

/// For any entity but a gap. Sets the stage if something is ready then.
void lltok_take_in(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts);

/// Forgets what has been written of a module that goes on.
void lltok_resume_module(lltok_rewriter *self);

/// Forgets the module.
void lltok_start_module(lltok_rewriter *self);

/// The same, and takes in the entity that has ended it.
void lltok_start_next_module(lltok_rewriter *self);

// In parts.c.

/// For any entity but a gap.
void lltok_add_to_part(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts);

/// Takes in the next entity of the part that is being joined, or else ends the join.
void lltok_take_from_part(lltok_rewriter *self);

/// As lltok_edit(), for the join's entity.
uint32_t lltok_copy_edited(lltok_rewriter *self, symbol_id symbol, uint32_t row);

/// For the encoder: the first chosen entity of the latest passage, without its text and its tokens.
const lltok_entity *lltok_chosen_entity(const lltok_rewriter *self);

#endif
