// Turns a definition into lines.
#include "ir/debug_info.h"
#include "ir/globals.h"
#include "lex/kinds/classes.h"
#include "tools/diff/shapes.h"

void clear_listing(struct listing *self) {
    self->lines.size = self->mentions.size = 0;
    self->facets.size = self->first_facets.size = 0;
    self->local_count = self->parameter_count = self->flow_blocks = 0;
    self->has_entry = false;
}

void add_line(struct version *self, enum line_role role, const char *text, size_t size,
              uint32_t local) {
    struct listing *listing = &self->listing;
    const uint64_t start = (uint64_t)(text - self->text.text);
    require(self->differ, COUNT(uint32_t, listing->mentions) < MENTIONS_ROW);
    PUSH(self->differ, listing->lines, struct line,
         {.shape = role + 1,
          .start = (uint32_t)start,
          .start_high = (uint8_t)(start >> 32),
          .size = (uint32_t)size,
          .first_mention = COUNT(uint32_t, listing->mentions),
          .role = (uint8_t)role});
    PUSH(self->differ, listing->mentions, uint32_t, local);
    if (self->differ->options.on_edit)
        PUSH(self->differ, listing->first_facets, uint32_t, COUNT(struct facet, listing->facets));
}

/// An intrinsic goes without the types that it is made for.
static size_t size_of_subject(const char *subject) {
    size_t size = strlen(subject);
    for (size_t at = size; at > strlen("llvm.") && subject[--at];)
        if (subject[at] == '.' && strcspn(subject + at, "0123456789") < size - at)
            size = at;
        else if (subject[at] == '.')
            break;
    return size;
}

/// The local is one of the syntax's. The subject names the line in an edit.
static void start_line(struct version *self, enum line_role role, struct span span, uint32_t local,
                       const char *subject) {
    add_line(self, role, token_text(entity_of(self->view), span.first),
             span.first < span.end ? size_of_span(self->view, span) : 0,
             local == LLTOK_NONE ? local : self->listing.local_count + local);
    if (self->differ->options.on_edit)
        add_facet(self, subject, size_of_subject(subject), 0);
}

/// Shapes the last line, and does so again if it has had to wait for some rows.
static struct line *shape_line(struct shaper *self, const struct line_syntax *syntax) {
    struct listing *listing = &self->version->listing;
    struct line *line = line_at(listing, line_count(listing) - 1);
    const size_t mentions = listing->mentions.size, facets = listing->facets.size;
    do {
        listing->mentions.size = mentions;
        listing->facets.size = facets;
        trim_pool(self->version);
        line->shape = hash_shape(self, syntax);
    } while (hash_awaited_rows(self->version));
    return line;
}

// Statements.

/// NULL unless the statement calls an intrinsic.
static const char *intrinsic_of(struct view *view, const struct line_syntax *statement) {
    const lltok_syntax *syntax = view->syntax;
    const uint32_t callee = statement->first_operand;
    if (callee == statement->end_operand || syntax->operand_role[callee] != LLTOK_OPERAND_CALLEE ||
        syntax->operand_local[callee] != LLTOK_NONE)
        return NULL;
    // The first letter spares most long names a lookup.
    const char letter = token_text(entity_of(view), syntax->operand_first[callee])[1];
    if (letter != 'l' && letter != '"')
        return NULL;
    const symbol_id symbol = symbol_at(view, syntax->operand_first[callee]);
    return is_intrinsic(view->ir, symbol) ? name_of_symbol(&view->ir->symbols, symbol).data : NULL;
}

/// Its operands are pairs of a value and a block. Each pair is a line, and so is what follows them.
static void list_switch(struct shaper *self, struct line_syntax whole) {
    const lltok_syntax *syntax = self->view->syntax;
    struct line_syntax line = whole;
    for (enum line_role role = LINE_INSTRUCTION; line.tokens.first < whole.tokens.end;
         role = LINE_CASE) {
        const uint32_t next = line.first_operand + 2;
        const bool has_next =
            next < whole.end_operand && syntax->operand_role[next] == LLTOK_OPERAND_VALUE;
        const bool is_last_case = !has_next && role == LINE_CASE && next <= whole.end_operand &&
                                  syntax->operand_role[next - 1] == LLTOK_OPERAND_BLOCK;
        line.end_operand = has_next || is_last_case ? next : whole.end_operand;
        line.tokens.end = has_next       ? syntax->operand_type_first[next]
                          : is_last_case ? syntax->operand_end[next - 1]
                                         : whole.tokens.end;
        line.seed = role;
        start_line(self->version, role, line.tokens, LLTOK_NONE,
                   role == LINE_CASE ? "case" : "switch");
        shape_line(self, &line)->opcode = LLTOK_WORD_switch;
        line.tokens.first = line.tokens.end;
        line.first_operand = line.end_operand;
    }
}

