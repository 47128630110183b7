// Names or globs that a program asks for. Each is the exact bytes of a name, after its sigil, and a
// global's `@` may be left out. The command also takes names as it prints them:
// cli/flags/wanted_names.h.
#ifndef LLTOK_CORPUS_TABLES_NAME_SET_H
#define LLTOK_CORPUS_TABLES_NAME_SET_H

#include <lltok/base.h>

#include "support/interner.h"

#include <stdatomic.h>

#define SIGILS_OF_NAMES "@%$!#"

enum { SIGIL_COUNT = sizeof SIGILS_OF_NAMES - 1 };

/// Start with the first two set and the rest zero. Once it is filled, threads can share it.
struct name_set {
    bool has_globs;
    bool dollar_starts_globals; ///< `$s4main` then also stands for `@$s4main`.
    struct interner given, by_sigil[SIGIL_COUNT];
    atomic_bool *found[SIGIL_COUNT]; ///< After name_set_track(): whether each name has matched.
};

/// A name with brackets or backslashes, such as an Objective-C method's, also fits itself.
bool fits_glob(const char *glob, const char *name);

/// False if memory is short.
bool name_set_add(struct name_set *set, const char *text, size_t size);

bool name_set_has_sigil(const struct name_set *set, char sigil);

/// A NUL must follow the name.
bool name_set_has(const struct name_set *set, char sigil, const char *name, size_t size);

/// From now on, the filled set notes which of its names have matched. False if memory is short.
bool name_set_track(struct name_set *set);

/// Whether a text that was added has matched since.
bool name_set_found(const struct name_set *set, const char *text, size_t size);

/// The next text that was added and has not matched, from `*index` on. NULL if there is none, or
/// if the set is not tracked.
const char *next_unmatched(const struct name_set *set, size_t *index);

/// Adds strings, so that every name of the set holds one. LLTOK_END if there are no such strings.
lltok_status list_name_needles(const struct name_set *set, struct interner *needles);

void name_set_free(struct name_set *set);

#endif
