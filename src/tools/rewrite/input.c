// Decides for each entity whether it is edited now or kept as a row, and when a module is ready.
#include "syntax/release.h"
#include "tools/rewrite/rewriter.h"

static void choose(lltok_rewriter *self, const lltok_entity *entity, uint32_t index) {
    const struct choice choice = {*(const struct entity *)entity, self->chosen_names.size, index};
    append(self->ir, &self->chosen_names, entity->name, entity->name_size + 1);
    append(self->ir, &self->choices, &choice, sizeof choice);
}

/// The result may have to wait for metadata or globals that are still to come.
static uint32_t edit_now(lltok_rewriter *self, const lltok_entity *entity, symbol_id symbol,
                         uint32_t row) {
    view_borrowed_entity(self->module.view, entity);
    if (is_lone(self->flags) && self->flags & LLTOK_STRIP_NAMES && !rearranges(self->flags))
        self->module.is_old = !lltok_needs_release_9(entity) &&
                              lltok_predates_release_9(parse(&self->editor, PARSE_DETAILS));
    const uint32_t index = self->join.entity ? lltok_copy_edited(self, symbol, row)
                                             : lltok_edit(&self->editor, symbol, row);
    const struct edited edited = edited_at(&self->editor, index);
    self->holds_back =
        self->holds_back || edited.awaits_loops ||
        (self->flags & LLTOK_REWRITE_NORMALIZE && lltok_awaits_linkage(&self->editor, edited));
    return index;
}

/// An entity that is shown alone depends only on linkages, comdats and the nodes of its loops. Of
/// those, only a loop's node needs its text, and the others are bound at once.
static void take_alone(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts) {
    const bool normalizes = self->flags & LLTOK_REWRITE_NORMALIZE;
    symbol_id symbol = NO_SYMBOL;
    if (facts & (IS_LOCATION | IS_LOOP)) {
        lltok_keep_row(&self->module, entity, facts & IS_LOOP, facts);
    } else if (normalizes &&
               (entity->kind <= LLTOK_SYMBOL_IFUNC || entity->kind == LLTOK_SYMBOL_COMDAT)) {
        const uint32_t row = lltok_keep_row(&self->module, entity, false, facts);
        symbol = row == LLTOK_NONE ? NO_SYMBOL : row_at(self->ir, row)->symbol;
        lltok_bind_symbol(&self->ir->symbols, symbol, row);
    }
    if (!(facts & IS_CHOSEN))
        return;
    if (normalizes && symbol == NO_SYMBOL)
        symbol = symbol_of_entity(self->ir, entity);
    choose(self, entity, edit_now(self, entity, symbol, LLTOK_NONE));
}

/// Its row has neither text nor a symbol, so that nothing piles up while the module streams.
static void take_streamed(lltok_rewriter *self, const lltok_entity *entity) {
    const uint32_t row =
        lltok_keep_row(&self->module, &(lltok_entity){.kind = LLTOK_ENTITY_GAP}, false, 0);
    if (row != LLTOK_NONE)
        state_of(&self->module, row)->edited = edit_now(self, entity, NO_SYMBOL, LLTOK_NONE);
}

static void take_row(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts) {
    const uint32_t row = lltok_keep_row(&self->module, entity, true, facts);
    self->holds_back = true;
    if (row == LLTOK_NONE)
        return;
    if (rearranges(self->flags)) // It has no gap.
        append(self->ir, &self->module.source, "\n", 1);
    if (facts & IS_CHOSEN)
        choose(self, entity, row);
    else if (entity->kind == LLTOK_ENTITY_DIRECTIVE)
        append(self->ir, &self->directives, &row, sizeof row);
    if (is_edited_at_once(self->flags, entity, facts))
        state_of(&self->module, row)->edited =
            edit_now(self, entity, row_at(self->ir, row)->symbol, row);
}

static void take_entity(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts) {
    self->input_has_entities = self->module_has_entities = true;
    self->ends.has_definitions |= entity->kind != LLTOK_ENTITY_DIRECTIVE;
    if (has_choices(self) || rearranges(self->flags))
        self->module.source.size = self->gap_start;
    if (is_lone(self->flags))
        take_alone(self, entity, facts);
    else if (holds_module(self->flags) ||
             (self->flags & LLTOK_STRIP_DEBUG && is_node(entity->kind)))
        take_row(self, entity, facts);
    else
        take_streamed(self, entity);
    self->gap_start = self->module.source.size;
    if (!self->holds_back && (facts & IS_CHOSEN || !has_choices(self)))
        self->stage = STREAMING;
}

// The ends of modules.

/// Where in its gap the entity's module starts, or SIZE_MAX if that has started before.
static size_t find_boundary(lltok_rewriter *self, const lltok_entity *entity) {
    struct buffer *source = &self->module.source;
    const size_t size = source->size - self->gap_start;
    size_t boundary = lltok_boundary_in_gap(&self->ends, source->data + self->gap_start, size,
                                            entity->offset - size, self->input_has_entities);
    if (entity->kind == LLTOK_ENTITY_DIRECTIVE &&
        append(self->ir, source, entity->text, entity->size)) {
        source->size -= entity->size;
        boundary = min_size(boundary,
                            lltok_boundary_at_directive(&self->ends, source->data + self->gap_start,
                                                        size, entity->size));
    }
    return self->module_has_entities ? boundary : SIZE_MAX;
}

/// The entity waits until the module before it has been written.
static void end_module(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts,
                       size_t boundary) {
    struct buffer *source = &self->module.source;
    const size_t end = self->gap_start + boundary;
    self->next_gap.size = self->next_text.size = self->next_name.size = 0;
    append(self->ir, &self->next_gap, source->data + end, source->size - end);
    append(self->ir, &self->next_text, entity->text, entity->size);
    append(self->ir, &self->next_name, entity->name, entity->name_size + 1);
    self->next_head = *(const struct entity *)entity;
    self->next_head.view.name = self->next_name.data;
    self->next_facts = facts;
    source->size = end;
    self->stage = MODULE_ENDS;
}

void lltok_take_in(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts) {
    const size_t boundary = may_start_module(self, entity) ? find_boundary(self, entity) : SIZE_MAX;
    if (boundary == SIZE_MAX)
        take_entity(self, entity, facts);
    else
        end_module(self, entity, facts, boundary);
}

void lltok_resume_module(lltok_rewriter *self) {
    if (!is_lone(self->flags))
        lltok_forget_rows(&self->module);
    lltok_forget_edited(&self->editor, 0);
    self->gap_start = self->module.source.size;
    self->choices.size = self->chosen_names.size = 0;
    self->written = self->piece = self->written_source = 0;
    self->is_arranged = self->is_used_up = false;
    self->stage = TAKING;
}

void lltok_start_module(lltok_rewriter *self) {
    lltok_clear_module(&self->module);
    lltok_clear_editor(&self->editor);
    lltok_start_document(&self->document);
    lltok_resume_module(self);
    self->directives.size = self->part_entities.size = 0;
    self->holds_back = self->module_has_entities = false;
    self->gaps = (struct gap_writer){0};
}

void lltok_start_next_module(lltok_rewriter *self) {
    lltok_start_module(self);
    append(self->ir, &self->module.source, self->next_gap.data, self->next_gap.size);
    if (!lltok_view_text(self->module.view, &self->next_text, &self->next_head))
        return;
    self->next_head = self->module.view->entity;
    take_entity(self, &self->next_head.view, self->next_facts);
}
