// The words before an instruction's types and operands, in the nested spelling.
#include "tools/match/nested.h"

static bool does_not_compare(lltok_kind opcode) {
    return shape_of_opcode(opcode) != SHAPE_COMPARE;
}

static bool is_predicate(const struct parser *self, const struct node *node) {
    for (lltok_kind opcode = 0; (opcode = next_opcode(node, opcode));)
        if (!does_not_compare(opcode) && lltok_takes_predicate(opcode, peek(self)))
            return true;
    return false;
}

static bool read_predicates(struct parser *self, struct node *node) {
    do {
        if (!is_predicate(self, node))
            return REFUSE(self, "expected a predicate of this opcode");
        lltok_add_predicate(node, self->kinds[self->at++]);
    } while (take(self, LLTOK_KIND_BAR));
    return true;
}

static bool is_flag_of(const struct node *node, lltok_kind word) {
    return lltok_flag_of(word) == FLAG_OPERATION
               ? has_kind(&node->opcodes, LLTOK_WORD_atomicrmw) && !node->flags.operation
               : lltok_flag_of(word);
}

/// `!nsw` is one token, as the name of metadata would be.
static bool read_absent_flags(struct parser *self, struct node *node) {
    for (; peek(self) == LLTOK_KIND_METADATA_NAME; self->at++) {
        struct flag_set flags = {0};
        if (!add_flag(&flags, lltok_kind_spelled(token_text(self->entity, self->at) + 1,
                                                 token_length(self->entity, self->at) - 1)))
            return REFUSE(self, "expected a flag after `!`, as in `!nsw`");
        if (node->absent_count == MOST_ABSENT_FLAGS)
            return REFUSE(self, "an instruction can rule out at most %d flags", MOST_ABSENT_FLAGS);
        node->absent_flags[node->absent_count++] = flags;
    }
    return true;
}

/// In `icmp P X, Y`, the first variable is the predicate.
static bool read_predicate_variable(struct parser *self, struct node *node) {
    return node->has_predicates || any_opcode(node, does_not_compare) ||
           !is_variable(self, self->at) || names_type(self, self->at) || !precedes_operand(self) ||
           self->kinds[self->at + 1] == LLTOK_KIND_EQUAL ||
           lltok_make_binder(self->builder, &node->predicate_variable, self->at++,
                             LLTOK_VARIABLE_PREDICATE);
}

bool lltok_read_words(struct parser *self, struct node *node) {
    const uint32_t first = self->at;
    if (!read_absent_flags(self, node))
        return false;
    if (lltok_flag_of(peek(self)) & FLAGS_OF_TAIL)
        add_flag(&node->flags, self->kinds[self->at++]);
    do {
        if (!lltok_add_opcode(self->builder, node, self->at++))
            return false;
    } while (take(self, LLTOK_KIND_BAR));
    for (lltok_kind kind; (kind = peek(self));) {
        if (kind == LLTOK_KIND_METADATA_NAME) {
            if (!read_absent_flags(self, node))
                return false;
        } else if (is_flag_of(node, kind)) {
            add_flag(&node->flags, self->kinds[self->at++]);
        } else if (node->has_predicates ||
                   !(has_trait(kind, LLTOK_TRAIT_PREDICATE) || is_predicate(self, node))) {
            break;
        } else if (!read_predicates(self, node)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < node->absent_count; i++)
        if (includes_flags(node->flags, node->absent_flags[i]))
            return lltok_refuse(self->builder, first, self->at,
                                "a flag cannot be both present and absent");
    return read_predicate_variable(self, node);
}
