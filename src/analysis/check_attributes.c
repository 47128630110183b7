#include "analysis/rules.h"
#include "ir/attributes.h"
#include "ir/constants.h"
#include "ir/types.h"

/// Bits of a set's memo, which spare looking at it twice.
enum {
    IS_SOUND_FOR_VALUES = FIRST_FREE_ATTRIBUTES_BIT,
    IS_SOUND_FOR_FUNCTIONS = FIRST_FREE_ATTRIBUTES_BIT << 1,
    /// One of its attributes has rules that depend on more than its own value's kind of type.
    NEEDS_CONTEXT = FIRST_FREE_ATTRIBUTES_BIT << 2,
};

/// A set, and the tokens that gave it.
struct written_set {
    ir_id id;
    struct span span;
};

static const struct item *attribute_in(const struct view *view, struct written_set set,
                                       lltok_kind word) {
    const ir_id attribute = lltok_find_attribute(view->ir, set.id, word);
    return attribute ? item_at(view->ir, attribute) : NULL;
}

static void refuse(struct view *view, struct written_set set, lltok_kind word, const char *cause) {
    lltok_complain(view, RULE_ATTRIBUTE, lltok_find_word(view, set.span, word), "%w %s", word,
                   cause);
}

// A set by itself.

static void check_pairs(struct view *view, struct written_set set) {
    static const lltok_kind PAIRS[][2] = {
        {LLTOK_WORD_zeroext, LLTOK_WORD_signext},       {LLTOK_WORD_readnone, LLTOK_WORD_readonly},
        {LLTOK_WORD_readnone, LLTOK_WORD_writeonly},    {LLTOK_WORD_readonly, LLTOK_WORD_writeonly},
        {LLTOK_WORD_writable, LLTOK_WORD_readnone},     {LLTOK_WORD_writable, LLTOK_WORD_readonly},
        {LLTOK_WORD_inalloca, LLTOK_WORD_readonly},     {LLTOK_WORD_sret, LLTOK_WORD_returned},
        {LLTOK_WORD_noinline, LLTOK_WORD_alwaysinline}, {LLTOK_WORD_optnone, LLTOK_WORD_optsize},
        {LLTOK_WORD_optnone, LLTOK_WORD_minsize},       {LLTOK_WORD_optnone, LLTOK_WORD_optdebug},
        {LLTOK_WORD_optdebug, LLTOK_WORD_optsize},      {LLTOK_WORD_optdebug, LLTOK_WORD_minsize},
    };
    // Each is a way to pass a value, and only the last two go together.
    static const lltok_kind WAYS[] = {
        LLTOK_WORD_byval, LLTOK_WORD_byref, LLTOK_WORD_inalloca, LLTOK_WORD_preallocated,
        LLTOK_WORD_nest,  LLTOK_WORD_sret,  LLTOK_WORD_inreg};
    static const char FORMAT[] = "%w and %w cannot go together";
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        if (attribute_in(view, set, PAIRS[i][0]) && attribute_in(view, set, PAIRS[i][1]))
            lltok_complain(view, RULE_ATTRIBUTE, lltok_find_word(view, set.span, PAIRS[i][1]),
                           FORMAT, PAIRS[i][0], PAIRS[i][1]);
    for (size_t i = 0; i + 2 < COUNT_OF(WAYS); i++)
        for (size_t j = i + 1; j < COUNT_OF(WAYS) && attribute_in(view, set, WAYS[i]); j++)
            if (attribute_in(view, set, WAYS[j]))
                lltok_complain(view, RULE_ATTRIBUTE, lltok_find_word(view, set.span, WAYS[j]),
                               FORMAT, WAYS[i], WAYS[j]);
}

static bool is_power_of_two(uint64_t number) {
    return number > 0 && (number & (number - 1)) == 0;
}

