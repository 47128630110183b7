#include "cli/flags/wanted_names.h"

#include "cli/flags/flags.h"
#include "corpus/tables/name_set.h"
#include "lex/kinds/hash.h"
#include "tools/demangle/demangle.h"

const char **given_names;
int has_globs;

const struct poptOption NAME_FLAGS[] = {
    {"name", 'e', POPT_ARG_ARGV, &given_names, 0,
     "in place of the first argument; repeat it for more names", "NAME"},
    {"glob", 0, POPT_ARG_NONE, &has_globs, 0, "take *, ? and [...] in names as wildcards", NULL},
    {"demangle", 0, POPT_ARG_NONE, &demangles, 0, "also take and show C++ and Rust names", NULL},
    POPT_TABLEEND};

/// What JSON has in place of a byte that is not UTF-8.
static const char REPLACEMENT[] = "\xEF\xBF\xBD";

struct interpretation {
    char sigil;
    bool numbered;
    size_t argument;
};

struct wanted_names {
    const char *const *arguments;
    size_t count;
    bool are_globs;
    bool *found;                   ///< By argument.
    struct interner texts;         ///< The bytes of the interpretations.
    struct buffer interpretations; ///< For each text, a buffer of struct interpretation.
    uint64_t sizes;                ///< A bit for each text's size, modulo 64.
    bool sigils[UINT8_MAX + 1];
    struct interner needles; ///< Empty if there is no such list.
    bool has_named_metadata;
    bool has_lossy_text; ///< Whether a text may be a print that escapes do not undo.
};

/// Globs and demangling are slow, and names repeat, so the latest that did not match are kept.
struct miss_cache {
    XXH128_hash_t hashes[4096];
};

static void add_interpretation(void *context, struct name name) {
    struct wanted_names *wanted = context;
    int64_t text = lltok_intern(&wanted->texts, name.bytes, name.size);
    must(text != NOT_INTERNED);
    if ((size_t)text == ITEM_COUNT(struct buffer, wanted->interpretations))
        put(&wanted->interpretations, &(struct buffer){0}, sizeof(struct buffer));
    struct interpretation interpretation = {name.sigil, name.numbered, wanted->count};
    put(&ITEMS(struct buffer, wanted->interpretations)[text], &interpretation,
        sizeof interpretation);
    wanted->sigils[(uint8_t)name.sigil] = true;
    wanted->has_named_metadata |= name.sigil == '!' && !name.numbered;
    wanted->sizes |= 1ULL << name.size % 64;
    wanted->has_lossy_text |= strchr(name.bytes, '\\') || strstr(name.bytes, REPLACEMENT);
}

static bool may_have_size(const struct wanted_names *wanted, size_t size) {
    return wanted->sizes >> size % 64 & 1;
}

/// Marks the arguments that are read as this text, with the name's sigil.
static bool mark(struct name_matcher *matcher, size_t text, struct name name) {
    const struct wanted_names *wanted = matcher->wanted;
    const struct buffer interpretations = ITEMS(struct buffer, wanted->interpretations)[text];
    bool any = false;
    for (size_t i = 0; i < ITEM_COUNT(struct interpretation, interpretations); i++) {
        const struct interpretation *interpretation =
            &ITEMS(struct interpretation, interpretations)[i];
        bool either_way = wanted->are_globs && !interpretation->numbered;
        if (interpretation->sigil != name.sigil ||
            (interpretation->numbered != name.numbered && !either_way))
            continue;
        if (!matcher->matched)
            matcher->matched = must_allocate(wanted->count * sizeof(bool));
        any = matcher->matched[interpretation->argument] = true;
    }
    return any;
}

// Each of these tries every way to match, so that all arguments that match are marked.

