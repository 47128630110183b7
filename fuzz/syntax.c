// Entities tile the text, their syntax is sound, and neither depends on cuts or comment tokens.
#include "fuzz/target.h"
#include "support/position.h"
#include "tests/support/entities.h"
#include "tests/support/random.h"

struct checker {
    const char *text;
    struct position position;
    struct buffer columns;
    uint64_t kinds; ///< Those whose columns are kept.
    bool has_gaps;
};

static void check_statements(const lltok_syntax *syntax) {
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        uint32_t token = syntax->block_first[block];
        token += syntax->local_token[syntax->block_local[block]] != LLTOK_NONE;
        for (uint32_t i = syntax->block_statements[block]; i < syntax->block_statements[block + 1];
             i++) {
            require(syntax->statement_first[i] == token && syntax->statement_end[i] > token,
                    "statements tile their block");
            for (uint32_t j = syntax->statement_operands[i]; j < syntax->statement_operands[i + 1];
                 j++)
                require(syntax->operand_type_first[j] >= token &&
                            syntax->operand_end[j] <= syntax->statement_end[i],
                        "operands lie in their statement");
            token = syntax->statement_end[i];
            for (uint32_t flag = 0; (flag = lltok_syntax_next_flag(syntax, i, flag)) != LLTOK_NONE;
                 flag++)
                require(flag >= syntax->statement_first[i] && flag < token, "flags do too");
        }
        require(token == syntax->block_end[block], "a block ends with its statements");
    }
    for (uint32_t i = 0; i < syntax->operand_count; i++)
        require(syntax->operand_type_first[i] <= syntax->operand_type_end[i] &&
                    syntax->operand_type_end[i] <= syntax->operand_first[i] &&
                    syntax->operand_first[i] <= syntax->operand_end[i] &&
                    syntax->operand_end[i] <= syntax->entity->token_count,
                "an operand follows its type");
}

static bool is_name(lltok_kind kind) {
    return (lltok_kind_traits(kind) & LLTOK_TRAIT_NAME) &&
           lltok_kind_base(kind) != LLTOK_KIND_METADATA_NAME;
}

static void check_names(lltok_syntax *syntax) {
    const lltok_entity *entity = syntax->entity;
    size_t unlisted = 0, unlinked = 0;
    for (uint32_t token = 0; token < entity->token_count; token++)
        unlisted += is_name(entity->token_kind[token]);
    for (uint32_t name = 0; name < syntax->name_count; name++) {
        uint32_t token = syntax->name_token[name], local = syntax->name_local[name], found = 0;
        require(token < entity->token_count && (name == 0 || syntax->name_token[name - 1] < token),
                "names are in order");
        unlisted -= is_name(entity->token_kind[token]);
        unlinked += local != LLTOK_NONE;
        size_t size = 0;
        const char *text = lltok_entity_text(entity, token, token + 1, &size);
        require(local == LLTOK_NONE || (!lltok_syntax_find_local(syntax, entity->token_kind[token],
                                                                 text, size, &found) &&
                                        found == local),
                "a name finds its local");
    }
    for (uint32_t local = 0; local < syntax->local_count; local++) {
        uint32_t token = syntax->local_token[local];
        unlisted -= token != LLTOK_NONE && is_name(entity->token_kind[token]);
        for (uint32_t use = syntax->local_first_use[local]; use != LLTOK_NONE;
             use = syntax->name_next_use[use], unlinked--)
            require(syntax->name_local[use] == local, "a use leads back");
    }
    require(unlisted == 0, "every name is listed, or defines a local");
    require(unlinked == 0, "every use can be reached from its definition");
}

#define KEEP(column, count) put(columns, (column), (count) * sizeof *(column))

static void keep_columns(struct buffer *columns, const lltok_syntax *syntax) {
    const lltok_entity *entity = syntax->entity;
    KEEP(&entity->offset, 1);
    KEEP(entity->name, entity->name_size + 1);
    KEEP(entity->token_kind, entity->token_count);
    KEEP(entity->token_start, entity->token_count);
    KEEP(syntax->statement_end, syntax->statement_count);
    KEEP(syntax->statement_kind, syntax->statement_count);
    KEEP(syntax->operand_end, syntax->operand_count);
    KEEP(syntax->operand_local, syntax->operand_count);
    KEEP(syntax->name_role, syntax->name_count);
}

static void check(void *context, lltok_syntax *syntax) {
    struct checker *self = context;
    const lltok_entity *entity = syntax->entity;
    require(self->has_gaps ? entity->offset == self->position.offset
                           : entity->offset >= self->position.offset,
            "entities tile the text");
    position_advance(&self->position, self->text + self->position.offset,
                     entity->offset - self->position.offset);
    require(entity->line == self->position.line && entity->column == self->position.column &&
                memcmp(entity->text, self->text + entity->offset, entity->size) == 0,
            "an entity's text and position");
    position_advance(&self->position, entity->text, entity->size);
    size_t size = 0;
    lltok_entity_text(entity, 0, entity->token_count, &size);
    require(entity->kind == LLTOK_ENTITY_GAP ? entity->token_count == 0 : size == entity->size,
            "an entity runs from token to token");
    check_statements(syntax);
    check_names(syntax);
    if (self->kinds >> entity->kind & 1)
        keep_columns(&self->columns, syntax);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    uint64_t state = seed_of(data, size);
    uint64_t kinds = random_below(&state, 2) ? LLTOK_ALL_BUT_GAPS : random_below(&state, 1 << 23);
    struct checker whole = {text, FIRST_POSITION, .kinds = kinds, .has_gaps = true};
    struct checker cut = {text, FIRST_POSITION, .kinds = kinds};
    each_syntax(text, size, (struct scan_plan){0}, UINT64_MAX, check, &whole);
    require(whole.position.offset == size, "entities cover the text");
    struct scan_plan plan = {.comments = true};
    plan.feed_size = 1 + random_below(&state, (size_t)4 << random_below(&state, 8));
    each_syntax(text, size, plan, kinds, check, &cut);
    require_same(whole.columns, cut.columns, "cuts, and the kinds asked for, do not matter");
    buffer_free(&whole.columns);
    return 0;
}
