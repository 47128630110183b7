// The rewriter's calls, also when an allocation fails. tests/cli/test_print.py has what it writes.
#include "tests/support/allocations.h"
#include "tests/support/entities.h"
#include "tests/support/rewriting.h"
#include "tests/support/unit.h"

static struct buffer text;

static void note_passage(void *context, const lltok_passage *passage) {
    (void)context;
    for (size_t i = 0; i < passage->size; i++)
        note((uint8_t)passage->text[i]);
    note(passage->name ? strlen(passage->name) : 0);
    note(passage->missing ? strlen(passage->missing) : 0);
}

static lltok_status rewrite(uint32_t flags) {
    return rewrite_text((struct rewriting){.flags = flags, .feed_size = 997, .visit = note_passage},
                        text.data, text.size);
}

TEST(a_failed_allocation_is_a_status) {
    const uint32_t all = 2 * LLTOK_STRIP_NAMES - 1, each = LLTOK_REWRITE_EACH;
    const uint32_t variants[] = {0,
                                 LLTOK_STRIP_DEBUG,
                                 LLTOK_STRIP_NAMES,
                                 all,
                                 LLTOK_REWRITE_NORMALIZE,
                                 each | LLTOK_REWRITE_NORMALIZE,
                                 each | LLTOK_REWRITE_STANDALONE,
                                 each | LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_NORMALIZE,
                                 LLTOK_REWRITE_RECURSIVE | LLTOK_STRIP_DEBUG,
                                 LLTOK_REWRITE_COMPLETE};
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        fail_each_allocation(rewrite, variants[i]);
}

static void note_piece(void *context, const lltok_piece *piece) {
    (void)context;
    for (size_t i = 0; i < piece->count; i++)
        note(piece->ids[i]);
}

static lltok_status encode(uint32_t flags) {
    lltok_scanner *scanner = NULL;
    lltok_encoder *encoder = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_status status = batch ? lltok_scanner_new(LLTOK_EDITION_2, &scanner) : LLTOK_ERROR_MEMORY;
    status =
        status ? status : lltok_encoder_new(LLTOK_EDITION_2, flags, note_piece, NULL, &encoder);
    lltok_feed(scanner, text.data, text.size, LLTOK_LAST);
    while (status == LLTOK_OK && (status = lltok_next(scanner, batch)) == LLTOK_OK)
        lltok_encoder_add(encoder, batch);
    status = status < 0 ? status : lltok_encoder_finish(encoder);
    lltok_encoder_free(encoder);
    lltok_scanner_free(scanner);
    lltok_batch_free(batch);
    return status;
}

TEST(in_the_encoder_too) {
    fail_each_allocation(encode, LLTOK_ENCODE_NORMALIZE);
    fail_each_allocation(encode, LLTOK_ENCODE_FUNCTIONS | LLTOK_ENCODE_STANDALONE);
}

TEST(wrong_arguments_are_refused) {
    lltok_rewriter *rewriter = NULL;
    lltok_encoder *encoder = NULL;
    const lltok_passage *passage = NULL;
    assert_int_equal(lltok_rewriter_new(1, 1 << 5, &rewriter), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_rewriter_new(1, 1 << 13, &rewriter), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_rewriter_new(99, 0, &rewriter), LLTOK_ERROR_EDITION);
    assert_null(rewriter);
    assert_int_equal(lltok_rewriter_new(1, 0, NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_rewriter_add(NULL, NULL, false), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_rewriter_finish(NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_rewriter_next(NULL, &passage), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_encoder_new(1, LLTOK_ENCODE_STANDALONE, note_piece, NULL, &encoder),
                     LLTOK_ERROR_ARGUMENT);
}

static void add_twice(void *rewriter, lltok_syntax *syntax) {
    assert_int_equal(lltok_rewriter_add(rewriter, syntax->entity, false), LLTOK_OK);
    assert_int_equal(lltok_rewriter_add(rewriter, syntax->entity, false), LLTOK_ERROR_STATE);
}

static void add_once(void *rewriter, lltok_syntax *syntax) {
    assert_int_equal(lltok_rewriter_add(rewriter, syntax->entity, false), LLTOK_OK);
}

TEST(a_passage_that_is_not_taken_fails_that_input_alone) {
    static const char TYPE[] = "%a = type {}";
    lltok_rewriter *rewriter = NULL;
    const lltok_passage *passage = NULL;
    assert_int_equal(lltok_rewriter_new(LLTOK_EDITION_2, 0, &rewriter), LLTOK_OK);
    each_syntax(TYPE, strlen(TYPE), (struct scan_plan){0}, UINT64_MAX, add_twice, rewriter);
    assert_int_equal(lltok_rewriter_finish(rewriter), LLTOK_ERROR_STATE);
    assert_int_equal(lltok_rewriter_next(rewriter, &passage), LLTOK_ERROR_STATE);

    each_syntax(TYPE, strlen(TYPE), (struct scan_plan){0}, UINT64_MAX, add_once, rewriter);
    assert_int_equal(lltok_rewriter_next(rewriter, &passage), LLTOK_OK);
    assert_int_equal(passage->size, strlen(TYPE));
    assert_int_equal(lltok_rewriter_next(rewriter, &passage), LLTOK_NEED_INPUT);
    assert_int_equal(lltok_rewriter_finish(rewriter), LLTOK_OK);
    assert_int_equal(lltok_rewriter_next(rewriter, &passage), LLTOK_OK);
    assert_true(passage->ends_document && passage->size == 0 && !passage->name);
    assert_int_equal(lltok_rewriter_next(rewriter, &passage), LLTOK_END);
    lltok_rewriter_free(rewriter);
}

static void add_to_text(const char *bytes, size_t size) {
    require(buffer_append(&text, bytes, size), "allocating");
}

/// Several modules, and names that take the rarer ways.
static void make_text(void) {
    static const char RARE[] = "define void @\"a b\"() { call void @f.1(metadata !4000000000) }\n";
    const char *const paths[] = {"tests/cases/rewrite/needs.ll", "tests/cases/rewrite/loops.ll",
                                 "tests/cases/rewrite/device.ll", "corpus/samples/c-optimized.ll"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct buffer file = read_file(paths[i]);
        add_to_text(file.data, file.size);
        buffer_free(&file);
    }
    add_to_text(RARE, strlen(RARE));
}

int main(void) {
    make_text();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_a_status),
        cmocka_unit_test(in_the_encoder_too),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(a_passage_that_is_not_taken_fails_that_input_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
