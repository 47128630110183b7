#include "corpus/input/child.h"

#include "support/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL_COUNT = 3 };

struct child {
    struct stream stream;
    const char *program;
    pid_t process;
    const struct halt *halt;
    /// By the child's descriptor, and -1 once closed. The halt's pipe comes after them.
    struct pollfd channels[CHANNEL_COUNT + 1];
    struct string_ref unsent;
    /// Of standard error: the line that is being read, the first, and those that are warnings.
    char line[FAULT_SIZE], complaint[FAULT_SIZE], warnings[4 * FAULT_SIZE];
    size_t line_size;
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
        self->unsent =
            (struct string_ref){self->unsent.data + sent, self->unsent.size - (size_t)sent};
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

/// llvm-dis may print pages of a verifier's findings before the line that sums them up.
static void end_error_line(struct child *self) {
    static const char LABEL[] = "warning: ";
    self->line[self->line_size] = '\0';
    self->line_size = 0;
    if (!self->complaint[0])
        memcpy(self->complaint, self->line, sizeof self->line);
    const char *label = strstr(self->line, LABEL);
    size_t used = strlen(self->warnings);
    if (label)
        snprintf(self->warnings + used, sizeof self->warnings - used, "%s: %s\n", self->program,
                 label + strlen(LABEL));
}

static void receive_errors(struct child *self) {
    size_t size = receive(self, STDERR_FILENO);
    for (size_t i = 0; i < size; i++) {
        if (self->block[i] == '\n')
            end_error_line(self);
        else if (self->line_size < sizeof self->line - 1)
            self->line[self->line_size++] = self->block[i];
    }
}

/// As waitpid(), but 0 once halted. A child may live on after it has closed its channels.
static pid_t wait_for_exit(const struct child *self, int *status) {
    pid_t ended = 0;
    do
        ended = waitpid(self->process, status, ends_waits(self->halt) ? WNOHANG : 0);
    while (ended < 0 ? errno == EINTR : ended == 0 && wait_unless_halted(self->halt, -1, 1));
    return ended;
}

static struct string_ref finish(struct child *self) {
    struct stream *stream = &self->stream;
    close_channel(self, STDIN_FILENO);
    int status = 0;
    pid_t ended = wait_for_exit(self, &status);
    if (ended == 0)
        return stream_fail(stream, HALTED);
    self->process = 0;
    if (stream->below->fault[0])
        return stream_fail(stream, "%s", stream->below->fault);
    if (WIFSIGNALED(status))
        return stream_fail(stream, "%s was killed by signal %d", self->program, WTERMSIG(status));
    end_error_line(self);
    const char *complaint = self->complaint;
    // A process that ignores SIGCHLD is told no status.
    if (ended < 0 && *complaint && !*self->warnings)
        return stream_fail(stream, "%s failed: %s", self->program, complaint);
    if (WEXITSTATUS(status) != 0)
        return stream_fail(stream, "%s failed with status %d%s%s", self->program,
                           WEXITSTATUS(status), *complaint ? ": " : "", complaint);
    if (*complaint && !*self->warnings)
        snprintf(self->warnings, sizeof self->warnings, "%s: %s\n", self->program, complaint);
    stream->warnings = self->warnings;
    return (struct string_ref){"", 0};
}

/// Serves all three channels at once, so that neither side can block the other.
static struct string_ref read_child(struct stream *stream) {
    struct child *self = (struct child *)stream;
    while (self->channels[STDOUT_FILENO].fd >= 0 || self->channels[STDERR_FILENO].fd >= 0) {
        int ready = poll(self->channels, COUNT_OF(self->channels), -1);
        if (is_halted(self->halt))
            return stream_fail(stream, HALTED);
        if (ready < 0 && errno != EINTR)
            return stream_fail(stream, "%s: %s", self->program, strerror(errno));
        if (ready < 0)
            continue;
        if (self->channels[STDIN_FILENO].revents)
            send_input(self);
        receive_errors(self);
        size_t size = receive(self, STDOUT_FILENO);
        if (size > 0)
            return (struct string_ref){self->block, size};
    }
    return finish(self);
}

static void release_child(struct stream *stream) {
    struct child *self = (struct child *)stream;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        close_channel(self, channel);
    if (self->process > 0) {
        kill(ends_waits(self->halt) ? -self->process : self->process, SIGKILL);
        while (waitpid(self->process, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
}

// Each of these returns 0 or an errno.

/// A child that can be halted gets a process group, so that what a script has started dies with it.
static int start(struct child *self, const char *argument,
                 const posix_spawn_file_actions_t *actions) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none); // This thread may have blocked them all.
    posix_spawnattr_setflags(&attributes, ends_waits(self->halt)
                                              ? POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP
                                              : POSIX_SPAWN_SETSIGMASK);
    char *arguments[] = {(char *)self->program, (char *)argument, NULL};
    error = posix_spawnp(&self->process, self->program, actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/// Standard input is a socket, which can be written without risk of SIGPIPE.
static int spawn(struct child *self, const char *argument) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    int child_ends[CHANNEL_COUNT];
    int opened = 0;
    for (int ends[2]; opened < CHANNEL_COUNT && !error; opened++) {
        bool is_input = opened == STDIN_FILENO;
        if ((is_input ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                      : pipe2(ends, O_CLOEXEC)) != 0) {
            error = errno;
            break;
        }
        self->channels[opened] = (struct pollfd){ends[0], is_input ? POLLOUT : POLLIN, 0};
        child_ends[opened] = ends[1];
        error = posix_spawn_file_actions_adddup2(&actions, ends[1], opened);
    }
    if (!error)
        error = start(self, argument, &actions);
    while (opened > 0)
        close(child_ends[--opened]);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

struct stream *child_stream(struct stream *below, const char *program, const char *argument,
                            const struct halt *halt) {
    struct child *self = stream_allocate(sizeof *self, below);
    if (!self)
        return NULL;
    self->stream.produce = read_child;
    self->stream.release = release_child;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        self->channels[channel].fd = -1;
    self->channels[CHANNEL_COUNT] = (struct pollfd){halt->wake[0], POLLIN, 0};
    self->program = program;
    self->halt = halt;
    int error = spawn(self, argument);
    if (error) {
        self->process = 0;
        stream_fail(&self->stream, "cannot run %s: %s", program, strerror(error));
    }
    return &self->stream;
}
