// The outline finds the entities, and `ends` is asked about each of them and about comments.
#include "ir/reader.h"

#include "ir/ends.h"
#include "lex/scan/scanner.h"
#include "stream/entity/entity.h"
#include "stream/log/log_filter.h"
#include "stream/outline/outline.h"
#include "support/decimal.h"
#include "support/locator.h"
#include "syntax/plain_nodes.h"

/// A view that needs an entity's line counts it from the start of the piece.
enum { PIECE_SIZE = 16 << 10 };

enum { HAS_ADDRESS_SPACE = 1, HAS_BLOCK_ADDRESS = 2 };

struct module_reader {
    lltok_edition edition;
    module_callback *on_module;
    void *context;
    lltok_outline *outline;
    lltok_scanner *scanner;
    lltok_batch *batch;

    struct ir *ir;
    bool is_started, is_dump;
    bool is_in_place, is_one_module; ///< For lltok_hold_module().
    lltok_status failure;
    struct buffer text;
    uint64_t text_offset; ///< Of its first byte, which may be before the module's.
    uint64_t searched;    ///< No comment starts before this that has not been looked at.
    uint64_t awaited;     ///< The comment at `searched` has no line end before this.
    struct module_ends ends;
    unsigned rare_words;                  ///< The HAS_... bits of the text so far.
    uint64_t first_token, last_token_end; ///< Offsets, of the tokens so far.
    struct mark last_end;                 ///< Of the last row.
    uint64_t tokens;                      ///< That the outline has had since it last finished.
    const lltok_batch *outlined;          ///< The tokens after those, while the outline has them.
    /// Where the latest batch starts, and one that starts before the next row. Lines are counted
    /// from there.
    struct position latest_batch, earlier_batch;

    bool finds_plain_nodes;
    struct node_shapes shapes;
};

static const char *text_at(const struct module_reader *self, uint64_t offset) {
    return self->text.data + (offset - self->text_offset);
}

static uint64_t end_of_text(const struct module_reader *self) {
    return self->text_offset + self->text.size;
}

static struct piece *last_piece(const struct module_reader *self) {
    const struct buffer *pieces = &self->ir->pieces;
    return pieces->size ? &ITEMS(struct piece, *pieces)[ITEM_COUNT(struct piece, *pieces) - 1]
                        : NULL;
}

static struct position position_at(const struct module_reader *self, uint64_t offset) {
    struct position position = last_piece(self) ? last_piece(self)->position : self->ir->position;
    if (self->earlier_batch.offset > position.offset && self->earlier_batch.offset <= offset)
        position = self->earlier_batch;
    position_advance(&position, text_at(self, position.offset), (size_t)(offset - position.offset));
    return position;
}

static void add_row(struct module_reader *self, const lltok_symbol *entity) {
    const struct piece *piece = last_piece(self);
    if (!piece || entity->offset + entity->length - piece->position.offset > PIECE_SIZE)
        lltok_add_piece(self->ir, NULL, position_at(self, entity->offset));
    if (self->latest_batch.offset <= entity->offset + entity->length)
        self->earlier_batch = self->latest_batch;
    if (entity->length > UINT32_MAX)
        self->failure = LLTOK_ERROR_RANGE;
    else if ((piece = last_piece(self)))
        lltok_add_row(self->ir, entity, (uint32_t)(entity->offset - piece->position.offset),
                      text_at(self, entity->offset));
}

static void add_stray_tokens(struct module_reader *self, struct mark end) {
    if (end.token > self->last_end.token)
        add_row(self, &(lltok_symbol){.kind = LLTOK_ENTITY_STRAY,
                                      .offset = self->last_end.offset,
                                      .length = end.offset - self->last_end.offset});
    self->last_end = end;
}

static void point_to_text(struct ir *ir, const char *text) {
    ir->text = text;
    for (size_t i = 0; i < ITEM_COUNT(struct piece, ir->pieces); i++) {
        struct piece *piece = &ITEMS(struct piece, ir->pieces)[i];
        piece->text = text + (piece->position.offset - ir->position.offset);
    }
}

static void give_module(struct module_reader *self, uint64_t end) {
    struct ir *ir = self->ir;
    ir->size = (size_t)(end - ir->position.offset);
    point_to_text(ir, text_at(self, ir->position.offset));
    ir->is_other_language &= row_count(ir) > 0 && row_at(ir, 0)->kind == LLTOK_ENTITY_STRAY;
    ir->lacks_address_spaces = !(self->rare_words & HAS_ADDRESS_SPACE);
    ir->lacks_block_addresses = !(self->rare_words & HAS_BLOCK_ADDRESS);
    lltok_start_binding(ir, row_count(ir));
    lltok_bind_rows(ir, (struct row_range){0, row_count(ir)});
    if (!self->failure)
        self->failure = lacks_memory(ir) ? LLTOK_ERROR_MEMORY : self->on_module(self->context, ir);
    if (!self->failure && lacks_memory(ir))
        self->failure = LLTOK_ERROR_MEMORY;
}

