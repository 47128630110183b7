#include "encode/normalize.h"

#include "encode/spell.h"
#include "outline/names.h"
#include "outline/roles.h"
#include "support/decimal.h"

enum {
    NUMBER_ROOM = MOST_DIGITS + 2 + SPELLING_OVERRUN,
    /// Besides its own bytes, a token may bring a label, a result's name and line breaks.
    TOKEN_ROOM = 3 * NUMBER_ROOM,
};

enum place { BEFORE_NAME, IN_PARAMETERS, BEFORE_BODY, IN_BLOCK, BETWEEN_BLOCKS, IN_NO_FUNCTION };

/// One pass over one symbol.
struct pass {
    struct normalizer *normalizer;
    const lltok_entity *symbol;
    const lltok_batch *tokens;
    struct buffer *ids;
    uint16_t *out, *limit; ///< The free room of those.
    bool renumbers;
    bool out_of_memory;

    struct role_finder roles;
    enum place place;
    enum role last_role;
    bool last_global_is_own;
    uint64_t next_unnamed; ///< The number that LLVM gives the next value or block without a name.

    bool break_is_due;
    size_t ids_before_statement;
    bool break_before_statement;
};

// Writing.

static size_t ids_written(const struct pass *pass) {
    return (size_t)(pass->out - ITEMS(uint16_t, *pass->ids));
}

static bool make_room(struct pass *pass, size_t count) {
    struct buffer *ids = pass->ids;
    ids->size = pass->out ? ids_written(pass) * sizeof(uint16_t) : ids->size;
    pass->out_of_memory |= !buffer_reserve(ids, count * sizeof(uint16_t));
    if (pass->out_of_memory)
        return false;
    pass->out = ITEMS(uint16_t, *ids) + ITEM_COUNT(uint16_t, *ids);
    pass->limit = (uint16_t *)(void *)(ids->data + (ids->capacity & ~(size_t)1));
    return true;
}

ALWAYS_INLINE void put_id(struct pass *pass, uint16_t id) {
    *pass->out++ = id;
}

ALWAYS_INLINE void put_due_break(struct pass *pass) {
    *pass->out = ID_LINE_BREAK;
    pass->out += pass->break_is_due & !pass->normalizer->kinds_only;
    pass->break_is_due = false;
}

ALWAYS_INLINE void put_token(struct pass *pass, lltok_kind kind, const char *text,
                             uint32_t length) {
    put_due_break(pass);
    if (is_between(kind, LLTOK_KIND_EQUAL, KIND_LIMIT_1 - 1) | pass->normalizer->kinds_only)
        put_id(pass, lltok_id_of_kind[kind]);
    else
        pass->out = lltok_spell_token(pass->out, kind, text, length);
}

static uint32_t write_numbered(char text[NUMBER_ROOM], enum number_family family, uint64_t number) {
    const struct family *marks = &lltok_families[family];
    *text = *marks->prefix;
    char *end = write_decimal(text + (*text != '\0'), number);
    *end = *marks->suffix;
    return (uint32_t)(end - text) + (*end != '\0');
}

ALWAYS_INLINE void put_number(struct pass *pass, enum number_family family, uint32_t number) {
    if (number < SMALL_NUMBERS && !pass->normalizer->kinds_only) {
        put_due_break(pass);
        put_id(pass, (uint16_t)(FIRST_NUMBER_ID + family * SMALL_NUMBERS + number));
    } else {
        char text[NUMBER_ROOM] = {0};
        put_token(pass, lltok_families[family].kind, text, write_numbered(text, family, number));
    }
}

// Names.

static const char *text_of(const struct pass *pass, size_t token) {
    return pass->tokens->text + pass->tokens->start[token];
}

struct name {
    const char *bytes;
    size_t size;
};

/// Unescaped, or a number's digits with a NUL after them. It lasts until the next call.
ALWAYS_INLINE struct name name_of(struct pass *pass, size_t token) {
    lltok_kind kind = pass->tokens->kind[token];
    const char *text = text_of(pass, token), *bare = text + (part_of(kind) != PART_LABEL);
    if (!is_numbered(kind) && *bare != '"')
        return (struct name){bare, pass->tokens->length[token] - 1};
    struct buffer *name = &pass->normalizer->name;
    name->size = 0;
    pass->out_of_memory |= !append_name(name, kind, text, pass->tokens->length[token]);
    return pass->out_of_memory ? (struct name){"", 0} : (struct name){name->data, name->size};
}

/// False if the token has no number, or one that does not fit.
ALWAYS_INLINE bool read_id(const struct pass *pass, size_t token, uint64_t *id) {
    lltok_kind kind = pass->tokens->kind[token];
    size_t length = pass->tokens->length[token];
    if (!is_numbered(kind))
        return false;
    if (UNLIKELY(length > 9))
        return lltok_value_id(kind, text_of(pass, token), length, id) == LLTOK_OK;
    *id = read_short_decimal(text_of(pass, token) + (kind != LLTOK_KIND_LABEL_ID), length - 1);
    return true;
}

