// Writes metadata.
#include "bitcode/layouts.h"
#include "bitcode/metadata.h"
#include "bitcode/values.h"

enum {
    OP_CONSTU = 0x10,
    OP_CONSTS = 0x11,
    OP_PLUS_UCONST = 0x23,
    OP_BREG0 = 0x70,
    OP_REGX = 0x90,
    OP_BREGX = 0x92,
    OP_DEREF_SIZE = 0x94,
    OP_STACK_VALUE = 0x9F,
    OP_FRAGMENT = 0x1000,
    OP_CONVERT = 0x1001,
    OP_TAG_OFFSET = 0x1002,
    OP_ENTRY_VALUE = 0x1003,
    OP_ARG = 0x1005,
    OP_EXTRACT_SIGNED = 0x1006,
    OP_EXTRACT_UNSIGNED = 0x1007,
};

/// A number that has no name is printed as it is, which loses nothing.
static void put_name(reader *self, enum field_format format, uint64_t number) {
    const char *name = lltok_bc_dwarf_name(format, number);
    if (name)
        put(self, name);
    else
        put_unsigned(self, number);
}

static size_t argument_count(uint64_t operation) {
    switch (operation) {
    case OP_BREGX:
    case OP_FRAGMENT:
    case OP_CONVERT:
    case OP_EXTRACT_SIGNED:
    case OP_EXTRACT_UNSIGNED:
        return 2;
    case OP_CONSTU:
    case OP_CONSTS:
    case OP_PLUS_UCONST:
    case OP_DEREF_SIZE:
    case OP_TAG_OFFSET:
    case OP_ENTRY_VALUE:
    case OP_ARG:
        return 1;
    default:
        return operation >= OP_BREG0 && operation <= OP_REGX;
    }
}

/// After an operation that has no name, nothing says which numbers are operations.
static void put_expression(reader *self, const struct node *node) {
    put(self, "!DIExpression(");
    size_t next_operation = 1, encoding = 0;
    for (size_t i = 1; i < node->fields.size; i++) {
        uint64_t number = field_of(self, node, i);
        put_comma(self, i - 1);
        const char *name = i == next_operation ? lltok_bc_dwarf_name(AS_OPERATION, number) : NULL;
        if (name) {
            put(self, name);
            next_operation += 1 + argument_count(number);
            encoding = number == OP_CONVERT ? i + 2 : 0;
        } else {
            put_name(self, i == encoding ? AS_ENCODING : AS_NUMBER, number);
        }
    }
    put(self, ")");
}

/// `null` is the empty string.
static void put_string(reader *self, const struct node *node) {
    if (LIKELY(node->code == METADATA_STRINGS)) {
        put_quoted(self, (struct string_ref){(const char *)self->file + node->fields.start,
                                             node->fields.size});
    } else if (node->code == METADATA_STRING) {
        put_span(self, node->fields);
    } else {
        check(self, node->code == 0, "an operand names no string");
        put(self, "\"\"");
    }
}

static void put_argument_list(reader *self, const struct node *list) {
    put(self, "!DIArgList(");
    for (size_t i = 0; i < list->fields.size; i++) {
        const struct node *argument = node_at(self, field_of(self, list, i));
        check(self, argument->code == METADATA_VALUE, "an operand names no value");
        put_comma(self, i);
        put_typed(self, argument->fields.start);
    }
    put(self, ")");
}

void lltok_bc_put_inline_node(reader *self, const struct node *node) {
    switch (node->code) {
    case 0:
        put(self, "null");
        break;
    case METADATA_VALUE:
        put_typed(self, node->fields.start);
        break;
    case METADATA_EXPRESSION:
        put_expression(self, node);
        break;
    case METADATA_ARGUMENT_LIST:
        put_argument_list(self, node);
        break;
    default:
        put(self, "!");
        put_string(self, node);
    }
}

struct named_flag {
    uint32_t mask, bits;
    const char *name;
};

#define BIT(number, name) {UINT32_C(1) << (number), UINT32_C(1) << (number), name}