static bool match_bytes(struct name_matcher *matcher, struct name name) {
    const struct wanted_names *wanted = matcher->wanted;
    if (!wanted->are_globs) {
        int64_t text = may_have_size(wanted, name.size)
                           ? lltok_find_interned(&wanted->texts, name.bytes, name.size)
                           : NOT_INTERNED;
        return text != NOT_INTERNED && mark(matcher, (size_t)text, name);
    }
    bool any = false;
    for (size_t text = 0; text < interned_count(&wanted->texts); text++)
        if (fits_glob(interned_string(&wanted->texts, text, NULL), name.bytes))
            any |= mark(matcher, text, name);
    return any;
}

static struct name spelled_as(struct name name, struct buffer *bytes) {
    return (struct name){name.sigil, name.numbered, as_string(bytes), bytes->size};
}

/// Text leaves a name's own backslashes beside its escapes, and JSON replaces some bytes. Neither
/// can be undone in an argument, so the same is done to the name.
static bool match_prints(struct name_matcher *matcher, struct name name) {
    bool any = match_bytes(matcher, name);
    if (!matcher->wanted->has_lossy_text)
        return any;
    struct buffer *printed = &matcher->printed;
    printed->size = 0;
    bool is_utf8 = put_escaped(printed, name.bytes, name.size, STYLE_TERMINAL);
    if (printed->size != name.size && memchr(name.bytes, '\\', name.size))
        any |= match_bytes(matcher, spelled_as(name, printed));
    if (!is_utf8) {
        struct buffer json = {0};
        put_escaped(&json, name.bytes, name.size, STYLE_JSON);
        printed->size = 0;
        put_unescaped(printed, as_string(&json), false);
        any |= match_bytes(matcher, spelled_as(name, printed));
        buffer_free(&json);
    }
    return any;
}

static bool match_forms(struct name_matcher *matcher, struct name name) {
    bool any = match_prints(matcher, name);
    if (*name.bytes == '\1') // It only tells LLVM to add no prefix: the linker sees the rest.
        any |=
            match_prints(matcher, (struct name){name.sigil, false, name.bytes + 1, name.size - 1});
    if (demangles)
        for (enum demangled_form form = DEMANGLED_WHOLE; form <= DEMANGLED_GENERIC; form++)
            if (demangle(&matcher->form, name.bytes, name.size, form))
                any |= match_prints(matcher, spelled_as(name, &matcher->form));
    return any;
}

static bool lacks_needles(const struct wanted_names *wanted, struct name name) {
    for (size_t i = 0, size = 0; i < interned_count(&wanted->needles); i++) {
        const char *needle = interned_string(&wanted->needles, i, &size);
        if (memmem(name.bytes, name.size, needle, size))
            return false;
    }
    return interned_count(&wanted->needles) > 0;
}

static bool match_with_cache(struct name_matcher *matcher, struct name name) {
    if (lacks_needles(matcher->wanted, name))
        return false;
    if (!matcher->misses)
        matcher->misses = must_allocate(sizeof *matcher->misses);
    XXH128_hash_t hash =
        XXH3_128bits_withSeed(name.bytes, name.size, 2U * (uint8_t)name.sigil + name.numbered);
    XXH128_hash_t *slot = &matcher->misses->hashes[hash.low64 % COUNT_OF(matcher->misses->hashes)];
    if (XXH128_isEqual(*slot, hash))
        return false;
    if (match_forms(matcher, name))
        return true;
    *slot = hash;
    return false;
}

bool wants_sigil(const struct wanted_names *wanted, char sigil) {
    return wanted->sigils[(uint8_t)sigil];
}

bool is_wanted_name(struct name_matcher *matcher, struct name name) {
    const struct wanted_names *wanted = matcher->wanted;
    if (!wanted)
        return true;
    if (wanted->are_globs || demangles)
        return match_with_cache(matcher, name);
    // Most names are ruled out by their size.
    if (!may_have_size(wanted, name.size) && !wanted->has_lossy_text && *name.bytes != '\1')
        return false;
    return match_forms(matcher, name);
}

void commit_matches(struct name_matcher *matcher) {
    for (size_t i = 0; matcher->matched && i < matcher->wanted->count; i++)
        matcher->wanted->found[i] |= matcher->matched[i];
    free(matcher->matched);
    matcher->matched = NULL;
}

