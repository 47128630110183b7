#include "syntax/locals.h"

#include "lex/kinds/classes.h"
#include "stream/entity/entity.h"
#include "stream/outline/names.h"
#include "support/decimal.h"
#include "syntax/syntax.h"

/// How a token or an unwritten number is looked up.
struct key {
    uint32_t number; ///< LLTOK_NONE for a name.
    const char *name;
    size_t size;
};

static struct key decode_key(struct syntax *self, lltok_kind kind, const char *text,
                             size_t length) {
    uint64_t number = 0;
    if (is_numbered(kind) && lltok_value_id(kind, text, length, &number) == LLTOK_OK &&
        number < LLTOK_NONE)
        return (struct key){.number = (uint32_t)number};
    struct buffer *spelling = &self->index.spelling;
    spelling->size = 0;
    self->out_of_memory |= !append_name(spelling, kind, text, length);
    // No name holds a NUL, so the one after these digits sets them apart.
    return (struct key){LLTOK_NONE, spelling->data,
                        self->out_of_memory ? 0 : spelling->size + is_numbered(kind)};
}

ALWAYS_INLINE struct key key_of(struct syntax *self, uint32_t token) {
    const lltok_entity *entity = self->view.entity;
    lltok_kind kind = entity->token_kind[token];
    const char *text = token_text(entity, token);
    size_t length = token_length(entity, token);
    const char *bare = text + (*text == '%');
    if (((kind == LLTOK_KIND_LOCAL_ID) | (kind == LLTOK_KIND_LABEL_ID)) && length <= 9)
        return (struct key){.number = read_short_decimal(bare, length - 1)};
    if (!is_numbered(kind) && *bare != '"')
        return (struct key){LLTOK_NONE, bare, length - 1};
    return decode_key(self, kind, text, length);
}

/// Numbers index a table, unless they have gaps that would make it outgrow the function.
ALWAYS_INLINE bool is_in_table(const struct syntax *self, struct key key) {
    return key.number < ITEM_COUNT(uint32_t, self->index.by_number);
}

static struct key as_name(struct key key, char digits[MOST_DIGITS + 1]) {
    if (key.number == LLTOK_NONE)
        return key;
    char *end = write_decimal(digits, key.number);
    *end = '\0';
    return (struct key){LLTOK_NONE, digits, (size_t)(end + 1 - digits)};
}

static uint32_t index_by_name(struct syntax *self, struct key key, uint32_t local) {
    struct local_index *index = &self->index;
    char digits[MOST_DIGITS + 1];
    key = as_name(key, digits);
    int64_t name = lltok_intern(&index->names, key.name, key.size);
    index->is_irregular |= (size_t)name != ITEM_COUNT(uint32_t, index->by_name);
    self->out_of_memory |=
        name == NOT_INTERNED || ((size_t)name == ITEM_COUNT(uint32_t, index->by_name) &&
                                 !buffer_append(&index->by_name, &local, sizeof local));
    return self->out_of_memory ? LLTOK_NONE : ITEMS(uint32_t, index->by_name)[name];
}

/// Makes the key lead to the local, unless it leads to another. Returns the one that it leads to.
ALWAYS_INLINE uint32_t index_key(struct syntax *self, struct key key, uint32_t local) {
    if (!is_in_table(self, key))
        return index_by_name(self, key, local);
    uint32_t *known = &ITEMS(uint32_t, self->index.by_number)[key.number];
    return *known = *known == LLTOK_NONE ? local : *known;
}

static uint32_t find_by_name(const struct syntax *self, struct key key) {
    char digits[MOST_DIGITS + 1];
    key = as_name(key, digits);
    int64_t name = lltok_find_interned(&self->index.names, key.name, key.size);
    return name == NOT_INTERNED ? LLTOK_NONE : ITEMS(uint32_t, self->index.by_name)[name];
}

ALWAYS_INLINE uint32_t find(const struct syntax *self, struct key key) {
    return is_in_table(self, key) ? ITEMS(uint32_t, self->index.by_number)[key.number]
                                  : find_by_name(self, key);
}

