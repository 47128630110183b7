// Reads the conditions after a pattern. Each is the word `where` and an expression of C.
//
// NOLINTBEGIN(misc-no-recursion): the depth is limited.
#include "tools/match/builder.h"

enum { DEEPEST = 64 };

struct parser {
    struct builder *builder;
    const char *text;
    size_t size;
    size_t at, end; ///< Of the next token, which is empty at the end of the text.
    size_t depth;
};

#define REFUSE(self, ...)                                                                          \
    lltok_refuse_text((self)->builder, (self)->at, (self)->end - (self)->at, __VA_ARGS__)

/// For `%.*s`.
#define TOKEN(self) (int)min_size((self)->end - (self)->at, 40), (self)->text + (self)->at

/// Those with two bytes come first. A higher rank binds more tightly.
static const struct infix {
    char text[3];
    uint8_t rank, operation;
} OPERATORS[] = {
    {"||", 1, DO_EITHER},     {"&&", 2, DO_BOTH},        {"==", 6, DO_EQUAL},
    {"!=", 6, DO_UNEQUAL},    {"<=", 7, DO_AT_MOST},     {">=", 7, DO_AT_LEAST},
    {"<<", 8, DO_SHIFT_LEFT}, {">>", 8, DO_SHIFT_RIGHT}, {"|", 3, DO_OR},
    {"^", 4, DO_XOR},         {"&", 5, DO_AND},          {"<", 7, DO_LESS},
    {">", 7, DO_GREATER},     {"+", 9, DO_ADD},          {"-", 9, DO_SUBTRACT},
    {"*", 10, DO_MULTIPLY},   {"/", 10, DO_DIVIDE},      {"%", 10, DO_REMAINDER},
};

static const struct function_name {
    const char *text;
    uint8_t operation;
} FUNCTIONS[] = {
    {"signed", DO_SIGNED},
    {"unsigned", DO_UNSIGNED},
    {"is_pow2", DO_IS_POWER_OF_TWO},
    {"is_mask", DO_IS_MASK},
    {"ctpop", DO_COUNT_ONES},
    {"ctlz", DO_COUNT_LEADING_ZEROS},
    {"cttz", DO_COUNT_TRAILING_ZEROS},
    {"log2", DO_LOGARITHM},
    {"width", DO_WIDTH},
    {"loop_depth", DO_LOOP_DEPTH},
    {"same_block", DO_SAME_BLOCK},
    {"dominates", DO_DOMINATES},
    {"no_write_between", DO_NO_WRITE_BETWEEN},
};

// Tokens.

static bool is_in_word(char byte) {
    return is_word_byte(byte) || byte == '.';
}

static void advance(struct parser *self) {
    const char *text = self->text;
    size_t at = self->end;
    for (bool is_comment = false; at < self->size; at++) {
        is_comment = text[at] == ';' || (is_comment && !is_line_end(text[at]));
        if (!is_comment && !is_space(text[at]))
            break;
    }
    self->at = at;
    while (at < self->size && is_in_word(text[at]))
        at++;
    for (size_t i = 0; at == self->at && at + 1 < self->size && OPERATORS[i].text[1]; i++)
        at += memcmp(text + at, OPERATORS[i].text, 2) == 0 ? 2 : 0;
    self->end = at + (at == self->at && at < self->size);
}

static bool is_at(const struct parser *self, const char *token) {
    return self->end - self->at == strlen(token) &&
           memcmp(self->text + self->at, token, strlen(token)) == 0;
}

static bool take(struct parser *self, const char *token) {
    const bool is_there = is_at(self, token);
    if (is_there)
        advance(self);
    return is_there;
}

static bool expect(struct parser *self, const char *token) {
    return take(self, token) || REFUSE(self, "expected `%s`", token);
}

// Names and numbers.

static const struct step *step_at(const struct parser *self, uint16_t index) {
    return &ITEMS(struct step, self->builder->graph->steps)[index];
}

/// What the step gives, as LLTOK_VARIABLE_..., where a number and an instruction count as values.
static uint32_t kind_of_step(const struct parser *self, uint16_t index) {
    const struct step *step = step_at(self, index);
    return step->operation == DO_VARIABLE ? kind_of_variable(self->builder->pattern, step->index)
                                          : LLTOK_VARIABLE_VALUE;
}

