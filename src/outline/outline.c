// Follows a module from entity to entity, and makes the callbacks.
#include "outline/outline.h"

#include "outline/conveyor.h"
#include "outline/landmarks.h"
#include "outline/names.h"
#include "outline/roles.h"

enum stage {
    OUTSIDE,     ///< In nothing that will be reported.
    BEFORE_LOOP, ///< The next token starts a loop's blocks, as a pass log prints them.
    HEAD,        ///< A function's name or a global's kind is still to come.
    BODY,        ///< In a defined function, after its name.
    TAIL,        ///< In anything else, which runs up to the next entity.
};

struct lltok_outline {
    lltok_symbol_callback *on_symbol;
    lltok_instruction_callback *on_instruction;
    lltok_reference_callback *on_reference;
    void *context;
    bool reports_directives;
    bool out_of_memory;

    enum stage stage;
    lltok_symbol symbol;
    struct buffer name;
    uint64_t name_offset;
    uint64_t braces;
    bool in_block;
    bool is_loop; ///< The body is a loop's blocks, and no symbol.

    struct role_finder roles;
    /// References in a head wait until there is a symbol for them to be within.
    struct buffer waiting, waiting_names;

    uint64_t end_of_batches;
    struct conveyor conveyor;
};

lltok_status lltok_outline_new(lltok_edition edition, lltok_symbol_callback *on_symbol,
                               lltok_instruction_callback *on_instruction,
                               lltok_reference_callback *on_reference, void *context,
                               lltok_outline **outline) {
    if (!outline)
        return LLTOK_ERROR_ARGUMENT;
    *outline = NULL;
    if (lltok_kind_limit(edition) == 0)
        return LLTOK_ERROR_EDITION;
    lltok_outline *self = calloc(1, sizeof *self);
    if (!self)
        return LLTOK_ERROR_MEMORY;
    self->on_symbol = on_symbol;
    self->on_instruction = on_instruction;
    self->on_reference = on_reference;
    self->context = context;
    *outline = self;
    return LLTOK_OK;
}

void lltok_outline_free(lltok_outline *outline) {
    if (!outline)
        return;
    buffer_free(&outline->name);
    buffer_free(&outline->waiting);
    buffer_free(&outline->waiting_names);
    lltok_conveyor_free(&outline->conveyor);
    free(outline);
}

void lltok_outline_report_directives(lltok_outline *outline) {
    outline->reports_directives = true;
}

// References.

static void report_waiting(lltok_outline *self) {
    const lltok_symbol *within =
        self->stage == OUTSIDE || (self->is_loop && self->symbol.name_size == 0) ? NULL
                                                                                 : &self->symbol;
    const char *name = self->waiting_names.data;
    for (size_t i = 0; i < ITEM_COUNT(lltok_reference, self->waiting) && !self->out_of_memory;
         i++) {
        lltok_reference *reference = &ITEMS(lltok_reference, self->waiting)[i];
        reference->name = name;
        reference->within = within;
        if (within && reference->offset == self->name_offset)
            reference->role = within->defined ? LLTOK_ROLE_DEFINITION : LLTOK_ROLE_DECLARATION;
        self->on_reference(self->context, reference);
        name += reference->name_size + 1;
    }
    self->waiting.size = self->waiting_names.size = 0;
}

static void add_reference(lltok_outline *self, size_t token, enum role role) {
    lltok_kind kind = conveyor_kinds(&self->conveyor)[token];
    struct conveyed_token source = conveyor_token(&self->conveyor, token);
    struct position position = conveyor_locate(&self->conveyor, token);
    size_t name_start = self->waiting_names.size;
    self->out_of_memory |= !append_name(&self->waiting_names, kind, source.text, source.length);
    if (self->out_of_memory)
        return;
    lltok_reference reference = {.role = role >= ROLE_CALLEE ? LLTOK_ROLE_CALL : LLTOK_ROLE_USE,
                                 .is_type = role == ROLE_TYPE,
                                 .numbered = is_numbered(kind),
                                 .name_size = self->waiting_names.size - name_start,
                                 .offset = position.offset,
                                 .line = position.line,
                                 .column = position.column,
                                 .length = source.length};
    self->waiting_names.size++; // The NUL.
    self->out_of_memory |= !buffer_append(&self->waiting, &reference, sizeof reference);
    if (self->stage != HEAD)
        report_waiting(self);
}