// clang-format off
static const struct named_flag FLAGS[] = {
    {3, 1, "Private"}, {3, 2, "Protected"}, {3, 3, "Public"},
    {3 << 16, 1 << 16, "SingleInheritance"}, {3 << 16, 2 << 16, "MultipleInheritance"},
    {3 << 16, 3 << 16, "VirtualInheritance"}, {0x24, 0x24, "IndirectVirtualBase"},
    BIT(2, "FwdDecl"), BIT(3, "AppleBlock"), BIT(4, "ReservedBit4"), BIT(5, "Virtual"),
    BIT(6, "Artificial"), BIT(7, "Explicit"), BIT(8, "Prototyped"), BIT(9, "ObjcClassComplete"),
    BIT(10, "ObjectPointer"), BIT(11, "Vector"), BIT(12, "StaticMember"),
    BIT(13, "LValueReference"), BIT(14, "RValueReference"), BIT(15, "ExportSymbols"),
    BIT(18, "IntroducedVirtual"), BIT(19, "BitField"), BIT(20, "NoReturn"),
    BIT(22, "TypePassByValue"), BIT(23, "TypePassByReference"), BIT(24, "EnumClass"),
    BIT(25, "Thunk"), BIT(26, "NonTrivial"), BIT(27, "BigEndian"), BIT(28, "LittleEndian"),
    BIT(29, "AllCallsDescribed"), BIT(30, "NameIsSimplified"), {0}};

static const struct named_flag SUBPROGRAM_FLAGS[] = {
    BIT(0, "Virtual"), BIT(1, "PureVirtual"), BIT(2, "LocalToUnit"), BIT(3, "Definition"),
    BIT(4, "Optimized"), BIT(5, "Pure"), BIT(6, "Elemental"), BIT(7, "Recursive"),
    BIT(8, "MainSubprogram"), BIT(9, "Deleted"), BIT(11, "ObjCDirect"), {0}};
// clang-format on

static void put_flags(reader *self, const struct named_flag *flag, const char *prefix,
                      uint64_t bits) {
    for (; flag->name; flag++) {
        if ((bits & flag->mask) == flag->bits) {
            put(self, prefix);
            put(self, flag->name);
            bits -= flag->bits;
            if (!bits)
                return;
            put(self, " | ");
        }
    }
    put_unsigned(self, bits);
}

/// Whether the metadata is an integer constant, which is then stored with its width.
static bool holds_integer(reader *self, uint64_t number, uint64_t *integer, uint64_t *bits) {
    const struct node *node = node_at(self, number);
    if (node->code != METADATA_VALUE)
        return false;
    const struct value *value = value_at(self, node->fields.start);
    *bits = type_at(self, value->type)->size;
    return lltok_bc_integer_of(self, value, integer);
}

/// Returns false if it is zero.
static bool put_size_node(reader *self, uint64_t node) {
    uint64_t size = 1, bits = 0;
    if (holds_integer(self, node, &size, &bits)) {
        put_unsigned(self, bits < 64 ? size & low_ones((size_t)bits) : size);
        return size != 0;
    }
    put_node(self, node);
    return true;
}

static void put_bound(reader *self, uint64_t node) {
    uint64_t bound = 0, bits = 0;
    if (holds_integer(self, node, &bound, &bits))
        put_signed(self, bound);
    else
        put_node(self, node);
}

static void put_expression_bound(reader *self, uint64_t number) {
    const struct node *node = node_at(self, number);
    size_t count = node->code == METADATA_EXPRESSION ? node->fields.size - 1 : 0;
    if (count >= 2 && field_of(self, node, 1) == OP_CONSTS &&
        (count == 2 || (count == 3 && field_of(self, node, 3) == OP_STACK_VALUE)))
        put_signed(self, field_of(self, node, 2));
    else
        put_node(self, number);
}

/// The record that was read last is no longer needed, so its array serves for the copy.
static void put_wide_fields(reader *self, const struct node *node, size_t first, size_t count,
                            uint64_t bits, bool is_signed) {
    check(self, first + count <= node->fields.size, "a record is too short");
    RESERVE(self, self->fields, count);
    for (size_t i = 0; i < count; i++)
        self->fields.items[i] = field_of(self, node, first + i);
    lltok_bc_put_wide(self, self->fields.items, count, bits, is_signed);
}

/// Each of the two numbers starts with its count of fields and its width.
static void put_fraction(reader *self, const struct node *node, size_t index) {
    enum { ENCODING = 5, SIGNED_FIXED = 0x0D };
    for (size_t i = 0; i < 2; i++) {
        uint64_t header = field_of(self, node, index++);
        put(self, i == 0 ? "" : ", denominator: ");
        put_wide_fields(self, node, index, (size_t)(header >> 32), (uint32_t)header,
                        field_of(self, node, ENCODING) == SIGNED_FIXED);
        index += (size_t)(header >> 32);
    }
}

