// Reads the table of types, and keeps the text of each.
#include "bitcode/types.h"

#include "support/ascii.h"

static const lltok_kind WORDS[] = {
    [TYPE_VOID] = LLTOK_WORD_void,         [TYPE_FLOAT] = LLTOK_WORD_float,
    [TYPE_DOUBLE] = LLTOK_WORD_double,     [TYPE_LABEL] = LLTOK_WORD_label,
    [TYPE_HALF] = LLTOK_WORD_half,         [TYPE_X86_FP80] = LLTOK_WORD_x86_fp80,
    [TYPE_FP128] = LLTOK_WORD_fp128,       [TYPE_PPC_FP128] = LLTOK_WORD_ppc_fp128,
    [TYPE_METADATA] = LLTOK_WORD_metadata, [TYPE_X86_MMX] = LLTOK_WORD_x86_mmx,
    [TYPE_TOKEN] = LLTOK_WORD_token,       [TYPE_BFLOAT] = LLTOK_WORD_bfloat,
    [TYPE_X86_AMX] = LLTOK_WORD_x86_amx,
};

enum { WIDEST_INTEGER = 1 << 24 };

static void put_parts(reader *self, const struct type *type, size_t first) {
    for (size_t i = first; i < type->parts.size; i++) {
        put_comma(self, i - first);
        put_type(self, part_of(self, type, i));
    }
}

static void put_struct_body(reader *self, const struct type *type) {
    put(self, type->flag ? "<{" : "{");
    if (type->parts.size > 0) {
        put(self, " ");
        put_parts(self, type, 0);
        put(self, " ");
    }
    put(self, type->flag ? "}>" : "}");
}

static void put_sequence(reader *self, const struct type *type) {
    put(self, type->code == TYPE_ARRAY ? "[" : type->flag ? "<vscale x " : "<");
    put_unsigned(self, type->size);
    put(self, " x ");
    put_parts(self, type, 0);
    put(self, type->code == TYPE_ARRAY ? "]" : ">");
}

static void put_function_type(reader *self, const struct type *type) {
    put_type(self, part_of(self, type, 0));
    put(self, " (");
    put_parts(self, type, 1);
    if (type->flag)
        put(self, type->parts.size > 1 ? ", ..." : "...");
    put(self, ")");
}

/// Until now its text is its quoted name.
static void put_target_type(reader *self, const struct type *type) {
    put(self, "target(");
    put_span(self, type->text);
    put_comma(self, type->parts.size);
    put_parts(self, type, 0);
    for (size_t i = 0; i < type->size; i++) {
        put(self, ", ");
        put_unsigned(self, part_of(self, type, type->parts.size + i));
    }
    put(self, ")");
}

/// Gives a type that is not identified its text. Its parts must have theirs.
static void spell(reader *self, struct type *type) {
    size_t start = text_size(self);
    if (is_integer(type)) {
        put(self, type->code == TYPE_BYTE ? "b" : "i");
        put_unsigned(self, type->size);
    } else if (is_pointer(type)) {
        put(self, type->code == TYPE_POINTER ? "ptr" : "");
        put_parts(self, type, 0);
        if (type->size != 0)
            put_address_space(self, type->size);
        put(self, type->code == TYPE_POINTER ? "" : "*");
    } else if (is_sequence(type)) {
        put_sequence(self, type);
    } else if (type->code == TYPE_LITERAL_STRUCT) {
        put_struct_body(self, type);
    } else if (type->code == TYPE_FUNCTION) {
        put_function_type(self, type);
    } else if (type->code == TYPE_TARGET) {
        put_target_type(self, type);
    } else {
        put_word(self, WORDS[type->code]);
    }
    type->text = lltok_bc_keep(self, start);
    for (size_t i = 0; i < type->parts.size; i++)
        type->unsearched |= type_at(self, part_of(self, type, i))->unsearched;
}

