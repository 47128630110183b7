// Counts matches for each input. Threads may share one input, so each writes a journal of what it
// finds, and the journals are read in input order.
#ifndef LLTOK_CLI_OUTPUT_MATCH_TOTALS_H
#define LLTOK_CLI_OUTPUT_MATCH_TOTALS_H

#include "cli/output/chart.h"
#include "cli/output/record.h"

/// What is printed.
enum report { REPORT_MATCHES, REPORT_COUNTS, REPORT_FILES, REPORT_TALLY };

enum event_kind {
    EVENT_START,   ///< Of an input, whose name is the note.
    EVENT_MATCHES, ///< For a tally there is one, and its value is the note.
    EVENT_FAILURE, ///< The note is the message.
    EVENT_WARNING, ///< The same. Only the first is told.
    EVENT_END,
};

/// All zeros is an empty one.
struct journal {
    struct buffer events;
    struct buffer notes; ///< The next event's note is appended here.
};

/// Start with the first four fields set, and zeros.
struct match_totals {
    enum report report;
    enum format format;
    uint64_t limit;        ///< For each input.
    const char *only_path; ///< If one path was given: an input of that name needs no name.

    struct buffer input, out;
    uint64_t in_input;
    bool has_matches, has_failed, has_warned;
    struct histogram tally;
};

/// For any report but REPORT_MATCHES.
struct columns columns_of_totals(enum report report);

/// `rows` holds what was written for the matches so far.
void add_event(const struct match_totals *totals, struct journal *journal, enum event_kind kind,
               const struct buffer *rows);

static inline size_t size_of_journal(const struct journal *journal) {
    return journal->events.size + journal->notes.size;
}

/// Empties the journal, and leaves in `rows` what is to be printed.
void commit_journal(struct match_totals *self, struct journal *journal, struct buffer *rows);

void journal_free(struct journal *journal);

/// Writes any tally, and frees the memory.
void finish_totals(struct match_totals *self, const char *variable);

#endif
