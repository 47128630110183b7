#include "tools/rewrite/layout.h"

#include "lex/kinds/spacing.h"
#include "support/decimal.h"

enum { NUMBER_ROOM = sizeof "\n  %block.4294967295 = ", COPY_STEP = 16 };
_Static_assert((size_t)COPY_STEP <= TEXT_OVERRUN, "a token is copied in whole steps");

// Text.

ALWAYS_INLINE void put_space_for(struct layout *self, lltok_kind kind) {
    *self->at = ' ';
    self->at += self->previous && !joins(self->before_previous, self->previous, kind);
    self->before_previous = self->previous;
    self->previous = kind;
}

static inline void put_word(struct layout *self, lltok_kind kind, const char *text, size_t size) {
    put_space_for(self, kind);
    memcpy(self->at, text, COPY_STEP);
    if (UNLIKELY(size > COPY_STEP))
        memcpy(self->at, text, size);
    self->at += size;
}

static inline void start_line(struct layout *self, lltok_kind kind) {
    const bool is_indented = (kind != 0) & is_indented_in_body(kind) &
                             (self->editor->entity->kind == LLTOK_SYMBOL_FUNCTION);
    memcpy(self->at, "\n  ", sizeof "\n  ");
    self->at += is_indented ? 3 : 1;
    self->previous = 0;
}

PASS void put_tokens(struct layout *shared, uint32_t token, uint32_t end) {
    struct layout self = *shared; // No write of text can change a copy, so it stays in registers.
    const struct entity entity = *(const struct entity *)self.editor->entity;
    const uint8_t *edits = edits_of(self.editor);
    const uint32_t *values = ITEMS(uint32_t, self.editor->values);
    for (; token < end; token++) {
        const uint8_t edit = edits[token];
        const lltok_kind kind = entity.view.token_kind[token];
        if (edit & EDIT_DROP)
            continue;
        if (edit & EDIT_LINE)
            start_line(&self, kind);
        if (!(edit & EDIT_REPLACE)) {
            const uint32_t length = token_length(&entity.view, token);
            put_word(&self, kind, token_text(&entity.view, token), length);
            if (edit & EDIT_REFERENCE)
                add_reference(&self, self.at - length, token);
        } else if (LIKELY(values[token] < BY_BLOCK_NAME) && part_of(kind) != PART_LABEL) {
            put_space_for(&self, LLTOK_KIND_LOCAL_ID);
            *self.at = '%';
            self.at = write_decimal(self.at + 1, values[token]);
        } else {
            const struct word word = lltok_word_for(values[token], part_of(kind) == PART_LABEL);
            put_word(&self, word.kind, word.text, word.size);
        }
    }
    *shared = self;
}

const struct alphabet lltok_text_alphabet = {1, put_tokens, put_word, start_line};

// Any alphabet.

void lltok_put_replacement(struct layout *self, uint32_t replacement, bool is_label) {
    const struct word word = lltok_word_for(replacement, is_label);
    self->editor->alphabet->put_word(self, word.kind, word.text, word.size);
}

/// Marks the first token that stays. One that goes as a whole has its mark already.
ALWAYS_INLINE void mark_line(uint8_t *edits, uint32_t first, uint32_t end) {
    if (UNLIKELY((edits[first] & (EDIT_DROP | EDIT_LINE)) == EDIT_DROP))
        while (first < end && edits[first] & EDIT_DROP)
            first++;
    edits[first] |= first < end ? EDIT_LINE : 0;
}

static void mark_lines(const struct editor *editor, const lltok_syntax *syntax) {
    uint8_t *edits = edits_of(editor);
    const uint32_t *first = syntax->statement_first, *end = syntax->statement_end;
    for (uint32_t statement = 0, count = syntax->statement_count; statement < count; statement++)
        mark_line(edits, first[statement], end[statement]);
    for (uint32_t block = 0; block < syntax->block_count; block++)
        edits[syntax->block_first[block]] |= EDIT_LINE;
    if (syntax->block_count > 0)
        mark_line(edits, syntax->block_end[syntax->block_count - 1], editor->end);
    while (*edits & EDIT_DROP)
        edits++;
    *edits &= (uint8_t)~EDIT_LINE;
}

/// Writes a local that the text leaves unwritten, after the tokens from `done` up to its place.
/// Returns that place.
static uint32_t put_unwritten(struct layout *self, uint32_t local, uint32_t done) {
    const struct alphabet *alphabet = self->editor->alphabet;
    const lltok_syntax *syntax = self->editor->view->syntax;
    const uint32_t kind = syntax->local_kind[local], row = syntax->local_row[local];
    const uint32_t place = kind == LLTOK_LOCAL_PARAMETER ? syntax->operand_first[row]
                           : kind == LLTOK_LOCAL_BLOCK   ? syntax->block_first[row]
                                                         : syntax->statement_first[row];
    alphabet->put_tokens(self, done, place);
    if (kind != LLTOK_LOCAL_PARAMETER)
        alphabet->start_line(self, kind == LLTOK_LOCAL_RESULT ? LLTOK_KIND_LOCAL_ID : 0);
    lltok_put_replacement(self, ITEMS(uint32_t, self->editor->numbers)[local],
                          kind == LLTOK_LOCAL_BLOCK);
    if (kind == LLTOK_LOCAL_RESULT) {
        lltok_put_replacement(self, BY_KEYWORD | LLTOK_KIND_EQUAL, false);
        edits_of(self->editor)[place] &= (uint8_t)~EDIT_LINE;
    }
    return place;
}

void lltok_write_normal_layout(struct editor *editor) {
    const struct alphabet *alphabet = editor->alphabet;
    struct buffer *text = &editor->text, *references = &editor->references;
    const lltok_syntax *syntax = editor->view->syntax;
    const size_t rows = (size_t)syntax->local_count + syntax->name_count + syntax->statement_count;
    const size_t room =
        editor->entity->size + editor->end + (rows + 2) * NUMBER_ROOM + TEXT_OVERRUN;
    if (!buffer_reserve(text, room * alphabet->unit) ||
        !buffer_reserve(references, ((size_t)syntax->name_count + 2 * (size_t)editor->loop_count) *
                                        sizeof(struct reference))) {
        editor->ir->out_of_memory = true;
        return;
    }
    struct layout layout = {.editor = editor,
                            .start = text->data + text->size,
                            .at = text->data + text->size,
                            .reference = (void *)(references->data + references->size)};
    mark_lines(editor, syntax);
    uint32_t done = 0;
    // The entry block, which comes right after the parameters, gets no label.
    for (uint32_t local = 0; editor->renumbers && local < syntax->local_count; local++)
        if (syntax->local_token[local] == LLTOK_NONE && local != syntax->parameter_count)
            done = put_unwritten(&layout, local, done);
    alphabet->put_tokens(&layout, done, editor->end);
    if (layout.at > layout.start)
        alphabet->start_line(&layout, 0);
    text->size = (size_t)(layout.at - text->data);
    references->size = (size_t)((char *)layout.reference - references->data);
}
