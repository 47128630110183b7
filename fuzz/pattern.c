// Any text is a pattern or has an error with a place in it. A pattern then matches in order, and
// never in a function that the quick tests rule out.
//
// The input is tried as a pattern, and so are its first line, a changed copy of that, and some
// fixed patterns. Each searches the input itself and a fixed function.
#include "fuzz/target.h"
#include "lex/kinds/editions.h"
#include "tests/support/random.h"
#include "tools/match/filter.h"
#include "tools/match/matcher.h"

static const char FUNCTION[] = "define i8 @f(i8 %x, ptr %p, <2 x float> %v) {\n"
                               "  %1 = add nuw nsw i8 %x, -1\n"
                               "  %2 = and i8 %1, %x\n"
                               "  %3 = icmp eq i8 %2, 0\n"
                               "  %4 = select i1 %3, i8 %1, i8 %2\n"
                               "  %5 = tail call i8 @llvm.umax.i8(i8 %4, i8 255)\n"
                               "  %6 = fmul fast <2 x float> %v, <float 0.5, float f0x3F000000>\n"
                               "  %7 = load ptr, ptr %p, align 8\n"
                               "  %8 = getelementptr inbounds i8, ptr %7, i64 u0x10\n"
                               "  store i8 %5, ptr %8\n"
                               "  br label %9\n"
                               "9:\n"
                               "  %10 = phi i8 [ %5, %0 ], [ %10, %9 ]\n"
                               "  br i1 %3, label %9, label %9\n"
                               "}\n";

static const char *const FIXED[] = {
    "add|sub|mul|and|or X, C",
    "load (getelementptr (load _), ...)",
    "icmp|fcmp (load|call ...), _",
    "store (oneuse _), (alloca|getelementptr)",
    "br (icmp ult|eq _, C), ...",
    "zext|sext|trunc (load|add|phi)",
    "call|invoke @*a*(X, ...)",
    "fadd|fmul _, 1.0",
    "phi X, X, ...",
    "add (phi [C, _], [X, B], ...), 0x1",
    "add|and !nsw T (L = load|add ...), C where C % 3 << 2 != width(T) || loop_depth(L)",
    "icmp P X, Y where X != Y && !dominates(X, root) || no_write_between(Y, root)",
    "store (L = call|load), _ where same_block(L, root) ? width(root) : ctlz(width(L))",
    "define i8 @src(ptr %p, i8 %x) { store i8 %x, ptr %p %r = load ptr, ptr %p ret i8 %r }",
    "define i8 @s(i1 %c) { br i1 %c, label %1, label %0 1: %r = load i8, ptr %c ret i8 %r }",
};

static void check_match(const lltok_pattern *pattern, const lltok_syntax *syntax,
                        const lltok_match *match) {
    bool has_root = false;
    for (uint32_t i = 0; i < match->statement_count; i++) {
        require(match->statements[i] < syntax->statement_count &&
                    (i == 0 || match->statements[i - 1] < match->statements[i]),
                "a match's statements are in order");
        has_root |= match->statements[i] == match->root;
    }
    require(has_root, "the root is among the statements");
    for (uint32_t i = 0; i < match->variable_count; i++)
        require(lltok_pattern_variable(pattern, i) &&
                    (match->variable_operand[i] < syntax->operand_count ||
                     (match->source && match->variable_operand[i] == LLTOK_NONE)),
                "each variable has a name and an operand");
    require(lltok_pattern_may_match(pattern, syntax->entity), "the kinds allow each match");
}

static bool holds_needle(const lltok_pattern *pattern, const lltok_entity *entity) {
    struct interner needles = {0};
    must(lltok_list_pattern_needles(pattern, &needles));
    bool holds = memchr(entity->text, '\\', entity->size);
    for (size_t i = 0, size = 0; i < interned_count(&needles); i++) {
        const char *needle = interned_string(&needles, i, &size);
        for (size_t at = 0; at + size <= entity->size && !holds; at++)
            holds = memcmp(entity->text + at, needle, size) == 0;
    }
    interner_free(&needles);
    return holds;
}

static void search(const lltok_pattern *pattern, const char *text, size_t size) {
    lltok_scanner *scanner = NULL;
    lltok_splitter *splitter = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_syntax *syntax = lltok_syntax_new();
    lltok_matcher *matcher = lltok_matcher_new();
    must(batch && syntax && matcher && lltok_scanner_new(NEWEST_EDITION, &scanner) == LLTOK_OK &&
         lltok_splitter_new(NEWEST_EDITION, &splitter) == LLTOK_OK);
    lltok_feed(scanner, text, size, LLTOK_LAST);
    while (lltok_next(scanner, batch) == LLTOK_OK)
        lltok_splitter_add(splitter, batch);
    lltok_splitter_finish(splitter);
    for (const lltok_entity *entity; lltok_splitter_next(splitter, &entity) == LLTOK_OK;) {
        must(lltok_syntax_parse(syntax, entity) == LLTOK_OK &&
             lltok_matcher_start(matcher, pattern, syntax) == LLTOK_OK);
        uint32_t least_root = 0;
        bool has_match = false;
        for (const lltok_match *match; lltok_matcher_next(matcher, &match) == LLTOK_OK;) {
            require(match->root >= least_root, "each root comes once for a source, in order");
            check_match(pattern, syntax, match);
            least_root = match->root + !match->source;
            has_match = true;
        }
        require(!has_match || holds_needle(pattern, entity), "a match implies a needle");
        require(lltok_is_worth_parsing(matcher, pattern, entity, syntax) || !has_match,
                "single instructions allow each match");
    }
    lltok_matcher_free(matcher);
    lltok_syntax_free(syntax);
    lltok_splitter_free(splitter);
    lltok_scanner_free(scanner);
    lltok_batch_free(batch);
}

/// Returns whether the text is a pattern.
static bool try_pattern(const char *text, size_t length, const char *input, size_t size) {
    lltok_pattern *pattern = NULL;
    lltok_pattern_error error;
    uint32_t flags = length % 4; // Each set of flags.
    if (lltok_pattern_new(text, length, flags, &pattern, &error) != LLTOK_OK) {
        require(!pattern && error.offset + error.length <= length && error.line > 0 &&
                    error.column > 0 && error.column <= error.offset + 1 && *error.cause,
                "an error has a place and a cause");
        return false;
    }
    search(pattern, FUNCTION, sizeof FUNCTION - 1);
    search(pattern, input, size);
    lltok_pattern_free(pattern);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *input = size > 0 ? (const char *)data : "";
    uint64_t state = seed_of(data, size);
    try_pattern(input, size, input, size);
    const char *fixed = FIXED[random_below(&state, COUNT_OF(FIXED))];
    require(try_pattern(fixed, strlen(fixed), input, size), "the fixed patterns are right");

    const char *line = input + (*input == ';'), *end = memchr(input, '\n', size);
    size_t length = (size_t)((end ? end : input + size) - line);
    try_pattern(line, length, input, size);
    struct buffer changed = {0};
    size_t cut = random_below(&state, length + 1), resumed = random_below(&state, length + 1);
    put(&changed, line, cut);
    put(&changed, line + resumed, length - resumed);
    try_pattern(changed.data, changed.size, input, size);
    buffer_free(&changed);
    return 0;
}
