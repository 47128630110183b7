#include "text.h"

#include "corpus/input/aliases.h"
#include "corpus/input/pipeline.h"

#include <pthread.h>

enum { MAX_TOKEN_SIZE = 1 << 30 };

struct text_reader {
    struct pipeline pipeline; ///< First, so that each converts to the other.
    struct damage damage;
};

/// Making a scanner takes longer than scanning a small text, so the last one is kept for the next.
static struct spare {
    lltok_scanner *scanner;
    lltok_batch *batch;
    lltok_edition edition;
} spare;
static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;

/// Nobody waits for the lock, so a fork() while it is held does no harm.
static void swap_with_spare(struct pipeline *pipeline, lltok_edition edition) {
    if (pthread_mutex_trylock(&spare_lock) != 0)
        return;
    if (pipeline->scanner || spare.edition == edition) {
        const struct spare kept = spare;
        spare = (struct spare){pipeline->scanner, pipeline->batch, edition};
        pipeline->scanner = kept.scanner;
        pipeline->batch = kept.batch;
    }
    pthread_mutex_unlock(&spare_lock);
}

static lltok_status keep_damage(struct pipeline *pipeline, struct damage damage) {
    ((struct text_reader *)pipeline)->damage = damage;
    return LLTOK_OK;
}

static lltok_status feed(struct pipeline *pipeline, lltok_edition edition, const char *text,
                         size_t size) {
    struct halt halt = HALT_THAT_WAITS;
    const struct input_job job = {
        .inputs.halt = &halt, .edition = edition, .max_token_size = MAX_TOKEN_SIZE};
    if (lltok_kind_limit(edition) == 0)
        return LLTOK_ERROR_EDITION;
    if (!pipeline_open(pipeline, &job))
        return LLTOK_ERROR_MEMORY;
    const bool is_log =
        pipeline->consumer->reading == READ_AS_LOG || lltok_needs_log_filter(text, size);
    struct aliases *aliases =
        pipeline->consumer->wants_aliases
            ? read_aliases(&job, pipeline->consumer, (struct whole_text){text, -1, size, is_log})
            : NULL;
    const struct slice slice = {.bytes = text,
                                .size = size,
                                .first = true,
                                .last = true,
                                .needs_log_filter = is_log,
                                .name = "",
                                .cells = "",
                                .aliases = aliases};
    const lltok_status status = is_halted(&halt) ? halt.status : pipeline_feed(pipeline, &slice);
    release_aliases(aliases);
    return status;
}

PyObject *raise_at(const lltok_batch *place, lltok_status status) {
    if (status != LLTOK_ERROR_TOO_LONG)
        return raise_status(status);
    return PyErr_Format(PyExc_ValueError, "line %llu, column %llu: %s",
                        (unsigned long long)place->line, (unsigned long long)place->column,
                        lltok_status_message(status));
}

/// Raises a failure, or warns of damage. The warning's level points at whoever called the package.
static bool report(const struct text_reader *self, lltok_status status) {
    if (status == LLTOK_ERROR_MEMORY || status == LLTOK_ERROR_TOO_LONG)
        return raise_at(self->pipeline.batch, status);
    if (status < 0)
        return PyErr_Format(PyExc_ValueError, "%s", pipeline_cause(&self->pipeline, status));
    if (!self->damage.cause)
        return true;
    char text[DAMAGE_WARNING_SIZE];
    lltok_describe_damage(self->damage, text);
    return PyErr_WarnEx(PyExc_UserWarning, text, 2) == 0;
}

bool read_text(lltok_edition edition, PyObject *bytes, const struct consumer *consumer) {
    enum { SMALL_TEXT = 1 << 20 };
    const char *text = PyBytes_AsString(bytes);
    const size_t size = (size_t)PyBytes_Size(bytes);
    struct text_reader self = {
        .pipeline = {.consumer = consumer, .state = consumer->context, .on_damage = keep_damage}};
    struct pipeline *pipeline = &self.pipeline;
    swap_with_spare(pipeline, edition);
    PyThreadState *thread = PyEval_SaveThread();
    const lltok_status status = feed(pipeline, edition, text, size);
    PyEval_RestoreThread(thread);
    const bool succeeded = report(&self, status);
    if (succeeded && size <= SMALL_TEXT) // Otherwise the batch may hold a copy of a long token.
        swap_with_spare(pipeline, edition);
    pipeline_close(pipeline);
    return succeeded;
}
