// Takes a text through the log filter, the skipper, the scanner and the stages to one state of a
// consumer: see consumer.h. It knows nothing of files or threads, so it also serves for a text that
// is in memory.
#ifndef LLTOK_CORPUS_INPUT_PIPELINE_H
#define LLTOK_CORPUS_INPUT_PIPELINE_H

#include "corpus/input/input.h"
#include "stream/log/damage.h"
#include "stream/log/log_filter.h"

/// Besides the library's statuses.
enum { STOPPED = LLTOK_END + 1 }; ///< By the pipeline's owner.
enum { REFUSED_LOG = -200, LOG_WITHOUT_IR, IR_TOO_LATE };

/// The next bytes of a text.
struct slice {
    const char *bytes;
    size_t size;
    uint64_t offset;
    bool first, last;
    bool breaks_off; ///< The rest of the text is lost.
    bool starts_at_cut, ends_at_cut;
    bool needs_log_filter;

    // As in struct stretch. The name and the line count only if the slice starts one.
    const char *name, *cells;
    uint64_t line;
    const struct aliases *aliases;
};

/// The owner sets the fields before `scanner`, and the stretch's offer_results(). The rest is zero.
struct pipeline {
    struct stretch stretch; ///< First, so that each converts to the other.
    const struct consumer *consumer;
    void *state;
    // Each of these returns LLTOK_OK or STOPPED, and may be NULL.
    lltok_status (*after_batch)(struct pipeline *self);
    /// Gets the first damage of a text, or the first after the cut at which the pipeline began.
    lltok_status (*on_damage)(struct pipeline *self, struct damage damage);

    lltok_scanner *scanner;
    lltok_batch *batch;
    uint64_t max_token_size;

    // The stages. Only those exist that the consumer takes something from.
    lltok_outline *outline;
    lltok_splitter *splitter;
    struct module_reader *modules;
    lltok_status failure; ///< Of a stage. It lasts until the stretch has ended in a fault.

    struct log_filter log_filter;
    uint64_t dumps;
    struct damage_finder damage_finder;
    bool has_damage;

    struct buffer name;
    bool in_stretch;
    enum ending ending;              ///< Of the last stretch.
    uint64_t next_offset, next_line; ///< After the last bytes fed, and the last scanned.
    uint64_t line_correction;        ///< What is added to the scanner's lines.
};

/// Makes a scanner with the job's settings and a batch, unless the owner has put both in. False if
/// memory is short. The pipeline must be closed either way.
bool pipeline_open(struct pipeline *self, const struct input_job *job);

/// Leaves the state to the owner.
void pipeline_close(struct pipeline *self);

/// Returns LLTOK_OK, STOPPED or a failure. A failure ends the text, as a slice does that breaks
/// off.
lltok_status pipeline_feed(struct pipeline *self, const struct slice *slice);

/// For a slice that ended at a cut. Ends the stretch, unless a token, a comment or a pair of braces
/// spans the cut.
void pipeline_end_at_cut(struct pipeline *self);

/// Says how far off the line was that the pipeline was given with the slice that it began at.
void pipeline_correct_lines(struct pipeline *self, uint64_t correction);

/// Describes a failure.
const char *pipeline_cause(const struct pipeline *self, lltok_status failure);

#endif
