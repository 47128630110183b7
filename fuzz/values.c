// The token list holds what the scanner gave, and values agree with LLLexer's.
#include "fuzz/target.h"
#include "peers/llvm_lexer.h"
#include "support/position.h"
#include "tests/support/scan.h"

#include <inttypes.h>

struct subject {
    const char *text;
    lltok_tokens *tokens;
};

static void check_list(const struct subject *subject, const struct scan *scan) {
    require(lltok_tokens_count(subject->tokens) == scan->count, "the list has every token");
    struct position expected = FIRST_POSITION, found = {0};
    for (size_t i = 0; i < scan->count; i++) {
        struct token token = {0};
        token.kind = lltok_tokens_get(subject->tokens, i, &token.offset, &token.length);
        require(memcmp(&token, &scan->tokens[i], sizeof token) == 0, "a token of the list");
        require(lltok_tokens_find(subject->tokens, token.offset) == i &&
                    lltok_tokens_find(subject->tokens, token.offset + token.length - 1) == i &&
                    lltok_tokens_find(subject->tokens, token.offset + token.length) == i + 1,
                "the token at an offset");
        position_advance(&expected, subject->text + expected.offset,
                         token.offset - expected.offset);
        require(lltok_tokens_position(subject->tokens, i, &found.line, &found.column) == LLTOK_OK &&
                    found.line == expected.line && found.column == expected.column,
                "a token's position");
    }
}

/// Whatever kind a caller claims, nothing outside the text is read or outside the room written.
static void try_every_value(lltok_kind kind, const char *text, size_t length) {
    char *bytes = must_allocate(length);
    size_t size = 0;
    lltok_value_bytes(kind, text, length, bytes, &size);
    require(size <= length, "a value is no longer than its token");
    lltok_value_id(kind, text, length, &(uint64_t){0});
    lltok_value_signed(kind, text, length, &(int64_t){0});
    lltok_value_unsigned(kind, text, length, &(uint64_t){0});
    lltok_value_width(kind, text, length, &(uint32_t){0});
    free(bytes);
}

#ifdef LLTOK_HAS_LLVM
#include <errno.h>

static void check_integer(lltok_kind kind, const char *text, size_t length, const char *decimal) {
    int64_t as_signed = 0;
    uint64_t as_unsigned = 0;
    errno = 0;
    long long expected = strtoll(decimal, NULL, 10);
    require(lltok_value_signed(kind, text, length, &as_signed) == (errno ? LLTOK_ERROR_RANGE : 0) &&
                (errno || as_signed == expected),
            "a signed value");
    errno = *decimal == '-' ? ERANGE : 0;
    unsigned long long magnitude = strtoull(decimal, NULL, 10);
    require(lltok_value_unsigned(kind, text, length, &as_unsigned) ==
                    (errno ? LLTOK_ERROR_RANGE : 0) &&
                (errno || as_unsigned == magnitude),
            "an unsigned value");
}

static void check_value(void *context, size_t offset, const char *value, size_t value_size) {
    const struct subject *subject = context;
    uint32_t length = 0, width = 0;
    lltok_kind kind = lltok_tokens_get(subject->tokens, lltok_tokens_find(subject->tokens, offset),
                                       NULL, &length);
    const char *text = subject->text + offset;
    char *bytes = must_allocate(length);
    size_t size = 0;
    uint64_t id = 0;
    lltok_status as_id = lltok_value_id(kind, text, length, &id);
    if (kind == LLTOK_KIND_INTEGER_LITERAL)
        check_integer(kind, text, length, value);
    else if (as_id != LLTOK_ERROR_ARGUMENT) // LLVM keeps the low 32 bits.
        require(as_id == LLTOK_OK ? (uint32_t)id == strtoull(value, NULL, 10) : length > 20,
                "an id");
    else if (lltok_kind_traits(kind) & LLTOK_TRAIT_TYPE)
        require(*value != 'i' || (lltok_value_width(kind, text, length, &width) == LLTOK_OK &&
                                  width == strtoull(value + 1, NULL, 10)),
                "a width");
    else
        require(lltok_value_bytes(kind, text, length, bytes, &size) == LLTOK_OK &&
                    size == value_size && memcmp(bytes, value, size) == 0,
                "the bytes of a name or string");
    free(bytes);
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct buffer text = terminated_copy(data, size);
    struct subject subject = {text.data, lltok_tokens_new()};
    lltok_scanner *scanner = NULL;
    require(lltok_scanner_new(LLTOK_EDITION_1, &scanner) == LLTOK_OK &&
                lltok_tokens_fill(subject.tokens, scanner, data, size) == LLTOK_OK,
            "filling the list");
    struct scan scan = scan_text(text.data, size, (struct scan_plan){0});
    check_list(&subject, &scan);
    for (size_t kind = 0; kind <= LLTOK_KIND_BYTE_TYPE; kind++)
        try_every_value((lltok_kind)kind, (const char *)data, size);
    for (size_t i = 0; i < scan.count; i++)
        try_every_value((lltok_kind)scan.tokens[i].kind, (const char *)data + scan.tokens[i].offset,
                        scan.tokens[i].length);
#ifdef LLTOK_HAS_LLVM
    llvm_each_value(text.data, size, check_value, &subject);
#endif
    free(scan.tokens);
    lltok_tokens_free(subject.tokens);
    lltok_scanner_free(scanner);
    buffer_free(&text);
    return 0;
}
