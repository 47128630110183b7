// The symbols of all modules: the open documents, and the `.ll` files in the workspace's folders.
//
// Files are read when a request first needs them, and again when they have changed. Only their
// symbols are kept.
#include "corpus/input/halt.h"
#include "corpus/input/walk.h"
#include "lsp/server.h"
#include "lsp/uri.h"
#include "tools/demangle/demangle.h"

#include <errno.h>
#include <strings.h>

enum { MOST_SYMBOLS_SENT = 2000 };
static const char SUFFIX[] = ".ll";

struct symbol {
    size_t name, spelled, demangled; ///< In the list's strings. The last may be empty.
    struct point start, end;         ///< Of the name.
    uint32_t kind;
    bool defined;
    bool is_exported; ///< Another module can link to it.
};

struct symbol_list {
    struct buffer symbols, strings;
};

struct stored_file {
    char *path;
    struct stat facts;
    struct symbol_list *symbols;
};

static void free_symbols(struct symbol_list *list) {
    if (list) {
        buffer_free(&list->symbols);
        buffer_free(&list->strings);
    }
    free(list);
}

void forget_symbols(struct document *document) {
    free_symbols(document->symbols);
    document->symbols = NULL;
}

static size_t add_string(struct symbol_list *list, const char *text, size_t size) {
    size_t start = list->strings.size;
    put(&list->strings, text, size);
    put(&list->strings, "", 1);
    return start;
}

static bool is_exported(const lltok_entity *entity) {
    return entity->kind <= LLTOK_SYMBOL_IFUNC && entity->defined && !entity->numbered &&
           entity->linkage != LLTOK_WORD_internal && entity->linkage != LLTOK_WORD_private;
}

static struct symbol_list *list_symbols(const struct document *document) {
    struct symbol_list *list = must_allocate(sizeof *list);
    struct buffer demangled = {0};
    for (const lltok_syntax *syntax = read_entity(document, 0, SYMBOL_KINDS); syntax;
         syntax = read_entity(document, end_of_entity(syntax->entity), SYMBOL_KINDS)) {
        const lltok_entity *entity = syntax->entity;
        uint32_t own = find_name_token(syntax, LLTOK_NAME_OWN);
        if (own == LLTOK_NONE)
            continue;
        struct span span = span_of_token(entity, own);
        struct symbol symbol = {.start = point_at(document, span.start),
                                .end = point_at(document, span.end),
                                .kind = entity->kind,
                                .defined = entity->defined,
                                .is_exported = is_exported(entity)};
        if (!demangle(&demangled, entity->name, entity->name_size, DEMANGLED_WHOLE))
            demangled.size = 0;
        symbol.name = add_string(list, entity->name, entity->name_size);
        symbol.spelled = add_string(list, text_of_span(document, span), span.end - span.start);
        symbol.demangled = add_string(list, demangled.data, demangled.size);
        put(&list->symbols, &symbol, sizeof symbol);
    }
    buffer_free(&demangled);
    return list;
}

// Files.

/// Returns why it failed, or NULL.
static const char *read_into(lltok_module *module, const char *path) {
    enum { STEP = 1 << 16 };
    FILE *file = fopen(path, "rbe");
    if (!file)
        return strerror(errno);
    struct buffer text = {0};
    while (!feof(file) && !ferror(file))
        text.size += fread(room(&text, STEP), 1, STEP, file);
    const char *cause = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    // Editors do not count a byte order mark.
    size_t mark = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    lltok_status status =
        cause ? LLTOK_OK : lltok_module_edit(module, 0, 0, text.data + mark, text.size - mark);
    buffer_free(&text);
    return status ? lltok_status_message(status) : cause;
}

static void read_file(const struct server *server, struct stored_file *file) {
    struct document document = {.module = new_module(server),
                                .column_unit = server->client.column_unit};
    const char *cause = read_into(document.module, file->path);
    if (cause)
        tell_user(MESSAGE_WARNING, "%s: %s; its symbols are left out", file->path, cause);
    file->symbols = list_symbols(&document);
    lltok_module_free(document.module);
}