/// `%a`, `%"a"` and `a:` have one number. The NUL after digits tells `%1` from `%"1"`.
ALWAYS_INLINE uint32_t number_of(struct pass *pass, struct numbering *numbering, size_t token) {
    uint64_t id = 0;
    if (read_id(pass, token, &id) && is_quick_id(numbering, id))
        return number_quick_id(numbering, id);
    struct name name = name_of(pass, token);
    return number_name(numbering, name.bytes, name.size + is_numbered(pass->tokens->kind[token]),
                       &pass->out_of_memory);
}

ALWAYS_INLINE uint32_t define_named(struct pass *pass, size_t token) {
    if (read_id(pass, token, &pass->next_unnamed))
        pass->next_unnamed++;
    return number_of(pass, &pass->normalizer->values, token);
}

/// Blocks, parameters and results can be used by a number that the text never gives them.
static uint32_t define_unnamed(struct pass *pass) {
    struct numbering *values = &pass->normalizer->values;
    uint64_t id = pass->next_unnamed++;
    if (is_quick_id(values, id))
        return number_quick_id(values, id);
    char digits[NUMBER_ROOM] = {0};
    size_t size = (size_t)(write_decimal(digits, id) - digits);
    digits[size] = '\0';
    return number_name(values, digits, size + 1, &pass->out_of_memory);
}

static bool is_own_name(const struct pass *pass, size_t token, struct name name) {
    return name.size == pass->symbol->name_size &&
           is_numbered(pass->tokens->kind[token]) == pass->symbol->numbered &&
           memcmp(name.bytes, pass->symbol->name, name.size) == 0;
}

static bool is_debug_intrinsic(struct name name) {
    return name.size >= strlen("llvm.dbg.") &&
           memcmp(name.bytes, "llvm.dbg.", strlen("llvm.dbg.")) == 0;
}

// What is dropped. Each skip returns the token after it.

ALWAYS_INLINE bool starts_statement(const lltok_kind *at, enum part part) {
    switch (part) {
    case PART_LOCAL:
        return at[1] == LLTOK_KIND_EQUAL;
    case PART_MODIFIER: // tail call
        return part_of(at[1]) == PART_OPCODE && at[-1] != LLTOK_KIND_EQUAL;
    case PART_OPCODE:
    case PART_OPERATOR:
        return at[-1] != LLTOK_KIND_EQUAL && part_of(at[-1]) != PART_MODIFIER && is_instruction(at);
    case PART_LABEL:
        return is_block_label(at);
    default:
        return part == PART_OTHER && *at == LLTOK_KIND_HASH;
    }
}

/// Skips to the end of the next brackets, or else of the statement or the function.
static size_t skip_brackets(const struct pass *pass, size_t token) {
    const lltok_kind *kinds = pass->tokens->kind;
    size_t depth = 0, count = pass->tokens->count;
    while (++token < count && !starts_statement(kinds + token, part_of(kinds[token]))) {
        enum part part = part_of(kinds[token]);
        depth += part == PART_OPENER;
        if (part == PART_CLOSER && depth-- <= 1)
            return token + (depth == 0);
    }
    return token;
}

/// From its callee on. Old IR has the attributes written out.
static size_t skip_call(const struct pass *pass, size_t token) {
    token = skip_brackets(pass, token);
    while (token < pass->tokens->count &&
           (lltok_kind_traits(pass->tokens->kind[token]) & LLTOK_TRAIT_ATTRIBUTE))
        token++;
    return token;
}

static bool is_attachment(const lltok_kind *at) {
    return part_of(*at) == PART_METADATA_NAME && at[1] != LLTOK_KIND_LEFT_PAREN;
}

/// Its node is `!7`, or else written out: `!{...}` or `!DILocation(...)`.
static size_t skip_attachment(const struct pass *pass, size_t token) {
    const lltok_kind *kinds = pass->tokens->kind;
    size_t count = pass->tokens->count;
    if (kinds[token + 1] == LLTOK_KIND_METADATA_ID)
        return token + 2;
    bool is_written_out = token + 2 < count && part_of(kinds[token + 2]) == PART_OPENER;
    return is_written_out ? skip_brackets(pass, token) : token + 1;
}

// The shape of a function.

/// The entry block gets a number but no label, as LLVM prints it.
static void start_block(struct pass *pass, uint32_t number) {
    if (pass->place != BEFORE_BODY) {
        bool is_on_a_line = pass->break_is_due;
        put_number(pass, FAMILY_LABEL, number);
        pass->break_is_due = is_on_a_line;
    }
    pass->place = IN_BLOCK;
}