// Entities.

static void take_name(lltok_outline *self, size_t token) {
    lltok_kind kind = conveyor_kinds(&self->conveyor)[token];
    struct conveyed_token source = conveyor_token(&self->conveyor, token);
    self->name.size = 0;
    self->out_of_memory |= !append_name(&self->name, kind, source.text, source.length);
    self->name_offset = source.offset;
    self->symbol.name = self->name.data;
    self->symbol.name_size = self->name.size;
    self->symbol.numbered = is_numbered(kind);
}

/// Its last token is `distance` before this one.
static void close_entity(lltok_outline *self, size_t token, size_t distance) {
    if (self->stage > HEAD && !self->is_loop && self->on_symbol && !self->out_of_memory) {
        self->symbol.length =
            conveyor_end_behind(&self->conveyor, token, distance) - self->symbol.offset;
        self->on_symbol(self->context, &self->symbol);
    }
    self->stage = OUTSIDE;
    self->is_loop = false;
    report_waiting(self);
}

static void open_symbol(lltok_outline *self, size_t token, enum entity entity) {
    const lltok_kind *at = conveyor_kinds(&self->conveyor) + token;
    struct position start = conveyor_locate(&self->conveyor, token);
    lltok_symbol *symbol = &self->symbol;
    *symbol = (lltok_symbol){
        .defined = true, .offset = start.offset, .line = start.line, .column = start.column};
    self->braces = 0;
    self->in_block = false;
    if (entity == ENTITY_FUNCTION) {
        symbol->kind = LLTOK_SYMBOL_FUNCTION;
        symbol->defined = *at == LLTOK_WORD_define;
    } else {
        take_name(self, token);
    }
    if (entity == ENTITY_FUNCTION || entity == ENTITY_GLOBAL) {
        symbol->linkage = LLTOK_WORD_external;
        self->stage = HEAD;
    } else {
        symbol->kind = entity == ENTITY_TYPE ? LLTOK_SYMBOL_TYPE : LLTOK_SYMBOL_COMDAT;
        symbol->defined = at[3] != LLTOK_WORD_opaque;
        self->stage = TAIL;
    }
}

void lltok_outline_start_loop(lltok_outline *outline, const char *function, size_t size) {
    outline->name.size = 0;
    outline->out_of_memory |= !buffer_append_padded(&outline->name, function, size, 1);
    outline->stage = BEFORE_LOOP;
}

static void open_loop(lltok_outline *self) {
    struct position start = conveyor_locate(&self->conveyor, 0);
    self->symbol = (lltok_symbol){.kind = LLTOK_SYMBOL_FUNCTION,
                                  .linkage = LLTOK_WORD_external,
                                  .defined = true,
                                  .name = self->name.data,
                                  .name_size = self->name.size,
                                  .offset = start.offset,
                                  .line = start.line,
                                  .column = start.column};
    self->name_offset = UINT64_MAX;
    self->braces = 1;
    self->in_block = false;
    self->is_loop = true;
    self->stage = BODY;
}

static void open_entity(lltok_outline *self, size_t token, enum entity entity) {
    self->roles = (struct role_finder){0};
    if (entity <= ENTITY_COMDAT) {
        open_symbol(self, token, entity);
    } else if (entity == ENTITY_DIRECTIVE && self->reports_directives) {
        self->symbol = (lltok_symbol){.offset = conveyor_token(&self->conveyor, token).offset};
        self->stage = TAIL;
    }
}

static bool is_linkage(lltok_kind kind) {
    return has_trait(kind, LLTOK_TRAIT_LINKAGE);
}

static void read_global_head(lltok_outline *self, const lltok_kind *at) {
    lltok_symbol *symbol = &self->symbol;
    // Up to LLVM 3.4, `dllimport` took the place of `external`.
    if (*at == LLTOK_WORD_external || *at == LLTOK_WORD_extern_weak ||
        (*at == LLTOK_WORD_dllimport && symbol->linkage == LLTOK_WORD_external)) {
        symbol->defined = false;
    } else if (*at == LLTOK_WORD_global || *at == LLTOK_WORD_constant) {
        symbol->kind = LLTOK_SYMBOL_VARIABLE;
    } else if (*at == LLTOK_WORD_alias || *at == LLTOK_WORD_ifunc) {
        symbol->kind = *at == LLTOK_WORD_alias ? LLTOK_SYMBOL_ALIAS : LLTOK_SYMBOL_IFUNC;
        symbol->defined = true;
        if (is_linkage(at[1])) // Its place up to LLVM 3.5.
            symbol->linkage = at[1];
    }
    if (symbol->kind)
        self->stage = TAIL;
}

