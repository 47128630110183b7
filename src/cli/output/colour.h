// Writes IR for people to read: coloured if that is wanted, and escaped if a terminal may see it.
// Without colours and off a terminal, every function here copies its text unchanged.
#ifndef LLTOK_CLI_OUTPUT_COLOUR_H
#define LLTOK_CLI_OUTPUT_COLOUR_H

#include "cli/command.h"
#include "cli/output/rescan.h"

/// `--color`. A command includes this table in its own, and calls choose_colours() when it starts.
extern const struct poptOption COLOUR_FLAGS[];

/// Goes by `--color`, NO_COLOR, TERM and the output. Only the format `text` is ever coloured.
void choose_colours(const struct invocation *invocation);

/// Whether text comes out as it is, with neither colours nor escapes.
bool writes_verbatim(void);

enum colour {
    COLOUR_NONE,
    COLOUR_FILE,
    COLOUR_LINE_NUMBER,
    COLOUR_HEADING,
    COLOUR_HUNK,
    COLOUR_ADDED,
    COLOUR_REMOVED,
    COLOUR_MATCH,

    // Those of tokens.
    COLOUR_COMMENT,
    COLOUR_OPCODE,
    COLOUR_KEYWORD,
    COLOUR_TYPE,
    COLOUR_GLOBAL,
    COLOUR_LABEL,
    COLOUR_CONSTANT,
    COLOUR_METADATA,
    COLOUR_ERROR,
};

/// For text that the caller writes itself, within one line. Colours do not nest.
void start_colour(struct buffer *out, enum colour colour);
void end_colour(struct buffer *out, enum colour colour);

/// Any text, in one colour. Each line is coloured by itself, as pagers need.
void put_coloured(struct buffer *out, enum colour colour, const char *text, size_t size);

/// The tokens from `first` up to `end` on one line. If they are on several in the text, a space
/// replaces what is between two of them.
void put_entity_tokens(struct buffer *out, const lltok_entity *entity, uint32_t first,
                       uint32_t end);

/// Colours IR that has no tokens yet. The text must start and end between tokens.
void put_ir(struct rescanner *rescanner, struct buffer *out, const char *text, size_t size);

#endif
