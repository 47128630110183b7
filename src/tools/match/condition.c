// Works out a condition. What a match leaves unknown, such as the value of a local or a quotient
// by 0, makes all unknown that depends on it.
//
// NOLINTBEGIN(misc-no-recursion): a condition has at most MOST_STEPS steps.
#include "tools/match/condition.h"

#include "tools/match/search.h"

struct integer {
    bool is_known, is_unsigned;
    uint32_t width; ///< 0 for one that has no type, and never wraps.
    struct wide number;
};

static const struct integer UNKNOWN = {0};

static struct integer plain(uint32_t number) {
    return (struct integer){.is_known = true, .number = wide_of(number)};
}

static struct integer plain_or_unknown(uint32_t number) {
    return number == LLTOK_NONE ? UNKNOWN : plain(number);
}

static bool is_true(struct integer value) {
    return value.is_known && !is_zero(value.number);
}

// Arithmetic.

static struct integer wrapped(struct integer type, struct wide number) {
    type.number = wrap_wide(number, type.width, type.is_unsigned);
    return type;
}

static struct integer count_bits(enum operation operation, struct integer a) {
    const struct wide bits = wrap_wide(a.number, a.width, true);
    if (is_negative(&bits))
        return UNKNOWN;
    const uint32_t length = count_significant_bits(&bits);
    uint32_t ones = 0, lowest = length;
    for (uint32_t i = (length + LIMB_BITS - 1) / LIMB_BITS; i-- > 0;) {
        ones += count_ones(bits.limbs[i]);
        lowest = bits.limbs[i] ? i * LIMB_BITS + lowest_one(bits.limbs[i]) : lowest;
    }
    switch (operation) {
    case DO_IS_POWER_OF_TWO:
        return plain(ones == 1);
    case DO_IS_MASK:
        return plain(ones > 0 && ones == length);
    case DO_COUNT_ONES:
        return plain(ones);
    case DO_COUNT_LEADING_ZEROS:
        return a.width > 0 ? plain(a.width - length) : UNKNOWN;
    case DO_COUNT_TRAILING_ZEROS:
        return ones > 0 ? plain(lowest) : a.width > 0 ? plain(a.width) : UNKNOWN;
    default:
        return ones > 0 ? plain(length - 1) : UNKNOWN;
    }
}

static struct integer apply_to_one(const struct step *step, struct integer a) {
    const enum operation operation = step->operation;
    switch (operation) {
    case DO_SIGNED:
    case DO_UNSIGNED:
        a.is_unsigned = operation == DO_UNSIGNED;
        return wrapped(a, a.number);
    case DO_NOT:
        return plain(is_zero(a.number));
    case DO_INVERT:
        return wrapped(a, invert_wide(a.number));
    case DO_NEGATE:
        return wrapped(a, negate_wide(a.number));
    default:
        break;
    }
    struct integer count = step->exact_as && is_zero(a.number) ? UNKNOWN : count_bits(operation, a);
    count.width = step->sign ? a.width : 0; // An intrinsic's count has the type of what it counts.
    return count;
}

/// One that has no type keeps its value, unless it is negative and has to be unsigned.
static struct wide converted(struct integer value, struct integer type) {
    return value.width > 0 || (type.is_unsigned && is_negative(&value.number))
               ? wrap_wide(value.number, type.width, type.is_unsigned)
               : value.number;
}

static struct wide combine_bits(enum operation operation, struct wide a, struct wide b) {
    for (size_t i = 0; i < WIDE_LIMBS; i++)
        a.limbs[i] = operation == DO_AND  ? a.limbs[i] & b.limbs[i]
                     : operation == DO_OR ? a.limbs[i] | b.limbs[i]
                                          : a.limbs[i] ^ b.limbs[i];
    return a;
}

/// The exact result, if the operation has one.
static bool calculate(enum operation operation, struct integer type, struct integer left,
                      struct integer right, struct wide *result) {
    const struct wide a = converted(left, type), b = converted(right, type);
    if (operation == DO_SHIFT_LEFT || operation == DO_SHIFT_RIGHT) {
        const struct wide bits = wrap_wide(right.number, right.width, true);
        if (is_negative(&bits) ||
            compare_wide(bits, wide_of(type.width > 0 ? type.width : WIDEST_CONSTANT + 1)) >= 0)
            return false;
        *result = operation == DO_SHIFT_LEFT ? multiply_wide(power_of_two(bits.limbs[0]), a)
                                             : shift_wide_right(a, bits.limbs[0]);
    } else if (operation == DO_DIVIDE || operation == DO_REMAINDER) {
        if (is_zero(b))
            return false;
        *result = divide_wide(a, b);
        if (operation == DO_REMAINDER)
            *result = add_wide(a, negate_wide(multiply_wide(*result, b)));
    } else {
        *result = operation == DO_ADD        ? add_wide(a, b)
                  : operation == DO_SUBTRACT ? add_wide(a, negate_wide(b))
                  : operation == DO_MULTIPLY ? multiply_wide(a, b)
                                             : combine_bits(operation, a, b);
    }
    return true;
}

