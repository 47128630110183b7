// Puts the parser's errors into words.
#include "ir/report.h"

#include "ir/causes.h"
#include "lex/kinds/classes.h"
#include "support/nearest.h"
#include "syntax/brackets.h"
#include "syntax/strays.h"

#define WANTS(name) [WANT_##name - KIND_ROOM]

/// The traits are those of the words that a misspelt one is compared with.
static const struct {
    const char *words;
    uint32_t traits;
} WANTED[WANT_LIMIT - KIND_ROOM] = {
    WANTS(ENTITY) = {"a function, a global, a type or metadata", LLTOK_TRAIT_STARTS_ENTITY},
    WANTS(FUNCTION) = {"a function around this", 0},
    WANTS(END_OF_ENTITY) = {"the end of this definition",
                            LLTOK_TRAIT_STARTS_ENTITY | LLTOK_TRAIT_ATTRIBUTE},
    WANTS(INSTRUCTION) = {"an instruction", LLTOK_TRAIT_INSTRUCTION},
    WANTS(END_OF_INSTRUCTION) = {"the end of the instruction", LLTOK_TRAIT_INSTRUCTION},
    WANTS(INSTRUCTION_WITH_RESULT) = {"an instruction that has a result", 0},
    WANTS(OWN_FLAG) = {"a type, or a flag that this instruction takes",
                       LLTOK_TRAIT_FLAG | LLTOK_TRAIT_TYPE},
    WANTS(INTEGER_PREDICATE) = {"a predicate of integers, such as 'eq' or 'slt'", 0},
    WANTS(FLOAT_PREDICATE) = {"a predicate of floats, such as 'oeq' or 'ult'",
                              LLTOK_TRAIT_PREDICATE},
    WANTS(OPERATION) = {"an operation, such as 'add' or 'xchg'", LLTOK_TRAIT_ATOMIC},
    WANTS(ORDERING) = {"an ordering, such as 'monotonic' or 'seq_cst'", LLTOK_TRAIT_ATOMIC},
    WANTS(ALIGNMENT) = {"'align' or an attachment", LLTOK_TRAIT_ATTRIBUTE},
    WANTS(ATTACHMENT) = {"an attachment such as '!dbg !0' after the last operand", 0},
    WANTS(CLAUSE) = {"'cleanup', 'catch' or 'filter'", 0},
    WANTS(TYPE) = {"a type", LLTOK_TRAIT_TYPE},
    WANTS(VALUE) = {"a value", LLTOK_TRAIT_CONSTANT},
    WANTS(CONSTANT) = {"a constant", LLTOK_TRAIT_CONSTANT},
    WANTS(NUMBER) = {"a number", 0},
    WANTS(STRING) = {"a string", 0},
    WANTS(GLOBAL) = {"a name such as '@f'", 0},
    WANTS(BLOCK) = {"a block such as '%entry'", 0},
    WANTS(ATTRIBUTE) = {"an attribute", LLTOK_TRAIT_ATTRIBUTE},
    WANTS(ATTRIBUTE_ARGUMENT) = {"an argument that this attribute takes",
                                 LLTOK_TRAIT_ATTRIBUTE_ARGUMENT},
    WANTS(STORAGE) = {"'global', 'constant', 'alias' or 'ifunc'", LLTOK_TRAIT_LINKAGE},
    WANTS(PROPERTY) = {"'align', 'section', 'comdat' or another property of a variable", 0},
    WANTS(THREAD_MODEL) = {"'localdynamic', 'initialexec' or 'localexec'", 0},
    WANTS(SELECTION) = {"a way to select, such as 'any'", LLTOK_TRAIT_COMDAT},
    WANTS(METADATA) = {"metadata", 0},
    WANTS(NODE) = {"a metadata node", 0},
    WANTS(FIELD) = {"a field that this node has, and has not had yet", 0},
    WANTS(FIELD_VALUE) = {"a value that this field takes", 0},
    WANTS(DEBUG_RECORD) = {"a debug record, such as '#dbg_value'", LLTOK_TRAIT_DEBUG_INFO},
};

