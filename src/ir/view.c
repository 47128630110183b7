#include "ir/view.h"

#include "lex/kinds/grammar.h"
#include "lex/scan/scanner.h"
#include "stream/outline/names.h"
#include "support/decimal.h"
#include "syntax/brackets.h"
#include "syntax/release.h"

#include <simde/x86/sse2.h>

enum {
    STRIDE = 16, ///< Tokens are copied so many at a time, also past the end of their row.
    PADDING = LOOKAHEAD + LOOKBEHIND, ///< The zeros between rows.
    NEARBY_ROWS = 16,
};

struct view *lltok_new_view(struct ir *ir) {
    struct view *self = calloc(1, sizeof *self);
    if (self && (self->syntax = lltok_syntax_new())) {
        self->ir = ir;
        return self;
    }
    free(self);
    return NULL;
}

void lltok_free_view(struct view *self) {
    if (!self)
        return;
    struct window_of_rows *window = &self->window;
    FREE_BUFFERS(&self->stack, &self->ids, &self->bytes, &self->name, &window->kinds,
                 &window->starts, &window->lengths, &window->spans, &window->long_tokens);
    term_parser_free(&self->terms);
    lltok_syntax_free(self->syntax);
    free(self);
}

struct view *lltok_start_nested_view(struct ir *ir) {
    struct view **view = ir->depth < MOST_NESTED_VIEWS ? &ir->nested_views[ir->depth] : NULL;
    ir->depth++;
    if (view && (*view || (*view = lltok_new_view(ir))))
        return *view;
    ir->out_of_memory = true;
    return NULL;
}

// Filling the window.

static bool reserve_tokens(struct window_of_rows *self, size_t count) {
    return buffer_reserve(&self->kinds, count * sizeof(lltok_kind)) &&
           buffer_reserve(&self->starts, count * sizeof(uint32_t)) &&
           buffer_reserve(&self->lengths, count);
}

static void count_tokens(struct window_of_rows *self, size_t count) {
    self->kinds.size += count * sizeof(lltok_kind);
    self->starts.size += count * sizeof(uint32_t);
    self->lengths.size += count;
}

static void add_padding(struct window_of_rows *self) {
    memset(self->kinds.data + self->kinds.size, 0, PADDING * sizeof(lltok_kind));
    count_tokens(self, PADDING);
}

/// Where the next tokens go. Stores through a buffer would make its fields be loaded again.
struct token_columns {
    lltok_kind *kinds;
    uint32_t *starts;
    uint8_t *lengths;
};

/// A bit for each of STRIDE tokens.
struct stride {
    uint32_t are_own, are_long;
};

/// The row's own tokens are those that start before `end`. `shift` makes a start one in the row.
ALWAYS_INLINE struct stride copy_stride(struct token_columns to, const lltok_batch *from,
                                        size_t first, int32_t end, uint32_t shift) {
    simde__m128i are_own[4], lengths[4];
    memcpy(to.kinds, from->kind + first, STRIDE * sizeof(lltok_kind));
    for (size_t i = 0; i < 4; i++) {
        const simde__m128i starts =
            simde_mm_loadu_si128((const void *)(from->start + first + 4 * i));
        simde_mm_storeu_si128((void *)(to.starts + 4 * i),
                              simde_mm_add_epi32(starts, simde_mm_set1_epi32((int32_t)shift)));
        are_own[i] = simde_mm_cmplt_epi32(starts, simde_mm_set1_epi32(end));
        lengths[i] = simde_mm_loadu_si128((const void *)(from->length + first + 4 * i));
    }
    // Packing saturates, which makes each long token's length LONG_TOKEN.
    const simde__m128i bytes = simde_mm_packus_epi16(simde_mm_packs_epi32(lengths[0], lengths[1]),
                                                     simde_mm_packs_epi32(lengths[2], lengths[3]));
    const simde__m128i marks = simde_mm_packs_epi16(simde_mm_packs_epi32(are_own[0], are_own[1]),
                                                    simde_mm_packs_epi32(are_own[2], are_own[3]));
    simde_mm_storeu_si128((void *)to.lengths, bytes);
    return (struct stride){
        (uint32_t)simde_mm_movemask_epi8(marks),
        (uint32_t)simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8(-1)))};
}