/// The columns that the loops below read, which would be loaded again after each of their stores.
struct tokens {
    const char *text;
    const lltok_kind *kinds;
    const uint32_t *starts;
    const uint8_t *lengths;
};

static struct tokens tokens_of(const lltok_entity *entity) {
    return (struct tokens){entity->text, entity->token_kind, entity->token_start,
                           ((const struct entity *)entity)->lengths};
}

/// Of `%12` or `12:`, as most locals are spelled. LLTOK_NONE for any other token.
ALWAYS_INLINE uint32_t short_number_at(struct tokens tokens, uint32_t token) {
    const lltok_kind kind = tokens.kinds[token];
    const size_t digits = tokens.lengths[token] - (size_t)1;
    const char *text = tokens.text + tokens.starts[token] + (kind == LLTOK_KIND_LOCAL_ID);
    return ((kind == LLTOK_KIND_LOCAL_ID) | (kind == LLTOK_KIND_LABEL_ID)) && digits <= 8
               ? read_short_decimal(text, digits)
               : LLTOK_NONE;
}

/// Takes the locals in order. As index_key(), for the name or the number that the local has.
static uint32_t index_local(struct syntax *self, uint32_t local, uint32_t value) {
    struct local_index *index = &self->index;
    const uint32_t token = self->locals.token[local], next = index->next_number;
    struct key key = token == LLTOK_NONE ? (struct key){.number = next} : key_of(self, token);
    if (token == LLTOK_NONE || (key.number == LLTOK_NONE && key.size == 0)) {
        key.number = next; // `%""` is no name either.
        self->out_of_memory |= !buffer_append(&index->unwritten, &(struct unwritten){local, next},
                                              sizeof(struct unwritten));
        if (next == LLTOK_NONE)
            return value;
    } else if (is_numbered(self->kinds[token])) {
        index->is_irregular |= key.number < next || key.number == LLTOK_NONE;
    }
    index->next_number = key.number == LLTOK_NONE ? next : key.number + 1;
    return index_key(self, key, value);
}

static void start_index(struct syntax *self) {
    struct buffer *by_number = &self->index.by_number;
    const size_t size = self->locals.rows.count * sizeof(uint32_t);
    self->out_of_memory |= !buffer_reserve(by_number, size);
    if (!self->out_of_memory)
        memset(by_number->data, 0xFF, by_number->size = size);
    // In an excerpt, such as a loop's blocks, numbers can only be known from one that is written.
    self->index.next_number = self->view.entity->kind == LLTOK_SYMBOL_FUNCTION ? 0 : LLTOK_NONE;
}

static void index_locals(struct syntax *self) {
    const struct tokens tokens = tokens_of(self->view.entity);
    const uint32_t count = self->locals.rows.count, *names = self->locals.token;
    uint32_t *by_number = ITEMS(uint32_t, self->index.by_number), next = self->index.next_number;
    for (uint32_t local = 0; local < count; local++) {
        if (names[local] != LLTOK_NONE && short_number_at(tokens, names[local]) == next &&
            next < count && by_number[next] == LLTOK_NONE) {
            by_number[next++] = local;
        } else if (!self->out_of_memory) {
            self->index.next_number = next;
            index_local(self, local, local);
            next = self->index.next_number;
        }
    }
}

static uint32_t find_use(struct syntax *self, uint32_t name) {
    const uint32_t local =
        self->out_of_memory ? LLTOK_NONE : find(self, key_of(self, self->names.token[name]));
    if (UNLIKELY(self->names.role[name] == NAME_LOCAL_OR_TYPE))
        self->names.role[name] = local == LLTOK_NONE ? LLTOK_NAME_TYPE : LLTOK_NAME_LOCAL;
    self->index.is_irregular |= local == LLTOK_NONE;
    return local;
}

