// Takes debug information and other metadata out of code, and items out of nodes.
#include "ir/debug_info.h"
#include "ir/nodes.h"
#include "tools/rewrite/editor.h"

// Code.

/// Without these, a module would be linked otherwise or fail its own checks of types.
static bool is_needed_to_link(const char *name, size_t size) {
    return IS_SPELLED(name, size, "absolute_symbol") || IS_SPELLED(name, size, "associated") ||
           IS_SPELLED(name, size, "coro.outside.frame") || IS_SPELLED(name, size, "exclude") ||
           IS_SPELLED(name, size, "func_sanitize") || IS_SPELLED(name, size, "implicit.ref") ||
           IS_SPELLED(name, size, "kcfi_type") || IS_SPELLED(name, size, "pcsections") ||
           IS_SPELLED(name, size, "llvm.preserve.access.index") || IS_SPELLED(name, size, "type");
}

/// These say how a GPU's kernel is launched, how values are passed, or how exact a result must be.
static bool is_needed_on_gpu(const char *name, size_t size) {
    return IS_SPELLED(name, size, "callalign") || STARTS_WITH(name, size, "dx.") ||
           IS_SPELLED(name, size, "intel_reqd_sub_group_size") ||
           STARTS_WITH(name, size, "kernel_arg_") || STARTS_WITH(name, size, "llvm.amdgcn.") ||
           IS_SPELLED(name, size, "reqd_work_group_size") || STARTS_WITH(name, size, "spirv.");
}

static void edit_attachment(struct editor *self, const lltok_syntax *syntax, uint32_t operand) {
    size_t size = 0;
    const char *name = name_of_attachment(self->view, syntax, operand, &size);
    const struct span span = span_of_attachment(syntax, operand);
    const uint32_t token = span_of_node(syntax, operand).first;
    const bool is_debug = lltok_is_debug_info(DEBUG_ATTACHMENT, name, size);
    self->has_debug_info |= is_debug;
    if (is_debug || (self->flags & LLTOK_STRIP_METADATA &&
                     (is_lone(self->flags) ||
                      !(is_needed_to_link(name, size) || is_needed_on_gpu(name, size))))) {
        drop_tokens(self, span);
    } else if (IS_SPELLED(name, size, "llvm.loop") && !(edits_of(self)[token] & EDIT_DROP) &&
               self->entity->token_kind[token] == LLTOK_KIND_METADATA_ID) {
        const symbol_id node = symbol_at(self->view, token);
        refer_to(self, span.first, node, AS_LOOP);
        refer_to(self, token, node, AS_USE);
        lltok_note_loop(self->module, node);
        self->loop_count++;
    }
}

/// Without its sigil. Empty unless the token is a global's name.
static struct string_ref name_of_global(const lltok_entity *entity, uint32_t token) {
    if (entity->token_kind[token] != LLTOK_KIND_GLOBAL_NAME)
        return (struct string_ref){"", 0};
    return (struct string_ref){token_text(entity, token) + 1, token_length(entity, token) - 1};
}

/// Empty unless the operand is a function that is called by name.
static struct string_ref name_of_callee(const lltok_syntax *syntax, uint32_t operand) {
    return syntax->operand_role[operand] == LLTOK_OPERAND_CALLEE
               ? name_of_global(syntax->entity, syntax->operand_first[operand])
               : (struct string_ref){"", 0};
}

static bool is_debug_function(struct string_ref name) {
    return lltok_is_debug_info(DEBUG_FUNCTION, name.data, name.size);
}

static void strip_metadata(struct editor *self) {
    const lltok_syntax *syntax = self->view->syntax;
    FOR_EACH_WITH (at, syntax->statement_kind, syntax->statement_count,
                   LLTOK_STATEMENT_DEBUG_RECORD)
        drop_line(self, span_of_statement(syntax, at));
    // Up to LLVM 18, calls did what records do.
    uint32_t call = 0;
    FOR_EACH_WITH (at, syntax->operand_role, syntax->operand_count, LLTOK_OPERAND_CALLEE) {
        if (!is_debug_function(name_of_callee(syntax, at)))
            continue;
        while (syntax->statement_operands[call + 1] <= at)
            call++;
        if (syntax->statement_result[call] == LLTOK_NONE)
            drop_line(self, span_of_statement(syntax, call));
    }
    FOR_EACH_WITH (at, syntax->operand_role, syntax->operand_count, LLTOK_OPERAND_ATTACHMENT)
        edit_attachment(self, syntax, at);
}

static bool calls_debug_function(const lltok_syntax *syntax) {
    FOR_EACH_WITH (name, syntax->name_role, syntax->name_count, LLTOK_NAME_CALLEE)
        if (is_debug_function(name_of_global(syntax->entity, syntax->name_token[name])))
            return true;
    return false;
}

/// A parse of metadata alone does not see calls, and a whole one sees nothing in opaque statements.
void lltok_parse_and_strip_metadata(struct editor *self, enum depth depth) {
    const lltok_syntax *syntax = parse(self, depth);
    const bool is_partial = depth == PARSE_METADATA;
    if (has_passed_over_metadata(syntax) || (is_partial && calls_debug_function(syntax))) {
        if (!is_partial)
            parse(self, PARSE_METADATA);
        strip_metadata(self);
        parse(self, is_partial ? PARSE_SHAPES : depth);
    }
    strip_metadata(self);
}

