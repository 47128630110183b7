// The public rewriter, and the three kinds of document that it writes.
#include "tools/rewrite/rewriter.h"

#include "tools/rewrite/layout.h"

enum { PASSAGE_SIZE = 1 << 16 };

static void tell_of_missing(lltok_rewriter *self, symbol_id symbol) {
    struct buffer *name = &self->document.name;
    if (symbol == NO_SYMBOL)
        return;
    name->size = 0;
    append_symbol(self->ir, name, symbol);
    append(self->ir, name, "", 1);
    const struct position place = lltok_place_of_unknown(&self->completion, symbol);
    self->passage.missing = name->data;
    self->passage.missing_line = place.line;
    self->passage.missing_column = place.column;
}

// A whole module. Each of the two ways to write one returns whether it has written all.

static bool is_there_only_if_used(const lltok_rewriter *self, const struct row *row) {
    return row->kind == LLTOK_ENTITY_METADATA
               ? self->flags & LLTOK_STRIP_DEBUG
               : row->kind == LLTOK_ENTITY_ATTRIBUTES && self->flags & LLTOK_REWRITE_NORMALIZE;
}

static void write_gap(lltok_rewriter *self, size_t end, enum gap_end what_follows) {
    self->ir->out_of_memory |=
        !lltok_write_gap(&self->gaps, self->flags, self->module.source.data + self->written_source,
                         end - self->written_source, what_follows, &self->out);
}

static void write_row(lltok_rewriter *self, uint32_t index) {
    const struct piece *pieces = ITEMS(struct piece, self->ir->pieces);
    const struct row row = *row_at(self->ir, index);
    self->piece += self->piece + 1 < ITEM_COUNT(struct piece, self->ir->pieces) &&
                   pieces[self->piece + 1].first_row == index;
    const size_t start = (size_t)pieces[self->piece].position.offset + row.start;
    const bool is_unused =
        is_there_only_if_used(self, &row) && !find_use(&self->document, row.symbol);
    const bool is_new = state_of(&self->module, index)->edited == NOT_EDITED;
    const uint32_t edited = is_unused ? DROPPED : lltok_edit_row(&self->editor, index);
    write_gap(self, start, edited == DROPPED ? BEFORE_HOLE : BEFORE_ENTITY);
    self->written_source = start + row.size;
    if (edited == DROPPED)
        return;
    lltok_write_entity(&self->document, edited_at(&self->editor, edited), &self->out);
    if (is_new)
        lltok_forget_edited(&self->editor, edited);
}

static bool write_in_place(lltok_rewriter *self) {
    const uint32_t count = row_count(self->ir);
    if (!self->is_arranged && self->flags & LLTOK_STRIP_DEBUG) {
        for (uint32_t row = 0; row < count; row++)
            if (!is_there_only_if_used(self, row_at(self->ir, row)))
                lltok_use_references(&self->document,
                                     edited_at(&self->editor, lltok_edit_row(&self->editor, row)));
        if (self->stage != STREAMING)
            lltok_add_needs(&self->document);
    }
    while (self->written < count && self->out.size < PASSAGE_SIZE)
        write_row(self, (uint32_t)self->written++);
    if (self->written == count && self->stage != STREAMING)
        write_gap(self, self->module.source.size, AT_END);
    return self->written == count;
}

static bool write_normalized(lltok_rewriter *self) {
    struct document *document = &self->document;
    if (!self->is_arranged) {
        for (uint32_t row = 0; row < row_count(self->ir); row++)
            if (!is_there_only_if_used(self, row_at(self->ir, row)))
                include_row(document, row);
        lltok_arrange(document); // So that what is used first does not depend on the order.
        lltok_add_needs(document);
        lltok_arrange(document);
        lltok_rename_contents(document);
    }
    while (self->written < content_count(document) && self->out.size < PASSAGE_SIZE)
        lltok_write_entity(document, content_at(document, self->written++), &self->out);
    return self->written == content_count(document);
}

// Chosen entities.

static void hide_subject(lltok_rewriter *self, struct edited edited) {
    if (self->flags & LLTOK_REWRITE_EACH && self->flags & LLTOK_REWRITE_NORMALIZE &&
        edited.kind == LLTOK_SYMBOL_FUNCTION)
        lltok_hide_name(&self->document, edited.symbol);
}

static void write_standalone(lltok_rewriter *self, const struct choice *choices, size_t count) {
    struct document *document = &self->document;
    for (size_t i = 0; i < ITEM_COUNT(uint32_t, self->directives); i++)
        include_row(document, ITEMS(uint32_t, self->directives)[i]);
    for (size_t i = 0; i < count; i++)
        include_row(document, choices[i].index);
    lltok_add_needs(document);
    const symbol_id flags = find_symbol(self->ir, SPACE_NAMED_NODE, "llvm.module.flags");
    if (row_of_symbol(self->ir, flags) != LLTOK_NONE)
        use_symbol(document, flags);
    lltok_add_marks(document, self->module.common_marks);
    lltok_add_needs(document);
    lltok_add_constructors(document);
    lltok_keep_aliases(document);
    lltok_arrange(document);
    hide_subject(self, edited_at(&self->editor, lltok_edit_row(&self->editor, choices->index)));
    if (renames_symbols(document))
        lltok_rename_contents(document);
    lltok_write_module(document, &self->out);
    tell_of_missing(self, document->missing);
}