/// Returns the type with that description, which is `new` if there was none.
static uint32_t intern(reader *self, const struct type *type, uint32_t first, uint32_t second,
                       uint32_t new) {
    uint32_t key[] = {type->code, type->flag, (uint32_t)type->size, first, second};
    int64_t number = lltok_intern(&self->type_keys, (const char *)key, sizeof key);
    if (number == NOT_INTERNED)
        lltok_bc_fail(self, LLTOK_ERROR_MEMORY, lltok_status_message(LLTOK_ERROR_MEMORY));
    if ((size_t)number == self->keyed_types.count)
        PUSH(self, self->keyed_types, new);
    return self->keyed_types.items[number];
}

uint32_t lltok_bc_derive_type(reader *self, uint8_t code, uint64_t size, bool flag, uint32_t first,
                              uint32_t second) {
    struct type type = {.parts = {(uint32_t)self->type_parts.count, first == NONE    ? 0
                                                                    : second == NONE ? 1
                                                                                     : 2},
                        .size = size,
                        .pointer = NONE,
                        .code = code,
                        .flag = flag};
    uint32_t number = intern(self, &type, first, second, (uint32_t)self->types.count);
    if (number == self->types.count) {
        PUSH(self, self->type_parts, first);
        PUSH(self, self->type_parts, second);
        spell(self, &type);
        PUSH(self, self->types, type);
        self->module.kept_strings = self->strings.count;
    }
    return number;
}

uint32_t lltok_bc_pointer_to(reader *self, uint32_t pointee, uint32_t address_space) {
    uint32_t pointer = type_at(self, pointee)->pointer;
    if (pointer != NONE && type_at(self, pointer)->size == address_space)
        return pointer;
    // LLVM 13 mixes the two kinds, but has no `ptr*`.
    bool is_typed = self->module.has_typed_pointers && type_at(self, pointee)->code != TYPE_POINTER;
    pointer = lltok_bc_derive_type(self, is_typed ? TYPE_TYPED_POINTER : TYPE_POINTER,
                                   address_space, false, is_typed ? pointee : NONE, NONE);
    return self->types.items[pointee].pointer = pointer;
}

static struct span take_parts(reader *self, uint64_t count) {
    struct span parts = {(uint32_t)self->type_parts.count, narrow(self, count)};
    for (; count > 0; count--)
        PUSH(self, self->type_parts, take_index(self));
    return parts;
}

static void take_target_type(reader *self, struct type *type) {
    type->parts = take_parts(self, take(self));
    for (; has_field(self); type->size++) {
        uint64_t integer = take(self);
        check(self, integer <= UINT32_MAX, "a field is out of range");
        PUSH(self, self->type_parts, (uint32_t)integer);
    }
}

static struct type take_definition(reader *self, int code) {
    struct type type = {.code = (uint8_t)code, .pointer = NONE};
    switch (code) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
        type.size = take(self);
        check(self, type.size > 0 && type.size <= WIDEST_INTEGER,
              "an integer has an invalid width");
        break;
    case TYPE_TYPED_POINTER:
        self->module.has_typed_pointers = true;
        type.parts = take_parts(self, 1);
        type.size = narrow(self, take_or_zero(self));
        break;
    case TYPE_POINTER:
        type.size = take_index(self);
        break;
    case TYPE_ARRAY:
        type.size = take(self);
        type.parts = take_parts(self, 1);
        break;
    case TYPE_VECTOR:
        type.size = take(self);
        check(self, type.size > 0 && type.size <= UINT32_MAX, "a vector has an invalid size");
        type.parts = take_parts(self, 1);
        type.flag = to_flag(self, take_or_zero(self));
        break;
    case TYPE_OPAQUE:
        take(self);
        break;
    case TYPE_STRUCT:
    case TYPE_LITERAL_STRUCT:
    case TYPE_FUNCTION:
        type.flag = to_flag(self, take(self));
        type.parts = take_parts(self, fields_left(self));
        check(self, code != TYPE_FUNCTION || type.parts.size > 0, "a record is too short");
        break;
    case TYPE_TARGET:
        take_target_type(self, &type);
        break;
    default:
        check_known(self, (size_t)code < COUNT_OF(WORDS) && WORDS[code], "type", (uint64_t)code);
    }
    end_record(self, code);
    return type;
}

