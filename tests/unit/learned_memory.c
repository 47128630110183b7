// What a learned vocabulary refuses, and its failed allocations. fuzz/learned.c checks its ids.
#include <lltok/learned.h>

#include "support/bits.h"
#include "tests/support/allocations.h"
#include "tests/support/unit.h"

enum { END = 256, ADD = 257, COUNT = 258 };

static char bytes[512];
static lltok_learned_entry entries[COUNT];

static void reset_entries(void) {
    for (size_t byte = 0; byte < 256; byte++) {
        bytes[byte] = (char)byte;
        entries[byte] = (lltok_learned_entry){&bytes[byte], 1, false};
    }
    entries[END] = (lltok_learned_entry){"<end>", 5, true};
    entries[ADD] = (lltok_learned_entry){" = add nsw i32 <", 16, false};
}

static lltok_status status_with(size_t id, lltok_learned_entry entry) {
    reset_entries();
    entries[id] = entry;
    lltok_learned *learned = NULL;
    lltok_status status = lltok_learned_new(entries, COUNT, &learned);
    assert_true((status == LLTOK_OK) == (learned != NULL));
    lltok_learned_free(learned);
    return status;
}

TEST(bad_entries_are_refused) {
    assert_int_equal(status_with(ADD, (lltok_learned_entry){bytes, 256, false}), LLTOK_OK);
    assert_int_equal(status_with(ADD, (lltok_learned_entry){bytes, 257, false}), LLTOK_ERROR_RANGE);
    assert_int_equal(status_with(ADD, (lltok_learned_entry){"", 0, false}), LLTOK_ERROR_RANGE);
    assert_int_equal(status_with(ADD, entries['a']), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(status_with('a', (lltok_learned_entry){"aa", 2, false}), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(status_with('a', (lltok_learned_entry){"a", 1, true}), LLTOK_ERROR_ARGUMENT);
}

static void on_text(void *context, const char *text, size_t size) {
    memcpy((char *)context + strlen(context), text, size);
}

TEST(special_entries_come_first_and_can_be_skipped) {
    reset_entries();
    lltok_learned *learned = NULL;
    assert_int_equal(lltok_learned_new(entries, COUNT, &learned), LLTOK_OK);
    const char *text = " = add nsw i32 <4 = add nsw i32 <end>";
    uint16_t ids[64];
    size_t count = 0;
    assert_int_equal(lltok_learned_encode(learned, text, strlen(text), ids, &count), LLTOK_OK);
    assert_int_equal(count, 18);
    assert_true(ids[0] == ADD && ids[1] == '4' && ids[17] == END);

    char decoded[64] = "";
    lltok_learned_decode(learned, ids, count, LLTOK_DECODE_SKIP_SPECIAL, on_text, decoded);
    assert_string_equal(decoded, " = add nsw i32 <4 = add nsw i32 ");
    assert_int_equal(lltok_learned_decode(learned, ids, count, 2, on_text, decoded),
                     LLTOK_ERROR_ARGUMENT);
    ids[1] = COUNT;
    assert_int_equal(lltok_learned_decode(learned, ids, count, 0, on_text, decoded),
                     LLTOK_ERROR_RANGE);
    lltok_learned_free(learned);
}

static lltok_status make_and_encode(uint32_t variant) {
    (void)variant;
    lltok_learned *learned = NULL;
    lltok_status status = lltok_learned_new(entries, COUNT, &learned);
    uint16_t ids[16];
    size_t count = 0;
    if (status == LLTOK_OK)
        status = lltok_learned_encode(learned, entries[ADD].text, entries[ADD].size, ids, &count);
    note(count);
    lltok_learned_free(learned);
    return status;
}

TEST(a_failed_allocation_is_a_status) {
    reset_entries();
    fail_each_allocation(make_and_encode, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_entries_are_refused),
        cmocka_unit_test(special_entries_come_first_and_can_be_skipped),
        cmocka_unit_test(a_failed_allocation_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
