// What <lltok/values.h> makes of tokens.
#include "tests/support/scan.h"
#include "tests/support/unit.h"

static lltok_kind kind_of(const char *text) {
    struct scan scan = scan_text(text, strlen(text), (struct scan_plan){0});
    assert_int_equal(scan.count, 1);
    lltok_kind kind = (lltok_kind)scan.tokens[0].kind;
    free(scan.tokens);
    return kind;
}

#define VALUE(what, text, ...) lltok_value_##what(kind_of(text), text, strlen(text), __VA_ARGS__)

TEST(names_and_strings_are_unescaped) {
    static const char *const CASES[][2] = {
        {"@main", "main"},
        {"%\"a b\"", "a b"},
        {"$\"f\\6Fo\"", "foo"},
        {"!a\\20b", "a b"},
        {"!DIFile", "DIFile"},
        {"line:", "line"},
        {"\"x:y\":", "x:y"},
        {"\"\"", ""},
        {"\"\\\\41\"", "\\41"},
        {"\"\\4\\g\\\"", "\\4\\g\\"},
        {"\"\\c3\\A9\"", "\xC3\xA9"},
        {"$x:", "$x"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char bytes[32] = "";
        size_t size = 0;
        assert_int_equal(VALUE(bytes, CASES[i][0], bytes, &size), LLTOK_OK);
        assert_int_equal(size, strlen(CASES[i][1]));
        assert_string_equal(bytes, CASES[i][1]);
    }
}

TEST(ids_keep_all_their_bits) {
    static const struct {
        const char *text;
        uint64_t id;
    } CASES[] = {
        {"%4294967296", 4294967296},          {"@007", 7}, {"!12", 12}, {"#3", 3}, {"^0", 0},
        {"18446744073709551615:", UINT64_MAX}};
    uint64_t id = 0;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(VALUE(id, CASES[i].text, &id), LLTOK_OK);
        assert_int_equal(id, CASES[i].id);
    }
    assert_int_equal(VALUE(id, "%18446744073709551616", &id), LLTOK_ERROR_RANGE);
    assert_int_equal(id, UINT64_MAX);
}

TEST(integers_fit_or_are_refused) {
    static const struct {
        const char *text;
        bool fits_signed, fits_unsigned;
        uint64_t bits;
    } CASES[] = {
        {"-0", true, true, 0},
        {"-1", true, false, UINT64_MAX},
        {"9223372036854775807", true, true, INT64_MAX},
        {"9223372036854775808", false, true, UINT64_C(1) << 63},
        {"-9223372036854775808", true, false, UINT64_C(1) << 63},
        {"-9223372036854775809", false, false, 0},
        {"000000000000000000000000012", true, true, 12},
        {"18446744073709551616", false, false, 0},
        {"u0x0FFFFFFFFFFFFFFFF", false, true, UINT64_MAX},
        {"u0x10000000000000000", false, false, 0},
        {"s0x0", true, true, 0},
        {"s0x0F", true, false, UINT64_MAX},
        {"s0x80", true, false, (uint64_t)-128},
        {"s0xFFFF8000000000000000", true, false, UINT64_C(1) << 63},
        {"s0xF0000000000000000", false, false, 0},
        {"s0xFFFF7FFFFFFFFFFFFFFF", false, false, 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        int64_t as_signed = 0;
        uint64_t as_unsigned = 0;
        assert_int_equal(VALUE(signed, CASES[i].text, &as_signed),
                         CASES[i].fits_signed ? LLTOK_OK : LLTOK_ERROR_RANGE);
        assert_int_equal(as_signed, CASES[i].fits_signed ? CASES[i].bits : 0);
        assert_int_equal(VALUE(unsigned, CASES[i].text, &as_unsigned),
                         CASES[i].fits_unsigned ? LLTOK_OK : LLTOK_ERROR_RANGE);
        assert_int_equal(as_unsigned, CASES[i].fits_unsigned ? CASES[i].bits : 0);
    }
}

TEST(types_have_widths) {
    uint32_t bits = 0;
    assert_true(VALUE(width, "i32", &bits) == LLTOK_OK && bits == 32);
    assert_true(VALUE(width, "i08388608", &bits) == LLTOK_OK && bits == 8388608);
    assert_true(VALUE(width, "b7", &bits) == LLTOK_OK && bits == 7);
}

TEST(a_token_has_only_its_own_sort_of_value) {
    char bytes[8];
    assert_int_equal(VALUE(bytes, "%1", bytes, &(size_t){0}), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(VALUE(bytes, "\"open", bytes, &(size_t){0}), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(VALUE(id, "%a", &(uint64_t){0}), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(VALUE(signed, "1.5", &(int64_t){0}), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(VALUE(unsigned, "1", NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(VALUE(width, "ptr", &(uint32_t){0}), LLTOK_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_strings_are_unescaped),
        cmocka_unit_test(ids_keep_all_their_bits),
        cmocka_unit_test(integers_fit_or_are_refused),
        cmocka_unit_test(types_have_widths),
        cmocka_unit_test(a_token_has_only_its_own_sort_of_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