const char *lltok_cause_of_token(lltok_kind kind) {
    static const char *const CAUSES[] = {
        [LLTOK_KIND_PLAIN_WORD] = "unknown word",
        [LLTOK_KIND_ERROR_STRAY_BYTE] = "stray",
        [LLTOK_KIND_ERROR_STRAY_SLASH] = "stray '/': comments start with ';' or '/*'",
        [LLTOK_KIND_ERROR_UNCLOSED_STRING] = "the string is never closed",
        [LLTOK_KIND_ERROR_UNCLOSED_COMMENT] = "the comment is never closed",
        [LLTOK_KIND_ERROR_NUL_IN_NAME] = "a name cannot hold a NUL byte",
        [LLTOK_KIND_ERROR_HEX_PREFIX] = "no hex digits follow '0x'",
        [LLTOK_KIND_ERROR_FLOAT_RANGE] = "the value does not fit a 16-bit float",
        [LLTOK_KIND_ERROR_INTEGER_WIDTH] = "an integer type's width must be 1 to 8388608",
    };
    return CAUSES[kind];
}

/// People leave the `%` of a name out.
static bool suggest_local(struct view *view, uint32_t token) {
    const lltok_entity *entity = entity_of(view);
    struct buffer *name = &view->bytes;
    name->size = 0;
    view->ir->out_of_memory |=
        !buffer_append(name, "%", 1) ||
        !buffer_append(name, token_text(entity, token), token_length(entity, token));
    const uint32_t local =
        entity->kind == LLTOK_SYMBOL_FUNCTION && !lacks_memory(view->ir)
            ? lltok_find_local(view, LLTOK_KIND_LOCAL_NAME, name->data, name->size)
            : LLTOK_NONE;
    if (local != LLTOK_NONE)
        lltok_add_to_message(view, "; did you mean %l?", view->syntax->local_token[local]);
    return local != LLTOK_NONE;
}

/// Words of other languages, whose counterparts are not the nearest in spelling.
static bool suggest_counterpart(struct view *view, uint32_t token, uint32_t traits) {
    enum { OPCODE = LLTOK_TRAIT_INSTRUCTION, TYPE = LLTOK_TRAIT_TYPE };
    static const struct {
        uint32_t trait;
        const char *word, *counterpart;
    } HABITS[] = {
        {OPCODE, "not", "'xor' with -1"},
        {OPCODE, "neg", "'sub' from 0, or 'fneg'"},
        {OPCODE, "div", "'sdiv', 'udiv' or 'fdiv'"},
        {OPCODE, "rem", "'srem', 'urem' or 'frem'"},
        {OPCODE, "mod", "'srem', 'urem' or 'frem'"},
        {OPCODE, "shr", "'lshr' or 'ashr'"},
        {OPCODE, "cmp", "'icmp' or 'fcmp'"},
        {OPCODE, "return", "'ret'"},
        {TYPE, "bool", "'i1'"},
        {TYPE, "char", "'i8'"},
        {TYPE, "int", "'i32'"},
        {TYPE, "f16", "'half'"},
        {TYPE, "f32", "'float'"},
        {TYPE, "f64", "'double'"},
    };
    const size_t size = token_length(entity_of(view), token);
    for (size_t i = 0; i < COUNT_OF(HABITS); i++) {
        if (traits & HABITS[i].trait && strlen(HABITS[i].word) == size &&
            memcmp(token_text(entity_of(view), token), HABITS[i].word, size) == 0) {
            lltok_add_to_message(view, "; did you mean %s?", HABITS[i].counterpart);
            return true;
        }
    }
    return false;
}

