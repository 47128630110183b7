#include "corpus/input/walk.h"

#include "corpus/input/filter.h"
#include "corpus/input/passed_over.h"
#include "corpus/input/stream.h"
#include "support/buffer.h"

#include <dirent.h>
#include <errno.h>
#include <search.h>
#include <unistd.h>

struct folder {
    struct folder *parent;
    size_t path_size; ///< With its final slash.
    struct dirent **entries;
    int count, next;
};

struct folder_identity {
    struct folder_identity *earlier;
    dev_t device;
    ino_t inode;
};

struct walk {
    const struct input_options *options;
    const char *const *arguments;
    bool is_supplied; ///< The supplier has claimed the last path, and may have more for it.

    struct stream *list;
    int list_descriptor; ///< -1 unless it is the walk's to close.
    bool list_opened;
    char separator;
    struct buffer listed; ///< What has been read of the list and is still needed.
    size_t listed_used;

    struct folder *folder;
    struct buffer path; ///< A NUL follows.
    size_t root;
    /// Each folder under one argument is entered once, however many links lead to it.
    void *entered;
    struct folder_identity *last_entered;
};

struct walk *walk_new(const struct input_options *options) {
    struct walk *walk = malloc(sizeof *walk);
    if (walk)
        *walk =
            (struct walk){.options = options, .arguments = options->paths, .list_descriptor = -1};
    return walk;
}

static int compare_identities(const void *left, const void *right) {
    const struct folder_identity *a = left, *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

static bool is_first_visit(struct walk *walk, const struct stat *facts) {
    struct folder_identity identity = {walk->last_entered, facts->st_dev, facts->st_ino};
    if (tfind(&identity, &walk->entered, compare_identities))
        return false;
    struct folder_identity *kept = malloc(sizeof *kept);
    if (!kept)
        return short_of_memory(walk->options->halt);
    *kept = identity;
    walk->last_entered = kept;
    return allocated(walk->options->halt,
                     tsearch(kept, &walk->entered, compare_identities) != NULL);
}

static void forget_visits(struct walk *walk) {
    for (struct folder_identity *identity; (identity = walk->last_entered); free(identity)) {
        tdelete(identity, &walk->entered, compare_identities);
        walk->last_entered = identity->earlier;
    }
}

static void leave_folder(struct walk *walk) {
    struct folder *folder = walk->folder;
    walk->folder = folder->parent;
    while (folder->next < folder->count)
        free(folder->entries[folder->next++]);
    free((void *)folder->entries);
    free(folder);
}

static void close_list(struct walk *walk) {
    stream_close(walk->list);
    walk->list = NULL;
    if (walk->list_descriptor >= 0)
        close(walk->list_descriptor);
    walk->list_descriptor = -1;
}

void walk_free(struct walk *walk) {
    while (walk->folder)
        leave_folder(walk);
    close_list(walk);
    forget_visits(walk);
    buffer_free(&walk->listed);
    buffer_free(&walk->path);
    free(walk);
}

static bool yield(struct walk *walk, struct found_path *found, const char *path, int error) {
    *found = (struct found_path){.path = strdup(path), .error = error};
    return allocated(walk->options->halt, found->path != NULL);
}

static bool add_to_path(struct walk *walk, const char *tail) {
    return allocated(walk->options->halt, buffer_append_padded(&walk->path, tail, strlen(tail), 1));
}

static int is_not_dots(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/// True if there is a failure to yield.
static bool enter_folder(struct walk *walk, const struct stat *facts, struct found_path *found) {
    if (!is_first_visit(walk, facts))
        return false;
    struct folder *folder = malloc(sizeof *folder);
    if (!folder)
        return short_of_memory(walk->options->halt);
    *folder = (struct folder){.parent = walk->folder};
    folder->count = scandir(walk->path.data, &folder->entries, is_not_dots, compare_names);
    if (folder->count < 0) {
        int error = errno;
        free(folder);
        return yield(walk, found, walk->path.data, error);
    }
    if (walk->path.data[walk->path.size - 1] != '/')
        add_to_path(walk, "/");
    folder->path_size = walk->path.size;
    walk->folder = folder;
    return false;
}

/// Regular files, the usual case, cost no stat().
static bool step_in_folder(struct walk *walk, struct found_path *found) {
    struct folder *folder = walk->folder;
    if (folder->next == folder->count) {
        leave_folder(walk);
        return false;
    }
    struct dirent *entry = folder->entries[folder->next++];
    walk->path.size = folder->path_size;
    bool has_path = add_to_path(walk, entry->d_name);
    int type = entry->d_type;
    free(entry);
    if (!has_path)
        return false;

    const char *path = walk->path.data;
    struct stat facts = {.st_mode = S_IFREG};
    if (type != DT_REG && is_excluded(walk->options, path, walk->root))
        return false;
    if (type != DT_REG && stat(path, &facts) != 0 && type == DT_DIR)
        return yield(walk, found, path, errno);
    if (S_ISDIR(facts.st_mode))
        return enter_folder(walk, &facts, found);
    if (!S_ISREG(facts.st_mode))
        return false;
    if (is_wanted(walk->options, path, walk->root)) {
        bool yielded = yield(walk, found, path, 0);
        found->is_from_folder = true;
        return yielded;
    }
    if (may_hold_ir(walk->options, path, walk->root))
        look_at_unwanted_file(walk->options, path);
    return false;
}

static bool take_named(struct walk *walk, const char *path, struct found_path *found) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISDIR(facts.st_mode))
        return yield(walk, found, path, 0);
    forget_visits(walk);
    walk->path.size = 0;
    bool failed = add_to_path(walk, path) && enter_folder(walk, &facts, found);
    walk->root = walk->path.size;
    return failed;
}

