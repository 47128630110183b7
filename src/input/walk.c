#include "input/walk.h"

#include "input/filter.h"
#include "input/magic.h"
#include "support/must.h"

#include <dirent.h>
#include <errno.h>
#include <search.h>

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
    FILE *list;
    bool list_opened;
    int separator;
    struct buffer listed; ///< The start of the list.
    size_t listed_used;

    struct folder *folder;
    struct buffer path;
    size_t root;
    /// Each folder under one argument is entered once, however many links lead to it.
    void *entered;
    struct folder_identity *last_entered;
};

struct walk *walk_new(const struct input_options *options) {
    struct walk *walk = must_allocate(sizeof *walk);
    *walk = (struct walk){.options = options, .arguments = options->paths};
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
    walk->last_entered = memcpy(must_allocate(sizeof identity), &identity, sizeof identity);
    must(tsearch(walk->last_entered, &walk->entered, compare_identities) != NULL);
    return true;
}

static void forget_visits(struct walk *walk) {
    for (struct folder_identity *identity; (identity = walk->last_entered); free(identity)) {
        tdelete(identity, &walk->entered, compare_identities);
        walk->last_entered = identity->earlier;
    }
}

/// The walk must have reached its end.
void walk_free(struct walk *walk) {
    forget_visits(walk);
    buffer_free(&walk->listed);
    buffer_free(&walk->path);
    free(walk);
}

static bool yield(struct found_path *found, const char *path, int error) {
    *found = (struct found_path){.path = must_copy(path), .error = error};
    return true;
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
    struct folder folder = {.parent = walk->folder};
    folder.count = scandir(as_string(&walk->path), &folder.entries, is_not_dots, compare_names);
    if (folder.count < 0)
        return yield(found, walk->path.data, errno);
    if (walk->path.data[walk->path.size - 1] != '/')
        put_string(&walk->path, "/");
    folder.path_size = walk->path.size;
    walk->folder = memcpy(must_allocate(sizeof folder), &folder, sizeof folder);
    return false;
}

/// Regular files, the usual case, cost no stat().
static bool step_in_folder(struct walk *walk, struct found_path *found) {
    struct folder *folder = walk->folder;
    if (folder->next == folder->count) {
        walk->folder = folder->parent;
        free((void *)folder->entries);
        free(folder);
        return false;
    }
    struct dirent *entry = folder->entries[folder->next++];
    walk->path.size = folder->path_size;
    put_string(&walk->path, entry->d_name);
    int type = entry->d_type;
    free(entry);

    const char *path = as_string(&walk->path);
    struct stat facts = {.st_mode = S_IFREG};
    if (type != DT_REG && is_excluded(walk->options, path, walk->root))
        return false;
    if (type != DT_REG && stat(path, &facts) != 0 && type == DT_DIR)
        return yield(found, path, errno);
    if (S_ISDIR(facts.st_mode))
        return enter_folder(walk, &facts, found);
    return S_ISREG(facts.st_mode) && is_wanted(walk->options, path, walk->root) &&
           yield(found, path, 0);
}

static bool take_named(struct walk *walk, const char *path, struct found_path *found) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISDIR(facts.st_mode))
        return yield(found, path, 0);
    forget_visits(walk);
    walk->path.size = 0;
    put_string(&walk->path, path);
    bool failed = enter_folder(walk, &facts, found);
    walk->root = walk->path.size;
    return failed;
}

static void close_list(struct walk *walk) {
    if (walk->list != stdin)
        fclose(walk->list);
    walk->list = NULL;
}

static bool refuse_list(struct walk *walk, struct found_path *found, const char *refusal) {
    close_list(walk);
    *found = (struct found_path){.path = must_copy(walk->options->files_from), .refusal = refusal};
    return true;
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
    walk->list = strcmp(name, "-") == 0 ? stdin : fopen(name, "re");
    if (!walk->list)
        return yield(found, name, errno);
    if (is_the_output(walk->options, fileno(walk->list)))
        return refuse_list(walk, found, ALSO_THE_OUTPUT);
    walk->listed.size = fread(room(&walk->listed, FIRST_READ), 1, FIRST_READ, walk->list);
    if (list_starts_with(walk, "\xFF\xFE") || list_starts_with(walk, "\xFE\xFF"))
        return refuse_list(walk, found, UTF_16_CURE);
    walk->separator = memchr(walk->listed.data, '\0', walk->listed.size) ? '\0' : '\n';
    walk->listed_used = list_starts_with(walk, "\xEF\xBB\xBF") ? 3 : 0;
    return false;
}

static int next_listed_byte(struct walk *walk) {
    if (walk->listed_used < walk->listed.size)
        return (unsigned char)walk->listed.data[walk->listed_used++];
    return getc(walk->list);
}

/// Skips empty entries, and leaves `path` empty at the end.
static void read_listed(struct walk *walk, struct buffer *path) {
    for (int byte = 0; path->size == 0 && byte != EOF;) {
        while ((byte = next_listed_byte(walk)) != EOF && byte != walk->separator)
            put(path, &(char){(char)byte}, 1);
        if (walk->separator == '\n' && path->size > 0 && path->data[path->size - 1] == '\r')
            path->size--;
    }
}

static bool step_in_list(struct walk *walk, struct found_path *found) {
    struct buffer path = {0};
    read_listed(walk, &path);
    bool yielded = path.size > 0 && take_named(walk, as_string(&path), found);
    if (path.size == 0) {
        yielded = ferror(walk->list) && yield(found, walk->options->files_from, errno);
        close_list(walk);
    }
    buffer_free(&path);
    return yielded;
}

static bool step_in_arguments(struct walk *walk, struct found_path *found) {
    const char *path = *walk->arguments++;
    if (strcmp(path, "-") != 0)
        return take_named(walk, path, found);
    *found = (struct found_path){.path = must_copy(path), .is_standard_input = true};
    return true;
}

bool walk_next(struct walk *walk, struct found_path *found) {
    for (bool yielded = false; !yielded;) {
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
