// Fails each allocation in turn. The linker sends the library's calls through the wrappers here.
#include "tests/support/scan.h"
#include "tests/support/unit.h"

static struct {
    size_t made, doomed; ///< The allocation with this number fails; none if it is 0.
    long live;
} allocations;

static bool may_allocate(void) {
    return ++allocations.made != allocations.doomed;
}

static void *counted(void *memory) {
    allocations.live += memory != NULL;
    return memory;
}

// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): the linker's names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

void *__wrap_malloc(size_t size) {
    return may_allocate() ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return may_allocate() ? counted(__real_aligned_alloc(alignment, size)) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    if (!memory)
        return __wrap_malloc(size);
    return may_allocate() ? __real_realloc(memory, size) : NULL;
}

void __wrap_free(void *memory) {
    allocations.live -= memory != NULL;
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)

/// A job's results, summed up without allocating.
static uint64_t digest;
static struct buffer text;

static void note(uint64_t value) {
    digest = digest * 1000003 + value;
}

static void on_symbol(void *context, const lltok_symbol *symbol) {
    (void)context;
    note(strlen(symbol->name) + symbol->length);
}

static void on_reference(void *context, const lltok_reference *reference) {
    (void)context;
    note(strlen(reference->name) + (reference->within ? strlen(reference->within->name) : 0));
}

static void on_piece(void *context, const lltok_piece *piece) {
    (void)context;
    for (size_t i = 0; i < piece->count; i++)
        note(piece->ids[i]);
}

static lltok_status first_failure(lltok_status first, lltok_status second) {
    return first < 0 ? first : second;
}

/// Goes on after a failure, as a careless caller would.
static lltok_status stream(lltok_outline *outline, lltok_encoder *encoder) {
    lltok_scanner *scanner = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_status scan = batch ? lltok_scanner_new(LLTOK_EDITION_1, &scanner) : LLTOK_ERROR_MEMORY;
    lltok_status added = LLTOK_OK;
    for (size_t fed = 0, size; fed < text.size && scan >= 0; fed += size) {
        size = min_size(997, text.size - fed);
        lltok_feed(scanner, text.data + fed, size, fed + size == text.size ? LLTOK_LAST : 0);
        while ((scan = lltok_next(scanner, batch)) == LLTOK_OK)
            added = first_failure(added, outline ? lltok_outline_add(outline, batch)
                                                 : lltok_encoder_add(encoder, batch));
    }
    lltok_status finished = outline ? lltok_outline_finish(outline) : lltok_encoder_finish(encoder);
    assert_true(added == LLTOK_OK || finished == added);
    lltok_batch_free(batch);
    lltok_scanner_free(scanner);
    return first_failure(scan, finished);
}

static lltok_status make_outline(uint32_t with_references) {
    lltok_outline *outline = NULL;
    lltok_status status = lltok_outline_new(LLTOK_EDITION_1, on_symbol, NULL,
                                            with_references ? on_reference : NULL, NULL, &outline);
    if (status == LLTOK_OK)
        status = stream(outline, NULL);
    lltok_outline_free(outline);
    return status;
}

static lltok_status encode(uint32_t flags) {
    lltok_encoder *encoder = NULL;
    lltok_status status = lltok_encoder_new(LLTOK_EDITION_1, flags, on_piece, NULL, &encoder);
    if (status == LLTOK_OK)
        status = stream(NULL, encoder);
    lltok_encoder_free(encoder);
    return status;
}

static lltok_status fill_list(uint32_t comments) {
    lltok_scanner *scanner = NULL;
    lltok_tokens *tokens = lltok_tokens_new();
    lltok_status status =
        tokens ? lltok_scanner_new(LLTOK_EDITION_1, &scanner) : LLTOK_ERROR_MEMORY;
    lltok_scanner_set_option(scanner, LLTOK_OPTION_COMMENTS, comments);
    if (status == LLTOK_OK)
        status = lltok_tokens_fill(tokens, scanner, text.data, text.size);
    assert_true(status == LLTOK_OK || lltok_tokens_count(tokens) == 0);
    for (size_t i = 0; i < lltok_tokens_count(tokens); i++)
        note(lltok_tokens_get(tokens, i, NULL, NULL));
    lltok_tokens_free(tokens);
    lltok_scanner_free(scanner);
    return status;
}

/// A job may get by without an allocation, if it still gives the right results.
static void fail_each_allocation(lltok_status (*job)(uint32_t), uint32_t variant) {
    allocations.made = allocations.doomed = digest = 0;
    assert_int_equal(job(variant), LLTOK_OK);
    const uint64_t expected = digest;
    const size_t count = allocations.made;
    size_t failures = 0;
    for (size_t doomed = 1; doomed <= count; doomed++) {
        allocations.live = 0;
        allocations.made = digest = 0;
        allocations.doomed = doomed;
        lltok_status status = job(variant);
        assert_true(status == LLTOK_ERROR_MEMORY || (status == LLTOK_OK && digest == expected));
        assert_int_equal(allocations.live, 0);
        failures += status == LLTOK_ERROR_MEMORY;
    }
    assert_true(failures > count / 2);
}

TEST(the_token_list) {
    fail_each_allocation(fill_list, 0);
    fail_each_allocation(fill_list, 1);
}

TEST(the_scanner_and_the_outline) {
    fail_each_allocation(make_outline, 0);
    fail_each_allocation(make_outline, 1);
}

TEST(the_encoder) {
    for (uint32_t flags = 0; flags < 8; flags++)
        fail_each_allocation(encode, flags);
}

/// A name longer than any window makes every buffer for names and seams grow.
static void make_text(void) {
    static char name[40000];
    memset(name, 'n', sizeof name);
    text = read_file("corpus/samples/cxx-named-values.ll");
    const char *const parts[] = {"define %", " @", "() { ret i8 %", " }"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        require(buffer_append(&text, parts[i], strlen(parts[i])) &&
                    buffer_append(&text, name, sizeof name),
                "allocating");
}

int main(void) {
    make_text();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_token_list),
        cmocka_unit_test(the_scanner_and_the_outline),
        cmocka_unit_test(the_encoder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
