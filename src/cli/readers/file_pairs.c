#include "cli/readers/file_pairs.h"

#include "corpus/input/passed_over.h"
#include "corpus/input/walk.h"
#include "stream/entity/entity.h"

#include <sys/mman.h>

/// A file of a folder, or a text that has been read.
struct file {
    char *path;
    const char *name; ///< The part of the path that is inside the folder or the archive.
    uint64_t size, line;
    struct buffer text, key;
    struct file *partner;
};

static void free_files(struct buffer *files) {
    for (size_t i = 0; i < ITEM_COUNT(struct file, *files); i++) {
        struct file *file = &ITEMS(struct file, *files)[i];
        free(file->path);
        FREE_BUFFERS(&file->text, &file->key);
    }
    buffer_free(files);
}

// Pairing.

enum name_rule { SAME_NAME, SAME_BUT_FOR_SUFFIX, SAME_BUT_FOR_HASHES };

/// Cargo and rustc put hashes into names: `serde-5f1c0b7a9e3d2c48.ll`.
static void make_key(struct file *file, enum name_rule rule) {
    const char *name = file->name, *end = name + strlen(name), *base = strrchr(name, '/');
    for (const char *at = base ? base : name; rule > SAME_NAME && (at = strchr(at, '.')); at++)
        if ((!strncasecmp(at, ".ll", 3) || !strncasecmp(at, ".bc", 3)) && (!at[3] || at[3] == '.'))
            end = at;
    file->key.size = 0;
    for (const char *at = name; at < end; at++) {
        put(&file->key, at, 1);
        const size_t digits = *at == '-' || *at == '.' ? strspn(at + 1, "0123456789abcdef") : 0;
        at += rule == SAME_BUT_FOR_HASHES && digits >= 13 && digits <= 16 ? digits : 0;
    }
    as_string(&file->key);
}

/// Files that have one key are paired by their sizes.
static int compare_files(const void *left, const void *right) {
    const struct file *a = *(struct file *const *)left, *b = *(struct file *const *)right;
    const int order = strcmp(a->key.data, b->key.data);
    if (order || a->size == b->size || strcmp(a->name, b->name) == 0)
        return order ? order : (a > b) - (a < b);
    return a->size > b->size ? 1 : -1;
}

