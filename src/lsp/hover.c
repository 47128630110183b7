// Shows a name's definition, and what else there is to know about it.
#include "cli/output/escape.h"
#include "lsp/server.h"
#include "tools/demangle/demangle.h"
#include "tools/module/queries.h"

enum { LONGEST_EXCERPT = 2000, MOST_GROUPS = 4, MOST_CALLS = 100 };

struct card {
    const struct document *document;
    struct buffer code;  ///< IR.
    struct buffer notes; ///< Plain text.
    int source_lines;
};

static void put_excerpt(struct card *card, struct span span) {
    const char *text = text_of_span(card->document, span);
    size_t size = min_size(span.end - span.start, LONGEST_EXCERPT);
    bool is_cut = size < span.end - span.start;
    while (is_cut && size > 0 && (text[size] & 0xC0) == 0x80)
        size--;
    for (size_t i = 0; i < size; i++)
        if (text[i] != '\r')
            put(&card->code, text + i, 1);
    put_string(&card->code, is_cut ? " ...\n" : "\n");
}

static void describe_local(struct card *card, const lltok_syntax *syntax, uint32_t local) {
    const lltok_entity *entity = syntax->entity;
    uint32_t row = syntax->local_row[local];
    bool is_unwritten = syntax->local_token[local] == LLTOK_NONE;
    uint32_t number = lltok_syntax_local_number(syntax, local);
    if (syntax->local_kind[local] == LLTOK_LOCAL_PARAMETER) {
        put_excerpt(card, span_of_tokens(entity, syntax->operand_type_first[row],
                                         syntax->operand_end[row]));
        card->code.size -= is_unwritten;
        if (is_unwritten)
            put_format(&card->code, " %%%u\n", number);
        put_format(&card->notes, "parameter %u of %u\n", local + 1, syntax->parameter_count);
        return;
    }
    bool is_block = syntax->local_kind[local] == LLTOK_LOCAL_BLOCK;
    if (is_unwritten)
        put_format(&card->code, is_block ? "%u:\n  " : "%%%u = ", number);
    put_excerpt(card, is_block
                          ? span_of_tokens(entity, syntax->block_first[row], syntax->block_end[row])
                          : span_of_tokens(entity, syntax->statement_first[row],
                                           syntax->statement_end[row]));
}

static void put_text(struct buffer *out, struct string_ref text) {
    put_escaped(out, text.data, text.size, STYLE_TERMINAL);
}

static bool put_source_line(void *context, const struct source_line *line) {
    struct card *card = context;
    struct buffer *out = &card->notes;
    if (card->source_lines == MOST_CALLS) {
        put_string(out, "...\n");
        return false;
    }
    put_string(out, card->source_lines++ > 0 ? "inlined at " : "");
    const struct string_ref file = line->file, directory = line->directory;
    if (directory.size > 0 && !(file.size > 1 && (file.data[0] == '/' || file.data[1] == ':'))) {
        put_text(out, directory);
        put_string(out, directory.data[directory.size - 1] == '/' ? "" : "/");
    }
    put_text(out, file.size > 0 ? file : (struct string_ref){"?", 1});
    put_format(out, ":%u", line->line);
    if (line->column > 0)
        put_format(out, ":%u", line->column);
    put_string(out, line->function.size > 0 ? " in " : "");
    put_text(out, line->function);
    put_string(out, "\n");
    return true;
}

static void put_type(struct card *card, lltok_place definition) {
    struct buffer type = {0};
    must_work(lltok_spell_type_of(card->document->module, definition, &type));
    if (type.size > 0)
        put_format(&card->notes, "type: %s\n", as_string(&type));
    buffer_free(&type);
}

