// Carries edits out, and copies the stretches between them whole.
#include "tools/rewrite/editor.h"

#include "lex/kinds/classes.h"
#include "syntax/block_comments.h"
#include "tools/rewrite/lines.h"

/// LLVM starts the comment after a label in this column.
enum { PREDECESSORS_COLUMN = 50 };

struct writer {
    struct editor *editor;
    const lltok_entity *entity;
    struct page page;
    const char *end;  ///< Of the last token that is written.
    const char *done; ///< The entity's text before this has been dealt with.
};

ALWAYS_INLINE void copy_up_to(struct writer *self, const char *at) {
    if (at > self->done) {
        page_put(&self->page, self->done, at);
        self->done = at;
    }
}

static void put_replacement(struct writer *self, uint32_t replacement, bool is_label) {
    const struct word word = lltok_word_for(replacement, is_label);
    if (word.kind == LLTOK_KIND_LABEL_ID && self->editor->module->is_old)
        self->page.out_of_memory |=
            !buffer_append(self->page.out, LABEL_COMMENT, strlen(LABEL_COMMENT));
    page_put(&self->page, word.text, word.text + word.size);
}

static size_t column_of(const char *start, const char *at) {
    const char *line = at;
    while (line > start && !is_line_end(line[-1]))
        line--;
    return (size_t)(at - line);
}

/// Keeps the comment in LLVM's column, if it was there before the label changed its length.
static void align_comment(struct writer *self, const char *comment) {
    struct buffer *out = self->page.out;
    const size_t column = column_of(self->entity->text, comment);
    if (column != PREDECESSORS_COLUMN &&
        (column < PREDECESSORS_COLUMN || comment != self->done + 1))
        return;
    size_t length = column_of(out->data + self->page.start, out->data + out->size);
    do
        self->page.out_of_memory |= !buffer_append(out, " ", 1);
    while (++length < PREDECESSORS_COLUMN);
    self->done = comment;
}

/// `at` is the byte before a block's name or number, which stays.
static const char *renumber_block(struct writer *self, const char *at, const char *end) {
    struct editor *editor = self->editor;
    const char *next = end_of_mention(at, end);
    const uint32_t local =
        lltok_find_local(editor->view, kind_of_mention(at, next), at, (size_t)(next - at));
    if (local != LLTOK_NONE) {
        const struct word word = lltok_word_for(ITEMS(uint32_t, editor->numbers)[local], false);
        copy_up_to(self, at + 1);
        page_put(&self->page, word.text + 1, word.text + word.size);
        self->done = next;
    }
    return next;
}

/// The comments at the start of a block would otherwise name blocks that are no more.
static void renumber_comment(struct writer *self, const char *at, const char *end) {
    if (STARTS_WITH(at, (size_t)(end - at), LABEL_COMMENT)) {
        at = renumber_block(self, at + strlen(LABEL_COMMENT) - 1, end);
        copy_up_to(self, at += at < end && *at == ':');
        at = skip_indent(at, end);
    }
    if (!STARTS_WITH(at, (size_t)(end - at), PREDECESSORS_COMMENT))
        return;
    if (skip_indent(self->done, at) == at)
        align_comment(self, at);
    while ((at = memchr(at, '%', (size_t)(end - at))))
        at = renumber_block(self, at, end);
}

static void write_gap_before(struct writer *self, uint32_t token) {
    const char *end = token_text(self->entity, token);
    copy_up_to(self, token_end(self->entity, token - 1));
    if (self->editor->flags & LLTOK_STRIP_COMMENTS) {
        lltok_put_without_comments(&self->page, self->done, end, "");
        self->done = end;
        return;
    }
    for (const char *at = self->done; (at = memchr(at, ';', (size_t)(end - at)));) {
        const char *comment_end = lltok_comment_end(at, end);
        renumber_comment(self, at, comment_end);
        at = comment_end;
    }
}

/// The indent before an entity is written already, so what follows its first statement gets that.
static const char *skip_first_line(const char *at, const char *end) {
    const char *next_line = lltok_skip_line_end(at, end);
    const char *next = skip_indent(next_line ? next_line : at, end);
    return next < end && is_line_end(*next) ? at : next;
}

/// Returns the last of the tokens that go together with this one.
ALWAYS_INLINE uint32_t leave_out(struct writer *self, const uint8_t *edits, uint32_t token) {
    const lltok_entity *entity = self->entity;
    copy_up_to(self, token_text(entity, token));
    while ((edits[token + 1] & (EDIT_DROP | EDIT_LINE)) == EDIT_DROP &&
           token + 1 < self->editor->end)
        token++;
    const char *after = token_end(entity, token), *end = self->end;
    self->done = UNLIKELY(self->page.out->size == self->page.start)
                     ? skip_first_line(after, end)
                     : lltok_close_up(&self->page, after, end);
    return token;
}

ALWAYS_INLINE size_t next_edit(const uint8_t *edits, size_t token, size_t count) {
    for (; token < count; token += sizeof(uint64_t))
        if (load_eight(edits + token))
            return token + lowest_one(load_eight(edits + token)) / 8;
    return count;
}

static void mark_comments(struct editor *editor) {
    const lltok_entity *entity = editor->entity;
    if (!memchr(entity->text, ';', entity->size) && !memchr(entity->text, '/', entity->size))
        return;
    for (uint32_t token = 1; token < editor->end; token++)
        if (token_text(entity, token) > token_end(entity, token - 1) + 1)
            edits_of(editor)[token] |= EDIT_GAP;
}

void lltok_write_in_place(struct editor *editor) {
    struct buffer *text = &editor->text;
    const lltok_entity *entity = editor->entity;
    const uint8_t *edits = ITEMS(uint8_t, editor->edits);
    const uint32_t *values = ITEMS(uint32_t, editor->values);
    const size_t count = editor->end;
    struct writer writer = {editor,
                            entity,
                            {.out = text, .start = text->size},
                            count > 0 ? token_end(entity, editor->end - 1) : entity->text,
                            entity->text};
    if (editor->flags & LLTOK_STRIP_COMMENTS)
        mark_comments(editor);
    for (size_t next = 0; (next = next_edit(edits, next, count)) < count; next++) {
        uint32_t token = (uint32_t)next;
        uint8_t edit = edits[token];
        if (edit & EDIT_GAP)
            write_gap_before(&writer, token);
        if (edit & EDIT_DROP) {
            next = leave_out(&writer, edits, token);
        } else if (edit & EDIT_REPLACE) {
            copy_up_to(&writer, token_text(entity, token));
            put_replacement(&writer, values[token],
                            part_of(entity->token_kind[token]) == PART_LABEL);
            writer.done = token_end(entity, token);
        } else if (edit & EDIT_REFERENCE) {
            size_t offset =
                text->size - writer.page.start + (size_t)(token_text(entity, token) - writer.done);
            struct reference reference = {(uint32_t)offset, token_length(entity, token),
                                          values[token], edit >> ROLE_SHIFT};
            append(editor->ir, &editor->references, &reference, sizeof reference);
        }
    }
    copy_up_to(&writer, writer.end);
    editor->ir->out_of_memory |= writer.page.out_of_memory;
}
