// What the outline makes of texts that LLVM 22's parser cannot vouch for, and of references.
#include "support/must.h"
#include "tests/support/transcript.h"
#include "tests/support/unit.h"

static void assert_outline(const char *text, unsigned parts, const char *expected) {
    for (size_t feed_size = 0; feed_size < 2; feed_size++) {
        struct buffer found = transcribe_outline(text, strlen(text),
                                                 (struct scan_plan){.feed_size = feed_size}, parts);
        assert_string_equal(found.data, expected);
        buffer_free(&found);
    }
}

/// The references in a function's body.
static void assert_body(const char *body, const char *expected) {
    char text[512], whole[512];
    snprintf(text, sizeof text, "define void @f() { %s }", body);
    snprintf(whole, sizeof whole, "definition:@f %s", expected);
    assert_outline(text, REFERENCES, whole);
}

TEST(a_name_is_a_type_or_a_value_by_its_place) {
    assert_body("%1 = load %1, ptr %1", "use:%#1<f ");
    assert_body("%a = add i32 %a, %a  %a = icmp eq %T* %a, %a", "use:%T<f ");
    assert_body("%a = phi [2 x %T] [ %a, %a ], [ [%U undef, %U undef], %a ]",
                "use:%T<f use:%U<f use:%U<f ");
    assert_body("call noundef %T (%U, ...) %a(ptr byval(%V) align 8 \"k\"=\"v\" new %a, %W %a)",
                "use:%T<f use:%U<f use:%V<f use:%W<f ");
    assert_body("call addrspace(1) %T %a(ptr addrspace(1) %a, target(\"x\", %U) %a)",
                "use:%T<f use:%U<f ");
    assert_body("%a = bitcast <2 x %T*> %a to { %U }  %a = va_arg ptr %a, %V",
                "use:%T<f use:%U<f use:%V<f ");
    assert_body("%a = catchpad within %a [%T* %a]  catchret from %a to label %a", "use:%T<f ");
    assert_body("call void %a(metadata %T %a, metadata !DIArgList(%U %a))", "use:%T<f use:%U<f ");
    assert_body("store ptr blockaddress(@f, %a), ptr %a", "use:@f<f ");
    assert_outline("declare void @g(metadata %a, %T)", REFERENCES, "declaration:@g use:%T<g ");
}

TEST(only_a_direct_callee_is_a_call) {
    assert_body("call void @a(ptr @b)  invoke void @c() to label %x unwind label %y  "
                "callbr void @d() to label %x []",
                "call:@a<f use:@b<f call:@c<f call:@d<f ");
    assert_body("call void bitcast (ptr @a to void ()*)(ptr bitcast (ptr @b to ptr))  "
                "call addrspace(1) void addrspacecast (i8* bitcast (ptr @c to i8*) to ptr)()",
                "call:@a<f use:@b<f call:@c<f ");
    assert_body("call void inttoptr (i8 ptrtoint (ptr @a to i8) to ptr)()  call void no_cfi @b()  "
                "call void bitcast (ptr getelementptr (i8, ptr @c, i8 1) to ptr)()",
                "use:@a<f use:@b<f use:@c<f ");
}

static void assert_instructions(const char *body, const char *expected) {
    char text[512];
    snprintf(text, sizeof text, "define new i8 @f(i8 new %%a) new { %s }", body);
    assert_outline(text, INSTRUCTIONS, expected);
}

TEST(a_word_in_the_place_of_an_opcode_is_an_instruction) {
    assert_instructions("%x = frob i8 %a, 1  ret i8 %x", "plain-word ret ");
    assert_instructions("frob i8 1, ptr %p, align 1  frob <2 x i8> %v  frob %T %t  frob nuw i8 1",
                        "plain-word plain-word plain-word plain-word ");
    assert_instructions("yield ret void  a: yield  b: call void @f()  frob label %a",
                        "plain-word ret plain-word call plain-word ");
    assert_body("%x = alloca i8  frob %T %x", "use:%T<f ");
}

TEST(any_other_unknown_word_is_none) {
    assert_instructions("%x = add new i8 1, 2  %y = new call new i8 @f(i8 new %x, i8 new 1) new  "
                        "call noundef new i8 @f(ptr align 4 new %x) new(1) #0  ret new %y",
                        "add call call ret ");
    assert_instructions("%x = load atomic { new, i8 }, ptr %p new, align 1  fence new  "
                        "%y = atomicrmw new ptr %p, i8 1 new  %z = zext i8 %y to new",
                        "load fence atomicrmw zext ");
}

