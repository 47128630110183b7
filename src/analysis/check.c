#include "analysis/rules.h"
#include "ir/attributes.h"
#include "ir/evaluate.h"
#include "ir/layout.h"
#include "lex/kinds/classes.h"

// Functions.

static void check_function(struct checker *self) {
    struct view *view = self->view;
    const bool is_loop = entity_of(view)->kind == LLTOK_ENTITY_LOOP;
    if (!lltok_read_function(&self->function, view))
        return;
    self->trusted_locals = 0;
    if (!is_loop) {
        view->has_failed = self->function.has_failed_head;
        lltok_check_head_of_function(self);
        lltok_check_local_names(self);
    }
    lltok_check_statements(self);
    if (is_loop || !entity_of(view)->defined)
        return;
    lltok_check_terminators(self);
    if (!self->has_sound_names || !lltok_has_known_flow(&self->function))
        return;
    if (!lltok_find_flow(&self->flow, &self->function)) {
        view->ir->out_of_memory = true;
        return;
    }
    lltok_check_flow(self);
    lltok_check_exceptions(self);
}

// Other entities.

static void check_type(struct view *view) {
    if (!lltok_accept_head(view))
        return;
    lltok_read_type_definition(view);
    if (!view->has_failed && lltok_defines_struct(entity_of(view)) &&
        traits_of_type(view->ir, lltok_type_named_at(view, 0)) & HOLDS_ITSELF &&
        lltok_first_release(view->ir) > LLVM(13))
        lltok_complain(view, RULE_INVALID_TYPE, span_of_token(0),
                       "%k holds a struct that holds itself, and so has no end", 0);
}

static void check_group(struct view *view) {
    const struct property *list =
        lltok_accept_head(view) ? find_property(view->syntax, PROPERTY_ATTRIBUTES) : NULL;
    if (list && list->first == list->end)
        lltok_complain(view, RULE_ATTRIBUTE, span_of_token(1), "a group cannot be empty");
    else if (list)
        attributes_of_property(view, list, ON_GROUP);
}

static void check_layout(struct view *view, uint32_t string) {
    const char *text = token_text(entity_of(view), string);
    struct layout_text part;
    const struct layout_text layout = {text + 1, text + token_length(entity_of(view), string) - 1};
    const char *error = lltok_find_layout_error(layout, LLVM(23), &part);
    if (error)
        error = lltok_find_layout_error(layout, lltok_first_release(view->ir), &part);
    if (!error || view->has_failed)
        return;
    lltok_complain(view, RULE_DATA_LAYOUT, span_of_token(string), "in the data layout, %s", error);
    if (!lacks_memory(view->ir)) {
        latest_diagnostic(view->report)->offset += (uint64_t)(part.at - text);
        latest_diagnostic(view->report)->length =
            (uint32_t)max_size((size_t)(part.end - part.at), 1);
    }
}

static void check_directive(struct checker *self) {
    struct view *view = self->view;
    if (!lltok_accept_head(view))
        return;
    const struct property *layout = find_property(view->syntax, PROPERTY_DATA_LAYOUT);
    const struct property *type = find_property(view->syntax, PROPERTY_TYPE);
    const struct property *value = find_property(view->syntax, PROPERTY_INITIALIZER);
    // Up to LLVM 10 these could be anywhere.
    if (row_at(view->ir, view->row)->flags & ROW_IS_OUT_OF_ORDER &&
        lltok_first_release(view->ir) > LLVM(10))
        lltok_complain(view, RULE_SYNTAX, span_of_token(0), "%k must come before all definitions",
                       0);
    if (layout)
        check_layout(view, layout->value);
    if (type && value)
        lltok_constant_at(view, type_at(view, span_of_property(type)), span_of_property(value),
                          FIND_ERRORS);
    lltok_check_use_order(view, find_property(view->syntax, PROPERTY_USE_ORDER));
}

/// Only ThinLTO reads a summary.
static void check_summary(struct view *view) {
    for (uint32_t token = 0; token < entity_of(view)->token_count; token++)
        if (has_trait(kind_at(view, token), LLTOK_TRAIT_ERROR))
            lltok_report_syntax(view, (struct syntax_error){token, LLTOK_NONE, WANT_FIELD_VALUE});
}

/// LLVM adds up the definitions of named metadata, and takes the last of a group.
static void check_own_name(struct view *view) {
    const struct ir *ir = view->ir;
    const struct row *row = row_at(ir, view->row);
    if (row->symbol == NO_SYMBOL || row->kind == LLTOK_ENTITY_NAMED_METADATA ||
        row->kind == LLTOK_ENTITY_ATTRIBUTES || row->kind == LLTOK_ENTITY_SUMMARY)
        return;
    const uint32_t first = row_of_symbol(ir, row->symbol);
    if (LIKELY(first == view->row && !(row->flags & ROW_IS_OUT_OF_ORDER)) || first == LLTOK_NONE)
        return;
    const struct span name =
        row->kind == LLTOK_SYMBOL_FUNCTION ? span_of_name(view) : span_of_token(0);
    if (first != view->row && !ir->is_excerpt)
        lltok_complain(view, RULE_REDEFINED_NAME, name, "%y is already %s", row->symbol,
                       row_at(ir, first)->flags & ROW_IS_DEFINED ? "defined" : "declared");
    else if (!ir->is_excerpt)
        lltok_complain(view, RULE_NUMBERING, name, "%y comes after a global with a higher number",
                       row->symbol);
    view->has_failed = false;
}

