// What one entity tells about others, which must be known before those are edited.
#include "ir/constants.h"
#include "ir/debug_info.h"
#include "ir/evaluate.h"
#include "ir/nodes.h"
#include "syntax/release.h"
#include "tools/rewrite/editor.h"

// As entities come.

bool lltok_may_be_of_loop(const lltok_kind *node) {
    const lltok_entity entity = {.token_kind = node};
    return word_of_node(&entity) == LLTOK_NODE_DILocation ||
           leading_node_of_tuple(&entity) != LLTOK_NONE;
}

uint32_t lltok_facts_of_entity(struct module *module, const lltok_entity *entity) {
    const lltok_kind word = entity->kind == LLTOK_ENTITY_METADATA ? word_of_node(entity) : 0;
    const bool strips_debug = module->flags & LLTOK_STRIP_DEBUG;
    if (word == LLTOK_NODE_DILocation)
        return strips_debug ? IS_LOCATION : 0;
    if (word && word != NODE_TUPLE)
        return word == LLTOK_NODE_DICompileUnit ? IS_COMPILE_UNIT : 0;
    const uint32_t item = word && strips_debug ? leading_node_of_tuple(entity) : LLTOK_NONE;
    const bool is_loop = item != LLTOK_NONE &&
                         lltok_symbol_of_token(
                             &module->ir->symbols, LLTOK_KIND_METADATA_ID, token_text(entity, item),
                             token_length(entity, item)) == symbol_of_entity(module->ir, entity);
    const bool names_blocks = module->flags & LLTOK_STRIP_NAMES && !is_lone(module->flags) &&
                              lltok_may_name_foreign_block(entity);
    return (is_loop ? IS_LOOP : 0) | (names_blocks ? NAMES_BLOCKS : 0);
}

// Loops.

static bool holds_only_locations(struct editor *self, uint32_t loop) {
    const size_t count =
        lltok_view_tokens(self->view, loop) ? lltok_list_items(self->view, &self->items) : 0;
    for (size_t i = 1; i < count; i++) {
        const uint32_t token = ITEMS(struct span, self->items)[i].first;
        if (kind_at(self->view, token) != LLTOK_NODE_DILocation &&
            (kind_at(self->view, token) != LLTOK_KIND_METADATA_ID ||
             !has_fact(self->module, row_of_symbol(self->ir, symbol_at(self->view, token)),
                       IS_LOCATION)))
            return false;
    }
    return count > 1;
}

// Named metadata.

/// What a program does is the same without these.
static bool is_optional_flag(const char *key, size_t size) {
    return IS_SPELLED(key, size, "CG Profile") || IS_SPELLED(key, size, "EnableSplitLTOUnit") ||
           IS_SPELLED(key, size, "PIE Level") || IS_SPELLED(key, size, "ProfileSummary") ||
           IS_SPELLED(key, size, "RtLibUseGOT") || IS_SPELLED(key, size, "SDK Version") ||
           IS_SPELLED(key, size, "ThinLTO") || IS_SPELLED(key, size, "Virtual Function Elim") ||
           IS_SPELLED(key, size, "uwtable") || IS_SPELLED(key, size, "frame-pointer") ||
           IS_SPELLED(key, size, "wchar_size");
}

/// A flag that requires another goes by that one's key, since it is invalid without it.
static ir_id key_of_flag(struct ir *ir, symbol_id node) {
    const struct item *flag = item_at(ir, lltok_node_named(ir, node));
    int64_t behavior = 0;
    if (flag->count != 3 || !lltok_integer_of(ir, flag->parts[0], &behavior) ||
        behavior != REQUIRE_BEHAVIOR)
        return flag->count > 1 ? flag->parts[1] : NO_ID;
    const struct item *pair = item_at(ir, resolve_node(ir, flag->parts[2]));
    return pair->count > 0 ? pair->parts[0] : NO_ID;
}

static uint32_t facts_of_flag(struct ir *ir, symbol_id node) {
    const struct item *key = item_at(ir, key_of_flag(ir, node));
    if (key->tag != ITEM_STRING)
        return 0;
    return lltok_is_debug_info(DEBUG_MODULE_FLAG, data_of(key), key->size) ? IS_DEBUG_FLAG
           : is_optional_flag(data_of(key), key->size)                     ? 0
                                                                           : IS_NEEDED;
}

