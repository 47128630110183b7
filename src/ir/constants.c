#include "ir/constants.h"

#include "ir/globals.h"
#include "ir/operations.h"
#include "ir/report.h"
#include "stream/outline/names.h"

static struct span span_of_term(const struct term *term) {
    return (struct span){term->first, term->end};
}

/// NO_ID if a part is unknown, or if values are not kept.
static ir_id make_constant(struct view *view, struct item head, const struct value *parts,
                           uint64_t number) {
    struct ir *ir = view->ir;
    head.type = plain_type(ir, head.type);
    struct item *draft = view->keeps_values && head.type ? lltok_draft_item(&ir->pool, head) : NULL;
    for (uint32_t i = 0; draft && i < head.count; i++) {
        const bool is_type = head.tag == CONSTANT_EXPRESSION && !parts[i].id;
        if (!(draft->parts[i] = is_type ? plain_type(ir, parts[i].type) : parts[i].id))
            return NO_ID;
    }
    if (draft)
        memcpy(data_of(draft), &number, head.size);
    return draft ? lltok_intern_draft(&ir->pool) : NO_ID;
}

// Aggregates.

static bool is_array_of_bytes(const struct ir *ir, ir_id type) {
    const struct item *array = item_at(ir, type);
    return array->tag == TYPE_ARRAY &&
           is_scalar_of(ir, array->parts[0], CLASS_INTEGER | CLASS_BYTE) &&
           lltok_bits_of_type(ir, array->parts[0]) == 8;
}

static ir_id make_bytes(struct ir *ir, ir_id type, const char *bytes, size_t size) {
    if (size == 0 || (*bytes == 0 && memcmp(bytes, bytes + 1, size - 1) == 0))
        return make_plain_constant(ir, CONSTANT_ZERO, type);
    return lltok_intern_item(
        &ir->pool, (struct item){.tag = CONSTANT_BYTES, .type = type, .size = (uint32_t)size}, NULL,
        bytes);
}

static ir_id bytes_of_term(struct view *view, const struct term *term, ir_id type) {
    size_t size = 0;
    const char *bytes = lltok_bytes_at(view, term->token, &size);
    if (type && (!is_array_of_bytes(view->ir, type) || number_of(item_at(view->ir, type)) != size))
        return lltok_complain(view, RULE_INVALID_CONSTANT, span_of_term(term),
                              "the string has type '[%U x i8]', but %t is expected", (uint64_t)size,
                              type);
    return type && view->keeps_values ? make_bytes(view->ir, type, bytes, size) : NO_ID;
}

/// Whether all are numbers, whose bytes the view then holds.
static bool gather_bytes(struct view *view, const struct value *parts, size_t count) {
    int64_t byte = 0;
    view->bytes.size = 0;
    view->ir->out_of_memory |= !buffer_reserve(&view->bytes, count);
    for (size_t i = 0; i < count; i++) {
        if (view->ir->out_of_memory || !lltok_integer_of(view->ir, parts[i].id, &byte))
            return false;
        view->bytes.data[i] = (char)byte;
    }
    return true;
}

static ir_id make_aggregate(struct view *view, ir_id type, const struct value *parts,
                            uint32_t count) {
    struct ir *ir = view->ir;
    if (!view->keeps_values)
        return NO_ID;
    const enum tag tag = count > 0 ? tag_at(ir, parts[0].id) : CONSTANT_ZERO;
    bool has_one_tag = true, has_one_value = true;
    for (uint32_t i = 1; i < count; i++) {
        has_one_tag &= tag_at(ir, parts[i].id) == tag;
        has_one_value &= parts[i].id == parts[0].id;
    }
    if (has_one_tag && tag >= CONSTANT_ZERO && tag <= CONSTANT_POISON)
        return make_plain_constant(ir, tag, type);
    if (has_one_value && is_vector(ir, type))
        return make_constant(view, (struct item){.tag = CONSTANT_SPLAT, .type = type, .count = 1},
                             parts, 0);
    if (is_array_of_bytes(ir, type) && gather_bytes(view, parts, count))
        return make_bytes(ir, type, view->bytes.data, count);
    return make_constant(
        view, (struct item){.tag = CONSTANT_AGGREGATE, .type = type, .count = count}, parts, 0);
}