static void check_row(struct checker *self, uint32_t row) {
    struct view *view = self->view;
    const uint8_t kind = row_at(view->ir, row)->kind;
    // Half of a debug build is nodes, whose heads are known to be `!0 =`.
    const bool needs_syntax = kind != LLTOK_ENTITY_METADATA &&
                              kind != LLTOK_ENTITY_NAMED_METADATA && kind != LLTOK_ENTITY_STRAY &&
                              kind != LLTOK_ENTITY_SUMMARY;
    if (!(needs_syntax ? lltok_view_row(view, row, PARSE_DETAILS) : lltok_view_tokens(view, row)) ||
        entity_of(view)->token_count == 0)
        return;
    check_own_name(view);
    switch (kind) {
    case LLTOK_ENTITY_METADATA:
    case LLTOK_ENTITY_NAMED_METADATA:
        lltok_check_node(self);
        break;
    case LLTOK_SYMBOL_FUNCTION:
    case LLTOK_ENTITY_LOOP:
        check_function(self);
        break;
    case LLTOK_SYMBOL_TYPE:
        check_type(view);
        break;
    case LLTOK_SYMBOL_COMDAT:
        lltok_accept_head(view);
        break;
    case LLTOK_ENTITY_ATTRIBUTES:
        check_group(view);
        break;
    case LLTOK_ENTITY_DIRECTIVE:
        check_directive(self);
        break;
    case LLTOK_ENTITY_SUMMARY:
        check_summary(view);
        break;
    case LLTOK_ENTITY_STRAY:
        if (!view->ir->is_excerpt) // A dump can have blocks by themselves.
            lltok_report_syntax(view, (struct syntax_error){0, LLTOK_NONE, WANT_ENTITY});
        break;
    default:
        lltok_check_global(self);
    }
    if (needs_syntax)
        lltok_list_block_addresses(self);
}

/// Whether the row is a plain node whose names are all defined. It need not be scanned again.
ALWAYS_INLINE bool is_sound_node(const struct ir *ir, uint32_t row) {
    return row_at(ir, row)->flags & ROW_IS_PLAIN_NODE &&
           ir->named_nodes <= ir->symbols.gapless_nodes &&
           row_of_symbol(ir, row_at(ir, row)->symbol) == row;
}

void lltok_check_rows(struct checker *self, struct ir *ir, struct row_range rows) {
    if (!self->view && !(self->view = lltok_new_view(ir))) {
        ir->out_of_memory = true;
        return;
    }
    self->view->report = &self->report;
    for (uint32_t row = rows.first; row < rows.end && !ir->is_other_language; row++) {
        if (is_sound_node(ir, row))
            continue;
        if (lacks_memory(ir))
            break;
        check_row(self, row);
    }
    lltok_check_block_addresses(self);
}

// The whole module.

static int by_place(const void *left, const void *right) {
    const struct diagnostic *a = left, *b = right;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                  : (a->message > b->message) - (a->message < b->message);
}

/// Returns how many are left, or SIZE_MAX if memory is short.
static size_t drop_cascades(struct diagnostic *diagnostics, size_t count) {
    if (count == 0)
        return 0;
    qsort(diagnostics, count, sizeof *diagnostics, by_place);
    struct interner explained = {0};
    bool is_cut_short = false, has_room = true, follows_syntax_error = false;
    for (size_t i = 0; i < count; i++) {
        const struct diagnostic *at = &diagnostics[i];
        if (at->rule != RULE_UNDEFINED_NAME && at->subject != NO_SYMBOL)
            has_room &=
                lltok_intern(&explained, (const char *)&at->subject, sizeof at->subject) >= 0;
        if ((is_cut_short = at->hides_the_rest))
            count = i + 1;
    }
    size_t kept = 0;
    uint64_t reach = 0;
    for (size_t i = 0; i < count; i++) {
        const struct diagnostic at = diagnostics[i];
        const int64_t known = (int64_t)interned_count(&explained);
        const int64_t subject =
            at.rule == RULE_UNDEFINED_NAME && at.subject != NO_SYMBOL
                ? lltok_intern(&explained, (const char *)&at.subject, sizeof at.subject)
                : known;
        has_room &= subject >= 0;
        if (subject == known && at.offset >= reach &&
            !(is_cut_short && at.rule == RULE_UNDEFINED_NAME) &&
            !(at.may_be_cascade && follows_syntax_error))
            diagnostics[kept++] = at;
        reach = at.offset >= reach ? at.offset + at.reach : reach;
        follows_syntax_error |= at.rule <= RULE_SYNTAX;
    }
    interner_free(&explained);
    return has_room ? kept : SIZE_MAX;
}

bool lltok_finish_report(struct report *report, struct ir *ir) {
    struct buffer *diagnostics = &report->diagnostics;
    const size_t count = lacks_memory(ir)
                             ? SIZE_MAX
                             : drop_cascades(ITEMS(struct diagnostic, *diagnostics),
                                             ITEM_COUNT(struct diagnostic, *diagnostics));
    ir->out_of_memory |= count == SIZE_MAX;
    diagnostics->size = count == SIZE_MAX ? 0 : count * sizeof(struct diagnostic);
    lltok_suggest_symbols(report, ir);
    return !lacks_memory(ir);
}

bool lltok_check_module(struct checker *self, struct ir *ir) {
    report_clear(&self->report);
    for (size_t i = 0; i < ITEM_COUNT(struct row_range, ir->bound); i++)
        lltok_check_rows(self, ir, ITEMS(struct row_range, ir->bound)[i]);
    return lltok_finish_report(&self->report, ir);
}

void lltok_free_checker(struct checker *self) {
    report_free(&self->report);
    lltok_free_view(self->view);
    function_free(&self->function);
    flow_free(&self->flow);
    buffer_free(&self->scratch);
    interner_free(&self->seen);
    buffer_free(&self->block_addresses);
    *self = (struct checker){0};
}
