#include "analysis/rules.h"
#include "ir/constants.h"
#include "ir/evaluate.h"
#include "ir/properties.h"

struct head {
    struct view *view;
    struct properties properties;
    const struct row *row;
    symbol_id symbol;
    lltok_kind linkage;
    bool is_defined;
};

static struct head head_of(struct view *view) {
    const struct row *row = row_at(view->ir, view->row);
    return (struct head){view,      lltok_properties_of_head(view), row, row->symbol,
                         row->word, row->flags & ROW_IS_DEFINED};
}

/// 0 if it has no such property.
static lltok_kind word_of(const struct head *head, uint8_t role) {
    const struct property *property = property_in(head->properties, role);
    return property ? kind_at(head->view, property->first) : 0;
}

/// That of its name if it has no such property.
static struct span span_of(const struct head *head, uint8_t role) {
    const struct property *property = property_in(head->properties, role);
    return property ? span_of_property(property) : span_of_name(head->view);
}

// Linkage.

static bool can_have_linkage(const struct head *head) {
    const uint8_t kind = head->row->kind;
    switch (head->linkage) {
    case LLTOK_WORD_external:
        return true;
    case LLTOK_WORD_extern_weak:
        return !head->is_defined;
    case LLTOK_WORD_common:
    case LLTOK_WORD_appending:
        return kind == LLTOK_SYMBOL_VARIABLE;
    case LLTOK_WORD_available_externally:
        return head->is_defined && kind != LLTOK_SYMBOL_IFUNC;
    default:
        return head->is_defined;
    }
}

static const char *noun_of(const struct head *head) {
    static const char *const NOUNS[] = {[LLTOK_SYMBOL_FUNCTION] = "a function with a body",
                                        [LLTOK_SYMBOL_VARIABLE] = "a variable",
                                        [LLTOK_SYMBOL_ALIAS] = "an alias",
                                        [LLTOK_SYMBOL_IFUNC] = "an ifunc"};
    return head->is_defined ? NOUNS[head->row->kind] : "a declaration";
}

static void check_linkage(const struct head *head) {
    struct view *view = head->view;
    const bool is_local =
        head->linkage == LLTOK_WORD_internal || head->linkage == LLTOK_WORD_private;
    const lltok_kind visibility = word_of(head, PROPERTY_VISIBILITY),
                     dll = word_of(head, PROPERTY_DLL_STORAGE);
    const bool is_hidden = visibility && visibility != LLTOK_WORD_default;
    if (!can_have_linkage(head))
        lltok_complain(view, RULE_LINKAGE, span_of(head, PROPERTY_LINKAGE), "%s cannot be %w",
                       noun_of(head), head->linkage);
    if (is_local && is_hidden && lltok_first_release(view->ir) > LLVM_3(4))
        lltok_complain(view, RULE_LINKAGE, span_of(head, PROPERTY_VISIBILITY),
                       "what is %w cannot be %w", head->linkage, visibility);
    if (!dll)
        return;
    const struct span span = span_of(head, PROPERTY_DLL_STORAGE);
    if (is_local && lltok_first_release(view->ir) > LLVM(13))
        lltok_complain(view, RULE_LINKAGE, span, "what is %w cannot be %w", head->linkage, dll);
    if (is_hidden && (dll == LLTOK_WORD_dllimport || visibility == LLTOK_WORD_hidden) &&
        lltok_first_release(view->ir) > LLVM(13))
        lltok_complain(view, RULE_LINKAGE, span, "what is %w cannot be %w", visibility, dll);
    if (dll == LLTOK_WORD_dllimport && word_of(head, PROPERTY_PREEMPTION) == LLTOK_WORD_dso_local)
        lltok_complain(view, RULE_LINKAGE, span, "what is 'dso_local' cannot be 'dllimport'");
    if (dll == LLTOK_WORD_dllimport && head->is_defined &&
        head->linkage != LLTOK_WORD_available_externally)
        lltok_complain(view, RULE_LINKAGE, span, "%s cannot be 'dllimport'", noun_of(head));
}

static void check_comdat(const struct head *head) {
    struct view *view = head->view;
    struct symbols *symbols = &view->ir->symbols;
    const struct property *comdat = property_in(head->properties, PROPERTY_COMDAT);
    if (!comdat)
        return;
    const struct span span = span_of_property(comdat);
    if (!head->is_defined || head->linkage == LLTOK_WORD_available_externally ||
        head->linkage == LLTOK_WORD_common)
        lltok_complain(view, RULE_LINKAGE, span,
                       "a comdat cannot hold a declaration, or what is 'common'");
    const symbol_id symbol = lltok_comdat_of(view, comdat);
    if (symbol == NO_SYMBOL)
        lltok_complain(view, RULE_LINKAGE, span, "a global without a name must name its comdat");
    else if (!binding_of(symbols, symbol))
        lltok_report_undefined(view, comdat->value, symbol);
}

static void check_shared_rules(const struct head *head) {
    check_linkage(head);
    check_comdat(head);
    lltok_check_alignment(head->view, property_in(head->properties, PROPERTY_ALIGNMENT));
}

