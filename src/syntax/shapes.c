#include "syntax/shapes.h"

#include "stream/outline/roles.h"

ALWAYS_INLINE const lltok_kind *read_comma(struct syntax *self, const lltok_kind *at) {
    return expect(self, at, LLTOK_KIND_COMMA);
}

ALWAYS_INLINE const lltok_kind *read_untyped(struct syntax *self, const lltok_kind *at,
                                             struct range type, uint8_t role) {
    return at ? read_value(self, at, type, role, LLTOK_NAME_LOCAL) : NULL;
}

ALWAYS_INLINE const lltok_kind *read_typed(struct syntax *self, const lltok_kind *at) {
    return at ? read_typed_value(self, at, LLTOK_OPERAND_VALUE) : NULL;
}

ALWAYS_INLINE const lltok_kind *read_label(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, expect(self, at, LLTOK_WORD_label)};
    return read_untyped(self, type.end, type, LLTOK_OPERAND_BLOCK);
}

ALWAYS_INLINE const lltok_kind *read_lone_type(struct syntax *self, const lltok_kind *at) {
    const lltok_kind *end = at ? read_type(self, at) : NULL;
    if (end)
        add_type_operand(self, (struct range){at, end});
    return end;
}

/// Whether a comma is here, and is not that before an attachment.
ALWAYS_INLINE bool has_more(const lltok_kind *at) {
    return at && *at == LLTOK_KIND_COMMA && !starts_attachment(at + 1);
}

/// Words that a later release may put at the end of an instruction.
ALWAYS_INLINE const lltok_kind *read_unknown_words(struct syntax *self, const lltok_kind *at,
                                                   unsigned wanted) {
    while (at && is_unknown_word(at)) {
        fail(self, at, wanted);
        at = read_word(self, at);
    }
    return at;
}

// Lists.

static bool ends_item(const lltok_kind *at) {
    return *at == LLTOK_KIND_RIGHT_BRACE || *at == LLTOK_KIND_COMMA ||
           lltok_is_statement_boundary(at);
}

static const lltok_kind *read_any_item(struct syntax *self, const lltok_kind *at) {
    if (*at == LLTOK_WORD_align)
        return read_alignment(self, at);
    if (*at == LLTOK_WORD_addrspace)
        return lltok_read_address_space(self, at);
    if (*at == LLTOK_KIND_INTEGER_LITERAL)
        return read_untyped(self, at, (struct range){at, at}, LLTOK_OPERAND_INDEX);
    struct range type = {at, read_type(self, at)};
    if (!(at = type.end))
        return NULL;
    if (ends_item(at))
        add_type_operand(self, type);
    else
        at = read_untyped(self, at, type,
                          *type.first == LLTOK_WORD_label ? LLTOK_OPERAND_BLOCK
                                                          : LLTOK_OPERAND_VALUE);
    while (at && (has_trait(*at, LLTOK_TRAIT_ATOMIC) || is_unknown_word(at)))
        at = read_word(self, at);
    return at;
}

/// Types and typed values in any number, for an opcode whose operands we do not know.
static const lltok_kind *read_any_list(struct syntax *self, const lltok_kind *at) {
    if (ends_item(at))
        return at;
    while (has_more(at = read_any_item(self, at)))
        at++;
    return at;
}

static bool is_ordering(lltok_kind kind) {
    return kind == LLTOK_WORD_unordered || kind == LLTOK_WORD_monotonic ||
           kind == LLTOK_WORD_acquire || kind == LLTOK_WORD_release || kind == LLTOK_WORD_acq_rel ||
           kind == LLTOK_WORD_seq_cst;
}

static const lltok_kind *read_orderings(struct syntax *self, const lltok_kind *at, size_t count) {
    if (at && *at == LLTOK_WORD_singlethread) {
        at = read_word_as(self, at, PROPERTY_SCOPE);
    } else if (at && *at == LLTOK_WORD_syncscope) {
        const lltok_kind *end = expect(self, at + 1, LLTOK_KIND_LEFT_PAREN);
        end = expect_as(self, end, LLTOK_KIND_STRING_LITERAL, WANT_STRING);
        end = expect(self, end, LLTOK_KIND_RIGHT_PAREN);
        at = add_property(self, PROPERTY_SCOPE, (struct range){at, end}, at + 2);
    }
    for (size_t i = 0; i < count && at; i++) {
        if (is_ordering(*at))
            at = read_word_as(self, at, PROPERTY_ORDERING);
        else if (is_unknown_word(at))
            return read_unknown_words(self, at, WANT_ORDERING);
        else if (i > 0)
            add_old_syntax(self, at - 1, LLVM_3(4)); // `cmpxchg` had no ordering for failure.
        else
            return fail(self, at, WANT_ORDERING);
    }
    return at;
}