/// A struct without a name has a number, which is known once the module has been printed.
static void number_struct(reader *self, uint32_t number) {
    bool is_known = number < self->struct_numbers.count;
    self->module.is_incomplete |= !is_known;
    self->types.items[number].text =
        keep_number(self, '%', is_known ? self->struct_numbers.items[number] : 0);
}

/// A target type's name comes in the same record as a struct's, but is always in quotes.
static struct span quote_name(reader *self, struct span name) {
    check(self, name.size > 0, "a target type has no name");
    struct span text = {name.start + 1, name.size - 1};
    return self->strings.items[text.start] == '"' ? text : keep_quoted(self, bytes_of(self, text));
}

/// Only identified structs may be used before their records, so the others can be spelled in order.
static void spell_all(reader *self) {
    for (uint32_t i = 0; i < self->types.count; i++) {
        struct type *type = &self->types.items[i];
        uint32_t parts[2] = {NONE, NONE};
        for (size_t j = 0; j < type->parts.size; j++) {
            uint32_t part = parts[j % 2] = part_of(self, type, j);
            check(self,
                  part < i || (part < self->types.count && is_identified(type_at(self, part))),
                  "a type is used before it is defined");
        }
        if (is_identified(type))
            continue;
        spell(self, type);
        if (type->parts.size <= 2 &&
            !has_code(type, CODE_BIT(TYPE_ARRAY) | CODE_BIT(TYPE_FUNCTION) | CODE_BIT(TYPE_TARGET)))
            intern(self, type, parts[0], parts[1], i);
    }
}

/// A struct or a target type uses up the name that came before it.
static void add_type(reader *self, struct type type, struct span *name) {
    type.unsearched = is_identified(&type);
    self->module.struct_count += type.unsearched;
    if (type.unsearched || type.code == TYPE_TARGET) {
        type.text = type.unsearched ? *name : quote_name(self, *name);
        *name = (struct span){0};
    }
    PUSH(self, self->types, type);
    if (type.unsearched && type.text.size == 0)
        number_struct(self, (uint32_t)self->types.count - 1);
}

void lltok_bc_read_types(reader *self, struct extent extent) {
    check(self, self->types.count == 0, "a module has two tables of types");
    struct block block = lltok_bc_enter(self, extent, CODE_BIT(TYPE_NAME));
    struct span name = {0};
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK;) {
        if (code == TYPE_NAME) {
            struct string_ref text = lltok_bc_take_text(self);
            name = text.size > 0 ? lltok_bc_keep_name(self, '%', text) : (struct span){0};
        } else if (code != TYPE_COUNT) {
            add_type(self, take_definition(self, code), &name);
        }
    }
    spell_all(self);
    self->module.boolean_type = lltok_bc_derive_type(self, TYPE_INTEGER, 1, false, NONE, NONE);
}

static bool is_numbered(const reader *self, const struct type *type) {
    return is_identified(type) && is_digit(self->strings.items[type->text.start + 1]);
}

static void put_definition(reader *self, const struct type *type) {
    put_span(self, type->text);
    put(self, " = type ");
    if (type->code == TYPE_OPAQUE)
        put(self, "opaque");
    else
        put_struct_body(self, type);
    put(self, "\n");
}

void lltok_bc_put_struct_definitions(reader *self) {
    if (self->structs.count > 0)
        put(self, "\n");
    EXTEND(self, self->struct_numbers, self->types.count);
    uint32_t next_number = 0;
    for (size_t i = 0; i < self->structs.count; i++) {
        uint32_t type = self->structs.items[i];
        if (is_numbered(self, type_at(self, type))) {
            self->struct_numbers.items[type] = next_number++;
            put_definition(self, type_at(self, type));
        }
    }
    for (size_t i = 0; i < self->structs.count; i++)
        if (!is_numbered(self, type_at(self, self->structs.items[i])))
            put_definition(self, type_at(self, self->structs.items[i]));
}
