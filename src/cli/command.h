// What a command is, and what it gets from the shared flags.
//
// A process runs one command, once. So a command keeps its flags, and what its threads share, in
// static variables of its own file.
#ifndef LLTOK_CLI_COMMAND_H
#define LLTOK_CLI_COMMAND_H

#include <lltok/lltok.h>

#include "cli/output/record.h"
#include "cli/system/output.h"
#include "cli/system/terminal.h"
#include "corpus/input/input.h"
#include "corpus/input/parquet.h"

#include <popt.h>

struct invocation {
    const char *operand[2]; ///< The first argument, for a command that takes one, and a NULL.
    const char *only_path;  ///< If just one path was given.
    struct input_job job;
    struct parquet_options parquet;
    enum format format;
    const char *output;
    bool quiet;

    // A command may set these for consume_inputs(). The sets are freed when the command returns.
    struct wanted_names *names;     ///< Those that it looks for.
    struct wanted_names *functions; ///< Those that it looks in.
    bool needs_facts; ///< Entities and symbols then come once their whole module has been read.

    struct input_outcome outcome; ///< Set by consume_inputs().
};

enum { ROW_FORMATS = 1 << FORMAT_TSV | 1 << FORMAT_CSV | 1 << FORMAT_JSONL };

/// Whom --help lists a command for.
enum audience { FOR_ENGINEERS, FOR_RESEARCHERS, FOR_TOOL_AUTHORS, AUDIENCE_COUNT };

struct command {
    const char *name;
    enum audience audience;
    const char *summary;
    const char *examples;
    const char *operand;            ///< What help calls the first argument, if it is no input.
    const char ***operand_flags[2]; ///< The values of flags that can take its place.
    const char *inputs;             ///< What help calls them, if not INPUT...
    const char *const *suffixes;    ///< Of the inputs to look for. NULL if it reads no inputs.
    unsigned formats;               ///< A bit for each format besides text.
    bool shows_kinds;               ///< So its default edition is 1, and not the newest.
    bool writes_folder;             ///< The command sees to -o itself.
    const struct poptOption *flags; ///< Its own. May be NULL.
    int (*run)(struct invocation *invocation); ///< Returns the exit status.
};

static const char *const IR_SUFFIXES[] = {".ll", ".bc", NULL};

#define COMMAND(name) extern const struct command name##_command;
#include "cli/commands.def"
#undef COMMAND

#endif
