// What a command is, and what it gets from the shared flags.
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
    const char *operand; ///< The first argument, for a command that takes one.
    struct input_job job;
    struct parquet_options parquet;
    enum format format;
    const char *output;
    bool quiet;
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

extern const char *const IR_SUFFIXES[];

#define COMMAND(name) extern const struct command name##_command;
#include "cli/commands.def"
#undef COMMAND

/// Reads all inputs. Returns EXIT_TROUBLE if one failed or there was none, else 0.
int consume_inputs(struct invocation *invocation, const struct consumer *given);

/// Its two halves, for a command that reads in several rounds.
struct input_outcome consume_any_inputs(const struct invocation *invocation,
                                        const struct consumer *given);
int judge_inputs(const struct invocation *invocation, struct input_outcome outcome);

/// A reporter's warn(), which needs no context.
void warn_of_input(void *context, const char *name, const char *cause);

/// The index of a flag's value in a list that ends with NULL; 0 if the flag was not given.
size_t choose(const char *flag, const char *value, const char *const *choices);

/// Gives up, naming the flag that was given, if this build cannot demangle.
void require_demangler(const char *flag);

/// Writes the first row if the format is TSV or CSV. Spaces separate the columns' names.
void write_header(const struct invocation *invocation, const char *columns);

/// The same for the `shown` fields of a table.
void write_header_of(const struct invocation *invocation, const struct field *fields, size_t count,
                     field_set shown);

// For a consumer whose state starts with the buffer of its results.
size_t held_results(const void *state);
void write_results(void *context, void *state);

#endif
