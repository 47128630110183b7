// The outline finds where entities start and end, and the backlog keeps them until they are taken.
#include "entity/backlog.h"
#include "kinds/grammar.h"
#include "support/locator.h"

#define KIND_BIT(kind) (UINT64_C(1) << (kind))
#define KIND_BITS_FROM(first, last) (KIND_BIT((last) + 1) - KIND_BIT(first))

static const uint64_t ALL_KINDS = KIND_BITS_FROM(LLTOK_SYMBOL_FUNCTION, LLTOK_SYMBOL_COMDAT) |
                                  KIND_BITS_FROM(LLTOK_ENTITY_METADATA, LLTOK_ENTITY_GAP);

struct found {
    lltok_entity entity; ///< Without its pointers.
    struct mark start, end;
    size_t name; ///< In the splitter's names.
};

struct lltok_splitter {
    lltok_outline *outline;
    struct backlog backlog;
    uint64_t kinds;
    bool shows_neighbours;

    bool started, finished;
    lltok_status failure;
    struct buffer found, names;
    size_t taken;          ///< Of those found.
    struct mark gap_start; ///< Of the next one, if gaps are wanted.
    struct position gap_position;

    struct entity entity;
    /// The kinds after the entity, which zeros hide while the caller has it.
    lltok_kind *hidden_at;
    lltok_kind hidden[LOOKAHEAD];
};

static bool wants(const lltok_splitter *self, uint32_t kind) {
    return self->kinds & KIND_BIT(kind);
}

static void on_entity(void *context, const lltok_symbol *symbol, struct mark start,
                      struct mark end) {
    lltok_splitter *self = context;
    struct found found = {{.kind = symbol->kind,
                           .linkage = symbol->linkage,
                           .defined = symbol->defined,
                           .numbered = symbol->numbered,
                           .name_size = symbol->name_size,
                           .offset = symbol->offset,
                           .line = symbol->line,
                           .column = symbol->column},
                          start,
                          end,
                          self->names.size};
    if (!buffer_append(&self->names, symbol->name, symbol->name_size + 1) ||
        !buffer_append(&self->found, &found, sizeof found))
        self->failure = LLTOK_ERROR_MEMORY;
}

/// A gap is what no entity covers, so with gaps the outline has to find every kind.
static void choose_kinds(lltok_splitter *self, uint64_t kinds) {
    self->kinds = kinds;
    lltok_outline_report_entities(self->outline, wants(self, LLTOK_ENTITY_GAP) ? ALL_KINDS : kinds,
                                  on_entity);
}

lltok_status lltok_splitter_new(lltok_edition edition, lltok_splitter **splitter) {
    if (!splitter)
        return LLTOK_ERROR_ARGUMENT;
    lltok_splitter *self = calloc(1, sizeof *self);
    lltok_status status = self ? lltok_outline_new(edition, NULL, NULL, NULL, self, &self->outline)
                               : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_OK)
        choose_kinds(self, ALL_KINDS & ~KIND_BIT(LLTOK_ENTITY_GAP));
    else
        free(self);
    *splitter = status == LLTOK_OK ? self : NULL;
    return status;
}

void lltok_splitter_free(lltok_splitter *splitter) {
    if (!splitter)
        return;
    lltok_outline_free(splitter->outline);
    lltok_backlog_free(&splitter->backlog);
    buffer_free(&splitter->found);
    buffer_free(&splitter->names);
    free(splitter);
}

static void forget_finished_input(lltok_splitter *self) {
    if (!self->finished)
        return;
    lltok_backlog_clear(&self->backlog);
    self->found.size = self->names.size = self->taken = 0;
    self->gap_start = (struct mark){0};
    self->started = self->finished = false;
    self->failure = LLTOK_OK;
    self->hidden_at = NULL;
}

lltok_status lltok_splitter_set_option(lltok_splitter *splitter, uint32_t option, uint64_t value) {
    if (!splitter || option != LLTOK_SPLITTER_KINDS || (value & ~ALL_KINDS))
        return LLTOK_ERROR_ARGUMENT;
    forget_finished_input(splitter);
    if (splitter->started)
        return LLTOK_ERROR_STATE;
    choose_kinds(splitter, value);
    return LLTOK_OK;
}

void lltok_splitter_show_neighbours(lltok_splitter *splitter) {
    splitter->shows_neighbours = true;
}

