// Declares the globals that a document uses and does not define.
#include "support/decimal.h"
#include "tools/rewrite/editor.h"

static void put_address_space(struct editor *self, uint64_t space, uint64_t implied) {
    char text[sizeof " addrspace()" + MOST_DIGITS] = " addrspace(";
    *write_decimal(text + strlen(text), space) = ')';
    append_string(self->ir, &self->scratch, space == implied ? "" : text);
}

uint32_t lltok_spell_declaration(struct editor *self, symbol_id symbol, struct global global,
                                 const char *thread_model, size_t size) {
    struct ir *ir = self->ir;
    struct buffer *out = &self->scratch, *type = &self->bytes;
    const bool is_function = tag_at(ir, global.type) == TYPE_FUNCTION;
    const uint64_t implied = is_function ? ir->address_spaces.program : 0;
    const uint64_t space = global.pointer ? number_of(item_at(ir, global.pointer)) : implied;
    type->size = 0;
    ir->out_of_memory |= !lltok_spell_type(ir, global.type, SIZE_MAX - 1, type);
    if (!is_function) {
        append_symbol(ir, out, symbol);
        append_string(ir, out, size > 0 ? " = external " : " = external");
        append(ir, out, thread_model, size);
        put_address_space(self, space, implied);
        append_string(ir, out, " global ");
        append(ir, out, type->data, type->size);
        return LLTOK_SYMBOL_VARIABLE;
    }
    append_string(ir, out, "declare ");
    append_string(ir, out, global.convention ? lltok_kind_spelling(global.convention) : "");
    append(ir, out, " ", global.convention != 0);
    const size_t start = out->size;
    ir->out_of_memory |=
        !lltok_spell_type(ir, item_at(ir, global.type)->parts[0], SIZE_MAX - 1, out);
    append_string(ir, out, " ");
    const size_t parameters = out->size - start;
    append_symbol(ir, out, symbol);
    if (!lacks_memory(ir))
        append(ir, out, type->data + parameters, type->size - parameters);
    put_address_space(self, space, implied);
    return LLTOK_SYMBOL_FUNCTION;
}

static void put_span(struct editor *self, const char *before, struct span span) {
    append_string(self->ir, &self->scratch, before);
    append(self->ir, &self->scratch, token_text(entity_of(self->view), span.first),
           size_of_span(self->view, span));
}

/// A calling convention and the sizes of the parameters can be part of the name in an object file,
/// as in `_f@16`. An alias has those of its function. False if that has none.
static bool declare_like_target(struct editor *self, symbol_id symbol, struct global alias) {
    struct ir *ir = self->ir;
    const lltok_syntax *syntax = self->view->syntax;
    const symbol_id target = lltok_resolve_alias(ir, symbol, NULL);
    const struct global function =
        target == NO_SYMBOL ? (struct global){0} : lltok_global_named(ir, target);
    if (!function.convention || function.pointer != alias.pointer ||
        (function.type != alias.type && lltok_has_typed_pointers(ir)) ||
        !lltok_view_row(self->view, row_of_symbol(ir, target), PARSE_HEAD))
        return false;
    put_span(self, "declare ",
             (struct span){find_property(syntax, PROPERTY_CONVENTION)->first,
                           find_property(syntax, PROPERTY_NAME)->first});
    append_string(ir, &self->scratch, " ");
    append_symbol(ir, &self->scratch, symbol);
    append_string(ir, &self->scratch, "(");
    for (uint32_t i = 0; i < syntax->parameter_count; i++)
        put_span(self, i > 0 ? ", " : "",
                 (struct span){syntax->operand_type_first[syntax->local_row[i]],
                               syntax->operand_first[syntax->local_row[i]]});
    if (find_property(syntax, PROPERTY_ELLIPSIS))
        append_string(ir, &self->scratch, syntax->parameter_count > 0 ? ", ..." : "...");
    append_string(ir, &self->scratch, ")");
    put_address_space(self, number_of(item_at(ir, alias.pointer)), ir->address_spaces.program);
    return true;
}

static uint32_t declare_alias(struct editor *self, uint32_t row) {
    struct view *view = self->view;
    const symbol_id symbol = row_at(self->ir, row)->symbol;
    const struct global alias = lltok_global_named(self->ir, symbol);
    if (alias.type && declare_like_target(self, symbol, alias))
        return lltok_edit_scratch(self, LLTOK_SYMBOL_FUNCTION, symbol);
    if (!alias.type || !lltok_view_row(view, row, PARSE_HEAD))
        return DROPPED;
    const struct property *model = find_property(view->syntax, PROPERTY_THREAD_LOCAL);
    const uint32_t kind = lltok_spell_declaration(
        self, symbol, alias, model ? token_text(entity_of(view), model->first) : "",
        model ? size_of_span(view, span_of_property(model)) : 0);
    return lltok_edit_scratch(self, kind, symbol);
}

uint32_t lltok_declare_row(struct editor *self, uint32_t row) {
    const uint32_t known = list_of_row(self->module, DECLARATION, row);
    if (known)
        return first_cell(self->module, known).value;
    const uint32_t edited = row_at(self->ir, row)->kind == LLTOK_SYMBOL_FUNCTION
                                ? lltok_edit_head(self, row)
                                : mark_declaration(self, declare_alias(self, row));
    // What has an error cannot be declared, and stays as it is.
    const uint32_t result = edited == DROPPED ? lltok_edit_row(self, row) : edited;
    lltok_prepend_to_row(self->module, DECLARATION, row, result);
    return result;
}
