// The parser gives terms after their parts, so a stack of values is all that this needs.
#include "ir/evaluate.h"

#include "ir/constants.h"
#include "ir/report.h"
#include "lex/kinds/classes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

ir_id *lltok_recall_text(struct view *view, struct span span, uint32_t role) {
    struct ir *ir = view->ir;
    const char *text = token_text(entity_of(view), span.first);
    const size_t size = size_of_span(view, span);
    const bool is_short = size <= sizeof(uint64_t); // As `noundef` and `#12` are.
    const uint64_t start = load_eight(text) << (is_short ? 64 - 8 * size : 0);
    const uint64_t hash =
        is_short ? (start ^ start >> 32) * 0x9E3779B97F4A7C15U >> 48 : XXH3_64bits(text, size);
    struct recalled_text *slot = &ir->recalled[(hash + role) % RECALLED_TEXTS];
    if (slot->generation != ir->generation || slot->size != size || slot->role != role ||
        slot->start != start || (!is_short && memcmp(slot->text, text, size) != 0))
        *slot = (struct recalled_text){start, text, (uint32_t)size, NO_ID, role, ir->generation};
    slot->text = text; // The latest is the likeliest to be in the cache.
    return &slot->id;
}

// Metadata.

static ir_id number_at(struct view *view, uint32_t token) {
    uint64_t number = 0;
    return lltok_number_at(view, token, ID_LIMIT - 1, &number)
               ? make_immediate(IMMEDIATE_NUMBER, (uint32_t)number)
               : lltok_join_tokens(view, ITEM_DIGITS, span_of_token(token));
}

ALWAYS_INLINE ir_id node_name_at(struct view *view, uint32_t token) {
    const symbol_id symbol = symbol_at(view, token);
    if (UNLIKELY(!is_defined_node(&view->ir->symbols, symbol)))
        lltok_report_undefined(view, token, symbol);
    return symbol == NO_SYMBOL ? NO_ID : make_immediate(IMMEDIATE_NODE_NAME, symbol);
}

static ir_id make_node(struct view *view, const struct term *term, const struct value *parts) {
    struct pool *pool = &view->ir->pool;
    struct item *draft = lltok_draft_item(pool, (struct item){.tag = METADATA_NODE,
                                                              .marks = term->marks,
                                                              .word = term->word,
                                                              .count = term->count});
    for (uint32_t i = 0; draft && i < term->count; i++)
        draft->parts[i] = parts[i].id;
    return draft ? lltok_intern_draft(pool) : NO_ID;
}

static ir_id metadata_of_term(struct view *view, const struct term *term,
                              const struct value *parts) {
    switch (term->kind) {
    case TERM_NUMBER:
        return number_at(view, term->token);
    case TERM_WORDS:
        return lltok_join_tokens(view, METADATA_WORDS, (struct span){term->first, term->end});
    case TERM_STRING:
        return lltok_string_at(view, term->token);
    case TERM_NO_NODE:
        return make_plain_constant(view->ir, METADATA_NULL, NO_ID);
    case TERM_NODE_NAME:
        return node_name_at(view, term->token);
    case TERM_FIELD:
        return term->word == LLTOK_KIND_LABEL_NAME ? lltok_string_at(view, term->token)
                                                   : make_immediate(IMMEDIATE_NUMBER, term->word);
    default:
        return make_node(view, term, parts);
    }
}

// The stack.

static void on_term(void *context, const struct term *term) {
    struct view *view = context;
    if (term->kind == TERM_NODE_NAME && !view->keeps_values) {
        node_name_at(view, term->token);
        return;
    }
    const bool has_type = term->kind >= TERM_LITERAL && term->kind <= TERM_EXPRESSION;
    const size_t held = ITEM_COUNT(struct value, view->stack),
                 taken = term->count + (size_t)has_type;
    if (held < taken || !view->stack.data || !buffer_reserve(&view->stack, sizeof(struct value))) {
        view->ir->out_of_memory = true;
        return;
    }
    struct value *first = ITEMS(struct value, view->stack) + held - taken;
    struct value result = {.span = {term->first, term->end}};
    if (has_type)
        result = lltok_value_of_term(view, term, first->type, first + 1);
    else if (term->kind < TERM_LITERAL)
        result.type = lltok_type_of_term(view, term, first);
    else
        result.id = metadata_of_term(view, term, first);
    *first = result;
    view->stack.size = (held - taken + 1) * sizeof result;
}

