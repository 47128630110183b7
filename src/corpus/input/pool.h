// Shares chunks between threads, and puts their results back in order. pool.c decides what each
// thread does next, lane.c does it, and tokenizer.c feeds a chunk to the pipeline.
//
// A source is a few inputs, which one thread at a time reads into chunks. A lane is a chunk, a
// tokenizer and the results that have not been committed yet. Sources wait in input order, and so
// do the lanes of each:
//
//     first source                            second source
//     +--------+   +--------+   +--------+    +--------+
//     | lane A |-->| lane B |-->| lane C | -> | lane D | -> ... -> paths not walked yet
//     +--------+   +--------+   +--------+    +--------+
//       leads        holds its results, as do C and D
//
// Only the lane at the very front leads, and only it commits results or reports a fault. A lane
// behind it waits if it has to report, or holds too much. A thread that finishes a lane marks it as
// done, commits all lanes at the front that are done, and gives the next one its verdict:
//
//                   the lane before it ended between tokens
//     UNDECIDED --+-----------------------------------------> LEADS: commits as it goes
//                 | the lane before it ended in mid-token
//                 +-----------------------------------------> GUESSED_WRONG: stops scanning
//
// A lane that starts in the middle of a text is guessing: it assumes that no token spans its start.
// If one does, its results are dropped, and the tokenizer of the lane before it scans the chunk
// again. So no chunk is scanned more than twice.
//
// A chunk holds bitcode as it is stored, and a module is printed when its lane scans it. So threads
// print the modules of one archive side by side, and each holds one module's text at a time.
//
// A text that is not cut keeps one thread busy, so another takes the paths that wait behind it.
//
// A thread that finds no lane to work on decompresses ahead of a source: see pieces.h. It also gets
// a text cut that would otherwise stay whole, if the consumer can join the parts.
//
// A halt needs no path of its own through all this. It exhausts each source and the walk, and turns
// scanning and committing into nothing, so that the queues run empty in the usual way.
#ifndef LLTOK_CORPUS_INPUT_POOL_H
#define LLTOK_CORPUS_INPUT_POOL_H

#include "corpus/input/pieces.h"
#include "corpus/input/source.h"
#include "corpus/input/tokenizer.h"
#include "corpus/input/walk.h"

#include <pthread.h>

enum { MOST_HELD = 3 << 20 }; ///< A lane with more waits for the lead.

enum verdict { UNDECIDED, LEADS, GUESSED_WRONG };

struct lane {
    struct pool *pool;
    struct queued_source *queued;
    struct lane *next;
    struct chunk chunk;
    struct tokenizer *tokenizer;
    bool done;
    atomic_bool guessing;
    _Atomic enum verdict verdict;
    pthread_cond_t decided;
};

struct queued_source {
    struct source source; ///< Belongs to the thread that has set `busy`.
    struct queued_source *next;
    struct lane *first_lane, *last_lane;
    bool busy;
    bool is_worth_sharing; ///< It is in the middle of something large.
    uint64_t chunks_filled, chunks_counted, line_after_counted;
};

struct pool {
    const struct input_job *job;
    const struct consumer *consumer;
    struct halt *halt;
    size_t worth_committing;
    struct disassembler disassembler;
    struct read_ahead read_ahead;

    // These belong to the thread that has set `walking`.
    struct walk *walk;
    struct found_path next_path;

    // These belong to the lane that leads.
    struct tokenizer *unfinished; ///< Of the last lane committed, if that ended in mid-token.
    struct tokenizer *first_part; ///< It has read the start of a text that goes on in parts.
    uint64_t line_at_cut;
    struct input_outcome outcome;

    pthread_mutex_t lock; ///< Guards the rest, and the queues.
    pthread_cond_t work_appeared, lines_counted;
    struct queued_source *first_source, *last_source;
    struct lane *spare_lanes;
    size_t lanes_in_use, idle_threads;
    bool walking, walked, committing;
    bool needs_after_commits; ///< An idle thread is to call after_commits().
};

// In lane.c. Each is called with the pool unlocked.

/// Commits if it is the lane's turn and its results are worth it. With `must_wait`, as before a
/// message, it waits until all earlier results are out. False stops the work on the chunk.
bool lane_synchronize(struct lane *lane, bool must_wait);

/// The bytes of results that wait in a lane.
size_t lane_held(const struct lane *lane);

/// Scans the chunk that the lane has been filled with, which has this number in its source.
void lane_scan(struct lane *lane, uint64_t chunk_number);

/// After the lane's last chunk. See pipeline_end_at_cut().
void lane_end_at_cut(struct lane *lane);

/// For the lane at the front, once it is done.
void lane_finish(struct lane *lane);

/// Does the work that commits have left over.
void finish_commits(const struct pool *pool);

#endif