static void count_braces(lltok_outline *self, lltok_kind kind) {
    self->braces += kind == LLTOK_KIND_LEFT_BRACE;
    self->braces -= kind == LLTOK_KIND_RIGHT_BRACE && self->braces > 0;
}

static void read_head(lltok_outline *self, size_t token, const lltok_kind *at) {
    count_braces(self, *at);
    if (is_linkage(*at))
        self->symbol.linkage = *at;
    if (self->symbol.kind != LLTOK_SYMBOL_FUNCTION) {
        read_global_head(self, at);
    } else if (part_of(*at) == PART_GLOBAL && self->braces == 0) {
        take_name(self, token);
        self->stage = self->symbol.defined ? BODY : TAIL;
    }
    if (self->stage != HEAD)
        report_waiting(self);
}

/// LLVM leaves these markers for profiles out of a function's size.
ALWAYS_INLINE bool is_pseudo_probe(const lltok_outline *self, size_t token, const lltok_kind *at) {
    static const char NAME[] = "@llvm.pseudoprobe";
    if (!UNLIKELY((at[4] == LLTOK_WORD_i64) & (at[2] == LLTOK_KIND_GLOBAL_NAME) &
                  (at[1] == LLTOK_WORD_void)) ||
        at[3] != LLTOK_KIND_LEFT_PAREN)
        return false;
    struct conveyed_token callee = conveyor_token(&self->conveyor, token + 2);
    return callee.length == strlen(NAME) && memcmp(callee.text, NAME, callee.length) == 0;
}

ALWAYS_INLINE void add_instruction(lltok_outline *self, size_t token, const lltok_kind *at) {
    lltok_kind opcode = *at;
    self->symbol.blocks += !self->in_block;
    self->symbol.instructions += !is_pseudo_probe(self, token, at);
    self->in_block = !is_terminator(opcode);
    self->braces = 1; // Whatever a garbled line has left open.
    if (self->on_instruction && !self->out_of_memory)
        self->on_instruction(self->context,
                             &(lltok_instruction){opcode,
                                                  conveyor_token(&self->conveyor, token).offset,
                                                  &self->symbol});
}

/// Of the same instruction: 3 in `%x = tail call`.
static size_t tokens_before_opcode(const lltok_kind *at) {
    size_t count = part_of(at[-1]) == PART_MODIFIER;
    const lltok_kind *lead = at - count;
    return count + (lead[-1] == LLTOK_KIND_EQUAL && part_of(lead[-2]) == PART_LOCAL ? 2 : 0);
}

/// Braces in a header hold types and constants. The body's is the one that has blocks in it.
static void read_structure(lltok_outline *self, size_t token, const lltok_kind *at) {
    enum entity entity = lltok_entity_at(at);
    if (entity != ENTITY_NONE && (entity != ENTITY_USE_LIST || self->stage != BODY)) {
        close_entity(self, token, 1);
        open_entity(self, token, entity);
    } else if (self->stage == HEAD) {
        read_head(self, token, at);
    } else if (self->stage == BODY) {
        count_braces(self, *at);
        if (*at == LLTOK_KIND_RIGHT_BRACE && self->braces == 0 && self->symbol.blocks > 0)
            close_entity(self, token + 1, 1);
    } else if (self->stage == TAIL && (is_instruction(at) || is_block_label(at))) {
        // A pass log prints a loop's blocks by themselves.
        close_entity(self, token, 1 + tokens_before_opcode(at));
    }
}

ALWAYS_INLINE void read_token(lltok_outline *self, size_t token) {
    const lltok_kind *at = conveyor_kinds(&self->conveyor) + token;
    if (self->stage == BODY && is_instruction(at)) {
        add_instruction(self, token, at);
    } else if (self->stage == BODY && is_block_label(at)) {
        self->symbol.blocks++;
        self->in_block = true;
    } else if (UNLIKELY(*at == LLTOK_KIND_PLAIN_WORD) && self->stage == BODY && self->braces == 1 &&
               lltok_is_unknown_opcode(at)) {
        add_instruction(self, token, at);
        self->roles = (struct role_finder){0};
    } else {
        read_structure(self, token, at);
    }
}

