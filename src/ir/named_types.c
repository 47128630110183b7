// The name of a struct is a type of its own, whose body is read when it is needed. The name of any
// other type is only an alias, and such names can form a chain of any length.
//
// The meaning of a struct's symbol is its body, and that of an alias is the type that it stands
// for.
#include "ir/evaluate.h"
#include "ir/report.h"

/// The meaning of an alias that waits for others. No item has the id that this is one more than.
enum { IS_WAITING = 2 };

ir_id lltok_read_type_definition(struct view *view) {
    const struct property *type = find_property(view->syntax, PROPERTY_TYPE);
    if (type)
        return type_at(view, span_of_property(type));
    return lltok_make_type(view->ir, (struct item){.tag = TYPE_OPAQUE, .word = LLTOK_WORD_opaque},
                           NULL, 0);
}

static bool is_unread(const struct ir *ir, const struct binding *binding) {
    return binding->meaning == 0 && !(row_at(ir, binding->row)->flags & ROW_IS_STRUCT);
}

/// An alias that needs others lists them, and is read again after them.
static void read_names(struct ir *ir, symbol_id first) {
    struct buffer *waiting = &ir->waiting_types;
    struct view *view = lltok_start_nested_view(ir);
    ir->out_of_memory |= !buffer_append(waiting, &first, sizeof first);
    while (view && waiting->size > 0) {
        const size_t size = waiting->size;
        struct binding *binding =
            binding_of(&ir->symbols, ITEMS(symbol_id, *waiting)[size / sizeof first - 1]);
        if ((is_unread(ir, binding) || binding->meaning == IS_WAITING) &&
            lltok_view_row(view, binding->row, PARSE_HEAD)) {
            if (lltok_defines_struct(entity_of(view))) {
                row_at(ir, binding->row)->flags |= ROW_IS_STRUCT;
            } else {
                binding->meaning = IS_WAITING;
                view->waits_for_types = true;
                const ir_id type = lltok_read_type_definition(view);
                view->waits_for_types = false;
                if (waiting->size > size)
                    continue;
                binding->meaning = type + 1;
            }
        }
        waiting->size -= sizeof first;
    }
    waiting->size = 0;
    end_nested_view(ir);
}

static ir_id struct_named(struct ir *ir, symbol_id symbol) {
    return lltok_make_type(ir, (struct item){.tag = TYPE_NAMED}, NULL, symbol);
}

ir_id lltok_type_named_at(struct view *view, uint32_t token) {
    struct ir *ir = view->ir;
    const symbol_id symbol = symbol_at(view, token);
    const struct binding *binding = binding_of(&ir->symbols, symbol);
    if (!binding) {
        lltok_report_undefined(view, token, symbol);
        return ir->is_excerpt ? struct_named(ir, symbol) : NO_ID;
    }
    if (is_unread(ir, binding) && view->waits_for_types)
        ir->out_of_memory |= !buffer_append(&ir->waiting_types, &symbol, sizeof symbol);
    else if (is_unread(ir, binding))
        read_names(ir, symbol);
    if (row_at(ir, binding->row)->flags & ROW_IS_STRUCT)
        return struct_named(ir, symbol);
    view->error_count++;
    if (offset_of_row(ir, binding->row) >= entity_of(view)->offset)
        return lltok_complain(view, RULE_INVALID_TYPE, span_of_token(token),
                              "%k is no struct, so it must be defined before it is used", token);
    return binding->meaning > IS_WAITING ? binding->meaning - 1 : NO_ID;
}

ir_id lltok_body_of_type(struct ir *ir, ir_id type) {
    if (tag_at(ir, type) != TYPE_NAMED)
        return type;
    struct binding *binding = binding_of(&ir->symbols, (symbol_id)number_of(item_at(ir, type)));
    if (!binding)
        return NO_ID;
    if (binding->meaning == 0) {
        struct view *view = lltok_start_nested_view(ir);
        const ir_id body = view && lltok_view_row(view, binding->row, PARSE_HEAD)
                               ? lltok_read_type_definition(view)
                               : NO_ID;
        const bool is_body = tag_at(ir, body) == TYPE_STRUCT || tag_at(ir, body) == TYPE_OPAQUE;
        binding->meaning = (is_body ? body : NO_ID) + 1;
        end_nested_view(ir);
    }
    return binding->meaning - 1;
}
