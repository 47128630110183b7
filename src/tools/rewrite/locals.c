// Gives numbers to parameters, blocks and results in place of their names.
#include "support/decimal.h"
#include "tools/rewrite/editor.h"
#include "tools/rewrite/lines.h"

struct word lltok_word_for(uint32_t replacement, bool is_label) {
    struct word word = {.text = "%"};
    char *at = word.text + !is_label;
    if (replacement & BY_KEYWORD) {
        word.kind = (lltok_kind)replacement;
        word.size = (uint32_t)strlen(lltok_kind_spelling(word.kind));
        memcpy(word.text, lltok_kind_spelling(word.kind), word.size);
        return word;
    }
    word.kind = is_label ? LLTOK_KIND_LABEL_ID : LLTOK_KIND_LOCAL_ID;
    if (replacement & BY_BLOCK_NAME) {
        word.kind = is_label ? LLTOK_KIND_LABEL_NAME : LLTOK_KIND_LOCAL_NAME;
        memcpy(at, "block.", sizeof "block.");
        at += strlen("block.");
    }
    at = write_decimal(at, replacement & (BY_BLOCK_NAME - 1));
    *at = ':';
    word.size = (uint32_t)(at - word.text) + is_label;
    return word;
}

// Blocks that other entities name, as in `blockaddress(@f, %a)`.

struct block_address {
    uint32_t replacement; ///< LLTOK_NONE until the function is numbered.
    lltok_kind kind;      ///< Of the block's token.
    bool is_late;         ///< It comes after the function, where LLVM takes no number for a block.
};

static struct block_address *address_at(const struct editor *self, size_t index) {
    return &ITEMS(struct block_address, self->block_addresses)[index];
}

/// Puts the address's key into `bytes`, and returns its function's row or LLTOK_NONE. `name` is
/// the block.
static uint32_t make_key(struct editor *self, uint32_t name) {
    const uint32_t *tokens = self->view->syntax->name_token;
    const uint32_t token = function_of_foreign_block(self->view->syntax, name);
    const uint32_t function = token == LLTOK_NONE ? LLTOK_NONE : row_of_token(self, token);
    self->bytes.size = 0;
    append(self->ir, &self->bytes, &function, sizeof function);
    append(self->ir, &self->bytes, token_text(self->entity, tokens[name]),
           token_length(self->entity, tokens[name]));
    return lacks_memory(self->ir) ? LLTOK_NONE : function;
}

void lltok_collect_foreign_blocks(struct editor *self, uint32_t row) {
    const lltok_entity *entity = self->entity;
    const lltok_syntax *syntax = self->view->syntax;
    if (!lltok_view_row(self->view, row, PARSE_OPERANDS))
        return;
    FOR_EACH_WITH (name, syntax->name_role, syntax->name_count, LLTOK_NAME_FOREIGN_BLOCK) {
        const uint32_t function = make_key(self, name);
        if (function == LLTOK_NONE)
            continue;
        const struct block_address fresh = {LLTOK_NONE,
                                            entity->token_kind[syntax->name_token[name]], false};
        const int64_t index = lltok_intern(&self->block_keys, self->bytes.data, self->bytes.size);
        self->ir->out_of_memory |= index == NOT_INTERNED;
        if ((size_t)index == ITEM_COUNT(struct block_address, self->block_addresses) &&
            append(self->ir, &self->block_addresses, &fresh, sizeof fresh))
            lltok_prepend_to_row(self->module, BLOCK_ADDRESSES, function, (uint32_t)index);
        if (lacks_memory(self->ir))
            return;
        // The normal form has variables before all functions, and functions in any order.
        address_at(self, (size_t)index)->is_late |=
            self->flags & LLTOK_REWRITE_NORMALIZE
                ? entity->kind != LLTOK_SYMBOL_VARIABLE && entity->kind != LLTOK_ENTITY_DIRECTIVE
                : function <= row;
    }
}

static uint32_t local_of_address(struct editor *self, size_t index) {
    size_t size = 0;
    const char *key = interned_string(&self->block_keys, index, &size);
    return lltok_find_local(self->view, address_at(self, index)->kind, key + sizeof(uint32_t),
                            size - sizeof(uint32_t));
}

