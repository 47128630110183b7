// Reads constants. A short one gets its text at once. Any other keeps its operands and the text
// around them, since it may use constants that come later.
#include "bitcode/attributes.h"
#include "bitcode/keywords.h"
#include "bitcode/values.h"

static void check_type(reader *self, bool fits) {
    check(self, fits, "a constant does not fit its type");
}

static void put_null(reader *self, const struct type *type) {
    bool is_splat = since(self, SINCE_NULL_SPLAT) && type->code == TYPE_VECTOR &&
                    is_pointer(type_at(self, part_of(self, type, 0)));
    if (is_integer(type)) {
        put(self, type->code == TYPE_INTEGER && type->size == 1 ? "false" : "0");
    } else if (is_float(type)) {
        lltok_bc_put_float(self, type->code, 0, 0);
    } else if (is_splat) {
        put(self, "splat (");
        put_type(self, part_of(self, type, 0));
        put(self, " null)");
    } else {
        put_word(self, is_pointer(type)           ? W(null)
                       : type->code == TYPE_TOKEN ? W(none)
                                                  : W(zeroinitializer));
    }
}

static void put_integer(reader *self, struct value *value, const struct type *type) {
    check_type(self, is_integer(type) && has_field(self));
    uint64_t number = sign_extend(to_signed(*self->field), type->size < 64 ? type->size : 64);
    value->form = VALUE_INTEGER;
    value->detail = (uint32_t)self->words.count;
    PUSH(self, self->words, (uint32_t)number);
    PUSH(self, self->words, (uint32_t)(number >> 32));
    if (type->code == TYPE_INTEGER && type->size == 1)
        put(self, number ? "true" : "false");
    else
        put_signed(self, number);
}

static void put_number(reader *self, struct value *value, int code) {
    const struct type *type = scalar_of(self, value->type);
    if (code == CONSTANT_INTEGER || code == CONSTANT_BYTE) {
        put_integer(self, value, type);
        self->field++;
    } else if (code == CONSTANT_FLOAT) {
        check_type(self, is_float(type));
        uint64_t low = take(self), high = 0;
        if (type->code == TYPE_FP128 || type->code == TYPE_PPC_FP128) {
            high = take(self);
        } else if (type->code == TYPE_X86_FP80) { // Its highest 64 bits come first.
            high = low >> 48;
            low = low << 16 | (take(self) & 0xFFFF);
        }
        value->form = VALUE_NUMBER;
        lltok_bc_put_float(self, type->code, low, high);
    } else {
        size_t start = text_size(self);
        put_integer(self, value, type);
        self->out.at = self->out.start + start;
        lltok_bc_put_wide(self, self->field, fields_left(self), type->size, true);
        self->field = self->fields_end;
    }
}

/// A number whose type is a vector stands for each element.
static void put_number_or_splat(reader *self, struct value *value, int code) {
    const struct type *type = type_at(self, value->type);
    if (type->code == TYPE_VECTOR) {
        put(self, "splat (");
        put_type(self, part_of(self, type, 0));
        put(self, " ");
    }
    put_number(self, value, code);
    if (type->code == TYPE_VECTOR)
        put(self, ")");
}

/// A size, and then so many bytes.
static void put_counted_string(reader *self) {
    uint64_t size = take(self);
    check(self, size <= fields_left(self), "a record is too short");
    const uint64_t *end = self->fields_end;
    self->fields_end = self->field + size;
    put_quoted(self, lltok_bc_take_text(self));
    self->fields_end = end;
}

static void put_asm(reader *self, int code) {
    static const lltok_kind FLAGS[] = {W(sideeffect), W(alignstack), W(inteldialect), W(unwind)};
    if (code == CONSTANT_ASM)
        take_type(self);
    uint64_t flags = take(self);
    check_known(self, flags >> COUNT_OF(FLAGS) == 0, "flags of inline assembly:", flags);
    put(self, "asm");
    for (; flags; flags &= flags - 1)
        put_optional(self, FLAGS[lowest_one(flags)]);
    put(self, " ");
    put_counted_string(self);
    put(self, ", ");
    put_counted_string(self);
}