static bool is_unchanged(const struct stat *before, const struct stat *now) {
    return before->st_ino == now->st_ino && before->st_size == now->st_size &&
           before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
           before->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const struct stored_file *)left)->path,
                  ((const struct stored_file *)right)->path);
}

static void free_files(struct buffer *files) {
    for (size_t i = 0; i < ITEM_COUNT(struct stored_file, *files); i++) {
        free(ITEMS(struct stored_file, *files)[i].path);
        free_symbols(ITEMS(struct stored_file, *files)[i].symbols);
    }
    buffer_free(files);
}

static bool is_open(const struct server *server, const char *path) {
    char *resolved = realpath(path, NULL);
    const struct document *document = server->documents;
    while (document && !(resolved && document->path && strcmp(resolved, document->path) == 0))
        document = document->next;
    free(resolved);
    return document;
}

/// Takes over the symbols that are known of the file, if they still hold.
static void add_file(struct buffer *files, const struct server *server, const char *path) {
    struct stored_file file = {.path = (char *)path};
    if (stat(path, &file.facts) != 0 || !S_ISREG(file.facts.st_mode) || is_open(server, path))
        return;
    const struct buffer *known = &server->stored_files;
    struct stored_file *old =
        known->size > 0 ? bsearch(&file, known->data, ITEM_COUNT(struct stored_file, *known),
                                  sizeof file, by_path)
                        : NULL;
    if (old && is_unchanged(&old->facts, &file.facts)) {
        file.symbols = old->symbols;
        old->symbols = NULL;
    }
    file.path = must_copy(path);
    put(files, &file, sizeof file);
}

/// The walk also finds compressed files and archives, which an editor could not show.
static bool has_suffix(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, SUFFIX) == 0;
}

/// Makes the server's files those that the folders have now, in the order of their paths.
static void list_files(struct request *request) {
    struct server *server = request->server;
    struct halt halt = HALT_THAT_WAITS;
    struct buffer paths = {0}, files = {0};
    for (void *folder = json_object_iter(server->folders); folder;
         folder = json_object_iter_next(server->folders, folder))
        put(&paths, &(const char *){json_object_iter_key(folder)}, sizeof(char *));
    put(&paths, &(const char *){NULL}, sizeof(char *));
    struct input_options options = {.paths = ITEMS(const char *, paths),
                                    .suffixes = (const char *[]){SUFFIX, NULL},
                                    .halt = &halt};
    struct walk *walk = walk_new(&options);
    must(walk != NULL);
    for (struct found_path found; !should_stop(request, 256) && walk_next(walk, &found);
         found_path_free(&found)) {
        if (found.error)
            tell_user(MESSAGE_WARNING, "%s: %s", found.path, strerror(found.error));
        else if (has_suffix(found.path))
            add_file(&files, server, found.path);
    }
    must(!is_halted(&halt));
    walk_free(walk);
    buffer_free(&paths);
    if (files.size > 0)
        qsort(files.data, ITEM_COUNT(struct stored_file, files), sizeof(struct stored_file),
              by_path);
    free_files(&server->stored_files);
    server->stored_files = files;
}

void free_workspace(struct server *server) {
    free_files(&server->stored_files);
    json_decref(server->folders);
}

static void set_folder(struct server *server, const json_t *uri, bool is_there) {
    char *path = path_of_uri(uri);
    if (path && is_there)
        json_object_set_new_nocheck(server->folders, path, json_true());
    else if (path)
        json_object_del(server->folders, path);
    free(path);
}

void add_workspace_folder(struct server *server, const json_t *uri) {
    set_folder(server, uri, true);
}

