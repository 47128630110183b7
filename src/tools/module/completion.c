// The names and opcodes that can stand at the cursor. The parser says what is wanted there.
#include "ir/function.h"
#include "ir/spelling.h"
#include "lex/kinds/classes.h"
#include "support/sorted.h"
#include "syntax/listing.h"
#include "tools/module/module.h"
#include "tools/module/queries.h"

struct completer {
    struct ir *ir;
    completion_callback *on_completion;
    void *context;
    bool wants_more;
    uint64_t start;          ///< Of what has been typed.
    char sigil;              ///< 0 for a word.
    struct string_ref typed; ///< After the sigil and any quote.
    struct buffer word, type;
};

/// The quote that is open at the offset on its line, or the `;` of a comment there. Otherwise NULL.
static const char *find_opener(const struct segment *segment, uint64_t offset) {
    const char *end = segment->text + (offset - segment->offset), *at = end, *quote = NULL;
    while (at > segment->text && !is_line_end(at[-1]))
        at--;
    for (; at < end && (quote || *at != ';'); at++)
        if (*at == '"')
            quote = quote ? NULL : at;
    return at < end ? at : quote;
}

static void read_typed(struct completer *self, const struct segment *segment, uint64_t cursor) {
    const char *end = segment->text + (cursor - segment->offset), *first = end;
    while (first > segment->text && is_name_byte(first[-1]))
        first--;
    const char *opener = find_opener(segment, cursor);
    if (opener && *opener == '"') // Any byte may be part of a name in quotes.
        first = opener + 1;
    self->typed = (struct string_ref){first, (size_t)(end - first)};
    const char *sigil = first - (first > segment->text && first[-1] == '"');
    if (sigil > segment->text && (sigil[-1] == '%' || sigil[-1] == '@'))
        self->sigil = *(first = sigil - 1);
    self->start = cursor - (uint64_t)(end - first);
}

/// Whether the word that the completer holds starts with what was typed.
static bool fits(const struct completer *self) {
    size_t skipped = self->sigil != 0;
    skipped += self->word.size > skipped && self->word.data[skipped] == '"';
    return self->word.data && self->word.size >= skipped + self->typed.size &&
           memcmp(self->word.data + skipped, self->typed.data, self->typed.size) == 0;
}

static void offer(struct completer *self, struct completion completion, ir_id type) {
    self->type.size = 0;
    lltok_spell_short_type(self->ir, type, &self->type);
    completion.start = self->start;
    completion.word = (struct string_ref){self->word.data, self->word.size};
    completion.type = (struct string_ref){self->type.data, self->type.size};
    self->wants_more = !lacks_memory(self->ir) && self->on_completion(self->context, &completion);
}

static void offer_opcodes(struct completer *self) {
    for (lltok_kind kind = 1; lltok_kind_name(kind) && self->wants_more; kind++) {
        if (!has_trait(kind, LLTOK_TRAIT_INSTRUCTION) || has_trait(kind, LLTOK_TRAIT_OTHER_RELEASE))
            continue;
        const char *word = lltok_kind_spelling(kind);
        self->word.size = 0;
        self->ir->out_of_memory |= !buffer_append(&self->word, word, strlen(word));
        if (fits(self))
            offer(self, (struct completion){.kind = COMPLETES_OPCODE}, NO_ID);
    }
}

static void offer_locals(struct completer *self, struct view *view, unsigned wanted) {
    const lltok_syntax *syntax = view->syntax;
    const lltok_entity *entity = syntax->entity;
    const bool may_be_block = wanted == WANT_BLOCK || wanted < KIND_ROOM;
    struct function function = {0};
    const bool is_read = lltok_read_function(&function, view);
    for (uint32_t local = 0; is_read && local < syntax->local_count && self->wants_more; local++) {
        const uint32_t token = syntax->local_token[local];
        const bool is_block = syntax->local_kind[local] == LLTOK_LOCAL_BLOCK;
        // A result without a name or a type may be that of the half-typed statement.
        const bool is_being_typed =
            token == LLTOK_NONE ? !function.local_types[local]
                                : entity->offset + entity->token_start[token] == self->start;
        if (is_being_typed || (is_block ? !may_be_block : wanted == WANT_BLOCK))
            continue;
        self->word.size = 0;
        self->ir->out_of_memory |= !append_local(&self->word, syntax, local);
        if (fits(self))
            offer(self, (struct completion){.kind = is_block ? COMPLETES_BLOCK : COMPLETES_VALUE},
                  is_block ? NO_ID : function.local_types[local]);
    }
    function_free(&function);
}

