// Completes names and opcodes.
#include "lsp/server.h"
#include "tools/module/queries.h"

enum { MOST_COMPLETIONS = 500 };

struct completions {
    const struct request *request;
    json_t *items;
    bool is_cut_short;
};

static int item_kind_of(const struct completion *completion) {
    enum { FUNCTION = 3, VARIABLE = 6, CLASS = 7, KEYWORD = 14, REFERENCE = 18 };
    static const int KINDS[] = {[COMPLETES_VALUE] = VARIABLE,
                                [COMPLETES_BLOCK] = REFERENCE,
                                [COMPLETES_OPCODE] = KEYWORD,
                                [COMPLETES_SYMBOL] = VARIABLE};
    return completion->entity_kind == LLTOK_SYMBOL_FUNCTION ? FUNCTION
           : completion->entity_kind == LLTOK_SYMBOL_TYPE   ? CLASS
                                                            : KINDS[completion->kind];
}

static bool add_item(void *context, const struct completion *completion) {
    struct completions *self = context;
    if ((self->is_cut_short = json_array_size(self->items) == MOST_COMPLETIONS))
        return false;
    const struct document *document = self->request->document;
    struct span typed = {completion->start, self->request->offset};
    const bool is_quoted = typed.end - typed.start >= 2 && text_of_span(document, typed)[1] == '"';
    // Editors add the closing quote as the first is typed, and the name brings its own.
    size_t left = 0;
    const char *next = lltok_module_text(document->module, typed.end, &left);
    typed.end += is_quoted && left > 0 && *next == '"';
    const struct string_ref word = completion->word, type = completion->type;
    json_t *label = json_of_text(word.data, word.size);
    json_t *item =
        json_pack("{sO si so* s{so sO}}", "label", label, "kind", item_kind_of(completion),
                  "detail", type.size > 0 ? json_of_text(type.data, type.size) : NULL, "textEdit",
                  "range", range_of(document, typed), "newText", label);
    json_decref(label);
    // Editors match this with what was typed, which need not have the quote.
    if (word.size > 2 && word.data[1] == '"' && !is_quoted) {
        struct buffer bare = {0};
        put(&bare, word.data, 1);
        put(&bare, word.data + 2, word.size - 2);
        json_object_set_new(item, "filterText", json_of_text(bare.data, bare.size));
        buffer_free(&bare);
    }
    json_array_append_new(self->items, item);
    return true;
}

json_t *list_completions(struct request *request) {
    struct completions self = {request, json_array(), false};
    must_work(lltok_list_completions(request->document->module, request->offset, add_item, &self));
    return json_pack("{sb so}", "isIncomplete", self.is_cut_short, "items", self.items);
}
