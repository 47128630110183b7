// The matches of patterns in a module.
#include "arguments.h"
#include "row_list.h"
#include "text.h"

struct search {
    struct buffer patterns;
    struct name_set functions;
    lltok_syntax *syntax;
    struct match_lister matches;
    struct row_list rows;
    struct buffer why_given_up, warning;
};

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context;
    ((struct search *)state)->matches.aliases = stretch->aliases;
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct search *self = state;
    if (!entity->defined || self->why_given_up.size > 0 ||
        (name_set_has_sigil(&self->functions, '@') &&
         !name_set_has(&self->functions, '@', entity->name, entity->name_size)))
        return LLTOK_OK;
    lltok_status status =
        find_matches(&self->matches, ITEMS(struct labelled_pattern, self->patterns),
                     ITEM_COUNT(struct labelled_pattern, self->patterns), entity, &self->syntax);
    for (size_t i = 0; i < self->matches.count; i++)
        if (!fill_match(&self->matches, NULL, i) || !row_list_add(&self->rows, self->matches.cells))
            return LLTOK_ERROR_MEMORY;
    if (self->matches.given_up && !append_why_given_up(&self->why_given_up, &self->matches))
        return LLTOK_ERROR_MEMORY;
    const struct buffer *warning = &self->matches.warning;
    if (self->warning.size == 0 && warning->size > 0 &&
        !buffer_append(&self->warning, warning->data, warning->size + 1))
        return LLTOK_ERROR_MEMORY;
    return status;
}

static bool search_text(struct search *self, lltok_edition edition, PyObject *bytes) {
    struct interner callees = {0};
    if (!list_callee_needles(ITEMS(struct labelled_pattern, self->patterns),
                             ITEM_COUNT(struct labelled_pattern, self->patterns), &callees))
        PyErr_NoMemory();
    const struct consumer consumer = {.context = self,
                                      .cuts = CUT_AT_ENTITIES,
                                      .reading = READ_FILTERED,
                                      .entity_kinds = BODIES,
                                      .wants_aliases = interned_count(&callees) > 0,
                                      .alias_needles = &callees,
                                      .begin = begin,
                                      .take_entity = take_entity};
    const bool succeeded = !PyErr_Occurred() && read_text(edition, bytes, &consumer);
    interner_free(&callees);
    return succeeded &&
           (self->warning.size == 0 || PyErr_WarnEx(PyExc_UserWarning, self->warning.data, 2) == 0);
}

PyObject *native_grep(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL, *patterns = NULL, *functions = NULL, *rows = NULL;
    int edition = 0;
    if (!PyArg_ParseTuple(arguments, "SiO!O!", &bytes, &edition, &PyTuple_Type, &patterns,
                          &PyTuple_Type, &functions))
        return NULL;
    struct search search = {.rows = {.fields = MATCH_FIELDS,
                                     .field_count = MATCH_FIELD_COUNT,
                                     .shown = USUAL_MATCH_FIELDS & ~(1 << MATCH_FILE)}};
    if (compile_patterns(patterns, &search.patterns) &&
        list_functions(functions, &search.functions) &&
        search_text(&search, (lltok_edition)edition, bytes) &&
        (search.why_given_up.size > 0 || warn_of_unmatched(&search.functions, "definition")))
        rows = search.why_given_up.size > 0
                   ? PyErr_Format(PyExc_ValueError, "%s", search.why_given_up.data)
                   : row_list_to_dicts(&search.rows);
    free_patterns(&search.patterns);
    name_set_free(&search.functions);
    lltok_syntax_free(search.syntax);
    match_lister_free(&search.matches);
    buffer_free(&search.rows.bytes);
    buffer_free(&search.why_given_up);
    buffer_free(&search.warning);
    return rows;
}
