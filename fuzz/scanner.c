// All kernels and random cuts agree with the reference lexer, and that with LLLexer.
#include "fuzz/target.h"
#include "tests/support/agreement.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct buffer text = terminated_copy(data, size);
    struct input input = {"the input", text.data, text.size};
    uint64_t state = seed_of(data, size);
    expect_agreement_at_random(&input, &state);
#ifdef LLTOK_HAS_LLVM
    expect_agreement_with_llvm(&input);
#endif
    buffer_free(&text);
    return 0;
}