static struct span take_string(reader *self, const struct type *type, bool has_zero) {
    struct string_ref text = lltok_bc_take_text(self);
    check_type(self, type->code == TYPE_ARRAY && type->size == text.size + has_zero);
    struct span span = {(uint32_t)(text.data - self->strings.items), (uint32_t)type->size};
    self->strings.items[span.start + text.size] = '\0';
    self->strings.count = (size_t)span.start + span.size;
    return span;
}

static void take_data(reader *self, const struct type *type) {
    check_type(self, is_sequence(type) && !type->flag && type->size == fields_left(self));
    const struct type *element = type_at(self, part_of(self, type, 0));
    check_type(self, is_integer(element)
                         ? element->size >= 8 && element->size <= 64
                         : has_code(element, CODE_BIT(TYPE_HALF) | CODE_BIT(TYPE_BFLOAT) |
                                                 CODE_BIT(TYPE_FLOAT) | CODE_BIT(TYPE_DOUBLE)));
    while (has_field(self)) {
        uint64_t bits = take(self);
        PUSH(self, self->words, (uint32_t)bits);
        if (is_wide_element(element))
            PUSH(self, self->words, (uint32_t)(bits >> 32));
    }
}

static void take_operands(reader *self, size_t count) {
    for (; count > 0; count--)
        PUSH(self, self->words, take_index(self));
}

static void take_typed_operand(reader *self) {
    take_type(self);
    take_operands(self, 1);
}

static void put_opcode(reader *self, lltok_kind opcode, uint64_t flags) {
    put_word(self, opcode);
    lltok_bc_put_flags(self, lltok_bc_flags(self, opcode, flags));
}

static void take_gep(reader *self, struct constant *gep) {
    bool has_flags = gep->code != CONSTANT_PLAIN_GEP && gep->code != CONSTANT_INBOUNDS_GEP;
    check_known(self, has_flags || fields_left(self) % 2, "form of constant", gep->code);
    gep->named_type = take_type(self);
    uint64_t flags = has_flags ? take(self) : gep->code == CONSTANT_INBOUNDS_GEP;
    if (gep->code == CONSTANT_INRANGE_INDEX_GEP) {
        gep->inrange = narrow(self, flags >> 1) + 1;
        flags &= 1;
    }
    put_opcode(self, W(getelementptr), flags);
    if (gep->code == CONSTANT_INRANGE_GEP) {
        put(self, " inrange(");
        lltok_bc_put_range(self, take(self));
        put(self, ")");
    }
    put(self, " (");
    put_type(self, gep->named_type);
    put(self, ", ");
    do
        take_typed_operand(self);
    while (has_field(self));
}

/// Takes the operands of an expression that has them all in parentheses, and writes its opcode.
static void take_operation(reader *self, int code, uint32_t type) {
    uint64_t field = 0;
    lltok_kind opcode = 0;
    switch (code) {
    case CONSTANT_UNARY:
        field = take(self);
        check_known(self, field == 0, "operator", field);
        take_operands(self, 1);
        put_opcode(self, W(fneg), take_or_zero(self));
        break;
    case CONSTANT_BINARY:
        opcode = lltok_bc_binary_opcode(self, take(self), is_float(scalar_of(self, type)));
        take_operands(self, 2);
        put_opcode(self, opcode, take_or_zero(self));
        break;
    case CONSTANT_CAST:
        put_word(self, lltok_bc_cast_opcode(self, take(self)));
        take_typed_operand(self);
        break;
    case CONSTANT_COMPARE:
        take_typed_operand(self);
        take_operands(self, 1);
        field = take(self);
        put_word(self, compare_opcode(field));
        put_optional(self, lltok_bc_predicate(self, field));
        break;
    case CONSTANT_SELECT:
        take_operands(self, 3);
        put_word(self, W(select));
        break;
    case CONSTANT_EXTRACT_ELEMENT:
        take_typed_operand(self);
        take_typed_operand(self);
        put_word(self, W(extractelement));
        break;
    case CONSTANT_INSERT_ELEMENT:
        take_operands(self, 2);
        take_typed_operand(self);
        put_word(self, W(insertelement));
        break;
    case CONSTANT_RESIZING_SHUFFLE:
    case CONSTANT_SHUFFLE:
        if (code == CONSTANT_RESIZING_SHUFFLE)
            take_type(self);
        take_operands(self, 3);
        put_word(self, W(shufflevector));
        break;
    case CONSTANT_PTRAUTH:
    case CONSTANT_LONG_PTRAUTH:
        take_operands(self, code == CONSTANT_PTRAUTH ? 4 : 5);
        put_word(self, W(ptrauth));
        break;
    default:
        lltok_bc_unknown(self, "constant", (uint64_t)code);
    }
    put(self, " (");
}

