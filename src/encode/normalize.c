#include "encode/normalize.h"

#include "encode/spell.h"
#include "outline/names.h"
#include "outline/roles.h"
#include "support/decimal.h"

enum { NUMBER_ROOM = MOST_DIGITS + 2 + SPELLING_OVERRUN };

enum place { BEFORE_NAME, IN_PARAMETERS, BEFORE_BODY, IN_BLOCK, BETWEEN_BLOCKS, IN_NO_FUNCTION };

/// One pass over one symbol.
struct pass {
    struct normalizer *normalizer;
    const lltok_entity *symbol;
    const lltok_batch *tokens;
    struct buffer *ids;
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

static void put_id(struct pass *pass, uint16_t id) {
    pass->out_of_memory |= !buffer_append(pass->ids, &id, sizeof id);
}

ALWAYS_INLINE void put_due_break(struct pass *pass) {
    if (pass->break_is_due && !pass->normalizer->kinds_only)
        put_id(pass, ID_LINE_BREAK);
    pass->break_is_due = false;
}

ALWAYS_INLINE void put_token(struct pass *pass, lltok_kind kind, const char *text,
                             uint32_t length) {
    struct buffer *ids = pass->ids;
    put_due_break(pass);
    if (pass->normalizer->kinds_only || is_between(kind, LLTOK_KIND_EQUAL, KIND_LIMIT_1 - 1))
        put_id(pass, lltok_id_of_kind[kind]);
    else if (buffer_reserve(ids, ((size_t)length + 1 + SPELLING_OVERRUN) * sizeof(uint16_t)))
        ids->size = (size_t)((char *)lltok_spell_token((uint16_t *)(void *)(ids->data + ids->size),
                                                       kind, text, length) -
                             ids->data);
    else
        pass->out_of_memory = true;
}

static uint32_t write_numbered(char text[NUMBER_ROOM], enum number_family family, uint64_t number) {
    const struct family *marks = &lltok_families[family];
    *text = *marks->prefix;
    char *end = write_decimal(text + (*text != '\0'), number);
    *end = *marks->suffix;
    return (uint32_t)(end - text) + (*end != '\0');
}

static void put_number(struct pass *pass, enum number_family family, uint32_t number) {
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

/// `%a`, `%"a"` and `a:` have one number. A last byte tells `%1` from `%"1"`.
static uint32_t number_name(struct pass *pass, struct interner *names, lltok_kind kind,
                            const char *text, size_t length) {
    struct buffer *name = &pass->normalizer->name;
    name->size = 0;
    int64_t number = append_name(name, kind, text, length)
                         ? lltok_intern(names, name->data, name->size + is_numbered(kind))
                         : NOT_INTERNED;
    pass->out_of_memory |= number == NOT_INTERNED;
    return (uint32_t)number;
}

static uint32_t number_of(struct pass *pass, struct interner *names, size_t token) {
    return number_name(pass, names, pass->tokens->kind[token], text_of(pass, token),
                       pass->tokens->length[token]);
}

static uint32_t define_named(struct pass *pass, size_t token) {
    if (lltok_value_id(pass->tokens->kind[token], text_of(pass, token), pass->tokens->length[token],
                       &pass->next_unnamed) == LLTOK_OK)
        pass->next_unnamed++;
    return number_of(pass, &pass->normalizer->values, token);
}

/// Blocks, parameters and results can be used by a number that the text never gives them.
static uint32_t define_unnamed(struct pass *pass) {
    char text[NUMBER_ROOM];
    uint32_t length = write_numbered(text, FAMILY_LOCAL, pass->next_unnamed++);
    return number_name(pass, &pass->normalizer->values, LLTOK_KIND_LOCAL_ID, text, length);
}

/// Leaves the token's name in the normalizer.
static bool is_own_name(struct pass *pass, size_t token) {
    struct buffer *name = &pass->normalizer->name;
    lltok_kind kind = pass->tokens->kind[token];
    name->size = 0;
    pass->out_of_memory |=
        !append_name(name, kind, text_of(pass, token), pass->tokens->length[token]);
    return !pass->out_of_memory && is_numbered(kind) == pass->symbol->numbered &&
           name->size == pass->symbol->name_size &&
           memcmp(name->data, pass->symbol->name, name->size) == 0;
}

static bool is_debug_intrinsic(const char *name) {
    return name && strncmp(name, "llvm.dbg.", strlen("llvm.dbg.")) == 0;
}

// What is dropped. Each skip returns the token after it.

ALWAYS_INLINE bool starts_statement(const lltok_kind *at) {
    switch (part_of(*at)) {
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
        return *at == LLTOK_KIND_HASH;
    }
}

/// Skips to the end of the next brackets, or else of the statement or the function.
static size_t skip_brackets(const struct pass *pass, size_t token) {
    const lltok_kind *kinds = pass->tokens->kind;
    size_t depth = 0, count = pass->tokens->count;
    while (++token < count && !starts_statement(kinds + token)) {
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
    for (bool inside = false; ++at < end && !starts_statement(at);) {
        enum part part = part_of(*at);
        inside = (inside || *at == LLTOK_KIND_LEFT_PAREN) && *at != LLTOK_KIND_RIGHT_PAREN;
        if (!inside && (part == PART_TYPE || part == PART_LOCAL || part == PART_OPENER))
            return *at != LLTOK_WORD_void;
    }
    return false;
}

/// Returns the next token if this one is dealt with, or else this one.
ALWAYS_INLINE size_t follow_function(struct pass *pass, size_t token) {
    const lltok_kind *at = pass->tokens->kind + token;
    if (pass->place == IN_PARAMETERS)
        follow_parameters(pass, at);
    if (pass->place < BEFORE_BODY || pass->place == IN_NO_FUNCTION || !starts_statement(at))
        return token;
    if (!pass->renumbers) {
        pass->place = IN_BLOCK;
    } else if (part_of(*at) == PART_LABEL) {
        start_block(pass, define_named(pass, token));
        return token + 1;
    }
    if (pass->place != IN_BLOCK)
        start_block(pass, define_unnamed(pass));
    pass->ids_before_statement = pass->ids->size;
    pass->break_before_statement = pass->break_is_due;
    if (*at == LLTOK_KIND_HASH)
        return skip_brackets(pass, token);
    if (pass->renumbers && part_of(*at) != PART_LOCAL && gives_a_value(pass, token)) {
        put_number(pass, FAMILY_LOCAL, define_unnamed(pass));
        put_id(pass, LLTOK_KIND_EQUAL);
    }
    return token;
}

static size_t put_global(struct pass *pass, size_t token, enum role role) {
    lltok_kind kind = pass->tokens->kind[token];
    pass->last_global_is_own = is_own_name(pass, token);
    if (role == ROLE_CALLEE && pass->place == IN_BLOCK && !pass->out_of_memory &&
        is_debug_intrinsic(pass->normalizer->name.data)) {
        pass->ids->size = pass->ids_before_statement;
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
ALWAYS_INLINE size_t normalize_token(struct pass *pass, size_t token) {
    size_t next = follow_function(pass, token);
    if (next != token)
        return next;
    const lltok_kind *at = pass->tokens->kind + token;
    if (is_attachment(at))
        return skip_attachment(pass, token);
    if (*at == LLTOK_KIND_ATTRIBUTE_GROUP_ID ||
        (*at == LLTOK_KIND_COMMA && token + 1 < pass->tokens->count && is_attachment(at + 1)))
        return token + 1;

    enum role role = pass->last_role = next_role(&pass->roles, at);
    if (role >= ROLE_GLOBAL || *at == LLTOK_KIND_COMDAT_NAME)
        return put_global(pass, token, role);
    if (role == ROLE_INSTRUCTION && pass->place == IN_BLOCK && is_terminator(*at))
        pass->place = BETWEEN_BLOCKS;
    if (!pass->renumbers)
        role = ROLE_NONE;
    if (role == ROLE_VALUE && (at[1] == LLTOK_KIND_EQUAL || pass->place == IN_PARAMETERS))
        put_number(pass, FAMILY_LOCAL, define_named(pass, token));
    else if (role == ROLE_VALUE || (role == ROLE_FOREIGN_BLOCK && pass->last_global_is_own))
        put_number(pass, FAMILY_LOCAL, number_of(pass, &pass->normalizer->values, token));
    else if (*at == LLTOK_KIND_METADATA_ID)
        put_number(pass, FAMILY_METADATA, number_of(pass, &pass->normalizer->metadata, token));
    else
        put_token(pass, *at, text_of(pass, token), pass->tokens->length[token]);
    return token + 1;
}

ALWAYS_INLINE bool has_line_break(const lltok_batch *tokens, size_t after, size_t before) {
    uint32_t end = tokens->start[after] + tokens->length[after], size = tokens->start[before] - end;
    return size > (tokens->text[end] == ' ') && memchr(tokens->text + end, '\n', size);
}

ALWAYS_INLINE bool is_indirect_branch(lltok_kind kind) {
    return kind == LLTOK_WORD_indirectbr;
}

bool lltok_normalize(struct normalizer *normalizer, const lltok_entity *symbol,
                     const lltok_batch *tokens, struct buffer *ids) {
    bool is_function = symbol->kind == LLTOK_SYMBOL_FUNCTION;
    if (is_function && !symbol->defined && is_debug_intrinsic(symbol->name))
        return true;
    interner_clear(&normalizer->values);
    interner_clear(&normalizer->metadata);
    struct pass pass = {.normalizer = normalizer,
                        .symbol = symbol,
                        .tokens = tokens,
                        .ids = ids,
                        // In a module, tables elsewhere name the targets of such a branch.
                        .renumbers = normalizer->hides_own_name ||
                                     count_up_to(is_indirect_branch, tokens->kind, tokens->count) ==
                                         tokens->count,
                        .place = is_function && symbol->defined ? BEFORE_NAME : IN_NO_FUNCTION};
    for (size_t token = 0, next; token < tokens->count && !pass.out_of_memory; token = next) {
        next = normalize_token(&pass, token);
        pass.break_is_due |= next < tokens->count && has_line_break(tokens, token, next);
    }
    size_t last = tokens->count - 1;
    pass.break_is_due = !swallows_line_break(tokens->kind[last], tokens->length[last]);
    put_due_break(&pass);
    return !pass.out_of_memory;
}

void lltok_normalizer_free(struct normalizer *normalizer) {
    interner_free(&normalizer->values);
    interner_free(&normalizer->metadata);
    buffer_free(&normalizer->name);
}