static void list_statement(struct shaper *self, uint32_t statement, bool has_error) {
    const lltok_syntax *syntax = self->view->syntax;
    const uint8_t kind = syntax->statement_kind[statement];
    const uint32_t token = syntax->statement_opcode[statement];
    const lltok_kind opcode = token == LLTOK_NONE ? 0 : kind_at(self->view, token);
    const bool is_instruction = opcode && kind != LLTOK_STATEMENT_DEBUG_RECORD;
    const struct line_syntax line = {
        {syntax->statement_first[statement], syntax->statement_end[statement]},
        syntax->statement_operands[statement],
        syntax->statement_operands[statement + 1],
        properties_in_statement(syntax, statement),
        opcode,
        syntax->statement_predicate[statement],
        .is_unknown = has_error || kind == LLTOK_STATEMENT_OPAQUE ||
                      (is_instruction && lltok_opcodes[opcode].result == RESULT_UNKNOWN)};
    const char *callee = intrinsic_of(self->view, &line);
    const bool is_debug = kind == LLTOK_STATEMENT_DEBUG_RECORD ||
                          (callee && lltok_is_debug_info(DEBUG_FUNCTION, callee, strlen(callee)));
    if (kind == LLTOK_STATEMENT_USE_LIST ||
        (is_debug && !self->version->differ->options.compares_debug_info))
        return;
    if (opcode == LLTOK_WORD_switch && !line.is_unknown) {
        list_switch(self, line);
        return;
    }
    const char *subject = callee ? callee : lltok_kind_spelling(opcode);
    start_line(self->version, is_instruction ? LINE_INSTRUCTION : LINE_OTHER, line.tokens,
               syntax->statement_result[statement], subject ? subject : "statement");
    shape_line(self, &line)->opcode = is_instruction ? opcode : 0;
}

/// The part's first statement is more of the last line, which was too deep to be parsed.
static void extend_line(struct shaper *self) {
    const struct listing *listing = &self->version->listing;
    const struct span tokens = {0, self->view->syntax->statement_end[0]};
    struct line *line = line_at(listing, line_count(listing) - 1);
    shape_line(self, &(struct line_syntax){tokens, .seed = line->shape, .is_unknown = true});
    line->size = (uint32_t)(token_text(entity_of(self->view), 0) +
                            size_of_span(self->view, tokens) - text_of_line(self->version, line));
}

// Rows.

static void list_blocks(struct shaper *self, bool starts_in_statement) {
    const lltok_syntax *syntax = self->view->syntax;
    struct listing *listing = &self->version->listing;
    struct syntax_errors errors = errors_of(syntax);
    errors.first += lltok_error_of_head(self->view) ? 1 : 0;
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        const uint32_t first = syntax->block_first[block], local = syntax->block_local[block];
        const bool has_label = part_of(kind_at(self->view, first)) == PART_LABEL;
        if (local != LLTOK_NONE) {
            start_line(self->version, LINE_LABEL, (struct span){first, first + has_label}, local,
                       "block");
            listing->has_entry |= listing->flow_blocks++ == 0 &&
                                  local == listing->parameter_count &&
                                  syntax->entity->kind == LLTOK_SYMBOL_FUNCTION;
        }
        for (uint32_t statement = syntax->block_statements[block];
             statement < syntax->block_statements[block + 1]; statement++) {
            const bool has_error =
                errors.first < errors.end && errors.first->statement == statement;
            errors.first += has_error;
            if (starts_in_statement && statement == 0)
                extend_line(self);
            else
                list_statement(self, statement, has_error);
        }
    }
}

static void list_head(struct shaper *self) {
    const struct view *view = self->view;
    const struct line_syntax head = syntax_of_head(view);
    const bool is_declaration =
        entity_of(view)->kind == LLTOK_SYMBOL_FUNCTION && !entity_of(view)->defined;
    self->version->listing.parameter_count = is_declaration ? 0 : view->syntax->parameter_count;
    if (head.tokens.end == 0)
        return;
    start_line(self->version, LINE_OTHER, head.tokens, LLTOK_NONE,
               is_declaration ? "declaration" : kind_of_row(view->ir, view->row));
    shape_line(self, &head);
}

void list_row(struct version *self, uint32_t row) {
    const lltok_syntax *syntax = self->view->syntax;
    for (struct entity_part part = {0}; !part.is_last;) {
        require(self->differ, lltok_view_part(self->view, row, &part) &&
                                  lltok_parse_viewed_part(self->view, &part));
        struct shaper shaper = {self, self->view, .mentions = &self->listing.mentions};
        if (part.start == 0)
            list_head(&shaper);
        list_blocks(&shaper, part.starts_in_statement);
    }
    const uint32_t end = syntax->entity->token_count;
    if (syntax->block_count > 0 && syntax->block_end[syntax->block_count - 1] < end)
        start_line(self, LINE_END, (struct span){syntax->block_end[syntax->block_count - 1], end},
                   LLTOK_NONE, "end");
    self->listing.local_count += count_of_part_locals(syntax);
    release_large_view(self);
}
