// One entity of a module at a time: its tokens, which are scanned again, and its syntax.
#ifndef LLTOK_IR_VIEW_H
#define LLTOK_IR_VIEW_H

#include <lltok/values.h>

#include "ir/ir.h"
#include "stream/entity/entity.h"
#include "support/ascii.h"
#include "support/decimal.h"
#include "syntax/nodes.h"
#include "syntax/syntax.h"

/// Tokens from the first up to, and without, the end.
struct span {
    uint32_t first, end;
};

/// A type alone has no id. A local has an immediate one.
struct value {
    ir_id type, id;
    struct span span;
};

/// The tokens of some rows that follow each other. Zeros set each row's kinds apart.
struct window_of_rows {
    struct row_range rows;
    uint32_t generation;
    uint32_t piece;
    size_t size; ///< Of their text.
    struct buffer kinds, starts, lengths, long_tokens;
    struct buffer spans; ///< Of struct span: each row's tokens.
};

struct report;

struct view {
    struct ir *ir;
    uint32_t row;
    struct entity entity; ///< Its line and column are 0.
    lltok_syntax *syntax;

    struct report *report; ///< Where errors go. NULL for a view that only asks what things mean.
    bool has_failed;       ///< The statement has had an error, so that it gets no other.
    /// It also counts what would be an error in another place. Text that raises it is not cached.
    uint32_t error_count;
    const ir_id *local_types; ///< Once a function's are known.

    // For evaluating.
    struct term_parser terms;
    struct buffer stack; ///< Of struct value.
    struct buffer ids, bytes;
    bool keeps_values, waits_for_types;
    bool accepts_shorthand; ///< `0x10` may be an integer, and a vector constant needs no type.

    struct window_of_rows window;
    struct buffer name; ///< Of the entity.
};

/// NULL if memory is short. It lasts across modules of one `ir`.
struct view *lltok_new_view(struct ir *ir);
void lltok_free_view(struct view *self);

/// Makes the row's tokens the view's entity. It is quickest for rows in the order of the text.
/// False if memory is short.
bool lltok_view_tokens(struct view *self, uint32_t row);

/// The same, and gives the entity its name.
bool lltok_view_entity(struct view *self, uint32_t row);

/// The same, and parses them. With PARSE_HEAD, a function's tokens may stop anywhere in its body.
bool lltok_view_row(struct view *self, uint32_t row, enum depth depth);

/// Shows some statements of a function as a loop's blocks, parsed with PARSE_SHAPES. The offsets
/// are in the row.
bool lltok_view_statements(struct view *self, uint32_t row, size_t from, size_t end);

/// No compiler nests brackets so deep, and evaluating takes memory for each level.
enum { DEEPEST_NESTING = 10000 };

/// Moves on to the next part of a row, which starts as zeros, and makes its tokens the view's
/// entity. Only a large function has more than one. False if memory is short.
bool lltok_view_part(struct view *self, uint32_t row, struct entity_part *part);

/// Parses those tokens with lltok_parse_part().
bool lltok_parse_viewed_part(struct view *self, const struct entity_part *part);

/// Makes a splitter's entity the view's, though it is no row. The module should be an empty
/// excerpt, and be cleared when the entity goes. It parses nothing.
static inline void view_borrowed_entity(struct view *self, const lltok_entity *entity) {
    self->entity = *(const struct entity *)entity;
    self->row = LLTOK_NONE;
    self->has_failed = false;
    self->local_types = NULL;
}

/// Scans a text that is in no row, as the entity that `head` describes. It parses nothing.
bool lltok_view_text(struct view *self, struct buffer *text, const struct entity *head);

/// A view for reading another row in the middle of some work, or NULL if memory is short. Give it
/// back with end_nested_view() either way.
struct view *lltok_start_nested_view(struct ir *ir);

static inline void end_nested_view(struct ir *ir) {
    ir->depth--;
}

