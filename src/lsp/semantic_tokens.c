// Colours: a type for each token, from its traits and from what the syntax says of its name.
#include "cli/output/escape.h"
#include "lex/scan/reference.h"
#include "lsp/server.h"
#include "stream/entity/entity.h"
#include "support/ascii.h"
#include "tools/module/queries.h"

enum type {
    KEYWORD,
    MODIFIER,
    TYPE,
    STRUCT,
    FUNCTION,
    VARIABLE,
    PARAMETER,
    LABEL,
    PROPERTY,
    ENUM_MEMBER,
    MACRO,
    DECORATOR,
    NAMESPACE,
    NUMBER,
    STRING,
    COMMENT,
    PLAIN
};
enum { DEFINITION = 1 << 0, STATIC = 1 << 1 };

/// The answer would be larger than the text, and editors ask again after each edit.
enum { LARGEST_TEXT = 32 << 20 };

json_t *semantic_token_legend(void) {
    return json_pack("{s[ssssssssssssssss] s[ss]}", "tokenTypes", "keyword", "modifier", "type",
                     "struct", "function", "variable", "parameter", "label", "property",
                     "enumMember", "macro", "decorator", "namespace", "number", "string", "comment",
                     "tokenModifiers", "definition", "static");
}

struct colour {
    uint8_t type, modifiers;
};

static struct colour colour_of_kind(lltok_kind kind) {
    static const struct {
        uint64_t traits;
        enum type type;
    } BY_TRAIT[] = {
        {LLTOK_TRAIT_PUNCTUATION | LLTOK_TRAIT_ERROR, PLAIN},
        {LLTOK_TRAIT_LABEL, PROPERTY},
        {LLTOK_TRAIT_TYPE, TYPE},
        {LLTOK_TRAIT_LITERAL, NUMBER},
        {LLTOK_TRAIT_NAME, MACRO},
        {LLTOK_TRAIT_INSTRUCTION, KEYWORD},
        {LLTOK_TRAIT_CONSTANT | LLTOK_TRAIT_PREDICATE | LLTOK_TRAIT_DEBUG_INFO, ENUM_MEMBER},
        {LLTOK_TRAIT_FLAG | LLTOK_TRAIT_ATOMIC | LLTOK_TRAIT_LINKAGE | LLTOK_TRAIT_VISIBILITY |
             LLTOK_TRAIT_CALLING_CONVENTION | LLTOK_TRAIT_ATTRIBUTE |
             LLTOK_TRAIT_ATTRIBUTE_ARGUMENT,
         MODIFIER},
        {LLTOK_TRAIT_KEYWORD, KEYWORD},
    };
    if (kind == LLTOK_KIND_STRING_LITERAL)
        return (struct colour){STRING, 0};
    for (size_t i = 0; i < COUNT_OF(BY_TRAIT); i++)
        if (lltok_kind_traits(kind) & BY_TRAIT[i].traits)
            return (struct colour){(uint8_t)BY_TRAIT[i].type, 0};
    return (struct colour){PLAIN, 0};
}

static struct colour colour_of_local(const lltok_syntax *syntax, uint32_t local) {
    uint8_t kind = local == LLTOK_NONE ? 0 : syntax->local_kind[local];
    return (struct colour){kind == LLTOK_LOCAL_PARAMETER ? PARAMETER
                           : kind == LLTOK_LOCAL_BLOCK   ? LABEL
                                                         : VARIABLE,
                           0};
}

static struct colour colour_of_entity(uint32_t kind) {
    switch (kind) {
    case LLTOK_SYMBOL_FUNCTION:
    case LLTOK_SYMBOL_IFUNC:
        return (struct colour){FUNCTION, 0};
    case LLTOK_SYMBOL_TYPE:
        return (struct colour){STRUCT, 0};
    case LLTOK_SYMBOL_COMDAT:
        return (struct colour){NAMESPACE, 0};
    case LLTOK_ENTITY_ATTRIBUTES:
        return (struct colour){DECORATOR, 0};
    default:
        return kind < LLTOK_SYMBOL_TYPE ? (struct colour){VARIABLE, STATIC}
                                        : (struct colour){MACRO, 0};
    }
}

struct painter {
    const struct document *document;
    struct span range;
    struct buffer *out;
    struct point previous;
    struct buffer colours; ///< Of struct colour, for the tokens of one entity.
};

static struct colour colour_of_global(const struct painter *self, const lltok_entity *entity,
                                      uint32_t token) {
    uint32_t kind = 0;
    must_work(lltok_find_kind_of_name(self->document->module, entity->offset,
                                      token_text(entity, token), token_length(entity, token),
                                      &kind));
    return colour_of_entity(kind);
}