void name_matcher_free(struct name_matcher *matcher) {
    free(matcher->matched);
    free(matcher->misses);
    FREE_BUFFERS(&matcher->printed, &matcher->form);
}

bool report_unmatched(const struct wanted_names *wanted, const char *what) {
    bool any = !wanted;
    output_flush();
    for (size_t i = 0; wanted && i < wanted->count; i++) {
        any |= wanted->found[i];
        if (!wanted->found[i])
            complain("%s: found no %s", wanted->arguments[i], what);
    }
    return any;
}

/// How many bytes at the start of a text may stand for other bytes of a name.
static size_t count_inexact(const char *text, size_t size, bool is_glob) {
    if (is_glob && (*text == '[' || *text == '\\'))
        return size;   // Where these end is left to fnmatch().
    if (*text == '\\') // It may start the `\n` or `\xHH` of a print.
        return 1 + min_size(strspn(text + 1, "ntrx0123456789abcdef"), text[1] == 'x' ? 3 : 1);
    if (strncmp(text, REPLACEMENT, strlen(REPLACEMENT)) == 0)
        return strlen(REPLACEMENT);
    return is_glob && (*text == '*' || *text == '?');
}

/// The longest run of bytes that every name which matches the text must have.
static struct name needle_in(const char *text, size_t size, bool is_glob) {
    struct name longest = {.bytes = text};
    for (size_t start = 0, end = 0; end < size;) {
        size_t inexact = count_inexact(text + end, size - end, is_glob);
        end += max_size(inexact, 1);
        start = inexact ? end : start;
        if (end - start > longest.size)
            longest = (struct name){.bytes = text + start, .size = end - start};
    }
    return longest;
}

static bool has_needle(const struct interner *needles, struct name text) {
    // Only the latest few are tried: they come from other interpretations of the same argument.
    size_t count = interned_count(needles), size = 0;
    for (size_t i = count - min_size(count, 4); i < count; i++) {
        const char *needle = interned_string(needles, i, &size);
        if (memmem(text.bytes, text.size, needle, size))
            return true;
    }
    return false;
}

static bool list_needles(const struct wanted_names *wanted, struct interner *needles) {
    // The skipper looks for escapes only in quotes, and metadata's names have them without.
    if (demangles || wanted->has_named_metadata)
        return false;
    for (size_t i = 0, size = 0; i < interned_count(&wanted->texts); i++) {
        const char *text = interned_string(&wanted->texts, i, &size);
        struct name needle = needle_in(text, size, wanted->are_globs);
        if (needle.size == 0)
            return false;
        if (!has_needle(needles, needle))
            must(lltok_intern(needles, needle.bytes, needle.size) != NOT_INTERNED);
    }
    return true;
}

const struct interner *needles_of(const struct wanted_names *wanted) {
    return wanted && interned_count(&wanted->needles) > 0 ? &wanted->needles : NULL;
}

struct wanted_names *wanted_names_new(const char *const *arguments, bool are_globs) {
    if (!arguments)
        return NULL;
    struct wanted_names *wanted = must_allocate(sizeof *wanted);
    wanted->arguments = arguments;
    wanted->are_globs = are_globs;
    for (; arguments[wanted->count]; wanted->count++)
        list_interpretations(arguments[wanted->count], are_globs, add_interpretation, wanted);
    wanted->found = must_allocate(wanted->count * sizeof(bool));
    if (!list_needles(wanted, &wanted->needles))
        interner_clear(&wanted->needles);
    return wanted;
}

void wanted_names_free(struct wanted_names *wanted) {
    if (!wanted)
        return;
    for (size_t text = 0; text < interned_count(&wanted->texts); text++)
        buffer_free(&ITEMS(struct buffer, wanted->interpretations)[text]);
    buffer_free(&wanted->interpretations);
    interner_free(&wanted->texts);
    interner_free(&wanted->needles);
    free(wanted->found);
    free(wanted);
}