ALWAYS_INLINE const lltok_entity *entity_of(const struct view *self) {
    return &self->entity.view;
}

ALWAYS_INLINE lltok_kind kind_at(const struct view *self, uint32_t token) {
    return self->entity.view.token_kind[token];
}

ALWAYS_INLINE struct span span_of_token(uint32_t token) {
    return (struct span){token, token + 1};
}

ALWAYS_INLINE struct span span_of_property(const struct property *property) {
    return (struct span){property->first, property->end};
}

ALWAYS_INLINE struct span span_of_operand(const lltok_syntax *syntax, uint32_t operand) {
    return (struct span){syntax->operand_first[operand], syntax->operand_end[operand]};
}

ALWAYS_INLINE struct span span_of_statement(const lltok_syntax *syntax, uint32_t statement) {
    return (struct span){syntax->statement_first[statement], syntax->statement_end[statement]};
}

/// The span must not be empty.
ALWAYS_INLINE size_t size_of_span(const struct view *self, struct span span) {
    return entity_of(self)->token_start[span.end - 1] +
           (size_t)token_length(entity_of(self), span.end - 1) -
           entity_of(self)->token_start[span.first];
}

/// For the token of a global, a type, a comdat, a group or metadata.
ALWAYS_INLINE symbol_id symbol_at(const struct view *self, uint32_t token) {
    const size_t length = token_length(entity_of(self), token);
    if (kind_at(self, token) == LLTOK_KIND_METADATA_ID && length <= 8) // The commonest by far.
        return read_short_decimal(token_text(entity_of(self), token) + 1, length - 1)
                   << SPACE_BITS |
               SPACE_NODE;
    return lltok_symbol_of_token(&self->ir->symbols, kind_at(self, token),
                                 token_text(entity_of(self), token),
                                 token_length(entity_of(self), token));
}

/// Room after the ids that the view holds, or NULL. It lasts until more room is asked for.
static inline ir_id *room_for_ids(struct view *self, size_t count) {
    if (buffer_reserve(&self->ids, count * sizeof(ir_id)))
        return ITEMS(ir_id, self->ids) + ITEM_COUNT(ir_id, self->ids);
    self->ir->out_of_memory = true;
    return NULL;
}

static inline void hold_id(struct view *self, ir_id id) {
    self->ir->out_of_memory |= !buffer_append(&self->ids, &id, sizeof id);
}

/// The bytes of a string or a name, which last until the next call. A NUL follows them.
const char *lltok_bytes_at(struct view *self, uint32_t token, size_t *size);

/// False unless the token is an integer from 0 up to `most`.
ALWAYS_INLINE bool lltok_number_at(const struct view *self, uint32_t token, uint64_t most,
                                   uint64_t *number) {
    if (kind_at(self, token) != LLTOK_KIND_INTEGER_LITERAL)
        return false;
    const char *text = token_text(entity_of(self), token);
    const size_t length = token_length(entity_of(self), token);
    if (LIKELY(length <= 8 && is_digit(*text)))
        *number = read_short_decimal(text, length);
    else if (lltok_value_unsigned(LLTOK_KIND_INTEGER_LITERAL, text, length, number) != LLTOK_OK)
        return false;
    return *number <= most;
}

/// The local of the view's function that a token of any entity names, or LLTOK_NONE.
uint32_t lltok_find_local(struct view *self, lltok_kind kind, const char *text, size_t length);

static inline uint32_t local_named_at(struct view *self, uint32_t token) {
    return lltok_find_local(self, kind_at(self, token), token_text(entity_of(self), token),
                            token_length(entity_of(self), token));
}

/// The first token of this kind in the span, or else the whole span.
struct span lltok_find_word(const struct view *self, struct span span, lltok_kind word);

/// No release before this one reads the module.
llvm_release lltok_first_release(struct ir *ir);

/// Whether the module writes `i8*` and not `ptr`.
bool lltok_has_typed_pointers(struct ir *ir);

#endif