// Functions.

static void check_convention(const struct head *head, const struct global *global) {
    const lltok_kind convention = global->convention;
    const bool is_kernel =
        convention == LLTOK_WORD_amdgpu_kernel || convention == LLTOK_WORD_spir_kernel;
    const struct item *type = item_at(head->view->ir, global->type);
    if (is_kernel && global->type && tag_at(head->view->ir, global->result_type) != TYPE_VOID)
        lltok_complain(head->view, RULE_CALLING_CONVENTION, span_of(head, PROPERTY_TYPE),
                       "a function that is %w must return 'void'", convention);
    if (type->marks &&
        (is_kernel || convention == LLTOK_WORD_fastcc || convention == LLTOK_WORD_coldcc ||
         convention == LLTOK_WORD_ptx_kernel || convention == LLTOK_WORD_ptx_device))
        lltok_complain(head->view, RULE_CALLING_CONVENTION, span_of(head, PROPERTY_ELLIPSIS),
                       "a function that is %w cannot be variadic", convention);
}

/// Only intrinsics deal in metadata and tokens.
static void check_plain_function(struct checker *self, const struct head *head) {
    struct view *view = head->view;
    for (uint32_t i = 0; i < view->syntax->parameter_count; i++) {
        const struct value parameter = self->function.operands[view->syntax->local_row[i]];
        if (tag_at(view->ir, parameter.type) == TYPE_METADATA ||
            tag_at(view->ir, parameter.type) == TYPE_TOKEN)
            lltok_complain(view, RULE_INTRINSIC, parameter.span, "only an intrinsic can take %t",
                           parameter.type);
    }
    const ir_id result = self->function.head.result_type;
    if (tag_at(view->ir, result) == TYPE_TOKEN)
        lltok_complain(view, RULE_INTRINSIC, span_of(head, PROPERTY_TYPE),
                       "only an intrinsic can return a 'token'");
}

void lltok_check_head_of_function(struct checker *self) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const struct head head = head_of(view);
    if (!self->function.has_whole_head)
        return;
    check_shared_rules(&head);
    check_convention(&head, &self->function.head);
    if (!is_intrinsic(view->ir, head.symbol))
        check_plain_function(self, &head);
    else if (head.is_defined && !is_rebuilt_intrinsic(view->ir, head.symbol))
        lltok_complain(view, RULE_INTRINSIC, span_of_name(view),
                       "a function whose name starts with 'llvm.' cannot have a body");
    if (!head.is_defined && word_of(&head, PROPERTY_PERSONALITY))
        lltok_complain(view, RULE_EXCEPTION_HANDLING, span_of(&head, PROPERTY_PERSONALITY),
                       "a declaration cannot have a personality");
    lltok_check_attributes(
        self,
        &(struct signature){.properties = head.properties,
                            .first_operand = syntax->parameter_count ? syntax->local_row[0] : 0,
                            .count = syntax->parameter_count,
                            .result_type = self->function.head.result_type,
                            .function = head.symbol});
    for (uint32_t operand = 0; operand < syntax->statement_operands[0]; operand++)
        if (syntax->operand_role[operand] == LLTOK_OPERAND_ATTACHMENT)
            lltok_check_metadata_operand(self, LLTOK_NONE, operand);
}

// Variables.

static bool is_list_of_constructors(struct ir *ir, ir_id element) {
    const struct item *body = item_at(ir, lltok_body_of_type(ir, element));
    return body->tag == TAG_UNKNOWN ||
           (body->tag == TYPE_STRUCT && body->count >= 2 && body->count <= 3 &&
            body->parts[0] == ir->word_types[LLTOK_WORD_i32] &&
            is_scalar_of(ir, body->parts[1], CLASS_POINTER) &&
            (body->count == 3 ? is_scalar_of(ir, body->parts[2], CLASS_POINTER)
                              : lltok_first_release(ir) <= LLVM(8)));
}

static bool lists_only_globals(const struct ir *ir, ir_id list) {
    const struct item *array = item_at(ir, list);
    for (uint32_t i = 0; i < array->count; i++)
        if (space_of(lltok_base_global(ir, array->parts[i])) != SPACE_GLOBAL)
            return false;
    return true;
}

static void check_special_variable(const struct head *head, ir_id type, ir_id initializer) {
    struct view *view = head->view;
    struct ir *ir = view->ir;
    const bool lists_used =
        is_named(ir, head->symbol, "llvm.used") || is_named(ir, head->symbol, "llvm.compiler.used");
    if (!lists_used && !is_named(ir, head->symbol, "llvm.global_ctors") &&
        !is_named(ir, head->symbol, "llvm.global_dtors"))
        return;
    const ir_id element = tag_at(ir, type) == TYPE_ARRAY ? item_at(ir, type)->parts[0] : NO_ID;
    if (head->is_defined && head->linkage != LLTOK_WORD_appending)
        lltok_complain(view, RULE_SPECIAL_GLOBAL, span_of(head, PROPERTY_LINKAGE),
                       "%y must be 'appending'", head->symbol);
    else if (lists_used &&
             (!is_scalar_of(ir, element, CLASS_POINTER) || !lists_only_globals(ir, initializer)))
        lltok_complain(view, RULE_SPECIAL_GLOBAL, span_of_name(view),
                       "%y must list globals that have names", head->symbol);
    else if (!lists_used && !is_list_of_constructors(ir, element))
        lltok_complain(view, RULE_SPECIAL_GLOBAL, span_of(head, PROPERTY_TYPE),
                       "each element of %y must be '{ i32, ptr, ptr }'", head->symbol);
}

