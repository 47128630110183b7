#include "cli/system/output.h"

#include "cli/system/descriptors.h"
#include "cli/system/temporary.h"
#include "cli/system/terminal.h"
#include "corpus/input/filter.h"
#include "corpus/writes/queue.h"
#include "support/must.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static FILE *file;
static const char *name = "standard output";
static char *target, *temporary;
static bool is_terminal, replaces_file, is_seekable;
static struct buffer outputs; ///< A struct stat for each file that will change or be replaced.
static struct write_queue queue = EMPTY_WRITE_QUEUE;

static void check(bool succeeded) {
    if (succeeded)
        return;
    if (errno == EPIPE) // The reader has seen enough. Usually SIGPIPE gets here first.
        exit(EXIT_TROUBLE);
    give_up("%s: %s", name, strerror(errno));
}

static FILE *open_temporary(const struct stat *existing) {
    check(access(target, W_OK) == 0 || errno == ENOENT);
    replaces_file = existing != NULL;
    temporary = temporary_pattern(target);
    int descriptor = mkostemp(temporary, O_CLOEXEC);
    check(descriptor >= 0);
    remove_at_exit(temporary);
    fchmod(descriptor, existing ? existing->st_mode & ACCESSPERMS : with_umask(DEFFILEMODE));
    return fdopen(descriptor, "w");
}

/// Writes go where the descriptor's own would: after what it has written, and nothing is replaced.
static FILE *open_descriptor(int descriptor) {
    if (descriptor == STDOUT_FILENO)
        return stdout;
    int flags = fcntl(descriptor, F_GETFL);
    check(flags >= 0);
    if ((flags & O_ACCMODE) == O_RDONLY)
        give_up("%s: not open for writing", name);
    return fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "w");
}

static FILE *open_path(const char *path, const struct stat *existing) {
    struct destination destination = follow_links(path); // A symbolic link stays one.
    target = destination.path;
    if (destination.descriptor >= 0)
        return open_descriptor(destination.descriptor);
    if (destination.descriptor == FOREIGN_DESCRIPTOR)
        return fopen(path, "ae");
    return existing && !S_ISREG(existing->st_mode) ? fopen(path, "we") : open_temporary(existing);
}

/// A program that gives up must leave no hole before its last results.
static void write_what_is_queued(void) {
    finish_writes(&queue);
}

static void add_output(const struct stat *facts) {
    if (S_ISREG(facts->st_mode))
        put(&outputs, facts, sizeof *facts);
}

const struct stat *output_open(const char *path) {
    static struct stat facts;
    atexit(write_what_is_queued);
    bool exists = false;
    if (!path || strcmp(path, "-") == 0) {
        file = stdout;
        exists = fstat(STDOUT_FILENO, &facts) == 0;
    } else {
        name = path;
        exists = stat(path, &facts) == 0;
        file = open_path(path, exists ? &facts : NULL);
        check(file != NULL);
    }
    is_terminal = isatty(fileno(file));
    struct stat opened;
    is_seekable = fstat(fileno(file), &opened) == 0 && S_ISREG(opened.st_mode) &&
                  !(fcntl(fileno(file), F_GETFL) & O_APPEND);
    if (exists)
        add_output(&facts);
    return exists && S_ISREG(facts.st_mode) ? &facts : NULL;
}

void output_will_replace(const char *path) {
    struct stat facts;
    if (stat(path, &facts) == 0)
        add_output(&facts);
}

void refuse_if_output(const char *path) {
    struct stat facts;
    if (outputs.size == 0 ||
        (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &facts) : stat(path, &facts)) != 0)
        return;
    const struct stat *output = ITEMS(struct stat, outputs);
    for (size_t i = 0; i < ITEM_COUNT(struct stat, outputs); i++)
        if (output[i].st_dev == facts.st_dev && output[i].st_ino == facts.st_ino)
            give_up("%s: %s", path, ALSO_THE_OUTPUT);
}

bool output_replaces_file(void) {
    return replaces_file;
}

bool output_is_terminal(void) {
    return is_terminal;
}

void output_write(const char *bytes, size_t size) {
    if (size == 0)
        return;
    if (is_terminal)
        hold_terminal();
    bool written = fwrite(bytes, 1, size, file) == size;
    if (is_terminal)
        release_terminal();
    check(written);
}

void output_drain(struct buffer *results) {
    enum { WORTH_QUEUEING = 1 << 14, MOST_KEPT = 8 << 20 };
    if (is_seekable && results->size >= WORTH_QUEUEING) {
        output_flush();
        off_t end = lseek(fileno(file), (off_t)results->size, SEEK_CUR);
        check(end >= 0);
        queue_write(&queue, fileno(file), (uint64_t)end - results->size, results, NULL);
    }
    output_write(results->data, results->size);
    results->size = 0;
    if (results->capacity > MOST_KEPT)
        buffer_free(results);
}

void output_finish(struct buffer *results) {
    output_drain(results);
    buffer_free(results);
}

void output_help_write(void) {
    check(help_write(&queue));
}

void output_flush(void) {
    check(!file || fflush(file) == 0);
}

void output_close(bool succeeded) {
    check(finish_writes(&queue));
    output_flush();
    // Otherwise a power cut could take both the old results and the new.
    if (replaces_file && succeeded)
        check(sync_file(fileno(file)));
    check(!ferror(file) && (file == stdout || fclose(file) == 0));
    if (temporary && succeeded)
        check(rename(temporary, target) == 0);
    else if (temporary)
        complain("%s: not written, because of the trouble above", name);
    free(target);
}
