// Writes down what an outline or an encoder reports, so that it can be compared.
#ifndef LLTOK_TESTS_TRANSCRIPT_H
#define LLTOK_TESTS_TRANSCRIPT_H

#include "tests/support/scan.h"

enum {
    SYMBOLS = 1, ///< `function:name(linkage 1/2) `: blocks and instructions, or `?` if undefined.
    INSTRUCTIONS = 2,       ///< `add `
    REFERENCES = 4,         ///< `use:@name<within `. A `#` after the sigil marks a number.
    POSITIONS = 8,          ///< Adds `[offset+length line:column] ` to each.
    SILENT_REFERENCES = 16, ///< Has the outline find them, without writing them down.
};

// These take a `struct transcript`.
lltok_symbol_callback transcribe_symbol;
lltok_instruction_callback transcribe_instruction;
lltok_reference_callback transcribe_reference;

struct transcript {
    unsigned parts;
    struct buffer text; ///< With a NUL after it.
    uint64_t horizon;   ///< No symbol may start before it.
};

struct buffer transcribe_outline(const char *text, size_t size, struct scan_plan plan,
                                 unsigned parts);

enum { DOCUMENT_END = UINT16_MAX };

/// Takes a `struct buffer`.
lltok_piece_callback transcribe_piece;

/// The ids of all documents, each followed by DOCUMENT_END.
struct buffer transcribe_ids(const char *text, size_t size, struct scan_plan plan, uint32_t flags);

/// Decodes such ids. The text has a NUL after it.
struct buffer decode_ids(struct buffer ids);

#endif