static bool list_long_tokens(struct window_of_rows *self, uint32_t are_long, size_t first_number,
                             const uint32_t *lengths) {
    for (; are_long; are_long &= are_long - 1) {
        const struct long_token token = {first_number + lowest_one(are_long),
                                         lengths[lowest_one(are_long)]};
        if (!buffer_append(&self->long_tokens, &token, sizeof token))
            return false;
    }
    return true;
}

/// Ends the next row before this token of the window. Returns the token that starts the row after.
ALWAYS_INLINE size_t end_row(struct window_of_rows *self, size_t end) {
    struct span *span = (struct span *)(void *)(self->spans.data + self->spans.size);
    *span = (struct span){self->spans.size > 0 ? span[-1].end + PADDING : PADDING, (uint32_t)end};
    self->spans.size += sizeof *span;
    memset(ITEMS(lltok_kind, self->kinds) + end, 0, PADDING * sizeof(lltok_kind));
    return end + PADDING;
}

/// The batch's offsets are those in the piece. Its columns can be read for a stride past its count.
WIDE_PASS bool add_batch(struct window_of_rows *self, const struct row *rows,
                         const lltok_batch *batch) {
    const struct row *row = rows + ITEM_COUNT(struct span, self->spans),
                     *last_row = rows + (self->rows.end - self->rows.first - 1);
    const lltok_batch from = *batch;
    if (!reserve_tokens(self, from.count + STRIDE + PADDING * (size_t)(last_row - row)))
        return false;
    const struct token_columns all = {ITEMS(lltok_kind, self->kinds), ITEMS(uint32_t, self->starts),
                                      ITEMS(uint8_t, self->lengths)};
    size_t next = self->lengths.size;
    for (size_t token = 0; token < from.count; row++) {
        const uint64_t row_end = max_size((size_t)row->start + row->size, from.offset);
        const size_t end = row == last_row ? INT32_MAX : min_size(row_end - from.offset, INT32_MAX);
        const uint32_t shift = (uint32_t)from.offset - row->start;
        for (size_t own = STRIDE; own == STRIDE; token += own, next += own) {
            const struct token_columns to = {all.kinds + next, all.starts + next,
                                             all.lengths + next};
            const struct stride stride = copy_stride(to, &from, token, (int32_t)end, shift);
            const uint32_t are_own =
                stride.are_own & (uint32_t)low_ones(min_size(from.count - token, STRIDE));
            if (UNLIKELY(stride.are_long & are_own) &&
                !list_long_tokens(self, stride.are_long & are_own, next, from.length + token))
                return false;
            if (are_own != low_ones(STRIDE))
                own = lowest_one(~are_own);
        }
        if (token < from.count)
            next = end_row(self, next);
    }
    count_tokens(self, next - self->lengths.size);
    return true;
}

/// Scans `size` bytes from the start of `first`, which is the first row or a part of the only one.
static bool scan_rows(struct view *view, const struct piece *piece, struct row_range rows,
                      const struct row *first, size_t size) {
    struct window_of_rows *self = &view->window;
    struct ir *ir = view->ir;
    self->rows = rows;
    self->size = size;
    self->kinds.size = self->starts.size = self->lengths.size = 0;
    self->long_tokens.size = self->spans.size = 0;
    bool has_room = buffer_reserve(&self->spans, (rows.end - rows.first) * sizeof(struct span)) &&
                    reserve_tokens(self, PADDING);
    if (has_room)
        add_padding(self);
    // Only at the very start of a text does the scanner pass over a byte order mark.
    const uint64_t base = piece->position.offset > 0;
    lltok_scanner_restart(ir->scanner, (struct position){base + first->start, 1, 1});
    lltok_feed(ir->scanner, piece->text + first->start, size, LLTOK_LAST);
    lltok_status status = LLTOK_OK;
    while (has_room && (status = lltok_next(ir->scanner, ir->batch)) == LLTOK_OK) {
        lltok_batch batch = *ir->batch;
        batch.offset -= base;
        has_room = add_batch(self, first, &batch);
    }
    while (has_room && ITEM_COUNT(struct span, self->spans) < rows.end - rows.first)
        if ((has_room = reserve_tokens(self, PADDING)))
            count_tokens(self, end_row(self, self->lengths.size) - self->lengths.size);
    has_room &= status == LLTOK_END;
    self->generation = has_room ? ir->generation : 0;
    ir->out_of_memory |= !has_room;
    return has_room;
}

