// The machine behind terms.h. Each step reads some tokens and says which step comes next. A term
// with parts pushes a frame, whose function is called again after each part.
#ifndef LLTOK_SYNTAX_TERM_STEPS_H
#define LLTOK_SYNTAX_TERM_STEPS_H

#include "lex/kinds/classes.h"
#include "syntax/terms.h"

enum step { FAILED, READ_TYPE, READ_SUFFIX, READ_TYPED_VALUE, READ_VALUE, READ_METADATA, RESUME };

struct frame;
typedef enum step frame_function(struct term_parser *self, struct frame *frame);

struct frame {
    frame_function *resume;
    struct term term;
    uint64_t seen_fields;
};

ALWAYS_INLINE uint32_t here(const struct term_parser *self) {
    return (uint32_t)(self->at - self->entity->token_kind);
}

ALWAYS_INLINE bool accept(struct term_parser *self, lltok_kind kind) {
    bool is_there = *self->at == kind;
    self->at += is_there;
    return is_there;
}

static inline enum step refuse(struct term_parser *self, unsigned wanted) {
    self->error = (struct syntax_error){here(self), LLTOK_NONE, (uint16_t)wanted};
    return FAILED;
}

ALWAYS_INLINE bool require_as(struct term_parser *self, lltok_kind kind, unsigned wanted) {
    return accept(self, kind) || refuse(self, wanted) != FAILED;
}

ALWAYS_INLINE bool require(struct term_parser *self, lltok_kind kind) {
    return require_as(self, kind, kind);
}

static inline void note_old_syntax(struct term_parser *self, llvm_release last) {
    if (!self->old_release || last < self->old_release) {
        self->old_release = last;
        self->old_token = here(self);
    }
}

/// A term that starts at the next token.
ALWAYS_INLINE struct term start_term(const struct term_parser *self, enum term_kind kind) {
    return (struct term){
        .kind = (uint8_t)kind, .word = *self->at, .first = here(self), .token = here(self)};
}

/// Reports a term that ends before the next token, and returns the step after it.
ALWAYS_INLINE enum step finish_term(struct term_parser *self, struct term term) {
    term.end = here(self);
    if (self->reported >> term.kind & 1)
        self->on_term(self->context, &term);
    if (term.kind > TERM_TARGET_TYPE)
        return RESUME;
    self->type_start = self->entity->token_kind + term.first;
    return READ_SUFFIX;
}

ALWAYS_INLINE enum step read_leaf(struct term_parser *self, enum term_kind kind) {
    struct term term = start_term(self, kind);
    self->at++;
    return finish_term(self, term);
}

/// NULL if there is none. It lasts until the next push.
ALWAYS_INLINE struct frame *top_frame(const struct term_parser *self) {
    size_t count = ITEM_COUNT(struct frame, self->frames);
    return count > 0 ? &ITEMS(struct frame, self->frames)[count - 1] : NULL;
}

/// Returns `next`, unless memory is short or the frame would be too deep.
ALWAYS_INLINE enum step push_frame(struct term_parser *self, frame_function *resume,
                                   struct term term, enum step next) {
    struct frame frame = {resume, term, 0};
    if (UNLIKELY(self->deepest) && ITEM_COUNT(struct frame, self->frames) > self->deepest)
        return refuse(self, WANT_VALUE);
    self->out_of_memory |= !buffer_append(&self->frames, &frame, sizeof frame);
    return self->out_of_memory ? FAILED : next;
}

ALWAYS_INLINE struct term pop_frame(struct term_parser *self) {
    struct term term = top_frame(self)->term;
    self->frames.size -= sizeof(struct frame);
    return term;
}

/// Ends the top frame's term at its closing bracket, which a `>` follows if it is packed.
enum step lltok_close_term(struct term_parser *self, lltok_kind closer);

enum step lltok_step_into_type(struct term_parser *self);
enum step lltok_step_into_suffix(struct term_parser *self);
enum step lltok_step_into_value(struct term_parser *self);
enum step lltok_step_into_metadata(struct term_parser *self);
enum step lltok_step_into_node(struct term_parser *self, bool is_named);

/// Whether the value that comes next is an operand of metadata that can be a local.
bool lltok_may_be_local(struct term_parser *self);

#endif
