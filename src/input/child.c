#include "input/child.h"

#include "support/must.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

enum { CHANNEL_COUNT = 3 };

struct child {
    struct stream stream;
    const char *program;
    pid_t process;
    struct pollfd channels[CHANNEL_COUNT]; ///< By the child's descriptor; -1 once closed.
    struct block unsent;
    struct buffer complaint;
    char block[FILE_BLOCK_SIZE];
};

static void close_channel(struct child *self, int channel) {
    if (self->channels[channel].fd >= 0)
        close(self->channels[channel].fd);
    self->channels[channel].fd = -1;
}

static void send_input(struct child *self) {
    if (self->unsent.size == 0)
        self->unsent = stream_take(self->stream.below, SIZE_MAX);
    ssize_t sent = send(self->channels[STDIN_FILENO].fd, self->unsent.data, self->unsent.size,
                        MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent > 0)
        self->unsent = (struct block){self->unsent.data + sent, self->unsent.size - (size_t)sent};
    else if (sent == 0 || errno != EAGAIN)
        close_channel(self, STDIN_FILENO);
}

static size_t receive(struct child *self, int channel) {
    if (!self->channels[channel].revents)
        return 0;
    ssize_t size = read(self->channels[channel].fd, self->block, sizeof self->block);
    if (size <= 0)
        close_channel(self, channel);
    return size > 0 ? (size_t)size : 0;
}

static struct block finish(struct child *self) {
    struct stream *stream = &self->stream;
    close_channel(self, STDIN_FILENO);
    int status = 0;
    waitpid(self->process, &status, 0);
    self->process = 0;
    if (stream->below->fault[0])
        return stream_fail(stream, "%s", stream->below->fault);
    if (WIFSIGNALED(status))
        return stream_fail(stream, "%s was killed by signal %d", self->program, WTERMSIG(status));
    if (WEXITSTATUS(status) == 0)
        return (struct block){"", 0};
    const char *complaint = as_string(&self->complaint);
    return stream_fail(stream, "%s failed with status %d%s%.*s", self->program, WEXITSTATUS(status),
                       *complaint ? ": " : "", (int)strcspn(complaint, "\n"), complaint);
}

/// Serves all three channels at once, so that neither side can block the other.
static struct block read_child(struct stream *stream) {
    struct child *self = (struct child *)stream;
    while (self->channels[STDOUT_FILENO].fd >= 0 || self->channels[STDERR_FILENO].fd >= 0) {
        if (poll(self->channels, CHANNEL_COUNT, -1) < 0)
            return stream_fail(stream, "%s: %s", self->program, strerror(errno));
        if (self->channels[STDIN_FILENO].revents)
            send_input(self);
        size_t size = receive(self, STDERR_FILENO);
        put(&self->complaint, self->block, min_size(size, FAULT_SIZE - self->complaint.size));
        size = receive(self, STDOUT_FILENO);
        if (size > 0)
            return (struct block){self->block, size};
    }
    return finish(self);
}

static void release_child(struct stream *stream) {
    struct child *self = (struct child *)stream;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        close_channel(self, channel);
    if (self->process > 0) {
        kill(self->process, SIGKILL);
        waitpid(self->process, NULL, 0);
    }
    buffer_free(&self->complaint);
}

/// Returns an errno. Standard input is a socket, which can be written without risk of SIGPIPE.
static int spawn(struct child *self, const char *argument) {
    // Another thread's child must not inherit a channel before it is marked close-on-exec.
    static pthread_mutex_t spawning = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&spawning);
    posix_spawn_file_actions_t actions;
    must(posix_spawn_file_actions_init(&actions) == 0);
    int child_ends[CHANNEL_COUNT];
    int opened = 0;
    for (int ends[2]; opened < CHANNEL_COUNT; opened++) {
        bool is_input = opened == STDIN_FILENO;
        if ((is_input ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0)
            break;
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        self->channels[opened] = (struct pollfd){ends[0], is_input ? POLLOUT : POLLIN, 0};
        child_ends[opened] = ends[1];
        must(posix_spawn_file_actions_adddup2(&actions, ends[1], opened) == 0);
    }
    char *arguments[] = {(char *)self->program, (char *)argument, NULL};
    int error = opened < CHANNEL_COUNT ? errno
                                       : posix_spawnp(&self->process, self->program, &actions, NULL,
                                                      arguments, environ);
    while (opened > 0)
        close(child_ends[--opened]);
    posix_spawn_file_actions_destroy(&actions);
    pthread_mutex_unlock(&spawning);
    return error;
}

struct stream *child_stream(struct stream *below, const char *program, const char *argument) {
    struct child *self = must_allocate(sizeof *self);
    self->stream = (struct stream){.produce = read_child, .release = release_child, .below = below};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        self->channels[channel].fd = -1;
    self->program = program;
    int error = spawn(self, argument);
    if (error) {
        self->process = 0;
        stream_fail(&self->stream, "cannot run %s: %s", program, strerror(error));
    }
    return &self->stream;
}
