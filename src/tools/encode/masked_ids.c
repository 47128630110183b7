#include "tools/encode/masked_ids.h"

#include <lltok/encode.h>

#include "ir/quoted_names.h"
#include "tools/encode/byte_ids.h"
#include "tools/rewrite/document.h"

struct masker {
    struct ir *ir;
    struct view *view;
    struct document document; ///< It has symbols, and no contents.
    struct buffer ids, token, line;
    const uint16_t *searched; ///< The strings before this id have been searched for names.
    bool must_restart;        ///< A name that has been masked was then found in a string.
};

struct masker *lltok_new_masker(void) {
    struct masker *self = calloc(1, sizeof *self);
    if (self && (self->ir = self->document.ir = lltok_new_ir(NEWEST_EDITION)) &&
        (self->view = lltok_new_view(self->ir)))
        return self;
    lltok_free_masker(self);
    return NULL;
}

void lltok_free_masker(struct masker *self) {
    if (!self)
        return;
    FREE_BUFFERS(&self->ids, &self->token, &self->line);
    lltok_free_document(&self->document);
    lltok_free_view(self->view);
    lltok_free_ir(self->ir);
    free(self);
}

// Names in strings.

static void add_to_line(void *masker, const char *text, size_t size) {
    struct masker *self = masker;
    append(self->ir, &self->line, text, size);
}

static void keep_quoted_name(void *masker, const char *name, size_t size) {
    struct masker *self = masker;
    struct use *use = use_symbol(&self->document,
                                 lltok_symbol_named(&self->ir->symbols, SPACE_GLOBAL, name, size));
    self->must_restart |= use->spelling < KEEPS_SPELLING;
    use->ways |= IS_QUOTED;
}

/// Few lines have assembly or another such string, so the rest of the line is decoded and scanned.
static void find_quoted_names(struct masker *self, const uint16_t *at, const uint16_t *end) {
    if (at < self->searched)
        return;
    for (self->searched = at; self->searched < end && *self->searched != ID_LINE_BREAK;)
        self->searched++;
    const struct entity head = {.view = {.kind = LLTOK_ENTITY_STRAY, .name = ""}};
    self->line.size = 0;
    lltok_decode(NEWEST_EDITION, at, (size_t)(self->searched - at), add_to_line, self);
    if (self->line.size <= INT32_MAX && lltok_view_text(self->view, &self->line, &head))
        lltok_find_quoted_names(
            &(struct quoted_names){self->ir, &self->token, keep_quoted_name, self},
            entity_of(self->view), entity_of(self->view)->token_count);
}

// Tokens.

/// `a:` stands for the symbol of `%a`, and `$f` for that of `@f`. The names of values and blocks
/// are masked as if they were types'. NO_SYMBOL if the token is no name.
static symbol_id symbol_of_name(struct masker *self, uint16_t kind, const char *text, size_t size) {
    const bool is_label = kind == LLTOK_KIND_LABEL_NAME;
    const enum space space = kind == LLTOK_KIND_GLOBAL_ID ? SPACE_NUMBERED_GLOBAL
                             : kind == LLTOK_KIND_GLOBAL_NAME || kind == LLTOK_KIND_COMDAT_NAME
                                 ? SPACE_GLOBAL
                             : kind == LLTOK_KIND_LOCAL_NAME || is_label ? SPACE_TYPE
                                                                         : SPACE_COUNT;
    if (space == SPACE_COUNT || size < 2)
        return NO_SYMBOL;
    const char *name = text + !is_label;
    const size_t quotes = size > 2 && *name == '"';
    return lltok_symbol_named(&self->ir->symbols, space, name + quotes, size - 1 - 2 * quotes);
}

/// Copies the ids up to the next that is a byte or `asm`, and returns how many those are. It may
/// write a block more.
ALWAYS_INLINE size_t copy_plain_ids(uint16_t *out, const uint16_t *ids, size_t count) {
    size_t done = 0;
    for (; done + ID_BLOCK <= count; done += ID_BLOCK) {
        memcpy(out + done, ids + done, ID_BLOCK * sizeof *ids);
        const uint32_t stops = mark_byte_ids_or(ids + done, LLTOK_WORD_asm);
        if (stops)
            return done + lowest_one(stops);
    }
    for (; done < count && !is_byte_id(ids[done]) && ids[done] != LLTOK_WORD_asm; done++)
        out[done] = ids[done];
    return done;
}

/// Puts the bytes that come first into `token`, and returns how many they are.
ALWAYS_INLINE size_t read_token(struct masker *self, const uint16_t *ids, size_t count) {
    size_t more = ID_BLOCK;
    for (self->token.size = 0; more == ID_BLOCK; self->token.size += more) {
        self->ir->out_of_memory |= !buffer_reserve(&self->token, ID_BLOCK);
        more = self->ir->out_of_memory
                   ? 0
                   : narrow_byte_ids(self->token.data + self->token.size, ids + self->token.size,
                                     count - self->token.size);
    }
    return self->token.size;
}

static void mask(struct masker *self, const uint16_t *first, const uint16_t *end) {
    uint16_t *out = ITEMS(uint16_t, self->ids);
    for (const uint16_t *at = first; !self->ir->out_of_memory;) {
        const size_t plain = copy_plain_ids(out, at, (size_t)(end - at));
        out += plain;
        if ((at += plain) == end)
            break;
        if (*at == LLTOK_WORD_asm) {
            find_quoted_names(self, at, end);
            *out++ = *at++;
            continue;
        }
        const uint16_t kind = at > first ? at[-1] : 0;
        const size_t size = read_token(self, at, (size_t)(end - at));
        const symbol_id symbol = symbol_of_name(self, kind, self->token.data, size);
        const uint32_t number =
            symbol == NO_SYMBOL ? KEEPS_SPELLING : lltok_mask_name(&self->document, symbol);
        if (number != KEEPS_SPELLING) {
            out[-1] = kind == LLTOK_KIND_GLOBAL_ID ? LLTOK_KIND_GLOBAL_NAME : kind;
            *out++ = (uint16_t)(FIRST_MASK_ID | number >> 15);
            *out++ = (uint16_t)(FIRST_MASK_ID | number);
        } else {
            out = (uint16_t *)memcpy(out, at, size * sizeof *at) + size;
            if (lltok_may_lead_to_quoted_names(kind, self->token.data, size))
                find_quoted_names(self, at - 1, end);
        }
        at += size;
    }
    self->ids.size = (size_t)((char *)out - self->ids.data);
}

const struct buffer *lltok_mask_ids(struct masker *self, const uint16_t *ids, size_t count) {
    lltok_clear_symbols(&self->ir->symbols);
    lltok_start_document(&self->document);
    self->ids.size = 0;
    self->searched = ids;
    self->must_restart = false;
    self->ir->out_of_memory = !buffer_reserve(&self->ids, count * sizeof *ids);
    if (lacks_memory(self->ir))
        return NULL;
    mask(self, ids, ids + count);
    if (self->must_restart) {
        lltok_forget_masks(&self->document);
        mask(self, ids, ids + count);
    }
    return lacks_memory(self->ir) ? NULL : &self->ids;
}
