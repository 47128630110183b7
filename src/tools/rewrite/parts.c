#include "tools/rewrite/parts.h"

#include "tools/rewrite/rewriter.h"

// A part's side. Its `source` has the gap, the name and any text of each entity.

void lltok_set_part(lltok_rewriter *self, bool is_part) {
    if (is_part || self->is_part) {
        self->stage = ENDED;
        lltok_check_readiness(self);
    }
    self->is_part = is_part;
}

size_t lltok_size_of_part(const lltok_rewriter *part) {
    return part->is_part
               ? part->part_entities.size + part->module.source.size + part->editor.text.size
               : 0;
}

void lltok_add_to_part(lltok_rewriter *self, const lltok_entity *entity, uint32_t facts) {
    struct buffer *source = &self->module.source;
    const bool needs_text =
        !is_lone(self->flags) || facts & IS_LOOP || may_start_module(self, entity);
    view_borrowed_entity(self->module.view, entity);
    const struct part_entity kept = {
        .head = *(const struct entity *)entity,
        .gap = self->gap_start,
        .name = source->size,
        .facts = facts,
        .edited = is_edited_at_once(self->flags, entity, facts)
                      ? lltok_edit(&self->editor, symbol_of_entity(self->ir, entity), LLTOK_NONE)
                      : DROPPED};
    append(self->ir, source, entity->name, entity->name_size + 1);
    append(self->ir, source, entity->text, needs_text ? entity->size : 0);
    append(self->ir, &self->part_entities, &kept, sizeof kept);
    self->gap_start = source->size;
}

// The module's side.

void lltok_join_part(lltok_rewriter *self, lltok_rewriter *part) {
    lltok_check_readiness(self);
    if (!self->failure)
        self->failure = part->failure;
    self->join = (struct join){.part = part};
}

uint32_t lltok_copy_edited(lltok_rewriter *self, symbol_id symbol, uint32_t row) {
    struct editor *editor = &self->editor;
    const struct editor *part = &self->join.part->editor;
    if (self->join.entity->edited == DROPPED)
        return DROPPED;
    const struct edited original = edited_at(part, self->join.entity->edited);
    struct edited copy = original;
    copy.start = editor->text.size;
    copy.first_reference = ITEM_COUNT(struct reference, editor->references);
    copy.symbol = symbol;
    copy.row = row;
    for (uint32_t i = 0; i < original.reference_count; i++) {
        struct reference reference = reference_at(part, original, i);
        const struct string_ref name = name_of_symbol(&part->ir->symbols, reference.symbol);
        if (name.data)
            reference.symbol = lltok_symbol_named(&self->ir->symbols, space_of(reference.symbol),
                                                  name.data, name.size);
        if (reference.role == AS_LOOP)
            lltok_note_loop(&self->module, reference.symbol);
        append(self->ir, &editor->references, &reference, sizeof reference);
    }
    append(self->ir, &editor->text, part->text.data + original.start, original.size);
    append(self->ir, &editor->edited, &copy, sizeof copy);
    return lacks_memory(self->ir) ? DROPPED
                                  : (uint32_t)ITEM_COUNT(struct edited, editor->edited) - 1;
}

void lltok_take_from_part(lltok_rewriter *self) {
    lltok_rewriter *part = self->join.part;
    const struct buffer *bytes = &part->module.source;
    if (self->join.taken == ITEM_COUNT(struct part_entity, part->part_entities)) {
        append(self->ir, &self->module.source, bytes->data + part->gap_start,
               bytes->size - part->gap_start);
        lltok_start_module(part);
        self->join.part = NULL;
        return;
    }
    struct part_entity *kept = &ITEMS(struct part_entity, part->part_entities)[self->join.taken++];
    lltok_entity *head = &kept->head.view;
    append(self->ir, &self->module.source, bytes->data + kept->gap, kept->name - kept->gap);
    head->name = bytes->data + kept->name;
    head->text = head->name + head->name_size + 1;
    self->join.entity = kept;
    lltok_take_in(self, head, kept->facts);
    self->join.entity = NULL;
}