static const char *noun_of_aggregate(const struct term *term) {
    return term->kind == TERM_ARRAY    ? "an array"
           : term->kind != TERM_STRUCT ? "a vector"
           : term->marks               ? "a packed struct"
                                       : "a struct that is not packed";
}

static ir_id aggregate_of_term(struct view *view, const struct term *term, ir_id type,
                               const struct value *parts) {
    struct ir *ir = view->ir;
    if (!type && view->accepts_shorthand && term->kind >= TERM_VECTOR)
        type = lltok_make_type(ir, (struct item){.tag = TYPE_VECTOR, .count = 1}, &parts[0].type,
                               term->count);
    const ir_id body = lltok_body_of_type(ir, type);
    const struct item *shape = item_at(ir, body);
    const enum tag wanted = term->kind == TERM_STRUCT  ? TYPE_STRUCT
                            : term->kind == TERM_ARRAY ? TYPE_ARRAY
                                                       : TYPE_VECTOR;
    if (!body) // An excerpt may lack the definition of a named type.
        return type && ir->is_excerpt ? make_aggregate(view, type, parts, term->count) : NO_ID;
    if (shape->tag != wanted || (shape->marks != term->marks && term->kind != TERM_SPLAT))
        return lltok_complain(view, RULE_INVALID_CONSTANT, span_of_term(term),
                              "this is %s, but %t is expected", noun_of_aggregate(term), type);
    const uint64_t length = wanted == TYPE_STRUCT ? shape->count : number_of(shape);
    if (length != term->count && term->kind != TERM_SPLAT)
        return lltok_complain(view, RULE_INVALID_CONSTANT, span_of_term(term),
                              "this has %u element%s, but %t has %U", term->count,
                              term->count == 1 ? "" : "s", type, length);
    for (uint32_t i = 0; i < term->count; i++) {
        const ir_id element = shape->parts[wanted == TYPE_STRUCT ? i : 0];
        if (!types_agree(ir, parts[i].type, element))
            return lltok_complain(view, RULE_TYPE_MISMATCH, parts[i].span,
                                  "this element has type %t, but %t is expected", parts[i].type,
                                  element);
    }
    return make_aggregate(view, type, parts, term->count);
}

// Names.

/// The commonest constant by far is found by its symbol, which spares a search of the pool.
static ir_id make_address(struct ir *ir, symbol_id symbol, ir_id type, lltok_kind wrapper) {
    const struct item head = {.tag = CONSTANT_GLOBAL, .word = wrapper, .type = type};
    if (wrapper || type != ir->word_types[LLTOK_WORD_ptr] || space_of(symbol) != SPACE_GLOBAL)
        return intern_with_number(&ir->pool, head, NULL, symbol);
    struct buffer *addresses = &ir->addresses;
    const size_t size = (index_of_symbol(symbol) + (size_t)1) * sizeof(ir_id);
    if (size > addresses->size) {
        if (!buffer_append_padded(addresses, NULL, 0, size - addresses->size)) {
            ir->out_of_memory = true;
            return NO_ID;
        }
        addresses->size = size;
    }
    ir_id *address = &ITEMS(ir_id, *addresses)[index_of_symbol(symbol)];
    if (!*address)
        *address = lltok_add_new_item(&ir->pool, head, symbol);
    return *address;
}