TEST(references_know_what_they_are_in) {
    assert_outline("%T = type { %U }  %U = type opaque  @v = external global %T  "
                   "define %T @\"f\\6Fo\"() personality ptr @007 { ret ptr @foo }  !0 = !{ptr @v}",
                   REFERENCES,
                   "definition:%T use:%U<T declaration:%U declaration:@v use:%T<v use:%T<foo "
                   "definition:@foo use:@#7<foo use:@foo<foo use:@v ");
}

TEST(a_range_runs_from_the_first_token_to_the_last) {
    assert_outline("\xEF\xBB\xBF$c = comdat any ; c\r\n  @v = global i8 0, !a !1 !1 = !{}\n"
                   "define void @f() {\n ret void } 1 declare void @g() #0 attributes #0 = {}",
                   SYMBOLS | INSTRUCTIONS | POSITIONS,
                   "comdat:c() [3+15 1:4] variable:v(external) [26+23 2:3] ret [79] "
                   "function:f(external 1/1) [59+30 3:1] function:g(external?) [92+20 4:15] ");
}

TEST(the_layout_of_lines_does_not_matter) {
    struct buffer text = read_file("tests/cases/outline/hazards.ll");
    struct scan scan = scan_text(text.data, text.size, (struct scan_plan){0});
    const unsigned parts = SYMBOLS | INSTRUCTIONS | REFERENCES;
    struct buffer expected = transcribe_outline(text.data, text.size, (struct scan_plan){0}, parts);
    assert_non_null(strstr(expected.data, "function:choose(internal 1/1)"));
    for (const char *gap = " \n"; *gap; gap++) {
        struct buffer relaid = {0};
        for (size_t i = 0; i < scan.count; i++) {
            put(&relaid, text.data + scan.tokens[i].offset, scan.tokens[i].length);
            put(&relaid, gap, 1);
        }
        assert_outline(as_string(&relaid), parts, expected.data);
        buffer_free(&relaid);
    }
    free(scan.tokens);
    buffer_free(&expected);
    buffer_free(&text);
}

TEST(old_syntax) {
    assert_outline(
        "@a = alias linker_private i8* @b  %0 = type { i8 } "
        "define void @f() { %p = malloc i8  volatile store i8 0, i8* %p  free i8* %p "
        "br label %1 \n; <label>:1\n store i1 icmp eq (i8* @a, i8* null), i1* null  unwind "
        "last: unwind }",
        SYMBOLS | INSTRUCTIONS,
        "alias:a(linker_private) type:#0() malloc store free br store unwind unwind "
        "function:f(external 3/7) ");
    assert_outline("@a = dllimport global i8  @b = available_externally dllimport global i8 0",
                   SYMBOLS, "variable:a(external?) variable:b(available_externally) ");
}

TEST(damage_ends_at_the_next_entity) {
    assert_outline("define void @a() { call void @x(i32 {[< define void @b() { ret void }", SYMBOLS,
                   "function:a(external 1/1) function:b(external 1/1) ");
    assert_outline("define void @a() { store { i8 %T = type {} define @v = internal", SYMBOLS,
                   "function:a(external 1/1) type:T() ");
    assert_outline("})]> define void @a() { store { i8 ret void } 7", SYMBOLS | POSITIONS,
                   "function:a(external 1/2) [5+40 1:6] ");
}

TEST(pass_logs) {
    assert_outline("declare void @a() loop: br label %loop  $c = comdat any %x = tail call i8 @a()",
                   SYMBOLS | REFERENCES | POSITIONS,
                   "declaration:@a [13+2 1:14] function:a(external?) [0+17 1:1] "
                   "comdat:c() [40+15 1:41] call:@a [74+2 1:75] ");
    assert_outline(
        "@v = external global i8*\n*** IR Dump After Loop Rotation ***\n"
        "body: %x = call i8 @g() br label %body\n$rax = MOV64ri 0\n"
        "define void @f() { ret void }\n; *** IR Dump ***\ndefine void @f() { ret void }",
        SYMBOLS | REFERENCES,
        "declaration:@v variable:v(external?) call:@g definition:@f "
        "function:f(external 1/1) definition:@f function:f(external 1/1) ");
    assert_outline("@v = external global i8* *** IR Dump", SYMBOLS | POSITIONS,
                   "variable:v(external?) [0+24 1:1] ");
}

