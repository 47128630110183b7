#include "lex/kinds/classes.h"
#include "lex/kinds/editions.h"
#include "tools/diff/align.h"

/// One of the modules of a text.
struct module {
    size_t start, size;
    uint64_t name; ///< The hash of its `source_filename`.
};

// Memory.

void *new_scratch(struct differ *self, size_t count, size_t size) {
    require(self, buffer_reserve(&self->scratch, sizeof(void *)));
    void *memory = calloc(count + 1, size);
    require(self, memory && buffer_append(&self->scratch, (void *)&memory, sizeof memory));
    return memory;
}

void release_scratch(struct differ *self, size_t mark) {
    while (self->scratch.size > mark) {
        self->scratch.size -= sizeof(void *);
        free(ITEMS(void *, self->scratch)[COUNT(void *, self->scratch)]);
    }
}

static lltok_status note_module(void *context, struct ir *ir) {
    struct version *self = context;
    struct module module = {(size_t)(ir->text - self->text.text), ir->size, 1};
    for (uint32_t row = 0; row < row_count(ir) && row < 3; row++)
        if (row_at(ir, row)->word == LLTOK_WORD_source_filename)
            module.name = hash_bytes(0, text_of_row(ir, row), row_at(ir, row)->size);
    return buffer_append(&self->modules, &module, sizeof module) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

struct differ *lltok_new_differ(const struct diff_options *options) {
    struct differ *self = calloc(1, sizeof *self);
    for (enum side side = OLD; self && side < SIDES; side++) {
        struct version *version = &self->versions[side];
        self->options = *options;
        self->failure = LLTOK_ERROR_MEMORY;
        version->differ = self;
        if (!(version->reader = lltok_new_module_reader(NEWEST_EDITION, note_module, version)) ||
            !(version->attachments = lltok_syntax_new()) ||
            !(version->row_attachments = lltok_syntax_new())) {
            lltok_free_differ(self);
            return NULL;
        }
    }
    for (lltok_kind kind = 0; self && kind < KIND_ROOM; kind++)
        self->stops_text[kind] =
            has_trait(kind, LLTOK_TRAIT_NAME) || kind == LLTOK_WORD_blockaddress;
    return self;
}

void lltok_free_differ(struct differ *self) {
    if (!self)
        return;
    for (struct version *side = self->versions; side < self->versions + SIDES; side++) {
        lltok_free_view(side->view);
        lltok_free_view(side->row_view);
        lltok_free_view(side->block_view);
        lltok_free_module_reader(side->reader);
        lltok_syntax_free(side->attachments);
        lltok_syntax_free(side->row_attachments);
        interner_free(&side->blocks);
        interner_free(&side->contents);
        FREE_BUFFERS(&side->line_counts, &side->modules, &side->awaited, &side->memos, &side->rows,
                     &side->next_rows, &side->causes, &side->listing.lines, &side->listing.mentions,
                     &side->listing.facets, &side->listing.first_facets);
    }
    release_scratch(self, 0);
    FREE_BUFFERS(&self->scratch, &self->waiting_items, &self->fresh_memos, &self->attached_names,
                 &self->pairs, &self->bytes, &self->steps);
    interner_free(&self->visited_pairs);
    interner_free(&self->facet_names);
    free(self);
}

const char *lltok_diff_failure(lltok_status status) {
    return status == LLTOK_ERROR_UNSUPPORTED ? "this build cannot compare lines: install g++ and "
                                               "libdtl-dev, and build lltok again"
           : status == LLTOK_ERROR_RANGE ? "a definition of 4 GiB or more is too large to compare"
                                         : lltok_status_message(status);
}

// Rows.

void view_row(struct version *self, struct view *view, uint32_t row, enum depth depth) {
    require(self->differ, lltok_view_row(view, row, depth));
}

static void shrink(struct buffer *buffer) {
    char *data = realloc(buffer->data, buffer->size);
    if (data)
        *buffer = (struct buffer){data, buffer->size, buffer->size};
}

void release_large_view(struct version *self) {
    if (max_size(self->view->window.size, row_at(self->ir, self->view->row)->size) < LARGE_ROW)
        return;
    lltok_free_view(self->view);
    require(self->differ, (self->view = lltok_new_view(self->ir)));
    self->view->terms.deepest = DEEPEST_NESTING;
    trim_pool(self);
    shrink(&self->ir->pool.items);
    shrink(&self->ir->pool.slots);
}

const char *kind_of_row(const struct ir *ir, uint32_t row) {
    const uint8_t kind = row_at(ir, row)->kind;
    static const char *const SYMBOLS[] = {"",      "function", "variable", "alias",
                                          "ifunc", "type",     "comdat"};
    return kind <= LLTOK_SYMBOL_COMDAT                                            ? SYMBOLS[kind]
           : kind == LLTOK_ENTITY_NAMED_METADATA || kind == LLTOK_ENTITY_METADATA ? "metadata"
           : kind == LLTOK_ENTITY_ATTRIBUTES                                      ? "attributes"
                                                                                  : "module";
}

static bool is_anonymous(const struct ir *ir, uint32_t index) {
    const struct row *row = row_at(ir, index);
    const bool is_bound = row_of_symbol(ir, row->symbol) == index;
    switch (row->kind) {
    case LLTOK_SYMBOL_VARIABLE:
        return is_bound &&
               (row->word == LLTOK_WORD_private || space_of(row->symbol) == SPACE_NUMBERED_GLOBAL);
    case LLTOK_SYMBOL_TYPE:
    case LLTOK_ENTITY_METADATA:
        return is_bound;
    case LLTOK_ENTITY_NAMED_METADATA: // A later piece is compared along with the first.
        return !is_bound;
    default:
        return row->kind == LLTOK_ENTITY_ATTRIBUTES;
    }
}

void start_module(struct version *self, struct ir *ir) {
    struct differ *differ = self->differ;
    self->ir = ir;
    ir->is_excerpt = true; // A type that is not defined goes by its name.
    require(differ, row_count(ir) < MENTIONS_ROW &&
                        (self->view || (self->view = lltok_new_view(ir))) &&
                        (self->row_view || (self->row_view = lltok_new_view(ir))));
    self->view->terms.deepest = self->row_view->terms.deepest = DEEPEST_NESTING;
    self->hashes = new_scratch(differ, row_count(ir), sizeof *self->hashes);
    self->partners = new_scratch(differ, row_count(ir), sizeof *self->partners);
    self->next_pieces = new_scratch(differ, row_count(ir), sizeof *self->next_pieces);
    self->flags = new_scratch(differ, row_count(ir), sizeof *self->flags);
    self->open_row = LLTOK_NONE;
    self->knows_used_comdats = false;
    self->memos.size = self->causes.size = self->pool_resets = 0;
    interner_clear(&self->blocks);
    interner_clear(&differ->visited_pairs);
    for (uint32_t row = row_count(ir); row-- > 0;) {
        self->flags[row] = is_anonymous(ir, row) ? IS_ANONYMOUS : 0;
        if (self->flags[row] && row_at(ir, row)->kind == LLTOK_ENTITY_NAMED_METADATA) {
            uint32_t *second = &self->next_pieces[row_of_symbol(ir, row_at(ir, row)->symbol)];
            self->next_pieces[row] = *second;
            *second = row;
        }
    }
}

// Modules.

/// A caller that wants only some functions is always told which there are.
static bool are_identical(const struct differ *self, const struct diff_text texts[SIDES]) {
    return !self->options.wants_function && texts[OLD].size == texts[NEW].size &&
           (texts[OLD].size == 0 || memcmp(texts[OLD].text, texts[NEW].text, texts[OLD].size) == 0);
}

/// A module that only one side has is compared with an empty one.
static void compare_parts(struct differ *self, struct step pair) {
    struct diff_text texts[SIDES];
    struct ir *modules[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        const struct version *version = &self->versions[side];
        const struct module module = pair.lines[side] == LLTOK_NONE
                                         ? (struct module){0}
                                         : ITEMS(struct module, version->modules)[pair.lines[side]];
        texts[side] = (struct diff_text){version->text.text + module.start, .size = module.size};
    }
    if (are_identical(self, texts))
        return;
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &self->versions[side];
        const size_t listed = version->modules.size;
        require_status(self, lltok_hold_module(version->reader, texts[side].text, texts[side].size,
                                               AS_ONE_MODULE, &modules[side]));
        version->modules.size = listed;
    }
    compare_modules(self, modules);
}

