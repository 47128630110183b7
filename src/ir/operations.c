#include "ir/operations.h"

#include "ir/constants.h"
#include "ir/report.h"

static const char *noun_of_classes(unsigned classes) {
    switch (classes & ~(unsigned)CLASS_BYTE) {
    case CLASS_INTEGER:
        return "an integer";
    case CLASS_FLOAT:
        return "a float";
    case CLASS_POINTER:
        return "a pointer";
    case CLASS_INTEGER | CLASS_POINTER:
        return "an integer or a pointer";
    default:
        return "an integer, a float or a pointer";
    }
}

bool lltok_refuse_class(struct view *view, lltok_kind opcode, struct value operand,
                        unsigned classes) {
    return lltok_complain(view, RULE_OPERAND_TYPE, operand.span, "%w needs %s here, not %t", opcode,
                          noun_of_classes(classes), operand.type);
}

bool lltok_require_type(struct view *view, lltok_kind opcode, struct value operand, ir_id type) {
    return types_agree(view->ir, operand.type, type) ||
           lltok_complain(view, RULE_OPERAND_TYPE, operand.span, "%w needs %t here, not %t", opcode,
                          type, operand.type);
}

static bool require_vector(struct view *view, lltok_kind opcode, struct value operand) {
    return is_vector(view->ir, operand.type) ||
           (operand.type && lltok_complain(view, RULE_OPERAND_TYPE, operand.span,
                                           "%w needs a vector here, not %t", opcode, operand.type));
}

// Casts.

static uint64_t address_space_of(const struct ir *ir, ir_id type) {
    return number_of(item_at(ir, lane_type(ir, type)));
}

static bool has_one_lane(const struct ir *ir, ir_id type) {
    return !is_vector(ir, type) || (number_of(item_at(ir, type)) == 1 && !item_at(ir, type)->marks);
}

static bool is_aggregate(const struct ir *ir, ir_id type) {
    return tag_at(ir, type) >= TYPE_ARRAY && tag_at(ir, type) <= TYPE_NAMED;
}

static bool is_scalable(const struct ir *ir, ir_id type) {
    return is_vector(ir, type) && item_at(ir, type)->marks;
}

/// NULL if there is none.
static const char *fault_of_bitcast(const struct ir *ir, ir_id from, ir_id to) {
    const bool is_from_pointer = has_lanes_of(ir, from, CLASS_POINTER);
    const bool is_to_pointer = has_lanes_of(ir, to, CLASS_POINTER);
    if (is_aggregate(ir, from) || is_aggregate(ir, to))
        return "it takes no arrays or structs";
    if (is_from_pointer != is_to_pointer)
        return has_lanes_of(ir, is_from_pointer ? to : from, CLASS_BYTE)
                   ? NULL
                   : "only one of them is a pointer";
    if (!is_from_pointer)
        return lltok_bits_of_type(ir, from) == lltok_bits_of_type(ir, to) &&
                       is_scalable(ir, from) == is_scalable(ir, to)
                   ? NULL
                   : "their sizes differ";
    if (address_space_of(ir, from) != address_space_of(ir, to))
        return "their address spaces differ";
    return lltok_have_same_lanes(ir, from, to) || (has_one_lane(ir, from) && has_one_lane(ir, to))
               ? NULL
               : "their numbers of elements differ";
}

static const char *fault_of_cast(const struct ir *ir, lltok_kind opcode, ir_id from, ir_id to) {
    if (opcode == LLTOK_WORD_bitcast)
        return fault_of_bitcast(ir, from, to);
    if (!lltok_have_same_lanes(ir, from, to))
        return "their numbers of elements differ";
    const uint64_t before = number_of(item_at(ir, lane_type(ir, from)));
    const uint64_t after = number_of(item_at(ir, lane_type(ir, to)));
    switch (opcode) {
    case LLTOK_WORD_trunc:
    case LLTOK_WORD_fptrunc:
        return after < before ? NULL : "the result must be narrower";
    case LLTOK_WORD_zext:
    case LLTOK_WORD_sext:
    case LLTOK_WORD_fpext:
        return after > before ? NULL : "the result must be wider";
    case LLTOK_WORD_addrspacecast:
        return after != before ? NULL : "their address spaces must differ";
    default:
        return NULL;
    }
}

