// The steps that read metadata.
#include "syntax/nodes.h"

#include "stream/entity/entity.h"
#include "syntax/fields.h"
#include "syntax/term_steps.h"

static enum step read_operand(struct term_parser *self) {
    return *self->at == LLTOK_WORD_null ? read_leaf(self, TERM_NO_NODE) : READ_METADATA;
}

static enum step resume_tuple(struct term_parser *self, struct frame *frame) {
    frame->term.count++;
    if (accept(self, LLTOK_KIND_COMMA))
        return read_operand(self);
    return lltok_close_term(self, frame->term.word == LLTOK_NODE_DIArgList
                                      ? LLTOK_KIND_RIGHT_PAREN
                                      : LLTOK_KIND_RIGHT_BRACE);
}

/// From the opening bracket.
static enum step start_tuple(struct term_parser *self, struct term term, lltok_kind opener) {
    if (!require(self, opener) || push_frame(self, resume_tuple, term, RESUME) == FAILED)
        return FAILED;
    return *self->at == opener + 1 ? lltok_close_term(self, *self->at) : read_operand(self);
}

bool lltok_may_be_local(struct term_parser *self) {
    const struct frame *frame = top_frame(self);
    if (self->frames.size == sizeof *frame)
        return true;
    if (frame->resume == resume_tuple && frame->term.word != LLTOK_NODE_DIArgList)
        note_old_syntax(self, LLVM_3(5));
    return frame->resume == resume_tuple;
}

ALWAYS_INLINE bool is_debug_word(lltok_kind kind) {
    return has_trait(kind, LLTOK_TRAIT_DEBUG_INFO) && part_of(kind) == PART_OTHER;
}

/// From the parenthesis.
static enum step read_expression(struct term_parser *self, struct term term) {
    if (!require(self, LLTOK_KIND_LEFT_PAREN))
        return FAILED;
    for (bool has_more = *self->at != LLTOK_KIND_RIGHT_PAREN; has_more; term.count++) {
        if (*self->at != LLTOK_KIND_INTEGER_LITERAL && *self->at != LLTOK_KIND_DWARF_OPERATION &&
            *self->at != LLTOK_KIND_DWARF_ENCODING)
            return refuse(self, WANT_FIELD_VALUE);
        read_leaf(self, *self->at == LLTOK_KIND_INTEGER_LITERAL ? TERM_NUMBER : TERM_WORDS);
        has_more = accept(self, LLTOK_KIND_COMMA);
    }
    return require(self, LLTOK_KIND_RIGHT_PAREN) ? finish_term(self, term) : FAILED;
}

static enum step read_words(struct term_parser *self) {
    struct term term = start_term(self, TERM_WORDS);
    do {
        if (!is_debug_word(*self->at) && *self->at != LLTOK_KIND_INTEGER_LITERAL)
            return refuse(self, WANT_FIELD_VALUE);
        self->at++;
    } while (accept(self, LLTOK_KIND_BAR));
    return finish_term(self, term);
}

ALWAYS_INLINE enum step read_field_value(struct term_parser *self, unsigned values) {
    const lltok_kind kind = *self->at;
    if (kind == LLTOK_KIND_METADATA_ID && values & FIELD_METADATA)
        return read_leaf(self, TERM_NODE_NAME);
    if (kind == LLTOK_KIND_INTEGER_LITERAL && values & FIELD_NUMBER &&
        self->at[1] != LLTOK_KIND_BAR)
        return read_leaf(self, TERM_NUMBER);
    if (kind == LLTOK_KIND_STRING_LITERAL && values & FIELD_STRING)
        return read_leaf(self, TERM_STRING);
    if ((kind == LLTOK_WORD_true || kind == LLTOK_WORD_false) && values & FIELD_TRUTH)
        return read_leaf(self, TERM_WORDS);
    if ((is_debug_word(kind) || kind == LLTOK_KIND_INTEGER_LITERAL) && values & FIELD_WORDS)
        return read_words(self);
    if (values & FIELD_LIST) {
        struct term list = start_term(self, TERM_NODE);
        list.word = NODE_TUPLE;
        return start_tuple(self, list, LLTOK_KIND_LEFT_BRACE);
    }
    if (values & FIELD_METADATA)
        return read_operand(self);
    return refuse(self, values == FIELD_NUMBER   ? WANT_NUMBER
                        : values == FIELD_STRING ? WANT_STRING
                                                 : WANT_FIELD_VALUE);
}

/// Whether the next token is a field of the node that it has not had yet.
ALWAYS_INLINE bool mark_field(struct term_parser *self, struct frame *frame,
                              const struct node_rule *rule) {
    size_t index = 0;
    while (rule->fields[index] && rule->fields[index] != *self->at)
        index++;
    if (!rule->fields[index])
        return *self->at == LLTOK_KIND_LABEL_NAME &&
               lltok_is_rare_field(token_text(self->entity, here(self)),
                                   token_length(self->entity, here(self)));
    bool is_new = !(frame->seen_fields >> index & 1);
    frame->seen_fields |= UINT64_C(1) << index;
    return is_new;
}

