// The matcher's C interface, also when allocations fail.
#include <lltok/match.h>

#include "tests/support/allocations.h"
#include "tests/support/unit.h"
#include "tools/match/matcher.h"

#include <string.h>

static const char MODULE[] = "define i8 @f(i8 %x) {\n"
                             "  %less = add i8 %x, -1\n"
                             "  %p = call i8 @\"\\67et\"(ptr @\"g\")\n"
                             "  %a = and i8 %less, %x\n"
                             "  %b = and i8 %p, %a\n"
                             "  ret i8 %b\n"
                             "}\n"
                             "@get = alias i8 (ptr), ptr @between\n"
                             "@between = alias i8 (ptr), ptr @\"fetch\"\n"
                             "@fetch = alias i8 (ptr), ptr @between\n";

static const char *const PATTERNS[] = {
    "and (and X, (add X, -1)), (call @g?t(@g))",
    "define i8 @src(i8 %\"X\") { %1 = add i8 %X, 255  %2 = and i8 %X, %1"
    "  %3 = call i8 @get(ptr @\"\\67\")  %4 = and i8 %2, %3  ret i8 %4 }",
    "define i8 @src_mul(i8 %a, i8 %b) { %1 = mul i8 %a, %b  ret i8 %1 }"
    "define i8 @src_add(i8 %c) { %1 = add i8 %c, 255  ret i8 %1 }",
    "and (A = add T X, C), X where width(root) == width(T) && dominates(A, root) && !loop_depth(A)"
    " && no_write_between(A, A) == 0 && C == 255",
    "define i8 @src(ptr %p, i8 %C) { %c = icmp ult i8 %C, splat (i8 8)"
    "  call void @llvm.assume(i1 %c)  store i8 %C, ptr %p  %v = load i8, ptr %p"
    "  %r = add i8 %v, %C  ret i8 %r }",
};

struct module {
    lltok_scanner *scanner;
    lltok_batch *batch;
    lltok_splitter *splitter;
    lltok_syntax *syntax;
};

static lltok_status open_module(struct module *self) {
    *self = (struct module){.batch = lltok_batch_new(), .syntax = lltok_syntax_new()};
    if (!self->batch || !self->syntax ||
        lltok_scanner_new(LLTOK_EDITION_1, &self->scanner) != LLTOK_OK ||
        lltok_splitter_new(LLTOK_EDITION_1, &self->splitter) != LLTOK_OK)
        return LLTOK_ERROR_MEMORY;
    lltok_status status = lltok_feed(self->scanner, MODULE, strlen(MODULE), LLTOK_LAST);
    while (status == LLTOK_OK && (status = lltok_next(self->scanner, self->batch)) == LLTOK_OK)
        status = lltok_splitter_add(self->splitter, self->batch);
    const lltok_entity *entity = NULL;
    if (status == LLTOK_END && (status = lltok_splitter_finish(self->splitter)) == LLTOK_OK)
        status = lltok_splitter_next(self->splitter, &entity);
    return status == LLTOK_OK ? lltok_syntax_parse(self->syntax, entity) : status;
}

static void close_module(struct module *self) {
    lltok_syntax_free(self->syntax);
    lltok_splitter_free(self->splitter);
    lltok_scanner_free(self->scanner);
    lltok_batch_free(self->batch);
}

static lltok_status compile(const char *text, lltok_pattern **pattern, lltok_pattern_error *error) {
    return lltok_pattern_new(text, strlen(text), 0, pattern, error);
}

static lltok_status search(uint32_t variant) {
    struct module module;
    lltok_pattern *pattern = NULL;
    lltok_matcher *matcher = NULL;
    lltok_status status = open_module(&module);
    if (status == LLTOK_OK)
        status = compile(PATTERNS[variant], &pattern, NULL);
    if (status == LLTOK_OK)
        status = (matcher = lltok_matcher_new())
                     ? lltok_matcher_start(matcher, pattern, module.syntax)
                     : LLTOK_ERROR_MEMORY;
    const lltok_match *match = NULL;
    while (status == LLTOK_OK && (status = lltok_matcher_next(matcher, &match)) == LLTOK_OK)
        note(match->root);
    lltok_matcher_free(matcher);
    lltok_pattern_free(pattern);
    close_module(&module);
    return status == LLTOK_END ? LLTOK_OK : status;
}

TEST(a_failed_allocation_is_a_status) {
    for (uint32_t variant = 0; variant < sizeof PATTERNS / sizeof *PATTERNS; variant++)
        fail_each_allocation(search, variant);
}

static lltok_status find_call(lltok_matcher *matcher, const char *text) {
    struct module module;
    lltok_pattern *pattern = NULL;
    const lltok_match *match = NULL;
    lltok_status status = open_module(&module);
    if (status == LLTOK_OK && (status = compile(text, &pattern, NULL)) == LLTOK_OK &&
        (status = lltok_matcher_start(matcher, pattern, module.syntax)) == LLTOK_OK)
        status = lltok_matcher_next(matcher, &match);
    lltok_pattern_free(pattern);
    close_module(&module);
    return status;
}

static lltok_status add_aliases(lltok_matcher *matcher) {
    struct module module;
    lltok_status status = open_module(&module);
    for (const lltok_entity *entity = NULL;
         status == LLTOK_OK &&
         (status = lltok_splitter_next(module.splitter, &entity)) == LLTOK_OK;)
        status = lltok_matcher_add_alias(matcher, entity);
    close_module(&module);
    return status == LLTOK_END ? LLTOK_OK : status;
}

static lltok_status search_through_aliases(uint32_t variant) {
    (void)variant;
    lltok_matcher *matcher = lltok_matcher_new();
    lltok_status status = matcher ? add_aliases(matcher) : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_OK)
        status = find_call(matcher, "call @fetch");
    lltok_matcher_free(matcher);
    return status;
}

