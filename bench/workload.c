#include "bench/workload.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <strings.h>

void quit(const char *subject, const char *problem) {
    fprintf(stderr, "lltok-bench: %s: %s\n", subject, problem ? problem : strerror(errno));
    exit(2);
}

void append(struct buffer *text, const char *bytes, size_t size) {
    insist(buffer_append(text, bytes, size), "loading", NULL);
}

void workload_add(struct workload *workload, struct buffer text) {
    append(&text, "", 1);
    text.size--;
    workload->texts = reallocarray(workload->texts, workload->count + 1, sizeof text);
    insist(workload->texts != NULL, "loading", NULL);
    workload->texts[workload->count++] = text;
    workload->bytes += text.size;
}

static struct buffer read_whole(const char *path) {
    FILE *file = fopen(path, "rb");
    insist(file != NULL, path, NULL);
    struct buffer text = {0};
    char block[BUFSIZ];
    while (!feof(file)) {
        append(&text, block, fread(block, 1, sizeof block, file));
        insist(!ferror(file), path, NULL);
    }
    fclose(file);
    return text;
}

struct workload workload_read(const char *path) {
    struct workload workload = {.name = path};
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, NULL);
    insist(walk != NULL, path, NULL);
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        const char *suffix = strrchr(entry->fts_name, '.');
        bool wanted = entry->fts_level == 0 || (suffix && strcasecmp(suffix, ".ll") == 0);
        if (wanted && entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
            workload_add(&workload, read_whole(entry->fts_path));
    }
    fts_close(walk);
    insist(workload.bytes > 0, path, "found no text in .ll files");
    return workload;
}