static void end_module(struct module_reader *self, uint64_t end) {
    struct ir *ir = self->ir;
    const struct position next = position_at(self, end);
    give_module(self, end);
    lltok_clear_ir(ir);
    ir->position = next;
    ir->is_excerpt = self->is_dump;
    self->last_end.offset = end;
}

/// For the last row, which is a node. Its tokens are at hand unless it spans two batches.
static void mark_if_plain(struct module_reader *self, struct mark start, struct mark end) {
    const lltok_batch *batch = self->outlined;
    const size_t first = (size_t)(start.token - self->tokens) + 2; // After `!0 =`.
    uint64_t names = 0;
    if (!batch || start.token < self->tokens || end.token < start.token + 2 ||
        lacks_memory(self->ir) || self->failure ||
        !lltok_is_plain_node(&self->shapes, batch->kind + first,
                             (size_t)(end.token - start.token) - 2, &names))
        return;
    const char *text = text_at(self, batch->offset);
    uint32_t bound = self->ir->named_nodes;
    for (; names; names &= names - 1) {
        const size_t token = first + lowest_one(names), digits = batch->length[token] - 1;
        if (UNLIKELY(digits > 8))
            return;
        bound = (uint32_t)max_size(bound,
                                   read_short_decimal(text + batch->start[token] + 1, digits) + 1);
    }
    self->ir->named_nodes = bound;
    row_at(self->ir, row_count(self->ir) - 1)->flags |= ROW_IS_PLAIN_NODE;
}

static void on_entity(void *context, const lltok_symbol *entity, struct mark start,
                      struct mark end) {
    struct module_reader *self = context;
    if (self->failure)
        return;
    if (UNLIKELY(start.token > self->last_end.token))
        add_stray_tokens(self, start);
    if (UNLIKELY(entity->kind == LLTOK_ENTITY_DIRECTIVE)) {
        const uint64_t gap = self->last_end.offset;
        const size_t boundary = lltok_boundary_at_directive(
            &self->ends, text_at(self, gap), (size_t)(start.offset - gap), (size_t)entity->length);
        if (boundary != SIZE_MAX && !self->is_one_module)
            end_module(self, gap + boundary);
    } else {
        self->ends.has_definitions = true;
    }
    add_row(self, entity);
    if (entity->kind == LLTOK_ENTITY_METADATA && self->finds_plain_nodes)
        mark_if_plain(self, start, end);
    self->last_end = end;
}

static void note_status(struct module_reader *self, lltok_status status) {
    self->failure = self->failure ? self->failure : status;
}

static void outline_tokens(struct module_reader *self, const lltok_batch *batch, size_t first,
                           size_t end) {
    lltok_batch part = *batch;
    part.count = end - first;
    part.kind += first;
    part.start += first;
    part.length += first;
    self->outlined = &part;
    if (first < end)
        note_status(self, lltok_outline_add(self->outline, &part));
    self->outlined = NULL;
    self->tokens += part.count;
}

/// Adds the rows that the outline still holds back.
static void finish_rows(struct module_reader *self, uint64_t end) {
    note_status(self, lltok_outline_finish(self->outline));
    if (!self->failure)
        add_stray_tokens(self, (struct mark){end, self->tokens});
    self->tokens = self->last_end.token = 0;
}

