#include "ir/globals.h"

#include "ir/attributes.h"
#include "ir/constants.h"
#include "ir/evaluate.h"
#include "ir/operations.h"
#include "ir/report.h"
#include "lex/kinds/conventions.h"

/// LLVM wants the definition of what an alias names, and of a function whose block or frame is
/// used. The next name is the block, and the one before is the callee.
bool lltok_needs_definition(const lltok_syntax *syntax, uint32_t name) {
    static const char RECOVER[] = "@llvm.localrecover";
    const lltok_entity *entity = syntax->entity;
    const uint32_t before = syntax->name_token[name > 0 ? name - 1 : 0];
    return (name + 1 < syntax->name_count &&
            syntax->name_role[name + 1] == LLTOK_NAME_FOREIGN_BLOCK) ||
           (token_length(entity, before) == strlen(RECOVER) &&
            memcmp(token_text(entity, before), RECOVER, strlen(RECOVER)) == 0) ||
           entity->kind == LLTOK_SYMBOL_ALIAS || entity->kind == LLTOK_SYMBOL_IFUNC;
}

struct properties lltok_properties_of_head(const struct view *view) {
    const lltok_syntax *syntax = view->syntax;
    const struct properties all = properties_of(syntax);
    const uint32_t body = syntax->statement_count > 0 ? syntax->statement_first[0] : LLTOK_NONE;
    const struct property *end = all.first;
    while (end < all.end && end->first < body)
        end++;
    return (struct properties){all.first, end};
}

lltok_kind lltok_convention_of(const struct view *view, const struct property *convention) {
    const lltok_kind word = kind_at(view, convention->first);
    uint64_t number = 0;
    if (lltok_number_at(view, convention->value, COUNT_OF(CONVENTIONS) - 1, &number))
        return CONVENTIONS[number].word || number == 0 ? CONVENTIONS[number].word : word;
    return word == LLTOK_WORD_ccc ? 0 : word;
}

void lltok_accept_properties(struct view *view, struct properties properties) {
    for (const struct property *property = properties.first; property < properties.end;
         property++) {
        if (property->role == PROPERTY_OLD_SYNTAX)
            lltok_accept_old_syntax(view, property->first, (llvm_release)property->value);
        else if (is_dated_property(property->role))
            lltok_accept_word(view, property->first);
    }
}

const struct syntax_error *lltok_error_of_head(const struct view *view) {
    const lltok_syntax *syntax = view->syntax;
    const struct syntax_errors errors = errors_of(syntax);
    // An error that is in no statement and comes after them is that of the closing brace.
    return errors.first < errors.end && errors.first->statement == LLTOK_NONE &&
                   (syntax->statement_count == 0 ||
                    errors.first->token <= syntax->statement_first[0])
               ? errors.first
               : NULL;
}

bool lltok_accept_head(struct view *view) {
    const struct syntax_error *error = lltok_error_of_head(view);
    if (error)
        lltok_report_syntax(view, *error);
    else
        lltok_accept_properties(view, lltok_properties_of_head(view));
    return !error;
}

static ir_id type_of_property(struct view *view, struct properties head, uint8_t role) {
    const struct property *property = property_in(head, role);
    return property ? type_at(view, span_of_property(property)) : NO_ID;
}

static ir_id pointer_in(struct view *view, struct properties head, uint32_t space) {
    const struct property *written = property_in(head, PROPERTY_ADDRESS_SPACE);
    return !written || lltok_address_space_at(view, written->value, &space)
               ? pointer_type(view->ir, space)
               : NO_ID;
}

static ir_id read_parameter_type(struct view *view, uint32_t operand) {
    const lltok_syntax *syntax = view->syntax;
    const struct span span = {syntax->operand_type_first[operand],
                              syntax->operand_type_end[operand]};
    const ir_id type = type_at(view, span);
    const enum tag tag = tag_at(view->ir, type);
    return tag == TYPE_VOID || tag == TYPE_FUNCTION || tag == TYPE_LABEL
               ? lltok_complain(view, RULE_INVALID_TYPE, span, "a parameter cannot have type %t",
                                type)
               : type;
}