static bool fits(struct wide number, uint32_t width, bool is_unsigned) {
    return compare_wide(number, wrap_wide(number, width, is_unsigned)) == 0;
}

static bool has_bits(struct wide number, uint32_t width) {
    return fits(number, width, !is_negative(&number));
}

static bool compare(enum operation operation, struct integer type, struct integer left,
                    struct integer right) {
    struct wide a = converted(left, type), b = converted(right, type);
    // The same bits are equal, so 255 is an `i8 -1`.
    if (operation <= DO_UNEQUAL && has_bits(a, type.width) && has_bits(b, type.width)) {
        a = wrap_wide(a, type.width, true);
        b = wrap_wide(b, type.width, true);
    }
    const int order = compare_wide(a, b);
    return operation == DO_EQUAL     ? order == 0
           : operation == DO_UNEQUAL ? order != 0
           : operation == DO_LESS    ? order < 0
           : operation == DO_AT_MOST ? order <= 0
           : operation == DO_GREATER ? order > 0
                                     : order >= 0;
}

static struct integer apply_to_two(const struct step *step, struct integer a, struct integer b) {
    const enum operation operation = step->operation;
    const bool shifts = operation == DO_SHIFT_LEFT || operation == DO_SHIFT_RIGHT;
    struct integer type = {.is_known = true,
                           .is_unsigned = step->sign ? step->sign == AS_UNSIGNED
                                                     : a.is_unsigned || (b.is_unsigned && !shifts),
                           .width =
                               a.width > b.width || (shifts && a.width > 0) ? a.width : b.width};
    if (operation >= DO_EQUAL)
        return plain(compare(operation, type, a, b));
    struct wide result;
    for (unsigned sign = AS_SIGNED; sign <= AS_UNSIGNED; sign++) {
        const struct integer exact = {.is_unsigned = sign == AS_UNSIGNED, .width = type.width};
        if (step->exact_as & sign &&
            !(calculate(operation == DO_REMAINDER ? DO_DIVIDE : operation, exact, a, b, &result) &&
              fits(result, type.width, exact.is_unsigned)))
            return UNKNOWN;
    }
    return calculate(operation, type, a, b, &result) ? wrapped(type, result) : UNKNOWN;
}

// What the match has bound.

static struct integer value_of_variable(struct workspace *work, uint32_t variable) {
    const lltok_syntax *syntax = work->comparer.syntax;
    struct evaluator *evaluator = &work->comparer.evaluator;
    const uint32_t operand = work->bindings[variable];
    struct number number;
    if (syntax->operand_local[operand] != LLTOK_NONE ||
        kind_of_variable(work->comparer.pattern, variable) != LLTOK_VARIABLE_VALUE)
        return UNKNOWN;
    const bool is_number = lltok_number_of_operand(evaluator, syntax, operand, &number);
    struct integer integer = {.width =
                                  lltok_width_of_type(evaluator, type_of_operand(syntax, operand))};
    integer.is_unsigned = integer.width == 1;
    integer.is_known =
        is_number && integer.width <= WIDEST_CONSTANT && read_wide(&number, &integer.number);
    work->lacks_bits |=
        integer.width > WIDEST_CONSTANT &&
        (is_number || first_kind(value_of_operand(syntax, operand)) == LLTOK_KIND_INTEGER_LITERAL);
    return integer;
}

/// LLTOK_NONE for a value that no instruction gives.
static uint32_t statement_of(const struct workspace *work, const struct step *name) {
    return name->operation == DO_NODE
               ? work->bound[name->index]
               : statement_of_operand(work->comparer.syntax, work->bindings[name->index]);
}

static struct integer width_of(struct workspace *work, const struct step *name) {
    const lltok_syntax *syntax = work->comparer.syntax;
    struct evaluator *evaluator = &work->comparer.evaluator;
    uint32_t width = 0;
    if (name->operation == DO_NODE)
        width = lltok_width_of_result(evaluator, syntax, work->bound[name->index]);
    else if (syntax->operand_role[work->bindings[name->index]] != LLTOK_OPERAND_CALLEE ||
             kind_of_variable(work->comparer.pattern, name->index) == LLTOK_VARIABLE_TYPE)
        width =
            lltok_width_of_type(evaluator, type_of_operand(syntax, work->bindings[name->index]));
    return width > 0 ? plain(width) : UNKNOWN;
}

