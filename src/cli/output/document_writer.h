// Writes the text that the rewriter makes: with the lines of its log put back, and with demangled
// names and colours where those are wanted.
#ifndef LLTOK_CLI_OUTPUT_DOCUMENT_WRITER_H
#define LLTOK_CLI_OUTPUT_DOCUMENT_WRITER_H

#include "cli/output/annotator.h"
#include "cli/output/skipped_lines.h"

/// Start with the first two fields set, and zeros.
struct document_writer {
    struct buffer *out; ///< NULL if the text is for a row.
    bool is_for_llvm;   ///< The text is to be a valid module.
    struct buffer text; ///< All of the document, in those two cases. The caller empties it.

    struct skipped_lines skipped;
    struct annotator annotator;
    struct rescanner rescanner;
    struct buffer scratch;
};

/// The text must start and end between tokens.
void write_passage(struct document_writer *self, const char *text, size_t size, bool ends_document);

/// For text that is neither annotated nor restored.
void write_as_it_is(struct document_writer *self, const char *text, size_t size);

void document_writer_free(struct document_writer *self);

#endif