static void follow_parameters(struct pass *pass, const lltok_kind *at) {
    if (pass->roles.depth != 1 || (*at != LLTOK_KIND_COMMA && *at != LLTOK_KIND_RIGHT_PAREN))
        return;
    if (pass->renumbers && pass->last_role != ROLE_VALUE && at[-1] != LLTOK_KIND_LEFT_PAREN &&
        at[-1] != LLTOK_KIND_ELLIPSIS)
        put_number(pass, FAMILY_LOCAL, define_unnamed(pass));
    if (*at == LLTOK_KIND_RIGHT_PAREN)
        pass->place = BEFORE_BODY;
}

/// For an instruction without `%name =`, which people write by hand.
static bool gives_a_value(const struct pass *pass, size_t token) {
    const lltok_kind *at = pass->tokens->kind + token;
    const lltok_kind *end = pass->tokens->kind + pass->tokens->count;
    at += part_of(*at) == PART_MODIFIER;
    if (!is_call(*at))
        return is_terminator(*at)
                   ? *at == LLTOK_WORD_catchswitch
                   : *at != LLTOK_WORD_store && *at != LLTOK_WORD_fence && *at != LLTOK_WORD_free;
    // The first type outside the parentheses of attributes is the result's.
    for (bool inside = false; ++at < end && !starts_statement(at, part_of(*at));) {
        enum part part = part_of(*at);
        inside = (inside || *at == LLTOK_KIND_LEFT_PAREN) && *at != LLTOK_KIND_RIGHT_PAREN;
        if (!inside && (part == PART_TYPE || part == PART_LOCAL || part == PART_OPENER))
            return *at != LLTOK_WORD_void;
    }
    return false;
}

/// Returns the next token if this one is dealt with, or else this one.
ALWAYS_INLINE size_t follow_function(struct pass *pass, size_t token, enum part part) {
    const lltok_kind *at = pass->tokens->kind + token;
    if ((part == PART_COMMA || part == PART_CLOSER) && pass->place == IN_PARAMETERS)
        follow_parameters(pass, at);
    if (pass->place < BEFORE_BODY || pass->place == IN_NO_FUNCTION || !starts_statement(at, part))
        return token;
    if (!pass->renumbers) {
        pass->place = IN_BLOCK;
    } else if (part == PART_LABEL) {
        start_block(pass, define_named(pass, token));
        return token + 1;
    }
    if (pass->place != IN_BLOCK)
        start_block(pass, define_unnamed(pass));
    pass->ids_before_statement = ids_written(pass);
    pass->break_before_statement = pass->break_is_due;
    if (part == PART_OTHER)
        return skip_brackets(pass, token);
    if (pass->renumbers && part != PART_LOCAL && gives_a_value(pass, token)) {
        put_number(pass, FAMILY_LOCAL, define_unnamed(pass));
        put_id(pass, LLTOK_KIND_EQUAL);
    }
    return token;
}

static size_t put_global(struct pass *pass, size_t token, enum role role) {
    lltok_kind kind = pass->tokens->kind[token];
    struct name name = name_of(pass, token);
    pass->last_global_is_own = is_own_name(pass, token, name);
    if (role == ROLE_CALLEE && pass->place == IN_BLOCK && is_debug_intrinsic(name)) {
        pass->out = ITEMS(uint16_t, *pass->ids) + pass->ids_before_statement;
        pass->break_is_due |= pass->break_before_statement;
        return skip_call(pass, token);
    }
    if (pass->last_global_is_own && pass->place == BEFORE_NAME)
        pass->place = IN_PARAMETERS;
    if (pass->last_global_is_own && pass->normalizer->hides_own_name) {
        uint16_t id = kind == LLTOK_KIND_COMDAT_NAME ? ID_OWN_COMDAT : ID_OWN_NAME;
        put_due_break(pass);
        put_id(pass, pass->normalizer->kinds_only ? lltok_kind_of_id(id) : id);
    } else {
        put_token(pass, kind, text_of(pass, token), pass->tokens->length[token]);
    }
    return token + 1;
}