/// The type after the opcode. Up to LLVM 3.6, `load` and `getelementptr` had only their pointer's.
ALWAYS_INLINE const lltok_kind *read_type_and_pointer(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    if (type.end && *type.end == LLTOK_KIND_COMMA) {
        add_type_operand(self, type);
        return read_typed(self, type.end + 1);
    }
    bool may_be_pointer =
        type.end && (type.end[-1] == LLTOK_KIND_STAR || type.end[-1] == LLTOK_KIND_GREATER ||
                     part_of(*at) == PART_LOCAL);
    if (!may_be_pointer || part_of(*type.end) == PART_TYPE)
        return read_comma(self, type.end);
    add_old_syntax(self, at, LLVM_3(6));
    return read_untyped(self, type.end, type, LLTOK_OPERAND_VALUE);
}

ALWAYS_INLINE const lltok_kind *read_allocation(struct syntax *self, const lltok_kind *at) {
    if (has_more(at) && at[1] != LLTOK_WORD_align && at[1] != LLTOK_WORD_addrspace)
        at = read_typed(self, at + 1);
    if (has_more(at) && at[1] == LLTOK_WORD_align)
        at = read_alignment(self, at + 1);
    if (has_more(at) && at[1] == LLTOK_WORD_addrspace)
        at = lltok_read_address_space(self, at + 1);
    return at;
}

static const lltok_kind *read_indices(struct syntax *self, const lltok_kind *at) {
    do {
        at = read_comma(self, at);
        if (expect_as(self, at, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER))
            at = read_untyped(self, at, (struct range){at, at}, LLTOK_OPERAND_INDEX);
        else
            return NULL;
    } while (has_more(at));
    return at;
}

ALWAYS_INLINE const lltok_kind *read_list(struct syntax *self, const lltok_kind *at,
                                          const lltok_kind *opcode) {
    const struct opcode *rule = &lltok_opcodes[*opcode];
    const bool starts_with_label = *at == LLTOK_WORD_label;
    if (UNLIKELY(rule->then == THEN_ANYTHING))
        return read_any_list(self, at);
    if (rule->then == THEN_ALLOCATION)
        return read_allocation(self, read_lone_type(self, at));
    at = rule->starts_with_type ? read_type_and_pointer(self, at) : read_typed(self, at);
    for (size_t i = 1; i < rule->values; i++)
        at = read_typed(self, read_comma(self, at));
    switch (rule->then) {
    case THEN_ALIGNMENT:
        if (UNLIKELY((opcode[1] == LLTOK_WORD_atomic) | !(rule->flags & FLAG_ATOMIC)))
            at = read_orderings(self, at, rule->orderings);
        if (!has_more(at))
            return at;
        return at[1] == LLTOK_WORD_align ? read_alignment(self, at + 1)
                                         : fail(self, at + 1, WANT_ALIGNMENT);
    case THEN_VALUES:
        while (has_more(at))
            at = read_typed(self, at + 1);
        return at;
    case THEN_TARGETS:
        if (starts_with_label)
            return at;
        return read_label(self, read_comma(self, read_label(self, read_comma(self, at))));
    case THEN_INDICES:
        return read_indices(self, at);
    case THEN_TYPE:
        return read_lone_type(self, read_comma(self, at));
    default:
        return at;
    }
}

ALWAYS_INLINE const lltok_kind *read_pair(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    at = read_untyped(self, type.end, type, LLTOK_OPERAND_VALUE);
    return read_untyped(self, read_comma(self, at), type, LLTOK_OPERAND_VALUE);
}

static const lltok_kind *read_phi(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    if (type.end && *type.end != LLTOK_KIND_LEFT_BRACKET) // In a block without predecessors.
        return add_property(self, PROPERTY_TYPE, type, at);
    for (at = type.end;; at++) {
        at = expect(self, at, LLTOK_KIND_LEFT_BRACKET);
        at = read_comma(self, read_untyped(self, at, type, LLTOK_OPERAND_VALUE));
        at = read_untyped(self, at, (struct range){at, at}, LLTOK_OPERAND_BLOCK);
        at = expect(self, at, LLTOK_KIND_RIGHT_BRACKET);
        if (!has_more(at))
            return at;
    }
}

