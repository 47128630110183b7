// Renames so that a valid module stays valid and its names stay bound, or else refuses.
//
// When a numbered value or global gets a name, the later ones move down by one, since LLVM before
// 18 allows no gap in the numbers, and no LLVM allows one before a number that is not written.
#include <lltok/values.h>

#include "cli/output/escape.h"
#include "lsp/server.h"
#include "lsp/spelling.h"
#include "lsp/unicode.h"
#include "stream/entity/entity.h"
#include "stream/outline/names.h"
#include "syntax/block_comments.h"
#include "syntax/syntax.h"
#include "tools/module/queries.h"

enum { LONGEST_LOCAL_NAME = 1024 }; // LLVM refuses longer ones.

struct renaming {
    struct request *request;
    const struct document *document;
    lltok_place definition;
    char sigil;
    struct buffer old_name; ///< Decoded.
    struct buffer spelled;  ///< The new name, with its sigil and a NUL.
    struct buffer edits;    ///< Of struct edit.
};

struct edit {
    struct span span;
    size_t order; ///< Settles that of two insertions at one place.
    json_t *text;
};

static void add_edit(struct renaming *self, struct span span, const char *before, const char *name,
                     const char *after) {
    struct edit edit = {span, self->edits.size, json_sprintf("%s%s%s", before, name, after)};
    put(&self->edits, &edit, sizeof edit);
}

// Locals.

/// Writes the definition that the text has left out.
static void insert_definition(struct renaming *self, const lltok_syntax *syntax, const char *name) {
    uint64_t at = self->definition.offset;
    uint8_t kind = syntax->local_kind[self->definition.local];
    if (kind != LLTOK_LOCAL_BLOCK) {
        add_edit(self, (struct span){at, at}, kind == LLTOK_LOCAL_PARAMETER ? " %" : "%", name,
                 kind == LLTOK_LOCAL_PARAMETER ? "" : " = ");
        return;
    }
    const lltok_entity *entity = syntax->entity;
    size_t start = (size_t)(at - entity->offset);
    while (start > 0 && (entity->text[start - 1] == ' ' || entity->text[start - 1] == '\t'))
        start--;
    bool starts_line = start > 1 && entity->text[start - 1] == '\n';
    at = starts_line ? entity->offset + start : at;
    add_edit(self, (struct span){at, at}, "", name,
             !starts_line                      ? ": "
             : entity->text[start - 2] == '\r' ? ":\r\n"
                                               : ":\n");
}

static void respell_local(struct renaming *self, const lltok_syntax *syntax, uint32_t local,
                          const char *name) {
    bool is_block = syntax->local_kind[local] == LLTOK_LOCAL_BLOCK;
    if (syntax->local_token[local] != LLTOK_NONE)
        add_edit(self, span_of_token(syntax->entity, syntax->local_token[local]),
                 is_block ? "" : "%", name, is_block ? ":" : "");
    for (uint32_t use = syntax->local_first_use[local]; use != LLTOK_NONE;
         use = syntax->name_next_use[use])
        add_edit(self, span_of_token(syntax->entity, syntax->name_token[use]), "%", name, "");
}

/// For each local, the number that it gets. LLTOK_NONE where nothing changes.
static uint32_t *plan_numbers(const lltok_syntax *syntax, uint32_t renamed) {
    uint32_t *numbers = must_allocate(syntax->local_count * sizeof *numbers), next = 0;
    bool frees_number = lltok_syntax_local_number(syntax, renamed) != LLTOK_NONE;
    for (uint32_t local = 0; local < syntax->local_count; local++) {
        uint32_t old = lltok_syntax_local_number(syntax, local);
        numbers[local] = LLTOK_NONE;
        if (!frees_number || local == renamed || old == LLTOK_NONE)
            continue;
        uint32_t number = local < renamed                            ? old
                          : syntax->local_token[local] == LLTOK_NONE ? next
                                                                     : old - (old > 0);
        numbers[local] = number == old ? LLTOK_NONE : number;
        next = number + 1;
    }
    return numbers;
}

/// Without a sigil. NULL if the local keeps its name.
static const char *planned_name(struct renaming *self, const uint32_t *numbers, uint32_t local,
                                char digits[static 16]) {
    if (local == self->definition.local)
        return self->spelled.data + 1;
    snprintf(digits, 16, "%u", numbers[local]);
    return numbers[local] == LLTOK_NONE ? NULL : digits;
}

