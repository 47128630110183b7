// Which attributes can go. A module loses only those that are known to be safe to drop. An entity
// that is shown alone loses all but those that say how a value is passed.
#include "syntax/attribute.h"
#include "tools/rewrite/editor.h"

static bool is_hint(const lltok_entity *entity, uint32_t token) {
    if (entity->token_kind[token] != LLTOK_KIND_STRING_LITERAL)
        return lltok_effect_of_attribute(entity->token_kind[token]) == IS_HINT;
    const char *key = token_text(entity, token);
    const size_t size = token_length(entity, token);
    return IS_SPELLED(key, size, "\"alloc-family\"") ||
           IS_SPELLED(key, size, "\"alloc-variant-zeroed\"") ||
           IS_SPELLED(key, size, "\"no-trapping-math\"") || IS_SPELLED(key, size, "\"tune-cpu\"");
}

/// A module that is streamed has not shown its groups yet. LLVM ignores one that is not defined.
static bool drops_group(struct editor *self, uint32_t token) {
    return is_lone(self->flags) || (holds_module(self->flags) &&
                                    !has_fact(self->module, row_of_token(self, token), IS_NEEDED));
}

/// Returns whether any of them stays. `align` stays with a value that is passed as a copy.
static bool strip_span(struct editor *self, struct span span, enum attribute_place place,
                       bool keeps_alignment) {
    struct span alignment = {0};
    bool has_rest = false;
    for (struct written_attribute at = {.end = span.first}; at.end < span.end;) {
        const bool is_known = lltok_pass_attribute(self->entity, at.end, place, &at);
        const enum attribute_effect effect = lltok_effect_of_attribute(at.word);
        keeps_alignment |= effect == PASSES_COPY;
        if (is_known && at.word == LLTOK_WORD_align)
            alignment = (struct span){at.first, at.end};
        else if (is_known && at.word != LLTOK_KIND_ATTRIBUTE_GROUP_ID &&
                 (is_lone(self->flags) ? effect < PASSES_VALUE : is_hint(self->entity, at.first)))
            drop_tokens(self, (struct span){at.first, at.end});
        else
            has_rest = true;
    }
    if (!keeps_alignment)
        drop_tokens(self, alignment);
    return has_rest || (keeps_alignment && alignment.end > 0);
}

/// An intrinsic may take `align` for that of its access, and assume a larger one without it. Only
/// `llvm.memcpy` and its like are known not to, unless they are atomic.
static bool needs_aligned_arguments(const struct editor *self, uint32_t callee) {
    const char *name = token_text(self->entity, callee), *end = token_end(self->entity, callee);
    const size_t size = (size_t)(end - name);
    if (!STARTS_WITH(name, size, "@llvm.mem"))
        return STARTS_WITH(name, size, "@llvm.") && !is_lone(self->flags);
    const char *rest = memchr(name + strlen("@llvm."), '.', size - strlen("@llvm."));
    return rest && STARTS_WITH(rest, (size_t)(end - rest), ".element.unordered.atomic");
}

/// What launches a GPU's kernel places its local memory as the `align` of its parameters says.
static bool needs_aligned_parameters(const struct editor *self, const lltok_syntax *syntax) {
    const struct property *convention = find_property(syntax, PROPERTY_CONVENTION);
    const lltok_kind word = convention ? self->entity->token_kind[convention->first] : 0;
    return !is_lone(self->flags) &&
           (word == LLTOK_WORD_amdgpu_kernel || word == LLTOK_WORD_ptx_kernel ||
            word == LLTOK_WORD_spir_kernel);
}

static void strip_values(struct editor *self, const lltok_syntax *syntax) {
    bool keeps_alignment = needs_aligned_parameters(self, syntax);
    for (uint32_t operand = 0; operand < syntax->operand_count; operand++) {
        const uint8_t role = syntax->operand_role[operand];
        const struct span span = {syntax->operand_type_end[operand],
                                  syntax->operand_first[operand]};
        if (role == LLTOK_OPERAND_CALLEE)
            keeps_alignment = needs_aligned_arguments(self, span.end);
        else if (span.first < span.end &&
                 (role == LLTOK_OPERAND_ARGUMENT || role == LLTOK_OPERAND_PARAMETER))
            strip_span(self, span, ON_PARAMETER, keeps_alignment);
    }
}

void lltok_strip_attributes(struct editor *self) {
    const lltok_syntax *syntax = self->view->syntax;
    const struct properties all = properties_of(syntax);
    if (self->entity->kind == LLTOK_ENTITY_ATTRIBUTES) {
        const struct property *list = find_property(syntax, PROPERTY_ATTRIBUTES);
        self->is_dropped = list && !is_lone(self->flags) &&
                           !has_fact(self->module, self->row, IS_CHOSEN) &&
                           !strip_span(self, span_of_property(list), ON_GROUP, true);
        return;
    }
    for (const struct property *at = all.first; at < all.end; at++) {
        if (at->role == PROPERTY_ATTRIBUTES) // There, `align` is that of the code.
            strip_span(self, span_of_property(at), ON_FUNCTION, true);
        else if (at->role == PROPERTY_RESULT_ATTRIBUTES)
            strip_span(self, span_of_property(at), ON_RESULT, false);
    }
    strip_values(self, syntax);
    FOR_EACH_WITH (name, syntax->name_role, syntax->name_count, LLTOK_NAME_ATTRIBUTES)
        if (drops_group(self, syntax->name_token[name]))
            drop_tokens(self, span_of_token(syntax->name_token[name]));
}
