// The symbols of a document, and what can be folded in it.
#include "lsp/server.h"
#include "tools/demangle/demangle.h"

enum {
    NAMESPACE = 3,
    CLASS = 5,
    PROPERTY = 7,
    FIELD = 8,
    FUNCTION = 12,
    VARIABLE = 13,
    STRUCT = 23
};

int symbol_kind_of(const struct client *client, uint32_t entity_kind) {
    switch (entity_kind) {
    case LLTOK_SYMBOL_FUNCTION:
    case LLTOK_SYMBOL_IFUNC:
        return FUNCTION;
    case LLTOK_SYMBOL_TYPE:
        return client->knows_structs ? STRUCT : CLASS;
    case LLTOK_SYMBOL_COMDAT:
        return NAMESPACE;
    case LLTOK_SYMBOL_VARIABLE:
    case LLTOK_SYMBOL_ALIAS:
        return VARIABLE;
    default:
        return PROPERTY;
    }
}

json_t *detail_of(const lltok_entity *entity) {
    struct buffer plain = {0};
    json_t *detail = demangle(&plain, entity->name, entity->name_size, DEMANGLED_WHOLE)
                         ? json_of_text(plain.data, plain.size)
                         : NULL;
    buffer_free(&plain);
    return detail;
}

static struct span span_of_block(const lltok_syntax *syntax, uint32_t block) {
    return span_of_tokens(syntax->entity, syntax->block_first[block], syntax->block_end[block]);
}

/// Those that have a label.
static json_t *blocks_of(const struct document *document, const lltok_syntax *syntax) {
    json_t *blocks = json_array();
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        uint32_t label = syntax->local_token[syntax->block_local[block]];
        if (label != LLTOK_NONE)
            json_array_append_new(
                blocks,
                json_pack("{so si so so}", "name", text_of_token(syntax->entity, label), "kind",
                          FIELD, "range", range_of(document, span_of_block(syntax, block)),
                          "selectionRange",
                          range_of(document, span_of_token(syntax->entity, label))));
    }
    return blocks;
}

static json_t *symbol_of(const struct request *request, const lltok_syntax *syntax, uint32_t own) {
    const struct document *document = request->document;
    const lltok_entity *entity = syntax->entity;
    const struct client *client = &request->server->client;
    int kind = symbol_kind_of(client, entity->kind);
    if (!client->nests_symbols)
        return json_pack("{so si so}", "name", text_of_token(entity, own), "kind", kind, "location",
                         location_of(document, span_of_entity(entity)));
    return json_pack("{so so* si so so so*}", "name", text_of_token(entity, own), "detail",
                     detail_of(entity), "kind", kind, "range",
                     range_of(document, span_of_entity(entity)), "selectionRange",
                     range_of(document, span_of_token(entity, own)), "children",
                     syntax->block_count > 0 ? blocks_of(document, syntax) : NULL);
}

json_t *list_document_symbols(struct request *request) {
    const uint64_t kinds =
        SYMBOL_KINDS | KIND_BIT(LLTOK_ENTITY_NAMED_METADATA) | KIND_BIT(LLTOK_ENTITY_ATTRIBUTES);
    json_t *symbols = json_array();
    for (const lltok_syntax *syntax = NULL; (syntax = walk_entities(request, syntax, kinds));) {
        uint32_t own = find_name_token(syntax, LLTOK_NAME_OWN);
        if (own != LLTOK_NONE)
            json_array_append_new(symbols, symbol_of(request, syntax, own));
    }
    return symbols;
}

static void add_fold(json_t *folds, const struct document *document, struct span span) {
    uint64_t first = point_at(document, span.start).line, last = point_at(document, span.end).line;
    if (last > first)
        json_array_append_new(folds, json_pack("{sI sI}", "startLine", (json_int_t)first, "endLine",
                                               (json_int_t)last));
}

/// A function's closing brace stays in sight. Where the client has a limit, functions come first.
json_t *list_folds(struct request *request) {
    const uint64_t kinds = KIND_BIT(LLTOK_SYMBOL_FUNCTION) | KIND_BIT(LLTOK_ENTITY_LOOP);
    const uint64_t most = request->server->client.most_folds;
    json_t *functions = json_array(), *blocks = json_array();
    for (const lltok_syntax *syntax = NULL;
         json_array_size(functions) < most && (syntax = walk_entities(request, syntax, kinds));) {
        uint32_t count = syntax->block_count;
        if (syntax->entity->kind == LLTOK_SYMBOL_FUNCTION && count > 0)
            add_fold(functions, request->document,
                     span_of_tokens(syntax->entity, 0, syntax->block_end[count - 1]));
        for (uint32_t block = 0; block < count && json_array_size(blocks) < most; block++)
            add_fold(blocks, request->document, span_of_block(syntax, block));
    }
    for (size_t i = 0; i < json_array_size(blocks) && json_array_size(functions) < most; i++)
        json_array_append(functions, json_array_get(blocks, i));
    json_decref(blocks);
    return functions;
}
