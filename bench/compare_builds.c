// Compares the scanners of two or more builds: compare_builds KERNEL FOLDER LIBRARY.so...
//
// A busy neighbour moves a rate by a third for seconds at a time. So all builds are loaded into
// this process and take turns on each half megabyte, and each one's best time for each slice
// counts.
#include <lltok/scanner.h>

#include "bench/workload.h"

#include <dlfcn.h>
#include <stdio.h>
#include <time.h>

enum { SLICE_SIZE = 1 << 19, ROUNDS = 7, MOST_BUILDS = 8 };

struct build {
    lltok_scanner *scanner;
    lltok_batch *batch;
    void (*reset)(lltok_scanner *);
    lltok_status (*feed)(lltok_scanner *, const void *, size_t, uint32_t);
    lltok_status (*next)(lltok_scanner *, lltok_batch *);
};

#define LOADED(library, name) ((__typeof__(name) *)dlsym(library, #name))

static struct build load(const char *path, const char *kernel) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    insist(library && dlsym(library, "lltok_next"), path, "it cannot be loaded as liblltok");
    struct build build = {.batch = LOADED(library, lltok_batch_new)(),
                          .reset = LOADED(library, lltok_scanner_reset),
                          .feed = LOADED(library, lltok_feed),
                          .next = LOADED(library, lltok_next)};
    insist(build.batch && !LOADED(library, lltok_scanner_new)(LLTOK_EDITION_1, &build.scanner) &&
               !LOADED(library, lltok_scanner_set_kernel)(build.scanner, kernel),
           path, "it does not run that kernel here");
    return build;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct slice {
    const char *text;
    size_t size;
    size_t tokens;
    double best_seconds[MOST_BUILDS];
};

static void time_slice(const struct build *build, struct slice *slice, double *best) {
    size_t tokens = 0;
    double start = seconds_now();
    build->reset(build->scanner);
    build->feed(build->scanner, slice->text, slice->size, LLTOK_LAST);
    while (build->next(build->scanner, build->batch) == LLTOK_OK)
        tokens += build->batch->count;
    double seconds = seconds_now() - start;
    *best = *best == 0 || seconds < *best ? seconds : *best;
    insist(slice->tokens == 0 || slice->tokens == tokens, "the builds", "their tokens differ");
    slice->tokens = tokens;
}

static struct buffer slices_of(const struct workload *workload) {
    struct buffer slices = {0};
    for (const struct buffer *text = workload->texts; text < workload->texts + workload->count;
         text++) {
        for (size_t start = 0, end; start < text->size; start = end) {
            end = min_size(start + SLICE_SIZE, text->size);
            end += strcspn(text->data + end, "\n");
            append(&slices,
                   (const char *)&(struct slice){.text = text->data + start, .size = end - start},
                   sizeof(struct slice));
        }
    }
    return slices;
}

int main(int argc, char **argv) {
    insist(argc > 4 && argc <= 3 + MOST_BUILDS, "usage",
           "compare_builds KERNEL FOLDER LIBRARY.so...");
    size_t count = (size_t)argc - 3;
    struct build builds[MOST_BUILDS];
    for (size_t i = 0; i < count; i++)
        builds[i] = load(argv[3 + i], argv[1]);
    static struct workload workload;
    workload = workload_read(argv[2]);
    struct buffer buffer = slices_of(&workload);
    struct slice *slices = ITEMS(struct slice, buffer);
    size_t slice_count = ITEM_COUNT(struct slice, buffer);

    // The builds are far apart in the text, so that none finds a slice in the cache.
    for (size_t turn = 0; turn < ROUNDS * slice_count; turn++) {
        for (size_t i = 0; i < count; i++) {
            struct slice *slice = &slices[(turn + i * slice_count / count) % slice_count];
            time_slice(&builds[i], slice, &slice->best_seconds[i]);
        }
    }
    double totals[MOST_BUILDS] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t slice = 0; slice < slice_count; slice++)
            totals[i] += slices[slice].best_seconds[i];
        printf("%6.0f MB/s %6.3f x  %s\n", (double)workload.bytes / totals[i] / 1e6,
               totals[0] / totals[i], argv[3 + i]);
    }
    buffer_free(&buffer);
    return 0;
}