static void read_function(struct view *view, struct properties head, struct global *global) {
    struct ir *ir = view->ir;
    const lltok_syntax *syntax = view->syntax;
    const uint32_t count = syntax->parameter_count;
    const struct property *convention = property_in(head, PROPERTY_CONVENTION);
    const struct property *result = property_in(head, PROPERTY_TYPE);
    global->convention = convention_of(view, convention);
    // Nothing keeps these, but reading them finds their errors.
    attributes_of_property(view, property_in(head, PROPERTY_RESULT_ATTRIBUTES), ON_RESULT);
    global->result_type = type_of_property(view, head, PROPERTY_TYPE);
    const enum tag tag = tag_at(ir, global->result_type);
    if (result && (tag == TYPE_FUNCTION || tag == TYPE_LABEL || tag == TYPE_METADATA))
        global->result_type = lltok_complain(view, RULE_INVALID_TYPE, span_of_property(result),
                                             "a function cannot return %t", global->result_type);
    view->ids.size = 0;
    hold_id(view, global->result_type);
    for (uint32_t i = 0; i < count; i++)
        hold_id(view, read_parameter_type(view, syntax->local_row[i]));
    for (uint32_t i = 0; i < count; i++)
        hold_id(view,
                attributes_at(view, span_of_attributes(view, syntax->local_row[i]), ON_PARAMETER));
    if (!lacks_memory(ir)) {
        const uint8_t marks = property_in(head, PROPERTY_ELLIPSIS) ? TERM_IS_VARIADIC : 0;
        const ir_id *ids = ITEMS(ir_id, view->ids);
        global->type = lltok_make_type(
            ir, (struct item){.tag = TYPE_FUNCTION, .marks = marks, .count = count + 1}, ids, 0);
        global->parameter_attributes = lltok_intern_item(
            &ir->pool, (struct item){.tag = ITEM_LIST, .count = count}, ids + count + 1, NULL);
    }
    view->ids.size = 0;
    global->pointer = pointer_in(view, head, ir->address_spaces.program);
}

static void read_alias(struct view *view, struct properties head, struct global *global) {
    const struct property *target = property_in(head, PROPERTY_INITIALIZER);
    const struct value value =
        target ? lltok_constant_at(view, type_of_property(view, head, PROPERTY_TARGET_TYPE),
                                   span_of_property(target), FIND_VALUE)
               : (struct value){0};
    global->target = value.id;
    if (is_scalar_of(view->ir, value.type, CLASS_POINTER))
        global->pointer = plain_type(view->ir, value.type);
    else
        lltok_complain(view, RULE_ALIAS, value.span, "its target must be a pointer, not %t",
                       value.type);
    if (!property_in(head, PROPERTY_TYPE))
        global->type = pointee_of(view->ir, value.type);
}

struct global lltok_read_global(struct view *view) {
    const struct properties head = lltok_properties_of_head(view);
    const uint32_t kind = entity_of(view)->kind;
    const bool is_whole = lltok_accept_head(view);
    struct global global = {0};
    if (kind == LLTOK_SYMBOL_FUNCTION) {
        read_function(view, head, &global);
    } else {
        global.type = type_of_property(view, head, PROPERTY_TYPE);
        if (kind == LLTOK_SYMBOL_VARIABLE)
            global.pointer = pointer_in(view, head, 0);
        else
            read_alias(view, head, &global);
    }
    global.attributes =
        attributes_of_property(view, property_in(head, PROPERTY_ATTRIBUTES), ON_FUNCTION);
    if (!is_whole)
        global = (struct global){.result_type = global.result_type};
    return global;
}

/// NULL if it is not defined. It lasts until another is found.
static struct global *find_global(struct ir *ir, symbol_id symbol) {
    struct binding *binding = binding_of(&ir->symbols, symbol);
    if (binding && binding->meaning == 0) {
        struct view *view = lltok_start_nested_view(ir);
        if (view && lltok_view_row(view, binding->row, PARSE_HEAD)) {
            const struct global global = lltok_read_global(view);
            if (buffer_append(&ir->globals, &global, sizeof global))
                binding->meaning = (uint32_t)ITEM_COUNT(struct global, ir->globals);
            else
                ir->out_of_memory = true;
        }
        end_nested_view(ir);
    }
    return binding && binding->meaning ? &ITEMS(struct global, ir->globals)[binding->meaning - 1]
                                       : NULL;
}

struct global lltok_global_named(struct ir *ir, symbol_id symbol) {
    const struct global *global = find_global(ir, symbol);
    return global ? *global : (struct global){0};
}

// Aliases.

enum resolution { UNRESOLVED, ON_PATH, RESOLVED, CIRCULAR };

static struct global *find_alias(struct ir *ir, symbol_id symbol) {
    const uint32_t row = symbol == NO_SYMBOL ? LLTOK_NONE : row_of_symbol(ir, symbol);
    return row != LLTOK_NONE && row_at(ir, row)->kind == LLTOK_SYMBOL_ALIAS
               ? find_global(ir, symbol)
               : NULL;
}

symbol_id lltok_resolve_alias(struct ir *ir, symbol_id symbol, bool *is_circular) {
    symbol_id end = symbol;
    struct global *alias = NULL;
    for (; (alias = find_alias(ir, end)) && alias->resolution == UNRESOLVED;
         end = alias->final_symbol) {
        alias->resolution = ON_PATH;
        alias->final_symbol = lltok_base_global(ir, alias->target);
    }
    const uint8_t resolution = alias && alias->resolution != RESOLVED ? CIRCULAR : RESOLVED;
    end = !alias ? end : resolution == RESOLVED ? alias->final_symbol : NO_SYMBOL;
    while ((alias = find_alias(ir, symbol)) && alias->resolution == ON_PATH) {
        symbol = alias->final_symbol;
        alias->final_symbol = end;
        alias->resolution = resolution;
    }
    if (is_circular)
        *is_circular = resolution == CIRCULAR;
    return end;
}