static void take_expression(reader *self, struct constant *constant, uint32_t type) {
    size_t start = text_size(self);
    const char *closing = ")";
    switch (constant->code) {
    case CONSTANT_PLAIN_GEP:
    case CONSTANT_INBOUNDS_GEP:
    case CONSTANT_INRANGE_INDEX_GEP:
    case CONSTANT_INRANGE_GEP:
    case CONSTANT_GEP:
        take_gep(self, constant);
        break;
    case CONSTANT_DSO_LOCAL:
    case CONSTANT_NO_CFI:
        take_typed_operand(self);
        put(self, constant->code == CONSTANT_NO_CFI ? "no_cfi " : "dso_local_equivalent ");
        closing = "";
        break;
    default:
        take_operation(self, constant->code, type);
    }
    constant->opening = lltok_bc_keep(self, start);
    if (constant->code == CONSTANT_CAST) {
        put(self, " to ");
        put_type(self, type);
    }
    put(self, closing);
    constant->closing = lltok_bc_keep(self, start);
}

static void enclose(reader *self, struct constant *constant, const char *opening,
                    const char *closing) {
    size_t start = text_size(self);
    put(self, opening);
    constant->opening = lltok_bc_keep(self, start);
    put(self, closing);
    constant->closing = lltok_bc_keep(self, start);
}

static void take_aggregate(reader *self, struct constant *constant, const struct type *type) {
    size_t count = fields_left(self);
    check_type(self, is_struct(type) ? count == type->parts.size
                                     : is_sequence(type) && !type->flag && count == type->size);
    take_operands(self, count);
    if (type->code == TYPE_ARRAY)
        enclose(self, constant, "[", "]");
    else if (type->code == TYPE_VECTOR)
        enclose(self, constant, "<", ">");
    else if (count == 0)
        enclose(self, constant, type->flag ? "<{" : "{", type->flag ? "}>" : "}");
    else
        enclose(self, constant, type->flag ? "<{ " : "{ ", type->flag ? " }>" : " }");
}

static void take_long_constant(reader *self, struct value *value, int code) {
    const struct type *type = type_at(self, value->type);
    struct constant constant = {.named_type = NONE, .inrange = NONE, .code = (uint8_t)code};
    size_t first = self->words.count;
    if (code == CONSTANT_STRING || code == CONSTANT_C_STRING) {
        value->form = VALUE_STRING;
        constant.operands = take_string(self, type, code == CONSTANT_C_STRING);
    } else if (code == CONSTANT_DATA) {
        value->form = VALUE_DATA;
        take_data(self, type);
    } else if (code == CONSTANT_BLOCK_ADDRESS) {
        value->form = VALUE_BLOCK_ADDRESS;
        take_typed_operand(self);
        take_operands(self, 1);
        self->keeps_labels = true;
    } else if (code == CONSTANT_AGGREGATE) {
        value->form = VALUE_AGGREGATE;
        take_aggregate(self, &constant, type);
    } else {
        value->form = VALUE_EXPRESSION;
        take_expression(self, &constant, value->type);
    }
    if (value->form != VALUE_STRING)
        constant.operands = words_since(self, first);
    value->unsearched |= value->form >= VALUE_AGGREGATE;
    value->detail = (uint32_t)self->constants.count;
    PUSH(self, self->constants, constant);
}

static struct value take_constant(reader *self, int code, uint32_t type) {
    struct value value = {.type = type, .unsearched = type_at(self, type)->unsearched};
    size_t start = text_size(self);
    switch (code) {
    case CONSTANT_NULL:
        value.form = VALUE_NULL;
        put_null(self, type_at(self, type));
        break;
    case CONSTANT_UNDEF:
    case CONSTANT_POISON:
        value.form = VALUE_UNDEFINED;
        put_word(self, code == CONSTANT_UNDEF ? W(undef) : W(poison));
        break;
    case CONSTANT_INTEGER:
    case CONSTANT_WIDE_INTEGER:
    case CONSTANT_BYTE:
    case CONSTANT_WIDE_BYTE:
    case CONSTANT_FLOAT:
        put_number_or_splat(self, &value, code);
        break;
    case CONSTANT_UNTYPED_ASM:
    case CONSTANT_UNWINDING_ASM:
    case CONSTANT_ASM:
        value.form = VALUE_ASM;
        value.unsearched = false;
        put_asm(self, code);
        break;
    default:
        take_long_constant(self, &value, code);
        return value;
    }
    value.text = lltok_bc_keep(self, start);
    return value;
}

