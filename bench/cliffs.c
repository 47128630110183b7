#include "bench/cliffs.h"

#include <lltok/kinds.h>

#include "bench/contenders.h"

#include <stdio.h>

/// Appends a token's replacement, or returns false to keep it.
typedef bool rewrite_function(struct buffer *out, const char *token, size_t length,
                              lltok_kind kind);

static void append_string(struct buffer *out, const char *string) {
    append(out, string, strlen(string));
}

/// Every integer becomes a float in one of the two forms that LLVM prints, with no pattern.
static bool make_float(struct buffer *out, const char *token, size_t length, lltok_kind kind) {
    (void)token;
    (void)length;
    if (kind != LLTOK_KIND_INTEGER_LITERAL)
        return false;
    uint64_t noise = out->size * 0x9E3779B97F4A7C15U;
    char text[32];
    if (noise >> 63)
        snprintf(text, sizeof text, "0x%016llX", (unsigned long long)noise);
    else
        snprintf(text, sizeof text, "%e", (double)(noise >> 52) / 64 - 16);
    append_string(out, text);
    return true;
}

/// What -fno-discard-value-names does.
static bool name_local(struct buffer *out, const char *token, size_t length, lltok_kind kind) {
    static const char *const stems[] = {"add",  "for.body",     "arrayidx", "if.then.i",
                                        "call", "this.addr",    "cmp.not",  "invoke.cont",
                                        "conv", "land.lhs.true"};
    if (kind != LLTOK_KIND_LOCAL_ID && kind != LLTOK_KIND_LABEL_ID)
        return false;
    size_t sigil = kind == LLTOK_KIND_LOCAL_ID;
    append(out, token, sigil);
    append_string(out, stems[strtoul(token + sigil, NULL, 10) % COUNT_OF(stems)]);
    append(out, token + sigil, length - sigil);
    return true;
}

/// Every instruction, flag and attribute becomes a word of some other dialect.
static bool misspell_word(struct buffer *out, const char *token, size_t length, lltok_kind kind) {
    if (!(lltok_kind_traits(kind) &
          (LLTOK_TRAIT_INSTRUCTION | LLTOK_TRAIT_FLAG | LLTOK_TRAIT_ATTRIBUTE)))
        return false;
    append(out, token, length);
    append_string(out, "z");
    return true;
}

static bool quote_name(struct buffer *out, const char *token, size_t length, lltok_kind kind) {
    if ((*token != '%' && *token != '@') || !(lltok_kind_traits(kind) & LLTOK_TRAIT_NAME) ||
        token[1] == '"')
        return false;
    append(out, token, 1);
    append_string(out, "\"");
    append(out, token + 1, length - 1);
    append_string(out, "\"");
    return true;
}

struct rewriting {
    rewrite_function *rewrite;
    struct buffer out;
    size_t copied;
};

static void rewrite_token(void *context, const char *text, size_t start, size_t length,
                          unsigned kind) {
    struct rewriting *so_far = context;
    append(&so_far->out, text + so_far->copied, start - so_far->copied);
    bool replaced = so_far->rewrite(&so_far->out, text + start, length, (lltok_kind)kind);
    so_far->copied = replaced ? start + length : start;
}

static struct workload with_tokens(const char *name, const struct workload *ordinary,
                                   rewrite_function *rewrite) {
    struct workload workload = {.name = name};
    for (const struct buffer *text = ordinary->texts; text < ordinary->texts + ordinary->count;
         text++) {
        struct rewriting so_far = {.rewrite = rewrite};
        each_token(text, rewrite_token, &so_far);
        append(&so_far.out, text->data + so_far.copied, text->size - so_far.copied);
        workload_add(&workload, so_far.out);
    }
    return workload;
}

/// Each line ends with one of the `endings`, picked by its place.
static struct workload with_line_ends(const char *name, const struct workload *ordinary,
                                      const char *const *endings, size_t count) {
    struct workload workload = {.name = name};
    for (const struct buffer *text = ordinary->texts; text < ordinary->texts + ordinary->count;
         text++) {
        struct buffer out = {0};
        for (size_t at = 0; at < text->size; at++) {
            size_t length = strcspn(text->data + at, "\n");
            append(&out, text->data + at, length);
            append_string(&out, endings[at % count]);
            at += length;
        }
        workload_add(&workload, out);
    }
    return workload;
}

