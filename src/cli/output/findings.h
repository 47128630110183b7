// What `check` finds, as a row or as a message that shows the line.
#ifndef LLTOK_CLI_OUTPUT_FINDINGS_H
#define LLTOK_CLI_OUTPUT_FINDINGS_H

#include <lltok/lltok.h>

#include "cli/output/record.h"
#include "support/position.h"

/// Of the source line, this many bytes are shown before a finding, and as many from it on.
enum { CONTEXT = 60 };

struct finding {
    struct position position;
    lltok_kind kind;
    uint32_t length;
    size_t before, after; ///< Bytes of `line` before the token, and from it on.
    char line[2 * CONTEXT + 1];
};

struct diagnosis {
    const char *severity, *cause, *rule;
};

/// Adds what a text that starts at `offset` has of the rest of the line. True once the finding has
/// all that it will show.
bool extend_finding(struct finding *finding, const char *text, size_t size, uint64_t offset);

void write_header_of_findings(enum format format);

void put_finding(struct buffer *out, enum format format, const char *file, struct finding *finding,
                 struct diagnosis diagnosis);

#endif