static bool fill_window(struct view *self, struct row_range rows, const struct row *first,
                        size_t size) {
    const struct piece *piece = lltok_piece_of_row(self->ir, rows.first);
    self->window.piece = (uint32_t)(piece - ITEMS(struct piece, self->ir->pieces));
    return scan_rows(self, piece, rows, first, size);
}

/// Like a disk's cache, it reads further ahead the longer rows are asked for in order.
static bool read_ahead(struct view *self, uint32_t row) {
    const struct ir *ir = self->ir;
    const struct window_of_rows *window = &self->window;
    const struct piece *next = lltok_piece_of_row(ir, row) + 1;
    const uint32_t limit =
        next < ITEMS(struct piece, ir->pieces) + ITEM_COUNT(struct piece, ir->pieces)
            ? next->first_row
            : row_count(ir);
    const bool is_in_order = window->generation == ir->generation
                                 ? row - window->rows.end < NEARBY_ROWS
                                 : ir->depth == 0;
    const size_t budget = is_in_order ? 2 * window->size + 1024 : 0;
    const uint32_t start = row_at(ir, row)->start;
    uint32_t last = row;
    while (last + 1 < limit &&
           (size_t)row_at(ir, last + 1)->start + row_at(ir, last + 1)->size - start <= budget)
        last++;
    return fill_window(self, (struct row_range){row, last + 1}, row_at(ir, row),
                       (size_t)row_at(ir, last)->start + row_at(ir, last)->size - start);
}

// Showing a row.

/// Points the view's entity to some tokens of the window.
ALWAYS_INLINE void show_tokens(struct view *self, struct span span) {
    const struct window_of_rows *window = &self->window;
    struct entity *entity = &self->entity;
    self->has_failed = false;
    self->local_types = NULL;
    entity->view.token_count = span.end - span.first;
    entity->view.token_kind = ITEMS(lltok_kind, window->kinds) + span.first;
    entity->view.token_start = ITEMS(uint32_t, window->starts) + span.first;
    entity->lengths = ITEMS(uint8_t, window->lengths) + span.first;
    entity->long_tokens = ITEMS(struct long_token, window->long_tokens);
    entity->long_token_count = ITEM_COUNT(struct long_token, window->long_tokens);
    entity->first_number = span.first;
}

static void show_row(struct view *self, uint32_t index, size_t size) {
    const struct window_of_rows *window = &self->window;
    const struct row *row = row_at(self->ir, index);
    const struct piece *piece = &ITEMS(struct piece, self->ir->pieces)[window->piece];
    self->row = index;
    self->entity =
        (struct entity){.view = {.kind = row->kind,
                                 .linkage = row->kind == LLTOK_ENTITY_DIRECTIVE ? 0 : row->word,
                                 .defined = row->flags & ROW_IS_DEFINED,
                                 .name = "",
                                 .text = piece->text + row->start,
                                 .size = size,
                                 .offset = piece->position.offset + row->start}};
    show_tokens(self, ITEMS(struct span, window->spans)[index - window->rows.first]);
}