/// Lists the names of a range that may be locals, the last first. Returns how many there are.
static size_t list_uses(const uint8_t *roles, uint32_t first, uint32_t end, uint32_t *uses) {
    static const bool MAY_BE_LOCAL[UINT8_MAX + 1] = {
        [NAME_LOCAL_OR_TYPE] = true, [LLTOK_NAME_LOCAL] = true, [LLTOK_NAME_LOCAL_MENTION] = true};
    size_t count = 0;
#pragma GCC unroll 4
    for (size_t name = end; name-- > first;) {
        uses[count] = (uint32_t)name;
        count += MAY_BE_LOCAL[roles[name]];
    }
    return count;
}

/// From the last to the first, which leaves each local's uses in the order of the text. Which names
/// are locals cannot be predicted, so those are listed first.
static void link_uses(struct syntax *self) {
    enum { STEP = 256 };
    const struct tokens tokens = tokens_of(self->view.entity);
    const struct names names = self->names;
    const uint32_t *by_number = ITEMS(uint32_t, self->index.by_number),
                   numbers = self->locals.rows.count;
    uint32_t *first_use = self->locals.first_use, uses[STEP];
    memset(names.local, 0xFF, names.rows.count * sizeof(uint32_t));
    memset(names.next_use, 0xFF, names.rows.count * sizeof(uint32_t));
    for (uint32_t end = names.rows.count, first = 0; end > 0; end = first) {
        first = end - (uint32_t)min_size(end, STEP);
        const size_t count = list_uses(names.role, first, end, uses);
        for (size_t i = 0; i < count; i++) {
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a count grows by 0 or 1.
            const uint32_t name = uses[i], number = short_number_at(tokens, names.token[name]);
            uint32_t local = number < numbers ? by_number[number] : LLTOK_NONE;
            if ((local == LLTOK_NONE || UNLIKELY(names.role[name] == NAME_LOCAL_OR_TYPE)) &&
                (local = find_use(self, name)) == LLTOK_NONE)
                continue;
            names.local[name] = local;
            names.next_use[name] = first_use[local];
            first_use[local] = name;
        }
    }
}

/// Until now, each operand's local is its name.
static void link_operands(struct syntax *self) {
    uint32_t *of_operand = self->operands.local, *of_name = self->names.local;
    const uint32_t name_count = self->names.rows.count;
    of_name[name_count] = LLTOK_NONE;
    for (size_t operand = 0, count = self->operands.rows.count; operand < count; operand++)
        of_operand[operand] = of_name[min_size(of_operand[operand], name_count)];
    for (uint32_t parameter = 0; parameter < self->view.parameter_count; parameter++)
        of_operand[self->locals.row[parameter]] = parameter;
}

void lltok_resolve_names(struct syntax *self) {
    start_index(self);
    if (self->out_of_memory)
        return;
    index_locals(self);
    link_uses(self);
    if (!self->out_of_memory)
        link_operands(self);
}

// The parts of a function.

ALWAYS_INLINE uint32_t number_key(struct syntax *self, struct key key) {
    const uint32_t number = index_key(self, key, self->index.count);
    self->index.count += number == self->index.count;
    return number;
}

/// As index_local(), and quicker for `%12` or `12:`.
ALWAYS_INLINE uint32_t number_definition(struct syntax *self, struct tokens tokens,
                                         uint32_t local) {
    struct local_index *index = &self->index;
    const uint32_t token = self->locals.token[local];
    const struct key key = {.number =
                                token == LLTOK_NONE ? LLTOK_NONE : short_number_at(tokens, token)};
    if (!is_in_table(self, key))
        return index_local(self, local, index->count);
    index->next_number = key.number + 1;
    return index_key(self, key, index->count);
}

ALWAYS_INLINE uint32_t number_use(struct syntax *self, struct tokens tokens, uint32_t name) {
    const uint8_t role = self->names.role[name];
    if (role != LLTOK_NAME_LOCAL && role != LLTOK_NAME_LOCAL_MENTION)
        return role == NAME_LOCAL_OR_TYPE ? find_use(self, name) : LLTOK_NONE;
    const struct key key = {.number = short_number_at(tokens, self->names.token[name])};
    return number_key(self, is_in_table(self, key) ? key : key_of(self, self->names.token[name]));
}