/// Whether a backend makes part of its output from this named metadata, or reads from it which
/// language the code is in.
static bool is_read_by_backend(const struct ir *ir, symbol_id list) {
    static const char *const STARTS[] = {
        "air.",           "amdgpu.", "dx.",    "llvm.printf.fmts",
        "nvvmir.version", "opencl.", "spirv.", "wasm.custom_sections"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (is_named_like(ir, list, STARTS[i]))
            return !is_named_like(ir, list, "dx.source.");
    return false;
}

/// Link-time optimization reads the last three to build the jump tables of control-flow integrity.
static bool is_read_by_linker(const struct ir *ir, symbol_id list) {
    return is_named(ir, list, "llvm.linker.options") ||
           is_named(ir, list, "llvm.dependent-libraries") || is_named(ir, list, "cfi.functions") ||
           is_named(ir, list, "aliases") || is_named(ir, list, "symvers");
}

/// A node marks the first global that it names, or else the module. Most of LLVM's own marks on a
/// module, such as `!llvm.ident`, do not matter to its code, while a target's may.
static void find_mark(struct module *module, struct view *node, symbol_id list) {
    struct ir *ir = module->ir;
    const lltok_syntax *syntax = node->syntax;
    const uint32_t name =
        find_in_column(syntax->name_role, 0, syntax->name_count, LLTOK_NAME_GLOBAL);
    const bool marks_global = name < syntax->name_count;
    const bool is_needed = marks_global || is_read_by_backend(ir, list);
    if (is_needed || is_read_by_linker(ir, list))
        add_facts(module, node->row, IS_NEEDED);
    if (!is_needed && (is_named_like(ir, list, "llvm.") || module->flags & LLTOK_STRIP_METADATA ||
                       word_of_node(entity_of(node)) != NODE_TUPLE))
        return;
    const uint32_t mark = (uint32_t)ITEM_COUNT(struct mark_of_global, module->marks);
    const uint32_t global =
        marks_global ? row_of_symbol(ir, symbol_at(node, syntax->name_token[name])) : LLTOK_NONE;
    if (!append(ir, &module->marks, &(struct mark_of_global){list, row_at(ir, node->row)->symbol},
                sizeof(struct mark_of_global)))
        return;
    if (!marks_global)
        module->common_marks = lltok_prepend(module, module->common_marks, mark);
    else if (global != LLTOK_NONE)
        lltok_prepend_to_row(module, MARKS, global, mark);
}

static void read_named_metadata(struct module *module, uint32_t row) {
    struct ir *ir = module->ir;
    const lltok_syntax *syntax = module->view->syntax;
    const symbol_id list = row_at(ir, row)->symbol;
    const struct string_ref name = name_of_symbol(&ir->symbols, list);
    const bool has_flags = is_named(ir, list, "llvm.module.flags");
    if (lltok_is_debug_info(DEBUG_NAMED_NODE, name.data, name.size) ||
        !(has_flags || module->flags & (LLTOK_STRIP_METADATA | LLTOK_REWRITE_STANDALONE)) ||
        !lltok_view_row(module->view, row, PARSE_OPERANDS))
        return;
    struct view *nested = lltok_start_nested_view(ir);
    FOR_EACH_WITH (at, syntax->name_role, syntax->name_count, LLTOK_NAME_METADATA) {
        const symbol_id symbol = symbol_at(module->view, syntax->name_token[at]);
        const uint32_t node = row_of_symbol(ir, symbol);
        if (has_flags)
            add_facts(module, node, facts_of_flag(ir, symbol));
        else if (nested && node != LLTOK_NONE && lltok_view_row(nested, node, PARSE_OPERANDS))
            find_mark(module, nested, list);
    }
    end_nested_view(ir);
}

// The whole module.

/// LLVM prints a node before those inside it, and the lists grow at their fronts.
static void find_facts_backwards(struct editor *self) {
    struct ir *ir = self->ir;
    for (uint32_t row = row_count(ir); row-- > 0 && !lacks_memory(ir);) {
        const struct row *entity = row_at(ir, row);
        if (has_fact(self->module, row, IS_LOOP) && holds_only_locations(self, row))
            add_facts(self->module, row, IS_LOCATION);
        if (entity->kind == LLTOK_ENTITY_ATTRIBUTES || entity->kind == LLTOK_ENTITY_NAMED_METADATA)
            lltok_prepend_to_row(self->module, PIECES, row_of_symbol(ir, entity->symbol), row);
    }
}

static bool is_old_module(struct editor *self) {
    bool is_old = false;
    for (uint32_t row = 0; row < row_count(self->ir); row++) {
        if (!lltok_view_entity(self->view, row) || lltok_needs_release_9(self->entity))
            return false;
        is_old = is_old || lltok_predates_release_9(parse(self, PARSE_DETAILS));
    }
    return is_old;
}

void lltok_find_facts(struct editor *self) {
    struct module *module = self->module;
    struct ir *ir = self->ir;
    find_facts_backwards(self);
    for (uint32_t row = 0; row < row_count(ir) && !lacks_memory(ir); row++) {
        const struct row entity = *row_at(ir, row);
        if (has_fact(module, row, NAMES_BLOCKS))
            lltok_collect_foreign_blocks(self, row);
        if (entity.kind == LLTOK_ENTITY_NAMED_METADATA)
            read_named_metadata(module, row);
        else if (entity.kind == LLTOK_ENTITY_ATTRIBUTES && self->flags & LLTOK_STRIP_ATTRIBUTES)
            add_facts(module, row_of_symbol(ir, entity.symbol),
                      lltok_edit_row(self, row) == DROPPED ? 0 : IS_NEEDED);
        else if (entity.word == LLTOK_WORD_triple && self->flags & LLTOK_REWRITE_STANDALONE)
            module->format = lltok_format_of_triple(ir, row);
    }
    for (uint32_t row = 0; row < ITEM_COUNT(uint32_t, module->lists[BLOCK_ADDRESSES]); row++)
        if (list_of_row(module, BLOCK_ADDRESSES, row))
            lltok_number_foreign_blocks(self, row);
    if (self->flags & LLTOK_STRIP_NAMES && !(self->flags & LLTOK_REWRITE_NORMALIZE) &&
        !is_lone(self->flags))
        module->is_old = is_old_module(self);
}