static void put_boolean(reader *self, uint64_t value) {
    put_word(self, value ? LLTOK_WORD_true : LLTOK_WORD_false);
}

static void put_pointer_auth(reader *self, uint64_t bits) {
    check_known(self, bits >> 23 == 0, "bits of pointer authentication:", bits);
    put_unsigned(self, bits & 15);
    put(self, ", ptrAuthIsAddressDiscriminated: ");
    put_boolean(self, bits >> 4 & 1);
    if (bits >> 5 & 0xFFFF) {
        put(self, ", ptrAuthExtraDiscriminator: ");
        put_unsigned(self, bits >> 5 & 0xFFFF);
    }
    put(self, ", ptrAuthIsaPointer: ");
    put_boolean(self, bits >> 21 & 1);
    put(self, ", ptrAuthAuthenticatesNullValues: ");
    put_boolean(self, bits >> 22 & 1);
}

static void put_operands(reader *self, const struct node *node, size_t first) {
    put(self, "{");
    for (size_t i = first; i < node->fields.size; i++) {
        put_comma(self, i - first);
        put_node(self, field_of(self, node, i));
    }
    put(self, "}");
}

/// Returns false if the field turns out to be one that is left out.
static bool put_rare_value(reader *self, const struct node *node, const struct field *field,
                           uint64_t value) {
    bool is_unsigned = node->code == METADATA_ENUMERATOR && field_of(self, node, 0) & 2;
    switch (field->format) {
    case AS_BOUND:
        put_bound(self, value);
        break;
    case AS_EXPRESSION_BOUND:
        put_expression_bound(self, value);
        break;
    case AS_INT32:
        put_signed(self, sign_extend(value, 32));
        break;
    case AS_ROTATED:
        value = value & 1 ? ~(value >> 1) : value >> 1;
        if (is_unsigned)
            put_unsigned(self, value);
        else
            put_signed(self, value);
        break;
    case AS_PLUS_ONE:
        put_unsigned(self, value - 1);
        break;
    case AS_SECOND_BIT:
        put_boolean(self, true);
        return value & 2;
    case AS_ENUMERATOR:
        put_wide_fields(self, node, 3, node->fields.size - 3, value, !is_unsigned);
        break;
    case AS_FRACTION:
        put_fraction(self, node, field->index);
        break;
    case AS_POINTER_AUTH:
        put_pointer_auth(self, value);
        break;
    case AS_OPERANDS:
        put_operands(self, node, field->index);
        return field->index < node->fields.size;
    case AS_SOURCE:
        put_string(self, node_at(self, value));
        break;
    case AS_LANGUAGE_NAME:
        put_name(self, field->format, value & low_ones(63));
        break;
    case AS_RETIRED:
        lltok_bc_unknown(self, "layout of metadata record", node->code);
    default:
        put_name(self, field->format, value);
    }
    return true;
}

ALWAYS_INLINE bool put_value(reader *self, const struct node *node, const struct layout *layout,
                             const struct field *field, uint64_t value) {
    switch (field->format) {
    case AS_NODE:
        put_node(self, value);
        return true;
    case AS_STRING:
        put_string(self, node_at(self, value));
        return field->presence == ALWAYS || node_at(self, value)->fields.size > 0;
    case AS_SIZE:
        if (layout->has_size_nodes)
            return put_size_node(self, value);
        put_unsigned(self, value);
        return true;
    case AS_NUMBER:
        put_unsigned(self, value);
        return true;
    case AS_BOOLEAN:
        put_boolean(self, value);
        return true;
    case AS_FLAGS:
        put_flags(self, FLAGS, "DIFlag", value);
        return true;
    case AS_SUBPROGRAM_FLAGS:
        put_flags(self, SUBPROGRAM_FLAGS, "DISPFlag", value);
        return true;
    default:
        return put_rare_value(self, node, field, value);
    }
}