static void write_alone(lltok_rewriter *self, struct edited edited) {
    if (self->flags & LLTOK_REWRITE_NORMALIZE)
        lltok_use_references(&self->document, edited);
    hide_subject(self, edited);
    lltok_write_entity(&self->document, edited, &self->out);
}

static void write_choices(lltok_rewriter *self) {
    struct choice *first = &ITEMS(struct choice, self->choices)[self->written];
    lltok_entity *head = &first->head.view;
    const size_t count =
        self->flags & LLTOK_REWRITE_EACH ? 1 : ITEM_COUNT(struct choice, self->choices);
    head->name = self->chosen_names.data + first->name;
    self->written += count;
    self->passage = (lltok_passage){.ends_document = true,
                                    .numbered = head->numbered,
                                    .kind = head->kind,
                                    .name = head->name,
                                    .name_size = head->name_size,
                                    .offset = head->offset,
                                    .line = head->line};
    lltok_start_document(&self->document);
    if (self->flags & LLTOK_REWRITE_STANDALONE)
        write_standalone(self, first, count);
    else
        write_alone(self, edited_at(&self->editor, first->index));
}

const lltok_entity *lltok_chosen_entity(const lltok_rewriter *self) {
    const size_t choice = self->flags & LLTOK_REWRITE_EACH ? self->written - 1 : 0;
    return &ITEMS(struct choice, self->choices)[choice].head.view;
}

// The calls.

static lltok_status status_of(lltok_rewriter *self) {
    if (!self->failure && (lacks_memory(self->ir) || self->editor.is_too_large))
        self->failure = self->editor.is_too_large ? LLTOK_ERROR_RANGE : LLTOK_ERROR_MEMORY;
    return self->failure;
}

static uint32_t with_implied(uint32_t flags) {
    if (flags & LLTOK_REWRITE_NORMALIZE)
        flags |= LLTOK_STRIP_DEBUG | LLTOK_STRIP_COMMENTS | LLTOK_STRIP_NAMES;
    if (flags & LLTOK_STRIP_METADATA)
        flags |= LLTOK_STRIP_DEBUG;
    if (flags & LLTOK_REWRITE_RECURSIVE ||
        (flags & LLTOK_REWRITE_COMPLETE && flags & LLTOK_REWRITE_EACH))
        flags |= LLTOK_REWRITE_STANDALONE;
    return flags;
}

lltok_status lltok_rewriter_new(lltok_edition edition, uint32_t flags, lltok_rewriter **rewriter) {
    const uint32_t known = (2 * LLTOK_STRIP_NAMES - LLTOK_STRIP_DEBUG) |
                           (2 * LLTOK_REWRITE_COMPLETE - LLTOK_REWRITE_NORMALIZE);
    if (!rewriter)
        return LLTOK_ERROR_ARGUMENT;
    *rewriter = NULL;
    if (flags & ~known)
        return LLTOK_ERROR_ARGUMENT;
    if (lltok_kind_limit(edition) == 0)
        return LLTOK_ERROR_EDITION;
    lltok_rewriter *self = calloc(1, sizeof *self);
    if (!self)
        return LLTOK_ERROR_MEMORY;
    struct ir *ir = self->ir = lltok_new_ir(edition);
    struct view *view = ir ? lltok_new_view(ir) : NULL;
    self->flags = flags = with_implied(flags);
    self->module = (struct module){.flags = flags, .ir = ir, .view = view};
    self->editor = (struct editor){.module = &self->module,
                                   .flags = flags,
                                   .ir = ir,
                                   .view = view,
                                   .entity = view ? entity_of(view) : NULL,
                                   .alphabet = &lltok_text_alphabet};
    self->document = (struct document){.editor = &self->editor, .module = &self->module, .ir = ir};
    self->completion = (struct completion){.editor = &self->editor, .first_unknown = NO_SYMBOL};
    if (view)
        lltok_start_module(self);
    if (!view || status_of(self) || !buffer_reserve(&self->out, 0)) {
        lltok_rewriter_free(self);
        return LLTOK_ERROR_MEMORY;
    }
    *rewriter = self;
    return LLTOK_OK;
}

void lltok_rewriter_free(lltok_rewriter *rewriter) {
    if (!rewriter)
        return;
    lltok_free_module(&rewriter->module);
    lltok_free_editor(&rewriter->editor);
    lltok_free_document(&rewriter->document);
    lltok_free_completion(&rewriter->completion);
    FREE_BUFFERS(&rewriter->choices, &rewriter->chosen_names, &rewriter->directives,
                 &rewriter->next_gap, &rewriter->next_text, &rewriter->next_name, &rewriter->out,
                 &rewriter->part_entities);
    free(rewriter);
}

