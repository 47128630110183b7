#include "corpus/tables/name_set.h"

#include "support/ascii.h"

#include <fnmatch.h>

static const char SIGILS[] = SIGILS_OF_NAMES;
enum { GLOBALS };

static const struct interner *names_with(const struct name_set *set, char sigil) {
    const char *found = sigil ? strchr(SIGILS, sigil) : NULL;
    return found ? &set->by_sigil[found - SIGILS] : NULL;
}

bool fits_glob(const char *glob, const char *name) {
    return strcmp(glob, "*") == 0 || strcmp(glob, name) == 0 || fnmatch(glob, name, 0) == 0;
}

/// Takes the sigil off a text, and returns its index.
static size_t take_sigil(const char **text, size_t *size) {
    const char *sigil = *size > 0 && **text ? strchr(SIGILS, **text) : NULL;
    if (!sigil)
        return GLOBALS;
    ++*text;
    --*size;
    return (size_t)(sigil - SIGILS);
}

static bool is_also_global(const struct name_set *set, size_t sigil) {
    return set->dollar_starts_globals && SIGILS[sigil] == '$';
}

bool name_set_add(struct name_set *set, const char *text, size_t size) {
    if (lltok_intern(&set->given, text, size) == NOT_INTERNED)
        return false;
    const size_t sigil = take_sigil(&text, &size);
    return lltok_intern(&set->by_sigil[sigil], text, size) != NOT_INTERNED &&
           (!is_also_global(set, sigil) ||
            lltok_intern(&set->by_sigil[GLOBALS], text - 1, size + 1) != NOT_INTERNED);
}

bool name_set_has_sigil(const struct name_set *set, char sigil) {
    const struct interner *names = names_with(set, sigil);
    return names && interned_count(names) > 0;
}

static bool holds(const struct name_set *set, const struct interner *names, const char *name,
                  size_t size) {
    atomic_bool *found = set->found[names - set->by_sigil];
    if (!set->has_globs) {
        const int64_t index = lltok_find_interned(names, name, size);
        if (index != NOT_INTERNED && found && !found[index])
            found[index] = true;
        return index != NOT_INTERNED;
    }
    bool any = false;
    for (size_t i = 0; i < interned_count(names); i++) {
        // After one match, only a glob that is yet to be found is worth a try.
        if ((any && (!found || found[i])) || !fits_glob(interned_string(names, i, NULL), name))
            continue;
        any = true;
        if (found && !found[i])
            found[i] = true;
    }
    return any;
}

bool name_set_has(const struct name_set *set, char sigil, const char *name, size_t size) {
    const struct interner *names = names_with(set, sigil);
    // A first byte of 1 only tells LLVM to add no prefix: the linker sees the rest.
    const bool has_rest = names && *name == '\1' && holds(set, names, name + 1, size - 1);
    return (names && holds(set, names, name, size)) || has_rest;
}

bool name_set_track(struct name_set *set) {
    for (size_t sigil = 0; sigil < SIGIL_COUNT; sigil++) {
        set->found[sigil] = calloc(interned_count(&set->by_sigil[sigil]) + 1, sizeof(atomic_bool));
        if (!set->found[sigil])
            return false;
    }
    return true;
}

static bool has_matched(const struct name_set *set, size_t sigil, const char *name, size_t size) {
    return set->found[sigil][lltok_find_interned(&set->by_sigil[sigil], name, size)];
}

bool name_set_found(const struct name_set *set, const char *text, size_t size) {
    const size_t sigil = take_sigil(&text, &size);
    return has_matched(set, sigil, text, size) ||
           (is_also_global(set, sigil) && has_matched(set, GLOBALS, text - 1, size + 1));
}

const char *next_unmatched(const struct name_set *set, size_t *index) {
    for (size_t size = 0; set->found[GLOBALS] && *index < interned_count(&set->given);) {
        const char *text = interned_string(&set->given, (*index)++, &size);
        if (!name_set_found(set, text, size))
            return text;
    }
    return NULL;
}

lltok_status list_name_needles(const struct name_set *set, struct interner *needles) {
    for (size_t sigil = 0; sigil < SIGIL_COUNT; sigil++) {
        for (size_t i = 0, size = 0; i < interned_count(&set->by_sigil[sigil]); i++) {
            const char *text = interned_string(&set->by_sigil[sigil], i, &size);
            if (set->has_globs) {
                text += strspn(text, "*?");
                size = strcspn(text, "*?[\\");
            }
            // Escapes are looked for only in quotes, and metadata's names have them without.
            if (size == 0 || (SIGILS[sigil] == '!' && (set->has_globs || !is_digit(*text))))
                return LLTOK_END;
            if (lltok_intern(needles, text, size) == NOT_INTERNED)
                return LLTOK_ERROR_MEMORY;
        }
    }
    return LLTOK_OK;
}

void name_set_free(struct name_set *set) {
    interner_free(&set->given);
    for (size_t sigil = 0; sigil < SIGIL_COUNT; sigil++) {
        interner_free(&set->by_sigil[sigil]);
        free((void *)set->found[sigil]);
    }
}