/// The first of the batch's tokens that ends after the offset.
static size_t token_after(const lltok_batch *batch, uint64_t offset) {
    size_t low = 0;
    for (size_t high = batch->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (batch->offset + batch->start[middle] + batch->length[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/// Passes over text in which no line starts with `;`. Most comments follow a label on its line, and
/// stopping at each of those would cost more.
WIDE_PASS const char *skip_to_comment_line(const char *at, const char *end) {
    enum { SPAN = 128 };
    for (; end - at > SPAN; at += SPAN) {
        uint8_t found = 0;
        for (size_t i = 0; i < SPAN; i++)
            found |= (at[i] == '\n') & (at[i + 1] == ';');
        if (found)
            break;
    }
    return at;
}

/// Finds the next whole line that starts with `;`, and moves `searched` to its end.
static const char *next_comment(struct module_reader *self, size_t *size) {
    const char *start = text_at(self, self->ir->position.offset);
    const char *end = text_at(self, end_of_text(self));
    for (const char *at = text_at(self, self->searched); (at = memchr(at, ';', (size_t)(end - at)));
         at = skip_to_comment_line(at + 1, end)) {
        if (at > start && at[-1] != '\n' && !(at == start + 3 && *start == '\xEF'))
            continue;
        self->searched = self->text_offset + (size_t)(at - self->text.data);
        const char *from = self->awaited > self->searched ? text_at(self, self->awaited) : at;
        const char *line_end = memchr(from, '\n', (size_t)(end - from));
        if (!line_end) {
            self->awaited = end_of_text(self);
            return NULL;
        }
        self->searched += *size = (size_t)(line_end - at);
        return at;
    }
    self->searched = end_of_text(self);
    return NULL;
}

static void split_batch(struct module_reader *self, const lltok_batch *batch) {
    size_t outlined = 0, size = 0;
    for (const char *line = NULL; !self->failure && (line = next_comment(self, &size));) {
        const uint64_t offset = self->searched - size;
        const enum boundary boundary =
            lltok_boundary_at_comment(&self->ends, line, size, offset, self->first_token < offset);
        if (boundary == BOUNDARY_NONE || self->is_one_module || offset < self->last_token_end)
            continue;
        const size_t token = token_after(batch, offset);
        if (token < batch->count && batch->offset + batch->start[token] < offset)
            continue; // The line is in a string.
        outline_tokens(self, batch, outlined, token);
        outlined = token;
        finish_rows(self, offset);
        if (row_count(self->ir) > 0)
            end_module(self, offset);
        start_next_module(&self->ends);
        self->ir->is_excerpt = self->is_dump || boundary == BOUNDARY_EXCERPT;
        self->ir->is_other_language = boundary == BOUNDARY_SECTION;
    }
    outline_tokens(self, batch, outlined, batch->count);
}

WIDE_PASS unsigned find_rare_words(const lltok_batch *batch) {
    uint16_t found = 0;
    for (size_t i = 0; i < batch->count; i++)
        found |= (batch->kind[i] == LLTOK_WORD_addrspace ? HAS_ADDRESS_SPACE : 0) |
                 (batch->kind[i] == LLTOK_WORD_blockaddress ? HAS_BLOCK_ADDRESS : 0);
    return found;
}

static void start_text(struct module_reader *self, const lltok_batch *batch) {
    self->is_started = true;
    if (row_count(self->ir) > 0)
        lltok_clear_ir(self->ir); // It has been held.
    self->ir->position = self->earlier_batch = batch_position(batch);
    self->ir->is_excerpt = self->is_dump;
    self->text.size = 0;
    self->text_offset = self->searched = self->awaited = self->last_token_end = batch->offset;
    self->first_token = UINT64_MAX;
    self->ends = (struct module_ends){0};
    self->rare_words = 0;
    self->last_end = (struct mark){batch->offset, 0};
}

lltok_status lltok_read_modules(struct module_reader *self, const lltok_batch *batch) {
    if (!self->is_started)
        start_text(self, batch);
    self->latest_batch = batch_position(batch);
    if (self->is_in_place) {
        self->text_offset = 0;
        self->text.size = (size_t)batch->offset + batch->size;
    } else {
        buffer_drop(&self->text, (size_t)(self->ir->position.offset - self->text_offset));
        self->text_offset = self->ir->position.offset;
        if (!self->failure &&
            !buffer_append_padded(&self->text, batch->text, batch->size, TEXT_OVERRUN))
            self->failure = LLTOK_ERROR_MEMORY;
    }
    if (end_of_text(self) - self->last_end.offset > UINT32_MAX) // An entity that may never end.
        note_status(self, LLTOK_ERROR_RANGE);
    if (self->failure)
        return self->failure;
    if (batch->count > 0 && self->first_token == UINT64_MAX)
        self->first_token = batch->offset + batch->start[0];
    self->rare_words |= find_rare_words(batch);
    split_batch(self, batch);
    if (batch->count > 0)
        self->last_token_end =
            batch->offset + batch->start[batch->count - 1] + batch->length[batch->count - 1];
    return self->failure;
}

lltok_status lltok_finish_modules(struct module_reader *self) {
    finish_rows(self, end_of_text(self));
    if (self->is_started && !self->failure)
        end_module(self, end_of_text(self));
    const lltok_status status = self->failure;
    lltok_clear_ir(self->ir);
    self->is_started = self->is_dump = false;
    self->failure = LLTOK_OK;
    return status;
}

void lltok_abandon_modules(struct module_reader *self) {
    self->failure = LLTOK_END;
    lltok_finish_modules(self);
}

void lltok_expect_check(struct module_reader *self) {
    self->finds_plain_nodes = true;
}

void lltok_expect_dump(struct module_reader *self) {
    self->is_dump = true;
    self->ir->is_excerpt = true;
}

void lltok_expect_loop(struct module_reader *self, const char *function, size_t size) {
    lltok_outline_start_loop(self->outline, function, size);
}

// A text in memory.

static lltok_status scan(struct module_reader *self, const char *text, size_t size,
                         uint32_t flags) {
    lltok_status status = lltok_feed(self->scanner, text, size, flags);
    while (status == LLTOK_OK && (status = lltok_next(self->scanner, self->batch)) == LLTOK_OK)
        status = lltok_read_modules(self, self->batch);
    return status == LLTOK_END || status == LLTOK_NEED_INPUT ? LLTOK_OK : status;
}

static lltok_status scan_filtered(void *context, const char *text, size_t size) {
    return scan(context, text, size, 0);
}

static lltok_status start_dump(void *context, const struct banner *banner) {
    (void)banner;
    struct module_reader *self = context;
    note_status(self, scan(self, "", 0, LLTOK_LAST));
    const lltok_status status = lltok_finish_modules(self);
    lltok_scanner_restart(self->scanner, batch_position(self->batch));
    lltok_expect_dump(self);
    return status;
}

static lltok_status start_loop(void *context, const char *function, size_t size) {
    lltok_expect_loop(context, function, size);
    return LLTOK_OK;
}

static lltok_status scan_log(struct module_reader *self, const char *text, size_t size) {
    struct log_filter filter = {0};
    const struct log_sink sink = {self, scan_filtered, start_dump, start_loop, NULL};
    // If there is no IR at all, blanking the rest would leave an empty module, which is valid.
    lltok_status status = lltok_filter_log(&filter, text, size, true, NULL);
    const bool has_ir = filter.found_ir;
    lltok_log_filter_clear(&filter);
    if (status == LLTOK_OK && has_ir)
        status = lltok_filter_log(&filter, text, size, true, &sink);
    lltok_log_filter_clear(&filter);
    return status ? status : scan(self, text, has_ir ? 0 : size, LLTOK_LAST);
}

static void start_scan(struct module_reader *self) {
    if (!self->scanner)
        note_status(self, lltok_scanner_new(self->edition, &self->scanner));
    if (!self->batch && !(self->batch = lltok_batch_new()))
        note_status(self, LLTOK_ERROR_MEMORY);
    lltok_scanner_reset(self->scanner);
}

lltok_status lltok_hold_module(struct module_reader *self, const char *text, size_t size,
                               enum holding holding, struct ir **last) {
    const struct buffer own = self->text;
    lltok_clear_ir(*last = self->ir);
    self->text = (struct buffer){.data = (char *)text};
    self->is_in_place = true;
    self->is_one_module = holding != AS_MODULES;
    start_scan(self);
    if (holding == AS_LOOP)
        lltok_expect_loop(self, NULL, 0);
    if (!self->failure && size > 0)
        note_status(self, scan(self, text, size, LLTOK_LAST));
    finish_rows(self, size);
    if (self->is_started && !self->failure)
        give_module(self, size);
    const lltok_status status = self->failure;
    self->text = own;
    self->is_started = self->is_in_place = self->is_one_module = false;
    self->failure = LLTOK_OK;
    return status;
}

lltok_status lltok_read_modules_of_text(struct module_reader *self, const char *text, size_t size) {
    start_scan(self);
    if (!self->failure && size > 0)
        note_status(self, lltok_needs_log_filter(text, size) ? scan_log(self, text, size)
                                                             : scan(self, text, size, LLTOK_LAST));
    return lltok_finish_modules(self);
}

struct module_reader *lltok_new_module_reader(lltok_edition edition, module_callback *on_module,
                                              void *context) {
    struct module_reader *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    *self = (struct module_reader){.edition = edition, .on_module = on_module, .context = context};
    if (lltok_outline_new(edition, NULL, NULL, NULL, self, &self->outline) != LLTOK_OK ||
        !(self->ir = lltok_new_ir(edition))) {
        lltok_free_module_reader(self);
        return NULL;
    }
    lltok_outline_report_entities(self->outline, UINT64_MAX, on_entity);
    return self;
}

void lltok_free_module_reader(struct module_reader *self) {
    if (!self)
        return;
    lltok_outline_free(self->outline);
    lltok_scanner_free(self->scanner);
    lltok_batch_free(self->batch);
    lltok_free_ir(self->ir);
    buffer_free(&self->text);
    node_shapes_free(&self->shapes);
    free(self);
}