uint64_t lltok_rewriter_kinds(const lltok_rewriter *rewriter) {
    if (!rewriter)
        return 0;
    if (!is_lone(rewriter->flags))
        return UINT64_MAX;
    const uint64_t linkages =
        ((2 << LLTOK_SYMBOL_IFUNC) - (1 << LLTOK_SYMBOL_FUNCTION)) | 1 << LLTOK_SYMBOL_COMDAT;
    const bool keeps_loops =
        rewriter->flags & LLTOK_STRIP_DEBUG && !(rewriter->flags & LLTOK_STRIP_METADATA);
    const uint64_t kinds = (keeps_loops ? 1 << LLTOK_ENTITY_METADATA : 0) |
                           (rewriter->flags & LLTOK_REWRITE_NORMALIZE ? linkages : 0);
    return kinds ? kinds | 1 << LLTOK_ENTITY_DIRECTIVE : 0;
}

__attribute__((noinline)) lltok_status lltok_check_readiness(lltok_rewriter *self) {
    if (self->stage >= INPUT_ENDS) {
        self->failure = LLTOK_OK;
        self->join.part = NULL;
        self->ends = (struct module_ends){0};
        self->input_has_entities = false;
        lltok_start_module(self);
    }
    if (self->stage != TAKING && !status_of(self))
        self->failure = LLTOK_ERROR_STATE;
    return status_of(self);
}

lltok_status lltok_rewriter_add(lltok_rewriter *rewriter, const lltok_entity *entity,
                                bool is_chosen) {
    if (!rewriter || !entity)
        return LLTOK_ERROR_ARGUMENT;
    if (UNLIKELY(rewriter->stage != TAKING || rewriter->failure) && lltok_check_readiness(rewriter))
        return rewriter->failure;
    if (entity->kind == LLTOK_ENTITY_GAP) {
        append(rewriter->ir, &rewriter->module.source, entity->text, entity->size);
    } else {
        const uint32_t facts = lltok_facts_of_entity(&rewriter->module, entity) |
                               (is_chosen && has_choices(rewriter) ? IS_CHOSEN : 0);
        (rewriter->is_part ? lltok_add_to_part : lltok_take_in)(rewriter, entity, facts);
    }
    return status_of(rewriter);
}

lltok_status lltok_rewriter_finish(lltok_rewriter *rewriter) {
    if (!rewriter)
        return LLTOK_ERROR_ARGUMENT;
    lltok_status status = lltok_check_readiness(rewriter);
    rewriter->stage = INPUT_ENDS;
    return status;
}

static void leave_stage(lltok_rewriter *self) {
    if (self->stage == MODULE_ENDS)
        lltok_start_next_module(self);
    else if (self->stage == INPUT_ENDS)
        self->stage = ENDED;
    else
        lltok_resume_module(self);
}

/// Returns whether there is a passage.
static bool write_passage(lltok_rewriter *self) {
    if (has_choices(self) && self->written == ITEM_COUNT(struct choice, self->choices)) {
        self->is_used_up = true;
        return false;
    }
    if (!self->is_arranged && self->stage != STREAMING) {
        lltok_bind_kept_rows(&self->module);
        lltok_find_facts(&self->editor);
        if (self->flags & LLTOK_REWRITE_COMPLETE)
            lltok_complete_module(&self->completion);
        if (self->flags & LLTOK_REWRITE_STANDALONE && !status_of(self))
            lltok_find_constructors(&self->document);
    }
    if (status_of(self))
        return false;
    self->out.size = 0;
    if (has_choices(self)) {
        write_choices(self);
    } else {
        self->is_used_up =
            self->flags & LLTOK_REWRITE_NORMALIZE ? write_normalized(self) : write_in_place(self);
        self->passage =
            (lltok_passage){.ends_document = self->is_used_up && self->stage != STREAMING};
        if (self->passage.ends_document)
            tell_of_missing(self, self->completion.first_unknown);
    }
    self->is_arranged = true;
    self->passage.text = self->out.data;
    self->passage.size = self->out.size;
    return !status_of(self) && (self->out.size > 0 || self->passage.ends_document);
}

static bool needs_input(const lltok_rewriter *self) {
    return self->stage == TAKING && !self->join.part;
}

static __attribute__((noinline)) lltok_status find_passage(lltok_rewriter *rewriter,
                                                           const lltok_passage **passage) {
    while (!status_of(rewriter) && !needs_input(rewriter) && rewriter->stage != ENDED) {
        if (rewriter->stage == TAKING) {
            lltok_take_from_part(rewriter);
        } else if (rewriter->is_used_up) {
            leave_stage(rewriter);
        } else if (write_passage(rewriter)) {
            *passage = &rewriter->passage;
            return LLTOK_OK;
        }
    }
    return rewriter->failure          ? rewriter->failure
           : rewriter->stage == ENDED ? LLTOK_END
                                      : LLTOK_NEED_INPUT;
}

lltok_status lltok_rewriter_next(lltok_rewriter *rewriter, const lltok_passage **passage) {
    if (!rewriter || !passage)
        return LLTOK_ERROR_ARGUMENT;
    *passage = NULL;
    return LIKELY(needs_input(rewriter) && !rewriter->failure) ? LLTOK_NEED_INPUT
                                                               : find_passage(rewriter, passage);
}