TEST(nesting_has_no_limit) {
    struct buffer text = {0};
    put_string(&text, "define void @f() { call void %a(");
    for (size_t i = 0; i < 2000000; i++)
        put_string(&text, i < 1000000 ? "{(" : ")}");
    put_string(&text, " %a, %T %a) ret void }");
    struct buffer found =
        transcribe_outline(text.data, text.size, (struct scan_plan){0}, SYMBOLS | REFERENCES);
    assert_string_equal(found.data, "definition:@f use:%T<f function:f(external 1/2) ");
    buffer_free(&found);
    buffer_free(&text);
}

TEST(the_reported_cases) {
    static const char *const CASES[][2] = {
        {"backslash-before-quote", "variable:drive(external) variable:gain(external) "},
        {"debug-records", "store ret function:pond(external 1/2) "},
        {"global-is-not-comment", "variable:apples(external) variable:#0(private) "},
        {"keep-other-attachments", "load ret function:pond(external 1/2) "},
        {"label-before-bracket", "indirectbr ret function:hop(external 2/2) "},
        {"name-inside-string", "ret function:echo(external 1/1) "},
        {"name-not-from-comment", "ret function:plain(external 1/1) "},
        {"numbered-label", "br ret function:skip(external 2/2) "},
        {"old-load-syntax", "load ret function:fetch(external 1/2) "},
        {"retired-debug-field", ""},
        {"semicolon-in-string", "variable:menu(external) "},
        {"summary-entries", "function:whistle(external?) "},
        {"tail-call-debug",
         "function:llvm.dbg.value(external?) call ret function:pond(external 1/2) "},
        {"typed-hex-floats", "variable:h(external) variable:r(external) variable:k(external) "
                             "variable:l(external) variable:m(external) variable:s(external) "},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char path[128];
        snprintf(path, sizeof path, "tests/cases/reported/%s.ll", CASES[i][0]);
        struct buffer text = read_file(path);
        assert_outline(text.data, SYMBOLS | INSTRUCTIONS, CASES[i][1]);
        buffer_free(&text);
    }
}

static void add_batch(void *outline, const lltok_batch *batch) {
    assert_int_equal(lltok_outline_add(outline, batch), LLTOK_OK);
}

TEST(nothing_waits_after_a_function) {
    const char text[] = "define void @f() { ret void } ; comment\n";
    struct transcript transcript = {.parts = SYMBOLS};
    lltok_outline *outline = NULL;
    lltok_outline_new(LLTOK_EDITION_1, transcribe_symbol, NULL, NULL, &transcript, &outline);
    free(scan_text(text, strlen(text), (struct scan_plan){.visit = add_batch, .context = outline})
             .tokens);
    assert_string_equal(as_string(&transcript.text), "function:f(external 1/1) ");
    assert_int_equal(lltok_outline_horizon(outline, 0), strlen(text));
    lltok_outline_free(outline);
    buffer_free(&transcript.text);
}

TEST(bad_arguments_are_refused) {
    lltok_outline *outline = NULL;
    assert_int_equal(lltok_outline_new(0, NULL, NULL, NULL, NULL, &outline), LLTOK_ERROR_EDITION);
    assert_int_equal(lltok_outline_new(1, NULL, NULL, NULL, NULL, NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_outline_new(1, NULL, NULL, NULL, NULL, &outline), LLTOK_OK);
    assert_int_equal(lltok_outline_add(outline, NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_outline_finish(NULL), LLTOK_ERROR_ARGUMENT);
    assert_int_equal(lltok_outline_finish(outline), LLTOK_OK);
    lltok_outline_free(outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_a_type_or_a_value_by_its_place),
        cmocka_unit_test(only_a_direct_callee_is_a_call),
        cmocka_unit_test(a_word_in_the_place_of_an_opcode_is_an_instruction),
        cmocka_unit_test(any_other_unknown_word_is_none),
        cmocka_unit_test(references_know_what_they_are_in),
        cmocka_unit_test(a_range_runs_from_the_first_token_to_the_last),
        cmocka_unit_test(the_layout_of_lines_does_not_matter),
        cmocka_unit_test(old_syntax),
        cmocka_unit_test(damage_ends_at_the_next_entity),
        cmocka_unit_test(pass_logs),
        cmocka_unit_test(nesting_has_no_limit),
        cmocka_unit_test(the_reported_cases),
        cmocka_unit_test(nothing_waits_after_a_function),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