/// Those in other entities, as in `blockaddress`.
static void respell_foreign_uses(struct renaming *self, uint64_t function,
                                 const uint32_t *numbers) {
    const lltok_place *use = NULL;
    must_work(lltok_find_foreign_blocks(self->document->module, function, &use));
    for (; use; use = use->next) {
        char digits[16];
        const char *planned = planned_name(self, numbers, use->local, digits);
        if (planned)
            add_edit(self, span_of_place(*use), "%", planned, "");
    }
}

/// `at` is the byte before a block's name in a comment. Returns where the name ends.
static const char *respell_mention(struct renaming *self, const lltok_syntax *syntax,
                                   const uint32_t *numbers, const char *at, const char *end) {
    const char *next = end_of_mention(at, end);
    uint32_t local = LLTOK_NONE;
    char digits[16];
    // A comment may hold anything, so a failure only means that no block has the name.
    lltok_syntax_find_local((lltok_syntax *)syntax, kind_of_mention(at, next), at,
                            (size_t)(next - at), &local);
    const char *planned = local == LLTOK_NONE ? NULL : planned_name(self, numbers, local, digits);
    const uint64_t start = syntax->entity->offset + (size_t)(at - syntax->entity->text);
    if (planned)
        add_edit(self, (struct span){start + 1, start + (size_t)(next - at)}, "", planned, "");
    return next;
}

/// The comments at the start of a block name it, as `; <label>:3` does, and its predecessors.
static void respell_comments(struct renaming *self, const lltok_syntax *syntax,
                             const uint32_t *numbers) {
    const lltok_entity *entity = syntax->entity;
    for (uint32_t block = 0; block < syntax->block_count; block++) {
        // They lie between the block's label, or else the text before it, and its first statement.
        const uint32_t label = syntax->local_token[syntax->block_local[block]];
        const uint32_t token = syntax->block_first[block] + (label != LLTOK_NONE);
        if (token == 0 || token >= entity->token_count)
            continue;
        const char *gap = entity->text + (span_of_tokens(entity, 0, token).end - entity->offset);
        const size_t size = (size_t)(token_text(entity, token) - gap);
        const char *at = memmem(gap, size, LABEL_COMMENT, strlen(LABEL_COMMENT)), *end = gap + size;
        if (at)
            respell_mention(self, syntax, numbers, at + strlen(LABEL_COMMENT) - 1, end);
        if (!(at = memmem(gap, size, PREDECESSORS_COMMENT, strlen(PREDECESSORS_COMMENT))))
            continue;
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        end = line_end ? line_end : end;
        while ((at = memchr(at, '%', (size_t)(end - at))))
            at = respell_mention(self, syntax, numbers, at, end);
    }
}

static void rename_local(struct renaming *self, const struct new_name *name) {
    const lltok_syntax *syntax = read_holder(self->document, self->definition);
    if (name->bytes.size > LONGEST_LOCAL_NAME) {
        refuse(self->request, REQUEST_FAILED, "LLVM allows a local's name %d bytes at most",
               LONGEST_LOCAL_NAME);
        return;
    }
    uint32_t other = LLTOK_NONE;
    must_work(lltok_syntax_find_local((lltok_syntax *)syntax, LLTOK_KIND_LOCAL_NAME,
                                      self->spelled.data, self->spelled.size, &other));
    if (other != LLTOK_NONE) {
        refuse(self->request, REQUEST_FAILED, "this function already has a %s", self->spelled.data);
        return;
    }
    uint32_t *numbers = plan_numbers(syntax, self->definition.local);
    if (self->definition.length == 0)
        insert_definition(self, syntax, self->spelled.data + 1);
    bool changes_block = false;
    for (uint32_t local = 0; local < syntax->local_count; local++) {
        char digits[16];
        const char *planned = planned_name(self, numbers, local, digits);
        if (planned)
            respell_local(self, syntax, local, planned);
        changes_block |= planned && syntax->local_kind[local] == LLTOK_LOCAL_BLOCK;
    }
    if (changes_block) {
        respell_comments(self, syntax, numbers);
        respell_foreign_uses(self, syntax->entity->offset, numbers);
    }
    free(numbers);
}