/// A function is shown without its body, and with the groups of attributes that it has.
static void describe_entity(struct card *card, const lltok_syntax *syntax) {
    const lltok_entity *entity = syntax->entity;
    struct span head = span_of_tokens(
        entity, 0, syntax->block_count > 0 ? syntax->block_first[0] : entity->token_count);
    put_excerpt(card, head);
    if (entity->kind <= LLTOK_SYMBOL_COMDAT &&
        demangle(&card->notes, entity->name, entity->name_size, DEMANGLED_WHOLE))
        put_string(&card->notes, "\n");
    else
        card->notes.size = 0;
    if (entity->kind == LLTOK_ENTITY_METADATA) {
        must_work(
            lltok_list_source_lines(card->document->module, entity->offset, put_source_line, card));
        return;
    }
    uint64_t groups[MOST_GROUPS];
    size_t count = 0;
    for (uint32_t name = 0, end = first_name_from(syntax, head.end); name < end; name++)
        if (syntax->name_role[name] == LLTOK_NAME_ATTRIBUTES && count < MOST_GROUPS)
            groups[count++] = entity->offset + entity->token_start[syntax->name_token[name]];
    for (size_t i = 0; i < count; i++) {
        lltok_place group = find_place(card->document, lltok_module_find_definition, groups[i]);
        if (group.role)
            put_excerpt(card, span_of_entity(read_holder(card->document, group)->entity));
    }
}

/// A fence that is longer than any run of backticks in it keeps the user's text from being markup.
static void put_block(struct buffer *out, const char *language, struct buffer *text) {
    size_t longest = 2;
    for (size_t i = 0, run = 0; i < text->size; i++)
        longest = max_size(longest, run = text->data[i] == '`' ? run + 1 : 0);
    struct buffer fence = {0};
    memset(room(&fence, longest + 1), '`', longest + 1);
    fence.size = longest + 1;
    put_format(out, "%s%s\n", as_string(&fence), language);
    put(out, text->data, text->size);
    put_format(out, "%s\n", as_string(&fence));
    buffer_free(&fence);
}

/// Frees the card.
static json_t *contents_of(struct card *card, bool in_markdown) {
    struct buffer out = {0};
    struct buffer *parts[] = {&card->notes, &card->code};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        put_string(&out, out.size > 0 ? "\n" : "");
        if (in_markdown && parts[i]->size > 0)
            put_block(&out, parts[i] == &card->code ? "llvm" : "text", parts[i]);
        else
            put(&out, parts[i]->data, parts[i]->size);
        buffer_free(parts[i]);
    }
    json_t *contents = json_pack("{ss so}", "kind", in_markdown ? "markdown" : "plaintext", "value",
                                 json_of_text(out.data, out.size - 1));
    buffer_free(&out);
    return contents;
}

/// On the `!dbg` of `!dbg !12`, the hover is that of the node. Stores the span of both.
static bool find_attached_node(const struct document *document, uint64_t *offset,
                               struct span *span) {
    const lltok_syntax *syntax = read_entity(document, *offset, LLTOK_ALL_BUT_GAPS);
    for (uint32_t i = 0; syntax && i < syntax->operand_count; i++) {
        if (syntax->operand_role[i] != LLTOK_OPERAND_ATTACHMENT)
            continue;
        *span = span_of_tokens(syntax->entity, syntax->operand_first[i], syntax->operand_end[i]);
        if (span->start <= *offset && *offset < span->end) {
            *offset = span->end - 1;
            return true;
        }
    }
    return false;
}

json_t *hover(struct request *request) {
    const struct document *document = request->document;
    uint64_t offset = request->offset;
    lltok_place name = find_place(document, lltok_module_find_name, offset);
    struct span span = span_of_place(name);
    if (!name.role && !find_attached_node(document, &offset, &span))
        return NULL;
    lltok_place definition = find_place(document, lltok_module_find_definition, offset);
    if (!definition.role)
        return NULL;
    struct card card = {.document = document};
    const lltok_syntax *syntax = read_holder(document, definition);
    if (definition.local < syntax->local_count)
        describe_local(&card, syntax, definition.local);
    else
        describe_entity(&card, syntax);
    put_type(&card, definition);
    return json_pack("{so so}", "contents",
                     contents_of(&card, request->server->client.shows_markdown), "range",
                     range_of(document, span));
}