/// A word that does not fit the place must be nearer than those that do, and only one edit away.
/// Short words have too many such neighbours, so one of three or four letters must also start
/// alike, and a shorter one is not tried.
static bool suggest_word(struct view *view, uint32_t token, uint32_t traits) {
    struct nearest nearest =
        start_nearest(token_text(entity_of(view), token), token_length(entity_of(view), token));
    for (int round = 0; round < (nearest.size < 3 ? 1 : 2); round++) {
        nearest.limit = round == 0 ? nearest.limit : min_size(nearest.limit, 2);
        for (lltok_kind kind = 1; lltok_kind_name(kind); kind++) {
            const char *spelling = lltok_kind_spelling(kind);
            if (spelling && has_trait(kind, round == 0 ? traits : LLTOK_TRAIT_KEYWORD) &&
                (round == 0 || nearest.size > 4 || *spelling == *nearest.name) &&
                !has_trait(kind, LLTOK_TRAIT_OTHER_RELEASE | LLTOK_TRAIT_SUMMARY))
                lltok_compare_with_nearest(&nearest, spelling, strlen(spelling), kind);
        }
    }
    if (nearest.is_found)
        lltok_add_to_message(view, "; did you mean %w?", nearest.candidate);
    return nearest.is_found;
}

static void add_wanted(struct view *view, const char *lead, unsigned wanted) {
    if (wanted < KIND_ROOM)
        lltok_add_to_message(view, "%sexpected %w", lead, wanted);
    else
        lltok_add_to_message(view, "%sexpected %s", lead, WANTED[wanted - KIND_ROOM].words);
}

static bool has_line_end(const char *text, size_t size) {
    return memchr(text, '\n', size);
}

static bool starts_line(const lltok_entity *entity, uint32_t token) {
    return token > 0 && token < entity->token_count &&
           has_line_end(token_text(entity, token - 1),
                        entity->token_start[token] - entity->token_start[token - 1]);
}

/// A quote that lacks its partner pairs up with the next one, many lines on. The parser then fails
/// at that string or soon after it.
static uint32_t find_runaway_string(const struct view *view, uint32_t token) {
    const lltok_entity *entity = entity_of(view);
    for (uint32_t at = token > 2 ? token - 2 : 0; at <= token && at < entity->token_count; at++)
        if (has_line_end(token_text(entity, at), token_length(entity, at)) &&
            !has_trait(kind_at(view, at), LLTOK_TRAIT_ERROR))
            return at;
    return LLTOK_NONE;
}

static void report_token(struct view *view, uint32_t token) {
    const lltok_kind kind = kind_at(view, token);
    lltok_complain(view, RULE_BAD_TOKEN, span_of_token(token),
                   kind == LLTOK_KIND_ERROR_STRAY_BYTE ? "%s %k" : "%s", lltok_cause_of_token(kind),
                   token);
    const unsigned char byte = (unsigned char)*token_text(entity_of(view), token);
    if (kind == LLTOK_KIND_ERROR_STRAY_BYTE && byte >= 0x80)
        lltok_add_to_message(view, ": only strings and comments can hold what is not ASCII");
}

/// Whether the token is past the statement, and on another line.
static bool is_next_statement(const struct view *view, struct syntax_error error) {
    const lltok_entity *entity = entity_of(view);
    if (error.token == entity->token_count)
        return true;
    return error.token > 0 &&
           (error.wanted < WANT_ENTITY || error.wanted > WANT_END_OF_INSTRUCTION) &&
           lltok_is_past_statement(entity, error.token) && starts_line(entity, error.token);
}

/// What follows an entity without starting another is taken for a part of it.
static bool is_meant_to_start_entity(const struct view *view, struct syntax_error error) {
    const lltok_entity *entity = entity_of(view);
    if (error.wanted == WANT_ENTITY)
        return true;
    return error.statement == LLTOK_NONE && error.token > 0 && error.token < entity->token_count &&
           (error.wanted == WANT_END_OF_ENTITY
                ? starts_line(entity, error.token)
                : error.wanted == WANT_ATTRIBUTE && token_text(entity, error.token)[-1] == '\n');
}

