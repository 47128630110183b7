// What `diff --stat` and `diff --group` print, once all is compared.
#ifndef LLTOK_CLI_OUTPUT_DIFF_SUMMARY_H
#define LLTOK_CLI_OUTPUT_DIFF_SUMMARY_H

#include "cli/output/ranking.h"
#include "cli/output/record.h"
#include "lex/kinds/room.h"
#include "support/interner.h"
#include "tools/diff/diff.h"

/// Start with zeros, and with SIZE_MAX for how many rows the ranking wants.
struct diff_table {
    struct ranking rows;
    struct difference total;
    uint64_t changed_functions, annotated_functions;
    uint64_t opcodes[KIND_ROOM][SIDES];
};

/// The place is already escaped.
void add_to_table(struct diff_table *self, const struct difference *difference, const char *place);
void finish_table(struct diff_table *self, struct buffer *out);

/// All zeros is an empty one. It must not be moved.
struct edit_groups {
    struct interner kinds, descriptions;
    struct buffer groups, key;
};

void add_to_group(struct edit_groups *self, const struct edit *edit, const char *place);
void finish_groups(struct edit_groups *self, enum format format, struct buffer *out);

static const struct field EDIT_GROUP_FIELDS[] = {{"count", CELL_NUMBER},
                                                 {"change", CELL_TEXT},
                                                 {"place", CELL_TEXT},
                                                 {"old_text", CELL_TEXT},
                                                 {"new_text", CELL_TEXT}};

#endif