/// Returns the next token.
ALWAYS_INLINE size_t normalize_token(struct pass *pass, size_t token, enum part part) {
    size_t next = follow_function(pass, token, part);
    if (next != token)
        return next;
    const lltok_kind *at = pass->tokens->kind + token;
    if (part == PART_METADATA_NAME && is_attachment(at))
        return skip_attachment(pass, token);
    if ((part == PART_OTHER && *at == LLTOK_KIND_ATTRIBUTE_GROUP_ID) ||
        (part == PART_COMMA && token + 1 < pass->tokens->count && is_attachment(at + 1)))
        return token + 1;

    enum role role = pass->last_role = next_role_of_part(&pass->roles, at, part);
    if (role >= ROLE_GLOBAL || (part == PART_OTHER && *at == LLTOK_KIND_COMDAT_NAME))
        return put_global(pass, token, role);
    if (role == ROLE_INSTRUCTION && pass->place == IN_BLOCK && is_terminator(*at))
        pass->place = BETWEEN_BLOCKS;
    if (!pass->renumbers)
        role = ROLE_NONE;
    if (role == ROLE_VALUE && (at[1] == LLTOK_KIND_EQUAL || pass->place == IN_PARAMETERS))
        put_number(pass, FAMILY_LOCAL, define_named(pass, token));
    else if (role == ROLE_VALUE || (role == ROLE_FOREIGN_BLOCK && pass->last_global_is_own))
        put_number(pass, FAMILY_LOCAL, number_of(pass, &pass->normalizer->values, token));
    else if (part == PART_OTHER && *at == LLTOK_KIND_METADATA_ID)
        put_number(pass, FAMILY_METADATA, number_of(pass, &pass->normalizer->metadata, token));
    else
        put_token(pass, *at, text_of(pass, token), pass->tokens->length[token]);
    return token + 1;
}

/// Compiles normalize_token() once for each part of speech, so that a token is asked for its once.
ALWAYS_INLINE size_t normalize_by_part(struct pass *pass, size_t token) {
    switch (part_of(pass->tokens->kind[token])) {
#define CASE(part)                                                                                 \
    case part:                                                                                     \
        return normalize_token(pass, token, part);
        CASE(PART_OPCODE)
        CASE(PART_OPERATOR)
        CASE(PART_MODIFIER)
        CASE(PART_TYPE)
        CASE(PART_FILLER)
        CASE(PART_ATTRIBUTE_ARGUMENT)
        CASE(PART_LABEL)
        CASE(PART_GLOBAL)
        CASE(PART_LOCAL)
        CASE(PART_METADATA_NAME)
        CASE(PART_COMMA)
        CASE(PART_OPENER)
        CASE(PART_CLOSER)
#undef CASE
    default:
        return normalize_token(pass, token, PART_OTHER);
    }
}

ALWAYS_INLINE bool has_line_break(const lltok_batch *tokens, size_t after, size_t before) {
    uint32_t end = tokens->start[after] + tokens->length[after], size = tokens->start[before] - end;
    if (UNLIKELY(size > 16))
        return memchr(tokens->text + end, '\n', size);
    return lowest_one(line_feeds_in_sixteen(tokens->text + end) | 1 << 16) < size;
}

ALWAYS_INLINE bool is_indirect_branch(lltok_kind kind) {
    return kind == LLTOK_WORD_indirectbr;
}

bool lltok_normalize(struct normalizer *normalizer, const lltok_entity *symbol,
                     const lltok_batch *tokens, struct buffer *ids) {
    bool is_function = symbol->kind == LLTOK_SYMBOL_FUNCTION;
    if (is_function && !symbol->defined &&
        is_debug_intrinsic((struct name){symbol->name, symbol->name_size}))
        return true;
    struct pass pass = {.normalizer = normalizer,
                        .symbol = symbol,
                        .tokens = tokens,
                        .ids = ids,
                        // In a module, tables elsewhere name the targets of such a branch.
                        .renumbers = normalizer->hides_own_name ||
                                     count_up_to(is_indirect_branch, tokens->kind, tokens->count) ==
                                         tokens->count,
                        .place = is_function && symbol->defined ? BEFORE_NAME : IN_NO_FUNCTION};
    restart_numbering(&normalizer->values, tokens->count / 4 + 16, &pass.out_of_memory);
    restart_numbering(&normalizer->metadata, 0, &pass.out_of_memory);
    if (!make_room(&pass, TOKEN_ROOM))
        return false;
    for (size_t token = 0, next; token < tokens->count; token = next) {
        size_t room = (size_t)tokens->length[token] + TOKEN_ROOM;
        if (UNLIKELY((size_t)(pass.limit - pass.out) < room) && !make_room(&pass, room))
            return false;
        next = normalize_by_part(&pass, token);
        pass.break_is_due |= next < tokens->count && has_line_break(tokens, token, next);
    }
    size_t last = tokens->count - 1;
    pass.break_is_due = !swallows_line_break(tokens->kind[last], tokens->length[last]);
    put_due_break(&pass);
    ids->size = ids_written(&pass) * sizeof(uint16_t);
    return !pass.out_of_memory;
}

void lltok_normalizer_free(struct normalizer *normalizer) {
    free_numbering(&normalizer->values);
    free_numbering(&normalizer->metadata);
    buffer_free(&normalizer->name);
}
