// The flags that commands share, and the help of each command.
#ifndef LLTOK_CLI_FLAGS_FLAGS_H
#define LLTOK_CLI_FLAGS_FLAGS_H

#include "cli/command.h"

/// `arguments[0]` is the command's name. Exits after --help and on bad usage. The result's strings
/// last as long as the program.
struct invocation parse_flags(const struct command *command, int count, const char **arguments);

/// A flag's value, from 1 to `most`. It takes K, M or G, alone or with "iB", for powers of 1024.
uint64_t parse_number(const char *flag, const char *text, uint64_t most);

/// The index of a flag's value in a list that ends with NULL; 0 if the flag was not given.
size_t choose(const char *flag, const char *value, const char *const *choices);

/// A bit for each such index, for a flag that may be repeated and takes commas between values.
uint32_t choose_several(const char *flag, const char **lists, const char *const *choices);

/// Appends "a, b or c", with a prefix before each, and returns the buffer's text.
const char *list_choices(struct buffer *out, const char *prefix, const char *const *choices);

/// Call it once for all that will be read. It gives up at the second `-`. `paths` may be NULL.
void reserve_standard_input(const char *const *paths);

/// What --demangle sets, in the commands that have it.
extern int demangles;

/// Gives up, naming the flag that was given, if this build cannot demangle.
void require_demangler(const char *flag);

#endif
