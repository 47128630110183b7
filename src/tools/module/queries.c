#include "tools/module/queries.h"

#include "ir/evaluate.h"
#include "ir/function.h"
#include "ir/nodes.h"
#include "ir/quoted_names.h"
#include "ir/spelling.h"
#include "tools/module/module.h"

enum { LONGEST_TYPE = 400 };

uint32_t lltok_enter_row(struct contents *contents, uint64_t offset) {
    struct section *section = lltok_section_at(contents, offset);
    lltok_enter_module(contents, section);
    lltok_prepare_meanings(contents, section);
    const uint32_t row = lltok_row_from(contents->ir, section, offset);
    if (row < section->rows.end && offset_of_row(contents->ir, row) <= offset)
        return row;
    return row > section->rows.first ? row - 1 : LLTOK_NONE;
}

// Names in strings.

struct quoted_search {
    struct string_ref name;
    bool is_found;
};

static void compare_name(void *context, const char *name, size_t size) {
    struct quoted_search *search = context;
    search->is_found |= size == search->name.size && memcmp(name, search->name.data, size) == 0;
}

lltok_status lltok_is_named_in_string(lltok_module *module, uint64_t offset, const char *name,
                                      size_t size, bool *is_named) {
    struct ir *ir = module->contents->ir;
    lltok_bind_module(module->contents, lltok_section_at(module->contents, offset));
    const bool is_literal = size > 0 && *name == '\1'; // That byte only turns off any prefix.
    struct quoted_search search = {{name + is_literal, size - is_literal}, false};
    struct buffer bytes = {0};
    struct view *view = lltok_start_nested_view(ir);
    for (struct row_walk walk = {0}; view && !search.is_found && next_row(ir, &walk);)
        if (lltok_may_quote_names(ir, walk.row) && lltok_view_tokens(view, walk.row))
            lltok_find_quoted_names(&(struct quoted_names){ir, &bytes, compare_name, &search},
                                    entity_of(view), entity_of(view)->token_count);
    end_nested_view(ir);
    buffer_free(&bytes);
    *is_named = search.is_found;
    return lltok_memory_status(module->contents);
}

// Types.

void lltok_spell_short_type(struct ir *ir, ir_id type, struct buffer *out) {
    const size_t limit = out->size + LONGEST_TYPE;
    ir->out_of_memory |= type && !lltok_spell_type(ir, type, LONGEST_TYPE, out);
    if (out->size > limit) {
        out->size = limit;
        ir->out_of_memory |= !buffer_append(out, "...", 3);
    }
}

lltok_status lltok_spell_type_of(lltok_module *module, lltok_place definition, struct buffer *out) {
    struct ir *ir = module->contents->ir;
    const uint32_t row = lltok_enter_row(module->contents, definition.offset);
    struct view *view = lltok_new_view(ir);
    struct function function = {0};
    ir->out_of_memory |= !view;
    if (!view || row == LLTOK_NONE) {
        // There is nothing to say.
    } else if (definition.local != LLTOK_NONE) {
        if (lltok_view_row(view, row, PARSE_DETAILS) && lltok_read_function(&function, view) &&
            definition.local < view->syntax->local_count &&
            view->syntax->local_kind[definition.local] != LLTOK_LOCAL_BLOCK)
            lltok_spell_short_type(ir, function.local_types[definition.local], out);
    } else if (definition.entity_kind <= LLTOK_SYMBOL_IFUNC &&
               lltok_view_row(view, row, PARSE_HEAD)) {
        const struct global global = lltok_read_global(view);
        lltok_spell_short_type(ir, global.pointer, out);
        if (global.pointer && global.type) {
            ir->out_of_memory |= !buffer_append(out, " to ", 4);
            lltok_spell_short_type(ir, global.type, out);
        }
    }
    function_free(&function);
    lltok_free_view(view);
    return lltok_memory_status(module->contents);
}

// Source lines.

/// Of a node or a node's name. NO_ID if it has no such field.
static ir_id field_of(struct view *view, ir_id node, lltok_kind field) {
    ir_id value = NO_ID;
    lltok_read_fields(view, node, &field, 1, &value);
    return value;
}

static struct string_ref text_of_string(const struct ir *ir, ir_id string) {
    const struct item *item = item_at(ir, string);
    return (struct string_ref){data_of(item), item->tag == ITEM_STRING ? item->size : 0};
}

/// The file and the function are those of the nearest scopes that have one.
static struct source_line source_line_of(struct view *view, ir_id node) {
    enum { MOST_SCOPES = 200 }; // Half-typed nodes may form a cycle.
    ir_id file = field_of(view, node, LLTOK_FIELD_file), name = NO_ID, scope = node;
    for (int depth = 0;
         depth < MOST_SCOPES && !name && (scope = field_of(view, scope, LLTOK_FIELD_scope));
         depth++) {
        file = file ? file : field_of(view, scope, LLTOK_FIELD_file);
        name = field_of(view, scope, LLTOK_FIELD_name);
    }
    const ir_id directory = field_of(view, file, LLTOK_FIELD_directory);
    const ir_id filename = field_of(view, file, LLTOK_FIELD_filename);
    const struct ir *ir = view->ir;
    uint32_t line = 0, column = 0;
    lltok_number_in_field(ir, field_of(view, node, LLTOK_FIELD_line), UINT32_MAX, &line);
    lltok_number_in_field(ir, field_of(view, node, LLTOK_FIELD_column), UINT32_MAX, &column);
    return (struct source_line){text_of_string(ir, directory), text_of_string(ir, filename),
                                text_of_string(ir, name), line, column};
}

lltok_status lltok_list_source_lines(lltok_module *module, uint64_t node,
                                     source_line_callback *on_line, void *context) {
    struct ir *ir = module->contents->ir;
    const uint32_t row = lltok_enter_row(module->contents, node);
    struct view *view = lltok_start_nested_view(ir);
    for (ir_id at = row == LLTOK_NONE ? NO_ID : lltok_node_named(ir, row_at(ir, row)->symbol);
         view && field_of(view, at, LLTOK_FIELD_line);
         at = field_of(view, at, LLTOK_FIELD_inlinedAt)) {
        const struct source_line line = source_line_of(view, at);
        if (!on_line(context, &line))
            break;
    }
    end_nested_view(ir);
    return lltok_memory_status(module->contents);
}