/// When no local has a name, LLVM's number for each is its place among the function's locals.
static bool number_locals(struct editor *self, uint32_t row) {
    const struct module *module = self->module;
    const uint32_t count = self->view->syntax->local_count;
    if (!buffer_reserve(&self->numbers, (count + (size_t)1) * sizeof(uint32_t))) {
        self->ir->out_of_memory = true;
        return false;
    }
    uint32_t *numbers = ITEMS(uint32_t, self->numbers);
    for (uint32_t local = 0; local <= count; local++)
        numbers[local] = local;
    if (!list_of_row(module, BLOCK_ADDRESSES, row))
        return true;
    FOR_EACH_CELL (address, module, list_of_row(module, BLOCK_ADDRESSES, row)) {
        const uint32_t local = local_of_address(self, address.value);
        if (local != LLTOK_NONE && address_at(self, address.value)->is_late)
            numbers[local] |= BY_BLOCK_NAME;
    }
    for (uint32_t local = 0, next = 0; local < count; local++)
        numbers[local] = numbers[local] & BY_BLOCK_NAME ? numbers[local] : next++;
    return true;
}

void lltok_number_foreign_blocks(struct editor *self, uint32_t row) {
    if (!lltok_view_row(self->view, row, PARSE_OPERANDS) || !number_locals(self, row))
        return;
    FOR_EACH_CELL (address, self->module, list_of_row(self->module, BLOCK_ADDRESSES, row)) {
        const uint32_t local = local_of_address(self, address.value);
        if (local != LLTOK_NONE)
            address_at(self, address.value)->replacement = ITEMS(uint32_t, self->numbers)[local];
    }
    state_of(self->module, row)->edited = NOT_EDITED;
}

static void edit_foreign_blocks(struct editor *self, const lltok_syntax *syntax) {
    FOR_EACH_WITH (name, syntax->name_role, syntax->name_count, LLTOK_NAME_FOREIGN_BLOCK) {
        const int64_t index =
            make_key(self, name) == LLTOK_NONE
                ? NOT_INTERNED
                : lltok_find_interned(&self->block_keys, self->bytes.data, self->bytes.size);
        if (index != NOT_INTERNED && address_at(self, (size_t)index)->replacement != LLTOK_NONE)
            replace_token(self, syntax->name_token[name],
                          address_at(self, (size_t)index)->replacement);
    }
}

// A function's own locals.

/// Old text has a comment in place of a numbered label, if the line has room for one.
static bool can_be_comment(const struct editor *self, uint32_t label) {
    return !(self->flags & LLTOK_STRIP_COMMENTS) &&
           lltok_skip_line_end(token_end(self->entity, label),
                               self->entity->text + self->entity->size);
}

static void edit_labels(struct editor *self, const lltok_syntax *syntax) {
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        const uint32_t local = syntax->block_local[block], label = syntax->local_token[local];
        const uint32_t statement = syntax->block_statements[block];
        const bool is_empty = statement == syntax->block_statements[block + 1];
        // The comments `; <label>:3` and `; preds = %a` name blocks.
        edits_of(self)[is_empty ? syntax->block_end[block] : syntax->statement_first[statement]] |=
            EDIT_GAP;
        if (label == LLTOK_NONE || ITEMS(uint32_t, self->numbers)[local] & BY_BLOCK_NAME)
            continue;
        if (block == 0 ? !is_empty : self->module->is_old && !can_be_comment(self, label))
            drop_line(self, span_of_token(label));
    }
}

void lltok_strip_names(struct editor *self) {
    const lltok_syntax *syntax = self->view->syntax;
    if (self->block_addresses.size > 0)
        edit_foreign_blocks(self, syntax);
    if (self->entity->kind != LLTOK_SYMBOL_FUNCTION || !number_locals(self, self->row))
        return;
    const uint32_t *numbers = ITEMS(uint32_t, self->numbers), count = syntax->local_count;
    const uint32_t *local_token = syntax->local_token, *name_token = syntax->name_token;
    const uint32_t *name_local = syntax->name_local, name_count = syntax->name_count;
    const uint32_t unnamed =
        self->module->is_old || !self->entity->defined ? syntax->parameter_count : 0;
    uint8_t *edits = edits_of(self);
    uint32_t *values = ITEMS(uint32_t, self->values);
    for (uint32_t local = 0; local < count; local++) {
        const uint32_t token = local_token[local];
        if (token != LLTOK_NONE) {
            edits[token] |= local < unnamed ? EDIT_DROP : EDIT_REPLACE;
            values[token] = numbers[local];
        }
    }
    // Which names are locals cannot be predicted, so the others are sent past the last token.
    for (uint32_t name = 0, end = self->end; name < name_count; name++) {
        const size_t local = min_size(name_local[name], count);
        const size_t token = pick(local < count, name_token[name], end);
        edits[token] |= EDIT_REPLACE;
        values[token] = numbers[local];
    }
    edits[self->end] = 0;
    edit_labels(self, syntax);
    self->renumbers = self->entity->defined;
}