/// Modules are paired by their sources' names, and the rest in order.
static void compare_texts(struct differ *self) {
    struct ir *modules[SIDES];
    uint32_t counts[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &self->versions[side];
        require_status(self, lltok_hold_module(version->reader, version->text.text,
                                               version->text.size, AS_MODULES, &modules[side]));
        counts[side] = COUNT(struct module, version->modules);
    }
    if (counts[OLD] <= 1 && counts[NEW] <= 1) {
        compare_modules(self, modules);
        return;
    }
    const struct alignment pairs = new_alignment(self, counts[OLD], counts[NEW]);
    for (int by_name = 1; by_name >= 0; by_name--) {
        for (enum side side = OLD; side < SIDES; side++)
            for (uint32_t i = 0; i < counts[side]; i++)
                pairs.keys[side][i] =
                    by_name ? ITEMS(struct module, self->versions[side].modules)[i].name : 1;
        pair_keys(&pairs, PAIR_ALL);
    }
    for (uint32_t i = 0; i < counts[NEW]; i++)
        compare_parts(self, (struct step){{pairs.matches[NEW][i], i}});
    for (uint32_t i = 0; i < counts[OLD]; i++)
        if (pairs.matches[OLD][i] == LLTOK_NONE)
            compare_parts(self, (struct step){{i, LLTOK_NONE}});
}

lltok_status compare_safely(struct differ *self, const struct diff_text texts[SIDES],
                            void (*compare)(struct differ *self)) {
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &self->versions[side];
        version->text = texts[side];
        version->text.text = texts[side].text ? texts[side].text : "";
        version->line_counts.size = version->modules.size = 0;
    }
    if (setjmp(self->on_failure))
        return self->failure;
    for (size_t i = 0; i < COUNT_OF(FACET_NAMES); i++)
        intern(self, &self->facet_names, FACET_NAMES[i], strlen(FACET_NAMES[i]));
    compare(self);
    release_scratch(self, 0);
    return LLTOK_OK;
}

lltok_status lltok_diff_texts(struct differ *self, const struct diff_text texts[SIDES]) {
    self->key_of_new_listing = 0;
    return are_identical(self, texts) ? LLTOK_OK : compare_safely(self, texts, compare_texts);
}