static ir_id type_of_cast(struct view *view, lltok_kind opcode, struct value from,
                          struct value to) {
    const struct opcode *rule = &lltok_opcodes[opcode];
    if (!from.type || !to.type)
        return to.type;
    if (rule->from && !(has_lanes_of(view->ir, from.type, rule->from) &&
                        has_lanes_of(view->ir, to.type, rule->to)))
        return lltok_complain(view, RULE_INVALID_CAST, (struct span){from.span.first, to.span.end},
                              "%w makes %s of %s, not %t of %t", opcode, noun_of_classes(rule->to),
                              noun_of_classes(rule->from), to.type, from.type);
    const char *fault = fault_of_cast(view->ir, opcode, from.type, to.type);
    return fault ? lltok_complain(view, RULE_INVALID_CAST,
                                  (struct span){from.span.first, to.span.end},
                                  "%w cannot make %t of %t: %s", opcode, to.type, from.type, fault)
                 : to.type;
}

// Vectors.

static ir_id type_of_select(struct view *view, const struct value *operands) {
    struct ir *ir = view->ir;
    const ir_id type = operands[1].type, bit = ir->word_types[LLTOK_WORD_i1];
    const ir_id condition =
        is_vector(ir, operands[0].type) ? lltok_type_in_lanes_of(ir, bit, type) : bit;
    if (tag_at(ir, type) == TYPE_TOKEN)
        return lltok_complain(view, RULE_OPERAND_TYPE, operands[1].span,
                              "'select' takes no tokens");
    return lltok_require_type(view, LLTOK_WORD_select, operands[2], type) &&
                   lltok_require_type(view, LLTOK_WORD_select, operands[0], condition)
               ? type
               : NO_ID;
}

static bool is_lane_of_mask(const struct ir *ir, ir_id lane, uint64_t limit) {
    int64_t index = 0;
    return lltok_integer_of(ir, lane, &index)
               ? index >= 0 && (uint64_t)index < limit
               : !lane || tag_at(ir, lane) == CONSTANT_UNDEF || tag_at(ir, lane) == CONSTANT_POISON;
}

static bool is_mask(const struct ir *ir, struct value mask, uint64_t limit) {
    const struct item *constant = item_at(ir, mask.id);
    if (!mask.id || (constant->tag >= CONSTANT_ZERO && constant->tag <= CONSTANT_POISON))
        return true;
    bool fits = (constant->tag == CONSTANT_AGGREGATE || constant->tag == CONSTANT_SPLAT) &&
                !is_scalable(ir, mask.type);
    for (uint32_t i = 0; i < constant->count && fits; i++)
        fits = is_lane_of_mask(ir, constant->parts[i], limit);
    return fits;
}

static ir_id type_of_shuffle(struct view *view, const struct value *operands) {
    struct ir *ir = view->ir;
    const lltok_kind opcode = LLTOK_WORD_shufflevector;
    const struct value mask = operands[2];
    if (!require_vector(view, opcode, operands[0]) ||
        !lltok_require_type(view, opcode, operands[1], operands[0].type) ||
        !require_vector(view, opcode, mask))
        return NO_ID;
    if (lane_type(ir, mask.type) != ir->word_types[LLTOK_WORD_i32] ||
        is_scalable(ir, mask.type) != is_scalable(ir, operands[0].type))
        return lltok_complain(view, RULE_OPERAND_TYPE, mask.span,
                              "a mask of type %t cannot shuffle %t", mask.type, operands[0].type);
    const uint64_t limit = 2 * number_of(item_at(ir, operands[0].type));
    if (!is_mask(ir, mask, limit))
        return lltok_complain(view, RULE_INVALID_INDEX, mask.span,
                              "the mask must be a constant whose elements are below %U", limit);
    return lltok_type_in_lanes_of(ir, lane_type(ir, operands[0].type), mask.type);
}

// Members.

/// `index` is NULL if it is not known. An array's bounds count only if `is_bounded`.
static ir_id step_into(struct view *view, ir_id type, struct value at, const int64_t *index,
                       bool is_bounded) {
    const struct item *body = item_at(view->ir, lltok_body_of_type(view->ir, type));
    if (body->tag == TAG_UNKNOWN)
        return NO_ID;
    if (body->tag != TYPE_STRUCT && body->tag != TYPE_ARRAY &&
        (is_bounded || body->tag != TYPE_VECTOR))
        return lltok_complain(view, RULE_INVALID_INDEX, at.span, "%t has no members to index",
                              type);
    if (body->tag != TYPE_STRUCT && !is_bounded)
        return body->parts[0];
    const uint64_t count = body->tag == TYPE_STRUCT ? body->count : number_of(body);
    if (!index)
        return at.id ? lltok_complain(view, RULE_INVALID_INDEX, at.span,
                                      "an index into %t must be a constant 'i32'", type)
                     : NO_ID;
    if (*index < 0 || (uint64_t)*index >= count)
        return lltok_complain(view, RULE_INVALID_INDEX, at.span,
                              "an index into %t must be below %U", type, count);
    return body->parts[body->tag == TYPE_STRUCT ? *index : 0];
}

