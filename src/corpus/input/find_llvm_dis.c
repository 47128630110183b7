#include "corpus/input/find_llvm_dis.h"

#include "corpus/input/child.h"
#include "support/buffer.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

static const char NAME[] = "llvm-dis";

long llvm_dis_release(const char *path, struct halt *halt) {
    static const char MARK[] = "LLVM version ";
    struct stream *nothing = memory_stream((struct string_ref){"", 0}, halt);
    struct stream *answer = nothing ? child_stream(nothing, path, "--version", halt) : NULL;
    if (!allocated(halt, answer != NULL))
        return 0;
    struct string_ref head = stream_peek(answer);
    char text[HEAD_SIZE + 1] = "";
    const char *mark = strstr(memcpy(text, head.data, head.size), MARK);
    stream_close(answer);
    return mark ? strtol(mark + strlen(MARK), NULL, 10) : 0;
}

static void consider(struct llvm_dis_search *search, const char *folder, const char *name,
                     struct halt *halt) {
    if (strncmp(name, NAME, strlen(NAME)) != 0)
        return;
    const char *suffix = name + strlen(NAME);
    if (*suffix && (*suffix != '-' || suffix[1 + strspn(suffix + 1, "0123456789.")]))
        return;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX || access(path, X_OK) != 0)
        return;
    long version = *suffix ? strtol(suffix + 1, NULL, 10) : llvm_dis_release(path, halt);
    if (version > search->version) {
        memcpy(search->path, path, sizeof path);
        search->version = version;
    }
}

static void search_path(struct llvm_dis_search *search, struct halt *halt) {
    const char *variable = getenv("PATH");
    char *folders = strdup(variable ? variable : "");
    if (!allocated(halt, folders != NULL))
        return;
    char *rest = NULL;
    for (char *folder = strtok_r(folders, ":", &rest); folder;
         folder = strtok_r(NULL, ":", &rest)) {
        DIR *entries = opendir(folder);
        if (!entries)
            continue;
        for (const struct dirent *entry; (entry = readdir(entries));)
            consider(search, folder, entry->d_name, halt);
        closedir(entries);
    }
    free(folders);
}

const char *newest_llvm_dis(struct llvm_dis_search *search, struct halt *halt) {
    pthread_mutex_lock(&search->lock);
    if (!search->done)
        search_path(search, halt);
    search->done = true;
    pthread_mutex_unlock(&search->lock);
    return *search->path ? search->path : NULL;
}
