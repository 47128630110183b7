// The lexical rules as literal values, so that they are tested where LLVM is absent.
#include "support/must.h"
#include "tests/support/scan.h"
#include "tests/support/unit.h"

#include <glob.h>

/// Each token is written as its kind's name and, unless that is its spelling too, <its text>.
struct example {
    const char *text;
    size_t size;
    const char *tokens;
};

#define EXAMPLE(text, tokens) {text, sizeof(text) - 1, tokens}
#define STRAY(text) "error-stray-byte<" text ">"
#define WORD(text) "plain-word<" text ">"
#define LABEL(text) "label-name<" text ">"
#define INTEGER(text) "integer-literal<" text ">"
#define FLOAT(text) "float-literal<" text ">"
#define ONE(kind, text) EXAMPLE(text, kind "<" text ">")

/// These give the same tokens with spaces or a new line around them.
static const struct example CORNERS[] = {
    EXAMPLE("cc10", "cc " INTEGER("10")),
    EXAMPLE("ccc1", "cc " WORD("c1")),
    EXAMPLE("i32x", "i32 x"),
    EXAMPLE("%0abc", "local-id<%0> " WORD("abc")),
    EXAMPLE("%0abc:", "local-id<%0> " LABEL("abc:")),
    EXAMPLE("%a:", "local-name<%a> :"),
    EXAMPLE("$0", STRAY("$") " " INTEGER("0")),
    EXAMPLE("$\"a\":", "comdat-name<$\"a\"> :"),
    EXAMPLE("-foo", STRAY("-") " " WORD("foo")),
    EXAMPLE("1.e+5:", FLOAT("1.e+5") " :"),
    EXAMPLE("1e5", INTEGER("1") " " WORD("e5")),
    EXAMPLE("1.e", FLOAT("1.") " " WORD("e")),
    EXAMPLE(".5", STRAY(".") " " INTEGER("5")),
    EXAMPLE("+1", STRAY("+") " " INTEGER("1")),
    EXAMPLE("0x", "error-hex-prefix<0> x"),
    EXAMPLE("-0x1", INTEGER("-0") " " WORD("x1")),
    EXAMPLE("0x1.5", FLOAT("0x1") " " STRAY(".") " " INTEGER("5")),
    EXAMPLE("add-1", "add " INTEGER("-1")),
    EXAMPLE("4xi32", INTEGER("4") " " WORD("xi32")),
    EXAMPLE("c\"a\"", "c string-literal<\"a\">"),
    EXAMPLE("// x", "error-stray-slash<//> x"),
    EXAMPLE(";a\rx", "line-comment<;a> x"),
    EXAMPLE("a\0b", WORD("a") " " WORD("b")),
    EXAMPLE("\v\f\x1A\x7F", STRAY("\v") " " STRAY("\f") " " STRAY("\x1A") " " STRAY("\x7F")),
    EXAMPLE("!\"s\"! 0", "! string-literal<\"s\"> ! " INTEGER("0")),
    EXAMPLE("#dbg_value", "# dbg_value"),
    EXAMPLE("....", "... " STRAY(".")),
    EXAMPLE("\"\\\"x", "string-literal<\"\\\"> x"),
    EXAMPLE("+infix", STRAY("+") " " WORD("infix")),
    EXAMPLE("line: !DILocation", "line: !DILocation"),

    ONE("label-name", "i32x:"),
    ONE("label-name", "$x:"),
    ONE("label-name", "$0:"),
    ONE("label-name", "$:"),
    ONE("label-name", "-foo:"),
    ONE("label-name", "-1:"),
    ONE("label-name", "-:"),
    ONE("label-name", "...:"),
    ONE("label-name", "1.e-5:"),
    ONE("label-name", "add:"),
    ONE("label-name", "\"a b\":"),
    ONE("label-id", "42:"),
    ONE("global-id", "@4294967296"),
    ONE("global-name", "@-.$_9"),
    ONE("attribute-group-id", "#0"),
    ONE("summary-id", "^0"),
    ONE("metadata-id", "!42"),
    ONE("metadata-name", "!\\00a-b"),
    ONE("string-literal", "\";\n/*\\00\""),
    ONE("line-comment", "; \"/*"),
    ONE("block-comment", "/**/"),
    ONE("block-comment", "/* \";\n***/"),
    ONE("block-comment", "/***/ **/ */"),
    ONE("error-stray-slash", "/;"),
    ONE("error-nul-in-name", "@\"\\00\""),
    ONE("error-nul-in-name", "\"\\00\":"),
    ONE("local-name", "%\"\\\\00\""),
    ONE("local-name", "%\"\\5C00\""),
    ONE("float-literal", "0xHFFFF"),
    ONE("error-float-range", "0xH10000"),
    ONE("error-float-range", "0xR10000"),
    ONE("float-literal", "0xH10000000000000000"),
    ONE("float-literal", "0xK10000"),
    ONE("float-literal", "-inf"),
    ONE("float-literal", "+qnan"),
    ONE("float-literal", "+snan(0x1)"),
    ONE("float-literal", "-0x1.8p+3"),
    ONE("float-literal", "f0x3C00"),
    ONE("integer-literal", "u0xFF"),
    ONE("plain-word", "s0xFG"),
    ONE("integer-type", "i8388608"),
    ONE("integer-type", "i007"),
    ONE("error-integer-width", "i8388609"),
    ONE("error-integer-width", "i0"),
    ONE("byte-type", "b8388608"),
    ONE("plain-word", "b0"),
    ONE("plain-word", "dbg_other"),
    ONE("dwarf-tag", "DW_TAG_"),
    ONE("debug-flag", "DIFlagAnything"),
};

