#include "tools/passes/copy.h"

#include "stream/entity/entity.h"
#include "support/take.h"

/// Hashes an entity's text from start to end, and leaves out some of the names that its syntax
/// lists.
struct hasher {
    const lltok_syntax *syntax;
    bool skips_locals;
    bool has_cr;   ///< Looking for one once is quicker than in each piece.
    uint32_t name; ///< The next.
};

static struct hasher start_hashing(const lltok_syntax *syntax) {
    return (struct hasher){.syntax = syntax,
                           .has_cr = memchr(syntax->entity->text, '\r', syntax->entity->size)};
}

static uint64_t hash_piece(const struct hasher *self, uint64_t hash, const char *start,
                           const char *end) {
    struct string_ref piece = string_between(start, end);
    return self->has_cr ? hash_lines(hash, piece) : hash_string(hash, piece);
}

static struct string_ref text_of_token(const lltok_entity *entity, uint32_t token) {
    return (struct string_ref){token_text(entity, token), token_length(entity, token)};
}

static const char *end_of_token(const lltok_entity *entity, uint32_t token) {
    return token_text(entity, token) + token_length(entity, token);
}

static bool is_module_number(const lltok_syntax *syntax, uint32_t name) {
    lltok_kind kind = syntax->entity->token_kind[syntax->name_token[name]];
    return kind == LLTOK_KIND_METADATA_ID || kind == LLTOK_KIND_ATTRIBUTE_GROUP_ID ||
           kind == LLTOK_KIND_GLOBAL_ID;
}

static bool is_local(const lltok_syntax *syntax, uint32_t name) {
    uint8_t role = syntax->name_role[name];
    return role == LLTOK_NAME_LOCAL || role == LLTOK_NAME_LOCAL_MENTION;
}

/// With the comments, since -print-changed also counts a new order of `; preds =` as a change.
static uint64_t hash_tokens(struct hasher *self, uint64_t hash, uint32_t first, uint32_t end) {
    const lltok_syntax *syntax = self->syntax;
    const char *from = token_text(syntax->entity, first);
    for (; self->name < syntax->name_count && syntax->name_token[self->name] < end; self->name++) {
        uint32_t token = syntax->name_token[self->name];
        if (token < first || !(is_module_number(syntax, self->name) ||
                               (self->skips_locals && is_local(syntax, self->name))))
            continue;
        hash = hash_piece(self, hash, from, token_text(syntax->entity, token));
        from = end_of_token(syntax->entity, token);
    }
    return hash_piece(self, hash, from, end_of_token(syntax->entity, end - 1));
}

uint64_t stable_hash(const lltok_syntax *syntax) {
    struct hasher hasher = start_hashing(syntax);
    return hash_tokens(&hasher, 0, 0, syntax->entity->token_count);
}

/// Each statement counts from its opcode on, which leaves out the name of its result.
static uint64_t hash_shape(struct hasher *hasher, uint32_t block) {
    const lltok_syntax *syntax = hasher->syntax;
    uint64_t hash = 1;
    for (uint32_t i = syntax->block_statements[block]; i < syntax->block_statements[block + 1];
         i++) {
        uint32_t opcode = syntax->statement_opcode[i];
        hash = hash_tokens(hasher, hash, opcode == LLTOK_NONE ? syntax->statement_first[i] : opcode,
                           syntax->statement_end[i]);
    }
    return hash;
}

/// Numbers the module's numbers anew, by their first appearance. False if memory is short.
static bool hash_numbering(const lltok_syntax *syntax, uint64_t *hash) {
    struct interner numbers = {0};
    int64_t number = 0;
    for (uint32_t name = 0; name < syntax->name_count && number != NOT_INTERNED; name++) {
        if (!is_module_number(syntax, name))
            continue;
        struct string_ref text = text_of_token(syntax->entity, syntax->name_token[name]);
        number = lltok_intern(&numbers, text.data, text.size);
        *hash = hash_pair(*hash, (uint64_t)number);
    }
    interner_free(&numbers);
    return number != NOT_INTERNED;
}

static void add_blocks(struct copy *self, const lltok_syntax *syntax) {
    const lltok_entity *entity = syntax->entity;
    struct hasher stable = start_hashing(syntax), shape = stable;
    shape.skips_locals = true;
    self->first_exit = syntax->block_count;
    for (uint32_t i = 0; i < syntax->block_count; i++) {
        uint32_t first = syntax->block_first[i];
        ITEMS(struct block_hashes, self->blocks)
        [i] = (struct block_hashes){hash_tokens(&stable, 0, first, syntax->block_end[i]),
                                    hash_shape(&shape, i)};
        if (self->is_loop && i > 0 &&
            contains(string_between(end_of_token(entity, first - 1), token_text(entity, first)),
                     "; Exit"))
            self->first_exit = i;
    }
}

/// A log may have a great many tiny functions, and a copy of each is kept, so there is no spare
/// room.
static bool allocate_exactly(struct buffer *buffer, size_t size, size_t padding) {
    *buffer = (struct buffer){malloc(max_size(size + padding, 1)), size, size + padding};
    return buffer->data;
}

static void destroy(struct copy *self) {
    buffer_free(&self->text);
    buffer_free(&self->blocks);
    free(self);
}

struct copy *copy_new(const lltok_syntax *syntax, struct string_ref comment) {
    const lltok_entity *entity = syntax->entity;
    struct copy *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (struct copy){.line = entity->line - (comment.size > 0),
                          .stable = hash_lines(stable_hash(syntax), comment),
                          .owners = 1,
                          .is_loop = entity->kind == LLTOK_ENTITY_LOOP};
    // A loop's first block may have no label, and an entity's text starts only at its first token.
    struct string_ref start = self->is_loop && entity->column > 1 ? string_from("  ") : comment;
    if (!allocate_exactly(&self->text, start.size + entity->size, TEXT_OVERRUN) ||
        !allocate_exactly(&self->blocks, syntax->block_count * sizeof(struct block_hashes), 0) ||
        !hash_numbering(syntax, &self->stable)) {
        destroy(self);
        return NULL;
    }
    memcpy(self->text.data, start.data, start.size);
    memcpy(self->text.data + start.size, entity->text, entity->size);
    memset(self->text.data + self->text.size, 0, TEXT_OVERRUN);
    self->exact = hash_lines(0, string_in(&self->text));
    add_blocks(self, syntax);
    for (uint32_t i = 0; i < syntax->statement_count; i++)
        self->instructions += syntax->statement_kind[i] == LLTOK_STATEMENT_INSTRUCTION ||
                              (syntax->statement_kind[i] == LLTOK_STATEMENT_OPAQUE &&
                               syntax->statement_opcode[i] != LLTOK_NONE);
    return self;
}

struct copy *copy_share(const struct copy *self) {
    struct copy *shared = (struct copy *)self;
    if (shared)
        shared->owners++;
    return shared;
}

void copy_free(struct copy *self) {
    if (self && --self->owners == 0)
        destroy(self);
}

bool has_text_of(const struct copy *self, const lltok_entity *entity, struct string_ref comment) {
    return self->text.size == comment.size + entity->size &&
           memcmp(self->text.data, comment.data, comment.size) == 0 &&
           memcmp(self->text.data + comment.size, entity->text, entity->size) == 0;
}