TEST(a_call_of_an_alias_is_a_call_of_its_target) {
    fail_each_allocation(search_through_aliases, 0);
    lltok_matcher *matcher = lltok_matcher_new();
    assert_int_equal(find_call(matcher, "call @fetch"), LLTOK_END);
    assert_int_equal(add_aliases(matcher), LLTOK_OK);
    assert_int_equal(find_call(matcher, "call @fetch"), LLTOK_OK);
    assert_int_equal(find_call(matcher, "call @get"), LLTOK_OK);
    assert_int_equal(find_call(matcher, "call @outside_the_circle"), LLTOK_END);
    lltok_matcher_forget_aliases(matcher);
    assert_int_equal(find_call(matcher, "call @fetch"), LLTOK_END);
    lltok_matcher_free(matcher);
}

TEST(a_match_has_its_statements_and_bindings) {
    struct module module;
    assert_int_equal(open_module(&module), LLTOK_OK);
    lltok_matcher *matcher = lltok_matcher_new();
    for (uint32_t variant = 0; variant < 2; variant++) {
        lltok_pattern *pattern = NULL;
        const lltok_match *match = NULL;
        assert_int_equal(compile(PATTERNS[variant], &pattern, NULL), LLTOK_OK);
        assert_string_equal(lltok_pattern_variable(pattern, 0), "X");
        assert_null(lltok_pattern_variable(pattern, 1));
        assert_true(lltok_pattern_may_match(pattern, module.syntax->entity));
        assert_int_equal(lltok_matcher_start(matcher, pattern, module.syntax), LLTOK_OK);
        assert_int_equal(lltok_matcher_next(matcher, &match), LLTOK_OK);
        assert_int_equal(match->root, 3);
        assert_int_equal(match->statement_count, 4);
        assert_memory_equal(match->statements, ((uint32_t[]){0, 1, 2, 3}), 4 * sizeof(uint32_t));
        assert_int_equal(match->variable_count, 1);
        assert_int_equal(module.syntax->operand_local[match->variable_operand[0]], 0);
        assert_int_equal(lltok_matcher_next(matcher, &match), LLTOK_END);
        assert_null(match);
        lltok_pattern_free(pattern);
    }
    lltok_matcher_free(matcher);
    close_module(&module);
}

TEST(each_source_of_a_proof_is_sought) {
    struct module module;
    lltok_pattern *pattern = NULL;
    const lltok_match *match = NULL;
    lltok_matcher *matcher = lltok_matcher_new();
    assert_int_equal(open_module(&module), LLTOK_OK);
    assert_int_equal(compile(PATTERNS[2], &pattern, NULL), LLTOK_OK);
    assert_string_equal(lltok_pattern_variable(pattern, 2), "c");
    assert_int_equal(lltok_matcher_start(matcher, pattern, module.syntax), LLTOK_OK);
    assert_int_equal(lltok_matcher_next(matcher, &match), LLTOK_OK);
    assert_string_equal(match->source, "src_add");
    assert_int_not_equal(match->variable_operand[2], LLTOK_NONE);
    assert_int_equal(match->variable_operand[0], LLTOK_NONE);
    lltok_matcher_free(matcher);
    lltok_pattern_free(pattern);
    close_module(&module);
}

TEST(a_function_is_ruled_out_before_it_is_parsed) {
    static const char *const ABSENT[] = {"mul", "add nsw", "and X, C", "add (and _, _), _",
                                         "add _, 7"};
    struct module module;
    lltok_matcher *matcher = lltok_matcher_new();
    assert_int_equal(open_module(&module), LLTOK_OK);
    for (size_t i = 0; i < sizeof ABSENT / sizeof *ABSENT; i++) {
        lltok_pattern *pattern = NULL;
        assert_int_equal(compile(ABSENT[i], &pattern, NULL), LLTOK_OK);
        const lltok_entity *entity = module.syntax->entity;
        assert_int_equal(lltok_pattern_may_match(pattern, entity), i > 0);
        assert_false(lltok_is_worth_parsing(matcher, pattern, entity, module.syntax));
        lltok_pattern_free(pattern);
    }
    lltok_matcher_free(matcher);
    close_module(&module);
}

TEST(an_error_has_a_place_and_a_cause) {
    lltok_pattern *pattern = NULL;
    lltok_pattern_error error;
    assert_int_equal(compile("add X,\n (lhsr Y, 1)", &pattern, &error), LLTOK_ERROR_ARGUMENT);
    assert_null(pattern);
    assert_memory_equal(&error, ((uint64_t[]){9, 4, 2, 3}), 4 * sizeof(uint64_t));
    assert_string_equal(error.cause, "unknown opcode `lhsr`; the nearest is `lshr`");
}

TEST(misuse_is_refused) {
    lltok_pattern *pattern = NULL;
    const lltok_match *match = NULL;
    lltok_matcher *matcher = lltok_matcher_new();
    assert_int_equal(lltok_pattern_new("add", 3, 4, &pattern, NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_pattern_new(NULL, 0, 0, &pattern, NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_pattern_new("add", 3, 0, NULL, NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_matcher_start(matcher, NULL, NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_matcher_next(matcher, &match), LLTOK_ERROR_STATE);
    lltok_matcher_free(matcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_a_status),
        cmocka_unit_test(a_call_of_an_alias_is_a_call_of_its_target),
        cmocka_unit_test(a_match_has_its_statements_and_bindings),
        cmocka_unit_test(each_source_of_a_proof_is_sought),
        cmocka_unit_test(a_function_is_ruled_out_before_it_is_parsed),
        cmocka_unit_test(an_error_has_a_place_and_a_cause),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
