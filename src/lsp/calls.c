// The call hierarchy, within one module. Direct calls count, and those through aliases.
#include "lsp/server.h"

static bool can_be_called(uint32_t kind) {
    return kind == LLTOK_SYMBOL_FUNCTION || kind == LLTOK_SYMBOL_ALIAS ||
           kind == LLTOK_SYMBOL_IFUNC;
}

/// NULL for an entity without a name.
static json_t *item_of(const struct request *request, const lltok_syntax *syntax) {
    const struct document *document = request->document;
    const lltok_entity *entity = syntax->entity;
    uint32_t own = find_name_token(syntax, LLTOK_NAME_OWN);
    if (own == LLTOK_NONE)
        return NULL;
    return json_pack("{so so* si sO so so}", "name", text_of_token(entity, own), "detail",
                     detail_of(entity), "kind",
                     symbol_kind_of(&request->server->client, entity->kind), "uri", document->uri,
                     "range", range_of(document, span_of_entity(entity)), "selectionRange",
                     range_of(document, span_of_token(entity, own)));
}

json_t *prepare_call_hierarchy(struct request *request) {
    lltok_place found =
        find_place(request->document, lltok_module_find_definition, request->offset);
    return can_be_called(found.entity_kind)
               ? json_pack("[o*]", item_of(request, read_holder(request->document, found)))
               : NULL;
}

/// Appends a caller or callee, and returns the list for the ranges of its calls.
static json_t *add_partner(json_t *calls, const char *key, json_t *item) {
    json_t *ranges = item ? json_array() : NULL;
    if (item)
        json_array_append_new(calls, json_pack("{so so}", key, item, "fromRanges", ranges));
    return ranges;
}

static void add_range(json_t *ranges, const struct document *document, struct span span) {
    if (ranges)
        json_array_append_new(ranges, range_of(document, span));
}

static int by_offset(const void *left, const void *right) {
    const lltok_place *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/// Of lltok_place, in the order of the text: the references to the item and to its aliases. An
/// alias has one target, so a cycle of them can only lead back to the item.
static struct buffer references_with_aliases(struct request *request) {
    const struct document *document = request->document;
    const lltok_place item = find_place(document, lltok_module_find_definition, request->offset);
    struct buffer places = collect_references(request, request->offset);
    for (size_t i = 0; i < ITEM_COUNT(lltok_place, places) && !should_stop(request, 1024); i++) {
        const lltok_place use = ITEMS(lltok_place, places)[i];
        if (use.role != LLTOK_NAME_GLOBAL)
            continue;
        const lltok_syntax *user = read_holder(document, use);
        if (user->entity->kind != LLTOK_SYMBOL_ALIAS ||
            span_of_token(user->entity, find_name_token(user, LLTOK_NAME_GLOBAL)).start !=
                use.offset)
            continue;
        const uint64_t alias = user->entity->offset;
        // Where a name is defined twice, as in a log, only the first definition is followed.
        const lltok_place *first = NULL;
        must_work(lltok_module_find_references(document->module, alias, 0, alias, &first));
        while (first && first->role != LLTOK_NAME_OWN)
            first = first->next;
        if (first || alias == item.offset)
            continue;
        struct buffer more = collect_references(request, alias);
        put(&places, more.data, more.size);
        buffer_free(&more);
    }
    if (places.size > 0)
        qsort(places.data, ITEM_COUNT(lltok_place, places), sizeof(lltok_place), by_offset);
    return places;
}

json_t *list_incoming_calls(struct request *request) {
    struct buffer places = references_with_aliases(request);
    json_t *calls = json_array(), *ranges = NULL;
    uint64_t caller_end = 0;
    for (size_t i = 0; i < ITEM_COUNT(lltok_place, places) && !should_stop(request, 1024); i++) {
        lltok_place place = ITEMS(lltok_place, places)[i];
        if (place.role != LLTOK_NAME_CALLEE)
            continue;
        if (place.offset >= caller_end) {
            const lltok_syntax *caller = read_holder(request->document, place);
            caller_end = end_of_entity(caller->entity);
            ranges = add_partner(calls, "from", item_of(request, caller));
        }
        add_range(ranges, request->document, span_of_place(place));
    }
    buffer_free(&places);
    return calls;
}

struct call {
    struct span span;
    lltok_place callee;
};

/// Of struct call.
static struct buffer calls_in(struct request *request, const lltok_syntax *caller) {
    struct buffer calls = {0};
    for (uint32_t name = 0; caller && name < caller->name_count && !should_stop(request, 64);
         name++) {
        if (caller->name_role[name] != LLTOK_NAME_CALLEE)
            continue;
        struct call call = {.span = span_of_token(caller->entity, caller->name_token[name])};
        call.callee = find_place(request->document, lltok_module_find_definition, call.span.start);
        if (call.callee.role)
            put(&calls, &call, sizeof call);
    }
    return calls;
}

/// Where the target of an alias is defined. The role is 0 if the place is no alias's.
static lltok_place target_of(const struct document *document, lltok_place alias) {
    if (alias.entity_kind != LLTOK_SYMBOL_ALIAS)
        return (lltok_place){0};
    const lltok_syntax *syntax = read_holder(document, alias);
    const uint32_t target = find_name_token(syntax, LLTOK_NAME_GLOBAL);
    return target == LLTOK_NONE ? (lltok_place){0}
                                : find_place(document, lltok_module_find_definition,
                                             span_of_token(syntax->entity, target).start);
}

json_t *list_outgoing_calls(struct request *request) {
    const struct document *document = request->document;
    struct buffer found = calls_in(request, read_entity(document, request->offset, UINT64_MAX));
    json_t *calls = json_array(), *ranges_by_callee = json_object();
    for (size_t i = 0; i < ITEM_COUNT(struct call, found); i++) {
        const struct call call = ITEMS(struct call, found)[i];
        json_t *range = range_of(document, call.span);
        for (lltok_place callee = call.callee; callee.role; callee = target_of(document, callee)) {
            char key[24];
            snprintf(key, sizeof key, "%llu", (unsigned long long)callee.offset);
            json_t *ranges = json_object_get(ranges_by_callee, key);
            if (!ranges) {
                ranges = add_partner(calls, "to", item_of(request, read_holder(document, callee)));
                json_object_set(ranges_by_callee, key, ranges);
            }
            if (!ranges || json_array_get(ranges, json_array_size(ranges) - 1) == range)
                break; // The aliases form a cycle.
            json_array_append(ranges, range);
        }
        json_decref(range);
    }
    json_decref(ranges_by_callee);
    buffer_free(&found);
    return calls;
}
