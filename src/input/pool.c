// Shares chunks between threads, and puts their results back in order.
//
// Sources stand in a queue, and each has a queue of lanes: chunks in the works, with their results.
// The first lane of the first source leads, and only it may commit. A lane that starts at a cut
// guesses that no token spans the cut. If the lane before it ends in mid-token after all, the
// results are dropped and that lane's tokenizer scans the chunk again: at most twice in all.
#include "input/filter.h"
#include "input/tokenizer.h"
#include "support/must.h"
#include "support/position.h"

#include <pthread.h>

enum {
    DEFAULT_CHUNK_SIZE = 192 << 10, ///< Stays in L2 beside the scanner's tables.
    PATHS_PER_SOURCE = 32,
    WORTH_COMMITTING = 1 << 16, ///< Results go out while they are still in cache.
    MOST_HELD = 3 << 20,        ///< A lane with more waits for the lead.
    /// Lanes a thread. The first source has some to itself, so that later ones cannot starve it.
    LANES_FOR_ANY = 2,
    LANES_FOR_FIRST = 3,
};

enum verdict { UNDECIDED, LEADS, GUESSED_WRONG };

struct lane {
    struct pacer pacer; ///< First, so that each converts to the other.
    struct pool *pool;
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
    bool invites_help; ///< It is in the middle of something large.
    uint64_t chunks_filled, chunks_counted, line_after_counted;
};

struct pool {
    const struct input_job *job;
    const struct consumer *consumer;

    // These belong to the thread that has set `walking`.
    struct walk *walk;
    struct found_path next_path;

    // These belong to the lane that leads.
    struct tokenizer *unfinished; ///< Of the last lane committed, if that ended in mid-token.
    uint64_t line_at_cut;
    struct input_outcome outcome;

    pthread_mutex_t lock; ///< Guards the rest, and the queues.
    pthread_cond_t work_appeared, lines_counted;
    struct queued_source *first_source, *last_source;
    struct lane *spare_lanes;
    size_t lanes_in_use;
    bool walking, walked, committing;
};

// Scanning, with the pool unlocked.

static size_t held_by(const struct lane *lane) {
    const struct consumer *consumer = lane->pool->consumer;
    return consumer->held ? consumer->held(lane->tokenizer->state) : 0;
}

static void commit(struct lane *lane) {
    if (lane->guessing)
        tokenizer_set_first_line(lane->tokenizer, lane->pool->line_at_cut);
    lane->guessing = false;
    tokenizer_commit(lane->tokenizer, &lane->pool->outcome);
}

static void finish_commits(const struct pool *pool) {
    if (pool->consumer->after_commits)
        pool->consumer->after_commits(pool->consumer->context);
}

static bool keep_pace(struct pacer *pacer, bool insists) {
    struct lane *lane = (struct lane *)pacer;
    size_t held = held_by(lane);
    if (lane->verdict == UNDECIDED && (insists || held >= MOST_HELD)) {
        pthread_mutex_lock(&lane->pool->lock);
        while (lane->verdict == UNDECIDED)
            pthread_cond_wait(&lane->decided, &lane->pool->lock);
        pthread_mutex_unlock(&lane->pool->lock);
    }
    enum verdict verdict = lane->verdict;
    if (verdict == LEADS && (insists || held >= WORTH_COMMITTING)) {
        commit(lane);
        finish_commits(lane->pool);
    }
    return verdict != GUESSED_WRONG;
}

/// The line on which a chunk starts. Counting runs in parallel; only the sums are taken in order.
static uint64_t first_line_of(struct lane *lane, uint64_t chunk_number) {
    struct queued_source *queued = (struct queued_source *)lane->pacer.source;
    const struct chunk *chunk = &lane->chunk;
    size_t count = ITEM_COUNT(struct segment, chunk->segments);
    struct segment end =
        count ? ITEMS(struct segment, chunk->segments)[count - 1] : (struct segment){0};
    size_t line_feeds =
        end.last || end.size == 0
            ? 0
            : count_line_feeds(chunk->bytes.data + chunk->bytes.size - end.size, end.size);

    pthread_mutex_lock(&lane->pool->lock);
    while (queued->chunks_counted != chunk_number)
        pthread_cond_wait(&lane->pool->lines_counted, &lane->pool->lock);
    uint64_t line = queued->line_after_counted;
    queued->line_after_counted = (end.first ? 1 : line) + line_feeds;
    queued->chunks_counted++;
    pthread_cond_broadcast(&lane->pool->lines_counted);
    pthread_mutex_unlock(&lane->pool->lock);
    return line;
}