static void offer_symbols(struct completer *self) {
    struct ir *ir = self->ir;
    const bool wants_globals = self->sigil == '@';
    const char *escape = memchr(self->typed.data, '\\', self->typed.size);
    const size_t plain = escape ? (size_t)(escape - self->typed.data) : self->typed.size;
    for (struct row_walk walk = {0}; self->wants_more && next_row(ir, &walk);) {
        const struct row *row = row_at(ir, walk.row);
        if ((wants_globals ? row->kind > LLTOK_SYMBOL_IFUNC : row->kind != LLTOK_SYMBOL_TYPE) ||
            row->flags & ROW_IS_NAMELESS || row_of_symbol(ir, row->symbol) != walk.row)
            continue;
        const struct string_ref name = name_of_symbol(&ir->symbols, row->symbol);
        if (name.data && (name.size < plain || memcmp(name.data, self->typed.data, plain) != 0))
            continue;
        self->word.size = 0;
        ir->out_of_memory |= !lltok_spell_symbol(ir, row->symbol, UINT32_MAX, &self->word);
        if (fits(self) && offset_of_row(ir, walk.row) != self->start)
            offer(self, (struct completion){.kind = COMPLETES_SYMBOL, .entity_kind = row->kind},
                  wants_globals ? lltok_global_named(ir, row->symbol).type : NO_ID);
    }
}

/// The first token in the body of the view's entity, if an offset in the entity is in that body and
/// between tokens. Otherwise LLTOK_NONE.
static uint32_t find_body_around(const struct view *view, uint64_t at) {
    const lltok_syntax *syntax = view->syntax;
    const lltok_entity *entity = entity_of(view);
    const struct property *brace = find_property(syntax, PROPERTY_BODY);
    const uint32_t first = brace ? brace->end : entity->kind == LLTOK_ENTITY_LOOP ? 0 : LLTOK_NONE;
    const uint32_t end =
        syntax->block_count > 0 ? syntax->block_end[syntax->block_count - 1] : first;
    const uint32_t before = count_below(entity->token_start, entity->token_count, at);
    return before > 0 && before >= first && before <= end &&
                   size_of_span(view, (struct span){0, before}) <= at
               ? first
               : LLTOK_NONE;
}

/// What the parser wants after some text in a row's body, as an `enum wanted` or a kind. That is 0
/// if the last statement has an earlier error.
static unsigned find_wanted(struct ir *ir, uint32_t row, size_t from, size_t end) {
    struct view *view = lltok_start_nested_view(ir);
    unsigned wanted = WANT_INSTRUCTION;
    if (view && from < end && lltok_view_statements(view, row, from, end) &&
        view->syntax->statement_count > 0) {
        const struct syntax_errors errors = errors_of(view->syntax);
        const struct syntax_error *last = errors.first == errors.end ? NULL : errors.end - 1;
        wanted = !last || last->statement + 1 < view->syntax->statement_count
                     ? WANT_END_OF_INSTRUCTION
                 : last->token == entity_of(view)->token_count ? last->wanted
                                                               : 0;
    }
    end_nested_view(ir);
    return wanted;
}

/// Returns what the parser wants there.
static unsigned offer_in_body(struct completer *self, struct view *view, uint32_t body) {
    const lltok_syntax *syntax = view->syntax;
    const lltok_entity *entity = entity_of(view);
    const size_t at = (size_t)(self->start - entity->offset), end = min_size(at, entity->size);
    const uint32_t started = count_below(syntax->statement_first, syntax->statement_count,
                                         count_below(entity->token_start, entity->token_count, at));
    const uint32_t first = started > 0 ? syntax->statement_first[started - 1] : body;
    size_t from = first < entity->token_count ? entity->token_start[first] : end;
    // An opcode can start any line, even after one that is half typed.
    for (size_t i = from; i < at && !self->sigil; i++)
        from = entity->text[i] == '\n' ? i : from;
    const unsigned wanted = find_wanted(self->ir, view->row, from, end);
    if (self->sigil)
        offer_locals(self, view, wanted);
    else if (wanted == WANT_INSTRUCTION || wanted == LLTOK_WORD_call)
        offer_opcodes(self);
    return wanted;
}

static void offer_all(struct completer *self, struct view *view, uint32_t row) {
    const uint8_t kind = row == LLTOK_NONE ? 0 : row_at(self->ir, row)->kind;
    const uint32_t body = self->sigil != '@' &&
                                  (kind == LLTOK_SYMBOL_FUNCTION || kind == LLTOK_ENTITY_LOOP) &&
                                  lltok_view_row(view, row, PARSE_DETAILS)
                              ? find_body_around(view, self->start - entity_of(view)->offset)
                              : LLTOK_NONE;
    const unsigned wanted = body == LLTOK_NONE ? 0 : offer_in_body(self, view, body);
    if (self->sigil && wanted != WANT_BLOCK)
        offer_symbols(self);
}

lltok_status lltok_list_completions(lltok_module *module, uint64_t cursor,
                                    completion_callback *on_completion, void *context) {
    struct contents *contents = module->contents;
    const struct segment *segment = lltok_segment_at(contents, cursor);
    struct completer self = {
        .ir = contents->ir, .on_completion = on_completion, .context = context, .wants_more = true};
    struct view *view = lltok_new_view(self.ir);
    self.ir->out_of_memory |= !view;
    read_typed(&self, segment, cursor);
    if (view && !find_opener(segment, self.start))
        offer_all(&self, view, lltok_enter_row(contents, self.start));
    lltok_free_view(view);
    buffer_free(&self.word);
    buffer_free(&self.type);
    return lltok_memory_status(contents);
}
