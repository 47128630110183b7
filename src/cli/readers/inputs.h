// Reads a command's inputs. The command's consumer has only what is particular to it. Around that
// goes what all need: results and messages that come out in input order, and the names that
// matched.
#ifndef LLTOK_CLI_READERS_INPUTS_H
#define LLTOK_CLI_READERS_INPUTS_H

#include "cli/command.h"
#include "cli/flags/wanted_names.h"
#include "corpus/tables/facts.h"

/// The start of every command's state. It is filled in before the command's begin(), written out
/// after its commit(), and freed after its release(). Each of those may be NULL, as may held().
struct command_state {
    struct buffer out;
    struct buffer messages; ///< For each, the size of `out` at the time, and its text.
    int status;             ///< The exit status that these results call for.

    const struct invocation *invocation;
    enum format format;
    const struct stretch *stretch;
    const char *file;
    struct name_matcher names, functions; ///< For the invocation's sets.
    struct fact_lister facts;             ///< With the invocation's `needs_facts`.

    // While take_entity() runs.
    const lltok_entity *entity;
    struct position position; ///< Of the token that was located last.
    lltok_syntax *syntax;     ///< For parse_into().
};

/// Reads all inputs. Returns EXIT_TROUBLE if one failed or there was none, else 0.
int consume_inputs(struct invocation *invocation, const struct consumer *consumer);

/// Its two halves, for a command that reads in several rounds.
struct input_outcome consume_any_inputs(const struct invocation *invocation,
                                        const struct consumer *consumer);
int status_of_inputs(const struct invocation *invocation, struct input_outcome outcome);

/// The worst `status` of the states so far. The program exits with no better one.
int status_of_results(void);

/// A state of the last consumer, for results that come after its inputs. Finishing commits it.
void *new_state(const char *file);
void finish_state(void *state);

/// Where to write the next line for standard error. It keeps its place among the results.
struct buffer *start_message(struct command_state *self);

/// A reporter's warn(), which needs no context.
void warn_of_input(void *context, const char *name, const char *cause);

/// Tells of warnings, each a name and a cause with a NUL after both, and forgets them.
void report_warnings(struct buffer *warnings);

/// A consumer that lets threads share a text, and skips the entities that are not of these kinds.
static inline struct consumer entity_consumer(uint64_t kinds, entity_taker *take_entity) {
    return (struct consumer){.cuts = CUT_AT_ENTITIES,
                             .reading = READ_FILTERED,
                             .needs_lines = true,
                             .entity_kinds = kinds,
                             .take_entity = take_entity};
}

/// The same for the outline's symbols.
static inline struct consumer symbol_consumer(lltok_symbol_callback *take_symbol) {
    struct consumer consumer = entity_consumer(ALL_SYMBOLS, NULL);
    consumer.take_symbol = take_symbol;
    return consumer;
}

/// Where a token of the entity starts. It is quickest for tokens in the order of the text.
static inline struct position locate_token(struct command_state *self, uint32_t token) {
    return move_to_token(&self->position, self->entity, token);
}

#endif