static struct file **sort_files(const struct buffer *files, enum name_rule rule) {
    const size_t count = ITEM_COUNT(struct file, *files);
    struct file **sorted = (struct file **)must_allocate((count + 1) * sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        make_key(sorted[i] = &ITEMS(struct file, *files)[i], rule);
    qsort((void *)sorted, count, sizeof *sorted, compare_files);
    return sorted;
}

static int compare_keys(const struct file *old, const struct file *new) {
    return !old ? 1 : !new ? -1 : strcmp(old->key.data, new->key.data);
}

static void find_partners(const struct buffer files[SIDES], enum name_rule rule) {
    struct file **sorted[SIDES] = {sort_files(&files[OLD], rule), sort_files(&files[NEW], rule)};
    for (struct file **old = sorted[OLD], **new = sorted[NEW]; *old && *new;) {
        const int order = (*old)->partner ? -1 : (*new)->partner ? 1 : compare_keys(*old, *new);
        if (order == 0) {
            (*old)->partner = *new;
            (*new)->partner = *old;
        }
        old += order <= 0;
        new += order >= 0;
    }
    free((void *)sorted[OLD]);
    free((void *)sorted[NEW]);
}

/// Calls `take` in the order of the names, with NULL for a side that lacks a file.
static void pair_files(struct file_pairs *self, const struct buffer files[SIDES],
                       void (*take)(struct file_pairs *, const struct file *,
                                    const struct file *)) {
    self->has_many_files = true;
    for (enum name_rule rule = SAME_NAME; rule <= SAME_BUT_FOR_HASHES; rule++)
        find_partners(files, rule);
    struct file **sorted[SIDES] = {sort_files(&files[OLD], SAME_NAME),
                                   sort_files(&files[NEW], SAME_NAME)};
    for (struct file **old = sorted[OLD], **new = sorted[NEW]; *old || *new;) {
        if (*old && (*old)->partner) {
            old++;
        } else if (*new && compare_keys(*old, *new) >= 0) {
            take(self, (*new)->partner, *new);
            new++;
        } else {
            take(self, *old++, NULL);
        }
    }
    free((void *)sorted[OLD]);
    free((void *)sorted[NEW]);
}

// Reading. One thread does it, so each text is whole before the next begins.

struct file_list {
    struct buffer *files;
    size_t path_size;
    struct buffer *spare;
};

static struct file *last_file(const struct file_list *list) {
    return &ITEMS(struct file, *list->files)[ITEM_COUNT(struct file, *list->files) - 1];
}

static void begin(void *context, void *state, const struct stretch *stretch) {
    (void)state;
    const struct file_list *list = context;
    char *path = stretch->starts_text ? must_copy(stretch->name) : NULL;
    if (path)
        put(list->files,
            &(struct file){path, .name = path + min_size(list->path_size, strlen(path))},
            sizeof(struct file));
}

/// Faulting in a large text page by page would take longer than scanning it.
static void reserve_text(struct file *file, struct buffer *spare) {
    struct stat facts;
    const size_t size = stat(file->path, &facts) == 0 ? (size_t)facts.st_size : 0;
    if (spare->capacity >= size + TEXT_OVERRUN) {
        file->text = (struct buffer){spare->data, .capacity = spare->capacity};
        *spare = (struct buffer){0};
        return;
    }
    buffer_free(spare);
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    void *text = NULL;
    if (size >= HUGE_PAGE && posix_memalign(&text, HUGE_PAGE, size + TEXT_OVERRUN) == 0) {
        madvise(text, size - size % HUGE_PAGE, MADV_HUGEPAGE);
        file->text = (struct buffer){text, .capacity = size + TEXT_OVERRUN};
    }
#endif
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)state;
    struct file *file = last_file(context);
    if (!file->text.data)
        reserve_text(file, ((const struct file_list *)context)->spare);
    file->line = file->line ? file->line : batch->line;
    must(buffer_append_padded(&file->text, batch->text, batch->size, TEXT_OVERRUN));
    file->size = file->text.size;
}

static bool read_texts(struct file_pairs *self, enum side side, const char *path,
                       struct buffer *files) {
    struct invocation one = *self->invocation;
    one.job.inputs.paths = (const char *[]){path, NULL};
    one.job.threads = 1;
    one.quiet = true;
    const struct consumer consumer = {
        .context = &(struct file_list){files, strlen(path), &self->spare_texts[side]},
        .cuts = CUT_NOWHERE,
        .reading = READ_FILTERED,
        .refusal_of_logs = "this is a log of several dumps, and no module; to see what its passes "
                           "changed, use `lltok passes --diff`",
        .needs_lines = true,
        .begin = begin,
        .take = take};
    return consume_inputs(&one, &consumer) == EXIT_SUCCESS;
}

static void take_texts(struct file_pairs *self, const struct file *old, const struct file *new) {
    const struct file none = {0}, *files[SIDES] = {old ? old : &none, new ? new : &none};
    struct diff_text texts[SIDES];
    for (enum side side = OLD; side < SIDES; side++)
        texts[side] = (struct diff_text){files[side]->text.data, files[side]->text.size,
                                         .line = files[side]->line};
    self->on_pair(self, (const char *[]){files[OLD]->path, files[NEW]->path}, texts);
}

/// Either may be NULL, and each may be an archive.
static void read_pair(struct file_pairs *self, const char *old, const char *new) {
    struct buffer texts[SIDES] = {0};
    const bool has_old = !old || read_texts(self, OLD, old, &texts[OLD]);
    if ((new && !read_texts(self, NEW, new, &texts[NEW])) || !has_old)
        self->failed = true;
    else if (texts[OLD].size == sizeof(struct file) && texts[NEW].size == sizeof(struct file))
        take_texts(self, ITEMS(struct file, texts[OLD]), ITEMS(struct file, texts[NEW]));
    else
        pair_files(self, texts, take_texts);
    for (enum side side = OLD; side < SIDES; side++) {
        if (texts[side].size > 0 && !self->spare_texts[side].data) {
            self->spare_texts[side] = ITEMS(struct file, texts[side])->text;
            ITEMS(struct file, texts[side])->text = (struct buffer){0};
        }
        free_files(&texts[side]);
    }
}

