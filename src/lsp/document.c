#include "lsp/document.h"

#include "support/sorted.h"

const lltok_syntax *read_entity(const struct document *document, uint64_t offset, uint64_t kinds) {
    const lltok_syntax *syntax = NULL;
    must_work(lltok_module_read(document->module, offset, kinds, &syntax));
    return syntax;
}

const lltok_syntax *read_holder(const struct document *document, lltok_place place) {
    const lltok_syntax *syntax = read_entity(document, place.offset, UINT64_MAX);
    // An unwritten parameter is after its type, where a half-typed function may end.
    bool is_past_it = place.length == 0 && (!syntax || place.local >= syntax->local_count);
    return is_past_it ? read_entity(document, place.offset - 1, UINT64_MAX) : syntax;
}

lltok_place find_place(const struct document *document, search_function *search, uint64_t offset) {
    const lltok_place *place = NULL;
    must_work(search(document->module, offset, &place));
    return place ? *place : (lltok_place){.local = LLTOK_NONE};
}

uint32_t first_name_from(const lltok_syntax *syntax, uint64_t offset) {
    const lltok_entity *entity = syntax->entity;
    const uint64_t at = offset - min_size(offset, entity->offset);
    return count_below(syntax->name_token, syntax->name_count,
                       count_below(entity->token_start, entity->token_count, at));
}

struct span span_of_tokens(const lltok_entity *entity, uint32_t first, uint32_t end) {
    size_t size = 0;
    lltok_entity_text(entity, first, end, &size);
    uint64_t start = entity->offset + entity->token_start[first];
    return (struct span){start, start + size};
}

uint32_t find_name_token(const lltok_syntax *syntax, uint8_t role) {
    for (uint32_t name = 0; name < syntax->name_count; name++)
        if (syntax->name_role[name] == role)
            return syntax->name_token[name];
    return LLTOK_NONE;
}

json_t *text_of_token(const lltok_entity *entity, uint32_t token) {
    size_t size = 0;
    const char *text = lltok_entity_text(entity, token, token + 1, &size);
    return json_of_text(text, size);
}

const char *text_of_span(const struct document *document, struct span span) {
    return lltok_module_text(document->module, span.start, NULL);
}

struct point point_at(const struct document *document, uint64_t offset) {
    uint64_t line = 1, column = 1;
    must_work(
        lltok_module_position(document->module, offset, document->column_unit, &line, &column));
    return (struct point){line - 1, column - 1};
}

static json_t *position_of(struct point point) {
    return json_pack("{sI sI}", "line", (json_int_t)point.line, "character",
                     (json_int_t)point.character);
}

json_t *range_between(struct point start, struct point end) {
    return json_pack("{so so}", "start", position_of(start), "end", position_of(end));
}

json_t *range_of(const struct document *document, struct span span) {
    return range_between(point_at(document, span.start), point_at(document, span.end));
}

json_t *location_of(const struct document *document, struct span span) {
    return json_pack("{sO so}", "uri", document->uri, "range", range_of(document, span));
}

bool read_position(const struct document *document, const json_t *position, uint64_t *offset) {
    json_int_t line = 0, character = 0;
    return json_unpack((json_t *)position, "{sI sI}", "line", &line, "character", &character) ==
               0 &&
           line >= 0 && character >= 0 &&
           lltok_module_offset(document->module, (uint64_t)line + 1, (uint64_t)character + 1,
                               document->column_unit, offset) == LLTOK_OK;
}

bool read_range(const struct document *document, const json_t *range, struct span *span) {
    return read_position(document, json_object_get(range, "start"), &span->start) &&
           read_position(document, json_object_get(range, "end"), &span->end) &&
           span->start <= span->end;
}
