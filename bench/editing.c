#include "bench/editing.h"

#include <lltok/module.h>

#include "bench/workload.h"
#include "peers/llvm_lexer.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>

enum { PLACES = 200, MOST_KERNELS = 8 };

struct times {
    double opening, first_problems;
    double edits[PLACES], edits_with_problems[PLACES];
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void keep_best(double *best, double start) {
    double seconds = now() - start;
    *best = *best > 0 && *best < seconds ? *best : seconds;
}

static void check(lltok_status status) {
    insist(status >= 0, "editing", lltok_status_message(status));
}

static lltok_module *open_module(const struct buffer *text, const char *kernel) {
    lltok_module *module = NULL;
    check(lltok_module_new(LLTOK_EDITION_2, &module));
    check(lltok_module_set_kernel(module, kernel));
    check(lltok_module_edit(module, 0, 0, text->data, text->size));
    return module;
}

/// Uses of names that are spread evenly over those in the functions' bodies, so that a long
/// function gets its share of the edits.
static void choose_places(const struct buffer *text, uint64_t places[PLACES]) {
    lltok_module *module = open_module(text, lltok_kernel_name(0));
    struct buffer uses = {0};
    const lltok_syntax *syntax = NULL;
    for (uint64_t at = 0;
         lltok_module_read(module, at, 1 << LLTOK_SYMBOL_FUNCTION, &syntax) == LLTOK_OK;
         at = syntax->entity->offset + syntax->entity->size) {
        for (uint32_t name = 0; name < syntax->name_count && syntax->block_count > 0; name++) {
            uint32_t token = syntax->name_token[name];
            uint64_t offset = syntax->entity->offset + syntax->entity->token_start[token];
            if (token >= syntax->block_first[0])
                append(&uses, (const char *)&offset, sizeof offset);
        }
    }
    insist(uses.size > 0, "editing", "no function of the module uses a name");
    for (size_t i = 0; i < PLACES; i++)
        places[i] = ITEMS(uint64_t, uses)[ITEM_COUNT(uint64_t, uses) * i / PLACES];
    buffer_free(&uses);
    lltok_module_free(module);
}

/// Types a space before each place, and asks for the definition of the name after it.
static void time_edits(lltok_module *module, const uint64_t *places, bool with_problems,
                       double *best) {
    const lltok_place *found = NULL;
    size_t definitions = 0;
    for (size_t i = 0; i < PLACES; i++) {
        double start = now();
        check(lltok_module_edit(module, places[i], places[i], " ", 1));
        if (with_problems)
            check(lltok_module_find_problems(module, &found));
        check(lltok_module_find_definition(module, places[i] + 1, &found));
        keep_best(&best[i], start);
        definitions += found != NULL;
        check(lltok_module_edit(module, places[i], places[i] + 1, "", 0));
        if (with_problems)
            check(lltok_module_find_problems(module, &found));
    }
    insist(definitions > PLACES / 2, "editing", "most names have no definition");
}

static size_t allocated(void) {
    struct mallinfo2 facts = mallinfo2();
    return facts.uordblks + facts.hblkhd;
}

/// Returns the bytes that the module holds at the end.
static size_t time_round(const struct buffer *text, const char *kernel, const uint64_t *places,
                         struct times *times) {
    malloc_trim(0); // A program that opens a module pays for fresh pages.
    size_t before = allocated();
    double start = now();
    lltok_module *module = open_module(text, kernel);
    keep_best(&times->opening, start);
    time_edits(module, places, false, times->edits);
    const lltok_place *problem = NULL;
    start = now();
    check(lltok_module_find_problems(module, &problem));
    keep_best(&times->first_problems, start);
    insist(!problem, "editing", "the module has problems, such as names that are defined twice");
    time_edits(module, places, true, times->edits_with_problems);
    size_t held = allocated() - before;
    lltok_module_free(module);
    return held;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void print_edits(const char *title, double *seconds, double opening) {
    qsort(seconds, PLACES, sizeof *seconds, ascending);
    const double shown[] = {seconds[PLACES / 2], seconds[PLACES * 95 / 100], seconds[PLACES - 1]};
    const char *const names[] = {"median", "95%", "worst"};
    printf("  %-32s", title);
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        printf("  %s %.3f ms (1/%.0f of opening)", names[i], 1e3 * shown[i], opening / shown[i]);
    putchar('\n');
}

void benchmark_editing(const char *path, int rounds) {
    static struct times times[MOST_KERNELS];
    static struct workload workload;
    workload = workload_read(path);
    insist(workload.count == 1, path, "--editing takes one file");
    const struct buffer *text = workload.texts;
    uint64_t places[PLACES];
    choose_places(text, places);
    size_t kernels = 0, held = 0;
    while (kernels < MOST_KERNELS && strcmp(lltok_kernel_name(kernels), "scalar") != 0)
        kernels++;
    double yardstick = 0;
    for (int round = 0; round < rounds; round++) {
#ifdef LLTOK_HAS_LLVM
        double start = now();
        llvm_count_tokens(text->data, text->size);
        keep_best(&yardstick, start);
#endif
        for (size_t i = 0; i < kernels; i++)
            held = time_round(text, lltok_kernel_name(i), places, &times[i]);
    }

    const double size = (double)text->size;
    printf("%.1f MB; the module holds %.2f times that beside the text\n", size / 1e6,
           (double)held / size - 1);
    if (yardstick > 0)
        printf("LLLexer: %.0f MB/s\n", size / 1e6 / yardstick);
    for (size_t i = 0; i < kernels; i++) {
        printf("%s:\n  %-34s%.1f ms, %.0f MB/s", lltok_kernel_name(i), "opening",
               1e3 * times[i].opening, size / 1e6 / times[i].opening);
        if (yardstick > 0)
            printf(", %.2f x LLLexer", yardstick / times[i].opening);
        printf("\n  %-34s%.1f ms\n", "the first search for problems",
               1e3 * times[i].first_problems);
        print_edits("edit and definition", times[i].edits, times[i].opening);
        print_edits("edit, problems and definition", times[i].edits_with_problems,
                    times[i].opening);
    }
}