/// Most fields hold one token, so this loops over them without leaving.
static enum step resume_fields(struct term_parser *self, struct frame *frame) {
    const struct node_rule *rule = lltok_rule_of_node(frame->term.word);
    const size_t depth = self->frames.size;
    while (frame->term.count == 0 ? *self->at != LLTOK_KIND_RIGHT_PAREN
                                  : accept(self, LLTOK_KIND_COMMA)) {
        if (!mark_field(self, frame, rule))
            return refuse(self, WANT_FIELD);
        frame->term.count += 2;
        read_leaf(self, TERM_FIELD);
        const bool may_nest = self->at[-1] == LLTOK_FIELD_operands;
        enum step step = read_field_value(self, lltok_values_of_field(self->at[-1]));
        if (step != RESUME || may_nest || self->frames.size != depth)
            return step;
    }
    if (*self->at != LLTOK_KIND_RIGHT_PAREN)
        return refuse(self,
                      part_of(*self->at) == PART_LABEL ? LLTOK_KIND_COMMA : LLTOK_KIND_RIGHT_PAREN);
    uint64_t missing = low_ones(rule->required) & ~frame->seen_fields;
    return missing ? refuse(self, rule->fields[lowest_one(missing)])
                   : lltok_close_term(self, LLTOK_KIND_RIGHT_PAREN);
}

uint32_t lltok_find_field_value(const lltok_entity *node, lltok_kind field) {
    const lltok_kind *kinds = node->token_kind;
    for (uint32_t token = token_of_node(node) + 2; token < node->token_count; token++) {
        if (kinds[token] == LLTOK_KIND_LEFT_PAREN)
            return LLTOK_NONE;
        if (kinds[token] != field)
            continue;
        const lltok_kind next = kinds[token + 2];
        return next == LLTOK_KIND_COMMA || next == LLTOK_KIND_RIGHT_PAREN ? token + 1 : LLTOK_NONE;
    }
    return 0;
}

static enum step resume_named_node(struct term_parser *self, struct frame *frame) {
    if (frame->term.count == 0 ? *self->at == LLTOK_KIND_RIGHT_BRACE
                               : !accept(self, LLTOK_KIND_COMMA))
        return lltok_close_term(self, LLTOK_KIND_RIGHT_BRACE);
    frame->term.count++;
    return *self->at == LLTOK_KIND_METADATA_ID || *self->at == LLTOK_NODE_DIExpression
               ? READ_METADATA
               : refuse(self, WANT_NODE);
}

/// LLVM 3.5 wrote the type before each node.
static void skip_old_type(struct term_parser *self) {
    if (*self->at != LLTOK_WORD_metadata)
        return;
    note_old_syntax(self, LLVM_3(5));
    self->at++;
}

static bool is_old_location(const struct term_parser *self) {
    static const char NAME[] = "!MDLocation";
    return *self->at == LLTOK_KIND_METADATA_NAME &&
           token_length(self->entity, here(self)) == strlen(NAME) &&
           memcmp(token_text(self->entity, here(self)), NAME, strlen(NAME)) == 0;
}

enum step lltok_step_into_node(struct term_parser *self, bool is_named) {
    skip_old_type(self);
    struct term term = start_term(self, TERM_NODE);
    term.marks = !is_named && accept(self, LLTOK_WORD_distinct) ? TERM_IS_DISTINCT : 0;
    term.word = *self->at;
    term.token = here(self);
    if (is_named)
        return require(self, LLTOK_KIND_EXCLAIM) && require(self, LLTOK_KIND_LEFT_BRACE)
                   ? push_frame(self, resume_named_node, term, RESUME)
                   : FAILED;
    if (UNLIKELY(is_old_location(self))) {
        note_old_syntax(self, LLVM_3(6));
        term.word = LLTOK_NODE_DILocation;
    }
    if (term.word != NODE_TUPLE && term.word != LLTOK_NODE_DIArgList &&
        term.word != LLTOK_NODE_DIExpression && !lltok_rule_of_node(term.word))
        return refuse(self, WANT_NODE);
    self->at++;
    switch (term.word) {
    case NODE_TUPLE:
        return start_tuple(self, term, LLTOK_KIND_LEFT_BRACE);
    case LLTOK_NODE_DIArgList:
        return start_tuple(self, term, LLTOK_KIND_LEFT_PAREN);
    case LLTOK_NODE_DIExpression:
        return read_expression(self, term);
    default:
        return require(self, LLTOK_KIND_LEFT_PAREN) ? push_frame(self, resume_fields, term, RESUME)
                                                    : FAILED;
    }
}

enum step lltok_step_into_metadata(struct term_parser *self) {
    skip_old_type(self);
    if (*self->at == LLTOK_KIND_METADATA_ID)
        return read_leaf(self, TERM_NODE_NAME);
    if (*self->at == LLTOK_KIND_EXCLAIM && self->at[1] == LLTOK_KIND_STRING_LITERAL) {
        struct term term = start_term(self, TERM_STRING);
        self->at += 2;
        term.token++;
        return finish_term(self, term);
    }
    if (*self->at == LLTOK_KIND_EXCLAIM || part_of(*self->at) == PART_METADATA_NAME)
        return lltok_step_into_node(self, false);
    return part_of(*self->at) == PART_TYPE || part_of(*self->at) == PART_LOCAL ||
                   part_of(*self->at) == PART_OPENER
               ? READ_TYPED_VALUE
               : refuse(self, WANT_METADATA);
}