// Calls, and what else has operands in brackets.

ALWAYS_INLINE const lltok_kind *read_argument(struct syntax *self, const lltok_kind *at,
                                              uint8_t role) {
    struct range type = {at, read_type(self, at)};
    if (!type.end)
        return NULL;
    if (*at == LLTOK_WORD_metadata) {
        struct range value = {type.end, lltok_read_metadata(self, type.end)};
        if (value.end)
            add_operand(self, role, type, value, LLTOK_NONE);
        return value.end;
    }
    at = part_of(*type.end) == PART_LOCAL || role != LLTOK_OPERAND_ARGUMENT
             ? type.end
             : lltok_read_attributes(self, type.end, 0);
    return read_untyped(self, at, type, role);
}

/// From the opening bracket. A `musttail` call may end its arguments with `...`.
static const lltok_kind *read_arguments(struct syntax *self, const lltok_kind *at,
                                        lltok_kind opener, uint8_t role) {
    const lltok_kind closer = opener + 1;
    at = expect(self, at, opener);
    if (at && *at == closer)
        return at + 1;
    for (; at; at++) {
        if (UNLIKELY(*at == LLTOK_KIND_ELLIPSIS) && role == LLTOK_OPERAND_ARGUMENT)
            return expect(self, read_word_as(self, at, PROPERTY_ELLIPSIS), closer);
        at = role == LLTOK_OPERAND_BLOCK ? read_label(self, at) : read_argument(self, at, role);
        if (!at || *at != LLTOK_KIND_COMMA)
            break;
    }
    return expect_as(self, at, closer, at && lltok_starts_type(at) ? LLTOK_KIND_COMMA : closer);
}

static const lltok_kind *read_labels(struct syntax *self, const lltok_kind *at) {
    return read_arguments(self, at, LLTOK_KIND_LEFT_BRACKET, LLTOK_OPERAND_BLOCK);
}

static const lltok_kind *read_table(struct syntax *self, const lltok_kind *at, lltok_kind opcode) {
    at = read_comma(self, read_typed(self, at));
    if (opcode == LLTOK_WORD_indirectbr)
        return read_labels(self, at);
    at = expect(self, read_label(self, at), LLTOK_KIND_LEFT_BRACKET);
    while (at && *at != LLTOK_KIND_RIGHT_BRACKET && !lltok_is_statement_boundary(at))
        at = read_label(self, read_comma(self, read_typed(self, at)));
    return expect(self, at, LLTOK_KIND_RIGHT_BRACKET);
}

/// `[ "name"(ptr %a), ... ]`
static const lltok_kind *read_bundles(struct syntax *self, const lltok_kind *at) {
    do {
        if (!expect_as(self, ++at, LLTOK_KIND_STRING_LITERAL, WANT_STRING))
            return NULL;
        at = read_arguments(self, read_word_as(self, at, PROPERTY_BUNDLE), LLTOK_KIND_LEFT_PAREN,
                            LLTOK_OPERAND_BUNDLE);
    } while (at && *at == LLTOK_KIND_COMMA);
    return expect(self, at, LLTOK_KIND_RIGHT_BRACKET);
}

/// Gives the role of a callee to the global that casts wrap, among the names from `name` on.
static void find_cast_callee(struct syntax *self, struct range callee, uint32_t name) {
    struct role_finder finder = {.opcode = LLTOK_WORD_call};
    const lltok_kind *at = callee.first;
    while (at < callee.end && next_role(&finder, at) != ROLE_CAST_CALLEE)
        at++;
    for (; name < self->names.rows.count; name++)
        if (self->names.token[name] == token_at(self, at))
            self->names.role[name] = LLTOK_NAME_CALLEE;
}

static const lltok_kind *read_callee(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    if (!(at = type.end))
        return NULL;
    if (part_of(*at) == PART_GLOBAL) {
        add_name(self, at, LLTOK_NAME_CALLEE);
        add_operand(self, LLTOK_OPERAND_CALLEE, type, (struct range){at, at + 1}, LLTOK_NONE);
        return at + 1;
    }
    uint32_t first_name = self->names.rows.count;
    const lltok_kind *end = read_untyped(self, at, type, LLTOK_OPERAND_CALLEE);
    if (end && part_of(*at) == PART_OPERATOR)
        find_cast_callee(self, (struct range){at, end}, first_name);
    return end;
}