static bool read_name(struct parser *self, uint16_t *index) {
    struct builder *builder = self->builder;
    take(self, "%");
    const char *name = self->text + self->at;
    const size_t size = self->end - self->at;
    const int64_t part = lltok_find_interned(&builder->parts, name, size);
    uint32_t variable = 0;
    struct step step = {.operation = DO_NODE};
    if (size == 0 || !is_in_word(*name))
        return REFUSE(self, "expected a variable, a named instruction or a number");
    if (part != NOT_INTERNED)
        step.index = builder->part_nodes[part];
    else if (lltok_find_variable(builder, name, size, &variable))
        step = (struct step){.operation = DO_VARIABLE, .index = variable};
    else if (!is_at(self, "root"))
        return REFUSE(self, "the pattern has no variable or named instruction `%.*s`", TOKEN(self));
    advance(self);
    return lltok_add_step(builder, step, index);
}

static bool read_number(struct parser *self, uint16_t *index) {
    const char *digits = self->text + self->at, *end = self->text + self->end;
    const bool is_unsigned = (end[-1] | 0x20) == 'u';
    const bool is_hex =
        end - digits > 2 + is_unsigned && *digits == '0' && (digits[1] | 0x20) == 'x';
    struct step step = {.operation = DO_NUMBER, .sign = is_unsigned ? AS_UNSIGNED : 0};
    if (!is_hex && *digits == '0' && end - digits > 1 && is_digit(digits[1]))
        return REFUSE(self, "C would read this as octal; write it in decimal or with `0x`");
    for (digits += is_hex ? 2 : 0; digits < end - is_unsigned; digits++) {
        if (!(is_hex ? is_hex_digit(*digits) : is_digit(*digits)))
            return REFUSE(self, "a condition takes only integers, such as `12`, `0xF0` or `12u`");
        step.number = add_wide(multiply_wide(wide_of(is_hex ? 16 : 10), step.number),
                               wide_of(hex_value(*digits)));
        if (count_significant_bits(&step.number) > WIDEST_CONSTANT)
            return REFUSE(self, "a number can have at most %d bits", WIDEST_CONSTANT);
    }
    advance(self);
    return lltok_add_step(self->builder, step, index);
}

// Expressions.

static bool read_expression(struct parser *self, uint16_t *index);

static bool is_number(const struct parser *self, uint16_t index) {
    return step_at(self, index)->operation != DO_NODE &&
           kind_of_step(self, index) == LLTOK_VARIABLE_VALUE;
}

/// A condition that could never be known is a mistake. The text from `start` on is blamed.
static bool require_number(struct parser *self, uint16_t index, size_t start) {
    return is_number(self, index) ||
           lltok_refuse_text(self->builder, start, self->at - start,
                             "an instruction, a type or a predicate is no number; it can only be "
                             "compared with another by `==` or `!=`");
}

static bool read_argument(struct parser *self, enum operation operation, uint16_t *index) {
    const size_t start = self->at;
    if (operation < DO_WIDTH)
        return read_expression(self, index) && require_number(self, *index, start);
    if (self->at < self->size && is_digit(self->text[self->at]))
        return REFUSE(self, "expected a variable or a named instruction");
    if (!read_name(self, index))
        return false;
    const uint32_t kind = kind_of_step(self, *index);
    return kind == LLTOK_VARIABLE_VALUE || (kind == LLTOK_VARIABLE_TYPE && operation == DO_WIDTH) ||
           lltok_refuse_text(self->builder, start, self->at - start, "expected a value");
}

static bool read_call(struct parser *self, uint16_t *index) {
    const struct function_name *function = FUNCTIONS;
    while (function < FUNCTIONS + COUNT_OF(FUNCTIONS) && !is_at(self, function->text))
        function++;
    if (function == FUNCTIONS + COUNT_OF(FUNCTIONS))
        return REFUSE(self,
                      "unknown function; there are width, signed, unsigned, is_pow2, is_mask, "
                      "ctpop, ctlz, cttz, log2, same_block, dominates, no_write_between and "
                      "loop_depth");
    struct step step = {.operation = function->operation};
    advance(self);
    return expect(self, "(") && read_argument(self, step.operation, &step.parts[0]) &&
           (step.operation < DO_SAME_BLOCK ||
            (expect(self, ",") && read_argument(self, step.operation, &step.parts[1]))) &&
           expect(self, ")") && lltok_add_step(self->builder, step, index);
}