void lltok_number_locals(struct syntax *self, bool is_first_part) {
    const struct tokens tokens = tokens_of(self->view.entity);
    struct local_index *index = &self->index;
    if (is_first_part)
        start_index(self);
    for (uint32_t local = 0; local < self->locals.rows.count && !self->out_of_memory; local++) {
        const uint8_t kind = self->locals.kind[local];
        const uint32_t number = number_definition(self, tokens, local);
        index->count += number == index->count || kind == LLTOK_LOCAL_PARAMETER;
        if (kind == LLTOK_LOCAL_BLOCK)
            self->blocks.local[self->locals.row[local]] = number;
        else if (kind == LLTOK_LOCAL_RESULT)
            self->statements.result[self->locals.row[local]] = number;
    }
    for (uint32_t name = 0; name < self->names.rows.count && !self->out_of_memory; name++)
        self->names.local[name] = number_use(self, tokens, name);
    if (!self->out_of_memory)
        link_operands(self);
    self->locals.rows.count = 0;
    index->unwritten.size = 0;
}

/// A name holds no NUL, and a number has one only at its end.
uint32_t lltok_local_for_key(lltok_syntax *syntax, uint32_t key) {
    char bytes[1 + sizeof key] = {0};
    memcpy(bytes + 1, &key, sizeof key);
    return number_key((struct syntax *)syntax, (struct key){LLTOK_NONE, bytes, sizeof bytes});
}

void lltok_clear_local_index(struct local_index *index) {
    index->by_number.size = index->by_name.size = index->unwritten.size = 0;
    index->is_irregular = false;
    index->count = 0;
    interner_clear(&index->names);
}

void lltok_free_local_index(struct local_index *index) {
    buffer_free(&index->by_number);
    buffer_free(&index->by_name);
    buffer_free(&index->unwritten);
    buffer_free(&index->spelling);
    interner_free(&index->names);
}

uint32_t lltok_syntax_local_number(const lltok_syntax *syntax, uint32_t local) {
    if (!syntax || local >= syntax->local_count)
        return LLTOK_NONE;
    uint32_t token = syntax->local_token[local];
    uint64_t number = LLTOK_NONE;
    if (token != LLTOK_NONE && is_numbered(syntax->entity->token_kind[token])) {
        lltok_value_id(syntax->entity->token_kind[token], token_text(syntax->entity, token),
                       token_length(syntax->entity, token), &number);
        return (uint32_t)min_size(number, LLTOK_NONE);
    }
    const struct buffer *list = &((const struct syntax *)syntax)->index.unwritten;
    for (size_t low = 0, high = ITEM_COUNT(struct unwritten, *list); low < high;) {
        size_t middle = low + (high - low) / 2;
        struct unwritten found = ITEMS(struct unwritten, *list)[middle];
        if (found.local == local)
            return found.number;
        *(found.local < local ? &low : &high) = middle + (found.local < local);
    }
    return LLTOK_NONE;
}

uint32_t lltok_syntax_use_count(const lltok_syntax *syntax, uint32_t local) {
    if (!syntax || local >= syntax->local_count)
        return 0;
    uint32_t count = 0;
    for (uint32_t name = syntax->local_first_use[local]; name != LLTOK_NONE;
         name = syntax->name_next_use[name])
        count += syntax->name_role[name] == LLTOK_NAME_LOCAL;
    return count;
}

lltok_status lltok_syntax_find_local(lltok_syntax *syntax, lltok_kind kind, const char *text,
                                     size_t length, uint32_t *local) {
    if (!syntax || !text || !local || length < 2 || kind >= KIND_ROOM ||
        (part_of(kind) != PART_LOCAL && part_of(kind) != PART_LABEL))
        return LLTOK_ERROR_ARGUMENT;
    struct syntax *self = (struct syntax *)syntax;
    self->out_of_memory = false;
    struct key key = decode_key(self, kind, text, length);
    if (self->out_of_memory)
        return LLTOK_ERROR_MEMORY;
    *local = find(self, key);
    return LLTOK_OK;
}
