// The retained token list. fuzz/values.c compares it with the scanner on many more texts.
#include "support/must.h"
#include "tests/support/scan.h"
#include "tests/support/unit.h"

#include <sys/mman.h>

static lltok_status fill(lltok_tokens *tokens, const char *text, size_t size, uint32_t option,
                         uint64_t value) {
    lltok_scanner *scanner = NULL;
    assert_int_equal(lltok_scanner_new(LLTOK_EDITION_1, &scanner), LLTOK_OK);
    assert_int_equal(lltok_scanner_set_option(scanner, option, value), LLTOK_OK);
    lltok_status status = lltok_tokens_fill(tokens, scanner, text, size);
    lltok_scanner_free(scanner);
    return status;
}

static lltok_tokens *tokens_of(const char *text, size_t size) {
    lltok_tokens *tokens = lltok_tokens_new();
    assert_int_equal(fill(tokens, text, size, LLTOK_OPTION_COMMENTS, 0), LLTOK_OK);
    return tokens;
}

struct expected {
    lltok_kind kind;
    uint64_t offset, length, line, column;
};

static void assert_token(const lltok_tokens *tokens, size_t index, struct expected expected) {
    uint64_t offset = 0, line = 0, column = 0;
    uint32_t length = 0;
    assert_int_equal(lltok_tokens_get(tokens, index, &offset, &length), expected.kind);
    assert_int_equal(offset, expected.offset);
    assert_int_equal(length, expected.length);
    assert_int_equal(lltok_tokens_find(tokens, offset + length - 1), index);
    assert_int_equal(lltok_tokens_position(tokens, index, &line, &column), LLTOK_OK);
    assert_int_equal(line, expected.line);
    assert_int_equal(column, expected.column);
}

TEST(a_list_is_refilled_with_the_scanners_options) {
    const char text[] = "ret ; why\n  void";
    lltok_tokens *tokens = tokens_of(text, strlen(text));
    assert_token(tokens, 1, (struct expected){LLTOK_WORD_void, 12, 4, 2, 3});
    assert_int_equal(lltok_tokens_find(tokens, 5), 1);
    assert_int_equal(lltok_tokens_find(tokens, UINT64_MAX), 2);
    assert_int_equal(fill(tokens, text, strlen(text), LLTOK_OPTION_COMMENTS, 1), LLTOK_OK);
    assert_token(tokens, 1, (struct expected){LLTOK_KIND_LINE_COMMENT, 4, 5, 1, 5});
    assert_int_equal(fill(tokens, text, strlen(text), LLTOK_OPTION_MAX_TOKEN_SIZE, 3),
                     LLTOK_ERROR_TOO_LONG);
    assert_int_equal(lltok_tokens_count(tokens), 0);
    lltok_tokens_free(tokens);
}

TEST(there_is_nothing_past_the_end) {
    lltok_tokens *lists[] = {NULL, lltok_tokens_new(), tokens_of(NULL, 0)};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        uint64_t offset = 1;
        assert_int_equal(lltok_tokens_get(lists[i], 0, &offset, NULL), 0);
        assert_int_equal(offset, 0);
        assert_int_equal(lltok_tokens_find(lists[i], 0), 0);
        assert_int_equal(lltok_tokens_position(lists[i], 0, &offset, &offset), LLTOK_ERROR_RANGE);
        lltok_tokens_free(lists[i]);
    }
}

/// Around the sizes at which a token or its distance from others stops fitting the columns.
TEST(long_tokens_and_wide_gaps) {
    const size_t sizes[] = {61,    62,    63,    64,    255,   256,  32767,
                            32768, 65505, 65534, 65535, 65536, 99999};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        size_t size = sizes[i / 2], around = 20;
        bool is_gap = i % 2;
        struct buffer text = {0};
        memset(room(&text, 2 * around + size), ',', 2 * around + size);
        memset(text.data + around, '\n', size);
        text.data[around] = text.data[around + size - 1] = is_gap ? ' ' : '"';
        lltok_tokens *tokens = tokens_of(text.data, 2 * around + size);
        if (!is_gap)
            assert_token(tokens, around,
                         (struct expected){LLTOK_KIND_STRING_LITERAL, around, size, 1, around + 1});
        for (size_t after = 0; after < around; after++)
            assert_token(
                tokens, around + !is_gap + after,
                (struct expected){LLTOK_KIND_COMMA, around + size + after, 1, size - 1, after + 2});
        lltok_tokens_free(tokens);
        buffer_free(&text);
    }
}

TEST(compiler_output_takes_few_bytes_a_token) {
    struct buffer sample = read_file("corpus/samples/cxx-debug-info.ll");
    lltok_tokens *tokens = tokens_of(sample.data, sample.size);
    assert_in_range(lltok_tokens_memory(tokens), 4 * lltok_tokens_count(tokens),
                    9 * lltok_tokens_count(tokens) / 2);
    lltok_tokens_free(tokens);
    buffer_free(&sample);
}

/// NUL is a space, and untouched pages take no memory.
TEST(offsets_and_columns_go_past_4_gib) {
    skip_under_sanitizers();
    const size_t far = ((size_t)1 << 32) + 5;
    char *text = mmap(NULL, far + 8, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (text == MAP_FAILED)
        skip();
    snprintf(text, 8, "x\nbr");
    snprintf(text + far, 8, "ret\n%%a");
    lltok_tokens *tokens = tokens_of(text, far + 8);
    assert_token(tokens, 1, (struct expected){LLTOK_WORD_br, 2, 2, 2, 1});
    assert_token(tokens, 2, (struct expected){LLTOK_WORD_ret, far, 3, 2, far - 1});
    assert_token(tokens, 3, (struct expected){LLTOK_KIND_LOCAL_NAME, far + 4, 2, 3, 1});
    lltok_tokens_free(tokens);
    munmap(text, far + 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_refilled_with_the_scanners_options),
        cmocka_unit_test(there_is_nothing_past_the_end),
        cmocka_unit_test(long_tokens_and_wide_gaps),
        cmocka_unit_test(compiler_output_takes_few_bytes_a_token),
        cmocka_unit_test(offsets_and_columns_go_past_4_gib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