static bool read_primary(struct parser *self, uint16_t *index) {
    if (take(self, "("))
        return read_expression(self, index) && expect(self, ")");
    if (self->at < self->size && is_digit(self->text[self->at]))
        return read_number(self, index);
    const bool is_true = is_at(self, "true");
    if (take(self, "true") || take(self, "false"))
        return lltok_add_step(self->builder,
                              (struct step){.operation = DO_NUMBER, .number = wide_of(is_true)},
                              index);
    struct parser ahead = *self;
    advance(&ahead);
    return is_at(&ahead, "(") ? read_call(self, index) : read_name(self, index);
}

/// Returns DO_NUMBER if there is none.
static uint8_t take_prefix(struct parser *self) {
    struct parser ahead = *self;
    if (take(&ahead, "(")) {
        const uint8_t cast = take(&ahead, "signed")     ? DO_SIGNED
                             : take(&ahead, "unsigned") ? DO_UNSIGNED
                                                        : DO_NUMBER;
        if (cast == DO_NUMBER || !take(&ahead, ")"))
            return DO_NUMBER;
        *self = ahead;
        return cast;
    }
    return take(self, "!")   ? DO_NOT
           : take(self, "~") ? DO_INVERT
           : take(self, "-") ? DO_NEGATE
                             : DO_NUMBER;
}

static bool read_unary(struct parser *self, uint16_t *index) {
    if (++self->depth > DEEPEST)
        return REFUSE(self, "a condition can be nested at most %d deep", DEEPEST);
    const size_t start = self->at;
    struct step step = {.operation = take_prefix(self)};
    const bool is_good = step.operation == DO_NUMBER
                             ? read_primary(self, index)
                             : read_unary(self, &step.parts[0]) &&
                                   require_number(self, step.parts[0], start) &&
                                   lltok_add_step(self->builder, step, index);
    self->depth--;
    return is_good;
}

static bool check_operands(struct parser *self, const struct step *step, size_t start) {
    const uint16_t a = step->parts[0], b = step->parts[1];
    return ((step->operation == DO_EQUAL || step->operation == DO_UNEQUAL) &&
            is_name(step_at(self, a)) && is_name(step_at(self, b)) &&
            kind_of_step(self, a) == kind_of_step(self, b)) ||
           (require_number(self, a, start) && require_number(self, b, start));
}

static bool read_binary(struct parser *self, unsigned least_rank, uint16_t *index) {
    const size_t start = self->at;
    if (!read_unary(self, index))
        return false;
    for (size_t i = 0; i < COUNT_OF(OPERATORS);) {
        const struct infix *next = &OPERATORS[i++];
        if (next->rank < least_rank || !take(self, next->text))
            continue;
        struct step step = {.operation = next->operation, .parts = {*index}};
        if (!read_binary(self, next->rank + 1U, &step.parts[1]) ||
            !check_operands(self, &step, start) || !lltok_add_step(self->builder, step, index))
            return false;
        i = 0;
    }
    return true;
}

static bool read_expression(struct parser *self, uint16_t *index) {
    const size_t start = self->at;
    if (!read_binary(self, 1, index))
        return false;
    if (!take(self, "?"))
        return true;
    struct step step = {.operation = DO_CHOOSE, .parts = {*index}};
    self->depth++;
    bool is_good = read_expression(self, &step.parts[1]) && expect(self, ":") &&
                   read_expression(self, &step.parts[2]);
    self->depth--;
    for (size_t i = 0; i < COUNT_OF(step.parts); i++)
        is_good = is_good && require_number(self, step.parts[i], start);
    return is_good && lltok_add_step(self->builder, step, index);
}

// NOLINTEND(misc-no-recursion)

bool lltok_read_conditions(struct builder *self, const char *text, size_t start, size_t size) {
    struct parser parser = {self, text, size, start, start, 0};
    advance(&parser);
    while (take(&parser, "where")) {
        const size_t before = count_steps(self->graph), first = parser.at;
        uint16_t index = 0;
        if (!read_expression(&parser, &index) || !require_number(&parser, index, first) ||
            !lltok_join_conditions(self, before))
            return false;
    }
    return parser.at == size || REFUSE(&parser, "expected an operator or the end of the condition");
}
