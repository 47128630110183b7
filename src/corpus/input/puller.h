// Reads inputs on threads of its own, for a caller who pulls the results.
//
//     threads --commit()--> puller_send() --> [ a queue of a few MiB ] --> puller_next()
//     the walk <------------ the inputs of a requested path <------------- puller_supply()
//
// The threads wait while the queue is full, so memory does not grow with a slow caller. They block
// all signals. The caller's functions are for one thread at a time.
#ifndef LLTOK_CORPUS_INPUT_PULLER_H
#define LLTOK_CORPUS_INPUT_PULLER_H

#include "corpus/input/input.h"
#include "support/buffer.h"

/// Results of less than this wait a little for more to join them.
enum { WORTH_PULLING = 256 << 10 };

enum message_kind {
    MESSAGE_RESULTS,
    MESSAGE_FAULT,
    MESSAGE_WARNING,
    /// Asks for the inputs that `name` stands for, or for more of them if it is empty. It must be
    /// answered with puller_supply(). It overtakes all other messages.
    MESSAGE_REQUEST,
};

/// Whoever has pulled one frees its results, and the message itself with free().
struct message {
    struct message *next;
    enum message_kind kind;
    void *results;
    size_t size;
    const char *cause;
    char name[];
};

struct puller;

struct pull_job {
    struct input_job job;     ///< Its strings must outlast the puller, which is its reporter.
    struct consumer consumer; ///< Its commit() calls puller_send().
    void (*free_results)(void *results);
    /// Gets the consumer's context after the last input, and may send more results. May be NULL.
    void (*finish)(void *context);
    bool (*is_requested)(const char *path); ///< May be NULL.
};

/// Nothing is read before the first call of puller_next(). NULL, with errno set, on failure.
struct puller *puller_new(const struct pull_job *job);

/// Cancels the reading, and waits until its threads have ended. NULL is allowed.
void puller_free(struct puller *self);

/// Stores the next message and returns LLTOK_OK. Otherwise it returns LLTOK_NEED_INPUT if none came
/// in time, LLTOK_END after the last, or the failure that ended the reading.
lltok_status puller_next(struct puller *self, long milliseconds, struct message **message);

/// Answers a request with some of its inputs, and takes that buffer of struct found_path over.
void puller_supply(struct puller *self, struct buffer *inputs, bool are_last);

/// Valid after LLTOK_END.
struct input_outcome puller_outcome(const struct puller *self);

// For the consumer.

struct halt *puller_halt(struct puller *self);

/// Takes the results over, which hold `size` bytes.
void puller_send(struct puller *self, void *results, size_t size);

/// Takes back the results that were sent last, to add to them. NULL unless they are still last in
/// the queue and not yet worth pulling.
void *puller_take_back(struct puller *self);

void puller_tell(struct puller *self, enum message_kind kind, const char *name, const char *cause);

#endif
