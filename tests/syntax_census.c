// Counts what the syntax could not read: syntax_census valid|any FILE...
//
// It fails if one statement in 10,000 is opaque, or if a local name has no definition in files that
// are said to be valid.
#include "tests/support/entities.h"

#include <inttypes.h>

struct census {
    const char *path;
    bool is_valid;
    uint64_t statements, opaque, locals, unresolved;
};

static void show(const struct census *census, const char *what, const lltok_entity *entity,
                 uint32_t first, uint32_t end) {
    size_t size = 0;
    const char *text = lltok_entity_text(entity, first, end, &size);
    printf("%s: %s: %.*s\n", census->path, what, (int)min_size(size, 200), text);
}

static void count(void *context, lltok_syntax *syntax) {
    struct census *census = context;
    census->statements += syntax->statement_count;
    for (uint32_t i = 0; i < syntax->statement_count; i++) {
        if (syntax->statement_kind[i] == LLTOK_STATEMENT_OPAQUE) {
            census->opaque++;
            show(census, "opaque", syntax->entity, syntax->statement_first[i],
                 syntax->statement_end[i]);
        }
    }
    for (uint32_t i = 0; i < syntax->name_count; i++) {
        bool is_local = syntax->name_role[i] == LLTOK_NAME_LOCAL ||
                        syntax->name_role[i] == LLTOK_NAME_LOCAL_MENTION;
        census->locals += is_local;
        if (census->is_valid && is_local && syntax->name_local[i] == LLTOK_NONE) {
            census->unresolved++;
            show(census, "undefined", syntax->entity, syntax->name_token[i],
                 syntax->name_token[i] + 1);
        }
    }
}

int main(int argc, char **argv) {
    require(argc > 2, "usage: syntax_census valid|any FILE...");
    struct census census = {.is_valid = strcmp(argv[1], "valid") == 0};
    for (int i = 2; i < argc; i++) {
        struct buffer text = read_file(census.path = argv[i]);
        each_syntax(text.data, text.size, (struct scan_plan){0}, 1 << LLTOK_SYMBOL_FUNCTION, count,
                    &census);
        buffer_free(&text);
    }
    printf("%" PRIu64 " statements, %" PRIu64 " opaque; %" PRIu64 " uses of locals, %" PRIu64
           " undefined\n",
           census.statements, census.opaque, census.locals, census.unresolved);
    return census.opaque * 10000 >= census.statements || census.unresolved > 0;
}
