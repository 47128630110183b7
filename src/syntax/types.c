// The steps that read types.
#include "syntax/term_steps.h"

/// Stores the token of its number or name, or LLTOK_NONE if there is none.
static bool read_address_space(struct term_parser *self, uint32_t *token) {
    *token = LLTOK_NONE;
    if (!accept(self, LLTOK_WORD_addrspace))
        return true;
    *token = here(self) + 1;
    return require(self, LLTOK_KIND_LEFT_PAREN) &&
           (accept(self, LLTOK_KIND_STRING_LITERAL) ||
            require_as(self, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER)) &&
           require(self, LLTOK_KIND_RIGHT_PAREN);
}

static bool starts_struct(const lltok_kind *at) {
    return at[*at == LLTOK_KIND_LESS] == LLTOK_KIND_LEFT_BRACE;
}

bool lltok_defines_struct(const lltok_entity *type) {
    const lltok_kind *body = type->token_kind + 3;
    return *body == LLTOK_WORD_opaque || starts_struct(body);
}

static enum step resume_struct(struct term_parser *self, struct frame *frame) {
    frame->term.count++;
    return accept(self, LLTOK_KIND_COMMA) ? READ_TYPE
                                          : lltok_close_term(self, LLTOK_KIND_RIGHT_BRACE);
}

static enum step start_struct(struct term_parser *self) {
    struct term term = start_term(self, TERM_STRUCT_TYPE);
    term.marks = accept(self, LLTOK_KIND_LESS) ? TERM_IS_PACKED : 0;
    self->at++;
    if (push_frame(self, resume_struct, term, READ_TYPE) == FAILED)
        return FAILED;
    return *self->at == LLTOK_KIND_RIGHT_BRACE ? lltok_close_term(self, *self->at) : READ_TYPE;
}

static enum step resume_sequence(struct term_parser *self, struct frame *frame) {
    return lltok_close_term(self, frame->term.word + 1);
}

static enum step start_sequence(struct term_parser *self, enum term_kind kind) {
    struct term term = start_term(self, kind);
    self->at++;
    if (kind == TERM_VECTOR_TYPE && accept(self, LLTOK_WORD_vscale)) {
        term.marks = TERM_IS_SCALABLE;
        if (!require(self, LLTOK_WORD_x))
            return FAILED;
    }
    term.token = here(self);
    term.count = 1;
    return require_as(self, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER) && require(self, LLTOK_WORD_x)
               ? push_frame(self, resume_sequence, term, READ_TYPE)
               : FAILED;
}

static enum step resume_target(struct term_parser *self, struct frame *frame) {
    for (; accept(self, LLTOK_KIND_COMMA); frame->term.count++) {
        if (*self->at == LLTOK_KIND_INTEGER_LITERAL) {
            read_leaf(self, TERM_NUMBER);
        } else if (frame->term.count > frame->term.extra) {
            return refuse(self, WANT_NUMBER);
        } else {
            frame->term.extra = ++frame->term.count;
            return READ_TYPE;
        }
    }
    return lltok_close_term(self, LLTOK_KIND_RIGHT_PAREN);
}

static enum step start_target(struct term_parser *self) {
    struct term term = start_term(self, TERM_TARGET_TYPE);
    self->at++;
    term.token += 2;
    return require(self, LLTOK_KIND_LEFT_PAREN) &&
                   require_as(self, LLTOK_KIND_STRING_LITERAL, WANT_STRING)
               ? push_frame(self, resume_target, term, RESUME)
               : FAILED;
}

enum step lltok_step_into_type(struct term_parser *self) {
    switch (*self->at) {
    case LLTOK_WORD_ptr: {
        struct term term = start_term(self, TERM_POINTER);
        self->at++;
        return read_address_space(self, &term.token) ? finish_term(self, term) : FAILED;
    }
    case LLTOK_KIND_LOCAL_NAME:
    case LLTOK_KIND_LOCAL_ID:
        return read_leaf(self, TERM_NAMED_TYPE);
    case LLTOK_KIND_LEFT_BRACE:
        return start_struct(self);
    case LLTOK_KIND_LEFT_BRACKET:
        return start_sequence(self, TERM_ARRAY_TYPE);
    case LLTOK_KIND_LESS:
        return starts_struct(self->at) ? start_struct(self)
                                       : start_sequence(self, TERM_VECTOR_TYPE);
    case LLTOK_WORD_target:
        return start_target(self);
    default:
        return has_trait(*self->at, LLTOK_TRAIT_TYPE) ? read_leaf(self, TERM_WORD_TYPE)
                                                      : refuse(self, WANT_TYPE);
    }
}

static enum step read_parameter_type(struct term_parser *self, struct frame *frame) {
    if (!accept(self, LLTOK_KIND_ELLIPSIS))
        return READ_TYPE;
    frame->term.marks = TERM_IS_VARIADIC;
    return lltok_close_term(self, LLTOK_KIND_RIGHT_PAREN);
}

static enum step resume_function(struct term_parser *self, struct frame *frame) {
    frame->term.count++;
    return accept(self, LLTOK_KIND_COMMA) ? read_parameter_type(self, frame)
                                          : lltok_close_term(self, LLTOK_KIND_RIGHT_PAREN);
}

enum step lltok_step_into_suffix(struct term_parser *self) {
    if (*self->at != LLTOK_KIND_STAR && *self->at != LLTOK_WORD_addrspace &&
        *self->at != LLTOK_KIND_LEFT_PAREN)
        return RESUME;
    struct term term = start_term(self, TERM_POINTER_TO);
    term.first = (uint32_t)(self->type_start - self->entity->token_kind);
    term.count = 1;
    if (!accept(self, LLTOK_KIND_LEFT_PAREN))
        return read_address_space(self, &term.token) && require(self, LLTOK_KIND_STAR)
                   ? finish_term(self, term)
                   : FAILED;
    term.kind = TERM_FUNCTION_TYPE;
    if (push_frame(self, resume_function, term, READ_TYPE) == FAILED)
        return FAILED;
    return *self->at == LLTOK_KIND_RIGHT_PAREN ? lltok_close_term(self, *self->at)
                                               : read_parameter_type(self, top_frame(self));
}