/// Whole lines, about `size` bytes to a text.
static struct workload in_small_texts(const char *name, const struct workload *ordinary,
                                      size_t size) {
    struct workload workload = {.name = name};
    for (const struct buffer *text = ordinary->texts; text < ordinary->texts + ordinary->count;
         text++) {
        for (size_t at = 0, end; at < text->size; at = end) {
            end = min_size(at + size - 64, text->size);
            end = min_size(end + strcspn(text->data + end, "\n") + 1, text->size);
            struct buffer small = {0};
            append(&small, text->data + at, end - at);
            workload_add(&workload, small);
        }
    }
    return workload;
}

static struct workload repeated(const char *name, const char *before, const char *unit,
                                const char *after, size_t size) {
    struct workload workload = {.name = name};
    struct buffer text = {0};
    append_string(&text, before);
    while (text.size < size)
        append_string(&text, unit);
    append_string(&text, after);
    workload_add(&workload, text);
    return workload;
}

size_t make_cliffs(const struct workload *ordinary, struct workload cliffs[MOST_CLIFFS]) {
    static const char *const crlf[] = {"\r\n"};
    static const char *const remarks[] = {"\n", " ; CHECK: \"target-cpu\"=\"x86-64\"\n",
                                          "\n; an \"odd; quote\n"};
    size_t count = 0;
    cliffs[count++] = with_tokens("floats", ordinary, make_float);
    cliffs[count++] = with_tokens("named values", ordinary, name_local);
    cliffs[count++] = with_tokens("unknown words", ordinary, misspell_word);
    cliffs[count++] = with_tokens("quoted names", ordinary, quote_name);
    cliffs[count++] = with_line_ends("CRLF", ordinary, crlf, COUNT_OF(crlf));
    cliffs[count++] = with_line_ends("quotes in comments", ordinary, remarks, COUNT_OF(remarks));
    cliffs[count++] =
        repeated("100 MB string", "@s = constant c\"", "data; \\00", "\"\n", 100000000);
    cliffs[count++] = in_small_texts("1 KiB inputs", ordinary, 1024);
    cliffs[count] = *ordinary;
    cliffs[count].name = "comment tokens";
    cliffs[count++].comments = true;
    cliffs[count] = *ordinary;
    cliffs[count].name = "4 KiB feeds";
    cliffs[count++].feed_size = 4096;
    return count;
}

size_t make_hostile(struct workload hostile[MOST_CLIFFS]) {
    static const char *const units[] = {
        "1-", "1.", "x.",  ".",           "-",         "c",  "i1",       "$0",   "0x1.", "z",
        "9",  "i0", "i0 ", "%4294967296", "@\"\\00\"", "+1", "+",        "+ ",   "/",    "/**/",
        "\\", ",",  "a ",  "% ",          ";\"\r",     "\"", "-nan(0x1", "\x80",
    };
    size_t count = 0;
    for (; count < COUNT_OF(units); count++)
        hostile[count] = repeated(units[count], "", units[count], "", 1 << 21);
    hostile[count++] = repeated("u0xFFF", "u0x", "F", "", 1 << 21);
    hostile[count++] = repeated("0.111", "0.", "1", "", 1 << 21);
    hostile[count++] = repeated("line feeds in a string", "\"", "\n", "\"", 1 << 21);

    // The kernel finishes each window only to stop at the last moment, or at the first.
    static char dense[2][1024];
    for (size_t i = 0; i < 2; i++) {
        for (size_t at = 0; at < 260 + 512 * i; at++)
            dense[i][at] = at == 0 ? '/' : "% "[at % 2];
        hostile[count++] = repeated(i ? "rare stops" : "frequent stops", "", dense[i], "", 1 << 21);
    }
    return count;
}
