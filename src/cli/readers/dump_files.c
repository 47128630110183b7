#include "cli/readers/dump_files.h"

#include "cli/output/escape.h"
#include "support/take.h"

enum phase { BEFORE, AFTER, INVALIDATED, PHASES };

struct dump_name {
    struct string_ref folder, module;
    uint64_t step; ///< Counts the phases of all runs. 0 for any other file.
};

static struct dump_name read_name(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dash = name + strspn(name, "0123456789");
    if (dash == name || *dash != '-')
        return (struct dump_name){string_from(""), string_from(""), 0};
    struct dump_name parts = {
        {path, (size_t)(name - path)}, {dash + 1, strspn(dash + 1, "0123456789abcdef")}, 0};
    static const char *const ENDINGS[PHASES] = {"-before.ll", "-after.ll", "-invalidated.ll"};
    for (enum phase phase = BEFORE; phase < PHASES && parts.module.size >= 8; phase++)
        if (strstr(dash, ENDINGS[phase]))
            parts.step = PHASES * (strtoull(name, NULL, 10) + 1) + phase;
    return parts;
}

bool is_dump_file(const char *path) {
    return read_name(path).step > 0;
}

static bool claim(struct supplier *supplier, const char *path) {
    if (!is_dump_file(path))
        return false;
    put(&((struct dump_files *)supplier)->paths, (const void *)&(char *){must_copy(path)},
        sizeof(char *));
    return true;
}

static bool supply_nothing(struct supplier *supplier, struct found_path *found) {
    (void)supplier;
    (void)found;
    return false;
}

void collect_dump_files(struct dump_files *self, struct input_options *inputs) {
    *self = (struct dump_files){.supplier = {claim, supply_nothing}};
    inputs->supplier = &self->supplier;
    inputs->also_wants = is_dump_file;
}

static int compare_words(struct string_ref a, struct string_ref b) {
    int order = memcmp(a.data, b.data, min_size(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static int compare_logs(struct dump_name a, struct dump_name b) {
    int order = compare_words(a.folder, b.folder);
    return order ? order : compare_words(a.module, b.module);
}

static int compare_paths(const void *left, const void *right) {
    const char *one = *(char *const *)left, *other = *(char *const *)right;
    struct dump_name a = read_name(one), b = read_name(other);
    int order = compare_logs(a, b);
    order = order ? order : (a.step > b.step) - (a.step < b.step);
    return order ? order : strcmp(one, other);
}

/// LLVM 22 numbers the dump of an invalidated loop one too low, which puts it ahead of the dump
/// before its own pass. That one is then the only dump of its number.
static void move_invalidated_dumps(char **paths, size_t count) {
    for (size_t i = 0; i + 1 < count; i++) {
        uint64_t step = read_name(paths[i]).step;
        if (step % PHASES == INVALIDATED && read_name(paths[i + 1]).step == step + 1 &&
            (i + 2 == count || read_name(paths[i + 2]).step != step + 2)) {
            char *invalidated = paths[i];
            paths[i] = paths[i + 1];
            paths[++i] = invalidated;
        }
    }
}

bool next_dump_log(struct dump_files *self, struct dump_log *log) {
    char **paths = ITEMS(char *, self->paths);
    size_t count = ITEM_COUNT(char *, self->paths), first = self->taken;
    if (first == count) {
        FREE_BUFFERS(&log->name, &log->paths);
        return false;
    }
    if (first == 0)
        qsort((void *)paths, count, sizeof *paths, compare_paths);
    struct dump_name name = read_name(paths[first]);
    log->clash = NULL;
    while (++self->taken < count) {
        struct dump_name next = read_name(paths[self->taken]);
        if (compare_logs(name, next) != 0)
            break;
        log->clash = next.step == name.step && !log->clash ? paths[self->taken] : log->clash;
        name = next;
    }
    move_invalidated_dumps(paths + first, self->taken - first);
    log->name.size = log->paths.size = 0;
    put_format(&log->name, "%.*s*-%.*s-*", (int)name.folder.size, name.folder.data,
               (int)name.module.size, name.module.data);
    as_string(&log->name);
    put(&log->paths, (const void *)(paths + first), (self->taken - first) * sizeof *paths);
    put(&log->paths, (const void *)&(char *){NULL}, sizeof *paths);
    return true;
}

void dump_files_free(struct dump_files *self) {
    for (size_t i = 0; i < ITEM_COUNT(char *, self->paths); i++)
        free(ITEMS(char *, self->paths)[i]);
    buffer_free(&self->paths);
}
