// Decoded text has the tokens and lines of the original, and ids do not depend on cuts.
#include "fuzz/target.h"
#include "support/position.h"
#include "tests/support/random.h"
#include "tests/support/transcript.h"

/// The kind, line and text of each token.
static struct buffer tokens_of(const char *text, size_t size) {
    struct scan scan = scan_text(text, size, (struct scan_plan){0});
    struct buffer list = {0};
    struct position position = FIRST_POSITION;
    for (size_t i = 0; i < scan.count; i++) {
        struct token token = scan.tokens[i];
        position_advance(&position, text + position.offset, token.offset - position.offset);
        put(&list, &(struct token){position.line, token.length, token.kind}, sizeof token);
        put(&list, text + token.offset, token.length);
    }
    free(scan.tokens);
    return list;
}

static void check_round_trip(const char *text, size_t size, struct scan_plan plan,
                             struct buffer ids) {
    struct buffer decoded = decode_ids(ids), tokens = tokens_of(text, size);
    require_same(tokens, tokens_of(decoded.data, decoded.size), "decoding gives the same tokens");
    require_same(ids, transcribe_ids(decoded.data, decoded.size, plan, 0),
                 "decoded text has the same ids");
    buffer_free(&decoded);
    buffer_free(&tokens);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    uint64_t state = seed_of(data, size);
    struct scan_plan whole = {.edition = 1 + (lltok_edition)random_below(&state, 2)}, cut = whole;
    cut.feed_size = 1 + random_below(&state, (size_t)4 << random_below(&state, 8));
    const uint32_t flags[] = {0, LLTOK_ENCODE_FUNCTIONS | LLTOK_ENCODE_NORMALIZE,
                              (uint32_t)random_below(&state, 8)};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        struct buffer ids = transcribe_ids(text, size, whole, flags[i]);
        require_same(ids, transcribe_ids(text, size, cut, flags[i]), "cuts do not matter");
        if (i == 0)
            check_round_trip(text, size, whole, ids);
        else
            free(decode_ids(ids).data);
        buffer_free(&ids);
    }

    // Any ids at all, such as a model's, can be decoded.
    struct buffer ids = {0};
    for (size_t i = 0; i + 1 < size; i += 2)
        put(&ids, &(uint16_t){(uint16_t)((data[i] << 8U | data[i + 1]) % 2048)}, sizeof(uint16_t));
    put(&ids, &(uint16_t){DOCUMENT_END}, sizeof(uint16_t));
    free(decode_ids(ids).data);
    buffer_free(&ids);
    return 0;
}