static ir_id type_of_member(struct view *view, ir_id type, const struct value *indices,
                            size_t count) {
    for (size_t i = 0; i < count && type; i++) {
        uint64_t index = 0;
        const int64_t known =
            lltok_number_at(view, indices[i].span.first, UINT32_MAX, &index) ? (int64_t)index : -1;
        type = step_into(view, type, indices[i], &known, true);
    }
    return type;
}

/// Stores an `i32`, or what a vector of them has in each lane.
static bool find_member_index(const struct ir *ir, struct value index, int64_t *number) {
    const struct item *constant = item_at(ir, index.id);
    *number = 0;
    return lane_type(ir, index.type) == ir->word_types[LLTOK_WORD_i32] &&
           (constant->tag == CONSTANT_ZERO ||
            lltok_integer_of(ir, constant->tag == CONSTANT_SPLAT ? constant->parts[0] : index.id,
                             number));
}

ir_id lltok_type_of_address(struct view *view, const struct value *source,
                            const struct value *operands, size_t count) {
    struct ir *ir = view->ir;
    const lltok_kind opcode = LLTOK_WORD_getelementptr;
    if (!require_class(view, opcode, operands[0], CLASS_POINTER, SCALAR_OR_VECTOR))
        return NO_ID;
    const ir_id pointee = pointee_of(ir, operands[0].type);
    const uint32_t error_count = view->error_count;
    ir_id shape = operands[0].type, type = source ? source->type : pointee;
    if (count > 1 && !is_sized(ir, type))
        return lltok_complain(view, RULE_OPERAND_TYPE, (source ? source : operands)->span,
                              "%w needs a type that has a size, not %t", opcode, type);
    for (size_t i = 1; i < count; i++) {
        if (!require_class(view, opcode, operands[i], CLASS_INTEGER, SCALAR_OR_VECTOR))
            return NO_ID;
        if (UNLIKELY(is_vector(ir, operands[i].type))) {
            if (is_vector(ir, shape) && !lltok_have_same_lanes(ir, shape, operands[i].type))
                return lltok_complain(view, RULE_OPERAND_TYPE, operands[i].span,
                                      "%t has other elements than %t before it", operands[i].type,
                                      shape);
            shape = operands[i].type;
        }
        int64_t index = 0;
        if (i > 1)
            type = step_into(view, type, operands[i],
                             find_member_index(ir, operands[i], &index) ? &index : NULL, false);
    }
    if (view->has_failed && view->error_count != error_count)
        return NO_ID;
    const ir_id pointer = pointee
                              ? typed_pointer_type(ir, type, address_space_of(ir, operands[0].type))
                              : lane_type(ir, operands[0].type);
    return lltok_type_in_lanes_of(ir, pointer, shape);
}

static ir_id type_of_listed_operation(struct view *view, lltok_kind opcode,
                                      const struct value *operands, size_t count) {
    const ir_id first = operands[0].type, lane = lane_type(view->ir, first);
    bool fits = true;
    switch (opcode) {
    case LLTOK_WORD_select:
        return type_of_select(view, operands);
    case LLTOK_WORD_shufflevector:
        return type_of_shuffle(view, operands);
    case LLTOK_WORD_extractvalue:
        return type_of_member(view, first, operands + 1, count - 1);
    case LLTOK_WORD_insertvalue:
        fits = lltok_require_type(view, opcode, operands[1],
                                  type_of_member(view, first, operands + 2, count - 2));
        break;
    case LLTOK_WORD_extractelement:
    case LLTOK_WORD_insertelement:
        fits = require_vector(view, opcode, operands[0]) &&
               require_class(view, opcode, operands[count - 1], CLASS_INTEGER, SCALAR_ONLY) &&
               (count == 2 || lltok_require_type(view, opcode, operands[1], lane));
        break;
    default:
        break;
    }
    return !fits ? NO_ID : opcode == LLTOK_WORD_extractelement ? lane : first;
}

ir_id lltok_type_of_operation(struct view *view, lltok_kind opcode, const struct value *operands,
                              size_t count) {
    struct ir *ir = view->ir;
    const struct opcode *rule = &lltok_opcodes[opcode];
    if (rule->shape == SHAPE_CAST)
        return type_of_cast(view, opcode, operands[0], operands[1]);
    if (rule->from && !require_class(view, opcode, operands[0], rule->from, SCALAR_OR_VECTOR))
        return NO_ID;
    if (rule->shape == SHAPE_LIST)
        return type_of_listed_operation(view, opcode, operands, count);
    if (!lltok_require_type(view, opcode, operands[1], operands[0].type))
        return NO_ID;
    return rule->shape == SHAPE_BINARY
               ? operands[0].type
               : lltok_type_in_lanes_of(ir, ir->word_types[LLTOK_WORD_i1], operands[0].type);
}