/// NULL if there is none.
static const char *fault_of_argument(struct ir *ir, ir_id id) {
    const struct item *attribute = item_at(ir, id);
    const uint64_t number = number_of(attribute);
    const uint32_t low = (uint32_t)number, high = (uint32_t)(number >> 32);
    switch (attribute->word) {
    case LLTOK_WORD_align:
    case LLTOK_WORD_alignstack:
        return is_power_of_two(number) && number <= UINT64_C(1) << 32
                   ? NULL
                   : "needs a power of two up to 4294967296";
    case LLTOK_WORD_dereferenceable:
    case LLTOK_WORD_dereferenceable_or_null:
    case LLTOK_WORD_nofpclass:
        return number > 0 ? NULL : "needs a number above 0";
    case LLTOK_WORD_vscale_range:
        return is_power_of_two(low) && (high == 0 || (is_power_of_two(high) && high >= low))
                   ? NULL
                   : "needs powers of two, the lower first";
    case LLTOK_WORD_allocsize:
        return low != high ? NULL : "needs two different parameters";
    case LLTOK_WORD_range:
        return attribute->parts[0] != attribute->parts[1] ||
                       tag_at(ir, attribute->parts[0]) <= CONSTANT_ZERO
                   ? NULL
                   : "needs two different bounds";
    case LLTOK_WORD_byval:
    case LLTOK_WORD_byref:
    case LLTOK_WORD_inalloca:
    case LLTOK_WORD_preallocated:
        return is_sized(ir, attribute->type) ? NULL : "needs a type that has a size";
    default:
        return NULL;
    }
}

static bool needs_context(lltok_kind word) {
    return word == LLTOK_WORD_range || word == LLTOK_WORD_sret || word == LLTOK_WORD_returned ||
           word == LLTOK_WORD_nest || word == LLTOK_WORD_swiftself ||
           word == LLTOK_WORD_swiftasync || word == LLTOK_WORD_swifterror ||
           word == LLTOK_WORD_inalloca || word == LLTOK_WORD_immarg ||
           word == LLTOK_WORD_elementtype || word == LLTOK_WORD_allocsize ||
           word == LLTOK_WORD_builtin || word == LLTOK_WORD_jumptable;
}

static void check_string(struct view *view, struct written_set set, const struct item *attribute) {
    static const char *const FRAME_POINTERS[] = {"all", "non-leaf", "non-leaf-no-reserve", "none",
                                                 "reserved"};
    if (!is_string(view->ir, attribute->parts[0], "frame-pointer"))
        return;
    for (size_t i = 0; i < COUNT_OF(FRAME_POINTERS); i++)
        if (attribute->count > 1 && is_string(view->ir, attribute->parts[1], FRAME_POINTERS[i]))
            return;
    lltok_complain(view, RULE_ATTRIBUTE, set.span,
                   "\"frame-pointer\" must be \"all\", \"non-leaf\", \"none\" or \"reserved\"");
}

static uint32_t check_new_set(struct view *view, struct written_set set, uint32_t soundness) {
    struct ir *ir = view->ir;
    const uint32_t error_count = view->error_count;
    uint32_t memo = 0;
    check_pairs(view, set);
    for (uint32_t i = 0; i < item_at(ir, set.id)->count; i++) {
        const ir_id attribute = item_at(ir, set.id)->parts[i];
        const lltok_kind word = item_at(ir, attribute)->word;
        const char *fault = fault_of_argument(ir, attribute);
        if (fault)
            refuse(view, set, word, fault);
        if (word == LLTOK_KIND_STRING_LITERAL && soundness == IS_SOUND_FOR_FUNCTIONS)
            check_string(view, set, item_at(ir, attribute));
        memo |= needs_context(word) ? NEEDS_CONTEXT : 0;
    }
    if (attribute_in(view, set, LLTOK_WORD_optnone) &&
        !attribute_in(view, set, LLTOK_WORD_noinline))
        refuse(view, set, LLTOK_WORD_optnone, "needs 'noinline' beside it");
    return item_at(ir, set.id)->memo |= memo | (view->error_count == error_count ? soundness : 0);
}

/// Returns its memo.
ALWAYS_INLINE uint32_t check_set(struct view *view, struct written_set set, uint32_t soundness) {
    const uint32_t memo = item_at(view->ir, set.id)->memo;
    return !set.id || LIKELY(memo & soundness) ? memo : check_new_set(view, set, soundness);
}

