// The normal layout, in which nothing of the input's own is left. It is written as text, or
// straight as the encoder's ids.
#ifndef LLTOK_TOOLS_REWRITE_LAYOUT_H
#define LLTOK_TOOLS_REWRITE_LAYOUT_H

#include "lex/kinds/classes.h"
#include "tools/rewrite/editor.h"

/// Where an entity is being written. There is room for all of it.
struct layout {
    const struct editor *editor;
    char *start, *at;
    struct reference *reference;
    lltok_kind before_previous, previous; ///< 0 where no space may follow.
};

struct alphabet {
    size_t unit; ///< The bytes that it takes for a byte of text, at most.
    /// Carries out the edits of some tokens, and starts a line at each that has EDIT_LINE.
    void (*put_tokens)(struct layout *self, uint32_t first, uint32_t end);
    /// TEXT_OVERRUN bytes after the text must be readable, and as many units may be overwritten.
    void (*put_word)(struct layout *self, lltok_kind kind, const char *text, size_t size);
    /// The kind is that of the line's first token, or 0.
    void (*start_line)(struct layout *self, lltok_kind kind);
};

extern const struct alphabet lltok_text_alphabet;

/// Lists the reference of a token that has been written from `first` on.
ALWAYS_INLINE void add_reference(struct layout *self, const char *first, uint32_t token) {
    *self->reference++ = (struct reference){
        (uint32_t)(first - self->start), (uint32_t)(self->at - first),
        ITEMS(uint32_t, self->editor->values)[token], edits_of(self->editor)[token] >> ROLE_SHIFT};
}

void lltok_put_replacement(struct layout *self, uint32_t replacement, bool is_label);

#endif