/// These hang on where the input ends.
static const struct example ENDINGS[] = {
    EXAMPLE("/\"a\"", "error-stray-slash</\"> " WORD("a") " error-unclosed-string<\">"),
    EXAMPLE("/*/*/x*/", "block-comment</*/*/> x * error-stray-slash</>"),
    EXAMPLE("/\nx", "error-stray-slash</\n> x"),
    ONE("error-unclosed-string", "@\"a\n"),
    ONE("error-unclosed-comment", "/***/"),
    ONE("error-unclosed-comment", "/* **/"),
    ONE("error-stray-byte", "%"),
};

static void expect_tokens(const char *text, size_t size, const char *expected) {
    for (size_t kernel = 0; lltok_kernel_name(kernel); kernel++) {
        struct scan_plan plan = {.kernel = lltok_kernel_name(kernel), .comments = true};
        struct scan scan = scan_text(text, size, plan);
        struct buffer found = {0};
        for (size_t i = 0; i < scan.count; i++) {
            const struct token *token = &scan.tokens[i];
            put_string(&found, found.size ? " " : "");
            put_string(&found, lltok_kind_name((lltok_kind)token->kind));
            if (!lltok_kind_spelling((lltok_kind)token->kind)) {
                put_string(&found, "<");
                put(&found, text + token->offset, token->length);
                put_string(&found, ">");
            }
        }
        if (strcmp(as_string(&found), expected) != 0)
            fail_msg("%s, %zu bytes: %s, not %s", plan.kernel, size, found.data, expected);
        buffer_free(&found);
        free(scan.tokens);
    }
}

/// Short texts bypass the kernels, so each example is also placed across the edge of a block.
static void expect_at_every_offset(const struct example *example, size_t line_feeds_after) {
    char text[256];
    for (size_t spaces = 0; spaces <= 128; spaces++) {
        memset(text, ' ', spaces);
        memcpy(text + spaces, example->text, example->size);
        memset(text + spaces + example->size, '\n', line_feeds_after);
        expect_tokens(text, spaces + example->size + line_feeds_after, example->tokens);
    }
}

TEST(odd_corners) {
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        expect_at_every_offset(&CORNERS[i], 0);
        expect_at_every_offset(&CORNERS[i], 64);
    }
}

TEST(corners_at_the_end_of_the_input) {
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        expect_at_every_offset(&ENDINGS[i], 0);
}

TEST(only_a_whole_first_byte_order_mark_is_skipped) {
    expect_tokens("\xEF\xBB\xBFx", 4, "x");
    expect_tokens("\xEF\xBB", 2, STRAY("\xEF") " " STRAY("\xBB"));
    expect_tokens(" \xEF\xBB\xBF", 4, STRAY("\xEF") " " STRAY("\xBB") " " STRAY("\xBF"));
}