// Entities.

/// A bare `comdat` goes by its global's name, so it has to say the old one from now on.
static void keep_comdat(struct renaming *self) {
    const lltok_syntax *syntax = read_holder(self->document, self->definition);
    struct buffer old = {0};
    put_spelled(&old, &(struct new_name){self->old_name, false});
    for (uint32_t name = 0; name < syntax->name_count; name++)
        if (is_own_comdat(syntax->entity, syntax->name_token[name]))
            add_edit(self, span_of_token(syntax->entity, syntax->name_token[name]), "comdat($",
                     as_string(&old), ")");
    buffer_free(&old);
}

static void renumber_later_globals(struct renaming *self) {
    const uint64_t freed = strtoull(self->old_name.data, NULL, 10);
    struct span scope;
    lltok_extent_of_names(self->document->module, self->definition.offset, &scope.start,
                          &scope.end);
    for (const lltok_syntax *syntax = read_entity(self->document, scope.start, LLTOK_ALL_BUT_GAPS);
         syntax && syntax->entity->offset < scope.end;
         syntax = walk_entities(self->request, syntax, LLTOK_ALL_BUT_GAPS)) {
        for (uint32_t name = 0; name < syntax->name_count; name++) {
            uint32_t token = syntax->name_token[name];
            uint64_t number = 0;
            if (syntax->entity->token_kind[token] != LLTOK_KIND_GLOBAL_ID ||
                lltok_value_id(LLTOK_KIND_GLOBAL_ID, token_text(syntax->entity, token),
                               token_length(syntax->entity, token), &number) ||
                number <= freed)
                continue;
            char digits[24];
            snprintf(digits, sizeof digits, "%llu", (unsigned long long)number - 1);
            add_edit(self, span_of_token(syntax->entity, token), "@", digits, "");
        }
    }
}

static void rename_entity(struct renaming *self) {
    uint32_t other = 0;
    must_work(lltok_find_kind_of_name(self->document->module, self->definition.offset,
                                      self->spelled.data, self->spelled.size, &other));
    if (other) {
        refuse(self->request, REQUEST_FAILED, "this module already has a %s", self->spelled.data);
        return;
    }
    bool is_quoted = false;
    if (self->definition.token_kind == LLTOK_KIND_GLOBAL_NAME)
        must_work(lltok_is_named_in_string(self->document->module, self->definition.offset,
                                           self->old_name.data, self->old_name.size, &is_quoted));
    if (is_quoted) {
        refuse(self->request, REQUEST_FAILED,
               "assembly or an attribute has this name in a string; change it there first");
        return;
    }
    struct buffer places = collect_references(self->request, self->definition.offset);
    for (size_t i = 0; i < ITEM_COUNT(lltok_place, places); i++) {
        lltok_place place = ITEMS(lltok_place, places)[i];
        bool is_bare = place.token_kind == LLTOK_WORD_comdat;
        add_edit(self, span_of_place(place), is_bare ? "comdat(" : "", self->spelled.data,
                 is_bare ? ")" : "");
    }
    buffer_free(&places);
    if (self->sigil == '@')
        keep_comdat(self);
    if (self->definition.token_kind == LLTOK_KIND_GLOBAL_ID)
        renumber_later_globals(self);
}

// Requests.

static bool is_llvms_own(char sigil, const char *name) {
    return sigil == '@' && strncmp(name, "llvm.", strlen("llvm.")) == 0;
}

/// Fills in the old name, or else refuses the request.
static bool find_subject(struct renaming *self) {
    struct request *request = self->request;
    if (self->document->may_be_stale)
        return refuse(request, REQUEST_FAILED,
                      "a change to this file may be lost; close it and open it again");
    lltok_place definition = self->definition =
        find_place(self->document, lltok_module_find_definition, request->offset);
    if (!definition.role)
        return refuse(request, REQUEST_FAILED, "there is no name here that the module defines");
    const char *text = text_of_span(self->document, span_of_place(definition));
    const lltok_syntax *holder = read_holder(self->document, definition);
    self->sigil = (char)(definition.local == LLTOK_NONE ? *text : '%');
    if (definition.length > 0)
        must(append_name(&self->old_name, definition.token_kind, text, (size_t)definition.length));
    else
        put_number(&self->old_name, lltok_syntax_local_number(holder, definition.local));
    if (definition.entity_kind == LLTOK_ENTITY_NAMED_METADATA ||
        is_llvms_own(self->sigil, as_string(&self->old_name)))
        return refuse(request, REQUEST_FAILED, "this name tells LLVM what it stands for");
    // Different names may have got the same stand-in.
    if (has_stand_in(as_string(&self->old_name)))
        return refuse(request, REQUEST_FAILED, "this name has characters that are not Unicode");
    if (self->old_name.size == 0 && definition.local == LLTOK_NONE)
        return refuse(request, REQUEST_FAILED, "an empty name cannot be renamed");
    return true;
}

