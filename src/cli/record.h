// Rows of results in the formats that programs read.
#ifndef LLTOK_CLI_RECORD_H
#define LLTOK_CLI_RECORD_H

#include "cli/escape.h"

enum format { FORMAT_TEXT, FORMAT_TSV, FORMAT_JSONL, FORMAT_JSON, FORMAT_COUNT };

/// Writes one row, in TSV or else as a JSON object on a line. Start with `out` and `format` set.
struct record {
    struct buffer *out;
    enum format format;
    size_t fields;
};

void record_text(struct record *record, const char *name, const char *bytes, size_t size);
void record_number(struct record *record, const char *name, uint64_t number);
void record_boolean(struct record *record, const char *name, bool value);

/// NULL leaves the field out of JSON, and empty in TSV.
void record_string(struct record *record, const char *name, const char *string);

/// Starts a field whose value the caller writes.
void record_field(struct record *record, const char *name);

void record_end(struct record *record);

#endif
