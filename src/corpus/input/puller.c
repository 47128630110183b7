#include "corpus/input/puller.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

enum { MOST_QUEUED = 4 << 20, NANOSECONDS = 1000000000 };

/// Some of the inputs of a requested path.
struct supplied_inputs {
    struct buffer inputs; ///< Of struct found_path.
    size_t taken;
    bool is_last;
};

struct puller {
    struct supplier supplier; ///< First, so that each converts to the other.
    struct pull_job job;
    struct halt halt;
    pthread_t thread;
    bool started;
    struct supplied_inputs supplied; ///< Belongs to the walk.

    pthread_mutex_t lock;         ///< Guards the rest.
    pthread_cond_t for_caller;    ///< There may be something to pull.
    pthread_cond_t for_threads;   ///< There is room, an answer or a halt.
    struct message *first, *last; ///< The queue.
    struct message *before_last;  ///< NULL if there is none, or it is not known.
    size_t queued;                ///< In bytes.
    struct message *request;
    struct supplied_inputs answer;
    bool has_answer, ended;
    struct input_outcome outcome;
};

struct halt *puller_halt(struct puller *self) {
    return &self->halt;
}

struct input_outcome puller_outcome(const struct puller *self) {
    return self->outcome;
}

// The queue.

static struct message *new_message(struct puller *self, enum message_kind kind, const char *name,
                                   const char *cause) {
    size_t name_size = strlen(name) + 1, cause_size = strlen(cause) + 1;
    size_t size = sizeof(struct message) + name_size + cause_size;
    struct message *message = malloc(size);
    if (!allocated(&self->halt, message != NULL))
        return NULL;
    *message = (struct message){.kind = kind, .size = size};
    memcpy(message->name, name, name_size);
    message->cause = memcpy(message->name + name_size, cause, cause_size);
    return message;
}

static bool can_grow(const struct message *message) {
    return message->kind == MESSAGE_RESULTS && message->size < WORTH_PULLING && !message->next;
}

static void enqueue(struct puller *self, struct message *message) {
    pthread_mutex_lock(&self->lock);
    while (self->queued >= MOST_QUEUED && !is_halted(&self->halt))
        pthread_cond_wait(&self->for_threads, &self->lock);
    *(self->last ? &self->last->next : &self->first) = message;
    self->before_last = self->last;
    self->last = message;
    self->queued += message->size;
    bool can_be_pulled = !can_grow(self->first);
    pthread_mutex_unlock(&self->lock);
    if (can_be_pulled)
        pthread_cond_signal(&self->for_caller);
}

static struct message *dequeue(struct puller *self) {
    struct message *message = self->first;
    self->first = message->next;
    self->last = self->first ? self->last : NULL;
    self->before_last = self->before_last == message ? NULL : self->before_last;
    self->queued -= message->size;
    pthread_cond_broadcast(&self->for_threads);
    return message;
}

void puller_send(struct puller *self, void *results, size_t size) {
    struct message *message = new_message(self, MESSAGE_RESULTS, "", "");
    if (!message) {
        self->job.free_results(results);
        return;
    }
    message->results = results;
    message->size = size;
    enqueue(self, message);
}

void *puller_take_back(struct puller *self) {
    void *results = NULL;
    pthread_mutex_lock(&self->lock);
    struct message *message = self->last;
    if (message && can_grow(message) && (self->before_last || message == self->first)) {
        *(self->before_last ? &self->before_last->next : &self->first) = NULL;
        self->last = self->before_last;
        self->before_last = NULL;
        self->queued -= message->size;
        results = message->results;
        free(message);
    }
    pthread_mutex_unlock(&self->lock);
    return results;
}

void puller_tell(struct puller *self, enum message_kind kind, const char *name, const char *cause) {
    struct message *message = new_message(self, kind, name, cause);
    if (message)
        enqueue(self, message);
}

static void tell_of_fault(void *puller, const char *name, const char *cause) {
    puller_tell(puller, MESSAGE_FAULT, name, cause);
}

static void warn(void *puller, const char *name, const char *cause) {
    puller_tell(puller, MESSAGE_WARNING, name, cause);
}

// Requests.

static void free_supplied(struct supplied_inputs *supplied) {
    while (supplied->taken < ITEM_COUNT(struct found_path, supplied->inputs))
        found_path_free(&ITEMS(struct found_path, supplied->inputs)[supplied->taken++]);
    buffer_free(&supplied->inputs);
    *supplied = (struct supplied_inputs){0};
}

static void request(struct puller *self, const char *path) {
    struct message *message = new_message(self, MESSAGE_REQUEST, path, "");
    pthread_mutex_lock(&self->lock);
    self->request = message;
    pthread_cond_signal(&self->for_caller);
    pthread_mutex_unlock(&self->lock);
}