static const lltok_kind *read_unwind_label(struct syntax *self, const lltok_kind *at) {
    const struct range word = {at, expect(self, at, LLTOK_WORD_unwind)};
    return word.end ? read_label(self, add_property(self, PROPERTY_UNWIND, word, at)) : NULL;
}

static const lltok_kind *read_call(struct syntax *self, const lltok_kind *at, lltok_kind opcode) {
    if (part_of(*at) != PART_TYPE) {
        at = lltok_read_attributes(self, lltok_read_convention(self, at),
                                   PROPERTY_RESULT_ATTRIBUTES);
        at = lltok_read_address_space(self, at);
    }
    at = read_arguments(self, at ? read_callee(self, at) : NULL, LLTOK_KIND_LEFT_PAREN,
                        LLTOK_OPERAND_ARGUMENT);
    at = lltok_read_attributes(self, at, PROPERTY_ATTRIBUTES);
    if (at && *at == LLTOK_KIND_LEFT_BRACKET)
        at = read_bundles(self, at);
    if (opcode == LLTOK_WORD_call)
        return at;
    at = read_label(self, expect(self, at, LLTOK_WORD_to));
    return opcode == LLTOK_WORD_callbr ? read_labels(self, at) : read_unwind_label(self, at);
}

// Exceptions.

static const lltok_kind *read_landing_pad(struct syntax *self, const lltok_kind *at) {
    at = read_lone_type(self, at);
    if (at && *at == LLTOK_WORD_personality) {
        add_old_syntax(self, at, LLVM_3(6));
        at = read_typed(self, read_word_as(self, at, PROPERTY_PERSONALITY));
    }
    if (at && *at == LLTOK_WORD_cleanup)
        at = read_word_as(self, at, PROPERTY_CLAUSE);
    while (at && (*at == LLTOK_WORD_catch || *at == LLTOK_WORD_filter))
        at = read_typed(self, read_word_as(self, at, PROPERTY_CLAUSE));
    return read_unknown_words(self, at, WANT_CLAUSE);
}

/// `unwind label %a` or `unwind to caller`
static const lltok_kind *read_unwinding(struct syntax *self, const lltok_kind *at) {
    return at && at[0] == LLTOK_WORD_unwind && at[1] == LLTOK_WORD_to
               ? expect(self, at + 2, LLTOK_WORD_caller)
               : read_unwind_label(self, at);
}

static const lltok_kind *read_funclet(struct syntax *self, const lltok_kind *at,
                                      lltok_kind opcode) {
    bool returns = has_trait(opcode, LLTOK_TRAIT_NO_RESULT);
    at = expect(self, at, returns ? LLTOK_WORD_from : LLTOK_WORD_within);
    at = read_untyped(self, at, (struct range){at, at}, LLTOK_OPERAND_VALUE);
    switch (opcode) {
    case LLTOK_WORD_catchswitch:
        if (at && at[0] == LLTOK_KIND_LEFT_BRACKET && at[1] == LLTOK_KIND_RIGHT_BRACKET)
            fail(self, at + 1, LLTOK_WORD_label);
        return read_unwinding(self, read_labels(self, at));
    case LLTOK_WORD_cleanupret:
        return read_unwinding(self, at);
    case LLTOK_WORD_catchret:
        return read_label(self, expect(self, at, LLTOK_WORD_to));
    default:
        return read_arguments(self, at, LLTOK_KIND_LEFT_BRACKET, LLTOK_OPERAND_VALUE);
    }
}

// Whole statements.

static const lltok_kind *read_predicate(struct syntax *self, const lltok_kind *at,
                                        lltok_kind opcode) {
    unsigned wanted = opcode == LLTOK_WORD_icmp ? WANT_INTEGER_PREDICATE : WANT_FLOAT_PREDICATE;
    if (!has_trait(*at, LLTOK_TRAIT_PREDICATE) && *at != LLTOK_WORD_true && *at != LLTOK_WORD_false)
        return fail(self, at, wanted);
    if (self->is_detailed && !lltok_takes_predicate(opcode, *at))
        fail(self, at, wanted);
    self->predicate = *at;
    return read_pair(self, at + 1);
}