// Against types.

ALWAYS_INLINE uint32_t needs_met_by(const struct ir *ir, ir_id type) {
    if (type == ir->word_types[LLTOK_WORD_ptr]) // Most values with attributes.
        return NEEDS_VALUE | NEEDS_POINTERS | NEEDS_POINTER;
    const uint32_t scalar = is_vector(ir, type) ? 0 : UINT32_MAX;
    ir_id element = type;
    if (tag_at(ir, element) == TYPE_STRUCT && item_at(ir, element)->count > 0)
        element = item_at(ir, element)->parts[0];
    while (tag_at(ir, element) == TYPE_ARRAY)
        element = item_at(ir, element)->parts[0];
    return (tag_at(ir, type) == TYPE_VOID ? 0 : NEEDS_VALUE) |
           (has_lanes_of(ir, type, CLASS_INTEGER | CLASS_BYTE)
                ? NEEDS_INTEGERS | (NEEDS_INTEGER & scalar)
                : 0) |
           (has_lanes_of(ir, type, CLASS_POINTER) ? NEEDS_POINTERS | (NEEDS_POINTER & scalar) : 0) |
           (has_lanes_of(ir, element, CLASS_FLOAT) ? NEEDS_FLOATS : 0);
}

static void refuse_type(struct view *view, struct written_set set, ir_id type, uint32_t unmet) {
    const struct item *all = item_at(view->ir, set.id);
    for (uint32_t i = 0; i < all->count; i++) {
        const lltok_kind word = item_at(view->ir, all->parts[i])->word;
        const uint32_t need = lltok_need_of_attribute(word) & unmet;
        if (need)
            lltok_complain(view, RULE_ATTRIBUTE, lltok_find_word(view, set.span, word),
                           "%w is for %s, not for %t", word,
                           need == NEEDS_VALUE      ? "values"
                           : need <= NEEDS_INTEGERS ? "integers"
                           : need <= NEEDS_POINTERS ? "pointers"
                                                    : "floats",
                           type);
    }
}

/// Returns whether the set has rules that need more context.
ALWAYS_INLINE bool check_value(struct view *view, struct written_set set, ir_id type) {
    if (!set.id)
        return false;
    const uint32_t memo = check_set(view, set, IS_SOUND_FOR_VALUES);
    const uint32_t unmet = memo & ALL_NEEDS & ~needs_met_by(view->ir, type);
    if (UNLIKELY(unmet))
        refuse_type(view, set, type, unmet);
    const struct item *range =
        memo & NEEDS_CONTEXT ? attribute_in(view, set, LLTOK_WORD_range) : NULL;
    if (range && !types_agree(view->ir, range->type, lane_type(view->ir, type)))
        lltok_complain(view, RULE_ATTRIBUTE, lltok_find_word(view, set.span, LLTOK_WORD_range),
                       "the range has type %t, but its value has type %t", range->type, type);
    return memo & NEEDS_CONTEXT;
}

// Against the whole signature.