/// Returns the token after the head, or else `count`.
static size_t read_rest_of_head(lltok_outline *self, size_t token, size_t count) {
    for (; self->stage == HEAD && token < count; token++)
        read_structure(self, token, conveyor_kinds(&self->conveyor) + token);
    return token;
}

static void read_landmarks(lltok_outline *self, const uint16_t *landmarks, size_t landmark_count,
                           size_t count) {
    size_t next = read_rest_of_head(self, 0, count);
    for (size_t i = 0; i < landmark_count; i++) {
        if (landmarks[i] < next)
            continue;
        read_token(self, landmarks[i]);
        if (self->stage == HEAD)
            next = read_rest_of_head(self, landmarks[i] + 1U, count);
    }
}

static void read_every_token(lltok_outline *self, const uint16_t *landmarks, size_t landmark_count,
                             size_t count) {
    const lltok_kind *kinds = conveyor_kinds(&self->conveyor);
    for (size_t token = 0, i = 0; token < count; token++) {
        bool is_landmark = i < landmark_count && landmarks[i] == token;
        i += is_landmark;
        if (is_landmark || self->stage == HEAD)
            read_token(self, token);
        enum role role = next_role(&self->roles, kinds + token);
        if (role == ROLE_TYPE || role >= ROLE_GLOBAL)
            add_reference(self, token, role);
    }
}

static void read_tokens(lltok_outline *self, size_t count) {
    const lltok_kind *kinds = conveyor_kinds(&self->conveyor);
    if (self->stage == BEFORE_LOOP && count > 0)
        open_loop(self);
    bool wants_only_symbols = !self->on_reference && !self->reports_directives;
    if (self->stage == OUTSIDE && wants_only_symbols && !lltok_may_start_symbol(kinds, count))
        return;
    uint16_t landmarks[CONVEYOR_SIZE];
    size_t found = lltok_find_landmarks(kinds, count, landmarks);
    (self->on_reference ? read_every_token : read_landmarks)(self, landmarks, found, count);
}

lltok_status lltok_outline_add(lltok_outline *outline, const lltok_batch *batch) {
    if (!outline || !batch)
        return LLTOK_ERROR_ARGUMENT;
    struct conveyor *conveyor = &outline->conveyor;
    conveyor->locator = locator_of(batch);
    for (size_t next = 0; next < batch->count && !outline->out_of_memory;) {
        next = lltok_conveyor_load(conveyor, next);
        size_t ready = lltok_conveyor_ready(conveyor);
        read_tokens(outline, ready);
        outline->out_of_memory |= !lltok_conveyor_advance(conveyor, ready);
    }
    outline->end_of_batches = batch->offset + batch->size;
    return outline->out_of_memory ? LLTOK_ERROR_MEMORY : LLTOK_OK;
}

lltok_status lltok_outline_finish(lltok_outline *outline) {
    if (!outline)
        return LLTOK_ERROR_ARGUMENT;
    if (!outline->out_of_memory)
        read_tokens(outline, outline->conveyor.count);
    close_entity(outline, outline->conveyor.count, 1);
    lltok_status status = outline->out_of_memory ? LLTOK_ERROR_MEMORY : LLTOK_OK;
    lltok_conveyor_reset(&outline->conveyor);
    outline->roles = (struct role_finder){0};
    outline->end_of_batches = 0;
    outline->out_of_memory = false;
    return status;
}

uint64_t lltok_outline_horizon(const lltok_outline *outline, uint32_t kind) {
    if (!outline)
        return 0;
    uint32_t open = outline->symbol.kind;
    bool may_become_it =
        open == 0 && is_between((lltok_kind)kind, LLTOK_SYMBOL_VARIABLE, LLTOK_SYMBOL_IFUNC);
    if (outline->stage != OUTSIDE && (kind == 0 || kind == open || may_become_it))
        return outline->symbol.offset;
    return outline->conveyor.carried_count > 0 ? outline->conveyor.carried[0].position.offset
                                               : outline->end_of_batches;
}