ALWAYS_INLINE bool is_present(reader *self, const struct node *node, const struct layout *layout,
                              const struct field *field, uint64_t value) {
    enum { FIXED_POINT_KIND = 7, RATIONAL = 2, SUBPROGRAM_FLAGS_FIELD = 9, VIRTUALITY = 3 };
    if (LIKELY(field->presence <= ALWAYS))
        return value | field->presence;
    switch (field->presence) {
    case UNLESS_USUAL:
        return field->index < node->fields.size && value != layout->usual;
    case UNLESS_ALL_ONES:
        return field->index < node->fields.size && (uint32_t)value != UINT32_MAX;
    case IF_VIRTUAL:
        return value || field_of(self, node, SUBPROGRAM_FLAGS_FIELD) & VIRTUALITY;
    case IF_OLD_LANGUAGE:
        return !(value >> 63);
    case IF_NEW_LANGUAGE:
        return value >> 63;
    case IF_RATIONAL:
        return field_of(self, node, FIXED_POINT_KIND) == RATIONAL;
    default:
        return value && field_of(self, node, FIXED_POINT_KIND) != RATIONAL;
    }
}

static void put_fields(reader *self, const struct node *node) {
    const struct layout *layout = &lltok_bc_layouts[node->code][node->layout];
    put_word(self, layout->name);
    put(self, "(");
    size_t count = 0;
    for (const struct field *field = layout->fields; field->name; field++) {
        uint64_t value = field_of(self, node, field->index);
        if (!is_present(self, node, layout, field, value))
            continue;
        size_t start = text_size(self);
        put_comma(self, count);
        put_word(self, field->name);
        put(self, " ");
        if (put_value(self, node, layout, field, value))
            count++;
        else
            self->out.at = self->out.start + start;
    }
    put(self, ")\n");
}

ALWAYS_INLINE void put_unless_zero(reader *self, const char *name, uint32_t number) {
    if (number) {
        put(self, name);
        put_unsigned(self, number);
    }
}

/// Most nodes are locations, so they do not go through the tables.
static void put_location(reader *self, const uint32_t *fields) {
    enum { IS_IMPLICIT = LOCATION_INLINED_AT + 1, ATOM_GROUP, ATOM_RANK };
    put(self, "!DILocation(line: ");
    put_unsigned(self, fields[LOCATION_LINE]);
    put_unless_zero(self, ", column: ", fields[LOCATION_COLUMN]);
    put(self, ", scope: ");
    put_node(self, fields[LOCATION_SCOPE]);
    if (fields[LOCATION_INLINED_AT]) {
        put(self, ", inlinedAt: ");
        put_node(self, fields[LOCATION_INLINED_AT]);
    }
    if (fields[IS_IMPLICIT])
        put(self, ", isImplicitCode: true");
    put_unless_zero(self, ", atomGroup: ", fields[ATOM_GROUP]);
    put_unless_zero(self, ", atomRank: ", fields[ATOM_RANK]);
    put(self, ")\n");
}

static void put_definition(reader *self, const struct node *node) {
    bool is_tuple = node->code == METADATA_TUPLE || node->code == METADATA_DISTINCT_TUPLE;
    put(self, "!");
    put_unsigned(self, node->slot);
    if (is_tuple ? node->code == METADATA_DISTINCT_TUPLE : words_of(self, node->fields)[0] & 1)
        put(self, " = distinct ");
    else
        put(self, " = ");
    if (node->code == METADATA_LOCATION) {
        put_location(self, words_of(self, node->fields));
    } else if (is_tuple) {
        put(self, "!");
        put_operands(self, node, 0);
        put(self, "\n");
    } else {
        put_fields(self, node);
    }
}

void lltok_bc_print_nodes(reader *self) {
    swap_text(self, &self->metadata);
    for (size_t i = 0; i < self->unprinted_nodes.count; i++)
        put_definition(self, &self->nodes.items[self->unprinted_nodes.items[i]]);
    self->unprinted_nodes.count = 0;
    swap_text(self, &self->metadata);
}

void lltok_bc_put_attachments(reader *self, uint32_t attachments, bool with_commas) {
    const uint32_t *words = self->words.items + attachments;
    for (size_t i = 0; i < words[0]; i++) {
        uint32_t kind = words[1 + 2 * i];
        check(self, kind < self->metadata_kinds.count && self->metadata_kinds.items[kind].size > 0,
              "an operand names no kind of metadata");
        if (with_commas)
            put(self, ",");
        put(self, " ");
        put_span(self, self->metadata_kinds.items[kind]);
        put(self, " ");
        number_and_put_node(self, words[2 + 2 * i]);
    }
}
