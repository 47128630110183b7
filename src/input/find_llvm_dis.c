#include "input/find_llvm_dis.h"

#include "input/child.h"
#include "support/must.h"

#include <dirent.h>
#include <pthread.h>
#include <unistd.h>

static const char NAME[] = "llvm-dis";
static char *newest;
static long newest_version = -1;

static struct block produce_nothing(struct stream *stream) {
    (void)stream;
    return (struct block){"", 0};
}

/// For a program whose name does not tell. 0 if it does not tell either.
static long ask_version(const char *path) {
    static const char MARK[] = "LLVM version ";
    struct stream *nothing = must_allocate(sizeof *nothing);
    nothing->produce = produce_nothing;
    struct stream *answer = child_stream(nothing, path, "--version");
    struct block head = stream_peek(answer);
    struct buffer text = {0};
    put(&text, head.data, head.size);
    const char *mark = strstr(as_string(&text), MARK);
    long version = mark ? strtol(mark + strlen(MARK), NULL, 10) : 0;
    buffer_free(&text);
    stream_close(answer);
    return version;
}

static void consider(const char *folder, const char *name) {
    if (strncmp(name, NAME, strlen(NAME)) != 0)
        return;
    const char *suffix = name + strlen(NAME);
    if (*suffix && (*suffix != '-' || suffix[1 + strspn(suffix + 1, "0123456789.")]))
        return;
    struct buffer path = {0};
    put_string(&path, folder);
    put_string(&path, "/");
    put_string(&path, name);
    if (access(as_string(&path), X_OK) == 0) {
        long version = *suffix ? strtol(suffix + 1, NULL, 10) : ask_version(path.data);
        if (version > newest_version) {
            free(newest);
            newest = must_copy(path.data);
            newest_version = version;
        }
    }
    buffer_free(&path);
}

static void search_path(void) {
    const char *variable = getenv("PATH");
    char *folders = must_copy(variable ? variable : "");
    char *rest = NULL;
    for (char *folder = strtok_r(folders, ":", &rest); folder;
         folder = strtok_r(NULL, ":", &rest)) {
        DIR *entries = opendir(folder);
        if (!entries)
            continue;
        for (const struct dirent *entry; (entry = readdir(entries));)
            consider(folder, entry->d_name);
        closedir(entries);
    }
    free(folders);
}

const char *newest_llvm_dis(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, search_path);
    return newest;
}