static struct integer ask_about_relations(struct workspace *work, const struct step *steps,
                                          const struct step *step) {
    struct relations *relations = &work->relations;
    const uint32_t a = statement_of(work, &steps[step->parts[0]]);
    const uint32_t b =
        step->operation == DO_LOOP_DEPTH ? a : statement_of(work, &steps[step->parts[1]]);
    if (a == LLTOK_NONE || b == LLTOK_NONE)
        return UNKNOWN;
    switch (step->operation) {
    case DO_LOOP_DEPTH:
        return plain_or_unknown(lltok_loop_depth(relations, a));
    case DO_SAME_BLOCK:
        return plain(block_of(relations->syntax, a) == block_of(relations->syntax, b));
    case DO_DOMINATES:
        return plain_or_unknown(lltok_statement_dominates(relations, a, b));
    case DO_NO_WRITE_BETWEEN:
        return plain_or_unknown(lltok_no_write_between(relations, a, b));
    default:
        return plain_or_unknown(lltok_edge_dominates(relations, a, step->index, b));
    }
}

/// For `X == Y` where those are not both integers.
static struct integer compare_names(struct workspace *work, const struct step *a,
                                    const struct step *b, bool wants_same) {
    if (a->operation == DO_VARIABLE && b->operation == DO_VARIABLE)
        return plain(lltok_is_same_binding(&work->comparer, a->index, work->bindings[a->index],
                                           work->bindings[b->index]) == wants_same);
    return plain((statement_of(work, a) == statement_of(work, b)) == wants_same);
}

// The tree.

static struct integer evaluate(struct workspace *work, const struct step *steps, size_t index);

static struct integer evaluate_logic(struct workspace *work, const struct step *steps,
                                     const struct step *step) {
    const bool lacked_bits = work->lacks_bits;
    const struct integer a = evaluate(work, steps, step->parts[0]);
    if (step->operation == DO_CHOOSE)
        return a.is_known ? evaluate(work, steps, step->parts[is_true(a) ? 1 : 2]) : UNKNOWN;
    const bool decisive = step->operation == DO_EITHER;
    if (a.is_known && is_true(a) == decisive)
        return plain(decisive);
    // A constant that is too wide for the first side does not matter if the second decides.
    const bool first_lacks_bits = work->lacks_bits;
    work->lacks_bits = lacked_bits;
    const struct integer b = evaluate(work, steps, step->parts[1]);
    if (b.is_known && is_true(b) == decisive)
        return plain(decisive);
    work->lacks_bits |= first_lacks_bits;
    return a.is_known && b.is_known ? plain(!decisive) : UNKNOWN;
}

static struct integer evaluate(struct workspace *work, const struct step *steps, size_t index) {
    const struct step *step = &steps[index];
    const enum operation operation = step->operation;
    if (operation == DO_NUMBER)
        return (struct integer){true, step->sign == AS_UNSIGNED, 0, step->number};
    if (operation <= DO_NODE)
        return operation == DO_VARIABLE ? value_of_variable(work, step->index) : UNKNOWN;
    if (operation >= DO_WIDTH)
        return operation == DO_WIDTH ? width_of(work, &steps[step->parts[0]])
                                     : ask_about_relations(work, steps, step);
    if (operation >= DO_BOTH)
        return evaluate_logic(work, steps, step);
    const struct integer a = evaluate(work, steps, step->parts[0]);
    if (operation < DO_ADD)
        return a.is_known ? apply_to_one(step, a) : UNKNOWN;
    const struct integer b = evaluate(work, steps, step->parts[1]);
    if (a.is_known && b.is_known)
        return apply_to_two(step, a, b);
    const struct step *left = &steps[step->parts[0]], *right = &steps[step->parts[1]];
    return (operation == DO_EQUAL || operation == DO_UNEQUAL) && !step->sign && is_name(left) &&
                   is_name(right)
               ? compare_names(work, left, right, operation == DO_EQUAL)
               : UNKNOWN;
}

// NOLINTEND(misc-no-recursion)

bool lltok_meets_condition(struct workspace *work, const struct graph *graph) {
    work->budget--;
    return is_true(evaluate(work, ITEMS(struct step, graph->steps), count_steps(graph) - 1));
}