static struct colour colour_of_name(const struct painter *self, const lltok_syntax *syntax,
                                    uint32_t name) {
    static const uint8_t ENTITY_KINDS[] = {[LLTOK_NAME_CALLEE] = LLTOK_SYMBOL_FUNCTION,
                                           [LLTOK_NAME_TYPE] = LLTOK_SYMBOL_TYPE,
                                           [LLTOK_NAME_COMDAT] = LLTOK_SYMBOL_COMDAT,
                                           [LLTOK_NAME_METADATA] = LLTOK_ENTITY_METADATA,
                                           [LLTOK_NAME_ATTRIBUTES] = LLTOK_ENTITY_ATTRIBUTES,
                                           [LLTOK_NAME_SUMMARY] = LLTOK_ENTITY_SUMMARY};
    uint8_t role = syntax->name_role[name];
    struct colour colour = colour_of_entity(syntax->entity->kind);
    switch (role) {
    case LLTOK_NAME_OWN:
        colour.modifiers |= DEFINITION;
        return colour;
    case LLTOK_NAME_LOCAL:
    case LLTOK_NAME_LOCAL_MENTION:
        return colour_of_local(syntax, syntax->name_local[name]);
    case LLTOK_NAME_FOREIGN_BLOCK:
        return (struct colour){LABEL, 0};
    case LLTOK_NAME_GLOBAL:
        return colour_of_global(self, syntax->entity, syntax->name_token[name]);
    default:
        return role < COUNT_OF(ENTITY_KINDS) ? colour_of_entity(ENTITY_KINDS[role]) : colour;
    }
}

static void paint_in_line(struct painter *self, struct span span, struct colour colour) {
    if (span.end <= max_size(span.start, self->range.start) || span.start >= self->range.end)
        return;
    struct point start = point_at(self->document, span.start);
    uint64_t lines = start.line - self->previous.line;
    const uint64_t numbers[] = {lines, start.character - (lines ? 0 : self->previous.character),
                                point_at(self->document, span.end).character - start.character,
                                colour.type, colour.modifiers};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        put_number(self->out, numbers[i]);
        put(self->out, ",", 1);
    }
    self->previous = start;
}

/// Not all clients take a token of several lines.
static void paint(struct painter *self, const lltok_entity *entity, struct span span,
                  struct colour colour) {
    if (colour.type == PLAIN)
        return;
    for (uint64_t at = span.start; at < span.end; at++) {
        char byte = entity->text[at - entity->offset];
        if (byte == '\n' || byte == '\r') {
            paint_in_line(self, (struct span){span.start, at}, colour);
            span.start = at + 1;
        }
    }
    paint_in_line(self, span, colour);
}

/// An entity's tokens leave comments out, so what lies between them is lexed again.
static void paint_comments(struct painter *self, const lltok_entity *entity, struct span between) {
    const char *text = entity->text + (between.start - entity->offset);
    struct reader lexer = {.text = (const uint8_t *)text,
                           .size = (size_t)(between.end - between.start)};
    for (size_t at = 0, end = 0; at < lexer.size; at = end) {
        end = is_space(text[at]) ? at + 1 : lltok_read_token(&lexer, at).end;
        if (text[at] == ';' || text[at] == '/')
            paint(self, entity, (struct span){between.start + at, between.start + end},
                  (struct colour){COMMENT, 0});
    }
}

static void paint_entity(struct painter *self, const lltok_syntax *syntax) {
    const lltok_entity *entity = syntax->entity;
    struct colour *colours = (void *)room(&self->colours, entity->token_count * sizeof *colours);
    for (uint32_t token = 0; token < entity->token_count; token++)
        colours[token] = colour_of_kind(entity->token_kind[token]);
    for (uint32_t local = 0; local < syntax->local_count; local++)
        if (syntax->local_token[local] != LLTOK_NONE)
            colours[syntax->local_token[local]] =
                (struct colour){colour_of_local(syntax, local).type, DEFINITION};
    uint32_t name = first_name_from(syntax, self->range.start);
    const uint32_t names_end = first_name_from(syntax, self->range.end);
    for (name -= name > 0; name < names_end; name++)
        if (lltok_kind_traits(entity->token_kind[syntax->name_token[name]]) & LLTOK_TRAIT_NAME)
            colours[syntax->name_token[name]] = colour_of_name(self, syntax, name);

    uint64_t painted = entity->offset;
    for (uint32_t token = 0; token < entity->token_count && painted < self->range.end; token++) {
        struct span span = span_of_token(entity, token);
        if (span.end > self->range.start) {
            paint_comments(self, entity, (struct span){painted, span.start});
            paint(self, entity, span, colours[token]);
        }
        painted = span.end;
    }
    if (entity->token_count == 0)
        paint_comments(self, entity, span_of_entity(entity));
}

static json_t *write_tokens(struct request *request, struct span range) {
    if (range.end - range.start > LARGEST_TEXT)
        return refuse(request, REQUEST_FAILED, "semantic tokens are given for 32 MiB at a time");
    struct painter self = {request->document, range, .out = &request->written_result};
    put_string(self.out, "{\"data\":[");
    for (const lltok_syntax *syntax = read_entity(self.document, range.start, UINT64_MAX);
         syntax && syntax->entity->offset < range.end;
         syntax = walk_entities(request, syntax, UINT64_MAX))
        paint_entity(&self, syntax);
    self.out->size -= self.out->data[self.out->size - 1] == ',';
    put_string(self.out, "]}");
    buffer_free(&self.colours);
    return NULL;
}

json_t *list_semantic_tokens(struct request *request) {
    return write_tokens(request, (struct span){0, lltok_module_size(request->document->module)});
}

json_t *list_semantic_tokens_in_range(struct request *request) {
    struct span range;
    return read_range(request->document, json_object_get(request->params, "range"), &range)
               ? write_tokens(request, range)
               : refuse(request, INVALID_PARAMS, "the parameters have no proper range");
}
