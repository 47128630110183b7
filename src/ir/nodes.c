#include "ir/nodes.h"

#include <lltok/values.h>

#include "ir/constants.h"
#include "ir/evaluate.h"
#include "syntax/fields.h"

static lltok_kind read_interned_fields(struct ir *ir, ir_id node, const lltok_kind *fields,
                                       size_t count, ir_id *values) {
    const struct item *item = item_at(ir, resolve_node(ir, node));
    if (item->tag != METADATA_NODE)
        return 0;
    for (uint32_t part = 0; lltok_rule_of_node(item->word) && part + 1 < item->count; part += 2)
        for (size_t i = 0; i < count; i++)
            if (item->parts[part] == make_immediate(IMMEDIATE_NUMBER, fields[i]) &&
                tag_at(ir, item->parts[part + 1]) != METADATA_NULL)
                values[i] = item->parts[part + 1];
    return item->word;
}

/// NO_ID unless the value is a name, a string or a small number.
ALWAYS_INLINE ir_id read_plain_value(struct view *view, uint32_t token) {
    uint64_t number = 0;
    if (kind_at(view, token) == LLTOK_KIND_METADATA_ID)
        return lltok_metadata_at(view, GOAL_METADATA, span_of_token(token), FIND_VALUE);
    if (kind_at(view, token) == LLTOK_KIND_STRING_LITERAL)
        return lltok_string_at(view, token);
    return lltok_number_at(view, token, ID_LIMIT - 1, &number)
               ? make_immediate(IMMEDIATE_NUMBER, (uint32_t)number)
               : NO_ID;
}

/// The parser has accepted the view's node. False unless all the values are plain.
static bool read_plain_fields(struct view *view, const lltok_kind *fields, size_t count,
                              ir_id *values) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t token = lltok_find_field_value(entity_of(view), fields[i]);
        if (token == LLTOK_NONE || (token && !(values[i] = read_plain_value(view, token))))
            return false;
    }
    return true;
}

lltok_kind lltok_read_fields(struct view *view, ir_id node, const lltok_kind *fields, size_t count,
                             ir_id *values) {
    const uint32_t row = immediate_of(node) == IMMEDIATE_NODE_NAME
                             ? row_of_symbol(view->ir, payload_of(node))
                             : LLTOK_NONE;
    memset(values, 0, count * sizeof *values);
    if (row != LLTOK_NONE && lltok_view_tokens(view, row)) {
        const lltok_entity *entity = entity_of(view);
        view->terms.reported = 0;
        if (lltok_rule_of_node(word_of_node(entity)) &&
            lltok_parse_terms(&view->terms, entity, GOAL_NODE, NODE_START, entity->token_count) &&
            read_plain_fields(view, fields, count, values))
            return word_of_node(entity);
        memset(values, 0, count * sizeof *values);
    }
    return read_interned_fields(view->ir, node, fields, count, values);
}

bool lltok_number_in_field(const struct ir *ir, ir_id value, uint32_t most, uint32_t *number) {
    const struct item *item = item_at(ir, value);
    uint64_t wide = payload_of(value);
    if (value != NO_ID && immediate_of(value) != IMMEDIATE_NUMBER &&
        (item->tag != ITEM_DIGITS || lltok_value_unsigned(LLTOK_KIND_INTEGER_LITERAL, data_of(item),
                                                          item->size, &wide) != LLTOK_OK))
        return false;
    *number = (uint32_t)wide;
    return wide <= most;
}

struct item_list {
    struct view *view;
    struct buffer *spans;
    uint32_t end; ///< Of the term that has the items.
};

/// A term replaces those inside it, and joins a type or a field's label that it follows directly.
static void add_item(void *context, const struct term *term) {
    const struct item_list *list = context;
    struct span *items = ITEMS(struct span, *list->spans);
    size_t count = ITEM_COUNT(struct span, *list->spans);
    if (term->end == list->end)
        return;
    while (count > 0 && items[count - 1].first >= term->first)
        count--;
    list->spans->size = count * sizeof *items;
    if (count > 0 && items[count - 1].end >= term->first)
        items[count - 1].end = term->end;
    else
        list->view->ir->out_of_memory |=
            !buffer_append(list->spans, &(struct span){term->first, term->end}, sizeof *items);
}

size_t lltok_list_items(struct view *view, struct buffer *items) {
    const lltok_entity *entity = entity_of(view);
    struct span span = {NODE_START, entity->token_count};
    enum goal goal = entity->kind == LLTOK_ENTITY_METADATA ? GOAL_NODE : GOAL_NAMED_NODE;
    if (entity->kind == LLTOK_SYMBOL_VARIABLE) {
        const struct property *value = find_property(view->syntax, PROPERTY_INITIALIZER);
        span = value ? span_of_property(value) : (struct span){0};
        goal = GOAL_VALUE;
    }
    struct item_list list = {view, items, span.end};
    view->terms.on_term = add_item;
    view->terms.context = &list;
    view->terms.reported = UINT32_MAX;
    items->size = 0;
    const bool is_whole = span.first < span.end &&
                          lltok_parse_terms(&view->terms, entity, goal, span.first, span.end);
    view->terms.context = NULL;
    view->ir->out_of_memory |= view->terms.out_of_memory;
    return is_whole ? ITEM_COUNT(struct span, *items) : 0;
}

static bool has_name(struct view *view, const lltok_syntax *syntax, uint32_t operand,
                     const char *name, size_t size) {
    size_t length = 0;
    const char *text = name_of_attachment(view, syntax, operand, &length);
    return length == size && memcmp(text, name, size) == 0;
}

uint32_t lltok_find_attachment(struct view *view, const lltok_syntax *syntax, uint32_t statement,
                               const char *name) {
    const bool is_head = statement == LLTOK_NONE;
    const uint32_t end = syntax->statement_operands[is_head ? 0 : statement + 1];
    const size_t size = strlen(name);
    uint32_t found = LLTOK_NONE;
    // A global keeps all that have one name, and an instruction only the last.
    for (uint32_t operand = is_head ? 0 : syntax->statement_operands[statement];
         operand < end && !(is_head && found != LLTOK_NONE); operand++)
        if (syntax->operand_role[operand] == LLTOK_OPERAND_ATTACHMENT &&
            has_name(view, syntax, operand, name, size))
            found = operand;
    return found;
}

ir_id lltok_attached_node(struct view *view, const lltok_syntax *syntax, uint32_t operand) {
    return lltok_metadata_at(view, GOAL_METADATA, span_of_node(syntax, operand), FIND_VALUE);
}