static void finish_lane(struct lane *lane) {
    struct pool *pool = lane->pool;
    if (pool->unfinished) {
        tokenizer_free(lane->tokenizer);
        lane->tokenizer = pool->unfinished;
        pool->unfinished = NULL;
        lane->guessing = false;
        lane->verdict = LEADS;
        tokenizer_scan(lane->tokenizer, &lane->chunk, 0, &lane->pacer);
        tokenizer_try_to_rest(lane->tokenizer, &lane->chunk);
    }
    commit(lane);
    pool->line_at_cut = lane->tokenizer->next_line;
    if (lane->tokenizer->in_stretch || lane->tokenizer->failed) {
        pool->unfinished = lane->tokenizer;
        lane->tokenizer = NULL;
    }
}

// Scheduling, with the pool locked. Slow steps unlock it for their duration.

static bool has_chunks(const struct queued_source *queued) {
    return !queued->busy && !queued->source.exhausted;
}

/// Commits the lanes that are done, and tells the next one how it stands.
static void pass_the_lead(struct pool *pool) {
    for (struct queued_source *queued; !pool->committing && (queued = pool->first_source);) {
        struct lane *lane = queued->first_lane;
        if (!lane) {
            if (has_chunks(queued))
                return;
            pool->first_source = queued->next;
            source_free(&queued->source);
            free(queued);
        } else if (lane->done) {
            pool->committing = true;
            pthread_mutex_unlock(&pool->lock);
            finish_lane(lane);
            pthread_mutex_lock(&pool->lock);
            pool->committing = false;
            queued->first_lane = lane->next;
            lane->next = pool->spare_lanes;
            pool->spare_lanes = lane;
            pool->lanes_in_use--;
            pthread_cond_signal(&pool->work_appeared);
        } else {
            if (lane->verdict == UNDECIDED)
                lane->verdict = pool->unfinished ? GUESSED_WRONG : LEADS;
            pthread_cond_signal(&lane->decided);
            return;
        }
    }
}

static struct lane *add_lane(struct pool *pool, struct queued_source *queued) {
    struct lane *lane = pool->spare_lanes;
    if (lane) {
        pool->spare_lanes = lane->next;
    } else {
        lane = must_allocate(sizeof *lane);
        must(pthread_cond_init(&lane->decided, NULL) == 0);
    }
    lane->pacer = (struct pacer){keep_pace, &queued->source};
    lane->pool = pool;
    lane->next = NULL;
    lane->done = false;
    lane->guessing = queued->source.in_text;
    lane->verdict = UNDECIDED;
    *(queued->first_lane ? &queued->last_lane->next : &queued->first_lane) = lane;
    queued->last_lane = lane;
    pool->lanes_in_use++;
    if (queued == pool->first_source && lane == queued->first_lane)
        lane->verdict = pool->unfinished ? GUESSED_WRONG : LEADS;
    return lane;
}

static void work_on_chunk(struct pool *pool, struct queued_source *queued, struct lane *lane) {
    uint64_t number = queued->chunks_filled++;
    queued->busy = true;
    pthread_mutex_unlock(&pool->lock);
    source_fill(&queued->source, &lane->chunk);
    pthread_mutex_lock(&pool->lock);
    queued->busy = false;
    queued->invites_help = queued->source.in_text || queued->source.texts.archive;
    if (has_chunks(queued))
        pthread_cond_signal(&pool->work_appeared);
    pthread_mutex_unlock(&pool->lock);

    finish_commits(pool);
    chunk_load(&lane->chunk, pool->job->inputs.progress);
    bool counts_lines = pool->consumer->needs_lines && pool->job->threads > 1;
    uint64_t line = counts_lines ? first_line_of(lane, number) : 0;
    if (!lane->tokenizer)
        lane->tokenizer = tokenizer_new(pool->job, pool->consumer);
    if (!lane->guessing || (lane->chunk.starts_at_cut && lane->verdict != GUESSED_WRONG))
        tokenizer_scan(lane->tokenizer, &lane->chunk, line, &lane->pacer);
    if (lane->verdict == LEADS)
        commit(lane);
    pthread_mutex_lock(&pool->lock);
}

/// A lane that is sure of itself goes on with the next chunk, unless another has taken that.
static void work_on_source(struct pool *pool, struct queued_source *queued) {
    struct lane *lane = add_lane(pool, queued);
    do
        work_on_chunk(pool, queued, lane);
    while (lane == queued->last_lane && has_chunks(queued) && !lane->guessing &&
           held_by(lane) < WORTH_COMMITTING);
    pthread_mutex_unlock(&pool->lock);
    tokenizer_try_to_rest(lane->tokenizer, &lane->chunk);
    pthread_mutex_lock(&pool->lock);
    lane->done = true;
    pass_the_lead(pool);
    pthread_mutex_unlock(&pool->lock);
    finish_commits(pool);
    pthread_mutex_lock(&pool->lock);
}

