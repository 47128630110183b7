// A failed allocation is a status, and leaks nothing.
#include "tests/support/allocations.h"
#include "tests/support/scan.h"
#include "tests/support/unit.h"

static struct buffer text;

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

static lltok_status parse_entities(lltok_splitter *splitter, lltok_syntax *syntax) {
    const lltok_entity *entity = NULL;
    lltok_status status = LLTOK_OK;
    while ((status = lltok_splitter_next(splitter, &entity)) == LLTOK_OK) {
        if ((status = lltok_syntax_parse(syntax, entity)) != LLTOK_OK) {
            assert_int_equal(syntax->statement_count + syntax->name_count, 0);
            break;
        }
        note(strlen(entity->name) + entity->size);
        for (uint32_t i = 0; i < syntax->operand_count; i++)
            note(syntax->operand_end[i] + (uint64_t)syntax->operand_local[i]);
        for (uint32_t i = 0; i < syntax->local_count; i++)
            note(lltok_syntax_use_count(syntax, i) +
                 (uint64_t)lltok_syntax_local_number(syntax, i));
    }
    return status;
}

static lltok_status parse(uint32_t with_gaps) {
    lltok_scanner *scanner = NULL;
    lltok_splitter *splitter = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_syntax *syntax = lltok_syntax_new();
    lltok_status status =
        batch && syntax ? lltok_scanner_new(LLTOK_EDITION_2, &scanner) : LLTOK_ERROR_MEMORY;
    status = status ? status : lltok_splitter_new(LLTOK_EDITION_2, &splitter);
    if (with_gaps)
        lltok_splitter_set_option(splitter, LLTOK_SPLITTER_KINDS, UINT64_MAX);
    lltok_feed(scanner, text.data, text.size, LLTOK_LAST);
    while (status >= 0 && status != LLTOK_END) {
        status = lltok_next(scanner, batch);
        if (status == LLTOK_OK)
            lltok_splitter_add(splitter, batch);
        else if (status == LLTOK_END)
            lltok_splitter_finish(splitter);
        status = status < 0 ? status : parse_entities(splitter, syntax);
    }
    lltok_syntax_free(syntax);
    lltok_splitter_free(splitter);
    lltok_batch_free(batch);
    lltok_scanner_free(scanner);
    return status == LLTOK_END ? LLTOK_OK : status;
}

TEST(the_splitter_and_the_syntax) {
    fail_each_allocation(parse, 0);
    fail_each_allocation(parse, 1);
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
    const char *const parts[] = {"define %", " @", "() { ret i8 %", " a: %\"a\" = add i8 %\"",
                                 "\", 1 }"};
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
        cmocka_unit_test(the_splitter_and_the_syntax),
        cmocka_unit_test(the_encoder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