static bool claims(struct supplier *supplier, const char *path) {
    struct puller *self = (struct puller *)supplier;
    if (!self->job.is_requested(path))
        return false;
    free_supplied(&self->supplied);
    request(self, path);
    return true;
}

/// Asks for the next inputs at once, so that the caller prepares them while these are read.
static bool await_answer(struct puller *self) {
    free_supplied(&self->supplied);
    pthread_mutex_lock(&self->lock);
    while (!self->has_answer && !is_halted(&self->halt))
        pthread_cond_wait(&self->for_threads, &self->lock);
    self->supplied = self->answer;
    self->answer = (struct supplied_inputs){0};
    self->has_answer = false;
    pthread_mutex_unlock(&self->lock);
    if (is_halted(&self->halt))
        return false;
    if (!self->supplied.is_last)
        request(self, "");
    return true;
}

static bool next_supplied(struct supplier *supplier, struct found_path *found) {
    struct puller *self = (struct puller *)supplier;
    struct supplied_inputs *supplied = &self->supplied;
    while (supplied->taken == ITEM_COUNT(struct found_path, supplied->inputs))
        if (supplied->is_last || !await_answer(self))
            return false;
    *found = ITEMS(struct found_path, supplied->inputs)[supplied->taken++];
    return true;
}

void puller_supply(struct puller *self, struct buffer *inputs, bool are_last) {
    pthread_mutex_lock(&self->lock);
    free_supplied(&self->answer);
    self->answer = (struct supplied_inputs){.inputs = *inputs, .is_last = are_last};
    *inputs = (struct buffer){0};
    self->has_answer = true;
    pthread_cond_broadcast(&self->for_threads);
    pthread_mutex_unlock(&self->lock);
}

// The caller's side.

static void *run(void *puller) {
    struct puller *self = puller;
    struct input_outcome outcome = read_inputs(&self->job.job, &self->job.consumer);
    if (self->job.finish && !is_halted(&self->halt)) {
        self->job.finish(self->job.consumer.context);
        outcome.status = self->halt.status;
    }
    pthread_mutex_lock(&self->lock);
    self->outcome = outcome;
    self->ended = true;
    pthread_cond_signal(&self->for_caller);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static bool start(struct puller *self) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    self->started = pthread_create(&self->thread, NULL, run, self) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return self->started;
}

struct puller *puller_new(const struct pull_job *job) {
    struct puller *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (struct puller){.supplier = {claims, next_supplied},
                            .job = *job,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .for_caller = PTHREAD_COND_INITIALIZER,
                            .for_threads = PTHREAD_COND_INITIALIZER};
    if (!halt_open(&self->halt)) {
        free(self);
        return NULL;
    }
    self->job.job.reporter = (struct reporter){tell_of_fault, warn, self};
    self->job.job.inputs.halt = &self->halt;
    self->job.job.inputs.supplier = job->is_requested ? &self->supplier : NULL;
    // The process's locale is the caller's business. Where there is no C.UTF-8, it has to do.
    self->job.job.locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return self;
}

void puller_free(struct puller *self) {
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    halt_with(&self->halt, INPUT_CANCELLED);
    pthread_cond_broadcast(&self->for_threads);
    pthread_mutex_unlock(&self->lock);
    if (self->started)
        pthread_join(self->thread, NULL);
    while (self->first) {
        struct message *message = dequeue(self);
        if (message->results)
            self->job.free_results(message->results);
        free(message);
    }
    free(self->request);
    free_supplied(&self->supplied);
    free_supplied(&self->answer);
    if (self->job.job.locale)
        freelocale(self->job.job.locale);
    halt_close(&self->halt);
    free(self);
}

static struct timespec time_after(long milliseconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t nanoseconds = now.tv_nsec + (int64_t)milliseconds * (NANOSECONDS / 1000);
    return (struct timespec){now.tv_sec + nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};
}

lltok_status puller_next(struct puller *self, long milliseconds, struct message **message) {
    *message = NULL;
    if (!self->started && !start(self))
        return LLTOK_ERROR_MEMORY;
    struct timespec deadline = time_after(milliseconds);
    pthread_mutex_lock(&self->lock);
    while (!self->request && !self->ended && (!self->first || can_grow(self->first)) &&
           pthread_cond_timedwait(&self->for_caller, &self->lock, &deadline) != ETIMEDOUT)
        continue;
    lltok_status status = LLTOK_OK;
    if (self->request) {
        *message = self->request;
        self->request = NULL;
    } else if (self->first) {
        *message = dequeue(self);
    } else if (self->ended) {
        status = self->outcome.status == LLTOK_OK ? LLTOK_END : self->outcome.status;
    } else {
        status = LLTOK_NEED_INPUT;
    }
    pthread_mutex_unlock(&self->lock);
    return status;
}
