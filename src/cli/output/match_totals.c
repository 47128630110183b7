#include "cli/output/match_totals.h"

#include "cli/output/colour.h"

struct event {
    enum event_kind kind;
    uint64_t count;
    size_t rows_end, note_end;
};

struct columns columns_of_totals(enum report report) {
    static const struct field OF_FILE[] = {{"file", CELL_TEXT}, {"count", CELL_NUMBER}},
                              OF_VALUE[] = {{"value", CELL_TEXT}, {"count", CELL_NUMBER}};
    return report == REPORT_TALLY ? COLUMNS(OF_VALUE, ALL_FIELDS)
                                  : COLUMNS(OF_FILE, report == REPORT_COUNTS ? ALL_FIELDS : 1);
}

static void put_row(struct match_totals *self, const char *name, uint64_t count) {
    put_record(&self->out, self->format, columns_of_totals(self->report),
               (struct cell[]){string_cell(name), number_cell(count)});
}

void add_event(const struct match_totals *totals, struct journal *journal, enum event_kind kind,
               const struct buffer *rows) {
    struct event event = {kind, 1, rows->size, journal->notes.size};
    size_t count = ITEM_COUNT(struct event, journal->events);
    bool needs_each_match = totals->report == REPORT_TALLY ||
                            (totals->report == REPORT_MATCHES && totals->limit != UINT64_MAX);
    if (kind == EVENT_MATCHES && !needs_each_match && count > 0 &&
        ITEMS(struct event, journal->events)[count - 1].kind == EVENT_MATCHES) {
        event.count += ITEMS(struct event, journal->events)[count - 1].count;
        journal->events.size -= sizeof event;
    }
    put(&journal->events, &event, sizeof event);
}

static void put_input(struct match_totals *self) {
    struct buffer *out = &self->out;
    const char *name = as_string(&self->input);
    bool has_count = self->report == REPORT_COUNTS;
    if (self->format != FORMAT_TEXT) {
        put_row(self, name, self->in_input);
        return;
    }
    if (!has_count || !self->only_path || strcmp(name, self->only_path) != 0) {
        start_colour(out, COLOUR_FILE);
        put_escaped(out, name, strlen(name), STYLE_TERMINAL);
        end_colour(out, COLOUR_FILE);
        put_string(out, has_count ? ":" : "");
    }
    if (has_count)
        put_number(out, self->in_input);
    put_string(out, "\n");
}

/// Returns whether the event is within the limit.
static bool take_event(struct match_totals *self, const struct event *event, const char *note,
                       size_t size) {
    const uint64_t left = self->limit - self->in_input;
    if (event->kind == EVENT_START) {
        self->input.size = self->in_input = 0;
        put(&self->input, note, size);
    } else if (event->kind == EVENT_END) {
        if (self->report == REPORT_COUNTS || (self->report == REPORT_FILES && self->in_input > 0))
            put_input(self);
    } else if (event->kind == EVENT_FAILURE && left > 0) {
        complain("%s: %.*s", as_string(&self->input), (int)size, note);
        self->has_failed = true;
    } else if (event->kind == EVENT_WARNING && left > 0) {
        if (!self->has_warned)
            complain("%s: warning: %.*s", as_string(&self->input), (int)size, note);
        self->has_warned = true;
    } else if (left > 0) {
        self->in_input += event->count < left ? event->count : left;
        self->has_matches = true;
        if (self->report == REPORT_TALLY)
            add_to_histogram(&self->tally, note, size, 1);
    }
    return left > 0;
}

void commit_journal(struct match_totals *self, struct journal *journal, struct buffer *rows) {
    const char *notes = as_string(&journal->notes);
    struct event before = {0};
    rows->size = 0;
    for (size_t i = 0; i < ITEM_COUNT(struct event, journal->events); i++) {
        const struct event *event = &ITEMS(struct event, journal->events)[i];
        size_t size = event->rows_end - before.rows_end;
        if (take_event(self, event, notes + before.note_end, event->note_end - before.note_end)) {
            if (size > 0 && rows->size < before.rows_end)
                memmove(rows->data + rows->size, rows->data + before.rows_end, size);
            rows->size += size;
        }
        before = *event;
    }
    journal->events.size = journal->notes.size = 0;
    output_drain(&self->out);
}

void journal_free(struct journal *journal) {
    FREE_BUFFERS(&journal->events, &journal->notes);
}

static void put_tally(struct match_totals *self, const char *variable) {
    const struct bar *bars = sort_histogram(&self->tally);
    const size_t count = interned_count(&self->tally.names);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += bars[i].count;
        if (self->format != FORMAT_TEXT)
            put_row(self, bars[i].name, bars[i].count);
    }
    if (self->format != FORMAT_TEXT)
        return;
    put_count(&self->out, total, 0);
    put_string(&self->out, total == 1 ? " match\n" : " matches\n");
    struct buffer title = {0};
    put_string(&title, "Values of ");
    put_escaped(&title, variable, strlen(variable), STYLE_TERMINAL);
    put_chart(&self->out, as_string(&title), bars, count);
    buffer_free(&title);
}

void finish_totals(struct match_totals *self, const char *variable) {
    if (self->report == REPORT_TALLY && self->has_matches)
        put_tally(self, variable);
    output_finish(&self->out);
    buffer_free(&self->input);
    histogram_free(&self->tally);
}
