// Checks that lexers agree. A plain program, so that it also runs cross-compiled and on corpora.
//
//   differential llvm|kernels|every-cut FILE...
//   differential llvm|kernels --random COUNT [SEED]
//
// llvm compares every kernel with LLLexer. kernels compares them with the reference lexer, under
// random feed sizes and options. every-cut does so at every block offset, cut and prefix.
#include "simd/classes.h"
#include "tests/support/agreement.h"
#include "tests/support/random.h"

enum { EXIT_SKIPPED = 77 };

static uint64_t random_state = 1;

static void check_kernels(const struct input *input) {
    expect_agreement_at_random(input, &random_state);
}

static void check_llvm(const struct input *input) {
#ifdef LLTOK_HAS_LLVM
    expect_agreement_with_llvm(input);
#else
    (void)input;
    puts("skipped: built without LLVM 22");
    exit(EXIT_SKIPPED);
#endif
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
