// Constants, each in one form whatever its spelling: `i8 255` is `i8 -1`, `<i1 true, i1 true>` is a
// splat, and a cast between typed pointers is its operand.
#ifndef LLTOK_IR_CONSTANTS_H
#define LLTOK_IR_CONSTANTS_H

#include "ir/number.h"
#include "ir/types.h"

/// The term is a value of that type, and the parts are its own. It reports what does not fit.
struct value lltok_value_of_term(struct view *view, const struct term *term, ir_id type,
                                 const struct value *parts);

/// For a number, or a word such as `null`.
ir_id lltok_literal_at(struct view *view, uint32_t token, ir_id type);

/// For a constant that has neither parts nor data.
static inline ir_id make_plain_constant(struct ir *ir, enum tag tag, ir_id type) {
    return lltok_intern_item(
        &ir->pool, (struct item){.tag = (uint8_t)tag, .type = plain_type(ir, type)}, NULL, NULL);
}

/// An ITEM_STRING with the bytes of a string or a name.
ir_id lltok_string_at(struct view *view, uint32_t token);

/// An item whose data is the text of the tokens, without spaces.
ir_id lltok_join_tokens(struct view *view, enum tag tag, struct span span);

/// Stores the signed value of an integer constant or an immediate number, if it fits.
bool lltok_integer_of(const struct ir *ir, ir_id id, int64_t *value);

/// Of the type, or of each of its lanes. All zeros unless that is a number or a pointer.
struct scalar_type lltok_scalar_type_of(const struct ir *ir, ir_id type);

/// False unless the constant is a number or `null`, or a vector with the same one in all lanes.
bool lltok_number_of_constant(const struct ir *ir, ir_id constant, struct number *number);

/// The global that a constant is, or is worked out from. NO_SYMBOL if there is none.
symbol_id lltok_base_global(const struct ir *ir, ir_id constant);

/// NO_SYMBOL unless the constant is just a global.
static inline symbol_id global_of(const struct ir *ir, ir_id constant) {
    const struct item *item = item_at(ir, constant);
    return item->tag == CONSTANT_GLOBAL && !item->word ? (symbol_id)number_of(item) : NO_SYMBOL;
}

/// Whether the id is a string with these bytes.
static inline bool is_string(const struct ir *ir, ir_id id, const char *bytes) {
    const struct item *item = item_at(ir, id);
    return item->tag == ITEM_STRING && item->size == strlen(bytes) &&
           memcmp(data_of(item), bytes, item->size) == 0;
}

#endif
