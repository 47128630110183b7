// Runs a fuzz target without libFuzzer: on that many seeded random inputs, and then on the files.
#include "fuzz/target.h"
#include "tests/support/random.h"

int main(int argc, char **argv) {
    require(argc > 1, "usage: replay COUNT [FILE]...");
    uint64_t state = 1;
    struct buffer text = {0};
    for (size_t left = strtoull(argv[1], NULL, 10); left > 0; left--) {
        (left % 2 ? random_ir : random_module)(&state, &text);
        LLVMFuzzerTestOneInput((const uint8_t *)text.data, text.size);
    }
    buffer_free(&text);
    for (char **path = argv + 2; *path; path++) {
        puts(*path);
        text = read_file(*path);
        LLVMFuzzerTestOneInput((const uint8_t *)text.data, text.size);
        buffer_free(&text);
    }
    return EXIT_SUCCESS;
}