/// The parser goes on at any word that can start a statement, which may be in the same line.
static uint32_t rest_of_line(const lltok_entity *entity, uint64_t offset) {
    enum { LONGEST_LINE = 1000 };
    const char *text = entity->text + (offset - entity->offset);
    const size_t size = min_size(entity->size - (size_t)(offset - entity->offset), LONGEST_LINE);
    const char *end = memchr(text, '\n', size);
    return (uint32_t)(end ? (size_t)(end - text) : size);
}

static void report_error(struct view *view, struct stray stray) {
    struct syntax_error error = stray.error;
    if (error.wanted == WANT_END_OF_INSTRUCTION && starts_line(entity_of(view), error.token))
        error.wanted = WANT_INSTRUCTION;
    const lltok_kind kind = kind_at(view, error.token);
    const uint32_t runaway = find_runaway_string(view, error.token);
    if (runaway != LLTOK_NONE) {
        lltok_complain(view, RULE_BAD_TOKEN, span_of_token(runaway),
                       "the quote is not closed on its line");
    } else if (has_trait(kind, LLTOK_TRAIT_ERROR)) {
        report_token(view, error.token);
    } else if (kind == LLTOK_KIND_PLAIN_WORD) {
        lltok_complain(view, RULE_UNKNOWN_WORD, span_of_token(error.token), "unknown word %k",
                       error.token);
        const uint32_t traits =
            error.wanted < KIND_ROOM ? 0 : WANTED[error.wanted - KIND_ROOM].traits;
        if (!lltok_may_suggest(view) ||
            !((error.wanted == WANT_VALUE && suggest_local(view, error.token)) ||
              suggest_counterpart(view, error.token, traits) ||
              suggest_word(view, error.token, traits)))
            add_wanted(view, "; ", error.wanted);
    } else if (is_next_statement(view, error)) {
        lltok_complain(view, RULE_SYNTAX, span_of_token(error.token - 1), "");
        add_wanted(view, "", error.wanted);
        lltok_add_to_message(view, " after %k", error.token - 1);
    } else {
        lltok_complain(view, RULE_SYNTAX, span_of_token(error.token), "");
        add_wanted(view, "", error.wanted);
        lltok_add_to_message(view, ", found %k", error.token);
    }
    if (lacks_memory(view->ir))
        return;
    struct diagnostic *diagnostic = latest_diagnostic(view->report);
    diagnostic->subject = stray.name == LLTOK_NONE ? NO_SYMBOL : symbol_at(view, stray.name);
    diagnostic->reach = rest_of_line(entity_of(view), diagnostic->offset);
    diagnostic->may_be_cascade = stray.is_statement;
    diagnostic->hides_the_rest = runaway != LLTOK_NONE ||
                                 kind == LLTOK_KIND_ERROR_UNCLOSED_STRING ||
                                 kind == LLTOK_KIND_ERROR_UNCLOSED_COMMENT;
}

/// The entity may have taken in several lines that were each meant to start one.
static void report_strays(struct view *view, uint32_t first) {
    const lltok_entity *entity = entity_of(view);
    for (uint32_t token = first; token < entity->token_count; token++) {
        if (token > first && (!has_trait(kind_at(view, token), LLTOK_TRAIT_NAME) ||
                              token_text(entity, token)[-1] != '\n'))
            continue;
        const struct stray stray = lltok_read_stray(entity, token);
        view->has_failed = false;
        report_error(view, stray);
        if (stray.is_statement)
            break;
    }
}

void lltok_report_syntax(struct view *view, struct syntax_error error) {
    error.token = (uint32_t)min_size(error.token, entity_of(view)->token_count);
    if (view->has_failed || !view->report) {
        view->error_count++;
        view->has_failed = true;
    } else if (is_meant_to_start_entity(view, error)) {
        report_strays(view, error.token);
    } else {
        report_error(view, (struct stray){error, LLTOK_NONE, false});
    }
}
