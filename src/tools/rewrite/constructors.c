// What a stand-alone module keeps of `llvm.global_ctors` and `llvm.global_dtors`, which list the
// functions that run before and after `main`. Here both kinds are called constructors.
//
// A function keeps its own entries. Where callees keep their bodies, all constructors stay with
// `main`, and with any variable that one of them may write.
#include "ir/nodes.h"
#include "support/decimal.h"
#include "tools/rewrite/document.h"

static struct constructor constructor_at(const struct module *module, size_t index) {
    return ITEMS(struct constructor, module->constructors)[index];
}

static uint32_t constructor_count(const struct module *module) {
    return (uint32_t)ITEM_COUNT(struct constructor, module->constructors);
}

/// The first global of an entry is its function.
static void read_list(struct editor *self, const char *list_name) {
    struct module *module = self->module;
    const lltok_syntax *syntax = self->view->syntax;
    const uint32_t list = row_of_symbol(self->ir, find_symbol(self->ir, SPACE_GLOBAL, list_name));
    if (list == LLTOK_NONE || row_at(self->ir, list)->kind != LLTOK_SYMBOL_VARIABLE ||
        !lltok_view_row(self->view, list, PARSE_DETAILS) || !find_property(syntax, PROPERTY_TYPE))
        return;
    const uint32_t *starts = self->entity->token_start;
    const size_t count = lltok_list_items(self->view, &self->items);
    struct constructor entry = {.list = list,
                                .head_size = starts[find_property(syntax, PROPERTY_TYPE)->first]};
    for (uint32_t i = 0, name = 0; i < count; i++) {
        const struct span span = ITEMS(struct span, self->items)[i];
        while (name < syntax->name_count && (syntax->name_token[name] < span.first ||
                                             syntax->name_role[name] != LLTOK_NAME_GLOBAL))
            name++;
        if (name == syntax->name_count || syntax->name_token[name] >= span.end)
            continue;
        entry.function = symbol_at(self->view, syntax->name_token[name]);
        entry.start = starts[span.first];
        entry.size = (uint32_t)size_of_span(self->view, span);
        const uint32_t row = row_of_symbol(self->ir, entry.function);
        if (append(self->ir, &module->constructors, &entry, sizeof entry) && row != LLTOK_NONE)
            lltok_prepend_to_row(module, CONSTRUCTORS, row, constructor_count(module) - 1);
    }
}

/// Adds both lists as they are, with the bodies of their functions.
static void include_all(struct document *self) {
    for (uint32_t i = 0; i < constructor_count(self->module); i++) {
        const struct constructor entry = constructor_at(self->module, i);
        lltok_include_body(self, entry.function);
        use_symbol(self, row_at(self->ir, entry.list)->symbol);
    }
    lltok_add_needs(self);
}

void lltok_find_constructors(struct document *self) {
    struct module *module = self->module;
    read_list(self->editor, "llvm.global_ctors");
    read_list(self->editor, "llvm.global_dtors");
    if (!(module->flags & LLTOK_REWRITE_RECURSIVE) || constructor_count(module) == 0)
        return;
    lltok_start_document(self);
    include_all(self);
    for (size_t i = 0; i < content_count(self); i++)
        if (has_fact(module, content_at(self, i).row, IS_WRITABLE))
            add_facts(module, content_at(self, i).row, NEEDS_CONSTRUCTORS);
    add_facts(module, row_of_symbol(self->ir, find_symbol(self->ir, SPACE_GLOBAL, "main")),
              NEEDS_CONSTRUCTORS);
}

/// Puts the entries of the functions that the document defines into its `constructors`, in order.
static void choose_entries(struct document *self) {
    const struct module *module = self->module;
    bool needs_all = false;
    self->constructors.size = 0;
    for (size_t i = 0; i < content_count(self); i++) {
        const struct edited edited = content_at(self, i);
        if (edited.row == LLTOK_NONE || edited.is_declaration ||
            !(row_at(self->ir, edited.row)->flags & ROW_IS_DEFINED))
            continue;
        needs_all |= has_fact(module, edited.row, NEEDS_CONSTRUCTORS);
        FOR_EACH_CELL (entry, module, list_of_row(module, CONSTRUCTORS, edited.row))
            append(self->ir, &self->constructors, &entry.value, sizeof entry.value);
    }
    if (needs_all)
        include_all(self);
    lltok_sort_indexes(&self->constructors);
}

/// Makes a list of some of its entries, unless the document has it whole.
static void add_list(struct document *self, const uint32_t *entries, size_t count) {
    struct ir *ir = self->ir;
    struct buffer *out = &self->editor->scratch;
    const struct constructor first = constructor_at(self->module, *entries);
    const symbol_id list = row_at(ir, first.list)->symbol;
    const ir_id type = lltok_global_named(ir, list).type;
    if (find_use(self, list) || tag_at(ir, type) != TYPE_ARRAY)
        return;
    char length[MOST_DIGITS + 1] = "[";
    append(ir, out, text_of_row(ir, first.list), first.head_size);
    append(ir, out, length, (size_t)(write_decimal(length + 1, count) - length));
    append_string(ir, out, " x ");
    ir->out_of_memory |= !lltok_spell_type(ir, item_at(ir, type)->parts[0], SIZE_MAX - 1, out);
    for (size_t i = 0; i < count; i++) {
        const struct constructor entry = constructor_at(self->module, entries[i]);
        append_string(ir, out, i == 0 ? "] [" : ", ");
        append(ir, out, text_of_row(ir, entry.list) + entry.start, entry.size);
    }
    append_string(ir, out, "]");
    lltok_include_edited(self, first.list,
                         lltok_edit_scratch(self->editor, LLTOK_SYMBOL_VARIABLE, list));
}

void lltok_add_constructors(struct document *self) {
    const struct module *module = self->module;
    if (constructor_count(module) == 0)
        return;
    choose_entries(self);
    const uint32_t *entries = ITEMS(uint32_t, self->constructors);
    const size_t count = ITEM_COUNT(uint32_t, self->constructors);
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count && constructor_at(module, entries[end]).list ==
                               constructor_at(module, entries[first]).list)
            continue;
        add_list(self, entries + first, end - first);
        first = end;
    }
    lltok_add_needs(self);
}