/// `seen` has a bit for each attribute that only one parameter can have.
static void check_parameter(struct checker *self, const struct signature *signature, uint32_t index,
                            struct written_set set, uint32_t *seen) {
    static const lltok_kind SINGLE[] = {LLTOK_WORD_sret,       LLTOK_WORD_returned,
                                        LLTOK_WORD_nest,       LLTOK_WORD_swiftself,
                                        LLTOK_WORD_swiftasync, LLTOK_WORD_swifterror};
    struct view *view = self->view;
    const struct ir *ir = view->ir;
    const ir_id type = self->function.operands[signature->first_operand + index].type,
                result = signature->result_type;
    const bool is_of_intrinsic = is_intrinsic(ir, signature->function);
    for (size_t i = 0; i < COUNT_OF(SINGLE); i++) {
        if (attribute_in(view, set, SINGLE[i]) && *seen >> i & 1)
            refuse(view, set, SINGLE[i], "can be on only one parameter");
        *seen |= (attribute_in(view, set, SINGLE[i]) ? 1U : 0U) << i;
    }
    if (attribute_in(view, set, LLTOK_WORD_sret) && index > 1 && !is_of_intrinsic)
        refuse(view, set, LLTOK_WORD_sret, "can only be on the first or the second parameter");
    if (attribute_in(view, set, LLTOK_WORD_sret) && index == 0 && !signature->is_call && result &&
        tag_at(ir, result) != TYPE_VOID)
        refuse(view, set, LLTOK_WORD_sret, "is only for a function that returns 'void'");
    if (attribute_in(view, set, LLTOK_WORD_returned) && !types_agree(ir, type, result) &&
        !(is_vector(ir, type) && is_vector(ir, result) &&
          lltok_bits_of_type(ir, type) == lltok_bits_of_type(ir, result)))
        refuse(view, set, LLTOK_WORD_returned,
               "is only for a parameter that has the result's type");
    if (attribute_in(view, set, LLTOK_WORD_inalloca) && index + 1 < signature->count)
        refuse(view, set, LLTOK_WORD_inalloca, "can only be on the last parameter");
    if (attribute_in(view, set, LLTOK_WORD_immarg) && !is_of_intrinsic)
        refuse(view, set, LLTOK_WORD_immarg, "is only for intrinsics");
    if (attribute_in(view, set, LLTOK_WORD_elementtype) && !is_of_intrinsic &&
        !signature->is_assembly)
        refuse(view, set, LLTOK_WORD_elementtype,
               "is only for calls of intrinsics and of assembly");
}

static void check_function_set(struct checker *self, const struct signature *signature,
                               struct written_set set) {
    struct view *view = self->view;
    const struct item *sizes = attribute_in(view, set, LLTOK_WORD_allocsize);
    for (int shift = 0; sizes && shift <= 32; shift += 32) {
        const uint32_t index = (uint32_t)(number_of(sizes) >> shift);
        if (index != UINT32_MAX &&
            (index >= signature->count ||
             !is_scalar_of(view->ir, self->function.operands[signature->first_operand + index].type,
                           CLASS_INTEGER)))
            refuse(view, set, LLTOK_WORD_allocsize,
                   "must give the indexes of parameters that are integers");
    }
    if (signature->is_call)
        return;
    if (attribute_in(view, set, LLTOK_WORD_builtin))
        refuse(view, set, LLTOK_WORD_builtin, "is only for calls");
    const struct property *address = property_in(signature->properties, PROPERTY_UNNAMED_ADDRESS);
    if (attribute_in(view, set, LLTOK_WORD_jumptable) &&
        (!address || kind_at(view, address->first) != LLTOK_WORD_unnamed_addr))
        refuse(view, set, LLTOK_WORD_jumptable, "needs 'unnamed_addr'");
}

ALWAYS_INLINE struct written_set set_of_property(struct view *view,
                                                 const struct signature *signature, uint8_t role,
                                                 enum attribute_place place) {
    const struct property *property = property_in(signature->properties, role);
    const struct span span = property ? span_of_property(property) : (struct span){0};
    return (struct written_set){attributes_at(view, span, place), span};
}

void lltok_check_attributes(struct checker *self, const struct signature *signature) {
    struct view *view = self->view;
    const struct written_set result =
        set_of_property(view, signature, PROPERTY_RESULT_ATTRIBUTES, ON_RESULT);
    const struct written_set own =
        set_of_property(view, signature, PROPERTY_ATTRIBUTES, ON_FUNCTION);
    // LLVM replaces those of the intrinsics that it knows.
    if (!signature->is_call && is_intrinsic(view->ir, signature->function))
        return;
    check_value(view, result, signature->result_type);
    uint32_t seen = 0;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct span span = span_of_attributes(view, signature->first_operand + i);
        const struct written_set set = {attributes_at(view, span, ON_PARAMETER), span};
        if (UNLIKELY(
                check_value(view, set, self->function.operands[signature->first_operand + i].type)))
            check_parameter(self, signature, i, set, &seen);
    }
    if (check_set(view, own, IS_SOUND_FOR_FUNCTIONS) & NEEDS_CONTEXT)
        check_function_set(self, signature, own);
}
