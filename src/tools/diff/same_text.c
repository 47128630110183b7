// Most definitions have not changed, and their text shows that without being parsed.
#include "lex/kinds/classes.h"
#include "tools/diff/differ.h"

bool have_same_bytes(const struct differ *self, struct step rows) {
    const struct ir *old = self->versions[OLD].ir, *new = self->versions[NEW].ir;
    const uint32_t size = row_at(old, rows.lines[OLD])->size;
    return size == row_at(new, rows.lines[NEW])->size &&
           memcmp(text_of_row(old, rows.lines[OLD]), text_of_row(new, rows.lines[NEW]), size) == 0;
}

// Text, with each name standing for its content.

struct text_hash {
    uint64_t hash;
    uint32_t token; ///< The next.
    size_t from;    ///< The text before this is in the hash.
};

/// A name with a `%` is looked up only among the types, since locals go by their text.
static symbol_id symbol_in_token(struct view *view, uint32_t token) {
    const lltok_kind kind = kind_at(view, token);
    const char *text = token_text(entity_of(view), token);
    if (part_of(kind) == PART_METADATA_NAME ||
        (kind == LLTOK_KIND_LOCAL_NAME && text[1] != '"' &&
         lltok_find_interned(&view->ir->symbols.names[SPACE_TYPE], text + 1,
                             token_length(entity_of(view), token) - 1) == NOT_INTERNED))
        return NO_SYMBOL;
    const symbol_id symbol = symbol_at(view, token);
    return symbol != NO_SYMBOL && binding_of(&view->ir->symbols, symbol) ? symbol : NO_SYMBOL;
}

/// Hashes the text up to some tokens, and goes on after them.
static void leave_out(struct text_hash *self, const struct view *view, struct span span) {
    const lltok_entity *entity = entity_of(view);
    const size_t start = entity->token_start[span.first];
    self->hash = hash_bytes(self->hash, entity->text + self->from, start - self->from);
    self->from = start + size_of_span(view, span);
    self->token = span.end;
}

/// Hashes the names before a token, and lists their mentions in `rows`.
static void hash_names(struct version *self, struct text_hash *text, uint32_t end) {
    struct view *view = self->view;
    for (uint32_t token = text->token; token < end; token++) {
        const lltok_kind kind = kind_at(view, token);
        if (LIKELY(!self->differ->stops_text[kind]))
            continue;
        // What a block's name means depends on its function, so the two sides must not agree.
        text->hash += kind == LLTOK_WORD_blockaddress ? (uintptr_t)self : 0;
        const symbol_id symbol = symbol_in_token(view, token);
        if (symbol == NO_SYMBOL)
            continue;
        if (part_of(kind) != PART_LOCAL) // A local may have the name of a type.
            leave_out(text, view, span_of_token(token));
        uint64_t hash = hash_symbol(self, symbol);
        if (self->awaited.size > 0 && hash_awaited_rows(self))
            hash = hash_symbol(self, symbol);
        text->hash = hash_pair(text->hash, hash);
        mention_row(self, symbol, &self->rows);
    }
}

/// Leaves out the debug records and the attachments that do not count.
static uint64_t hash_part(struct version *self, uint64_t seed) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const lltok_entity *entity = entity_of(view);
    require_status(self->differ, lltok_parse(view->syntax, entity, PARSE_METADATA));
    const uint32_t records =
        self->differ->options.compares_debug_info ? 0 : syntax->statement_count;
    struct text_hash text = {.hash = seed};
    for (uint32_t operand = 0, record = 0; operand < syntax->operand_count || record < records;) {
        struct span span = {0};
        if (record < records && syntax->statement_operands[record] == operand) {
            span = (struct span){syntax->statement_first[record], syntax->statement_end[record]};
            record++;
        } else if (!counts_attachment(self, view, syntax, operand++)) {
            span =
                (struct span){syntax->operand_first[operand - 1], syntax->operand_end[operand - 1]};
        } else {
            continue;
        }
        hash_names(self, &text, span.first);
        leave_out(&text, view, span);
    }
    hash_names(self, &text, entity->token_count);
    return hash_bytes(text.hash, entity->text + text.from, entity->size - text.from);
}

static uint64_t hash_text(struct version *self, uint32_t row) {
    uint64_t hash = 0;
    self->rows.size = 0;
    for (struct entity_part part = {0}; !part.is_last; hash = hash_part(self, hash))
        require(self->differ, lltok_view_part(self->view, row, &part));
    release_large_view(self);
    return hash;
}

bool have_same_text(struct differ *self, struct step rows) {
    const bool are_identical = have_same_bytes(self, rows);
    if (self->skipping == SKIPPING && are_identical)
        return true;
    struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    const size_t sizes[] = {row_at(old->ir, rows.lines[OLD])->size,
                            row_at(new->ir, rows.lines[NEW])->size};
    if (max_size(sizes[OLD], sizes[NEW]) > min_size(sizes[OLD], sizes[NEW]) * 9 / 8 + 8)
        return false;
    // Where all has changed, trying every definition would only cost time.
    if ((self->changed_texts++ > 8 && self->changed_texts % 8 && !are_identical) ||
        hash_text(old, rows.lines[OLD]) != hash_text(new, rows.lines[NEW]))
        return false;
    self->changed_texts = 0;
    return have_same_partners(self, mentions_in(&old->rows), mentions_in(&new->rows));
}

// Bytes alone.

/// All anonymous rows must be the same. A `blockaddress` means whatever its function makes of it.
bool can_skip(const struct differ *self) {
    const struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    for (struct step rows = {0};; rows.lines[OLD]++, rows.lines[NEW]++) {
        for (enum side side = OLD; side < SIDES; side++)
            while (rows.lines[side] < row_count(self->versions[side].ir) &&
                   !(self->versions[side].flags[rows.lines[side]] & IS_ANONYMOUS))
                rows.lines[side]++;
        const int ended =
            (rows.lines[OLD] == row_count(old->ir)) + (rows.lines[NEW] == row_count(new->ir));
        if (ended || !have_same_bytes(self, rows))
            return ended == SIDES && new->ir->lacks_block_addresses;
    }
}

/// Finds the names that must stay, and pairs what the skipped definitions mention.
void end_skipping(struct differ *self) {
    const struct version *new = &self->versions[NEW];
    self->skipping = NO_SKIPPING;
    pin_names(&self->versions[OLD]);
    pin_names(&self->versions[NEW]);
    for (uint32_t row = 0; row < row_count(new->ir); row++) {
        const struct step rows = {{new->partners[row], row}};
        if (goes_by_name(new, row) && rows.lines[OLD] != LLTOK_NONE && have_same_bytes(self, rows))
            have_same_text(self, rows);
    }
}