static ir_id global_at(struct view *view, uint32_t token, ir_id type, lltok_kind wrapper) {
    struct ir *ir = view->ir;
    const symbol_id symbol = symbol_at(view, token);
    if (!binding_of(&ir->symbols, symbol) && !is_intrinsic(ir, symbol)) {
        lltok_report_undefined(view, token, symbol);
    } else if (view->report && !(ir->lacks_address_spaces && ir->address_spaces.program == 0 &&
                                 is_scalar_of(ir, type, CLASS_POINTER))) {
        const ir_id own = lltok_global_named(ir, symbol).pointer;
        if (!types_agree(ir, own, type))
            return lltok_complain(view, RULE_TYPE_MISMATCH, span_of_token(token),
                                  "%k has type %t, but %t is expected", token, own, type);
    }
    if (!is_scalar_of(ir, type, CLASS_POINTER))
        return lltok_complain(view, RULE_TYPE_MISMATCH, span_of_token(token),
                              "%k is a pointer, but %t is expected", token, type);
    return symbol == NO_SYMBOL || !type || !view->keeps_values
               ? NO_ID
               : make_address(ir, symbol, plain_type(ir, type), wrapper);
}

/// The check of locals tells of one that is not defined.
static ir_id local_at(struct view *view, uint32_t token, ir_id type) {
    if (!view->local_types)
        return entity_of(view)->kind == LLTOK_SYMBOL_FUNCTION
                   ? NO_ID
                   : lltok_complain(view, RULE_INVALID_CONSTANT, span_of_token(token),
                                    "a local cannot be used outside a function");
    const uint32_t local = local_named_at(view, token);
    if (local >= ID_LIMIT)
        return NO_ID;
    return types_agree(view->ir, view->local_types[local], type)
               ? make_immediate(IMMEDIATE_LOCAL, local)
               : lltok_complain(view, RULE_TYPE_MISMATCH, span_of_token(token),
                                "%k has type %t, but %t is expected", token,
                                view->local_types[local], type);
}

static ir_id block_address_of_term(struct view *view, const struct term *term, ir_id type) {
    const uint32_t block = term->token + 2;
    struct value parts[2] = {{.id = global_at(view, term->token, type, 0)}};
    if (view->keeps_values)
        parts[1].id = lltok_string_at(view, block);
    return make_constant(view,
                         (struct item){.tag = CONSTANT_BLOCK_ADDRESS,
                                       .marks = is_numbered(kind_at(view, block)),
                                       .type = type,
                                       .count = 2},
                         parts, 0);
}

symbol_id lltok_base_global(const struct ir *ir, ir_id constant) {
    const struct item *item = item_at(ir, constant);
    while (item->tag == CONSTANT_EXPRESSION) {
        uint32_t part = 0;
        while (part + 1 < item->count && (tag_at(ir, item->parts[part]) < CONSTANT_GLOBAL ||
                                          tag_at(ir, item->parts[part]) > CONSTANT_EXPRESSION))
            part++;
        item = item_at(ir, item->parts[part]);
    }
    return item->tag == CONSTANT_GLOBAL ? (symbol_id)number_of(item) : NO_SYMBOL;
}

// Expressions.

static bool is_no_change(const struct ir *ir, const struct term *term, ir_id type,
                         const struct value *values, size_t count) {
    if (term->word != LLTOK_WORD_bitcast && term->word != LLTOK_WORD_getelementptr)
        return false;
    for (size_t i = 1; i < count && term->word == LLTOK_WORD_getelementptr; i++)
        if (tag_at(ir, values[i].id) != CONSTANT_ZERO || term->marks & TERM_HAS_RANGE)
            return false;
    return plain_type(ir, values[0].type) == plain_type(ir, type);
}

