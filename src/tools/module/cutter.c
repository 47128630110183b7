// A cut is made only where reading both sides by themselves gives what reading the whole would:
// before a line that starts an entity or a dump, and outside any string or comment.
#include "tools/module/cutter.h"

#include "lex/kinds/classes.h"
#include "lex/kinds/lines.h"
#include "lex/scan/batch.h"
#include "lex/scan/reference.h"
#include "lex/scan/scanner.h"
#include "stream/outline/outline.h"
#include "tools/module/logs.h"
#include "tools/module/repair.h"

struct cutter {
    const lltok_module *module;
    struct contents *contents;
    struct source *source;
    struct cut_text *made;
    lltok_outline *outline;
    lltok_status failure;

    struct segment *segment; ///< NULL while a line is only tried.
    struct buffer starts;    ///< Of struct module_start.
    struct mark last_end;    ///< Of the latest row.
    uint32_t first_kind;     ///< Of the entity that starts the line that is tried.
    lltok_kind last_kind;    ///< Of the latest token.
    bool spans_lines;        ///< Some token does.
};

static void note_status(struct cutter *self, lltok_status status) {
    if (status < 0 && !self->failure)
        self->failure = status;
}

static void note_allocation(struct cutter *self, bool succeeded) {
    note_status(self, succeeded ? LLTOK_OK : LLTOK_ERROR_MEMORY);
}

/// Lexes some text a token at a time, where a scanner would read too much.
static struct reader lexer_of(const lltok_module *module, const char *text, size_t size) {
    return (struct reader){.text = (const uint8_t *)text,
                           .size = size,
                           .kind_limit = lltok_kind_limit(module->edition)};
}

/// The first token from `at` on that is no comment, or else the kind 0. Stores where it starts.
static struct lexeme next_lexeme(struct reader *reader, size_t at, size_t *start) {
    for (struct lexeme token; (*start = at) < reader->size; at = token.end) {
        token =
            is_space(reader->text[at]) ? (struct lexeme){0, at + 1} : lltok_read_token(reader, at);
        if (token.kind && !has_trait(token.kind, LLTOK_TRAIT_COMMENT))
            return token;
    }
    return (struct lexeme){0, at};
}

// Finding rows and sections. The outline is enough for that, and is faster than the splitter.

static struct section *last_section(const struct cutter *self) {
    const struct buffer *sections = &self->made->sections;
    return &ITEMS(struct section, *sections)[ITEM_COUNT(struct section, *sections) - 1];
}

static void start_section(struct cutter *self, size_t start, enum boundary boundary) {
    const uint32_t row = row_count(self->contents->ir);
    const struct section section = {.offset = self->segment->offset + start,
                                    .rows = {row, row},
                                    .boundary = (uint8_t)boundary,
                                    .starts_module =
                                        self->segment->offset + start == 0 && !boundary};
    if (self->made->sections.size > 0 && last_section(self)->offset == section.offset)
        self->made->sections.size -= sizeof section;
    note_allocation(self, buffer_append(&self->made->sections, &section, sizeof section));
}

static void add_entity(struct cutter *self, const lltok_symbol *entity) {
    struct ir *ir = self->contents->ir;
    lltok_add_row(ir, entity, (uint32_t)entity->offset,
                  scanned_text(self->segment) + entity->offset);
    note_allocation(self, !lacks_memory(ir));
    if (self->failure)
        return;
    struct row *row = row_at(ir, last_section(self)->rows.end++);
    if (row->kind == LLTOK_ENTITY_SUMMARY)
        row->symbol =
            lltok_symbol_named(&ir->symbols, SPACE_NAMED_NODE, entity->name, entity->name_size);
    if (self->contents->is_log)
        note_allocation(self, lltok_intern(&self->contents->dumped_symbols,
                                           (const char *)&row->symbol, sizeof row->symbol) >= 0);
}

/// Returns whether there are any.
static bool add_stray_tokens(struct cutter *self, struct mark end) {
    if (end.token == self->last_end.token)
        return false;
    struct reader reader = lexer_of(self->module, scanned_text(self->segment), (size_t)end.offset);
    size_t first = 0, start = 0, last = next_lexeme(&reader, self->last_end.offset, &first).end;
    for (struct lexeme token; (token = next_lexeme(&reader, last, &start)).kind;)
        last = token.end;
    add_entity(
        self, &(lltok_symbol){.kind = LLTOK_ENTITY_STRAY, .offset = first, .length = last - first});
    return true;
}

static void on_entity(void *context, const lltok_symbol *symbol, struct mark start,
                      struct mark end) {
    struct cutter *self = context;
    if (!self->segment && start.offset == 0)
        self->first_kind = symbol->kind;
    if (!self->segment || self->failure)
        return;
    const uint64_t gap = add_stray_tokens(self, start) ? start.offset : self->last_end.offset;
    if (symbol->kind == LLTOK_ENTITY_DIRECTIVE && !self->failure) {
        if (last_section(self)->rows.first < last_section(self)->rows.end)
            start_section(self, (size_t)gap, BOUNDARY_NONE);
        last_section(self)->starts_with_directive = true;
    }
    add_entity(self, symbol);
    self->last_end = end;
}

