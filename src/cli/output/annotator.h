// Adds the demangled forms of the names on each line of IR, as a comment at its end.
#ifndef LLTOK_CLI_OUTPUT_ANNOTATOR_H
#define LLTOK_CLI_OUTPUT_ANNOTATOR_H

#include "cli/output/rescan.h"
#include "support/interner.h"

/// All zeros is a new one, for one thread.
struct annotator {
    struct rescanner rescanner;
    struct interner names;     ///< Each is demangled once.
    struct buffer annotations; ///< Of struct annotation, for each of those.
    struct buffer comments;    ///< Their text.
    uint64_t line;
    struct buffer pending; ///< The comments for the end of this line.
    struct buffer name, demangled;
};

/// Appends the text, which must start and end between tokens. A line may go on in the next call.
void annotate(struct annotator *self, struct buffer *out, const char *text, size_t size);

/// Appends the comments of a last line that has no end, and forgets the names.
void finish_annotating(struct annotator *self, struct buffer *out);

void annotator_free(struct annotator *self);

#endif