static void check_variable(const struct head *head, ir_id type) {
    struct view *view = head->view;
    struct ir *ir = view->ir;
    const struct property *written = property_in(head->properties, PROPERTY_INITIALIZER);
    const bool is_common = head->linkage == LLTOK_WORD_common,
               is_special = is_intrinsic(ir, head->symbol);
    if (!is_storable(ir, type) || traits_of_type(ir, type) & HOLDS_SCALABLE ||
        (written && !is_sized(ir, type)))
        type = lltok_complain(view, RULE_INVALID_TYPE, span_of(head, PROPERTY_TYPE),
                              "a variable cannot have type %t", type);
    const ir_id initializer =
        written ? lltok_constant_at(view, type, span_of_property(written),
                                    is_common || is_special ? FIND_VALUE : FIND_ERRORS)
                      .id
                : NO_ID;
    if (is_common && initializer && tag_at(ir, initializer) != CONSTANT_ZERO)
        lltok_complain(view, RULE_LINKAGE, span_of(head, PROPERTY_INITIALIZER),
                       "what is 'common' must start as zero");
    if (is_common && word_of(head, PROPERTY_STORAGE) == LLTOK_WORD_constant)
        lltok_complain(view, RULE_LINKAGE, span_of(head, PROPERTY_STORAGE),
                       "what is 'common' cannot be 'constant'");
    if (head->linkage == LLTOK_WORD_appending && type && tag_at(ir, type) != TYPE_ARRAY)
        lltok_complain(view, RULE_LINKAGE, span_of(head, PROPERTY_LINKAGE),
                       "only an array can be 'appending'");
    if (is_special)
        check_special_variable(head, type, initializer);
}

// Aliases and ifuncs.

static bool can_be_replaced(lltok_kind linkage) {
    return linkage == LLTOK_WORD_weak || linkage == LLTOK_WORD_linkonce;
}

static void check_alias(const struct head *head, ir_id target) {
    struct view *view = head->view;
    struct ir *ir = view->ir;
    const struct span span = span_of(head, PROPERTY_INITIALIZER);
    const symbol_id base = lltok_base_global(ir, target);
    const bool is_ifunc = head->row->kind == LLTOK_SYMBOL_IFUNC;
    bool is_circular = false;
    const symbol_id last = lltok_resolve_alias(ir, base, &is_circular);
    if (target && base == NO_SYMBOL && (is_ifunc || tag_at(ir, target) != CONSTANT_EXPRESSION))
        lltok_complain(view, RULE_ALIAS, span, "%s must be given a global", noun_of(head));
    if (is_circular)
        lltok_complain(view, RULE_ALIAS, span, "these aliases lead round in a circle");
    if (row_of_symbol(ir, base) == LLTOK_NONE || row_of_symbol(ir, last) == LLTOK_NONE)
        return;
    const struct row *next = row_at(ir, row_of_symbol(ir, base)),
                     *end = row_at(ir, row_of_symbol(ir, last));
    if (is_ifunc && lltok_first_release(ir) <= LLVM(13))
        return;
    if (head->linkage != LLTOK_WORD_available_externally &&
        (!(end->flags & ROW_IS_DEFINED) || end->word == LLTOK_WORD_available_externally))
        lltok_complain(view, RULE_ALIAS, span,
                       "%s must lead to a definition, but %y is only declared", noun_of(head),
                       last);
    if (!is_ifunc && next->kind == LLTOK_SYMBOL_ALIAS && can_be_replaced(next->word))
        lltok_complain(view, RULE_ALIAS, span, "an alias cannot lead to one that is %w",
                       next->word);
    if (is_ifunc && (end->kind != LLTOK_SYMBOL_FUNCTION ||
                     !is_scalar_of(ir, lltok_global_named(ir, last).result_type, CLASS_POINTER)))
        lltok_complain(view, RULE_ALIAS, span,
                       "the resolver of an ifunc must be a function that returns a pointer");
}

void lltok_check_global(struct checker *self) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const struct global global = lltok_read_global(view);
    const struct head head = head_of(view);
    if (lltok_error_of_head(view))
        return;
    if (head.row->kind == LLTOK_SYMBOL_VARIABLE)
        check_variable(&head, global.type);
    else
        check_alias(&head, global.target);
    check_shared_rules(&head);
    for (uint32_t operand = 0; operand < syntax->operand_count; operand++)
        lltok_metadata_at(
            view, GOAL_METADATA,
            (struct span){syntax->operand_first[operand] + 1, syntax->operand_end[operand]},
            FIND_ERRORS);
}
