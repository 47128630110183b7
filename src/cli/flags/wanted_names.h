// A set of names that the user asks for: exact ones or globs, and with --demangle also demangled.
#ifndef LLTOK_CLI_FLAGS_WANTED_NAMES_H
#define LLTOK_CLI_FLAGS_WANTED_NAMES_H

#include "cli/flags/name_argument.h"
#include "support/interner.h"

#include <popt.h>

/// -e, --glob and --demangle, for a command whose first argument is a name.
extern const struct poptOption NAME_FLAGS[];
extern const char **given_names;
extern int has_globs;

/// Threads share it. NULL is the set of all names.
struct wanted_names;

/// What one thread needs for matching, and what it has matched. Start with the set, and zeros.
struct name_matcher {
    struct wanted_names *wanted;
    bool *matched; ///< By argument.
    struct buffer printed, form;
    struct miss_cache *misses;
};

/// `arguments` is NULL, or ends with NULL and outlasts the set. Globs are those of fnmatch().
struct wanted_names *wanted_names_new(const char *const *arguments, bool are_globs);
void wanted_names_free(struct wanted_names *wanted);

/// False if no name with this sigil is wanted.
bool wants_sigil(const struct wanted_names *wanted, char sigil);

bool is_wanted_name(struct name_matcher *matcher, struct name name);

/// Counts what the matcher has matched as found. It is a step of its own, since results that are
/// discarded must not count.
void commit_matches(struct name_matcher *matcher);

void name_matcher_free(struct name_matcher *matcher);

/// Says "ARGUMENT: found no `what`" of each argument without a match. False if none has one.
bool report_unmatched(const struct wanted_names *wanted, const char *what);

/// Strings, none empty, of which the unescaped bytes of every wanted name contain one. NULL if
/// there is no such list, as with --demangle or the glob `*`.
const struct interner *needles_of(const struct wanted_names *wanted);

#endif