static bool is_slow_to_open(const char *path) {
    return is_named_archive(path) || is_named_compressed(path) || is_named_bitcode(path);
}

/// Plain files go together, to spare the lock. Any other is worth a thread of its own.
static struct buffer gather_paths(struct pool *pool) {
    struct buffer paths = {0};
    while (ITEM_COUNT(struct found_path, paths) < PATHS_PER_SOURCE &&
           (pool->next_path.path || walk_next(pool->walk, &pool->next_path))) {
        bool alone = is_slow_to_open(pool->next_path.path);
        if (alone && paths.size > 0)
            break;
        put(&paths, &pool->next_path, sizeof pool->next_path);
        pool->next_path.path = NULL;
        if (alone)
            break;
    }
    return paths;
}

static void open_source(struct pool *pool) {
    pool->walking = true;
    pthread_mutex_unlock(&pool->lock);
    struct buffer paths = gather_paths(pool);
    pthread_mutex_lock(&pool->lock);
    pool->walking = false;
    pool->walked = paths.size == 0;
    pthread_cond_signal(&pool->work_appeared);
    if (pool->walked)
        return;
    const struct consumer *consumer = pool->consumer;
    struct queued_source *queued = must_allocate(sizeof *queued);
    queued->source.texts = (struct texts){.options = &pool->job->inputs, .paths = paths};
    queued->source.chunk_size = consumer->chunk_size ? consumer->chunk_size : DEFAULT_CHUNK_SIZE;
    queued->source.sniffs = consumer->reading != READ_AS_LEXED;
    queued->source.cuts =
        pool->job->threads > 1 || can_skip(consumer) ? consumer->cuts : CUT_NOWHERE;
    *(pool->first_source ? &pool->last_source->next : &pool->first_source) = queued;
    pool->last_source = queued;
    work_on_source(pool, queued);
}

/// Helping is pointless in mid-text where there was no cut, while a lane is still going.
static bool can_use_help(const struct queued_source *queued) {
    return has_chunks(queued) &&
           (!queued->source.in_text || queued->source.at_cut || !queued->first_lane ||
            queued->last_lane->done || queued->last_lane->guessing);
}

/// False if there is nothing to do for now.
static bool find_work(struct pool *pool) {
    struct queued_source *first = pool->first_source;
    size_t threads = pool->job->threads;
    if (first && can_use_help(first) &&
        (!first->first_lane ||
         (first->invites_help && pool->lanes_in_use < LANES_FOR_FIRST * threads))) {
        work_on_source(pool, first);
        return true;
    }
    if (pool->lanes_in_use >= LANES_FOR_ANY * threads)
        return false;
    if (!pool->walking && !pool->walked) {
        open_source(pool);
        return true;
    }
    for (struct queued_source *queued = first; queued; queued = queued->next) {
        if (can_use_help(queued)) {
            work_on_source(pool, queued);
            return true;
        }
    }
    return false;
}

static void *work(void *shared) {
    struct pool *pool = shared;
    pthread_mutex_lock(&pool->lock);
    while (pool->first_source || !pool->walked)
        if (!find_work(pool))
            pthread_cond_wait(&pool->work_appeared, &pool->lock);
    pthread_cond_broadcast(&pool->work_appeared);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct input_outcome read_inputs(const struct input_job *job, const struct consumer *consumer) {
    struct pool pool = {.job = job,
                        .consumer = consumer,
                        .walk = walk_new(&job->inputs),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .work_appeared = PTHREAD_COND_INITIALIZER,
                        .lines_counted = PTHREAD_COND_INITIALIZER};
    pthread_t *helpers = must_allocate(job->threads * sizeof *helpers);
    size_t started = 0; // Fewer threads than asked for give the same results.
    while (started + 1 < job->threads && pthread_create(&helpers[started], NULL, work, &pool) == 0)
        started++;
    work(&pool);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    free(helpers);

    for (struct lane *lane; (lane = pool.spare_lanes); free(lane)) {
        pool.spare_lanes = lane->next;
        if (lane->tokenizer)
            tokenizer_free(lane->tokenizer);
        chunk_free(&lane->chunk);
        pthread_cond_destroy(&lane->decided);
    }
    walk_free(pool.walk);
    return pool.outcome;
}