static bool has_token_with_line_feed(const lltok_batch *batch) {
    for (size_t i = 0; ((const struct batch *)batch)->may_span_lines && i < batch->count; i++)
        if (batch->length[i] > 2 && memchr(batch->text + batch->start[i], '\n', batch->length[i]))
            return true;
    return false;
}

static void outline_text(struct cutter *self, const char *text, size_t start, size_t end) {
    lltok_scanner *scanner = self->contents->ir->scanner;
    lltok_batch *batch = self->contents->ir->batch;
    lltok_scanner_restart(scanner, (struct position){start, 1, 1});
    lltok_feed(scanner, text + start, end - start, LLTOK_LAST);
    lltok_status status;
    uint64_t tokens = 0;
    self->last_kind = 0;
    self->last_end = (struct mark){start, 0};
    while ((status = lltok_next(scanner, batch)) == LLTOK_OK) {
        lltok_outline_add(self->outline, batch);
        tokens += batch->count;
        self->spans_lines = self->spans_lines || has_token_with_line_feed(batch);
        self->last_kind = batch->count > 0 ? batch->kind[batch->count - 1] : self->last_kind;
    }
    self->spans_lines |= self->last_kind == LLTOK_KIND_ERROR_UNCLOSED_STRING;
    note_status(self, status);
    note_status(self, lltok_outline_finish(self->outline));
    if (self->segment && !self->failure)
        add_stray_tokens(self, (struct mark){end, tokens});
}

/// Lists the comments that start a module. Only those before the text's first token change `ends`.
static void find_boundaries(struct cutter *self, const struct segment *segment) {
    const char *text = scanned_text(segment), *end = text + segment->size;
    struct reader reader = lexer_of(self->module, text, segment->size), ahead = reader;
    size_t first_token = 0, lexed = 0;
    if (segment->offset == 0) {
        self->made->ends = (struct module_ends){0};
        next_lexeme(&ahead, 0, &first_token);
    }
    self->starts.size = 0;
    for (const char *line = text, *line_end; (line = memchr(line, ';', (size_t)(end - line))) &&
                                             (line_end = memchr(line, '\n', (size_t)(end - line)));
         line = line_end) {
        const size_t at = (size_t)(line - text);
        if (at > 0 && line[-1] != '\n' && !(at == 3 && *segment->text == '\xEF'))
            continue;
        const struct module_start start = {.start = (uint32_t)at,
                                           .boundary = lltok_boundary_at_comment(
                                               &self->made->ends, line, (size_t)(line_end - line),
                                               segment->offset + at, first_token < at)};
        while (start.boundary && lexed < at) // The line may be in a string.
            lexed = is_space(text[lexed]) ? lexed + 1 : lltok_read_token(&reader, lexed).end;
        if (start.boundary && lexed == at)
            note_allocation(self, buffer_append(&self->starts, &start, sizeof start));
    }
}

/// It replaces what an earlier attempt at the segment has found.
static void find_rows(struct cutter *self, struct segment *segment) {
    struct ir *ir = self->contents->ir;
    struct piece *piece = &ITEMS(struct piece, ir->pieces)[segment->piece];
    piece->text = scanned_text(segment);
    ir->rows.size = piece->first_row * sizeof(struct row);
    while (self->made->sections.size > 0 && last_section(self)->offset >= segment->offset)
        self->made->sections.size -= sizeof(struct section);
    if (!self->contents->is_log)
        find_boundaries(self, segment);
    self->segment = segment;
    self->spans_lines = false;
    size_t start = 0;
    start_section(self, 0, BOUNDARY_NONE);
    for (size_t i = 0; i < ITEM_COUNT(struct module_start, self->starts); i++) {
        const struct module_start next = ITEMS(struct module_start, self->starts)[i];
        outline_text(self, piece->text, start, next.start);
        start_section(self, start = next.start, next.boundary);
        if (next.is_loop)
            lltok_outline_start_loop(self->outline, "", 0);
    }
    outline_text(self, piece->text, start, segment->size);
    self->segment = NULL;
}

// Choosing cuts.

/// It looks at this line alone, so that only an edit of the line can undo the cut.
static bool can_cut_before(struct cutter *self, const char *line, size_t size) {
    if (is_space(*line))
        return false;
    while (is_space(line[size - 1]))
        size--;
    struct banner banner;
    if (self->contents->is_log && lltok_find_banner(line, size, &banner))
        return banner.start == 0 && size < SNIFFED_SIZE / 2;
    if (!lltok_line_starts_ir(line, size))
        return false;
    self->first_kind = 0;
    outline_text(self, line, 0, size);
    // With `=` on the next line, a function's name would start a variable.
    const bool may_lose_name =
        self->first_kind == LLTOK_SYMBOL_FUNCTION && part_of(self->last_kind) == PART_GLOBAL;
    return self->first_kind && self->first_kind != LLTOK_ENTITY_DIRECTIVE && !may_lose_name &&
           !has_trait(self->last_kind, LLTOK_TRAIT_ERROR);
}