/// Whether the span names a node that is not defined. `name` moves along the syntax's names.
static bool is_dangling(struct editor *self, uint32_t *name, struct span span) {
    const lltok_syntax *syntax = self->view->syntax;
    for (; *name < syntax->name_count && syntax->name_token[*name] < span.end; ++*name)
        if (syntax->name_token[*name] >= span.first &&
            syntax->name_role[*name] == LLTOK_NAME_METADATA &&
            row_of_token(self, syntax->name_token[*name]) == LLTOK_NONE)
            return true;
    return false;
}

void lltok_drop_dangling(struct editor *self) {
    const lltok_syntax *syntax = self->view->syntax;
    uint32_t name = 0;
    FOR_EACH_WITH (at, syntax->operand_role, syntax->operand_count, LLTOK_OPERAND_ATTACHMENT)
        if (is_dangling(self, &name, span_of_attachment(syntax, at)))
            drop_tokens(self, span_of_attachment(syntax, at));
    name = 0;
    for (uint32_t at = 0; at < syntax->statement_count; at++) {
        const uint32_t operand = syntax->statement_operands[at];
        if (operand == syntax->statement_operands[at + 1] ||
            syntax->statement_result[at] != LLTOK_NONE)
            continue;
        const struct string_ref callee = name_of_callee(syntax, operand);
        // A scope matters only to the attachments `!alias.scope` and `!noalias`.
        if ((syntax->statement_kind[at] == LLTOK_STATEMENT_DEBUG_RECORD ||
             is_debug_function(callee) ||
             IS_SPELLED(callee.data, callee.size, "llvm.experimental.noalias.scope.decl")) &&
            is_dangling(self, &name, span_of_statement(syntax, at)))
            drop_line(self, span_of_statement(syntax, at));
    }
    FOR_EACH_WITH (at, syntax->name_role, syntax->name_count, LLTOK_NAME_ATTRIBUTES)
        if (row_of_token(self, syntax->name_token[at]) == LLTOK_NONE)
            drop_tokens(self, span_of_token(syntax->name_token[at]));
}

// Nodes.

typedef bool item_test(struct editor *self, uint32_t first);

/// With all that lies between each and the item before it, or the item after it if none before it
/// stays. Returns whether there were items and all go.
static bool drop_items(struct editor *self, item_test *goes) {
    const size_t count = lltok_list_items(self->view, &self->items);
    const struct span *items = ITEMS(struct span, self->items);
    bool follows_item = false;
    for (size_t i = 0; i < count; i++) {
        if (!goes(self, items[i].first))
            follows_item = true;
        else if (follows_item)
            drop_tokens(self, (struct span){items[i - 1].end, items[i].end});
        else
            drop_tokens(self, (struct span){items[i].first,
                                            i + 1 < count ? items[i + 1].first : items[i].end});
    }
    return count > 0 && !follows_item;
}

static bool is_location_in_loop(struct editor *self, uint32_t first) {
    if (self->entity->token_kind[first] != LLTOK_KIND_METADATA_ID)
        return self->entity->token_kind[first] == LLTOK_NODE_DILocation;
    const uint32_t node = row_of_token(self, first);
    add_facts(self->module, node, IS_IN_LOOP);
    return has_fact(self->module, node, IS_LOCATION);
}

/// These lists would bring in most of a module's debug information, whatever is chosen.
static bool lists_whole_unit(struct editor *self, uint32_t first) {
    const lltok_kind field = self->entity->token_kind[first];
    return field == LLTOK_FIELD_enums || field == LLTOK_FIELD_retainedTypes ||
           field == LLTOK_FIELD_globals || field == LLTOK_FIELD_imports ||
           field == LLTOK_FIELD_macros ||
           IS_SPELLED(token_text(self->entity, first), token_length(self->entity, first),
                      "subprograms:");
}

static bool is_unlisted(struct editor *self, uint32_t first) {
    const uint32_t node = row_of_token(self, first);
    return self->flags & LLTOK_STRIP_METADATA ? !has_fact(self->module, node, IS_NEEDED)
                                              : has_fact(self->module, node, IS_DEBUG_FLAG);
}

void lltok_edit_node(struct editor *self) {
    const uint32_t facts = state_of(self->module, self->row)->facts;
    if (self->entity->kind == LLTOK_ENTITY_METADATA) {
        if (facts & IS_COMPILE_UNIT && self->flags & LLTOK_REWRITE_STANDALONE)
            drop_items(self, lists_whole_unit);
        else if (facts & IS_IN_LOOP && word_of_node(self->entity) == NODE_TUPLE)
            drop_items(self, is_location_in_loop);
    } else if (self->flags & LLTOK_STRIP_METADATA && !(facts & IS_CHOSEN)) {
        self->is_dropped = drop_items(self, is_unlisted) || self->items.size == 0;
    } else if (self->flags & LLTOK_REWRITE_NORMALIZE &&
               is_named(self->ir, self->symbol, "llvm.module.flags")) {
        self->is_dropped = drop_items(self, is_unlisted) && !(facts & IS_CHOSEN);
    }
}