static struct value evaluate(struct view *view, enum goal goal, struct span span, ir_id type) {
    // The terms of a node's own parts are left out unless it is wanted. Then what the values in it
    // leave on the stack is never looked at.
    const uint32_t checked = ((2U << TERM_NUMBER) - 1) | 1U << TERM_NODE_NAME;
    const struct value unknown = {.type = type, .span = span};
    struct term_parser *terms = &view->terms;
    terms->on_term = on_term;
    terms->context = view;
    terms->reported = view->keeps_values ? UINT32_MAX : checked;
    view->stack.size = 0;
    const bool is_parsed = buffer_append(&view->stack, &unknown, sizeof unknown) &&
                           lltok_parse_terms(terms, entity_of(view), goal, span.first, span.end);
    if (UNLIKELY(terms->out_of_memory || view->stack.size == 0)) {
        view->ir->out_of_memory = true;
        terms->out_of_memory = false;
    } else if (UNLIKELY(!is_parsed)) {
        lltok_report_syntax(view, terms->error);
    } else if (!terms->old_release ||
               lltok_accept_old_syntax(view, terms->old_token, terms->old_release)) {
        return ITEMS(struct value, view->stack)[ITEM_COUNT(struct value, view->stack) - 1];
    }
    return unknown;
}

ir_id lltok_evaluate_type(struct view *view, struct span span) {
    if (span.first == span.end)
        return evaluate(view, GOAL_TYPE, span, NO_ID).type;
    const ir_id recalled = *lltok_recall_text(view, span, 0);
    if (recalled)
        return recalled;
    const uint32_t error_count = view->error_count;
    const ir_id type = evaluate(view, GOAL_TYPE, span, NO_ID).type;
    if (view->error_count == error_count)
        *lltok_recall_text(view, span, 0) = type;
    return type;
}

struct value lltok_constant_at(struct view *view, ir_id type, struct span span,
                               enum evaluation evaluation) {
    const lltok_kind kind = kind_at(view, span.first);
    const bool is_global = part_of(kind) == PART_GLOBAL;
    view->keeps_values = evaluation == FIND_VALUE;
    if (span.end > span.first + 1 ||
        !(is_global || kind == LLTOK_KIND_INTEGER_LITERAL || has_trait(kind, LLTOK_TRAIT_CONSTANT)))
        return evaluate(view, GOAL_VALUE, span, type);
    const struct term term = {.kind = is_global ? TERM_GLOBAL : TERM_LITERAL,
                              .word = kind,
                              .first = span.first,
                              .end = span.end,
                              .token = span.first};
    return lltok_value_of_term(view, &term, type, NULL);
}

ir_id lltok_metadata_at(struct view *view, enum goal goal, struct span span,
                        enum evaluation evaluation) {
    if (goal == GOAL_METADATA && span.end == span.first + 1 &&
        kind_at(view, span.first) == LLTOK_KIND_METADATA_ID)
        return node_name_at(view, span.first);
    if (goal == GOAL_METADATA && evaluation == FIND_ERRORS &&
        is_empty_expression(entity_of(view), span.first, span.end))
        return NO_ID;
    view->keeps_values = evaluation == FIND_VALUE;
    const ir_id id = evaluate(view, goal, span, NO_ID).id;
    return evaluation == FIND_VALUE ? id : NO_ID;
}

ir_id lltok_node_named(struct ir *ir, symbol_id symbol) {
    struct binding *binding = binding_of(&ir->symbols, symbol);
    if (!binding)
        return NO_ID;
    if (binding->meaning == 0) {
        struct view *view = lltok_start_nested_view(ir);
        ir_id node = NO_ID;
        // `!0 = ` is all that the parser of heads would read.
        if (view && lltok_view_tokens(view, binding->row))
            node = lltok_metadata_at(view,
                                     space_of(symbol) == SPACE_NODE ? GOAL_NODE : GOAL_NAMED_NODE,
                                     (struct span){2, entity_of(view)->token_count}, FIND_VALUE);
        binding->meaning = node + 1;
        end_nested_view(ir);
    }
    return binding->meaning - 1;
}
