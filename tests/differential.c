// Checks that lexers agree. A plain program, so that it also runs cross-compiled and on corpora.
//
//   differential llvm|kernels|every-cut FILE...
//   differential llvm|kernels --random COUNT [SEED]
//
// llvm compares every kernel with LLLexer. kernels compares them with the reference lexer, under
// random feed sizes and options. every-cut does so at every block offset, cut and prefix.
#include "kinds/foreign_names.h"
#include "peers/llvm_lexer.h"
#include "simd/classes.h"
#include "tests/support/random.h"
#include "tests/support/scan.h"

#include <inttypes.h>
#include <stdio.h>

enum { EXIT_SKIPPED = 77 };

struct input {
    const char *name;
    const char *text; ///< With a NUL after it.
    size_t size;
};

static uint64_t random_state = 1;
static size_t tokens_compared;

static void fail_at(const struct input *input, const struct scan *scan, size_t index,
                    const char *kernel) {
    fprintf(stderr, "%s: kernel %s differs at token %zu of %zu", input->name, kernel, index,
            scan->count);
    if (index < scan->count) {
        const struct token *token = &scan->tokens[index];
        fprintf(stderr, ": %s at %" PRIu64 ", length %" PRIu32 ": %.40s",
                lltok_kind_name((lltok_kind)token->kind), token->offset, token->length,
                input->text + token->offset);
    }
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

static void expect_scan(const struct input *input, const struct scan *expected,
                        struct scan_plan plan) {
    struct scan scan = scan_text(input->text, input->size, plan);
    size_t same = 0;
    while (same < min_size(scan.count, expected->count) &&
           memcmp(&scan.tokens[same], &expected->tokens[same], sizeof(struct token)) == 0)
        same++;
    if (same < max_size(scan.count, expected->count) || scan.status != expected->status ||
        scan.end_offset != expected->end_offset) {
        fprintf(stderr, "size %zu, comments %d, limit %zu, first cut %zu, feeds of %zu\n",
                input->size, plan.comments, plan.max_token_size, plan.first_cut, plan.feed_size);
        fail_at(input, &scan, same, plan.kernel);
    }
    tokens_compared += same;
    free(scan.tokens);
}

/// Every kernel, fed as the plan says, must match the reference lexer fed all at once.
static void expect_agreement(const struct input *input, struct scan_plan plan) {
    struct scan expected = scan_text(input->text, input->size,
                                     (struct scan_plan){.kernel = "scalar",
                                                        .comments = plan.comments,
                                                        .max_token_size = plan.max_token_size});
    for (size_t i = 0; (plan.kernel = lltok_kernel_name(i)); i++)
        expect_scan(input, &expected, plan);
    free(expected.tokens);
}

static void check_kernels(const struct input *input) {
    expect_agreement(input, (struct scan_plan){0});
    struct scan_plan plan = {0};
    plan.comments = random_below(&random_state, 2);
    plan.guard_start = random_below(&random_state, 2);
    plan.late_last = random_below(&random_state, 2);
    plan.feed_size = random_below(&random_state, (size_t)4 << random_below(&random_state, 13));
    if (random_below(&random_state, 4) == 0)
        plan.max_token_size = random_below(&random_state, 300);
    expect_agreement(input, plan);
}

static void check_every_cut(const struct input *input) {
    struct buffer shifted = {0};
    require(buffer_reserve(&shifted, input->size + 1024), "allocating");
    for (int comments = 0; comments < 2; comments++) {
        // Up to 512, each byte also meets the edge between two groups of blocks.
        for (size_t shift = 0; shift <= 512; shift++) {
            memset(shifted.data, ' ', shifted.capacity);
            memcpy(shifted.data + shift, input->text, input->size);
            expect_agreement(&(struct input){input->name, shifted.data,
                                             shift + input->size + shift % 2 * BLOCK_SIZE},
                             (struct scan_plan){.comments = comments});
        }
        for (size_t cut = 1; cut <= input->size; cut++) {
            struct scan_plan plan = {
                .comments = comments, .guard_start = comments, .late_last = cut % 2};
            expect_agreement(&(struct input){input->name, input->text, cut}, plan);
            plan.first_cut = cut;
            expect_agreement(input, plan);
            plan.feed_size = cut;
            if (cut <= 2 * (size_t)BLOCK_SIZE)
                expect_agreement(input, plan);
        }
    }
    buffer_free(&shifted);
}

#ifdef LLTOK_HAS_LLVM
struct comparison {
    const struct input *input;
    struct scan scan;
    size_t matched;
};

static void expect_token(void *context, size_t offset, size_t length, const char *kind) {
    struct comparison *so_far = context;
    struct token token = {.length = 0};
    if (so_far->matched < so_far->scan.count)
        token = so_far->scan.tokens[so_far->matched];
    if (token.offset != offset || token.length != length ||
        strcmp(kind_llvm_name((lltok_kind)token.kind), kind) != 0) {
        fprintf(stderr, "LLLexer has %s at %zu, length %zu\n", kind, offset, length);
        fail_at(so_far->input, &so_far->scan, so_far->matched, "scalar");
    }
    so_far->matched++;
}

static void check_llvm(const struct input *input) {
    struct comparison so_far = {
        input, scan_text(input->text, input->size, (struct scan_plan){.kernel = "scalar"}), 0};
    llvm_each_token(input->text, input->size, expect_token, &so_far);
    if (so_far.matched != so_far.scan.count)
        fail_at(input, &so_far.scan, so_far.matched, "scalar");
    for (size_t i = 0; lltok_kernel_name(i); i++)
        expect_scan(input, &so_far.scan, (struct scan_plan){.kernel = lltok_kernel_name(i)});
    free(so_far.scan.tokens);
}
#else
static void check_llvm(const struct input *input) {
    (void)input;
    puts("skipped: built without LLVM 22");
    exit(EXIT_SKIPPED);
}
#endif

int main(int argc, char **argv) {
    require(argc > 2, "usage: differential llvm|kernels|every-cut FILE... | --random COUNT [SEED]");
    void (*check)(const struct input *) = strcmp(argv[1], "llvm") == 0      ? check_llvm
                                          : strcmp(argv[1], "kernels") == 0 ? check_kernels
                                                                            : check_every_cut;
    size_t inputs = 0;
    if (argc > 3 && strcmp(argv[2], "--random") == 0) {
        random_state = argc > 4 ? strtoull(argv[4], NULL, 10) : 1;
        struct buffer text = {0};
        for (; inputs < strtoull(argv[3], NULL, 10); inputs++) {
            random_ir(&random_state, &text);
            check(&(struct input){"a random input", text.data, text.size});
        }
        buffer_free(&text);
    } else {
        for (char **path = argv + 2; *path; path++, inputs++) {
            struct buffer text = read_file(*path);
            check(&(struct input){*path, text.data, text.size});
            buffer_free(&text);
        }
    }
    require(tokens_compared > 0, "there were tokens to compare");
    printf("%zu inputs, %zu tokens, no differences; kernels:", inputs, tokens_compared);
    for (size_t i = 0; lltok_kernel_name(i); i++)
        printf(" %s", lltok_kernel_name(i));
    putchar('\n');
    return EXIT_SUCCESS;
}