static struct value expression_of_term(struct view *view, const struct term *term, ir_id type,
                                       const struct value *parts) {
    struct ir *ir = view->ir;
    const bool is_address = term->word == LLTOK_WORD_getelementptr;
    const bool has_source = is_address && !(term->marks & TERM_LACKS_TYPE);
    const size_t first = (term->marks & TERM_HAS_RANGE ? 2U : 0U) + has_source;
    const struct value *values = parts + first;
    const size_t count = term->count - first;
    const ir_id own =
        is_address ? lltok_type_of_address(view, has_source ? values - 1 : NULL, values, count)
                   : lltok_type_of_operation(view, term->word, values, count);
    struct value result = {type ? type : own, NO_ID, span_of_term(term)};
    if (!types_agree(ir, own, type))
        lltok_complain(view, RULE_TYPE_MISMATCH, result.span,
                       "this expression has type %t, but %t is expected", own, type);
    if (!own || !types_agree(ir, own, type) || !view->keeps_values)
        return result;
    const size_t known = lltok_opcodes[term->word].shape == SHAPE_CAST ? 1 : count;
    for (size_t i = 0; i < known; i++)
        if (!values[i].id)
            return result;
    const uint64_t predicate = term->token > term->first ? kind_at(view, term->token) : 0;
    const struct item head = {.tag = CONSTANT_EXPRESSION,
                              .marks = term->marks,
                              .word = term->word,
                              .type = own,
                              .count = term->count,
                              .size = sizeof(uint64_t)};
    // `inbounds` implies `nusw`.
    const uint32_t flags = term->extra | (term->extra & FLAG_INBOUNDS ? FLAG_NUSW : 0);
    result.id = is_no_change(ir, term, own, values, count)
                    ? values[0].id
                    : make_constant(view, head, parts, predicate << 32 | flags);
    return result;
}

static ir_id signed_pointer_of_term(struct view *view, const struct term *term, ir_id type,
                                    const struct value *parts) {
    const struct ir *ir = view->ir;
    bool fits = term->count >= 2 && term->count <= 5 && types_agree(ir, parts[0].type, type);
    for (uint32_t i = 0; i < term->count && fits; i++)
        fits = i == 1 || i == 2
                   ? types_agree(ir, parts[i].type,
                                 ir->word_types[i == 1 ? LLTOK_WORD_i32 : LLTOK_WORD_i64])
                   : is_scalar_of(ir, parts[i].type, CLASS_POINTER);
    if (!fits)
        return lltok_complain(
            view, RULE_INVALID_CONSTANT, span_of_term(term),
            "'ptrauth' takes a pointer of its own type and an 'i32', and then may "
            "take an 'i64' and two pointers");
    uint32_t count = term->count;
    while (count > 2 && tag_at(ir, parts[count - 1].id) == CONSTANT_ZERO)
        count--;
    return make_constant(
        view, (struct item){.tag = CONSTANT_SIGNED_POINTER, .type = type, .count = count}, parts,
        0);
}

static ir_id assembly_of_term(struct view *view, const struct term *term, ir_id type) {
    const struct value parts[] = {{.id = lltok_string_at(view, term->token)},
                                  {.id = lltok_string_at(view, term->token + 2)}};
    return make_constant(
        view,
        (struct item){
            .tag = CONSTANT_ASSEMBLY, .marks = (uint8_t)term->extra, .type = type, .count = 2},
        parts, 0);
}

struct value lltok_value_of_term(struct view *view, const struct term *term, ir_id type,
                                 const struct value *parts) {
    struct value value = {type, NO_ID, span_of_term(term)};
    switch (term->kind) {
    case TERM_LITERAL:
        value.id = lltok_literal_at(view, term->token, type);
        break;
    case TERM_GLOBAL:
    case TERM_WRAPPED_GLOBAL:
        value.id = global_at(view, term->token, type, term->kind == TERM_GLOBAL ? 0 : term->word);
        break;
    case TERM_LOCAL:
        value.id = local_at(view, term->token, type);
        break;
    case TERM_BYTES:
        value.id = bytes_of_term(view, term, type);
        break;
    case TERM_SIGNED_POINTER:
        value.id = signed_pointer_of_term(view, term, type, parts);
        break;
    case TERM_BLOCK_ADDRESS:
        value.id = block_address_of_term(view, term, type);
        break;
    case TERM_ASSEMBLY:
        value.id = assembly_of_term(view, term, type);
        break;
    case TERM_EXPRESSION:
        return expression_of_term(view, term, type, parts);
    default:
        value.id = aggregate_of_term(view, term, type, parts);
    }
    return value;
}
