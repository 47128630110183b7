// A source turns a few paths into chunks: the units of work that threads share.
#ifndef LLTOK_CORPUS_INPUT_SOURCE_H
#define LLTOK_CORPUS_INPUT_SOURCE_H

#include "corpus/input/aliases.h"
#include "corpus/input/pipeline.h"
#include "corpus/input/texts.h"

/// A text, or as much of one as a chunk holds.
struct segment {
    struct slice slice; ///< Without its pointers, since the chunk's buffers may move.
    size_t start;       ///< In the chunk's bytes.
    /// Offsets in the chunk's strings. All but the name may be empty.
    size_t name, cells, fault, warnings;
    struct aliases *aliases; ///< Of the whole text. The chunk holds a share.
    struct bitcode *bitcode; ///< If this is set, the text is a module of it. Likewise shared.
    size_t module;
    bool unopened; ///< There is only a name, and a fault or warnings.
};

/// Segments in a row. Only the first can continue a text, and only the last can leave one
/// unfinished.
struct chunk {
    struct buffer bytes;
    struct buffer segments; ///< Of struct segment.
    struct buffer strings;
    bool starts_at_cut, ends_at_cut;
    uint64_t first_text; ///< Its number in the source.
    struct shared_file *unread_file;
    size_t unprinted_size; ///< A guess at the size of its modules' text.
};

/// Start with the fields before `exhausted` set and the rest zero.
struct source {
    const struct input_job *job;
    const struct consumer *consumer;
    struct texts texts;
    enum cuts cuts;

    bool exhausted;
    bool in_text, at_cut;
    bool needs_log_filter; ///< Such a text is never cut.
    uint64_t text_number, offset;
    struct buffer after_cut;
    struct shared_file *file;        ///< Set while the text is a large plain file, or a copy.
    _Atomic uint64_t abandoned_text; ///< Set it to a text's number to skip the rest of that text.
    uint64_t damaged_text; ///< The last that was warned of. Only the lane that leads uses it.
};

/// For one thread at a time. Of a large plain file it only claims a range, for chunk_load().
/// Once halted, it leaves the source exhausted and the chunk fit only for chunk_load().
void source_fill(struct source *source, struct chunk *chunk);

void source_free(struct source *source);

/// Completes a chunk, while other threads may use its source.
void chunk_load(struct chunk *chunk, const struct input_job *job, const struct consumer *consumer);

void chunk_release_bitcode(struct chunk *chunk);

void chunk_free(struct chunk *chunk);

#endif