ALWAYS_INLINE const lltok_kind *read_operands(struct syntax *self, const lltok_kind *at,
                                              const lltok_kind *opcode) {
    switch (shape_of_opcode(*opcode)) {
    case SHAPE_COMPARE:
        return read_predicate(self, at, *opcode);
    case SHAPE_BINARY:
        return read_pair(self, at);
    case SHAPE_CAST:
        return read_lone_type(self, expect(self, read_typed(self, at), LLTOK_WORD_to));
    case SHAPE_RETURN:
        if (*at == LLTOK_WORD_void && !continues_type(at[1]))
            return read_lone_type(self, at);
        return read_typed(self, at);
    case SHAPE_CALL:
        return read_call(self, at, *opcode);
    case SHAPE_PHI:
        return read_phi(self, at);
    case SHAPE_TABLE:
        return read_table(self, at, *opcode);
    case SHAPE_LANDING_PAD:
        return read_landing_pad(self, at);
    case SHAPE_FUNCLET:
        return read_funclet(self, at, *opcode);
    case SHAPE_BARE:
        return *opcode == LLTOK_WORD_fence ? read_orderings(self, at, 1) : at;
    default:
        return read_list(self, at, opcode);
    }
}

void lltok_read_prefix(struct syntax *self, const lltok_kind *at) {
    uint32_t flag = lltok_flag_of(*at);
    if (*at == LLTOK_WORD_volatile && lltok_opcodes[at[1]].flags & FLAG_ATOMIC)
        add_old_syntax(self, at, LLVM_3(0));
    else if (!(flag & FLAGS_OF_TAIL))
        fail(self, at, WANT_INSTRUCTION);
    else if (at[1] != LLTOK_WORD_call)
        fail(self, at + 1, LLTOK_WORD_call);
    list_property(self, PROPERTY_FLAGS, (struct range){at, at + 1}, flag);
}

static void check_flags(struct syntax *self, const lltok_kind *opcode, const lltok_kind *end) {
    const uint32_t allowed = lltok_opcodes[*opcode].flags;
    const bool takes_operation = allowed & FLAG_OPERATION;
    uint32_t flags = 0;
    for (const lltok_kind *at = opcode + 1; at < end; at++) {
        uint32_t flag = lltok_flag_of(*at);
        bool is_misplaced = flag & FLAGS_IN_ORDER ? flags >= flag
                                                  : flags & flag & ~(uint32_t)FLAGS_FAST &&
                                                        *opcode != LLTOK_WORD_getelementptr;
        if (!(flag & allowed) || is_misplaced)
            fail(self, at,
                 takes_operation && !(flags & FLAG_OPERATION) ? WANT_OPERATION
                 : *opcode == LLTOK_WORD_icmp                 ? WANT_INTEGER_PREDICATE
                 : *opcode == LLTOK_WORD_fcmp                 ? WANT_FLOAT_PREDICATE
                                                              : WANT_OWN_FLAG);
        flags |= flag;
    }
    if (flags)
        list_property(self, PROPERTY_FLAGS, (struct range){opcode + 1, end}, flags);
    if (flags & FLAG_OPERATION)
        read_word_as(self, end - 1, PROPERTY_OPERATION);
    else if (takes_operation)
        fail(self, end, WANT_OPERATION);
}

/// For an opcode that no row of the table describes.
static void check_opcode(struct syntax *self, const lltok_kind *opcode) {
    if (*opcode == LLTOK_KIND_PLAIN_WORD)
        fail(self, opcode, WANT_INSTRUCTION);
    else if (*opcode != LLTOK_WORD_bitextract && *opcode != LLTOK_WORD_bitinsert)
        add_old_syntax(self, opcode, LLVM_3(0));
}

const lltok_kind *lltok_read_instruction(struct syntax *self, const lltok_kind *opcode) {
    const lltok_kind *at = opcode + 1;
    while (is_flag(*opcode, at))
        at++;
    if (self->is_detailed) {
        if (UNLIKELY(lltok_opcodes[*opcode].result == RESULT_UNKNOWN))
            check_opcode(self, opcode);
        else if ((at > opcode + 1) | (*opcode == LLTOK_WORD_atomicrmw))
            check_flags(self, opcode, at);
    }
    at = read_unknown_words(self, read_operands(self, at, opcode), WANT_END_OF_INSTRUCTION);
    while (at && *at == LLTOK_KIND_COMMA)
        at = starts_attachment(at + 1) ? lltok_read_attachment(self, at + 1)
                                       : fail(self, at + 1, WANT_ATTACHMENT);
    return at;
}