static bool is_number(reader *self, uint32_t operand) {
    const struct value *value = value_at(self, operand);
    const struct type *type = type_at(self, value->type);
    return value->form == VALUE_INTEGER || value->form == VALUE_NUMBER ||
           (value->form == VALUE_NULL && (is_integer(type) || is_float(type)));
}

static bool has_form(reader *self, uint32_t operand, enum value_form form) {
    return value_at(self, operand)->form == form;
}

/// Where the operands have the number that fills a whole vector, or NONE. A scalable vector is
/// filled by shuffling one whose first element was set.
static uint32_t find_splat(reader *self, const struct value *value) {
    const struct constant *constant = &self->constants.items[value->detail];
    const uint32_t *operands = words_of(self, constant->operands);
    if (value->form == VALUE_AGGREGATE) {
        for (size_t i = 1; i < constant->operands.size; i++)
            if (operands[i] != operands[0])
                return NONE;
        return is_number(self, operands[0]) ? constant->operands.start : NONE;
    }
    if (!is_shuffle(constant) || !has_form(self, operands[0], VALUE_EXPRESSION) ||
        !has_form(self, operands[1], VALUE_UNDEFINED) || !has_form(self, operands[2], VALUE_NULL))
        return NONE;
    constant = &self->constants.items[value_at(self, operands[0])->detail];
    operands = words_of(self, constant->operands);
    bool sets_first = constant->code == CONSTANT_INSERT_ELEMENT &&
                      has_form(self, operands[0], VALUE_UNDEFINED) &&
                      is_number(self, operands[1]) && has_form(self, operands[2], VALUE_NULL);
    return sets_first ? constant->operands.start + 1 : NONE;
}

/// Leaves out what LLVM does not print, now that all operands are known.
static void shorten(reader *self, const struct value *value) {
    struct constant *constant = &self->constants.items[value->detail];
    if (constant->code == CONSTANT_PTRAUTH || constant->code == CONSTANT_LONG_PTRAUTH) {
        const uint32_t *operands = words_of(self, constant->operands);
        while (constant->operands.size > 2 &&
               has_form(self, operands[constant->operands.size - 1], VALUE_NULL))
            constant->operands.size--;
    } else if (since(self, SINCE_SPLAT) && type_at(self, value->type)->code == TYPE_VECTOR) {
        uint32_t element = find_splat(self, value);
        if (element != NONE) {
            constant->operands = (struct span){element, 1};
            enclose(self, constant, "splat (", ")");
        }
    }
}

void lltok_bc_read_constants(reader *self, struct extent extent) {
    struct block block =
        lltok_bc_enter(self, extent, CODE_BIT(CONSTANT_STRING) | CODE_BIT(CONSTANT_C_STRING));
    size_t first = self->values.count;
    uint32_t type = NONE;
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK; end_record(self, code)) {
        if (code == CONSTANT_TYPE) {
            type = take_type(self);
            continue;
        }
        if (type == NONE)
            type = lltok_bc_derive_type(self, TYPE_INTEGER, 32, false, NONE, NONE);
        PUSH(self, self->values, take_constant(self, code, type));
    }
    for (size_t i = first; i < self->values.count; i++)
        if (self->values.items[i].form >= VALUE_AGGREGATE)
            shorten(self, &self->values.items[i]);
}

bool lltok_bc_integer_of(reader *self, const struct value *value, uint64_t *number) {
    *number = 0;
    if (value->form == VALUE_INTEGER) {
        const uint32_t *halves = &self->words.items[value->detail];
        *number = (uint64_t)halves[1] << 32 | halves[0];
    }
    return (value->form == VALUE_INTEGER || value->form == VALUE_NULL) &&
           type_at(self, value->type)->code == TYPE_INTEGER;
}