static size_t next_line(const struct source *source, size_t at) {
    const char *line_feed = memchr(source->text + at, '\n', source->size - at);
    return line_feed ? (size_t)(line_feed - source->text) + 1 : source->size;
}

/// The first cut at or after `least`, which is not 0. Else the end of the source.
static size_t next_cut(struct cutter *self, size_t least) {
    const struct source *source = self->source;
    size_t at = least < source->size ? next_line(source, least - 1) : source->size;
    for (size_t end; at < source->size; at = end)
        if (can_cut_before(self, source->text + at, (end = next_line(source, at)) - at))
            break;
    return at;
}

static size_t choose_cut(struct cutter *self, size_t start) {
    const struct source *source = self->source;
    const size_t aim = self->module->segment_size;
    if (source->size - start < aim + aim / 2)
        return source->size;
    size_t cut = next_cut(self, start + aim);
    if (cut - start < 3 * aim)
        return cut;
    // A long entity gets a segment of its own, so that editing its neighbours stays cheap.
    for (size_t at = start + aim - 1; at > start; at--)
        if (source->text[at - 1] == '\n' &&
            can_cut_before(self, source->text + at, next_line(source, at) - at))
            return at;
    return cut;
}

// Making segments.

static void blank_byte_order_mark(struct cutter *self, struct segment *segment) {
    if (!has_at(segment->text, segment->size, 0, "\xEF\xBB\xBF"))
        return;
    note_allocation(self, lltok_segment_start_repairs(segment));
    if (segment->repaired)
        memset(segment->repaired, ' ', 3);
}

/// Returns 0, or else an offset in the source that the segment has to reach.
static size_t read_segment(struct cutter *self, struct segment *segment, size_t start) {
    const bool is_log = self->contents->is_log, is_first = segment->offset == 0;
    self->starts.size = 0;
    if (is_log)
        note_status(self, lltok_filter_segment(segment, is_first, &self->starts));
    if (is_first)
        blank_byte_order_mark(self, segment);
    if (!segment->may_confuse_lines && !self->failure)
        find_rows(self, segment);
    if ((segment->may_confuse_lines || self->spans_lines) && !self->failure) {
        size_t needed = 0;
        note_allocation(self, lltok_repair(segment, is_log ? NULL : self->source, start, &needed));
        if (needed || self->failure)
            return needed;
        find_rows(self, segment);
    }
    // Whether a label starts a block depends on the token after it.
    return part_of(self->last_kind) == PART_LABEL ? start + segment->size + 1 : 0;
}

/// The segment must be freed even after a failure.
static void make_segment(struct cutter *self, struct segment *segment, size_t start,
                         uint64_t offset) {
    struct source *source = self->source;
    struct ir *ir = self->contents->ir;
    const uint32_t piece = (uint32_t)ITEM_COUNT(struct piece, ir->pieces);
    lltok_add_piece(ir, NULL, (struct position){.offset = offset});
    note_allocation(self, !lacks_memory(ir));
    for (size_t end = choose_cut(self, start); !self->failure;) {
        if (end - start > INT32_MAX) {
            note_status(self, LLTOK_ERROR_RANGE);
            return;
        }
        note_allocation(self,
                        lltok_segment_init(segment, source->text + start, (uint32_t)(end - start)));
        segment->offset = offset;
        segment->piece = piece;
        size_t needed = self->failure ? 0 : read_segment(self, segment, start);
        note_allocation(self, lltok_source_extend(source, needed));
        if (needed == 0 || end == source->size)
            break;
        lltok_segment_free(segment);
        *segment = (struct segment){0};
        source->comment_end.end = 0;
        // Doubling keeps the attempts linear.
        end = next_cut(self, max_size(needed, end + (end - start)));
    }
}

lltok_status lltok_cut_source(const lltok_module *module, struct contents *contents,
                              struct source *source, uint64_t offset, struct cut_text *made) {
    struct cutter self = {.module = module, .contents = contents, .source = source, .made = made};
    made->ends = contents->ends;
    lltok_status status =
        lltok_outline_new(module->edition, NULL, NULL, NULL, &self, &self.outline);
    if (status)
        return status;
    lltok_outline_report_entities(self.outline, UINT64_MAX, on_entity);
    size_t start = 0;
    do {
        struct segment segment = {0};
        make_segment(&self, &segment, start, offset + start);
        start += segment.size;
        note_allocation(&self,
                        self.failure || buffer_append(&made->segments, &segment, sizeof segment));
        if (self.failure)
            lltok_segment_free(&segment);
    } while (start < source->size && !self.failure);
    lltok_outline_free(self.outline);
    buffer_free(&self.starts);
    return self.failure;
}
