// The runs of passes in a log.
#include "arguments.h"
#include "row_list.h"
#include "text.h"

#include "corpus/tables/passes.h"

struct following {
    struct follower *follower;
    struct name_set functions;
    bool blames;
    struct row_list rows;
};

static bool wants(void *context, const struct function_name *function) {
    const struct name_set *names = &((struct following *)context)->functions;
    return !name_set_has_sigil(names, '@') ||
           name_set_has(names, '@', function->words.data, function->words.size);
}

static lltok_status report(void *context, const struct outcome *outcome) {
    struct following *self = context;
    if ((!outcome->function && name_set_has_sigil(&self->functions, '@')) ||
        (self->blames && !is_to_blame(outcome)))
        return LLTOK_OK;
    struct cell cells[RUN_FIELD_COUNT];
    fill_run(cells, outcome, self->blames);
    const struct copy *copy = outcome->after.copy;
    bool has_news = copy && (outcome->verdict.changed || outcome->is_first);
    cells[RUN_TEXT] = has_news ? cell_of(copy->text.data, copy->text.size) : NO_CELL;
    return row_list_add(&self->rows, cells) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)context;
    if (stretch->banner) // A failure comes back with the next entity, or at the end.
        follow_banner(((struct following *)state)->follower, stretch->banner,
                      (struct place){"", stretch->line});
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    return follow_entity(((struct following *)state)->follower, entity);
}

/// False after raising an exception.
static bool check_omissions(const struct omissions *omissions) {
    struct omission_message messages[MOST_OMISSION_MESSAGES];
    const size_t count = describe_omissions(omissions, messages);
    for (size_t i = 0; i < count && !PyErr_Occurred(); i++)
        if (messages[i].gravity == OMISSION_FAILS)
            PyErr_SetString(PyExc_ValueError, messages[i].text);
        else if (messages[i].gravity == OMISSION_WARNS)
            PyErr_WarnEx(PyExc_UserWarning, messages[i].text, 2);
    return !PyErr_Occurred();
}

static PyObject *follow(struct following *self, PyObject *bytes, struct listener listener) {
    if (!(self->follower = follower_new(listener)))
        return PyErr_NoMemory();
    const struct consumer consumer = {.context = self,
                                      .reading = READ_AS_LOG,
                                      .entity_kinds = UINT64_MAX,
                                      .begin = begin,
                                      .take_entity = take_entity};
    const bool is_read = read_text(listener.edition, bytes, &consumer);
    struct omissions omissions;
    lltok_status status = follower_finish(self->follower, &omissions);
    if (is_read && status != LLTOK_OK)
        return raise_status(status);
    return is_read && check_omissions(&omissions) && warn_of_unmatched(&self->functions, "function")
               ? row_list_to_dicts(&self->rows)
               : NULL;
}

PyObject *native_passes(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *bytes = NULL, *patterns = NULL, *functions = NULL, *rows = NULL;
    int edition = 0;
    if (!PyArg_ParseTuple(arguments, "SiO!O!", &bytes, &edition, &PyTuple_Type, &patterns,
                          &PyTuple_Type, &functions))
        return NULL;
    struct buffer compiled = {0};
    struct following self = {.rows = {.fields = RUN_FIELDS,
                                      .field_count = RUN_FIELD_COUNT,
                                      .shown = ALL_FIELDS & ~(1 << RUN_FILE | 1 << RUN_DEMANGLED)}};
    if (compile_patterns(patterns, &compiled) && list_functions(functions, &self.functions)) {
        self.blames = compiled.size > 0;
        rows = follow(
            &self, bytes,
            (struct listener){
                .context = &self,
                .wants = wants,
                .report = report,
                .edition = (lltok_edition)edition,
                .pattern = self.blames ? ITEMS(struct labelled_pattern, compiled)->pattern : NULL});
    }
    free_patterns(&compiled);
    name_set_free(&self.functions);
    buffer_free(&self.rows.bytes);
    return rows;
}