TEST(compiler_output_stays_on_the_vector_path) {
    glob_t samples;
    assert_int_equal(glob("corpus/samples/c*.ll", 0, NULL, &samples), 0);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        struct buffer text = read_file(samples.gl_pathv[i]);
        for (size_t kernel = 0; lltok_kernel_name(kernel); kernel++) {
            struct scan_plan plan = {.kernel = lltok_kernel_name(kernel)};
            struct scan scan = scan_text(text.data, text.size, plan);
            if (strcmp(plan.kernel, "scalar") == 0)
                assert_int_equal(scan.by_reference, scan.count);
            else
                assert_in_range(100 * scan.by_reference, 0, scan.count - 1);
            free(scan.tokens);
        }
        buffer_free(&text);
    }
    globfree(&samples);
}

static struct buffer repeated(const char *start, const char *unit, size_t count) {
    struct buffer text = {0};
    put_string(&text, start);
    for (size_t i = 0; i < count; i++)
        put_string(&text, unit);
    return text;
}

static size_t count_tokens(const struct buffer *text, const char *kernel, size_t feed_size) {
    lltok_scanner *scanner = NULL;
    lltok_batch *batch = lltok_batch_new();
    assert_int_equal(lltok_scanner_new(LLTOK_EDITION_1, &scanner), LLTOK_OK);
    assert_int_equal(lltok_scanner_set_kernel(scanner, kernel), LLTOK_OK);
    assert_int_equal(lltok_scanner_set_option(scanner, LLTOK_OPTION_COMMENTS, 1), LLTOK_OK);
    size_t count = 0;
    lltok_status status = LLTOK_NEED_INPUT;
    for (size_t fed = 0; status == LLTOK_NEED_INPUT; fed += feed_size) {
        size_t size = min_size(feed_size, text->size - fed);
        status =
            lltok_feed(scanner, text->data + fed, size, fed + size == text->size ? LLTOK_LAST : 0);
        while (status == LLTOK_OK && (status = lltok_next(scanner, batch)) == LLTOK_OK)
            count += batch->count;
    }
    assert_int_equal(status, LLTOK_END);
    lltok_batch_free(batch);
    lltok_scanner_free(scanner);
    return count;
}

/// Whole on every kernel, and in small feeds. The check on time is CTest's time-out.
static void expect_count(struct buffer text, size_t expected) {
    for (size_t kernel = 0; lltok_kernel_name(kernel); kernel++)
        assert_int_equal(count_tokens(&text, lltok_kernel_name(kernel), text.size), expected);
    assert_int_equal(count_tokens(&text, lltok_kernel_name(0), 3), expected);
    buffer_free(&text);
}

/// Looking to the end of the run or line from every token would read at least 10^12 bytes.
TEST(long_runs_of_short_tokens_take_linear_time) {
    skip_under_sanitizers();
    enum { COUNT = 3 << 19 };
    static const struct {
        const char *unit;
        size_t tokens;
    } RUNS[] = {{"-1", 1},   {"1.1.", 2}, {"x.", 2},          {"...", 1},
                {"--", 2},   {"cc", 1},   {"i1", 1},          {"$0", 2},
                {"0x1.", 2}, {"i0", 1},   {"%4294967296", 1}, {"@\"\\00\"", 1}};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++)
        expect_count(repeated("", RUNS[i].unit, COUNT), RUNS[i].tokens * COUNT);
}

/// Starting again after each feed would read over 10^13 bytes.
TEST(long_tokens_take_linear_time) {
    skip_under_sanitizers();
    enum { SIZE = 12 << 20 };
    static const char *const TOKENS[][2] = {{"", "zz"},   {"", "99"},    {"u0x", "FF"},
                                            {"0.", "11"}, {"\"", "a\n"}, {"/*", "**"},
                                            {";", "a "}};
    for (size_t i = 0; i < COUNT_OF(TOKENS); i++)
        expect_count(repeated(TOKENS[i][0], TOKENS[i][1], SIZE / 2), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_corners),
        cmocka_unit_test(corners_at_the_end_of_the_input),
        cmocka_unit_test(only_a_whole_first_byte_order_mark_is_skipped),
        cmocka_unit_test(compiler_output_stays_on_the_vector_path),
        cmocka_unit_test(long_runs_of_short_tokens_take_linear_time),
        cmocka_unit_test(long_tokens_take_linear_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