bool lltok_view_text(struct view *self, struct buffer *text, const struct entity *head) {
    self->ir->out_of_memory |= !buffer_append_padded(text, NULL, 0, TEXT_OVERRUN);
    const struct piece piece = {text->data, {1, 1, 1}, 0};
    if (lacks_memory(self->ir) ||
        !scan_rows(self, &piece, (struct row_range){0, 1}, &(struct row){0}, text->size))
        return false;
    self->window.generation = 0;
    self->row = LLTOK_NONE;
    self->entity = *head;
    self->entity.view.text = text->data;
    self->entity.view.size = text->size;
    show_tokens(self, *ITEMS(struct span, self->window.spans));
    return true;
}

bool lltok_view_tokens(struct view *self, uint32_t row) {
    const struct window_of_rows *window = &self->window;
    if ((window->generation != self->ir->generation || row < window->rows.first ||
         row >= window->rows.end) &&
        !read_ahead(self, row))
        return false;
    show_row(self, row, row_at(self->ir, row)->size);
    return true;
}

/// The entity gets a copy, since names move as more are interned.
static bool name_entity(struct view *self) {
    lltok_entity *entity = &self->entity.view;
    const symbol_id symbol = row_at(self->ir, self->row)->symbol;
    struct string_ref name = name_of_symbol(&self->ir->symbols, symbol);
    char digits[MOST_DIGITS];
    if (!name.data && symbol != NO_SYMBOL)
        name = (struct string_ref){
            digits, (size_t)(write_decimal(digits, index_of_symbol(symbol)) - digits)};
    self->name.size = 0;
    if (!buffer_append_padded(&self->name, name.data, name.size, 1)) {
        self->ir->out_of_memory = true;
        return false;
    }
    entity->name = self->name.data;
    entity->name_size = name.size;
    entity->numbered = symbol != NO_SYMBOL && is_numbered_space(space_of(symbol));
    return true;
}

bool lltok_view_entity(struct view *self, uint32_t row) {
    return lltok_view_tokens(self, row) && name_entity(self);
}

/// The parser compares a name in `blockaddress` with the entity's own.
static bool parse(struct view *self, enum depth depth) {
    const bool is_parsed = (entity_of(self)->kind > LLTOK_SYMBOL_IFUNC || name_entity(self)) &&
                           lltok_parse(self->syntax, entity_of(self), depth) == LLTOK_OK;
    self->ir->out_of_memory |= !is_parsed;
    return is_parsed;
}

/// Scans only some of a row's text, and makes that the view's entity.
static bool show_stretch(struct view *self, uint32_t row, size_t from, size_t size) {
    const struct row stretch = {.start = row_at(self->ir, row)->start + (uint32_t)from};
    if (!fill_window(self, (struct row_range){row, row + 1}, &stretch, size) ||
        self->window.spans.size == 0)
        return false;
    show_row(self, row, size);
    self->window.generation = 0;
    self->entity.view.text += from;
    self->entity.view.offset += from;
    return true;
}

/// Tries the first line, and then longer and longer starts of the function.
static bool view_head_of_function(struct view *self, uint32_t row) {
    const char *text = text_of_row(self->ir, row);
    const size_t size = row_at(self->ir, row)->size;
    const char *line_end = memchr(text, '\n', min_size(size, 1024));
    for (size_t tried = line_end ? (size_t)(line_end - text) : 1024; tried < size; tried *= 4) {
        if (!show_stretch(self, row, 0, tried) || !parse(self, PARSE_HEAD))
            return false;
        if (find_property(self->syntax, PROPERTY_BODY))
            return true;
    }
    return lltok_view_tokens(self, row) && parse(self, PARSE_HEAD);
}

bool lltok_view_row(struct view *self, uint32_t row, enum depth depth) {
    const struct row *facts = row_at(self->ir, row);
    if (depth == PARSE_HEAD && facts->kind == LLTOK_SYMBOL_FUNCTION &&
        facts->flags & ROW_IS_DEFINED)
        return view_head_of_function(self, row);
    return lltok_view_tokens(self, row) && parse(self, depth);
}

bool lltok_view_statements(struct view *self, uint32_t row, size_t from, size_t end) {
    if (!show_stretch(self, row, from, end - from))
        return false;
    self->entity.view.kind = LLTOK_ENTITY_LOOP;
    return parse(self, PARSE_SHAPES);
}

