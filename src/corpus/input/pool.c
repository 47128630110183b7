// All here runs with the pool locked. Slow steps unlock it for their duration.
#include "corpus/input/pool.h"

#include "corpus/input/filter.h"
#include "corpus/input/passed_over.h"
#include "corpus/input/skip.h"

enum {
    DEFAULT_CHUNK_SIZE = 192 << 10, ///< Stays in L2 beside the scanner's tables.
    PATHS_PER_SOURCE = 32,
    DEFAULT_WORTH_COMMITTING = 1 << 16,
    /// Lanes for each thread. The first source may have more, so that later ones cannot starve it.
    LANES_FOR_ANY = 2,
    LANES_FOR_FIRST = 3,
};

static bool has_chunks(const struct queued_source *queued) {
    return !queued->busy && !queued->source.exhausted;
}

/// Commits the lanes that are done, and gives the next one its verdict.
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
            lane_finish(lane);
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

/// NULL if memory is short.
static struct lane *add_lane(struct pool *pool, struct queued_source *queued) {
    struct lane *lane = pool->spare_lanes;
    if (lane) {
        pool->spare_lanes = lane->next;
    } else {
        lane = malloc(sizeof *lane);
        if (!lane)
            return NULL;
        *lane = (struct lane){.decided = PTHREAD_COND_INITIALIZER};
    }
    lane->queued = queued;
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

/// It has no paths yet. NULL if memory is short.
static struct queued_source *add_source(struct pool *pool, struct queued_source *earlier) {
    const struct consumer *consumer = pool->consumer;
    struct queued_source *queued = calloc(1, sizeof *queued);
    if (!queued)
        return NULL;
    struct source *source = &queued->source;
    source->job = pool->job;
    source->consumer = consumer;
    source->texts =
        (struct texts){.options = &pool->job->inputs, .disassembler = &pool->disassembler};
    source->cuts = pool->job->threads > 1 || can_skip(consumer, consumer->needles) ? consumer->cuts
                                                                                   : CUT_NOWHERE;
    struct queued_source **link = earlier ? &earlier->next : &pool->first_source;
    queued->next = *link;
    *link = queued;
    pool->last_source = queued->next ? pool->last_source : queued;
    return queued;
}

/// For a consumer that joins parts. Whole texts on separate threads take less time than parts do.
static bool is_worth_cutting(const struct pool *pool, const struct queued_source *queued) {
    const struct source *source = &queued->source;
    return queued == pool->first_source && source->in_text &&
           (source->cuts != CUT_NOWHERE || pool->idle_threads > 0);
}

static void work_on_chunk(struct pool *pool, struct queued_source *queued, struct lane *lane) {
    uint64_t number = queued->chunks_filled++;
    queued->busy = true;
    if (pool->consumer->join)
        queued->source.cuts = is_worth_cutting(pool, queued) ? CUT_AT_ENTITIES : CUT_NOWHERE;
    pthread_mutex_unlock(&pool->lock);
    source_fill(&queued->source, &lane->chunk);
    pthread_mutex_lock(&pool->lock);
    queued->busy = false;
    queued->is_worth_sharing = queued->source.in_text || has_more_in_path(&queued->source.texts);
    if (has_chunks(queued))
        pthread_cond_signal(&pool->work_appeared);
    pthread_mutex_unlock(&pool->lock);

    lane_scan(lane, number);
    pthread_mutex_lock(&pool->lock);
}

/// No other lane can go on in the middle of a text, so there a lane holds more before it stops.
static bool holds_little(const struct pool *pool, const struct queued_source *queued,
                         const struct lane *lane) {
    const bool is_mid_text = queued->source.in_text && !queued->source.at_cut;
    return lane_held(lane) <
           (is_mid_text ? MOST_HELD - DEFAULT_CHUNK_SIZE : pool->worth_committing);
}

/// Adds a lane to the source. While the lane is not guessing and holds little, it also takes the
/// source's next chunk, unless another lane has been added for that.
static void work_on_source(struct pool *pool, struct queued_source *queued) {
    struct lane *lane = add_lane(pool, queued);
    if (!lane) {
        short_of_memory(pool->halt);
        queued->source.exhausted = true;
        pass_the_lead(pool);
        return;
    }
    do
        work_on_chunk(pool, queued, lane);
    while (lane == queued->last_lane && has_chunks(queued) && !lane->guessing &&
           !is_halted(pool->halt) && holds_little(pool, queued, lane));
    pthread_mutex_unlock(&pool->lock);
    lane_end_at_cut(lane);
    pthread_mutex_lock(&pool->lock);
    lane->done = true;
    pass_the_lead(pool);
    pthread_mutex_unlock(&pool->lock);
    finish_commits(pool);
    pthread_mutex_lock(&pool->lock);
}

static bool is_slow_to_open(const struct found_path *found) {
    if (found->bytes)
        return found->size >= DEFAULT_CHUNK_SIZE ||
               format_of(found->bytes, found->size).content != CONTENT_TEXT;
    const char *path = found->path;
    return is_named_archive(path) || is_named_compressed(path) || is_named_bitcode(path);
}

/// Plain files go together, to spare the lock. Any other is worth a thread of its own.
static struct buffer gather_paths(struct pool *pool) {
    struct buffer paths = {0};
    while (ITEM_COUNT(struct found_path, paths) < PATHS_PER_SOURCE &&
           (pool->next_path.path || walk_next(pool->walk, &pool->next_path))) {
        bool alone = is_slow_to_open(&pool->next_path);
        if (alone && paths.size > 0)
            break;
        if (!allocated(pool->halt, buffer_append(&paths, &pool->next_path, sizeof pool->next_path)))
            break;
        pool->next_path = (struct found_path){0};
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
    struct queued_source *queued =
        paths.size > 0 ? add_source(pool, pool->first_source ? pool->last_source : NULL) : NULL;
    pool->walked = !queued;
    pthread_cond_signal(&pool->work_appeared);
    if (!queued) {
        allocated(pool->halt, paths.size == 0);
        texts_free(&(struct texts){.paths = paths});
        return;
    }
    queued->source.texts.paths = paths;
    work_on_source(pool, queued);
}

/// Whether a new lane would do any good. In the middle of a text that could not be cut, it could
/// only wait for the lane before it, which is about to take that chunk itself.
static bool can_use_help(const struct queued_source *queued) {
    return has_chunks(queued) &&
           (!queued->source.in_text || queued->source.at_cut || !queued->first_lane ||
            queued->last_lane->done || queued->last_lane->guessing);
}

/// The paths behind a text that is not cut would wait for it, so they get a source of their own.
/// False if there are none.
static bool take_waiting_paths(struct pool *pool, struct queued_source *queued) {
    struct source *source = &queued->source;
    if (!has_chunks(queued) || source->at_cut || !has_unopened_paths(&source->texts))
        return false;
    if (source->in_text) {
        if (!(queued = add_source(pool, queued)))
            return false;
        texts_hand_over_paths(&source->texts, &queued->source.texts);
    }
    work_on_source(pool, queued);
    return true;
}

/// False if there is nothing to do for now.
static bool find_work(struct pool *pool) {
    struct queued_source *first = pool->first_source;
    size_t threads = pool->job->threads;
    if (first && can_use_help(first) &&
        (!first->first_lane ||
         (first->is_worth_sharing && pool->lanes_in_use < LANES_FOR_FIRST * threads))) {
        work_on_source(pool, first);
        return true;
    }
    if (pool->lanes_in_use >= LANES_FOR_ANY * threads)
        return false;
    for (struct queued_source *queued = first; queued; queued = queued->next)
        if (take_waiting_paths(pool, queued))
            return true;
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

/// False if no file has a piece to decompress ahead of its reader.
static bool read_ahead(struct pool *pool) {
    struct queued_piece *piece = read_ahead_claim(&pool->read_ahead);
    if (!piece)
        return false;
    pthread_cond_signal(&pool->work_appeared); // There may be another.
    pthread_mutex_unlock(&pool->lock);
    read_ahead_piece(piece);
    pthread_mutex_lock(&pool->lock);
    return true;
}

/// Does the work that commits have left over. False if there is none.
static bool run_after_commits(struct pool *pool) {
    if (!pool->needs_after_commits)
        return false;
    pool->needs_after_commits = false;
    pthread_mutex_unlock(&pool->lock);
    finish_commits(pool);
    pthread_mutex_lock(&pool->lock);
    return true;
}

/// With the pool unlocked.
static void wake_a_thread(void *shared) {
    struct pool *pool = shared;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_signal(&pool->work_appeared);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *shared) {
    struct pool *pool = shared;
    locale_t locale = uselocale(pool->job->locale);
    pthread_mutex_lock(&pool->lock);
    while (pool->first_source || !pool->walked) {
        if (run_after_commits(pool) || find_work(pool) || read_ahead(pool))
            continue;
        pool->idle_threads++;
        pthread_cond_wait(&pool->work_appeared, &pool->lock);
        pool->idle_threads--;
    }
    pthread_cond_broadcast(&pool->work_appeared);
    pthread_mutex_unlock(&pool->lock);
    uselocale(locale);
    return NULL;
}

/// Fewer threads than asked for give the same results.
static void work_on_threads(struct pool *pool) {
    size_t wanted = pool->job->threads - 1, started = 0;
    pthread_t *helpers = wanted > 0 ? calloc(wanted, sizeof *helpers) : NULL;
    while (helpers && started < wanted && pthread_create(&helpers[started], NULL, work, pool) == 0)
        started++;
    work(pool);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    free(helpers);
}

struct input_outcome read_inputs(const struct input_job *given, const struct consumer *consumer) {
    struct halt own_halt = HALT_THAT_WAITS;
    struct input_job job = *given;
    if (!job.inputs.halt)
        job.inputs.halt = &own_halt;
    if (!job.chunk_size)
        job.chunk_size = DEFAULT_CHUNK_SIZE;
    struct passed_over passed_over = NOTHING_PASSED_OVER;
    job.inputs.passed_over = &passed_over;
    struct pool pool = {.job = &job,
                        .consumer = consumer,
                        .halt = job.inputs.halt,
                        .worth_committing = consumer->worth_committing ? consumer->worth_committing
                                                                       : DEFAULT_WORTH_COMMITTING,
                        .disassembler = NEW_DISASSEMBLER(job.inputs.llvm_dis, job.inputs.halt),
                        .read_ahead = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                                       job.threads, wake_a_thread, .context = &pool},
                        .walk = walk_new(&job.inputs),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .work_appeared = PTHREAD_COND_INITIALIZER,
                        .lines_counted = PTHREAD_COND_INITIALIZER};
    if (!allocated(pool.halt, pool.walk != NULL))
        return (struct input_outcome){.status = LLTOK_ERROR_MEMORY};
    job.inputs.read_ahead = &pool.read_ahead;
    work_on_threads(&pool);
    finish_passed_over(&passed_over, is_halted(pool.halt) ? NULL : job.reporter.warn,
                       job.reporter.context);

    for (struct lane *lane; (lane = pool.spare_lanes); free(lane)) {
        pool.spare_lanes = lane->next;
        tokenizer_free(lane->tokenizer);
        chunk_free(&lane->chunk);
        pthread_cond_destroy(&lane->decided);
    }
    tokenizer_free(pool.unfinished);
    tokenizer_free(pool.first_part);
    found_path_free(&pool.next_path);
    walk_free(pool.walk);
    read_ahead_free(&pool.read_ahead);
    disassembler_free(&pool.disassembler);
    pool.outcome.status = pool.halt->status;
    return pool.outcome;
}