json_t *prepare_rename(struct request *request) {
    struct renaming self = {.request = request, .document = request->document};
    lltok_place name = find_place(self.document, lltok_module_find_name, request->offset);
    json_t *result =
        name.role && find_subject(&self)
            ? json_pack("{so so}", "range", range_of(self.document, span_of_place(name)),
                        "placeholder", json_of_text(self.old_name.data, self.old_name.size))
            : NULL;
    buffer_free(&self.old_name);
    return result;
}

/// Why the name will not do, or NULL.
static const char *fault_of(const struct new_name *name, char sigil) {
    if (name->bytes.size == 0 || strlen(name->bytes.data) < name->bytes.size)
        return "a name cannot be empty, or hold a NUL byte";
    if (sigil == '!' || sigil == '#' || sigil == '^')
        return name->is_number && strtoull(name->bytes.data, NULL, 10) <= INT32_MAX
                   ? NULL
                   : "this can only be given another number, up to 2147483647";
    if (name->is_number)
        return "numbers follow from the order of the text; put it in quotes to make it a name";
    return is_llvms_own(sigil, name->bytes.data) ? "names that start with llvm. are LLVM's own"
                                                 : NULL;
}

static int by_place(const void *left, const void *right) {
    const struct edit *a = left, *b = right;
    return a->span.start != b->span.start
               ? (a->span.start > b->span.start) - (a->span.start < b->span.start)
               : (a->order > b->order) - (a->order < b->order);
}

/// Frees the edits.
static json_t *workspace_edit_of(struct renaming *self) {
    struct edit *edits = ITEMS(struct edit, self->edits);
    size_t count = ITEM_COUNT(struct edit, self->edits);
    if (count > 0)
        qsort(edits, count, sizeof *edits, by_place);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list,
                              json_pack("{so so}", "range", range_of(self->document, edits[i].span),
                                        "newText", edits[i].text));
    buffer_free(&self->edits);
    return json_pack("{s{so}}", "changes", json_string_value(self->document->uri), list);
}

static void rename_to(struct renaming *self, const json_t *typed) {
    const lltok_place *definition = &self->definition;
    bool is_local = definition->local != LLTOK_NONE;
    bool is_block =
        is_local && read_holder(self->document, *definition)->local_kind[definition->local] ==
                        LLTOK_LOCAL_BLOCK;
    struct new_name name =
        read_new_name(json_string_value(typed), json_string_length(typed), self->sigil, is_block);
    bool was_number = definition->length == 0 || is_numbered(definition->token_kind);
    bool is_same = name.is_number == was_number && name.bytes.size == self->old_name.size &&
                   strcmp(name.bytes.data, as_string(&self->old_name)) == 0;
    const char *fault = is_same ? NULL : fault_of(&name, self->sigil);
    put(&self->spelled, &self->sigil, 1);
    put_spelled(&self->spelled, &name);
    as_string(&self->spelled);
    if (fault)
        refuse(self->request, REQUEST_FAILED, "%s", fault);
    else if (!is_same && is_local)
        rename_local(self, &name);
    else if (!is_same)
        rename_entity(self);
    buffer_free(&name.bytes);
}

json_t *rename_name(struct request *request) {
    struct renaming self = {.request = request, .document = request->document};
    const json_t *typed = json_object_get(request->params, "newName");
    if (!json_is_string(typed))
        return refuse(request, INVALID_PARAMS, "the parameters have no newName");
    if (find_subject(&self))
        rename_to(&self, typed);
    buffer_free(&self.old_name);
    buffer_free(&self.spelled);
    return workspace_edit_of(&self);
}