void lltok_splitter_start_loop(lltok_splitter *splitter, const char *function, size_t size) {
    lltok_outline_start_loop(splitter->outline, function, size);
}

/// Ends the life of the entity that the caller has.
static void take_back(lltok_splitter *self) {
    if (self->hidden_at)
        memcpy(self->hidden_at, self->hidden, sizeof self->hidden);
    self->hidden_at = NULL;
}

static const struct found *next_found(const lltok_splitter *self) {
    return self->taken < ITEM_COUNT(struct found, self->found)
               ? &ITEMS(struct found, self->found)[self->taken]
               : NULL;
}

/// Where the next entity other than a gap starts, at the earliest.
static struct mark next_start(const lltok_splitter *self) {
    const struct found *found = next_found(self);
    return found            ? found->start
           : self->finished ? self->backlog.end
                            : lltok_outline_next_start(self->outline);
}

lltok_status lltok_splitter_add(lltok_splitter *splitter, const lltok_batch *batch) {
    if (!splitter || !batch)
        return LLTOK_ERROR_ARGUMENT;
    forget_finished_input(splitter);
    if (splitter->failure)
        return splitter->failure;
    take_back(splitter);
    if (!splitter->started) {
        splitter->backlog.start = splitter->gap_start = (struct mark){.offset = batch->offset};
        splitter->gap_position = batch_position(batch);
        splitter->started = true;
    }
    if (!next_found(splitter))
        splitter->found.size = splitter->names.size = splitter->taken = 0;
    lltok_status status = lltok_outline_add(splitter->outline, batch);
    if (status == LLTOK_OK && splitter->failure == LLTOK_OK)
        status = lltok_backlog_add(&splitter->backlog, batch,
                                   wants(splitter, LLTOK_ENTITY_GAP) ? splitter->gap_start
                                                                     : next_start(splitter));
    return splitter->failure = splitter->failure ? splitter->failure : status;
}

lltok_status lltok_splitter_finish(lltok_splitter *splitter) {
    if (!splitter)
        return LLTOK_ERROR_ARGUMENT;
    forget_finished_input(splitter);
    lltok_status status = lltok_outline_finish(splitter->outline);
    splitter->finished = true;
    return splitter->failure = splitter->failure ? splitter->failure : status;
}

static void give(lltok_splitter *self, const struct found *found, const char *name) {
    self->entity.view = found->entity;
    self->entity.view.name = name;
    lltok_kind *kinds = lltok_backlog_take(&self->backlog, found->start, found->end, &self->entity);
    if (!self->shows_neighbours) {
        self->hidden_at = kinds + self->entity.view.token_count;
        memcpy(self->hidden, self->hidden_at, sizeof self->hidden);
        memset(self->hidden_at, 0, sizeof self->hidden);
        memset(kinds - LOOKBEHIND, 0, LOOKBEHIND * sizeof *kinds);
    }
    if (wants(self, LLTOK_ENTITY_GAP)) {
        position_advance(&self->gap_position, self->entity.view.text, self->entity.view.size);
        self->gap_start = found->end;
    }
}

/// False if there is none yet.
static bool give_next(lltok_splitter *self) {
    if (wants(self, LLTOK_ENTITY_GAP) && next_start(self).offset > self->gap_start.offset) {
        struct position at = self->gap_position;
        give(self,
             &(struct found){{.kind = LLTOK_ENTITY_GAP,
                              .offset = at.offset,
                              .line = at.line,
                              .column = at.column},
                             .start = self->gap_start,
                             .end = next_start(self)},
             "");
        return true;
    }
    const struct found *found = next_found(self);
    if (found)
        give(self, found, self->names.data + found->name);
    self->taken += found != NULL;
    return found;
}

lltok_status lltok_splitter_next(lltok_splitter *splitter, const lltok_entity **entity) {
    if (!splitter || !entity)
        return LLTOK_ERROR_ARGUMENT;
    *entity = NULL;
    if (splitter->failure)
        return splitter->failure;
    do {
        take_back(splitter);
        if (!splitter->started || !give_next(splitter))
            return splitter->finished ? LLTOK_END : LLTOK_NEED_INPUT;
    } while (!wants(splitter, splitter->entity.view.kind));
    *entity = &splitter->entity.view;
    return LLTOK_OK;
}
