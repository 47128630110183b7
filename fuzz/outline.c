// The outline does not depend on cuts, on comment tokens, or on which callbacks are wanted.
#include "fuzz/target.h"
#include "tests/support/random.h"
#include "tests/support/transcript.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    uint64_t state = seed_of(data, size);
    struct scan_plan whole = {0}, cut = {.comments = true};
    cut.feed_size = 1 + random_below(&state, (size_t)4 << random_below(&state, 8));
    for (unsigned references = 0; references <= REFERENCES; references += REFERENCES) {
        unsigned parts = SYMBOLS | INSTRUCTIONS | POSITIONS | references;
        struct buffer expected = transcribe_outline(text, size, whole, parts);
        require_same(expected, transcribe_outline(text, size, cut, parts), "cuts do not matter");
        if (!references)
            require_same(expected, transcribe_outline(text, size, whole, parts | SILENT_REFERENCES),
                         "finding references changes nothing else");
        buffer_free(&expected);
    }
    return 0;
}