static bool refuse_list(struct walk *walk, struct found_path *found, const char *refusal) {
    if (yield(walk, found, walk->options->files_from, 0)) {
        found->refusal = found->bytes = strdup(refusal);
        allocated(walk->options->halt, found->bytes != NULL);
    }
    close_list(walk);
    return found->path != NULL;
}

/// False at the end of the list. A NUL follows what has been read.
static bool read_list(struct walk *walk) {
    buffer_drop(&walk->listed, walk->listed_used);
    walk->listed_used = 0;
    struct string_ref block = stream_take(walk->list, SIZE_MAX);
    return allocated(walk->options->halt,
                     buffer_append_padded(&walk->listed, block.data, block.size, 1)) &&
           block.size > 0;
}

static bool list_starts_with(const struct walk *walk, const char *mark) {
    return walk->listed.size >= strlen(mark) && memcmp(walk->listed.data, mark, strlen(mark)) == 0;
}

/// True if there is a failure to yield.
static bool open_list(struct walk *walk, struct found_path *found) {
    // No path is as long as this, so it holds a NUL if NULs separate the list.
    enum { FIRST_READ = 8192 };
    const char *name = walk->options->files_from;
    walk->list_opened = true;
    int descriptor = STDIN_FILENO;
    if (strcmp(name, "-") != 0)
        descriptor = walk->list_descriptor = open_for_stream(name, walk->options->halt);
    if (descriptor < 0)
        return yield(walk, found, name, errno);
    if (is_the_output(walk->options, descriptor))
        return refuse_list(walk, found, ALSO_THE_OUTPUT);
    walk->list = descriptor_stream(descriptor, NULL, walk->options->halt);
    if (!allocated(walk->options->halt, walk->list != NULL))
        return false;
    while (walk->listed.size < FIRST_READ && read_list(walk))
        continue;
    if (is_halted(walk->options->halt))
        return false;
    if (list_starts_with(walk, "\xFF\xFE") || list_starts_with(walk, "\xFE\xFF"))
        return refuse_list(walk, found, UTF_16_CURE);
    walk->separator = memchr(walk->listed.data, '\0', walk->listed.size) ? '\0' : '\n';
    walk->listed_used = list_starts_with(walk, "\xEF\xBB\xBF") ? 3 : 0;
    return false;
}

/// Takes the spaces off the end of a line, unless a file has them in its name.
static void trim_line(char *line) {
    size_t size = strlen(line);
    while (size > 0 && strchr(" \t\r", line[size - 1]))
        size--;
    struct stat facts;
    if (line[size] && lstat(line, &facts) != 0 && errno != EACCES)
        line[size] = '\0';
}

/// The next entry, which may be empty. NULL at the end.
static const char *next_listed(struct walk *walk) {
    size_t size = 0;
    for (bool has_more = true; has_more; has_more = read_list(walk)) {
        const char *start = walk->listed.data + walk->listed_used;
        size_t available = walk->listed.size - walk->listed_used;
        const char *end = memchr(start + size, walk->separator, available - size);
        size = end ? (size_t)(end - start) : available;
        if (end)
            break;
    }
    if (walk->listed_used == walk->listed.size || is_halted(walk->options->halt))
        return NULL;
    char *entry = walk->listed.data + walk->listed_used;
    walk->listed_used = min_size(walk->listed_used + size + 1, walk->listed.size);
    entry[size - (walk->separator == '\n' && size > 0 && entry[size - 1] == '\r')] = '\0';
    if (walk->separator == '\n')
        trim_line(entry);
    return entry;
}

static bool step_in_list(struct walk *walk, struct found_path *found) {
    const char *path = next_listed(walk);
    if (path)
        return *path && take_named(walk, path, found);
    if (walk->list->fault[0])
        return refuse_list(walk, found, walk->list->fault);
    close_list(walk);
    return false;
}

static bool step_in_arguments(struct walk *walk, struct found_path *found) {
    const char *path = *walk->arguments++;
    if (strcmp(path, "-") != 0)
        return take_named(walk, path, found);
    bool yielded = yield(walk, found, path, 0);
    found->is_standard_input = true;
    return yielded;
}

static bool next_path(struct walk *walk, struct found_path *found) {
    for (bool yielded = false; !yielded;) {
        if (is_halted(walk->options->halt))
            return false;
        if (walk->folder) {
            yielded = step_in_folder(walk, found);
        } else if (walk->arguments && *walk->arguments) {
            yielded = step_in_arguments(walk, found);
        } else if (walk->list) {
            yielded = step_in_list(walk, found);
        } else if (walk->options->files_from && !walk->list_opened) {
            yielded = open_list(walk, found);
        } else {
            return false;
        }
    }
    return true;
}

bool walk_next(struct walk *walk, struct found_path *found) {
    struct supplier *supplier = walk->options->supplier;
    while (!walk->is_supplied || !supplier->next(supplier, found)) {
        walk->is_supplied = false;
        if (!next_path(walk, found))
            return false;
        walk->is_supplied =
            supplier && !found->error && !found->refusal && supplier->claims(supplier, found->path);
        if (!walk->is_supplied)
            return true;
        found_path_free(found);
        *found = (struct found_path){0};
    }
    return true;
}
