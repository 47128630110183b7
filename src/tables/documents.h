// A row for each document that the encoder makes.
//
// Each thread gathers what its encoder gives in a list. A joiner then takes the lists in input
// order, since a module may span several, and since the first of equal documents is the one to
// stay.
#ifndef LLTOK_TABLES_DOCUMENTS_H
#define LLTOK_TABLES_DOCUMENTS_H

#include <lltok/encode.h>

#include "support/interner.h"
#include "tables/row.h"

enum { DOCUMENT_SOURCE, DOCUMENT_NAME, DOCUMENT_IDS, DOCUMENT_HASH, DOCUMENT_FIELD_COUNT };

static const struct field DOCUMENT_FIELDS[DOCUMENT_FIELD_COUNT] = {
    {"source", CELL_TEXT}, {"name", CELL_TEXT}, {"ids", CELL_IDS}, {"hash", CELL_TEXT}};

/// The options of `lltok encode`, but for the edition.
struct encode_options {
    uint32_t flags; ///< Of lltok_encoder_new().
    bool dedup;
};

/// Otherwise the encoder works on entities, and logs are sifted for it.
static inline bool encodes_plain_modules(const struct encode_options *options) {
    return !(options->flags & (LLTOK_ENCODE_FUNCTIONS | LLTOK_ENCODE_NORMALIZE));
}

/// All zeros is an empty one. The first document may have begun earlier, and the last may go on.
struct document_list {
    struct buffer ids, ends, names;
};

/// If the text `goes_on` after the encoder has finished, so does its module.
bool list_piece(struct document_list *list, const char *source, const lltok_piece *piece,
                bool goes_on);

/// Ends the open document, as one that could not be read whole.
bool drop_open_document(struct document_list *list);

void document_list_free(struct document_list *list);

/// Start with `options` set and the rest zero.
struct document_joiner {
    const struct encode_options *options;
    struct buffer open_ids;
    struct interner hashes;
};

/// Calls `on_row` for each document that ends in the list and is to stay, and empties the list. The
/// ids of a document that lies within one list are not copied.
bool join_documents(struct document_joiner *self, struct document_list *list,
                    bool (*on_row)(void *context, const struct cell *cells), void *context);

void document_joiner_free(struct document_joiner *self);

#endif