json_t *change_workspace_folders(struct request *request) {
    const json_t *event = json_object_get(request->params, "event");
    for (int adds = 0; adds <= 1; adds++) {
        const json_t *folders = json_object_get(event, adds ? "added" : "removed");
        for (size_t i = 0; i < json_array_size(folders); i++)
            set_folder(request->server, json_object_get(json_array_get(folders, i), "uri"), adds);
    }
    return NULL;
}

// Searching.

struct query {
    struct request *request;
    const char *text;
    /// Appends the symbol to `best` or `others` if it matches.
    void (*consider)(struct query *query, const struct symbol *symbol, const char *strings,
                     json_t *uri);
    json_t *best, *others;
};

/// It takes over the URI.
static void search_list(struct query *query, const struct symbol_list *list, json_t *uri) {
    for (size_t i = 0; i < ITEM_COUNT(struct symbol, list->symbols); i++)
        query->consider(query, &ITEMS(struct symbol, list->symbols)[i], list->strings.data, uri);
    json_decref(uri);
}

static json_t *search_workspace(struct query *query) {
    struct server *server = query->request->server;
    query->best = json_array();
    query->others = json_array();
    for (struct document *document = server->documents; document; document = document->next) {
        if (!document->symbols)
            document->symbols = list_symbols(document);
        search_list(query, document->symbols, json_incref(document->uri));
    }
    list_files(query->request);
    struct stored_file *files = ITEMS(struct stored_file, server->stored_files);
    for (size_t i = 0; i < ITEM_COUNT(struct stored_file, server->stored_files); i++) {
        if (i > 0 && by_path(&files[i - 1], &files[i]) == 0)
            continue; // One folder is inside another.
        if (should_stop(query->request, files[i].symbols ? 0 : (uint64_t)files[i].facts.st_size))
            break;
        if (!files[i].symbols)
            read_file(server, &files[i]);
        search_list(query, files[i].symbols, uri_of_path(files[i].path));
    }
    json_array_extend(query->best, query->others);
    json_decref(query->others);
    return query->best;
}

static json_t *location_of_symbol(const struct symbol *symbol, json_t *uri) {
    return json_pack("{sO so}", "uri", uri, "range", range_between(symbol->start, symbol->end));
}

static void consider_definition(struct query *query, const struct symbol *symbol,
                                const char *strings, json_t *uri) {
    if (symbol->is_exported && strcmp(strings + symbol->name, query->text) == 0)
        json_array_append_new(query->best, location_of_symbol(symbol, uri));
}

json_t *find_definitions_elsewhere(struct request *request, const lltok_entity *declaration) {
    if (declaration->numbered)
        return NULL;
    char *name = must_copy(declaration->name);
    json_t *found =
        search_workspace(&(struct query){request, name, consider_definition, NULL, NULL});
    free(name);
    return found;
}

static void consider_match(struct query *query, const struct symbol *symbol, const char *strings,
                           json_t *uri) {
    const char *name = strings + symbol->name, *spelled = strings + symbol->spelled;
    const char *demangled = strings + symbol->demangled;
    bool is_exact = strcmp(name, query->text) == 0 || strcmp(spelled, query->text) == 0;
    json_t *list = is_exact && symbol->defined ? query->best : query->others;
    if (json_array_size(list) == MOST_SYMBOLS_SENT ||
        !(strcasestr(name, query->text) || strcasestr(spelled, query->text) ||
          strcasestr(demangled, query->text)))
        return;
    json_array_append_new(
        list, json_pack("{so si so so*}", "name", json_of_text(spelled, strlen(spelled)), "kind",
                        symbol_kind_of(&query->request->server->client, symbol->kind), "location",
                        location_of_symbol(symbol, uri), "containerName",
                        *demangled ? json_of_text(demangled, strlen(demangled)) : NULL));
}

json_t *list_workspace_symbols(struct request *request) {
    const char *text = json_string_value(json_object_get(request->params, "query"));
    return text ? search_workspace(&(struct query){request, text, consider_match, NULL, NULL})
                : refuse(request, INVALID_PARAMS, "the parameters have no query");
}