// Folders.

static void read_found_pair(struct file_pairs *self, const struct file *old,
                            const struct file *new) {
    read_pair(self, old ? old->path : NULL, new ? new->path : NULL);
}

static struct buffer list_folder(struct file_pairs *self, const char *folder,
                                 struct passed_over *passed_over) {
    struct input_options options = self->invocation->job.inputs;
    struct halt halt = HALT_THAT_WAITS;
    options.paths = (const char *[]){folder, NULL};
    options.halt = &halt;
    options.passed_over = passed_over;
    struct buffer files = {0};
    struct walk *walk = walk_new(&options);
    must(walk != NULL);
    for (struct found_path found; walk_next(walk, &found); found_path_free(&found)) {
        if (found.error) {
            complain("%s: %s", found.path, strerror(found.error));
            self->failed = true;
            continue;
        }
        struct stat facts;
        struct file file = {.path = must_copy(found.path)};
        file.name = file.path + strlen(folder) + (file.path[strlen(folder)] == '/');
        file.size = stat(file.path, &facts) == 0 ? (uint64_t)facts.st_size : 0;
        put(&files, &file, sizeof file);
    }
    walk_free(walk);
    must(!is_halted(&halt));
    return files;
}

static void read_folders(struct file_pairs *self, const char *old, const char *new) {
    struct passed_over passed_over = NOTHING_PASSED_OVER;
    struct buffer files[SIDES];
    files[OLD] = list_folder(self, old, &passed_over);
    files[NEW] = list_folder(self, new, &passed_over);
    finish_passed_over(&passed_over, warn_of_input, NULL);
    if (files[OLD].size + files[NEW].size == 0) {
        complain("found no input in %s or %s", old, new);
        self->failed = true;
    }
    pair_files(self, files, read_found_pair);
    free_files(&files[OLD]);
    free_files(&files[NEW]);
}

static bool is_folder(const char *path) {
    struct stat facts;
    return strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

/// As in diff, a folder beside a file stands for its file of that name, be it text or bitcode.
static void read_file_and_folder(struct file_pairs *self, const char *const *paths,
                                 enum side folder) {
    const char *file = paths[!folder], *slash = strrchr(file, '/');
    if (strcmp(file, "-") == 0)
        give_up("%s: a folder cannot be compared with standard input", paths[folder]);
    struct buffer path = {0};
    const bool has_slash = paths[folder][strlen(paths[folder]) - 1] == '/';
    put_format(&path, "%s%s%s", paths[folder], has_slash ? "" : "/", slash ? slash + 1 : file);
    char *suffix = strrchr(as_string(&path), '.');
    struct stat facts;
    // The second turn goes back to the name that was given.
    for (int turn = 0; turn < 2 && suffix && stat(path.data, &facts) != 0; turn++)
        if (strcmp(suffix, ".ll") == 0 || strcmp(suffix, ".bc") == 0)
            memcpy(suffix, suffix[1] == 'l' ? ".bc" : ".ll", sizeof ".ll");
    read_pair(self, folder == OLD ? path.data : file, folder == NEW ? path.data : file);
    buffer_free(&path);
}

void read_file_pairs(struct file_pairs *self) {
    const char *const *paths = self->invocation->job.inputs.paths;
    if (is_folder(paths[OLD]) && is_folder(paths[NEW]))
        read_folders(self, paths[OLD], paths[NEW]);
    else if (is_folder(paths[OLD]) || is_folder(paths[NEW]))
        read_file_and_folder(self, paths, is_folder(paths[OLD]) ? OLD : NEW);
    else
        read_pair(self, paths[OLD], paths[NEW]);
    FREE_BUFFERS(&self->spare_texts[OLD], &self->spare_texts[NEW]);
}
