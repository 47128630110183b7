// The outline finds where entities start and end, and the backlog keeps them until they are taken.
#include "lex/kinds/grammar.h"
#include "stream/entity/backlog.h"
#include "support/locator.h"

#define KIND_BIT(kind) (UINT64_C(1) << (kind))

struct found {
    struct mark start, end;
    uint64_t line, column, instructions;
    size_t name, name_size; ///< In the splitter's names.
    uint32_t kind;
    lltok_kind linkage;
    bool defined, numbered, is_cut_short;
};

struct lltok_splitter {
    lltok_outline *outline;
    struct backlog backlog;
    uint64_t kinds;

    bool started, finished;
    lltok_status failure;
    struct buffer found, names;
    size_t taken; ///< Of those found.
    /// The end of the entity before, if what lies between entities is wanted.
    struct mark given;
    struct position given_position;

    struct entity entity;
    /// The kinds after the entity, which zeros hide while the caller has it.
    lltok_kind *hidden_at;
    lltok_kind hidden[LOOKAHEAD];
};

static bool wants(const lltok_splitter *self, uint32_t kind) {
    return self->kinds & KIND_BIT(kind);
}

static bool wants_all_text(const lltok_splitter *self) {
    return wants(self, LLTOK_ENTITY_GAP) || wants(self, LLTOK_ENTITY_STRAY);
}

static void on_entity(void *context, const lltok_symbol *symbol, struct mark start,
                      struct mark end) {
    lltok_splitter *self = context;
    const size_t name = self->names.size;
    if (!buffer_append(&self->names, symbol->name, symbol->name_size + 1) ||
        !buffer_reserve(&self->found, sizeof(struct found))) {
        self->failure = LLTOK_ERROR_MEMORY;
        return;
    }
    ITEMS(struct found, self->found)
    [ITEM_COUNT(struct found, self->found)] =
        (struct found){.start = start,
                       .end = end,
                       .line = symbol->line,
                       .column = symbol->column,
                       .instructions = symbol->instructions,
                       .name = name,
                       .name_size = symbol->name_size,
                       .kind = symbol->kind,
                       .linkage = symbol->linkage,
                       .defined = symbol->defined,
                       .numbered = symbol->numbered,
                       .is_cut_short = lltok_outline_body_end(self->outline) != BODY_IS_WHOLE};
    self->found.size += sizeof(struct found);
}

/// To know what lies between entities, the outline has to find every kind.
static void choose_kinds(lltok_splitter *self, uint64_t kinds) {
    self->kinds = kinds;
    lltok_outline_report_entities(self->outline, wants_all_text(self) ? UINT64_MAX : kinds,
                                  on_entity);
}

lltok_status lltok_splitter_new(lltok_edition edition, lltok_splitter **splitter) {
    if (!splitter)
        return LLTOK_ERROR_ARGUMENT;
    lltok_splitter *self = calloc(1, sizeof *self);
    lltok_status status = self ? lltok_outline_new(edition, NULL, NULL, NULL, self, &self->outline)
                               : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_OK)
        choose_kinds(self, LLTOK_ALL_BUT_GAPS);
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
    self->given = (struct mark){0};
    self->started = self->finished = false;
    self->failure = LLTOK_OK;
    self->hidden_at = NULL;
}

lltok_status lltok_splitter_set_option(lltok_splitter *splitter, uint32_t option, uint64_t value) {
    if (!splitter || option != LLTOK_SPLITTER_KINDS)
        return LLTOK_ERROR_ARGUMENT;
    forget_finished_input(splitter);
    if (splitter->started)
        return LLTOK_ERROR_STATE;
    choose_kinds(splitter, value);
    return LLTOK_OK;
}

void lltok_splitter_start_loop(lltok_splitter *splitter, const char *function, size_t size) {
    lltok_outline_start_loop(splitter->outline, function, size);
}

void lltok_splitter_filter_nodes(lltok_splitter *splitter, bool (*is_wanted)(const lltok_kind *)) {
    lltok_outline_filter_nodes(splitter->outline, is_wanted);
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

/// Where the next entity that the outline finds starts, at the earliest.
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
        splitter->backlog.start = splitter->given = (struct mark){.offset = batch->offset};
        splitter->given_position = batch_position(batch);
        splitter->started = true;
    }
    if (!next_found(splitter))
        splitter->found.size = splitter->names.size = splitter->taken = 0;
    lltok_status status = lltok_outline_add(splitter->outline, batch);
    if (status == LLTOK_OK && splitter->failure == LLTOK_OK)
        status =
            lltok_backlog_add(&splitter->backlog, batch,
                              wants_all_text(splitter) ? splitter->given : next_start(splitter));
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

ALWAYS_INLINE void give(lltok_splitter *self, const struct found *found, const char *name) {
    lltok_entity *view = &self->entity.view;
    view->kind = found->kind;
    view->linkage = found->linkage;
    view->defined = found->defined;
    view->numbered = found->numbered;
    view->name = name;
    view->name_size = found->name_size;
    view->offset = found->start.offset;
    view->line = found->line;
    view->column = found->column;
    self->entity.instructions = found->instructions;
    self->entity.is_cut_short = found->is_cut_short;
    lltok_kind *kinds = lltok_backlog_take(&self->backlog, found->start, found->end, &self->entity);
    self->hidden_at = kinds + self->entity.view.token_count;
    memcpy(self->hidden, self->hidden_at, sizeof self->hidden);
    memset(self->hidden_at, 0, sizeof self->hidden);
    memset(kinds - LOOKBEHIND, 0, LOOKBEHIND * sizeof *kinds);
    if (!wants_all_text(self))
        return;
    self->given = found->end;
    const struct found *next = next_found(self);
    if (next && next != found && next->start.offset == found->end.offset)
        return; // The outline has located that one.
    struct position end = {found->start.offset, found->line, found->column};
    // Most entities are one line, which the next one's place shows without a look at the text.
    if (next && next->start.offset == found->end.offset + 1 && next->column == 1 &&
        next->line == found->line + 1)
        position_jump(&end, view->size, 0, 0);
    else
        position_advance(&end, view->text, view->size);
    self->given_position = end;
}

static void give_up_to(lltok_splitter *self, uint32_t kind, struct mark end) {
    const struct position at = self->given_position;
    give(self, &(struct found){self->given, end, at.line, at.column, .kind = kind}, "");
}

/// What comes before the next entity that the outline finds. Stray tokens wait until there is one.
static bool give_between(lltok_splitter *self, struct mark next) {
    bool has_tokens = next.token > self->given.token;
    uint64_t gap_end =
        has_tokens ? lltok_backlog_start_of(&self->backlog, self->given.token) : next.offset;
    if (gap_end > self->given.offset) {
        give_up_to(self, LLTOK_ENTITY_GAP, (struct mark){gap_end, self->given.token});
        return true;
    }
    if (!next_found(self) && !self->finished)
        return false;
    give_up_to(self, LLTOK_ENTITY_STRAY,
               (struct mark){lltok_backlog_end_of(&self->backlog, next.token - 1), next.token});
    return true;
}

/// False if there is none yet.
static bool give_next(lltok_splitter *self) {
    if (wants_all_text(self) && next_start(self).offset > self->given.offset)
        return give_between(self, next_start(self));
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