// The parts of a large function.

enum { PART_SIZE = 32 << 10 };

bool lltok_view_part(struct view *self, uint32_t row, struct entity_part *part) {
    const struct row *whole = row_at(self->ir, row);
    *part = (struct entity_part){part->end, whole->size, true, part->ends_in_statement, false};
    if (whole->kind != LLTOK_SYMBOL_FUNCTION || whole->size <= 8 * (size_t)PART_SIZE)
        return lltok_view_tokens(self, row);
    lltok_entity *entity = &self->entity.view;
    uint32_t cut = 0;
    for (size_t tried = PART_SIZE + 1024; cut == 0; tried *= 2) {
        const size_t size = min_size(tried, part->end - part->start);
        if (!show_stretch(self, row, part->start, size))
            return false;
        if (size < tried)
            return true;
        // The last few tokens may be cut short, and the grammar looks ahead.
        const uint32_t end =
            entity->token_count - (uint32_t)min_size(entity->token_count, 2 * (size_t)LOOKAHEAD);
        cut = lltok_find_statement_past(entity, PART_SIZE, end);
        part->ends_in_statement = cut == 0 && lltok_depth_of_brackets(entity) > DEEPEST_NESTING;
        cut = part->ends_in_statement ? end : cut;
    }
    entity->size = entity->token_start[cut];
    entity->token_count = cut;
    memset(ITEMS(lltok_kind, self->window.kinds) + PADDING + cut, 0, PADDING * sizeof(lltok_kind));
    part->end = part->start + entity->size;
    part->is_last = false;
    return true;
}

bool lltok_parse_viewed_part(struct view *self, const struct entity_part *part) {
    const bool is_parsed =
        name_entity(self) && lltok_parse_part(self->syntax, entity_of(self), part) == LLTOK_OK;
    self->ir->out_of_memory |= !is_parsed;
    return is_parsed;
}

// Tokens.

const char *lltok_bytes_at(struct view *self, uint32_t token, size_t *size) {
    self->bytes.size = 0;
    const bool has_room =
        append_name(&self->bytes, kind_at(self, token), token_text(entity_of(self), token),
                    token_length(entity_of(self), token));
    self->ir->out_of_memory |= !has_room;
    *size = self->bytes.size;
    return has_room ? self->bytes.data : "";
}

uint32_t lltok_find_local(struct view *self, lltok_kind kind, const char *text, size_t length) {
    uint32_t local = LLTOK_NONE;
    self->ir->out_of_memory |=
        lltok_syntax_find_local(self->syntax, kind, text, length, &local) == LLTOK_ERROR_MEMORY;
    return local;
}

struct span lltok_find_word(const struct view *self, struct span span, lltok_kind word) {
    for (uint32_t token = span.first; token < span.end; token++)
        if (kind_at(self, token) == word)
            return span_of_token(token);
    return span;
}

// What all tokens tell of the module.

llvm_release lltok_first_release(struct ir *ir) {
    if (ir->first_release)
        return ir->first_release;
    struct view *view = lltok_start_nested_view(ir);
    ir->first_release = LLVM_3(0);
    for (struct row_walk walk = {0};
         view && next_row(ir, &walk) && lltok_view_tokens(view, walk.row);) {
        const llvm_release own = lltok_first_release_of(entity_of(view));
        ir->first_release = own > ir->first_release ? own : ir->first_release;
    }
    end_nested_view(ir);
    return ir->first_release;
}

bool lltok_has_typed_pointers(struct ir *ir) {
    if (!ir->pointers) {
        struct view *view = lltok_start_nested_view(ir);
        for (struct row_walk walk = {0};
             view && !ir->pointers && next_row(ir, &walk) && lltok_view_tokens(view, walk.row);)
            ir->pointers = lltok_pointer_syntax_of(entity_of(view));
        end_nested_view(ir);
        ir->pointers = ir->pointers ? ir->pointers : OPAQUE_POINTERS;
    }
    return ir->pointers == TYPED_POINTERS;
}
